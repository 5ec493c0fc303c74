//! A JSON object, and the board that it is if its fields are ours.

use std::borrow::Cow;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::published;
use crate::board::{Base, Placement, Regions, Rules, Size, Square, Variant};
use crate::notation::Format;
use crate::notation::read::fault::{Fault, Parsed, ask, fail, quoted};
use crate::notation::read::item::Found;
use crate::notation::read::parse::{Shape, pairs};
use crate::notation::read::words::{is_among, is_digits, number};
use crate::notation::read::{Purpose, Reader};
use crate::{Instance, Remedy};

const BOARD: &[&str] = &["columns", "queens", "blocked"];
const RULES: &[&str] = &["size", "pieces", "piece", "torus", "walls", "regions"];
pub const NAMES: &[&str] = &["name", "label", "id"];
/// What our verbs write beside a board.
const FIGURES: &[&str] = &[
    "status", "file", "line", "nodes", "swaps", "seconds", "seed", "answer", "unique", "grade",
    "score", "steps",
];

/// The fields of an object, in order and with their repeats, each as it is written.
pub struct Object<'a>(pub Vec<(String, &'a str)>);

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some((key, value)) = map.next_entry::<String, &RawValue>()? {
            self.0.push((key, value.get()));
        }
        Ok(self)
    }
}

pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Parsed<T> {
    serde_json::from_str(text).map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or(text);
        let (at, message) =
            (line.floor_char_boundary(error.column().saturating_sub(1)), error.to_string());
        Fault::new(&line[at..], message.split(" at line ").next().unwrap_or_default())
    })
}

/// The text of a string, or else the value as it is written.
pub fn text_of(value: &str) -> Cow<'_, str> {
    match value {
        "null" => "".into(),
        _ if !value.starts_with('"') => value.into(),
        _ if !value.contains('\\') => parse(value).unwrap_or(value).into(),
        _ => parse::<String>(value).map_or(value.into(), Into::into),
    }
}

