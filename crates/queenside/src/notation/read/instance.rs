//! The published instance formats. Each has a strict grammar, and fixes its own base.

use super::Item;
use super::fault::{Fault, Parsed, Position, fail, quoted};
use super::token::{Kind, Language, SET, STOP, Token, Tokens, is_among};
use crate::Remedy;
use crate::board::Square;
use crate::instance::{Diagonal, Instance};

const NAMES: &str = "n init blocks numdiags diags m row col";

/// How far to look for [`NAMES`]. Only tokens count, so that no comment can hide them.
const OPENING_BYTES: usize = 1 << 15;

/// The language of an instance, told by the names near its start. Facts that only place queens are
/// a board too, and count if `with_queens`.
pub fn language(text: &str, with_queens: bool) -> Option<Language> {
    let ran_out = &Default::default();
    let code = |language| {
        let (tokens, mut open) = (Tokens { text, at: 0, language, ran_out }.iter(), 0);
        tokens.filter(|token| !token.ends_line()).take_while(move |token| {
            // Each costs a search of all the rest for its end.
            open += usize::from(is_open_comment(text, token, language));
            open < 10
        })
    };
    let [data, facts] = [Language::Data, Language::Asp].map(|language| {
        let mut bytes = 0;
        Vec::from_iter(code(language).take_while(|token| {
            bytes += token.text.len();
            bytes <= OPENING_BYTES
        }))
    });
    let after =
        |names| data.windows(2).filter(move |two| is_among(two[0].text, names)).map(|two| two[1]);
    let has = |names, next| after(names).any(|token| is_among(token.text, next));
    let is_list = |names| {
        has(names, "be") || after(names).any(|next| next.text == "[" && next.gap & SET != 0)
    };
    let is_fact = |names| {
        let mut atoms = facts.windows(3).filter(|run| is_among(run[0].text, names));
        let is_ended = |rest: &str| {
            let rest = &rest[..rest.floor_char_boundary(256)];
            rest.split_once(')').is_some_and(|(_, end)| end.starts_with('.'))
        };
        atoms.any(|run| text[run[0].end()..].starts_with('(') && is_ended(&text[run[2].end()..]))
    };
    let is_size =
        data.len() == 2 && after("n").any(|n| text[n.end()..].trim_start().starts_with(';'));
    // One list of many blocked squares fills the opening by itself.
    let is_named = |names| code(Language::Data).any(|token| is_among(token.text, names));
    let is_later_list = |name| {
        let mut pairs = code(Language::Data).zip(code(Language::Data).skip(1));
        pairs.any(|(token, next)| is_among(token.text, name) && next.text == "[")
    };
    let is_pycsp = is_list("row") && is_named("m col") || is_list("col") && is_later_list("row");
    let is_essence = has("letting", "n") || has("language", "essence");
    let is_data = is_list("init blocks diags") || is_pycsp || is_essence || is_size;
    if is_data && !is_list("columns queens") {
        return Some(Language::Data);
    }
    let is_program = || {
        facts[0].text == "queen" && with_queens
            || facts.iter().any(|token| token.text == "#include")
    };
    (is_fact("num board block") || is_fact("queen") && is_program()).then_some(Language::Asp)
}

/// A block comment that is closed is no token.
fn is_open_comment(text: &str, token: &Token, language: Language) -> bool {
    let rest = &text[token.at..];
    rest.starts_with("/*") || language == Language::Asp && rest.starts_with("%*")
}

/// The instance in a text, if it has one. `n` is the size that the caller knows.
pub fn read(text: &str, n: Option<usize>) -> Option<Item<Instance>> {
    let language = language(text, n.is_some())?;
    let tokens = Tokens { text, at: 0, language, ran_out: &Default::default() };
    let mut file = File { tokens, fields: Vec::new(), warnings: Vec::new() };
    let instance = if language == Language::Asp { file.facts(n) } else { file.assignments() };
    let locate = |fault: Fault| fault.locate(text, Position::START);
    let warnings = file.warnings.into_iter().map(locate).collect();
    Some(Item { warnings, ..Item::of(instance.map_err(locate)) })
}

