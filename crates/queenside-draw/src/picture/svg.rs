//! Boards as SVG.

use std::fmt::{self, Display, Formatter};

use queenside::board::{Line, Size, Square};

use super::panel::{Panel, Role};
use super::regions;
use crate::svg::{DARK, DARK_WHEN_SMALL, Escaped, INK, LABEL, chequers, open};

const ADDED: &str = "#1560bd";
const ATTACK: &str = "#d1262c";
const HIGHLIGHT: &str = "#ffd21f";

const DOT_PLOT_SIDE: usize = 720;
const CAPTION_HEIGHT: usize = 28;
const LEGEND_HEIGHT: usize = 26;
const MARGIN: usize = 30;
/// Wide enough for a row number of ten digits.
const DOT_PLOT_MARGIN: usize = 92;

pub fn draw(f: &mut Formatter<'_>, panels: &[Panel]) -> fmt::Result {
    let figures: Vec<_> = panels.iter().map(|panel| Figure::new(panel, panels.len())).collect();
    let across = figures.len().min(4).max((figures.len() * 3 / 2).isqrt()).max(1);
    let pitch_x = figures.iter().map(Figure::width).max().unwrap_or(MARGIN);
    let pitch_y = figures.iter().map(Figure::height).max().unwrap_or(MARGIN);
    let (width, height) = (across * pitch_x, figures.len().div_ceil(across).max(1) * pitch_y);
    let title = match panels {
        [Panel { queen_count: queens, rules, .. }] => {
            let plural = if *queens == 1 { "" } else { "s" };
            format!("{queens} queen{plural} on a board of {}", rules.size())
        }
        _ => format!("{} boards", panels.len()),
    };
    open(f, width as f64, height as f64, &title)?;
    for (index, figure) in figures.iter().enumerate() {
        let x = index % across * pitch_x + figure.left();
        let y = index / across * pitch_y + figure.top();
        writeln!(f, "<g transform=\"translate({x} {y})\">\n{figure}</g>")?;
    }
    writeln!(f, "</svg>")
}

/// A panel with its size in pixels. It is drawn with the board's top left corner at the origin.
struct Figure<'a> {
    panel: &'a Panel,
    /// That of the longer side.
    side: usize,
    legend: Vec<Key>,
}

/// An entry of the legend.
#[derive(Clone, Copy)]
enum Key {
    Given,
    Added,
    Forced,
    Blocked,
    Highlighted(&'static str),
}

impl Key {
    fn name(self) -> &'static str {
        match self {
            Self::Given => "given",
            Self::Added => "added",
            Self::Forced => "forced, in order",
            Self::Blocked => "blocked",
            Self::Highlighted(name) => name,
        }
    }
}

impl<'a> Figure<'a> {
    fn new(panel: &'a Panel, panels: usize) -> Self {
        let wanted = if panels == 1 { 560 } else { 280 };
        let side = match panel.rules.size().longer() {
            n if panel.is_chequered() => n * (wanted / n.max(4)).max(16),
            _ => DOT_PLOT_SIDE,
        };
        let given = panel.given.as_ref().is_some_and(|given| !given.is_empty());
        let added = panel.queens.iter().any(|&queen| panel.role(queen) == Role::Added);
        let forced = !panel.forced.is_empty();
        let keys = [
            (given && (added || panel.highlight_name.is_some())).then_some(Key::Given),
            (given && added && !forced).then_some(Key::Added),
            forced.then_some(Key::Forced),
            (!panel.blocked.is_empty()).then_some(Key::Blocked),
            panel.highlight_name.map(Key::Highlighted),
        ];
        Self { panel, side, legend: keys.into_iter().flatten().collect() }
    }

    /// The width and the height of the board.
    fn extent(&self) -> [usize; 2] {
        let size = self.panel.rules.size();
        [size.columns, size.rows].map(|lines| {
            (self.side as u64 * lines as u64).div_ceil(size.longer().max(1) as u64) as usize
        })
    }

