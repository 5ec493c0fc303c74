//! Writing boards and instances, as text or as a picture, for every verb that gives one.

use std::borrow::Borrow;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::str::FromStr;
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use queenside::board::{Base, Placement, Rules, Variant};
use queenside::complete::Instance;
use queenside::notation::{Format, Language, Writer};
use queenside_draw::picture::Picture;
use serde::Serialize;

use super::file::{Output, PICTURES};
use super::sink::{write_bytes, write_json, write_to};

pub const OUTPUT: &str = "Output";

const MOST_BOARDS_IN_A_PICTURE: usize = 100;
const LONGEST_DELAY: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    Text(Format),
    Published(Language),
    Svg,
    Png,
}

impl Medium {
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        let formats = Format::value_variants().iter().map(ToString::to_string);
        let languages = Language::value_variants().iter().map(ToString::to_string);
        let names = formats.chain(PICTURES.iter().map(ToString::to_string)).chain(languages);
        PossibleValuesParser::new(names).try_map(|name| name.parse())
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Text(Format::Json) => "json",
            Self::Text(Format::Fen) => "fen",
            Self::Text(Format::Csv) => "csv",
            Self::Text(_) => "txt",
            Self::Published(language) => language.extension(),
            Self::Svg => "svg",
            Self::Png => "png",
        }
    }
}

/// By its name, or by the extension of its files.
impl FromStr for Medium {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        let is_named = |language: &&Language| {
            name.parse().ok() == Some(**language) || name == language.extension()
        };
        let published =
            Language::value_variants().iter().find(is_named).copied().map(Self::Published);
        match &*name.to_ascii_lowercase() {
            "svg" => Ok(Self::Svg),
            "png" => Ok(Self::Png),
            _ => name.parse().ok().map(Self::Text).or(published).context("no such format"),
        }
    }
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Bases {
    /// The number of the first row and column, in text read and written [default: told from the
    /// input; 1 for output]
    #[arg(long, value_name = "0|1")]
    pub base: Option<Base>,
    /// The same, for output alone
    #[arg(long, value_name = "0|1")]
    output_base: Option<Base>,
}

impl Bases {
    /// That of output, if one was asked for.
    pub fn output(self) -> Option<Base> {
        self.output_base.or(self.base)
    }
}

#[derive(clap::Args, Clone, Default)]
pub struct BoardOutput {
    /// How to write a board [default: the extension of -o, else grid on a terminal, else columns]
    #[arg(long, ignore_case = true, value_parser = Medium::parser())]
    pub format: Option<Medium>,
    /// Write JSON, which counts rows and columns from 0
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
    /// Write to this file, whole or not at all; .svg and .png give a picture
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub file: Option<Output>,
    #[command(flatten)]
    pub bases: Bases,
    /// Where a board is converted, the rules that go without saying. An answer's all do.
    #[arg(skip)]
    pub known: Option<Variant>,
}

impl BoardOutput {
    /// Refuses, before a long job, what could not be written after it.
    pub fn check(&self, n: usize) -> Result<()> {
        let limit = Writer::MAX_GRID_N;
        let too_large = self.chosen()? == Some(Medium::Text(Format::Grid)) && n > limit;
        ensure!(!too_large, "n for a grid is {n}, past the limit of {limit}");
        Ok(())
    }

    /// What `--format`, `--json` or the name of the file asks for.
    pub fn chosen(&self) -> Result<Option<Medium>> {
        const KNOWN: &[&str] = &["txt", "json", "csv", "fen", "svg", "png", "param", "lp", "dzn"];
        let mut chosen = self.format.or(self.json.then_some(Medium::Text(Format::Json)));
        if let (None, Some(file)) = (chosen, &self.file) {
            file.kind(KNOWN)?;
            chosen = file.extension().and_then(|end| end.to_str()?.to_lowercase().parse().ok());
        }
        if chosen == Some(Medium::Png) && self.on_terminal() {
            bail!("a PNG cannot be shown on a terminal; name a file with -o");
        }
        Ok(chosen)
    }

    pub fn is_picture(&self) -> bool {
        matches!(self.chosen(), Ok(Some(Medium::Svg | Medium::Png)))
    }

    fn write(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        write_to(self.file.as_deref(), write)
    }

    pub fn write_line(&self, line: impl Display) -> Result<()> {
        self.write(|out| Ok(writeln!(out, "{line}")?))
    }

    pub fn write_json(&self, report: &impl Serialize) -> Result<()> {
        self.write(|out| write_json(report, out))
    }

    pub fn write_all<B: Borrow<Placement>>(
        &self,
        boards: impl IntoIterator<Item = Result<B>>,
    ) -> Result<()> {
        self.write_all_with(boards, |board| Ok(Picture::new(board)))
    }

