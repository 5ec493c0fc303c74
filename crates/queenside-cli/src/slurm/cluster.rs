//! Slurm's own commands, used as their manuals say.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fmt};

use anyhow::{Context, Result, bail, ensure};

/// Slurm's default for `MaxArraySize`.
const DEFAULT_ARRAY_SIZE: usize = 1001;

/// A job or an array, written as `sbatch --parsable` does: `ID` or `ID;CLUSTER`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Job {
    pub id: u64,
    pub cluster: Option<String>,
}

impl Job {
    pub fn parse(text: &str) -> Option<Self> {
        let (id, cluster) = text.split_once(';').map_or((text, None), |(id, on)| (id, Some(on)));
        Some(Self { id: id.parse().ok()?, cluster: cluster.map(Into::into) })
    }

    /// The option that sends a command to its cluster.
    pub fn clusters(&self) -> Option<String> {
        self.cluster.as_ref().map(|name| format!("--clusters={name}"))
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.id)?;
        self.cluster.iter().try_for_each(|name| write!(f, ";{name}"))
    }
}

pub struct Limits {
    /// The most tasks in one array.
    pub array_size: usize,
    /// The most jobs, tasks included, that the controller holds.
    pub jobs: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { array_size: DEFAULT_ARRAY_SIZE, jobs: usize::MAX }
    }
}

/// Those of the cluster that these options of `sbatch` name. Of several, it is the first.
pub fn limits(options: &[String]) -> Result<Limits> {
    let mut words = options.iter().map(String::as_str);
    let mut named = None;
    while let Some(word) = words.next() {
        named = match word {
            "-M" | "--clusters" => words.next(),
            _ => word.strip_prefix("-M").or(word.strip_prefix("--clusters=")).or(named),
        };
    }
    let first = named.and_then(|names| names.split(',').next()).filter(|&name| name != "all");
    let cluster = first.map(|name| format!("--clusters={name}"));
    let config = output(Command::new("scontrol").args(cluster).args(["show", "config"]))?;
    let words: Vec<&str> =
        config.split([' ', '=', ',', '\n']).filter(|word| !word.is_empty()).collect();
    let least = |names: &[&str]| {
        let values = words.array_windows().filter(|[name, _]| names.contains(name));
        values.filter_map(|[_, value]| value.parse().ok()).min()
    };
    match least(&["MaxArraySize", "max_array_tasks"]).unwrap_or(DEFAULT_ARRAY_SIZE) {
        0 => bail!("this cluster allows no job arrays"),
        array_size => {
            Ok(Limits { array_size, jobs: least(&["MaxJobCount"]).unwrap_or(usize::MAX) })
        }
    }
}

/// Refuses the options of `sbatch` that would take the jobs out of our hands.
pub fn check_options(options: &[String]) -> Result<()> {
    for option in options {
        // Long options may be cut short, and short ones without a value may be run together.
        let name = option.split('=').next().unwrap_or_default();
        let is = |long: &str, shortest: usize| name.len() >= shortest && long.starts_with(name);
        let letters = option.strip_prefix('-').unwrap_or_default();
        let letters = letters.trim_start_matches(['H', 'k', 'O', 's', 'v', 'W']);
        let effect = if is("--array", 4) || is("--wrap", 4) || letters.starts_with('a') {
            "change which shards run; --at-once throttles them"
        } else if is("--quiet", 4) || letters.starts_with('Q') {
            "hide the ids of the jobs"
        } else {
            continue;
        };
        bail!("the sbatch option {option} would {effect}");
    }
    Ok(())
}

/// Whether an option of `sbatch`, or one of its variables, is about GPUs.
fn asks_for_gpus(name: &str) -> bool {
    let name = name.to_lowercase();
    ["gpu", "gres", "tres"].iter().any(|word| name.contains(word))
}

/// The options that are not, each of which may have its value in the next word.
pub fn without_gpus(options: &[String]) -> Vec<String> {
    let mut is_dropped = false;
    let is_kept = |word: &&String| {
        if word.starts_with('-') {
            let name = word.split('=').next().unwrap_or_default();
            is_dropped = name.starts_with("-G") || name.starts_with("--") && asks_for_gpus(name);
        }
        !is_dropped
    };
    options.iter().filter(is_kept).cloned().collect()
}

pub fn submit(arguments: &[&str], folder: &Path, is_merge: bool) -> Result<Job> {
    let mut sbatch = Command::new("sbatch");
    for (name, _) in env::vars_os() {
        let option = name.to_str().and_then(|name| name.strip_prefix("SBATCH_"));
        // The first would make an array of the merge job.
        if option.is_some_and(|option| option == "ARRAY_INX" || is_merge && asks_for_gpus(option)) {
            sbatch.env_remove(name);
        }
    }
    let printed = output(sbatch.args(arguments).current_dir(folder))?;
    // A site's wrapper may print a notice first.
    let job = printed.lines().rev().find_map(|line| Job::parse(line.trim()));
    job.context("sbatch printed no job id")
}

/// Which of `known` are still in the queue, and any other job there that runs one of `scripts`.
/// All are on one cluster.
pub fn queued(known: &[Job], scripts: &[impl AsRef<Path>]) -> Result<Vec<Job>> {
    // Asking for the ids themselves fails once Slurm has forgotten them. Without --all, those in a
    // hidden partition would look finished.
    let mut squeue = unfiltered("squeue");
    squeue.args(["--all", "--me", "--noheader", "--format=%F %o"]);
    squeue.args(known.first().and_then(Job::clusters));
    let cluster = known.first().and_then(|job| job.cluster.clone());
    let ours = |line: &str| {
        let (id, command) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let job = Job { id: id.parse().ok()?, cluster: cluster.clone() };
        let is_run = |script: &Path| script.to_str().is_some_and(|path| command.starts_with(path));
        (known.contains(&job) || scripts.iter().map(AsRef::as_ref).any(is_run)).then_some(job)
    };
    Ok(Vec::from_iter(output(&mut squeue)?.lines().filter_map(ours).collect::<BTreeSet<_>>()))
}

/// The words of the command that cancels `jobs`, which are on one cluster.
pub fn scancel(jobs: &[Job]) -> Vec<String> {
    let ids = jobs.iter().map(|job| job.id.to_string());
    ["scancel".into()].into_iter().chain(jobs.first().and_then(Job::clusters)).chain(ids).collect()
}

pub fn cancel(jobs: &[Job]) -> Result<()> {
    output(unfiltered("scancel").args(&scancel(jobs)[1..])).map(drop)
}

/// A command without the variables, such as `SQUEUE_PARTITION`, that would narrow it to some jobs.
fn unfiltered(program: &str) -> Command {
    let (mut command, prefix) = (Command::new(program), program.to_uppercase() + "_");
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with(&prefix))
    {
        command.env_remove(name);
    }
    command
}

fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().to_string_lossy().into_owned();
    let run = command.stdin(Stdio::null()).output();
    let output = run.or_else(|cause| bail!("cannot run {name}: {cause}; is Slurm installed?"))?;
    let said = String::from_utf8_lossy(&output.stderr).trim().replace('\n', "; ");
    ensure!(output.status.success(), "{name} failed: {said}");
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
