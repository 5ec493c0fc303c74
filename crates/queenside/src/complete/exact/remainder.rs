//! What is left to decide: the open squares, and what each line through them still needs.

use std::ops::Range;
use std::sync::Arc;

use crate::board::Square;
use crate::lines::diagonals;

/// The families of lines, as indices into a [`Cell`].
pub const ROWS: usize = 0;
pub const COLUMNS: usize = 1;
/// Diagonals on which row + column is constant.
pub const RISING: usize = 2;
/// Diagonals on which row - column is constant.
pub const FALLING: usize = 3;

/// An open square, as the numbers of its four lines.
pub type Cell = [u32; 4];

/// The squares that were open at the start, and the lines through them, numbered without gaps.
///
/// Its size follows the free rows, so ten of them cost the same on any board.
#[derive(Default)]
pub struct Geometry {
    pub cells: Vec<Cell>,
    /// Each line's row, column, row + column or row - column, rising within a family.
    pub positions: Vec<i64>,
    family_starts: [usize; 5],
    /// The first falling diagonal that is not above the main one.
    upper_end: usize,
}

impl Geometry {
    fn new(n: usize, rows: &[u32], columns: &[u32], squares: &[Square]) -> Self {
        let through = |square: &Square| {
            let (row, column) = (square.row as usize, square.column as usize);
            let [rising, falling] = diagonals(n, row, column).map(|line| line as i64);
            [row as i64, column as i64, rising, falling - (n as i64 - 1)]
        };
        let mut cells = vec![[0; 4]; squares.len()];
        let mut positions = Vec::new();
        let mut family_starts = [0; 5];
        for family in [ROWS, COLUMNS, RISING, FALLING] {
            let mut lines: Vec<i64> = match family {
                ROWS => rows.iter().map(|&row| row.into()).collect(),
                COLUMNS => columns.iter().map(|&column| column.into()).collect(),
                _ => squares.iter().map(|square| through(square)[family]).collect(),
            };
            lines.sort_unstable();
            lines.dedup();
            for (cell, square) in cells.iter_mut().zip(squares) {
                let rank = lines.partition_point(|&line| line < through(square)[family]);
                cell[family] = (positions.len() + rank) as u32;
            }
            positions.extend(lines);
            family_starts[family + 1] = positions.len();
        }
        let falling = &positions[family_starts[FALLING]..];
        let upper_end = family_starts[FALLING] + falling.partition_point(|&offset| offset < 0);
        Self { cells, positions, family_starts, upper_end }
    }

    pub fn family(&self, family: usize) -> Range<usize> {
        self.family_starts[family]..self.family_starts[family + 1]
    }

    /// The falling diagonals above the main one.
    pub fn upper_lines(&self) -> Range<usize> {
        self.family_starts[FALLING]..self.upper_end
    }

    #[inline(always)]
    pub fn is_upper(&self, cell: &Cell) -> bool {
        (cell[FALLING] as usize) < self.upper_end
    }

    pub fn square(&self, cell: u32) -> Square {
        let position = |family: usize| self.positions[self.cells[cell as usize][family] as usize];
        Square::at(position(ROWS) as u32, position(COLUMNS) as u32)
    }
}

/// Whether a line is still to get a queen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Must,
    May,
    /// It has its queen, or is known to stay empty.
    Done,
}

/// The board has no solution.
pub struct Refuted;

/// A board part of the way to a solution.
#[derive(Clone)]
pub struct Remainder {
    pub geometry: Arc<Geometry>,
    /// Cells that may still take a queen. [`settle`](Self::settle) drops those on finished lines.
    pub open: Vec<u32>,
    pub needs: Vec<Need>,
    /// Cells that were given a queen, in order.
    pub placed: Vec<u32>,
}

impl Remainder {
    /// A queen is wanted in each of `rows` and of `columns`, on some of `squares`.
    pub fn new(n: usize, rows: &[u32], columns: &[u32], squares: &[Square]) -> Self {
        let geometry = Geometry::new(n, rows, columns, squares);
        let mut needs = vec![Need::May; geometry.positions.len()];
        needs[..rows.len() + columns.len()].fill(Need::Must);
        let open = (0..squares.len() as u32).collect();
        Self { geometry: Arc::new(geometry), open, needs, placed: Vec::new() }
    }

    pub fn rows_left(&self) -> usize {
        self.geometry.family(ROWS).len() - self.placed.len()
    }

    /// The lines of each open cell.
    #[inline(always)]
    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        let cells = &self.geometry.cells[..];
        self.open.iter().map(move |&cell| &cells[cell as usize])
    }

    /// Whether many squares compete for few diagonals, which is where totals and prices bite.
    pub fn is_dense(&self) -> bool {
        let (rows, squares) = (self.rows_left(), self.open.len());
        4 * squares >= rows * rows && squares >= 9 * rows
    }

    /// The queens added so far.
    pub fn queens(&self) -> impl Iterator<Item = Square> {
        self.placed.iter().map(|&cell| self.geometry.square(cell))
    }

    pub fn place(&mut self, cell: u32) {
        for line in self.geometry.cells[cell as usize] {
            self.needs[line as usize] = Need::Done;
        }
        self.placed.push(cell);
    }

    pub fn close(&mut self, cell: u32) {
        self.open.retain(|&other| other != cell);
    }

    /// Fills every line that needs a queen and has one square left, until there is none.
    pub fn settle(&mut self) -> Result<(), Refuted> {
        let geometry = Arc::clone(&self.geometry);
        let is_open = |needs: &[Need], cell: u32| {
            let lines = geometry.cells[cell as usize];
            lines.iter().fold(true, |open, &line| open & (needs[line as usize] != Need::Done))
        };
        // Each line's number of open cells, and the last of them.
        let mut tally = vec![(0u32, 0u32); self.needs.len()];
        loop {
            self.open.retain(|&cell| is_open(&self.needs, cell));
            for &cell in &self.open {
                for line in geometry.cells[cell as usize] {
                    tally[line as usize] = (tally[line as usize].0 + 1, cell);
                }
            }
            for (need, &(size, _)) in self.needs.iter_mut().zip(&tally) {
                if size == 0 && std::mem::replace(need, Need::Done) == Need::Must {
                    return Err(Refuted);
                }
            }
            let placed = self.placed.len();
            for (line, &(size, cell)) in tally.iter().enumerate() {
                if size == 1 && self.needs[line] == Need::Must && is_open(&self.needs, cell) {
                    self.place(cell);
                }
            }
            if self.placed.len() == placed {
                return Ok(());
            }
            tally.fill((0, 0));
        }
    }
}
