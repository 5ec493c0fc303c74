//! Lists of solutions and single ones, as the page draws them.

use queenside::complete::Grade;
use queenside::list::Listing;
use queenside::request::Solve;
use queenside::{Control, Error, Outcome, Result};
use queenside_draw::picture::Picture;
use serde_json::{Value, json};

use crate::play::Board;

/// A page of a list, or its last page for one that starts past the end.
pub fn list(listing: Listing, length: usize, control: &Control) -> Result<Value> {
    let mut cursor = match listing.boards(control) {
        Err(Error::PastTheEnd { len, .. }) => {
            let last = len.saturating_sub(1) / length as u128 * length as u128;
            return list(listing.skip(last), length, control);
        }
        cursor => cursor?,
    };
    let boards = std::iter::from_fn(|| cursor.try_next(control).transpose()).take(length);
    let entry = |board: queenside::board::Solution| {
        let orbit = Vec::from_iter(board.orbit().iter().map(|image| Board::of(image.placement())));
        json!({"board": Board::of(board.placement()), "orbit": orbit})
    };
    let entries = boards.map(|board| board.map(entry)).collect::<Result<Value>>()?;
    let is_last = cursor.try_next(control)?.is_none();
    Ok(json!({"from": listing.skip as u64 + 1, "entries": entries, "isLast": is_last}))
}

pub fn solve(solve: &Solve, as_text: bool, control: &Control) -> Result<Value> {
    let (n, run) = (solve.n.rows, solve.run(control)?);
    let board = match run.outcome {
        Outcome::Solved(board) => board,
        Outcome::Impossible => return Err(Error::NoSolution(n)),
        Outcome::GaveUp(why) => return Err(Error::OutOfTries(why.to_string())),
    };
    Ok(json!({
        "work": run.work,
        "unit": run.unit,
        "board": (n <= Grade::MAX_N).then(|| Board::of(board.placement())),
        "svg": Picture::from_columns(n, board.iter().copied()).svg(),
        "text": as_text.then(|| format!("{board}\n")),
    }))
}
