//! One reader for boards and instances, which never guesses.
//!
//! The container decides how many items a text has, and their content decides only what each one
//! is. So there are three stages: `split` finds each item's place and label, `parse` reads its
//! notation, and `resolve` settles its base and size.

mod fault;
mod item;
mod parse;
mod resolve;
mod source;
mod split;
mod stream;
mod words;

use std::io::BufRead;
use std::str::FromStr;

use arrayvec::ArrayString;
use fault::Span;
pub use item::{Item, Skipped};
use source::Source;
pub use source::decode;
pub use stream::Boards;

use super::{Base, Format};
use crate::board::{Placement, Rules, Size, Solution, Square, Variant};
use crate::{Error, Instance, Result};

/// Reads boards in any notation. A fault at some place in a text is an [`Error::Parse`].
///
/// Numbers that include 0 are 0-based, and numbers that include n are 1-based. k squares or pairs
/// that fit a k x k board are that board. Where these rules do not settle it, the reader asks for
/// the [base](Self::base) or the [size](Self::n).
///
/// ```
/// use queenside::notation::Reader;
///
/// assert_eq!(Reader::new().read("(2,4,1,3)")?.columns(), Some(&[1, 3, 0, 2][..]));
/// assert!(Reader::new().read("b4 d5").is_err());
/// assert_eq!(Reader::new().n(8).read("b4 d5")?.queens().len(), 2);
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, serde::Deserialize, derive_setters::Setters)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[setters(strip_option)]
#[must_use]
pub struct Reader {
    /// The size that each board must have; squares or pairs may not show it, and a rectangle needs it.
    #[cfg_attr(feature = "clap", arg(short, value_name = "N|RxC"))]
    #[setters(into)]
    pub n: Option<Size>,
    /// The notation of the input, or csv for a table [default: told from its content].
    #[cfg_attr(
        feature = "clap",
        arg(id = "from", long, value_name = "FORMAT", ignore_case = true)
    )]
    pub format: Option<Format>,
    /// Pick whole boards out of a log or a model's reply, or out of each cell or JSON string.
    #[cfg_attr(feature = "clap", arg(long, value_name = "WHICH"))]
    pub extract: Option<Extract>,
    /// The JSON field or the column that holds the answers: its header, its number from 1, or A..B.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN|FIELD"))]
    #[setters(skip)]
    pub answer: Option<Name>,
    /// The field or the column that holds their labels, named in the same way.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN|FIELD"))]
    #[setters(skip)]
    pub label: Option<Name>,
    /// A character that stands for a queen in a grid, as Q does.
    #[cfg_attr(feature = "clap", arg(long, value_name = "C", allow_hyphen_values = true))]
    pub queen_mark: Option<char>,
    /// A character that stands for a blocked square in a grid, as ! does.
    #[cfg_attr(feature = "clap", arg(long, value_name = "C", allow_hyphen_values = true))]
    pub blocked_mark: Option<char>,
    /// A character that stands for a wall in a grid.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub wall_mark: Option<char>,
    /// Rules that every board is under, beside any that it was written with.
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(flatten)]
    pub variant: Variant,
    /// The base of lists and pairs. Our JSON and the published formats have their own.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub base: Option<Base>,
    /// The base of numbers that include neither 0 nor n. It suits a caller that only counts attacks,
    /// since moving every queen by one square changes none.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub fallback_base: Option<Base>,
    /// An instance keeps only so many of its diagonals, which is how published lists are used.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub first_diagonals: Option<usize>,
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(skip)]
    #[setters(skip)]
    purpose: Purpose,
}

/// That of a column or a field, held in place so that a reader can be copied.
type Name = ArrayString<255>;

/// A name that is too long is cut, and then names no column.
fn name(text: &str) -> Name {
    Name::from(&text[..text.floor_char_boundary(255)]).unwrap_or_default()
}

/// What the caller will do with a board. A misread clue gives a wrong count, so clues are strict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Purpose {
    #[default]
    Answers,
    /// The text is one answer, so extraction looks for no container in it.
    OneAnswer,
    Drawings,
    Clues,
}

/// Which boards to pick out of a log, or out of the reply of a language model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Extract {
    /// Every whole board.
    All,
    /// The last whole board.
    Last,
}

crate::names::named!(Extract: "extract");

impl Reader {
    /// A reader that works out the format, the size and the base.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says where the answers are: a field of each record, or a column of a table. A column goes by
    /// its header or its number from 1, and `A..B` is a run of them. A name has up to 255 bytes.
    pub fn answer(self, column: &str) -> Self {
        Self { answer: Some(name(column)), ..self }
    }

