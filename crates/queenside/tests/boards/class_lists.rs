//! In any container, each student gets one item: with their name, and their own board or none.

use proptest::prelude::*;
use proptest::sample::select;
use queenside::board::Placement;
use queenside::notation::Reader;
use serde_json::{Value, json};

use crate::{board, seeded};

const N: usize = 8;

#[derive(Clone, Debug)]
struct Student {
    name: String,
    answer: String,
    /// What the answer means, if it can be read.
    board: Option<Placement>,
}

fn any_name() -> impl Strategy<Value = String> {
    let words = [
        "total",
        "Seed",
        "Ms Lee",
        "Anna Best",
        "Team 3",
        "nodes",
        "Solution",
        "#2 Bob",
        "Li Na",
        "Row",
        "n",
        "Q1",
        "b4",
    ];
    prop_oneof![
        select(words.to_vec()).prop_map(String::from),
        "\\p{L}{1,8}( \\p{L}{1,8}){0,4}",
        "[1-9][0-9]{0,8}"
    ]
}

fn any_answer() -> impl Strategy<Value = (String, Option<Placement>)> {
    let solutions =
        Vec::from_iter(queenside::solutions(N).unwrap().map(|one| one.columns().to_vec()));
    let columns = prop_oneof![select(solutions), Just(Vec::from_iter(0..N as u32)).prop_shuffle()];
    let written = (columns, 0..6, prop_oneof![3 => Just(N), 1 => 3..N]).prop_map(
        |(columns, notation, len)| {
            let queens = (0_u32..).zip(columns.iter().copied()).take(len);
            let each = |spell: fn(u32, u32) -> String| {
                Vec::from_iter(queens.clone().map(|(r, c)| spell(r, c)))
            };
            let text = match notation {
                0 => each(|_, column| (column + 1).to_string()).join(" "),
                1 => each(|_, column| (column + 1).to_string()).join(", "),
                2 => each(|_, column| (column + 1).to_string()).join(""),
                3 => format!("[{}]", each(|_, column| column.to_string()).join(",")),
                4 => each(|row, column| format!("{}{}", char::from(b'a' + column as u8), 8 - row))
                    .join(" "),
                _ => each(|row, column| format!("({row},{column})")).join(" "),
            };
            // Squares that are cut short are still a board, and a list is not.
            (text, (len == N || notation > 3).then(|| Placement::new(N, queens).unwrap()))
        },
    );
    let junk = [
        "",
        "",
        "no idea",
        "92",
        "?",
        "1.59E+07",
        "l5863724",
        "1 5 8 6 x 7 2 4",
        "1-5-8-6",
        "[1, 5, 8",
        "see my sheet",
    ];
    prop_oneof![2 => written, 1 => select(junk.to_vec()).prop_map(|junk| (junk.into(), None))]
}

/// One student at least has answered in full, which shows where the answers are.
fn any_class() -> impl Strategy<Value = Vec<Student>> {
    let student = (any_name(), any_answer()).prop_map(|(name, (answer, board))| Student {
        name,
        answer,
        board,
    });
    let best = Student {
        name: "Zoë".into(),
        answer: "1 5 8 6 3 7 2 4".into(),
        board: Some(board(&[0, 4, 7, 5, 2, 6, 1, 3])),
    };
    prop::collection::vec(student, 1..8)
        .prop_map(move |class| [class, vec![best.clone()]].concat())
        .prop_shuffle()
}

fn table(
    class: &[Student],
    separator: u8,
    header: &[&str],
    row: impl Fn(usize, &Student) -> Vec<String>,
) -> String {
    let mut table = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    let header = Some(Vec::from_iter(header.iter().map(|&name| name.into())))
        .filter(|cells| !cells.is_empty());
    for cells in header.into_iter().chain(class.iter().enumerate().map(|(at, one)| row(at, one))) {
        table.write_record(cells).unwrap();
    }
    String::from_utf8(table.into_inner().unwrap()).unwrap()
}

/// The class in each container, and whether that is named as a table.
fn containers(class: &[Student], separator: u8) -> Vec<(String, bool)> {
    let lines = |line: fn(&Student) -> String| String::from_iter(class.iter().map(line));
    let value = |one: &Student| match &*one.answer {
        "" => Value::Null,
        answer => serde_json::from_str(answer).unwrap_or(json!(answer)),
    };
    let records =
        Vec::from_iter(class.iter().map(|one| json!({"student": one.name, "work": value(one)})));
    let named =
        Vec::from_iter(class.iter().map(|one| json!({"answer": value(one), "name": one.name})));
    let entries =
        Vec::from_iter(class.iter().map(|one| format!("{}: {}", json!(one.name), value(one))));
    let pair = |_, one: &Student| vec![one.name.clone(), one.answer.clone()];
    let form = |at: usize, one: &Student| {
        vec![
            format!("2026-03-{} 10:20", 10 + at),
            (20_231_234 + at).to_string(),
            one.name.clone(),
            one.answer.clone(),
            at.to_string(),
        ]
    };
    let mut texts = vec![
        (lines(|one| format!("{}: {}\n", one.name, one.answer)), false),
        (
            "Class 7B\n\n".to_owned()
                + &lines(|one| format!("{}: {}\r\n\r\n", one.name, one.answer)),
            false,
        ),
        (lines(|one| format!("Student: {}\nBoard: {}\n\n", one.name, one.answer)), false),
        (table(class, separator, &["Nom", "Réponse"], pair), true),
        (table(class, separator, &["Name", "Q1"], pair), false),
        (table(class, separator, &["Timestamp", "ID", "Who", "Your 8 queens", "Mark"], form), true),
        (table(class, separator, &[], form), true),
        (String::from_iter(records.iter().map(|record| format!("{record}\n"))), false),
        (serde_json::to_string_pretty(&named).unwrap(), false),
    ];
    // With a field `n`, an object is one record.
    let is_map = class.iter().all(|one| one.name != "n" && one.name != "N");
    texts.extend(is_map.then(|| (format!("{{{}}}", entries.join(", ")), false)));
    texts
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_student_has_one_item(class in any_class(), separator in select(&b",;\t"[..])) {
        let reader = Reader::new().n(N).fallback_base(queenside::board::Base::Zero);
        for (text, is_table) in containers(&class, separator) {
            let reader = if is_table { reader.format(queenside::notation::Format::Csv) } else { reader };
            let items = Vec::from_iter(reader.read_all(&text).items());
            prop_assert_eq!(items.len(), class.len(), "{}", text);
            for (item, student) in items.into_iter().zip(&class) {
                prop_assert!(item.label.is_some_and(|label| label.contains(&student.name)), "{}\n{}", student.name, text);
                prop_assert_eq!(&item.value.ok(), &student.board, "{}", text);
            }
        }
    }
}
