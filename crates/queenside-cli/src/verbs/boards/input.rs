//! Reading boards from a file or standard input, for every verb that takes one.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Decoder;
use queenside::board::Placement;
use queenside::notation::{Base, Format, Reader};

use crate::arguments;

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Bases {
    /// The number of the first row and column, in text read and written [default: told from the
    /// input; 1 for output]
    #[arg(long, value_name = "0|1", value_parser = base)]
    base: Option<Base>,

    /// The same, for output alone
    #[arg(long, value_name = "0|1", value_parser = base)]
    output_base: Option<Base>,
}

impl Bases {
    /// A reader that knows of `--base`.
    pub fn reader(self) -> Reader {
        self.base.map_or(Reader::new(), |base| Reader::new().base(base))
    }

    pub fn output(self) -> Base {
        self.output_base.or(self.base).unwrap_or_default()
    }
}

fn base(text: &str) -> Result<Base, &'static str> {
    match text {
        "0" => Ok(Base::Zero),
        "1" => Ok(Base::One),
        _ => Err("expected 0 or 1"),
    }
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct BoardInput {
    /// The size of the board, for squares or pairs that do not show it
    #[arg(short, value_name = "N", value_parser = arguments::size, allow_negative_numbers = true)]
    pub n: Option<usize>,

    /// The notation of the input [default: told from its content]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = notation())]
    pub from: Option<Format>,
}

fn notation() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()))
        .try_map(|name| name.parse::<Format>())
}

impl BoardInput {
    /// A reader that knows of `-n`, `--from` and `--base`.
    pub fn reader(self, bases: Bases) -> Reader {
        let reader = self.n.map_or(bases.reader(), |n| bases.reader().n(n));
        self.from.map_or(reader, |format| reader.format(format))
    }
}

/// The one board in a file, or on standard input for `-`.
pub fn read_board(reader: Reader, path: &Path) -> Result<Placement> {
    reader.stream(open(path)?).only().with_context(|| name(path))
}

/// The boards in a file, or on standard input for `-`, as they arrive.
pub fn read_boards(reader: Reader, path: &Path) -> Result<impl Iterator<Item = Result<Placement>>> {
    Ok(reader.stream(open(path)?).map(|board| board.with_context(|| name(path))))
}

/// All the text of a file, or of standard input for `-`.
pub fn read_text(path: &Path) -> Result<String> {
    let (mut source, mut text) = (open(path)?, String::new());
    loop {
        let chunk = source.fill_buf().with_context(|| format!("cannot read {}", name(path)))?;
        // What reads the text reports a NUL with its place, and binary data may never end.
        let (length, last) = (chunk.len(), chunk.is_empty() || chunk.contains(&0));
        text.push_str(std::str::from_utf8(chunk)?);
        ensure!(text.len() <= Reader::MAX_BOARD_BYTES, "{} is past the limit of 2 GiB", name(path));
        if last {
            return Ok(text);
        }
        source.consume(length);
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
        Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?)
    };
    let decoder = Some(encoding_rs::UTF_8.new_decoder());
    Ok(Decoded {
        source: BufReader::with_capacity(1 << 16, source),
        decoder,
        text: Cursor::default(),
    })
}

/// Bytes as UTF-8, whichever Unicode encoding their byte-order mark names.
struct Decoded {
    source: BufReader<Box<dyn Read>>,
    /// `None` once the source has ended.
    decoder: Option<Decoder>,
    text: Cursor<String>,
}

impl BufRead for Decoded {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.text.fill_buf()?.is_empty()
            && let Some(decoder) = &mut self.decoder
        {
            let bytes = self.source.fill_buf()?;
            let mut text = String::with_capacity(bytes.len() + 16);
            let (_, read, _) = decoder.decode_to_string(bytes, &mut text, bytes.is_empty());
            self.decoder.take_if(|_| bytes.is_empty());
            self.source.consume(read);
            self.text = Cursor::new(text);
        }
        self.text.fill_buf()
    }

    fn consume(&mut self, bytes: usize) {
        self.text.consume(bytes);
    }
}

impl Read for Decoded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.text.read(buffer)
    }
}
