//! Runs the `console` blocks of the manual, each page in an empty folder.
//!
//! A line that starts with `$ ` goes to `sh`. The lines under it are what a terminal would show of
//! both streams, where `...` stands for any number of lines. A last line `[exit 1]` gives an exit
//! code other than 0.

use std::path::Path;
use std::{env, fs};

use crate::{PROGRAM, command, finish};

/// Each command of a page, and the lines shown under it.
fn examples(page: &str) -> Vec<(String, Vec<&str>)> {
    let (mut examples, mut lines) = (Vec::<(String, Vec<&str>)>::new(), page.lines());
    while lines.any(|line| line == "```console") {
        for line in lines.by_ref().take_while(|line| *line != "```") {
            match (line.strip_prefix("$ "), examples.last_mut()) {
                (Some(script), _) => examples.push((script.to_owned(), Vec::new())),
                (None, Some((script, _))) if script.ends_with('\\') => {
                    *script += &format!("\n{line}")
                }
                (None, Some((_, shown))) => shown.push(line.trim_end()),
                (None, None) => panic!("output before any command: {line}"),
            }
        }
    }
    examples
}

fn fits(shown: &[&str], actual: &[&str]) -> bool {
    match shown {
        [] => actual.is_empty(),
        ["...", rest @ ..] => (0..=actual.len()).any(|skipped| fits(rest, &actual[skipped..])),
        [line, rest @ ..] => actual.first() == Some(line) && fits(rest, &actual[1..]),
    }
}

/// A report on each command whose output is not as shown.
fn faults(page: &str) -> Vec<String> {
    let (folder, inherited) = (tempfile::tempdir().unwrap(), env::var_os("PATH").unwrap());
    let ours = Path::new(PROGRAM).parent().unwrap().to_owned();
    let path = env::join_paths([ours].into_iter().chain(env::split_paths(&inherited))).unwrap();
    let fault = |(script, shown): (String, Vec<&str>)| {
        let mut shell = command(folder.path(), "sh", "-c");
        shell.arg(format!("exec 2>&1\n{script}")).env("PATH", &path);
        let (code, mut output, errors) = finish(shell, "");
        if code != 0 {
            output += &format!("[exit {code}]");
        }
        let actual = Vec::from_iter(output.lines().chain(errors.lines()).map(str::trim_end));
        let has_code = code == 0 || shown.last() == actual.last();
        (!has_code || !fits(&shown, &actual)).then(|| format!("$ {script}\n{}", actual.join("\n")))
    };
    examples(page).into_iter().filter_map(fault).collect()
}

#[test]
fn the_manual_shows_what_the_program_prints() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    if !root.join("crates/queenside-cli").is_dir() {
        return eprintln!("skipped: a packaged crate has no manual");
    }
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let (mut commands, mut report) = (0, String::new());
    for path in docs.chain([root.join("README.md")]) {
        if path.is_file() && path.extension().is_some_and(|extension| extension == "md") {
            let page = fs::read_to_string(&path).unwrap();
            commands += examples(&page).len();
            for fault in faults(&page) {
                report += &format!("\n{:?} should read:\n{fault}\n", path.file_name().unwrap());
            }
        }
    }
    assert!(report.is_empty(), "{report}");
    assert!(commands > 0);
}

#[test]
fn a_wrong_example_is_caught() {
    for (block, wrong) in [
        ("$ queenside list 4 \\\n  -o four\n$ cat four\n2 4 1 3\n3 1 4 2", 0),
        ("$ queenside list 8\n...\n8 4 1 3 6 2 7 5", 0),
        ("$ queenside list 4\n2 4 1 3", 1),
        ("$ queenside solve 3 2>/dev/null\n[exit 1]", 0),
        ("$ queenside solve 3\n...", 1),
        ("$ queenside list 4\n...\n2 4 1 3", 1),
        ("$ queenside solve 3\n$ queenside count 8\n93", 2),
    ] {
        assert_eq!(faults(&format!("```console\n{block}\n```\n")).len(), wrong, "{block}");
    }
}
