//! Puts the two shaders together from their files.

use std::fmt::Write;

use super::piece::FAN;
use crate::Tuning;

/// The lists that a workgroup makes, and its invocations.
pub const SLOTS: usize = 8;
const LANES: usize = SLOTS * FAN;

/// The turns of the loop with which each lane signs, and what they come to.
pub const SIGNATURES: u32 = 3;
const SIGNATURE: u32 = 31;

pub fn extend(tuning: &Tuning) -> String {
    with_lists(tuning, include_str!("extend.wgsl"))
}

/// For stems that leave `free` columns.
pub fn finish(tuning: &Tuning, free: u32) -> String {
    let mut shader = format!("const WORDS = {}u;\n", tuning.words);
    for line in include_str!("finish.wgsl").lines() {
        let (code, each) = line.split_once(" // each ").unwrap_or((line, ""));
        let copies: Vec<[u32; 2]> = match each {
            "column" => (0..free).map(|a| [a, 0]).collect(),
            "node" => (0..32).map(|a| [a, 0]).collect(),
            "pair" => (0..free).flat_map(|b| (0..b).map(move |a| [a, b])).collect(),
            "swap" => [16, 8, 4, 2, 1].into_iter().flat_map(swaps).collect(),
            _ => vec![[0, 0]],
        };
        for [a, b] in copies {
            let mask = u32::MAX / ((1 << (a ^ b).min(16)) + 1);
            let values = [("$a", a), ("$b", b), ("$shift", a ^ b), ("$mask", mask)];
            let fill =
                |code: String, (name, value): (_, u32)| code.replace(name, &value.to_string());
            _ = writeln!(shader, "{}", values.into_iter().fold(code.to_owned(), fill));
        }
    }
    with_lists(tuning, &shader)
}

/// The words that exchange blocks of `size` bits.
fn swaps(size: u32) -> impl Iterator<Item = [u32; 2]> {
    (0..32).filter(move |word| word & size == 0).map(move |word| [word, word + size])
}

fn with_lists(tuning: &Tuning, shader: &str) -> String {
    let gather = match tuning.subgroups {
        0 => include_str!("by_lanes.wgsl"),
        _ => include_str!("by_subgroups.wgsl"),
    };
    format!(
        "const LANES = {LANES}u; const SLOTS = {SLOTS}u; const SIGNATURE = {SIGNATURE}u;
         const IS_WIDE = {}; const FILTERERS = {}u; {} {gather} {shader}",
        tuning.subgroups > 32,
        tuning.filterers.min(SLOTS),
        include_str!("lists.wgsl"),
    )
}
