//! The local-search study: how often one attempt succeeds, and in how many steps.

use super::{Cell, Chart, Design, Table, rows};
use crate::find::{LocalSearch, Method, Schedule, Strategy};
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
    let groups = entrants().map(|(name, ..)| Cell::Text(name));
    let of = |key| ["method", "n", key];
    Ok(Table::new("Success and steps of local search", columns, rows, reading)
        .chart_groups(Chart::linear("Runs solved, %"), &groups, of("success_percent"))
        .chart_groups(Chart::logarithmic("Mean steps to solve"), &groups, of("steps_to_solve")))
}
