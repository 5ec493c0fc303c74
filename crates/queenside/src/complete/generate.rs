//! Random instances, and puzzles with one answer.

use std::ops::RangeInclusive;

use rand::seq::{SliceRandom, index};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::colouring::{self, colouring};
use super::{Diagonal, Grade, Instance, Steps};
use crate::board::{Rules, Square};
use crate::error::{require, within_limit, within_memory};
use crate::repair::Repair;
use crate::{Control, Error, Result, lines};

/// The puzzles that are made in search of one with the grade asked for.
const TRIES_FOR_A_GRADE: usize = 300;

/// What to generate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// Queens placed one at a time, each on a random safe square.
    ///
    /// If they keep running out of safe squares,
    /// as when nearly n are asked for, they are drawn from a random solution instead.
    Queens,
    /// Different squares, each equally likely to be blocked.
    #[default]
    Blocked,
    /// Different diagonals, each equally likely to be excluded. Any first few are such a draw too.
    Diagonals,
    /// Queens with exactly one completion.
    Puzzle,
    /// Coloured regions with exactly one solution.
    Regions,
}

crate::names::named!(Kind: "kind");

impl Kind {
    /// Whether its instances have exactly one answer, and so a grade.
    pub fn is_puzzle(self) -> bool {
        matches!(self, Self::Puzzle | Self::Regions)
    }

    /// The sizes at which a puzzle of this grade is readily made. Smaller boards have few, or none.
    pub fn sizes(self, grade: Grade) -> RangeInclusive<usize> {
        let (least, most) = match self {
            Self::Regions => ([4, 4, 5, 8], colouring::MAX_N),
            _ => ([4, 5, 6, 10], Grade::MAX_N),
        };
        least[grade as usize]..=most
    }
}

/// A puzzle, the queens that its answer adds, and its steps if they had to be found.
type Made = (Instance, Vec<Square>, Option<Steps>);

/// Makes random instances. One seed gives one instance, on any platform and with any threads.
#[derive(Clone, Copy, Debug, Default, serde::Deserialize, derive_setters::Setters)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[setters(strip_option)]
#[must_use]
pub struct Generator {
    /// What the clues are.
    #[cfg_attr(feature = "clap", arg(ignore_case = true))]
    pub kind: Kind,
    /// The size of the board.
    pub n: usize,
    /// The number of queens, squares or diagonals [default: where roughly half can be completed].
    #[cfg_attr(feature = "clap", arg(long, value_name = "K"))]
    pub size: Option<usize>,
    /// For a puzzle, the reasoning that it is to need.
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true))]
    pub grade: Option<Grade>,
    /// Makes the result repeatable [default: drawn, and reported].
    #[cfg_attr(feature = "clap", arg(long, value_name = "S"))]
    pub seed: Option<u64>,
}

impl Generator {
    /// The most clues that an instance may be given.
    pub const MAX_SIZE: usize = 10_000_000;

    /// Instances on an n x n board. For a puzzle, n is at most [`Instance::MAX_FREE_ROWS`], and for
    /// regions 15.
    pub fn new(kind: Kind, n: usize) -> Self {
        Self { kind, n, ..Self::default() }
    }

    /// Makes the instance. A small board may have no puzzle of the harder grades, and then the result is
    /// [`Error::OutOfTries`].
    pub fn generate(&self, control: &Control) -> Result<Instance> {
        let (n, empty) = (self.n, Instance::new(self.n)?);
        self.check(false)?;
        let random = &mut Random::seed_from_u64(control.seed(self.seed));
        match self.kind {
            Kind::Queens => {
                let size = self.size_within("queens", n, n.saturating_sub((11 * n / 2).isqrt()))?;
                empty.with_queens(safe_queens(n, size, random, control)?)
            }
            Kind::Blocked => {
                let squares = n.saturating_mul(n);
                let open = n * (810 * n as u64 / (n as u64 + 6)) as usize / 100;
                let size = self.size_within("squares", squares, squares.saturating_sub(open))?;
                let square = |at: usize| Square::at((at / n) as u32, (at % n) as u32);
                empty.with_blocked(index::sample(random, squares, size).into_iter().map(square))
            }
            Kind::Diagonals => {
                let diagonals = (4 * n).saturating_sub(2);
                let size =
                    self.size_within("diagonals", diagonals, (11 * n / 10).saturating_sub(4))?;
                let diagonal =
                    |at: usize| Diagonal::from_numbered([at as i64 / 2, at as i64 % 2], n);
                empty
                    .with_excluded(index::sample(random, diagonals, size).into_iter().map(diagonal))
            }
            Kind::Puzzle | Kind::Regions => Ok(self.puzzle(random, control)?.0),
        }
    }

    pub(super) fn check(&self, wants_steps: bool) -> Result<()> {
        require(
            self.kind.is_puzzle() || self.grade.is_none() && !wants_steps,
            "only a puzzle, or regions, has a `grade` and steps",
        )?;
        match self.kind {
            Kind::Puzzle | Kind::Regions if self.size.is_some() => {
                Err(Error::Invalid("a puzzle takes no size".into()))
            }
            Kind::Regions if self.n < 4 => {
                Err(Error::Invalid("a puzzle of regions has at least 4 rows".into()))
            }
            Kind::Regions => within_limit("n for regions", self.n, colouring::MAX_N),
            Kind::Puzzle if self.grade.is_some() || wants_steps => {
                within_limit("n for a graded puzzle", self.n, Grade::MAX_N)
            }
            Kind::Puzzle => within_limit("n for a puzzle", self.n, Instance::MAX_FREE_ROWS),
            _ => Ok(()),
        }
    }

