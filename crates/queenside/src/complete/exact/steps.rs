//! What the searches do, in the words of VeriPB's proof format, version 3.
//!
//! Each diagonal gets a variable that is true if it stays empty, so that every line holds exactly
//! one true variable. The checker's unit propagation then does all that
//! [`settle`](Remainder::settle) does, and [`Prices`] are a weighted sum of the lines.

use std::fmt::Write;
use std::sync::Arc;

use super::prices::{Effect, Prices};
use super::remainder::{Geometry, RISING, ROWS, Remainder};
use crate::board::Square;
use crate::opb::{Formula, Line};

/// The checker forgets what a subproof derived, which keeps it fast. But it then has to propagate
/// the whole board again. So a case gets a subproof only once its parent's holds this many bytes.
const BYTES_A_SUBPROOF: u64 = 20_000;

/// Writing to a string cannot fail.
macro_rules! say {
    ($text:expr, $($words:tt)*) => { _ = write!($text, $($words)*) };
}

#[derive(Clone, Copy)]
pub enum Assumption {
    Queen(u32),
    Empty(usize),
}

/// Hears why a search leaves each board behind. `()` does not, and costs nothing.
pub trait Log {
    fn is_kept(&self) -> bool {
        false
    }

    /// Opens a case. Once that is [`refuted`](Self::refuted), its opposite holds.
    fn assume(&mut self, _: Assumption) {}

    /// Opens the case of exactly so many queens above the main diagonal, once all fewer are refuted.
    fn assume_above(&mut self, _queens: usize) {}

    /// Refutes the board, after the case that all its queens are above the main diagonal.
    fn refuted_above(&mut self) {}

    /// Closes the innermost case, in which unit propagation now meets a contradiction.
    fn refuted(&mut self) {}

    fn narrow(&mut self, prices: &Prices, board: &mut Remainder) -> Effect {
        prices.narrow(board)
    }
}

impl Log for () {}

#[derive(Default)]
struct Subproof {
    /// The negation of each case that is open within it, outermost first.
    negations: Vec<String>,
    /// Its bytes so far, without those of the subproofs inside it.
    bytes: u64,
}

/// A proof that is being written.
pub struct Steps {
    formula: Formula,
    text: String,
    /// The last constraint's number.
    last: u64,
    subproofs: Vec<Subproof>,
    board: Board,
}

/// The remainder that is being refuted.
#[derive(Default)]
struct Board {
    geometry: Arc<Geometry>,
    /// The constraints that give its first line at least one variable, then at most one, and so on.
    first_line: u64,
    /// Those that put at least, and at most, the assumed number of queens above the main diagonal.
    above: [u64; 2],
}

impl Steps {
    /// Goes on from a formula and the variables of its diagonals.
    pub fn new(formula: Formula) -> Self {
        let last = formula.constraints + 2 * formula.diagonals().count() as u64;
        let (text, subproofs) = (String::new(), vec![Subproof::default()]);
        Self { formula, text, last, subproofs, board: Board::default() }
    }

    /// The start of a proof, to go before all [`take`](Self::take)n text.
    pub fn opening(formula: Formula) -> impl Iterator<Item = String> + Send {
        let definitions = formula.diagonals().map(move |line| {
            let (empty, squares) = (empty(line), formula.squares(line));
            let terms = |sign: &str| -> String {
                squares.iter().map(|&square| format!("1 {sign}{} ", formula.variable(square))).collect()
            };
            let (some, none, size) = (terms(""), terms("~"), squares.len());
            format!(
                "red {some}1 {empty} >= 1 : {empty} -> 1;\nred {none}1 ~{empty} >= {size} : {empty} -> 0;\n"
            )
        });
        let header = format!("pseudo-Boolean proof version 3.0\nf {};\n", formula.constraints);
        std::iter::once(header).chain(definitions)
    }

