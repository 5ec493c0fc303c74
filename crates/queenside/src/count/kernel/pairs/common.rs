//! Counts the bits that two columns have in common, in the way that suits the instruction set.

use super::vector::{Counted, Vector};

/// A batch adds at most 16 to a byte, so this many can be added up in bytes.
pub const MOST_BATCHES: usize = 15;

/// For one batch and one column, the nodes that leave it safe in each lane's upper and lower row.
pub type Safe<V> = [V; 2];

/// How many bits are set in the upper row of one column and the lower row of the other, over all
/// batches and both ways round. The counts are as [`Vector::ones`] gives them.
#[inline(always)]
pub fn common_bits<V: Vector, const BATCHES: usize>(
    left: &[Safe<V>; BATCHES],
    right: &[Safe<V>; BATCHES],
) -> V {
    let (first, second) = (left[0][0].and(right[0][1]), left[0][1].and(right[0][0]));
    if V::COUNTED == Counted::Digits && BATCHES > 1 {
        return by_digits([first, second], left, right);
    }
    let mut count = first.ones(1).add_counts(second.ones(1));
    for (left, right) in left.iter().zip(right).skip(1) {
        count = count.add_counts(left[0].and(right[1]).ones(1));
        count = count.add_counts(left[1].and(right[0]).ones(1));
    }
    count
}

/// The same by [`Counted::Carries`], for two pairs at once, so that their shared column is loaded once.
#[inline(always)]
pub fn common_bits_of_twins<V: Vector>(shared: &[Safe<V>], others: [&[Safe<V>]; 2]) -> [V; 2] {
    let [a, b] = others;
    let (mut sums, mut carries) =
        ([shared[0][0].and(a[0][1]), shared[0][0].and(b[0][1])], [V::splat(0); 2]);
    let mut counts = [shared[0][1].and(a[0][0]).ones(1), shared[0][1].and(b[0][0]).ones(1)];
    for ((shared, a), b) in shared.iter().zip(a).zip(b).skip(1) {
        for (twin, other) in [a, b].into_iter().enumerate() {
            let [sum, carry] =
                sums[twin].add_products([other[1], shared[0]], [other[0], shared[1]]);
            (sums[twin], carries[twin]) = (sum, carries[twin].add_counts(carry.ones(1)));
        }
    }
    for ((count, sum), carries) in counts.iter_mut().zip(sums).zip(carries) {
        *count = count.add_counts(sum.ones(1)).add_counts(carries.add_counts(carries));
    }
    counts
}

/// Keeps a binary counter in each bit position, starting from the products of the first batch. What
/// is `None` is known when compiling, and costs nothing.
#[inline(always)]
fn by_digits<V: Vector, const BATCHES: usize>(
    [first, second]: [V; 2],
    left: &[Safe<V>; BATCHES],
    right: &[Safe<V>; BATCHES],
) -> V {
    let (mut ones, mut twos) = (first.xor(second), first.and(second));
    macro_rules! carry_of_ones {
        ($batch:expr) => {
            match (left.get($batch), right.get($batch)) {
                (Some(left), Some(right)) => {
                    let carry;
                    [ones, carry] = ones.add_products([left[0], right[1]], [left[1], right[0]]);
                    Some(carry)
                }
                _ => None,
            }
        };
    }
    macro_rules! carry_of_twos {
        ($batch:expr) => {
            add(Some(&mut twos), carry_of_ones!($batch), carry_of_ones!($batch + 1))
        };
    }
    let mut fours = carry_of_twos!(1);
    let mut eights = add(fours.as_mut(), carry_of_twos!(3), carry_of_twos!(5));
    let third = add(fours.as_mut(), carry_of_twos!(7), carry_of_twos!(9));
    let fourth = add(fours.as_mut(), carry_of_twos!(11), carry_of_twos!(13));
    let sixteens = add(eights.as_mut(), third, fourth);

    let count = ones.ones(1).add_counts(twos.ones(2));
    let count = with_digit(count, fours, 4, eights.is_none());
    let count = with_digit(count, eights, 8, sixteens.is_none());
    with_digit(count, sixteens, 16, true)
}

/// Adds up to two bits to `digit` in each position, and returns the carries.
#[inline(always)]
fn add<V: Vector>(digit: Option<&mut V>, a: Option<V>, b: Option<V>) -> Option<V> {
    let (digit, a) = (digit?, a?);
    let [sum, carry] = match b {
        Some(b) => digit.add_bits(a, b),
        None => [digit.xor(a), digit.and(a)],
    };
    *digit = sum;
    Some(carry)
}

/// Few bits are common, so the highest digit is nearly always zero, and is worth a test.
#[inline(always)]
fn with_digit<V: Vector>(count: V, digit: Option<V>, weight: u8, is_highest: bool) -> V {
    match digit {
        Some(digit) if !(is_highest && digit.is_zero()) => count.add_counts(digit.ones(weight)),
        _ => count,
    }
}
