//! Counts straight from the definitions in `docs/blocks.md`, on the whole board's own lines.
//! It shares no code with the kernel or the plan.

use std::collections::{BTreeSet, HashMap};

use crate::count::Plan;
use crate::count::plan::Block;

/// The lines that the queens so far occupy.
#[derive(Clone, Copy, Default)]
struct Lines {
    columns: u64,
    diagonals: u64,
    antidiagonals: u64,
}

/// Visits the columns of each safe way to put a queen on one of the given squares of each row.
fn place(rows: &[(usize, u64)], taken: Lines, visit: &mut impl FnMut(u64)) {
    let Some((&(row, squares), later)) = rows.split_first() else { return visit(taken.columns) };
    let mut safe =
        squares & !(taken.columns | taken.diagonals >> (31 - row) | taken.antidiagonals >> row);
    while safe != 0 {
        let queen = 1 << safe.trailing_zeros();
        safe -= queen;
        let taken = Lines {
            columns: taken.columns | queen,
            diagonals: taken.diagonals | queen << (31 - row),
            antidiagonals: taken.antidiagonals | queen << row,
        };
        place(later, taken, visit);
    }
}

fn lines(n: usize, parity: usize, set: u32) -> u64 {
    (parity..n).step_by(2).filter(|line| set >> (line / 2) & 1 == 1).map(|line| 1 << line).sum()
}

pub fn board(open_by_row: &[u32]) -> u128 {
    let all = (1 << open_by_row.len()) - 1;
    let rows: Vec<_> = open_by_row.iter().map(|&open| u64::from(open) & all).enumerate().collect();
    let mut count = 0;
    place(&rows, Lines::default(), &mut |_| count += 1);
    count
}

/// The placements of one colour on `rows` that take `even_columns`, by the columns they take.
fn half(open_by_row: &[u32], colour: usize, rows: u64, even_columns: u64) -> HashMap<u64, u128> {
    let n = open_by_row.len();
    let mut rows: Vec<usize> = (0..n).filter(|row| rows >> row & 1 == 1).collect();
    rows.sort_by_key(|&row| (row % 2 != colour, row.abs_diff(n / 2)));
    let columns = |row: usize| if row % 2 == colour { even_columns } else { lines(n, 1, u32::MAX) };
    let rows: Vec<_> =
        rows.into_iter().map(|row| (row, columns(row) & u64::from(open_by_row[row]))).collect();
    let mut counts = vec![0; 1 << n.min(16)];
    // The odd columns are interleaved into 16 bits.
    place(&rows, Lines::default(), &mut |taken| {
        let odd = taken & 0xaaaa_aaaa;
        counts[((odd | odd >> 17) & 0xffff) as usize] += 1;
    });
    let columns = |index: u64| even_columns | index & 0xaaaa | (index & 0x5555) << 17;
    (0..)
        .zip(counts)
        .filter(|&(_, count)| count > 0)
        .map(|(index, count)| (columns(index), count))
        .collect()
}

/// Without a plan, every solution counts once.
pub fn block(open_by_row: &[u32], block: Block, plan: Option<Plan>) -> u128 {
    let n = open_by_row.len();
    let (all, even, odd) = ((1 << n) - 1, lines(n, 0, u32::MAX), lines(n, 1, u32::MAX));
    let mut total = 0;
    for re in block.even_rows.iter().map(|set| lines(n, 0, set.lines)) {
        for ro in block.odd_rows.iter().map(|set| lines(n, 1, set.lines)) {
            for ce in block.even_columns.iter().map(|set| lines(n, 0, set.lines)) {
                let light = half(open_by_row, 1, all ^ re ^ ro, even ^ ce);
                for (columns, dark) in half(open_by_row, 0, re | ro, ce) {
                    let weight =
                        plan.map_or(1, |plan| weight(n, plan, [re, ce, ro, columns & odd]));
                    total += weight * dark * light.get(&(all ^ columns)).unwrap_or(&0);
                }
            }
        }
    }
    total
}

/// The lines of one parity as binary digits, the most central first.
fn code(n: usize, parity: usize, set: u64) -> u64 {
    let mut code = 0;
    for distance in 0..n {
        for line in (parity..n).step_by(2).filter(|line| (2 * line + 1).abs_diff(n) == distance) {
            code = 2 * code + (set >> line & 1);
        }
    }
    code
}

/// The weight of a solution on plan 3, from its formula.
fn weight_by_bracelets(n: usize, [re, ce, ro, co]: [u64; 4]) -> u128 {
    let bracelet = |parity: usize, set: u64| {
        let mut ring: Vec<u64> = (parity..n).step_by(2).map(|line| set >> line & 1).collect();
        let image = |turn| {
            if turn == n / 2 {
                ring.reverse()
            } else {
                ring.rotate_left(1)
            }
            ring.iter().fold(0, |number, digit| 2 * number + digit)
        };
        (0..n).map(image).collect::<BTreeSet<u64>>()
    };
    let rank = |parity, set: u64| {
        let class = &bracelet(parity, set) | &bracelet(parity, !set);
        (class.len(), class.first().copied())
    };
    let (top, [own, other]) = (rank(0, ce), [ce, !ce].map(|set| bracelet(0, set).pop_first()));
    let (rows, co, lines) =
        (rank(0, re).max(rank(1, ro)), rank(1, co), 4 * ce.count_ones() as usize);
    let is_used = (lines > n || lines == n && own <= other) && rows.max(co) <= top;
    let halvings = [rows == top, co == top, own == other].map(u32::from);
    u128::from(is_used) * (8 >> halvings.iter().sum::<u32>())
}

/// The weight of a solution, found by trying all eight symmetries or, for later plans on an even
/// board, from its formula. `sides` go round the board.
fn weight(n: usize, plan: Plan, sides: [u64; 4]) -> u128 {
    if plan == Plan::Three {
        return weight_by_bracelets(n, sides);
    }
    let kept: Vec<bool> = if n.is_multiple_of(2) {
        let rank =
            |side: usize| code(n, side / 2, sides[side]).min(code(n, side / 2, !sides[side]));
        let ranks = [0, 1, 2, 3].map(rank);
        if plan == Plan::Two {
            let [re, ce, ro, co] = ranks;
            let is_used = code(n, 0, sides[1]) == ce && ranks.iter().all(|&rank| rank <= ce);
            let halvings = [re == ce || ro == ce, co == ce, n == 0].map(u32::from);
            return u128::from(is_used) * (8 >> halvings.iter().sum::<u32>());
        }
        let image =
            |turn: usize, way: usize| [0, 1, 2, 3].map(|side| ranks[(turn + way * side) % 4]);
        let images = (0..4).flat_map(|turn| [image(turn, 1), image(turn, 3)]);
        images.map(|[re, ce, ro, co]| ce >= re && re >= ro && ce >= co).collect()
    } else {
        let flip = |set: u64| set.reverse_bits() >> (64 - n);
        let is_least = |set: u64| code(n, 0, set) <= code(n, 0, flip(set));
        let rank = |set: u64| (plan == Plan::One && set != flip(set), code(n, 0, set));
        let [re, ce, ..] = sides;
        let flips = [(re, ce), (flip(re), ce), (re, flip(ce)), (flip(re), flip(ce))];
        let images = flips.into_iter().flat_map(|(re, ce)| [(re, ce), (ce, re)]);
        images.map(|(re, ce)| is_least(re) && is_least(ce) && rank(ce) >= rank(re)).collect()
    };
    if kept[0] { 8 / kept.iter().filter(|&&kept| kept).count() as u128 } else { 0 }
}
