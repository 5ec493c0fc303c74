//! `queenside slurm`

use std::path::PathBuf;

use anyhow::{Context, Result};
use queenside::count::{self, Kernel, Ledgers, Plan};

use super::MethodName;
use super::count::Report;
use super::merge::print_total;
use crate::arguments;
use crate::exit::Answer;
use crate::job::Job;
use crate::output::{note, print};

const HELP: &str = "\
N is at most 32, and K at most 1,000,000. The nodes must see DIR and this program at the same paths. \
The total ends up in DIR/total.txt. Running the command again submits only the unfinished shards.

Example:
  queenside slurm 29 --shards 200 --dir q29 -- --cpus-per-task=32 --time=4:00:00";

/// Run a count as a Slurm job array
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Slurm {
    /// The size of the board
    #[arg(value_parser = arguments::size, allow_negative_numbers = true)]
    n: usize,

    /// How many tasks to cut the count into
    #[arg(long, value_name = "K", value_parser = arguments::size, allow_negative_numbers = true)]
    shards: usize,

    /// The folder for scripts, ledgers and logs
    #[arg(long)]
    dir: PathBuf,

    /// The tasks' kernel, as for `count`
    #[arg(long, default_value = "auto")]
    kernel: Kernel,

    /// The tasks' method, as for `count`
    #[arg(long, value_parser = super::block_method(), default_value = "colour")]
    method: MethodName,

    /// How to cut the count into blocks: 1 or 2 [default: that of DIR's ledgers, or else 2 from
    /// N = 23]
    #[arg(long, value_name = "P")]
    plan: Option<Plan>,

    /// Write the scripts and print the commands, but submit nothing
    #[arg(long)]
    dry_run: bool,

    /// Wait for the jobs, and print the total
    #[arg(long, conflicts_with = "dry_run")]
    wait: bool,

    /// Passed to sbatch
    #[arg(last = true, value_name = "SBATCH OPTIONS")]
    options: Vec<String>,
}

impl Slurm {
    pub fn run(self, program: Option<PathBuf>) -> Result<Answer> {
        let program = program
            .map_or_else(std::env::current_exe, Ok)
            .context("cannot find this program's path")?;
        let slurm = count::Slurm::new(self.n, self.shards, &self.dir);
        let slurm = slurm.program(program).kernel(self.kernel).options(&self.options);
        let slurm =
            self.plan.into_iter().fold(slurm.method(self.method.into()), count::Slurm::plan);
        // With a job under way, a signal leaves time to cancel half a submission.
        let job = Job::start(None, None);
        let submission = if self.dry_run { slurm.dry_run() } else { slurm.submit() }?;
        let (unfinished, dir) = (submission.shards.len(), self.dir.display());
        if unfinished == 0 {
            note("every block is counted, so there is nothing to submit");
        } else if self.dry_run {
            note(format_args!(
                "{unfinished} of {} shards would be submitted from {dir}",
                self.shards
            ));
            submission.commands.iter().try_for_each(print)?;
            return Ok(Answer::Yes);
        } else {
            let on = submission
                .cluster
                .map(|name| format!(", on the cluster {name}"))
                .unwrap_or_default();
            note(format_args!(
                "submitted {unfinished} of {} shards, and a merge job{on}",
                self.shards
            ));
            if !self.wait {
                print(submission.jobs.join("\n"))?;
                return Ok(Answer::Yes);
            }
            slurm.wait(job.control())?;
        }
        drop(job);
        let ledgers =
            Ledgers::read([&self.dir]).with_context(|| format!("see the logs in {dir}"))?;
        print_total(&ledgers, &Report::default(), None)
    }
}