    /// The text since the last call.
    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.text)
    }

    /// Opens the case that these squares have queens. The search of `board` then refutes it.
    pub fn begin(&mut self, queens: &[Square], board: &Remainder) {
        let (formula, geometry) = (self.formula, Arc::clone(&board.geometry));
        self.open(&self.not_all(queens));

        // A sum of whole lines would carry every closed square along.
        let mut on_line = vec![Vec::new(); geometry.positions.len()];
        for (cell, lines) in (0..).zip(&geometry.cells) {
            let variable = formula.variable(geometry.square(cell)).to_string();
            lines.iter().for_each(|&line| on_line[line as usize].push(variable.clone()));
        }
        self.board = Board { geometry, first_line: self.last + 1, above: [0; 2] };
        for (index, mut variables) in on_line.into_iter().enumerate() {
            let line = self.line(index);
            let at_most_one = match formula.diagonal_index(line) {
                Some(index) => formula.constraints + 2 * index + 2,
                None => formula.at_most_one(line),
            };
            variables.extend((line.family >= RISING).then(|| empty(line)));
            let terms = |sign| variables.iter().map(|name| format!("1 {sign}{name} ")).collect();
            let ([some, none], size): ([String; 2], _) = (["", "~"].map(terms), variables.len());
            self.derive(|text| say!(text, "rup {some}>= 1"));
            self.derive(|text| say!(text, "ia {none}>= {} : {at_most_one}", size as i64 - 1));
        }
    }

    /// Refutes queens that unit propagation alone shows to have no completion.
    pub fn refute_at_once(&mut self, queens: &[Square]) {
        let clause = self.not_all(queens);
        self.derive(|text| say!(text, "rup {clause}"));
    }

    fn not_all(&self, queens: &[Square]) -> String {
        let negations = queens.iter().map(|&queen| format!("1 ~{} ", self.formula.variable(queen)));
        negations.collect::<String>() + ">= 1"
    }

    fn add_up(&mut self, prices: &[i64], upper: i64) {
        let Board { geometry, first_line, above } = &self.board;
        let upper_lines = geometry.upper_lines();
        let lines = prices.iter().enumerate().map(|(line, &price)| {
            let price = price + upper * i64::from(upper_lines.contains(&line));
            (first_line + 2 * line as u64 + u64::from(price > 0), price)
        });
        let terms = lines.chain([(above[usize::from(upper > 0)], upper)]);
        let terms: Vec<_> = terms.filter(|&(_, price)| price != 0).collect();
        self.derive(|text| {
            let mut number = itoa::Buffer::new();
            text.push_str("pol");
            for (count, &(constraint, price)) in (1_usize..).zip(&terms) {
                text.extend([" ", number.format(constraint)]);
                text.extend([" ", number.format(price.abs()), " *"]);
                // Each addition costs the checker the length of both sides, so it adds in a tree.
                (0..count.trailing_zeros()).for_each(|_| text.push_str(" +"));
            }
            (1..terms.len().count_ones()).for_each(|_| text.push_str(" +"));
        });
    }

    /// Starts to prove a constraint from its negation.
    fn open(&mut self, constraint: &str) {
        say!(self.text, "pbc {constraint} : subproof\n");
        self.last += 1;
        self.subproofs.push(Subproof::default());
    }

    /// Writes a rule that adds one constraint.
    fn derive(&mut self, rule: impl FnOnce(&mut String)) {
        let before = self.text.len();
        rule(&mut self.text);
        self.text.push_str(";\n");
        self.innermost().bytes += (self.text.len() - before) as u64;
        self.last += 1;
    }

    fn innermost(&mut self) -> &mut Subproof {
        let last = self.subproofs.len() - 1;
        &mut self.subproofs[last]
    }

    fn line(&self, line: usize) -> Line {
        let geometry = &self.board.geometry;
        let family = (1..4).filter(|&family| geometry.family(family).start <= line).count();
        Line { family, position: geometry.positions[line] }
    }
}

impl Log for Steps {
    fn is_kept(&self) -> bool {
        true
    }

    fn assume(&mut self, assumption: Assumption) {
        let variable = match assumption {
            Assumption::Queen(cell) => {
                self.formula.variable(self.board.geometry.square(cell)).to_string()
            }
            Assumption::Empty(line) => empty(self.line(line)),
        };
        let subproof = self.innermost();
        subproof.negations.push(format!("1 ~{variable} "));
        if subproof.bytes > BYTES_A_SUBPROOF {
            let clause = subproof.negations.concat();
            subproof.negations.pop();
            self.open(&format!("{clause}>= 1"));
        }
    }

    fn assume_above(&mut self, queens: usize) {
        let lines = self.board.geometry.upper_lines();
        let filled: String = lines.map(|line| format!("1 ~{} ", empty(self.line(line)))).collect();
        if queens == 0 {
            self.derive(|text| say!(text, "rup {filled}>= 0"));
        }
        let at_least = self.last;
        self.open(&format!("{filled}>= {}", queens + 1));
        self.board.above = [at_least, self.last];
    }

    fn refuted_above(&mut self) {
        let rows = self.board.geometry.family(ROWS);
        let mut prices = vec![0; self.board.geometry.positions.len()];
        prices[rows].fill(1);
        self.board.above[0] = self.last;
        self.add_up(&prices, -1);
        self.refuted();
    }

    fn refuted(&mut self) {
        let negations = &mut self.innermost().negations;
        let clause = negations.concat();
        let is_subproof = negations.pop().is_none();
        self.derive(|text| say!(text, "rup {clause}>= 1"));
        if is_subproof {
            self.subproofs.pop();
            self.derive(|text| text.push_str("qed"));
        }
    }

    fn narrow(&mut self, prices: &Prices, board: &mut Remainder) -> Effect {
        let effect = prices.narrow(board);
        if effect != Effect::Nothing {
            self.add_up(&prices.lines, prices.upper);
        }
        effect
    }
}

/// The variable of a diagonal: a for row + column, and b for row - column.
fn empty(Line { family, position }: Line) -> String {
    format!("{}{position}", if family == RISING { "a" } else { "b" })
}
