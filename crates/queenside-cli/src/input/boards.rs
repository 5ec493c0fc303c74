//! Reading boards from a file or standard input, for every verb that takes one.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use queenside::Error;
use queenside::board::Placement;
use queenside::notation::{Base, Format, Item, Reader};

use crate::arguments::{self, Bases};
use crate::exit::explained;
use crate::output::note;

#[derive(clap::Args, Clone, Copy, Default)]
pub struct BoardInput {
    /// The size that each board must have; squares or pairs may not show it
    #[arg(short, value_name = "N", value_parser = arguments::size, allow_negative_numbers = true)]
    pub n: Option<usize>,

    /// The notation of the input [default: told from its content]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = notation())]
    pub from: Option<Format>,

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

fn notation() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()))
        .try_map(|name| name.parse::<Format>())
}

impl BoardInput {
    /// A reader that knows of these flags, and of `--base`.
    pub fn reader(self, bases: Bases) -> Reader {
        let reader = self.n.map_or(bases.reader(), |n| bases.reader().n(n));
        let reader = self.queen_mark.into_iter().fold(reader, Reader::queen_mark);
        let reader = self.blocked_mark.into_iter().fold(reader, Reader::blocked_mark);
        self.from.map_or(reader, |format| reader.format(format))
    }
}

/// Prints the warnings about a file, but not the same one for board after board.
pub struct Warnings<'a> {
    file: &'a Path,
    last: String,
}

impl<'a> Warnings<'a> {
    pub fn of(file: &'a Path) -> Self {
        Self { file, last: String::new() }
    }

    pub fn print(&mut self, warnings: Vec<Error>) {
        for warning in warnings {
            let Error::Parse { message, .. } = &warning else { continue };
            if std::mem::replace(&mut self.last, message.clone()) != *message {
                note(format_args!("warning: {}: {}", name(self.file), explained(&warning.into())));
            }
        }
    }

    /// What an item holds, once its warnings are printed.
    pub fn unwrap<T>(&mut self, item: Item<T>) -> Result<T> {
        self.print(item.warnings);
        item.value.with_context(|| name(self.file))
    }
}

/// The one board in a file, or on standard input for `-`.
pub fn read_board(reader: Reader, path: &Path) -> Result<Placement> {
    let mut boards = reader.stream(open(path).with_context(|| name(path))?);
    Warnings::of(path).unwrap(Item::only(boards.items()))
}

/// The board in a file, or in the argument itself if no file has that name.
pub fn board_or_file(reader: Reader, argument: &Path) -> Result<Placement> {
    let Some(text) = stray_text(argument) else { return read_board(reader, argument) };
    match reader.read(text) {
        // A list is no misspelt name.
        board if text.contains([' ', ',']) => Ok(board?),
        board => board.with_context(|| format!("'{text}' is neither a file nor a board")),
    }
}

/// The boards in a file, or on standard input for `-`, as they arrive.
pub fn read_boards(reader: Reader, path: &Path) -> Result<impl Iterator<Item = Result<Placement>>> {
    let mut boards = reader.stream(open(path).with_context(|| name(path))?);
    let mut warnings = Warnings::of(path);
    Ok(std::iter::from_fn(move || Some(warnings.unwrap(boards.items().next()?))))
}

/// All the text of a file, or of standard input for `-`.
pub fn read_text(path: &Path) -> Result<String> {
    let (mut source, mut text) = (open(path)?.take(Reader::MAX_BOARD_BYTES as u64 + 1), Vec::new());
    // What reads the text reports a NUL with its place, and binary data may never end.
    source.read_until(0, &mut text).context("cannot read")?;
    ensure!(text.len() <= Reader::MAX_BOARD_BYTES, "the text is past the limit of 2 GiB");
    Ok(String::from_utf8(text)?)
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

/// A file, or standard input for `-`, as UTF-8.
pub fn open(path: &Path) -> Result<impl BufRead + use<>> {
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin().lock())
    } else {
        Box::new(File::open(path).context("cannot read")?)
    };
    // A byte-order mark may name another Unicode encoding.
    let text =
        DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).build(source);
    Ok(BufReader::with_capacity(1 << 16, text))
}
