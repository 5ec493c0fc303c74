//! The one lexer. Spaces, commas, quotes and comments are only the gaps between its tokens.

use super::cell::{Cell, is_failed_formula, is_marks};
use super::fen::is_fen;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    /// Whatever people type and programs print.
    Pasted,
    Asp,
    /// Essence, MiniZinc data and JSON.
    Data,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Cell(Cell),
    /// Several marks with nothing between them.
    Marks,
    /// A chess square: its rank and its file, both from 1.
    Square(u32, u32),
    Fen,
    Word,
    Open,
    Close,
    LineEnd,
    End,
}

const EMPTY: Kind = Kind::Cell(Cell::of('.'));

// What a gap may hold beside spaces.
pub const COMMA: u8 = 1;
pub const SEMICOLON: u8 = 2;
/// A tab or a quote.
pub const FIELD: u8 = 4;
pub const BAR: u8 = 8;
/// `:`, `=` or `->`.
pub const SET: u8 = 16;
/// The sign in `1/2` or `1-2`.
pub const LINK: u8 = 32;
/// A full stop after a number or a bracket.
pub const STOP: u8 = 64;

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub at: usize,
    pub gap: u8,
    /// How many commas, semicolons, tabs and bars the gap has.
    pub delimiters: usize,
}

impl Token<'_> {
    pub fn is_cell(&self) -> bool {
        matches!(self.kind, Kind::Cell(_) | Kind::Marks)
    }

    pub fn number(&self) -> Option<u32> {
        if let Kind::Cell(cell) = self.kind { cell.number() } else { None }
    }

    pub fn ends_line(&self) -> bool {
        matches!(self.kind, Kind::LineEnd | Kind::End)
    }

    /// Whether it could be a row of a grid, such as `0100`.
    pub fn is_binary(&self) -> bool {
        self.text.len() > 1 && self.text.bytes().all(|byte| matches!(byte, b'0' | b'1'))
    }

    pub fn end(&self) -> usize {
        self.at + self.text.len()
    }
}

/// A place in a text. Copy it to look ahead.
#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    pub text: &'a str,
    pub at: usize,
    pub language: Language,
    /// Set when any copy meets the end, since more text could then change what is read.
    pub ran_out: &'a std::cell::Cell<bool>,
}