    fn left(&self) -> usize {
        if self.panel.is_chequered() { MARGIN } else { DOT_PLOT_MARGIN }
    }

    fn top(&self) -> usize {
        MARGIN / 2 + if self.panel.caption.is_empty() { 0 } else { CAPTION_HEIGHT }
    }

    fn width(&self) -> usize {
        let has_words = !self.legend.is_empty() || !self.panel.caption.is_empty();
        self.left() + if has_words { self.side } else { self.extent()[0] } + self.left() / 2
    }

    fn height(&self) -> usize {
        let has_footer = !self.legend.is_empty() || !self.omissions().is_empty();
        self.top() + self.extent()[1] + MARGIN + if has_footer { LEGEND_HEIGHT } else { 0 }
    }

    /// What a dot plot leaves out.
    fn omissions(&self) -> String {
        let Panel { queens, queen_count: all, attacks, more_attacks, .. } = self.panel;
        let shown = queens.len();
        let sampled = (shown < *all).then(|| format!("a sample of {shown} of the {all} queens"));
        let cut = more_attacks.then(|| format!("the first {} attacks", attacks.len()));
        sampled.into_iter().chain(cut).collect::<Vec<_>>().join("; ")
    }

    /// The middle of a row or column, in pixels.
    fn middle(&self, index: usize) -> f64 {
        (index as f64 + 0.5) * self.side as f64 / self.panel.rules.size().longer() as f64
    }

