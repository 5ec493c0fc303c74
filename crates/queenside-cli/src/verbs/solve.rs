use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use queenside::board::{Base, Solution};
use queenside::complete::Proof;
use queenside::find::Run;
use queenside::notation::Reader;
use queenside::request::{Finder, Moving, Solve};
use queenside::study::{self, Cell};
use queenside::{Error, Outcome};
use queenside_draw::chart;

use crate::exit::Answer;
use crate::input::board_or_file;
use crate::job::{Job, Limits};
use crate::output::table::Layout;
use crate::output::{
    BoardOutput, OUTPUT, Output, PICTURES, make_folder, note, write_bytes, write_proof,
};

const HELP: &str = "\
Limits on N: construct 4,000,000,000; product and local 1,000,000,000, at about 5 bytes a queen; \
min-conflicts 100,000,000; backtrack, parity, fewest and dlx 1,024; hill-climbing, annealing and \
genetic 1,000; first 512. A search may not finish past 35 for backtrack, 55 for dlx, 80 for first and \
87 for fewest. Other rules take no --method, and N up to 10,000, but the plain torus has the formula.

Exits 1 if it is proved that there is no solution, as for N = 2 and 3, and 3 if the search gives up.

Examples:
  queenside solve 8
  queenside solve 1000000 --seed 7 -o million.txt
  queenside solve 1000 --piece superqueen
  queenside solve 20 --method first --proof proofs
  queenside solve 8 --method hill-climbing --sideways 100 --restarts 0 --stats
  queenside solve 30 --method genetic --stats --plot evolution.svg";

const FIRST: &str = "For --method first";
const PRODUCT: &str = "For --method product";

/// Find one solution, at once or by a method of your choice
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Verb {
    #[command(flatten, next_help_heading = OUTPUT)]
    output: BoardOutput,
    /// Report the work and the time on standard error
    #[arg(long)]
    stats: bool,
    /// Write the conflicts at each step of a local or genetic search, as .csv, .json or .md
    #[arg(long, value_name = "FILE")]
    history: Option<Output>,
    /// Draw the same figures
    #[arg(long, value_name = "FILE.svg|png", value_parser = Output::ending_in(PICTURES))]
    plot: Option<Output>,
    #[command(flatten, next_help_heading = None)]
    solve: Solve,
    #[command(flatten)]
    limits: Limits,
    /// Start from this board, with a queen in each row: a file, or the board itself
    #[arg(long, value_name = "BOARD", help_heading = Moving::HEADING)]
    start: Option<PathBuf>,
    /// The board whose queens are replaced: a file, or the board itself
    #[arg(long, value_name = "BOARD", help_heading = PRODUCT)]
    outer: Option<PathBuf>,
    /// The board that replaces them, which must also solve the torus
    #[arg(long, value_name = "BOARD", help_heading = PRODUCT)]
    inner: Option<PathBuf>,
    /// Write the board here, with a proof for VeriPB that no solution comes before it
    #[arg(long, value_name = "DIR", help_heading = FIRST)]
    proof: Option<OsString>,
    /// Go on from the columns of the top rows, as a search that was stopped printed them
    #[arg(long, value_name = "COLUMNS", help_heading = FIRST)]
    resume: Option<String>,
}

