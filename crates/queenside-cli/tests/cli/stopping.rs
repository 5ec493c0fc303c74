//! Signals and time limits end every verb. Each of these would otherwise wait for ever or write for
//! minutes, so no test needs a stopwatch.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Stdio};

use tempfile::tempdir;

use crate::slurm::wait_for;
use crate::{PROGRAM, command, finish, run_in};

/// Both of its output streams go to pipes that nobody empties.
fn start(folder: &Path, arguments: &str) -> Child {
    let mut command = command(folder, PROGRAM, arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn signal(child: &Child, name: &str) {
    finish(command(Path::new("."), "sh", &format!("-c 'kill -{name} {}'", child.id())), "");
}

fn exit_code(child: &mut Child) -> Option<i32> {
    wait_for("the program to end", || child.try_wait().unwrap().is_some());
    child.wait().unwrap().code()
}

#[test]
fn a_signal_ends_a_verb_that_is_stuck_on_a_full_pipe() {
    let folder = tempdir().unwrap();
    for arguments in [
        "generate queens 5000 --seed 1 --format minizinc",
        "complete -n 100000",
        "complete -n 100000 --json",
        "export -n 200 --to dimacs",
        "solve 100000 --seed 1",
        "list 20",
        "sample 12 --count 100000000 --seed 1",
    ] {
        for (name, code) in [("INT", 130), ("TERM", 143)] {
            let mut child = start(folder.path(), arguments);
            child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
            signal(&child, name);
            assert_eq!(exit_code(&mut child), Some(code), "{arguments}");
        }
    }
}

#[test]
fn a_signal_leaves_the_old_file_and_no_other() {
    let hang_up = cfg!(target_os = "linux").then_some(("HUP", 129, false));
    for (name, code, is_fed_by_the_same_job) in
        [("INT", 130, false), ("INT", 130, true)].into_iter().chain(hang_up)
    {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("boards"), "old").unwrap();
        let mut child = start(folder.path(), "show - -o boards");
        // Once it has taken more than a pipe holds, it has begun to write.
        let mut input = child.stdin.take();
        input.as_mut().unwrap().write_all("2 4 1 3\n".repeat(200_000).as_bytes()).unwrap();
        signal(&child, name);
        drop(input.take_if(|_| is_fed_by_the_same_job));
        assert_eq!(exit_code(&mut child), Some(code));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert_eq!(fs::read_to_string(folder.path().join("boards")).unwrap(), "old");
    }
}

#[test]
fn a_time_limit_covers_the_building_and_the_writing_of_a_board() {
    let folder = tempdir().unwrap();
    for arguments in [
        "solve 300000000 --method product --time-limit 0 -o board",
        "solve 4000000000 --time-limit 0 -o board",
        "solve 4000000000 --time-limit 0",
        "complete -n 20 --all --time-limit 1",
        "generate diagonals 5000 --seed 1 --format asp --time-limit 0",
    ] {
        assert_eq!(exit_code(&mut start(folder.path(), arguments)), Some(3), "{arguments}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    assert_eq!(run_in(folder.path(), "solve 4 --time-limit 0").1, "2 4 1 3\n");
}

#[test]
fn a_hang_up_under_nohup_is_ignored_and_an_abort_is_no_bad_input() {
    let mut shell = command(Path::new("."), "sh", "-c");
    shell.args(["ulimit -c 0; trap '' HUP; exec \"$0\" list 20", PROGRAM]);
    let mut child = shell.stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    signal(&child, "HUP");
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 200_000]).unwrap();
    signal(&child, "ABRT");
    assert_eq!(exit_code(&mut child), None);
}

#[test]
fn counts_end_when_their_reader_has_gone() {
    let mut child = start(Path::new("."), "count 4..32");
    child.stdout.take().unwrap().read_exact(&mut [0; 8]).unwrap();
    assert_eq!(exit_code(&mut child), Some(0));
}
