//! The local-search study: how often one attempt succeeds, and in how many steps.

use super::{Cell, Chart, Design, Series, Table, rows};
use crate::find::{CoursePoint, LocalSearch, Method, Schedule, Strategy};
use crate::{Control, Outcome, Result};

/// Each entrant's name, strategy and restarts.
fn entrants() -> [(&'static str, Strategy, u64); 5] {
    let climbing = |sideways| Strategy::HillClimbing { sideways };
    [
        ("hill-climbing", climbing(0), 0),
        ("100 sideways", climbing(100), 0),
        ("100 restarts", climbing(0), 100),
        ("min-conflicts", Strategy::MinConflicts, 0),
        ("annealing", Strategy::Annealing(Schedule::default()), 0),
    ]
}

/// The largest size that every entrant takes.
pub(super) fn max_n() -> usize {
    entrants().into_iter().fold(usize::MAX, |most, (_, strategy, _)| most.min(strategy.max_n()))
}

/// The time of a run grows with n^3. This much takes about an hour.
pub(super) fn warning(study: &Design) -> Option<String> {
    let work: f64 = study.sizes.iter().map(|&n| study.runs as f64 * (n as f64).powi(3)).sum();
    (work > 2e10).then(|| format!("{} runs at these sizes could take hours", study.runs))
}

pub(super) fn study(study: &Design, control: &Control) -> Result<Table> {
    let columns = [
        ("n", "n"),
        ("method", "Method"),
        ("runs", "Runs"),
        ("solved", "Solved"),
        ("success_percent", "Success %"),
        ("steps_to_solve", "Steps to solve"),
        ("steps_to_stick", "Steps to stick"),
    ];
    let jobs = Vec::from_iter(study.sizes.iter().flat_map(|&n| entrants().map(|each| (n, each))));
    let rows = rows(&jobs, control, |(n, (name, strategy, restarts)), control| {
        let (mut solved, mut stuck) = (Vec::new(), Vec::new());
        for seed in study.seeds() {
            let search = LocalSearch::new(strategy, seed).restarts(restarts);
            let run = Method::LocalSearch(search).run(n, control)?;
            control.check()?;
            match run.outcome {
                Outcome::Solved(_) => solved.push(run.work),
                Outcome::GaveUp(_) => stuck.push(run.work),
                Outcome::Impossible => {}
            }
        }
        Ok([
            Cell::Size(n),
            Cell::Text(name),
            Cell::Size(study.runs),
            Cell::Size(solved.len()),
            Cell::percent(solved.len(), study.runs),
            Cell::mean(&solved),
            Cell::mean(&stuck),
        ])
    })?;
    let reading = "Each run has a random start of its own, and steps are means. The second and third \
                   methods are hill climbing with up to so many sideways moves in a row, or fresh \
                   starts; no other restarts. A step of hill climbing prices n(n - 1) moves, one of \
                   min-conflicts n, and one of annealing a single move.";
    let of_method = |name| (Series::named(name), 1, Cell::Text(name));
    let groups = entrants().map(|(name, ..)| of_method(name));
    Ok(Table::new("Success and steps of local search", columns, rows, reading)
        .chart_groups(Chart::linear("Runs solved, %"), &groups, ["n", "success_percent"])
        .chart_groups(Chart::logarithmic("Mean steps to solve"), &groups, ["n", "steps_to_solve"]))
}

/// The course of one local search, from [`Run::course`](crate::find::Run::course).
pub fn course(points: &[CoursePoint]) -> Table {
    let columns = [("step", "Step"), ("conflicts", "Attacking pairs")];
    let row = |point: &CoursePoint| [Cell::count(point.step), Cell::count(point.conflicts)];
    let reading = "Step 0 is the start. The search ends when the board has no attacking pair.";
    let axes = Chart { x_label: "Step", ..Chart::linear("Attacking pairs") };
    Table::new("Conflicts by step", columns, points.iter().map(row).collect(), reading)
        .chart(axes, &["conflicts"])
}
