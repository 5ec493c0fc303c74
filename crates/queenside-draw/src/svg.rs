//! What the drawings of boards and of trees share.

use std::fmt::{self, Display, Formatter, Write};

use queenside::board::Size;

const LIGHT: &str = "#f3e9d2";
pub const DARK: &str = "#c9ab82";
/// Small queens would be lost against the full contrast.
pub const DARK_WHEN_SMALL: &str = "#e4d3b4";
pub const INK: &str = "#23201c";
pub const LABEL: &str = "#5d564c";

/// A queen on a square 100 wide: the crown, its five pearls, and the foot.
const QUEEN: &str = concat!(
    r#"<path d="M27 70 15 34 33 54 31 24 44 51 50 19 56 51 69 24 67 54 85 34 73 70Q50 65 27 70Z"/>"#,
    r#"<circle cx="15" cy="32" r="5.5"/><circle cx="31" cy="22" r="5.5"/>"#,
    r#"<circle cx="50" cy="17" r="5.5"/><circle cx="69" cy="22" r="5.5"/>"#,
    r#"<circle cx="85" cy="32" r="5.5"/>"#,
    r#"<path d="M27 73Q50 68 73 73L73 78 78 85Q78 88 75 88H25Q22 88 22 85L27 78Z"/>"#,
);

/// Starts a white document, in which `#queen` is a queen on a square of side 1.
pub fn open(f: &mut Formatter<'_>, width: f64, height: f64, title: &str) -> fmt::Result {
    writeln!(
        f,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="DejaVu Sans, Verdana, sans-serif" text-anchor="middle" fill="{LABEL}">"#
    )?;
    writeln!(f, "<title>{title}</title>")?;
    writeln!(f, r#"<defs><g id="queen" transform="scale(.01)">{QUEEN}</g></defs>"#)?;
    writeln!(f, r#"<rect width="{width}" height="{height}" fill="white"/>"#)
}

/// An empty board with squares of side 1.
pub fn chequers(f: &mut Formatter<'_>, Size { rows, columns }: Size, dark: &str) -> fmt::Result {
    write!(f, r#"<rect width="{columns}" height="{rows}" fill="{LIGHT}"/>"#)?;
    // Stripes both ways cancel where they cross, which leaves the dark squares.
    write!(f, r#"<path fill="{dark}" fill-rule="evenodd" d=""#)?;
    (1..columns).step_by(2).try_for_each(|k| write!(f, "M{k} 0h1v{rows}h-1z"))?;
    (1..rows).step_by(2).try_for_each(|k| write!(f, "M0 {k}v1h{columns}v-1z"))?;
    write!(f, r#""/>"#)
}

/// XML has no way to write the others, and a terminal would obey some.
pub fn is_printable(letter: char) -> bool {
    !letter.is_control() && !"\u{fffe}\u{ffff}".contains(letter)
}

pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().filter(|&letter| is_printable(letter)).try_for_each(|letter| match letter {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            _ => f.write_char(letter),
        })
    }
}
