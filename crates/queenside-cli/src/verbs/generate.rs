use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use queenside::complete::{Generator, Grade, Instance, Kind};
use queenside::notation::{Format, Language};
use queenside_draw::picture::Picture;
use queenside_draw::sheet;

use crate::exit::Answer;
use crate::job::{Job, Limits};
use crate::output::{
    Bases, BoardOutput, Medium, OUTPUT, Output, make_folder, write_json, write_to,
};

const HELP: &str = "\
Limits: N up to 100,000,000, and 10,000,000 clues. For a puzzle, N up to 512, or 64 with --grade, on \
a sheet or as JSON Lines; for regions, 4 to 15. ASP and MiniZinc hold up to 100,000,000 blocked \
squares, of which a queen takes N - 1. --count up to 1,000,000, or 1,000 on a sheet.

Up to N = 64, a puzzle that repeats an earlier one, even turned or mirrored, is passed over. If too \
few turn up, it writes those and exits 3.

Examples:
  queenside generate puzzle 8 --seed 1
  queenside generate puzzle 10 --grade medium --seed 1
  queenside generate regions 8 --count 12 -o sheet.html
  queenside generate puzzle 12 --count 1000 -o puzzles.jsonl
  queenside generate blocked 50 --seed 1 | queenside complete -
  queenside generate diagonals 21 --size 19 --seed 1 -o diagonals.param
  queenside generate blocked 40 --count 100 --seed 1 -o instances";

const MOST_FILES: usize = 1_000_000;

/// Make a random instance, or a puzzle with one answer
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Verb {
    #[command(flatten)]
    generator: Generator,
    /// Make K instances, with seeds from S up, as files in the folder that -o names. Puzzles may also go
    /// to FILE.jsonl or standard output, with their steps, or to FILE.html, a sheet to print
    #[arg(long, value_name = "K")]
    count: Option<NonZeroUsize>,
    #[command(flatten)]
    limits: Limits,
    /// How to write it [default: the extension of -o, where .json is pycsp3; else grid for a small
    /// puzzle; else essence]
    #[arg(long, ignore_case = true, value_parser = Medium::parser(), help_heading = OUTPUT)]
    format: Option<Medium>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format", help_heading = OUTPUT)]
    json: bool,
    /// Write to this file, whole or not at all; with --count, to this folder, sheet or .jsonl file
    #[arg(short, long, value_name = "FILE", help_heading = OUTPUT)]
    output: Option<PathBuf>,
    #[command(flatten, next_help_heading = OUTPUT)]
    bases: Bases,
}

impl Verb {
    pub fn run(self) -> Result<Answer> {
        let (job, path) = (self.limits.start(), self.output.as_deref());
        let ending = path.and_then(Path::extension).unwrap_or_default().to_ascii_lowercase();
        let is_sheet = ending == "html" || ending == "htm";
        let is_piped = self.count.is_some()
            && self.generator.kind.is_puzzle()
            && path.is_none_or(|path| path == "-");
        let limit = if is_sheet { sheet::MOST_PUZZLES } else { MOST_FILES };
        let count = self.count.map_or(1, NonZeroUsize::get);
        ensure!(count <= limit, "--count is {count}, past the limit of {limit}");
        if is_sheet || is_piped || ending == "jsonl" {
            self.in_one_file(count, is_sheet, &job)
        } else if self.count.is_some() {
            let folder = path.context("--count needs a folder, which --output names")?;
            self.in_folder(folder, count as u64, &job)
        } else {
            let output = self.output(self.output.clone())?;
            write(&made(self.generator, &job)?, &output)
        }?;
        Ok(Answer::Yes)
    }

