//! Counts under other rules, and symmetric ones, against terms of the OEIS.

use queenside::Control;
use queenside::board::{Piece, Rules, Size, Turn};
use queenside::count::{Algorithm, Counter};

fn agrees(terms: &[u128], counter: impl Fn(usize) -> Counter) {
    let counts = (1..=terms.len()).map(|n| counter(n).total(&Control::new()).unwrap());
    assert_eq!(Vec::from_iter(counts), terms);
}

#[test]
fn a032522_half_turns() {
    let terms = [
        1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000, 8152, 18104, 44184, 144620,
        375664, 1250692, 3581240, 11675080, 34132592,
    ];
    agrees(&terms, |n| Counter::new(n).symmetric(Turn::Half));
    agrees(&terms[..18], |n| Counter::new(n).symmetric(Turn::Half).method(Algorithm::Backtrack));
}

#[test]
fn a033148_quarter_turns() {
    let terms = [
        1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64, 128, 0, 0, 480, 704, 0, 0, 3328, 3264, 0,
        0, 32896, 43776, 0, 0, 406784, 667904, 0, 0, 5845504, 8650752, 0, 0, 77184000, 101492736,
        0, 0, 1261588480, 1795233792,
    ];
    agrees(&terms, |n| Counter::new(n).symmetric(Turn::Quarter));
    agrees(&terms[..29], |n| Counter::new(n).symmetric(Turn::Quarter).method(Algorithm::Backtrack));
}

#[test]
fn a051223_superqueens() {
    agrees(&[1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 44, 156, 1876, 5180, 32516], |n| {
        Counter::new(Rules::new(n).with_piece(Piece::Superqueen))
    });
}

#[test]
fn a099152_semiqueens() {
    agrees(&[1, 1, 3, 7, 23, 83, 405, 2113, 12657, 82297, 596483], |n| {
        Counter::new(Rules::new(n).with_piece(Piece::Semiqueen))
    });
}

#[test]
fn a269133_rectangles() {
    let terms = [12, 110, 756, 4080, 16852, 52856, 120104, 195270, 222720, 160964, 68264, 14200];
    agrees(&terms, |rows| Counter::new(Rules::new(Size { rows, columns: 12 })));
    agrees(&terms, |columns| Counter::new(Rules::new(Size { rows: 12, columns })));
}

#[test]
fn a348129_fewer_queens() {
    agrees(&[100, 3480, 54400, 412596, 1535440, 2716096, 2119176, 636524, 56832, 724], |pieces| {
        Counter::new(Rules::new(10).with_pieces(pieces))
    });
}
