//! Looks for good [prices](super::prices) in floating point.
//!
//! Sinkhorn scaling spreads a fraction of a queen over every square so that each line holds what it
//! should, and the lines that it has to press hardest become the dearest.

use super::prices::Prices;
use super::remainder::{COLUMNS, Cell, FALLING, Need, RISING, ROWS, Remainder};
use super::team::Spent;
use crate::vectorised::vectorised;

/// Sweeps between two attempts at a proof.
const SWEEPS_A_CHECK: u32 = 4;

/// Keeps one call on a huge board short enough for a time limit to be noticed.
const MAX_SQUARES_SWEPT: usize = 20_000_000;

/// A price of this much halves a square's weight.
const PRICE_BITS: u32 = 12;

/// The scaling so far, which a board hands on to its children.
#[derive(Clone)]
pub struct Multipliers {
    lines: Vec<f64>,
    /// That of the part of the board above its main diagonal.
    upper: f64,
}

impl Multipliers {
    pub fn new(remainder: &Remainder) -> Self {
        let mut lines = vec![1.0; remainder.needs.len()];
        let squares_a_row = remainder.open.len() as f64 / remainder.rows_left() as f64;
        lines[remainder.geometry.family(ROWS)].fill(squares_a_row.recip());
        Self { lines, upper: 1.0 }
    }
}

/// When to stop scaling.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Patience {
    pub sweeps: u32,
    /// Scaling also stops once a check moves the gap by less than one part in this many.
    pub steady_part: u64,
}

/// Working space, kept from one board to the next.
#[derive(Default)]
pub struct Scales {
    cells: Vec<Cell>,
    weights: Vec<f64>,
    /// Each line's total weight, and then the factor that corrects it.
    sums: Vec<f64>,
    /// The most that each multiplier may be: an optional line is never worth seeking out.
    ceilings: Vec<f64>,
}

impl Scales {
    /// Scales a settled board on which exactly `upper` more queens go above the main diagonal, and
    /// leaves its `prices` weighed.
    pub fn scale(
        &mut self,
        remainder: &Remainder,
        multipliers: &mut Multipliers,
        upper: usize,
        patience: Patience,
        prices: &mut Prices,
        effort: &mut Spent,
    ) {
        self.load(remainder, multipliers);
        let mut gap = i64::MAX;
        let sweeps = patience.sweeps.min((MAX_SQUARES_SWEPT / self.cells.len()) as u32);
        for _ in 0..sweeps.div_ceil(SWEEPS_A_CHECK) {
            effort.work += u64::from(SWEEPS_A_CHECK + 2) * (4 * self.cells.len() as u64 + 300);
            let before = gap;
            gap = vectorised(
                #[inline(always)]
                || {
                    for _ in 0..SWEEPS_A_CHECK {
                        self.sweep(remainder, multipliers, upper);
                    }
                    prices.lines.clear();
                    prices.lines.extend(multipliers.lines.iter().map(|&line| price_of(line)));
                    prices.upper = price_of(multipliers.upper);
                    prices.weigh(remainder, upper as i64)
                },
            );
            if gap < 0 || before.abs_diff(gap) < gap as u64 / patience.steady_part {
                break;
            }
        }
    }

    fn load(&mut self, remainder: &Remainder, multipliers: &Multipliers) {
        self.cells.clear();
        self.cells.extend(remainder.cells());
        self.weights.clear();
        self.weights.extend(self.cells.iter().map(|cell| {
            let side = if remainder.geometry.is_upper(cell) { multipliers.upper } else { 1.0 };
            side * cell.iter().map(|&line| multipliers.lines[line as usize]).product::<f64>()
        }));
        self.ceilings.clear();
        self.ceilings.extend(remainder.needs.iter().map(|&need| match need {
            Need::Must => f64::MAX,
            Need::May | Need::Done => 1.0,
        }));
        self.sums.clear();
        self.sums.resize(remainder.needs.len(), 1.0);
    }

