//! Cuts text into tokens. Spaces, commas, quotes and comments only separate them.

/// What a grid shows on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Queen,
    /// `x`, which some use for a queen and others for a square under attack.
    Cross,
    Empty,
    Blocked,
}

impl Mark {
    pub fn of(letter: char) -> Option<Self> {
        match letter {
            'Q' | 'q' | '1' | '♛' | '♕' => Some(Self::Queen),
            'X' | 'x' => Some(Self::Cross),
            '.' | '_' | '0' | '-' | '·' => Some(Self::Empty),
            '!' => Some(Self::Blocked),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A whole number. One too large for the type is off every board, so it saturates.
    Number(u32),
    Mark(Mark),
    /// Several marks with nothing between them.
    Marks,
    /// A chess square. Both parts count from 1.
    Square {
        file: u32,
        rank: u32,
    },
    Fen,
    /// Text, as in a title.
    Word,
    /// Data gone wrong, such as `-1` or `.Q.Z`, which must not pass for a title.
    Mistake,
    Open,
    Close,
    LineEnd,
}

/// What stands between a token and the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    Space,
    Colon,
    Comma,
    Semicolon,
    /// Two commas or semicolons with nothing between them.
    EmptyCell,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub at: usize,
    pub gap: Gap,
}

impl Token<'_> {
    /// Whether it could be a row of a grid, such as `0100`.
    pub fn is_binary(&self) -> bool {
        self.text.len() > 1 && self.text.bytes().all(|byte| matches!(byte, b'0' | b'1'))
    }

    pub fn is_cell(&self) -> bool {
        !matches!(self.kind, Kind::Open | Kind::Close | Kind::LineEnd)
    }
}

/// The tokens of `text` from the offset `at`.
#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        self.plain_number().or_else(|| self.any_token())
    }
}

impl<'a> Tokens<'a> {
    /// The short way through a long list: digits, with a space or a comma on either side.
    #[inline]
    fn plain_number(&mut self) -> Option<Token<'a>> {
        let bytes = self.text.as_bytes();
        let (gap, at) = match bytes.get(self.at..)? {
            [b' ', ..] => (Gap::Space, self.at + 1),
            [b',', b' ', ..] => (Gap::Comma, self.at + 2),
            [b',', ..] => (Gap::Comma, self.at + 1),
            _ => (Gap::Space, self.at),
        };
        let (mut end, mut value) = (at, 0);
        while let Some(digit @ b'0'..=b'9') = bytes.get(end).filter(|_| end - at < 9) {
            value = value * 10 + u32::from(digit - b'0');
            end += 1;
        }
        if end == at || !matches!(bytes.get(end), None | Some(b' ' | b',' | b'\n')) {
            return None;
        }
        self.at = end;
        Some(Token { kind: Kind::Number(value), text: &self.text[at..end], at, gap })
    }

    fn any_token(&mut self) -> Option<Token<'a>> {
        let mut gap = Gap::Space;
        loop {
            let (at, rest) = (self.at, &self.text[self.at..]);
            let letter = rest.chars().next()?;
            let mut length = letter.len_utf8();
            let kind = match letter {
                '[' | '(' | '{' => Some(Kind::Open),
                ']' | ')' | '}' => Some(Kind::Close),
                '\n' | '\r' => {
                    length += usize::from(rest.starts_with("\r\n"));
                    Some(Kind::LineEnd)
                }
                _ if is_comment(rest) => {
                    length = rest.find(['\n', '\r']).unwrap_or(rest.len());
                    None
                }
                ',' | ';' => {
                    let own = if letter == ',' { Gap::Comma } else { Gap::Semicolon };
                    gap = if matches!(gap, Gap::Space | Gap::Colon) { own } else { Gap::EmptyCell };
                    None
                }
                ':' => {
                    gap = Gap::Colon;
                    None
                }
                _ if ends_word(letter) => None,
                _ if rest.starts_with("dtype=") => {
                    length = rest.find([')', '\n', '\r']).unwrap_or(rest.len());
                    None
                }
                _ => {
                    length = rest.find(ends_word).unwrap_or(rest.len());
                    let (word, after) = rest.split_at(length);
                    (!(after.starts_with('(') && is_constructor(word))).then(|| classify(word))
                }
            };
            self.at += length;
            if let Some(kind) = kind {
                return Some(Token { kind, text: &rest[..length], at, gap });
            }
        }
    }
}

