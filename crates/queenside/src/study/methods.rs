//! The methods study: every way to find one board, side by side.

use std::num::NonZeroUsize;
use std::time::Duration;

use web_time::Instant;

use super::{Cell, Chart, Design, Series, Table, median, rows};
use crate::find::{
    Crossover, Generation, Genetic, Local, LocalSearch, Method, Product, Schedule, Strategy,
};
use crate::search::Order;
use crate::{Control, Error, Outcome, Result, threads};

const SHORT_RUN: Duration = Duration::from_millis(20);

#[derive(Clone, Copy)]
struct Entrant {
    name: &'static str,
    is_random: bool,
    with_seed: fn(u64) -> Method,
}

impl Entrant {
    const fn fixed(name: &'static str, with_seed: fn(u64) -> Method) -> Self {
        Self { name, is_random: false, with_seed }
    }

    const fn random(name: &'static str, with_seed: fn(u64) -> Method) -> Self {
        Self { name, is_random: true, with_seed }
    }

    fn runs(self, study: &Design) -> usize {
        if self.is_random { study.runs } else { 1 }
    }
}

const ENTRANTS: &[Entrant] = &[
    Entrant::fixed("construct", |_| Method::Construct),
    Entrant::fixed("product", |_| Method::Product(Product::default())),
    Entrant::fixed("backtrack", |_| Method::Ordered { order: Order::Rows, middle_out: false }),
    Entrant::fixed("parity", |_| Method::Parity),
    Entrant::random("local", |seed| Method::Local(Local::new(seed))),
    Entrant::random("genetic-penalty", |seed| genetic(seed, Crossover::Penalty)),
    Entrant::random("genetic-inherit", |seed| genetic(seed, Crossover::Inherit)),
    Entrant::fixed("first", |_| Method::First { resume: Vec::new() }),
    Entrant::fixed("fewest", |_| Method::Ordered { order: Order::Fewest, middle_out: false }),
    Entrant::fixed("dlx", |_| Method::DancingLinks),
    Entrant::random("hill-climbing", |seed| moving(seed, Strategy::HillClimbing { sideways: 0 })),
    Entrant::random("min-conflicts", |seed| moving(seed, Strategy::MinConflicts)),
    Entrant::random("annealing", |seed| moving(seed, Strategy::Annealing(Schedule::default()))),
];

fn moving(seed: u64, strategy: Strategy) -> Method {
    Method::LocalSearch(LocalSearch::new(strategy, seed))
}

fn genetic(seed: u64, crossover: Crossover) -> Method {
    Method::Genetic(Genetic::new(seed).crossover(crossover))
}

pub(super) fn warning(study: &Design) -> Option<String> {
    let at_each_size: usize = ENTRANTS.iter().map(|entrant| entrant.runs(study)).sum();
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
    let at_size = |&n| ENTRANTS.iter().map(move |&entrant| (n, entrant));
    let jobs: Vec<_> = study.sizes.iter().flat_map(at_size).collect();
    let rows = rows(&jobs, control, |(n, entrant), control| {
        // Other rows would count towards this one's time.
        threads::undisturbed(|| row(study, n, entrant, control))
    })?;

    let groups = |kinds: &[bool]| {
        let of_kind = |&kind| ENTRANTS.iter().filter(move |entrant| entrant.is_random == kind);
        let names = kinds.iter().flat_map(of_kind).map(|entrant| entrant.name);
        Vec::from_iter(names.map(|name| (Series::named(name), 1, Cell::Text(name))))
    };
    let seconds = study.time_per_run.as_secs_f64();
    let title = format!("Ways to find one solution, given {seconds} s a run");
    let reading = "Work and time are medians over the runs that solved the board. Times compare across \
                   methods, and work only within one. No runs: the method does not take that size.";
    let times = ["n", "median_seconds"];
    let success = Chart { grid: true, ..Chart::linear("Runs solved, %") };
    Ok(Table::new(title, columns, rows, reading)
        .chart_groups(Chart::logarithmic("Seconds, fixed methods"), &groups(&[false]), times)
        .chart_groups(Chart::logarithmic("Seconds, random methods"), &groups(&[true]), times)
        .chart_groups(success, &groups(&[false, true]), ["n", "success_percent"]))
}

/// The least time that the clock can tell.
fn tick() -> Duration {
    let start = Instant::now();
    let mut readings = std::iter::repeat_with(|| start.elapsed());
    readings.find(|time| !time.is_zero()).unwrap_or_default()
}

fn row(study: &Design, n: usize, entrant: Entrant, control: &Control) -> Result<[Cell; 8]> {
    let (mut runs, mut works, mut times) = (0, Vec::new(), Vec::new());
    let tick = tick();
    for seed in study.seeds().take(entrant.runs(study)) {
        let method = (entrant.with_seed)(seed);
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
        Cell::Text(entrant.name),
        Cell::Size(runs),
        Cell::Size(solved),
        (100 * solved).checked_div(runs).map_or(Cell::Empty, Cell::Size),
        median(works).map_or(Cell::Empty, Cell::count),
        Cell::Text((entrant.with_seed)(0).unit()),
        median(times).map_or(Cell::Empty, |time| Cell::Seconds(time.as_secs_f64())),
    ])
}

/// The course of one genetic search, from [`Run::generations`](crate::find::Run::generations).
pub fn evolution(generations: &[Generation]) -> Table {
    let columns = [("generation", "Generation"), ("best", "Best"), ("mean", "Mean")];
    let row = |(index, generation): (_, &Generation)| {
        [Cell::Size(index), Cell::count(generation.best), Cell::Real(generation.mean)]
    };
    let rows = generations.iter().enumerate().map(row).collect();
    let reading =
        "Generation 0 is random. The search ends when the best board has no attacking pair.";
    let axes = Chart { x_label: "Generation", ..Chart::linear("Attacking pairs") };
    Table::new("Conflicts by generation", columns, rows, reading).chart(axes, &["best", "mean"])
}
