//! The page: the player, and the record of one search.

use queenside::board::Surface;
use queenside::find::{self, Event};
use queenside::search::{self, Cut, Order, Step};
use serde_json::{Value, json};

use super::title;

pub fn of_search(trace: &search::Trace) -> String {
    let search::Search { n, surface, order, forward_check, .. } = trace.search;
    let barred = trace.barred.iter().map(|&(square, cut)| {
        encoded(&Step::Skip { row: square.row(), column: square.column(), cut })
    });
    let about = json!({
        "n": n,
        "title": title(n, "by backtracking"),
        "method": "backtracking",
        "techniques": trace.techniques,
        "result": trace.result,
        "cutShort": trace.cut_short,
        "work": trace.nodes,
        "torus": surface == Surface::Torus,
        "fewest": order == Order::Fewest,
        "checksForward": forward_check,
        "barred": barred.collect::<Value>(),
    });
    record(&about, trace.steps.iter().map(|step| encoded(step).into()))
}

pub fn of_moves(trace: &find::Moves) -> String {
    let about = json!({
        "n": trace.n,
        "title": title(trace.n, &format!("by {}", trace.method)),
        "method": trace.method,
        "techniques": trace.settings,
        "result": trace.result,
        "cutShort": trace.cut_short,
        "work": trace.work,
    });
    let described = |(event, conflicts): &(Event, u64)| {
        let mut fields = json!(event);
        fields["conflicts"] = json!(conflicts);
        fields
    };
    record(&about, trace.events.iter().map(described))
}

fn record(about: &Value, steps: impl Iterator<Item = Value>) -> String {
    // A million steps as one `Value` would take many times the room of their text.
    let steps = Vec::from_iter(steps.map(|step| step.to_string())).join(",");
    format!("[{about},[{steps}]]")
}

pub fn player() -> String {
    let of_tree =
        concat!(include_str!("nodes.js"), include_str!("tree.js"), include_str!("search.js"));
    let markup =
        concat!("<style>", include_str!("player.css"), "</style>", include_str!("player.html"));
    include_str!("player.js")
        .replace("/* board.js */", include_str!("board.js"))
        .replace("/* nodes.js tree.js search.js */", of_tree)
        .replace(
            "/* events.js moves.js */",
            concat!(include_str!("events.js"), include_str!("moves.js")),
        )
        .replace("/* side.js */", include_str!("side.js"))
        .replace("/* player.css player.html */", markup)
}

pub fn page(record: &str) -> String {
    include_str!("page.html")
        .replace("/* colours.css */", include_str!("colours.css"))
        .replace("/* player.js */", &player())
        // The fields of a trace are public, and no text in them may end the script element.
        .replace("/* record */", &record.replace('<', "\\u003c"))
}

/// A letter for the kind of step, then its square and any starved row. `nodes.js` reads it.
fn encoded(step: &Step) -> String {
    match *step {
        Step::Place { row, column } => format!("p{row},{column}"),
        Step::Skip { row, column, cut } => match cut {
            Cut::Attacked => format!("a{row},{column}"),
            Cut::Mirrored => format!("m{row},{column}"),
            Cut::Parity => format!("c{row},{column}"),
            Cut::Starves { row: starved } => format!("f{row},{column},{starved}"),
            _ => "?".into(),
        },
        Step::Solution => "s".into(),
        Step::Backtrack => "b".into(),
        _ => "?".into(),
    }
}
