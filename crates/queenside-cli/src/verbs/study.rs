use std::num::NonZeroUsize;

use anyhow::{Result, bail};
use queenside::study::Study;
use queenside_draw::chart;

use crate::exit::Answer;
use crate::input::Sizes;
use crate::job::Limits;
use crate::output::table::Layout;
use crate::output::{OUTPUT, Output, PICTURES};

const HELP: &str = "\
Limits: up to 1,000 sizes, from 1. Pruning, forward-checking and products go to 17, or 26 with \
--force; first-solution and ordering to 35, or 1,024 with --force; symmetry to 16; methods to \
10,000,000; local-search to 1,000; phase-transition to 512; growth to 20,000. The last four take up to 10,000 runs, \
and need --force if those could add up to over an hour.

Examples:
  queenside study pruning --plot pruning.svg
  queenside study first-solution --sizes 8..20 --format csv
  queenside study methods --sizes 8,30,100 --seed 1
  queenside study phase-transition --kind queens --plot transition.svg";

/// Run an experiment on the search, and give its table and chart
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Verb {
    /// Board sizes: a range that includes both ends (4..10), or a list (8,30,100)
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    sizes: Vec<Sizes>,
    /// Run even if it could take hours
    #[arg(long)]
    force: bool,
    /// Threads to use [default: all]
    #[arg(long, value_name = "T")]
    threads: Option<NonZeroUsize>,
    /// How to write the table [default: the extension of -o, else table]
    #[arg(long, ignore_case = true, help_heading = OUTPUT)]
    format: Option<Layout>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format", help_heading = OUTPUT)]
    json: bool,
    /// Write the table to this file
    #[arg(short, long, value_name = "FILE", help_heading = OUTPUT)]
    output: Option<Output>,
    /// Also draw a chart
    #[arg(long, value_name = "FILE.svg|png", value_parser = Output::ending_in(PICTURES), help_heading = OUTPUT)]
    plot: Option<Output>,
    #[command(flatten, next_help_heading = "For the topics that use chance")]
    study: Study,
}

impl Verb {
    pub fn run(mut self) -> Result<Answer> {
        let layout = match self.format.or(self.json.then_some(Layout::Json)) {
            Some(asked) => asked,
            None => Layout::of(self.output.as_ref())
                .or_else(|error| bail!("{error}, or --plot for a chart"))?
                .unwrap_or(Layout::Table),
        };
        if !self.sizes.is_empty() {
            self.study =
                self.study.sizes(self.sizes.into_iter().flat_map(|sizes| sizes.ranges).flatten());
        }
        if let Some(warning) = self.study.warning()?.filter(|_| !self.force) {
            bail!("{warning}; add --force to run it anyway");
        }
        let limits = Limits { threads: self.threads, time_limit: None };
        let table = limits.run(|control| self.study.run(control))?;
        // If either cannot be written, the other still holds the work.
        let plotted = self.plot.iter().try_for_each(|plot| plot.draw(chart::svg(&table)?));
        plotted.and(layout.write(&table, self.output.as_ref())).map(|()| Answer::Yes)
    }
}
