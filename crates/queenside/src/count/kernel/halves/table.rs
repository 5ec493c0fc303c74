//! Where finished half-solutions go.
//!
//! The first colour is tallied by the odd columns that it leaves free. Each half-solution of the
//! second then adds the tally of the odd columns that it takes, so no pair is ever listed.
//!
//! For even n, a quarter of the half-solutions have weight 0. They are not dropped, since the test
//! costs what it saves. Nor are nodes sorted, to be counted in bulk: the sort misses the cache.

use super::Tally;
use super::vector::Vector;

/// A count for each unit and set of odd columns, at the index `key >> 1`: the sets all have one
/// size, so their lowest bit tells nothing new. The type is long enough for any 16-bit index,
/// which spares a bounds check; only its start is used.
pub type Counts<C> = [C; TABLE_LEN];
pub const TABLE_LEN: usize = 1 << 16;

/// A table's counts. Sums wrap, and the caller finds out afterwards whether any did.
pub trait Count: Copy + Default + Ord + From<u16> + Into<u64> {
    const MAX: u64;
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
}

macro_rules! counts {
    ($($word:ty),*) => {$(
        #[rustfmt::skip]
        impl Count for $word {
            const MAX: u64 = <$word>::MAX as u64;
            #[inline(always)] fn plus(self, other: Self) -> Self { self.wrapping_add(other) }
            #[inline(always)] fn times(self, other: Self) -> Self { self.wrapping_mul(other) }
        }
    )*};
}
counts!(u16, u32);

/// Takes half-solutions, a chunk at most at a time.
pub trait Sink {
    fn index<V: Vector>(&self, key: V) -> V;
    fn add(&mut self, indices: &[u32]);
}

pub struct Tallying<'a, C> {
    pub table: &'a mut Counts<C>,
    pub half_solutions: &'a mut u64,
}

impl<C: Count> Sink for Tallying<'_, C> {
    #[inline(always)]
    fn index<V: Vector>(&self, key: V) -> V {
        key.shr(1)
    }

    #[inline(always)]
    fn add(&mut self, indices: &[u32]) {
        *self.half_solutions += indices.len() as u64;
        let table = &mut *self.table;
        in_eights(indices, |index| table[index] = table[index].plus(1.into()));
    }
}

pub struct Summing<'a, C> {
    pub table: &'a Counts<C>,
    pub all_columns: u32,
    pub tally: &'a mut Tally,
}

impl<C: Count> Sink for Summing<'_, C> {
    #[inline(always)]
    fn index<V: Vector>(&self, key: V) -> V {
        key.xor(V::splat(self.all_columns)).shr(1)
    }

    #[inline(always)]
    fn add(&mut self, indices: &[u32]) {
        let mut sum = 0_u64;
        in_eights(indices, |index| sum += self.table[index].into());
        *self.tally += Tally { solutions: sum.into(), half_solutions: indices.len() as u64 };
    }
}

/// Reads eight indices before using any, so that no read has to wait for a write.
#[inline(always)]
fn in_eights(indices: &[u32], mut visit: impl FnMut(usize)) {
    let mut visit = |index: u32| visit(usize::from(index as u16));
    let (eights, rest) = indices.as_chunks::<8>();
    for &eight in eights {
        eight.into_iter().for_each(&mut visit);
    }
    rest.iter().copied().for_each(visit);
}
