//! `queenside count`

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use queenside::count::{self, Classes, Counter, Plan, Sampling, Shard};
use queenside::list::Index;
use queenside::{Control, Error};
use serde_json::{Map, json};

use super::estimate::duration;
use super::{Hardware, MethodName};
use crate::arguments;
use crate::exit::Answer;
use crate::job::Job;
use crate::output::table::Plot;
use crate::output::{figures, note, print};

const HELP: &str = "\
N is at most 32, or 24 with --by-square. One core takes seconds for 19, minutes for 22 and months \
for 28. `queenside estimate` goes further.

Examples:
  queenside count 17
  queenside count 1..16
  queenside count 12 --classes --json
  queenside count 16 --by-square --plot map.svg
  queenside count 24 --shard 0/4 --ledger 0.ledger";

/// Smaller boards end too soon to need a forecast.
const FORECAST_FROM: usize = 23;
const LONG_SECONDS: f64 = 300.0;

/// Count the solutions exactly
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Count {
    /// The size of the board, or a range A..B, which gives a line "n total" for each size
    #[arg(value_parser = sizes, allow_negative_numbers = true)]
    n: Sizes,

    /// Count the solutions with a queen on each square
    #[arg(long, conflicts_with_all = ["fundamental", "classes", "shard"])]
    by_square: bool,

    /// Also draw those counts as a heat map
    #[arg(long, value_name = "FILE.svg|png", value_parser = Plot::parser(), requires = "by_square")]
    plot: Option<Plot>,

    #[command(flatten)]
    report: Report,

    /// Let diagonals wrap round the edges
    #[arg(long, conflicts_with_all = ["fundamental", "classes"])]
    torus: bool,

    /// How to count
    #[arg(long, value_enum, default_value = "colour")]
    method: MethodName,

    /// How to cut the count into blocks: 1 or 2 [default: the ledger's, which for a new one is
    /// 2 from N = 23; with no ledger, the faster, but 1 for a shard]
    #[arg(long, value_name = "P")]
    plan: Option<Plan>,

    #[command(flatten)]
    hardware: Hardware,

    /// Record finished blocks here; running the command again resumes
    #[arg(long, value_name = "FILE", value_parser = super::ledger_to_resume())]
    ledger: Option<PathBuf>,

    /// Count only part I, from 0, of K parts (at most 1,000,000)
    #[arg(long, value_name = "I/K", conflicts_with_all = ["fundamental", "classes"])]
    shard: Option<Shard>,
}

#[derive(Clone)]
enum Sizes {
    One(usize),
    Range(RangeInclusive<usize>),
}

fn sizes(text: &str) -> Result<Sizes, String> {
    if text.contains("..") {
        arguments::sizes(text).map(Sizes::Range)
    } else if text.trim_start_matches('-').contains('-') {
        Err("a range is written with dots, as in 4..10".into())
    } else {
        Ok(Sizes::One(arguments::size(text)?))
    }
}

impl Count {
    pub fn run(self) -> Result<Answer> {
        match self.n.clone() {
            Sizes::One(n) if self.by_square => self.map(n)?,
            Sizes::One(n) => self.count(n, false)?,
            Sizes::Range(mut sizes) => {
                let is_whole = !self.by_square && self.ledger.is_none() && self.shard.is_none();
                ensure!(is_whole, "--by-square, --ledger and --shard take one size, not a range");
                // A size past the limit is refused before the others are counted.
                if *sizes.end() > count::MAX_N {
                    self.count(*sizes.end(), true)?;
                }
                sizes.try_for_each(|n| self.count(n, true))?;
            }
        }
        Ok(Answer::Yes)
    }

    fn counter(&self, n: usize) -> Counter {
        let counter = Counter::new(n).method(self.method.into()).kernel(self.hardware.kernel);
        let counter = self.plan.into_iter().fold(counter.torus(self.torus), Counter::plan);
        self.ledger.iter().fold(counter, Counter::ledger)
    }

    fn map(&self, n: usize) -> Result<()> {
        let map = self.counter(n).by_square(self.hardware.start().control());
        let map = or_estimate(map, n, Index::MAX_N, " --by-square")?;
        let (total, counts) = (
            map.first().map_or(1, |row| row.iter().sum::<u128>()),
            figures::each(&map, u128::to_string),
        );
        let title = format!("Where queens stand in the {total} solutions for n = {n}");
        let plotted = self.plot.iter().try_for_each(|plot| {
            plot.write_heat_map(&figures::each(&map, |&count| count as f64), &title)
        });
        plotted.and(match self.report.json {
            true => print(json!({"n": n, "total": total.to_string(), "squares": counts})),
            false => print(figures::grid(&counts)),
        })
    }

