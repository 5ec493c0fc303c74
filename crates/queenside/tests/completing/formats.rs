use proptest::prelude::*;
use queenside::Error;
use queenside::complete::{Diagonal, Instance};
use queenside::notation::Language;
use queenside::notation::{Item, Reader};

use crate::{any_instance, brute_force, seeded};

fn read(text: &str) -> queenside::Result<Instance> {
    Item::only(Reader::new().instances(text)).value
}

fn parse(text: &str) -> Instance {
    read(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn written(instance: &Instance, format: Language) -> String {
    let mut text = Vec::new();
    format.write(instance, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn every_format_keeps_its_own_base() {
    for text in [
        "letting n = 4\nletting blocks = [[1,1],\n[2,2],\n[4,3],\n]",
        "language ESSENCE' 1.0\r\n$ three blocks\r\nletting n be 4\r\nletting blocks be \
         [[1, 1; int(1..2)], [2, 2; int(1..2)], [4, 3; int(1..2)]; int(1..3)]\r\n",
        "\u{feff}LETTING BLOCKS = [(1,1), (2,2), (4,3), (4,3)]  LETTING N = 4",
        "num(1). num(2). num(3). num(4).\nblock(1,1). block(2,2). block(4,3).",
        "% facts\nboard(4).\nnum(1..4).\nblock(1, 1).\nblock(2, 2).\nblock(4, 3). % done",
        "n=4; m=3; row=[1,2,4]; col=[1,2,3];",
        "/* data */ col = [1, 2, 3]; % columns\nrow = [1, 2, 4];\nn = 4",
        r#"{"n":4,"blocks":[[0,0],[1,1],[3,2]]}"#,
        "```json\n// pasted\n{\"n\": 4.0, \"blocks\": [[0.0,0.0],[1,1],[3,2]]}\n```",
        r#"{"name": "a \"label\"", "n": 4, "m": 3, "row": [1,2,4], "col": [1,2,3]}"#,
    ] {
        assert_eq!(brute_force(&parse(text)), [[2, 0, 3, 1]], "{text}");
        assert_eq!(parse(text).blocked().len(), 3);
    }
    assert_eq!(
        parse("letting n = 8 letting init = [[4,1]]").queens(),
        [queenside::board::Square::new(4, 1)]
    );
    assert_eq!(parse("board(8). queen(5,2).").queens(), [queenside::board::Square::new(4, 1)]);
}

#[test]
fn neither_long_comments_nor_long_lists_hide_the_format() {
    let comments = "% a line of a long licence\n".repeat(9000);
    for (size, blocks) in
        [("n = 4;", "blocks = [[1,2],[2,4]];"), ("board(4).", "block(1,2). block(2,4).")]
    {
        let plain = parse(&format!("{size} {blocks}"));
        assert_eq!(parse(&format!("{comments}{size} {blocks}")), plain);
        assert_eq!(parse(&format!("{size}\n{comments}{blocks}")), plain);
    }
    let rows = Vec::from_iter((0..30_000).map(|square| square / 200 + 1));
    let columns = Vec::from_iter((0..30_000).map(|square| square % 200 + 1));
    let (rows, columns) = (format!("row = {rows:?};"), format!("col = {columns:?};"));
    for lists in [format!("{rows} {columns}"), format!("{columns} {rows}")] {
        assert_eq!(parse(&format!("n = 200; {lists} m = 30000;")).blocked().len(), 30_000);
    }
}

/// Each text blocks the squares in the rows given, as clingo 5 reads it.
#[test]
fn comments_and_directives_follow_gringo() {
    for (text, rows) in [
        ("%* block(1,1). *% block(2,1).", &[2][..]),
        ("%* one\nblock(1,1).\n*%\nblock(2,1).", &[2]),
        ("%* a %* nested *% block(1,1). *% block(2,1).", &[2]),
        ("%* a % line comment hides *% block(1,1).\n*% block(2,1).", &[2]),
        ("% no block starts %* here\nblock(1,1).", &[1]),
        ("block(1,%* inside *%1). block(3,1). %", &[1, 3]),
        ("#const k=3. block(k,1). #show block/2.", &[3]),
        ("#program base. #show. block(4,1).", &[4]),
    ] {
        let instance = parse(&format!("board(4).\n{text}"));
        assert_eq!(Vec::from_iter(instance.blocked().iter().map(|s| s.row() + 1)), rows, "{text}");
    }
}

#[test]
fn diagonals_are_numbered_as_published() {
    let listed = parse("n =  10\nnumdiags =  3\ndiags =  [[4, 1], [4, 0], [18, 0]]");
    let expected = [Diagonal::Sum(4), Diagonal::Difference(-5), Diagonal::Difference(9)];
    assert_eq!(listed.excluded(), expected);
    assert_eq!(listed.clone().first_diagonals(2).unwrap().excluded(), &expected[..2]);
    assert!(listed.first_diagonals(4).is_err());
    assert!(Instance::new(10).unwrap().with_excluded([Diagonal::Sum(19)]).is_err());
    assert!(Instance::new(10).unwrap().with_excluded([Diagonal::Sum(i64::MIN)]).is_err());
}

#[test]
fn a_board_is_not_taken_for_an_instance() {
    for text in [
        "n = 4\n2 4 1 3",
        "Board (4 x 4).\n2 4 1 3",
        "# blocks = none\n.Q..\n...Q\nQ...\n..Q.",
        "row,col\n1,2\n2,4\n3,1\n4,3",
        r#"{"n":4,"columns":[1,null,0,2],"blocked":[[0,0]]}"#,
    ] {
        assert_eq!(Reader::new().read(text).unwrap().n(), 4, "{text}");
    }
}

#[test]
fn a_mistake_is_reported_with_its_place() {
    for (text, place, part) in [
        (
            "letting n = 4\nletting blocks = [[0,1]]",
            (2, 20),
            "no row 0: in this list they run from 1",
        ),
        ("letting n = 4\nletting init = [[0,4]]", (2, 20), "no column 4"),
        ("letting n = 4\r\nletting blocks = [[1,1],\r\n[2,\r\n", (3, 4), "cut short"),
        ("letting n = 4\n", (1, 14), "cut short"),
        ("letting n = 4\nletting block = [[1,1]]", (2, 9), "unknown name"),
        ("letting n = 4\nletting n = 5", (2, 9), "twice"),
        ("letting n = -4 letting init = []", (1, 13), "found `-4`"),
        ("letting n = 4000000000 letting init = []", (1, 13), "past the limit"),
        ("letting n = 99999999999999999999 letting init = []", (1, 13), "too large"),
        ("letting n = 4 letting init = [[1,2,3]]", (1, 36), "after a pair"),
        ("letting n = 4 letting init = [1,2]", (1, 31), "lists pairs"),
        ("n = 4\nnumdiags = 2\ndiags = [[1,0]]", (2, 12), "`numdiags` is 2, but `diags` lists 1"),
        ("n = 4\ndiags = [[7,0]]", (2, 11), "no diagonal 7"),
        ("n = 4\ndiags = [[6,2]]", (2, 13), "no diagonal kind 2"),
        ("n=4;\nm=3; row=[1,2]; col=[1,2];", (2, 3), "`m` is 3"),
        ("n=4; row=[1,2];\ncol=[1,2,3];", (2, 10), "`col` lists 3"),
        ("num(1). num(3).", (1, 13), "2 comes next"),
        ("board(4).\nblock(1,5).", (2, 9), "no column 5"),
        ("board(4).\nblock(1,2)", (2, 11), "cut short"),
        ("board(4). num(1..5).", (1, 7), "`num` ends at 5"),
        ("block(1,2).", (1, 12), "the size"),
        ("board(4).\n%* block(1,2).", (2, 1), "never closed"),
        ("board(4).\n#include \"more.lp\".", (2, 1), "not followed"),
        ("{\"n\": 4,\n\"blocks\": [[0,4]]}", (2, 15), "from 0 to 3"),
        ("{\"n\": 4, \"blocks\": []", (1, 21), "EOF"),
    ] {
        let Err(Error::Parse { line, column, message, .. }) = read(text) else {
            panic!("{text} was accepted");
        };
        assert!(
            (line, column) == place && message.contains(part),
            "{text}: {line}:{column} {message}"
        );
    }
}

#[test]
fn a_solvers_model_is_a_board() {
    let model = |text| Reader::new().n(4).read(text);
    for text in [
        "c hello\ns SATISFIABLE\nv -1 2 -3 8 9\nv 15 17 -18 0\n",
        "c clasp\nv -1 2 8\nv 9 15 0\ns SATISFIABLE\nc Time : 0s\n",
        "SAT\r\n-1 2 8 9 15 0\r\n",
        "s SATISFIABLE\nv -x1 x2 x8\nv x9 x15 -x16\n",
        "s SATISFIABLE\nv x2 x8 x9 x15\n",
    ] {
        assert_eq!(model(text).unwrap().columns(), Some(&[1, 3, 0, 2][..]), "{text}");
    }
    for text in ["s UNSATISFIABLE", "s SATISFIABLE\nv 2 8", "s SATISFIABLE\nv 2 x 0", "v -x1 x2 x8"]
    {
        assert!(model(text).is_err(), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_written_reads_back(instance in any_instance()) {
        for format in [Language::Essence, Language::Pycsp3] {
            prop_assert_eq!(&parse(&written(&instance, format)), &instance);
        }
        for format in [Language::Asp, Language::Minizinc] {
            prop_assert_eq!(brute_force(&parse(&written(&instance, format))), brute_force(&instance));
        }
    }

    #[test]
    fn damaged_text_never_panics(
        instance in any_instance(),
        format in prop::sample::select(&[Language::Essence, Language::Pycsp3, Language::Asp, Language::Minizinc][..]),
        at in any::<prop::sample::Index>(),
        noise in "[-0-9\\[\\](){},;.=\"$%\\r\\né ]{0,4}",
    ) {
        let text = written(&instance, format);
        let (head, tail) = text.split_at(at.index(text.len()));
        for damaged in [head.to_owned(), format!("{head}{noise}{tail}")] {
            let result = read(&damaged);
            prop_assert!(matches!(result, Ok(_) | Err(Error::Parse { .. })), "{damaged}");
        }
    }
}
