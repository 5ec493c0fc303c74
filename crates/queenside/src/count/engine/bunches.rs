//! Groups the row sets of blocks into bunches of fans, which is how pairs are counted on any kernel.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use rand::Rng;
use rand::seq::SliceRandom;

use crate::count::kernel::pairs::{Bunch, LANES, cover};
use crate::count::plan::{Block, Blocks, Set};

/// The lists of rows whose bunches are remembered. Most blocks draw on the same few.
const MOST_REMEMBERED: usize = 1024;

/// A list of row sets, with their parity.
type Rows = (usize, Vec<u16>);

pub struct Cutter {
    /// The search for fuller fans gets twice the time with each n, from this one.
    effort_from: usize,
    bunches: Mutex<HashMap<Rows, Vec<Arc<Bunch>>>>,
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
            let dark = self.bunches(n, (1, odd.map(|set| set.lines as u16).collect()), most);
            for light in self.bunches(n, (0, even.map(|&set| light_rows(n, set)).collect()), most) {
                let rows = dark.iter().map(|dark| [dark, &light].map(Arc::clone));
                pieces.extend(rows.map(|rows| Bunches { even_columns, rows }));
            }
        }
        pieces
    }

    fn bunches(&self, n: usize, rows: Rows, most: usize) -> Vec<Arc<Bunch>> {
        let (parity, sets) = &rows;
        if sets.is_empty() {
            return Vec::new();
        } else if let Some(bunches) = self.bunches.lock().get(&rows) {
            return bunches.clone();
        }
        let effort = (sets.len() as u32) << n.saturating_sub(self.effort_from).min(7);
        // Outer rows have the most safe squares, so they are best filled last.
        let outwardness = |set: u16| {
            let rows = (*parity..n).step_by(2).filter(|row| set >> (row / 2) & 1 == 1);
            rows.map(|row| (2 * row + 1).abs_diff(n).pow(2) as u32).sum()
        };
        let bunches = Bunch::gather(cover(sets, effort), most, outwardness);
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
        let odd_rows = among(block.odd_rows, &self.rows[0], |set| set.lines as u16);
        let even_rows = among(block.even_rows, &self.rows[1], |set| light_rows(blocks.n(), set));
        let weight = |even, odd| blocks.weight(even, odd, self.even_columns);
        even_rows
            .iter()
            .map(|&even| odd_rows.iter().map(|&odd| weight(even, odd)).collect())
            .collect()
    }

    /// Whether the first unit of `units` is among these.
    pub fn hold(&self, n: usize, units: Block) -> bool {
        let wanted = [units.odd_rows[0].lines as u16, light_rows(n, units.even_rows[0])];
        self.even_columns == units.even_columns[0]
            && self
                .rows
                .iter()
                .zip(wanted)
                .all(|(bunch, wanted)| bunch.sets().any(|set| set == wanted))
    }

    /// The same fans with fewer sets, so that a large board takes about a second at most, and how
    /// many times as long they take for a unit. A search costs the same however full its fans are.
    pub fn thinned(&self, n: usize, kept: Block, random: &mut impl Rng) -> (Self, f64) {
        let lanes = (LANES >> n.saturating_sub(24).min(4)).max(1);
        let kept = [kept.odd_rows[0].lines as u16, light_rows(n, kept.even_rows[0])];
        let [(dark, dark_share), (light, light_share)] = [0, 1].map(|colour| {
            let full = &self.rows[colour];
            let mut bunch = Bunch::clone(full);
            for fan in &mut bunch.fans {
                fan.sets.shuffle(random);
                fan.sets.sort_by_key(|&set| set != kept[colour]);
                fan.sets.truncate(lanes);
            }
            let share = bunch.sets().count() as f64 / full.sets().count() as f64;
            (Arc::new(bunch), share)
        });
        (Self { rows: [dark, light], ..*self }, 2.0 / (dark_share + light_share))
    }
}

/// The even rows that the dark queens leave.
fn light_rows(n: usize, dark: Set) -> u16 {
    (dark.lines ^ ((1 << n.div_ceil(2)) - 1)) as u16
}

/// Those of `sets` whose `rows` are in `bunch`, in its order.
fn among(sets: &[Set], bunch: &Bunch, rows: impl Fn(Set) -> u16) -> Vec<Set> {
    let find = |wanted| sets.iter().copied().find(|&set| rows(set) == wanted);
    bunch.sets().map(|wanted| find(wanted).expect("the bunch was made of these")).collect()
}
