//! Coloured regions as SVG, with squares of side 1.

use std::fmt::{self, Formatter};

use queenside::board::{Regions, Square};

use crate::svg::{Escaped, INK};

/// Light enough for a queen to show, and far apart for neighbours in the list. Later ones are worked out.
const COLOURS: [&str; 12] = [
    "#f9b3a7", "#a9d3f5", "#fbe38a", "#b5e0a3", "#d3b8ee", "#fcc88a", "#9fe0d8", "#f7bfdd",
    "#dcdcdc", "#dbe78c", "#b3bcf5", "#d9bf9f",
];

/// Each region has an outline and its name too, so that it can be told without its colour.
pub fn draw(f: &mut Formatter<'_>, regions: &Regions) -> fmt::Result {
    let size = regions.size();
    for (number, name) in regions.names().iter().enumerate() {
        let mut squares =
            size.squares().filter(|&square| regions.of(square) == Some(number)).peekable();
        let (top, left) = squares.peek().map_or((0, 0), |&first| first.into());
        let (hue, lightness) = (number * 137 % 360, 64 + number % 3 * 12);
        let fill =
            COLOURS.get(number).map_or(format!("hsl({hue},55%,{lightness}%)"), |&own| own.into());
        write!(f, r#"<path class="region" fill="{fill}" d=""#)?;
        squares
            .try_for_each(|square| write!(f, "M{} {}h1v1h-1z", square.column(), square.row()))?;
        let name = Escaped(name);
        // Browsers have a least size of font, which they apply before any scaling.
        writeln!(
            f,
            r#""/><text transform="translate({left}.08 {top}.27) scale(.01)" font-size="22" text-anchor="start" fill="{INK}">{name}</text>"#
        )?;
    }
    for (is_border, stroke) in [(false, r#"".015" stroke-opacity=".35""#), (true, r#"".06""#)] {
        write!(f, r#"<path stroke="{INK}" stroke-linecap="square" stroke-width={stroke} d=""#)?;
        let of = |row: usize, column: usize| {
            regions.of(Square::new(row.wrapping_sub(1), column.wrapping_sub(1)))
        };
        for (row, column) in
            (0..=size.rows).flat_map(|row| (0..=size.columns).map(move |column| (row, column)))
        {
            let own = of(row + 1, column + 1);
            if row < size.rows && (own != of(row + 1, column)) == is_border {
                write!(f, "M{column} {row}v1")?;
            }
            if column < size.columns && (own != of(row, column + 1)) == is_border {
                write!(f, "M{column} {row}h1")?;
            }
        }
        writeln!(f, r#""/>"#)?;
    }
    Ok(())
}
