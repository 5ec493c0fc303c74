//! A list of columns: `2 4 1 3`, `[1, 3, None, 2]` or `2413`.

use super::Shape;
use crate::notation::read::fault::{Fault, Parsed, fail};
use crate::notation::read::words::{
    CLOSERS, OPENERS, inside, is_among, is_digits, is_gap, number, words,
};

/// Stands for the column of a row that has no queen.
pub const EMPTY: u32 = u32::MAX;

/// A column, or a mark for an empty row.
pub fn entry(word: &str) -> Option<u32> {
    let is_empty = || is_among(word, &[".", "-1", "-1.", "-1.0", "none", "null", "nan", "n/a"]);
    number(word).or_else(|| is_empty().then_some(EMPTY))
}

pub fn parse(text: &str) -> Parsed<Shape> {
    let bare = text.trim_matches(is_gap);
    if is_digits(bare) && (4..=10).contains(&bare.len()) {
        let digits = Vec::from_iter(bare.bytes().map(|digit| u32::from(digit - b'0')));
        if digits.iter().all(|&digit| digit as usize <= digits.len()) {
            return Ok(Shape::Digits(digits));
        }
    }
    // Four numbers joined by dashes are neither a range nor a date.
    let dashed = bare.splitn(1000, '-').map(|part| number(part.trim())).collect::<Option<Vec<_>>>();
    if let Some(list) = dashed.filter(|list| list.len() >= 4 && !bare.contains(" -1")) {
        return Ok(Shape::List(list));
    }
    let (list, mut columns) = (inside(bare).unwrap_or(text), Vec::new());
    let has_tabs = list.trim().contains('\t');
    for word in words(list) {
        let breaks =
            |marks: &[char]| word.gap.matches(marks).count() + usize::from(columns.is_empty());
        if breaks(&[',', ';']) > 1 || has_tabs && !word.gap.contains('\n') && breaks(&['\t']) > 1 {
            return fail(word.text, "an empty cell comes before this; write `.` for an empty row");
        }
        columns.push(entry(word.text).ok_or_else(|| match word.text {
            "..." | "…" => Fault::new(word.text, "`...` leaves out part of the list"),
            _ if word.text.starts_with(OPENERS) && !list.contains(CLOSERS) => {
                Fault::new(&list[list.len()..], "a bracket is never closed: is it cut short?")
            }
            found => Fault::expected("a number", found),
        })?);
    }
    // `N/A` by itself is no answer, and not a board of one empty row.
    match list.len() == text.len() && (columns.is_empty() || columns == [EMPTY] && bare != ".") {
        true => Err(Fault::expected("a board", text)),
        false => Ok(Shape::List(columns)),
    }
}

/// The same as [`parse`], several times as fast, for a list as programs write it: three numbers or
/// more with the same gap between all of them. No other notation can look like that.
pub fn plain(text: &str) -> Option<Vec<u32>> {
    let list = text.strip_prefix('[').and_then(|list| list.strip_suffix(']')).unwrap_or(text);
    let mut rest = list.as_bytes();
    let after = &rest[rest.iter().position(|byte| !byte.is_ascii_digit())?..];
    let gap = &after[..after.iter().position(u8::is_ascii_digit)?];
    if !matches!(gap, b" " | b"," | b", " | b"\n" | b"\t") {
        return None;
    }
    let (mut columns, mut largest) = (Vec::with_capacity(rest.len().min(64) / 2 + 1), 0);
    loop {
        let (mut digits, mut column) = (0, 0_u32);
        while let Some(digit @ b'0'..=b'9') = rest.get(digits) {
            (digits, column) =
                (digits + 1, column.wrapping_mul(10).wrapping_add(u32::from(digit & 15)));
        }
        if !(1..=9).contains(&digits) || digits > 1 && rest[0] == b'0' {
            return None;
        }
        columns.push(column);
        largest = largest.max(column);
        rest = match (&rest[digits..], gap) {
            ([], _) => break,
            ([first, rest @ ..], [gap]) if first == gap => rest,
            ([b',', b' ', rest @ ..], [_, _]) => rest,
            _ => return None,
        };
    }
    (columns.len() >= 3 && largest as usize <= columns.len()).then_some(columns)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::notation::Reader;

    #[test]
    fn a_plain_list_is_what_the_parsers_would_make_of_it() {
        let (mut random, mut taken) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
        let odd = ["", " ", ",", "\n", "[", "]", "0", "00", "1", "7", ".", "4294967297"];
        for _ in 0..20_000 {
            let mut pick = |count: usize| random.random_range(0..count);
            let (n, gap) = (1 + pick(12), [" ", ",", ", ", "\n", "\t"][pick(5)]);
            let mut text = Vec::from_iter((0..n).map(|_| pick(n + 2).to_string())).join(gap);
            text = if pick(2) == 0 { format!("[{text}]") } else { text };
            text.insert_str(pick(text.len() + 1), odd[pick(2) * pick(odd.len())]);
            if let Some(fast) = plain(&text) {
                let slow = Reader::new().parse_any(&text);
                assert!(matches!(slow, Ok(Shape::List(slow)) if slow == fast), "{text:?}");
                taken += 1;
            }
        }
        assert!(taken > 2000);
    }
}
