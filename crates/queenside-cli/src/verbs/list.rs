use anyhow::Result;
use queenside::board::Placement;
use queenside::list::Listing;

use crate::exit::Answer;
use crate::job::Limits;
use crate::output::{BoardOutput, OUTPUT};

const HELP: &str = "\
Limits: N up to 1,024, though past about 35 even the first board takes long. --symmetric and other \
rules take up to 4,096 squares. A far --skip in the whole list is found by counting, for N up to 24. A \
picture holds up to 100 boards. An empty list exits 0.

Examples:
  queenside list 8 --fundamental
  queenside list 20 --limit 3 --format json
  queenside list 18 --skip 500000000 --limit 1
  queenside list 12 --symmetric quarter
  queenside list 4x6 --pieces 3
  queenside list 6 -o six.svg";

/// List the solutions in lexicographic order, as they are found
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Verb {
    /// Stop after K boards
    #[arg(long, value_name = "K")]
    limit: Option<usize>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    listing: Listing,
    #[command(flatten, next_help_heading = OUTPUT)]
    output: BoardOutput,
}

impl Verb {
    pub fn run(self) -> Result<Answer> {
        self.output.check(self.listing.n.longer())?;
        let job = self.limits.start();
        let mut cursor = self.listing.boards(job.control())?;
        job.clear_bar();
        let control = job.streaming(self.output.on_standard_output());
        let boards = std::iter::from_fn(|| cursor.try_next(&control).transpose());
        let boards = boards.take(self.limit.unwrap_or(usize::MAX));
        self.output.write_all(boards.map(|found| Ok(Placement::from(found?)))).map(|()| Answer::Yes)
    }
}
