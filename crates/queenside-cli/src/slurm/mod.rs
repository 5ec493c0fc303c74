//! `queenside slurm`: the shards of a count as a job array, with a merge job after it.

mod cluster;
mod scripts;

use std::fs;
use std::io::ErrorKind;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, anyhow, ensure};
use cluster::Job;
use queenside::Control;
use queenside::count::{Algorithm, MAX_N, Plan, Shard, Way};
use queenside::ledger::Ledgers;
use queenside::request::Classing;
use scripts::Scripts;

use crate::exit::Answer;
use crate::job::Limits;
use crate::output::{note, print};
use crate::verbs::merge;

const HELP: &str = "\
N is at most 32, and K at most 1,000,000. The nodes must see DIR and this program at the same paths. \
The total ends up in DIR/total.txt. Running the command again submits only the unfinished shards.

Example:
  queenside slurm 29 --shards 200 --dir q29 -- --cpus-per-task=32 --time=4:00:00";

/// The jobs last submitted, one a line.
const JOBS: &str = "jobs.txt";

const LONGEST_POLL: Duration = Duration::from_secs(60);
/// A controller that is restarting does not answer. With their pauses, these take five minutes.
const MOST_FAILED_POLLS: u32 = 10;

/// Run a count as a Slurm job array
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Verb {
    /// The size of the board
    n: usize,
    /// How many tasks to cut the count into
    #[arg(long, value_name = "K")]
    shards: usize,
    /// The folder for scripts, ledgers and logs
    #[arg(long = "dir", value_name = "DIR")]
    folder: PathBuf,
    /// Run at most this many tasks at a time
    #[arg(long, value_name = "K")]
    at_once: Option<NonZeroUsize>,
    /// Write the scripts and print the commands, but submit nothing
    #[arg(long)]
    dry_run: bool,
    /// Wait for the jobs, and print the total
    #[arg(long, conflicts_with = "dry_run")]
    wait: bool,
    /// An option of sbatch for the merge job alone, such as its partition
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true)]
    merge_option: Vec<String>,
    /// Passed to sbatch; the merge job gets those that ask for no GPU
    #[arg(last = true, value_name = "SBATCH OPTIONS")]
    options: Vec<String>,
    #[command(flatten, next_help_heading = "For the tasks")]
    way: Way,
}

impl Verb {
    pub fn run(self, program: Option<PathBuf>) -> Result<Answer> {
        let program = program
            .map_or_else(std::env::current_exe, Ok)
            .context("cannot find this program's path")?;
        // With a job under way, a signal leaves time to cancel half a submission.
        let job = Limits::default().start();
        let (shards, plan) = self.unfinished()?;
        let (share, folder) =
            (format!("{} of {} shards", shards.len(), self.shards), self.folder.display());
        if shards.is_empty() {
            note("every block is counted, so there is nothing to submit");
        } else {
            let (commands, jobs) = self.launch(&shards, plan, &program)?;
            let Some(last) = jobs.last() else {
                note(format_args!("{share} would be submitted from {folder}"));
                return print(commands.join("\n")).map(|_| Answer::Yes);
            };
            let on = last.cluster.as_ref().map(|name| format!(", on the cluster {name}"));
            note(format_args!("submitted {share}, and a merge job{}", on.unwrap_or_default()));
            if !self.wait {
                let ids = Vec::from_iter(jobs.iter().map(|job| job.id.to_string()));
                return print(ids.join("\n")).map(|_| Answer::Yes);
            }
            self.wait(job.control())?;
        }
        let ledgers =
            Ledgers::read([&self.folder]).with_context(|| format!("see the logs in {folder}"))?;
        merge::tell(&Classing::default().merge(&ledgers, job.control())?, false)
    }

