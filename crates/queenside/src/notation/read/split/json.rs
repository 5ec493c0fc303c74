//! JSON and JSON Lines: our own objects, records, and lists or maps of answers.

use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::choice::{Likeness, SAMPLE_BYTES, SAMPLE_ROWS, are_boards, likeliest, likeness};
use super::extract;
use super::object::{NAMES, Object, parse, text_of, unknown};
use crate::Remedy;
use crate::notation::read::fault::{Fault, Parsed, Span, ask, quoted};
use crate::notation::read::item::{Entry, Found, Item};
use crate::notation::read::source::Source;
use crate::notation::read::words::{first_line, is_among, number};
use crate::notation::read::{Purpose, Reader};

const DEEPEST: usize = 8;

/// Whether a text is meant as JSON. A bracket of numbers reads as well without it.
fn is_meant(text: &str) -> bool {
    let second = text.get(1..).unwrap_or_default().trim_start();
    match text.bytes().next() {
        Some(b'{') => second.starts_with(['"', '}']),
        Some(b'[') => {
            second.starts_with(['{', '"'])
                || second.starts_with(['[', 'n']) && text.contains("null")
        }
        _ => false,
    }
}

/// Whether a text starts with a line or more that are JSON, as far as it goes.
pub fn starts(head: &str) -> bool {
    let mut values = serde_json::Deserializer::from_str(head).into_iter::<IgnoredAny>();
    is_meant(head.trim_start())
        && match values.next() {
            Some(Ok(_)) => first_line(&head[values.byte_offset()..]).trim().is_empty(),
            cut => cut.is_some_and(|cut| cut.is_err_and(|error| error.is_eof())),
        }
}

/// The fields that may hold the answers of some records, or `None` for an object by itself.
#[derive(Default)]
pub struct Records(Option<Vec<String>>);

impl Records {
    /// Those of JSON Lines.
    pub fn of(source: &mut Source, reader: &Reader) -> Self {
        if !source.head().lines().any(|line| line.starts_with('{')) {
            return Self(None);
        }
        let lines = source.sample(SAMPLE_BYTES).lines();
        let lines = lines.filter(|line| line.starts_with('{') && line.len() > 1);
        let objects = lines.clone().filter_map(|line| parse(line).ok()).take(SAMPLE_ROWS);
        Self(lines.clone().nth(1).map(|_| fields(&Vec::from_iter(objects), reader)))
    }

    /// The items of a block, if it is meant as JSON.
    pub fn entries(&self, block: Span, reader: &Reader) -> Option<Parsed<Vec<Entry>>> {
        let text = block.text.trim_end();
        (is_meant(text) || text == "null" && self.0.is_some())
            .then(|| self.value(block, text, reader, 0))
    }

    /// The items that a value is. The fault is that it is not JSON.
    fn value(&self, at: Span, value: &str, reader: &Reader, depth: usize) -> Parsed<Vec<Entry>> {
        let mut at = at.from(value);
        if value.starts_with('{') && depth < DEEPEST {
            let object = parse::<Object>(value)?;
            if !object.is_pairs() {
                return self.object(Span { text: value, ..at }, &object, reader, depth);
            }
        } else if value.starts_with('[') && depth < DEEPEST && reader.parse(value).is_err() {
            let elements =
                Vec::from_iter(parse::<Vec<&RawValue>>(value)?.into_iter().map(RawValue::get));
            let sample = &elements[..elements.len().min(SAMPLE_ROWS)];
            let objects =
                Vec::from_iter(sample.iter().filter_map(|element| parse::<Object>(element).ok()));
            let texts = Vec::from_iter(sample.iter().map(|element| text_of(element)));
            let is_list = if objects.is_empty() {
                let parts = Vec::from_iter(texts.iter().map(|text| &**text));
                reader.extract.is_some() && sample.iter().any(|element| element.starts_with('"'))
                    || are_boards(value, &parts, reader)
            } else {
                // A list of queens is never cut in two.
                !objects.iter().any(|object| object.is_pairs() && object.0.len() == 2)
            };
            if is_list {
                let (records, mut entries) = (Self(Some(fields(&objects, reader))), Vec::new());
                for element in elements {
                    at = at.from(element);
                    entries.extend(records.value(at, element, reader, depth + 1)?);
                }
                return Ok(entries);
            }
        }
        Ok(extract::cell(at, &text_of(value), reader))
    }

