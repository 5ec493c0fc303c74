//! Ties a long library call to the terminal: signals cancel it, and a bar shows its progress.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::sync::Once;
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use queenside::{Control, Progress};

use crate::output::note;
use crate::stop;

/// Quick jobs end before a bar appears.
const QUIET_START: Duration = Duration::from_millis(500);

/// The seed given, or a new one, reported so that the run can be repeated.
pub fn seed_or_drawn(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = rand::random::<u32>().into();
        note(format_args!("seed {seed}"));
        seed
    })
}

/// A running job, whose time limit holds until it is dropped. Clear its bar before printing.
pub struct Job {
    control: Control,
    bar: ProgressBar,
}

impl Job {
    pub fn start(threads: Option<NonZeroUsize>, time_limit: Option<Duration>) -> Self {
        let bar = ProgressBar::hidden();
        let mut control = Control::new();
        if let Some(threads) = threads {
            control = control.threads(threads);
        }
        if let Some(limit) = time_limit {
            control = control.time_limit(limit);
        }
        if io::stderr().is_terminal() {
            let (bar, shown) = (bar.clone(), Once::new());
            control = control.on_progress(move |progress| draw(&bar, &shown, progress));
        }
        stop::watched().set_job(Some((control.clone(), bar.clone())));
        Self { control, bar }
    }

    pub fn control(&self) -> &Control {
        &self.control
    }

    /// The control for a job that writes its results as it finds them.
    pub fn streaming(&self, on_standard_output: bool) -> Control {
        // There the results are their own progress bar.
        let control = self.control.clone();
        if on_standard_output { control.on_progress(|_| {}) } else { control }
    }

    /// Prints a line on standard error, clear of the bar.
    pub fn note(&self, line: String) {
        self.bar.suspend(|| note(line));
    }

    pub fn clear_bar(&self) {
        self.bar.finish_and_clear();
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        stop::watched().set_job(None);
        self.clear_bar();
    }
}

fn draw(bar: &ProgressBar, shown: &Once, progress: Progress) {
    if bar.elapsed() < QUIET_START {
        return;
    }
    bar.update(|state| {
        state.set_pos(progress.done);
        if let Some(total) = progress.total {
            state.set_len(total);
        }
    });
    shown.call_once(|| {
        bar.set_style(style(progress));
        bar.set_draw_target(ProgressDrawTarget::stderr());
        bar.enable_steady_tick(Duration::from_millis(250));
    });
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
