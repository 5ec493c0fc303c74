//! `queenside solve --method first`: a search that can be resumed, and its proof.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use queenside::complete::{FirstSolution, Proof};
use queenside::notation::Base;
use queenside::{Outcome, Solution};

use crate::job::Job;
use crate::output::{BoardOutput, check_writable, note, write_proof, write_to};

/// A search that ends sooner than this is quicker to repeat than to resume.
const WORTH_RESUMING: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
#[command(next_help_heading = "For --method first")]
pub struct First {
    /// Write the board here, with a proof for VeriPB that no solution comes before it
    #[arg(long, value_name = "DIR")]
    proof: Option<PathBuf>,

    /// Go on from the columns of the top rows, as a search that was stopped printed them
    #[arg(long, value_name = "COLUMNS")]
    resume: Option<String>,
}

impl First {
    pub fn is_given(&self) -> bool {
        self.proof.is_some() || self.resume.is_some()
    }

    /// Returns the nodes too.
    pub fn search(&self, n: usize, base: Base, job: &Job) -> Result<(Outcome, u64)> {
        let from = u32::from(base == Base::One);
        let words = self.resume.iter().flat_map(|text| text.split([' ', ',']));
        let columns = words.filter(|word| !word.is_empty()).map(|word| {
            let column = word.parse::<u32>().ok().and_then(|column| column.checked_sub(from));
            column.with_context(|| format!("--resume: '{word}' is no column, counting from {from}"))
        });
        let mut search = FirstSolution::new(n)?.resume(columns.collect::<Result<Vec<_>>>()?)?;
        if let Some(folder) = &self.proof {
            ensure!(n > 0, "a board with no rows has nothing to prove");
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make {}", folder.display()))?;
            check_writable(&folder.join(format!("first-{n}.pbp"))).map_err(anyhow::Error::msg)?;
        }

        let mut shown = 0;
        let mut show = |fixed: &[u32]| {
            if std::mem::replace(&mut shown, fixed.len()) < fixed.len() {
                let columns =
                    Vec::from_iter(fixed.iter().map(|column| (column + from).to_string()));
                job.note(format!("{} rows fixed: --resume {}", fixed.len(), columns.join(",")));
            }
        };
        let start = Instant::now();
        let outcome = search.run(job.control(), |fixed| {
            if start.elapsed() > WORTH_RESUMING {
                show(fixed);
            }
        });
        if !matches!(outcome, Ok(Outcome::Solved(_)) | Err(queenside::Error::Invalid(_))) {
            show(search.fixed());
        }
        Ok((outcome?, search.nodes()))
    }

    pub fn prove(&self, board: &Solution, output: &BoardOutput, job: &Job) -> Result<()> {
        let Some(folder) = &self.proof else { return Ok(()) };
        let file = |extension| folder.join(format!("first-{}.{extension}", board.n()));
        let (formula, steps) = (file("opb"), file("pbp"));
        let proof = Proof::that_first_is(board, job.control())?;
        let text = proof.formula().to_string();
        write_proof(proof, &steps).context("the board has no proof yet")?;
        write_to(Some(&formula), |out| Ok(out.write_all(text.as_bytes())?))?;
        let (bases, output) = (output.bases, Some(file("txt")));
        BoardOutput { format: None, json: false, output, bases }
            .write_columns(board.n(), board.columns().iter().copied())?;
        job.clear_bar();
        note(format_args!("to check the proof: veripb {} {}", formula.display(), steps.display()));
        Ok(())
    }
}
