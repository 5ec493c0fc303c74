//! Plain text, in which every line after the titles belongs to an item.

use super::block::{Blocks, Bond};
use super::line::{Labelled, is_comment, is_words, labelled, longest_run};
use super::queue::{Heading, Queue};
use super::{choice, extract, json};
use crate::Remedy;
use crate::board::Size;
use crate::notation::read::fault::{Fault, Span};
use crate::notation::read::item::{Entry, Form};
use crate::notation::read::parse::{Shape, grid};
use crate::notation::read::source::Source;
use crate::notation::read::words::{
    first_line, groups, inside, is_among, is_gap, number, unwrapped,
};
use crate::notation::read::{Purpose, Reader};

/// What a block turns out to be.
enum Step {
    Nothing,
    Size(usize),
    Heading(Box<Heading>),
    /// Items, and whether they have a label of their own.
    Items(Vec<Entry>, bool),
}

struct Text {
    reader: Reader,
    /// The size that the caller gave. Without one, a line `n = 8` gives it.
    given_n: Option<Size>,
    records: json::Records,
    queue: Queue,
}

pub fn entries(reader: Reader, mut source: Source) -> impl Iterator<Item = Entry> {
    let (records, mut queue) = (json::Records::of(&mut source, &reader), Queue::default());
    queue.field = field(source.head(), &reader);
    let (mut text, mut blocks) =
        (Text { given_n: reader.n, reader, records, queue }, Blocks::new(source));
    std::iter::from_fn(move || {
        loop {
            if let Some(entry) = text.queue.pop() {
                return Some(entry);
            }
            let step = blocks.take(&text.reader, |block, bond| {
                let is_apart =
                    bond == Bond::Lists && grid::parse(block.text, &text.reader).is_err();
                let step = (!is_apart).then(|| text.read(block))?;
                let is_board = |entry: &Entry| entry.value.is_ok() || entry.form == Form::Set;
                let holds = bond == Bond::Firm
                    || matches!(&step, Step::Items(all, _) if all.iter().any(is_board));
                holds.then_some(step)
            });
            match step {
                Some(Step::Nothing) => {}
                Some(Step::Size(n)) => text.reader.n = Some(n.into()),
                Some(Step::Heading(heading)) => text.queue.add_heading(*heading),
                Some(Step::Items(entries, is_labelled)) => {
                    text.queue.add_items(entries, is_labelled)
                }
                None => {
                    text.queue.finish();
                    return text.queue.pop();
                }
            }
        }
    })
}

impl Text {
    fn read(&self, block: Span) -> Step {
        let (reader, text) = (&self.reader, block.text);
        let (mut at, is_line) =
            (block.from(text.trim_start()), first_line(text).len() == text.len());
        if text.trim_matches(is_gap).is_empty()
            || is_line && (grid::is_rule(text) || is_comment(text, reader))
        {
            return Step::Nothing;
        }
        let broken_json = match self.records.entries(at, reader) {
            Some(Ok(entries)) => {
                let is_labelled = entries.iter().any(|entry| entry.label.is_some());
                return Step::Items(entries, is_labelled);
            }
            None if reader.extract.is_some() => {
                return Step::Items(extract::cell(at, text, reader), true);
            }
            broken => broken.and_then(Result::err),
        };
        let Labelled { label, mark, body, shape } = labelled(text, reader);
        let is_size = mark == Some('=') && is_among(label, &["n"]);
        if let Some(n) = number(body.trim_matches(is_gap)).filter(|_| is_size).map(|n| n as usize)
            && self.given_n.is_none_or(|given| given == n.into())
        {
            return Step::Size(n);
        }
        let field = self.queue.field.as_deref().filter(|field| field.eq_ignore_ascii_case(label));
        // Neither the key of a form nor the name of a variable says whose board it is.
        let label = if field.is_some() { "" } else { label };
        let is_labelled = !label.is_empty() && mark != Some('=');
        if let Some(boards) = shape.is_err().then(|| several(body, reader)).flatten() {
            let entry = |board| {
                at = at.from(board);
                reader.entry(at, board, reader.parse(board)).labelled(label)
            };
            return Step::Items(boards.into_iter().map(entry).collect(), is_labelled);
        }

        let is_clues = reader.purpose == Purpose::Clues;
        let is_blank = body.trim_matches(is_gap).is_empty();
        let is_no_board = || match &shape {
            Ok(shape) if mark.is_some() && self.queue.field.is_some() => !shape.is_whole(reader),
            Ok(digits @ Shape::Digits(_)) => !digits.is_whole(reader),
            Ok(Shape::List(list)) => {
                list.len() == 1 && reader.rows() != Some(1) && !body.contains('[')
            }
            Ok(Shape::Squares(squares)) => squares.len() == 1 && !is_clues,
            Ok(_) => false,
            Err(_) if broken_json.is_some() => false,
            Err(_) => is_words(body) || mark.is_some() && !body.trim().contains(is_gap),
        };
        let is_heading = is_blank || is_line && field.is_none() && is_no_board();
        let is_name = is_heading && shape.is_err() && mark.is_none();
        let shape = shape.map_err(|fault| {
            let fault = match is_name {
                true => Fault::expected("a board", at.text.trim_end()),
                false => broken_json.unwrap_or(fault),
            };
            if is_line && !is_blank && !is_clues { fault.with(Remedy::Extract) } else { fault }
        });
        let name =
            text.trim().strip_prefix("##").map_or(text, |name| name.trim_start_matches('#')).trim();
        let entry = reader.entry(at, body, shape).labelled(if is_name { name } else { label });
        // Words above clues may be one more of them.
        if !is_heading || is_clues && longest_run(text) > 1 {
            return Step::Items(vec![entry], is_labelled);
        }
        let text = if self.queue.field.is_some() && mark.is_some() { body.trim() } else { name };
        let keys = vec![mark.map(|_| field.unwrap_or(label).into())];
        Step::Heading(Box::new(Heading { entry, text: text.into(), keys }))
    }
}

/// The boards in a text that is several brackets, or a bracket of them.
fn several<'a>(text: &'a str, reader: &Reader) -> Option<Vec<&'a str>> {
    let text = unwrapped(text.trim().trim_end_matches(['.', ';']));
    groups(inside(text).unwrap_or(text)).filter(|parts| choice::are_boards(text, parts, reader))
}

/// The key of the answers, if the text is a form: one key has all its boards, and there are others.
fn field(head: &str, reader: &Reader) -> Option<String> {
    let lines = head.lines().filter(|line| !line.trim().is_empty()).take(200);
    let lines = lines.map(|line| line.split_once(':').unwrap_or(("", line)));
    let lines = Vec::from_iter(lines.map(|(key, value)| (key.trim(), value)));
    let has_board = |(key, value): &&(&str, &str)| {
        !key.is_empty() && reader.parse(value).is_ok_and(|shape| shape.is_whole(reader))
    };
    let mut keys = lines.iter().filter(has_board).map(|&(key, _)| key);
    let shared = || keys.next().filter(|&first| keys.all(|key| key == first));
    let field = reader.answer.as_deref().or_else(shared)?;
    let count = |name| lines.iter().filter(|(key, _)| key.eq_ignore_ascii_case(name)).count();
    let is_named = count("name") >= count(field)
        && lines.iter().take_while(|line| line.0 != field).any(|line| is_among(line.0, &["name"]));
    (reader.answer.is_some() || is_named || (2..=lines.len() / 2).contains(&count(field)))
        .then(|| field.into())
}
