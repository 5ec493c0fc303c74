//! The ways to make one board out of two.

use rand::RngExt;

use super::{Encoding, Random, shuffled};
use crate::lines;

/// How two parents make a child. Two permutations always make a permutation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Crossover {
    /// Each square is charged for the parents' queens that attack it along a diagonal, and each
    /// row takes its least charged square among the columns still free. Quadratic in n.
    Penalty,
    /// Each row takes its column from one parent or the other. Linear in n.
    Inherit,
    /// The rows above a random cut come from one parent, and the rest from the other. In a
    /// permutation the rest take the columns still free, in that parent's order. Linear in n.
    OnePoint,
}

crate::names::named!(Crossover: "crossover");

impl Crossover {
    pub(super) fn child(
        self,
        [mother, father]: [&[u32]; 2],
        encoding: Encoding,
        random: &mut Random,
    ) -> Vec<u32> {
        match (self, encoding) {
            (Self::Penalty, _) => penalty(mother, father, random),
            (Self::Inherit, Encoding::Permutation) => inherit(mother, father, random),
            (Self::Inherit, Encoding::Free) => {
                let rows = mother.iter().zip(father);
                rows.map(|(&hers, &his)| if random.random() { hers } else { his }).collect()
            }
            (Self::OnePoint, _) => {
                let cut = random.random_range(1..mother.len().max(2));
                one_point(&mother[..cut], father, encoding)
            }
        }
    }
}

fn one_point(top: &[u32], father: &[u32], encoding: Encoding) -> Vec<u32> {
    if encoding == Encoding::Free {
        return [top, &father[top.len()..]].concat();
    }
    let mut is_free = vec![true; father.len()];
    top.iter().for_each(|&column| is_free[column as usize] = false);
    top.iter().chain(father.iter().filter(|&&column| is_free[column as usize])).copied().collect()
}

fn penalty(mother: &[u32], father: &[u32], random: &mut Random) -> Vec<u32> {
    let n = mother.len();
    let diagonals = |row, column: u32| lines::in_one_table(n, row, column as usize);
    let mut queens_on = vec![0_u32; 4 * n];
    for (row, &column) in mother.iter().enumerate().chain(father.iter().enumerate()) {
        diagonals(row, column).into_iter().for_each(|line| queens_on[line] += 1);
    }
    // Among equally charged squares, one that a parent holds comes first. Otherwise the child of
    // two good boards scatters their queens over the many squares that are merely as good.
    let rank = |row: usize, column: u32| {
        let holders = u32::from(mother[row] == column) + u32::from(father[row] == column);
        let [rising, falling] = diagonals(row, column);
        let charge = queens_on[rising] + queens_on[falling] - 2 * holders;
        3 * charge + (2 - holders)
    };

    // Rows that a parent has served well choose first, before another row takes their column.
    let mut rows = shuffled(n, random);
    rows.sort_by_cached_key(|&row| {
        let row = row as usize;
        rank(row, mother[row]).min(rank(row, father[row]))
    });

    let mut free = shuffled(n, random);
    let mut child = vec![0; n];
    for row in rows.into_iter().map(|row| row as usize) {
        let cheapest = (0..free.len()).min_by_key(|&index| rank(row, free[index]));
        child[row] = free.swap_remove(cheapest.expect("there are as many columns as rows"));
    }
    child
}

/// Cycle crossover. A row that takes the father's column robs the row where the mother has that
/// column, which must then follow the father too, so one coin decides each such cycle of rows.
fn inherit(mother: &[u32], father: &[u32], random: &mut Random) -> Vec<u32> {
    const UNDECIDED: u32 = u32::MAX;
    let mut row_in_mother = vec![0; mother.len()];
    for (row, &column) in mother.iter().enumerate() {
        row_in_mother[column as usize] = row;
    }
    let mut child = vec![UNDECIDED; mother.len()];
    for mut row in 0..child.len() {
        let parent = if random.random() { mother } else { father };
        while child[row] == UNDECIDED {
            child[row] = parent[row];
            row = row_in_mother[father[row] as usize];
        }
    }
    child
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    /// Calls `check` with a mother, a father and their child, once that is known to be a permutation.
    fn for_families(crossover: Crossover, mut check: impl FnMut(&[u32], &[u32], &[u32])) {
        let mut random = Random::seed_from_u64(7);
        for n in (1..30).cycle().take(300) {
            let (mother, father) = (shuffled(n, &mut random), shuffled(n, &mut random));
            let child = crossover.child([&mother, &father], Encoding::Permutation, &mut random);
            assert!((0..n as u32).all(|column| child.contains(&column)));
            check(&mother, &father, &child);
        }
    }

    #[test]
    fn every_inherited_row_comes_from_a_parent() {
        let mut mixed = 0;
        for_families(Crossover::Inherit, |mother, father, child| {
            assert!((0..child.len()).all(|row| [mother[row], father[row]].contains(&child[row])));
            mixed += usize::from(child != mother && child != father);
        });
        assert!(mixed > 100, "only {mixed} children differ from both parents");
    }

    #[test]
    fn one_point_keeps_the_top_of_the_mother_and_the_order_of_the_father() {
        for_families(Crossover::OnePoint, |mother, father, child| {
            let cut = mother.iter().zip(child).take_while(|(hers, its)| hers == its).count();
            let rest = father.iter().filter(|column| !child[..cut].contains(column));
            assert!(cut > 0 && rest.eq(&child[cut..]));
        });
    }

    #[test]
    fn free_strings_are_cut_between_any_two_rows_or_mixed_row_by_row() {
        let children = |crossover: Crossover| {
            let mut random = Random::seed_from_u64(1);
            let child = |_| crossover.child([&[0; 4], &[1; 4]], Encoding::Free, &mut random);
            Vec::from_iter((0..300).map(child).collect::<std::collections::BTreeSet<_>>())
        };
        assert_eq!(children(Crossover::OnePoint), [[0, 0, 0, 1], [0, 0, 1, 1], [0, 1, 1, 1]]);
        assert_eq!(children(Crossover::Inherit).len(), 16);
    }

    #[test]
    fn in_some_order_each_row_took_its_least_charged_free_square() {
        for_families(Crossover::Penalty, |mother, father, child| {
            let charge = |row: usize, column: u32| {
                let queens = mother.iter().enumerate().chain(father.iter().enumerate());
                queens
                    .filter(|&(r, c)| r != row && r.abs_diff(row) as u32 == c.abs_diff(column))
                    .count()
            };
            let mut waiting: Vec<_> = (0..child.len()).collect();
            while !waiting.is_empty() {
                let chose_best = |&row: &usize| {
                    waiting
                        .iter()
                        .all(|&other| charge(row, child[row]) <= charge(row, child[other]))
                };
                let next = waiting.iter().position(chose_best);
                waiting.swap_remove(next.expect("every waiting row passed over a cheaper square"));
            }
        });
    }
}
