//! What no board can show in the time of a test: the widest sums, and faults. The `queenside` crate
//! holds this one's counts against its own.

use std::cell::Cell;
use std::time::Duration;

use crate::device::Memory;
use crate::pace::Pace;
use crate::product::{self, Unit};
use crate::{Colour, Error, Fan, Gpu, Piece, Pieces, Row, Side, Tally, Work, table};

/// One unit, in which each colour puts `width / 2` rooks on `width` columns: queens in rows so
/// placed that no diagonal tells more than a column does.
fn rooks(width: u32) -> Work {
    let row = Row { open: (1 << width) - 1, diagonal: 0, antidiagonal: 0 };
    let second = vec![vec![row; width as usize / 2]];
    let colour = Colour { first: vec![vec![]], second, columns: vec![0] };
    let (weights, ranks, limits) = (vec![1], vec![0; 1 << (width - 1)], vec![0]);
    Work { leading: colour.clone(), trailing: colour, width, weights, ranks, limits }
}

fn factorial(n: u128) -> u128 {
    (1..=n).product()
}

#[test]
fn places_number_the_sets_of_each_size_in_order() {
    for size in 0..=16 {
        let places = table::places(size);
        let place =
            |set: u32| (places[set as usize >> 8] >> 16) + (places[set as usize & 255] & 0xffff);
        assert!(table::sets(16, size).map(place).eq(0..table::entries(16, size) as u32));
    }
}

