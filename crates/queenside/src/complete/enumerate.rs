//! Counting and listing every completion.

use std::fmt;

use super::exact::{self, Solver, Spent, TURN, Team, TurnEnd};
use super::{Clue, Instance};
use crate::board::{Square, Symmetry};
use crate::general::Boards;
use crate::{Control, Result, Solution, count};

/// The colour split gains little from closed squares, so it wins only if this many in 100 are open.
const OPEN_FOR_COLOUR_SPLIT: u32 = 70;

impl Instance {
    /// The number of completions. It fails past the exact solver's
    /// [limit](Self::MAX_FREE_ROWS), and at the time limit.
    ///
    /// ```
    /// use queenside::complete::Instance;
    ///
    /// let puzzle = Instance::new(8)?.with_queens([(4, 1), (3, 3)])?;
    /// assert_eq!(puzzle.count(&queenside::Control::new())?, 2);
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn count(&self, control: &Control) -> Result<u128> {
        if let Some(boards) = self.general()? {
            return boards.count(control);
        }
        let Some(search) = self.search()? else { return Ok(0) };
        let mut team = Team::new(search);
        let mut total = u128::from(team.count());
        if team.is_exhausted() {
            return Ok(total);
        }
        if let Some(open_by_row) = self.open_by_row() {
            return count::on_open_squares(&open_by_row, control);
        }
        control.in_pool(|| {
            while !team.is_exhausted() {
                control.check()?;
                control.report(total as u64, None, "completions");
                team.grow_to(Team::size_for(rayon::current_num_threads(), self.free_rows()));
                total += u128::from(team.count());
            }
            Ok(total)
        })
    }

    /// Every completion, found lazily on the caller's thread. The order repeats from run to run, but
    /// is not lexicographic. It fails past the exact solver's [limit](Self::MAX_FREE_ROWS).
    ///
    /// ```
    /// use queenside::complete::Instance;
    ///
    /// let puzzle = Instance::new(8)?.with_queens([(6, 1), (4, 2), (2, 3), (0, 4)])?;
    /// let is_unique = puzzle.completions(&queenside::Control::new())?.take(2).count() == 1;
    /// assert!(is_unique);
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn completions(&self, control: &Control) -> Result<Completions> {
        let (instance, control) = (self.clone(), control.clone());
        let general = self.general()?;
        let search = if general.is_none() { self.search()? } else { None };
        Ok(Completions { search, general, instance, control, effort: Spent::default() })
    }

    /// A bit for each square that may hold a queen, if the colour split would count them faster.
    fn open_by_row(&self) -> Option<Vec<u32>> {
        let n = u32::try_from(self.n()).ok().filter(|&n| n <= u32::BITS)?;
        let is_open = |square: Square| {
            self.clues().all(|clue| clue == Clue::Queen(square) || !clue.rules_out(square))
        };
        let row =
            |row| (0..n).map(|column| u32::from(is_open(Square::at(row, column))) << column).sum();
        let rows: Vec<u32> = (0..n).map(row).collect();
        let open: u32 = rows.iter().map(|row| row.count_ones()).sum();
        (100 * open >= OPEN_FOR_COLOUR_SPLIT * n * n).then_some(rows)
    }

    /// The search for any rules but the standard ones.
    fn general(&self) -> Result<Option<Boards>> {
        let is_needed = self.rules().as_standard().is_none();
        is_needed.then(|| Boards::new(self, &[Symmetry::Identity], false)).transpose()
    }

    fn search(&self) -> Result<Option<Box<dyn Solver>>> {
        if self.clash().is_some() {
            return Ok(None);
        }
        Ok(exact::search_all(self.remainder()?))
    }
}

/// The completions of an instance, each one checked. An error from its [`Control`] ends the list.
pub struct Completions {
    instance: Instance,
    search: Option<Box<dyn Solver>>,
    general: Option<Boards>,
    control: Control,
    effort: Spent,
}

impl Iterator for Completions {
    type Item = Result<Solution>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(mut boards) = self.general.take() {
            let next = boards.try_next(&self.control);
            self.general = next.is_ok().then_some(boards);
            return next.transpose();
        }
        loop {
            let search = self.search.as_mut()?;
            if let Err(error) = self.control.check() {
                self.search = None;
                return Some(Err(error));
            }
            let limit = self.effort.work + TURN;
            match search.advance(&mut self.effort, limit) {
                TurnEnd::Found => {
                    return Some(self.instance.checked(search.queens(), &self.control));
                }
                TurnEnd::Exhausted => self.search = None,
                TurnEnd::Paused => self.control.report(self.effort.nodes, None, "nodes"),
            }
        }
    }
}

impl fmt::Debug for Completions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Completions").field("instance", &self.instance).finish_non_exhaustive()
    }
}
