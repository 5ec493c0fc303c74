use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use queenside::board::Size;
use queenside::count::{MAX_N, Shard};
use queenside::request::{Count, Counted};
use queenside::sample::Sampling;
use queenside::{Control, Error};
use queenside_draw::heat;

use super::adapters::warn_of_software;
use crate::exit::Answer;
use crate::input::Sizes;
use crate::job::Limits;
use crate::output::{Output, PICTURES, figures, note, print, print_json};

const HELP: &str = "\
N is at most 32, or 24 with --by-square, 43 with --symmetric half and 85 with quarter. Other rules take \
up to 4,096 squares. `queenside estimate` forecasts the time of a count, and goes further.

Examples:
  queenside count 17
  queenside count 1..32 --time-limit 10
  queenside count 12 --classes --json
  queenside count 5x9 --piece superqueen
  queenside count 16 --by-square --plot map.svg
  queenside count 24 --shard 0/4 --ledger 0.ledger";

/// Smaller boards end too soon to need a forecast.
const FORECAST_FROM: usize = 23;
const LONG_SECONDS: f64 = 300.0;

/// Count the solutions exactly
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Verb {
    /// The size of the board; RxC for a rectangle; or sizes such as 4..10, 8,12 or 4x4..9, which give a line "n total" each
    n: Boards,
    #[command(flatten)]
    count: Count,
    #[command(flatten, next_help_heading = None)]
    limits: Limits,
    /// Draw the counts of --by-square as a heat map
    #[arg(long, value_name = "FILE.svg|png", value_parser = Output::ending_in(PICTURES), requires = "by_square")]
    plot: Option<Output>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Sizes of squares, or of rows and then of columns.
#[derive(Clone)]
struct Boards(Sizes, Option<Sizes>);

impl FromStr for Boards {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once(['x', 'X', '×']) {
            Some((rows, columns)) => Ok(Self(rows.parse()?, Some(columns.parse()?))),
            None => Ok(Self(text.parse()?, None)),
        }
    }
}

impl Boards {
    fn each(&self) -> impl Iterator<Item = Size> {
        self.0.ranges.iter().cloned().flatten().flat_map(|rows| {
            let columns =
                self.1.as_ref().map_or(vec![rows..=rows], |columns| columns.ranges.clone());
            columns.into_iter().flatten().map(move |columns| Size { rows, columns })
        })
    }

    fn largest(&self) -> Size {
        let largest =
            |sizes: &Sizes| sizes.ranges.iter().map(|sizes| *sizes.end()).max().unwrap_or(0);
        Size { rows: largest(&self.0), columns: largest(self.1.as_ref().unwrap_or(&self.0)) }
    }
}

impl Verb {
    pub fn run(mut self) -> Result<Answer> {
        let (boards, count) = (&self.n, &mut self.count);
        let is_list = boards.0.is_list || boards.1.as_ref().is_some_and(|columns| columns.is_list);
        let is_whole = !count.by_square && count.ledger.is_none() && count.shard.is_none();
        ensure!(
            is_whole || !is_list,
            "--by-square, --ledger and --shard take one size, not several"
        );
        warn_of_software(count.way.kernel);
        let job = self.limits.start();
        // A size past the limit is refused before the others are counted.
        count.n = boards.largest();
        if let Err(error) = count.check_size() {
            let flag = if count.by_square { " --by-square" } else { "" };
            match count.variant.on(count.n).as_standard().filter(|_| count.symmetric.is_none()) {
                Some(n) => bail!("{error}; `queenside estimate {n}{flag}` samples it"),
                None => bail!(error),
            }
        }
        for size in boards.each() {
            count.n = size;
            forecast(count, job.control())?;
            let counted = count.run(job.control())?;
            let start = match (is_list, &boards.1) {
                (false, _) => String::new(),
                (true, None) => format!("{} ", size.rows),
                (true, Some(_)) => format!("{}x{} ", size.rows, size.columns),
            };
            job.clear_bar();
            let plotted = self.plot.iter().try_for_each(|plot| plot.draw(heat_map(&counted)));
            let is_read =
                if self.json { print_json(&counted) } else { print(words(&counted, &start)) };
            if !plotted.and(is_read)? {
                break;
            }
        }
        Ok(Answer::Yes)
    }
}

/// Says so if the count will be long, and has no ledger.
fn forecast(count: &Count, control: &Control) -> queenside::Result<()> {
    let (counter, quiet) = (count.counter()?, control.clone().on_progress(|_| {}));
    let is_long =
        (FORECAST_FROM..=MAX_N).contains(&count.n.rows) && counter.settled_plan().is_some();
    if !is_long || count.ledger.is_some() || count.by_square {
        return Ok(());
    }
    let time = match counter.estimate(Sampling::Time(Duration::from_secs(1)), 0, &quiet) {
        Err(Error::TimedOut) => control.check().map(|()| "may take very long".into())?,
        estimate => match estimate?.1.seconds / count.shard.map_or(1, Shard::of) as f64 {
            ..LONG_SECONDS => return Ok(()),
            seconds => format!("will take about {}", figures::duration(seconds)),
        },
    };
    note(format_args!("this {time}; with --ledger FILE it can be stopped and resumed"));
    Ok(())
}

fn heat_map(Counted { rules, total, squares, .. }: &Counted) -> String {
    let n = rules.size().rows;
    let rows = squares.iter().flatten().map(|row| row.iter().map(|&count| count as f64).collect());
    let title = format!("Where queens stand in the {} solutions for n = {n}", total.unwrap_or(0));
    heat::svg(&Vec::from_iter(rows), &title)
}

/// The lines of a report, each after `start`.
pub fn words(counted: &Counted, start: &str) -> String {
    let (total, fundamental) = (counted.total.unwrap_or(0), counted.fundamental);
    let lines = match counted {
        Counted { squares: Some(squares), .. } => vec![figures::grid(squares, u128::to_string)],
        Counted { shard: Some(shard), subtotal: Some(subtotal), plan: Some(plan), .. } => {
            vec![format!("shard {shard} subtotal {subtotal} plan {plan}")]
        }
        Counted { classes: Some(classes), fundamental: Some(all), .. } => {
            let sizes = classes.iter().map(|(size, count)| format!("classes of {size}: {count}"));
            let totals = [format!("total: {total}"), format!("fundamental: {all}")];
            totals.into_iter().chain(sizes).collect()
        }
        _ => vec![fundamental.unwrap_or(total).to_string()],
    };
    Vec::from_iter(lines.iter().map(|line| format!("{start}{line}"))).join("\n")
}
