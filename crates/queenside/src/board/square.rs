//! A square, and its name in chess.

/// A square, counted from 0 at the top left corner. Squares sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// The row, from the top.
    pub row: u32,
    /// The column, from the left.
    pub column: u32,
}

impl Square {
    /// The square at `row` and `column`.
    pub const fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    /// Its chess name on a board of `n` rows. Past `z`, files go on `aa`, `ab` and so on.
    ///
    /// ```
    /// use queenside::board::Square;
    ///
    /// assert_eq!(Square::new(0, 0).name(8), "a8");
    /// assert_eq!(Square::new(29, 27).name(30), "ab1");
    /// ```
    pub fn name(self, n: usize) -> String {
        let mut name = self.file();
        name.push_str(itoa::Buffer::new().format(n.saturating_sub(self.row as usize)));
        name
    }

    /// The letters of its name.
    pub fn file(self) -> String {
        let mut letters = String::with_capacity(16);
        let mut rest = Some(self.column);
        while let Some(column) = rest {
            letters.insert(0, char::from(b'a' + (column % 26) as u8));
            rest = (column / 26).checked_sub(1);
        }
        letters
    }
}

impl From<(u32, u32)> for Square {
    fn from((row, column): (u32, u32)) -> Self {
        Self { row, column }
    }
}
