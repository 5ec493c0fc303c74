use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use queenside::Control;
use queenside::batch::{Fate, Judgement};
use queenside::board::{Placement, Solution};
use queenside::complete::{Explanation, Instance};
use queenside::notation::{Export, Format, Target};
use queenside::request::{Attempt, Complete, Ending, SampleSize};
use queenside_draw::picture::Picture;

use crate::exit::Answer;
use crate::input::{Clues, batch};
use crate::job::Limits;
use crate::output::table::TABLES;
use crate::output::{BoardOutput, Medium, OUTPUT, Output, figures, note, print, write_proof};
use crate::tally::Telling;

const HELP: &str = "\
Exits 0 with a board, 1 if it is proved that there is none, and 3 on giving up. A count of zero \
exits 0, unless the clues clash outright.

Several files, a folder, a .jsonl file or --report make a batch, which prints a line for each \
instance. It exits 2 if any is unreadable, or else 3 if any was given up, or else 1 if any is \
impossible.

Limits: n up to 100,000,000. The answer is exact if at most 512 rows have no given queen, or 2,048 \
if no line has over 127 open squares. Past that a board can be found, but not refuted, counted or \
listed. Under other rules it is exact if at most 4,096 squares are open. --proof takes n up to \
2,048, --explain up to 512, --hint, --steps and --grade up to 64, and --estimate up to 20,000.

Examples:
  queenside complete -n 8 --queens \"b4 d5\"
  queenside complete -n 8 --queens \"b4 d5\" --count
  queenside complete -n 8 --queens \"a8 c7 e6\" --explain -o why.png
  queenside complete -n 8 --queens \"a8 c7 e6\" --proof no.pbp
  queenside complete -n 13 --torus --queens \"a1 c4\"
  queenside complete puzzle.txt --steps
  queenside complete diag-21.param --first-diagonals 19 --stats
  queenside complete instances/ --time-limit 10 --report effort.csv";

const NO_COMPLETION: &str = "no solution keeps all the clues; --explain says why";
const NO_GRADE: &str =
    "no grade: the board does not have exactly one completion; --count says how many it has";
const QUESTIONS: [&str; 5] = ["count", "explain", "hint", "grade", "steps"];

/// Finish a board that has given queens, blocked squares or excluded diagonals
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Verb {
    /// Partly filled boards in any notation; instances in Essence, ASP, MiniZinc data or PyCSP3
    /// JSON; folders of them; or - for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    clues: Clues,
    #[command(flatten, next_help_heading = None)]
    question: Complete,
    /// Print every completion as it is found, in no particular order
    #[arg(long, conflicts_with_all = QUESTIONS)]
    all: bool,
    /// With --all, stop after K boards
    #[arg(long, value_name = "K", requires = "all", conflicts_with_all = QUESTIONS)]
    limit: Option<NonZeroUsize>,
    /// Estimate the number of completions from a sample, where it is too large to count
    #[arg(long, conflicts_with_all = QUESTIONS, conflicts_with_all = ["all", "limit", "time_limit"])]
    estimate: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten, next_help_heading = OUTPUT)]
    output: BoardOutput,
    /// If there is no completion, write a proof that VeriPB checks against `export --to opb`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "estimate", "all", "hint", "grade", "steps"], value_parser = Output::text())]
    proof: Option<Output>,
    /// Write a table with a row for each instance, as .csv, .json or .md
    #[arg(long, value_name = "FILE", value_parser = Output::ending_in(TABLES))]
    report: Option<Output>,
    /// Report the effort on standard error
    #[arg(long)]
    stats: bool,
    #[command(flatten, next_help_heading = "For --estimate")]
    sample: SampleSize,
}