impl<'a> Tokens<'a> {
    pub fn peek(mut self) -> Token<'a> {
        self.take()
    }

    pub fn iter(mut self) -> impl Iterator<Item = Token<'a>> + Clone {
        std::iter::from_fn(move || Some(self.take()).filter(|token| token.kind != Kind::End))
    }

    /// The rest of this line. It moves to the line's end.
    pub fn take_line(&mut self) -> &'a str {
        let line = first_line(&self.text[self.at..]);
        self.at += line.len();
        line
    }

    pub fn take(&mut self) -> Token<'a> {
        let (mut gap, mut delimiters) = (0, 0);
        loop {
            let (before, rest) = self.text.split_at(self.at);
            let letter = rest.chars().next().unwrap_or_default();
            let (found, len) = match (letter, rest.as_bytes()) {
                (_, []) => (Ok(Kind::End), 0),
                (' ', _) => (Err(0), 1),
                ('\n' | '\r', _) => (Ok(Kind::LineEnd), 1 + usize::from(rest.starts_with("\r\n"))),
                ('[' | '(' | '{', _) => boxed(before, rest).unwrap_or((Ok(Kind::Open), 1)),
                (']' | ')' | '}', _) => (Ok(Kind::Close), 1),
                (',', _) => (Err(COMMA), 1),
                (';', _) => (Err(SEMICOLON), 1),
                (':' | '=', _) => (Err(SET), 1),
                (_, [b'-', b'>', ..]) => (Err(SET), 2),
                ('/' | '-', _) if before.ends_with(is_digit) => (Err(LINK), 1),
                ('.', _) if is_full_stop(before, rest) => (Err(STOP), 1),
                (_, [b'-', b' ', ..]) if is_beside_word(before, &rest[1..]) => (Err(SET), 1),
                (_, [b'a', b'n', b'd', b' ', ..]) => (Err(0), 4),
                (_, [b'\'' | b'"', b' ', b'\'' | b'"', b',' | b']', ..]) => (Ok(EMPTY), 3),
                ('|' | '│' | '┃' | '║', _) => (Err(BAR), letter.len_utf8()),
                _ => match self.comment(before, rest) {
                    Some(len) => (Err(0), len),
                    None if !ends_word(letter) => {
                        let (kind, len) = self.word(rest, gap);
                        (Ok(kind), len)
                    }
                    None => (Err(FIELD * u8::from("\t\"'".contains(letter))), letter.len_utf8()),
                },
            };
            self.at += len;
            match found {
                Ok(kind) => {
                    self.ran_out.set(self.ran_out.get() || kind == Kind::End);
                    return Token { kind, text: &rest[..len], at: before.len(), gap, delimiters };
                }
                Err(sign) => gap |= sign,
            }
            delimiters +=
                usize::from(matches!(found, Err(COMMA | SEMICOLON | BAR)) || letter == '\t');
        }
    }

    fn word(&self, rest: &str, gap: u8) -> (Kind, usize) {
        let is_strict = self.language != Language::Pasted;
        let name = span(rest, |c| c.is_ascii_alphabetic() || c == '_');
        let (head, after) = rest.split_at(name + span(&rest[name..], is_digit));
        let is_whole =
            after.strip_prefix('.').unwrap_or(after).chars().next().is_none_or(ends_word)
                || after.starts_with(if name > 0 { "-" } else { "->" });
        if name == 0 && !head.is_empty() && (is_whole || gap == LINK) {
            return (Kind::Cell(Cell::new(head.parse().unwrap_or(u32::MAX))), head.len());
        } else if name > 0 && head.len() > name && !is_strict {
            // `Q_1 = 2` and `q1 () Int` name a variable. `a3b6` is two squares.
            let is_run = matches!(after.as_bytes(), [b'a'..=b'p' | b'r'..=b'w', b'1'..=b'9', ..]);
            match square(&head[..name], &head[name..]) {
                _ if is_set(after, ["=", ":", "->", "()"]) => return (Kind::Word, name),
                Some(square) if is_whole || is_run => return (square, head.len()),
                _ => {}
            }
        }
        let len = span(rest, |c| !(ends_word(c) || is_strict && "%$".contains(c)));
        let (word, beyond) = rest.split_at(len.max(rest.ceil_char_boundary(1)));
        let is_linked = name == 0 && matches!(after.as_bytes(), [b'/' | b'-', b'0'..=b'9', ..]);
        let is_date = word.matches(['/', '-']).count() == 2;
        let is_name = name == word.len() && is_set(beyond, ["=", ":", "(", "["]);
        let kind = match numpy_scalar(word, beyond) {
            Some((cell, len)) => return (Kind::Cell(cell), word.len() + len),
            _ if is_strict && name > 0 => Kind::Word,
            _ if is_name && head != "_" && !beyond.starts_with(" [") => Kind::Word,
            _ if is_fen(word) => Kind::Fen,
            _ if is_linked && !is_date && !head.is_empty() => return self.word(rest, LINK),
            _ => Cell::parse(word)
                .map_or(if is_marks(word) { Kind::Marks } else { Kind::Word }, Kind::Cell),
        };
        (kind, word.len())
    }

    /// The length of the comment that starts here. A block that never ends is none.
    fn comment(&self, before: &str, rest: &str) -> Option<usize> {
        let is_comment = match (rest.as_bytes(), self.language) {
            ([b'%', b'*', ..], Language::Asp) => return asp_block(rest),
            ([b'/', b'*', ..], Language::Asp | Language::Data) => {
                return Some(rest[2..].find("*/")? + 4);
            }
            ([b'#', b'a'..=b'z', ..], Language::Asp) => false,
            ([b'#', ..], Language::Pasted) if is_failed_formula(rest) => false,
            ([b'#' | b'%', ..], Language::Pasted) => {
                let line = first_line(&rest[..rest.floor_char_boundary(80)]);
                if let Some(len) = asp_block(line).filter(|_| rest.starts_with("%*")) {
                    return Some(len);
                }
                // `# # Q #` is a row of squares, and `Try #2` and `#1:` are labels.
                let is_text =
                    |word: &str| Cell::parse(word).map_or(!is_marks(word), Cell::is_large);
                let serial = line[1..].trim_start_matches(|c: char| c.is_ascii_digit());
                let is_label = serial.starts_with([':', '.', ')'])
                    || before.trim_end_matches(' ').ends_with(char::is_alphabetic);
                line[1..].split(ends_word).any(|word| !word.is_empty() && is_text(word))
                    && !(is_label && serial.len() + 1 < line.len())
            }
            ([b'#' | b'%', ..] | [b'/', b'/', ..], _) => true,
            ([b'$', ..] | [b'`', b'`', b'`', ..], language) => language != Language::Pasted,
            _ => false,
        };
        is_comment.then(|| first_line(rest).len())
    }
}

