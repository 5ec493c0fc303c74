//! Covers a list of row sets with few fans. A fan costs the same however full it is. The least
//! cover is a Turán problem, so a good one must do.
//!
//! A greedy cover comes first. A local search then drops a stem, and swaps stems until every set
//! has a lane again. Sets that stay without one grow heavier, which steers it out of dead ends.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::fan::{Fan, LANES};
use super::sets::{SETS, members, pairs};

/// Fans that hold one of the `images` of each of `sets`, which are all of one size. `effort` bounds
/// the search, in steps of about a microsecond.
pub fn cover(sets: &[u32], effort: u32, images: impl Fn(u32) -> Vec<u32>) -> Vec<Fan> {
    if sets[0].count_ones() < 2 {
        return sets
            .iter()
            .map(|&set| Fan { stem: members(set).collect(), sets: vec![set] })
            .collect();
    }
    let graph = Graph::new(sets, images);
    let mut search = Seating::new(&graph);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    while let Some(set) = search.left_out(|sets| sets.first().copied()) {
        search.add_best_for(set);
    }
    let mut best = search.fans();
    while best.len() > sets.len().div_ceil(LANES) {
        search.drop_cheapest();
        while let Some(set) = search.left_out(|sets| sets.choose(&mut random).copied()) {
            search.time += 1;
            if search.time + search.reseatings > effort {
                return best;
            }
            search.add_best_for(set);
            search.drop_cheapest();
        }
        best = search.fans();
    }
    best
}

/// Which stem can hold which set. A set goes by its place in `sets`, and a stem by its number.
struct Graph {
    images: Vec<Vec<u32>>,
    stems: &'static [u32],
    sets_of: Vec<Vec<usize>>,
    stems_of: Vec<Vec<usize>>,
}

impl Graph {
    fn new(sets: &[u32], images: impl Fn(u32) -> Vec<u32>) -> Self {
        let width = sets.iter().flat_map(|&set| images(set)).max().map_or(0, |set| set.ilog2() + 1);
        let stems = SETS.of_size(sets[0].count_ones() as usize - 2, width as usize);
        // Of a stem's own images, the least does for all.
        let least = |stem| images(stem).into_iter().fold(stem, u32::min);
        let stems_of = |&set: &u32| {
            let mut stems: Vec<usize> =
                pairs(set).map(|[a, b]| SETS.number(least(set ^ 1 << a ^ 1 << b))).collect();
            let mut seen = BTreeSet::new();
            stems.retain(|&stem| seen.insert(stem));
            stems
        };
        let stems_of: Vec<Vec<usize>> = sets.iter().map(stems_of).collect();
        let mut sets_of = vec![Vec::new(); stems.len()];
        for (set, stems) in stems_of.iter().enumerate() {
            stems.iter().for_each(|&stem| sets_of[stem].push(set));
        }
        Self { images: sets.iter().map(|&set| images(set)).collect(), stems, sets_of, stems_of }
    }

    fn image(&self, set: usize, stem: u32) -> u32 {
        *self.images[set].iter().find(|&image| image & stem == stem).expect("the stem can hold it")
    }
}

#[derive(Clone, Default)]
struct Set {
    /// How many of the chosen stems could hold it.
    offers: u32,
    /// The XOR of those stems: the stem, if there is one.
    offered_by: usize,
    weight: u32,
}

#[derive(Clone, Default)]
struct Stem {
    /// The weight of its sets that have no offer.
    gain: u32,
    /// The weight of the sets that have no offer but from it.
    loss: u32,
    /// When it was last added or dropped.
    moved: u32,
    /// How many fans have it.
    copies: usize,
    /// The sets in their lanes.
    seated: Vec<usize>,
}

struct Seating<'a> {
    graph: &'a Graph,
    sets: Vec<Set>,
    stems: Vec<Stem>,
    /// A stem for each fan.
    chosen: Vec<usize>,
    /// The sets with no offer.
    uncovered: Vec<usize>,
    /// The sets with no lane. Lanes are found only once every set has an offer.
    unseated: Vec<usize>,
    /// The swaps so far.
    time: u32,
    reseatings: u32,
}

impl<'a> Seating<'a> {
    fn new(graph: &'a Graph) -> Self {
        let all: Vec<usize> = (0..graph.images.len()).collect();
        let stem = |sets: &Vec<usize>| Stem { gain: sets.len() as u32, ..Stem::default() };
        Self {
            graph,
            sets: vec![Set { weight: 1, ..Set::default() }; all.len()],
            stems: graph.sets_of.iter().map(stem).collect(),
            chosen: Vec::new(),
            uncovered: all.clone(),
            unseated: all,
            time: 1,
            reseatings: 0,
        }
    }

    fn fans(&self) -> Vec<Fan> {
        let mut fans = Vec::new();
        for (&rows, stem) in self.graph.stems.iter().zip(&self.stems) {
            fans.extend(stem.seated.chunks(LANES).map(|sets| Fan {
                stem: members(rows).collect(),
                sets: sets.iter().map(|&set| self.graph.image(set, rows)).collect(),
            }));
        }
        fans
    }

