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
mod words;

use std::io::BufRead;
use std::str::FromStr;

use arrayvec::ArrayString;
use fault::Span;
pub use item::{Boards, Item, Skipped};
use source::Source;
pub use source::decode;

use super::{Base, Format};
use crate::board::{Placement, Square};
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
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader {
    format: Option<Format>,
    n: Option<usize>,
    base: Option<Base>,
    fallback_base: Option<Base>,
    queen_mark: Option<char>,
    blocked_mark: Option<char>,
    is_table: bool,
    is_one_answer: bool,
    answer: Option<Name>,
    label: Option<Name>,
    extract: Option<Extract>,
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
    Drawings,
    Clues,
}

/// Which boards to pick out of a log, or out of the reply of a language model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extract {
    /// Every whole board.
    All,
    /// The last whole board.
    Last,
}

impl FromStr for Extract {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        crate::error::choose("extract", name, &[("all", Self::All), ("last", Self::Last)])
    }
}

impl Reader {
    /// The most text that one item may take: 2 GiB. A JSON document is one item.
    pub const MAX_BOARD_BYTES: usize = 1 << 31;

    /// A reader that works out the format, the size and the base.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format only.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Gives the size of the board. A text that shows another size is refused.
    #[must_use]
    pub fn n(self, n: usize) -> Self {
        Self { n: Some(n), ..self }
    }

    /// Gives the size, unless it has been given.
    #[must_use]
    pub fn or_n(self, n: usize) -> Self {
        Self { n: self.n.or(Some(n)), ..self }
    }

    /// Gives the base of lists and pairs. Our JSON and the published formats have their own.
    #[must_use]
    pub fn base(self, base: Base) -> Self {
        Self { base: Some(base), ..self }
    }

    /// Gives the base for numbers that include neither 0 nor n. It suits a caller that only counts
    /// attacks, since moving every queen by one square changes none.
    #[must_use]
    pub fn fallback_base(self, base: Base) -> Self {
        Self { fallback_base: Some(base), ..self }
    }

    /// Says that this mark is a queen in a grid, as `Q` is.
    #[must_use]
    pub fn queen_mark(self, mark: char) -> Self {
        Self { queen_mark: Some(mark.to_ascii_lowercase()), ..self }
    }

    /// Says that this mark is a blocked square in a grid, as `!` is.
    #[must_use]
    pub fn blocked_mark(self, mark: char) -> Self {
        Self { blocked_mark: Some(mark.to_ascii_lowercase()), ..self }
    }

    /// Says that the text is a table, such as a CSV file, even if it has no header.
    #[must_use]
    pub fn table(self) -> Self {
        Self { is_table: true, ..self }
    }

    /// Says where the answers are: a field of each record, or a column of a table. A column goes by
    /// its header or its number from 1, and `A..B` is a run of them. A name has up to 255 bytes.
    ///
    /// ```
    /// let reader = queenside::notation::Reader::new().answer("Second try");
    /// let board = reader.read("Name,First try,Second try\nAnn,1 2 3 4,2 4 1 3")?;
    /// assert_eq!(board.columns(), Some(&[1, 3, 0, 2][..]));
    /// # Ok::<(), queenside::Error>(())
    /// ```
    #[must_use]
    pub fn answer(self, column: &str) -> Self {
        Self { answer: Some(name(column)), ..self }
    }

    /// Says where the labels are, in the same way.
    #[must_use]
    pub fn label(self, column: &str) -> Self {
        Self { label: Some(name(column)), ..self }
    }

    /// Picks whole boards out of each cell or JSON string, or else out of the whole text.
    ///
    /// ```
    /// use queenside::notation::{Extract, Reader};
    ///
    /// let reply = "I tried [1, 2, 3, 4], but the answer is **2, 4, 1, 3**.";
    /// let board = Reader::new().extract(Extract::Last).read(reply)?;
    /// assert_eq!(board.columns(), Some(&[1, 3, 0, 2][..]));
    /// # Ok::<(), queenside::Error>(())
    /// ```
    #[must_use]
    pub fn extract(self, which: Extract) -> Self {
        Self { extract: Some(which), ..self }
    }

    /// Says that the text is one answer, so that extraction looks for no container in it.
    #[must_use]
    pub fn one_answer(self) -> Self {
        Self { is_one_answer: true, ..self }
    }

    /// Takes a [published instance](crate::complete::Format) too, as [its board](Instance::to_placement).
    #[must_use]
    pub fn or_instances(self) -> Self {
        Self { purpose: Purpose::Drawings, ..self }
    }

    /// Reads a text that holds exactly one board.
    pub fn read(&self, text: &str) -> Result<Placement> {
        Item::only(self.read_all(text).items()).value
    }

    /// Reads a text that holds one board or more.
    ///
    /// ```
    /// let boards = queenside::notation::Reader::new().read_all("2 4 1 3\n3 1 4 2\n");
    /// assert_eq!(boards.flatten().count(), 2);
    /// ```
    pub fn read_all<'a>(&self, text: &'a str) -> Boards<'a> {
        Boards::new(self, Source::of_text(text))
    }

    /// Reads boards as they arrive, in memory that does not grow with their number. The bytes are
    /// UTF-8, UTF-16 with a byte-order mark, or a code page such as Windows-1252.
    pub fn stream<'a>(&self, source: impl BufRead + 'a) -> Boards<'a> {
        Boards::new(self, Source::of_bytes(source))
    }

    /// Reads the instance of a text in any [published format](crate::complete::Format), or else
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
        item::instances(self, Source::of_text(text))
    }

    /// Reads some squares that are clues, with nothing else in the text.
    ///
    /// ```
    /// let reader = queenside::notation::Reader::new().n(8);
    /// assert_eq!(reader.squares("b4 d5")?, [(3, 3).into(), (4, 1).into()]);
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

    /// Reads [instances](Self::instances) from bytes as they arrive.
    pub fn stream_instances<'a, S: BufRead + 'a>(
        &self,
        source: S,
    ) -> impl Iterator<Item = Item<Instance>> + use<'a, S> {
        item::instances(self, Source::of_bytes(source))
    }
}

impl FromStr for Placement {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Reader::new().read(text)
    }
}
