//! `queenside complete`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use queenside::batch::{Attempt, Question};
use queenside::board::Placement;
use queenside::complete::{Explanation, Instance, Target};
use queenside::sample::Sampler;
use queenside::{Control, Error, Outcome, Reason, Solution};
use queenside_draw::picture::Picture;

use super::attempt;
use super::coaching;
use crate::arguments::{self, SampleSize};
use crate::exit::Answer;
use crate::input::{InstanceInput, batch};
use crate::job::{Job, seed_or_drawn};
use crate::output::report::Report;
use crate::output::{
    BoardOutput, LARGEST_DEFAULT_GRID, OutputFormat, figures, note, print, writable, write_proof,
    write_to,
};
use crate::verbs::batch::{Options, Tally};

const HELP: &str = "\
Exits 0 with a board, 1 if it is proved that there is none, and 3 on giving up. A count of zero \
exits 0, unless the clues clash outright.

Several files, a folder or --report make a batch, which prints a line for each instance. It exits 2 \
if any is unreadable, or else 3 if any was given up, or else 1 if any is impossible.

Limits: n up to 100,000,000. The answer is exact if at most 512 rows have no given queen, or 2,048 \
if no line has over 127 open squares. Past that a board can be found, but not refuted, counted or \
listed. --proof takes n up to 2,048, --explain up to 512, --hint and --grade up to 64, and --estimate up to 20,000.

Examples:
  queenside complete -n 8 --queens \"b4 d5\"
  queenside complete -n 8 --queens \"b4 d5\" --count
  queenside complete -n 8 --queens \"a8 c7 e6\" --explain -o why.png
  queenside complete -n 8 --queens \"a8 c7 e6\" --proof no.pbp
  queenside complete -n 8 --queens \"b4 d5\" --hint
  queenside complete -n 100 --queens \"a1 c2\" --estimate
  queenside complete diag-21.param --first-diagonals 19 --stats
  queenside complete instances/ --time-limit 10 --report effort.csv";

const JSON_HELP: &str =
    "Print one object (with --all, one a line), counting rows and columns from 0";

const NO_COMPLETION: &str = "impossible: no solution keeps all the clues; --explain says why";

/// Finish a board that has given queens, blocked squares or excluded diagonals
#[derive(clap::Args)]
#[command(after_help = HELP, mut_arg("json", |json| json.help(JSON_HELP)))]
pub struct Complete {
    /// Partly filled boards in any notation; instances in Essence, ASP, MiniZinc data or PyCSP3
    /// JSON; folders of them; or - for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Write a table with a row for each instance, as .csv, .json or .md
    #[arg(long, value_name = "FILE", value_parser = Report::parser())]
    report: Option<Report>,

    #[command(flatten)]
    input: InstanceInput,

    /// Print the number of completions: 1 means that the answer is unique
    #[arg(long, group = "question", conflicts_with = "format")]
    count: bool,

    /// Estimate that number from a sample, where it is too large to count
    #[arg(long, group = "question", conflicts_with_all = ["format", "report", "time_limit"])]
    estimate: bool,

    /// Print every completion as it is found, in no particular order
    #[arg(long, group = "question")]
    all: bool,

    /// If there is no completion, find a minimal set of clues to blame, and draw it
    #[arg(long, group = "question")]
    explain: bool,

    /// Print the simplest step that is forced, with its reason
    #[arg(long, group = "question", conflicts_with_all = ["format", "report"])]
    hint: bool,

    /// Print how hard a puzzle with one answer is: easy, medium, hard or expert
    #[arg(long, group = "question", conflicts_with_all = ["format", "report"])]
    grade: bool,

    /// If there is no completion, write a proof that VeriPB checks against `export --to opb`
    #[arg(long, value_name = "FILE", value_parser = writable(), conflicts_with_all = ["count", "estimate", "all", "hint", "grade", "report"])]
    proof: Option<PathBuf>,

    /// With --all, stop after K boards
    #[arg(long, value_name = "K", value_parser = arguments::positive, requires = "all", conflicts_with_all = ["count", "estimate", "explain", "hint", "grade"])]
    limit: Option<NonZeroUsize>,

    /// Give up on an instance after this long
    #[arg(long, value_name = "SECONDS", value_parser = arguments::seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// Threads for a hard board; which of its completions is found may depend on them [default: all
    /// cores]
    #[arg(long, value_name = "T", value_parser = arguments::positive, allow_negative_numbers = true)]
    threads: Option<NonZeroUsize>,

    /// Report the effort on standard error
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    output: BoardOutput,

    #[command(flatten, next_help_heading = "For --estimate")]
    sample: SampleSize,
}

