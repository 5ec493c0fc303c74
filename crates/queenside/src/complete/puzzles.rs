//! Puzzles with one answer, singly and in bulk.

use std::collections::HashSet;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde::ser::SerializeMap;

use super::generate::Generator;
use super::{Instance, Steps};
use crate::board::Symmetry;
use crate::numbers::counted;
use crate::{Control, Error, Result};

/// A puzzle and its solution. In JSON it is an instance with more fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// "Puzzle 1", and so on.
    pub name: String,
    /// The seed that makes it alone.
    pub seed: u64,
    /// Its rules and its clues.
    pub instance: Instance,
    /// The way to its only answer, which gives its grade and its score.
    pub steps: Steps,
}

impl Generator {
    /// Puzzles from consecutive seeds, but for any that is a turn or a mirror image of an earlier one.
    /// When new ones have stopped turning up, it ends with [`Error::OutOfTries`].
    ///
    /// ```
    /// use queenside::complete::{Generator, Kind};
    ///
    /// let control = queenside::Control::new();
    /// for puzzle in Generator::new(Kind::Regions, 7).seed(1).puzzles(&control)?.take(3) {
    ///     assert_eq!(puzzle?.instance.count(&control)?, 1);
    /// }
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn puzzles(
        self,
        control: &Control,
    ) -> Result<impl Iterator<Item = Result<Puzzle>> + use<>> {
        self.check(true)?;
        let (mut seed, control, mut seen) =
            (control.seed(self.seed), control.quiet(), HashSet::new());
        let mut next = move || {
            // If one in so many were still new, it would very likely have turned up.
            for _ in 0..300 + 20 * seen.len() {
                control.check()?;
                let own = seed;
                seed = seed.wrapping_add(1);
                let (instance, answer, steps) =
                    match self.puzzle(&mut Random::seed_from_u64(own), &control) {
                        Err(Error::OutOfTries(_)) if !seen.is_empty() => break,
                        made => made?,
                    };
                if seen.insert(likeness(&instance)) {
                    let steps =
                        steps.map_or_else(|| instance.steps_to_the_only(answer, &control), Ok)?;
                    let name = format!("Puzzle {}", seen.len());
                    return Ok(Puzzle { name, seed: own, instance, steps });
                }
            }
            let found = counted(seen.len() as u64, "different puzzle");
            Err(Error::OutOfTries(format!(
                "only {found} turned up, and there may be no more; a larger board has more"
            )))
        };
        let mut has_failed = false;
        Ok(std::iter::from_fn(move || {
            (!has_failed).then(&mut next).inspect(|made| has_failed = made.is_err())
        }))
    }
}

/// The same for a puzzle's turns and mirror images, whatever its regions are called.
fn likeness(puzzle: &Instance) -> Box<[u8]> {
    let size = puzzle.rules().size();
    let image = |symmetry: Symmetry| match puzzle.rules().regions() {
        Some(regions) => regions.shape(|square| symmetry.apply(square, size)),
        None => {
            let mut columns = vec![u8::MAX; size.rows];
            let images = puzzle.queens().iter().map(|&queen| symmetry.apply(queen, size));
            images.for_each(|queen| columns[queen.row()] = queen.column as u8);
            columns
        }
    };
    Symmetry::ALL.map(image).into_iter().min().unwrap_or_default().into()
}

impl serde::Serialize for Puzzle {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (Self { name, seed, instance, steps }, mut fields) = (self, to.serialize_map(None)?);
        fields.serialize_entry("name", name)?;
        fields.serialize_entry("n", &instance.n())?;
        match instance.rules().regions() {
            Some(regions) => fields.serialize_entry("regions", regions),
            None => fields.serialize_entry("queens", instance.queens()),
        }?;
        fields.serialize_entry("seed", seed)?;
        fields.serialize_entry("answer", steps.answer().columns())?;
        fields.serialize_entry("unique", &steps.grade().is_some())?;
        fields.serialize_entry("grade", &steps.grade())?;
        fields.serialize_entry("score", &steps.score())?;
        fields.serialize_entry("steps", steps)?;
        fields.end()
    }
}
