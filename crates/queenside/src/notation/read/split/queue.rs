//! The items of a plain text in the making. What a line of words is depends on what follows it.

use std::collections::VecDeque;

use crate::notation::read::item::{Entry, Form, Item, Skipped};

/// After so many lines with no board, they are taken as items.
const MOST_TITLES: usize = 100;

/// A line that is no board, or may be none: a title, a label, or an item by itself.
pub struct Heading {
    /// What it is as an item.
    pub entry: Entry,
    /// What it is as a label or a title.
    pub text: String,
    /// What stands before its colon, if it has one. In a form, that of each of its lines.
    pub keys: Vec<Option<String>>,
}

impl Heading {
    fn is_keyed(&self) -> bool {
        self.keys.iter().any(Option::is_some)
    }

    fn ends_in_colon(&self) -> bool {
        self.text.trim_end_matches('*').ends_with([':', '：'])
    }

    /// Whether the next line is what was written under this label in place of a board.
    fn is_answered_by(&self, next: &Self) -> bool {
        self.ends_in_colon() && !next.is_keyed()
    }

    fn label(&self) -> &str {
        self.text.trim_matches([':', '：', '*'])
    }

    fn into_title(self) -> Skipped {
        Skipped { line: self.entry.line, text: self.text }
    }
}

#[derive(Default)]
pub struct Queue {
    /// The key that every answer has, in a form such as `Name: Ann` above `Answer: 2 4 1 3`.
    pub field: Option<String>,
    ready: VecDeque<Entry>,
    headings: Vec<Heading>,
    has_begun: bool,
    /// Whether the last board had its label on the line above.
    was_headed: bool,
    /// The label of the first board, which is a title after all if the second has none.
    possible_title: Option<Skipped>,
}

impl Queue {
    /// The next item, unless what follows may still change it.
    pub fn pop(&mut self) -> Option<Entry> {
        self.ready.pop_front_if(|_| self.possible_title.is_none())
    }

    pub fn add_heading(&mut self, heading: Heading) {
        // The lines of a form are one heading, up to its answer or until a key comes again.
        if self.field.is_some()
            && let Some(last) = self.headings.last_mut()
            && !last.keys.iter().any(|key| *key == heading.keys[0] || *key == self.field)
            && (last.is_keyed() || heading.keys[0] == self.field)
            && last.keys.len() < MOST_TITLES
        {
            let texts = [&*last.text, &*heading.text];
            last.text =
                Vec::from_iter(texts.into_iter().filter(|text| !text.is_empty())).join(", ");
            last.keys.extend(heading.keys);
            last.entry = Item { line: last.entry.line, ..heading.entry }.labelled(&last.text);
            return;
        }
        let is_answer = self.headings.last().is_some_and(|last| last.is_answered_by(&heading));
        if self.has_begun && !is_answer || self.headings.len() >= MOST_TITLES {
            self.flush();
        }
        self.headings.push(heading);
    }

    /// Takes in the boards of a block, which may have a label of their own.
    pub fn add_items(&mut self, mut entries: Vec<Entry>, is_labelled: bool) {
        let Some(Item { form, label: own, .. }) = entries.first() else { return };
        let is_peer = |line: &Heading| {
            let is_number = !line.is_keyed()
                && line.text.matches(char::is_numeric).count() > line.text.len() / 2 + 1;
            *form == Form::Digits && is_number || own.is_some() && *own == line.entry.label
        };
        // Amid bare boards, a bare line is an answer that went wrong and not the next one's label.
        let may_be_headed = !self.has_begun || self.was_headed || self.field.is_some();
        let is_label = |last: &mut Heading| {
            !is_labelled && !is_peer(last) && (may_be_headed || last.ends_in_colon())
        };
        let label = self.headings.pop_if(is_label);
        let has_colon = label.as_ref().is_some_and(Heading::ends_in_colon);

        // Above the first board, a line is a title unless it has the look of that board's own.
        let is_keyed = is_labelled || self.field.is_some();
        let is_item = |line: &Heading| {
            is_peer(line) || is_keyed && line.is_keyed() || has_colon && line.ends_in_colon()
        };
        let titles =
            self.headings.iter().take_while(|line| !self.has_begun && !is_item(line)).count();
        let titles = Vec::from_iter(self.headings.drain(..titles).map(Heading::into_title));

        if let Some(title) = self.possible_title.take().filter(|_| label.is_none())
            && let Some(first) = self.ready.front_mut()
        {
            first.label = None;
            first.skipped.push(title);
        }
        self.was_headed = label.is_some();
        if let Some(label) = label {
            entries = entries.into_iter().map(|entry| entry.labelled(label.label())).collect();
            let is_first =
                !self.has_begun && self.headings.is_empty() && !has_colon && self.field.is_none();
            self.possible_title = is_first.then(|| label.into_title());
        }
        let first = self.ready.len();
        self.release_headings();
        self.ready.extend(entries);
        self.ready[first].skipped.extend(titles);
    }

    /// Headings that no board follows are items.
    pub fn flush(&mut self) {
        self.was_headed |= !self.has_begun;
        self.possible_title.take_if(|_| !self.headings.is_empty());
        self.release_headings();
    }

    fn release_headings(&mut self) {
        let mut lines = self.headings.drain(..).peekable();
        while let Some(line) = lines.next() {
            self.ready.push_back(match lines.next_if(|next| line.is_answered_by(next)) {
                Some(answer) => answer.entry.labelled(line.label()),
                None => line.entry,
            });
        }
        self.has_begun = true;
    }

    pub fn finish(&mut self) {
        self.flush();
        self.possible_title = None;
    }
}
