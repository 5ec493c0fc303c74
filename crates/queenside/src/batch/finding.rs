//! The verdict on a board that was read, and its faults in words.

use super::Judgement;
use crate::board::{Attack, Line, Placement, Report, Square, Status};
use crate::complete::Clue;
use crate::notation::{Base, Item, Reader};
use crate::{Instance, Result};

const CLUES_NAMED: usize = 10;

/// A board, and what checking it found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The board as it was read.
    pub board: Placement,
    /// The verdict. A board that breaks a clue is invalid.
    pub status: Status,
    /// What holds of the board by itself.
    pub report: Report,
    /// The clues that it does not keep, or `None` if there is no instance.
    pub broken_clues: Option<Vec<Clue>>,
    /// Whether its numbers were taken as 1-based. The other base would name other squares.
    pub is_base_assumed: bool,
}

impl Finding {
    /// Checks a text that is one answer, such as a model's reply in a data set.
    ///
    /// ```
    /// use queenside::batch::Finding;
    /// use queenside::notation::{Extract, Reader};
    ///
    /// let reader = Reader::new().n(4).extract(Extract::Last);
    /// let finding = Finding::of_answer("So the queens are on b4, d3, c2, a1.", &reader, None)?;
    /// assert_eq!(finding.faults(None).next().unwrap(), "d3 and c2 share an anti-diagonal");
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn of_answer(text: &str, reader: &Reader, instance: Option<&Instance>) -> Result<Self> {
        Self::of(
            Item::only(Self::reader(reader, instance).one_answer().read_all(text).items()),
            instance,
        )
    }

    /// Attacks are the same in either base, but the squares of an instance are not.
    pub(super) fn reader(reader: &Reader, instance: Option<&Instance>) -> Reader {
        match instance {
            Some(instance) => reader.or_n(instance.n()),
            None => reader.fallback_base(Base::One),
        }
    }

    pub(super) fn of(item: Item, instance: Option<&Instance>) -> Result<Self> {
        let (board, is_base_assumed) = (item.value?, item.is_base_assumed);
        let (status, report, broken_clues) =
            match instance.map(|instance| instance.verify(&board)).transpose()? {
                Some(found) => (found.status, found.report, Some(found.broken_clues)),
                None => {
                    let report = board.verify();
                    (report.status, report, None)
                }
            };
        Ok(Self { board, status, report, broken_clues, is_base_assumed })
    }

    /// The first attacks, and then the first broken clues, in words.
    pub fn faults(&self, base: Option<Base>) -> impl Iterator<Item = String> {
        self.attacks(base).chain(self.broken())
    }

    /// The first attacks in words. Squares are pairs if a base is given or n is past 26, unless
    /// there is an instance, whose clues are always named as in chess.
    pub fn attacks(&self, base: Option<Base>) -> impl Iterator<Item = String> {
        let n = self.board.n();
        let base = base.or((n > 26).then_some(Base::One)).filter(|_| self.broken_clues.is_none());
        let name = move |square: Square| match base {
            Some(base) => format!("({},{})", square.row + base as u32, square.column + base as u32),
            None => square.name(n),
        };
        self.report.attacks.iter().map(move |&Attack { first, second, line, .. }| {
            let article = if line == Line::AntiDiagonal { "an" } else { "a" };
            format!("{} and {} share {article} {line}", name(first), name(second))
        })
    }

    /// The first broken clues in words.
    pub fn broken(&self) -> impl Iterator<Item = String> {
        self.broken_clues.iter().flatten().take(CLUES_NAMED).map(|clue| {
            match (clue, clue.describe(self.board.n())) {
                (Clue::Queen(_), queen) => format!("{queen} is missing"),
                (_, closed) => format!("{closed} holds a queen"),
            }
        })
    }
}

impl Judgement for Finding {
    fn verdict(&self) -> &'static str {
        self.status.name()
    }
}
