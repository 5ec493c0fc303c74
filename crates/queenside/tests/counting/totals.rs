use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use queenside::board::{Rules, Surface, Turn};
use queenside::count::{Algorithm, Classes, Counter, Kernel, Plan};
use queenside::{Control, Error};

use crate::published;

#[test]
fn every_kernel_gives_the_published_totals_and_classes() {
    for kernel in Kernel::available() {
        for row in published(16) {
            let classes = Counter::new(row.n).kernel(kernel).classes(&Control::new()).unwrap();
            assert_eq!(classes.total(), row.total, "{kernel}, n = {}", row.n);
            assert_eq!(classes.fundamental(), row.fundamental, "{kernel}, n = {}", row.n);
            let [ones, twos, fours, eights] = classes.by_size().map(|(_, count)| count);
            assert_eq!((ones, twos), (u128::from(row.n == 1), row.classes_of_2));
            assert_eq!((Some(fours), Some(eights)), (row.classes_of_4, row.classes_of_8));
        }
    }
}

#[test]
fn either_method_gives_the_published_totals_on_every_plan() {
    for kernel in Kernel::available() {
        for (method, plan) in [Algorithm::Halves, Algorithm::Pairs]
            .into_iter()
            .flat_map(|method| [Plan::One, Plan::Two, Plan::Three].map(|plan| (method, plan)))
        {
            let total = |n| {
                Counter::new(n)
                    .kernel(kernel)
                    .method(method)
                    .plan(plan)
                    .total(&Control::new())
                    .unwrap()
            };
            assert_eq!(total(0), 1);
            for row in published(16).into_iter().filter(|row| plan.check(row.n).is_ok()) {
                assert_eq!(
                    total(row.n),
                    row.total,
                    "{method} on {kernel}, plan {plan}, n = {}",
                    row.n
                );
            }
        }
    }
}

#[test]
fn shared_shifts_give_the_published_total_of_n_18() {
    let total = Counter::new(18).plan(Plan::Three).total(&Control::new()).unwrap();
    assert_eq!(total, published(18).into_iter().last().unwrap().total);
}

#[test]
fn the_default_plan_depends_on_the_size_alone() {
    let folder = tempfile::tempdir().unwrap();
    for (n, plan) in [(21, Plan::One), (23, Plan::Two), (32, Plan::Three)] {
        let plain = Counter::new(n);
        for counter in [
            plain.clone().ledger(folder.path().join("new")),
            plain.clone().method(Algorithm::Halves),
            plain.clone().method(Algorithm::Pairs),
            plain.clone().kernel(Kernel::Gpu),
        ] {
            assert_eq!(counter.settled_plan(), Some(plan), "{counter:?}");
        }
        assert_eq!(on_torus(n).settled_plan(), None);
    }
}

#[test]
fn published_totals_give_the_published_classes() {
    for row in published(21) {
        let classes = Classes::from_total(row.n, row.total, &Control::new()).unwrap();
        assert_eq!(classes.fundamental(), row.fundamental);
        assert_eq!(classes.by_size()[1], (2, row.classes_of_2));
    }
}

#[test]
fn a_wrong_total_leaves_no_whole_number_of_classes() {
    for total in [0, 91, 93, 96] {
        assert!(matches!(Classes::from_total(8, total, &Control::new()), Err(Error::SelfCheck(_))));
    }
}

#[test]
fn backtracking_gives_the_published_totals() {
    for row in published(13) {
        let counter = Counter::new(row.n).method(Algorithm::Backtrack);
        assert_eq!(counter.total(&Control::new()).unwrap(), row.total);
        let counter = on_torus(row.n).method(Algorithm::Backtrack);
        assert_eq!(counter.total(&Control::new()).unwrap(), row.toroidal);
    }
}

fn on_torus(n: usize) -> Counter {
    Counter::new(Rules::new(n).with_surface(Surface::Torus))
}

#[test]
fn the_torus_gives_the_published_totals() {
    for row in published(19) {
        assert_eq!(on_torus(row.n).total(&Control::new()).unwrap(), row.toroidal);
    }
}

#[test]
fn the_empty_board_has_one_solution() {
    for method in [Algorithm::Colour, Algorithm::Backtrack] {
        let counter = Counter::new(0).method(method);
        assert_eq!(counter.classes(&Control::new()).unwrap().by_size()[0], (1, 1));
        assert_eq!(on_torus(0).method(method).total(&Control::new()).unwrap(), 1);
    }
}

#[test]
fn progress_rises_to_its_total_on_any_number_of_threads() {
    for threads in [1, 3, 16] {
        let reports = Arc::new(Mutex::new(Vec::new()));
        let sink = Arc::clone(&reports);
        let control = Control::new()
            .threads(NonZeroUsize::new(threads).unwrap())
            .on_progress(move |progress| sink.lock().unwrap().push(progress));
        assert_eq!(Counter::new(14).total(&control).unwrap(), 365_596);
        let reports = reports.lock().unwrap();
        assert!(reports.is_sorted_by_key(|progress| progress.done));
        assert_eq!(reports.last().map(|last| last.done), reports[0].total);
    }
}

#[test]
fn counts_that_would_take_years_can_be_stopped() {
    let huge = Counter::new(31);
    for counter in [
        huge.clone(),
        huge.clone().method(Algorithm::Halves),
        on_torus(31),
        Counter::new(Rules::new(31).with_pieces(9)),
        Counter::new(Rules::new(16).with_pieces(14)),
        Counter::new(41).symmetric(Turn::Half),
        Counter::new(84).symmetric(Turn::Quarter),
        huge.method(Algorithm::Backtrack),
    ] {
        let control = Control::new().time_limit(Duration::from_millis(50));
        assert!(matches!(counter.total(&control), Err(Error::TimedOut)));

        let control = Control::new();
        std::thread::scope(|scope| {
            let count = scope.spawn(|| counter.total(&control));
            std::thread::sleep(Duration::from_millis(50));
            control.cancel();
            assert!(matches!(count.join().unwrap(), Err(Error::Cancelled)));
        });
    }
}

#[test]
fn senseless_requests_are_refused() {
    let control = Control::new();
    assert!(matches!(queenside::count(33), Err(Error::TooLarge { limit: 32, .. })));
    let torus = on_torus(5);
    assert!(matches!(torus.kernel(Kernel::Portable).total(&control), Err(Error::Invalid(_))));
    let foreign = if cfg!(target_arch = "aarch64") { Kernel::Avx2 } else { Kernel::Neon };
    assert!(matches!(Counter::new(5).kernel(foreign).total(&control), Err(Error::Unavailable(_))));
}