    fn chequered(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (panel, size @ Size { rows, columns }) = (self.panel, self.panel.rules.size());
        let square = self.side / size.longer().max(1);
        let dark = if square < 20 { DARK_WHEN_SMALL } else { DARK };
        writeln!(f, r#"<g transform="scale({})">"#, square.max(1))?;
        match panel.rules.regions() {
            Some(coloured) => regions::draw(f, coloured)?,
            None => writeln!(f, "{}", fmt::from_fn(|f| chequers(f, size, dark)))?,
        }
        for (class, squares, colour, opacity) in [
            ("wall", panel.rules.walls(), INK, ""),
            ("highlighted", &panel.highlighted, HIGHLIGHT, r#" fill-opacity=".8""#),
            ("shaded", &panel.shaded, ATTACK, r#" fill-opacity=".35""#),
        ] {
            for (row, column) in squares.iter().map(|&square| square.into()) {
                writeln!(
                    f,
                    r#"<rect class="{class}" x="{column}" y="{row}" width="1" height="1" fill="{colour}"{opacity}/>"#
                )?;
            }
        }
        panel.blocked.iter().try_for_each(|&square| cross(f, square))?;
        writeln!(f, "</g>")?;
        // Lines would strike out the numbers.
        if panel.costs.is_empty() {
            self.attacks(f, (square as f64 / 14.0).max(1.5))?;
        } else {
            self.costs(f, square as f64)?;
        }
        writeln!(f, r#"<g transform="scale({})">"#, square.max(1))?;
        panel.queens.iter().try_for_each(|&square| queen(f, square, panel.role(square)))?;
        writeln!(f, "</g>")?;
        self.order(f, (square as f64 * 0.3).max(9.0))?;
        writeln!(f, r#"<g font-size="{}">"#, (square * 5 / 8).min(15))?;
        for index in 0..columns {
            let (middle, file) = (self.middle(index), Square::new(0, index).file());
            write!(f, r#"<text x="{middle}" y="{}">{file}</text>"#, self.extent()[1] + 19)?;
        }
        for (index, middle) in (0..rows).map(|index| (index, self.middle(index))) {
            writeln!(f, r#"<text x="-13" y="{middle}" dy=".35em">{}</text>"#, rows - index)?;
        }
        writeln!(f, "</g>")
    }

    /// Numbers the forced queens.
    fn order(&self, f: &mut Formatter<'_>, size: f64) -> fmt::Result {
        for (square, number) in self.panel.forced.iter().zip(1..) {
            let (x, y) = (self.middle(square.column()), self.middle(square.row()) + 0.45 * size);
            write!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{:.1}" fill="{ADDED}"/>"#, 0.7 * size)?;
            writeln!(
                f,
                r#"<text class="order" x="{x:.1}" y="{y:.1}" dy=".35em" font-size="{size:.1}" fill="white">{number}</text>"#
            )?;
        }
        Ok(())
    }

    fn costs(&self, f: &mut Formatter<'_>, square: f64) -> fmt::Result {
        let most = self.panel.costs.iter().map(|&(_, cost)| cost).max().unwrap_or(0);
        let size = square * (1.4 / most.to_string().len() as f64).min(0.45);
        writeln!(f, r#"<g class="costs" font-size="{size:.1}" fill="{INK}">"#)?;
        for (square, cost) in &self.panel.costs {
            let (x, y) = (self.middle(square.column()), self.middle(square.row()));
            write!(f, r#"<text x="{x}" y="{y}" dy=".35em">{cost}</text>"#)?;
        }
        writeln!(f, "</g>")
    }

    fn dot_plot(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (panel, size) = (self.panel, self.panel.rules.size());
        let width = (2.0 * self.side as f64 / size.longer() as f64).clamp(2.4, 7.0);
        let added = panel.given.as_ref().map_or(INK, |_| ADDED);
        self.dots(f, "highlighted", &panel.highlighted, HIGHLIGHT, 4.0 * width)?;
        self.dots(f, "shaded", &panel.shaded, DARK_WHEN_SMALL, width)?;
        self.dots(f, "walls", panel.rules.walls(), LABEL, width)?;
        self.dots(f, "blocked", &panel.blocked, DARK, width)?;
        self.dots(f, "queens", &panel.queens, added, width)?;
        self.dots(f, "given", panel.given.as_deref().unwrap_or_default(), INK, 1.5 * width)?;
        self.attacks(f, 1.5)?;
        let attacked: Vec<_> = panel.attacks.iter().flat_map(|a| [a.first, a.second]).collect();
        self.dots(f, "attacked", &attacked, ATTACK, 7.0)?;
        self.order(f, 9.0)?;
        writeln!(f, r#"<g font-size="12">"#)?;
        let ticks = |lines| {
            ticks(size.longer())
                .filter(move |&number| number <= lines)
                .map(|number| (number, self.middle(number - 1)))
        };
        for (number, at) in ticks(size.columns) {
            let bottom = self.extent()[1];
            write!(f, r#"<path d="M{at:.1} {bottom}v5" stroke="{LABEL}"/>"#)?;
            write!(f, r#"<text x="{at:.1}" y="{}">{number}</text>"#, bottom + 20)?;
        }
        for (number, at) in ticks(size.rows) {
            write!(f, r#"<path d="M0 {at:.1}h-5" stroke="{LABEL}"/>"#)?;
            writeln!(
                f,
                r#"<text x="-9" y="{at:.1}" dy=".35em" text-anchor="end">{number}</text>"#
            )?;
        }
        writeln!(f, "</g>")
    }

    /// A stroke of no length with round ends is the shortest way to write a dot.
    fn dots(
        &self,
        f: &mut Formatter<'_>,
        class: &str,
        squares: &[Square],
        colour: &str,
        width: f64,
    ) -> fmt::Result {
        if squares.is_empty() {
            return Ok(());
        }
        write!(
            f,
            r#"<path class="{class}" stroke="{colour}" stroke-width="{width:.1}" stroke-linecap="round" d=""#
        )?;
        for square in squares {
            write!(f, "M{:.1} {:.1}h0", self.middle(square.column()), self.middle(square.row()))?;
        }
        writeln!(f, r#""/>"#)
    }

    fn attacks(&self, f: &mut Formatter<'_>, width: f64) -> fmt::Result {
        self.panel.attacks.iter().try_for_each(|attack| {
            let [x1, y1, x2, y2] =
                [attack.first.column(), attack.first.row(), attack.second.column(), attack.second.row()]
                    .map(|index| self.middle(index));
            // An attack that is no straight move, or that goes round a torus, has no line to follow.
            let is_straight = x1 == x2 || y1 == y2 || ((x1 - x2).abs() - (y1 - y2).abs()).abs() < 1e-6;
            let dashes = if is_straight && attack.line != Line::Region { "" } else { r#" stroke-dasharray="6""# };
            writeln!(
                f,
                r#"<path class="attack" d="M{x1:.1} {y1:.1} {x2:.1} {y2:.1}" stroke="{ATTACK}" stroke-width="{width:.1}" stroke-opacity=".7"{dashes}/>"#
            )
        })
    }

    fn footer(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let y = self.extent()[1] + MARGIN;
        let (mut x, origin) = (0, Square::new(0, 0));
        for key in &self.legend {
            write!(f, r#"<g class="legend" transform="translate({x} {y}) scale(20)">"#)?;
            match key {
                Key::Given => queen(f, origin, Role::Plain),
                Key::Added | Key::Forced => queen(f, origin, Role::Added),
                Key::Blocked if self.panel.is_chequered() => cross(f, origin),
                Key::Blocked => write!(f, r#"<circle cx=".5" cy=".5" r=".2" fill="{DARK}"/>"#),
                Key::Highlighted(_) => {
                    write!(f, r#"<rect width="1" height="1" fill="{HIGHLIGHT}"/>"#)
                }
            }?;
            let (name, left, y) = (key.name(), x + 25, y + 15);
            writeln!(
                f,
                r#"</g><text x="{left}" y="{y}" font-size="13" text-anchor="start">{name}</text>"#
            )?;
            x += (41 + 7 * name.len()).max(90);
        }
        let omissions = self.omissions();
        if !omissions.is_empty() {
            let (x, y) = (self.side, y + 15);
            writeln!(
                f,
                r#"<text x="{x}" y="{y}" font-size="13" text-anchor="end">{omissions}</text>"#
            )?;
        }
        Ok(())
    }
}

impl Display for Figure<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (side, caption) = (self.side, &self.panel.caption);
        if self.panel.is_chequered() { self.chequered(f) } else { self.dot_plot(f) }?;
        let [width, height] = self.extent();
        writeln!(f, r#"<rect width="{width}" height="{height}" fill="none" stroke="{LABEL}"/>"#)?;
        if !caption.is_empty() {
            // A letter is about 0.6 of its size wide.
            let size = (side as f64 / 0.6 / caption.chars().count() as f64).clamp(6.0, 17.0);
            let (x, text) = (side / 2, Escaped(caption));
            writeln!(
                f,
                r#"<text x="{x}" y="-12" font-size="{size:.0}" fill="{INK}">{text}</text>"#
            )?;
        }
        self.footer(f)
    }
}

fn queen(f: &mut Formatter<'_>, square: Square, role: Role) -> fmt::Result {
    let (row, column) = square.into();
    let (class, colour) = match role {
        Role::Plain => ("queen", INK),
        Role::Added => ("queen added", ADDED),
        Role::Attacked => ("queen attacked", ATTACK),
    };
    writeln!(
        f,
        r##"<use class="{class}" xlink:href="#queen" x="{column}" y="{row}" fill="{colour}"/>"##
    )
}

fn cross(f: &mut Formatter<'_>, square: Square) -> fmt::Result {
    let (row, column) = square.into();
    writeln!(
        f,
        r#"<g class="blocked" transform="translate({column} {row})"><rect width="1" height="1" fill="{LABEL}" fill-opacity=".3"/><path d="M.3 .3 .7 .7M.7 .3 .3 .7" stroke="{LABEL}" stroke-width=".07" stroke-linecap="round"/></g>"#
    )
}

/// 1, then round numbers up to `n`.
fn ticks(n: usize) -> impl Iterator<Item = usize> {
    let power = 10_usize.pow((n / 3).max(1).ilog10());
    let step = [power, 2 * power, 5 * power].into_iter().find(|step| n / step <= 7);
    let step = step.unwrap_or(10 * power);
    std::iter::once(1).chain((step..=n).step_by(step))
}
