//! `queenside export`

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::ValueEnum;
use queenside::complete::Target;

use crate::arguments::Bases;
use crate::exit::Answer;
use crate::input::InstanceInput;
use crate::output::{writable, write_to};

const HELP: &str = "\
In DIMACS and OPB, variable n * row + column + 1 is a queen on that square, with both counted from 0.

Limits: n up to 256 for the pairwise encoding, 2,048 for the sequential one and OPB, and 100,000,000 for \
MiniZinc.

Examples:
  queenside export puzzle.txt --to dimacs | cadical -q | queenside verify - --instance puzzle.txt
  queenside export -n 8 --queens \"b4 d5\" --to minizinc -o puzzle.mzn";

#[derive(Clone, Copy, ValueEnum)]
enum Language {
    Dimacs,
    Minizinc,
    Opb,
}

#[derive(Clone, Copy, ValueEnum)]
enum Encoding {
    Pairwise,
    Sequential,
}

/// Write an instance as a problem for another solver, or for a proof checker
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Export {
    /// An instance, in any form that `complete` reads, or - for standard input
    file: Option<PathBuf>,

    #[command(flatten)]
    input: InstanceInput,

    /// DIMACS CNF, a MiniZinc model with its data, or the OPB that `complete --proof` refutes
    #[arg(long, value_enum, ignore_case = true)]
    to: Language,

    /// How DIMACS says "at most one queen on this line" [default: pairwise up to n = 64]
    #[arg(long, value_enum, ignore_case = true)]
    encoding: Option<Encoding>,

    /// Write to this file, whole or not at all
    #[arg(short, long, value_name = "FILE", value_parser = writable())]
    output: Option<PathBuf>,

    #[command(flatten)]
    bases: Bases,
}

impl Export {
    pub fn run(self) -> Result<Answer> {
        let instance = self.input.read(self.file.as_deref(), self.bases)?;
        let target = match (self.to, self.encoding) {
            (Language::Minizinc, None) => Target::MiniZinc,
            (Language::Opb, None) => Target::Opb,
            (Language::Minizinc | Language::Opb, Some(_)) => bail!("--encoding is for --to dimacs"),
            (_, Some(Encoding::Pairwise)) => Target::DimacsPairwise,
            (_, None) => Target::Dimacs,
            (_, Some(Encoding::Sequential)) => Target::DimacsSequential,
        };
        let export = instance.export(target)?;
        write_to(self.output.as_deref(), |out| Ok(export.write(out)?))?;
        Ok(Answer::Yes)
    }
}
