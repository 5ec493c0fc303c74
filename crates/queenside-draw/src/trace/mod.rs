//! A recorded search, as a page that replays it or as a picture of its tree.

mod page;
mod tree;

use queenside::request::Recording;
use queenside::{Error, Result, find, search};

/// The page of either kind of search.
pub fn page(recording: &Recording) -> String {
    page::page(&record(recording))
}

/// A script that defines the element `<search-player>`, which replays [records](record) side by side.
pub fn player() -> String {
    page::player()
}

/// The JSON that a [player] takes.
pub fn record(recording: &Recording) -> String {
    match recording {
        Recording::Tree(trace) => page::of_search(trace),
        Recording::Moves(moves) => page::of_moves(moves),
    }
}

/// Its [tree](svg), if it has one.
pub fn tree(recording: &Recording) -> Result<String> {
    match recording {
        Recording::Tree(trace) => Ok(svg(trace)),
        Recording::Moves(_) => Err(Error::Invalid("only backtracking has a tree to draw".into())),
    }
}

/// One HTML file that needs no other, with the board and the search tree at every step.
pub fn html(trace: &search::Trace) -> String {
    page::page(&page::of_search(trace))
}

/// The same for a local or genetic search: each move with its reason, and the conflicts over time.
pub fn moves_html(trace: &find::Moves) -> String {
    page::page(&page::of_moves(trace))
}

/// The search tree as an SVG document in the shape of a slide.
///
/// Its nodes are boards, numbered circles or the ends of lines, as far as there is room.
pub fn svg(trace: &search::Trace) -> String {
    tree::Slide::new(trace).to_string()
}

fn title(n: usize, method: &str) -> String {
    format!("{n} {}, {method}", if n == 1 { "queen" } else { "queens" })
}
