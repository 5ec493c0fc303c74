//! Runs the shards of a count as a Slurm job array, with a merge job after it.

mod cluster;
mod scripts;

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use cluster::Job;
use scripts::Scripts;

use crate::count::{Kernel, Method, Plan, Shard, check_size};
use crate::ledger::{Ledgers, at};
use crate::{Control, Error, Result};

/// The jobs last submitted, one a line.
const JOBS: &str = "jobs.txt";

const LONGEST_POLL: Duration = Duration::from_secs(60);
/// A controller that is restarting does not answer. With their pauses, these take five minutes.
const MOST_FAILED_POLLS: u32 = 10;

/// A count on a Slurm cluster. Its scripts, ledgers, logs and `total.txt` go in one folder, which
/// the nodes must see at the same path, as they must the program.
#[derive(Clone, Debug)]
#[must_use]
pub struct Slurm {
    n: usize,
    shards: usize,
    folder: PathBuf,
    program: PathBuf,
    kernel: Kernel,
    method: Method,
    plan: Option<Plan>,
    options: Vec<String>,
}

/// What was submitted, or in a dry run would be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Submission {
    /// The shards that still had blocks to count. If there are none, nothing is submitted.
    pub shards: Vec<Shard>,
    /// The `sbatch` commands, quoted for a shell.
    pub commands: Vec<String>,
    /// The ids of the job arrays and, last, of the merge job. A dry run has none.
    pub jobs: Vec<String>,
    /// The cluster that took them, if Slurm was asked to choose or was told of one.
    pub cluster: Option<String>,
}

impl Slurm {
    /// A count of `n` in `shards` parts, made by the `queenside` on the nodes' path.
    pub fn new(n: usize, shards: usize, folder: impl Into<PathBuf>) -> Self {
        let (folder, program) = (folder.into(), "queenside".into());
        Self {
            n,
            shards,
            folder,
            program,
            kernel: Kernel::Auto,
            method: Method::Colour,
            plan: None,
            options: Vec::new(),
        }
    }

    /// Names the `queenside` binary that the jobs run.
    pub fn program(self, program: impl Into<PathBuf>) -> Self {
        Self { program: program.into(), ..self }
    }

    /// Chooses the jobs' kernel.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Chooses the jobs' method, which is one of the colour split's.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Chooses the plan. Otherwise it is that of the folder's ledgers, or that of a new ledger.
    pub fn plan(self, plan: Plan) -> Self {
        Self { plan: Some(plan), ..self }
    }

    /// Passes these arguments to every `sbatch`.
    pub fn options(self, options: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { options: options.into_iter().map(Into::into).collect(), ..self }
    }

    /// Writes the scripts, and submits nothing.
    pub fn dry_run(&self) -> Result<Submission> {
        self.launch(false)
    }

    /// Writes the scripts, and submits the shards that are unfinished. If Slurm refuses a job,
    /// those before it are cancelled.
    pub fn submit(&self) -> Result<Submission> {
        self.launch(true)
    }

