//! `complete`, `generate` and `export`, run as a user runs them.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::{PROGRAM, command, finish, object, printed, run};

#[test]
fn a_puzzle_is_counted_and_listed() {
    assert_eq!(printed("complete -n 8 --queens 'b4 d5' --count", ""), "2\n");
    assert_eq!(printed("complete -n 8 --queens 'b2 c4' --queens 'd6 e8' --count", ""), "1\n");
    assert_eq!(printed("complete -n 4 --queens a4 --count", ""), "0\n");
    assert_eq!(printed("complete -n 8 --queens 'b4 d5' --all", "").lines().count(), 2);
    assert_eq!(printed("complete -n 30 --all --limit 3 --json", "").matches("columns").count(), 3);
}

#[test]
fn every_kind_of_input_gives_the_same_board() {
    for (flags, input) in [
        ("-n 4 --blocked 'a4 b3 c1'", ""),
        ("-n 4 --blocked '(1,1) (2,2) (4,3)'", ""),
        ("-", "! . . .\n. ! . .\n. . . .\n. . ! .\n"),
        ("-", "n=4; m=3; row=[1,2,4]; col=[1,2,3];"),
        ("- --blocked c1", "board(4). block(1,1). block(2,2)."),
        ("-", "3 . 4 ."),
        ("- --first-diagonals 1 --blocked b4", "n = 4 diags = [[0, 1], [1, 1]]"),
    ] {
        let (_, output, errors) = run(&format!("complete {flags}"), input);
        assert_eq!(output, "3 1 4 2\n", "{flags} {input}: {errors}");
    }
}

#[test]
fn the_three_answers_have_their_own_codes() {
    for (flags, code, expected) in [
        ("-n 4 --queens b4", 0, json!({"status": "solved", "n": 4, "columns": [1, 3, 0, 2]})),
        ("-n 4 --queens a4", 1, json!({"status": "impossible", "n": 4})),
        (
            "-n 8 --time-limit 0",
            3,
            json!({"status": "gave_up", "n": 8, "reason": "time_limit", "fewest_conflicts": null}),
        ),
    ] {
        let (given, mut answer) = object(run(&format!("complete {flags} --json"), ""));
        let fields = answer.as_object_mut().unwrap();
        assert!(["nodes", "swaps", "seconds"].iter().all(|&key| fields.remove(key).is_some()));
        assert_eq!((given, answer), (code, expected));
    }
    assert_eq!(object(run("complete -n 8 --count --json", "")).1["total"], "92");
    let (code, output, _) = run("complete -n 40 --count --time-limit 0.05", "");
    assert_eq!((code, output.as_str()), (3, ""));
}

#[test]
fn clashing_queens_are_named_whatever_the_question() {
    for flag in ["--stats", "--count", "--all", "--explain"] {
        let (code, output, errors) = run(&format!("complete -n 8 --queens 'a8 c7 h1' {flag}"), "");
        assert!(code == 1 && (output + &errors).contains("a8 and h1 attack each other"), "{flag}");
    }
}

#[test]
fn bad_input_exits_2_with_the_cause() {
    for (arguments, input, cause) in [
        ("complete -", "letting n = 4\nletting blocks = [[1,5]]", "line 2, column 22"),
        ("complete -", "letting n = 4\nletting blocks = [[1,", "cut short"),
        ("complete - -n 5", "letting n = 4 letting blocks = []", "n is given as 5"),
        ("complete -n 8 --queens i9", "", "--queens"),
        ("complete --queens b4", "", "-n"),
        ("complete -n 8 --count --all", "", "cannot be used with"),
        ("complete -n 600 --count", "", "past the limit of 512"),
        ("complete -n 600 --explain", "", "past the limit of 512"),
        ("export -n 3000 --to dimacs", "", "past the limit of 2048"),
        ("generate queens 8 --size 9 --seed 1", "", "room for 8 queens"),
    ] {
        let (code, output, errors) = run(arguments, input);
        assert!(code == 2 && output.is_empty() && errors.contains(cause), "{arguments}: {errors}");
    }
}

#[test]
fn the_flags_share_a_base_and_take_no_range_for_its_ends() {
    let count = |flags: &str| run(&format!("complete -n 8 --count {flags}"), "");
    assert_eq!(count("--queens '(1,8)' --blocked '(2,3)'"), count("--queens h8 --blocked c7"));
    for (flags, cause) in [
        ("--queens '(1,1) (8,4)' --blocked '(0,0)'", "`0` is off the 8 x 8 board"),
        ("--blocked a1-h1", "a range"),
        ("--blocked a1:c3", "a range"),
        ("--queens b4-d5", "a range"),
    ] {
        let (code, _, errors) = count(flags);
        assert!(code == 2 && errors.contains(cause), "{flags}: {errors}");
    }
    assert_eq!(printed("show - --format columns", "Block 2: b4 d3 a2 c1"), "2 4 1 3\n");
}

#[test]
fn an_explanation_comes_in_words_as_json_and_as_a_picture() {
    let question = "complete -n 6 --queens 'a6 c5' --blocked f1 --explain";
    let (code, output, _) = run(question, "");
    assert!(
        code == 1
            && output.contains("take back the queen on a6")
            && output.matches('Q').count() == 1
    );
    let why = &object(run(&format!("{question} --json"), "")).1["explanation"];
    assert_eq!((why["queens"].as_array().unwrap().len(), &why["minimal"]), (1, &json!(true)));
    let (_, picture, words) = run(&format!("{question} --format svg"), "");
    assert!(picture.starts_with("<svg") && words.starts_with("impossible: "));
}