    fn in_folder(&self, folder: &Path, count: u64, job: &Job) -> Result<()> {
        let Generator { kind, n, size, grade, seed } = self.generator;
        ensure!(
            folder != "-" && (folder.is_dir() || mime_guess::from_path(folder).is_empty()),
            "--count writes files, so -o must name a folder; --format says what they hold"
        );
        let extension = self.output(None)?.format.map_or("txt", Medium::extension);
        let first = job.control().seed(seed);
        let last = first.checked_add(count - 1).context("the seeds would pass 2^64")?;
        let mut puzzles = (kind.is_puzzle() && n <= Grade::MAX_N)
            .then(|| self.generator.seed(first).puzzles(job.control()))
            .transpose()?;
        make_folder(folder)?;
        // A name holds all that decides its instance, so one set never replaces another.
        let size = size.map(|size| format!("-size{size}")).unwrap_or_default();
        let grade = grade.map(|grade| format!("-{grade}")).unwrap_or_default();
        let file = |seed: u64, width: usize| {
            folder.join(format!("{kind}-{n}{size}{grade}-{seed:0width$}.{extension}"))
        };
        let (mut width, mut written) = (last.to_string().len(), Vec::new());
        for seed in first..=last {
            let (seed, instance) = match puzzles.as_mut().and_then(Iterator::next).transpose()? {
                Some(puzzle) => (puzzle.seed, puzzle.instance),
                None => (seed, made(self.generator.seed(seed), job)?),
            };
            // Seeds of one width sort in order, and those passed over may carry a set to a wider one.
            let wider = seed.to_string().len();
            if wider > width {
                for &earlier in &written {
                    fs::rename(file(earlier, width), file(earlier, wider))?;
                }
                width = wider;
            }
            write(&instance, &self.output(Some(file(seed, width)))?)?;
            written.push(seed);
        }
        Ok(())
    }

    /// Whatever ends the puzzles early, those that were made are written.
    fn in_one_file(&self, count: usize, is_sheet: bool, job: &Job) -> Result<()> {
        ensure!(self.format.is_none(), "a sheet and JSON Lines take no --format");
        ensure!(!(is_sheet && self.json), "a sheet takes no --json");
        let (file, mut failure) = (self.output.clone().map(Output::new).transpose()?, None);
        let mut puzzles = self.generator.puzzles(job.control())?.take(count);
        let first = puzzles.next().transpose()?;
        let puzzles = first
            .into_iter()
            .chain(puzzles.map_while(|made| made.map_err(|error| failure = Some(error)).ok()));
        write_to(file.as_deref(), |out| match is_sheet {
            true => Ok(out.write_all(sheet::html(&Vec::from_iter(puzzles))?.as_bytes())?),
            false => { puzzles }.try_for_each(|puzzle| write_json(&puzzle, out)),
        })?;
        failure.map_or(Ok(()), |error| Err(error.into()))
    }

    fn output(&self, file: Option<PathBuf>) -> Result<BoardOutput> {
        let Self { format, json, bases, generator: Generator { kind, n, .. }, .. } = *self;
        let file = file.map(Output::new).transpose()?;
        let output = BoardOutput { format, json, file, bases, known: None };
        let is_named_json = format.is_none() && !json && kind != Kind::Regions;
        let is_drawn = kind == Kind::Puzzle && (1..=Format::LARGEST_DEFAULT_GRID).contains(&n);
        let format = match output.chosen()? {
            Some(Medium::Text(Format::Json)) if is_named_json => {
                Medium::Published(Language::Pycsp3)
            }
            Some(chosen) => chosen,
            None if kind == Kind::Regions => Medium::Text(Format::Regions),
            None if is_drawn => Medium::Text(Format::Grid),
            None => Medium::Published(Language::Essence),
        };
        output.check(n).map(|()| BoardOutput { format: Some(format), ..output })
    }
}

fn made(generator: Generator, job: &Job) -> Result<Instance> {
    job.control().check()?;
    let instance = generator.generate(job.control())?;
    job.clear_bar();
    Ok(instance)
}

fn write(instance: &Instance, output: &BoardOutput) -> Result<()> {
    output.write_instance(instance, || Picture::instance(instance))
}
