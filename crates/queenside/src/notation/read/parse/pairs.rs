//! Queens as two numbers each, all written one way: `(1,2)`, `1/2`, `queen(1,2)`, `Q_1 = 2` and so on.

use super::Shape;
use crate::notation::Format;
use crate::notation::read::fault::{Fault, Parsed, fail};
use crate::notation::read::words::{Word, is_among, number, words};
use crate::notation::read::{Purpose, Reader};

/// Whether a name is that of the row, 0, or of the column, 1.
pub fn axis(name: &str) -> Option<usize> {
    let stem = name.split(['_', ' ']).next().filter(|_| !name.contains(char::is_numeric))?;
    let rows = ["row", "rows", "r", "y"];
    let columns = ["column", "columns", "col", "cols", "c", "x"];
    [&rows[..], &columns].iter().position(|names| is_among(stem, names))
}

/// What parts two numbers, from the weakest to the strongest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    #[default]
    Space,
    Comma,
    Semicolon,
    Line,
    Bracket,
}

impl Gap {
    fn of(gap: &str) -> Self {
        let marks = [('\n', Self::Line), (';', Self::Semicolon), (',', Self::Comma)];
        marks.into_iter().find(|(mark, _)| gap.contains(*mark)).map_or(Self::Space, |(_, gap)| gap)
    }
}

/// One pair, and how it is written.
#[derive(Clone, Default)]
struct Pair<'a> {
    start: &'a str,
    numbers: [u32; 2],
    /// `#` for a number, `r` and `c` for an axis, `v` for a variable, `w` for a word, `:` and `/`.
    pattern: String,
    /// Its variables and words.
    names: Vec<&'a str>,
    /// What stands before each number.
    gaps: [Gap; 2],
    /// The fewest brackets that were open since the pair before, and those that are open now.
    outer_depth: usize,
    depth: usize,
}

/// What the two numbers of each pair are.
#[derive(Clone, Copy)]
enum Meaning {
    RowAndColumn,
    ColumnAndRow,
    VariableAndValue,
}

impl<'a> Pair<'a> {
    /// Reads the next pair over this one, and returns whether there was one.
    fn advance(&mut self, words: &mut impl Iterator<Item = Word<'a>>) -> Parsed<bool> {
        let mut count = 0;
        (self.gaps, self.outer_depth) = (Default::default(), self.depth);
        self.pattern.clear();
        self.names.clear();
        for Word { gap, mut text } in words {
            self.gaps[count] = self.gaps[count].max(Gap::of(gap));
            if self.pattern.is_empty() {
                // A fact ends in a full stop, and a line may start with a bullet.
                let is_bullet = matches!(text, "-" | "*" | "•")
                    && (gap.contains('\n') || self.start.is_empty());
                let is_stop = self.gaps[0] == Gap::Bracket && gap.is_empty();
                self.start = text;
                if is_bullet {
                    continue;
                }
                text = text.strip_prefix('.').filter(|_| is_stop).unwrap_or(text);
            }
            let (name, index) =
                text.split_at(text.trim_end_matches(|c: char| c.is_ascii_digit()).len());
            match text {
                "" => {}
                "model" if self.pattern.is_empty() && self.depth == 1 => {}
                "(" | "[" | "{" => (self.depth, self.gaps[count]) = (self.depth + 1, Gap::Bracket),
                ")" | "]" | "}" if self.depth > 0 => {
                    (self.depth, self.gaps[count]) = (self.depth - 1, Gap::Bracket);
                    self.outer_depth = self.outer_depth.min(self.depth);
                }
                ":" | "=" => self.pattern.push(':'),
                "/" => self.pattern.push('/'),
                _ if number(text).is_some() => {}
                _ if self.pattern.len() > 12 || !text.starts_with(char::is_alphabetic) => {
                    return Err(Fault::expected("a row and a column", text));
                }
                _ => {
                    let axis = axis(text).map(|axis| ['r', 'c'][axis]);
                    self.pattern.push(axis.unwrap_or(if index.is_empty() { 'w' } else { 'v' }));
                    self.names.extend(axis.is_none().then_some(name));
                }
            }
            if let Some(number) = number(text).or(number(index)) {
                self.pattern.push('#');
                (self.numbers[count], count) = (number, count + 1);
                if count == 2 {
                    return Ok(true);
                }
            }
        }
        if self.pattern.is_empty() {
            Ok(false)
        } else {
            fail(self.start, "expected two numbers here")
        }
    }

