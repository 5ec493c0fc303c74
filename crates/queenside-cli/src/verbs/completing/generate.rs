//! `queenside generate`

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Error, Result, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser};
use queenside::complete::{Format, Generator, Grade, Kind};

use crate::arguments::{self, Bases};
use crate::exit::Answer;
use crate::job::{Job, seed_or_drawn};
use crate::output::{
    BoardOutput, LARGEST_DEFAULT_GRID, OutputFormat, check_writable, extension, names_picture,
    write_to,
};

const HELP: &str = "\
Limits: N up to 100,000,000, and 10,000,000 clues. For a puzzle, N up to 512, or 64 with --grade. ASP and MiniZinc hold up to \
100,000,000 blocked squares, of which a queen takes N - 1. --count up to 1,000,000.

Examples:
  queenside generate puzzle 8 --seed 1
  queenside generate puzzle 10 --grade medium --seed 1
  queenside generate blocked 50 --seed 1 | queenside complete -
  queenside generate diagonals 21 --size 19 --seed 1 -o diagonals.param
  queenside generate blocked 40 --count 100 --seed 1 -o instances";

const MOST_FILES: u64 = 1_000_000;

/// Each instance format's name, and the extension of its files.
const INSTANCE_FORMATS: [(&str, &str, Format); 4] = [
    ("essence", "param", Format::Essence),
    ("asp", "lp", Format::Asp),
    ("minizinc", "dzn", Format::MiniZinc),
    ("pycsp3", "json", Format::Json),
];

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum What {
    /// Queens that do not attack each other
    Queens,
    /// Blocked squares
    Blocked,
    /// Excluded diagonals
    Diagonals,
    /// Queens with exactly one completion, none of which can be spared
    Puzzle,
}

/// Make a random instance, or a puzzle with one answer
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Generate {
    /// What the clues are
    #[arg(value_enum, ignore_case = true)]
    kind: What,

    /// The size of the board
    #[arg(value_parser = arguments::size, allow_negative_numbers = true)]
    n: usize,

    /// The number of queens, squares or diagonals [default: where roughly half can be completed]
    #[arg(long, value_name = "K", value_parser = arguments::size, allow_negative_numbers = true)]
    size: Option<usize>,

    /// For a puzzle, the reasoning that it is to need: easy, medium, hard or expert
    #[arg(long)]
    grade: Option<Grade>,

    /// Makes the result repeatable [default: drawn, and reported]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// An instance format, or a board notation or picture [default: the extension of -o, where
    /// .json is pycsp3; else grid for a small puzzle; else essence]
    #[arg(long, ignore_case = true, value_parser = formats())]
    format: Option<String>,

    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,

    /// Make K instances, with seeds from S up, as files in the folder that -o names
    #[arg(long, value_name = "K", value_parser = arguments::positive, requires = "output", allow_negative_numbers = true)]
    count: Option<NonZeroUsize>,

    /// Write to this file, whole or not at all; with --count, to this folder
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = arguments::seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// Threads for a puzzle's searches [default: all cores]
    #[arg(long, value_name = "T", value_parser = arguments::positive, allow_negative_numbers = true)]
    threads: Option<NonZeroUsize>,

    #[command(flatten)]
    bases: Bases,
}

fn formats() -> PossibleValuesParser {
    let boards = OutputFormat::value_variants().iter().filter_map(ValueEnum::to_possible_value);
    let instances = INSTANCE_FORMATS.map(|(name, ..)| PossibleValue::new(name));
    PossibleValuesParser::new(instances.into_iter().chain(boards))
}

impl Generate {
    pub fn run(self) -> Result<Answer> {
        let (name, job) = (self.format_name(), Job::start(self.threads, self.time_limit));
        let (Some(count), Some(folder)) = (self.count, &self.output) else {
            self.write_one(&name, seed_or_drawn(self.seed), self.output.as_deref(), &job)?;
            return Ok(Answer::Yes);
        };
        let count = count.get() as u64;
        ensure!(count <= MOST_FILES, "--count is {count}, past the limit of {MOST_FILES}");
        ensure!(
            folder != Path::new("-") && !names_picture(Some(folder)),
            "--count writes files, so -o must name a folder; --format says what they hold"
        );
        let first = seed_or_drawn(self.seed);
        let last = first.checked_add(count - 1).context("the seeds would pass 2^64")?;
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let extension = match INSTANCE_FORMATS.iter().find(|format| format.0 == name) {
            Some(&(_, extension, _)) => extension,
            None if ["json", "svg", "png", "fen"].contains(&name.as_str()) => &name,
            None => "txt",
        };
        let kind = self.kind.to_possible_value().context("each kind has a name")?;
        for seed in first..=last {
            // Seeds of one width sort in order.
            let (kind, n, width) = (kind.get_name(), self.n, last.to_string().len());
            let file = folder.join(format!("{kind}-{n}-{seed:0width$}.{extension}"));
            self.write_one(&name, seed, Some(&file), &job)?;
        }
        Ok(Answer::Yes)
    }

    fn write_one(&self, name: &str, seed: u64, file: Option<&Path>, job: &Job) -> Result<()> {
        file.into_iter().try_for_each(check_writable).map_err(Error::msg)?;
        let (format, output) = (OutputFormat::from_str(name, false).ok(), file.map(Path::to_owned));
        let board = BoardOutput { format, json: false, output, bases: self.bases };
        board.check(self.n)?;

        let kind = match self.kind {
            What::Queens => Kind::Queens,
            What::Blocked => Kind::Blocked,
            What::Diagonals => Kind::Diagonals,
            What::Puzzle => Kind::Puzzle,
        };
        let generator = Generator::new(kind, self.n).seed(seed);
        let generator = self.size.map_or(generator, |size| generator.size(size));
        let generator = self.grade.map_or(generator, |grade| generator.grade(grade));
        job.control().check()?;
        let instance = generator.generate(job.control())?;
        job.clear_bar();

        match INSTANCE_FORMATS.iter().find(|format| format.0 == name) {
            Some(&(_, _, format)) => write_to(file, |out| Ok(instance.write(format, out)?)),
            None => board.write(&instance.to_placement()?),
        }
    }

    fn format_name(&self) -> String {
        let extension = extension(self.output.as_deref().filter(|_| self.count.is_none()));
        let is_drawn = self.kind == What::Puzzle && (1..=LARGEST_DEFAULT_GRID).contains(&self.n);
        let default = match INSTANCE_FORMATS.iter().find(|format| format.1 == extension) {
            _ if self.json => "json",
            Some((name, ..)) => name,
            None if OutputFormat::from_str(&extension, false).is_ok() => extension.as_str(),
            None if is_drawn => "grid",
            None => "essence",
        };
        self.format.as_deref().unwrap_or(default).to_lowercase()
    }
}
