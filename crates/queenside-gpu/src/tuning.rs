//! The sizes of work that suit a device. `docs/gpu.md` lists them for users.

use std::ops::RangeInclusive;

use wgpu::DeviceType;

use crate::adapter::LEAST_WORKGROUP_BYTES;
use crate::{Error, Result};

/// A word of `finish.wgsl`'s lists takes this much workgroup memory, and all else at most the second.
const BYTES_A_WORD: usize = 2112;
const OTHER_BYTES: usize = 4096;

/// Sizes that change how work is spread, and never what it comes to.
#[derive(Clone, Debug)]
pub struct Tuning {
    /// Halves: the most workgroups in a dispatch.
    pub groups: usize,
    /// Halves: the most rounds, of eight steps each, that a workgroup runs in one dispatch.
    pub rounds: usize,
    /// Halves: the fewest, however slow the device.
    pub least_rounds: usize,
    /// Halves: the most placements of first quarters in one upload.
    pub seeds: usize,
    /// Halves: the workgroup memory to use, at most.
    pub workgroup_bytes: usize,
    /// Halves: the threads that may be busy at once, each with memory of its own.
    pub halves_threads: usize,
    /// Pairs: the same.
    pub pairs_threads: usize,
    /// Pairs: the most lanes in a subgroup, or 0 to use no subgroup operations.
    pub subgroups: usize,
    /// Pairs: the most subgroups of a workgroup that filter. With fewer than its lists, each takes
    /// several, as on any card of 32 lanes.
    pub filterers: usize,
    /// Pairs: the nodes, of 8 bytes each, that one chain of searches may store.
    pub pool: usize,
    /// Pairs: the most nodes in one stored list.
    pub longest: usize,
    /// Pairs: the words of 32 nodes that workgroup memory holds for each list.
    pub words: usize,
    /// Pairs: the bytes of the tables that are filled together.
    pub tables: usize,
    /// Pairs: the most fans of each colour in a piece.
    pub fans: usize,
}

impl Tuning {
    /// Where a user may set them, as `name=value,name=value`.
    pub const VARIABLE: &str = "QUEENSIDE_GPU";

    pub(crate) fn suiting(adapter: &wgpu::Adapter, settings: &str) -> Result<Self> {
        let (info, limits) = (adapter.get_info(), adapter.limits());
        // wgpu does not say how many workgroups a device holds. Those too many find no task and end.
        // Old lavapipe allows an invocation 65,535 iterations, which bounds `rounds` and `longest`.
        let (groups, halves_threads, longest, memory) = match info.device_type {
            DeviceType::Cpu => (32, 2, 1 << 13, 64 << 20),
            DeviceType::IntegratedGpu => (1024, 4, 1 << 15, 128 << 20),
            _ => (2048, 8, 1 << 16, 512 << 20),
        };
        // Buffers come in powers of two, and shaders count their words in 32 bits.
        let buffer = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
        let buffer = 1 << buffer.min(1 << 30).ilog2();
        let has_subgroups = adapter.features().contains(wgpu::Features::SUBGROUP);
        let subgroups = info.subgroup_max_size as usize;
        let subgroups = if has_subgroups && subgroups <= 64 { subgroups } else { 0 };
        let workgroup_bytes = limits.max_compute_workgroup_storage_size as usize;
        let mut tuning = Self {
            groups,
            rounds: 1 << 13,
            least_rounds: 8,
            seeds: 1 << 20,
            workgroup_bytes,
            halves_threads,
            pairs_threads: 2,
            subgroups: usize::from(subgroups > 0),
            filterers: usize::MAX,
            pool: memory.min(buffer) / 8,
            longest,
            words: 8,
            tables: memory.min(buffer),
            fans: 6,
        };
        let most_words = (workgroup_bytes - OTHER_BYTES) / BYTES_A_WORD;
        let known = [
            ("groups", &mut tuning.groups, 1..=65_535),
            ("rounds", &mut tuning.rounds, 1..=1 << 20),
            ("seeds", &mut tuning.seeds, 1..=1 << 22),
            (
                "workgroup_bytes",
                &mut tuning.workgroup_bytes,
                LEAST_WORKGROUP_BYTES as usize..=workgroup_bytes,
            ),
            ("halves_threads", &mut tuning.halves_threads, 1..=64),
            ("pairs_threads", &mut tuning.pairs_threads, 1..=64),
            ("subgroups", &mut tuning.subgroups, 0..=subgroups.min(1)),
            ("filterers", &mut tuning.filterers, 1..=64),
            ("pool", &mut tuning.pool, 1 << 10..=buffer / 8),
            ("longest", &mut tuning.longest, 16..=1 << 20),
            ("words", &mut tuning.words, 2..=most_words),
            ("tables", &mut tuning.tables, 32 << 20..=buffer),
            ("fans", &mut tuning.fans, 1..=16),
        ];
        apply(settings, known)
            .map_err(|why| Error::Refused(format!("{}: {why}", Self::VARIABLE)))?;
        tuning.subgroups *= subgroups;
        Ok(tuning)
    }

    /// However slow the device, a smaller pool would only make it slower.
    pub(crate) fn least_pool(&self) -> usize {
        self.pool.min(1 << 20)
    }
}

fn apply<const N: usize>(
    settings: &str,
    mut known: [(&str, &mut usize, RangeInclusive<usize>); N],
) -> std::result::Result<(), String> {
    let names = known.each_ref().map(|setting| setting.0).join(", ");
    for setting in settings.split([',', ' ']).filter(|setting| !setting.is_empty()) {
        let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
        let found = known.iter_mut().find(|setting| setting.0 == name);
        let (_, size, range) = found.ok_or(format!("'{name}' is none of {names}"))?;
        let value = value.parse().ok().filter(|value| range.contains(value));
        **size = value.ok_or(format!("{name} takes {} to {} here", range.start(), range.end()))?;
    }
    Ok(())
}