    fn count(&self, n: usize, is_one_of_many: bool) -> Result<()> {
        let (counter, job) = (self.counter(n), self.hardware.start());
        let plan = counter.plan_for(self.shard);
        let is_long = (FORECAST_FROM..=count::MAX_N).contains(&n);
        if let Some(plan) = plan.filter(|_| self.ledger.is_none() && is_long) {
            self.forecast(&counter.clone().plan(plan), job.control())?;
        }

        let Some(shard) = self.shard else {
            let report = Report { names_size: is_one_of_many, ..self.report };
            let total = counter.total(job.control());
            return report.print(n, plan, or_estimate(total, n, count::MAX_N, "")?, job);
        };
        let subtotal = counter.subtotal(shard, job.control())?;
        drop(job);
        if self.report.json {
            print(
                json!({"n": n, "shard": shard.to_string(), "subtotal": subtotal.to_string(), "plan": plan.map(Plan::number)}),
            )?;
        } else {
            print(format_args!("shard {shard} subtotal {subtotal}"))?;
            if let Some(plan) = plan.filter(|&plan| self.plan.is_none() && plan != Plan::One) {
                note(format_args!(
                    "this subtotal is of plan {plan}, and adds up only with others of that plan; `queenside merge` sees to it"
                ));
            }
        }
        Ok(())
    }

    fn forecast(&self, counter: &Counter, control: &Control) -> Result<()> {
        let quiet = control.clone().on_progress(|_| {});
        let time = match counter.estimate(Sampling::Time(Duration::from_secs(1)), 0, &quiet) {
            Err(Error::TimedOut) => "may take very long".into(),
            estimate => match estimate?.seconds / self.shard.map_or(1, Shard::of) as f64 {
                ..LONG_SECONDS => return Ok(()),
                seconds => format!("will take about {}", duration(seconds)),
            },
        };
        note(format_args!("this {time}; with --ledger FILE it can be stopped and resumed"));
        Ok(())
    }
}

/// Points to the verb that goes further, if `n` is past `limit`.
fn or_estimate<T>(exact: queenside::Result<T>, n: usize, limit: usize, flag: &str) -> Result<T> {
    match exact {
        Err(error @ Error::TooLarge { .. }) if n > limit => {
            bail!("{error}; `queenside estimate {n}{flag}` samples it")
        }
        exact => Ok(exact?),
    }
}

/// What to say about a total.
#[derive(clap::Args, Default)]
pub struct Report {
    /// Count solutions as one if they differ only by turning or mirroring
    #[arg(long)]
    fundamental: bool,

    /// Count the symmetry classes of each size
    #[arg(long)]
    classes: bool,

    /// Print one JSON object
    #[arg(long)]
    pub json: bool,

    /// Whether each line of text starts with n.
    #[arg(skip)]
    names_size: bool,
}

impl Report {
    /// Finds the classes, if they were asked for, and ends `job`.
    pub fn print(&self, n: usize, plan: Option<Plan>, total: u128, job: Job) -> Result<()> {
        let wanted = self.fundamental || self.classes;
        let classes = wanted.then(|| Classes::from_total(n, total, job.control())).transpose();
        drop(job);
        // The total may have taken days.
        let classes =
            classes.inspect_err(|_| note(format_args!("the blocks add up to {total}")))?;
        if self.json {
            self.print_json(n, plan, total, classes)
        } else {
            self.print_text(n, total, classes)
        }
    }

    fn print_json(
        &self,
        n: usize,
        plan: Option<Plan>,
        total: u128,
        classes: Option<Classes>,
    ) -> Result<()> {
        let mut object = json!({"n": n, "total": total.to_string()});
        if let Some(classes) = classes {
            object["fundamental"] = classes.fundamental().to_string().into();
            if self.classes {
                let entry =
                    |(size, count): (u32, u128)| (size.to_string(), count.to_string().into());
                object["classes"] = Map::from_iter(classes.by_size().map(entry)).into();
            }
        }
        if let Some(plan) = plan {
            object["plan"] = plan.number().into();
        }
        print(object)
    }

    fn print_text(&self, n: usize, total: u128, classes: Option<Classes>) -> Result<()> {
        let print =
            |line: String| print(if self.names_size { format!("{n} {line}") } else { line });
        match classes {
            None => print(total.to_string()),
            Some(classes) if !self.classes => print(classes.fundamental().to_string()),
            Some(classes) => {
                print(format!("total: {total}"))?;
                print(format!("fundamental: {}", classes.fundamental()))?;
                let line = |(size, count)| print(format!("classes of {size}: {count}"));
                classes.by_size().into_iter().try_for_each(line)
            }
        }
    }
}
