//! The published instance formats. Each has a strict grammar, and fixes its own base.

use crate::Remedy;
use crate::board::Square;
use crate::instance::{Diagonal, Instance};
use crate::notation::read::fault::{Fault, Parsed, Span, ask, fail, offset, quoted};
use crate::notation::read::item::{Entry, Found, Item};
use crate::notation::read::source::Source;
use crate::notation::read::words::{HUGE, group, inside, is_among, is_gap, number, words};
use crate::notation::read::{Purpose, Reader};

pub const LISTS: &[&str] = &["init", "blocks", "diags", "row", "col"];
pub const COUNTS: &[&str] = &["n", "m", "numdiags"];

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    /// Essence, MiniZinc data and the like: names, and their values.
    Assignments,
    Facts,
    /// DIMACS or OPB, as `export` writes them.
    Formula,
}

impl Language {
    pub fn of(source: &mut Source, reader: &Reader) -> Option<Self> {
        let head = source.head();
        if head.lines().any(|line| line.starts_with("p cnf ") || line.starts_with("* #variable=")) {
            return Some(Self::Formula);
        } else if !head.contains(['=', '(', '%', '$', '/', ':']) && !head.contains(" be ") {
            return None;
        }
        let data = Self::Assignments.opening(source);
        let data = Vec::from_iter(words(&data).map(|word| word.text));
        let sets = |names: &[&str], start: &str| {
            data.windows(3).any(|run| {
                is_among(run[0], names)
                    && is_among(run[1], if data[0] == "{" { &[":"] } else { &["=", "be"] })
                    && run[2].starts_with(start)
            })
        };
        let is_essence = data.first().is_some_and(|word| is_among(word, &["letting", "language"]))
            && data.iter().any(|word| is_among(word, &["n", "essence"]));
        let is_size = matches!(reader.purpose, Purpose::Drawings | Purpose::Clues)
            && data.len() == 3
            && sets(&["n"], "")
            && source.head().contains(';');
        // By itself `row` may name a board, but a long list may hide the other.
        let has_both_axes = ["row", "col"].iter().all(|axis| source.head().contains(axis))
            || sets(&["n"], "") && !data.contains(&"]");
        let has_list = sets(&["init", "blocks", "diags"], "[")
            || sets(&["row", "col"], "[") && (has_both_axes || sets(&["m"], ""));
        if is_essence || is_size || has_list && !sets(&["columns", "queens"], "[") {
            return Some(Self::Assignments);
        }
        let facts = Self::Facts.opening(source);
        let is_fact = |statement: &str, names: &[&str]| {
            let call = statement.trim().strip_suffix(')').and_then(|call| call.split_once('('));
            call.is_some_and(|(name, _)| is_among(name, names))
        };
        let mut ended = statements(&facts).filter(|statement| {
            facts[offset(&facts, statement) + statement.len()..].starts_with('.')
        });
        let is_clue = ended.clone().next().is_some_and(|first| is_fact(first, &["queen"]))
            && reader.purpose == Purpose::Clues
            && reader.n.is_some();
        (is_clue || ended.any(|statement| is_fact(statement, &["board", "num", "block"])))
            .then_some(Self::Facts)
    }

    /// The first lines of code. No length of comment can hide what comes after it.
    fn opening(self, source: &mut Source) -> String {
        const OPENING: usize = 1 << 12;
        let measure = |text: &str| {
            let (text, mut opening) = (&text[..text.floor_char_boundary(1 << 24)], String::new());
            let code = self.code(text).filter(|&(_, is_comment)| !is_comment);
            let lines = code.flat_map(|(piece, _)| piece.split_inclusive('\n'));
            for line in lines.filter(|line| !line.trim().is_empty()) {
                opening += &line[..line.floor_char_boundary(OPENING)];
                if opening.len() >= OPENING {
                    return (offset(text, line), opening);
                }
            }
            (text.len(), opening)
        };
        source.measure(measure).1
    }

