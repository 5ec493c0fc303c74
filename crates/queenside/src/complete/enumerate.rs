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
    pub fn count(&self, control: &Control) -> Result<u128> {
        let mut team = match self.search()? {
            Search::Ended => return Ok(0),
            Search::General(boards) => return boards.count(control),
            Search::Standard(search) => Team::new(search),
        };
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
        Ok(Completions { search: self.search()?, instance, control, effort: Spent::default() })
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

    fn search(&self) -> Result<Search> {
        Ok(if self.rules().as_standard().is_none() {
            Search::General(Boards::new(self, &[Symmetry::Identity], false)?)
        } else if self.clash().is_some() {
            Search::Ended
        } else {
            exact::search_all(self.remainder()?).map_or(Search::Ended, Search::Standard)
        })
    }
}

enum Search {
    Standard(Box<dyn Solver>),
    General(Boards),
    Ended,
}

/// The completions of an instance, each one checked. An error from its [`Control`] ends the list.
pub struct Completions {
    instance: Instance,
    search: Search,
    control: Control,
    effort: Spent,
}

impl Completions {
    fn try_next(&mut self) -> Result<Option<Solution>> {
        let Self { instance, search, control, effort } = self;
        match search {
            Search::Ended => Ok(None),
            Search::General(boards) => boards.try_next(control),
            Search::Standard(search) => loop {
                control.check()?;
                match search.advance(effort, effort.work + TURN) {
                    TurnEnd::Found => return instance.checked(search.queens(), control).map(Some),
                    TurnEnd::Exhausted => return Ok(None),
                    TurnEnd::Paused => control.report(effort.nodes, None, "nodes"),
                }
            },
        }
    }
}

impl Iterator for Completions {
    type Item = Result<Solution>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.try_next().transpose();
        if !matches!(next, Some(Ok(_))) {
            self.search = Search::Ended;
        }
        next
    }
}

impl fmt::Debug for Completions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Completions").field("instance", &self.instance).finish_non_exhaustive()
    }
}
