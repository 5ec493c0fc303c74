//! What the kernel asks of an instruction set.

/// The most lanes of any back end: lists have this much room for a vector to overhang their end.
pub const MAX_LANES: usize = 16;

/// `LANES` words of 32 bits. A mask has a bit for each lane.
pub trait Vector: Copy {
    const LANES: usize;

    /// Runs `pass` compiled for this instruction set. The closure, and all that it calls, must be
    /// `#[inline(always)]` to be fast.
    fn compiled<R>(pass: impl FnOnce() -> R) -> R;

    fn splat(word: u32) -> Self;
    /// Reads the first `LANES` words.
    fn load(words: &[u32]) -> Self;
    /// Overwrites the first `LANES` words.
    fn store(self, words: &mut [u32]);
    /// Moves the lanes in `mask` to the front, in order. The other lanes hold anything.
    fn compress(self, mask: u32) -> Self;
    /// The mask of lanes above zero. Every lane is below 2^31.
    fn positive(self) -> u32;

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// `by` is below 32.
    fn shl(self, by: u32) -> Self;
    /// `by` is below 32.
    fn shr(self, by: u32) -> Self;

    /// The entry at the place of each lane's only bit, which is not the top one.
    #[inline(always)]
    fn look_up(self, table: &[u32; 32]) -> Self {
        let mut words = [0; MAX_LANES];
        self.store(&mut words);
        let entry = |word: &mut u32| *word = table[word.trailing_zeros() as usize % 32];
        words[..Self::LANES].iter_mut().for_each(entry);
        Self::load(&words)
    }

    #[inline(always)]
    fn lowest_bit(self) -> Self {
        self.and(Self::splat(0).sub(self))
    }
}
