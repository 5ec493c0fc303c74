//! Ends the program soon after a signal or a job's time limit, whatever it is doing.
//!
//! A job is asked to stop through its [`Control`], so that it can sync its ledger and report what
//! it has. But a write may wait for ever on a full pipe, and a read on a keyboard. So a thread
//! watches, and ends the program itself if the rest has not.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use atomic_write_file::AtomicWriteFile;
use indicatif::ProgressBar;
use parking_lot::{Mutex, MutexGuard};
use queenside::{Control, Error};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

pub const BAD_INPUT: u8 = 2;
pub const GAVE_UP: u8 = 3;

const LOOK_EVERY: Duration = Duration::from_millis(20);
/// How long a job has to stop by itself.
const GRACE: Duration = Duration::from_millis(500);

static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static WATCHED: Mutex<Watched> = Mutex::new(Watched { job: None, had_job: false, draft: None });

pub struct Watched {
    job: Option<(Control, ProgressBar)>,
    /// A job that has just stopped may still have something to say.
    had_job: bool,
    /// A file that is being written. Dropping it leaves nothing behind.
    pub draft: Option<AtomicWriteFile>,
}

impl Watched {
    pub fn set_job(&mut self, job: Option<(Control, ProgressBar)>) {
        (self.job, self.had_job) = (job, true);
    }

    fn reason_to_stop(&self) -> Option<Error> {
        let control = self.job.as_ref().map(|(control, _)| control);
        if signal_code().is_none() {
            return control?.check().err();
        }
        control.inspect(|control| control.cancel());
        Some(Error::Cancelled)
    }
}

/// While this is held, the watching thread will not end the program.
pub fn watched() -> MutexGuard<'static, Watched> {
    WATCHED.lock()
}

/// The shell's code for the signal that has come, if one has.
pub fn signal_code() -> Option<u8> {
    Some(SIGNAL.load(Ordering::Relaxed) as u8)
        .filter(|&signal| signal > 0)
        .map(|signal| 128 + signal)
}

pub fn start_watching() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
    }
    // Under `nohup` a hang-up is ignored, and must stay so.
    #[cfg(target_os = "linux")]
    if let Ok(status) = std::fs::read_to_string("/proc/self/status")
        && let Some(ignored) = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))
        && u128::from_str_radix(ignored.trim(), 16).is_ok_and(|signals| signals & 1 == 0)
    {
        let signal = signal_hook::consts::SIGHUP;
        flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
    }
    thread::Builder::new().spawn(watch).map(drop)
}

/// For long work that has nothing to report, and so no use for the grace.
pub fn end_if_due() {
    let watched = watched();
    if let Some(reason) = watched.reason_to_stop() {
        end(watched, reason);
    }
}

fn watch() {
    let mut asked_at = None;
    loop {
        thread::sleep(LOOK_EVERY);
        let watched = watched();
        let Some(reason) = watched.reason_to_stop() else {
            asked_at = None;
            continue;
        };
        if !watched.had_job || asked_at.get_or_insert_with(Instant::now).elapsed() >= GRACE {
            end(watched, reason);
        }
    }
}

fn end(mut watched: MutexGuard<Watched>, reason: Error) -> ! {
    watched.draft = None;
    // Standard error may be the very pipe that is full.
    let (job, (said, heard)) = (watched.job.take(), mpsc::channel::<()>());
    let _ = thread::Builder::new().spawn(move || {
        job.inspect(|(_, bar)| bar.finish_and_clear());
        let _ = writeln!(io::stderr(), "{reason}");
        drop(said);
    });
    let _ = heard.recv_timeout(5 * LOOK_EVERY);
    signal_hook::low_level::exit(signal_code().unwrap_or(GAVE_UP).into())
}
