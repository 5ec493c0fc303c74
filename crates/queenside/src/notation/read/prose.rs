//! The text round the boards. It is passed over only if it could not be a board or a clue.

use super::token::is_among;

/// Words that say that a board follows, and not whose it is.
const OF_BOARDS: &str = "after answer array before best board column columns configuration fen \
    final initial input output placement position positions puzzle q qs queen queens result \
    results row solution start state";
/// Words of the headers and figures that stand beside boards.
const OF_FIGURES: &str = "backtracks class conflicts count date explanation fitness generation id \
    iterations models n name nodes note score seed size solutions status steps time total year \
    code correct elapsed ms seconds valid";

pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty())
}

fn numbers(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|letter: char| !letter.is_ascii_digit()).filter(|number| !number.is_empty())
}

pub fn names_a_figure(label: &str) -> bool {
    words(label).any(|word| is_among(word, OF_FIGURES))
}

fn is_common(label: &str) -> bool {
    names_a_figure(label) || words(label).any(|word| is_among(word, OF_BOARDS))
}

/// Whether a label may say whose board it is.
pub fn is_name(label: &str) -> bool {
    (1..=4).contains(&words(label).take(5).count()) && !is_common(label)
}

/// Whether a line beside the squares of a partial board may be one more, mistyped.
pub fn could_be_clue(line: &str) -> bool {
    let is_short = words(line).next().is_some() && words(line).all(|word| word.len() < 3);
    let is_title = is_common(line) || line.split_once('x').is_some_and(|(n, m)| n == m);
    (is_short || numbers(line).next().is_some()) && !is_title || names_a_square(line)
}

pub fn names_a_square(line: &str) -> bool {
    numbers(line).count() == 2 && words(line).any(|word| is_among(word, "row column col"))
}

/// Whether a label says no more than that the squares after it are to stay empty.
pub fn calls_blocked(label: &str) -> bool {
    let is_ban = |word| is_among(word, "block blocks blocked forbidden excluded not");
    let is_noun = |word| is_among(word, "the square squares cell cells on");
    // `Block 2` only numbers a board.
    let is_bare = words(label).all(|word| is_ban(word) || is_noun(word));
    is_bare && words(label).any(is_ban) && numbers(label).next().is_none()
}

/// Whether a line beside digit strings such as `15863724` may be one more, mistyped.
pub fn could_be_digits(line: &str, n: usize) -> bool {
    let digits = line.chars().filter_map(|letter| letter.to_digit(10));
    let different = digits.fold(0_u16, |seen, digit| seen | 1 << digit).count_ones() as usize;
    different + 1 >= n.max(5) && !names_a_figure(line)
}

/// Whether a line repeats a word or two, as `2 to 4 to 1 to 3` and `no yes no no` do.
pub fn could_be_board(line: &str) -> bool {
    let mut distinct: Vec<_> = words(line).take(64).collect();
    let (all, numbers) =
        (distinct.len(), numbers(line).take(64).filter_map(|number| number.parse::<u32>().ok()));
    distinct.sort_unstable();
    distinct.dedup();
    let is_header = numbers.clone().zip(numbers.clone().skip(1)).all(|(a, b)| a + 1 == b);
    let is_decimal = |three: &[u8]| matches!(three, [b'0'..=b'9', b'.', b'0'..=b'9']);
    let is_small = numbers.clone().max() < Some(100) && !line.as_bytes().windows(3).any(is_decimal);
    match numbers.count() {
        0 => all > 3 && distinct.len() < 3,
        count => count > 3.max(distinct.len() + 1) && is_small && !is_header,
    }
}

/// The size that a line such as `n = 8` states.
pub fn size(line: &str) -> Option<usize> {
    let value =
        line.trim_start().strip_prefix(['n', 'N'])?.trim_start().strip_prefix(['=', ':'])?;
    value.trim().trim_end_matches([';', ':']).parse().ok()
}

/// A label without the signs round it.
pub fn trimmed(label: &str) -> &str {
    let is_filler = |sign: char| sign.is_whitespace() || "\"'`|,;:[]{}(#*\u{feff}".contains(sign);
    let label = label.trim_start_matches(|sign| is_filler(sign) || sign == ')');
    let bare = label.trim_end_matches(|sign| is_filler(sign) || "=->".contains(sign));
    // `Ada [late]` closes a bracket of its own.
    let is_closed = bare.contains('[') && label[bare.len()..].starts_with(']');
    let label = &label[..bare.len() + usize::from(is_closed)];
    if label.contains(char::is_alphanumeric) { label } else { "" }
}

/// How a board was headed, by which a line is known to lack one.
#[derive(Clone, Default)]
pub struct Heading {
    pub text: String,
    /// The sign between it and a board on its own line. `None` for a title above the board.
    pub sign: Option<char>,
}

impl Heading {
    pub fn inline(label: &str) -> Self {
        let sign = label.trim_end_matches([' ', '"', '\'', '[', '(', '{']).chars().next_back();
        Self { text: trimmed(label).into(), sign: sign.filter(|sign| !sign.is_alphanumeric()) }
    }

    /// Whether `line` starts as this did: `Board 2` after `Board 1`, or `Bob:` after `Alice:`.
    /// Returns its heading and the rest.
    pub fn finds_like<'a>(&self, line: &'a str, starts_paragraph: bool) -> Option<[&'a str; 2]> {
        let (head, rest) = match self.sign {
            Some(sign) => line.trim_start_matches(sign).split_once(sign)?,
            None => line.split_once(':').unwrap_or((line, "")),
        };
        let (head, own, rest) = (trimmed(head), self.text.as_str(), trimmed(rest));
        let stem = |text| words(text).filter(|word: &&str| word.len() > 1);
        // A single letter numbers a board too.
        let is_lettered = |text| stem(text).count() + 1 == words(text).count().max(2);
        let is_numbered =
            |text| numbers(text).next().is_some() || is_lettered(text) && words(text).count() > 1;
        let is_series = is_numbered(head) && is_numbered(own) && stem(head).eq(stem(own));
        let is_whole = |word: &str| word.bytes().all(|digit| digit.is_ascii_digit());
        let later = rest.split([' ', ',']).skip(usize::from(!is_whole(rest) || rest.len() < 4));
        let is_list = later.filter(|word| !word.is_empty()).any(is_whole);
        let is_figure = rest.starts_with(char::is_numeric) && !is_list;
        let is_roster =
            is_name(head) && is_name(own) && self.sign.map_or(starts_paragraph, |_| !is_figure);
        (head != own && (is_series || is_roster)).then_some([head, rest])
    }
}
