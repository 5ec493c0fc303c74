//! The page: one player, and the data and scripts of one kind of search.

use queenside::find::{self, Event, Origin};
use queenside::search::{self, Cut, Order, Step};
use serde_json::{Value, json};

use super::title;

pub fn of_search(trace: &search::Trace) -> String {
    let barred = trace.barred.iter().map(|&(square, cut)| {
        encoded(&Step::Skip { row: square.row(), column: square.column(), cut })
    });
    let data = json!({
        "n": trace.n,
        "title": title(trace.n, "row by row"),
        "techniques": trace.techniques,
        "result": trace.result,
        "cutShort": trace.cut_short,
        "torus": trace.surface == queenside::board::Surface::Torus,
        "fewest": trace.order == Order::Fewest,
        "barred": barred.collect::<Value>(),
    });
    let scripts =
        concat!(include_str!("nodes.js"), include_str!("tree.js"), include_str!("search.js"));
    page(&data, trace.steps.iter().map(|step| encoded(step).into()), scripts)
}

pub fn of_moves(trace: &find::Moves) -> String {
    let data = json!({
        "n": trace.n,
        "title": title(trace.n, &format!("by {}", trace.method)),
        "techniques": trace.settings,
        "result": trace.result,
        "cutShort": trace.cut_short,
        "method": trace.method,
    });
    let events = trace.events.iter().map(|(event, conflicts)| described(event, *conflicts));
    page(&data, events, concat!(include_str!("events.js"), include_str!("moves.js")))
}

fn page(about: &Value, steps: impl Iterator<Item = Value>, scripts: &str) -> String {
    // A million steps as one `Value` would take many times the room of their text.
    let steps = Vec::from_iter(steps.map(|step| step.to_string())).join(",");
    // The fields of a trace are public, and no text in them may end the script element.
    let data = format!("[{about},[{steps}]]").replace('<', "\\u003c");
    let script =
        [include_str!("board.js"), scripts, include_str!("player.js"), include_str!("hosted.js")]
            .concat();
    include_str!("page.html")
        .replace("/* style */", concat!(include_str!("colours.css"), include_str!("page.css")))
        .replace("/* script */", &script)
        .replace("/* data */", &data)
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

/// `events.js` reads it.
fn described(event: &Event, conflicts: u64) -> Value {
    let (kind, mut fields) = match event {
        Event::Start { board, origin, .. } => ("start", whole_board(board, origin)),
        Event::Climb { row, column, ties, .. } => {
            ("climb", json!({"row": row, "column": column, "ties": ties}))
        }
        Event::Repair { row, column, ties, .. } => {
            ("repair", json!({"row": row, "column": column, "ties": ties}))
        }
        Event::Offer { row, column, temperature, is_taken, .. } => {
            let rounded = format!("{temperature:.2e}").parse::<f64>().ok();
            (
                "offer",
                json!({"row": row, "column": column, "temperature": rounded, "isTaken": is_taken}),
            )
        }
        Event::Generation { best, origin, mean, .. } => {
            let mut fields = whole_board(best, origin);
            fields["mean"] = (*mean).into();
            ("generation", fields)
        }
        _ => ("stuck", json!({})),
    };
    fields["kind"] = kind.into();
    fields["conflicts"] = conflicts.into();
    fields
}

fn whole_board(board: &[u32], origin: &Origin) -> Value {
    let origin = match origin {
        Origin::Child { parents, mutated, .. } => {
            return json!({"board": board, "origin": "child", "parents": parents, "mutated": mutated});
        }
        Origin::Given => "given",
        Origin::Greedy => "greedy",
        Origin::Survivor => "survivor",
        _ => "random",
    };
    json!({"board": board, "origin": origin})
}
