//! Proofs as files, each whole or not at all.

use std::path::Path;

use anyhow::Result;
use queenside::complete::Proof;

use super::write_to;

pub fn write_proof(mut proof: Proof, path: &Path) -> Result<()> {
    write_to(Some(path), |out| proof.try_for_each(|piece| Ok(out.write_all(piece?.as_bytes())?)))
}
