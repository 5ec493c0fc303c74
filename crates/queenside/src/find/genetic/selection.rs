//! The ways to choose a parent.

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;

use super::Random;

/// How a parent is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Selection {
    /// The best of a few random boards.
    Tournament,
    /// With a chance in proportion to its fitness: the pairs of queens that do not attack.
    Proportional,
}

crate::names::named!(Selection: "selection");

/// Chooses places in a generation that is sorted best first.
pub(super) enum Selector {
    Tournament { entrants: usize, boards: usize },
    Wheel(WeightedIndex<u64>),
}

impl Selector {
    /// A wheel on which no board has any fitness is a fair draw.
    pub fn wheel(n: usize, conflicts: impl ExactSizeIterator<Item = u64>) -> Self {
        let (pairs, boards) = ((n * n.saturating_sub(1) / 2) as u64, conflicts.len());
        let wheel = WeightedIndex::new(conflicts.map(|conflicts| pairs - conflicts));
        wheel.map_or(Self::Tournament { entrants: 1, boards }, Self::Wheel)
    }

    pub fn choose(&self, random: &mut Random) -> usize {
        match self {
            &Self::Tournament { entrants, boards } => {
                (0..entrants).map(|_| random.random_range(0..boards)).fold(usize::MAX, usize::min)
            }
            Self::Wheel(wheel) => random.sample(wheel),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn the_wheel_gives_each_board_its_share_of_the_fitness() {
        for (conflicts, parts) in [([4, 5, 8, 17], [24, 23, 20, 11]), ([28; 4], [1; 4])] {
            let wheel = Selector::wheel(8, conflicts.into_iter());
            let (mut random, mut chosen) = (Random::seed_from_u64(1), [0_u32; 4]);
            (0..20_000 * parts.iter().sum::<u32>())
                .for_each(|_| chosen[wheel.choose(&mut random)] += 1);
            assert_eq!(chosen.map(|times| (times + 10_000) / 20_000), parts);
        }
    }
}
