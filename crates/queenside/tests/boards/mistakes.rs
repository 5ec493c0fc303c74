use std::io;

use queenside::board::{Base, Surface};
use queenside::notation::{Format, Reader};
use queenside::{Error, Remedy};

/// A text, the line and column of its fault, and part of the message.
const MISTAKES: &[(&str, usize, usize, &str)] = &[
    ("", 1, 1, "empty"),
    ("\n# nothing\n", 1, 1, "empty"),
    ("\n  hello there", 2, 3, "found `hello there`"),
    ("2 4 1 9", 1, 7, "off the 4 x 4 board"),
    ("2 4 1 99999999999999999999999", 1, 7, "off the 4 x 4 board"),
    ("2 4 -2 3", 1, 5, "found `-2`"),
    ("2 4 1.5 3", 1, 5, "found `1.5`"),
    ("2 x 1 3", 1, 3, "found `x`"),
    ("0 4 1 3", 1, 3, "since 0 is there too"),
    ("2 2 1 3", 1, 1, "the base is unknown"),
    ("2,4,,1,3", 1, 6, "empty cell"),
    ("#REF!,4,1,3\n3,1,4,2", 1, 1, "found `#REF!"),
    ("Ann,2,4,1,3\nBob,3,1,4,#DIV/0!", 2, 1, "#DIV/0!"),
    ("N/A", 1, 1, "expected a board, found `N/A`"),
    ("inf,4,1,3", 1, 1, "found `inf"),
    ("q2,q1,q3,q4\n4,2,1,3", 1, 1, "do not fit"),
    ("[1, 3, 0", 1, 9, "never closed"),
    ("1 3 0 2]", 1, 8, "found `]`"),
    ("[0 2 4 ... 5 7 9]", 1, 8, "leaves out"),
    ("2 4 1 3\n3 1 o 2", 2, 5, "found `o`"),
    ("2 4 1 3\nthree 1 4 2", 2, 1, "found `three"),
    ("2 4 1 3\r\n3 1\r\n", 2, 1, "a list of 2"),
    ("2 4 1 3\n3", 2, 1, "is no board"),
    ("2\n4\noops\n3", 1, 1, "cut short"),
    ("1 2\n2 4 3\n3 1", 1, 1, "cut short"),
    ("row,column\n1,\n2,\n3,", 2, 3, "expected a number"),
    ("two\n4\n1\n3", 2, 1, "a list of 3"),
    ("(1,2) (2,8)", 1, 1, "do not fit"),
    ("b4 d3 a2-c1", 1, 9, "a range"),
    ("[]", 1, 1, "size 0"),
    ("0 0 3 1", 1, 1, "empty rows"),
    (r#"{"n":4,"colums":[1],"queens":[]}"#, 1, 17, "unknown field `colums`"),
    ("b4 d5", 1, 1, "do not fit"),
    ("b4 d3 a2 b4", 1, 1, "twice"),
    ("b4 d3 a0 c1", 1, 7, "`a0`"),
    (".Q..\n...Q\nQ..\n..Q.", 3, 1, "3 squares"),
    ("0 1 0 0\n0 0 0\n1 0 0 0\n0 0 1 0", 2, 1, "3 squares"),
    ("0 1 0 0\n0 0 0 1\n2 0 0 0\n0 0 1 0", 3, 1, "found `2`"),
    ("0 1 0 0\n0 0 0 2\n1 0 0 0\n0 0 1 0", 2, 7, "found `2`"),
    (".Q..\n...Q\nQ...", 1, 1, "the grid has 3 rows"),
    (".Q..\n...Q\nQ...\n..Q.\n....", 1, 1, "the grid has 5 rows"),
    ("♛...\n..Z.\nQ...\n..Q.", 2, 3, "`Z` may be"),
    ("♛ . x .\n. . . .\n. . . .\n. . . .", 1, 5, "`x` may be"),
    (",Q,,\n,,,Q\n", 1, 1, "the grid has 2 rows"),
    ("A,,B,B\nA,,B,B\nC,,D,B\nC,,D,D", 1, 3, "every square needs a region"),
    (",A,B,B\n,C,B,B\n,C,D,B\n,C,D,D", 1, 1, "every square needs a region"),
    ("A,A,B,\nA,C,B,\nC,C,D,\nC,C,D,", 1, 7, "every square needs a region"),
    ("A,A,B,B\nA,,B,B\nC,C,D,B\nC,C,D,D", 2, 3, "every square needs a region"),
    ("A,A,A,A,\nB,B,C,C,\nB,D,C,C,\nD,D,E,C,\nD,D,E,E,", 1, 9, "every square needs a region"),
    ("RRGGBB\nRRGGBB\nYYOOPP\nYYOOPP\nYYOOPP\nYYOOPZ", 1, 1, "needs 6 regions, and this has 7"),
    ("1Q2/3Q/Q4/2Q1", 1, 8, "5 squares"),
    ("1Q2/3Q/K3/2Q1", 1, 8, "found `K`"),
    (r#"{"n":4,"columns":[1,3"#, 1, 21, "EOF"),
    (r#"{"n":4,"columns":[1,4,0,2]}"#, 1, 21, "off the 4 x 4 board"),
    (r#"{"n":4000000000000,"columns":[0]}"#, 1, 6, "too large"),
    (r#"{"status":"impossible"}"#, 1, 12, "expected a board"),
    ("2 4 1 3\n\u{0}\u{1}", 1, 1, "binary"),
];

#[test]
fn each_mistake_is_named_at_its_line_and_column() {
    let wrong = MISTAKES.iter().filter_map(|&(text, at_line, at_column, part)| match Reader::new()
        .stream(text.as_bytes())
        .find_map(Result::err)
    {
        Some(Error::Parse { line, column, message, .. })
            if (line, column) == (at_line, at_column) && message.contains(part) =>
        {
            None
        }
        other => Some(format!("{text:?}: {other:?}")),
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_text_that_contradicts_the_options_is_refused() {
    let message = |reader: Reader, text| reader.read(text).unwrap_err().to_string();
    let reader = Reader::new();
    assert!(message(reader.n(8), "2 4 1 3").contains("n is given as 8"));
    assert!(message(reader.n(8), "1Q2/3Q/Q3/2Q1").contains("n is given as 8"));
    assert!(message(reader.n(4), "b4 d5").contains("column 4: `d5` is off"));
    assert!(message(reader.base(Base::One), "1 3 0 2").contains("counting from 1"));
    assert!(message(reader.base(Base::Zero), "2 4 1 3").contains("counting from 0"));
    assert!(message(reader.n(usize::MAX), "a1").contains("past the limit"));
    assert!(message(reader, "2 4 1 3\n3 1 4 2").starts_with("line 2, column 1: a second board"));
}

#[test]
fn a_blank_margin_beside_regions_is_no_mistake() {
    let read = |text| Reader::new().read(text).unwrap();
    assert_eq!(read("A,A,B,B,\nA,C,B,B,\nC,C,D,B,\nC,C,D,D,"), read("AABB\nACBB\nCCDB\nCCDD"));
}

#[test]
fn a_short_row_of_a_sheet_does_not_take_in_the_next() {
    let boards = Reader::new().format(Format::Csv).read_all("2,4,1,\n3,1,4,2\n");
    assert_eq!(Vec::from_iter(boards.map(Result::ok)), [None, Some(super::board(&[2, 0, 3, 1]))]);
}

#[test]
fn a_record_keeps_its_rules_without_a_size_and_beside_fields_of_its_own() {
    for own in ["", r#""piece":"homework","#] {
        let record = format!(r#"{{"name":"Ann",{own}"torus":true,"q":[2,4,1,3]}}"#);
        assert_eq!(Reader::new().read(&record).unwrap().rules().surface(), Surface::Torus);
    }
}

#[test]
fn a_fault_far_into_a_stream_has_its_true_line() {
    let text = "2 4 1 3\r\n".repeat(50_000) + "2 4 1 7\r\n";
    let mut boards = Reader::new().stream(text.as_bytes());
    assert!(matches!(boards.nth(50_000), Some(Err(Error::Parse { line: 50_001, column: 7, .. }))));
    assert!(boards.next().is_none());
}

#[test]
fn endless_binary_data_is_refused_at_once() {
    let error =
        Reader::new().stream(io::BufReader::new(io::repeat(0))).next().unwrap().unwrap_err();
    assert!(error.to_string().contains("binary"));
}

#[test]
fn a_remedy_names_no_flag() {
    for (text, remedy) in [
        ("2 2 1 3", Remedy::GiveBase),
        ("b4 d5", Remedy::GiveSize),
        ("letting n = 4 letting init = []", Remedy::ReadAsInstance),
    ] {
        let error = Reader::new().read(text).unwrap_err();
        assert_eq!(error.remedy(), Some(remedy));
        assert!(!error.to_string().contains(" -"), "{error}");
    }
}
