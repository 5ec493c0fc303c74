//! Positions in lexicographic order, by counting.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use crate::bits::each_bit;
use crate::count::{self, squares};
use crate::error::within_limit;
use crate::{Control, Error, Result, Solution};

/// With this few rows left, a plain search is quicker than the colour split.
const MOST_ROWS_SEARCHED: usize = 13;
/// With this few, it is too quick to be worth remembering.
const MOST_ROWS_FORGOTTEN: usize = 9;
const MOST_REMEMBERED: usize = 1 << 17;

/// For some columns of a row, how many solutions have their queen further left.
type Marks = BTreeMap<u32, u128>;

/// The solutions of one size, numbered from 0 in lexicographic order.
///
/// Its first answer costs a few counts. It remembers what it has counted, so later ones cost less.
///
/// ```
/// use queenside::{Control, list::Index};
///
/// let (mut index, control) = (Index::new(12)?, Control::new());
/// let board = index.solution(10_000, &control)?;
/// assert_eq!(index.rank(&board, &control)?, 10_000);
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Index {
    n: usize,
    /// The solutions with a queen on each square, or nothing until they are needed.
    map: squares::Map,
    /// By the queens in the rows above.
    known: HashMap<Vec<u32>, Marks>,
}

impl Index {
    /// The largest board that has an index.
    pub const MAX_N: usize = squares::MAX_N;

    /// It counts nothing until it is asked.
    pub fn new(n: usize) -> Result<Self> {
        within_limit("n for a position found by counting", n, Self::MAX_N)?;
        Ok(Self { n, map: Vec::new(), known: HashMap::new() })
    }

    /// The number of solutions.
    pub fn total(&mut self, control: &Control) -> Result<u128> {
        if self.n == 0 { Ok(1) } else { self.before_in_top_row(self.n as u32, control) }
    }

    /// The solution at a position. One past the last is an error.
    pub fn solution(&mut self, position: u128, control: &Control) -> Result<Solution> {
        let mut total = self.total(control)?;
        if position >= total {
            return Err(Error::PastTheEnd { position, len: total });
        }
        let (mut columns, mut left) = (Vec::new(), position);
        while columns.len() < self.n {
            let mut marks = match self.known.get(&columns) {
                Some(known) => known.clone(),
                None if columns.is_empty() => (0..).zip(running_sums(&self.map[0])).collect(),
                None => Marks::from([(0, 0), (self.n as u32, total)]),
            };
            let (column, positions) = self.close_in(&columns, &mut marks, left, control)?;
            if self.n - columns.len() > MOST_ROWS_FORGOTTEN && self.known.len() < MOST_REMEMBERED {
                self.known.insert(columns.clone(), marks);
            }
            (left, total) = (left - positions.start, positions.end - positions.start);
            columns.push(column);
        }
        Solution::checked(columns, control)
    }

    /// The position of a solution, which must be of the index's size.
    pub fn rank(&mut self, solution: &Solution, control: &Control) -> Result<u128> {
        solution.rules().standard_for("a position")?;
        let (columns, n) = (solution.columns(), self.n);
        if columns.len() != n {
            let rows = columns.len();
            return Err(Error::Invalid(format!(
                "the board has {rows} rows, but the index is for {n}"
            )));
        }
        let before = |(row, &column): (usize, &u32)| match row {
            0 => self.before_in_top_row(column, control),
            _ => count_below(n, &columns[..row], (1 << column) - 1, control),
        };
        columns.iter().enumerate().map(before).sum()
    }

    /// The top row comes whole from the map of squares, which keeps the board's symmetry.
    fn before_in_top_row(&mut self, column: u32, control: &Control) -> Result<u128> {
        if column > 0 && self.map.is_empty() {
            self.map = squares::map(self.n, control)?;
        }
        Ok(self.map.first().map_or(0, |row| row[..column as usize].iter().sum()))
    }

    /// Finds the column that holds a position in the row below `top`, and that column's positions.
    ///
    /// Several columns cost little more to count than one. So this cuts the row where the map
    /// suggests, counts the narrower side, and repeats.
    fn close_in(
        &self,
        top: &[u32],
        marks: &mut Marks,
        position: u128,
        control: &Control,
    ) -> Result<(u32, Range<u128>)> {
        let disagree = || Error::SelfCheck("two rows' counts disagree".into());
        let safe = Rest::below(self.n, top).safe();
        loop {
            let mut gaps = marks.iter().zip(marks.iter().skip(1));
            let ((&from, &start), (&to, &end)) =
                gaps.find(|(_, (_, end))| position < **end).ok_or_else(disagree)?;
            let columns = Vec::from_iter((from..to).filter(|column| safe >> column & 1 == 1));
            let (width, solutions) = (columns.len(), end - start);
            if width < 2 {
                return Ok((*columns.first().ok_or_else(disagree)?, start..end));
            }
            let shares = columns.iter().map(|&column| self.map[top.len()][column as usize]);
            let sums = running_sums(&Vec::from_iter(shares));
            let miss =
                |&cut: &usize| (sums[cut] * solutions).abs_diff((position - start) * sums[width]);
            let cut = (1..width).min_by_key(miss).unwrap_or(1);
            let count = |columns: &[u32]| {
                count_below(self.n, top, columns.iter().map(|column| 1 << column).sum(), control)
            };
            let before = match 2 * cut <= width {
                true => Some(start + count(&columns[..cut])?),
                false => end.checked_sub(count(&columns[cut..])?),
            };
            let before = before.filter(|before| (start..=end).contains(before));
            marks.insert(columns[cut], before.ok_or_else(disagree)?);
        }
    }
}

/// From 0 to the sum of all.
fn running_sums(counts: &[u128]) -> Vec<u128> {
    (0..=counts.len()).map(|end| counts[..end].iter().sum()).collect()
}

/// The solutions that start with `top`, and have their next queen in one of `columns`.
fn count_below(n: usize, top: &[u32], columns: u32, control: &Control) -> Result<u128> {
    control.check()?;
    let rest = Rest::below(n, top);
    let next = rest.safe() & columns;
    if next == 0 || n - top.len() <= MOST_ROWS_SEARCHED {
        return Ok(rest.count(next).into());
    }
    let lower = std::iter::successors(Some(rest), |rest| Some(rest.with(0))).map(Rest::safe);
    let open = top.iter().map(|column| 1 << column).chain([next]).chain(lower.skip(1));
    count::on_open_squares(&Vec::from_iter(open.take(n)), control)
}

/// What the top rows leave of the next.
#[derive(Clone, Copy)]
struct Rest {
    free_columns: u32,
    attacked: [u32; 2],
}

impl Rest {
    fn below(n: usize, top: &[u32]) -> Self {
        let empty = Self { free_columns: (1 << n) - 1, attacked: [0; 2] };
        top.iter().fold(empty, |rest, column| rest.with(1 << column))
    }

    fn safe(self) -> u32 {
        self.free_columns & !(self.attacked[0] | self.attacked[1])
    }

    fn with(self, queen: u32) -> Self {
        let attacked = [(self.attacked[0] | queen) << 1, (self.attacked[1] | queen) >> 1];
        Self { free_columns: self.free_columns ^ queen, attacked }
    }

    /// The ways to finish, with the next queen on one of `squares`.
    fn count(self, squares: u32) -> u64 {
        let below = each_bit(squares.into()).map(|queen| self.with(queen as u32));
        below.map(|rest| if rest.free_columns == 0 { 1 } else { rest.count(rest.safe()) }).sum()
    }
}
