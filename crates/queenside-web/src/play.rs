//! A board that somebody is playing on.

use std::collections::BTreeSet;

use queenside::board::{Placement, Regions, Rules, Square, Status};
use queenside::complete::{Clue, Grade, Hint, Instance};
use queenside::notation::{Item, Reader, Writer};
use queenside::{Control, Error, Remedy, Result};
use queenside_draw::picture::Picture;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// More lines than this would hide the board.
const ATTACKS_DRAWN: usize = 300;

/// Squares are numbered from 0 in reading order.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Board {
    pub n: usize,
    regions: Option<Regions>,
    queens: Vec<usize>,
    /// Those of the queens that are the puzzle's own.
    given: Vec<usize>,
    blocked: Vec<usize>,
}

fn numbered(n: usize, squares: impl IntoIterator<Item = Square>) -> Vec<usize> {
    squares.into_iter().map(|square| square.row() * n + square.column()).collect()
}

impl Board {
    pub fn of(board: &Placement) -> Self {
        let (n, blocked) = (board.n(), board.blocked().iter().copied());
        let (queens, regions) = (numbered(n, board.queens()), board.rules().regions().cloned());
        Self { n, regions, queens, given: Vec::new(), blocked: numbered(n, blocked) }
    }

    fn squares<'a>(&self, numbers: &'a [usize]) -> impl Iterator<Item = Square> + use<'a> {
        let n = self.n;
        numbers.iter().map(move |at| Square::new(at / n, at % n))
    }

    fn rules(&self) -> Result<Rules> {
        self.regions.iter().cloned().try_fold(Rules::new(self.n), Rules::with_regions)
    }

    fn placement(&self) -> Result<Placement> {
        Placement::new(self.rules()?, self.squares(&self.queens))?
            .with_blocked(self.squares(&self.blocked))
    }

    pub fn instance(&self) -> Result<Instance> {
        let played =
            Vec::from_iter(self.queens.iter().copied().filter(|queen| !self.given.contains(queen)));
        let puzzle = Instance::new(self.rules()?)?.with_queens(self.squares(&self.given))?;
        puzzle.played(self.squares(&played), self.squares(&self.blocked))
    }

    /// What can be seen without a search.
    pub fn look(&self) -> Result<Value> {
        let (n, board) = (self.n, self.placement()?);
        let under_attack = board.attacks().flat_map(|pair| [pair.first, pair.second]);
        let attacked = BTreeSet::from_iter(board.attacked()?.into_iter().chain(under_attack));
        let attacks = board.attacks().take(ATTACKS_DRAWN);
        let report = board.verify();
        Ok(json!({
            "files": Vec::from_iter((0..n).map(|at| Square::new(0, at).file())),
            "attacked": numbered(n, attacked),
            "attacks": Value::from_iter(attacks.map(|pair| numbered(n, [pair.first, pair.second]))),
            "attackingPairs": report.attacking_pairs,
            "isSolution": report.status == Status::Solution,
            "regions": self.regions.as_ref().map(|regions| Vec::from_iter(regions.rows().flatten())),
        }))
    }

    pub fn hint(&self, control: &Control) -> Result<Value> {
        let (n, hint) = (self.n, self.instance()?.hint(control)?);
        let (about, line, forced, mut struck, step) = match &hint {
            Hint::Step(step) => {
                let kind = if matches!(step.clue(), Clue::Queen(_)) { "queen" } else { "block" };
                (
                    step.squares().into(),
                    step.line_squares(),
                    step.forced_queens(),
                    step.ruled_out(),
                    Some(kind),
                )
            }
            Hint::DeadEnd(why) => {
                let blamed =
                    Vec::from_iter(why.take_back().iter().filter_map(|clue| clue.square()));
                (blamed, why.starved_line(), why.forced_queens(), why.ruled_out(), None)
            }
            Hint::Solved => Default::default(),
        };
        // What the queens that the reason supposes would take from the lines that it ends on.
        let supposed = about.first().filter(|_| step == Some("block")).into_iter().chain(&forced);
        let supposed = Placement::new(self.rules()?, supposed.copied())?;
        struck.extend(supposed.attacked()?.into_iter().filter(|at| line.contains(at)));
        let [about, line, forced, struck] =
            [about, line, forced, struck].map(|squares| numbered(n, squares));
        let text = format!("{hint:#}");
        Ok(
            json!({"text": text, "step": step, "about": about, "line": line, "forced": forced, "struck": struck}),
        )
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

/// Every board of a text. Squares that do not show their size are put on a board of `open` rows.
pub fn read(reader: &Reader, text: &str, open: usize) -> Result<Value> {
    let (mut boards, mut remarks) = (Vec::new(), Vec::new());
    for Item { value, label, skipped, .. } in reader.instances(text) {
        let instance = match value {
            Err(error) if open > 0 && error.remedy() == Some(Remedy::GiveSize) => {
                let mut again = read(&reader.n(open), text, 0).map_err(|_| error)?;
                again["remarks"] = json!([format!(
                    "the text gives no size, so it is on the {open} x {open} board that was open"
                )]);
                return Ok(again);
            }
            instance => instance?,
        };
        let (board, most) = (Board::of(&instance.to_placement()?), Grade::MAX_N);
        if !(1..=most).contains(&board.n) {
            return Err(Error::Invalid(format!(
                "the board has {} rows, and Play takes 1 to {most}",
                board.n
            )));
        } else if board.rules().ok().as_ref() != Some(instance.rules()) {
            instance.rules().standard_for("Play, with or without regions,")?;
        }
        remarks
            .extend(skipped.iter().map(|title| format!("line {} is taken as a title", title.line)));
        boards.push(json!({"label": label, "board": board}));
    }
    Ok(json!({"boards": boards, "remarks": remarks}))
}
