//! A board that somebody is playing on.

use queenside::board::{Square, Status};
use queenside::complete::{Clue, Generator, Grade, Hint, Kind};
use queenside::notation::{Base, Format, Item, Reader, Skipped, Writer};
use queenside::{Control, Error, Instance, Outcome, Placement, Result};
use queenside_draw::picture::Picture;
use serde::Deserialize;
use serde_json::{Value, json};

/// More lines than this would hide the board.
const ATTACKS_DRAWN: usize = 300;

/// Squares are numbered from 0 in reading order.
#[derive(Deserialize)]
pub struct Board {
    n: usize,
    queens: Vec<usize>,
    blocked: Vec<usize>,
}

fn numbered(n: usize, squares: impl IntoIterator<Item = Square>) -> Vec<usize> {
    squares.into_iter().map(|square| square.row as usize * n + square.column as usize).collect()
}

pub fn for_the_page(board: &Placement) -> Value {
    let (n, blocked) = (board.n(), board.blocked().iter().copied());
    json!({"n": n, "queens": numbered(n, board.queens()), "blocked": numbered(n, blocked)})
}

impl Board {
    fn square(&self, at: usize) -> Square {
        Square::new((at / self.n) as u32, (at % self.n) as u32)
    }

    fn placement(&self) -> Result<Placement> {
        let [queens, blocked] =
            [&self.queens, &self.blocked].map(|squares| squares.iter().map(|&at| self.square(at)));
        Placement::new(self.n, queens)?.with_blocked(blocked)
    }

    fn instance(&self) -> Result<Instance> {
        Instance::try_from(&self.placement()?)
    }

    /// What can be seen without a search.
    pub fn look(&self) -> Result<Value> {
        let (n, board) = (self.n, self.placement()?);
        let is_attacked = |&at: &usize| {
            let square = self.square(at);
            board.queens().any(|queen| queen != square && Clue::Queen(queen).rules_out(square))
        };
        let attacks = board.attacks().take(ATTACKS_DRAWN);
        let report = board.verify();
        Ok(json!({
            "files": Vec::from_iter((0..n).map(|at| self.square(at).file())),
            "attacked": Vec::from_iter((0..n * n).filter(is_attacked)),
            "attacks": Value::from_iter(attacks.map(|pair| numbered(n, [pair.first, pair.second]))),
            "attackingPairs": report.attacking_pairs,
            "isSolution": report.status == Status::Solution,
            "fen": Writer::new(Format::Fen).to_text(&board)?,
        }))
    }

    pub fn finish(&self, control: &Control) -> Result<Value> {
        Ok(match self.instance()?.complete(control)?.outcome {
            Outcome::Solved(board) => {
                json!({"status": "solved", "queens": numbered(self.n, board.placement().queens())})
            }
            Outcome::Impossible => json!({"status": "impossible"}),
            Outcome::GaveUp(_) => json!({"status": "gaveUp"}),
        })
    }

    pub fn ways(&self, control: &Control) -> Result<Value> {
        match self.instance()?.count(control) {
            Err(Error::TimedOut) => Ok(Value::Null),
            total => Ok(total?.to_string().into()),
        }
    }

    pub fn hint(&self, control: &Control) -> Result<Value> {
        let (n, hint) = (self.n, self.instance()?.hint(control)?);
        let (about, line, forced, step) = match &hint {
            Hint::Step(step) => {
                let kind = if matches!(step.clue(), Clue::Queen(_)) { "queen" } else { "block" };
                (vec![step.square()], step.line_squares(), step.forced_queens(), Some(kind))
            }
            Hint::DeadEnd(why) => {
                let blamed = [why.clues().queens(), why.clues().blocked()].concat();
                (blamed, why.starved_line(), why.forced_queens(), None)
            }
            Hint::Solved => Default::default(),
        };
        let [about, line, forced] = [about, line, forced].map(|squares| numbered(n, squares));
        let text = hint.to_string();
        Ok(json!({"text": text, "step": step, "about": about, "line": line, "forced": forced}))
    }

    pub fn write(&self, format: &str) -> Result<Value> {
        let board = self.placement()?;
        if format == "svg" {
            return Ok(json!({"text": Picture::new(&board).svg(), "dropsBlocked": false}));
        }
        let format: Format = format.parse()?;
        let drops_blocked = !self.blocked.is_empty() && !format.shows_blocked();
        Ok(json!({"text": Writer::new(format).to_text(&board)?, "dropsBlocked": drops_blocked}))
    }
}

pub fn puzzle(n: usize, grade: &str, seed: u64, control: &Control) -> Result<Value> {
    let puzzle = Generator::new(Kind::Puzzle, n).grade(grade.parse()?).seed(seed);
    Ok(for_the_page(&puzzle.generate(control)?.to_placement()?))
}

/// Text in any notation, and what its reader is told.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Pasted {
    text: String,
    n: Option<usize>,
    base: Option<u8>,
    queen_mark: Option<char>,
    blocked_mark: Option<char>,
}

impl Pasted {
    pub fn read(self) -> Result<Value> {
        let base = self.base.map(|base| if base == 0 { Base::Zero } else { Base::One });
        let mut reader = self.n.into_iter().fold(Reader::new(), Reader::n);
        reader = base.into_iter().fold(reader, Reader::base);
        reader = self.queen_mark.into_iter().fold(reader, Reader::queen_mark);
        reader = self.blocked_mark.into_iter().fold(reader, Reader::blocked_mark);
        let Item { value, skipped, .. } = Item::only(reader.instances(&self.text));

        let taken = |title: &Skipped| format!("line {} is taken as a title", title.line);
        let (instance, mut warnings) = (value?, Vec::from_iter(skipped.iter().map(taken)));
        let (n, most) = (instance.n(), Grade::MAX_N);
        if !(1..=most).contains(&n) {
            return Err(Error::Invalid(format!(
                "the board has {n} rows, and Play takes 1 to {most}"
            )));
        }
        // A square of the page holds a queen or a block, so a queen on a block would pass unseen.
        let queens = Placement::new(n, instance.queens().iter().copied())?;
        for clue in instance.broken_clues(&queens)? {
            warnings.push(format!("a queen stands on {}, and hides it", clue.describe(n)));
        }
        Ok(json!({"board": for_the_page(&instance.to_placement()?), "warnings": warnings}))
    }
}
