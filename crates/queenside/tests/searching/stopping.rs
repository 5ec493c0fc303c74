use std::time::Duration;

use queenside::find::{Method, Product};
use queenside::{Control, Error, Outcome, Reason};

#[test]
fn an_inner_time_limit_never_extends_an_outer_one() {
    for (outer, inner) in [
        (Duration::ZERO, Duration::from_secs(3600)),
        (Duration::ZERO, Duration::MAX),
        (Duration::MAX, Duration::ZERO),
    ] {
        let control = Control::new().time_limit(outer).time_limit(inner);
        assert!(matches!(control.check(), Err(Error::TimedOut)));
    }
}

#[test]
fn a_large_board_by_formula_heeds_its_control() {
    let (late, cancelled) = (Control::new().time_limit(Duration::ZERO), Control::new());
    cancelled.cancel();
    for method in [Method::Construct, Method::Product(Product::default())] {
        let outcome = method.run(3_000_000, &late).unwrap().outcome;
        assert!(matches!(outcome, Outcome::GaveUp(why) if why.reason == Reason::TimeLimit));
        assert!(matches!(method.run(3_000_000, &cancelled), Err(Error::Cancelled)));
        assert!(method.run(3_000_000, &Control::new()).unwrap().outcome.solution().is_some());
    }
}
