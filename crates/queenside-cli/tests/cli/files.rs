//! No output replaces an input or another output, and none holds less than it seems to.

use std::fs;

use crate::{printed, run, run_in};

const IMPOSSIBLE: &str = "letting n = 4\nletting init = [[0, 0]]\n";

#[test]
fn an_output_is_no_input_and_no_other_output_by_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    fs::create_dir(path.join("hw")).unwrap();
    let files = [("hw/b.csv", "2,4,1,3\n"), ("i.param", IMPOSSIBLE), ("board.txt", "2 4 1 3\n")];
    files.iter().for_each(|(name, text)| fs::write(path.join(name), text).unwrap());
    fs::hard_link(path.join("i.param"), path.join("link")).unwrap();
    for command in [
        "verify hw --report hw/b.csv",
        "complete i.param --proof i.param",
        "complete i.param --proof link",
        "complete i.param --explain --proof ./o -o o",
        "complete i.param --json --proof hw/../o -o o",
        "export i.param --to opb -o i.param",
        "show board.txt -o ./board.txt",
        "solve 4 --method annealing --start board.txt -o board.txt",
        "solve 8 --method genetic --history h.csv -o h.csv",
        "solve 8 --method first --proof hw -o hw/first-8.txt",
        "study pruning --plot t.svg --format csv -o t.svg",
    ] {
        let (code, output, errors) = run_in(path, command);
        assert_eq!((code, &*output, errors.lines().count()), (2, "", 1), "{command}: {errors}");
    }
    for (name, text) in files {
        assert_eq!(fs::read_to_string(path.join(name)).unwrap(), text);
    }
    assert_eq!(fs::read_dir(path).unwrap().count(), 4);
}

#[cfg(unix)]
#[test]
fn a_link_leads_to_a_file_that_is_not_there_yet() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    std::os::unix::fs::symlink("target", path.join("link")).unwrap();
    assert_eq!(run_in(path, "complete -n 2 --explain --proof target -o link").0, 2);
    assert_eq!(run_in(path, "solve 4 -o link").0, 0);
    assert_eq!(fs::read_to_string(path.join("target")).unwrap(), "2 4 1 3\n");
}

#[test]
fn sets_of_instances_share_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let kinds = [
        "blocked 6",
        "blocked 6 --size 3",
        "blocked 6 --size 4",
        "puzzle 6",
        "puzzle 6 --grade easy",
    ];
    for kind in kinds {
        assert_eq!(
            run_in(folder.path(), &format!("generate {kind} --count 2 --seed 1 -o set")).0,
            0
        );
    }
    assert_eq!(fs::read_dir(folder.path().join("set")).unwrap().count(), 2 * kinds.len());
}

#[test]
fn a_format_that_cannot_hold_the_clues_is_refused() {
    let clash = "complete -n 4 --queens b4 --blocked b4 --explain --format";
    for command in [
        &*format!("{clash} fen"),
        "generate blocked 6 --size 5 --seed 1 --format columns",
        "generate diagonals 6 --seed 1 --format squares",
    ] {
        let (code, output, errors) = run(command, "");
        assert_eq!((code, &*output), (2, ""), "{command}: {errors}");
    }
    let (code, instance, _) = run(&format!("{clash} essence"), "");
    assert_eq!((code, run("complete -", instance.as_str()).0), (1, 1));
}

#[test]
fn a_name_that_promises_another_kind_of_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for command in [
        "solve 8 -o b.tex",
        "list 6 -o b.html",
        "generate puzzle 6 -o b.pdf",
        "study pruning -o b.xlsx",
        "trace 4 -o b.jpg",
        "export -n 4 --to dimacs -o b.png",
        "complete -n 2 --proof b.svg",
        "solve 8 --method genetic --history b.tex",
    ] {
        let (code, _, errors) = run_in(folder.path(), command);
        assert!(code == 2 && errors.contains("cannot write ."), "{command}: {errors}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    for (flags, name, text) in [
        ("", "b.csv", "2,4,1,3\n"),
        ("", "b.out", "2 4 1 3\n"),
        ("--format fen", "b.tex", "1Q2/3Q/Q3/2Q1\n"),
    ] {
        assert_eq!(run_in(folder.path(), &format!("solve 4 {flags} -o {name}")).0, 0);
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[test]
fn no_piece_of_a_label_is_a_formula_however_a_spreadsheet_splits_it() {
    let folder = tempfile::tempdir().unwrap();
    let class = r#"[{"name": "a;=1+1", "q": "2413"}, {"name": "=b, @c;-d", "q": "2413"}]"#;
    fs::write(folder.path().join("class.json"), class).unwrap();
    assert_eq!(run_in(folder.path(), "verify class.json --report r.csv").0, 0);
    let report = fs::read_to_string(folder.path().join("r.csv")).unwrap();
    assert!(report.contains("a;'=1+1"), "{report}");
    let mut cells = report.split([',', ';', '\t', '\n']);
    assert!(
        !cells.any(|cell| cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']))
    );
}

#[test]
fn a_ledger_does_not_change_what_a_shard_counts() {
    let folder = tempfile::tempdir().unwrap();
    let bare = printed("count 23 --shard 19999/20000", "");
    assert!(bare.ends_with(" plan 2\n"), "{bare}");
    assert_eq!(run_in(folder.path(), "count 23 --shard 19999/20000 --ledger l").1, bare);
}

#[test]
fn the_names_of_a_set_sort_in_order_though_seeds_are_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run_in(folder.path(), "generate puzzle 7 --count 8 --seed 2 -o .").0, 0);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 8);
    for seed in [2, 8, 10] {
        let text = fs::read_to_string(folder.path().join(format!("puzzle-7-{seed:02}.txt")));
        assert_eq!(text.unwrap(), printed(&format!("generate puzzle 7 --seed {seed}"), ""));
    }
}

#[test]
fn no_explanation_runs_into_a_proof() {
    let (code, output, errors) = run("complete -n 4 --queens a4 --explain -o why --proof -", "");
    assert!(code == 2 && output.is_empty() && errors.contains("a place each"), "{errors}");
}
