//! The eight ways to turn and mirror a square board.

use std::fmt;

use super::{Placement, Square};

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

    /// Where it takes a square of an n x n board.
    pub(crate) fn apply(self, Square { row, column }: Square, n: usize) -> Square {
        let back = |index: u32| n as u32 - 1 - index;
        match self {
            Self::Identity => Square::at(row, column),
            Self::QuarterTurn => Square::at(column, back(row)),
            Self::HalfTurn => Square::at(back(row), back(column)),
            Self::ThreeQuarterTurn => Square::at(back(column), row),
            Self::MirrorLeftRight => Square::at(row, back(column)),
            Self::MirrorTopBottom => Square::at(back(row), column),
            Self::MirrorDiagonal => Square::at(column, row),
            Self::MirrorAntiDiagonal => Square::at(back(column), back(row)),
        }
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
    /// The board turned or mirrored, blocked squares included.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let image = |square| symmetry.apply(square, self.n());
        let blocked = self.blocked().iter().copied().map(image).collect();
        Self::from_squares(self.n(), self.queens().map(image).collect(), blocked)
    }

    /// The least of its turns and mirror images, which is the same for all of them.
    #[must_use]
    pub fn canonical(&self) -> Self {
        let images = Symmetry::ALL.into_iter().skip(1).map(|symmetry| self.transformed(symmetry));
        images.fold(self.clone(), Self::min)
    }

    /// Its different turns and mirror images, each with the first of [`Symmetry::ALL`] to give it.
    ///
    /// ```
    /// use queenside::board::{Placement, Symmetry};
    ///
    /// let orbit = Placement::from_columns(vec![1, 3, 0, 2])?.orbit();
    /// assert_eq!(orbit.len(), 2);
    /// assert_eq!(orbit[1].0, Symmetry::MirrorLeftRight);
    /// # Ok::<(), queenside::Error>(())
    /// ```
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