    #[inline(always)]
    fn sweep(&mut self, remainder: &Remainder, multipliers: &mut Multipliers, upper: usize) {
        self.sum::<FALLING, ROWS>(remainder);
        self.correct(remainder, multipliers, ROWS);
        self.sum::<ROWS, COLUMNS>(remainder);
        self.correct(remainder, multipliers, COLUMNS);
        self.sum::<COLUMNS, RISING>(remainder);
        self.correct(remainder, multipliers, RISING);
        self.sum::<RISING, FALLING>(remainder);

        // The upper part is a union of falling diagonals, so it needs no pass over the squares.
        let above = remainder.geometry.upper_lines();
        let upper_sum: f64 = self.sums[above.clone()].iter().sum();
        let factor = correction(upper_sum / upper as f64);
        multipliers.upper *= factor;
        self.sums[above.clone()].iter_mut().for_each(|sum| *sum *= factor);
        self.correct(remainder, multipliers, FALLING);
        self.sums[above.clone()].iter_mut().for_each(|sum| *sum *= factor);
    }

    /// Applies the corrections of one family while adding up the lines of the next.
    #[inline(always)]
    fn sum<const CORRECTED: usize, const NEXT: usize>(&mut self, remainder: &Remainder) {
        let sums = &mut self.sums[..];
        sums[remainder.geometry.family(NEXT)].fill(0.0);
        for (cell, weight) in self.cells.iter().zip(&mut self.weights) {
            *weight *= sums[cell[CORRECTED] as usize];
            sums[cell[NEXT] as usize] += *weight;
        }
    }

    #[inline(always)]
    fn correct(&mut self, remainder: &Remainder, multipliers: &mut Multipliers, family: usize) {
        let family = remainder.geometry.family(family);
        let lines = self.sums[family.clone()].iter_mut().zip(&self.ceilings[family.clone()]);
        for ((sum, &ceiling), multiplier) in lines.zip(&mut multipliers.lines[family]) {
            let corrected = smaller(*multiplier * correction(*sum), ceiling);
            *sum = corrected / *multiplier;
            *multiplier = corrected;
        }
    }

    /// The heaviest square on the side of the main diagonal whose queens have less freedom.
    ///
    /// The two sides of a crowded board hardly constrain each other. Branching on both in turn would
    /// multiply their trees, and each queen placed on a side makes it the tighter one.
    pub fn heaviest(&self, remainder: &Remainder, upper: usize) -> Option<u32> {
        let mut sides = [(0.0, f64::MIN, None); 2];
        for (index, (cell, &weight)) in self.cells.iter().zip(&self.weights).enumerate() {
            let (squares, most, at) = &mut sides[usize::from(remainder.geometry.is_upper(cell))];
            *squares += weight * weight;
            if at.is_none() || weight > *most {
                (*most, *at) = (weight, Some(remainder.open[index]));
            }
        }
        let [below, above] = sides;
        let lower = remainder.rows_left().saturating_sub(upper);
        let above_is_tighter = lower == 0 || above.0 * lower as f64 > below.0 * upper as f64;
        if above_is_tighter && upper > 0 { above.2.or(below.2) } else { below.2.or(above.2) }
    }
}

/// The factor for a line that holds `load` times what it should. Overshooting converges sooner.
#[inline(always)]
fn correction(load: f64) -> f64 {
    // The bounds stop one step from throwing the others off, and absorb 0 / 0.
    let load = smaller(if load > 0.25 { load } else { 0.25 }, 4.0) as f32;
    f64::from(1.0 / (load * load.sqrt()))
}

/// One instruction, unlike `f64::min`.
#[inline(always)]
fn smaller(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// About -log2 of `multiplier`, in fixed point: the exponent, and a cubic in the mantissa.
#[inline(always)]
fn price_of(multiplier: f64) -> i64 {
    let high = (multiplier.to_bits() >> 32) as i32;
    let x = (high & 0xf_ffff) as f32 / (1 << 20) as f32;
    let bend = x * (1.0 - x) * (0.422_865 - 0.156_386 * x);
    let exponent = (high - (1023 << 20)) >> (20 - PRICE_BITS);
    -i64::from(exponent + (bend * (1 << PRICE_BITS) as f32) as i32)
}
