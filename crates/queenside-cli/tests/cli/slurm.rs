//! `slurm`. The ignored tests need a cluster: `.ci/with-slurm` starts one.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use tempfile::tempdir;

use crate::ledgers::lines;
use crate::{command, finish, run_in};

const AWKWARD: &str = "it's $HOME `id` 100%j";

fn shell(folder: &Path, program: &str, arguments: &str) -> String {
    let (code, output, errors) = finish(command(folder, program, arguments), "");
    assert_eq!(code, 0, "{program} {arguments}: {errors}");
    output
}

pub fn wait_for(what: &str, mut happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !happened() {
        assert!(start.elapsed() < Duration::from_secs(300), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_dry_run_writes_scripts_that_work_in_any_folder() {
    let folder = tempdir().unwrap();
    let dir = folder.path().join(AWKWARD);
    let dry_run = format!("slurm 13 --shards 3 --dir \"{AWKWARD}\" --dry-run -- '--comment=a b'");
    let commands = run_in(folder.path(), &dry_run).1;
    assert!(commands.contains("'--comment=a b' '--array=0-2' count.sbatch 0\n"), "{commands}");

    let task = |id: u32| shell(&dir, "env", &format!("SLURM_ARRAY_TASK_ID={id} sh count.sbatch 0"));
    assert!(task(1).starts_with("shard 1/3 subtotal"));
    assert!(run_in(folder.path(), &dry_run).1.contains("--array=0,2"));
    task(0);
    task(2);
    shell(&dir, "sh", "merge.sbatch");
    assert_eq!(fs::read_to_string(dir.join("total.txt")).unwrap(), "73712\n");
    fs::remove_file(dir.join("total.txt")).unwrap();
    assert_eq!(run_in(folder.path(), &dry_run).1, "73712\n");
    assert!(!dir.join("total.txt").exists());
    assert_eq!(run_in(folder.path(), &dry_run.replace("--dry-run", "")).1, "73712\n");
    assert!(dir.join("total.txt").exists());
    assert!(run_in(folder.path(), &dry_run.replace("13", "12")).2.contains("ledgers for n = 13"));
}

#[test]
fn a_rerun_keeps_the_plan_of_the_ledgers_in_its_folder() {
    let folder = tempdir().unwrap();
    let dir = folder.path().join("q");
    let dry_run = |options| {
        run_in(folder.path(), &format!("slurm 13 --shards 2 --dir q --dry-run {options}"))
    };
    let task = |id: u32| shell(&dir, "env", &format!("SLURM_ARRAY_TASK_ID={id} sh count.sbatch 0"));
    dry_run("--plan 2 --method pairs");
    task(0);
    assert!(fs::read_to_string(dir.join("shard-0-of-2.ledger")).unwrap().contains(" pairs-"));
    let (code, _, errors) = dry_run("--plan 1");
    assert!(code == 2 && errors.contains("ledgers of plan 2"), "{errors}");
    dry_run("");
    task(1);
    assert_eq!(dry_run("").1, "73712\n");
}

#[test]
#[ignore = "needs Slurm"]
fn a_count_survives_a_requeue_and_a_cancelled_task() {
    let folder = tempdir().unwrap();
    let dir = folder.path().join(AWKWARD);
    let submit = format!("slurm 20 --shards 5 --dir \"{AWKWARD}\"");
    let (code, output, errors) = run_in(folder.path(), &submit);
    let jobs: Vec<&str> = output.lines().collect();
    assert_eq!((code, jobs.len()), (0, 3), "two arrays and a merge job: {errors}");
    assert!(run_in(folder.path(), &submit).2.contains("still has jobs in the queue"));
    shell(&dir, "scancel", &format!("{}_1", jobs[1]));

    let ledger = dir.join("shard-0-of-5.ledger");
    wait_for("shard 0 to start", || lines(&ledger) > 2);
    shell(&dir, "scontrol", &format!("requeue {}_0", jobs[0]));
    wait_for("the queue to empty", || shell(&dir, "squeue", "--noheader").is_empty());
    let log = fs::read_to_string(dir.join(format!("logs/{}_0.log", jobs[0]))).unwrap();
    assert!(log.contains("interrupted") && log.contains("shard 0/5 subtotal"), "{log}");
    assert!(!dir.join("total.txt").exists());

    let (code, output, errors) = run_in(folder.path(), &format!("{submit} --wait"));
    assert_eq!((code, output.as_str()), (0, "39029188884\n"), "{errors}");
    assert!(errors.contains("submitted 1 of 5 shards"), "{errors}");
    assert_eq!(fs::read_to_string(dir.join("total.txt")).unwrap(), output);
}

#[test]
#[ignore = "needs Slurm"]
fn jobs_are_found_in_a_folder_with_a_backslash_even_without_their_ids() {
    let folder = tempdir().unwrap();
    let dir = folder.path().join(r"a\b %j");
    let submit = r"slurm 12 --shards 2 --dir 'a\b %j'";
    let jobs = run_in(folder.path(), &format!("{submit} -- --hold")).1;
    fs::write(dir.join("jobs.txt"), "").unwrap();
    let mut again = command(folder.path(), crate::PROGRAM, submit);
    again.env("SQUEUE_STATES", "RUNNING");
    let (errors, jobs) = (finish(again, "").2, Vec::from_iter(jobs.lines()));
    assert!(errors.contains(&format!("`scancel {}`", jobs.join(" "))), "{errors}");

    shell(&dir, "scontrol", &format!("release {}", jobs.join(",")));
    wait_for("the total", || lines(&dir.join("total.txt")) == 1);
    for task in 0..2 {
        let log = fs::read_to_string(dir.join(format!("logs/{}_{task}.log", jobs[0]))).unwrap();
        assert!(log.starts_with(&format!("shard {task}/2 subtotal")), "{log}");
    }
}
