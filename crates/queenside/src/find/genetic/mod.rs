//! Genetic search: selection, crossover and mutation, and nothing else.

mod crossover;
mod selection;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

pub use crossover::Crossover;
pub use selection::Selection;
use selection::Selector;

use super::conflicts::Board;
use super::trace::{Child, Event, Origin, Watcher};
use super::{Generation, Random, Run};
use crate::error::{require, within_limit, within_memory};
use crate::numbers::counted;
use crate::{Control, Outcome, Reason, Result, Solution};

/// Which lists of columns are boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Encoding {
    /// Each column once, so queens clash only along diagonals. A mutation exchanges two rows.
    Permutation,
    /// Any column in any row. A mutation gives one row a random column.
    Free,
}

crate::names::named!(Encoding: "encoding");

/// The settings of [`Method::Genetic`](super::Method::Genetic), which takes n up to 1,000.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, derive_setters::Setters)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[setters(strip_option)]
#[must_use]
pub struct Genetic {
    /// Makes it repeatable.
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(skip)]
    pub seed: u64,
    /// Which lists of columns are boards.
    #[cfg_attr(feature = "clap", arg(long, value_name = "KIND", default_value_t = Self::default().encoding))]
    pub encoding: Encoding,
    /// How a parent is chosen.
    #[cfg_attr(feature = "clap", arg(long, value_name = "KIND", default_value_t = Self::default().selection))]
    pub selection: Selection,
    /// How two parents make a child [default: penalty, or one-point if the encoding is free].
    #[cfg_attr(feature = "clap", arg(long, value_name = "KIND"))]
    pub crossover: Option<Crossover>,
    /// Boards in each generation, from 2 to 100,000.
    #[cfg_attr(feature = "clap", arg(long, value_name = "K", default_value_t = Self::default().population))]
    pub population: usize,
    /// Each parent is the best of this many random boards.
    #[cfg_attr(feature = "clap", arg(long, value_name = "K", default_value_t = Self::default().tournament))]
    pub tournament: usize,
    /// The number of best boards that survive unchanged.
    #[cfg_attr(feature = "clap", arg(long, value_name = "K", default_value_t = Self::default().elite))]
    pub elite: usize,
    /// The chance that a child has two parents.
    #[cfg_attr(feature = "clap", arg(long, value_name = "P", default_value_t = Self::default().crossover_rate))]
    pub crossover_rate: f64,
    /// The chance that a child is mutated.
    #[cfg_attr(feature = "clap", arg(long, value_name = "P", default_value_t = Self::default().mutation_rate))]
    pub mutation_rate: f64,
    /// Give up after this many, up to 1,000,000.
    #[cfg_attr(feature = "clap", arg(long, value_name = "K", default_value_t = Self::default().generations))]
    pub generations: usize,
}

impl Default for Genetic {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Genetic {
    const MAX_N: usize = 1000;
    const MAX_POPULATION: usize = 100_000;
    const MAX_GENERATIONS: usize = 1_000_000;

