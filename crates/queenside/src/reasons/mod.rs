//! Reasons that a person can follow, for hints, grades and explanations.
//!
//! They speak only of the groups that must be filled, so they serve the classic puzzle and the
//! coloured one alike. [`engine`] finds them, [`argument`] holds them, and [`words`] says them.

mod argument;
mod engine;
mod matching;
mod words;

pub use argument::{Because, Grade, Refutation, Step};
pub use engine::Goal;
pub use words::{Telling, listed};

use crate::board::{Line, Square};
use crate::general::chart::{Chart, MOST_SQUARES, by_width};
use crate::general::groups::Groups;
use crate::instance::Instance;
use crate::{Control, Result};
use argument::Group;
use engine::Engine;

/// Where reasons give out, this is handed the queens so far and those still to come, and picks one.
pub type Fallback<'a> = &'a mut dyn FnMut(&[Square], &[Square]) -> Result<Option<Step>>;

/// An [`Engine`] of any width.
pub trait Reasoner {
    /// The steps towards a `goal`, with none that it does not need, and whether they reach it. `answer`
    /// has the queens that one completion adds.
    fn solve(&self, goal: Goal, answer: &[Square], fallback: Fallback)
    -> Result<(Vec<Step>, bool)>;

    /// The shortest argument that it finds for there being no completion, if that is short.
    fn refute(&self) -> Result<Option<Refutation>>;
}

/// For an instance whose clues do not clash.
pub fn about<'a>(instance: &Instance, control: &'a Control) -> Box<dyn Reasoner + 'a> {
    let (rules, groups) = (instance.rules(), &Groups::new(instance.rules()));
    let mut squares = Vec::from_iter(groups.left_open(instance));

    // Diagonals, and what walls have cut, would be hard to name.
    let mut musts: Vec<(Group, Vec<Square>)> = Vec::new();
    for family in groups.families().iter().filter(|family| family.len == rules.pieces()) {
        if family.line == Line::Region
            || matches!(family.line, Line::Row | Line::Column) && rules.walls().is_empty()
        {
            let mut members = vec![Some(Vec::new()); family.len];
            instance.queens().iter().for_each(|&queen| members[family.of(queen)] = None);
            squares
                .iter()
                .for_each(|&at| members[family.of(at)].iter_mut().for_each(|group| group.push(at)));
            let named = |(number, squares): (_, Option<_>)| {
                Some((Group { line: family.line, number }, squares?))
            };
            musts.extend(members.into_iter().enumerate().filter_map(named));
        }
    }
    // On a large board, only the smallest groups can be part of a short argument.
    let is_whole = squares.len() <= MOST_SQUARES;
    if !is_whole {
        musts.retain(|(_, squares)| squares.len() <= 4);
        squares = musts.iter().flat_map(|(_, squares)| squares).copied().collect();
        squares.sort_unstable();
        squares.dedup();
    }
    let pieces = rules.pieces().saturating_sub(instance.queens().len());
    by_width!(squares.len(), W => {
        let chart = Chart::<W>::new(groups, squares);
        let musts = musts.into_iter().map(|(group, squares)| (group, chart.mask(&squares))).collect();
        Box::new(Engine::new(chart, musts, is_whole, pieces, control))
    }; 1 2 4 8)
}
