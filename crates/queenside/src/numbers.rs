//! A little number theory, and numbers in words.

use std::ops::{Add, Range};

/// Each of `0..count` once, in an order of which every start is a fair sample. Neighbours cost
/// about the same, so only such an order lets the time spent predict the time left.
pub fn scattered(count: u64) -> impl Iterator<Item = u64> + Clone {
    let golden = count * 618_034 / 1_000_000;
    let stride = (golden..).find(|&stride| gcd(stride, count) == 1).unwrap_or(1);
    (0..count).map(move |step| step * stride % count)
}

/// Joins rising numbers into ranges.
pub fn runs<N: Copy + Eq + From<u8> + Add<Output = N>>(
    numbers: impl Iterator<Item = N>,
) -> Vec<Range<N>> {
    let mut runs: Vec<Range<N>> = Vec::new();
    for number in numbers {
        match runs.last_mut() {
            Some(run) if run.end == number => run.end = number + 1.into(),
            _ => runs.push(number..number + 1.into()),
        }
    }
    runs
}

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Pólya's theorem: an n x n torus has a solution exactly when n shares no factor with 6.
pub fn torus_is_solvable(n: usize) -> bool {
    n == 0 || gcd(n as u64, 6) == 1
}

/// Puts commas between the thousands.
pub fn grouped(number: impl ToString) -> String {
    let mut text = number.to_string();
    let mut end = text.find('.').unwrap_or(text.len());
    while end > 3 {
        end -= 3;
        text.insert(end, ',');
    }
    text
}

/// Such as "1 node" or "2,057 nodes".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

#[test]
fn the_scattered_order_is_a_permutation() {
    for count in (0..200).chain([1_196_218]) {
        let mut order: Vec<u64> = scattered(count).collect();
        order.sort_unstable();
        assert!(order.into_iter().eq(0..count));
    }
}