    pub(super) fn puzzle(&self, random: &mut Random, control: &Control) -> Result<Made> {
        let Self { n, grade, .. } = *self;
        // Most tries at regions are soon thrown away.
        let tries =
            if self.kind == Kind::Regions { 20 * TRIES_FOR_A_GRADE } else { TRIES_FOR_A_GRADE };
        let level = |regions| Instance::new(Rules::new(n).with_regions(regions)?);
        let rating = &|(regions, answer)| {
            let steps = level(regions)?.steps_to_the_only(answer, control)?;
            Ok((steps.grade(), steps.score()))
        };
        for _ in 0..tries {
            control.check()?;
            let (puzzle, answer) = if self.kind == Kind::Regions {
                let Some((regions, answer)) = colouring(n, grade, rating, random)? else {
                    continue;
                };
                (level(regions)?, answer)
            } else {
                thinned(n, grade.unwrap_or(Grade::Expert), random, control)?
            };
            if self.kind == Kind::Puzzle && grade.is_none() {
                return Ok((puzzle, answer, None));
            }
            // Steps with no search in them prove that there is no other answer.
            let steps = puzzle.steps_to_the_only(answer.clone(), control)?;
            if grade.is_none_or(|grade| steps.grade() == Some(grade))
                && (self.kind == Kind::Puzzle || !steps.need_a_search())
            {
                return Ok((puzzle, answer, Some(steps)));
            }
        }
        let grade = grade.map_or("such".into(), |grade| grade.to_string());
        Err(Error::OutOfTries(format!(
            "no {grade} puzzle turned up in {tries} tries on {n} x {n}; a larger board has more"
        )))
    }

    fn size_within(&self, things: &str, most: usize, default: usize) -> Result<usize> {
        let (n, size) = (self.n, self.size.unwrap_or(default));
        if size > most {
            let message = format!("the size is {size}, but {n} x {n} has room for {most} {things}");
            return Err(Error::Invalid(message));
        }
        within_limit("the number of clues", size, Self::MAX_SIZE).map(|()| size)
    }
}

fn safe_queens(
    n: usize,
    size: usize,
    random: &mut Random,
    control: &Control,
) -> Result<Vec<Square>> {
    for _ in 0..(1_000_000 / (n + 1)).clamp(1, 1000) {
        if let Some(queens) = try_safe_queens(n, size, random, control)? {
            return Ok(queens);
        }
    }
    let mut queens = shuffled_solution(n, random, control)?;
    queens.truncate(size);
    Ok(queens)
}

fn try_safe_queens(
    n: usize,
    size: usize,
    random: &mut Random,
    control: &Control,
) -> Result<Option<Vec<Square>>> {
    within_memory(3 * n + 2 * size, 4)?;
    let [mut rows, mut columns] = [(); 2].map(|()| (0..n as u32).collect::<Vec<_>>());
    let mut taken = vec![false; 4 * n];
    let (mut queens, mut misses) = (Vec::new(), 0);
    while queens.len() < size {
        let free = rows.len();
        let [row, column] = [(); 2].map(|()| random.random_range(0..free as u32) as usize);
        let diagonals = lines::in_one_table(n, rows[row] as usize, columns[column] as usize);
        if diagonals.iter().all(|&diagonal| !taken[diagonal]) {
            diagonals.iter().for_each(|&diagonal| taken[diagonal] = true);
            queens.push(Square::at(rows.swap_remove(row), columns.swap_remove(column)));
            misses = 0;
            if queens.len() % 4096 == 0 {
                control.check()?;
            }
        } else if misses < free.saturating_mul(free).saturating_mul(8).min(1 << 20) {
            misses += 1;
        } else {
            return Ok(None);
        }
    }
    Ok(Some(queens))
}

fn shuffled_solution(n: usize, random: &mut Random, control: &Control) -> Result<Vec<Square>> {
    // Swap repair would never stop on a board that has no solution.
    if n < 4 && !Instance::new(n)?.is_possible(control)? {
        return Err(Error::NoSolution(n));
    }
    let seed = random.random();
    let repair = Repair { n, pinned: &[], is_open: |_, _| true, seed, max_swaps: u64::MAX };
    let solution = repair.run(&control.quiet())?.0.solution().ok_or(Error::TimedOut)?;
    let mut queens: Vec<_> = solution.placement().queens().collect();
    queens.shuffle(random);
    Ok(queens)
}

/// Takes queens off a solution, in random order, for as long as it stays the only completion and
/// needs no reasoning past `hardest`. Returns those queens too.
fn thinned(
    n: usize,
    hardest: Grade,
    random: &mut Random,
    control: &Control,
) -> Result<(Instance, Vec<Square>)> {
    let mut untried = shuffled_solution(n, random, control)?;
    let (mut needed, mut answer) = (Vec::new(), Vec::new());
    while let Some(queen) = untried.pop() {
        control.report((n - untried.len() - 1) as u64, Some(n as u64), "queens");
        let others = Instance::new(n)?.with_queens(untried.iter().chain(&needed).copied())?;
        answer.push(queen);
        let is_spare = match hardest {
            // With her there is one completion, so any other must leave her square empty.
            Grade::Expert => others.needs_queen_on(queen, control)?,
            _ => others.yields_to(hardest, &answer, control)?,
        };
        if !is_spare {
            needed.extend(answer.pop());
        }
    }
    Ok((Instance::new(n)?.with_queens(needed)?, answer))
}
