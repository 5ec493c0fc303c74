//! A board or a clue that is damaged, or added, never leaves the old answer in silence.

use std::num::NonZeroUsize;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use queenside::board::{Placement, Status};
use queenside::notation::{Item, Reader};
use queenside::solutions;
use queenside::{Control, board::Solution};

use crate::seeded;

/// How a notation is written: what stands before, between and after its queens, and each queen.
///
/// `R` and `C` are its row and column from 1, `r` and `c` from 0, `S` its square, `G` its row of a
/// grid and `F` of a FEN. `N` is the size and `K` the board's number. Each is written as `<R>`.
type Notation = [&'static str; 4];

const BOARDS: &[Notation] = &[
    ["", "<C>", " ", "\n"],
    ["", "<c>", ",", "\n"],
    ["", "<C>", "\n", "\n\n"],
    ["", "<C>", "", "\n"],
    ["[", "<c>", ", ", "]\n"],
    ["Solution <K>: ", "<C>", " ", "\n"],
    ["<K>. ", "<C>", " ", "\n"],
    ["Qs = [", "<C>", ",", "] ;\n"],
    ["q = array1d(1..<N>, [", "<C>", ", ", "]);\n----------\n"],
    ["{\"n\":<N>,\"columns\":[", "<c>", ",", "]}\n"],
    ["", "<S>", " ", "\n"],
    ["", "<S>", "\n", "\n\n"],
    ["", "(<R>,<C>)", " ", "\n"],
    ["[", "(<r>, <c>)", ", ", "]\n"],
    ["", "<R> <C>", "\n", "\n\n"],
    ["Answer: <K>\n", "queen(<R>,<C>)", " ", "\n"],
    ["[", "<R>/<C>", ",", "]\n"],
    ["[", "Q_<R> = <C>", ",\n ", "]\n"],
    ["", "Row <R>: column <C>", "\n", "\n\n"],
    ["", "<F>", "/", "\n"],
    ["", "<G>", "\n", "\n\n"],
    ["Solution <K>\n", "<G>", "\n", "\n"],
    ["[", "\"<G>\"", ",", "]\n"],
];

const CLUES: &[Notation] = &[
    ["", "<S>", " ", "\n"],
    ["", "<S>", "\n", "\n"],
    ["", "(<R>,<C>)", " ", "\n"],
    ["", "<R> <C>", "\n", "\n"],
    ["row,column\n", "<R>,<C>", "\n", "\n"],
    ["", "Row <R>: column <C>", "\n", "\n"],
    ["board(<N>).\n", "queen(<R>,<C>).", "\n", "\n"],
    ["letting n = <N>\nletting init = [", "[<r>,<c>]", ", ", "]\n"],
    ["{\"n\":<N>,\"init\":[", "[<r>,<c>]", ",", "]}\n"],
    ["{\"n\":<N>,\"queens\":[", "[<r>,<c>]", ",", "]}\n"],
];

/// What may become of the text of one queen, which is `{}`. `<moved>` is that queen on another column.
const SLIPS: &[&str] =
    &["", "<moved>", "{}?", "{}x", "z{}", "{} (fixed)", "oops", "??", "{}{}", "{} {}"];

const CLUE_SLIPS: &[&str] = &[
    "{}?",
    "{}x",
    "z{}",
    "{} (fixed)",
    "oops",
    "??",
    "{}{}",
    "{} {}",
    "{} is given",
    "Then {}",
    "{}:",
    "\u{421}{}",
    "{} (blocked)",
    "No queen on {}",
    "Obstacles: {}",
    "Squares to block (1): {}",
    "Forbidden\n{}",
];

fn queens([_, queen, ..]: Notation, columns: &[u32]) -> Vec<String> {
    let n = columns.len();
    let spell = |(row, &column): (usize, &u32)| {
        let (left, right) = (column as usize, n - 1 - column as usize);
        let run = |len: usize| if len == 0 { String::new() } else { len.to_string() };
        queen
            .replace("<R>", &(row + 1).to_string())
            .replace("<C>", &(column + 1).to_string())
            .replace("<r>", &row.to_string())
            .replace("<c>", &column.to_string())
            .replace("<S>", &format!("{}{}", char::from(b'a' + column as u8), n - row))
            .replace("<G>", &format!("{}Q{}", ".".repeat(left), ".".repeat(right)))
            .replace("<F>", &format!("{}Q{}", run(left), run(right)))
    };
    columns.iter().enumerate().map(spell).collect()
}

fn joined([before, _, between, after]: Notation, n: usize, k: usize, queens: &[String]) -> String {
    let before = before.replace("<N>", &n.to_string()).replace("<K>", &(k + 1).to_string());
    format!("{before}{}{after}", queens.join(between))
}

/// The boards of a text, if it passes as all solutions.
fn passed(text: &str) -> Option<Vec<Placement>> {
    let is_solution = |board: &Placement| board.verify().status == Status::Solution;
    Reader::new().read_all(text).map(|board| board.ok().filter(is_solution)).collect()
}

/// The completions of the clues in a text, unless it is refused.
fn completions(n: usize, text: &str) -> Option<u128> {
    let instance = Item::only(Reader::new().n(n).instances(text)).value.ok()?;
    Some(instance.count(&Control::new().threads(NonZeroUsize::MIN)).unwrap())
}

fn some_solutions() -> impl Strategy<Value = Vec<Vec<u32>>> {
    (5_usize..10).prop_flat_map(|n| {
        let all = solutions(n).unwrap().map(|solution| solution.columns().to_vec());
        prop::collection::vec(select(Vec::from_iter(all)), 1..4)
    })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_damaged_board_does_not_pass(
        boards in some_solutions(),
        notation in select(BOARDS),
        slip in select(SLIPS),
        (which, place) in any::<(Index, Index)>(),
    ) {
        let n = boards[0].len();
        let text = |spelt: &[Vec<String>]| {
            String::from_iter(spelt.iter().enumerate().map(|(k, own)| joined(notation, n, k, own)))
        };
        let mut spelt = Vec::from_iter(boards.iter().map(|board| queens(notation, board)));
        let old = Vec::from_iter(boards.iter().map(|board| crate::board(board)));
        prop_assert_eq!(passed(&text(&spelt)), Some(old.clone()), "{}", text(&spelt));

        let (which, place) = (which.index(old.len()), place.index(n));
        let shifted = Vec::from_iter(boards[which].iter().map(|column| (column + 1) % n as u32));
        let slip = slip.replace("<moved>", &queens(notation, &shifted)[place]);
        spelt[which][place] = slip.replace("{}", &spelt[which][place]);
        let damaged = text(&spelt);
        if let Some(new) = passed(&damaged) {
            // A queen may be read in spite of a stray sign, and n - 1 may solve a smaller board.
            let is_read = slip.contains("{}") && new == old;
            let is_smaller = new.len() == old.len() && new[which].n() == n - 1;
            // Words make the first line a title, which is reported as one.
            let first = Reader::new().read_all(&damaged).items().next().unwrap();
            let is_title = which == 0 && first.skipped.iter().map(|title| &title.text).chain(&first.label).any(|title| title.contains(&slip.replace("{}", "")));
            prop_assert!(is_read || is_smaller || is_title && slip.contains(['o', 'f']), "{}", damaged);
        }
    }

    #[test]
    fn a_wrong_board_after_right_ones_does_not_pass(
        boards in some_solutions(),
        (notation, other) in (select(BOARDS), prop::option::of(select(BOARDS))),
        place in any::<Index>(),
    ) {
        let (n, other) = (boards[0].len(), other.unwrap_or(notation));
        let mut wrong = boards[0].clone();
        let row = place.index(n - 1);
        wrong[row] = wrong[row + 1];
        let spell = |(k, board): (_, &Vec<u32>)| joined(notation, n, k, &queens(notation, board));
        let text = String::from_iter(boards.iter().enumerate().map(spell))
            + &joined(other, n, boards.len(), &queens(other, &wrong));
        prop_assert_eq!(passed(&text), None, "{}", text);
    }

    #[test]
    fn a_clue_that_is_damaged_or_qualified_never_gives_another_count(
        boards in some_solutions(),
        notation in select(CLUES),
        slip in select(CLUE_SLIPS),
        (count, place) in (1_usize..4, any::<Index>()),
    ) {
        // The last row shows the base.
        let (n, board) = (boards[0].len(), &boards[0]);
        let rows = Vec::from_iter((0..count).chain([n - 1]));
        let all = queens(notation, board);
        let mut spelt = Vec::from_iter(rows.iter().map(|&row| all[row].clone()));
        let keeps = |other: &Solution| rows.iter().all(|&row| other.columns()[row] == board[row]);
        let expected = solutions(n).unwrap().filter(keeps).count() as u128;
        let text = joined(notation, n, 0, &spelt);
        prop_assert_eq!(completions(n, &text), Some(expected), "{}", text);

        let place = place.index(spelt.len());
        spelt[place] = slip.replace("{}", &spelt[place]);
        let damaged = joined(notation, n, 0, &spelt);
        // Words that call it blocked would give it another meaning, so only a refusal will do.
        let allowed = Some(expected).filter(|_| !slip.contains(['b', 'N']));
        prop_assert!([None, allowed].contains(&completions(n, &damaged)), "{}", damaged);
    }
}