    /// `text` is the whole list, which this pair starts.
    fn meaning(&self, text: &str) -> Option<Meaning> {
        let is_parted = self.gaps[1] == Gap::Bracket;
        // A colon after an axis or a number adds nothing.
        let axes = || {
            let pattern = self.pattern.trim_start_matches('w');
            pattern.replace("r:", "r").replace("c:", "c").replace("#:", "#")
        };
        Some(match &*self.pattern {
            "##" | "#/#" if !is_parted => Meaning::RowAndColumn,
            "#:#" if text.starts_with('{') => Meaning::RowAndColumn,
            "w##" if !is_parted && text.contains(&format!("{}(", self.names[0])) => {
                Meaning::RowAndColumn
            }
            // `Q1: 2413` is a label and its board.
            "v#:#" if text.contains(['=', '{']) => Meaning::VariableAndValue,
            "w#:#" | "c#:#" if is_parted => Meaning::VariableAndValue,
            "wv#w#" if self.names[0] == "define-fun" => Meaning::VariableAndValue,
            _ if axes() == "r#c#" => Meaning::RowAndColumn,
            _ if axes() == "c#r#" => Meaning::ColumnAndRow,
            _ => return None,
        })
    }

    fn is_like(&self, first: &Self) -> bool {
        // Bare numbers are pairs only by their gaps, and a list in brackets may wrap anywhere.
        let is_paired = match self.gaps {
            _ if self.pattern != "##" => true,
            [Gap::Bracket, within] => within != Gap::Bracket,
            [Gap::Line, _] if first.depth > 0 => false,
            [before, within] => within == first.gaps[1] && before != within && within != Gap::Line,
        };
        let is_named_alike =
            self.names.iter().zip(&first.names).all(|(a, b)| a.eq_ignore_ascii_case(b));
        is_paired && is_named_alike && self.pattern == first.pattern
    }
}

pub fn parse(text: &str, reader: &Reader) -> Parsed<Shape> {
    let refusal = |at| Fault::expected("a row and a column", at);
    let (mut words, mut pair) = (words(text), Pair::default());
    let is_pair = pair.advance(&mut words).unwrap_or(false);
    let meaning = is_pair.then(|| pair.meaning(text)).flatten().ok_or_else(|| refusal(text))?;
    let is_queen = |name: &&str| is_among(name.trim_end_matches('_'), &["q", "queen", "queens"]);
    if reader.purpose == Purpose::Clues && !pair.names.iter().all(is_queen) {
        return fail(text, "clues are squares alone, with no words among them");
    }
    let (first, mut pairs, mut outer_depth) = (pair.clone(), vec![pair.numbers], None);
    // Until a second pair shows otherwise, bare numbers are a list, whose fault is the one to name.
    let is_list = |pairs: &[_]| first.pattern == "##" && pairs.len() == 1;
    loop {
        match pair.advance(&mut words) {
            Ok(true) => {}
            Ok(false) => break,
            Err(_) if is_list(&pairs) => return Err(refusal(text)),
            Err(fault) => return Err(fault),
        }
        // Pairs in brackets of their own are another board.
        let is_nested_alike = *outer_depth.get_or_insert(pair.outer_depth) == pair.outer_depth;
        if !pair.is_like(&first) || !is_nested_alike {
            let is_list = is_list(&pairs) && pair.gaps[0] != Gap::Bracket;
            return Err(refusal(if is_list { text } else { pair.start }));
        }
        pairs.push(pair.numbers);
    }
    let is_asked = reader.format == Some(Format::Pairs)
        || reader.purpose == Purpose::Clues
            && reader.rows().is_some_and(|n| n != 2)
            && text.matches([',', ';', '\t']).count() < 2;
    if is_list(&pairs) && !(is_asked || first.depth > 1 || text.starts_with('(')) {
        return Err(refusal(text));
    } else if pair.depth > 0 {
        return fail(&text[text.len()..], "a bracket is never closed: is it cut short?");
    }
    match meaning {
        Meaning::RowAndColumn => {}
        Meaning::ColumnAndRow => pairs.iter_mut().for_each(|pair| pair.reverse()),
        // Variables may count from 0 while their values count from 1.
        Meaning::VariableAndValue => {
            pairs.sort_unstable();
            let counts = pairs[0][0] <= 1 && pairs.windows(2).all(|two| two[0][0] + 1 == two[1][0]);
            if counts && reader.rows().is_none_or(|n| n == pairs.len()) {
                return Ok(Shape::List(pairs.into_iter().map(|[_, column]| column).collect()));
            }
        }
    }
    Ok(Shape::Pairs(pairs))
}
