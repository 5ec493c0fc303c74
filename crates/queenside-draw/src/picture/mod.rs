//! Pictures of boards: SVG, and colour for a terminal.
//!
//! ```
//! use queenside_draw::picture::Picture;
//!
//! let board = "b4 d3 a2 c1".parse()?;
//! let picture = Picture::new(&board).given([queenside::board::Square::new(0, 1)]).caption("One queen given");
//! assert!(picture.svg().starts_with("<svg"));
//! # Ok::<(), queenside::Error>(())
//! ```

mod panel;
mod regions;
mod svg;
mod terminal;

use queenside::board::{Placement, Square};
use queenside::complete::{Explanation, Instance};
use queenside::find::Costs;
use queenside::{Error, Result};

use crate::svg::is_printable;
use panel::Panel;

/// One board, or several side by side, ready to draw.
///
/// A board past [`MAX_CHEQUERED_N`](Self::MAX_CHEQUERED_N) is drawn as a dot plot. A dot plot keeps
/// an even sample of 5,000 queens at most, so a picture is small however large its board.
#[derive(Clone, Debug)]
pub struct Picture {
    panels: Vec<Panel>,
}

impl Picture {
    /// The most rows that are drawn square by square.
    pub const MAX_CHEQUERED_N: usize = 64;

    /// The board with its regions, walls and blocked squares, and lines between queens that attack each other.
    pub fn new(board: &Placement) -> Self {
        Self { panels: vec![Panel::new(board)] }
    }

    /// A board of `n` rows from the column of each row's queen, in constant memory. It does not
    /// look for attacks.
    pub fn from_columns(n: usize, columns: impl IntoIterator<Item = u32>) -> Self {
        let queens =
            columns.into_iter().zip(0..).map(|(column, row)| Square::new(row, column as usize));
        Self { panels: vec![Panel::with_queens(n.into(), n, queens)] }
    }

    /// The board's different turns and mirror images, each under its name.
    pub fn orbit(board: &Placement) -> Self {
        let images = board.orbit().into_iter();
        images.map(|(symmetry, image)| Self::new(&image).caption(symmetry.to_string())).collect()
    }

    /// A board with the cost of each move on its square, and the best moves highlighted. It fails
    /// past [`MAX_CHEQUERED_N`](Self::MAX_CHEQUERED_N).
    pub fn costs(costs: &Costs) -> Result<Self> {
        let (n, limit) = (costs.columns.len(), Self::MAX_CHEQUERED_N);
        if n > limit {
            let fault = format!("n for a picture of costs is {n}, past the limit of {limit}");
            return Err(Error::Invalid(fault));
        }
        let mut panel = Panel::new(&Placement::from_columns(costs.columns.clone())?);
        for (numbers, row) in costs.squares.iter().zip(0..) {
            let squares = (0..).map(|column| Square::new(row, column)).zip(numbers.iter().copied());
            panel.costs.extend(squares.filter(|(square, _)| !panel.queens.contains(square)));
        }
        Ok(Self { panels: vec![panel] }.highlighted(costs.best.clone()).caption(&costs.summary))
    }

    /// The board of an explanation, the queens that its argument forces, numbered in order, and the
    /// squares that it ends on.
    pub fn explanation(why: &Explanation) -> Result<Self> {
        let (clues, forced, starved) = (why.board(), why.forced_queens(), why.starved_line());
        let board = Placement::new(clues.rules(), [clues.queens(), &forced].concat())?;
        let highlight_name = (!starved.is_empty()).then_some("no room left");
        let picture = Self { panels: vec![Panel { forced, highlight_name, ..Panel::new(&board) }] };
        Ok(picture.keeping(clues)?.highlighted(starved).caption("No solution keeps these clues"))
    }

    /// The clues of an instance, even if they clash.
    pub fn instance(clues: &Instance) -> Result<Self> {
        Ok(Self::new(&Placement::new(clues.rules(), clues.queens().to_vec())?)
            .blocked(clues.closed()?))
    }

    /// Shows the clues that the board completes.
    pub fn keeping(self, clues: &Instance) -> Result<Self> {
        Ok(self.given(clues.queens().to_vec()).blocked(clues.closed()?))
    }

    /// Says which queens were given. The others are drawn in another colour, as added.
    #[must_use]
    pub fn given(self, queens: impl IntoIterator<Item = Square>) -> Self {
        self.mark(queens, |panel| panel.given.get_or_insert_default())
    }

    /// Shows these squares as blocked, beside those that the board itself blocks.
    #[must_use]
    pub fn blocked(self, squares: impl IntoIterator<Item = Square>) -> Self {
        self.mark(squares, |panel| &mut panel.blocked)
    }

    /// Shades these squares, as attacked.
    #[must_use]
    pub fn shaded(self, squares: impl IntoIterator<Item = Square>) -> Self {
        self.mark(squares, |panel| &mut panel.shaded)
    }

    /// Draws attention to these squares.
    #[must_use]
    pub fn highlighted(self, squares: impl IntoIterator<Item = Square>) -> Self {
        self.mark(squares, |panel| &mut panel.highlighted)
    }

    /// Puts a line of plain text above the board.
    #[must_use]
    pub fn caption(mut self, text: impl AsRef<str>) -> Self {
        for panel in &mut self.panels {
            panel.caption = text.as_ref().chars().filter(|&letter| is_printable(letter)).collect();
        }
        self
    }

    /// An SVG document. The queens are shapes; only numbers and words are text.
    pub fn svg(&self) -> String {
        std::fmt::from_fn(|f| svg::draw(f, &self.panels)).to_string()
    }

    /// Lines of text coloured with ANSI escapes, or `None` if a board shows costs or is past
    /// [`MAX_CHEQUERED_N`](Self::MAX_CHEQUERED_N).
    pub fn ansi(&self) -> Option<String> {
        let fits = |panel: &Panel| panel.is_chequered() && panel.costs.is_empty();
        self.panels.iter().all(fits).then(|| terminal::draw(&self.panels))
    }

    fn mark(
        mut self,
        squares: impl IntoIterator<Item = Square>,
        set: impl Fn(&mut Panel) -> &mut Vec<Square>,
    ) -> Self {
        let squares: Vec<Square> = squares.into_iter().collect();
        for panel in &mut self.panels {
            let kept = panel::sample(panel.rules.size(), squares.len(), squares.iter().copied());
            let set = set(panel);
            set.extend(kept);
            set.sort_unstable();
            set.dedup();
        }
        self
    }
}

/// Sets pictures side by side, in rows.
impl FromIterator<Self> for Picture {
    fn from_iter<T: IntoIterator<Item = Self>>(pictures: T) -> Self {
        Self { panels: pictures.into_iter().flat_map(|picture| picture.panels).collect() }
    }
}