impl Complete {
    pub fn run(self) -> Result<Answer> {
        ensure!(
            self.estimate || !self.sample.is_given(),
            "--seconds, --samples and --seed are for --estimate; --time-limit bounds a search"
        );
        if self.files.len() > 1
            || self.report.is_some()
            || self.files.iter().any(|file| file.is_dir())
        {
            return self.run_batch();
        }
        let instance =
            self.input.read(self.files.first().map(PathBuf::as_path), self.output.bases)?;
        self.output.check(instance.n())?;
        if let Some(proof) = &self.proof {
            instance.export(Target::Opb)?;
            let answer = self.output.output.as_deref().unwrap_or(Path::new("-"));
            let is_silent = self.output.on_standard_output() && !self.output.json && !self.explain;
            ensure!(proof != answer || is_silent, "the proof and the answer need a place each");
        }
        let without_json = BoardOutput { json: false, ..self.output.clone() };
        let is_words = self.count || self.estimate || self.hint || self.grade || self.output.json;
        ensure!(
            !(without_json.is_picture() && is_words),
            "--count, --estimate, --hint, --grade and --json give no picture"
        );
        let start = Instant::now();
        let (answer, effort) = match self {
            Self { all: true, .. } => self.all(&instance)?,
            Self { hint: true, .. } | Self { grade: true, .. } => self.coach(&instance)?,
            Self { estimate: true, .. } => self.estimate(&instance)?,
            _ => self.one(instance)?,
        };
        if self.stats {
            note(format_args!("{effort}{:.3} s", start.elapsed().as_secs_f64()));
        }
        Ok(answer)
    }

    fn run_batch(&self) -> Result<Answer> {
        let is_plain = !self.all && self.output.format.is_none() && self.output.output.is_none();
        ensure!(is_plain, "--all, --format and -o take one instance; use --json for many boards");
        ensure!(
            !(self.estimate || self.hint || self.grade || self.proof.is_some()),
            "--estimate, --hint, --grade and --proof take one instance"
        );
        ensure!(!self.files.is_empty(), "--report needs a FILE");
        self.files.iter().try_for_each(|file| self.input.refuse_stray_argument(file))?;
        let (report, json) = (self.report.as_ref(), self.output.json);
        let batch = batch(&self.files, Report::path(report), None)?;
        let columns: &[_] =
            if self.count { &["n", "total", "seconds"] } else { &["n", "nodes", "seconds"] };
        Tally::run(Options { is_many: true, json, noun: "instance", report, columns }, |tally| {
            let (reader, mut worst) = (self.input.board.reader(self.output.bases), Answer::Yes);
            let ask = |instance| {
                self.ask(self.input.with_flags(instance, self.output.bases)?, &self.job())
            };
            for row in batch.complete(&reader, ask) {
                worst = worst.max(attempt::add(&row?, tally, json)?);
            }
            let [yes, no] =
                if self.count { ["counted", "with a clash"] } else { ["solved", "impossible"] };
            let [done, impossible, gave_up] =
                [yes, "impossible", "gave_up"].map(|verdict| tally.count(verdict));
            tally.sum_up(&format!("{done} {yes}, {impossible} {no}, {gave_up} given up"))?;
            Ok(worst)
        })
    }

    fn job(&self) -> Job {
        Job::start(self.threads, self.time_limit)
    }

    fn ask(&self, instance: Instance, job: &Job) -> queenside::Result<Attempt> {
        let question = match (self.count, self.explain) {
            (true, _) => Question::Count,
            (_, true) => Question::Explain,
            _ => Question::Complete,
        };
        let attempt = Attempt::new(instance, question, job.control());
        job.clear_bar();
        attempt
    }

    /// Returns the effort too, in words.
    fn one(&self, instance: Instance) -> Result<(Answer, String)> {
        let job = self.job();
        let attempt = self.ask(instance, &job)?;
        let (instance, answer) = (&attempt.instance, attempt::answer(&attempt));
        if let (Some(path), Answer::No) = (&self.proof, answer) {
            let proof = instance.proof(job.control())?.context("the verdict has changed")?;
            write_proof(proof, path).context("the board is impossible, but has no proof yet")?;
            job.clear_bar();
        }
        let Some(completion) = attempt.completion.as_ref().filter(|_| !self.count) else {
            drop(job);
            match attempt.total {
                _ if self.output.json => self.write_json(&attempt)?,
                Some(total) => self.write_line(total)?,
                None => {}
            }
            if attempt.total.is_none() {
                note(format_args!(
                    "{}; --estimate gives the number from a sample",
                    Error::TimedOut
                ));
            }
            attempt.explanation().inspect(|why| note(format_args!("impossible: {why}")));
            return Ok((answer, String::new()));
        };
        // A board may be gigabytes, but an explanation that the time limit cut short is still wanted.
        let _job = matches!(completion.outcome, Outcome::Solved(_)).then_some(job);
        match (&completion.outcome, &completion.explanation) {
            _ if self.output.json => self.write_json(&attempt)?,
            (Outcome::Solved(solution), _) => {
                Self::write_boards(instance, &self.output, [Ok(solution.clone())])?;
            }
            (Outcome::Impossible, Some(why)) if self.explain => self.write_explanation(why)?,
            (Outcome::Impossible, Some(why)) => note(format_args!("impossible: {why}")),
            (Outcome::Impossible, None) => note(NO_COMPLETION),
            (Outcome::GaveUp(gave_up), _) if gave_up.reason == Reason::Stalled => {
                note(
                    "gave up: swap repair stalled, and too many rows are free for an exact search",
                );
            }
            (Outcome::GaveUp(gave_up), _) => note(format_args!("gave up: {gave_up}")),
        }
        if self.proof.is_some() && answer == Answer::Yes {
            note("note: the board has a completion, so no proof was written");
        }
        let effort = format!("{} nodes, {} swaps, ", completion.nodes, completion.swaps);
        Ok((answer, effort))
    }

