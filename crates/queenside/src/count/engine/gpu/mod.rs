//! Hands blocks to the `queenside-gpu` crate.

mod pieces;

use queenside_gpu as device;

use super::bunches::Cutter;
use super::{Adapter, Algorithm, Kernel, Part};
use crate::count::kernel::Tally;
use crate::count::kernel::halves::{Colour, Piece};
use crate::count::plan::Block;
use crate::count::quarter::{Quarter, Row};
use crate::count::split::Split;
use crate::{Control, Error, Result};

/// The most sets of even rows in a part, and of odd rows.
const MOST_ROWS: usize = 32;

pub struct Gpu {
    pub device: device::Gpu,
    /// Only for counting by pairs.
    cutter: Option<Cutter>,
}

pub fn adapters() -> Result<Vec<Adapter>> {
    let adapter = |(index, device::Adapter { name, kind, api, driver })| {
        let kernel = Kernel::GpuAt(index);
        Adapter { kernel, name, kind, api, driver }
    };
    let adapters: Vec<_> = device::adapters().into_iter().enumerate().map(adapter).collect();
    if adapters.is_empty() { Err(missing(0, 0)) } else { Ok(adapters) }
}

impl Gpu {
    pub fn open(index: Option<usize>, method: Algorithm) -> Result<Self> {
        let device = device::Gpu::open(index).map_err(|error| match error {
            device::Error::NoAdapter { found } => missing(index.unwrap_or(0), found),
            device::Error::Refused(why) => Error::Unavailable(why),
            error => Error::Unavailable(format!("cannot open the adapter: {error}")),
        })?;
        let cutter = (method == Algorithm::Pairs).then(|| Cutter::new(pieces::EFFORT_FROM));
        Ok(Self { device, cutter })
    }

    pub fn method(&self) -> Algorithm {
        if self.cutter.is_some() { Algorithm::Pairs } else { Algorithm::Halves }
    }

    /// Parts are as large as their tables allow. The few blocks with no last pair go by halves.
    pub fn parts<'a>(&self, split: &Split, block: Block<'a>) -> Vec<Part<'a>> {
        if let Some(cutter) =
            self.cutter.as_ref().filter(|_| block.has_last_pairs(split.blocks.n()))
        {
            let device::Tuning { tables, fans, .. } = self.device.tuning;
            let runs = pieces::cut(cutter, split, block, tables, fans);
            return runs.into_iter().map(|pieces| Part { block, pieces, shifts: None }).collect();
        }
        // Sets of rows share their first quarters' placements, so the columns are cut first.
        let units = device::most_units(split.widths().odd, block.layer() as u32);
        let rows = if units >= MOST_ROWS.pow(2) { MOST_ROWS } else { MOST_ROWS / 2 };
        block.cut(rows, 1 << (units / rows.pow(2)).ilog2()).map(Part::whole).collect()
    }

    pub fn count(&self, split: &Split, part: &Part, control: &Control) -> Result<Tally> {
        let proceed = || control.check().is_ok();
        let counted = if part.pieces.is_empty() {
            let Piece { tallied, summed, widths, weights, ranks, limits } = split.piece(part.block);
            let (leading, trailing, width) = (colour(tallied), colour(summed), widths.odd);
            let work = device::Work { leading, trailing, width, weights, ranks, limits };
            self.device.count_halves(&work, proceed)
        } else {
            let work = pieces::spell(split, part.block, &part.pieces);
            self.device.count_pairs(&work, proceed, |warning| control.warn(warning))
        };
        match counted {
            Ok(device::Tally { solutions, half_solutions }) => {
                Ok(Tally { solutions, half_solutions })
            }
            Err(error) => {
                control.check()?;
                let message = format!("{}: {error}", self.device.adapter.name);
                Err(match error {
                    device::Error::Unfinished(_) => Error::SelfCheck(message),
                    _ => Error::Unavailable(message),
                })
            }
        }
    }
}

fn row(Row { open, diagonal, antidiagonal }: Row) -> device::Row {
    device::Row { open, diagonal, antidiagonal }
}

fn rows(quarter: &Quarter, set: u32) -> Vec<device::Row> {
    quarter.rows(set).into_iter().map(row).collect()
}

fn colour(Colour { first, second, columns }: Colour) -> device::Colour {
    let sets = |sets: Vec<Vec<Row>>| {
        sets.into_iter().map(|rows| rows.into_iter().map(row).collect()).collect()
    };
    device::Colour { first: sets(first), second: sets(second), columns }
}

fn missing(index: usize, found: usize) -> Error {
    Error::Unavailable(match found {
        0 => "no graphics adapter was found; the GPU kernel needs a Vulkan, Metal or DirectX 12 \
              driver, and 32 kB of workgroup memory"
            .into(),
        1 => format!("there is no gpu:{index}; the only adapter here is gpu:0"),
        _ => format!("there is no gpu:{index}; the adapters here are gpu:0 to gpu:{}", found - 1),
    })
}
