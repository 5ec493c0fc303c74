//! What pair counting asks of an instruction set.

use super::fan::LANES;

/// Partial placements, a word each: the diagonals that they have taken, and the antidiagonals.
pub type Nodes<V> = [V; 2];

/// Fills out a list. It has no safe square, so it counts for nothing.
pub const DEAD: u32 = u32::MAX;

/// The diagonal and the antidiagonal of a square, among those of its colour. Both grow with the row,
/// so once a list is transposed, a column's squares are one window of each.
/// A half-solution spans at most 32 of each, so their numbers can wrap round.
pub fn diagonals(row: usize, column: usize) -> [usize; 2] {
    [row.wrapping_sub(column), row + column].map(|line| line / 2 % 32)
}

/// A word's bit for one of 32 diagonals. [`Vector::transpose`] undoes the order.
pub fn bit(diagonal: usize) -> u32 {
    1 << (diagonal % 4 * 8 + diagonal / 4)
}

/// Which vectors have their bits counted, when products are added up. Adders leave fewer of them.
#[derive(PartialEq)]
pub enum Counted {
    /// Every product, since [`Vector::ones`] costs less than an adder.
    #[cfg_attr(not(target_arch = "aarch64"), expect(dead_code))]
    Products,
    /// The carries of one adder, since both are cheap. Loads are then the limit.
    Carries,
    /// The digits that a tree of adders leaves, since [`Vector::ones`] is dear.
    Digits,
}

/// Plain bits, without padding. In a list they are words, one for a node. Once transposed they are
/// [`LANES`] lanes, each with a bit for every node of a batch, which is two vectors of a list.
pub trait Vector: Copy + Send + 'static {
    const WORDS: usize = size_of::<Self>() / 4;

    const COUNTED: Counted = Counted::Digits;

    /// Whether it serves only where nothing faster can.
    const IS_FALLBACK: bool = false;

    /// For each of 32 diagonals, and for the first 16 again, which nodes of a batch have taken it.
    type Slices: Copy + Send;

    /// Runs `pass` compiled for this instruction set. The closure, and all that it calls, must be
    /// `#[inline(always)]` to be fast.
    fn compiled<R>(pass: impl FnOnce() -> R) -> R;

    fn splat(word: u32) -> Self;
    /// A hint that some words will soon be read. The address may be anything.
    #[inline(always)]
    fn prefetch(_words: *const Self) {}
    /// Adds `queen` to the nodes that do not attack it, and moves them to the front. Returns how
    /// many they are, too. The other words hold anything.
    fn keep(nodes: Nodes<Self>, queen: Nodes<Self>) -> (Nodes<Self>, usize);

    /// Turns a batch from a word for each node into a bit for each node.
    #[inline(always)]
    fn transpose(self, other: Self) -> Self::Slices {
        transpose_by_exchanges(self, other)
    }
    /// Swaps the bits of `self` that are `SHIFT` above `mask`, in each byte, with those of `other`
    /// that are in it.
    fn exchange<const SHIFT: i32>(self, other: Self, mask: u8) -> [Self; 2];
    /// Takes quarters from each in turn: of the whole vector if a lane is a word, and of every 16
    /// bytes if it is a byte.
    fn interleave(self, other: Self) -> [Self; 2];
    /// Stores what [`transpose_by_exchanges`] has made, which is 16 diagonals to a vector.
    fn slices(vectors: [Self; 2]) -> Self::Slices;

    /// Lane `i` gets the nodes that have taken neither `diagonal + i` nor `antidiagonal + i`.
    /// Both are below 32.
    fn safe(slices: &[Self::Slices; 2], diagonal: usize, antidiagonal: usize) -> Self;
    /// A number for each lane, in the form that [`Self::spread`] takes.
    fn order(lanes: [u8; LANES]) -> Self;
    /// Gives each lane a copy of the lane that `order` names.
    fn spread(self, order: Self) -> Self;

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn is_zero(self) -> bool;

    /// Adds three bits in every position. Returns the sums and the carries.
    #[inline(always)]
    fn add_bits(self, a: Self, b: Self) -> [Self; 2] {
        let odd = a.xor(b);
        [self.xor(odd), a.and(b).or(self.and(odd))]
    }

    /// The same, for the AND of each pair.
    #[inline(always)]
    fn add_products(self, a: [Self; 2], b: [Self; 2]) -> [Self; 2] {
        self.add_bits(a[0].and(a[1]), b[0].and(b[1]))
    }

    /// The number of bits in each byte, or each lane, times `weight`, a power of two up to 16.
    fn ones(self, weight: u8) -> Self;
    fn add_counts(self, other: Self) -> Self;
    /// Marks some lanes, in the form that [`Self::lane_sums`] takes.
    fn marks(lanes: [bool; LANES]) -> Self;
    /// The sum of the counts of each marked lane, and 0 for the others.
    fn lane_sums(self, marks: Self) -> [u16; LANES];
}

/// Each exchange swaps one digit of a vector's number with one of a bit's place in its byte.
#[inline(always)]
pub fn transpose_by_exchanges<V: Vector>(a: V, b: V) -> V::Slices {
    let [a, b] = a.exchange::<2>(b, 0x33);
    let [a, b] = a.interleave(b);
    let [a, b] = a.exchange::<1>(b, 0x55);
    let [a, b] = a.interleave(b);
    V::slices(a.exchange::<4>(b, 0x0f))
}

/// The number of bits in each nibble, times `weight`: the table for a byte shuffle.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn nibble_ones(weight: u8) -> [u8; 16] {
    (0x0403_0302_0302_0201_0302_0201_0201_0100 * u128::from(weight)).to_le_bytes()
}
