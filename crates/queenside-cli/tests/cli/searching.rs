//! `solve`, `measure`, `study` and `trace`, as a user runs them.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{object, printed, run, run_in};

#[test]
fn solve_prints_each_method_s_board() {
    for (line, board) in [
        ("solve 8", "5 3 1 7 2 8 6 4\n"),
        ("solve 4 --base 0", "1 3 0 2\n"),
        ("solve 4 --format json", "{\"n\":4,\"columns\":[1,3,0,2]}\n"),
        ("solve 8 --method backtrack", "1 5 8 6 3 7 2 4\n"),
        ("solve 8 --method first", "1 5 8 6 3 7 2 4\n"),
        ("solve 8 --method fewest", "1 5 8 6 3 7 2 4\n"),
        ("solve 5 --middle-out", "3 1 4 2 5\n"),
        ("solve 4 --method dlx", "3 1 4 2\n"),
        ("solve 4 --method min-conflicts --start 3,1,4,2 --seed 1", "3 1 4 2\n"),
        ("solve 7 --method parity", "2 4 6 1 3 5 7\n"),
    ] {
        assert_eq!(printed(line, ""), board, "{line}");
    }
    assert!(run("solve 8 --method backtrack --stats", "").2.starts_with("nodes: 114\ntime: "));
}

#[test]
fn a_drawn_seed_is_reported_and_repeats_the_run() {
    let (_, board, notes) = run("solve 100 --method local", "");
    let seed = notes.trim().strip_prefix("seed ").unwrap();
    assert_eq!(run(&format!("solve 100 --seed {seed}"), "").1, board);
}

#[test]
fn factors_come_from_files_or_from_the_argument() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("outer.txt"), "2 4 6 1 3 5\r\n").unwrap();
    let (_, output, notes) =
        run_in(folder.path(), "solve 30 --method product --outer outer.txt --inner 2,4,1,3,5");
    assert!(output.starts_with("7 9 6 8 10 17 19 16 18 20 "), "{notes}");
}

#[test]
fn each_kind_of_failure_has_its_code_and_its_cause() {
    for (line, code, cause) in [
        ("solve 3", 1, "impossible"),
        ("solve 2 --method genetic --seed 1", 1, "impossible"),
        ("solve 60 --method backtrack --time-limit 0.01", 3, "gave up: the time limit"),
        ("solve 30 --method genetic --seed 1 --generations 1", 3, "the best board had"),
        ("solve 1000 --method local --seed 1 --swaps 0", 3, "the best board had"),
        ("solve 23 --method product", 2, "no usable factors"),
        ("solve 20 --method product --inner 1,2,3,4,5", 2, "not a solution"),
        ("solve 20 --method product --inner missing.txt", 2, "neither a file nor a board"),
        ("solve 4000000001", 2, "limit of 4000000000"),
        ("solve 8 --crossover inherit", 2, "need --method genetic"),
        ("solve 8 --method genetic --mutation-rate -1", 2, "from 0 to 1"),
        ("solve 8 --method hill-climbing --start 1,3,5,7,2,4,6,8 --restarts 0", 3, "stalled"),
        ("solve 50 --method annealing --steps 10", 3, "the best board had"),
        ("solve 3 --method dlx", 1, "impossible"),
        ("solve 8 --method dlx --start 1,3,5,7,2,4,6,8", 2, "use complete"),
        ("solve 8 --method annealing --sideways 3", 2, "needs --method hill-climbing"),
        ("solve 8 --method min-conflicts --cooling 0.5", 2, "need --method annealing"),
        ("solve 8 --method genetic --selection proportional --tournament 2", 2, "--selection"),
        ("solve 8 --method parity --middle-out", 2, "backtrack or fewest"),
        ("solve 8 --plot p.svg", 2, "need --method genetic"),
        ("measure 8 --method dlx --half", 2, "need --method backtrack"),
        ("measure 17 --method dlx", 2, "--force"),
        ("trace 8 --method annealing --first -o t.html", 2, "need --method backtrack"),
        ("study ordering --runs 3", 2, "--runs is for"),
        ("study local-search --kind queens", 2, "--kind is for"),
        ("measure 25", 2, "--force"),
        ("measure 25 --time-limit 0.01", 3, "gave up"),
        ("measure 2000", 2, "limit of 1024"),
        ("study pruning --sizes 9..5", 2, "reversed"),
        ("study pruning --sizes 4-9", 2, "a range is written with dots"),
        ("study pruning --sizes 4..20", 2, "--force"),
        ("study symmetry --sizes 4..20 --force", 2, "limit of 16"),
        ("study pruning --plot chart.gif", 2, ".svg or .png"),
        ("trace 40 -o page.html", 2, "limit of 32"),
    ] {
        let (exit, output, notes) = run(line, "");
        assert_eq!((exit, output.as_str()), (code, ""), "{line}");
        assert!(notes.contains(cause), "{line}: {notes}");
    }
}