impl<'a> Object<'a> {
    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.0.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
    }

    pub fn is_ours(&self, reader: &Reader) -> bool {
        let has = |name: &&str| self.get(name).is_some_and(|value| value.starts_with('['));
        let has_squares =
            |name: &&str| self.get(name).is_some_and(|value| value.starts_with(['[', '"']));
        let is_only_rules = self.get("n").or(self.get("size")).is_some()
            && self.0.iter().all(|(key, _)| key == "n" || is_among(key, RULES))
            && self.0.len() > 1;
        reader.answer.is_none()
            && (BOARD.iter().any(has_squares)
                || is_only_rules
                || ["init", "blocks", "diags", "walls", "regions"].iter().any(has)
                || ["row", "col"].iter().all(has))
    }

    /// Whether it is one queen, or a column for each row.
    pub fn is_pairs(&self) -> bool {
        let is_pair = |(key, value): &(String, &str)| {
            (is_digits(key) || pairs::axis(key).is_some())
                && number(value).is_some_and(|x| x < 1000 || self.0.len() > 1000)
        };
        !self.0.is_empty() && self.0.iter().all(is_pair)
    }

    pub fn label(&self, answer: Option<&str>, reader: &Reader) -> String {
        let named = match &reader.label {
            Some(field) => self.get(field).or(Some("null")),
            None => NAMES.iter().filter_map(|name| self.get(name)).find(|&value| value != "null"),
        };
        if let Some(name) = named {
            return text_of(name).into();
        }
        let before =
            self.0.iter().take_while(|(key, _)| answer.is_some_and(|answer| key != answer));
        let before = before.filter(|(key, value)| key != "n" && !value.starts_with(['[', '{']));
        Vec::from_iter(before.map(|(_, value)| text_of(value))).join(", ")
    }

    /// A board as we write it, which may have the lists of a published instance too.
    pub fn board(&self, text: &str, reader: &Reader) -> Parsed<Found> {
        let known = [BOARD, RULES, NAMES, FIGURES, published::LISTS, published::COUNTS];
        for (at, (key, value)) in self.0.iter().enumerate() {
            let is_label =
                reader.label.as_ref().is_some_and(|label| label.eq_ignore_ascii_case(key));
            if !is_label && !known.iter().any(|names| is_among(key, names)) {
                return Err(unknown(key, value, reader));
            } else if self.0[..at].iter().any(|(earlier, _)| earlier.eq_ignore_ascii_case(key)) {
                return fail(value, format!("{} is given twice", quoted(key)));
            }
        }
        let (n, mut lowest) = (self.size(text, reader)?, Vec::new());
        let columns = self.squares("columns", n, &mut lowest)?;
        let queens = self.squares("queens", n, &mut lowest)?;
        if columns.is_some() && queens.is_some() {
            return fail(text, r#"an object has "columns" or "queens", not both"#);
        }
        let queens = columns.or(queens);
        let Some(n) = n.or(queens.as_ref().map(|board| board.rules().size())) else {
            return ask(Remedy::GiveSize, text, "the object has no `n`");
        };
        let blocked = self.squares("blocked", Some(n), &mut lowest)?;
        let rules = self.rules(n, text, &mut lowest)?;
        if reader.base == Some(Base::One) && !lowest.is_empty() && !lowest.contains(&0) {
            return ask(Remedy::LeaveBase, text, "JSON counts from 0, but the base is given as 1");
        }
        let blocked = blocked.iter().flat_map(Placement::queens);
        let fields = Vec::from_iter(self.0.iter().map(|(key, value)| (&**key, *value)));
        let is_published = fields.iter().any(|(key, _)| is_among(key, published::LISTS));
        let found = if reader.purpose == Purpose::Clues || is_published {
            let instance = match n.side() {
                Some(n) => Ok(published::interpret(&fields, n, 0, text)?),
                None if is_published => {
                    return fail(text, "the published formats have square boards");
                }
                None => Instance::new(Rules::new(n)),
            };
            let queens = queens.iter().flat_map(Placement::queens);
            instance
                .and_then(|own| own.with_queens(queens)?.with_blocked(blocked))
                .map(Found::Instance)
        } else {
            let board = queens.map_or_else(|| Placement::new(Rules::new(n), None::<Square>), Ok);
            board.and_then(|board| board.with_blocked(blocked)).map(Found::Board)
        };
        found.and_then(|found| found.under(&rules)).map_err(|error| Fault::new(text, error))
    }

    fn field<T: Deserialize<'a>>(&self, name: &str) -> Parsed<Option<T>> {
        self.get(name).map_or(Ok(None), parse)
    }

    /// The size that it gives or that its regions show, or else the reader's.
    pub fn size(&self, text: &str, reader: &Reader) -> Parsed<Option<Size>> {
        let n = self.get("n").map(published::whole).transpose()?.map(Size::from);
        let shown = self.field::<Regions>("regions")?.map(|regions| regions.size());
        let mut sizes = [n, self.field("size")?, shown].into_iter().flatten();
        let Some(size) = sizes.next() else { return Ok(reader.n) };
        match sizes.find(|&other| other != size) {
            Some(other) => fail(text, format!("the object has two sizes, {size} and {other}")),
            None => reader.sized(size, text).map(|()| Some(size)),
        }
    }

    pub fn rules(&self, size: Size, text: &str, lowest: &mut Vec<u32>) -> Parsed<Rules> {
        let piece = self.field::<String>("piece")?.map(|name| name.trim().parse()).transpose();
        let piece = piece.map_err(|error| Fault::new(text, error))?;
        let (pieces, surface) = (self.field("pieces")?, self.field("torus")?);
        let rules = Variant { pieces, piece, surface: surface.unwrap_or_default() }.on(size);
        let (walls, regions) = (self.squares("walls", Some(size), lowest)?, self.field("regions")?);
        let rules = rules.with_walls(walls.iter().flat_map(Placement::queens));
        let rules =
            rules.and_then(|rules| regions.into_iter().try_fold(rules, Rules::with_regions));
        rules.map_err(|error| Fault::new(text, error))
    }

    /// The squares of a field, as the queens of a board. Its lowest 0-based number joins `lowest`.
    fn squares(
        &self,
        field: &str,
        n: Option<Size>,
        lowest: &mut Vec<u32>,
    ) -> Parsed<Option<Placement>> {
        let Some(value) = self.get(field).filter(|&value| value != "null") else { return Ok(None) };
        let (text, is_nested) = (text_of(value), value[1..].trim_start().starts_with('['));
        let reader = Reader { n, format: is_nested.then_some(Format::Pairs), ..Reader::new() };
        let (shape, base) = match (reader.parse(&text)?, field) {
            (Shape::List(list), "queens" | "blocked" | "walls") if list.is_empty() => {
                (Shape::Pairs(Vec::new()), None)
            }
            (shape @ Shape::List(_), "columns")
            | (shape @ Shape::Pairs(_), "queens" | "blocked" | "walls") => {
                lowest.extend(shape.numbers().min());
                (shape, Some(Base::Zero))
            }
            // A MiniZinc model may call its list of columns "queens".
            (shape @ Shape::Squares(_), "blocked" | "walls") | (shape, "queens") => (shape, None),
            (_, "columns") => return Err(Fault::expected("a list of numbers", value)),
            _ => return Err(Fault::expected("a list of pairs", value)),
        };
        let n = n.or((shape.len() == 0).then_some(0.into()));
        Reader { n, base, ..reader }.resolve(shape, &text).map(|(board, _)| Some(board))
    }
}

pub fn unknown(key: &str, at: &str, reader: &Reader) -> Fault {
    let known = "n, columns or queens, blocked, name and its rules";
    let fault = Fault::new(at, format!("unknown field {}; a board has only {known}", quoted(key)));
    // A field that is passed over may have been a clue.
    if reader.purpose == Purpose::Clues { fault } else { fault.with(Remedy::GiveAnswer) }
}