    /// The shards that still have blocks to count, and their plan.
    fn unfinished(&self) -> Result<(Vec<Shard>, Plan)> {
        let (&Self { n, shards, way, .. }, folder) = (self, self.folder.display());
        ensure!(n <= MAX_N, "n is {n}, past the limit of {MAX_N}");
        let most = Shard::MAX;
        ensure!((1..=most).contains(&shards), "the number of shards must be from 1 to {most}");
        ensure!(
            way.method != Algorithm::Backtrack,
            "blocks are counted by halves or by pairs, not by backtracking"
        );
        way.plan.map_or(Ok(()), |plan| plan.check(n))?;
        cluster::check_options(&[&self.options[..], &self.merge_option].concat())?;
        fs::create_dir_all(self.folder.join("logs")).with_context(|| folder.to_string())?;
        let queued = self.queued_jobs()?;
        let scancel = cluster::scancel(&queued).join(" ");
        ensure!(
            queued.is_empty(),
            "{folder} still has jobs in the queue; wait, or run `{scancel}`"
        );
        let Some(ledgers) = Ledgers::read_if_any([&self.folder])? else {
            let all = (0..shards).flat_map(|index| Shard::new(index, shards));
            return Ok((all.collect(), way.plan.unwrap_or(Plan::for_size(n))));
        };
        let (found, wanted) = (ledgers.plan(), way.plan.unwrap_or(ledgers.plan()));
        ensure!(ledgers.n() == n, "{folder} holds ledgers for n = {}", ledgers.n());
        ensure!(
            found == wanted,
            "{folder} holds ledgers of plan {found}; choose no plan to finish them, or give plan {wanted} another folder"
        );
        if let Some(total) = ledgers.total()?.filter(|_| !self.dry_run) {
            // The merge job may have been cancelled before it could write this.
            self.write(scripts::TOTAL, &format!("{total}\n"))?;
        }
        Ok((ledgers.missing_shards(shards), found))
    }

    /// Writes the scripts, and submits them unless this is a dry run. If Slurm refuses a job, those
    /// before it are cancelled. Returns the commands and the jobs.
    fn launch(
        &self,
        shards: &[Shard],
        plan: Plan,
        program: &Path,
    ) -> Result<(Vec<String>, Vec<Job>)> {
        let limits = cluster::limits(&self.options);
        let limits = if self.dry_run { limits.unwrap_or_default() } else { limits? };
        // Past this, sbatch would retry for minutes before it failed.
        ensure!(
            shards.len() + 1 < limits.jobs,
            "{} shards and a merge job do not fit this cluster's MaxJobCount of {}; use fewer",
            shards.len(),
            limits.jobs
        );
        let (Way { method, kernel, .. }, folder) = (self.way, &std::path::absolute(&self.folder)?);
        let scripts =
            Scripts { n: self.n, shards: self.shards, plan, method, kernel, folder, program };
        self.write(scripts::COUNT, &scripts.count()?)?;
        self.write(scripts::MERGE, &scripts.merge()?)?;
        // A total from before a salvage must not outlive the lines that were dropped.
        let stale = self.folder.join(scripts::TOTAL);
        if !self.dry_run && stale.exists() {
            fs::remove_file(&stale).with_context(|| stale.display().to_string())?;
        }
        let (mut commands, mut jobs) = (Vec::new(), Vec::new());
        let mut sbatch = |log: &str, options: &[String], after: Option<&str>, script: &[&str]| {
            // A job can depend only on those of its own cluster.
            let (log, cluster) = (scripts.output(log), jobs.first().and_then(Job::clusters));
            let ids = Vec::from_iter(jobs.iter().map(|job| job.id.to_string())).join(":");
            let ids = if self.dry_run { "ARRAY_JOB_IDS" } else { &ids };
            let dependency = after.map(|after| format!("--dependency={after}:{ids}"));
            let mut words = vec!["sbatch", "--parsable", &log];
            words.extend(options.iter().chain(&cluster).chain(&dependency).map(String::as_str));
            words.extend(script);
            commands.push(shlex::try_join(words.iter().copied())?);
            if !self.dry_run {
                // The file comes first, so that a rerun looks for a job whose id never reached it.
                self.record(&jobs)?;
                jobs.push(cluster::submit(&words[1..], &self.folder, script == [scripts::MERGE])?);
                self.record(&jobs)?;
            }
            anyhow::Ok(())
        };
        // Task ids stay below MaxArraySize, so each array is told the shard that its task 0 counts.
        let (size, throttle) = (limits.array_size, self.at_once.map(|most| format!("%{most}")));
        let mut arrays = shards.chunk_by(|a, b| a.index() / size == b.index() / size).enumerate();
        let queued = arrays.try_for_each(|(at, array)| {
            let first = array[0].index() / size * size;
            let tasks =
                format!("--array={}{}", ranges(array, first), throttle.as_deref().unwrap_or(""));
            // A throttle holds only within its array, so those go one after another.
            let after = (at > 0 && throttle.is_some()).then_some("afterany");
            sbatch("%A_%a", &self.options, after, &[&tasks, scripts::COUNT, &first.to_string()])
        });
        let options = [cluster::without_gpus(&self.options), self.merge_option.clone()].concat();
        match queued.and_then(|()| sbatch("merge-%j", &options, Some("afterok"), &[scripts::MERGE]))
        {
            Ok(()) => Ok((commands, jobs)),
            Err(error) => Err(self.withdraw(jobs, error)),
        }
    }