pub fn is_comment(text: &str) -> bool {
    text.starts_with(['#', '%']) || text.starts_with("//")
}

fn ends_word(letter: char) -> bool {
    matches!(letter, '[' | ']' | '(' | ')' | '{' | '}' | ',' | ';' | ':' | '=' | '#' | '%')
        || matches!(letter, '"' | '\'' | '`' | '‘' | '’' | '“' | '”' | '|' | '│' | '\u{feff}')
        || letter.is_whitespace()
}

/// What numpy, PyTorch and R print before a bracket.
fn is_constructor(word: &str) -> bool {
    matches!(word, "array" | "matrix" | "tensor" | "c") || word.starts_with("np.")
}

fn classify(word: &str) -> Kind {
    let named = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    let mut letters = word.chars();
    if let Some(number) = number(word) {
        number
    } else if let Some(square) = square(word) {
        square
    } else if let (Some(mark), None) = (letters.next().and_then(Mark::of), letters.next()) {
        Kind::Mark(mark)
    } else if word.chars().all(|letter| Mark::of(letter).is_some()) {
        Kind::Marks
    } else if named(&["null", "none", "nil", "na", "nan"]) {
        Kind::Mark(Mark::Empty)
    } else if named(&["true", "false"]) {
        Kind::Number(named(&["true"]).into())
    } else if is_fen(word) {
        Kind::Fen
    } else if 2 * word.matches(['.', '_', 'Q', 'q']).count() > word.len() {
        Kind::Mistake
    } else {
        Kind::Word
    }
}

/// Whole numbers may come as floats: numpy prints `1.` and saves `1.000e+00`.
fn number(word: &str) -> Option<Kind> {
    if !word.trim_start_matches(['-', '+']).starts_with(|letter: char| letter.is_ascii_digit()) {
        return None;
    }
    let value: f64 = word.parse().ok()?;
    let whole = value >= 0.0 && value == value.trunc();
    Some(if whole { Kind::Number(value as u32) } else { Kind::Mistake })
}

fn square(word: &str) -> Option<Kind> {
    let (letters, digits) = word.split_at(word.find(|letter: char| !letter.is_ascii_alphabetic())?);
    // `Q000` is a row of a grid.
    if letters.is_empty() || digits.starts_with("00") || !digits.bytes().all(|b| b.is_ascii_digit())
    {
        return None;
    }
    // `Sheet1` is a title.
    if letters.len() > 4 && matches!(letters.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..]) {
        return None;
    }
    let file = letters.bytes().try_fold(0_u32, |file, letter| {
        file.checked_mul(26)?.checked_add(u32::from(letter.to_ascii_lowercase() - b'a') + 1)
    })?;
    Some(Kind::Square { file, rank: digits.parse().unwrap_or(u32::MAX) })
}

/// Takes in a FEN with other pieces, for the sake of the message, and leaves out a date.
fn is_fen(word: &str) -> bool {
    let ranks = word.split('/').count();
    let only_queens = word.bytes().all(|byte| b"/!Qq0123456789".contains(&byte));
    match ranks {
        1 => false,
        2 | 3 => {
            only_queens && word.split('/').all(|rank| rank.len() <= ranks && !rank.starts_with('0'))
        }
        _ => only_queens || word.bytes().all(|byte| byte == b'/' || byte.is_ascii_alphanumeric()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_way_agrees_with_the_long_way() {
        let text = "7 12,0, 999999999 4294967296 1.0 007,,3 5x 8\n9]";
        let mut compared = 0;
        for at in 0..text.len() {
            let (mut short, mut long) = (Tokens { text, at }, Tokens { text, at });
            if let Some(token) = short.plain_number() {
                assert_eq!(format!("{:?}", Some(token)), format!("{:?}", long.any_token()));
                assert_eq!(short.at, long.at);
                compared += 1;
            }
        }
        assert!(compared > 20);
    }
}
