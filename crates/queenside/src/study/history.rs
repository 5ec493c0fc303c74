//! The course of one search, as a table.

use super::{Cell, Chart, Table};
use crate::find::Run;

/// The conflicts of a run over time, if it was a local or a genetic search.
pub fn history(run: &Run) -> Table {
    let axes = |x_label| Chart { x_label, ..Chart::linear("Attacking pairs") };
    if run.unit == "generations" {
        let columns = [("generation", "Generation"), ("best", "Best"), ("mean", "Mean")];
        let rows = run.generations.iter().enumerate().map(|(index, generation)| {
            [Cell::Size(index), Cell::count(generation.best), Cell::Real(generation.mean)]
        });
        let reading =
            "Generation 0 is random. The search ends when the best board has no attacking pair.";
        Table::new("Conflicts by generation", columns, rows.collect(), reading)
            .chart(axes("Generation"), &["best", "mean"])
    } else {
        let columns = [("step", "Step"), ("conflicts", "Attacking pairs")];
        let rows = run.course.iter().map(|point| [point.step, point.conflicts].map(Cell::count));
        let reading = "Step 0 is the start. The search ends when the board has no attacking pair.";
        Table::new("Conflicts by step", columns, rows.collect(), reading)
            .chart(axes("Step"), &["conflicts"])
    }
}
