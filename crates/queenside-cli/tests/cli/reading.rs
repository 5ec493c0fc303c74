//! Boards and instances as people type them, and as programs, judges and solvers print them.
//!
//! Each case of `reading/cases.tsv` has one answer: a count, some boards, the `rows:` of a report,
//! or part of the message with which it is `refused:`. One that needs flags must be refused
//! without them, by a message that names the first. The answers were computed by brute force or are
//! model-labelled.

use std::path::Path;

use serde_json::Value;

use crate::run_in;

fn run(command: &str) -> crate::Ran {
    run_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/reading"), command)
}

/// Whether each row has its verdict, and its label if one is given.
fn has_rows(command: &str, expected: &str) -> bool {
    let rows = Vec::from_iter(
        run(&format!("{command} --json"))
            .1
            .lines()
            .map(|row| serde_json::from_str::<Value>(row).unwrap()),
    );
    let is_alike = |(row, expected): (&Value, &str)| match expected.rsplit_once(' ') {
        Some((label, verdict)) => row["label"] == label && row["status"] == verdict,
        None => row["status"] == expected,
    };
    rows.len() == expected.split(", ").count()
        && rows.iter().zip(expected.split(", ")).all(is_alike)
}

#[test]
fn every_case_gets_its_answer_or_says_why_not() {
    let mut wrong = Vec::new();
    for case in include_str!("reading/cases.tsv").lines().skip(1) {
        let [bare, flags, exit, answer] = *Vec::from_iter(case.split('\t')) else {
            panic!("{case} has not four fields");
        };
        let is_asked_for = flags.split_whitespace().next().is_none_or(|flag| {
            let (code, _, errors) = run(bare);
            code == 2 && errors.contains(flag)
        });
        let command = format!("{bare} {flags}");
        let (code, output, errors) = run(&command);
        let is_answer = match answer.split_once(": ") {
            Some(("rows", rows)) => has_rows(&command, rows),
            Some((_, message)) => errors.contains(message) && errors.contains(": line "),
            None => {
                let shown =
                    command.strip_prefix("verify").map(|rest| run(&format!("show {rest}")).1);
                shown.as_ref().unwrap_or(&output).trim_end().replace('\n', "; ") == answer
            }
        };
        let holds = is_asked_for && is_answer && code.to_string() == exit;
        wrong.extend((!holds).then(|| format!("{command}: exit {code}: {output}{errors}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn an_instance_is_drawn() {
    let (code, output, _) = run("show t06-asp-block-comment.lp --format fen");
    assert_eq!((code, &*output), (0, "1!2/4/4/4\n"));
}
