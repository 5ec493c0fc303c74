//! `queenside count`

use std::num::NonZeroUsize;

use anyhow::Result;
use queenside::count::{Classes, Counter, Kernel, Method};
use serde_json::{Map, json};

use crate::arguments;
use crate::exit::Answer;
use crate::job::Job;
use crate::output::print;

const HELP: &str = "\
N is at most 32. One core takes seconds for 19, minutes for 22 and months for 28.

Examples:
  queenside count 17
  queenside count 12 --classes --json";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum MethodName {
    /// Count dark and light squares apart
    #[value(alias = "color")]
    Colour,
    /// Visit every solution, to check the other against
    Backtrack,
}

/// Count the solutions exactly
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Count {
    /// The size of the board
    #[arg(value_parser = arguments::size, allow_negative_numbers = true)]
    n: usize,

    /// Count solutions as one if they differ only by turning or mirroring
    #[arg(long)]
    fundamental: bool,

    /// Count the symmetry classes of each size
    #[arg(long)]
    classes: bool,

    /// Let diagonals wrap round the edges
    #[arg(long)]
    torus: bool,

    /// How to count
    #[arg(long, value_enum, default_value = "colour")]
    method: MethodName,

    /// auto, portable, avx2, neon or gpu
    #[arg(long, default_value = "auto")]
    kernel: Kernel,

    /// Threads to use [default: all]
    #[arg(long, value_name = "T", value_parser = arguments::positive, allow_negative_numbers = true)]
    threads: Option<NonZeroUsize>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Count {
    pub fn run(self) -> Result<Answer> {
        let method = match self.method {
            MethodName::Colour => Method::Colour,
            MethodName::Backtrack => Method::Backtrack,
        };
        let counter = Counter::new(self.n).method(method).kernel(self.kernel).torus(self.torus);
        let job = Job::start(self.threads, None)?;
        let (total, classes) = if self.fundamental || self.classes {
            let classes = counter.classes(job.control())?;
            (classes.total(), Some(classes))
        } else {
            (counter.total(job.control())?, None)
        };
        drop(job);
        self.print(total, classes)?;
        Ok(Answer::Yes)
    }

    fn print(&self, total: u128, classes: Option<Classes>) -> std::io::Result<()> {
        if self.json {
            let mut object = json!({"n": self.n, "total": total.to_string()});
            if let Some(classes) = classes {
                object["fundamental"] = classes.fundamental().to_string().into();
                if self.classes {
                    let sizes = classes
                        .by_size()
                        .map(|(size, count)| (size.to_string(), count.to_string().into()));
                    object["classes"] = Map::from_iter(sizes).into();
                }
            }
            return print(object);
        }
        match classes {
            None => print(total),
            Some(classes) if !self.classes => print(classes.fundamental()),
            Some(classes) => {
                print(format_args!("total {total}\nfundamental {}", classes.fundamental()))?;
                classes
                    .by_size()
                    .into_iter()
                    .try_for_each(|(size, count)| print(format_args!("classes of {size}: {count}")))
            }
        }
    }
}
