use std::time::Duration;

use queenside::count::{Algorithm, Counter, Plan};
use queenside::sample::{Sampler, Sampling};
use queenside::{Control, Error};

#[test]
fn the_forecast_carries_the_samplers_total() {
    let (sampling, control) = (Sampling::Units(300), Control::new());
    let (total, _) = Counter::new(20).estimate(sampling, 1, &control).unwrap();
    assert_eq!(total, Sampler::new(20).unwrap().seed(1).estimate(sampling, &control).unwrap());
}

#[test]
fn every_way_forecasts_work_that_grows_with_the_board() {
    for plan in [Plan::One, Plan::Two, Plan::Three] {
        for method in [Algorithm::Halves, Algorithm::Pairs] {
            let [small, large] = [16, 20].map(|n| {
                let counter = Counter::new(n).plan(plan).method(method);
                counter.estimate(Sampling::Units(400), 1, &Control::new()).unwrap().1
            });
            let growth = large.half_solutions / small.half_solutions;
            assert!((100.0..1000.0).contains(&growth), "{method}, plan {plan}: {growth}");
            assert!(large.seconds_low < large.seconds && large.seconds < large.seconds_high);
            assert_eq!(large.plan, Some(plan));
        }
    }
}

#[test]
fn no_time_at_all_still_gives_an_estimate() {
    let (total, forecast) =
        Counter::new(16).estimate(Sampling::Time(Duration::ZERO), 1, &Control::new()).unwrap();
    assert!(total.samples >= 2 && total.relative_error > 0.0 && forecast.core_seconds > 0.0);
}

#[test]
fn a_forecast_ends_at_the_time_limit() {
    let control = Control::new().time_limit(Duration::from_millis(50));
    let ended = Counter::new(32).estimate(Sampling::Units(1 << 20), 1, &control);
    assert!(matches!(ended, Err(Error::TimedOut)), "{ended:?}");
}
