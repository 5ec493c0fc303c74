//! Heat maps of where queens stand.
//!
//! ```
//! let svg = queenside_draw::heat::svg(&[vec![1.0, 3.0], vec![3.0, 1.0]], "A map");
//! assert!(svg.contains(">1.5<"));
//! ```

use std::fmt::{self, Formatter};

use crate::svg::{Escaped, INK, open};

/// A larger board is averaged over patches, which also evens out the noise of a sample.
const MOST_CELLS: usize = 48;
const LARGEST_RULED: usize = 32;
const SIDE: f64 = 576.0;
const MARGIN: f64 = 24.0;
const TOP: f64 = 48.0;
/// Stops along viridis, which grows lighter throughout, and so survives greyscale.
const RAMP: [[f64; 3]; 5] =
    [[68., 1., 84.], [59., 82., 139.], [33., 145., 140.], [94., 201., 98.], [253., 231., 37.]];

/// An SVG document of a number for each square, by row, as a multiple of their mean.
pub fn svg(squares: &[Vec<f64>], title: &str) -> String {
    fmt::from_fn(|f| draw(f, squares, title)).to_string()
}

fn draw(f: &mut Formatter<'_>, squares: &[Vec<f64>], title: &str) -> fmt::Result {
    let n = squares.len();
    let cells = if n <= 2 * MOST_CELLS { n } else { MOST_CELLS };
    let span = |cell: usize| cell * n / cells..(cell + 1) * n / cells;
    let overall = mean(squares.iter().flatten().copied()).max(f64::MIN_POSITIVE);
    let heat = |cell: usize| {
        let rows = squares[span(cell / cells)].iter();
        mean(rows.flat_map(|row| row.get(span(cell % cells)).unwrap_or_default()).copied())
            / overall
    };
    let heats = Vec::from_iter((0..cells * cells).map(heat));
    let hottest = heats.iter().copied().fold(1.0, f64::max);

    let (title, middle) = (Escaped(title).to_string(), MARGIN + SIDE / 2.0);
    open(f, SIDE + 2.0 * MARGIN, TOP + SIDE + 84.0, &title)?;
    writeln!(f, r#"<text x="{middle}" y="30" font-size="17" fill="{INK}">{title}</text>"#)?;
    let scale = SIDE / n.max(1) as f64;
    writeln!(
        f,
        r#"<g transform="translate({MARGIN} {TOP}) scale({scale})" shape-rendering="crispEdges">"#
    )?;
    for (cell, heat) in heats.iter().enumerate() {
        let (rows, columns, fill) =
            (span(cell / cells), span(cell % cells), colour(heat / hottest));
        let (x, y, width, height) = (columns.start, rows.start, columns.len(), rows.len());
        writeln!(f, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>"#)?;
    }
    if n <= LARGEST_RULED {
        // Equal neighbours would merge.
        write!(f, r#"<path stroke="white" stroke-width="{:.3}" d=""#, 1.0 / scale)?;
        (1..n).try_for_each(|line| write!(f, "M{line} 0v{n}M0 {line}h{n}"))?;
        writeln!(f, r#""/>"#)?;
    }
    writeln!(f, "</g>")?;
    key(f, hottest)?;
    writeln!(f, "</svg>")
}

fn key(f: &mut Formatter<'_>, hottest: f64) -> fmt::Result {
    let (top, middle) = (TOP + SIDE + 16.0, SIDE / 2.0);
    write!(f, r#"<g transform="translate({MARGIN} {top})" font-size="13">"#)?;
    writeln!(f, r#"<linearGradient id="ramp">"#)?;
    for offset in [0.0, 0.25, 0.5, 0.75, 1.0] {
        write!(f, r#"<stop offset="{offset}" stop-color="{}"/>"#, colour(offset))?;
    }
    writeln!(f, r#"</linearGradient><rect width="{SIDE}" height="14" fill="url(#ramp)"/>"#)?;
    let step = (hottest / 4.0).ceil() / 2.0;
    for tick in (0..=8).map(|tick| f64::from(tick) * step).take_while(|&tick| tick <= hottest) {
        write!(f, r#"<text x="{:.1}" y="32">{tick}</text>"#, SIDE * tick / hottest)?;
    }
    let words = "Queens on a square, against the average square";
    writeln!(f, r#"<text x="{middle}" y="54">{words}</text></g>"#)
}

fn mean(numbers: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = numbers.fold((0.0, 0), |(sum, count), number| (sum + number, count + 1));
    sum / f64::from(count.max(1))
}

/// For a heat from 0 to 1.
fn colour(heat: f64) -> String {
    let along = heat.clamp(0.0, 1.0) * (RAMP.len() - 1) as f64;
    let stop = (along as usize).min(RAMP.len() - 2);
    let mixed = |part: usize| {
        RAMP[stop][part] + (along - stop as f64) * (RAMP[stop + 1][part] - RAMP[stop][part])
    };
    let [red, green, blue] = [0, 1, 2].map(|part| mixed(part).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