    /// Waits until the jobs have left the queue. Stopping the wait leaves them there.
    fn wait(&self, control: &Control) -> Result<()> {
        let (start, mut failures) = (Instant::now(), 0);
        loop {
            match self.queued_jobs() {
                Ok(queued) if queued.is_empty() => return Ok(()),
                Ok(_) => failures = 0,
                Err(_) if failures < MOST_FAILED_POLLS => failures += 1,
                Err(error) => return Err(error),
            }
            // Ask less often as the wait grows, to spare the controller.
            let pause = (start.elapsed() / 10).max(Duration::from_millis(500) * (1 << failures));
            let next = Instant::now() + pause.clamp(Duration::from_secs(1), LONGEST_POLL);
            while Instant::now() < next {
                control.check()?;
                std::thread::sleep(Duration::from_millis(100));
            }
        }
    }

    /// Cancels what a submission that failed with `error` has queued, and says so.
    fn withdraw(&self, mut jobs: Vec<Job>, error: Error) -> Error {
        jobs.extend(self.queued_jobs().unwrap_or_default());
        jobs.sort();
        jobs.dedup();
        let scancel = cluster::scancel(&jobs).join(" ");
        if jobs.is_empty() {
            error
        } else if cluster::cancel(&jobs).is_ok() {
            anyhow!("{error:#}; the jobs already queued were cancelled, with `{scancel}`")
        } else {
            anyhow!("{error:#}; some jobs are already queued, and `{scancel}` cancels them")
        }
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.folder.join(name);
        fs::write(&path, text).with_context(|| path.display().to_string())
    }

    fn record(&self, jobs: &[Job]) -> Result<()> {
        self.write(JOBS, &String::from_iter(jobs.iter().map(|job| format!("{job}\n"))))
    }

    fn queued_jobs(&self) -> Result<Vec<Job>> {
        let path = self.folder.join(JOBS);
        let recorded = match fs::read_to_string(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            recorded => recorded.with_context(|| path.display().to_string())?,
        };
        let known = Vec::from_iter(recorded.split_whitespace().filter_map(Job::parse));
        let folder = self.folder.canonicalize()?;
        cluster::queued(&known, &[folder.join(scripts::COUNT), folder.join(scripts::MERGE)])
    }
}

/// Task ids as Slurm takes them: `0-3,7`.
fn ranges(shards: &[Shard], first: usize) -> String {
    let range = |run: &[Shard]| match (run[0].index() - first, run.len()) {
        (task, 1) => task.to_string(),
        (task, len) => format!("{task}-{}", task + len - 1),
    };
    shards.chunk_by(|a, b| a.index() + 1 == b.index()).map(range).collect::<Vec<_>>().join(",")
}