impl Verb {
    pub fn run(mut self) -> Result<Answer> {
        self.question.check()?;
        self.question.output_base = self.output.bases.output();
        ensure!(
            self.estimate || self.sample == SampleSize::default(),
            "--seconds, --samples and --seed are for --estimate; --time-limit bounds a search"
        );
        let is_many = self.files.len() > 1 || self.files.iter().any(|file| file.is_dir());
        // Such a file may also be one instance, with a question that no batch takes.
        let is_lines = self.files.iter().any(|file| file.extension() == Some("jsonl".as_ref()));
        if is_many || self.report.is_some() || is_lines && self.check_for_batch().is_ok() {
            return self.batch();
        }
        let instance =
            self.clues.read(self.files.first().map(PathBuf::as_path), self.output.bases.base)?;
        self.output.check(instance.rules().size().longer())?;
        let Complete { count, explain, hint, grade, steps, .. } = self.question;
        let (is_words, json) = (count || self.estimate || hint || grade || steps, self.output.json);
        ensure!(
            !is_words || self.output.format.is_none(),
            "--count, --estimate, --hint, --steps and --grade take no --format"
        );
        ensure!(
            !(is_words || json) || !BoardOutput { json: false, ..self.output.clone() }.is_picture(),
            "--count, --estimate, --hint, --steps, --grade and --json give no picture"
        );
        if let Some(proof) = self.proof.as_deref() {
            instance.rules().standard_for("a proof")?;
            Export::new(&instance, Target::Opb)?;
            let is_told = if json { self.output.on_standard_output() } else { explain };
            ensure!(proof != "-" || !is_told, "the proof and the answer need a place each");
        }
        let start = Instant::now();
        let (answer, effort) = match self {
            Self { all: true, .. } => self.all(&instance)?,
            Self { estimate: true, .. } => (self.estimate(&instance)?, String::new()),
            _ => self.one(&instance)?,
        };
        if self.stats {
            note(format_args!("{effort}{:.3} s", start.elapsed().as_secs_f64()));
        }
        Ok(answer)
    }

    fn check_for_batch(&self) -> Result<()> {
        let is_plain = !self.all && self.output.format.is_none() && self.output.file.is_none();
        ensure!(is_plain, "--all, --format and -o take one instance; use --json for many boards");
        let is_single = self.estimate || self.question.hint || self.proof.is_some();
        ensure!(!is_single, "--estimate, --hint and --proof take one instance");
        Ok(())
    }

    fn batch(&self) -> Result<Answer> {
        self.check_for_batch()?;
        ensure!(!self.files.is_empty(), "--report needs a FILE");
        self.files.iter().try_for_each(|file| self.clues.refuse_stray_argument(file))?;
        let (base, json, start) = (self.output.bases.base, self.output.json, Instant::now());
        let (report, columns) = (self.report.as_ref(), self.question.columns());
        let (batch, mut worst) = (batch(&self.files, self.report.as_deref(), None)?, Answer::Yes);
        let ask = |instance| {
            let instance = self.clues.add_to(instance, base)?;
            self.limits.run(|control| self.question.ask(&instance, control))
        };
        Telling { is_many: true, json, noun: "instance", report, columns }.run(|tally| {
            for row in batch.complete(&self.clues.reader(base), ask) {
                let row = row?;
                if let Fate::Judged(attempt) = &row.fate {
                    worst = worst.max(answer(attempt));
                }
                if let Some(attempt) = tally.add(&row)? {
                    tally.name(&row)?;
                    describe(attempt, &mut tally.out)?;
                }
                // The next may take long.
                tally.out.flush()?;
            }
            let yes = if self.question.count { "counted" } else { "solved" };
            let [done, impossible, gave_up] =
                [yes, "impossible", "gave_up"].map(|verdict| tally.count(verdict));
            let others = match self.question.grade {
                true => format!("{} ungraded", tally.count("ungraded")),
                false => format!("{impossible} impossible"),
            };
            tally.sum_up(&format!("{done} {yes}, {others}, {gave_up} given up"))?;
            if self.stats {
                note(format_args!("{:.3} s", start.elapsed().as_secs_f64()));
            }
            Ok(worst)
        })
    }

    /// Returns the effort too, in words.
    fn one(&self, instance: &Instance) -> Result<(Answer, String)> {
        let (job, Complete { count, explain, hint, .. }) = (self.limits.start(), self.question);
        let attempt = self.question.ask(instance, job.control())?;
        if let (Some(path), Ending::Impossible) = (&self.proof, attempt.status) {
            let proof = instance.proof(job.control())?.context("the verdict has changed")?;
            write_proof(proof, path).context("the board is impossible, but has no proof yet")?;
        }
        job.clear_bar();
        // A board may be gigabytes, but an explanation that the time limit cut short is still wanted.
        let _job = attempt.columns.is_some().then_some(job);
        let (answer, detail) = (answer(&attempt), attempt.detail());
        let work = attempt.nodes.zip(attempt.swaps);
        let effort = work.map(|(nodes, swaps)| format!("{nodes} nodes, {swaps} swaps, "));
        let detail = detail.as_deref().unwrap_or(NO_COMPLETION);
        match attempt {
            _ if self.output.json => self.output.write_json(&attempt)?,
            Attempt { steps: Some(steps), .. } => self.output.write_line(steps)?,
            Attempt { columns: Some(board), .. } => self.write_boards(instance, [Ok(board)])?,
            Attempt { grade: Some(grade), .. } => {
                self.output.write_line(grade.map_or(NO_GRADE.into(), |grade| grade.to_string()))?;
            }
            Attempt { total: Some(total), explanation, .. } => {
                self.output.write_line(total)?;
                explanation.inspect(|why| note(format_args!("impossible: {why}")));
            }
            Attempt { status: Ending::GaveUp, .. } if count => {
                note(format_args!("{detail}; --estimate gives the number from a sample"));
            }
            Attempt { status: Ending::GaveUp, .. } => note(detail),
            Attempt { status: Ending::Step, .. } => self.output.write_line(detail)?,
            Attempt { status: Ending::Solved, .. } => {
                self.output.write_line("the board is solved")?
            }
            Attempt { explanation: Some(why), .. } if explain => self.write_explanation(&why)?,
            _ if hint || self.question.steps => {
                self.output.write_line(format_args!("impossible: {detail}"))?
            }
            _ => note(format_args!("impossible: {detail}")),
        }
        if self.proof.is_some() && answer == Answer::Yes {
            note("note: the board has a completion, so no proof was written");
        }
        Ok((answer, effort.unwrap_or_default()))
    }