    /// Writes boards as they come, or sets them side by side in one picture. `draw` makes the
    /// picture of each, also for a terminal.
    pub fn write_all_with<B: Borrow<Placement>>(
        &self,
        boards: impl IntoIterator<Item = Result<B>>,
        draw: impl Fn(&Placement) -> queenside::Result<Picture>,
    ) -> Result<()> {
        let (chosen, mut boards) = (self.chosen()?, boards.into_iter().fuse());
        // Input that is bad from its start should not be reported as a failed write.
        let boards = boards.next().transpose()?.map(Ok).into_iter().chain(boards);
        if self.is_picture() {
            let pictures = boards.map(|board| Ok(draw(board?.borrow())?));
            return self.write_picture(&side_by_side(pictures)?);
        }
        let (terminal, colour) = (self.on_terminal(), self.in_colour());
        let mut flushed = Instant::now();
        self.write(|out| {
            for (index, board) in boards.enumerate() {
                let board = &board?;
                let rules = board.borrow().rules();
                let is_bare = self.known.is_none_or(|known| {
                    known.on(rules.size()) == *rules && rules.size().side().is_some()
                }) || terminal && chosen.is_none();
                let format = match chosen {
                    Some(Medium::Text(format)) => format,
                    Some(Medium::Published(language)) => {
                        ensure!(index == 0, "a file of {language} holds one board");
                        language.write(&board.borrow().try_into()?, out)?;
                        continue;
                    }
                    _ if is_bare => Format::suiting(board.borrow(), terminal),
                    _ => Format::suiting(board.borrow(), false).keeping(rules),
                };
                let is_grid = matches!(format, Format::Grid | Format::Regions);
                if is_grid && index > 0 {
                    writeln!(out)?;
                }
                match (is_grid && colour).then(|| draw(board.borrow()).ok()?.ansi()).flatten() {
                    Some(coloured) => write!(out, "{coloured}")?,
                    None => self.writer(format).bare(is_bare).write(board.borrow(), &mut *out)?,
                }
                // Boards that come slowly should not wait for the buffer to fill.
                if terminal || index < 16 || flushed.elapsed() > LONGEST_DELAY {
                    out.flush()?;
                    flushed = Instant::now();
                }
            }
            Ok(())
        })
    }

    /// Writes a full board in constant memory, from the column of each row's queen.
    pub fn write_columns(
        &self,
        rules: &Rules,
        columns: impl IntoIterator<Item = u32>,
    ) -> Result<()> {
        let n = rules.size().rows;
        match self.chosen()?.unwrap_or(Medium::Text(Format::Columns)) {
            Medium::Text(format) if n > Picture::MAX_CHEQUERED_N => self.write(|out| {
                Ok(self.writer(format).bare(true).write_columns(rules, columns, out)?)
            }),
            Medium::Svg | Medium::Png => self.write_picture(&Picture::from_columns(n, columns)),
            _ => self
                .write_all([Ok(Placement::from_columns(Vec::from_iter(columns))?.under(rules)?)]),
        }
    }

    /// Writes the clues so that they read back the same, or refuses. `draw` makes their picture.
    pub fn write_instance(
        &self,
        instance: &Instance,
        draw: impl Fn() -> queenside::Result<Picture>,
    ) -> Result<()> {
        match self.chosen()? {
            Some(Medium::Published(language)) => {
                self.write(|out| Ok(language.write(instance, out)?))
            }
            Some(Medium::Svg | Medium::Png) => self.write_picture(&draw()?),
            _ => {
                let known = Some(Variant::default()).filter(|_| !self.on_standard_output());
                Self { known, ..self.clone() }
                    .write_all_with([Ok(instance.to_placement()?)], |_| draw())
            }
        }
    }

    /// Writes a board's different turns and mirror images, side by side where they are drawn.
    pub fn write_orbit(&self, board: &Placement) -> Result<()> {
        let chosen = self.chosen()?.unwrap_or(Medium::Text(Format::suiting(board, true)));
        let in_colour =
            matches!(chosen, Medium::Text(Format::Grid | Format::Regions)) && self.in_colour();
        if self.is_picture() {
            self.write_picture(&Picture::orbit(board))
        } else if let Some(coloured) = in_colour.then(|| Picture::orbit(board).ansi()).flatten() {
            write_bytes(None, coloured)
        } else {
            self.write_all(board.orbit().into_iter().map(|(_, image)| Ok(image)))
        }
    }

    pub fn write_picture(&self, picture: &Picture) -> Result<()> {
        let (svg, is_png) = (picture.svg(), self.chosen()? == Some(Medium::Png));
        let bytes = if is_png { queenside_draw::png(&svg)? } else { svg.into_bytes() };
        write_bytes(self.file.as_deref(), bytes)
    }

    fn writer(&self, format: Format) -> Writer {
        Writer::new(format).base(self.bases.output().unwrap_or_default())
    }

    pub fn on_standard_output(&self) -> bool {
        self.file.as_deref().is_none_or(|path| path == "-")
    }

    fn on_terminal(&self) -> bool {
        self.on_standard_output() && io::stdout().is_terminal()
    }

    fn in_colour(&self) -> bool {
        self.on_standard_output() && AutoStream::choice(&io::stdout()) != ColorChoice::Never
    }
}

fn side_by_side(pictures: impl Iterator<Item = Result<Picture>>) -> Result<Picture> {
    let pictures: Vec<_> = pictures.take(MOST_BOARDS_IN_A_PICTURE + 1).collect::<Result<_>>()?;
    let count = pictures.len();
    ensure!(
        count <= MOST_BOARDS_IN_A_PICTURE,
        "a picture holds at most {MOST_BOARDS_IN_A_PICTURE} boards"
    );
    let numbered = |(picture, number): (Picture, usize)| match count {
        1 => picture,
        _ => picture.caption(number.to_string()),
    };
    Ok(pictures.into_iter().zip(1..).map(numbered).collect())
}
