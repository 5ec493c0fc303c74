//! Drives `pair.wgsl`, which turns the tables of both colours into a number of solutions.

use wgpu::Buffer;

use crate::device::{Device, Dispatch, Memory};
use crate::{Check, Result, Tally, Work, table};

const LANES: usize = 64;
const UNITS_PER_GROUP: usize = 8;

/// The device memory of a pairing, beside the tables.
#[derive(Default)]
pub struct Space {
    parameters: Memory,
    units: Memory,
    ranks: Memory,
    report: Memory,
}

/// Its half-solutions are those that the tables hold.
pub fn tally(
    device: &Device,
    space: &mut Space,
    work: &Work,
    [leading, trailing]: &[Buffer; 2],
    check: Check,
) -> Result<Tally> {
    let pipeline = &device.pipeline(format!(
        "const LANES = {LANES}u; const UNITS_PER_GROUP = {UNITS_PER_GROUP}u; {}",
        include_str!("pair.wgsl")
    ))?;
    let units = work.weights.iter().zip(work.limits.iter().cycle());
    let units: Vec<_> = units.map(|(&weight, &limit)| [weight.into(), limit as u32]).collect();
    // What the leading colour leaves free, the trailing one takes.
    let taken = table::sets(work.width, work.width - work.leading.second[0].len() as u32);
    let ranks: Vec<_> = taken.map(|set| work.ranks[set as usize >> 1] as u32).collect();

    let groups = units.len().div_ceil(UNITS_PER_GROUP);
    let buffers = &[
        &device.upload(&mut space.parameters, &[units.len() as u32, ranks.len() as u32]),
        &device.upload(&mut space.units, units.as_flattened()),
        &device.upload(&mut space.ranks, &ranks),
        leading,
        trailing,
        &device.zeros(&mut space.report, 8 * groups),
    ];
    let dispatch = Dispatch { pipeline, groups: groups as u32, buffers, report_words: 8 * groups };

    let join = |words: &[u32]| words.iter().rfold(0, |high, &low| high << 32 | u128::from(low));
    let mut tally = Tally::default();
    for sums in device.run(&dispatch, check)?.chunks_exact(8) {
        tally.solutions += join(&sums[..4]);
        tally.half_solutions += join(&sums[4..]) as u64;
    }
    Ok(tally)
}
