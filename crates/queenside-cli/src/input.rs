//! Reading boards, instances and sizes, for every verb that takes them.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use queenside::Error;
use queenside::batch::{Batch, open};
use queenside::board::{Base, Placement, Size, Variant};
use queenside::complete::Instance;
use queenside::notation::{Item, Reader};

use crate::exit::explained;
use crate::help::whole;
use crate::output::{note, printable};

pub const INPUT: &str = "Input";

/// Sizes and ranges of them, such as `4..10,12`.
#[derive(Clone)]
pub struct Sizes {
    pub ranges: Vec<RangeInclusive<usize>>,
    /// Whether it was written as several, even if they come to one.
    pub is_list: bool,
}

impl FromStr for Sizes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let range = |text: &str| {
            let (first, last) =
                text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
            match (whole(first.trim()), whole(last.trim())) {
                (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
                (Ok(first), Ok(last)) => {
                    Err(format!("the range is reversed; did you mean {last}..{first}?"))
                }
                (Err(why), _) | (_, Err(why)) => Err(format!(
                    "{why}; a range is written with dots, as in 4..10, and a list as 8,30,100"
                )),
            }
        };
        let ranges = text.split(',').map(range).collect::<Result<_, _>>()?;
        Ok(Self { ranges, is_list: text.contains(['.', ',']) })
    }
}

/// How boards are read, and under which rules.
#[derive(clap::Args)]
pub struct Reading {
    #[command(flatten)]
    pub variant: Variant,
    /// Squares that hold no piece and cut each line through them, as "b4 d5" or as pairs
    #[arg(long, value_name = "SQUARES")]
    pub walls: Vec<String>,
    /// A character that stands for a wall in a grid
    #[arg(long, value_name = "C", allow_hyphen_values = true)]
    wall_mark: Option<char>,
    #[command(flatten, next_help_heading = INPUT)]
    reader: Reader,
}

impl Reading {
    pub fn reader(&self, base: Option<Base>) -> Reader {
        let mut reader = self.reader;
        (reader.base, reader.variant, reader.wall_mark) = (base, self.variant, self.wall_mark);
        reader
    }
}

#[derive(clap::Args)]
pub struct Clues {
    /// Queens that must stay, as "b4 d5" or as (row,column) pairs; adds to those of FILE
    #[arg(long, value_name = "SQUARES")]
    queens: Vec<String>,
    /// Squares that must stay empty, written the same way
    #[arg(long, value_name = "SQUARES")]
    blocked: Vec<String>,
    /// Exclude only the first M of the diagonals that FILE lists
    #[arg(long, value_name = "M", help_heading = INPUT)]
    first_diagonals: Option<usize>,
    #[command(flatten)]
    reading: Reading,
}

impl Clues {
    pub fn reader(&self, base: Option<Base>) -> Reader {
        let mut reader = self.reading.reader(base);
        reader.first_diagonals = self.first_diagonals;
        reader
    }

    /// The one instance in `file`, or without one an empty board, and the clues of the flags.
    pub fn read(&self, file: Option<&Path>, base: Option<Base>) -> Result<Instance> {
        let instance = match (file, self.reading.reader.n) {
            (Some(file), _) => {
                self.refuse_stray_argument(file)?;
                let (reader, input) = open(file, &self.reader(base)).with_context(|| name(file))?;
                value(file, Item::only(reader.stream_instances(input)))?
            }
            (None, _) if self.first_diagonals.is_some() => bail!("--first-diagonals needs a FILE"),
            (None, Some(n)) => Instance::new(self.reading.variant.on(n))?,
            (None, None) => bail!("name a FILE (- for standard input), or give the size with -n"),
        };
        Ok(self.add_to(instance, base)?)
    }

    pub fn add_to(&self, instance: Instance, base: Option<Base>) -> queenside::Result<Instance> {
        let mut reader = Reader::new().n(instance.rules().size());
        // Pairs in one flag that show their base settle it for the others.
        let shown_by = |text: &String| {
            let [zero, one] =
                [Base::Zero, Base::One].map(|base| reader.base(base).squares(text).is_ok());
            (zero != one).then_some(if zero { Base::Zero } else { Base::One })
        };
        reader.base = base.or_else(|| {
            self.queens.iter().chain(&self.blocked).chain(&self.reading.walls).find_map(shown_by)
        });
        let squares = |texts: &[String], flag: &str| {
            let lists: Result<Vec<_>, _> = texts.iter().map(|text| reader.squares(text)).collect();
            let named = |error| Error::Invalid(format!("{flag}: {}", explained(&error)));
            lists.map(|lists| lists.concat()).map_err(named)
        };
        let rules = reader.walled(instance.rules(), &self.reading.walls)?;
        instance
            .under(&rules)?
            .played(squares(&self.queens, "--queens")?, squares(&self.blocked, "--blocked")?)
    }

