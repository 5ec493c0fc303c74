//! Drives `product.wgsl`, which turns the tables of both colours into a number of solutions.

use wgpu::Buffer;

use crate::device::{Device, Dispatch, Memory};
use crate::{Check, Error, Result, Tally};

const LANES: usize = 64;
const UNITS_PER_GROUP: usize = 8;
/// A dispatch has at most 65,535 workgroups each way.
const MOST_UNITS: usize = UNITS_PER_GROUP << 15;

/// The device memory of a product, beside the tables.
#[derive(Default)]
pub struct Space {
    parameters: Memory,
    units: Memory,
    ranks: Memory,
    report: Memory,
}

pub struct Unit {
    pub weight: u8,
    /// A solution counts twice, once or not at all, as its rank is below, at or above this.
    pub limit: i16,
    /// Where its first entry is, in each colour's tables.
    pub tables: [u32; 2],
}

pub struct Tables<'a> {
    pub buffers: [&'a Buffer; 2],
    /// The words from one entry of a unit to its next.
    pub stride: usize,
    /// For each entry of the first colour.
    pub ranks: &'a [i16],
    /// What the searches say that they have added.
    pub half_solutions: u64,
}

/// Its half-solutions are those of the entries that have a weight.
pub fn tally(
    device: &Device,
    space: &mut Space,
    units: &[Unit],
    tables: &Tables,
    check: Check,
) -> Result<Tally> {
    let pipeline = &device.pipeline(format!(
        "const LANES = {LANES}u; const UNITS_PER_GROUP = {UNITS_PER_GROUP}u; {}",
        include_str!("product.wgsl")
    ))?;
    let ranks: Vec<_> = tables.ranks.iter().map(|&rank| rank as u32).collect();
    let ranks = device.upload(&mut space.ranks, &ranks);
    let join = |words: &[u32]| words.iter().rfold(0, |high, &low| high << 32 | u128::from(low));
    let (mut tally, mut held) = (Tally::default(), 0);
    for units in units.chunks(MOST_UNITS) {
        let words = |&Unit { weight, limit, tables: [a, b] }| [weight.into(), limit as u32, a, b];
        let units: Vec<_> = units.iter().map(words).collect();
        let groups = units.len().div_ceil(UNITS_PER_GROUP);
        let parameters = [units.len(), tables.ranks.len(), tables.stride].map(|word| word as u32);
        let report = device.zeros(&mut space.report, 8 * groups);
        let buffers = vec![
            device.upload(&mut space.parameters, &parameters),
            device.upload(&mut space.units, units.as_flattened()),
            ranks.clone(),
            tables.buffers[0].clone(),
            tables.buffers[1].clone(),
            report.clone(),
        ];
        device.submit(&[Dispatch { pipeline, groups: [groups, 1], buffers }]);
        for sums in device.read(&report, 8 * groups, check)?.chunks_exact(8) {
            tally.solutions += join(&sums[..4]);
            held += join(&sums[4..6]) as u64;
            tally.half_solutions += join(&sums[6..]) as u64;
        }
    }
    // A count that wrapped, or an addition that was lost, leaves the tables short.
    if held != tables.half_solutions {
        return Err(Error::Unfinished("the tables do not hold what the search found"));
    }
    Ok(tally)
}
