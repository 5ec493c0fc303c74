//! `verify`, `complete` and `generate` on many items at once.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{printed, run_in};

fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("class")).unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn rows(report: &Path) -> Vec<Value> {
    serde_json::from_str(&fs::read_to_string(report).unwrap()).unwrap()
}

fn column<'a>(rows: &'a [Value], name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[name].as_str().unwrap_or("")).collect()
}

#[test]
fn a_class_of_thirty_becomes_one_table_with_thirty_named_rows() {
    let formats = ["columns", "grid", "squares", "pairs", "fen", "json"];
    let answers = Vec::from_iter(printed("list 8 --limit 30", "").lines().enumerate().map(
        |(index, board)| match index {
            7 => "I ran out of time, sorry\n".into(),
            11 => "1 2 3 4 5 6 7 8\n".into(),
            _ => printed(&format!("show - --format {}", formats[index % 6]), board),
        },
    ));
    let names = Vec::from_iter(["Ann", "Bob", "Cid", "Dee", "Eve"].iter().flat_map(|first| {
        ["Abel", "Bell", "Cole", "Dunn", "Egan", "Ford"].map(|last| format!("{first} {last}"))
    }));
    let mut verdicts = ["solution"; 30];
    (verdicts[7], verdicts[11]) = ("unreadable", "invalid");

    let pairs = || names.iter().zip(&answers);
    let sheet = String::from_iter(pairs().map(|(name, answer)| format!("{name}:\n{answer}\n")));
    let folder = folder_of(&[("sheet.txt", &sheet)]);
    let path = folder.path();
    for (name, answer) in pairs() {
        fs::write(path.join(format!("class/{name}.txt")), answer).unwrap();
    }
    for (input, named_by) in [("class", "file"), ("sheet.txt", "label")] {
        let (code, output, errors) = run_in(path, &format!("verify {input} --report marks.json"));
        let total = "30 boards: 28 solutions, 0 incomplete, 1 invalid, 1 unreadable";
        assert_eq!((code, output.lines().last()), (2, Some(total)), "{errors}");
        assert!(errors.contains(": line ") && errors.lines().count() == 1, "{errors}");
        let rows = rows(&path.join("marks.json"));
        assert_eq!(column(&rows, "verdict"), verdicts);
        assert!(column(&rows, named_by).iter().zip(&names).all(|(own, name)| own.contains(name)));
    }
}

#[test]
fn labels_stay_text_in_a_spreadsheet_and_in_markdown() {
    let labelled = r#"{"name": "=1+1, <b>|", "columns": [1,3,0,2]}"#;
    let folder = folder_of(&[("@x.txt", labelled)]);
    for (report, row) in [
        ("r.csv", "'@x.txt,1,\"'=1+1, <b>|\",solution,4,4,0,"),
        ("r.md", r"| @x.txt | 1 | =1+1, \<b\>\| | solution | 4 | 4 | 0 |  |"),
    ] {
        assert_eq!(run_in(folder.path(), &format!("verify @x.txt --report {report}")).0, 0);
        assert_eq!(
            fs::read_to_string(folder.path().join(report)).unwrap().lines().last(),
            Some(row)
        );
    }
}

#[test]
fn a_missing_file_or_an_empty_folder_is_a_row_and_the_rest_are_checked() {
    let folder = folder_of(&[("good.txt", "2 4 1 3")]);
    let (code, _, errors) = run_in(folder.path(), "verify gone.txt class good.txt --report r.json");
    assert_eq!((code, errors.lines().count()), (2, 2));
    let rows = rows(&folder.path().join("r.json"));
    assert_eq!(column(&rows, "verdict"), ["unreadable", "unreadable", "solution"]);
}

#[test]
fn a_report_is_never_read_and_never_replaces_an_input() {
    let folder = folder_of(&[("class/a.csv", "2,4,1,3")]);
    for _ in 0..2 {
        assert_eq!(run_in(folder.path(), "verify class --report class/marks.csv").0, 0);
    }
    assert_eq!(run_in(folder.path(), "verify class/a.csv --report class/a.csv").0, 2);
    assert_eq!(fs::read_to_string(folder.path().join("class/a.csv")).unwrap(), "2,4,1,3");
}

#[test]
fn generated_instances_are_completed_as_a_batch_as_they_are_alone() {
    let folder = folder_of(&[]);
    let path = folder.path();
    assert_eq!(run_in(path, "generate blocked 12 --count 12 --seed 1 -o made").0, 0);
    let (code, ..) = run_in(path, "complete made --threads 1 --report effort.json");
    let rows = rows(&path.join("effort.json"));
    assert_eq!((code, rows.len()), (1, 12));
    for (seed, row) in (1..).zip(&rows) {
        let file = row["file"].as_str().unwrap();
        let instance = printed(&format!("generate blocked 12 --seed {seed}"), "");
        assert_eq!(fs::read_to_string(path.join(file)).unwrap(), instance);
        let (_, alone) =
            crate::object(run_in(path, &format!("complete '{file}' --threads 1 --json")));
        assert_eq!((&row["verdict"], &row["nodes"]), (&alone["status"], &alone["nodes"]));
        assert!(row["nodes"].is_string() && row["seconds"].is_f64() && alone["seconds"].is_f64());
    }
}

#[test]
fn a_batch_of_counts_goes_on_past_an_unreadable_instance() {
    let folder = folder_of(&[
        ("class/a.param", "letting n = 4 letting init = [[9"),
        ("class/b.dzn", "n = 8;"),
        ("class/c.dzn", "n = 3;"),
    ]);
    let (code, _, errors) = run_in(folder.path(), "complete class --count --report r.json");
    assert!(code == 2 && errors.contains("a.param: line 1, column "), "{errors}");
    let rows = rows(&folder.path().join("r.json"));
    assert_eq!(column(&rows, "total"), ["", "92", "0"]);
    assert_eq!(column(&rows, "verdict"), ["unreadable", "counted", "impossible"]);
}