    fn all(&self, instance: &Instance) -> Result<(Answer, String)> {
        let job = self.limits.start();
        let control = job.streaming(self.output.on_standard_output());
        let limit = self.limit.map_or(usize::MAX, NonZeroUsize::get);
        let (mut boards, mut written) = (instance.completions(&control)?.take(limit).peekable(), 0);
        if boards.peek().is_some() {
            self.write_boards(instance, boards.inspect(|_| written += 1_u64))?;
        } else if !name_clash(instance)? {
            note(format_args!("impossible: {NO_COMPLETION}"));
        }
        Ok((Answer::of(written > 0), format!("{written} boards, ")))
    }

    fn estimate(&self, instance: &Instance) -> Result<Answer> {
        let report = self.limits.run(|control| self.sample.estimate(instance, control))?;
        match self.output.json {
            true => self.output.write_json(&report),
            false => self.output.write_line(figures::estimate(&report.total, "completions")),
        }?;
        Ok(Answer::of(!name_clash(instance)?))
    }

    fn write_boards(
        &self,
        instance: &Instance,
        boards: impl IntoIterator<Item = queenside::Result<Solution>>,
    ) -> Result<()> {
        let boards = boards.into_iter().map(|board| Ok(Placement::from(board?)));
        self.output.write_all_with(boards, |board| Picture::new(board).keeping(instance))
    }

    /// The words, and then the clues. Clues in a chosen format have their output to themselves.
    fn write_explanation(&self, why: &Explanation) -> Result<()> {
        let (mut output, clues, words) =
            (self.output.clone(), why.clues(), format!("impossible: {why}"));
        if output.on_standard_output() && output.format.is_some() {
            note(words);
        } else {
            print(words)?;
        }
        if output.on_standard_output() && output.format.is_none() {
            if clues.n() > Format::LARGEST_DEFAULT_GRID || clues.to_placement().is_err() {
                return Ok(());
            }
            output.format = Some(Medium::Text(Format::Grid));
        }
        output.write_instance(clues, || Picture::explanation(why))
    }
}

/// The line of an instance in a batch, with any steps or explanation under it.
fn describe(attempt: &Attempt, out: &mut dyn Write) -> io::Result<()> {
    let Attempt { total, nodes, seconds, grade, score, steps, explanation, .. } = attempt;
    let found = total.map_or(attempt.verdict().replace('_', " "), |total| format!("total {total}"));
    let nodes = nodes.map(|nodes| format!("{nodes} nodes, ")).unwrap_or_default();
    match (grade.flatten().zip(*score), seconds) {
        (Some((grade, score)), _) => writeln!(out, "{grade}, score {score}"),
        (None, Some(seconds)) => writeln!(out, "{found}, {nodes}{seconds:.3} s"),
        (None, None) => writeln!(out, "{found}"),
    }?;
    let why = explanation.as_ref().map(ToString::to_string);
    let words = steps.as_ref().map(ToString::to_string).or(why).unwrap_or_default();
    words.lines().try_for_each(|line| writeln!(out, "  {line}"))
}

/// A count of zero is an answer to its question, and so no "no", unless two clues clash outright.
fn answer(attempt: &Attempt) -> Answer {
    match attempt.status {
        Ending::GaveUp => Answer::GaveUp,
        Ending::Impossible => Answer::of(attempt.total.is_some() && attempt.explanation.is_none()),
        status => Answer::of(status != Ending::Ungraded),
    }
}

/// Reports two clues that contradict each other, and returns whether there are any.
fn name_clash(instance: &Instance) -> Result<bool> {
    let why = instance.explain_clash(&Control::new())?;
    Ok(why.inspect(|why| note(format_args!("impossible: {why}"))).is_some())
}
