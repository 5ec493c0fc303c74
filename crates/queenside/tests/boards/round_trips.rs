use proptest::prelude::*;
use queenside::Error;
use queenside::board::Base;
use queenside::board::Placement;
use queenside::notation::{Format, Reader, Writer};
use queenside::solutions;

use crate::spellings::ONE_BOARD;
use crate::{any_placement, board, seeded};

fn text_of(board: &Placement, format: Format) -> String {
    Writer::new(format).to_text(board).unwrap()
}

/// Reads `text` both ways. Either may fail, but only with a place, and both alike.
fn read_alike(reader: Reader, text: &str) -> Result<(), TestCaseError> {
    let whole: Vec<_> = reader.read_all(text).collect();
    let has_place = matches!(whole.last(), Some(Ok(_) | Err(Error::Parse { .. })));
    prop_assert!(has_place);
    let streamed: Vec<_> = reader.stream(text.as_bytes()).collect();
    let alike = format!("{whole:?}") == format!("{streamed:?}");
    prop_assert!(alike || text.contains('\0'));
    Ok(())
}

const FORMATS: &[Format] = &[
    Format::Columns,
    Format::Grid,
    Format::Squares,
    Format::Pairs,
    Format::Fen,
    Format::Json,
    Format::Csv,
];

fn any_reader() -> impl Strategy<Value = Reader> {
    let format = prop::option::weighted(0.3, prop::sample::select(FORMATS));
    (format, prop::option::weighted(0.3, 0_usize..6)).prop_map(|(format, n)| {
        let reader = format.map_or(Reader::new(), |format| Reader::new().format(format));
        n.map_or(reader, |n| reader.n(n))
    })
}

#[test]
fn each_format_is_written_as_documented() {
    let texts = FORMATS.iter().map(|&format| text_of(&board(&[1, 3, 0, 2]), format));
    let expected = [
        "2 4 1 3\n",
        ". Q . .\n. . . Q\nQ . . .\n. . Q .\n",
        "b4 d3 a2 c1\n",
        "(1,2) (2,4) (3,1) (4,3)\n",
        "1Q2/3Q/Q3/2Q1\n",
        "{\"n\":4,\"columns\":[1,3,0,2]}\n",
        "2,4,1,3\n",
    ];
    assert_eq!(texts.collect::<Vec<_>>(), expected);
}

#[test]
fn what_a_format_cannot_show_is_refused() {
    let two_in_a_row = Placement::new(4, [(1, 0), (1, 2)]).unwrap();
    assert!(Writer::new(Format::Columns).to_text(&two_in_a_row).is_err());
    let mut text = Vec::new();
    assert!(Writer::new(Format::Grid).write_columns(20_000, 0..20_000, &mut text).is_err());
    assert!(Writer::new(Format::Columns).write_columns(1_000_000_000, 0..3, &mut text).is_err());
    assert!(text.is_empty());
}

#[test]
fn files_of_solutions_are_recognised_in_every_format() {
    // The longer of these texts take several windows of a stream.
    for n in [1, 4, 5, 6, 11] {
        let boards: Vec<Placement> = solutions(n).unwrap().map(Into::into).collect();
        for &format in FORMATS {
            let texts: Vec<_> = boards.iter().map(|board| text_of(board, format)).collect();
            let text = texts.join(if format == Format::Grid { "\n" } else { "" });
            let read: Result<Vec<_>, _> = Reader::new().stream(text.as_bytes()).collect();
            assert!(read.unwrap() == boards, "{format} at n = {n}");
        }
    }
}

