//! No failure passes for success: not behind a closed pipe, a bad path or a lack of memory.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::{PROGRAM, command, object, run, run_in};

/// Every block of n = 4, with a subtotal of 3 for 2 under a good checksum.
const ODD: &str = "queenside-ledger 1 n=4 plan=colour-32x32x16 shard=0/1 3be4ca73\n\
                   4 0 0 avx2 0.1.0 d888f2e8\n\
                   4 1 3 avx2 0.1.0 3219c16e\n\
                   4 2 0 avx2 0.1.0 39e63645\n";

/// The exit code, where standard output has lost its reader before the program starts.
fn unheard(folder: &Path, arguments: &str) -> i32 {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command(folder, PROGRAM, arguments).stdout(writer).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(!errors.contains("pipe"), "{arguments}: {errors}");
    output.status.code().unwrap()
}

#[test]
fn a_closed_pipe_changes_no_exit_code() {
    let folder = tempdir().unwrap();
    let many = "2 4 1 3\n".repeat(20_000);
    for (name, text) in [
        ("forged", ODD.into()),
        ("good", many.clone()),
        ("bad", many.clone() + "1 2 3 4\n"),
        ("unreadable", many + "1 2 3 9\n"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    run_in(folder.path(), "count 14 --shard 0/3 --ledger part");
    for (arguments, code) in [
        ("audit forged --all", 1),
        ("audit forged --all --json", 1),
        ("merge part", 3),
        ("merge part --json", 3),
        ("complete -n 4 --queens a4 --json", 1),
        ("complete -n 4 --queens a4 --explain", 1),
        ("complete -n 4 --queens 'a4 b4' --count", 1),
        ("complete -n 30 --count --json --time-limit 0", 3),
        ("verify bad", 1),
        ("verify bad --json", 1),
        ("verify unreadable", 2),
        ("verify good", 0),
        ("list 20", 0),
        ("complete -n 20 --all", 0),
        ("complete -n 20000 --json", 0),
        ("solve 4000000000", 0),
        ("count 8", 0),
    ] {
        assert_eq!(unheard(folder.path(), arguments), code, "{arguments}");
    }
}

#[test]
fn an_odd_total_is_neither_printed_nor_saved() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.ledger"), ODD).unwrap();
    for verb in ["merge .", "count 4 --ledger a.ledger", "slurm 4 --shards 1 --dir . --dry-run"] {
        let (code, output, errors) = run_in(folder.path(), verb);
        assert!(code == 2 && output.is_empty() && errors.contains("audit --all"), "{errors}");
    }
    assert!(!folder.path().join("total.txt").exists());
}

#[test]
fn a_file_that_cannot_be_written_is_refused_before_the_work() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("folder.svg")).unwrap();
    // Each of these would run for years, or else fail for another cause.
    for verb in [
        "solve 200 --method backtrack -o",
        "solve 1000 --method genetic --crossover inherit --generations 1000000 --plot",
        "solve 1000 --method genetic --crossover inherit --generations 1000000 --history",
        "study pruning --sizes 26 --force --plot",
        "study pruning --sizes 26 --force -o",
        "complete -n 100 --count -o",
        "generate puzzle 512 -o",
        "list 200 -o",
        "show missing -o",
        "export missing --to dimacs -o",
        "trace 99 -o",
        "merge missing --salvage -o",
    ] {
        for path in ["missing/a.svg", "folder.svg"] {
            let (code, _, errors) = run_in(folder.path(), &format!("{verb} {path}"));
            assert!(code == 2 && errors.contains(&format!("cannot write {path}")), "{errors}");
        }
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_board_too_large_for_the_memory_exits_2() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("sparse"), "(1,1) (2,2)").unwrap();
    for (arguments, cause) in [
        ("solve 1000000000 --seed 1 -o board", "5000 MB of memory"),
        ("solve 1000000000 --method product -o board", "MB of memory"),
        ("complete -n 100000000 -o board", "MB of memory"),
        ("generate queens 100000000 --size 9 --seed 1 -o board", "MB of memory"),
        ("verify sparse -n 1000000000", "MB of memory"),
    ] {
        let script = format!("-c 'ulimit -v 400000; exec \"$0\" {arguments}'");
        let mut limited = command(folder.path(), "sh", &script);
        limited.arg(PROGRAM);
        let (code, _, errors) = crate::finish(limited, "");
        assert!(code == 2 && errors.contains(cause), "{arguments}: {errors}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn an_instance_too_long_to_spell_out_is_refused() {
    for format in ["minizinc", "asp"] {
        let (code, output, errors) =
            run(&format!("generate queens 100000 --seed 1 --format {format}"), "");
        assert!(code == 2 && output.is_empty() && errors.contains("past the limit"), "{errors}");
    }
}

#[test]
fn a_count_of_zero_is_impossible_and_only_a_clash_exits_1() {
    for (queens, code, status) in
        [("b4", 0, "solved"), ("a4", 0, "impossible"), ("a4 b4", 1, "impossible")]
    {
        let (exit, json) =
            object(run(&format!("complete -n 4 --queens '{queens}' --count --json"), ""));
        assert_eq!((exit, &json["status"]), (code, &status.into()), "{queens}");
    }
}

#[test]
fn a_clash_is_minimal_only_if_each_clue_can_be_kept_alone() {
    for (n, minimal) in [(4, false), (8, true)] {
        let (_, json) = object(run(&format!("complete -n {n} --queens 'a4 b4' --json"), ""));
        assert_eq!(json["explanation"]["minimal"], minimal);
    }
}

#[test]
fn a_generated_json_file_is_pycsp3() {
    let folder = tempdir().unwrap();
    let written = |options: &str| {
        run_in(folder.path(), &format!("generate blocked 8 --seed 1 -o x.json {options}"));
        fs::read_to_string(folder.path().join("x.json")).unwrap()
    };
    assert!(written("").starts_with("{\"n\": 8, \"blocks\": [["));
    assert!(written("--json").contains("\"blocked\""));
}

/// A socket has no path to open it by, as is true of any standard input on Windows.
#[test]
#[cfg(unix)]
fn a_ledger_is_read_from_standard_input_of_any_kind() {
    use std::io::Write;
    use std::os::{fd::OwnedFd, unix::net::UnixStream};
    use std::process::Stdio;

    let folder = tempdir().unwrap();
    run_in(folder.path(), "count 12 --ledger a");
    for (verb, start) in [
        ("merge -", "14200"),
        ("audit - --all", "passed"),
        ("merge - --salvage -o b", "blocks kept"),
    ] {
        let (mut ours, theirs) = UnixStream::pair().unwrap();
        ours.write_all(&fs::read(folder.path().join("a")).unwrap()).unwrap();
        ours.shutdown(std::net::Shutdown::Write).unwrap();
        let stdin = Stdio::from(OwnedFd::from(theirs));
        let output = command(folder.path(), PROGRAM, verb).stdin(stdin).output().unwrap();
        assert!(output.stdout.starts_with(start.as_bytes()), "{verb}: {output:?}");
    }
}
