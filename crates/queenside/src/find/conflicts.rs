//! A board with a queen in each row, and what it would cost to move one.

use std::fmt;

use crate::board::{Placement, Square};
use crate::error::within_limit;
use crate::numbers::counted;
use crate::{Error, Result, lines};

/// A board that knows how many queens stand on each line, so a move is priced in constant time.
#[derive(Clone, Debug)]
pub(super) struct Board {
    n: usize,
    columns: Vec<u32>,
    /// The diagonals, and then the columns.
    on_line: Vec<u32>,
    conflicts: u64,
}

impl Board {
    pub const BYTES_A_ROW: u64 = 24;

    /// To be filled from the top by [`push`](Self::push).
    pub fn empty(n: usize) -> Self {
        Self { n, columns: Vec::with_capacity(n), on_line: vec![0; 5 * n], conflicts: 0 }
    }

    pub fn of(columns: &[u32]) -> Self {
        let mut board = Self::empty(columns.len());
        columns.iter().for_each(|&column| board.push(column as usize));
        board
    }

    pub fn n(&self) -> usize {
        self.n
    }

    pub fn columns(&self) -> &[u32] {
        &self.columns
    }

    pub fn into_columns(self) -> Vec<u32> {
        self.columns
    }

    /// The number of attacking pairs.
    pub fn conflicts(&self) -> u64 {
        self.conflicts
    }

    /// The queens of other rows that attack a square.
    pub fn attackers(&self, row: usize, column: usize) -> u32 {
        let is_own = self.columns.get(row) == Some(&(column as u32));
        let on_lines: u32 =
            self.lines(row, column).into_iter().map(|line| self.on_line[line]).sum();
        on_lines - 3 * u32::from(is_own)
    }

    /// The queens that attack the queen of `row`.
    pub fn attackers_of(&self, row: usize) -> u32 {
        self.attackers(row, self.columns[row] as usize)
    }

    /// The attacking pairs that there would be with the queen of `row` in `column`.
    pub fn conflicts_after(&self, row: usize, column: usize) -> u64 {
        self.conflicts + u64::from(self.attackers(row, column)) - u64::from(self.attackers_of(row))
    }

    pub fn push(&mut self, column: usize) {
        let row = self.columns.len();
        self.conflicts += u64::from(self.attackers(row, column));
        self.lines(row, column).into_iter().for_each(|line| self.on_line[line] += 1);
        self.columns.push(column as u32);
    }

    pub fn shift(&mut self, row: usize, column: usize) {
        self.conflicts = self.conflicts_after(row, column);
        let left = std::mem::replace(&mut self.columns[row], column as u32);
        self.lines(row, left as usize).into_iter().for_each(|line| self.on_line[line] -= 1);
        self.lines(row, column).into_iter().for_each(|line| self.on_line[line] += 1);
    }

    /// Every square that a queen can move to within her row.
    pub fn moves(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.columns.iter().enumerate().flat_map(|(row, &own)| {
            (0..self.n)
                .filter(move |&column| column != own as usize)
                .map(move |column| (row, column))
        })
    }

    fn lines(&self, row: usize, column: usize) -> [usize; 3] {
        let [rising, falling] = lines::in_one_table(self.n, row, column);
        [rising, falling, 4 * self.n + column]
    }
}

/// The columns of a board that local search can stand on.
pub(super) fn full_rows<'a>(board: &'a Placement, what: &str) -> Result<&'a [u32]> {
    let (queens, n) =
        (board.queens().len(), board.rules().standard_for("moving queens along their rows")?);
    let fault = match board.columns() {
        _ if !board.blocked().is_empty() => {
            "blocked squares, which local search does not take".into()
        }
        Some(columns) => return Ok(columns),
        None if queens == n => "two queens in one row, and needs one in each".into(),
        None => format!("{} for {n} rows, and needs one in each", counted(queens as u64, "queen")),
    };
    Err(Error::Invalid(format!("{what} has {fault}")))
}

/// What hill climbing sees: the attacking pairs after each move of a queen within her row.
///
/// It displays as a grid with `Q` for each queen and `*` at the best moves, and then its summary.
///
/// ```
/// use queenside::{board::Placement, find::Costs};
///
/// let costs = Costs::of(&Placement::from_columns(vec![4, 5, 6, 3, 4, 5, 6, 5])?)?;
/// assert_eq!((costs.attacking_pairs, costs.best.len()), (17, 8));
/// assert_eq!(costs.squares[0], [18, 14, 14, 15, 17, 17, 18, 14]);
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Costs {
    /// The size of the board.
    pub n: usize,
    /// The column of each row's queen.
    pub columns: Vec<u32>,
    /// The attacking pairs as the board stands.
    pub attacking_pairs: u64,
    /// By row and column, the pairs with that row's queen on that square.
    #[serde(rename = "costs")]
    pub squares: Vec<Vec<u64>>,
    /// The moves that leave the fewest pairs, whether or not that is fewer than now.
    pub best: Vec<Square>,
    /// What the best moves achieve, in a sentence.
    #[serde(skip)]
    pub summary: String,
}

impl Costs {
    const MAX_N: usize = 1000;

    /// The costs on a board of up to 1,000 rows, with one queen in each.
    pub fn of(board: &Placement) -> Result<Self> {
        within_limit("n for the costs of moves", board.n(), Self::MAX_N)?;
        let board = Board::of(full_rows(board, "the board")?);
        let (n, now) = (board.n(), board.conflicts());
        let row_costs = |row| (0..n).map(|column| board.conflicts_after(row, column)).collect();
        let squares: Vec<Vec<u64>> = (0..n).map(row_costs).collect();
        let least = board.moves().map(|(row, column)| squares[row][column]).min();
        let best = board.moves().filter(|&(row, column)| Some(squares[row][column]) == least);
        let best = Vec::from_iter(best.map(|(row, column)| Square::at(row as u32, column as u32)));

        let moves = counted(best.len() as u64, "move");
        let prospect = match least {
            Some(least) if least < now => format!("{moves} would leave {least}, the fewest"),
            _ if now == 0 => "a solution".into(),
            Some(least) if least == now => {
                format!("a plateau, with {moves} sideways and none down")
            }
            _ => "a local minimum, where every move makes more".into(),
        };
        let summary = format!("{}: {prospect}", counted(now, "attacking pair"));
        Ok(Self { n, columns: board.into_columns(), attacking_pairs: now, squares, best, summary })
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.squares.iter().flatten().max().map_or(0, |most| most.to_string().len());
        for ((costs, &queen), row) in self.squares.iter().zip(&self.columns).zip(0..) {
            let cells = costs.iter().zip(0..).map(|(cost, column)| {
                match self.best.binary_search(&Square { row, column }) {
                    _ if column == queen => format!("{:>width$} ", 'Q'),
                    Ok(_) => format!("{cost:>width$}*"),
                    Err(_) => format!("{cost:>width$} "),
                }
            });
            writeln!(f, "{}", Vec::from_iter(cells).join(" ").trim_end())?;
        }
        f.write_str(&self.summary)
    }
}