    /// One of the sets that the chosen stems cannot hold, if there are any.
    fn left_out(&mut self, pick: impl FnOnce(&[usize]) -> Option<usize>) -> Option<usize> {
        if !self.uncovered.is_empty() {
            return pick(&self.uncovered);
        }
        let mut tried = Vec::new();
        for set in std::mem::take(&mut self.unseated) {
            if self.seat(set, &mut tried) {
                tried.clear();
            } else {
                self.unseated.push(set);
            }
        }
        pick(&self.unseated)
    }

    /// Finds a lane for `set`, if need be by moving other sets out of stems not yet `tried`.
    fn seat(&mut self, set: usize, tried: &mut Vec<usize>) -> bool {
        let stems = &self.graph.stems_of[set];
        let has_room =
            |&&stem: &&usize| self.stems[stem].seated.len() < LANES * self.stems[stem].copies;
        if let Some(&stem) = stems.iter().find(has_room) {
            self.stems[stem].seated.push(set);
            return true;
        }
        for &stem in stems {
            if self.stems[stem].copies == 0 || tried.contains(&stem) {
                continue;
            }
            tried.push(stem);
            self.reseatings += 1;
            for lane in 0..self.stems[stem].seated.len() {
                let other = self.stems[stem].seated[lane];
                if self.sets[other].offers > 1 && self.seat(other, tried) {
                    self.stems[stem].seated[lane] = set;
                    return true;
                }
            }
        }
        false
    }

    fn add_best_for(&mut self, set: usize) {
        let worth = |&&stem: &&usize| {
            let Stem { gain, moved, .. } = self.stems[stem];
            (moved + 1 != self.time || moved == 0, gain, Reverse(moved))
        };
        let stem = *self.graph.stems_of[set].iter().max_by_key(worth).expect("a set has a stem");
        self.chosen.push(stem);
        self.stems[stem].copies += 1;
        self.change_offers(stem, 1);
        self.uncovered.retain(|&set| self.sets[set].offers == 0);
    }

    fn drop_cheapest(&mut self) {
        let loss = |&fan: &usize| {
            let Stem { loss, moved, .. } = self.stems[self.chosen[fan]];
            u64::from(moved == self.time) << 63 | u64::from(loss) << 32 | u64::from(moved)
        };
        let fan = (0..self.chosen.len()).min_by_key(loss).expect("a cover has a fan");
        let stem = self.chosen.swap_remove(fan);
        self.stems[stem].copies -= 1;
        self.unseated.append(&mut self.stems[stem].seated);
        self.change_offers(stem, -1);
        self.uncovered
            .extend(self.graph.sets_of[stem].iter().filter(|&&set| self.sets[set].offers == 0));
        for &set in &self.uncovered {
            self.sets[set].weight += 1;
            self.graph.stems_of[set].iter().for_each(|&stem| self.stems[stem].gain += 1);
        }
    }

    fn change_offers(&mut self, stem: usize, by: i32) {
        self.stems[stem].moved = self.time;
        for &set in &self.graph.sets_of[stem] {
            self.credit(set, u32::wrapping_sub);
            self.sets[set].offers = self.sets[set].offers.wrapping_add_signed(by);
            self.sets[set].offered_by ^= stem;
            self.credit(set, u32::wrapping_add);
        }
    }

    /// Adds the weight of `set` to the gains and losses that it is part of, or takes it out.
    fn credit(&mut self, set: usize, apply: impl Fn(u32, u32) -> u32) {
        let Set { offers, offered_by, weight } = self.sets[set];
        if offers == 0 {
            for &stem in &self.graph.stems_of[set] {
                self.stems[stem].gain = apply(self.stems[stem].gain, weight);
            }
        } else if offers == 1 {
            self.stems[offered_by].loss = apply(self.stems[offered_by].loss, weight);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::super::Bunch;
    use super::*;

    #[test]
    fn bunches_hold_each_set_once_under_a_stem_that_fits() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for (size, share) in (0..=12).flat_map(|size| [(size, 1.0), (size, 0.5), (size, 0.05)]) {
            let mut sets = SETS.of_size(size, 12).to_vec();
            let first = sets[0];
            sets.retain(|&set| set == first || random.random_bool(share));
            let bunches = Bunch::gather(cover(&sets, 2000, |set| vec![set]), 4, |set| set);
            assert!(bunches.iter().all(|bunch| bunch.fans.len() <= 4));
            for fan in bunches.iter().flat_map(|bunch| &bunch.fans) {
                let stem = fan.stem_set();
                assert_eq!(stem.count_ones() as usize, size.checked_sub(2).unwrap_or(size));
                assert!(fan.sets.len() <= LANES && fan.sets.iter().all(|set| set & stem == stem));
            }
            let mut held: Vec<u32> = bunches.iter().flat_map(Bunch::sets).collect();
            held.sort_unstable();
            assert_eq!(held, sets);
        }
    }

    /// Two groups of five rows, and every three rows of either, make the best cover.
    #[test]
    fn the_search_improves_on_the_greedy_cover() {
        let sets = SETS.of_size(5, 10);
        assert!(cover(sets, 0, |set| vec![set]).len() > 20);
        assert_eq!(cover(sets, 10_000, |set| vec![set]).len(), 20);
    }
}
