//! Tests the last two queens on made-up lists, of every length and density. Real lists have so few
//! safe squares that they hardly ever reach the adders' high digits, or fill a 16-bit count.

use rand::{RngExt, SeedableRng};

use super::endings::Endings;
use super::fan::Fan;
use super::finish::{FanLanes, Finisher};
use super::lists::Store;
use super::sets::{SETS, WIDEST, all, pairs};
use super::table::Entry;
use super::vector::{Vector, bit, diagonals};

pub fn check_against_a_plain_count<V: Vector>() {
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let rows: Vec<[usize; 2]> = pairs(0b1000_0010_0101_0011).collect();
    let fan = Fan { stem: Vec::new(), sets: rows.iter().map(|[a, b]| 1 << a | 1 << b).collect() };
    // Both kinds of diagonal wrap round.
    let (top, columns) = (27, Vec::from_iter((0..WIDEST).map(|column| 2 * column + 9)));
    let endings = Endings::new(&[0], WIDEST, |set| Some(SETS.number(set) as u16));
    let (mut finisher, mut list) = (Box::new(Finisher::<V>::new()), Store::<V>::new());

    let lengths = (0..=33).map(|vectors| vectors * V::WORDS + vectors % 3);
    let cases = lengths.flat_map(|len| [0.0, 0.1, 0.5].map(|taken| (len, taken)));
    for (len, taken) in cases.chain([(33_000, 0.0)]) {
        let mut word = || (0..32).filter(|_| random.random_bool(taken)).map(bit).sum();
        let nodes: Vec<[u32; 2]> = (0..len).map(|_| [word(), word()]).collect();
        let is_safe = |node: [u32; 2], row: usize, column: usize| {
            (0..2).all(|way| node[way] & bit(diagonals(top + 2 * row, columns[column])[way]) == 0)
        };
        let mut expected = vec![Entry::<u32>::default(); 120];
        for [left, right] in pairs(all(WIDEST)) {
            let entry = &mut expected[SETS.number(1 << left | 1 << right)];
            for (count, &[upper, lower]) in entry.iter_mut().zip(&rows) {
                let ways = |&node: &[u32; 2]| {
                    let fits = |a, b| u32::from(is_safe(node, upper, a) && is_safe(node, lower, b));
                    fits(left, right) + fits(right, left)
                };
                *count =
                    if lower - upper == right - left { 0 } else { nodes.iter().map(ways).sum() };
            }
        }

        list.fill_with(&nodes);
        let (nodes, ending) = (list.batches(len), endings.of(0).unwrap());
        let (mut narrow, mut wide) =
            (vec![Entry::<u16>::default(); 120], vec![Entry::<u32>::default(); 120]);
        V::compiled(
            #[inline(always)]
            || {
                let lanes = &[FanLanes::new(&fan, top, &columns)];
                finisher.finish(nodes, ending, lanes, &mut narrow, 120);
                finisher.finish(nodes, ending, lanes, &mut wide, 120);
            },
        );
        assert_eq!(wide, expected, "{len} nodes, with {taken} of their diagonals taken");
        let stuck = expected.iter().map(|entry| entry.map(|count| count.min(0xffff) as u16));
        assert!(stuck.eq(narrow), "{len} nodes, with {taken} of their diagonals taken");
    }
}
