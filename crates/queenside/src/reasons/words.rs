//! Steps and refutations in plain English.

use std::fmt::{self, Formatter};

use super::argument::{Because, End, Group, Refutation};
use crate::board::{Base, Line, Naming, Rules, Square};

/// Such as "a, b and c".
pub fn listed(names: impl IntoIterator<Item = String>) -> String {
    match &Vec::from_iter(names)[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        names => names.concat(),
    }
}

/// How squares and groups are named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Telling {
    pub rules: Rules,
    pub base: Option<Base>,
}

impl Telling {
    pub fn of(rules: &Rules) -> Self {
        Self { rules: rules.clone(), base: None }
    }

    pub fn naming(&self) -> Naming {
        Naming { n: self.rules.size().rows, base: self.base }
    }

    fn squares(&self, squares: impl IntoIterator<Item = Square>) -> String {
        listed(squares.into_iter().map(|square| self.naming().of(square)))
    }

    /// Such as "row 3", or "columns c and f". They are all of one family.
    fn groups(&self, groups: &[Group]) -> String {
        let name = |&Group { line, number }: &Group| match (line, self.base, self.rules.regions()) {
            (Line::Region, _, Some(regions)) => regions.names()[number].clone(),
            (_, Some(base), _) => (number + base as usize).to_string(),
            (Line::Row, ..) => (self.rules.size().rows - number).to_string(),
            _ => Square::new(0, number).file(),
        };
        let mut names = Vec::from_iter(groups.iter().map(name));
        names.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        let plural = if groups.len() > 1 { "s" } else { "" };
        let named = |first: &Group| format!("{}{plural} {}", first.line, listed(names));
        groups.first().map(named).unwrap_or_default()
    }

    /// Lines after the first are indented by more than `depth`.
    pub fn step(
        &self,
        squares: &[Square],
        because: &Because,
        depth: usize,
        f: &mut Formatter<'_>,
    ) -> fmt::Result {
        let named = self.squares(squares.iter().copied());
        match because {
            &Because::Last(group) => {
                write!(f, "{} has only {named} left, so a queen goes there", self.groups(&[group]))
            }
            &Because::Starves(group) => {
                let there = ["there", "on either", "on any of them"][squares.len().clamp(1, 3) - 1];
                let group = self.groups(&[group]);
                write!(
                    f,
                    "rule out {named}: a queen {there} would attack every square left in {group}"
                )
            }
            Because::Confined([inner, outer]) => {
                let (kind, [inner, outer]) =
                    (outer[0].line, [inner, outer].map(|groups| self.groups(groups)));
                write!(
                    f,
                    "rule out {named}: {inner} have room only in {outer}, so their queens fill those {kind}s"
                )
            }
            Because::Fails(refutation) => {
                write!(f, "rule out {named}: with a queen there,")?;
                self.below(refutation, depth + 1, f)
            }
            Because::Search => write!(
                f,
                "no short argument helps here, but a search shows that a queen must go on {named}"
            ),
            Because::Choice => {
                write!(f, "nothing is forced yet; one way to finish has a queen on {named}")
            }
        }
    }

    /// A refutation, with each of its lines started afresh.
    fn below(&self, refutation: &Refutation, depth: usize, f: &mut Formatter<'_>) -> fmt::Result {
        if refutation.steps.is_empty() && matches!(refutation.end, End::Starved(_)) {
            f.write_str(" ")
        } else {
            new_line(depth, f)
        }?;
        self.refutation(refutation, depth, f)
    }

    pub fn refutation(
        &self,
        Refutation { steps, end }: &Refutation,
        depth: usize,
        f: &mut Formatter<'_>,
    ) -> fmt::Result {
        for step in steps {
            self.step(&step.squares, &step.because, depth, f)?;
            new_line(depth, f)?;
        }
        f.write_str(if steps.is_empty() { "" } else { "then " })?;
        match end {
            &End::Starved(group) => write!(f, "{} has no square left", self.groups(&[group])),
            End::Crowded([inner, outer]) => {
                let (queens, inner, outer) = (inner.len(), self.groups(inner), self.groups(outer));
                write!(f, "{inner} need {queens} queens, but have room only in {outer}")
            }
            End::Cases(group, cases) => {
                let squares = self.squares(cases.iter().map(|case| case.0));
                let none = if cases.len() == 2 { "neither" } else { "none of them" };
                write!(f, "{} has only {squares} left, and {none} works:", self.groups(&[*group]))?;
                cases.iter().try_for_each(|(square, refutation)| {
                    new_line(depth + 1, f)?;
                    write!(f, "with a queen on {},", self.naming().of(*square))?;
                    self.below(refutation, depth + 2, f)
                })
            }
        }
    }
}

fn new_line(depth: usize, f: &mut Formatter<'_>) -> fmt::Result {
    write!(f, "\n{:1$}", "", 2 * depth)
}