    /// The pieces of a text, and whether each is a comment. One that is never closed is none.
    fn code(self, mut rest: &str) -> impl Iterator<Item = (&str, bool)> {
        std::iter::from_fn(move || {
            let line = || rest.find('\n').unwrap_or(rest.len());
            let comment = match rest.as_bytes() {
                [] => return None,
                [b'%', b'*', ..] if self == Self::Facts => nested_comment(rest),
                [b'/', b'*', ..] => rest.find("*/").map(|end| end + 2),
                [b'%' | b'$', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => Some(line()),
                [b'#', b' ', ..] => Some(line()),
                _ => Some(0),
            };
            let next_mark = || rest.bytes().skip(1).position(|byte| b"%$/`#".contains(&byte));
            let code = || next_mark().map_or(rest.len(), |at| at + 1);
            let len = comment.map_or(rest.len(), |len| if len == 0 { code() } else { len });
            let piece;
            (piece, rest) = rest.split_at(len);
            Some((piece, comment.is_some_and(|len| len > 0)))
        })
    }

    pub fn read(self, file: Span, reader: &Reader) -> Entry {
        const FORMULA: &str =
            "this is a formula; give the instance that it came from, or a solver's answer";
        let blank =
            |comment: &str| comment.chars().map(|c| if c == '\n' { c } else { ' ' }).collect();
        let pieces = self
            .code(file.text)
            .map(|(piece, is_comment)| if is_comment { blank(piece) } else { piece.to_owned() });
        let code = pieces.collect::<String>();
        let text = code.trim_end();
        let instance = match (self, ["%*", "/*"].iter().find_map(|mark| text.find(mark))) {
            (Self::Formula, _) => fail(text, FORMULA),
            (_, Some(at)) => fail(&text[at..], "this comment is never closed"),
            (Self::Assignments, _) => assignments(text),
            (Self::Facts, _) => facts(text, reader.rows()),
        };
        let instance = instance.and_then(|instance| {
            reader.sized(instance.rules().size(), text).map(|()| Found::Instance(instance))
        });
        Item::new(Span { text, ..file }, instance)
    }
}

/// The length of `%* ... *%`. As in gringo they nest, and `%` within one hides the rest of its line.
fn nested_comment(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (0, 0);
    loop {
        let rest = text.as_bytes().get(at..)?;
        (depth, at) = match rest {
            [b'%', b'*', ..] => (depth + 1, at + 2),
            [b'*', b'%', ..] if depth == 1 => return Some(at + 2),
            [b'*', b'%', ..] => (depth - 1, at + 2),
            [b'%', ..] => (depth, at + memchr::memchr(b'\n', rest)?),
            _ => (depth, at + 1),
        };
    }
}

/// `letting n = 8`, `n = 8;` and a dictionary's `'n': 8`.
fn assignments(text: &str) -> Parsed<Instance> {
    let (end, mut fields) = (&text[text.len()..], Vec::<(&str, &str)>::new());
    let dictionary = inside(text.trim_start());
    let mut rest = dictionary.unwrap_or(text);
    loop {
        let mut next =
            words(rest).map(|word| word.text).filter(|word| !is_among(word, &["letting"]));
        let Some(name) = next.next() else { break };
        if is_among(name, &["language"]) && fields.is_empty() {
            rest = rest[offset(rest, name)..].split_once('\n').map_or(end, |(_, rest)| rest);
            continue;
        } else if !is_among(name, LISTS) && !is_among(name, COUNTS) {
            let names = [COUNTS, LISTS].concat().join(", ");
            return fail(name, format!("unknown name {}; the names are {names}", quoted(name)));
        } else if fields.iter().any(|(earlier, _)| earlier.eq_ignore_ascii_case(name)) {
            return fail(name, format!("{} is given twice", quoted(name)));
        }
        let sign = next.next().unwrap_or(end);
        if !is_among(sign, &["=", ":", "be"]) {
            return Err(Fault::expected("`=`", sign));
        }
        let mut value = next.next().unwrap_or(end);
        if is_among(name, LISTS) {
            let list = group(&text[offset(text, value)..]);
            value = list.ok_or_else(|| {
                Fault::expected("a whole list", if value == "[" { end } else { value })
            })?;
        }
        fields.push((name, value));
        rest = rest.get(offset(rest, value) + value.len()..).unwrap_or(end);
    }
    if !text.ends_with(';') && !fields.iter().any(|(name, _)| is_among(name, LISTS)) {
        return Err(Fault::expected("a list: `init`, `blocks`, `diags` or `row`", end));
    }
    let size = fields.iter().find(|(name, _)| is_among(name, &["n"]));
    let size = size.ok_or_else(|| Fault::expected("the size `n`", end))?.1;
    interpret(&fields, whole(size)?, dictionary.is_none().into(), size)
}

pub fn whole(word: &str) -> Parsed<usize> {
    match number(word) {
        Some(HUGE) => fail(word, "the number is too large"),
        Some(value) => Ok(value as usize),
        None => Err(Fault::expected("a whole number", word)),
    }
}

/// The entries of a list, or of its pairs. Essence tools print each with its domain, `; int(1..2)`.
fn entries(list: &str, are_pairs: bool) -> Parsed<Vec<&str>> {
    let (mut found, mut depth, mut held) = (Vec::new(), 0, 0);
    let mut words = words(list).map(|word| word.text);
    while let Some(word) = words.next() {
        match word {
            "int" => _ = words.find(|&word| word == ")"),
            "[" | "(" if depth <= usize::from(are_pairs) => (depth, held) = (depth + 1, 0),
            "]" | ")" if depth == 1 || depth == 2 && held == 2 => depth -= 1,
            _ if are_pairs && depth < 2 => {
                return Err(Fault::expected("a bracket, since this lists pairs", word));
            }
            _ if are_pairs && held == 2 => {
                return Err(Fault::expected("a bracket after a pair", word));
            }
            _ => (held, ()) = (held + 1, found.push(whole(word).map(|_| word)?)),
        }
    }
    Ok(found)
}

/// The instance that some named values are. Names that are not ours to read are left.
pub fn interpret(
    fields: &[(&str, &str)],
    n: usize,
    blocks_base: usize,
    at: &str,
) -> Parsed<Instance> {
    let get = |name| fields.iter().find(|(key, _)| is_among(key, &[name])).map(|&(_, value)| value);
    let list = |name, are_pairs| get(name).map_or(Ok(Vec::new()), |list| entries(list, are_pairs));
    let empty = Instance::new(n).map_err(|error| Fault::new(at, error))?;
    let (rows, columns, diagonals) =
        (list("row", false)?, list("col", false)?, list("diags", true)?);
    for (count, name, len) in [("numdiags", "diags", diagonals.len() / 2), ("m", "row", rows.len())]
    {
        if let Some(value) = get(count)
            && whole(value)? != len
        {
            return fail(value, format!("`{count}` is {value}, but `{name}` lists {len}"));
        }
    }
    if let Some(odd) = rows.get(columns.len()).or(columns.get(rows.len())) {
        let (rows, columns) = (rows.len(), columns.len());
        return fail(odd, format!("`row` lists {rows} numbers, but `col` lists {columns}"));
    }
    let listed = Vec::from_iter(rows.into_iter().zip(columns).flat_map(<[_; 2]>::from));
    let mut blocked = squares(&list("blocks", true)?, blocks_base, n, &whole)?;
    blocked.extend(squares(&listed, 1, n, &whole)?);
    let diagonals = diagonals.as_chunks().0.iter().map(|&[number, kind]| {
        let number = within(whole(number)?, number, "diagonal", 0, (2 * n).saturating_sub(1))?;
        let kind = within(whole(kind)?, kind, "diagonal kind", 0, 2)?;
        Ok(Diagonal::from_numbered([number.into(), kind.into()], n))
    });
    let queens = squares(&list("init", true)?, 0, n, &whole)?;
    let diagonals = diagonals.collect::<Parsed<Vec<_>>>()?;
    let instance = || empty.with_queens(queens)?.with_blocked(blocked)?.with_excluded(diagonals);
    instance().map_err(|error| Fault::new(at, error))
}

/// What stands between the full stops of a logic program, which are not those of a range.
fn statements(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_stop =
        |&(at, _): &(usize, &str)| !text[..at].ends_with('.') && !text[at + 1..].starts_with('.');
    let ends = text.match_indices('.').filter(is_stop).map(|(at, _)| at).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]))
}