    /// The default settings.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            encoding: Encoding::Permutation,
            selection: Selection::Tournament,
            crossover: None,
            population: 100,
            tournament: 3,
            elite: 1,
            crossover_rate: 0.9,
            mutation_rate: 0.8,
            generations: 10_000,
        }
    }

    /// For settings that are valid.
    pub(super) fn run(
        self,
        n: usize,
        control: &Control,
        watcher: &mut impl Watcher,
    ) -> Result<Run> {
        // Two generations are held at once.
        within_memory(2 * self.population * n, 4)?;
        let mut random = Random::seed_from_u64(self.seed);
        let draw = |_| match self.encoding {
            Encoding::Permutation => shuffled(n, &mut random),
            Encoding::Free => (0..n).map(|_| random.random_range(0..n as u32)).collect(),
        };
        let drawn = (0..self.population).map(draw);
        let mut boards = Vec::from_iter(drawn.map(|columns| Individual::new(columns, None)));
        let (mut parents, mut generations) = (Vec::new(), Vec::new());
        let outcome = loop {
            boards.sort_by_key(|board| board.conflicts);
            let total: u64 = boards.iter().map(|board| board.conflicts).sum();
            let (best, mean) = (&boards[0], total as f64 / self.population as f64);
            generations.push(Generation { best: best.conflicts, mean });
            watcher.see(best.conflicts, || Event::Generation {
                best: best.columns[..].into(),
                origin: match best.birth {
                    Some(_) => Origin::Child,
                    None if parents.is_empty() => Origin::Random,
                    None => Origin::Survivor,
                },
                child: boards.iter().find_map(|board| board.as_child(&parents)),
                mean,
            })?;
            if best.conflicts == 0 {
                break Outcome::Solved(Solution::checked(boards.swap_remove(0).columns, control)?);
            }
            let fewest = || generations.iter().map(|generation| generation.best).min();
            if generations.len() > self.generations {
                break Outcome::gave_up(Reason::StepLimit, fewest());
            }
            parents = boards;
            match self.breed(n, &parents, &mut random, control)? {
                Some(children) => boards = children,
                None => break Outcome::gave_up(Reason::TimeLimit, fewest()),
            }
            control.report(generations.len() as u64, None, "generations");
        };
        let bred = generations.len() as u64 - 1;
        Ok(Run { generations, ..Run::new(outcome, bred) })
    }

    /// The generation after `ranked`, which is sorted best first, or `None` if the time ran out.
    fn breed(
        &self,
        n: usize,
        ranked: &[Individual],
        random: &mut Random,
        control: &Control,
    ) -> Result<Option<Vec<Individual>>> {
        let selector = match self.selection {
            Selection::Tournament => {
                Selector::Tournament { entrants: self.tournament, boards: ranked.len() }
            }
            Selection::Proportional => Selector::wheel(n, ranked.iter().map(|each| each.conflicts)),
        };
        let survivor = |board: &Individual| Individual { birth: None, ..board.clone() };
        let mut next = Vec::from_iter(ranked[..self.elite].iter().map(survivor));
        while next.len() < self.population {
            if control.out_of_time()? {
                return Ok(None);
            }
            let mother = selector.choose(random);
            let father = random.random_bool(self.crossover_rate).then(|| selector.choose(random));
            let mut child = match father {
                None => ranked[mother].columns.clone(),
                Some(father) => {
                    let parents = [mother, father].map(|parent| &ranked[parent].columns[..]);
                    self.chosen_crossover().child(parents, self.encoding, random)
                }
            };
            let mutated =
                random.random_bool(self.mutation_rate).then(|| self.mutate(&mut child, random));
            next.push(Individual::new(child, Some(Birth { mother, father, mutated })));
        }
        Ok(Some(next))
    }

    /// The two rows that may have changed, each with the column that it had.
    fn mutate(&self, child: &mut [u32], random: &mut Random) -> [(usize, u32); 2] {
        let [row, other] = [(); 2].map(|()| random.random_range(0..child.len()));
        let before = [row, other].map(|row| (row, child[row]));
        match self.encoding {
            Encoding::Permutation => child.swap(row, other),
            Encoding::Free => child[row] = other as u32,
        }
        before
    }

    fn chosen_crossover(&self) -> Crossover {
        self.crossover.unwrap_or(match self.encoding {
            Encoding::Permutation => Crossover::Penalty,
            Encoding::Free => Crossover::OnePoint,
        })
    }

    /// Its name, and its settings in words.
    pub(super) fn description(&self) -> (&'static str, Vec<String>) {
        let board = if self.encoding == Encoding::Free { "free string" } else { "permutation" };
        let selection = match self.selection {
            Selection::Tournament => format!("tournaments of {}", self.tournament),
            Selection::Proportional => "selection in proportion to fitness".into(),
        };
        let crossover = match self.chosen_crossover() {
            Crossover::Penalty => "penalty crossover",
            Crossover::Inherit => "crossover row by row",
            Crossover::OnePoint => "one-point crossover",
        };
        let (population, seed) =
            (counted(self.population as u64, board), format!("seed {}", self.seed));
        ("genetic search", vec![population, selection, crossover.into(), seed])
    }

    pub(super) fn validate(&self, n: usize) -> Result<()> {
        within_limit("n for genetic search", n, Self::MAX_N)?;
        within_limit("the population", self.population, Self::MAX_POPULATION)?;
        within_limit("the tournament size", self.tournament, Self::MAX_POPULATION)?;
        within_limit("the number of generations", self.generations, Self::MAX_GENERATIONS)?;
        let is_drawn = self.selection == Selection::Tournament;
        require(
            is_drawn || self.tournament == Self::default().tournament,
            "`tournament` needs `selection` tournament",
        )?;
        let is_chance = |rate| (0.0..=1.0).contains(&rate);
        require(self.population >= 2, "the population must be at least 2")?;
        require(self.tournament >= 1, "the tournament size must be at least 1")?;
        require(self.elite < self.population, "the elite must be smaller than the population")?;
        require(is_chance(self.crossover_rate), "the crossover rate must be from 0 to 1")?;
        require(is_chance(self.mutation_rate), "the mutation rate must be from 0 to 1")
    }
}

#[derive(Clone)]
struct Individual {
    columns: Vec<u32>,
    conflicts: u64,
    /// `None` unless it was bred in this generation.
    birth: Option<Birth>,
}

/// The parents are places in the generation before.
#[derive(Clone, Copy)]
struct Birth {
    mother: usize,
    father: Option<usize>,
    mutated: Option<[(usize, u32); 2]>,
}

impl Individual {
    fn new(columns: Vec<u32>, birth: Option<Birth>) -> Self {
        Self { conflicts: Board::of(&columns).conflicts(), columns, birth }
    }

    fn as_child(&self, before: &[Self]) -> Option<Box<Child>> {
        let Birth { mother, father, mutated } = self.birth?;
        let parents = [mother].into_iter().chain(father);
        let mut crossed = self.columns.clone();
        mutated.into_iter().flatten().for_each(|(row, column)| crossed[row] = column);
        Some(Box::new(Child {
            parents: parents.map(|parent| before[parent].columns.clone()).collect(),
            crossed,
            columns: self.columns.clone(),
            conflicts: self.conflicts,
        }))
    }
}

fn shuffled(n: usize, random: &mut Random) -> Vec<u32> {
    let mut order: Vec<_> = (0..n as u32).collect();
    order.shuffle(random);
    order
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Placement;

    #[test]
    fn fitness_is_the_number_of_attacking_pairs() {
        let mut random = Random::seed_from_u64(1);
        assert_eq!(Individual::new((0..8).collect(), None).conflicts, 28);
        for n in 0..60 {
            let board = Individual::new(shuffled(n, &mut random), None);
            let placement = Placement::from_columns(board.columns).unwrap();
            assert_eq!(board.conflicts, placement.attacking_pairs());
        }
    }
}
