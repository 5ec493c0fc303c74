//! Hall's condition, for up to 64 groups that each need a different one of as many others.

use crate::bits::each_bit;

/// Some groups, and all the others that they reach. Both are sets of bits.
pub type Within = [u64; 2];

/// `reach` has the others that each group could take. Gives some groups that reach too few or else,
/// for each group, the fewest groups with it that reach only as many.
pub fn tight_sets(reach: &[u64]) -> Result<impl Iterator<Item = Within>, Within> {
    let mut holders = [None; 64];
    let around = move |group: usize, others: u64, holders: &[Option<u8>; 64]| {
        let holder =
            |other: u64| holders[other.trailing_zeros() as usize].map_or(0, |holder| 1 << holder);
        each_bit(others).map(holder).fold(1_u64 << group, |groups, holder| groups | holder)
    };
    for group in 0..reach.len() {
        let mut seen = 0;
        if !finds_room(group, reach, &mut holders, &mut seen) {
            return Err([around(group, seen, &holders), seen]);
        }
    }
    Ok((0..reach.len()).map(move |group| {
        let mut others = reach[group];
        loop {
            let groups = around(group, others, &holders);
            let wider =
                each_bit(groups).fold(0, |all, group| all | reach[group.trailing_zeros() as usize]);
            if std::mem::replace(&mut others, wider) == wider {
                return [groups, others];
            }
        }
    }))
}

/// Looks for an augmenting path.
fn finds_room(group: usize, reach: &[u64], holders: &mut [Option<u8>; 64], seen: &mut u64) -> bool {
    while let Some(bit) = each_bit(reach[group] & !*seen).next() {
        let other = bit.trailing_zeros() as usize;
        *seen |= bit;
        if holders[other].is_none_or(|holder| finds_room(holder.into(), reach, holders, seen)) {
            holders[other] = Some(group as u8);
            return true;
        }
    }
    false
}
