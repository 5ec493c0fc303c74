//! Steps and refutations, and what each costs to follow.

use crate::board::{Line, Rules, Square};

/// A kind of reasoning. Each includes those before it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Grade {
    /// A row, column or region has one square left.
    Easy,
    /// A queen on some square would attack all that one of them has left.
    Medium,
    /// A few of them use up as many others, or a queen would force a chain that fails.
    Hard,
    /// To see that a queen fails takes all of those, or two or three cases.
    Expert,
}

crate::names::named!(Grade: "grade");

impl Grade {
    /// The largest board that is graded, or given a hint.
    pub const MAX_N: usize = 64;
}

/// A row, a column or a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group {
    pub line: Line,
    pub number: usize,
}

impl Group {
    pub fn squares(self, rules: &Rules) -> impl Iterator<Item = Square> {
        rules.size().squares().filter(move |&square| match self.line {
            Line::Row => square.row() == self.number,
            Line::Column => square.column() == self.number,
            _ => rules.regions().and_then(|regions| regions.of(square)) == Some(self.number),
        })
    }
}

/// A queen to place, or some squares to rule out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub squares: Vec<Square>,
    pub because: Because,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Because {
    /// The group has no other square.
    Last(Group),
    /// Each of the squares attacks all that the group has left.
    Starves(Group),
    /// The first groups lie within as many others, which so have no room for more.
    Confined([Vec<Group>; 2]),
    /// A queen there leads to this.
    Fails(Refutation),
    /// Every completion has a queen there.
    Search,
    /// One of them has.
    Choice,
}

/// Why a board has no completion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refutation {
    pub steps: Vec<Step>,
    pub end: End,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    Starved(Group),
    /// The first groups lie within fewer others.
    Crowded([Vec<Group>; 2]),
    /// The group has only these squares, and a queen on each fails.
    Cases(Group, Vec<(Square, Refutation)>),
}

impl Because {
    pub fn is_queen(&self) -> bool {
        matches!(self, Self::Last(_) | Self::Search | Self::Choice)
    }
}

impl Step {
    pub fn is_queen(&self) -> bool {
        self.because.is_queen()
    }

    /// Nothing, for a free choice.
    pub fn grade(&self) -> Option<Grade> {
        Some(match &self.because {
            Because::Last(_) => Grade::Easy,
            Because::Starves(_) => Grade::Medium,
            Because::Confined(_) => Grade::Hard,
            Because::Fails(Refutation { steps, end: End::Starved(_) })
                if steps.iter().all(Self::is_queen) =>
            {
                Grade::Hard
            }
            Because::Fails(_) | Because::Search => Grade::Expert,
            Because::Choice => return None,
        })
    }

    pub fn score(&self) -> u32 {
        match &self.because {
            Because::Last(_) | Because::Choice => 1,
            Because::Starves(_) => 2,
            Because::Confined([groups, _]) => 2 * groups.len() as u32,
            Because::Fails(refutation) => 3 + refutation.score(),
            Because::Search => 100,
        }
    }

    /// The groups that the reason ends on.
    pub fn groups(&self) -> &[Group] {
        match &self.because {
            Because::Last(group) | Because::Starves(group) => std::slice::from_ref(group),
            Because::Confined([groups, _]) => groups,
            Because::Fails(refutation) => refutation.groups(),
            Because::Search | Because::Choice => &[],
        }
    }
}

impl End {
    pub fn score(&self) -> u32 {
        match self {
            End::Starved(_) => 1,
            End::Crowded([groups, _]) => 2 * groups.len() as u32,
            End::Cases(_, cases) => cases.iter().map(|(_, case)| 1 + case.score()).sum(),
        }
    }
}

impl Refutation {
    pub fn score(&self) -> u32 {
        self.end.score() + self.steps.iter().map(Step::score).sum::<u32>()
    }

    /// Those that it ends on.
    pub fn groups(&self) -> &[Group] {
        match &self.end {
            End::Starved(group) | End::Cases(group, _) => std::slice::from_ref(group),
            End::Crowded([groups, _]) => groups,
        }
    }

    /// The squares that it rules out on the way, and those of its cases.
    pub fn ruled_out(&self) -> Vec<Square> {
        let cases = if let End::Cases(_, cases) = &self.end { &cases[..] } else { &[] };
        let steps = self.steps.iter().filter(|step| !step.is_queen());
        let squares = steps.flat_map(|step| step.squares.iter().copied());
        squares.chain(cases.iter().map(|&(square, _)| square)).collect()
    }

    /// The queens that it adds on the way, in order.
    pub fn queens(&self) -> Vec<Square> {
        self.steps.iter().filter(|step| step.is_queen()).map(|step| step.squares[0]).collect()
    }
}
