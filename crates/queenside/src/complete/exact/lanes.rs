//! A board as one bit mask for each line, so that placing a queen is a single wide AND.
//!
//! Bit i of a line's mask stands for its i-th square that was open at the start. On a sparse board
//! of any size a line therefore fits 32 bits, and eight lines fit a vector register.

use super::remainder::{Need, Remainder};
use crate::board::Square;
use crate::vectorised::top_bits;

/// The lanes in a [`Block`].
pub const BLOCK: usize = 16;

/// Past this size, the queens' masks would fall out of the cache and are not worth building.
const MAX_MASK_BYTES: usize = 2 << 20;

/// The open squares of one line. The top bit is set while the line needs a queen.
#[derive(Clone, Copy)]
pub struct Lane<const W: usize>([u32; W]);

impl<const W: usize> Lane<W> {
    /// The most squares that a line may have.
    pub const CAPACITY: usize = 32 * W - 1;
    const EMPTY: Self = Self([0; W]);
    const FULL: Self = Self([u32::MAX; W]);

    #[inline(always)]
    pub fn is_wanted(&self) -> bool {
        (self.0[W - 1] as i32) < 0
    }

    /// The number of open squares of a line that is wanted.
    #[inline(always)]
    pub fn size(&self) -> i32 {
        self.0.iter().map(|word| word.count_ones() as i32).sum::<i32>() - 1
    }

    /// A word whose top bit says that the line needs a queen and has one square or none.
    #[inline(always)]
    fn tightness(&self) -> u32 {
        let last = self.0[W - 1];
        let has_few =
            if W == 1 { last & last.wrapping_sub(1) & !(1 << 31) == 0 } else { self.size() <= 1 };
        last & u32::from(has_few).wrapping_neg()
    }

    #[inline(always)]
    pub fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(32 * word + self.0[word].trailing_zeros() as usize).filter(|&bit| bit < Self::CAPACITY)
    }

    fn set(&mut self, bit: usize) {
        self.0[bit / 32 % W] |= 1 << (bit % 32);
    }

    #[inline(always)]
    fn clear(&mut self, bit: usize) {
        self.0[bit / 32 % W] &= !(1 << (bit % 32));
    }
}

/// Lanes that are worked on together. A board is a slice of these, padded with lines nobody wants.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Block<const W: usize>(pub [Lane<W>; BLOCK]);

impl<const W: usize> Block<W> {
    /// A bit for each line that needs a queen and has one square or none.
    #[inline(always)]
    pub fn tight_lines(&self) -> u16 {
        let mut words = [0; BLOCK];
        for (word, lane) in words.iter_mut().zip(&self.0) {
            *word = lane.tightness();
        }
        top_bits(words)
    }
}

#[inline(always)]
pub fn lane<const W: usize>(board: &[Block<W>], line: usize) -> &Lane<W> {
    &board[line / BLOCK].0[line % BLOCK]
}

#[inline(always)]
fn lane_mut<const W: usize>(board: &mut [Block<W>], line: usize) -> &mut Lane<W> {
    &mut board[line / BLOCK].0[line % BLOCK]
}

/// Where a square lies on one of its lines.
#[derive(Clone, Copy, Default)]
struct Spot {
    line: u32,
    bit: u32,
}

/// Which bit of which lane stands for each square. Lines that need no lane are numbered last.
pub struct Layout<const W: usize> {
    remainder: Remainder,
    /// The number here of each line of the remainder.
    numbers: Vec<u32>,
    tracked: usize,
    /// Indexed like `remainder.open`, as are the squares below.
    spots: Vec<[Spot; 4]>,
    /// Every line's squares, one line after another.
    members: Vec<u32>,
    starts: Vec<u32>,
    /// The effect of each square's queen on a board of all ones, or nothing if that is too large.
    masks: Vec<Block<W>>,
}

impl<const W: usize> Layout<W> {
    /// Gives a lane to each line that needs a queen, and with `all_lines` to those that may.
    ///
    /// `sizes` holds each line's number of open squares, none past the capacity of a lane.
    pub fn new(remainder: &Remainder, sizes: &[u32], all_lines: bool) -> Self {
        let mut numbers = vec![u32::MAX; sizes.len()];
        let mut starts = vec![0];
        let mut number_all = |need: Need| {
            for line in (0..sizes.len()).filter(|&line| remainder.needs[line] == need) {
                numbers[line] = starts.len() as u32 - 1;
                starts.push(starts[starts.len() - 1] + sizes[line]);
            }
            starts.len() - 1
        };
        let (needed, live) = (number_all(Need::Must), number_all(Need::May));

        let mut members = vec![0; 4 * remainder.open.len()];
        let mut filled = vec![0; live];
        let spots = (0..).zip(&remainder.open).map(|(square, &cell)| {
            remainder.geometry.cells[cell as usize].map(|line| {
                let line = numbers[line as usize];
                let bit = filled[line as usize];
                filled[line as usize] += 1;
                members[(starts[line as usize] + bit) as usize] = square;
                Spot { line, bit }
            })
        });
        let spots = spots.collect();
        let tracked = if all_lines { live } else { needed };
        let remainder = remainder.clone();
        let mut layout =
            Self { remainder, numbers, tracked, spots, members, starts, masks: Vec::new() };
        layout.masks = layout.build_masks();
        layout
    }

