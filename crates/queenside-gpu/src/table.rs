//! A table counts the half-solutions of one unit and colour, by the columns that they leave free.
//!
//! Those sets all have one size, and stand in rising order. Complements fall as sets rise, so each
//! entry pairs with its mirror image in the other colour's table.

/// The entries of one colour's tables, in one piece of work: 32 MB.
const MOST_ENTRIES: usize = 1 << 23;

/// The most units in one [`Work`](crate::Work), if a second quarter has `rows` of `width`.
pub fn most_units(width: u32, rows: u32) -> usize {
    MOST_ENTRIES / entries(width, rows)
}

pub fn entries(width: u32, size: u32) -> usize {
    (0..size as usize).fold(1, |ways, taken| ways * (width as usize - taken) / (taken + 1))
}

/// The sets of one size, in the order of a table.
pub fn sets(width: u32, size: u32) -> impl Iterator<Item = u32> {
    (0..1_u32 << width).filter(move |set| set.count_ones() == size)
}

/// Finds a set's place from its two bytes: it is `places[high] >> 16` plus `places[low] & 0xffff`.
pub fn places(size: u32) -> [u32; 256] {
    let (mut sets_before, mut bytes_before) = (0, [0; 9]);
    std::array::from_fn(|byte| {
        let ones = byte.count_ones();
        let place = sets_before << 16 | bytes_before[ones as usize];
        bytes_before[ones as usize] += 1;
        if let Some(low @ 0..=8) = size.checked_sub(ones) {
            sets_before += entries(8, low) as u32;
        }
        place
    })
}