    /// Waits until the jobs last submitted have left the queue. Stopping the wait leaves them there.
    pub fn wait(&self, control: &Control) -> Result<()> {
        let (start, mut failures) = (Instant::now(), 0);
        loop {
            match self.queued_jobs() {
                Ok(queued) if queued.is_empty() => return Ok(()),
                Ok(_) => failures = 0,
                Err(Error::Unavailable(_)) if failures < MOST_FAILED_POLLS => failures += 1,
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

    fn launch(&self, for_real: bool) -> Result<Submission> {
        check_size(self.n)?;
        if Shard::new(0, self.shards).is_err() {
            return Err(Error::Invalid(format!(
                "the number of shards must be from 1 to {}",
                Shard::MAX
            )));
        }
        cluster::check_options(&self.options)?;
        self.method.check_for_blocks()?;
        fs::create_dir_all(self.folder.join("logs")).map_err(at(&self.folder))?;
        let queued = self.queued_jobs()?;
        if !queued.is_empty() {
            let (folder, scancel) = (self.folder.display(), cluster::scancel(&queued).join(" "));
            return Err(Error::Invalid(format!(
                "{folder} still has jobs in the queue; wait, or run `{scancel}`"
            )));
        }
        let ledgers = Ledgers::read_if_any([&self.folder], None)?;
        let shards = self.unfinished_shards(ledgers.as_ref())?;
        let plan = self.settled_plan(ledgers.as_ref())?;
        let mut submission =
            Submission { shards, commands: Vec::new(), jobs: Vec::new(), cluster: None };
        if let Some(total) = ledgers.map_or(Ok(None), |ledgers| ledgers.checked_total())? {
            // The merge job may have been cancelled before it could write this.
            self.write(scripts::TOTAL, &format!("{total}\n"))?;
            return Ok(submission);
        }
        let limits = cluster::limits(&self.options);
        let limits = if for_real { limits? } else { limits.unwrap_or_default() };
        // Past this, sbatch would retry for minutes before it failed.
        if submission.shards.len() + 1 >= limits.jobs {
            return Err(Error::Invalid(format!(
                "{} shards and a merge job do not fit this cluster's MaxJobCount of {}; use fewer",
                submission.shards.len(),
                limits.jobs
            )));
        }

        let &Self { n, shards, method, kernel, ref program, .. } = self;
        let folder = &std::path::absolute(&self.folder).map_err(at(&self.folder))?;
        let scripts = Scripts { n, shards, plan, method, kernel, folder, program };
        self.write(scripts::COUNT, &scripts.count()?)?;
        self.write(scripts::MERGE, &scripts.merge()?)?;
        // A total from before a salvage must not outlive the lines that were dropped.
        let stale = self.folder.join(scripts::TOTAL);
        if for_real && stale.exists() {
            fs::remove_file(&stale).map_err(at(&stale))?;
        }
        let mut jobs = Vec::new();
        let queue = self.queue(&scripts, limits.array_size, for_real, &mut submission, &mut jobs);
        queue.map_err(|error| self.withdraw(jobs.clone(), error))?;
        submission.jobs = jobs.iter().map(|job| job.id.to_string()).collect();
        submission.cluster = jobs.pop().and_then(|job| job.cluster);
        Ok(submission)
    }

    /// Submits the arrays and the merge job, or only spells out their commands.
    fn queue(
        &self,
        scripts: &Scripts,
        array_size: usize,
        for_real: bool,
        Submission { shards, commands, .. }: &mut Submission,
        jobs: &mut Vec<Job>,
    ) -> Result<()> {
        let mut sbatch = |jobs: &mut Vec<Job>, log: &str, own: &[&str]| {
            // A job can depend only on those of its own cluster.
            let (log, cluster) = (scripts.output(log), jobs.first().and_then(Job::clusters));
            let mut words = vec!["sbatch", "--parsable", &log];
            words.extend(
                self.options.iter().chain(&cluster).map(String::as_str).chain(own.iter().copied()),
            );
            let command = shlex::try_join(words.iter().copied());
            commands.push(command.map_err(|error| Error::Invalid(error.to_string()))?);
            if for_real {
                // The file comes first, so that a rerun looks for a job whose id never reached it.
                self.record(jobs)?;
                jobs.push(cluster::submit(&words[1..], &self.folder)?);
                self.record(jobs)?;
            }
            Ok::<_, Error>(())
        };
        // Task ids stay below MaxArraySize, so each array is told the shard that its task 0 counts.
        for array in shards.chunk_by(|a, b| a.index() / array_size == b.index() / array_size) {
            let first = array[0].index() / array_size * array_size;
            let tasks = format!("--array={}", ranges(array, first));
            sbatch(jobs, "%A_%a", &[&tasks, scripts::COUNT, &first.to_string()])?;
        }
        let ids = Vec::from_iter(jobs.iter().map(|job| job.id.to_string()));
        let arrays = if for_real { ids.join(":") } else { "ARRAY_JOB_IDS".into() };
        sbatch(jobs, "merge-%j", &[&format!("--dependency=afterok:{arrays}"), scripts::MERGE])
    }

    /// Cancels what a submission that failed with `error` has queued, and says so.
    fn withdraw(&self, mut jobs: Vec<Job>, error: Error) -> Error {
        jobs.extend(self.queued_jobs().unwrap_or_default());
        jobs.sort();
        jobs.dedup();
        if jobs.is_empty() {
            return error;
        }
        let scancel = cluster::scancel(&jobs).join(" ");
        Error::Unavailable(match cluster::cancel(&jobs) {
            Ok(()) => format!("{error}; the jobs already queued were cancelled, with `{scancel}`"),
            Err(_) => {
                format!("{error}; some jobs are already queued, and `{scancel}` cancels them")
            }
        })
    }

    fn unfinished_shards(&self, ledgers: Option<&Ledgers>) -> Result<Vec<Shard>> {
        match ledgers {
            None => (0..self.shards).map(|index| Shard::new(index, self.shards)).collect(),
            Some(ledgers) if ledgers.n() == self.n => Ok(ledgers.missing_shards_of(self.shards)),
            Some(ledgers) => Err(Error::Invalid(format!(
                "{} holds ledgers for n = {}",
                self.folder.display(),
                ledgers.n()
            ))),
        }
    }

    fn settled_plan(&self, ledgers: Option<&Ledgers>) -> Result<Plan> {
        match (ledgers.map(Ledgers::plan), self.plan) {
            (Some(found), Some(wanted)) if found != wanted => Err(Error::Invalid(format!(
                "{} holds ledgers of plan {found}; choose no plan to finish them, or give plan \
                 {wanted} another folder",
                self.folder.display()
            ))),
            (found, wanted) => Ok(found.or(wanted).unwrap_or(Plan::for_new_ledger(self.n))),
        }
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.folder.join(name);
        fs::write(&path, text).map_err(at(&path))
    }

    fn record(&self, jobs: &[Job]) -> Result<()> {
        self.write(JOBS, &String::from_iter(jobs.iter().map(|job| format!("{job}\n"))))
    }

    fn queued_jobs(&self) -> Result<Vec<Job>> {
        let path = self.folder.join(JOBS);
        let recorded = match fs::read_to_string(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            recorded => recorded.map_err(at(&path))?,
        };
        let known = Vec::from_iter(recorded.split_whitespace().filter_map(Job::parse));
        let folder = self.folder.canonicalize().map_err(at(&self.folder))?;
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
