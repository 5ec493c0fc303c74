//! The phase-transition study: random instances turn from easy, through hard, to plainly impossible.

use std::num::NonZeroUsize;

use super::{Cell, Chart, Design, Table, median, rows};
use crate::complete::{Generator, Kind};
use crate::{Control, Error, Outcome, Result, threads};

/// The most numbers of clues that are tried at one size.
const POINTS: usize = 20;

/// The numbers of clues to try, on both sides of the transition, and what a clue is.
fn sweep(kind: Kind, n: usize) -> Result<(Vec<usize>, &'static str)> {
    let (fewest, most, name) = match kind {
        // Nearer to n the generator draws from a solution, and so every instance could be completed.
        Kind::Queens => {
            (n.saturating_sub(4 * n.isqrt()), n - (n / 12).max(2).min(n), "Given queens")
        }
        Kind::Blocked => (n * n.saturating_sub(14), n * n.saturating_sub(2), "Blocked squares"),
        Kind::Diagonals => (n / 2, 3 * n / 2, "Excluded diagonals"),
        Kind::Puzzle | Kind::Regions => {
            return Err(Error::Invalid("a puzzle can always be completed".into()));
        }
    };
    let stride = (most - fewest + 1).div_ceil(POINTS);
    Ok(((fewest..=most).step_by(stride).collect(), name))
}

pub(super) fn warning(study: &Design) -> Result<Option<String>> {
    let mut runs = 0;
    for &n in &study.sizes {
        // Smaller boards are decided at once.
        runs += sweep(study.clues, n)?.0.len() * study.runs * usize::from(n > 40);
    }
    Ok(study.warning_of_hours(runs))
}

pub(super) fn study(study: &Design, control: &Control) -> Result<Table> {
    let columns = [
        ("n", "n"),
        ("clues", "Clues"),
        ("instances", "Instances"),
        ("completed", "Completed"),
        ("impossible", "Impossible"),
        ("undecided", "Undecided"),
        ("completed_percent", "Completed %"),
        ("median_nodes", "Median nodes"),
        ("mean_nodes", "Mean nodes"),
    ];
    let (mut jobs, mut x_label) = (Vec::new(), "");
    for &n in &study.sizes {
        let counts;
        (counts, x_label) = sweep(study.clues, n)?;
        jobs.extend(counts.into_iter().map(|clues| (n, clues)));
    }
    let rows = rows(&jobs, control, |(n, clues), control| {
        threads::undisturbed(|| row(study, n, clues, control))
    })?;
    let reading = "Clues are drawn at random, and nodes are those that the completion solver visits on \
                   one thread. An undecided instance ran out of time: it is left out of the share, and \
                   its nodes count as far as they got.";
    let groups = Vec::from_iter(study.sizes.iter().copied().map(Cell::Size));
    let share = Chart { x_label, ..Chart::linear("Can be completed, %") };
    let effort = Chart { x_label, ..Chart::logarithmic("Mean nodes") };
    Ok(Table::new("Random instances by their number of clues", columns, rows, reading)
        .chart_groups(share, &groups, ["n", "clues", "completed_percent"])
        .chart_groups(effort, &groups, ["n", "clues", "mean_nodes"]))
}

fn row(study: &Design, n: usize, clues: usize, control: &Control) -> Result<[Cell; 9]> {
    let (mut completed, mut impossible, mut nodes) = (0, 0, Vec::new());
    for seed in study.seeds() {
        let instance = Generator::new(study.clues, n).size(clues).seed(seed).generate(control)?;
        let limited = control.clone().threads(NonZeroUsize::MIN).time_limit(study.time_per_run);
        let completion = instance.complete(&limited)?;
        control.check()?;
        completed += usize::from(matches!(completion.outcome, Outcome::Solved(_)));
        impossible += usize::from(completion.outcome == Outcome::Impossible);
        nodes.push(completion.nodes);
    }
    let mean = Cell::mean(&nodes);
    Ok([
        Cell::Size(n),
        Cell::Size(clues),
        Cell::Size(study.runs),
        Cell::Size(completed),
        Cell::Size(impossible),
        Cell::Size(study.runs - completed - impossible),
        Cell::percent(completed, completed + impossible),
        median(nodes).map_or(Cell::Empty, Cell::count),
        mean,
    ])
}
