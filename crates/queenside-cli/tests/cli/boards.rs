//! `verify`, `show` and `list`, run as a user runs them.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{PROGRAM, command, finish, printed, run, run_in};

#[test]
fn verify_gives_three_different_verdicts() {
    for (input, code, start) in [
        ("2 4 1 3", 0, "solution: 4 queens on 4 x 4, symmetry class of 2"),
        ("2 4 . .", 1, "incomplete: 2 queens on 4 x 4"),
        ("[0,1,2,3]", 1, "invalid: 4 queens on 4 x 4, 6 attacking pairs"),
        ("[4,4,4,4,4]", 1, "invalid: 5 queens on 5 x 5, 10 attacking pairs"),
    ] {
        let (exit, output, _) = run("verify -", input);
        assert!(exit == code && output.starts_with(start), "{input}: {exit} {output}");
    }
}

#[test]
fn verify_names_pairs_in_the_output_base_and_in_json() {
    assert!(run("verify -", "[1,3,0,4,2]").1.contains("\n  b5 and e2 share a diagonal\n"));
    assert!(
        run("verify - --output-base 0", "[1,3,0,4,2]").1.contains("\n  (0,1) and (3,4) share a")
    );
    let report: Value = serde_json::from_str(&run("verify - --json", "2 4 1 5 3").1).unwrap();
    assert_eq!((&report["status"], &report["attacking_pairs"]), (&json!("invalid"), &json!(2)));
    assert_eq!(
        report["attacks"][0],
        json!({"first": [0, 1], "second": [3, 4], "line": "diagonal"})
    );
}

#[test]
fn the_base_is_asked_for_only_where_it_changes_the_answer() {
    let (code, _, errors) = run("verify -", "2 2 1 3");
    assert!(code == 1 && errors.contains("read as 1-based"));
    let (code, _, errors) = run("show -", "2 2 1 3");
    assert!(code == 2 && errors.contains("--base"));
    assert_eq!(printed("show - --base 0 --output-base 1", "2 2 1 3"), "3 3 2 4\n");
}

#[test]
fn one_bad_board_among_many_fails_the_file() {
    let boards = printed("list 8", "");
    assert!(
        printed("verify -", &boards)
            .ends_with("92 boards: 92 solutions, 0 incomplete, 0 invalid\n")
    );
    assert_eq!(printed("verify - --json", &boards).lines().count(), 92);
    let (code, output, _) = run("verify -", format!("1 2 3 4 5 6 7 8\n{boards}"));
    assert!(code == 1 && output.starts_with("board 1: invalid"));
}

#[test]
fn verify_holds_a_board_to_an_instance() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("blocks"), "n=4; m=3; row=[1,2,4]; col=[1,2,3];").unwrap();
    fs::write(folder.path().join("puzzle"), "2Q1/4/4/4").unwrap();
    let against = |instance: &str, board: &str| {
        finish(command(folder.path(), PROGRAM, &format!("verify - --instance {instance}")), board)
    };
    for (instance, fault) in
        [("blocks", "blocked square c1 holds a queen"), ("puzzle", "queen on c4 is missing")]
    {
        assert_eq!(against(instance, "[2,0,3,1]").0, 0);
        let (code, output, _) = against(instance, "[1,3,0,2]");
        assert!(code == 1 && output.starts_with("invalid") && output.contains(fault), "{output}");
    }
    assert_eq!(against("blocks", "1 3 5 2 4").0, 2);
    assert!(against("blocks", "2 . . .").2.contains("--base"));
}

#[test]
fn bad_input_exits_2_with_its_place() {
    for input in
        [&b""[..], b"\x89PNG\r\n\x1a\n\0\0", b".Q..\n...Q\nQ..\n..Q.", b"2 4 1 7", b"\xff\xfe\xfd"]
    {
        let (code, output, errors) = run("verify -", input);
        assert_eq!((code, output.as_str()), (2, ""));
        assert!(errors.starts_with("error: standard input: line ") && errors.contains(", column "));
    }
    assert!(run("verify - -n 99999999999", "a1").2.contains("past the limit"));
    assert!(run("verify no-such-file", "").2.contains("no-such-file"));
}

#[test]
fn a_file_saved_as_utf_16_reads_the_same() {
    let bytes = "\u{feff}Board\r\n.♛..\r\n...♛\r\n♛...\r\n..♛.\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    assert_eq!(run("show -", bytes.collect::<Vec<_>>()).1, "2 4 1 3\n");
}

