//! The squares of a board as SVG, each of side 1: chequers or regions, and walls.

use std::fmt::{self, Display, Formatter};

use queenside::board::{Regions, Rules, Square};

use crate::svg::{Chequers, INK};

/// Light enough for a queen to show, and far apart for neighbours in the list. Later ones are worked out.
const COLOURS: [&str; 12] = [
    "#f9b3a7", "#a9d3f5", "#fbe38a", "#b5e0a3", "#d3b8ee", "#fcc88a", "#9fe0d8", "#f7bfdd",
    "#dcdcdc", "#dbe78c", "#b3bcf5", "#d9bf9f",
];

pub struct Ground<'a> {
    pub rules: &'a Rules,
    /// That of the dark chequers.
    pub dark: &'static str,
}

impl Display for Ground<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.rules.regions() {
            Some(regions) => coloured(regions, f),
            None => writeln!(f, "{}", Chequers { size: self.rules.size(), dark: self.dark }),
        }?;
        self.rules.walls().iter().map(|&wall| wall.into()).try_for_each(|(row, column)| {
            writeln!(
                f,
                r#"<rect class="wall" x="{column}" y="{row}" width="1" height="1" fill="{INK}"/>"#
            )
        })
    }
}

/// Each region has an outline and its name too, so that it can be told without its colour.
fn coloured(regions: &Regions, f: &mut Formatter<'_>) -> fmt::Result {
    let size = regions.size();
    for (number, name) in regions.names().iter().enumerate() {
        let mut squares =
            size.squares().filter(|&square| regions.of(square) == Some(number)).peekable();
        let (top, left) = squares.peek().map_or((0, 0), |&first| first.into());
        match COLOURS.get(number) {
            Some(colour) => write!(f, r#"<path class="region" fill="{colour}" d=""#),
            None => write!(
                f,
                r#"<path class="region" fill="hsl({},55%,{}%)" d=""#,
                number * 137 % 360,
                64 + number % 3 * 12
            ),
        }?;
        squares
            .try_for_each(|square| write!(f, "M{} {}h1v1h-1z", square.column(), square.row()))?;
        let name = crate::svg::Escaped(name);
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
