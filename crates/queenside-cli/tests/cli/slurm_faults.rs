//! `slurm`, against scripts that play Slurm's commands as their manuals describe them.

use std::os::unix::fs::PermissionsExt;
use std::{env, fs};

use tempfile::{TempDir, tempdir};

use crate::{PROGRAM, Ran, command, finish};

/// Numbers its jobs from 1, and takes no more than `$ROOM`.
const SBATCH: &str = r#"
id=$(grep -c ^sbatch "$CALLS")
[ "$id" -le "${ROOM-9}" ] || { echo "sbatch: error: AssocMaxSubmitJobLimit" >&2; exit 1; }
echo "$id${ON+;$ON}""#;

/// Its one job is in a hidden partition of the cluster `$ON`, and waits.
const SQUEUE: &str = r#"
case "$*" in *--all*) ;; *) exit;; esac
case "$*" in *"${ON+--clusters=$ON}"*) ;; *) exit;; esac
[ -n "${SQUEUE_STATES-}" ] || echo 1"#;

struct Cluster(TempDir);

impl Cluster {
    fn new(squeue: &str) -> Self {
        let folder = tempdir().unwrap();
        let limits = "echo MaxArraySize = 2; echo MaxJobCount = 8";
        for (name, script) in
            [("sbatch", SBATCH), ("squeue", squeue), ("scontrol", limits), ("scancel", "")]
        {
            // A script written by this process could be busy, open in a child that another test forked.
            let text = format!("#!/bin/sh\necho \"{name} $*\" >>\"$CALLS\"\n{script}\n");
            finish(command(folder.path(), "sh", &format!("-c 'cat > {name}'")), text);
            fs::set_permissions(folder.path().join(name), PermissionsExt::from_mode(0o755))
                .unwrap();
        }
        Self(folder)
    }

    fn run(&self, options: &str, variables: &[(&str, &str)]) -> Ran {
        let folder = self.0.path();
        let path = format!("{}:{}", folder.display(), env::var("PATH").unwrap());
        let mut slurm = command(folder, PROGRAM, &format!("slurm 12 --dir q {options}"));
        slurm.env("PATH", path).env("CALLS", folder.join("calls")).envs(variables.iter().copied());
        finish(slurm, "")
    }

    fn calls(&self, program: &str) -> Vec<String> {
        let calls = fs::read_to_string(self.0.path().join("calls")).unwrap_or_default();
        calls.lines().filter(|call| call.starts_with(program)).map(Into::into).collect()
    }
}

#[test]
fn a_job_in_a_hidden_partition_is_seen_whatever_the_environment_filters() {
    let cluster = Cluster::new(SQUEUE);
    assert_eq!(cluster.run("--shards 2", &[]).1, "1\n2\n");
    let (code, _, errors) = cluster.run("--shards 2", &[("SQUEUE_STATES", "RUNNING")]);
    assert!(code == 2 && errors.contains("`scancel 1`"), "{errors}");
    assert_eq!(cluster.calls("sbatch").len(), 2);
}

#[test]
fn an_old_total_goes_when_shards_are_submitted_again() {
    let cluster = Cluster::new(SQUEUE);
    let total = cluster.0.path().join("q/total.txt");
    fs::create_dir(total.parent().unwrap()).unwrap();
    fs::write(&total, "14202\n").unwrap();
    assert!(cluster.run("--shards 2 --dry-run", &[]).0 == 0 && total.exists());
    assert!(cluster.run("--shards 2", &[]).0 == 0 && !total.exists());
}

#[test]
fn jobs_stay_on_the_cluster_that_took_the_first_and_are_sought_there() {
    let (cluster, on) = (Cluster::new(SQUEUE), [("ON", "west")]);
    let (_, jobs, errors) = cluster.run("--shards 2 -- -M east,west", &on);
    assert!(jobs == "1\n2\n" && errors.contains("on the cluster west"), "{errors}");
    assert!(cluster.calls("sbatch")[1].contains("east,west --clusters=west"));
    assert_eq!(cluster.calls("scontrol"), ["scontrol --clusters=east show config"]);
    assert!(cluster.run("--shards 2", &on).2.contains("`scancel --clusters=west 1`"));
}

#[test]
fn a_wait_outlasts_a_failed_squeue() {
    let cluster = Cluster::new(
        r#"[ "$(grep -c ^squeue "$CALLS")" -gt 1 ] || exit 1
        SLURM_ARRAY_TASK_ID=0 sh q/count.sbatch 0 >&2"#,
    );
    let (code, output, errors) = cluster.run("--shards 1 --wait", &[]);
    assert_eq!((code, output.as_str()), (0, "14200\n"), "{errors}");
}

#[test]
fn what_cannot_be_tracked_or_cannot_fit_is_never_submitted() {
    let cluster = Cluster::new(SQUEUE);
    for options in ["--quiet", "--qui", "-Q", "-HQ", "--arr=1", "-a1"] {
        let (code, _, errors) = cluster.run(&format!("--shards 2 -- {options}"), &[]);
        assert!(code == 2 && errors.contains(options), "{errors}");
    }
    assert!(cluster.run("--shards 8", &[]).2.contains("MaxJobCount of 8"));
    assert!(cluster.calls("sbatch").is_empty());
    assert_eq!(cluster.run("--shards 2 -- -JQ --qos=a -pa", &[]).0, 0);
}

#[test]
fn half_a_submission_is_recorded_and_cancelled() {
    let cluster = Cluster::new("");
    let (code, _, errors) = cluster.run("--shards 5", &[("ROOM", "2")]);
    assert!(
        code == 2 && errors.contains("Limit; the jobs already queued were cancelled"),
        "{errors}"
    );
    assert_eq!(cluster.calls("scancel"), ["scancel 1 2"]);
    assert_eq!(fs::read_to_string(cluster.0.path().join("q/jobs.txt")).unwrap(), "1\n2\n");
}

#[test]
fn tasks_keep_their_own_logs_in_a_folder_with_a_backslash() {
    let folder = tempdir().unwrap();
    let commands = crate::run_in(folder.path(), r"slurm 12 --shards 2 --dir 'a\b' --dry-run").1;
    assert!(!commands.contains('%'), "{commands}");
    let task = "SLURM_JOB_ID=8 SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_ID=1 sh count.sbatch 0";
    let dir = folder.path().join(r"a\b");
    finish(command(&dir, "env", task), "");
    assert!(fs::read_to_string(dir.join("logs/7_1.log")).unwrap().starts_with("shard 1/2"));
}

#[test]
fn a_throttle_holds_over_all_arrays_and_the_merge_job_asks_for_no_gpu() {
    let cluster = Cluster::new(SQUEUE);
    let options = "--shards 3 --at-once 2 --merge-option=-pcpu -- --gres gpu:1 -G1 --gpus-per-task=1 -p gpu -t 5";
    assert_eq!(cluster.run(options, &[]).1, "1\n2\n3\n");
    let calls = cluster.calls("sbatch");
    assert!(calls[0].ends_with("-G1 --gpus-per-task=1 -p gpu -t 5 --array=0-1%2 count.sbatch 0"));
    assert!(calls[1].ends_with("--dependency=afterany:1 --array=0%2 count.sbatch 2"), "{calls:?}");
    assert!(calls[2].ends_with(".log -p gpu -t 5 -pcpu --dependency=afterok:1:2 merge.sbatch"));
}