#[test]
fn a_board_larger_than_the_window_is_read_whole() {
    let large = board(&Vec::from_iter((0..30_000).map(|row| row * 7 % 30_000)));
    let formats = FORMATS.iter().filter(|&&format| format != Format::Grid);
    for text in formats.map(|&format| text_of(&large, format)) {
        for text in [text.replace(' ', "\n"), text] {
            assert!(Reader::new().stream(text.as_bytes()).next().unwrap().unwrap() == large);
        }
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_format_round_trips(
        board in any_placement(),
        format in prop::sample::select(FORMATS),
        base in prop::sample::select(&[Base::Zero, Base::One]),
    ) {
        let written = Writer::new(format).base(base).to_text(&board);
        let is_list = matches!(format, Format::Columns | Format::Csv);
        let has_no_blocks = is_list || matches!(format, Format::Squares | Format::Pairs);
        let is_lossy = is_list && board.crowded_row().is_some() || has_no_blocks && !board.blocked().is_empty();
        prop_assert_eq!(written.is_err(), is_lossy);
        let Some(text) = written.ok().filter(|text| text != "\n") else { return Ok(()) };
        let expected = &board;
        let reader = Reader::new().n(board.n()).base(if format == Format::Json { Base::Zero } else { base });
        prop_assert_eq!(&reader.format(format).read(&text).unwrap(), expected);
        if board.n() > 2 {
            prop_assert_eq!(&reader.read(&text).unwrap(), expected);
        }
    }

    /// They may be refused, and a square of `.` and `1` is a grid, unless the format is given.
    #[test]
    fn partial_boards_on_lines_of_their_own_stay_apart(
        boards in (4..7_usize).prop_flat_map(|n| {
            let row = prop::option::weighted(0.4, 0..n);
            prop::collection::vec(prop::collection::vec(row, n), 2..8)
        }),
        format in prop::sample::select(&[Format::Columns, Format::Csv]),
    ) {
        let placed = |rows: &Vec<Option<usize>>| {
            let queens = rows.iter().enumerate().filter_map(|(row, column)| Some((row, (*column)?)));
            Placement::new(rows.len(), queens).unwrap()
        };
        let boards = Vec::from_iter(boards.iter().map(placed).filter(|board| board.queens().len() > 0));
        let text = String::from_iter(boards.iter().map(|board| text_of(board, format)));
        let read = |reader: Reader| reader.base(Base::One).read_all(&text).collect::<Result<Vec<_>, _>>().ok();
        let rows_of_a_grid = text.lines().filter(|line| !line.contains(['2', '3', '4', '5', '6']));
        if let Some(read) = read(Reader::new()).filter(|_| rows_of_a_grid.count() < 4) {
            prop_assert_eq!(&read, &boards, "{}", &text);
        }
        if format == Format::Columns && !boards.is_empty() {
            prop_assert_eq!(read(Reader::new().format(format)), Some(boards), "{}", &text);
        }
    }

    #[test]
    fn streamed_columns_are_written_like_a_board(
        board in any_placement(),
        format in prop::sample::select(FORMATS),
    ) {
        let columns = Vec::from_iter(board.queens().map(|q| (q.column() % board.queens().len()) as u32));
        let mut text = Vec::new();
        Writer::new(format).write_columns(columns.len(), columns.iter().copied(), &mut text)?;
        prop_assert_eq!(text, text_of(&crate::board(&columns), format).into_bytes());
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn arbitrary_text_causes_no_panic(
        reader in any_reader(),
        text in r#"(?s).{0,40}|[-0-4Qqxa-c._!♛│|,;:=/#"\[\](){} \t\r\n]{0,40}"#,
    ) {
        read_alike(reader, &text)?;
    }

    #[test]
    fn damaged_boards_cause_no_panic(
        reader in any_reader(),
        text in prop::sample::select(ONE_BOARD),
        edits in prop::collection::vec(
            (any::<prop::sample::Index>(), 0_usize..4, r#"[-09Qx.!♛|,;:/"\[\](){ \r\n]{0,3}"#),
            1..4,
        ),
    ) {
        let mut letters: Vec<char> = text.chars().collect();
        for (index, cut, insertion) in edits {
            let at = index.index(letters.len() + 1);
            letters.splice(at..letters.len().min(at + cut), insertion.chars());
        }
        read_alike(reader, &String::from_iter(letters))?;
    }
}
