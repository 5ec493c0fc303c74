//! Reading boards from a file or standard input, for every verb that takes one.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use queenside::batch::{Batch, open};
use queenside::board::Placement;
use queenside::notation::{Base, Extract, Format, Item, Reader};

use crate::arguments::{self, Bases};
use crate::output::{note, printable};

#[derive(clap::Args, Clone, Default)]
pub struct BoardInput {
    /// The size that each board must have; squares or pairs may not show it
    #[arg(short, value_name = "N", value_parser = arguments::size, allow_negative_numbers = true)]
    pub n: Option<usize>,

    /// The notation of the input, or csv for a table [default: told from its content]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = notations())]
    from: Option<String>,

    /// Pick whole boards out of a log or a model's reply, or out of each cell or JSON string
    #[arg(long, value_name = "WHICH", value_parser = PossibleValuesParser::new(["all", "last"]).try_map(|name| name.parse::<Extract>()))]
    extract: Option<Extract>,

    /// The JSON field or the column that holds the answers: its header, its number from 1, or A..B
    #[arg(long, value_name = "COLUMN|FIELD")]
    answer: Option<String>,

    /// The field or the column that holds their labels, named in the same way
    #[arg(long, value_name = "COLUMN|FIELD")]
    label: Option<String>,

    /// A character that stands for a queen in a grid, as Q does
    #[arg(long, value_name = "C", value_parser = mark, allow_hyphen_values = true)]
    pub queen_mark: Option<char>,

    /// A character that stands for a blocked square in a grid, as ! does
    #[arg(long, value_name = "C", value_parser = mark, allow_hyphen_values = true)]
    pub blocked_mark: Option<char>,
}

/// An emoji may come with a selector.
fn mark(text: &str) -> Result<char, &'static str> {
    text.trim_end_matches('\u{fe0f}').parse().map_err(|_| "expected one character")
}

fn notations() -> PossibleValuesParser {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()).chain(["csv"]))
}

impl BoardInput {
    /// A reader that knows of these flags, and of `--base`.
    pub fn reader(&self, bases: Bases) -> Reader {
        let reader = match self.from.as_deref().map(str::parse) {
            Some(Ok(format)) => self.instance_reader(bases).format(format),
            Some(Err(_)) => self.instance_reader(bases).table(),
            None => self.instance_reader(bases),
        };
        let reader = self.extract.into_iter().fold(reader, Reader::extract);
        let reader = self.answer.as_deref().into_iter().fold(reader, Reader::answer);
        self.label.as_deref().into_iter().fold(reader, Reader::label)
    }

    /// One without the flags that describe the files, for the instance that they answer.
    pub fn instance_reader(&self, bases: Bases) -> Reader {
        let reader = self.n.into_iter().fold(bases.reader(), Reader::n);
        let reader = self.queen_mark.into_iter().fold(reader, Reader::queen_mark);
        self.blocked_mark.into_iter().fold(reader, Reader::blocked_mark)
    }
}

/// The files of a batch. Its `report` and its `instance` are left out of folders.
pub fn batch(paths: &[PathBuf], report: Option<&Path>, instance: Option<&Path>) -> Result<Batch> {
    let inputs = paths.iter().map(PathBuf::as_path).chain(instance);
    let is_stream = |path: &&Path| *path == Path::new("-");
    ensure!(inputs.clone().filter(is_stream).count() < 2, "only one file can be standard input");
    let real = |path: &Path| fs::canonicalize(path).ok();
    let old_report = report.and_then(real);
    for path in inputs.filter(|path| old_report.is_some() && real(path) == old_report).take(1) {
        bail!("the report would replace {}, which it is about", path.display());
    }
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

/// What an item of a file holds, once its titles are noted.
pub fn value<T>(file: &Path, item: Item<T>) -> Result<T> {
    item.skipped.iter().for_each(|title| note_skipped(file, title.line, &title.text));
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

/// The board in a file, or in the argument itself if no file has that name.
pub fn board_or_file(reader: &Reader, argument: &Path) -> Result<Placement> {
    let Some(text) = stray_text(argument) else { return read_board(reader, argument) };
    match reader.read(text) {
        // A list is no misspelt name.
        board if text.contains([' ', ',']) => Ok(board?),
        board => board.with_context(|| format!("'{text}' is neither a file nor a board")),
    }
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