#[test]
fn a_genetic_run_that_gives_up_still_leaves_its_history() {
    let folder = TempDir::new().unwrap();
    let line = "solve 50 --method genetic --seed 1 --generations 3 --history h.csv --plot h.svg";
    assert_eq!(run_in(folder.path(), line).0, 3);
    let history = fs::read_to_string(folder.path().join("h.csv")).unwrap();
    assert!(history.starts_with("generation,best,mean\n0,") && history.lines().count() == 5);
    assert!(fs::read_to_string(folder.path().join("h.svg")).unwrap().contains("Attacking pairs"));
}

#[test]
fn a_bad_start_or_schedule_gets_one_line() {
    for (settings, cause) in [
        ("hill-climbing --start 2,4,1,3", "has size 4"),
        ("hill-climbing --start 'a1 b3'", "2 queens for 8 rows"),
        ("min-conflicts --start 1,2,3,4,5,6,7,12", "off the 8 x 8 board"),
        ("min-conflicts --start 1,1,1,1,1,1,1,1", "--base 1"),
        ("annealing --start missing.txt", "neither a file nor a board"),
        ("annealing --cooling 1.5", "cooling factor"),
        ("annealing --temperature -1", "above 0"),
    ] {
        for verb in ["solve 8", "trace 8 -o page.html"] {
            let (code, _, errors) = run(&format!("{verb} --method {settings}"), "");
            assert_eq!((code, errors.lines().count()), (2, 1), "{settings}: {errors}");
            assert!(errors.contains(cause), "{settings}: {errors}");
        }
    }
}

#[test]
fn a_climb_reports_its_steps_and_leaves_its_history() {
    let folder = TempDir::new().unwrap();
    let line = "solve 8 --method hill-climbing --start 5,6,7,4,5,6,7,6 --base 1 --steps 1 --seed 1";
    let (code, _, notes) = run_in(folder.path(), &format!("{line} --stats --history h.csv"));
    assert!(code == 3 && notes.starts_with("steps: 1\nrestarts: 0\n"), "{notes}");
    let history = fs::read_to_string(folder.path().join("h.csv")).unwrap();
    assert_eq!(history, "step,conflicts\n0,17\n1,12\n");
}

#[test]
fn costs_come_as_a_grid_as_json_or_as_a_picture() {
    let grid = "Q  2* 3\n2* Q  2*\n3  2* Q\n3 attacking pairs: 4 moves would leave 2, the fewest\n";
    assert_eq!(printed("show - --costs", "1 2 3"), grid);
    assert_eq!(
        object(run("show - --costs --json", "1 2")).1,
        json!({"n": 2, "columns": [0, 1], "attacking_pairs": 1, "costs": [[1, 1], [1, 1]], "best": [[0, 1], [1, 0]]})
    );
    assert!(printed("show - --costs --format svg", "1 2 3").contains("4 moves would leave 2"));
    assert_eq!(run("show - --costs --format fen", "1 2 3").0, 2);
    assert_eq!(run("show - --costs -n 4", "a1 b3").0, 2);
}