#[test]
fn show_converts_and_loses_nothing_silently() {
    assert_eq!(printed("show - --format fen", "[1, 3, 0, 2]"), "1Q2/3Q/Q3/2Q1\n");
    assert_eq!(printed("show - --orbit", "2 4 1 3"), "2 4 1 3\n3 1 4 2\n");
    assert_eq!(printed("show - --canonical", "3 1 4 2"), "2 4 1 3\n");
    assert_eq!(printed("show -", "QQ/!1"), "Q Q\n! .\n");
    assert!(run("show - --format squares", "QQ/!1").2.contains("no place for blocked squares"));
    assert_eq!(run("show - --format columns", "QQ/2").0, 2);
}

#[test]
fn colour_gives_way_to_no_color() {
    let show = |no_color| {
        let mut show = command(".".as_ref(), PROGRAM, "show - --format grid");
        show.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color);
        finish(show, "2 4 1 3").1
    };
    assert!(show("").contains('\u{1b}'));
    assert_eq!(show("1"), ". Q . .\n. . . Q\nQ . . .\n. . Q .\n");
}

#[test]
fn the_extension_chooses_the_format() {
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in
        [("a.svg", &b"<svg"[..]), ("a.PNG", b"\x89PNG"), ("a.json", b"{"), ("a.txt", b"2 4")]
    {
        let show = command(folder.path(), PROGRAM, &format!("show - -o {name}"));
        assert_eq!(finish(show, "2 4 1 3").0, 0);
        assert!(fs::read(folder.path().join(name)).unwrap().starts_with(start), "{name}");
    }
    assert_eq!(run_in(folder.path(), "list 4 -o a.jpg").0, 2);
}

#[test]
fn a_failed_write_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("boards.txt");
    fs::write(&path, "precious").unwrap();
    let input = "2 4 1 3\n".repeat(20_000) + "2 4 1 9\n";
    assert_eq!(finish(command(folder.path(), PROGRAM, "show - -o boards.txt"), input).0, 2);
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn list_gives_the_published_numbers_in_order() {
    let all = printed("list 8", "");
    assert!(all.starts_with("1 5 8 6 3 7 2 4\n") && all.lines().is_sorted());
    for (arguments, boards) in [
        ("8", 92),
        ("8 --fundamental", 12),
        ("9 --fundamental", 46),
        ("1 --fundamental", 1),
        ("7 --torus", 28),
        ("8 --limit 5", 5),
        ("8 --limit 0", 0),
        ("3", 0),
    ] {
        assert_eq!(
            printed(&format!("list {arguments}"), "").lines().count(),
            boards,
            "{arguments}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_a_list_quietly() {
    let mut list = std::process::Command::new(PROGRAM);
    list.args(["list", "20"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = list.spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(first.starts_with("1 3 5 2 4 13 15 12 18 20 "));
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn an_instance_is_not_read_as_a_board() {
    for kind in ["queens", "blocked", "diagonals"] {
        for format in ["essence", "asp", "minizinc", "pycsp3"] {
            let instance = printed(&format!("generate {kind} 8 --seed 1 --format {format}"), "");
            let (code, output, errors) = run("verify -", instance.as_str());
            assert_eq!((code, output.as_str(), errors.lines().count()), (2, "", 1));
            assert!(errors.contains("`complete` or `verify --instance`"), "{errors}");
        }
    }
}

#[test]
fn a_board_may_share_words_with_an_instance() {
    for board in [
        "n = 4\n2 4 1 3",
        "n = 4\nrow = [2, 4, 1, 3]",
        "init = random\n2 4 1 3",
        "q = [2, 4, 1, 3];\n----------\n",
    ] {
        let (code, output, _) = run("show -", board);
        assert_eq!((code, &*output), (0, "2 4 1 3\n"), "{board}");
    }
}

#[test]
fn json_is_short_for_format_json() {
    for verb in ["solve 6", "list 6", "show -", "generate queens 8 --seed 1"] {
        let output = printed(&format!("{verb} --json"), "2 4 1 3");
        assert!(output.starts_with("{\"n\":"), "{verb}: {output}");
        assert_eq!(output, printed(&format!("{verb} --format json"), "2 4 1 3"));
        assert_eq!(run(&format!("{verb} --json --format fen"), "2 4 1 3").0, 2);
    }
}

#[test]
fn an_argument_mistaken_for_a_file_gets_a_hint() {
    for (arguments, hint) in [
        ("complete 8", "use -n 8"),
        ("complete -n 8 --queens b4 d5", "--queens \"b4 d5\""),
        ("verify '2 4 1 3'", "echo '2 4 1 3' | queenside verify -"),
        ("show '[1, 3, 0, 2]'", "echo '[1, 3, 0, 2]' | queenside show -"),
        ("verify board.txt", "os error 2"),
        ("complete board.txt --queens b4", "os error 2"),
    ] {
        let (code, _, errors) = run(arguments, "");
        assert!(code == 2 && errors.contains(hint), "{arguments}: {errors}");
    }
}
