//! The eight ways to turn and mirror a square board.

use std::fmt;

use super::{Piece, Placement, Rules, Size, Square};
use crate::{Error, Result};

/// A turn or a reflection of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// Leaves the board as it is.
    Identity,
    /// 90 degrees clockwise.
    QuarterTurn,
    /// 180 degrees.
    HalfTurn,
    /// 270 degrees clockwise.
    ThreeQuarterTurn,
    /// Swaps left and right.
    MirrorLeftRight,
    /// Swaps top and bottom.
    MirrorTopBottom,
    /// Swaps rows and columns: a mirror along the diagonal through the top left corner.
    MirrorDiagonal,
    /// A mirror along the diagonal through the top right corner.
    MirrorAntiDiagonal,
}

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::QuarterTurn,
        Self::HalfTurn,
        Self::ThreeQuarterTurn,
        Self::MirrorLeftRight,
        Self::MirrorTopBottom,
        Self::MirrorDiagonal,
        Self::MirrorAntiDiagonal,
    ];

    /// Every set of them that is a group, largest first.
    pub(crate) const GROUPS: [&[Self]; 10] = {
        use Symmetry::*;
        [
            &Self::ALL,
            Turn::Quarter.symmetries(),
            &[Identity, HalfTurn, MirrorLeftRight, MirrorTopBottom],
            &[Identity, HalfTurn, MirrorDiagonal, MirrorAntiDiagonal],
            Turn::Half.symmetries(),
            &[Identity, MirrorLeftRight],
            &[Identity, MirrorTopBottom],
            &[Identity, MirrorDiagonal],
            &[Identity, MirrorAntiDiagonal],
            &[Identity],
        ]
    };

    /// Where it takes a square of a board that it fits.
    pub(crate) fn apply(self, Square { row, column }: Square, size: Size) -> Square {
        let (up, left) = (size.rows as u32 - 1 - row, size.columns as u32 - 1 - column);
        match self {
            Self::Identity => Square::at(row, column),
            Self::QuarterTurn => Square::at(column, up),
            Self::HalfTurn => Square::at(up, left),
            Self::ThreeQuarterTurn => Square::at(left, row),
            Self::MirrorLeftRight => Square::at(row, left),
            Self::MirrorTopBottom => Square::at(up, column),
            Self::MirrorDiagonal => Square::at(column, row),
            Self::MirrorAntiDiagonal => Square::at(left, up),
        }
    }
}

/// A turn of the board that may leave a solution unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Turn {
    /// 180 degrees.
    Half,
    /// 90 degrees.
    Quarter,
}

crate::names::named!(Turn: "turn");

impl Turn {
    /// All that a board has if it has this turn.
    pub(crate) const fn symmetries(self) -> &'static [Symmetry] {
        match self {
            Self::Half => &[Symmetry::Identity, Symmetry::HalfTurn],
            Self::Quarter => Symmetry::ALL.split_at(4).0,
        }
    }
}

impl Rules {
    /// Whether a symmetry leaves these rules as they are. Shifts of a torus are not counted among them.
    pub fn has(&self, symmetry: Symmetry) -> bool {
        use Symmetry::*;
        let swaps_lines =
            !matches!(symmetry, Identity | HalfTurn | MirrorLeftRight | MirrorTopBottom);
        let swaps_diagonals =
            !matches!(symmetry, Identity | HalfTurn | MirrorDiagonal | MirrorAntiDiagonal);
        let image = |square| symmetry.apply(square, self.size());
        (!swaps_lines || self.size().side().is_some())
            && (!swaps_diagonals || self.piece() != Piece::Semiqueen)
            && self.walls().iter().all(|&wall| self.is_wall(image(wall)))
            && self
                .regions()
                .is_none_or(|regions| regions.shape(image) == regions.shape(|square| square))
    }

    /// The symmetries of the boards that a `turn` leaves unchanged, or of any board.
    pub(crate) fn symmetries(&self, turn: Option<Turn>) -> Result<&'static [Symmetry]> {
        let group = turn.map_or(&[Symmetry::Identity][..], Turn::symmetries);
        let lacking = group.iter().find(|&&symmetry| !self.has(symmetry));
        lacking.map_or(Ok(group), |turn| {
            Err(Error::Invalid(format!("a {turn} would change these rules")))
        })
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Identity => "as given",
            Self::QuarterTurn => "quarter turn",
            Self::HalfTurn => "half turn",
            Self::ThreeQuarterTurn => "three-quarter turn",
            Self::MirrorLeftRight => "left-right mirror",
            Self::MirrorTopBottom => "top-bottom mirror",
            Self::MirrorDiagonal => "diagonal mirror",
            Self::MirrorAntiDiagonal => "anti-diagonal mirror",
        })
    }
}

impl Placement {
    /// The board turned or mirrored, blocked squares included. A symmetry that its rules
    /// [lack](Rules::has) leaves it as it is.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let symmetry = if self.rules().has(symmetry) { symmetry } else { Symmetry::Identity };
        let image = |square| symmetry.apply(square, self.rules().size());
        let blocked = self.blocked().iter().copied().map(image).collect();
        Self::from_squares(self.rules().clone(), self.queens().map(image).collect(), blocked)
    }

    /// The least of its turns and mirror images, which is the same for all of them.
    #[must_use]
    pub fn canonical(&self) -> Self {
        let images = Symmetry::ALL.into_iter().skip(1).map(|symmetry| self.transformed(symmetry));
        images.fold(self.clone(), Self::min)
    }

    /// Its different turns and mirror images, each with the first of [`Symmetry::ALL`] to give it.
    pub fn orbit(&self) -> Vec<(Symmetry, Self)> {
        let mut orbit = Vec::new();
        for symmetry in Symmetry::ALL {
            let image = self.transformed(symmetry);
            if orbit.iter().all(|(_, seen)| *seen != image) {
                orbit.push((symmetry, image));
            }
        }
        orbit
    }
}
