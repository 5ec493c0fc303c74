//! The scripts that the jobs run, and where their logs go.

use std::path::Path;

use anyhow::{Context, Result};
use queenside::count::{Algorithm, Kernel, Plan};
use queenside::ledger::EXTENSION;

pub const COUNT: &str = "count.sbatch";
pub const MERGE: &str = "merge.sbatch";
pub const TOTAL: &str = "total.txt";

pub struct Scripts<'a> {
    pub n: usize,
    pub shards: usize,
    pub plan: Plan,
    pub method: Algorithm,
    pub kernel: Kernel,
    /// An absolute path.
    pub folder: &'a Path,
    pub program: &'a Path,
}

impl Scripts<'_> {
    /// Its argument is the shard that task 0 counts.
    pub fn count(&self) -> Result<String> {
        let Self { n, shards, plan, method, kernel, .. } = self;
        let start = self.start("${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID")?;
        let program = quoted(self.program)?;
        let threads = r#"--threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}""#;
        Ok(format!(
            r#"#!/bin/sh
#SBATCH --job-name=queenside-{n}
#SBATCH --requeue
{start}
shard=$(($1 + SLURM_ARRAY_TASK_ID))
# With exec, Slurm's SIGTERM reaches the count.
exec {program} count {n} --shard "$shard/{shards}" --ledger "shard-$shard-of-{shards}.{EXTENSION}" \
  --plan {plan} --method {method} --kernel {kernel} {threads}
"#
        ))
    }

    pub fn merge(&self) -> Result<String> {
        let (n, start) = (self.n, self.start("merge-$SLURM_JOB_ID")?);
        let program = quoted(self.program)?;
        Ok(format!(
            r#"#!/bin/sh
#SBATCH --job-name=queenside-{n}-merge
#SBATCH --kill-on-invalid-dep=yes
{start}
total=$({program} merge .)
echo "$total" > {TOTAL}
"#
        ))
    }

    /// The option of `sbatch` that names a log by `pattern`, such as `%A_%a`.
    pub fn output(&self, pattern: &str) -> String {
        let folder = self.folder.to_string_lossy();
        if self.has_backslash() {
            format!("--output={}/logs/slurm.log", folder.replace('\\', r"\\"))
        } else {
            format!("--output={}/logs/{pattern}.log", folder.replace('%', "%%"))
        }
    }

    /// Slurm expands no pattern in a path that has one. The scripts then open their own logs, and
    /// only Slurm's messages share a file.
    fn has_backslash(&self) -> bool {
        self.folder.to_string_lossy().contains('\\')
    }

    fn start(&self, log: &str) -> Result<String> {
        let mut lines = format!("#SBATCH --open-mode=append\nset -eu\ncd {}", quoted(self.folder)?);
        if self.has_backslash() {
            lines += &format!("\n[ -z \"${{SLURM_JOB_ID-}}\" ] || exec >>\"logs/{log}.log\" 2>&1");
        }
        Ok(lines)
    }
}

fn quoted(path: &Path) -> Result<String> {
    let quoted = path.to_str().and_then(|text| shlex::try_quote(text).ok());
    quoted
        .map(Into::into)
        .with_context(|| format!("{} cannot be written in a script", path.display()))
}
