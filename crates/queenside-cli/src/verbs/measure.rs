use anyhow::{Result, bail};
use queenside::request::Measure;
use queenside::search::Effort;

use crate::exit::Answer;
use crate::job::Limits;
use crate::output::{print, print_json};

const HELP: &str = "\
A node is the empty board, a partial board that the search enters, or a full board.

Limits: N up to 1,024. A size that could take hours needs --force or --time-limit: past 18, or 35 \
with --first; past 24 and 44 with --parity; past 10 with --no-pruning, or 13 with --parity too. \
With --order fewest, past 17, or 87 with --first and 260 with --middle-out too. For dlx, past 16, or \
55 with --first.

Examples:
  queenside measure 8
  queenside measure 10 --half --forward-check --json
  queenside measure 30 --order fewest --forward-check --first";

/// Count the nodes that backtracking visits, with each technique on or off
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Verb {
    #[command(flatten)]
    measure: Measure,
    /// Run even if it could take hours
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    limits: Limits,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Verb {
    pub fn run(self) -> Result<Answer> {
        let is_forced = self.force || self.limits.time_limit.is_some();
        if let Some(warning) = self.measure.warning()?.filter(|_| !is_forced) {
            bail!("{warning}; add --force to run it anyway");
        }
        let effort @ Effort { nodes, solutions, .. } =
            &self.limits.run(|control| self.measure.run(control))?;
        let by_depth = Vec::from_iter(effort.nodes_by_depth.iter().map(u128::to_string)).join(" ");
        let words = format!("nodes: {nodes}\nsolutions: {solutions}\nnodes by depth: {by_depth}");
        if self.json { print_json(effort) } else { print(words) }.map(|_| Answer::Yes)
    }
}