#[test]
fn a_trace_is_what_its_name_says() {
    let folder = TempDir::new().unwrap();
    for (options, name, start) in [
        ("", "t.svg", &b"<svg"[..]),
        ("--order fewest", "t.PNG", b"\x89PNG"),
        ("--method annealing --seed 1", "t.html", b"<!DOCTYPE"),
    ] {
        assert_eq!(run_in(folder.path(), &format!("trace 4 {options} -o {name}")).0, 0);
        assert!(fs::read(folder.path().join(name)).unwrap().starts_with(start), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_write_leaves_no_file() {
    let folder = TempDir::new().unwrap();
    let mut solve = std::process::Command::new(crate::PROGRAM);
    let solve = solve.current_dir(&folder).args(["solve", "100000000", "-o", "board.txt"]);
    let mut child = solve.stderr(std::process::Stdio::null()).spawn().unwrap();
    let files = || fs::read_dir(&folder).unwrap().count();
    while files() == 0 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    std::process::Command::new("sh")
        .arg("-c")
        .arg(format!("kill -INT {}", child.id()))
        .status()
        .unwrap();
    assert_eq!((child.wait().unwrap().code(), files()), (Some(130), 0));
}

#[test]
fn measure_gives_counts_as_strings() {
    assert_eq!(
        object(run("measure 4 --json", "")).1,
        json!({"n": 4, "nodes": "17", "solutions": "2", "nodes_by_depth": ["1", "4", "6", "4", "2"]})
    );
    for (switches, nodes) in [
        ("--half", "77"),
        ("--forward-check", "87"),
        ("--first", "32"),
        ("--first --parity", "7"),
        ("--no-pruning", "55987"),
        ("--order fewest --forward-check", "83"),
        ("--middle-out --forward-check --first", "16"),
        ("--method dlx", "93"),
    ] {
        assert_eq!(object(run(&format!("measure 6 {switches} --json"), "")).1["nodes"], nodes);
    }
}

#[test]
fn a_study_comes_in_four_formats() {
    let study = |format| run(&format!("study products --sizes 4..5,7 --format {format}"), "").1;
    assert_eq!(
        study("csv"),
        "n,inner_boards,valid,toroidal,same_boards\n4,2,0,0,true\n5,10,10,10,true\n7,40,28,28,true\n"
    );
    assert_eq!(
        serde_json::from_str::<Value>(&study("json")).unwrap()["rows"][2],
        json!({"n": 7, "inner_boards": "40", "valid": "28", "toroidal": "28", "same_boards": true})
    );
    let markdown = study("markdown");
    let rule = "|--:|--:|--:|--:|---|";
    assert_eq!(markdown.lines().nth(1), Some(rule));
    assert_eq!(markdown.lines().nth(3), Some("| 5 | 10 | 10 | 10 | yes |"));
    assert!(study("table").ends_with("shares no factor with 6.\n"));
}

#[test]
fn a_trace_warns_only_when_it_is_cut_short() {
    let folder = TempDir::new().unwrap();
    assert_eq!(run_in(folder.path(), "trace 6 -o page.html").2, "");
    assert!(run_in(folder.path(), "trace 6 --max-steps 10 -o page.html").2.contains("cut short"));
    let page = fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert!(page.contains("\"cutShort\":true"));
}

#[test]
fn a_table_or_a_page_is_not_written_under_the_name_of_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, hint) in [
        ("study pruning -o p.svg", "--plot"),
        ("trace 6 -o t.JPG", ".html"),
        ("trace 6 --method genetic -o t.png", ".html"),
    ] {
        let (code, _, errors) = crate::run_in(folder.path(), arguments);
        assert!(code == 2 && errors.contains(hint), "{arguments}: {errors}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_resumed_search_says_that_its_board_may_not_be_the_first() {
    let (code, output, errors) = run("solve 8 --method first --resume 2", "");
    assert_eq!((code, &*output), (0, "2 4 6 8 3 1 7 5\n"));
    assert!(errors.contains("took 1 row on trust"), "{errors}");
    assert_eq!(run("solve 8 --method first", "").2, "");
}
