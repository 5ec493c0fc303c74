//! The verdict on a board, and its faults in words.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::board::{Attack, Base, Line, Naming, Placement, Report, Rules, Status};
use crate::error::within_memory;
use crate::instance::{Clue, Instance};
use crate::notation::{Item, Reader};
use crate::{Error, Result};

const CLUES_NAMED: usize = 10;

/// How boards are to be read and checked.
#[derive(Clone, Debug, Default)]
pub struct Verify {
    /// How they are read.
    pub reader: Reader,
    /// The clues that they must keep.
    pub instance: Option<Instance>,
    /// In place of that, puzzles by their names in lower case. Each board goes with the one of its label.
    pub puzzles: BTreeMap<String, Instance>,
    /// Squares that are walls on every board, written as clues are.
    pub walls: Vec<String>,
    /// Words name squares by their numbers in this base. Otherwise they name them as chess does, up
    /// to n = 26 or with an instance.
    pub output_base: Option<Base>,
}

/// A board, and what checking it found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The verdict. A board that breaks a clue is invalid.
    pub status: Status,
    /// The size of the board, and any other rules.
    #[serde(flatten)]
    pub rules: Rules,
    /// The number of its queens.
    pub queens: usize,
    /// What holds of the board by itself.
    #[serde(flatten)]
    pub report: Report,
    /// How many clues it breaks, if there is an instance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub broken_clues: Option<usize>,
    /// The first ten of those, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faults: Option<Vec<String>>,
    /// The board as it was read.
    #[serde(skip)]
    pub board: Placement,
    /// Whether its numbers were taken as 1-based. The other base would name other squares.
    #[serde(skip)]
    pub is_base_assumed: bool,
    #[serde(skip)]
    naming: Naming,
}

impl Verify {
    /// Checks a text that is one answer, such as a model's reply in a data set.
    ///
    /// ```
    /// use queenside::notation::{Extract, Reader};
    /// use queenside::request::Verify;
    ///
    /// let verify = Verify { reader: Reader::new().n(4).extract(Extract::Last), ..Verify::default() };
    /// let finding = verify.answer("So the queens are on b4, d3, c2, a1.")?;
    /// assert_eq!(finding.detail().unwrap(), "d3 and c2 share an anti-diagonal");
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn answer(&self, text: &str) -> Result<Finding> {
        self.item(Item::only(self.settled_reader().one_answer().read_all(text).items()))
    }

    /// Checks a board.
    pub fn board(&self, board: Placement) -> Result<Finding> {
        self.against(board, self.instance.as_ref())
    }

    /// Takes the instances of a text: one for every board, or several that each have a name.
    pub fn hold_to(&mut self, instances: impl Iterator<Item = Item<Instance>>) -> Result<()> {
        let mut instances = instances.peekable();
        while let Some(Item { label, line, value, .. }) = instances.next() {
            let instance = value?;
            let rules = self.reader.walled(instance.rules(), &self.walls)?;
            let instance = instance.under(&rules)?;
            if self.puzzles.is_empty() && instances.peek().is_none() {
                self.instance = Some(instance);
            } else if label
                .is_none_or(|name| self.puzzles.insert(name.to_lowercase(), instance).is_some())
            {
                return Err(Error::Invalid(format!(
                    "line {line}: among several puzzles, each needs a name of its own"
                )));
            }
        }
        Ok(())
    }

    fn against(&self, board: Placement, instance: Option<&Instance>) -> Result<Finding> {
        let board =
            self.reader.walled(board.rules(), &self.walls).and_then(|rules| board.under(&rules))?;
        let (n, queens) = (board.n(), board.queens().len());
        let size = board.rules().size();
        within_memory(n, 2)?;
        let base = self.output_base.or((n > 26 && instance.is_none()).then_some(Base::One));
        let naming = Naming { n, base };
        let (status, report, broken) =
            match instance.map(|clues| clues.verify(&board)).transpose()? {
                Some(found) => (found.status, found.report, Some(found.broken_clues)),
                None => {
                    let report = board.verify();
                    (report.status, report, None)
                }
            };
        let fault = |clue: &Clue| {
            let is_queen = matches!(clue, Clue::Queen(_));
            clue.words(naming) + if is_queen { " is missing" } else { " holds a queen" }
        };
        let broken_clues = broken.as_ref().map(Vec::len);
        let faults = broken.map(|clues| clues.iter().take(CLUES_NAMED).map(fault).collect());
        let board = board.under(instance.map_or(&Rules::new(size), Instance::rules))?;
        let is_base_assumed = false;
        Ok(Finding {
            status,
            rules: board.rules().clone(),
            queens,
            report,
            broken_clues,
            faults,
            board,
            is_base_assumed,
            naming,
        })
    }

    /// Attacks are the same in either base, but the squares of an instance are not.
    pub(crate) fn settled_reader(&self) -> Reader {
        match &self.instance {
            Some(instance) => {
                let (mut reader, rules) = (self.reader, instance.rules());
                reader.variant.pieces = reader.variant.pieces.or(Some(rules.pieces()));
                reader.n(reader.n.unwrap_or(rules.size()))
            }
            None if !self.puzzles.is_empty() => {
                let mut sizes = self.puzzles.values().map(|puzzle| puzzle.rules().size());
                let mut reader = self.reader;
                reader.n =
                    reader.n.or(sizes.next().filter(|&first| sizes.all(|size| size == first)));
                reader
            }
            None if !self.walls.is_empty() => self.reader,
            None => self.reader.fallback_base(Base::One),
        }
    }

    pub(crate) fn item(&self, item: Item) -> Result<Finding> {
        let (board, name) = (item.value?, item.label.unwrap_or_default());
        // The other cells of a row, such as the solver's name, are in its label too.
        let named = |part: &str| self.puzzles.get(&part.trim().to_lowercase());
        let parts = Vec::from_iter(name.split([',', ':']).filter_map(named));
        let puzzle = named(&name).or(parts.first().copied().filter(|_| parts.len() == 1));
        if puzzle.is_none() && !self.puzzles.is_empty() {
            return Err(Error::Invalid(match parts.len() {
                0 if name.is_empty() => "this answer does not name its puzzle".into(),
                0 => format!("no puzzle is called {name}; give its whole name, as in Puzzle 1"),
                _ => format!("{name} names more than one puzzle"),
            }));
        }
        Ok(Finding {
            is_base_assumed: item.is_base_assumed,
            ..self.against(board, puzzle.or(self.instance.as_ref()))?
        })
    }
}

impl Finding {
    /// The first attacks in words.
    pub fn attacks(&self) -> impl Iterator<Item = String> {
        self.report.attacks.iter().map(|&Attack { first, second, line, .. }| {
            let how = match line {
                Line::AntiDiagonal => "share an anti-diagonal".into(),
                Line::Knight => "are a knight's move apart".into(),
                Line::Corner => "touch at a corner".into(),
                _ => format!("share a {line}"),
            };
            format!("{} and {} {how}", self.naming.of(first), self.naming.of(second))
        })
    }

    /// The first fault in words.
    pub fn detail(&self) -> Option<String> {
        self.attacks().chain(self.faults.iter().flatten().cloned()).next().or(self.surplus())
    }

    /// Says so if there are more pieces than the rules ask for, and nothing else shows it.
    pub fn surplus(&self) -> Option<String> {
        let wanted = Some(self.rules.pieces())
            .filter(|&wanted| wanted < self.queens && self.report.attacks.is_empty())?;
        Some(format!("the rules ask for only {wanted}"))
    }
}
