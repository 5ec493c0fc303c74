//! `queenside sample`

use std::num::NonZeroUsize;

use anyhow::Result;
use queenside::board::Placement;
use queenside::sample::Sampler;

use crate::arguments;
use crate::exit::Answer;
use crate::job::{Job, seed_or_drawn};
use crate::output::{BoardOutput, figures, note};

const HELP: &str = "\
Up to N = 16, every solution has exactly the same chance. Past that, it reports a bound on how far \
the chances may be from equal. `queenside solve` is far faster, and its chances are not equal.

Limits: N up to 20,000. One core takes a few milliseconds a board at 100, and under a second at 1,000.

Examples:
  queenside sample 8
  queenside sample 100 --count 1000 --seed 1 -o boards.txt
  queenside sample 18 --tolerance 0";

/// Draw solutions at random, all with the same chance
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Sample {
    /// The size of the board
    #[arg(value_parser = arguments::size, allow_negative_numbers = true)]
    n: usize,

    /// How many to draw; the same board may come twice
    #[arg(long, value_name = "K", default_value = "1", value_parser = arguments::size, allow_negative_numbers = true)]
    count: usize,

    /// Chooses the boards, whatever the threads [default: drawn, and reported]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// The bound to aim for; half of it takes twice the time. 0 is exact, up to N = 24
    #[arg(long, value_name = "E", default_value_t = Sampler::DEFAULT_TOLERANCE, allow_negative_numbers = true)]
    tolerance: f64,

    /// Threads to use [default: all]
    #[arg(long, value_name = "T", value_parser = arguments::positive, allow_negative_numbers = true)]
    threads: Option<NonZeroUsize>,

    #[command(flatten)]
    output: BoardOutput,
}

impl Sample {
    pub fn run(self) -> Result<Answer> {
        self.output.check(self.n)?;
        let sampler = Sampler::new(self.n)?.seed(seed_or_drawn(self.seed));
        let mut uniform =
            sampler.uniform(self.tolerance, Job::start(self.threads, None).control())?;
        let job = Job::start(self.threads, None);
        let control = job.streaming(true);
        self.output
            .write_all((0..self.count).map(|_| Ok(Placement::from(uniform.draw(&control)?))))?;
        if uniform.distance() > 0.0 {
            let distance = figures::rounded(uniform.distance());
            note(format_args!("each board is uniform to within {distance}, in total variation"));
        }
        Ok(Answer::Yes)
    }
}
