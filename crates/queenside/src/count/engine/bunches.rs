//! Groups the row sets of blocks into bunches of fans, which is how pairs are counted on any kernel.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::count::kernel::pairs::{Bunch, Side, cover};
use crate::count::plan::{Block, Blocks, Set};

/// The lists of rows whose bunches are remembered. Most blocks draw on the same few.
const MOST_REMEMBERED: usize = 1024;

/// Sets of rows, to be put in fans.
#[derive(PartialEq, Eq, Hash)]
pub struct RowSets {
    pub parity: usize,
    pub sets: Vec<u32>,
    /// Whether each may be turned round the ring, or flipped, to fit.
    pub turn: bool,
}

pub struct Cutter {
    /// The search for fuller fans gets twice the time with each n, from this one.
    effort_from: usize,
    bunches: Mutex<HashMap<RowSets, Vec<Arc<Bunch>>>>,
}

/// The units of one set of even columns whose rows are in two bunches.
#[derive(Clone)]
pub struct Bunches {
    pub even_columns: Set,
    /// The odd rows of the dark queens, and the even rows of the light ones.
    pub rows: [Arc<Bunch>; 2],
}

impl Cutter {
    pub fn new(effort_from: usize) -> Self {
        Self { effort_from, bunches: Mutex::default() }
    }

    /// Each bunch has at most `most` fans.
    pub fn cut(&self, blocks: &dyn Blocks, block: Block, most: usize) -> Vec<Bunches> {
        let (n, mut pieces) = (blocks.n(), Vec::new());
        let Block { even_rows, odd_rows, .. } = block;
        for &even_columns in block.even_columns {
            let counts = |even: &Set, odd: &Set| blocks.weight(*even, *odd, even_columns) > 0;
            let odd = odd_rows.iter().filter(|odd| even_rows.iter().any(|even| counts(even, odd)));
            let even = even_rows.iter().filter(|even| odd_rows.iter().any(|odd| counts(even, odd)));
            let bunches =
                |parity, sets| self.bunches(n, RowSets { parity, sets, turn: false }, most);
            let dark = bunches(1, odd.map(|set| set.lines).collect());
            for light in bunches(0, even.map(|&set| light_rows(n, set)).collect()) {
                let rows = dark.iter().map(|dark| [dark, &light].map(Arc::clone));
                pieces.extend(rows.map(|rows| Bunches { even_columns, rows }));
            }
        }
        pieces
    }

    pub fn bunches(&self, n: usize, rows: RowSets, most: usize) -> Vec<Arc<Bunch>> {
        let RowSets { parity, sets, turn } = &rows;
        if sets.is_empty() {
            return Vec::new();
        } else if let Some(bunches) = self.bunches.lock().get(&rows) {
            return bunches.clone();
        }
        let effort = (sets.len() as u32) << n.saturating_sub(self.effort_from).min(7);
        // Outer rows have the most safe squares, so they are best filled last.
        let outwardness = |set: u32| {
            let rows = (*parity..n).step_by(2).filter(|row| set >> (row / 2) & 1 == 1);
            rows.map(|row| (2 * row + 1).abs_diff(n).pow(2) as u32).sum()
        };
        let (side, cuts) = (Side { n, parity: *parity }, if *turn { n } else { 1 });
        let images = |set| (0..cuts).map(|cut| side.on_board(set, cut)).collect();
        let bunches = Bunch::gather(cover(sets, effort, images), most, outwardness);
        let bunches: Vec<_> = bunches.into_iter().map(Arc::new).collect();
        let mut remembered = self.bunches.lock();
        if remembered.len() == MOST_REMEMBERED {
            remembered.clear();
        }
        remembered.insert(rows, bunches.clone());
        bunches
    }
}

impl Bunches {
    /// For each light set, and then each dark one. They were cut from `block`.
    pub fn weights(&self, blocks: &dyn Blocks, block: Block) -> Vec<Vec<u8>> {
        let odd_rows = among(block.odd_rows, &self.rows[0], |set| set.lines);
        let even_rows = among(block.even_rows, &self.rows[1], |set| light_rows(blocks.n(), set));
        let weight = |even, odd| blocks.weight(even, odd, self.even_columns);
        even_rows
            .iter()
            .map(|&even| odd_rows.iter().map(|&odd| weight(even, odd)).collect())
            .collect()
    }

    /// Whether the first unit of `units` is among these.
    pub fn hold(&self, n: usize, units: Block) -> bool {
        let wanted = [units.odd_rows[0].lines, light_rows(n, units.even_rows[0])];
        let has = |(bunch, wanted): (&Arc<Bunch>, u32)| bunch.sets().any(|set| set == wanted);
        self.even_columns == units.even_columns[0] && self.rows.iter().zip(wanted).all(has)
    }
}

/// The even rows that the dark queens leave.
pub fn light_rows(n: usize, dark: Set) -> u32 {
    Side { n, parity: 0 }.complement(dark.lines)
}

/// Those of `sets` whose `rows` are in `bunch`, in its order.
fn among(sets: &[Set], bunch: &Bunch, rows: impl Fn(Set) -> u32) -> Vec<Set> {
    let find = |wanted| sets.iter().copied().find(|&set| rows(set) == wanted);
    bunch.sets().map(|wanted| find(wanted).expect("the bunch was made of these")).collect()
}
