//! The rules of a puzzle: its board, its pieces, and any walls or regions.

use std::sync::Arc;

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize};

use super::{Locate, Regions, Size, Square, add_squares};
use crate::error::within_limit;
use crate::{Error, Result};

/// What is placed.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Piece {
    /// She attacks along her row, her column and both diagonals.
    #[default]
    Queen,
    /// She makes a knight's moves too.
    Superqueen,
    /// Of the diagonals, she has only the one that falls to the right.
    Semiqueen,
}

crate::names::named!(Piece: "piece");

/// What happens at a board's edges. As an option it is the switch `torus`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(from = "bool")]
pub enum Surface {
    /// Lines end there.
    #[default]
    Flat,
    /// Every move goes on from the opposite edge.
    Torus,
}

impl From<bool> for Surface {
    fn from(wraps: bool) -> Self {
        if wraps { Self::Torus } else { Self::Flat }
    }
}

#[cfg(feature = "clap")]
impl clap::builder::ValueParserFactory for Surface {
    type Parser = clap::builder::ValueParser;

    fn value_parser() -> Self::Parser {
        use clap::builder::TypedValueParser;
        clap::builder::BoolValueParser::new().map(Self::from).into()
    }
}

/// The rules that suit a board of any size, as options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Other rules"))]
#[serde(default)]
pub struct Variant {
    /// How many pieces to place [default: the board's shorter side].
    #[cfg_attr(feature = "clap", arg(long, value_name = "K"))]
    pub pieces: Option<usize>,
    /// What to place [default: queen].
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true))]
    pub piece: Option<Piece>,
    /// Let moves wrap round the edges.
    #[cfg_attr(feature = "clap", arg(id = "torus", long, action = clap::ArgAction::SetTrue))]
    #[serde(rename = "torus")]
    pub surface: Surface,
}

impl Variant {
    /// These rules on a board of this size.
    pub fn on(self, size: impl Into<Size>) -> Rules {
        let (size, Self { pieces, piece, surface }) = (size.into(), self);
        let (pieces, piece) = (pieces.unwrap_or(size.shorter()), piece.unwrap_or_default());
        Rules { size, pieces, piece, surface, walls: None, regions: None }
    }
}

/// What a solution is: so many pieces on a board, of which no two [attack](Self::attacks) each other.
///
/// A size alone stands for the standard rules, wherever rules are taken.
///
/// ```
/// use queenside::board::{Piece, Rules, Size};
/// use queenside::count::Counter;
///
/// let count = |rules: Rules| Counter::new(rules).total(&queenside::Control::new());
/// assert_eq!(count(Rules::new(10).with_piece(Piece::Superqueen))?, 4);
/// assert_eq!(count(Rules::new(Size { rows: 2, columns: 3 }))?, 2);
/// assert_eq!(count(Rules::new(3).with_pieces(3).with_walls(["b2"])?)?, 0);
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[must_use]
pub struct Rules {
    size: Size,
    pieces: usize,
    piece: Piece,
    surface: Surface,
    walls: Option<Arc<[Square]>>,
    regions: Option<Arc<Regions>>,
}

impl Rules {
    /// The most rows, columns or pieces under any rules but the standard ones.
    pub const MAX_N: usize = 10_000;
    /// The most rows or columns of a board with walls or regions.
    pub const MAX_MAPPED_N: usize = super::regions::MAX_MAPPED_N;

    /// Queens, as many as the shorter side has squares.
    pub fn new(size: impl Into<Size>) -> Self {
        Variant::default().on(size)
    }

    /// The same rules for this many pieces.
    pub fn with_pieces(self, pieces: usize) -> Self {
        Self { pieces, ..self }
    }

    /// The same rules for this piece.
    pub fn with_piece(self, piece: Piece) -> Self {
        Self { piece, ..self }
    }

    /// The same rules on this surface.
    pub fn with_surface(self, surface: Surface) -> Self {
        Self { surface, ..self }
    }

    /// The same rules with these walls as well. A wall holds no piece, and cuts each line through it.
    pub fn with_walls(self, squares: impl IntoIterator<Item: Locate>) -> Result<Self> {
        let mut walls = self.walls().to_vec();
        add_squares(&mut walls, squares, self.size)?;
        if walls.is_empty() {
            return Ok(self);
        }
        within_limit("the side of a board with walls", self.size.longer(), Self::MAX_MAPPED_N)?;
        Ok(Self { walls: Some(walls.into()), ..self })
    }

    /// The same rules with the board cut into regions, which hold one piece each. Along a diagonal, a
    /// piece then attacks only the next square.
    pub fn with_regions(self, regions: Regions) -> Result<Self> {
        if regions.size() != self.size {
            let (own, size) = (regions.size(), self.size);
            return Err(Error::Invalid(format!(
                "the regions cover {own}, but the board is {size}"
            )));
        }
        Ok(Self { regions: Some(regions.into()), ..self })
    }

