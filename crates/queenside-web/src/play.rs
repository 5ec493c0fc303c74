//! A board that somebody is playing on.

use std::collections::BTreeSet;

use queenside::board::{Placement, Square, Status};
use queenside::complete::{Clue, Grade, Hint, Instance};
use queenside::notation::{Format, Item, Reader, Skipped, Writer};
use queenside::{Control, Error, Result};
use queenside_draw::picture::Picture;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// More lines than this would hide the board.
const ATTACKS_DRAWN: usize = 300;

/// Squares are numbered from 0 in reading order.
#[derive(Default, Deserialize, Serialize)]
pub struct Board {
    n: usize,
    queens: Vec<usize>,
    blocked: Vec<usize>,
}

fn numbered(n: usize, squares: impl IntoIterator<Item = Square>) -> Vec<usize> {
    squares.into_iter().map(|square| square.row() * n + square.column()).collect()
}

impl Board {
    pub fn of(board: &Placement) -> Self {
        let (n, blocked) = (board.n(), board.blocked().iter().copied());
        Self { n, queens: numbered(n, board.queens()), blocked: numbered(n, blocked) }
    }

    fn square(&self, at: usize) -> Square {
        Square::new(at / self.n, at % self.n)
    }

    fn placement(&self) -> Result<Placement> {
        let [queens, blocked] =
            [&self.queens, &self.blocked].map(|squares| squares.iter().map(|&at| self.square(at)));
        Placement::new(self.n, queens)?.with_blocked(blocked)
    }

    pub fn instance(&self) -> Result<Instance> {
        Instance::try_from(&self.placement()?)
    }

    /// What can be seen without a search.
    pub fn look(&self) -> Result<Value> {
        let (n, board) = (self.n, self.placement()?);
        let under_attack = board.attacks().flat_map(|pair| [pair.first, pair.second]);
        let attacked = BTreeSet::from_iter(board.attacked()?.into_iter().chain(under_attack));
        let attacks = board.attacks().take(ATTACKS_DRAWN);
        let report = board.verify();
        Ok(json!({
            "files": Vec::from_iter((0..n).map(|at| self.square(at).file())),
            "attacked": numbered(n, attacked),
            "attacks": Value::from_iter(attacks.map(|pair| numbered(n, [pair.first, pair.second]))),
            "attackingPairs": report.attacking_pairs,
            "isSolution": report.status == Status::Solution,
            "fen": Writer::new(Format::Fen).to_text(&board)?,
        }))
    }

    pub fn hint(&self, control: &Control) -> Result<Value> {
        let (n, hint) = (self.n, self.instance()?.hint(control)?);
        let (about, line, forced, step) = match &hint {
            Hint::Step(step) => {
                let kind = if matches!(step.clue(), Clue::Queen(_)) { "queen" } else { "block" };
                (vec![step.square()], step.line_squares(), step.forced_queens(), Some(kind))
            }
            Hint::DeadEnd(why) => {
                let square = |clue: &Clue| {
                    if let Clue::Queen(at) | Clue::Blocked(at) = *clue { Some(at) } else { None }
                };
                let blamed = why.take_back().iter().filter_map(square).collect();
                (blamed, why.starved_line(), why.forced_queens(), None)
            }
            Hint::Solved => Default::default(),
        };
        let [about, line, forced] = [about, line, forced].map(|squares| numbered(n, squares));
        let text = hint.to_string();
        Ok(json!({"text": text, "step": step, "about": about, "line": line, "forced": forced}))
    }

    pub fn write(&self, format: &str) -> Result<String> {
        let board = self.placement()?;
        if format == "svg" {
            Ok(Picture::new(&board).svg())
        } else {
            Writer::new(format.parse()?).to_text(&board)
        }
    }
}

pub fn read(reader: &Reader, text: &str) -> Result<Value> {
    let Item { value, skipped, .. } = Item::only(reader.instances(text));
    let (instance, most) = (value?, Grade::MAX_N);
    let n = instance.rules().standard_for("Play")?;
    if !(1..=most).contains(&n) {
        return Err(Error::Invalid(format!("the board has {n} rows, and Play takes 1 to {most}")));
    }
    let taken = |title: &Skipped| format!("line {} is taken as a title", title.line);
    let warnings = Vec::from_iter(skipped.iter().map(taken));
    Ok(json!({"board": Board::of(&instance.to_placement()?), "warnings": warnings}))
}
