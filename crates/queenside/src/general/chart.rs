//! Some squares of a board, with their groups and their attacks as masks.

use super::groups::Groups;
use crate::board::{Line, Rules, Square, Surface, Symmetry};
use crate::mask::Mask;

pub const MOST_SQUARES: usize = 64 * 64;

/// Evaluates `$body` with `$width` as a number of words that holds so many squares: one of those
/// listed, or else 64.
macro_rules! by_width {
    ($squares:expr, $width:ident => $body:expr; $($words:literal)*) => {
        match $squares {
            $(squares if squares <= 64 * $words => { const $width: usize = $words; $body })*
            _ => { const $width: usize = 64; $body }
        }
    };
}

pub(crate) use by_width;

pub struct Chart<const W: usize> {
    /// In reading order. A mask has a bit for each.
    pub squares: Vec<Square>,
    /// For each square, itself and those that it attacks.
    pub closes: Vec<Mask<W>>,
    /// The groups that have a square, of the families that may run short of them.
    pub families: Vec<(Line, Vec<Mask<W>>)>,
}

impl<const W: usize> Chart<W> {
    pub fn new(groups: &Groups, squares: Vec<Square>) -> Self {
        let leaps = |&square: &Square| {
            Mask::of(groups.leaps(square).filter_map(|to| squares.binary_search(&to).ok()))
        };
        let (mut closes, mut families) = (Vec::from_iter(squares.iter().map(leaps)), Vec::new());
        for family in groups.families() {
            let (mut places, mut masks) = (Vec::from_iter(0..squares.len()), Vec::new());
            places.sort_by_key(|&at| family.of(squares[at]));
            for group in places.chunk_by(|&a, &b| family.of(squares[a]) == family.of(squares[b])) {
                let mask = Mask::of(group.iter().copied());
                group.iter().for_each(|&at| closes[at] = closes[at] | mask);
                masks.push(mask);
            }
            let is_diagonal = matches!(family.line, Line::Diagonal | Line::AntiDiagonal);
            if !is_diagonal || groups.rules.surface() == Surface::Torus {
                families.push((family.line, masks));
            }
        }
        Self { squares, closes, families }
    }

    /// Pairs of squares that attack each other, and that one mirror of the whole chart swaps. A solution
    /// has at most one of a pair, and as many have the one as the other.
    pub fn twins(&self, rules: &Rules) -> Vec<[usize; 2]> {
        let under = |mirror: Symmetry| {
            let image = |&square: &Square| self.place(mirror.apply(square, rules.size()));
            let images: Vec<usize> = self.squares.iter().map(image).collect::<Option<_>>()?;
            let pairs = images
                .into_iter()
                .enumerate()
                .filter(|&(at, image)| at < image && self.closes[at].contains(image));
            Some(Vec::from_iter(pairs.map(Into::into))).filter(|pairs| !pairs.is_empty())
        };
        let mirrors = [Symmetry::MirrorLeftRight, Symmetry::MirrorAntiDiagonal];
        mirrors.into_iter().filter(|&mirror| rules.has(mirror)).find_map(under).unwrap_or_default()
    }

    /// Those of `squares` that it has.
    pub fn mask(&self, squares: &[Square]) -> Mask<W> {
        Mask::of(squares.iter().filter_map(|&square| self.place(square)))
    }

    pub fn squares_of(&self, mask: Mask<W>) -> Vec<Square> {
        mask.places().map(|place| self.squares[place]).collect()
    }

    pub fn place(&self, square: Square) -> Option<usize> {
        self.squares.binary_search(&square).ok()
    }
}