    fn object(
        &self,
        mut at: Span,
        object: &Object,
        reader: &Reader,
        depth: usize,
    ) -> Parsed<Vec<Entry>> {
        let alone =
            |value, answer| Ok(vec![Item::new(at, value).labelled(&object.label(answer, reader))]);
        let is_record = reader.answer.is_some()
            || reader.label.is_some()
            || object.0.iter().any(|(key, _)| is_of_a_record(key))
            || object.0.len() != 1 && (self.0.is_some() || object.0.is_empty());
        let answers = match is_record.then(|| self.answer(object, at.text, reader)) {
            _ if object.is_ours(reader) => return alone(object.board(at.text, reader), None),
            Some(Err(fault)) => return alone(Err(fault), Some("")),
            Some(Ok(answer)) => vec![answer],
            None => object.0.clone(),
        };
        // A record's fields may mean anything, but those that make sense as rules are its answer's.
        let n = reader.n.or(object.size(at.text, reader).ok().flatten());
        let text = at.text;
        let rules_on = |size| {
            let rules = |fields| Object(fields).rules(size, text, &mut Vec::new()).ok();
            let is_rule = |field: &&_| rules(vec![Clone::clone(*field)]).is_some();
            rules(object.0.iter().filter(is_rule).cloned().collect())
        };
        let rules = n.and_then(rules_on);
        let under_rules = |found: Found| match n {
            None if is_record => {
                rules_on(found.rules().size()).iter().try_fold(found, Found::under)
            }
            _ => rules.iter().try_fold(found, Found::under),
        };
        let holds_records =
            |value: &str| value.starts_with('[') && value[1..].trim_start().starts_with('{');
        let mut entries = Vec::new();
        for (label, value) in answers {
            at = at.from(value);
            let answer = reader.answer.filter(|_| holds_records(value));
            let found = match number(value) {
                Some(..1000) if !is_record => {
                    vec![Item::new(at, Err(unknown(&label, value, reader)))]
                }
                _ => Self(None).value(at, value, &Reader { n, answer, ..*reader }, depth + 1)?,
            };
            let labelled = |entry: Entry| {
                let entry = entry.and_then(under_rules);
                let has_own = entry.label.is_some() && holds_records(value);
                if has_own { entry } else { entry.labelled(&label) }
            };
            entries.extend(found.into_iter().map(labelled));
        }
        Ok(entries)
    }

    /// The label and the answer of a record.
    fn answer<'a>(
        &self,
        record: &Object<'a>,
        text: &str,
        reader: &Reader,
    ) -> Parsed<(String, &'a str)> {
        let fields = self.0.clone().unwrap_or_else(|| fields(std::slice::from_ref(record), reader));
        let field = match &fields[..] {
            [] => return ask(Remedy::GiveAnswer, text, "no field holds a board"),
            [field] => field,
            [first, second, ..] => {
                let both = format!("{} and {}", quoted(first), quoted(second));
                return ask(Remedy::GiveAnswer, text, both + " could each be the answer");
            }
        };
        // The records may be a list within one that describes them.
        let is_list =
            |value: &&str| value.starts_with('[') && value.contains(&format!("\"{field}\""));
        let list = || record.0.iter().map(|&(_, value)| value).find(is_list);
        let missing =
            || Fault::new(text, format!("there is no answer, since no field is {}", quoted(field)));
        let value = record.get(field).or_else(list).ok_or_else(missing)?;
        if reader.purpose == Purpose::Clues && reader.answer.is_none() {
            let is_set = reader.parse(&text_of(value)).is_ok_and(|shape| shape.is_set());
            if let Some((key, value)) =
                record.0.iter().find(|(key, _)| !is_of_a_record(key) && (key != field || is_set))
            {
                return Err(unknown(key, value, reader));
            }
        }
        Ok((record.label(Some(field), reader), value))
    }
}

/// Whether a field shows that its object is one record, and not a map of names to answers.
fn is_of_a_record(key: &str) -> bool {
    is_among(key, NAMES) || key == "n"
}

/// The fields of some records that hold their boards.
fn fields(records: &[Object], reader: &Reader) -> Vec<String> {
    const MOST: usize = 100;
    if let Some(field) = &reader.answer {
        return vec![field.to_string()];
    }
    let mut fields = Vec::<(String, Vec<Likeness>)>::new();
    let records = records.iter().filter(|record| !record.is_ours(reader));
    for (key, value) in records.flat_map(|record| record.0.iter().take(MOST)) {
        let holds_board = || value.starts_with(['[', '{']) && extract::has_board(value, reader);
        let likeness = match likeness(&text_of(value), reader) {
            Likeness::None if holds_board() => Likeness::Whole,
            likeness => likeness,
        };
        match fields.iter_mut().take(MOST).find(|(known, _)| known == key) {
            Some((_, values)) => values.push(likeness),
            None => fields.push((key.clone(), vec![likeness])),
        }
    }
    likeliest(fields).0
}
