//! Boards in colour on a terminal. Without its escapes, a plain board is a grid that can be read back.

use anstyle::{Ansi256Color, Style};
use queenside::board::{Size, Square};

use super::panel::{Panel, Role};

const LIGHT: u8 = 223;
const DARK: u8 = 180;
const FAINT: u8 = 137;
const INK: u8 = 16;
const ADDED: u8 = 20;
const ATTACK: u8 = 160;
const WHITE: u8 = 231;
const BLOCKED: u8 = 246;
const HIGHLIGHT: u8 = 220;
const REGIONS: [u8; 12] = [217, 153, 229, 151, 183, 222, 158, 225, 253, 192, 147, 180];

const SCREEN_WIDTH: usize = 80;
const RANK_WIDTH: usize = 3;
const GUTTER: &str = "  ";
/// The largest board that fits the screen with three characters a square.
const MOST_WIDE_SQUARES: usize = (SCREEN_WIDTH - RANK_WIDTH) / 3;

/// Sets the panels side by side, as many as fit.
pub fn draw(panels: &[Panel]) -> String {
    let pitch = panels.iter().map(width).max().unwrap_or(0) + GUTTER.len();
    let shelves = panels.chunks((SCREEN_WIDTH / pitch).max(1)).map(|shelf| {
        let blocks: Vec<_> = shelf.iter().map(lines).collect();
        let height = blocks.iter().map(Vec::len).max().unwrap_or(0);
        let line = |index: usize| {
            let parts = shelf.iter().zip(&blocks).map(|(panel, block)| {
                block.get(index).cloned().unwrap_or_else(|| " ".repeat(width(panel)))
            });
            parts.collect::<Vec<_>>().join(GUTTER).trim_end().to_owned() + "\n"
        };
        (0..height).map(line).collect::<String>()
    });
    shelves.collect::<Vec<_>>().join("\n")
}

fn board_width(panel: &Panel) -> usize {
    let columns = panel.rules.size().columns;
    RANK_WIDTH + columns * if columns <= MOST_WIDE_SQUARES { 3 } else { 2 }
}

fn width(panel: &Panel) -> usize {
    board_width(panel).max(RANK_WIDTH + panel.caption.chars().count())
}

/// The lines of a panel, all of one width on the screen.
fn lines(panel: &Panel) -> Vec<String> {
    let (Size { rows, columns }, width, dim) =
        (panel.rules.size(), width(panel), Style::new().dimmed());
    let lead = if columns <= MOST_WIDE_SQUARES { " " } else { "" };
    let indented = |text: &str| format!("{:width$}", format!("{:RANK_WIDTH$}{text}", ""));
    let padding = " ".repeat(width - board_width(panel));
    let mut lines = Vec::new();
    if !panel.caption.is_empty() {
        lines.push(indented(&panel.caption));
    }
    for row in 0..rows {
        let squares = (0..columns).map(|column| {
            let (letter, style) = look(panel, Square::new(row, column));
            format!("{style}{lead}{letter} {style:#}")
        });
        let (rank, squares) = (rows - row, squares.collect::<String>());
        lines.push(format!("{dim}{rank:>2}{dim:#} {squares}{padding}"));
    }
    let files = (0..columns).map(|column| format!("{lead}{:2}", Square::new(0, column).file()));
    lines.push(format!("{dim}{}{dim:#}", indented(&files.collect::<String>())));
    lines
}

fn look(panel: &Panel, square: Square) -> (char, Style) {
    let among = |squares: &[Square]| squares.binary_search(&square).is_ok();
    let region =
        panel.rules.regions().and_then(|regions| Some((regions.of(square)?, regions.names())));
    let (empty, plain) = match region {
        Some((number, names)) => (
            names[number].chars().last().unwrap_or('.').to_ascii_lowercase(),
            REGIONS[number % REGIONS.len()],
        ),
        // As in chess, the top left square is light.
        None => ('.', if (square.row() + square.column()) % 2 == 1 { DARK } else { LIGHT }),
    };
    let (letter, ink, ground) = match among(&panel.queens).then(|| panel.role(square)) {
        Some(Role::Plain) => ('Q', INK, plain),
        Some(Role::Added) => ('Q', ADDED, plain),
        Some(Role::Attacked) => ('Q', WHITE, ATTACK),
        None if among(&panel.blocked) => ('!', INK, BLOCKED),
        None if panel.rules.is_wall(square) => ('#', BLOCKED, INK),
        None => (empty, FAINT, plain),
    };
    let ground = if among(&panel.highlighted) && ground != ATTACK { HIGHLIGHT } else { ground };
    let style = Ansi256Color(ink).on(Ansi256Color(ground));
    (letter, if letter == 'Q' { style.bold() } else { style })
}
