//! The lexer that the parsers share: words, numbers and brackets.

use super::fault::offset;

pub const OPENERS: [char; 3] = ['(', '[', '{'];
pub const CLOSERS: [char; 3] = [')', ']', '}'];

/// What stands between words. Quotes do, so that `['b4', 'd3']` is two squares.
pub fn is_gap(letter: char) -> bool {
    letter.is_whitespace()
        || matches!(letter, ',' | ';' | '"' | '\'' | '`' | '“' | '”' | '‘' | '’' | '，' | '、')
}

/// Each of these is a word by itself.
fn is_sign(letter: char) -> bool {
    matches!(letter, '(' | '[' | '{' | ')' | ']' | '}' | ':' | '=' | '/')
}

#[derive(Clone, Copy)]
pub struct Word<'a> {
    /// What stands before it.
    pub gap: &'a str,
    pub text: &'a str,
}

pub fn words(mut rest: &str) -> impl Iterator<Item = Word<'_>> + Clone {
    std::iter::from_fn(move || {
        let (gap, start) = rest.split_at(rest.find(|letter| !is_gap(letter))?);
        let len = start.find(|letter| is_gap(letter) || is_sign(letter)).unwrap_or(start.len());
        let is_missing = start.get(..3).is_some_and(|word| word.eq_ignore_ascii_case("n/a"));
        let mut text;
        (text, rest) = start.split_at(if is_missing { 3 } else { len.max(1) });
        // numpy prints its scalars as `np.int64(3)`.
        if text.starts_with("np.")
            && let Some(inner) = rest.strip_prefix('(')
            && let Some(end @ 1..) = inner.bytes().take(32).position(|byte| byte == b')')
        {
            (text, rest) = (&inner[..end], &inner[end + 1..]);
        }
        Some(Word { gap, text })
    })
}

/// The first line of a text. It may be gigabytes long, and `str::lines` uses no vectors.
pub fn first_line(text: &str) -> &str {
    &text[..memchr::memchr(b'\n', text.as_bytes()).unwrap_or(text.len())]
}

/// The item of something that has exactly one.
pub fn sole<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// Whether `word` is one of `names`, in any letter case.
pub fn is_among(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(word))
}

pub fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Stands for any number that is off every board.
pub const HUGE: u32 = u32::MAX - 1;

/// A whole number that is not negative, also as floats print it: `3.`, `3.0` or `3e+00`.
pub fn number(word: &str) -> Option<u32> {
    if !word.starts_with(|letter: char| letter.is_ascii_digit()) {
        return None;
    }
    let is_float = is_digits(word) || word.contains('.');
    let float = || word.parse().ok().filter(|value: &f64| is_float && value.fract() == 0.0);
    word.parse().ok().or_else(|| float().map(|value| value as u32)).map(|value| value.min(HUGE))
}

/// Whether these number some things in order: `1 2 3`, `0 1 2`, `q1 q2 q3` or `a b c`.
pub fn is_series<'a>(mut names: impl Iterator<Item = &'a str>) -> bool {
    let parts = |name: &'a str| match name.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(("", "", u32::from(letter & 31))),
        _ => {
            let (stem, rest) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
            let end = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            Some((stem, end, number(&rest[..rest.len() - end.len()])?))
        }
    };
    let Some((stem, end, first @ ..=1)) = names.next().and_then(parts) else { return false };
    let mut names = (first + 1..).zip(names).peekable();
    names.peek().is_some() && names.all(|(next, name)| parts(name) == Some((stem, end, next)))
}

/// The brackets of a text that are outside its strings: each one's offset, and +1 or -1.
pub fn brackets(text: &str) -> impl Iterator<Item = (usize, i32)> {
    let (mut is_string, mut escaped) = (false, usize::MAX);
    // A long list is nearly all digits and gaps, which are passed over a vector at a time.
    let is_plain = |chunk: &[u8]| {
        chunk.iter().fold(true, |all, byte| all & matches!(byte, b','..=b':' | b' '))
    };
    let chunks = (0..).step_by(64).zip(text.as_bytes().chunks(64));
    let bytes = chunks.filter(move |x| !is_plain(x.1)).flat_map(|(at, chunk)| (at..).zip(chunk));
    bytes.filter_map(move |(at, byte)| {
        match byte {
            b'\n' => is_string = false,
            _ if at == escaped => {}
            b'\\' if is_string => escaped = at + 1,
            b'"' => is_string = !is_string,
            b'(' | b'[' | b'{' if !is_string => return Some((at, 1)),
            b')' | b']' | b'}' if !is_string => return Some((at, -1)),
            _ => {}
        }
        None
    })
}

/// The bracket that a text starts with, up to where it is closed.
pub fn group(text: &str) -> Option<&str> {
    let mut depth = 0;
    let mut closes = |&(_, step): &(usize, i32)| {
        depth += step;
        depth == 0
    };
    let (end, _) = text.starts_with(OPENERS).then(|| brackets(text).find(&mut closes))??;
    Some(&text[..=end])
}

/// The brackets that stand side by side in a text, if it has nothing else.
pub fn groups(text: &str) -> Option<Vec<&str>> {
    let (mut found, mut rest) = (Vec::new(), text.trim_start_matches(is_gap));
    while !rest.is_empty() {
        let next = group(rest)?;
        found.push(next);
        rest = rest[next.len()..].trim_start_matches(is_gap);
    }
    Some(found).filter(|found| !found.is_empty())
}

/// What one pair of brackets holds, if that is all of the text.
pub fn inside(text: &str) -> Option<&str> {
    group(text).filter(|group| group.len() == text.len()).map(|_| &text[1..text.len() - 1])
}

/// The list in a call such as `array([1, 0], dtype=int32)` or `array1d(1..2, [2, 1])`.
pub fn unwrapped(text: &str) -> &str {
    let list = || {
        let name = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '.')?;
        let call = text[name..].strip_prefix('(').filter(|_| name > 0)?.strip_suffix(')')?;
        let list = group(&call[call.find('[')?..])?;
        let (before, after) = call.split_at(offset(call, list));
        let is_plain = words(before).all(|range| range.text.contains(".."))
            && words(&after[list.len()..]).next().is_none_or(|word| word.text == "dtype");
        is_plain.then_some(list)
    };
    list().unwrap_or(text)
}
