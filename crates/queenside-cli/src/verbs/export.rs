use std::path::PathBuf;

use anyhow::{Result, ensure};
use queenside::notation::{Export, Target};

use crate::exit::Answer;
use crate::input::Clues;
use crate::output::{Bases, Output, write_to};

const HELP: &str = "\
In DIMACS and OPB, variable n * row + column + 1 is a queen on that square, with both counted from 0 and \
n the number of columns.

Limits: n up to 256 for the pairwise encoding, 2,048 for the sequential one and OPB, and 100,000,000 for \
MiniZinc. Under other rules, OPB and MiniZinc take 256.

Examples:
  queenside export puzzle.txt --to dimacs | cadical -q | queenside verify - --instance puzzle.txt
  queenside export -n 8 --queens \"b4 d5\" --to minizinc -o puzzle.mzn";

/// Write an instance as a problem for another solver, or for a proof checker
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Verb {
    /// An instance, in any form that `complete` reads, or - for standard input
    file: Option<PathBuf>,
    /// DIMACS CNF, a MiniZinc model with its data, or the OPB that `complete --proof` refutes
    #[arg(long, ignore_case = true)]
    to: Target,
    /// How DIMACS says "at most one queen on this line" [default: pairwise up to n = 64]
    #[arg(long, ignore_case = true, value_parser = ["pairwise", "sequential"])]
    encoding: Option<String>,
    /// Write to this file, whole or not at all
    #[arg(short, long, value_name = "FILE", value_parser = Output::text())]
    output: Option<Output>,
    #[command(flatten)]
    clues: Clues,
    #[command(flatten)]
    bases: Bases,
}

impl Verb {
    pub fn run(self) -> Result<Answer> {
        ensure!(
            self.encoding.is_none() || self.to == Target::Dimacs,
            "--encoding is for --to dimacs"
        );
        let target = self.encoding.map_or(Ok(self.to), |name| format!("dimacs-{name}").parse())?;
        let instance = self.clues.read(self.file.as_deref(), self.bases.base)?;
        let export = Export::new(&instance, target)?;
        write_to(self.output.as_deref(), |out| Ok(export.write(out)?)).map(|()| Answer::Yes)
    }
}
