//! One reader for boards and instances, in which every piece of input is read or accounted for.
//!
//! `token` is the lexer, and `rows` groups its tokens. `scan` finds each board, and has `prose` judge
//! what lies between. `detect` tells whether it is a `list`, a set of `squares`, a `grid`, FEN or JSON.

mod boards;
mod cell;
mod detect;
mod fault;
mod fen;
mod grid;
mod instance;
mod json;
mod list;
mod marks;
mod model;
mod numbers;
mod object;
mod page;
mod pattern;
mod prose;
mod rows;
mod scan;
mod squares;
mod token;

use std::io::BufRead;
use std::str::FromStr;

pub use boards::Boards;
use cell::Cell;
use token::{Language, Tokens};

use super::{Base, Format};
use crate::board::Placement;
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
    queen_mark: Option<Cell>,
    blocked_mark: Option<Cell>,
}

impl Reader {
    /// The most text that one board of a [stream](Self::stream) may take: 2 GiB.
    pub const MAX_BOARD_BYTES: usize = 1 << 31;

    /// A reader that works out the format, the size and the base.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format only.
    #[must_use]
    pub fn format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// Gives the size of the board. A text that shows another size is refused.
    #[must_use]
    pub fn n(mut self, n: usize) -> Self {
        self.n = Some(n);
        self
    }

    /// Gives the base of lists and pairs. A JSON object is always 0-based.
    #[must_use]
    pub fn base(mut self, base: Base) -> Self {
        self.base = Some(base);
        self
    }

    /// Gives the base for numbers that include neither 0 nor n. It suits a caller that only counts
    /// attacks, since moving every queen by one square changes none.
    #[must_use]
    pub fn fallback_base(mut self, base: Base) -> Self {
        self.fallback_base = Some(base);
        self
    }

    /// Says that this mark is a queen in a grid, as `Q` is.
    #[must_use]
    pub fn queen_mark(self, mark: char) -> Self {
        Self { queen_mark: Some(Cell::of(mark)), ..self }
    }

    /// Says that this mark is a blocked square in a grid, as `!` is.
    #[must_use]
    pub fn blocked_mark(self, mark: char) -> Self {
        Self { blocked_mark: Some(Cell::of(mark)), ..self }
    }

    /// Reads a text that holds exactly one board. For its warnings too, use [`Boards::items`].
    pub fn read(&self, text: &str) -> Result<Placement> {
        self.read_all(text).only()
    }

    /// Reads the instance of a text in any [published format](crate::complete::Format), or else takes
    /// each of its boards as the clues of one. Of the options, only the size applies to both.
    ///
    /// ```
    /// use queenside::notation::{Item, Reader};
    ///
    /// let read = |text| Item::only(Reader::new().n(8).instances(text)).value;
    /// assert_eq!(read("b4")?, read("n = 8 init = [[4, 1]]")?);
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn instances<'a>(&self, text: &'a str) -> impl Iterator<Item = Item<Instance>> + use<'a> {
        let sized = |instance: Instance| match self.n.filter(|&n| n != instance.n()) {
            Some(n) => Err(Error::Invalid(format!(
                "the instance has {} rows, but n is given as {n}",
                instance.n()
            ))),
            None => Ok(instance),
        };
        let published = instance::read(text, self.n).map(|item| item.and_then(sized));
        let mut boards = published.is_none().then(|| self.read_all(text));
        let boards = std::iter::from_fn(move || boards.as_mut()?.next_item());
        published
            .into_iter()
            .chain(boards.map(|item| item.and_then(|board| Instance::try_from(&board))))
    }

    /// Reads a text that holds one board or more.
    ///
    /// ```
    /// let boards = queenside::notation::Reader::new().read_all("2 4 1 3\n3 1 4 2\n");
    /// assert_eq!(boards.flatten().count(), 2);
    /// ```
    pub fn read_all<'a>(&self, text: &'a str) -> Boards<'a> {
        Boards::new(*self, text, None)
    }

    /// Reads boards from UTF-8 as it arrives, in memory that does not grow with their number.
    pub fn stream<'a>(&self, source: impl BufRead + 'a) -> Boards<'a> {
        Boards::new(*self, "", Some(Box::new(source)))
    }
}

/// A board or an instance as it was found in a text, or what stands in the place of one.
#[derive(Debug)]
#[non_exhaustive]
pub struct Item<T = Placement> {
    /// The line where it starts, from 1.
    pub line: usize,
    /// The character within that line, from 1.
    pub column: usize,
    /// What stands before it or above it, such as a student's name.
    pub label: Option<String>,
    /// What was ignored, or could be read another way. Each is an [`Error::Parse`].
    pub warnings: Vec<Error>,
    /// What was read, or why nothing could be.
    pub value: Result<T>,
}

impl<T> Item<T> {
    /// The one item of a text. If there is a second, its value is an error.
    pub fn only(mut items: impl Iterator<Item = Self>) -> Self {
        let first = items
            .next()
            .unwrap_or_else(|| Self::of(Err(Error::Invalid("expected a board".into()))));
        let Some(second) = first.value.is_ok().then(|| items.next()).flatten() else {
            return first;
        };
        let (line, column, message) =
            (second.line, second.column, "a second board starts here; expected one".into());
        second.and_then(|_| Err(Error::Parse { line, column, message, remedy: None }))
    }

    fn of(value: Result<T>) -> Self {
        Self { line: 1, column: 1, label: None, warnings: Vec::new(), value }
    }

    fn and_then<U>(self, make: impl FnOnce(T) -> Result<U>) -> Item<U> {
        let Self { line, column, label, warnings, value } = self;
        Item { line, column, label, warnings, value: value.and_then(make) }
    }
}

impl Instance {
    /// Reads an instance in any [published format](crate::complete::Format), or returns `None` if the
    /// text is in none of them. It may then be a board: [`Reader::instances`] takes both, and gives
    /// the warnings that this leaves out.
    ///
    /// ```
    /// use queenside::complete::Instance;
    ///
    /// let instance = Instance::parse("letting n = 8 letting init = [[4, 1], [3, 3]]")?;
    /// assert_eq!(instance, Some(Instance::new(8)?.with_queens([(4, 1), (3, 3)])?));
    /// assert_eq!(Instance::parse("2 4 1 3")?, None);
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn parse(text: &str) -> Result<Option<Self>> {
        instance::read(text, None).map(|item| item.value).transpose()
    }

    /// Reads a SAT solver's answer to the DIMACS export, or returns `None` if the text is not one.
    ///
    /// It takes the competition format, with its `v` lines before or after the `s` line, and
    /// MiniSat's. So does a [`Reader`] that knows the size.
    ///
    /// ```
    /// let instance = queenside::complete::Instance::new(4)?;
    /// let board = instance.read_model("s SATISFIABLE\nv -1 2 8 9 15 0\n")?.unwrap();
    /// assert_eq!(board.columns(), Some(&[1, 3, 0, 2][..]));
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn read_model(&self, text: &str) -> Result<Option<Placement>> {
        let tokens =
            Tokens { text, at: 0, language: Language::Pasted, ran_out: &Default::default() };
        let first = || Reader::new().n(self.n()).read_all(text).next();
        model::is_model(tokens, true).then(first).flatten().transpose()
    }
}

impl FromStr for Placement {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Reader::new().read(text)
    }
}