    fn all(&self, instance: &Instance) -> Result<(Answer, String)> {
        let job = self.job();
        let output = self.output.clone();
        let control = job.streaming(output.on_standard_output());
        let limit = self.limit.map_or(usize::MAX, NonZeroUsize::get);
        let mut boards = instance.completions(&control)?.take(limit).peekable();
        if boards.peek().is_none() {
            drop(job);
            if !name_clash(instance)? {
                note(NO_COMPLETION);
            }
            return Ok((Answer::No, "0 boards, ".into()));
        }
        let mut written = 0_u64;
        Self::write_boards(instance, &output, boards.inspect(|_| written += 1))?;
        Ok((Answer::Yes, format!("{written} boards, ")))
    }

    fn estimate(&self, instance: &Instance) -> Result<(Answer, String)> {
        let sampler = Sampler::completing(instance)?.seed(seed_or_drawn(self.sample.seed));
        let total = sampler.estimate(self.sample.sampling(), self.job().control())?;
        let (words, object) = figures::estimate(instance.n(), &total, "completions");
        self.write_line(if self.output.json { object.to_string() } else { words })?;
        Ok((if name_clash(instance)? { Answer::No } else { Answer::Yes }, String::new()))
    }

    fn coach(&self, instance: &Instance) -> Result<(Answer, String)> {
        let ask = if self.hint { coaching::hint } else { coaching::grade };
        let reply = ask(instance, self.job().control())?;
        self.write_line(if self.output.json { reply.json.to_string() } else { reply.text })?;
        Ok((reply.answer, String::new()))
    }

    fn write_line(&self, line: impl std::fmt::Display) -> Result<()> {
        write_to(self.output.output.as_deref(), |out| Ok(writeln!(out, "{line}")?))
    }

    fn write_json(&self, attempt: &Attempt) -> Result<()> {
        write_to(self.output.output.as_deref(), |out| Ok(attempt::write_json(attempt, None, out)?))
    }

    fn write_boards(
        instance: &Instance,
        output: &BoardOutput,
        boards: impl IntoIterator<Item = queenside::Result<Solution>>,
    ) -> Result<()> {
        let is_drawn = output.is_picture() || instance.n() <= Picture::MAX_CHEQUERED_N;
        let clues = is_drawn.then(|| instance.to_placement()).transpose()?;
        let blocked = clues.as_ref().map_or(&[][..], Placement::blocked);
        output.write_all_with(
            boards.into_iter().map(|board| Ok(Placement::from(board?))),
            |picture| {
                picture.given(instance.queens().iter().copied()).blocked(blocked.iter().copied())
            },
        )
    }

    /// The words, and then the clues as a board. A board in a chosen format has its output to itself.
    fn write_explanation(&self, why: &Explanation) -> Result<()> {
        let (mut output, clues) = (self.output.clone(), why.clues());
        let words = format!("impossible: {why}");
        if output.on_standard_output() && output.format.is_some() {
            note(words);
        } else {
            print(words)?;
        }
        if output.on_standard_output() && output.format.is_none() {
            if clues.n() > LARGEST_DEFAULT_GRID {
                return Ok(());
            }
            output.format = Some(OutputFormat::Grid);
        }
        // Text holds the clues alone, so that it can be read back as an instance.
        let picture = Picture::explanation(why)?;
        output.write_with(&clues.to_placement()?, |_| picture.clone())
    }
}

/// Reports two clues that contradict each other, and returns whether there are any.
fn name_clash(instance: &Instance) -> Result<bool> {
    if instance.clash().is_none() {
        return Ok(false);
    }
    let why = instance.complete(&Control::new())?.explanation;
    Ok(why.inspect(|why| note(format_args!("impossible: {why}"))).is_some())
}
