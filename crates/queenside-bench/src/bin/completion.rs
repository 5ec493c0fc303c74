//! Times `queenside complete` on one thread against CaDiCaL, on the public instances.
//!
//! It also holds each verdict against the published one, and each board against its instance.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use queenside::complete::Instance;
use queenside_bench::{queenside, run};

/// Time `queenside complete` against CaDiCaL
#[derive(Parser)]
struct Options {
    /// A folder with the instances and their verdicts.tsv: file, first diagonals, SAT or UNSAT
    instances: PathBuf,

    /// The CaDiCaL program. Without it, only queenside runs
    #[arg(long)]
    cadical: Option<PathBuf>,

    /// Seconds of processor time after which CaDiCaL is stopped
    #[arg(long, default_value_t = 60)]
    cap: u32,

    /// Only the files whose name holds this text
    #[arg(long, default_value = "")]
    only: String,
}

/// Processor seconds on a set of instances.
#[derive(Default)]
struct Totals {
    instances: usize,
    ours: f64,
    cadical: f64,
    capped: usize,
}

impl Totals {
    fn add(&mut self, ours: f64, (cadical, capped): (f64, bool)) {
        self.instances += 1;
        self.ours += ours;
        self.cadical += cadical;
        self.capped += usize::from(capped);
    }
}

struct Case<'a> {
    file: PathBuf,
    first_diagonals: Option<&'a str>,
    has_solution: bool,
}

impl Case<'_> {
    fn command(&self, verb: &str) -> Result<Command> {
        let mut command = queenside()?;
        command.arg(verb).arg(&self.file);
        command.args(self.first_diagonals.iter().flat_map(|&count| ["--first-diagonals", count]));
        Ok(command)
    }

    fn instance(&self) -> Result<Instance> {
        let instance = Instance::parse(&fs::read_to_string(&self.file)?)?.context("no instance")?;
        Ok(match self.first_diagonals {
            Some(count) => instance.first_diagonals(count.parse()?)?,
            None => instance,
        })
    }

    /// The whole program, from its start to its checked answer.
    fn time_queenside(&self) -> Result<f64> {
        let ours = run(self.command("complete")?.args(["--threads", "1", "--json"]))?;
        ensure!(ours.status.code() == Some(i32::from(!self.has_solution)), "the verdict is wrong");
        if self.has_solution {
            let board = ours.output.parse()?;
            ensure!(self.instance()?.broken_clues(&board)?.is_empty(), "the board breaks a clue");
            queenside::Solution::try_from(board)?;
        }
        Ok(ours.processor.as_secs_f64())
    }

    /// The time with the faster encoding, not counting the export, and whether that is the cap.
    fn time_cadical(&self, cadical: &Path, cap: u32) -> Result<(f64, bool)> {
        let mut best = (f64::from(cap), true);
        for encoding in ["pairwise", "sequential"] {
            let cnf = tempfile::NamedTempFile::new()?;
            let export = ["--to", "dimacs", "--encoding", encoding, "-o"];
            ensure!(run(self.command("export")?.args(export).arg(cnf.path()))?.status.success());
            // CaDiCaL's own limit is on the clock, which a busy machine would make unfair. The
            // second encoding runs only for as long as it could still be the faster.
            let limited =
                format!("ulimit -c 0; ulimit -t {}; exec \"$0\" -q \"$1\"", best.0.ceil());
            let theirs =
                run(Command::new("sh").arg("-c").arg(limited).arg(cadical).arg(cnf.path()))?;
            let seconds = theirs.processor.as_secs_f64();
            match theirs.status.code() {
                Some(code @ (10 | 20)) => {
                    ensure!((code == 10) == self.has_solution, "CaDiCaL disagrees");
                    best = (seconds.min(best.0), false);
                }
                None if seconds > 0.9 * best.0 => {}
                _ => bail!("CaDiCaL failed: {}", theirs.status),
            }
        }
        Ok(best)
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    let verdicts = options.instances.join("verdicts.tsv");
    let verdicts = fs::read_to_string(&verdicts).with_context(|| verdicts.display().to_string())?;
    let mut sets = BTreeMap::<String, Totals>::new();
    for line in verdicts.lines().skip(1).filter(|line| line.contains(&options.only)) {
        let [name, count, verdict] = line.split('\t').collect::<Vec<_>>()[..] else {
            bail!("expected three fields in {line:?}");
        };
        let case = Case {
            file: options.instances.join(name),
            first_diagonals: Some(count).filter(|count| !count.is_empty()),
            has_solution: verdict == "SAT",
        };
        let ours = case.time_queenside().with_context(|| name.to_owned())?;
        let theirs = options.cadical.as_ref().map(|path| case.time_cadical(path, options.cap));
        let theirs = theirs.transpose().with_context(|| name.to_owned())?.unwrap_or_default();
        eprintln!("{name} {verdict}: {ours:.4} s, CaDiCaL {:.2} s", theirs.0);

        let (kind, n) = (name.split('/').next().unwrap_or_default(), case.instance()?.n());
        sets.entry(format!("{kind}, n = {n}")).or_default().add(ours, theirs);
        if kind == "blocked" && n >= 48 {
            sets.entry("blocked, n >= 48".into()).or_default().add(ours, theirs);
        }
    }

    println!(
        "| Set | Instances | queenside | CaDiCaL | Capped | Ratio |\n|---|---|---|---|---|---|"
    );
    for (set, Totals { instances, ours, cadical, capped }) in sets {
        print!("| {set} | {instances} | {ours:.3} s | ");
        if options.cadical.is_none() {
            println!("| | |");
            continue;
        }
        let bound = if capped > 0 { "at least " } else { "" };
        println!("{bound}{cadical:.2} s | {capped} | {bound}{:.0} |", cadical / ours);
    }
    Ok(())
}