/// A number, and its offset.
type Number = (i64, usize);

/// A name, the numbers that it is given, and how many brackets each is inside.
struct Field<'a>(Token<'a>, Vec<Number>, usize);

struct File<'a> {
    tokens: Tokens<'a>,
    fields: Vec<Field<'a>>,
    warnings: Vec<Fault>,
}

impl<'a> File<'a> {
    fn take(&mut self) -> Token<'a> {
        let mut token = self.tokens.take();
        while token.kind == Kind::LineEnd {
            let next = self.tokens.take();
            token = Token { gap: token.gap | next.gap, ..next };
        }
        token
    }

    fn peek(&mut self) -> Token<'a> {
        let (tokens, token) = (self.tokens, self.take());
        self.tokens = tokens;
        token
    }

    fn accept(&mut self, texts: &str) -> bool {
        is_among(self.peek().text, texts) && self.take().kind != Kind::End
    }

    fn expect(&mut self, texts: &str, name: &str) -> Parsed<()> {
        if self.accept(texts) { Ok(()) } else { Err(self.unexpected(name)) }
    }

    fn unexpected(&mut self, name: &str) -> Fault {
        let (token, text) = (self.peek(), self.tokens.text);
        match token.kind {
            Kind::End => {
                let message = format!("expected {name}, but the text ends here: is it cut short?");
                Fault::new(text.trim_end().len(), message)
            }
            _ if is_open_comment(text, &token, self.tokens.language) => {
                Fault::new(token.at, "this comment is never closed")
            }
            _ => Fault::new(token.at, format!("expected {name}, found {}", quoted(token.text))),
        }
    }

    fn name(&mut self, expected: &str) -> Parsed<Token<'a>> {
        if self.peek().kind == Kind::Word {
            Ok(self.take())
        } else {
            Err(self.unexpected(expected))
        }
    }

    /// A number or a constant. Scripts that hold their numbers as floats write 3.0.
    fn value(&self, text: &str, at: usize) -> Option<Parsed<Number>> {
        let constant = self.field(text).filter(|_| self.tokens.language == Language::Asp);
        let value = constant.map(|constant| constant.1[0].0 as f64).or(text.parse().ok());
        let value = value.filter(|value| *value == value.trunc())?;
        let number = (value.abs() < 1e15).then_some((value as i64, at));
        Some(number.ok_or_else(|| Fault::new(at, "the number is far too large")))
    }

    fn number(&mut self) -> Parsed<Number> {
        let Token { text, at, .. } = self.peek();
        let number = self.value(text, at).ok_or_else(|| self.unexpected("a whole number"))?;
        self.take();
        number
    }

    /// Whether a list ends here. Essence tools print it with its domain: `[4, 1; int(1..2)]`.
    fn ends_list(&mut self) -> bool {
        if self.accept("int") {
            while !matches!(self.take().kind, Kind::Close | Kind::End) {}
        }
        self.accept("] )")
    }

    /// `letting n = 8`, `n = 8;` and JSON's `"n": 8`.
    fn assignments(&mut self) -> Parsed<Instance> {
        if self.accept("language") {
            self.tokens.take_line();
        }
        let is_json = self.accept("{");
        while if is_json { !self.accept("}") } else { self.peek().kind != Kind::End } {
            self.accept("letting");
            let name = self.name("a name such as `n`")?;
            if !self.accept("be") && self.peek().gap & SET == 0 {
                return Err(self.unexpected(&format!("`=` after {}", quoted(name.text))));
            }
            self.assignment(name)?;
        }
        let is_closed = self.tokens.text.trim_end().ends_with(';')
            || self.fields.iter().any(|field| field.2 > 0);
        match self.peek().kind {
            Kind::End if is_closed => self.interpret((!is_json).into()),
            _ if is_closed => Err(self.unexpected("nothing more")),
            _ => Err(self.unexpected("a list: `init`, `blocks`, `diags` or `row`")),
        }
    }

    fn assignment(&mut self, name: Token<'a>) -> Parsed<()> {
        let unknown = || {
            let (found, names) = (quoted(name.text), NAMES.replace(' ', ", "));
            Fault::new(name.at, format!("unknown name {found}; the names are {names}"))
        };
        let rest = self.tokens.text[self.tokens.at..].trim_start_matches('"');
        let rest = rest.trim_start_matches(|c: char| c.is_whitespace() || ":=".contains(c));
        let mut texts = serde_json::Deserializer::from_str(rest).into_iter::<String>();
        // A label does no harm, but a misspelt list would lose its squares.
        let is_label = rest.starts_with('"') && !is_among(name.text, NAMES);
        if is_label && texts.next().is_some_and(|text| text.is_ok()) {
            self.tokens.at = self.tokens.text.len() - rest.len() + texts.byte_offset();
            let is_news = !is_among(name.text, "name label") && self.warnings.is_empty();
            self.warnings.extend(is_news.then(unknown));
            return Ok(());
        } else if self.field(name.text).is_some() {
            return fail(name.at, format!("{} is given twice", quoted(name.text)));
        }
        let mut by_depth = ["n numdiags m", "row col", "init blocks diags"].into_iter();
        let depth = by_depth.position(|names| is_among(name.text, names)).ok_or_else(unknown)?;
        let mut numbers = Vec::new();
        match depth {
            0 => numbers.push(self.number()?),
            _ => self.expect("[", "a list")?,
        }
        while depth > 0 && !self.ends_list() {
            if depth == 2 {
                self.expect("[ (", &format!("a bracket, since `{}` lists pairs", name.text))?;
                numbers.push(self.number()?);
            }
            numbers.push(self.number()?);
            if depth == 2 && !self.ends_list() {
                return Err(self.unexpected("a bracket after a pair of numbers"));
            }
        }
        self.fields.push(Field(name, numbers, depth));
        Ok(())
    }

    fn field(&self, name: &str) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.0.text.eq_ignore_ascii_case(name))
    }

    fn interpret(&mut self, blocks_base: i64) -> Parsed<Instance> {
        let size = self.field("n").map(|field| field.1[0]);
        let empty = empty_board(size.ok_or_else(|| self.unexpected("the size `n`"))?)?;
        let (n, get) = (empty.n(), |name| self.field(name).map_or(&[][..], |field| &field.1));
        let (rows, columns, diagonals) = (get("row"), get("col"), get("diags").as_chunks().0);
        for (count, name, len) in [("numdiags", "diags", diagonals.len()), ("m", "row", rows.len())]
        {
            if let &[(value, at)] = get(count)
                && value != len as i64
            {
                return fail(at, format!("`{count}` is {value}, but `{name}` lists {len}"));
            }
        }
        if let Some(&(_, at)) = rows.get(columns.len()).or(columns.get(rows.len())) {
            let (rows, columns) = (rows.len(), columns.len());
            return fail(at, format!("`row` lists {rows} numbers, but `col` lists {columns}"));
        }
        let listed = Vec::from_iter(rows.iter().zip(columns).flat_map(|(&a, &b)| [a, b]));
        let blocked = [squares(get("blocks"), blocks_base, n)?, squares(&listed, 1, n)?].concat();
        let diagonals = diagonals.iter().map(|&[number, kind]| {
            let number = within(number, "diagonal", 0, 2 * n as i64 - 2)?;
            Ok(Diagonal::from_numbered([number, within(kind, "diagonal kind", 0, 1)?], n))
        });
        let diagonals: Vec<_> = diagonals.collect::<Parsed<_>>()?;
        let instance = with_squares(empty, squares(get("init"), 0, n)?, blocked)?;
        instance.with_excluded(diagonals).map_err(|error| Fault::new(0, error))
    }

    fn facts(&mut self, given: Option<usize>) -> Parsed<Instance> {
        let (mut size, mut ranges, mut queens, mut blocks) = (None, vec![], vec![], vec![]);
        while self.peek().kind != Kind::End {
            let name = self.name("a fact such as `block(1,2).`")?;
            let is_fact = name.text.starts_with(char::is_alphabetic) && self.accept("(");
            match name.text.to_ascii_lowercase().as_str() {
                "block" if is_fact => blocks.extend([self.number()?, self.number()?]),
                "queen" if is_fact => queens.extend([self.number()?, self.number()?]),
                "board" if is_fact && size.is_none() => size = Some(self.number()?),
                "num" if is_fact => {
                    let Token { text, at, .. } = self.take();
                    let (first, last) = text.split_once("..").unwrap_or((text, text));
                    let range = self.value(first, at).zip(self.value(last, at));
                    let expected = || Fault::new(at, "expected a number, or a range such as 1..8");
                    let (first, last) = range.ok_or_else(expected)?;
                    ranges.push((first?, last?));
                }
                "#const" if self.fields.len() < 100 => {
                    let constant = Field(self.take(), vec![self.number()?], 0);
                    self.fields.push(constant);
                }
                // These change what is shown, and not what is true.
                "#show." => continue,
                "#show" | "#defined" => {
                    let mut last = self.take();
                    while !last.text.ends_with('.')
                        && last.kind != Kind::End
                        && self.peek().gap & STOP == 0
                    {
                        last = self.take();
                    }
                    if last.text.ends_with('.') {
                        continue;
                    }
                }
                "#program" if self.accept("base.") => continue,
                _ => {
                    let advice = match name.text.starts_with('#') {
                        true => "is not followed; put all the facts in this file",
                        false => "is unexpected; the facts are board (once), num, block and queen",
                    };
                    return fail(name.at, format!("{} {advice}", quoted(name.text)));
                }
            }
            if is_fact {
                self.expect(")", "`)`")?;
            }
            if self.peek().gap & STOP == 0 && !self.accept(".") {
                return Err(self.unexpected("`.` to end the fact"));
            }
        }
        ranges.sort_unstable();
        let mut reached = (0, 0);
        for ((first, at), last) in ranges {
            let next = reached.0 + 1;
            if !(1..=next).contains(&first) {
                return fail(
                    at,
                    format!("`num` must run from 1 with no gap, so {next} comes next"),
                );
            }
            reached = reached.max(last);
        }
        let size = match (size, reached) {
            (Some((n, at)), (last @ 1.., _)) if n != last => {
                return fail(at, format!("the board is {n}, but `num` ends at {last}"));
            }
            (Some(size), _) | (_, size @ (1.., _)) => size,
            _ => {
                let unknown = || self.unexpected("the size, as `board(N).`").with(Remedy::GiveSize);
                (given.ok_or_else(unknown)? as i64, 0)
            }
        };
        let empty = empty_board(size)?;
        let n = empty.n();
        with_squares(empty, squares(&queens, 1, n)?, squares(&blocks, 1, n)?)
    }
}

fn with_squares(empty: Instance, queens: Vec<Square>, blocked: Vec<Square>) -> Parsed<Instance> {
    let instance = empty.with_queens(queens).and_then(|instance| instance.with_blocked(blocked));
    instance.map_err(|error| Fault::new(0, error))
}

fn empty_board((n, at): Number) -> Parsed<Instance> {
    let n = usize::try_from(n).map_err(|_| Fault::new(at, "n is negative"))?;
    Instance::new(n).map_err(|error| Fault::new(at, error))
}

fn squares(numbers: &[Number], base: i64, n: usize) -> Parsed<Vec<Square>> {
    let index = |number, what| Ok((within(number, what, base, base + n as i64 - 1)? - base) as u32);
    let square = |&[row, column]: &[Number; 2]| {
        Ok(Square::new(index(row, "row")?, index(column, "column")?))
    };
    numbers.as_chunks().0.iter().map(square).collect()
}

fn within((value, at): Number, what: &str, low: i64, high: i64) -> Parsed<i64> {
    let message =
        || format!("there is no {what} {value}: in this list they run from {low} to {high}");
    if (low..=high).contains(&value) { Ok(value) } else { fail(at, message()) }
}
