//! The answers of solvers, by each format's own rules for its lines. Each model is an item.

use crate::Remedy;
use crate::board::{Base, Placement, Rules, Size};
use crate::notation::read::Reader;
use crate::notation::read::fault::{Fault, Parsed, Span, ask, fail};
use crate::notation::read::item::{Entry, Found, Item};
use crate::notation::read::source::Source;
use crate::notation::read::words::{is_among, is_digits};

#[derive(Clone, Copy)]
pub enum Solver {
    /// `v` lines that answer our DIMACS or OPB export, or MiniSat's bare line.
    Literals,
    Clingo,
}

fn is_remark(line: &str) -> bool {
    matches!(line.split_whitespace().next(), None | Some("c" | "o"))
}

fn is_answer_line(line: &str) -> bool {
    let rest =
        line.strip_prefix("Answer: ").map(|rest| rest.split(" (Time").next().unwrap_or(rest));
    rest.is_some_and(|count| is_digits(count.trim()))
}

impl Solver {
    pub fn of(head: &str) -> Option<Self> {
        let first = head.lines().find(|line| !is_remark(line)).map(str::trim);
        let is_literals = match first.map(|line| line.split_once(' ').unwrap_or((line, ""))) {
            Some(("s", status)) => {
                is_among(status, &["satisfiable", "unsatisfiable", "unknown", "optimum found"])
            }
            Some(("v", literals)) => literals.contains(['-', 'x']) || literals.ends_with(" 0"),
            Some((status, rest)) => matches!((status, rest), ("SAT" | "UNSAT" | "INDET", "")),
            None => head.starts_with("c "),
        };
        let has = |status: &str| head.lines().any(|line| line.trim() == status);
        let is_clingo = head.trim_start().starts_with("clingo version")
            || has("SATISFIABLE") && head.lines().any(is_answer_line);
        is_literals.then_some(Self::Literals).or(is_clingo.then_some(Self::Clingo))
    }

    pub fn models(self, reader: Reader, mut source: Source) -> impl Iterator<Item = Entry> {
        let mut is_first = true;
        std::iter::from_fn(move || {
            let model = match self {
                Self::Literals => literals(&mut source, &reader),
                Self::Clingo => atoms(&mut source, &reader),
            };
            let none = || {
                Item::new(Span::START, fail("", "the solver found no model, so there is no board"))
            };
            model.or(std::mem::take(&mut is_first).then(none))
        })
    }
}

fn atoms(source: &mut Source, reader: &Reader) -> Option<Entry> {
    while !source.take_line(|line| is_answer_line(line.text))? {}
    // A file may be double-spaced.
    if source.head().strip_prefix('\n').is_some_and(|next| next.starts_with(char::is_lowercase)) {
        source.consume(1);
    }
    let read = |line: Span| {
        // A program without `#show` prints its other facts too.
        let queens = line.text.split(' ').filter(|atom| atom.starts_with("queen("));
        let queens = Vec::from_iter(queens).join(" ");
        let text = if queens.is_empty() { line.text } else { &queens };
        let has_zero = text.contains("(0,") || text.contains(",0)");
        let base = (!has_zero).then_some(Base::One);
        Reader { base, ..*reader }.entry(line, text, reader.parse(text))
    };
    let model = source.take_line(read);
    model.or_else(|| Some(Item::new(source.rest(), Err(Fault::expected("a model", "")))))
}

/// The true variables of a model, numbered from 1.
#[derive(Default)]
struct Model {
    trues: Vec<u64>,
    first: u64,
    highest: u64,
    has_falses: bool,
    /// OPB names its variables, and has nothing to end a model.
    is_named: bool,
    has_ended: bool,
}

fn literal(word: &str) -> Option<(bool, u64)> {
    let variable = word.strip_prefix('-').unwrap_or(word);
    let number = variable.strip_prefix('x').unwrap_or(variable).parse().ok()?;
    Some((variable == word, number))
}

fn literals(source: &mut Source, reader: &Reader) -> Option<Entry> {
    let (mut model, mut start) = (Model::default(), None);
    while !model.has_ended {
        let next = source.head().split_whitespace().nth(1).and_then(literal);
        if model.is_named
            && source.head().starts_with("v ")
            && next.is_some_and(|(_, variable)| variable == model.first)
        {
            break;
        }
        let read = source.take_line(|line| {
            let is_status = line.text.starts_with("s ")
                || matches!(line.text.trim(), "SAT" | "UNSAT" | "INDET");
            if is_status || is_remark(line.text) {
                return None;
            }
            start = start.or(Some(line.line));
            let fault = model.add(line.text).err()?;
            Some(Item::new(line, Err(fault.with(Remedy::Extract))))
        });
        match read {
            Some(None) => {}
            Some(unreadable) => return unreadable,
            None => break,
        }
    }
    Some(Item::new(Span::on_line(start?), model.board(reader.n).map(Found::Board)))
}

impl Model {
    fn add(&mut self, line: &str) -> Parsed<()> {
        for word in line.split_whitespace().filter(|&word| word != "v") {
            let literal = literal(word).filter(|_| !self.has_ended);
            let (is_true, variable) = literal.ok_or_else(|| Fault::expected("a literal", word))?;
            self.first = if self.highest == 0 { variable } else { self.first };
            self.highest = self.highest.max(variable);
            self.is_named |= word.contains('x');
            self.has_falses |= !is_true;
            self.has_ended = variable == 0;
            self.trues.extend((is_true && variable > 0).then_some(variable));
        }
        Ok(())
    }

    fn board(self, size: Option<Size>) -> Parsed<Placement> {
        // An OPB model names every square and nothing else, unless it leaves out the false ones.
        let is_complete = self.is_named && self.has_falses;
        let Some(size) = size.or(is_complete.then(|| (self.highest.isqrt() as usize).into()))
        else {
            return ask(Remedy::GiveSize, "", "a model does not show its board");
        };
        let (squares, n, highest) = (size.area() as u64, size.columns as u64, self.highest);
        if !self.is_named && !self.has_ended {
            return fail("", "the model does not end with 0: is it cut short?");
        } else if is_complete && highest != squares || self.is_named && highest > squares {
            let found = format!("the model has {highest} variables");
            return fail("", format!("{found}, and a board of {size} has {squares}"));
        }
        let queens = self.trues.iter().filter(|&&variable| variable <= squares);
        let queens =
            queens.map(|variable| (((variable - 1) / n) as u32, ((variable - 1) % n) as u32));
        Placement::new(Rules::new(size), queens).map_err(|error| Fault::new("", error))
    }
}