    /// These rules and whatever `other` has beyond the standard ones. They may not differ on anything
    /// that both have.
    pub fn joined(&self, other: &Self) -> Result<Self> {
        fn either<T: PartialEq>(what: &str, [own, other, usual]: [T; 3]) -> Result<T> {
            match (own == usual, other == usual || other == own) {
                (true, _) => Ok(other),
                (_, true) => Ok(own),
                _ => {
                    Err(Error::Invalid(format!("the board was written under other rules: {what}")))
                }
            }
        }
        let size = self.size;
        if size != other.size {
            return Err(Error::Invalid(format!("this board is {size}, and not {}", other.size)));
        }
        let all = [self, other, &Self::new(size)];
        let rules = Self {
            pieces: either("its number of pieces differs", all.map(|rules| rules.pieces))?,
            piece: either("its piece differs", all.map(|rules| rules.piece))?,
            surface: self.surface.max(other.surface),
            regions: either("its regions differ", all.map(|rules| rules.regions.clone()))?,
            ..self.clone()
        };
        rules.with_walls(other.walls().iter().copied())
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// How many pieces a solution has.
    pub fn pieces(&self) -> usize {
        self.pieces
    }

    /// What they are.
    pub fn piece(&self) -> Piece {
        self.piece
    }

    /// What happens at the edges.
    pub fn surface(&self) -> Surface {
        self.surface
    }

    /// The walls, in reading order.
    pub fn walls(&self) -> &[Square] {
        self.walls.as_deref().unwrap_or_default()
    }

    /// The regions, if there are any.
    pub fn regions(&self) -> Option<&Regions> {
        self.regions.as_deref()
    }

    /// n, if these are the rules of n queens on a plain n x n board. Only those have the fast engines.
    pub fn as_standard(&self) -> Option<usize> {
        self.as_square_of(Surface::Flat)
    }

    /// n, if these are the rules of n queens on an n x n board with this surface.
    pub(crate) fn as_square_of(&self, surface: Surface) -> Option<usize> {
        self.size.side().filter(|&n| *self == Self::new(n).with_surface(surface))
    }

    /// The same as an error, for `what`, which takes no other rules.
    pub fn standard_for(&self, what: &str) -> Result<usize> {
        let refusal =
            || format!("{what} is only for the standard rules, and not for {}", self.novelty());
        self.as_standard().ok_or_else(|| Error::Invalid(refusal()))
    }

    /// One thing in which they differ from the standard rules.
    pub(crate) fn novelty(&self) -> String {
        match self {
            Self { piece: Piece::Superqueen | Piece::Semiqueen, .. } => format!("{}s", self.piece),
            Self { surface: Surface::Torus, .. } => "the torus".into(),
            _ if self.pieces != self.size.shorter() => "another number of pieces".into(),
            Self { regions: Some(_), .. } => "regions".into(),
            Self { walls: Some(_), .. } => "walls".into(),
            _ => "a rectangle".into(),
        }
    }

    /// Refuses a board that is past its limit, which under the standard rules is `most`.
    pub(crate) fn check_size(&self, most: usize) -> Result<()> {
        if let Some(n) = self.as_standard() {
            return within_limit("n", n, most);
        }
        within_limit("the side of a board under other rules", self.size.longer(), Self::MAX_N)?;
        within_limit("the number of pieces", self.pieces, Self::MAX_N)
    }

    /// Refuses pieces on walls, and more than can be checked pair by pair.
    pub(crate) fn check_pieces(
        &self,
        mut pieces: impl ExactSizeIterator<Item = Square>,
    ) -> Result<()> {
        if self.as_standard().is_some() {
            return Ok(());
        }
        self.check_size(0)?;
        within_limit("the number of pieces", pieces.len(), Self::MAX_N)?;
        match pieces.find(|&piece| self.is_wall(piece)).map(|wall| wall.name(self.size.rows)) {
            None => Ok(()),
            Some(name) => Err(Error::Invalid(format!("{name} is a wall, and cannot hold a piece"))),
        }
    }

    /// Whether this square is a wall.
    pub fn is_wall(&self, square: Square) -> bool {
        self.walls().binary_search(&square).is_ok()
    }

    /// Where one move leads, unless that is off the board or a wall.
    pub(crate) fn moved(&self, from: Square, [down, across]: [i64; 2]) -> Option<Square> {
        let along = |line: u32, by: i64, lines: usize| match self.surface {
            Surface::Torus => Some((i64::from(line) + by).rem_euclid(lines as i64) as u32),
            Surface::Flat => {
                u32::try_from(i64::from(line) + by).ok().filter(|&line| line < lines as u32)
            }
        };
        let Size { rows, columns } = self.size;
        let to = Square::at(along(from.row, down, rows)?, along(from.column, across, columns)?);
        Some(to).filter(|&to| !self.is_wall(to))
    }

    /// The squares that the same move reaches, when it is made again and again.
    pub(crate) fn ray(&self, from: Square, step: [i64; 2]) -> impl Iterator<Item = Square> {
        let squares =
            std::iter::successors(self.moved(from, step), move |&at| self.moved(at, step));
        squares.take_while(move |&square| square != from)
    }
}

impl From<usize> for Rules {
    fn from(n: usize) -> Self {
        Self::new(n)
    }
}

impl From<&Self> for Rules {
    fn from(rules: &Self) -> Self {
        rules.clone()
    }
}

/// `n` or `size`, and whatever is not as the standard rules have it.
impl Serialize for Rules {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut fields = to.serialize_map(None)?;
        match self.size.side() {
            Some(n) => fields.serialize_entry("n", &n),
            None => fields.serialize_entry("size", &[self.size.rows, self.size.columns]),
        }?;
        if self.pieces != self.size.shorter() {
            fields.serialize_entry("pieces", &self.pieces)?;
        }
        if self.piece != Piece::Queen {
            fields.serialize_entry("piece", &self.piece)?;
        }
        if self.surface == Surface::Torus {
            fields.serialize_entry("torus", &true)?;
        }
        if let Some(walls) = self.walls.as_deref() {
            fields.serialize_entry("walls", walls)?;
        }
        if let Some(regions) = self.regions() {
            fields.serialize_entry("regions", regions)?;
        }
        fields.end()
    }
}
