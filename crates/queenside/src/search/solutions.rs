//! The search as an iterator.

use std::iter::FusedIterator;

use super::Search;
use super::walk::{Halt, Walk};
use crate::numbers::torus_is_solvable;
use crate::{Control, Result, Solution};

/// The solutions of a [`Search`], each found when it is asked for.
///
/// On a large board one step can take very long; [`try_next`](Self::try_next) can be stopped.
#[derive(Clone, Debug)]
#[must_use]
pub struct Solutions {
    walk: Walk,
    search: Search,
    finished: bool,
}

impl Solutions {
    pub(super) fn new(search: Search) -> Self {
        Self {
            walk: Walk::new(search, 0..search.n),
            search,
            finished: search.wraps() && !torus_is_solvable(search.n),
        }
    }

    /// `first`, and all that follow it in lexicographic order.
    pub(crate) fn starting_at(first: &Solution) -> Self {
        let mut solutions = Self::new(Search::new(first.n()));
        solutions.walk.skip_to(first.columns());
        solutions
    }

    /// The next solution, unless `control` stops the search first. A later call carries on.
    ///
    /// ```
    /// use std::time::Duration;
    /// use queenside::{Control, Error};
    ///
    /// let control = Control::new().time_limit(Duration::from_millis(10));
    /// assert!(matches!(queenside::solutions(200)?.try_next(&control), Err(Error::TimedOut)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn try_next(&mut self, control: &Control) -> Result<Option<Solution>> {
        while !self.finished {
            control.check()?;
            match self.walk.advance(self.search.batch(), &mut ()) {
                Halt::Solution => {
                    self.finished = self.search.first;
                    return Solution::checked(self.walk.queens(), control).map(Some);
                }
                Halt::Paused => control.report(self.nodes(), None, "nodes"),
                Halt::Finished => self.finished = true,
            }
        }
        Ok(None)
    }

    /// The nodes visited so far: the empty board, and one for each queen placed.
    pub fn nodes(&self) -> u64 {
        self.walk.nodes()
    }
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        self.try_next(&Control::new()).expect("nothing stops it, and it yields only solutions")
    }
}

impl FusedIterator for Solutions {}
