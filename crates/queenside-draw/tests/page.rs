//! The trace page in a real browser.

use std::fs;
use std::path::Path;
use std::process::Command;

use queenside::Control;
use queenside::find::{Event, Genetic, LocalSearch, Method, Schedule, Strategy};
use queenside::search::{Cut, Order, Search, Step, Trace};
use queenside_draw::trace;
use serde_json::{Value, json};

#[test]
fn the_page_fetches_nothing_and_its_data_stays_data() {
    let mut record = Search::new(4).trace(100).unwrap();
    record.techniques.push("</script><script>alert(1)");
    let page = trace::html(&record);
    assert!(!page.contains("http") && !page.contains("src="));
    assert_eq!(page.matches("</script>").count(), 2);
}

/// Opens a page with `replay.js` added, runs one of its readers, and returns what that saw.
fn read(html: &str, reader: &str, name: &str) -> Vec<Value> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let page = folder.join(format!("{name}.html"));
    let driver = format!(
        "<script>{}\nsetTimeout(READERS.{reader});</script></body>",
        include_str!("replay.js")
    );
    fs::write(&page, html.replace("</body>", &driver)).unwrap();
    let browser = Command::new("chromium")
        .args(["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"])
        .args(["--virtual-time-budget=10000", "--window-size=500,700", "--dump-dom"])
        .arg(format!("--user-data-dir={}", folder.join(name).display()))
        .arg(&page)
        .output()
        .expect("chromium runs");
    let dom = String::from_utf8(browser.stdout).unwrap();
    serde_json::from_str(dom.split("SEEN").nth(1).unwrap()).expect("the page ran to its end")
}

/// Checks what the page showed against the steps that lead there.
fn check_view(record: &Trace, view: &Value) {
    let steps = &record.steps[..view["step"].as_u64().unwrap() as usize];
    let (mut queens, mut nodes, mut solutions) = (Vec::new(), 1, 0);
    for step in steps {
        match *step {
            Step::Place { row, column } => {
                queens.push((row, column));
                nodes += 1;
            }
            Step::Backtrack => drop(queens.pop()),
            Step::Solution => solutions += 1,
            _ => {}
        }
    }
    assert_eq!(view["queens"], json!(queens), "{view}");
    assert_eq!((&view["nodes"], &view["solutions"]), (&nodes.into(), &solutions.into()), "{view}");
    assert_eq!(view["path"], queens.len() + 1, "{view}");
    assert_eq!(view["cutShort"], record.cut_short);
    assert_eq!(
        (&view["result"], &view["barred"]),
        (&json!(record.result), &json!(record.barred.len()))
    );

    let words = match steps.last() {
        Some(&Step::Skip { row, column, cut: Cut::Starves { row: starved } }) => {
            queens.push((row, column));
            format!("leave row {} no square", starved + 1)
        }
        Some(Step::Skip { cut: Cut::Attacked, .. }) => "attacks it".into(),
        Some(Step::Skip { cut: Cut::Mirrored, .. }) => "mirror images".into(),
        Some(Step::Skip { cut: Cut::Parity, .. }) => "parity rule".into(),
        Some(Step::Backtrack) => "take back".into(),
        Some(Step::Solution) => format!("Solution {solutions}"),
        _ => String::new(),
    };
    assert!(view["reason"].as_str().unwrap().contains(&words), "{view}");

    let attacked = (0..record.search.n * record.search.n)
        .map(|at| (at / record.search.n, at % record.search.n))
        .filter(|&(row, column)| {
            let is_barred = record
                .barred
                .iter()
                .any(|&(square, _)| square == queenside::board::Square::new(row, column));
            let attacks = |queen: &(usize, usize)| {
                [0, queen.0.abs_diff(row)].contains(&queen.1.abs_diff(column))
            };
            !is_barred && queens.iter().all(|queen| queen.0 != row) && queens.iter().any(attacks)
        });
    assert_eq!(view["attacked"], attacked.count(), "{view}");
}

#[test]
#[ignore = "needs chromium"]
fn the_page_replays_the_search_both_ways() {
    for (name, search, cap) in [
        ("forward", Search::new(6).half(true).forward_check(true), 1000),
        ("capped", Search::new(4).parity(true).pruning(false), 60),
        ("fewest", Search::new(6).order(Order::Fewest).middle_out(true).forward_check(true), 200),
    ] {
        let record = search.trace(cap).unwrap();
        let views = read(&trace::html(&record), "bothWays", name);
        views.iter().for_each(|view| check_view(&record, view));

        let last = record.steps.len();
        let solution = record.steps.iter().position(|step| *step == Step::Solution).unwrap() + 1;
        // Playing takes four steps a second, and lasts just over one.
        let visited = (0..=last).chain((0..last).rev()).chain([solution, 7, last, 4, 4]);
        assert_eq!(
            views.iter().map(|view| view["step"].clone()).collect::<Vec<_>>(),
            visited.collect::<Vec<_>>()
        );
    }
}

#[test]
#[ignore = "needs chromium"]
fn the_page_replays_each_move_with_its_reason() {
    let moving = |strategy| Method::LocalSearch(LocalSearch::new(strategy, 1));
    for method in [
        moving(Strategy::HillClimbing { sideways: 2 }),
        moving(Strategy::MinConflicts),
        moving(Strategy::Annealing(Schedule::default().cooling(0.95))),
        Method::Genetic(Genetic::new(1).population(6)),
    ] {
        let record = method.trace(8, 150, &Control::new()).unwrap();
        let views = read(&trace::moves_html(&record), "forwards", "moves");
        assert_eq!(views.len(), record.events.len());
        let mut queens = Vec::new();
        for ((event, conflicts), view) in record.events.iter().zip(&views) {
            let (words, best_squares) = match *event {
                Event::Start { ref board, .. } | Event::Generation { best: ref board, .. } => {
                    queens =
                        Vec::from_iter(board.iter().map(|&column| column as usize).enumerate());
                    (format!("has {conflicts} attacking pair"), None)
                }
                Event::Climb { row, column, ties, .. }
                | Event::Repair { row, column, ties, .. } => {
                    queens[row].1 = column;
                    (format!("column {}", column + 1), Some(ties))
                }
                Event::Offer { is_taken: false, .. } => ("refused".into(), None),
                Event::Offer { row, column, .. } => {
                    queens[row].1 = column;
                    (format!("row {} to column {}", row + 1, column + 1), None)
                }
                _ => ("Stuck".into(), None),
            };
            assert_eq!(
                (&view["queens"], &view["rays"]),
                (&json!(queens), &json!(conflicts)),
                "{view}"
            );
            assert!(view["reason"].as_str().unwrap().contains(&words), "{view}");
            assert!(best_squares.is_none_or(|ties| view["best"] == ties), "{view}");
            assert_eq!(view["result"], record.result);
        }
    }
}

#[test]
#[ignore = "needs chromium"]
fn the_controls_do_what_a_reader_expects_on_a_narrow_screen() {
    let seen = read(&trace::html(&Search::new(7).trace(10_000).unwrap()), "controls", "controls");
    let expected = json!({
        "clickedSolutions": Vec::from_iter(1..=40),
        "stepAfterSpeed": 1,
        "spaceIsLeftToButton": true,
        "boardPlaces": 1,
        "controlsInSight": [true, true],
    });
    assert_eq!(seen, [expected]);
}
