//! Times the completion solver: against CaDiCaL, on first solutions, and on a large loose board.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use queenside::complete::Instance;
use queenside::notation::{Item, Reader};
use queenside_bench::{queenside, run};

/// Time the completion solver on one thread, in processor time
#[derive(Parser)]
enum Benchmark {
    /// The public instances, with each verdict and board checked, against CaDiCaL
    Instances(Options),
    /// `solve --method first` for a range of sizes
    First {
        /// The smallest size
        from: usize,
        /// The largest size
        to: usize,
        /// Seconds on the clock for each size
        #[arg(long, default_value = "60")]
        time_limit: String,
    },
    /// 1,000 queens given on a board of a million, against `solve --method local`
    Large,
}

#[derive(clap::Args)]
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
        let instance =
            Item::only(Reader::new().instances(&fs::read_to_string(&self.file)?)).value?;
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
            ensure!(
                self.instance()?.verify(&board)?.broken_clues.is_empty(),
                "the board breaks a clue"
            );
            queenside::board::Solution::try_from(board)?;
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
    match Benchmark::parse() {
        Benchmark::Instances(options) => instances(&options),
        Benchmark::First { from, to, time_limit } => {
            (from..=to).try_for_each(|n| first(n, &time_limit))
        }
        Benchmark::Large => large(),
    }
}

fn first(n: usize, time_limit: &str) -> Result<()> {
    let flags = ["--method", "first", "--threads", "1", "--time-limit", time_limit];
    let solved = run(queenside()?.arg("solve").arg(n.to_string()).args(flags))?;
    let board = if solved.status.success() { solved.output.trim() } else { "no board" };
    println!("{n}\t{:.2} s\t{board}", solved.processor.as_secs_f64());
    Ok(())
}

fn large() -> Result<()> {
    let instance = tempfile::NamedTempFile::new()?;
    let seconds = |arguments: &str, file: Option<&Path>| {
        let done = run(queenside()?.args(arguments.split(' ')).args(file))?;
        ensure!(done.status.success(), "`{arguments}` failed");
        Ok(done.processor.as_secs_f64())
    };
    let (mut complete, mut local) = (0.0, 0.0);
    for seed in 0..10 {
        let generate = format!("generate queens 1000000 --size 1000 --seed {seed} -o");
        seconds(&generate, Some(instance.path()))?;
        complete += seconds("complete", Some(instance.path()))? / 10.0;
        local += seconds(&format!("solve 1000000 --method local --seed {seed}"), None)? / 10.0;
    }
    println!("complete {complete:.3} s, local {local:.3} s, ratio {:.2}", complete / local);
    Ok(())
}

fn instances(options: &Options) -> Result<()> {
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