    /// Explains a size, or a square left outside the quotes, that was taken for FILE.
    pub fn refuse_stray_argument(&self, file: &Path) -> Result<()> {
        let has_squares =
            !(self.queens.is_empty() && self.blocked.is_empty() && self.reading.walls.is_empty());
        match stray_text(file) {
            Some(text) if text.parse::<Size>().is_ok() => {
                bail!("cannot read {text}: no such file; for a board of that size, use -n {text}")
            }
            Some(text) if has_squares && !text.contains(['.', '/']) => bail!(
                "cannot read {text}: no such file; put several squares in quotes, as in --queens \"b4 d5\""
            ),
            _ => Ok(()),
        }
    }
}

/// The files of a batch. Its `report` and its `instance` are left out of folders.
pub fn batch(paths: &[PathBuf], report: Option<&Path>, instance: Option<&Path>) -> Result<Batch> {
    let inputs = paths.iter().map(PathBuf::as_path).chain(instance);
    ensure!(inputs.filter(|&path| path == "-").count() < 2, "only one file can be standard input");
    let batch = Batch::new(paths, &Vec::from_iter(report.into_iter().chain(instance)));
    for path in &batch.passed_over {
        note(format_args!("note: passed over {}", path.display()));
    }
    Ok(batch)
}

pub fn note_skipped(file: &Path, line: usize, text: &str) {
    let shown = &text[..text.floor_char_boundary(60)];
    let (file, more) = (name(file), if shown == text { "" } else { "..." });
    note(printable(&format!(
        "note: {file}: line {line} is taken as a title or a header: {shown}{more}"
    )));
}

fn note_titles<T>(file: &Path, item: &Item<T>) {
    item.skipped.iter().for_each(|title| note_skipped(file, title.line, &title.text));
}

/// What an item of a file holds, once its titles are noted.
fn value<T>(file: &Path, item: Item<T>) -> Result<T> {
    note_titles(file, &item);
    item.value.with_context(|| name(file))
}

fn items(reader: &Reader, path: &Path) -> Result<impl Iterator<Item = Item> + use<>> {
    let (reader, input) = open(path, reader).with_context(|| name(path))?;
    let mut boards = reader.stream(input);
    Ok(std::iter::from_fn(move || boards.items().next()))
}

/// The one board in a file, or on standard input for `-`.
pub fn read_board(reader: &Reader, path: &Path) -> Result<Placement> {
    value(path, Item::only(items(reader, path)?))
}

/// The instances in a file, with their titles noted.
pub fn read_instances(
    reader: &Reader,
    path: &Path,
) -> Result<impl Iterator<Item = Item<Instance>>> {
    let (reader, input) = open(path, reader).with_context(|| name(path))?;
    Ok(reader.stream_instances(input).inspect(move |item| note_titles(path, item)))
}

/// The board in the file that a flag names, or in its argument itself if no file has that name.
pub fn board_or_file(
    flag: &'static str,
    argument: Option<&Path>,
    reader: &Reader,
) -> Result<Option<Placement>> {
    let board = |argument| match stray_text(argument) {
        None => read_board(reader, argument),
        // A list is no misspelt name.
        Some(text) if text.contains([' ', ',']) => Ok(reader.read(text)?),
        Some(text) => reader.read(text).context(format!("'{text}' is neither a file nor a board")),
    };
    argument.map(board).transpose().context(flag)
}

/// The boards in a file, or on standard input for `-`, as they arrive.
pub fn read_boards(
    reader: &Reader,
    path: &Path,
) -> Result<impl Iterator<Item = Result<Placement>>> {
    Ok(items(reader, path)?.map(move |item| value(path, item)))
}

/// The text of an argument that names no file, and may have been meant as something else.
pub fn stray_text(path: &Path) -> Option<&str> {
    path.to_str().filter(|&text| text != "-" && matches!(path.try_exists(), Ok(false)))
}

/// Refuses a board typed in place of a file's name, and shows how to give it to `verb`.
pub fn refuse_typed_board(path: &Path, verb: &str) -> Result<()> {
    let reader = Reader::new().fallback_base(Base::One);
    match stray_text(path).filter(|text| reader.read(text).is_ok()) {
        Some(text) => bail!(
            "cannot read {text}: no such file; to give the board itself: echo '{text}' | queenside {verb} -"
        ),
        None => Ok(()),
    }
}

/// What to call a source in a message.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}