    /// Says where the labels are, in the same way.
    pub fn label(self, column: &str) -> Self {
        Self { label: Some(name(column)), ..self }
    }

    pub(crate) fn one_answer(self) -> Self {
        Self { purpose: Purpose::OneAnswer, ..self }
    }

    fn rows(&self) -> Option<usize> {
        self.n.map(|size| size.rows)
    }

    /// The size of a board that shows only its rows, or only its columns: a square, unless a
    /// rectangle is given.
    fn shown_by(&self, side: usize) -> Size {
        self.n.filter(|size| size.side().is_none()).unwrap_or(side.into())
    }

    /// The marks of a queen, a block and a wall, in lower case as a grid's are.
    fn marks(&self) -> [Option<char>; 3] {
        [self.queen_mark, self.blocked_mark, self.wall_mark]
            .map(|mark| Some(mark?.to_ascii_lowercase()))
    }

    /// Takes a [published instance](super::Language) too, as [its board](Instance::to_placement).
    pub fn or_instances(self) -> Self {
        Self { purpose: Purpose::Drawings, ..self }
    }

    /// Reads a text that holds exactly one board.
    pub fn read(&self, text: &str) -> Result<Placement> {
        Item::only(self.read_all(text).items()).value
    }

    /// Reads a text that holds one board or more.
    pub fn read_all<'a>(&self, text: &'a str) -> Boards<'a> {
        Boards::new(self, Source::of_text(text))
    }

    /// Reads boards as they arrive, in memory that does not grow with their number. The bytes are
    /// UTF-8, UTF-16 with a byte-order mark, or a code page such as Windows-1252.
    pub fn stream<'a>(&self, source: impl BufRead + 'a) -> Boards<'a> {
        Boards::new(self, Source::of_bytes(source))
    }

    /// Reads the instance of a text in any [published format](super::Language), or else
    /// takes each of its boards as the clues of one.
    ///
    /// ```
    /// use queenside::notation::{Item, Reader};
    ///
    /// let read = |text| Item::only(Reader::new().n(8).instances(text)).value;
    /// assert_eq!(read("b4")?, read("n = 8 init = [[4, 1]]")?);
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn instances<'a>(&self, text: &'a str) -> impl Iterator<Item = Item<Instance>> + use<'a> {
        stream::instances(self, Source::of_text(text))
    }

    /// Reads some squares that are clues, with nothing else in the text.
    ///
    /// ```
    /// use queenside::{board::Square, notation::Reader};
    ///
    /// let reader = Reader::new().n(8);
    /// assert_eq!(reader.squares("b4 d5")?, [Square::new(3, 3), Square::new(4, 1)]);
    /// assert!(reader.squares("b4, but not d5").is_err());
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn squares(&self, text: &str) -> Result<Vec<Square>> {
        let reader = Self { purpose: Purpose::Clues, ..*self };
        if text.trim().is_empty() {
            return Ok(Vec::new());
        }
        let board = reader.parse(text).and_then(|shape| reader.resolve(shape, text));
        let (board, _) = board.map_err(|fault| Span { text, ..Span::START }.error(fault))?;
        Ok(board.queens().collect())
    }

    /// Some rules with more walls, on the [squares](Self::squares) of each text.
    pub fn walled(&self, rules: &Rules, texts: &[String]) -> Result<Rules> {
        let reader = Self { base: self.base, ..Self::new().n(rules.size()) };
        let named = |error: Error| {
            Error::Options(format!("`walls`: {}", error.to_string().replace('`', "'")))
        };
        texts.iter().try_fold(rules.clone(), |rules, text| {
            rules.with_walls(reader.squares(text).map_err(named)?)
        })
    }

    /// Reads [instances](Self::instances) from bytes as they arrive.
    pub fn stream_instances<'a, S: BufRead + 'a>(
        &self,
        source: S,
    ) -> impl Iterator<Item = Item<Instance>> + use<'a, S> {
        stream::instances(self, Source::of_bytes(source))
    }
}

impl FromStr for Placement {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Reader::new().read(text)
    }
}

impl FromStr for Solution {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Reader::new().fallback_base(Base::One).read(text)?.try_into()
    }
}

impl FromStr for Instance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Item::only(Reader::new().instances(text)).value
    }
}

crate::names::spelt!(Placement: String);

impl<'de> serde::Deserialize<'de> for Solution {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Placement::deserialize(from)?.try_into().map_err(serde::de::Error::custom)
    }
}