fn facts(text: &str, given: Option<usize>) -> Parsed<Instance> {
    let (mut size, mut ranges, mut queens, mut blocks, mut constants) =
        (None, vec![], vec![], vec![], vec![]);
    for statement in statements(text).filter(|statement| !statement.is_empty()) {
        let words = Vec::from_iter(words(statement).map(|word| word.text));
        let name = words.first().copied().unwrap_or(statement);
        match (&*name.to_ascii_lowercase(), words.get(1..).unwrap_or_default()) {
            _ if offset(text, statement) + statement.len() == text.len() => {
                return Err(Fault::expected("`.` to end the fact", &text[text.len()..]));
            }
            ("block", &["(", row, column, ")"]) => blocks.extend([row, column]),
            ("queen", &["(", row, column, ")"]) => queens.extend([row, column]),
            ("board", &["(", n, ")"]) if size.is_none() => size = Some(n),
            ("num", &["(", range, ")"]) => {
                ranges.push(range.split_once("..").unwrap_or((range, range)))
            }
            ("#const", &[name, "=", value]) if constants.len() < 100 => {
                constants.push((name, whole(value)?))
            }
            // These change what is shown, and not what is true.
            ("#show" | "#defined", _) | ("#program", ["base"]) => {}
            _ if name.starts_with('#') => {
                let advice = "put all the facts in this file";
                return fail(name, format!("{} is not followed; {advice}", quoted(name)));
            }
            _ => {
                let fact = "a fact: board (once), num, block or queen";
                return Err(Fault::expected(fact, statement.trim_matches(is_gap)));
            }
        }
    }
    let value = |word: &str| match constants.iter().find(|(name, _)| *name == word) {
        Some(&(_, value)) => Ok(value),
        None => whole(word),
    };
    let ranges = ranges.into_iter().map(|(first, last)| Ok((value(first)?, value(last)?, first)));
    let (mut ranges, mut reached) = (ranges.collect::<Parsed<Vec<_>>>()?, 0);
    ranges.sort_unstable();
    for (first, last, at) in ranges {
        let next = reached + 1;
        if !(1..=next).contains(&first) {
            return fail(at, format!("`num` must run from 1 with no gap, so {next} comes next"));
        }
        reached = reached.max(last);
    }
    let (at, counted) =
        (size.unwrap_or(&text[text.len()..]), Some(reached).filter(|&last| last > 0));
    let Some(n) = size.map(value).transpose()?.or(counted).or(given) else {
        return ask(Remedy::GiveSize, at, "expected the size, as `board(N).`");
    };
    if counted.is_some_and(|last| last != n) {
        return fail(at, format!("the board is {n}, but `num` ends at {reached}"));
    }
    let (queens, blocked) = (squares(&queens, 1, n, &value)?, squares(&blocks, 1, n, &value)?);
    let instance =
        Instance::new(n).and_then(|empty| empty.with_queens(queens)?.with_blocked(blocked));
    instance.map_err(|error| Fault::new(at, error))
}

fn squares(
    words: &[&str],
    base: usize,
    n: usize,
    value: &dyn Fn(&str) -> Parsed<usize>,
) -> Parsed<Vec<Square>> {
    let index = |word, what| within(value(word)?, word, what, base, n);
    let square =
        |&[row, column]: &[_; 2]| Ok(Square::at(index(row, "row")?, index(column, "column")?));
    words.as_chunks().0.iter().map(square).collect()
}

/// The index of one of `count` things that are numbered from `base`.
fn within(value: usize, at: &str, what: &str, base: usize, count: usize) -> Parsed<u32> {
    if (base..base + count).contains(&value) {
        return Ok((value - base) as u32);
    }
    let last = (base + count) as i64 - 1;
    fail(at, format!("there is no {what} {value}: in this list they run from {base} to {last}"))
}