#[test]
fn what_is_generated_can_be_read_in_every_format() {
    for kind in ["queens", "blocked", "diagonals", "puzzle"] {
        let generate = format!("generate {kind} 9 --seed 3");
        let expected = printed("complete - --count", &printed(&generate, ""));
        for format in ["essence", "asp", "minizinc", "pycsp3", "grid", "fen", "json"] {
            let instance = printed(&format!("{generate} --format {format}"), "");
            assert_eq!(printed("complete - --count", &instance), expected, "{kind} {format}");
        }
    }
}

#[test]
fn verify_reads_a_solvers_model() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("instance"), "board(4). block(1,2).").unwrap();
    for (answer, code) in [
        ("c banner\ns SATISFIABLE\nv -1 -2 3 5 12 14 0\nc statistics\n", 0),
        ("s SATISFIABLE\nv 2 8 9 15 0\n", 1),
        ("s UNSATISFIABLE\n", 2),
        ("c4 a3 d2 b1", 0),
    ] {
        let verdict =
            finish(command(folder.path(), PROGRAM, "verify - --instance instance"), answer);
        assert_eq!(verdict.0, code, "{verdict:?}");
    }
}

/// Has `solver` decide the export of random instances, and checks its verdicts and its boards.
fn agrees_with(export: &str, file: &str, solver: impl Fn(&Path) -> Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    let ours =
        |arguments: &str, input: &str| finish(command(folder.path(), PROGRAM, arguments), input);
    let mut instances = vec!["letting n = 1 letting init = []".to_owned()];
    instances.push("letting n = 5 letting init = [[0,0]] letting blocks = [[1,1]]".to_owned());
    for (kind, n) in [("queens", 16), ("blocked", 20), ("diagonals", 10)] {
        instances
            .extend((0..8).map(|seed| printed(&format!("generate {kind} {n} --seed {seed}"), "")));
    }
    let mut solved = 0;
    for instance in &instances {
        fs::write(folder.path().join("instance"), instance).unwrap();
        assert_eq!(ours(&format!("export instance {export} -o {file}"), "").0, 0);
        let board = solver(folder.path());
        assert_eq!(ours("complete instance", "").0, i32::from(board.is_none()), "{instance}");
        if let Some(board) = board {
            let (code, verdict, errors) = ours("verify - --instance instance", &board);
            assert_eq!(code, 0, "{instance}{board}{verdict}{errors}");
            solved += 1;
        }
    }
    assert!((5..instances.len() - 5).contains(&solved));
}

#[test]
#[ignore = "needs cadical"]
fn cadical_agrees() {
    for encoding in ["pairwise", "sequential"] {
        agrees_with(&format!("--to dimacs --encoding {encoding}"), "problem.cnf", |folder| {
            let (code, model, errors) = finish(command(folder, "cadical", "problem.cnf"), "");
            assert!(code == 10 || code == 20, "{errors}");
            (code == 10).then_some(model)
        });
    }
}

#[test]
#[ignore = "needs minizinc"]
fn minizinc_agrees() {
    agrees_with("--to minizinc", "problem.mzn", |folder| {
        let (code, board, errors) =
            finish(command(folder, "minizinc", "--solver gecode problem.mzn"), "");
        assert_eq!(code, 0, "{errors}");
        (!board.contains("=UNSATISFIABLE=")).then_some(board)
    });
}

#[test]
fn a_hint_is_a_step_a_solved_board_or_a_dead_end() {
    let text = "row 3 has only d3 left, so a queen goes there";
    assert_eq!(printed("complete -n 4 --queens b4 --hint", ""), format!("{text}\n"));
    assert_eq!(
        object(run("complete -n 4 --queens b4 --hint --json", "")),
        (0, json!({"status": "step", "n": 4, "grade": "easy", "text": text, "queen": [1, 3]}))
    );
    assert_eq!(printed("complete - --hint", "2 4 1 3"), "the board is solved\n");
    let (code, reply) = object(run("complete -n 4 --queens a4 --hint --json", ""));
    assert_eq!((code, &reply["explanation"]["queens"]), (1, &json!([[0, 0]])));
    assert_eq!(run("complete -n 65 --hint", "").0, 2);
}

#[test]
fn a_puzzle_has_the_grade_that_it_was_made_with() {
    for grade in ["easy", "medium", "hard", "expert"] {
        let puzzle = printed(&format!("generate puzzle 13 --seed 1 --grade {grade}"), "");
        assert_eq!(printed("complete - --grade", &puzzle), format!("{grade}\n"));
    }
    assert_eq!(
        object(run("complete -n 8 --grade --json", "")),
        (1, json!({"status": "ungraded", "n": 8, "grade": null}))
    );
    let (code, _, errors) = run("generate puzzle 5 --seed 1 --grade expert", "");
    assert!(code == 3 && errors.starts_with("gave up: no expert puzzle"), "{errors}");
    assert_eq!(run("generate blocked 8 --seed 1 --grade easy", "").0, 2);
}

#[test]
fn words_name_squares_in_the_base_of_the_output() {
    let hint = printed("complete -n 4 --queens b4 --hint --output-base 0", "");
    assert_eq!(hint, "row 1 has only (1,3) left, so a queen goes there\n");
    let (_, _, why) = run("complete -n 4 --queens 'a1 b2' --output-base 1", "");
    assert_eq!(why, "impossible: the queens on (3,2) and (4,1) attack each other\n");
}