#[test]
fn the_pace_rises_only_on_work_done_and_falls_when_late() {
    let pace = Pace::default();
    let start = pace.rounds();
    pace.observe(10, Duration::from_millis(1));
    assert_eq!(pace.rounds(), start);
    pace.observe(start, Duration::ZERO);
    assert_eq!(pace.rounds(), 4 * start);
    pace.observe(start, Duration::from_secs(1));
    assert_eq!(pace.rounds(), start / 2);
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn rooks_fill_a_board_in_every_order() {
    let tally = Gpu::open(None).unwrap().count_halves(&rooks(10), || true).unwrap();
    assert_eq!(tally, Tally { solutions: factorial(10), half_solutions: 2 * 30_240 });
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn the_largest_counts_are_paired_exactly() {
    let (gpu, units, entries) = (Gpu::open(None).unwrap(), 19, table::entries(16, 8));
    let unit = |at| Unit { weight: u8::MAX, limit: 1, tables: [(at * entries) as u32; 2] };
    let (all, ranks) = (Vec::from_iter((0..units).map(unit)), &vec![0; entries]);
    let mixed = (0..(units * entries) as u32).map(|at| at.wrapping_mul(0x9e37_79b1));
    for counts in [vec![u32::MAX; units * entries], mixed.collect()] {
        let tables = [(); 2].map(|()| gpu.device.upload(&mut Memory::default(), &counts));
        let pairs = counts.chunks(entries).flat_map(|table| table.iter().zip(table.iter().rev()));
        let solutions = pairs.map(|(&a, &b)| 2 * 255 * u128::from(a) * u128::from(b)).sum();
        let half_solutions = counts.iter().map(|&count| 2 * u64::from(count)).sum();
        let tally = |half_solutions| {
            let tables =
                product::Tables { buffers: tables.each_ref(), stride: 1, ranks, half_solutions };
            product::tally(&gpu.device, &mut Default::default(), &all, &tables, &|| Ok(()))
        };
        assert_eq!(tally(half_solutions).unwrap(), Tally { solutions, half_solutions });
        assert!(matches!(tally(half_solutions + 1), Err(Error::Unfinished(_))));
    }
}

/// Mesa 22 is known to cut loops short. Any other driver may, or else must count rightly.
fn assert_caught_or_right(gpu: &Gpu, unbounded: crate::Result<Tally>, solutions: u128) {
    if gpu.adapter.driver.starts_with("llvmpipe Mesa 22.") {
        assert!(matches!(unbounded, Err(Error::Unfinished(_))), "{unbounded:?}");
    } else if !matches!(unbounded, Err(Error::Unfinished(_))) {
        assert_eq!(unbounded.unwrap().solutions, solutions);
    }
}

/// One item takes far more than 65,535 rounds, and in the second count a dispatch may run them all.
#[test]
#[ignore = "needs a GPU or lavapipe"]
fn a_driver_that_cuts_loops_short_is_caught() {
    let mut gpu = Gpu::open(None).unwrap();
    let mut work = rooks(14);
    // Eight rows, with one column in the first: a single item, of 11! / 4! half-solutions.
    let row = work.leading.second[0][0];
    work.leading.second[0].insert(0, Row { open: 1, ..row });
    work.trailing.second[0].pop();
    work.trailing.second[0].iter_mut().for_each(|row| row.open = 0b111_1110);
    work.leading.second[0].iter_mut().skip(1).for_each(|row| row.open &= !0b110);
    let solutions = factorial(6) * factorial(7);
    assert_eq!(gpu.count_halves(&work, || true).unwrap().solutions, solutions);

    (gpu.tuning.least_rounds, gpu.tuning.rounds) = (1 << 20, 1 << 20);
    let unbounded = gpu.count_halves(&work, || true);
    assert_caught_or_right(&gpu, unbounded, solutions);
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn a_device_lost_at_any_moment_is_an_error() {
    for moment in [0, 1, 2, 5] {
        let (mut gpu, checks) = (Gpu::open(None).unwrap(), Cell::new(0));
        (gpu.tuning.least_rounds, gpu.tuning.rounds) = (16, 16);
        let result = gpu.count_halves(&rooks(10), || {
            if checks.replace(checks.get() + 1) == moment {
                gpu.device.lose();
            }
            true
        });
        assert!(matches!(result, Err(Error::Device(_))), "{moment}: {result:?}");
    }
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn a_stopped_count_leaves_nothing_behind() {
    let (gpu, checks) = (Gpu::open(None).unwrap(), Cell::new(0));
    let result = gpu.count_halves(&rooks(16), || checks.replace(checks.get() + 1) < 20);
    assert!(matches!(result, Err(Error::Stopped)), "{result:?}");
    assert_eq!(gpu.count_halves(&rooks(8), || true).unwrap().solutions, factorial(8));
}

/// One unit whose first quarters each put `rooks` rooks on their columns. The last pair of each
/// colour then has four other columns, in rows too far apart for a diagonal.
fn rooks_and_pairs(rooks: usize) -> Pieces {
    let row = |line| Row { open: u32::MAX, diagonal: line, antidiagonal: line };
    let fans = vec![Fan { stem: Vec::new(), lanes: vec![[row(16), row(24)]] }];
    let side = Side { columns: (1 << rooks) - 1, firsts: vec![vec![row(0); rooks]], fans };
    let piece = Piece { sides: [side.clone(), side], weights: vec![1], limit: 0 };
    Pieces { width: 4, ranks: vec![0; 6], pieces: vec![piece] }
}

/// The lists of 9! nodes take one invocation far more than 65,535 iterations, unless they are split.
#[test]
#[ignore = "needs a GPU or lavapipe"]
fn pairs_catch_a_driver_that_cuts_loops_short() {
    let (mut gpu, work) = (Gpu::open(None).unwrap(), rooks_and_pairs(9));
    let solutions = 6 * (2 * factorial(9)).pow(2);
    assert_eq!(gpu.count_pairs(&work, || true, drop).unwrap().solutions, solutions);

    gpu.tuning.longest = 1 << 20;
    let was_caught = Cell::new(false);
    match gpu.count_pairs(&work, || true, |_| was_caught.set(true)) {
        // It went on without subgroups.
        Ok(tally) if was_caught.get() => assert_eq!(tally.solutions, solutions),
        unbounded => assert_caught_or_right(&gpu, unbounded, solutions),
    }
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn pairs_stop_or_lose_the_device_at_any_moment() {
    for moment in [0, 1, 2, 4] {
        let (gpu, checks, work) = (Gpu::open(None).unwrap(), Cell::new(0), rooks_and_pairs(5));
        let is_now = || checks.replace(checks.get() + 1) == moment;
        assert!(matches!(gpu.count_pairs(&work, || !is_now(), drop), Err(Error::Stopped)));
        assert_eq!(gpu.count_pairs(&work, || true, drop).unwrap().solutions, 6 * 240 * 240);
        checks.set(0);
        let result = gpu.count_pairs(
            &work,
            || {
                if is_now() {
                    gpu.device.lose();
                }
                true
            },
            drop,
        );
        assert!(matches!(result, Err(Error::Device(_))), "{moment}: {result:?}");
    }
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn a_panic_in_a_poll_is_an_error_from_then_on() {
    let gpu = Gpu::open(None).unwrap();
    let polled = gpu.device.without_panic(|| std::panic::panic_any(String::from("it is\n lost")));
    assert!(matches!(polled, Err::<(), _>(Error::Device(cause)) if cause == "it is lost"));
    assert!(matches!(gpu.count_halves(&rooks(8), || true), Err(Error::Device(_))));
}
