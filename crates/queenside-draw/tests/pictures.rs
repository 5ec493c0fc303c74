//! Pictures of boards.

use queenside::board::Placement;
use queenside_draw::picture::Picture;
use resvg::tiny_skia::Pixmap;

fn board(text: &str) -> Placement {
    text.parse().unwrap()
}

/// How many elements of the picture, outside its legend, have exactly this class.
fn count(picture: &Picture, class: &str) -> usize {
    let svg = picture.svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let has = |node: roxmltree::Node, class| node.attribute("class") == Some(class);
    let in_legend =
        |node: roxmltree::Node| node.ancestors().any(|n| n.attribute("class") == Some("legend"));
    document.descendants().filter(|&node| has(node, class) && !in_legend(node)).count()
}

fn texts(picture: &Picture) -> Vec<String> {
    let svg = picture.svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().to_owned()).collect()
}

#[test]
fn queens_are_painted_on_their_squares() {
    let pixels =
        Pixmap::decode_png(&queenside_draw::png(&Picture::new(&board("2 4 1 3")).svg()).unwrap())
            .unwrap();
    let pitch = pixels.width() / 13 * 3;
    let is_ink = |row, column| {
        let (x, y) = (column * pitch + pitch * 7 / 10, row * pitch + pitch * 7 / 10);
        pixels.pixel(x, y).unwrap().red() < 64
    };
    let inked = (0..4).flat_map(|row| (0..4).filter(move |&column| is_ink(row, column)));
    assert_eq!(inked.collect::<Vec<_>>(), [1, 3, 0, 2]);
}

#[test]
fn coordinates_are_those_of_chess() {
    assert_eq!(texts(&Picture::new(&board("2 4 1 3"))).concat(), "abcd4321");
}

#[test]
fn attacks_are_marked_once_between_neighbours() {
    let picture = Picture::new(&board("1 2 3 1 5"));
    assert_eq!((count(&picture, "attack"), count(&picture, "queen attacked")), (4, 5));
    assert_eq!(count(&Picture::new(&board("2 4 1 3")), "attack"), 0);
}

#[test]
fn given_added_blocked_and_highlighted_squares_differ() {
    let picture = Picture::new(&board("!Q2/3Q/Q3/2Q1"))
        .given([(0, 1)].map(|(row, column)| queenside::board::Square::new(row, column)))
        .blocked(
            [(3, 3), (0, 0), (9, 9)]
                .map(|(row, column)| queenside::board::Square::new(row, column)),
        )
        .highlighted([(0, 0)].map(|(row, column)| queenside::board::Square::new(row, column)));
    let counts = ["queen", "queen added", "blocked", "highlighted"].map(|c| count(&picture, c));
    assert_eq!(counts, [1, 3, 2, 1]);
}

#[test]
fn an_orbit_shows_each_different_board() {
    assert_eq!(count(&Picture::orbit(&board("2 4 1 3")), "queen"), 2 * 4);
    assert_eq!(count(&Picture::orbit(&board("1 5 8 6 3 7 2 4")), "queen"), 8 * 8);
}

#[test]
fn a_caption_stays_text() {
    let picture = Picture::new(&board("1")).caption("</text><script>&\u{1b}");
    assert!(texts(&picture).contains(&"</text><script>&".to_owned()));
}

#[test]
fn a_million_queens_make_a_small_file() {
    let n = 1_000_000;
    let picture = Picture::from_columns(n as usize, (0..n).map(|row| row * 1_237 % n));
    assert!(picture.svg().len() < 100_000);
    assert!(texts(&picture).contains(&"a sample of 5000 of the 1000000 queens".to_owned()));
    assert!(picture.ansi().is_none());
}

#[test]
fn empty_pictures_are_still_pictures() {
    let empty = [0, 64, 65].map(|n| Picture::new(&Placement::new(n, [(0, 0); 0]).unwrap()));
    assert!(empty.iter().all(|picture| count(picture, "queen") == 0));
    assert!(
        queenside_draw::png(&empty[0].svg()).is_ok()
            && queenside_draw::png(&Picture::from_iter([]).svg()).is_ok()
    );
}

#[test]
fn a_board_copied_from_a_terminal_reads_back() {
    for n in [4, 8, 30] {
        let board = Placement::new(n, [(1, 0), (2, 2)]).unwrap().with_blocked([(3, 3)]).unwrap();
        let coloured = Picture::new(&board).ansi().unwrap();
        let escaped = format!("m{coloured}");
        let plain: String =
            escaped.split('\u{1b}').map(|part| part.split_once('m').unwrap().1).collect();
        assert_eq!(plain.parse().ok(), Some(board), "{plain}");
    }
}

#[test]
fn an_explanation_numbers_its_forced_queens_and_has_a_legend() {
    let instance =
        queenside::complete::Instance::new(8).unwrap().with_queens([(4, 7), (5, 0), (7, 1)]);
    let why = instance.unwrap().explain(&queenside::Control::new()).unwrap().explanation.unwrap();
    let svg = Picture::explanation(&why).unwrap().svg();
    // f7 is forced before c8, against the order of reading.
    let numbers = Vec::from_iter(svg.lines().filter(|line| line.contains(r#"class="order""#)));
    assert!(numbers[0].contains(r#"x="385.0""#) && numbers[0].ends_with(">1</text>"));
    assert!(numbers[1].contains(r#"x="175.0""#) && numbers[1].ends_with(">2</text>"));
    for key in ["given", "forced, in order", "no room left"] {
        assert!(svg.contains(&format!(">{key}</text>")), "{key}");
    }
}
