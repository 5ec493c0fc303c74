//! A window on the input, as whole lines of clean text that each end in `\n`.

use std::cell::Cell;
use std::io::{self, BufRead, Read};
use std::rc::Rc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::fault::{Fault, Span};
use crate::Error;

/// How much of a text decides its encoding and its container, and is in view past a block's end.
const HEAD: usize = 1 << 16;

/// The most text that one item may take. A JSON document is one item.
const MAX_ITEM_BYTES: usize = 1 << 31;

/// Byte-order marks, zero-width spaces, direction marks and the selectors of emoji.
const INVISIBLE: [char; 6] =
    ['\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{fe0e}', '\u{fe0f}'];

/// Yields the text piece by piece, and an empty piece at the end.
type Pieces<'a> = Box<dyn FnMut(&mut String) -> io::Result<()> + 'a>;

pub struct Source<'a> {
    text: String,
    /// The lines in view are `text[start..end]`. A line that has not ended yet follows them.
    start: usize,
    end: usize,
    line: usize,
    was_return: bool,
    pieces: Option<Pieces<'a>>,
    /// Why the text ended early. It is shared, since a splitter owns the source.
    pub failure: Rc<Cell<Option<Error>>>,
}

impl<'a> Source<'a> {
    pub fn of_text(mut text: &'a str) -> Self {
        Self::new(Box::new(move |piece| {
            let (first, rest) = text.split_at(text.floor_char_boundary(HEAD));
            text = rest;
            piece.push_str(first);
            Ok(())
        }))
    }

    pub fn of_bytes(mut input: impl BufRead + 'a) -> Self {
        let (mut decoder, mut bytes, mut is_last) = (None, Vec::new(), false);
        Self::new(Box::new(move |piece| {
            if !is_last {
                bytes.clear();
                is_last = input.by_ref().take(HEAD as u64).read_to_end(&mut bytes)? < HEAD;
                let decoder =
                    decoder.get_or_insert_with(|| encoding(&bytes, is_last).new_decoder());
                piece.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
                let _ = decoder.decode_to_string(&bytes, piece, is_last);
            }
            Ok(())
        }))
    }

    fn new(pieces: Pieces<'a>) -> Self {
        let (text, pieces, failure) = (String::new(), Some(pieces), Rc::default());
        Self { text, start: 0, end: 0, line: 1, was_return: false, pieces, failure }
    }

    /// The lines in view.
    pub fn rest(&self) -> Span<'_> {
        Span { text: &self.text[self.start..self.end], line: self.line, column: 1 }
    }

    /// The lines that end within the next `bytes`.
    pub fn sample(&mut self, bytes: usize) -> &str {
        self.fill(bytes);
        let text = self.rest().text;
        &text[..text[..text.floor_char_boundary(bytes)].rfind('\n').map_or(0, |end| end + 1)]
    }

    /// The start of the rest, which may stop within a line.
    pub fn head(&mut self) -> &str {
        self.fill(HEAD);
        let text = self.rest().text;
        &text[..text.floor_char_boundary(HEAD)]
    }

    /// Measures what comes next, on more and more text until its end is well in view.
    pub fn measure<T>(&mut self, measure: impl Fn(&str) -> (usize, T)) -> (usize, T) {
        self.fill(HEAD);
        loop {
            let (len, found) = measure(self.rest().text);
            let seen = self.end - self.start;
            // A long line, such as a row of a large grid, may be all that is in view.
            if self.pieces.is_none() || len + HEAD / 2 <= seen {
                return (len, found);
            }
            self.fill(if len < HEAD { seen + HEAD } else { seen.saturating_mul(4) });
        }
    }

    /// Takes the next line, and gives it to `read` without its end.
    pub fn take_line<T>(&mut self, read: impl FnOnce(Span) -> T) -> Option<T> {
        self.fill(1);
        let rest = self.rest();
        let text = rest.text.split_once('\n')?.0;
        let (len, read) = (text.len() + 1, read(Span { text, ..rest }));
        self.consume(len);
        Some(read)
    }

    /// Brings all the rest into view.
    pub fn whole(&mut self) -> Span<'_> {
        self.fill(usize::MAX);
        self.rest()
    }

    pub fn consume(&mut self, len: usize) {
        let taken = &self.text.as_bytes()[self.start..][..len];
        self.line += memchr::memchr_iter(b'\n', taken).count();
        self.start += len;
        // The text of a large board is given back before the board is checked.
        if len > 16 * HEAD {
            self.compact();
            self.text.shrink_to(4 * HEAD);
        }
    }

    fn compact(&mut self) {
        self.text.drain(..self.start);
        (self.start, self.end) = (0, self.end - self.start);
    }

    fn fill(&mut self, bytes: usize) {
        let mut piece = String::new();
        while self.end - self.start < bytes
            && let Some(pieces) = &mut self.pieces
        {
            piece.clear();
            let read = pieces(&mut piece).map_err(|error| format!("cannot read: {error}"));
            if let Err(message) = read.and_then(|()| self.add(&piece)) {
                let text = &self.text[self.start..];
                let fault = Fault::new(&text[text.len()..], message);
                self.failure.set(Some(Span { text, ..self.rest() }.error(fault)));
                self.pieces = None;
            }
        }
    }

    fn add(&mut self, mut piece: &str) -> Result<(), String> {
        if self.start > self.text.len() / 2 {
            self.compact();
        }
        if piece.is_empty() {
            self.pieces = None;
            piece = if self.text.len() > self.end { "\n" } else { "" };
        }
        let is_split_ending = std::mem::replace(&mut self.was_return, piece.ends_with('\r'));
        let piece = piece.strip_prefix('\n').filter(|_| is_split_ending).unwrap_or(piece);
        if piece.contains('\0') {
            return Err("this is binary data, not text; save a spreadsheet as CSV".into());
        }
        let before = self.text.len();
        if piece.is_ascii() && !piece.contains('\r') {
            self.text.push_str(piece);
        } else {
            self.text += &piece.replace(INVISIBLE, "").replace("\r\n", "\n").replace('\r', "\n");
        }
        if let Some(last) = self.text[before..].rfind('\n') {
            let ended = self.end..before + last + 1;
            let unended = self.text.len() - ended.end;
            if self.text[ended.clone()].contains('\x1b') {
                // Line by line, so that a code which never ends cannot swallow the next.
                let plain = |line| anstream::adapter::strip_str(line).to_string() + "\n";
                let lines: String = self.text[ended.clone()].lines().map(plain).collect();
                self.text.replace_range(ended, &lines);
            }
            self.end = self.text.len() - unended;
        }
        if self.text.len() - self.start > MAX_ITEM_BYTES {
            return Err("the text of one item is past the limit of 2 GiB".into());
        }
        Ok(())
    }
}

/// A byte-order mark overrides the guess, which leans to Western Europe as Excel does.
fn encoding(head: &[u8], is_all: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(head, is_all);
    detector.guess(Some(b"fr"), Utf8Detection::Allow)
}

/// The text of a file, in any encoding that [`stream`](super::Reader::stream) takes.
pub fn decode(bytes: &[u8]) -> String {
    encoding(bytes, true).decode(bytes).0.into_owned()
}