    fn build_masks(&self) -> Vec<Block<W>> {
        let blocks = self.blocks() * self.spots.len();
        if blocks * size_of::<Block<W>>() > MAX_MASK_BYTES {
            return Vec::new();
        }
        let mut masks = vec![Block([Lane::FULL; BLOCK]); blocks];
        for (square, mask) in masks.chunks_exact_mut(self.blocks()).enumerate() {
            self.place_bit_by_bit(mask, square as u32);
        }
        masks
    }

    /// The length of a board.
    #[inline(always)]
    pub fn blocks(&self) -> usize {
        self.tracked.max(1).div_ceil(BLOCK)
    }

    /// Roughly the nanoseconds that placing a queen takes.
    pub fn placing_work(&self) -> u64 {
        let walked = if self.masks.is_empty() { 2 * self.spots.len() / self.blocks() } else { 0 };
        (4 + 2 * self.blocks() * W + walked) as u64
    }

    /// The board to search from. With a `cover`, just those of the optional lines get a queen.
    pub fn start(&self, cover: Option<&[u32]>) -> Vec<Block<W>> {
        let mut board = vec![Block([Lane::EMPTY; BLOCK]); self.blocks()];
        for line in 0..self.tracked {
            (0..self.squares_on(line).len()).for_each(|bit| lane_mut(&mut board, line).set(bit));
        }
        let lines = self.remainder.needs.iter().zip(&self.numbers).zip(0..);
        for ((&need, &number), line) in lines {
            match (need, cover) {
                (Need::Done, _) | (Need::May, None) => {}
                (Need::May, Some(cover)) if !cover.contains(&line) => {
                    let squares = self.squares_on(number as usize);
                    squares.iter().for_each(|&square| self.close(&mut board, square));
                }
                _ => lane_mut(&mut board, number as usize).set(Lane::<W>::CAPACITY),
            }
        }
        board
    }

    #[inline(always)]
    pub fn squares_on(&self, line: usize) -> &[u32] {
        &self.members[self.starts[line] as usize..self.starts[line + 1] as usize]
    }

    #[inline(always)]
    pub fn close(&self, board: &mut [Block<W>], square: u32) {
        for Spot { line, bit } in self.spots[square as usize] {
            if (line as usize) < self.tracked {
                lane_mut(board, line as usize).clear(bit as usize);
            }
        }
    }

    /// Closes the squares that a queen attacks. Her lines are no longer wanted, and keep her bit.
    #[inline(always)]
    pub fn place(&self, board: &mut [Block<W>], square: u32) {
        if self.masks.is_empty() {
            return self.place_bit_by_bit(board, square);
        }
        let mask = &self.masks[square as usize * board.len()..][..board.len()];
        for (block, mask) in board.iter_mut().zip(mask) {
            let mut lanes = block.0;
            for (lane, mask) in lanes.iter_mut().zip(&mask.0) {
                lane.0.iter_mut().zip(mask.0).for_each(|(word, mask)| *word &= mask);
            }
            block.0 = lanes;
        }
    }

    fn place_bit_by_bit(&self, board: &mut [Block<W>], square: u32) {
        for spot in self.spots[square as usize] {
            let line = spot.line as usize;
            for &other in self.squares_on(line).iter().filter(|&&other| other != square) {
                self.close(board, other);
            }
            if line < self.tracked {
                lane_mut(board, line).clear(Lane::<W>::CAPACITY);
            }
        }
    }

    /// The remainder's name for a square.
    pub fn cell(&self, square: u32) -> u32 {
        self.remainder.open[square as usize]
    }

    /// The queens of a full board, and those that the remainder came with.
    pub fn queens(&self, board: &[Block<W>]) -> Vec<Square> {
        let rows = 0..self.remainder.rows_left();
        let squares = rows.filter_map(|row| Some(self.squares_on(row)[lane(board, row).first()?]));
        squares
            .map(|square| self.remainder.geometry.square(self.cell(square)))
            .chain(self.remainder.queens())
            .collect()
    }
}
