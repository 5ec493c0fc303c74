//! A board to complete.

mod clue;

pub use clue::{Clue, Diagonal};

use crate::board::{
    Locate, Naming, Placement, Report, Rules, Solution, Square, Status, add_squares,
};
use crate::error::within_limit;
use crate::{Error, Result};

/// A board with given queens, blocked squares and excluded diagonals: its [`Clue`]s.
///
/// The clues may contradict each other. Such an instance is impossible, not malformed.
///
/// ```
/// use queenside::complete::{Diagonal, Instance};
///
/// let instance = Instance::new(8)?
///     .with_queens([(4, 1), (3, 3)])?
///     .with_blocked([(0, 0)])?
///     .with_excluded([Diagonal::Sum(14)])?;
/// assert_eq!(instance.clues().count(), 4);
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instance {
    rules: Rules,
    queens: Vec<Square>,
    blocked: Vec<Square>,
    excluded: Vec<Diagonal>,
    /// The puzzle's own clues, in order, once a player's are told from them.
    fixed: Option<Vec<Clue>>,
}

/// What [`Instance::verify`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// That of the board, unless it breaks a clue and so is invalid.
    pub status: Status,
    /// What the board is by itself.
    pub report: Report,
    /// The clues that it does not keep.
    pub broken_clues: Vec<Clue>,
}

impl Instance {
    /// The most rows that an instance may have under the standard rules.
    pub const MAX_N: usize = 100_000_000;

    /// A board with no clues.
    pub fn new(rules: impl Into<Rules>) -> Result<Self> {
        let rules = rules.into();
        rules.check_size(Self::MAX_N)?;
        let (queens, blocked, excluded) = Default::default();
        Ok(Self { rules, queens, blocked, excluded, fixed: None })
    }

    /// The same clues, under its own rules [joined](Rules::joined) with these.
    pub fn under(self, rules: &Rules) -> Result<Self> {
        let rules = self.rules.joined(rules)?;
        rules.check_pieces(self.queens.iter().copied())?;
        if !self.excluded.is_empty() {
            rules.standard_for("an excluded diagonal")?;
        }
        Ok(Self { rules, ..self })
    }

    /// The same instance with these queens as well.
    pub fn with_queens(mut self, squares: impl IntoIterator<Item: Locate>) -> Result<Self> {
        add_squares(&mut self.queens, squares, self.rules.size())?;
        self.rules.check_pieces(self.queens.iter().copied())?;
        Ok(self)
    }

    /// The same instance with these squares blocked as well.
    pub fn with_blocked(mut self, squares: impl IntoIterator<Item: Locate>) -> Result<Self> {
        add_squares(&mut self.blocked, squares, self.rules.size())?;
        Ok(self)
    }

    /// The same instance with these diagonals excluded as well.
    pub fn with_excluded(mut self, diagonals: impl IntoIterator<Item = Diagonal>) -> Result<Self> {
        for diagonal in diagonals {
            let n = self.rules.standard_for("an excluded diagonal")?;
            if diagonal.squares(n).len() == 0 {
                return Err(Error::Invalid(format!("{diagonal:?} is off the {n} x {n} board")));
            }
            self.excluded.push(diagonal);
        }
        Ok(self)
    }

    /// The same puzzle after a player has added queens and ruled squares out. An explanation blames
    /// those, and not the clues that it had before any play. An empty board is no puzzle.
    pub fn played(
        mut self,
        queens: impl IntoIterator<Item = Square>,
        blocked: impl IntoIterator<Item = Square>,
    ) -> Result<Self> {
        let (mut queens, mut blocked) =
            (queens.into_iter().peekable(), blocked.into_iter().peekable());
        let is_puzzle = self.clues().next().is_some() || self.rules.regions().is_some();
        if self.fixed.is_none() && is_puzzle && queens.peek().or(blocked.peek()).is_some() {
            let own = self.clues().collect();
            self.fixed.insert(own).sort_unstable();
        }
        self.with_queens(queens)?.with_blocked(blocked)
    }

    /// Whether a clue is the puzzle's own, if that is known.
    pub(crate) fn is_fixed(&self, clue: Clue) -> Option<bool> {
        self.fixed.as_ref().map(|own| own.binary_search(&clue).is_ok())
    }

