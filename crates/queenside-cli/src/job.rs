//! Ties a long library call to the terminal: signals cancel it, and a bar shows its progress.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use queenside::board::Base;
use queenside::{Control, Notice, Progress};

use crate::output::note;
use crate::stop;

/// Quick jobs end before a bar appears.
const QUIET_START: Duration = Duration::from_millis(500);

/// What bounds a job.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct Limits {
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = None)]
    pub time_limit: Option<Duration>,
    /// Threads to use [default: all]
    #[arg(long, value_name = "T", help_heading = None)]
    pub threads: Option<NonZeroUsize>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds, 0 or more")
}

/// A running job, whose time limit holds until it is dropped. Clear its bar before printing.
pub struct Job {
    control: Control,
    bar: ProgressBar,
    is_shown: Arc<AtomicBool>,
}

impl Limits {
    pub fn start(self) -> Job {
        self.start_in(Base::One)
    }

    /// `base` is that of any columns that the job has to tell.
    pub fn start_in(self, base: Base) -> Job {
        let (bar, is_shown) = (ProgressBar::hidden(), Arc::<AtomicBool>::default());
        let (noted, drawn, shown) = (bar.clone(), bar.clone(), Arc::clone(&is_shown));
        let mut control =
            Control::new().on_notice(move |notice| noted.suspend(|| tell(notice, base)));
        if let Some(threads) = self.threads {
            control = control.threads(threads);
        }
        if let Some(limit) = self.time_limit {
            control = control.time_limit(limit);
        }
        if io::stderr().is_terminal() {
            control = control.on_progress(move |progress| draw(&drawn, &shown, progress));
        }
        stop::watched().set_job(Some((control.clone(), bar.clone())));
        Job { control, bar, is_shown }
    }

    /// Runs a job whose result is printed once it has ended.
    pub fn run<T>(self, job: impl FnOnce(&Control) -> T) -> T {
        job(self.start().control())
    }
}

fn tell(notice: Notice, base: Base) {
    match notice {
        Notice::Seed { seed, is_drawn: true } => note(format_args!("seed {seed}")),
        Notice::Warning(warning) => note(format_args!("warning: {warning}")),
        Notice::Fixed(rows) => {
            let columns = Vec::from_iter(rows.iter().map(|at| (at + base as u32).to_string()));
            note(format_args!("{} rows fixed: --resume {}", rows.len(), columns.join(",")));
        }
        _ => {}
    }
}

impl Job {
    pub fn control(&self) -> &Control {
        &self.control
    }

    /// The control for a job that writes its results as it finds them.
    pub fn streaming(&self, on_standard_output: bool) -> Control {
        // There the results are their own progress bar.
        let control = self.control.clone();
        if on_standard_output { control.on_progress(|_| {}) } else { control }
    }

    /// Any later part of the job starts quietly, and then gets a bar of its own.
    pub fn clear_bar(&self) {
        if self.is_shown.swap(false, Ordering::Relaxed) {
            self.bar.disable_steady_tick();
            self.bar.finish_and_clear();
            self.bar.set_draw_target(ProgressDrawTarget::hidden());
        }
        self.bar.reset();
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        stop::watched().set_job(None);
        self.bar.finish_and_clear();
    }
}

fn draw(bar: &ProgressBar, is_shown: &AtomicBool, progress: Progress) {
    if bar.elapsed() < QUIET_START {
        return;
    }
    bar.update(|state| {
        state.set_pos(progress.done);
        if let Some(total) = progress.total {
            state.set_len(total);
        }
    });
    if !is_shown.swap(true, Ordering::Relaxed) {
        bar.set_style(style(progress));
        bar.set_draw_target(ProgressDrawTarget::stderr());
        bar.enable_steady_tick(Duration::from_millis(250));
    }
}

fn style(Progress { total, unit, .. }: Progress) -> ProgressStyle {
    let template = match total {
        Some(_) => {
            format!("{{wide_bar}} {{human_pos}} of {{human_len}} {unit}, {{elapsed}}{{left}}")
        }
        None => format!("{{spinner}} {{human_pos}} {unit}, {{elapsed}}"),
    };
    let style = ProgressStyle::with_template(&template).expect("the templates above are valid");
    style.with_key("left", |state: &ProgressState, text: &mut dyn std::fmt::Write| {
        // Steps come in random order, so the mean rate since the start predicts best.
        let steps_left = state.len().unwrap_or(0).saturating_sub(state.pos());
        let seconds = state.elapsed().as_secs_f64() * steps_left as f64 / state.pos() as f64;
        if let Ok(left) = Duration::try_from_secs_f64(seconds) {
            let _ = write!(text, ", about {} left", HumanDuration(left));
        }
    })
}