impl Verb {
    pub fn run(mut self) -> Result<Answer> {
        let rules = self.solve.variant.on(self.solve.n);
        let (n, base) = (rules.size().longer(), self.output.bases.output().unwrap_or_default());
        self.output.check(n)?;
        self.read_boards(base)?;
        let has_history = self.history.is_some() || self.plot.is_some();
        ensure!(
            !has_history || self.solve.method.is_moving(),
            "--history and --plot need --method genetic, hill-climbing, min-conflicts or annealing"
        );
        let (layout, proof) =
            (Layout::of(self.history.as_ref())?.unwrap_or(Layout::Csv), self.proof_files()?);
        let (job, start) = (self.limits.start_in(base), Instant::now());
        let report = |unit: &str, work: u64, restarts: u64| {
            let restarts =
                if unit == "steps" { format!("restarts: {restarts}\n") } else { String::new() };
            let time = Cell::Seconds(start.elapsed().as_secs_f64());
            if self.stats {
                note(format_args!("{unit}: {work}\n{restarts}time: {time}"));
            }
        };
        if let Some(construction) = self.solve.construction()? {
            self.output.write_columns(&rules, construction.columns())?;
            report("rows", n as u64, 0);
            return Ok(Answer::Yes);
        }

        let run @ Run { unit, work, restarts, .. } = &self.solve.run(job.control())?;
        job.clear_bar();
        report(unit, *work, *restarts);
        let answer = match &run.outcome {
            Outcome::Solved(board) => self.write(board, proof, &job).map(|()| Answer::Yes),
            Outcome::Impossible if rules.as_standard().is_some() => {
                Err(Error::NoSolution(n).into())
            }
            Outcome::Impossible => {
                note("impossible: no solution exists under these rules");
                Ok(Answer::No)
            }
            Outcome::GaveUp(why) => Err(Error::OutOfTries(why.to_string()).into()),
        };
        // The history of a search that ran out of time is still wanted.
        drop(job);
        if has_history {
            let table = study::history(run);
            self.history.iter().try_for_each(|file| layout.write(&table, Some(file)))?;
            self.plot.iter().try_for_each(|plot| plot.draw(chart::svg(&table)?))?;
        }
        answer
    }

    fn read_boards(&mut self, base: Base) -> Result<()> {
        let (solve, mut reader) = (&mut self.solve, Reader::new());
        reader.base = self.output.bases.base;
        let factor = |flag, argument: &Option<PathBuf>| {
            let board = board_or_file(flag, argument.as_deref(), &reader)?.map(Solution::try_from);
            board.transpose().with_context(|| format!("{flag}: the board is not a solution"))
        };
        (solve.outer, solve.inner) =
            (factor("--outer", &self.outer)?, factor("--inner", &self.inner)?);
        solve.moving.start = board_or_file("--start", self.start.as_deref(), &reader.n(solve.n))?;
        let words = self.resume.as_deref().unwrap_or_default().split([' ', ',']);
        for word in words.filter(|word| !word.is_empty()) {
            let column = word.parse::<u32>().ok().and_then(|at| at.checked_sub(base as u32));
            let fault = || format!("--resume: '{word}' is no column, counting from {base}");
            solve.resume.push(column.with_context(fault)?);
        }
        Ok(())
    }

    /// The proof, its formula and the board, in a folder that is made.
    fn proof_files(&self) -> Result<Option<[Output; 3]>> {
        let (Some(folder), n) = (self.proof.as_ref().map(PathBuf::from), self.solve.n.rows) else {
            return Ok(None);
        };
        ensure!(self.solve.method == Finder::First, "--proof needs --method first");
        ensure!(n > 0, "a board with no rows has nothing to prove");
        make_folder(&folder)?;
        let file = |extension| {
            let file = Output::new(folder.join(format!("first-{n}.{extension}")))?;
            let is_taken = self.output.file.iter().any(|own| file.is(own));
            ensure!(!is_taken, "-o names a file of the proof");
            Ok(file)
        };
        Ok(Some([file("pbp")?, file("opb")?, file("txt")?]))
    }

    fn write(&self, board: &Solution, proof: Option<[Output; 3]>, job: &Job) -> Result<()> {
        match board.rules().as_standard() {
            Some(_) => self.output.write_columns(board.rules(), board.iter().copied()),
            None => self.output.write_all([Ok(board.placement())]),
        }?;
        let Some([steps, formula, copy]) = proof else { return Ok(()) };
        let proof = Proof::that_first_is(board, job.control())?;
        let text = proof.formula().to_string();
        write_proof(proof, &steps).context("the board has no proof yet")?;
        write_bytes(Some(&formula), text)?;
        let output =
            BoardOutput { file: Some(copy), bases: self.output.bases, ..Default::default() };
        output.write_columns(board.rules(), board.iter().copied())?;
        job.clear_bar();
        note(format_args!("to check the proof: veripb {} {}", formula.display(), steps.display()));
        Ok(())
    }
}
