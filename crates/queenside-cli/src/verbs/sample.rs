use anyhow::Result;
use queenside::board::Placement;
use queenside::request::Sample;

use crate::exit::Answer;
use crate::job::Limits;
use crate::output::{BoardOutput, OUTPUT, figures, note};

const HELP: &str = "\
Up to N = 16, every solution has exactly the same chance. Past that, it reports a bound on how far \
the chances may be from equal. `queenside solve` is far faster, and its chances are not equal.

Limits: N up to 20,000.

Examples:
  queenside sample 8
  queenside sample 100 --count 1000 --seed 1 -o boards.txt
  queenside sample 18 --tolerance 0";

/// Draw solutions at random, all with the same chance
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Verb {
    /// How many to draw; the same board may come twice
    #[arg(long, value_name = "K", default_value = "1")]
    count: usize,
    #[command(flatten)]
    sample: Sample,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten, next_help_heading = OUTPUT)]
    output: BoardOutput,
}

impl Verb {
    pub fn run(self) -> Result<Answer> {
        self.output.check(self.sample.n)?;
        let job = self.limits.start();
        let (mut uniform, control) = (self.sample.start(job.control())?, job.streaming(true));
        job.clear_bar();
        let boards = (0..self.count).map(|_| Ok(Placement::from(uniform.draw(&control)?)));
        self.output.write_all(boards)?;
        if uniform.distance() > 0.0 {
            let distance = figures::rounded(uniform.distance());
            note(format_args!("each board is uniform to within {distance}, in total variation"));
        }
        Ok(Answer::Yes)
    }
}
