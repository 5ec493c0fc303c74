//! Maps, positions and symmetric lists, held against a plain listing.

use queenside::board::Symmetry;
use queenside::board::Turn;
use queenside::count::Counter;
use queenside::list::{Index, Listing};
use queenside::search::Search;
use queenside::{Control, board::Solution};

use crate::published;

fn all(n: usize) -> Vec<Solution> {
    Search::new(n).solutions().unwrap().collect()
}

fn listed(listing: Listing) -> impl Iterator<Item = Solution> {
    let mut boards = listing.boards(&Control::new()).unwrap();
    std::iter::from_fn(move || boards.try_next(&Control::new()).unwrap())
}

#[test]
fn a_map_tallies_the_listed_boards() {
    for n in 0..=13 {
        let mut tally = vec![vec![0; n]; n];
        for board in all(n) {
            tally.iter_mut().zip(board.columns()).for_each(|(row, &at)| row[at as usize] += 1);
        }
        assert_eq!(Counter::new(n).by_square(&Control::new()).unwrap(), tally, "n = {n}");
    }
}

#[test]
fn every_row_of_a_larger_map_adds_up_to_the_published_total() {
    for row in published(17).into_iter().skip(13) {
        let map = Counter::new(row.n).by_square(&Control::new()).unwrap();
        assert!(map.iter().all(|counts| counts.iter().sum::<u128>() == row.total), "{}", row.n);
    }
}

#[test]
fn positions_are_those_of_the_listing() {
    let control = Control::new();
    // From 15, the second row is counted by the colour split.
    for (n, step) in (0..=11).map(|n| (n, 1)).chain([(15, 99_991)]) {
        let (mut index, mut total) = (Index::new(n).unwrap(), 0);
        for (position, board) in (0..).zip(Search::new(n).solutions().unwrap()) {
            total += 1;
            if position % step == 0 {
                assert_eq!(index.solution(position, &control).unwrap(), board);
                assert_eq!(index.rank(&board, &control).unwrap(), position);
            }
        }
        assert_eq!(index.total(&control).unwrap(), total);
        assert!(index.solution(total, &control).unwrap_err().to_string().contains("past the end"));
    }
}

#[test]
fn a_list_goes_on_from_where_it_skipped_to() {
    let boards = all(13);
    for skip in [1, 20_000, 20_001, 55_555, boards.len() - 1] {
        let rest = listed(Listing::new(13).skip(skip as u128));
        assert!(rest.take(9000).eq(boards[skip..].iter().take(9000).cloned()), "{skip}");
    }
    let classes = Listing::new(8).fundamental(true);
    assert!(listed(classes.skip(10)).eq(listed(classes).skip(10)));
    let past = classes.skip(12).boards(&Control::new());
    assert!(matches!(past, Err(queenside::Error::PastTheEnd { position: 12, len: 12, .. })));
}

#[test]
fn symmetric_lists_are_the_boards_that_the_turn_keeps() {
    for n in 0..=13 {
        let boards = all(n);
        for (name, turn) in
            [(Turn::Half, Symmetry::HalfTurn), (Turn::Quarter, Symmetry::QuarterTurn)]
        {
            let kept = boards.iter().filter(|board| board.transformed(turn) == **board).cloned();
            assert!(listed(Listing::new(n).symmetric(name)).eq(kept), "n = {n}, {turn}");
        }
    }
}
