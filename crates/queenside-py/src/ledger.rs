//! Merging, auditing and salvaging ledgers.

use std::path::PathBuf;

use pyo3::prelude::*;
use queenside::count::{Audit, Ledgers, Mismatch, Salvage, SalvageReport, Shard};

use crate::count::method_named;
use crate::error::OrRaise;
use crate::job::Job;

type Merged = (usize, Option<u128>, u64, u64, Vec<(usize, usize)>, u32, Vec<(u64, u64)>);

#[pyfunction]
pub fn merge(paths: Vec<PathBuf>, job: &Bound<'_, Job>) -> PyResult<Merged> {
    job.get().run(job.py(), move |_| {
        let ledgers = Ledgers::read(paths)?;
        let total = ledgers.checked_total()?;
        let missing = if total.is_some() { Vec::new() } else { ledgers.missing_shards() };
        let missing = missing.iter().map(|shard| (shard.index(), shard.of())).collect();
        Ok((
            ledgers.n(),
            total,
            ledgers.blocks(),
            ledgers.blocks_counted(),
            missing,
            ledgers.plan().number(),
            ledgers.missing_blocks().into_iter().map(|range| range.into_inner()).collect(),
        ))
    })
}

/// A block, its ledger, and its subtotal and what counted it: as recorded, and now.
type Differing = (u64, PathBuf, u128, String, u128, String, String);

#[pyfunction]
pub fn audit(
    paths: Vec<PathBuf>,
    sample: Option<(usize, u64)>,
    way: (Option<String>, String, Option<String>),
    job: &Bound<'_, Job>,
) -> PyResult<(Vec<u64>, Vec<Differing>)> {
    let audit = sample.map_or(Audit::all(), |(blocks, seed)| Audit::sample(blocks, seed));
    let (method, kernel, plan) = way;
    let method = method.as_deref().map(method_named).transpose()?;
    let plan = plan.as_deref().map(str::parse).transpose().or_raise()?;
    let audit = plan.into_iter().fold(method.into_iter().fold(audit, Audit::method), Audit::plan);
    let audit = audit.kernel(kernel.parse().or_raise()?);
    let report =
        job.get().run(job.py(), move |control| audit.run(&Ledgers::read(paths)?, control))?;
    let differing = |found: Mismatch| {
        let (kernel, method) = (found.recounted_by.to_string(), found.method.to_string());
        (
            found.block,
            found.ledger,
            found.recorded,
            found.recorded_by,
            found.recounted,
            kernel,
            method,
        )
    };
    Ok((report.blocks, report.mismatches.into_iter().map(differing).collect()))
}

/// The kernel, the version and the blocks to drop.
type Dropped = (Option<String>, Option<String>, Vec<u64>);

/// n, the plan and the shard; then what was kept, damaged, dropped and conflicting.
type Salvaged = (usize, u32, (usize, usize), u64, u64, u64, u64);

#[pyfunction]
pub fn salvage(
    paths: Vec<PathBuf>,
    new: PathBuf,
    drop: Dropped,
    plan: Option<String>,
    shard: Option<(usize, usize)>,
    job: &Bound<'_, Job>,
) -> PyResult<Salvaged> {
    job.get().run(job.py(), move |_| {
        let (kernel, version, blocks) = drop;
        let salvage = kernel.into_iter().fold(Salvage::new(), Salvage::drop_kernel);
        let salvage = version.into_iter().fold(salvage, Salvage::drop_version);
        let salvage = blocks.into_iter().fold(salvage, Salvage::drop_block);
        let salvage =
            plan.map(|plan| plan.parse()).transpose()?.into_iter().fold(salvage, Salvage::plan);
        let shard = shard.map(|(index, of)| Shard::new(index, of)).transpose()?;
        let SalvageReport { n, plan, shard, kept, damaged, dropped, conflicting, .. } =
            shard.into_iter().fold(salvage, Salvage::shard).run(paths, new)?;
        Ok((n, plan.number(), (shard.index(), shard.of()), kept, damaged, dropped, conflicting))
    })
}
