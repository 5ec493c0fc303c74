//! `count --ledger`, `merge` and `audit`, with real signals and a real limit on file size.

use std::fs;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use tempfile::tempdir;

use crate::{PROGRAM, command, object, run_in};

pub fn lines(path: &Path) -> usize {
    fs::read(path).unwrap_or_default().iter().filter(|&&byte| byte == b'\n').count()
}

/// Starts a count, and returns once its ledger has grown or it has ended.
fn start(folder: &Path, arguments: &str) -> Child {
    let (ledger, arguments) = (folder.join("a.ledger"), format!("{arguments} --ledger a.ledger"));
    let before = lines(&ledger);
    let mut child = command(folder, PROGRAM, &arguments)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while lines(&ledger) <= before && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    child
}

#[test]
fn a_count_killed_again_and_again_ends_in_the_published_total() {
    let (folder, mut random, mut kills) = (tempdir().unwrap(), SmallRng::seed_from_u64(1), 0);
    for _ in 0..12 {
        let (kernel, threads) =
            (["auto", "portable"][random.random_range(0..2)], random.random_range(1..5));
        let mut child =
            start(folder.path(), &format!("count 18 --kernel {kernel} --threads {threads}"));
        std::thread::sleep(Duration::from_micros(random.random_range(0..30_000)));
        child.kill().unwrap();
        // Windows gives a killed process the code 1.
        kills += usize::from(child.wait().unwrap().code() == cfg!(windows).then_some(1));
    }
    assert!(kills >= 2, "the count ended before it could be killed");
    assert_eq!(run_in(folder.path(), "count 18 --ledger a.ledger").1, "666090624\n");
    assert_eq!(run_in(folder.path(), "merge a.ledger --fundamental").1, "83263591\n");
}

#[test]
fn a_ledger_being_written_can_be_read_but_has_no_second_writer() {
    let folder = tempdir().unwrap();
    let mut child = start(folder.path(), "count 24 --threads 1");
    let (second, _, errors) = run_in(folder.path(), "count 24 --ledger a.ledger");
    let merged = run_in(folder.path(), "merge a.ledger").0;
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(second == 2 && errors.contains("another count is writing"), "{errors}");
    assert_eq!(merged, 3);
}

#[test]
#[cfg(unix)]
fn signals_stop_a_count_with_its_ledger_whole() {
    for (signal, code) in [("INT", 130), ("TERM", 143)] {
        let folder = tempdir().unwrap();
        let mut child = start(folder.path(), "count 24 --threads 1");
        crate::finish(
            command(folder.path(), "sh", &format!("-c 'kill -{signal} {}'", child.id())),
            "",
        );
        assert_eq!(child.wait().unwrap().code(), Some(code));
        assert!(fs::read(folder.path().join("a.ledger")).unwrap().ends_with(b"\n"));
        assert_eq!(run_in(folder.path(), "merge a.ledger").0, 3);
    }
}

#[test]
fn a_torn_line_is_cut_off_and_counted_again() {
    let folder = tempdir().unwrap();
    let ledger = folder.path().join("a.ledger");
    run_in(folder.path(), "count 14 --ledger a.ledger");
    let whole = fs::read(&ledger).unwrap();
    fs::write(&ledger, &whole[..whole.len() - 5]).unwrap();
    assert_eq!(run_in(folder.path(), "count 14 --ledger a.ledger").1, "365596\n");
    assert_eq!(fs::read(&ledger).unwrap(), whole);
}

#[test]
#[cfg(unix)]
fn a_full_disk_is_an_error_that_loses_nothing() {
    let folder = tempdir().unwrap();
    let script = r#"-c 'trap "" XFSZ; ulimit -f 1; exec "$0" count 17 --ledger a.ledger'"#;
    let mut limited = command(folder.path(), "sh", script);
    limited.arg(PROGRAM);
    let (code, output, errors) = crate::finish(limited, "");
    assert!(code == 2 && output.is_empty() && errors.contains("a.ledger"), "{errors}");

    let before = fs::read_to_string(folder.path().join("a.ledger")).unwrap();
    let whole_lines = &before[..=before.rfind('\n').unwrap()];
    assert!(whole_lines.lines().count() > 5);
    assert_eq!(run_in(folder.path(), "count 17 --ledger a.ledger").1, "95815104\n");
    assert!(fs::read_to_string(folder.path().join("a.ledger")).unwrap().starts_with(whole_lines));
}

#[test]
fn merge_names_what_is_missing_and_audit_finds_a_forgery() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    run("count 14 --shard 0/3 --ledger 0.ledger");
    run("count 14 --shard 2/3 --ledger 2.ledger");
    let (code, output, _) = run("merge .");
    assert!(code == 3 && output.contains("unfinished shards: 1/3\n"), "{output}");
    let (code, missing) = object(run("merge . --json"));
    assert!(code == 3 && missing["missing_shards"][0] == "1/3" && missing.get("total").is_none());

    run("count 14 --shard 1/3 --ledger 1.ledger");
    assert_eq!(run("merge 0.ledger 1.ledger 2.ledger"), (0, "365596\n".into(), String::new()));
    assert_eq!(run("audit . --sample 4 --seed 1 --kernel portable").0, 0);

    let forged = "queenside-ledger 1 n=4 plan=colour-32x32x16 shard=0/1 3be4ca73\n4 1 10 gpu 0.1.0 e85ef1d4\n";
    fs::write(folder.path().join("forged"), forged).unwrap();
    let (code, report) = object(run("audit forged --all --json"));
    assert_eq!((code, &report["mismatches"][0]["recounted"]), (1, &"2".into()));

    let (code, output, _) = run("merge forged --salvage -o new --drop-kernel gpu");
    assert!(code == 0 && output.ends_with("queenside count 4 --ledger new\n"), "{output}");
    assert_eq!(run("count 4 --ledger new").1, "2\n");
}

#[test]
fn every_verb_names_the_plan_and_a_mixture_says_how_to_go_on() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    let plan = |arguments: &str| object(run(&format!("{arguments} --json"))).1["plan"].clone();
    assert_eq!(plan("count 14 --shard 0/2 --ledger 0.ledger --plan 2 --method pairs"), 2);
    assert!(run("count 14 --shard 0/2 --ledger 0.ledger").1.ends_with(" plan 2\n"));
    assert_eq!(plan("merge ."), 2);
    assert!(run("merge .").2.contains("--plan 2"));
    assert_eq!(plan("audit . --all"), 2);
    assert_eq!(plan("estimate 14 --samples 9 --seed 1 --plan 2"), 2);

    assert_eq!(plan("count 14 --shard 1/2 --ledger 1.ledger"), 1);
    let (code, output, errors) = run("merge .");
    assert!(code == 2 && output.is_empty() && errors.contains("--salvage --plan P"), "{errors}");
    assert_eq!(plan("merge . --salvage --plan 2 --shard 0/1 -o new"), 2);
    assert_eq!(run("count 14 --ledger new").1, "365596\n");
}