    /// Keeps only the first `count` excluded diagonals, which is how published lists are used.
    pub fn first_diagonals(mut self, count: usize) -> Result<Self> {
        let listed = self.excluded.len();
        if count > listed {
            return Err(Error::Invalid(format!(
                "the first {count} diagonals were asked for, but the instance lists {listed}"
            )));
        }
        self.excluded.truncate(count);
        Ok(self)
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of rows.
    pub fn n(&self) -> usize {
        self.rules.size().rows
    }

    /// The given queens, in reading order.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// The blocked squares, in reading order. Excluded diagonals are not among them.
    pub fn blocked(&self) -> &[Square] {
        &self.blocked
    }

    /// The excluded diagonals, in the order given.
    pub fn excluded(&self) -> &[Diagonal] {
        &self.excluded
    }

    /// The queens, then the blocked squares, then the excluded diagonals.
    pub fn clues(&self) -> impl Iterator<Item = Clue> {
        (self.queens.iter().copied().map(Clue::Queen))
            .chain(self.blocked.iter().copied().map(Clue::Blocked))
            .chain(self.excluded.iter().copied().map(Clue::Excluded))
    }

    /// The instance as a board, its diagonals spelt out as blocked squares. It fails if a queen
    /// stands on one of those, which a board cannot show.
    pub fn to_placement(&self) -> Result<Placement> {
        if let Some([Clue::Queen(queen), Clue::Blocked(_) | Clue::Excluded(_)]) = self.trespass() {
            return Err(Error::Invalid(format!(
                "{} is blocked and has a queen, which only a format for instances can hold, such as essence",
                queen.name(self.n())
            )));
        }
        Placement::new(&self.rules, self.queens.iter().copied())?.with_blocked(self.closed()?)
    }

    /// The squares that are blocked or on an excluded diagonal, some perhaps twice. It fails if the
    /// diagonals cover more than 20,000,000.
    pub fn closed(&self) -> Result<Vec<Square>> {
        let lengths = self.excluded.iter().map(|diagonal| diagonal.squares(self.n()).len());
        let covered = lengths.fold(0, usize::saturating_add);
        within_limit("the number of squares on excluded diagonals", covered, 20_000_000)?;
        Ok(self.closed_squares().collect())
    }

    /// Every square that is blocked or on an excluded diagonal. Some may come more than once.
    pub(crate) fn closed_squares(&self) -> impl Iterator<Item = Square> {
        let along = self.excluded.iter().flat_map(|diagonal| diagonal.squares(self.n()));
        self.blocked.iter().copied().chain(along)
    }

    /// Checks a board, and that it keeps every clue. It is held to the instance's rules, and is an
    /// error if it has another size, or rules of its own beyond those.
    ///
    /// ```
    /// use queenside::board::Status;
    ///
    /// let instance = queenside::complete::Instance::new(4)?.with_blocked(["b4"])?;
    /// assert_eq!(instance.verify(&"3 1 4 2".parse()?)?.status, Status::Solution);
    /// assert_eq!(instance.verify(&"2 4 1 3".parse()?)?.status, Status::Invalid);
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn verify(&self, board: &Placement) -> Result<Verdict> {
        let broken_clues = self.broken_clues(board)?;
        let report = if *board.rules() == self.rules {
            board.verify()
        } else if board.rules().joined(&self.rules)? == self.rules {
            board.clone().under(&self.rules)?.verify()
        } else {
            return Err(Error::Invalid(
                "the board was written under rules that the instance lacks".into(),
            ));
        };
        let status = if broken_clues.is_empty() { report.status } else { Status::Invalid };
        Ok(Verdict { status, report, broken_clues })
    }

    pub(crate) fn broken_clues(&self, board: &Placement) -> Result<Vec<Clue>> {
        let (size, own) = (board.rules().size(), self.rules.size());
        if size != own {
            return Err(Error::Invalid(format!("the board is {size}, but the instance is {own}")));
        }
        if self.clues().next().is_none() {
            return Ok(Vec::new());
        }
        let taken = |squares: &[Square]| {
            // Both lists are in reading order.
            let mut queens = board.queens().peekable();
            let is_taken = |square: &Square| {
                while queens.next_if(|queen| queen < square).is_some() {}
                queens.peek() == Some(square)
            };
            squares.iter().map(is_taken).collect::<Vec<_>>()
        };
        let excluded = self.sorted_diagonals();
        let mut crossed: Vec<_> = (board.queens().flat_map(Diagonal::through))
            .filter(|diagonal| excluded.binary_search(diagonal).is_ok())
            .collect();
        crossed.sort_unstable();
        crossed.dedup();

        let missing = self.queens.iter().zip(taken(&self.queens)).filter(|(_, taken)| !taken);
        let trodden = self.blocked.iter().zip(taken(&self.blocked)).filter(|(_, taken)| *taken);
        Ok((missing.map(|(&square, _)| Clue::Queen(square)))
            .chain(trodden.map(|(&square, _)| Clue::Blocked(square)))
            .chain(crossed.into_iter().map(Clue::Excluded))
            .collect())
    }

    /// Two clues that contradict each other outright, if there are any: two queens on one line, or
    /// a queen and the clue that rules out her square.
    pub fn clash(&self) -> Option<[Clue; 2]> {
        let queens = Placement::new(&self.rules, self.queens.iter().copied()).ok()?;
        let attack = queens.attacks().next();
        attack.map(|pair| [pair.first, pair.second].map(Clue::Queen)).or_else(|| self.trespass())
    }

    fn trespass(&self) -> Option<[Clue; 2]> {
        let queens = Placement::new(&self.rules, self.queens.iter().copied()).ok()?;
        let broken = *self.broken_clues(&queens).ok()?.first()?;
        let queen = self.queens.iter().find(|&&queen| broken.rules_out(queen))?;
        Some([Clue::Queen(*queen), broken])
    }

    pub(crate) fn from_clues(
        rules: impl Into<Rules>,
        clues: impl IntoIterator<Item = Clue>,
    ) -> Result<Self> {
        let (mut queens, mut blocked, mut excluded) = (Vec::new(), Vec::new(), Vec::new());
        for clue in clues {
            match clue {
                Clue::Queen(square) => queens.push(square),
                Clue::Blocked(square) => blocked.push(square),
                Clue::Excluded(diagonal) => excluded.push(diagonal),
            }
        }
        Self::new(rules)?.with_queens(queens)?.with_blocked(blocked)?.with_excluded(excluded)
    }

    /// The given queens and `added`, once checked as a solution and against every clue.
    pub(crate) fn finished_by(&self, mut added: Vec<Square>) -> Result<Solution> {
        added.extend(&self.queens);
        let solution = Placement::new(&self.rules, added).and_then(Solution::try_from);
        self.kept_by(solution.map_err(|fault| Error::SelfCheck(fault.to_string()))?)
    }

    pub(crate) fn kept_by(&self, solution: Solution) -> Result<Solution> {
        let ignored =
            |clue: &Clue| format!("the board ignores {}", clue.words(Naming::chess(self.n())));
        let broken = self.broken_clues(solution.placement())?;
        broken.first().map_or(Ok(solution), |clue| Err(Error::SelfCheck(ignored(clue))))
    }

    /// A test for squares that are no walls, and neither blocked nor on an excluded diagonal.
    pub(crate) fn open_squares(&self) -> impl Fn(Square) -> bool {
        let excluded = self.sorted_diagonals();
        move |square| {
            let is_excluded = |diagonal| excluded.binary_search(diagonal).is_ok();
            self.blocked.binary_search(&square).is_err()
                && !self.rules.is_wall(square)
                && !Diagonal::through(square).iter().any(is_excluded)
        }
    }

    fn sorted_diagonals(&self) -> Vec<Diagonal> {
        let mut excluded = self.excluded.clone();
        excluded.sort_unstable();
        excluded
    }
}

impl TryFrom<&Placement> for Instance {
    type Error = Error;

    fn try_from(board: &Placement) -> Result<Self> {
        Self::new(board.rules())?
            .with_queens(board.queens())?
            .with_blocked(board.blocked().to_vec())
    }
}
