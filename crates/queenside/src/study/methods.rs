//! The methods study: every way to find one board, side by side.

use std::num::NonZeroUsize;
use std::time::Duration;

use web_time::Instant;

use super::{Cell, Chart, Design, Table, median, rows};
use crate::find::{Crossover, Genetic, Local, LocalSearch, Method, Product, Schedule, Strategy};
use crate::search::Order;
use crate::{Control, Error, Outcome, Result, threads};

const SHORT_RUN: Duration = Duration::from_millis(20);

/// Each entrant's name and method.
fn entrants(seed: u64) -> [(&'static str, Method); 13] {
    let ordered = |order| Method::Ordered { order, middle_out: false };
    let genetic = |crossover| Method::Genetic(Genetic::new(seed).crossover(crossover));
    let moving = |strategy| Method::LocalSearch(LocalSearch::new(strategy, seed));
    [
        ("construct", Method::Construct),
        ("product", Method::Product(Product::default())),
        ("backtrack", ordered(Order::Rows)),
        ("parity", Method::Parity),
        ("local", Method::Local(Local::new(seed))),
        ("genetic-penalty", genetic(Crossover::Penalty)),
        ("genetic-inherit", genetic(Crossover::Inherit)),
        ("first", Method::First { resume: Vec::new() }),
        ("fewest", ordered(Order::Fewest)),
        ("dlx", Method::DancingLinks),
        ("hill-climbing", moving(Strategy::HillClimbing { sideways: 0 })),
        ("min-conflicts", moving(Strategy::MinConflicts)),
        ("annealing", moving(Strategy::Annealing(Schedule::default()))),
    ]
}

fn is_random(method: &Method) -> bool {
    matches!(method, Method::Local(_) | Method::Genetic(_) | Method::LocalSearch(_))
}

fn runs_of(method: &Method, study: &Design) -> usize {
    if is_random(method) { study.runs } else { 1 }
}

pub(super) fn warning(study: &Design) -> Option<String> {
    let at_each_size: usize = entrants(0).iter().map(|(_, method)| runs_of(method, study)).sum();
    study.warning_of_hours(study.sizes.len() * at_each_size)
}

pub(super) fn study(study: &Design, control: &Control) -> Result<Table> {
    let columns = [
        ("n", "n"),
        ("method", "Method"),
        ("runs", "Runs"),
        ("solved", "Solved"),
        ("success_percent", "Success %"),
        ("median_work", "Median work"),
        ("unit", "Unit"),
        ("median_seconds", "Median time"),
    ];
    let all = entrants(0);
    let at_size = |&n| (0..all.len()).map(move |entrant| (n, entrant));
    let jobs: Vec<_> = study.sizes.iter().flat_map(at_size).collect();
    let rows = rows(&jobs, control, |(n, entrant), control| {
        // Other rows would count towards this one's time.
        threads::undisturbed(|| row(study, n, entrant, control))
    })?;

    let [fixed, random] = [false, true].map(|kind| {
        let of_kind = all.iter().filter(|(_, method)| is_random(method) == kind);
        Vec::from_iter(of_kind.map(|&(name, _)| Cell::Text(name)))
    });
    let seconds = study.time_per_run.as_secs_f64();
    let title = format!("Ways to find one solution, given {seconds} s a run");
    let reading = "Work and time are medians over the runs that solved the board. Times compare across \
                   methods, and work only within one. No runs: the method does not take that size.";
    let times = ["method", "n", "median_seconds"];
    let success = Chart { grid: true, ..Chart::linear("Runs solved, %") };
    Ok(Table::new(title, columns, rows, reading)
        .chart_groups(Chart::logarithmic("Seconds, fixed methods"), &fixed, times)
        .chart_groups(Chart::logarithmic("Seconds, random methods"), &random, times)
        .chart_groups(success, &[fixed, random].concat(), ["method", "n", "success_percent"]))
}

/// The least time that the clock can tell.
fn tick() -> Duration {
    let start = Instant::now();
    let mut readings = std::iter::repeat_with(|| start.elapsed());
    readings.find(|time| !time.is_zero()).unwrap_or_default()
}

fn row(study: &Design, n: usize, entrant: usize, control: &Control) -> Result<[Cell; 8]> {
    let (mut runs, mut works, mut times) = (0, Vec::new(), Vec::new());
    let (name, unseeded) = &entrants(0)[entrant];
    let tick = tick();
    for seed in study.seeds().take(runs_of(unseeded, study)) {
        let (_, method) = &entrants(seed)[entrant];
        let limited = control.clone().threads(NonZeroUsize::MIN).time_limit(study.time_per_run);
        let start = Instant::now();
        let run = match method.run(n, &limited) {
            Err(Error::Invalid(_) | Error::TooLarge { .. }) => break,
            run => run?,
        };
        let mut time = start.elapsed();
        // A short run is timed again, warm, for as long as a browser's coarse clock needs.
        if time < SHORT_RUN {
            let (start, mut repeats) = (Instant::now(), 0);
            while repeats == 0 || start.elapsed() < 20 * tick {
                (_, repeats) = (method.run(n, &limited)?, repeats + 1);
            }
            time = start.elapsed() / repeats;
        }
        control.check()?;
        runs += 1;
        if matches!(run.outcome, Outcome::Solved(_)) {
            works.push(run.work);
            times.push(time);
        }
    }
    let solved = works.len();
    Ok([
        Cell::Size(n),
        Cell::Text(name),
        Cell::Size(runs),
        Cell::Size(solved),
        (100 * solved).checked_div(runs).map_or(Cell::Empty, Cell::Size),
        median(works).map_or(Cell::Empty, Cell::count),
        Cell::Text(unseeded.unit()),
        median(times).map_or(Cell::Empty, |time| Cell::Seconds(time.as_secs_f64())),
    ])
}