/// The length of a block comment, by gringo's rules: they nest, and a line comment hides their end.
fn asp_block(text: &str) -> Option<usize> {
    let (mut at, mut depth) = (0, 0_usize);
    while at == 0 || depth > 0 {
        at += text[at..].find(['%', '*'])?;
        (at, depth) = match text.as_bytes()[at..] {
            [b'%', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'%', ..] => (at + 2, depth.checked_sub(1)?),
            [b'%', ..] => (at + first_line(&text[at..]).len(), depth),
            _ => (at + 1, depth),
        };
    }
    Some(at)
}

/// Whether one of `signs` comes next, which makes the word before it a name.
fn is_set(after: &str, signs: [&str; 4]) -> bool {
    signs.iter().any(|sign| after.trim_start_matches([' ', '"']).starts_with(sign))
}

/// The value in `np.int64(3)`, and the length of its brackets.
fn numpy_scalar(word: &str, after: &str) -> Option<(Cell, usize)> {
    let inner = after.strip_prefix('(').filter(|_| word.starts_with("np."))?;
    let (value, rest) = inner.split_at(span(inner, |c| !ends_word(c)));
    Some((Cell::parse(value).filter(|_| rest.starts_with(')'))?, value.len() + 2))
}

/// A square that is drawn as `[Q]` or `[ ]`, beside another.
fn boxed(before: &str, rest: &str) -> Option<(Result<Kind, u8>, usize)> {
    let mark = rest.strip_prefix('[')?.chars().next();
    let mark = mark.filter(|&c| !Cell::of(c).is_large() && !c.is_control())?;
    let after = rest[1 + mark.len_utf8()..].strip_prefix(']')?;
    let is_beside = before.trim_end_matches(' ').ends_with(']')
        || after.trim_start_matches(' ').starts_with('[');
    let cell = Cell::of(if mark == ' ' { '.' } else { mark });
    is_beside.then_some((Ok(Kind::Cell(cell)), rest.len() - after.len()))
}

/// A square such as `b4` or `Qb4`. `Sheet1` is a title, and `Q000` a row of a grid.
pub fn square(letters: &str, digits: &str) -> Option<Kind> {
    let letters = match letters.as_bytes() {
        [b'Q', b'a'..=b'z'] => &letters[1..],
        [b'A'..=b'Z', b'a'..=b'z', ..] => return None,
        _ => letters,
    };
    let file = letters.chars().try_fold(0_u32, |file, letter| {
        file.checked_mul(26)?.checked_add(letter.to_digit(36)? - 9)
    })?;
    (!digits.starts_with("00")).then(|| Kind::Square(digits.parse().unwrap_or(u32::MAX), file))
}

fn is_full_stop(before: &str, rest: &str) -> bool {
    let is_blank = |letter: char| letter.is_whitespace() && !"\n\r".contains(letter);
    let ends_line = || rest[1..].chars().find(|&c| !is_blank(c)).is_none_or(char::is_whitespace);
    before.ends_with(|c| is_digit(c) || ")]".contains(c)) || before.ends_with("] ") && ends_line()
}

/// A dash beside a word sets off a label or a remark.
fn is_beside_word(before: &str, after: &str) -> bool {
    let is_word = |letters: &mut dyn Iterator<Item = char>| {
        letters.next() == Some(' ') && letters.take(2).filter(|c| c.is_alphabetic()).count() == 2
    };
    is_word(&mut before.chars().rev()) || is_word(&mut after.chars())
}

fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit()
}

fn ends_word(letter: char) -> bool {
    let is_sign = || "[](){},;:=|│┃║<>\"'`‘’“”\u{feff}".contains(letter);
    !letter.is_ascii_alphanumeric() && (letter.is_whitespace() || is_sign())
}

/// The length of the start of `text` whose letters pass `test`.
pub fn span(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|letter| !test(letter)).unwrap_or(text.len())
}

pub fn first_line(text: &str) -> &str {
    &text[..span(text, |letter| !matches!(letter, '\n' | '\r'))]
}

/// Whether `word` is one of `words`, which are parted by spaces, in any letter case.
pub fn is_among(word: &str, words: &str) -> bool {
    !word.is_empty() && words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}
