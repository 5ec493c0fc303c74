//! Runs library calls so that Python can watch them and stop them.
//!
//! Python handles signals only on its main thread, and only while that thread asks. So the call
//! goes to a worker, and the caller waits without the GIL, waking to look for Ctrl-C and to deliver
//! progress. No other thread ever touches Python.

use std::ffi::CString;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use pyo3::exceptions::{PyRuntimeError, PyRuntimeWarning};
use pyo3::prelude::*;
use queenside::{Control, Notice, Progress};

use crate::error::OrRaise;

const SIGNALS_EVERY: Duration = Duration::from_millis(20);
const PROGRESS_EVERY: Duration = Duration::from_millis(100);
/// How long a cancelled call has to close its ledger. One that cannot stop ends in the background.
const GRACE: Duration = Duration::from_millis(500);

/// The threads, time limit and progress callback of one Python call.
#[pyclass(frozen, module = "queenside._native")]
pub struct Job {
    control: Control,
    callback: Option<Py<PyAny>>,
    heard: Arc<Mutex<Heard>>,
    delivered_at: Mutex<Instant>,
}

/// What the job has said, which waits for the calling thread.
#[derive(Default)]
struct Heard {
    progress: Option<Progress>,
    warnings: Vec<String>,
    seed: Option<u64>,
}

#[pymethods]
impl Job {
    #[new]
    fn new(
        threads: Option<NonZeroUsize>,
        time_limit: Option<f64>,
        callback: Option<Py<PyAny>>,
    ) -> Self {
        let heard = Arc::<Mutex<Heard>>::default();
        let (notices, progress) = (Arc::clone(&heard), Arc::clone(&heard));
        let mut control =
            within(Control::new(), time_limit).on_notice(move |notice| match notice {
                Notice::Seed { seed, .. } => notices.lock().seed = Some(seed),
                Notice::Warning(warning) => notices.lock().warnings.push(warning),
                _ => {}
            });
        if let Some(threads) = threads {
            control = control.threads(threads);
        }
        if callback.is_some() {
            control = control.on_progress(move |latest| progress.lock().progress = Some(latest));
        }
        Self { control, callback, heard, delivered_at: Mutex::new(Instant::now()) }
    }

    /// The seed that repeats the job, if it used chance.
    fn seed(&self) -> Option<u64> {
        self.heard.lock().seed
    }
}

impl Job {
    /// Runs the whole job. Its last report is delivered too, so that a progress bar ends full.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        call: impl FnOnce(&Control) -> queenside::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let answer = self.step(py, call)?;
        self.deliver(py)?;
        Ok(answer)
    }

    /// Runs a part of the job. An exception from a signal handler or the callback cancels it all.
    pub fn step<T: Send + 'static>(
        &self,
        py: Python<'_>,
        call: impl FnOnce(&Control) -> queenside::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (sender, receiver) = mpsc::channel();
        let control = self.control.clone();
        thread::Builder::new().name("queenside".into()).spawn(move || {
            // Nobody is listening if the call outlasted its grace.
            let _ = sender.send(call(&control));
        })?;
        let receiver = Mutex::new(receiver);
        let wait = |time| py.detach(|| receiver.lock().recv_timeout(time));
        loop {
            if let Err(exception) = self.attend(py) {
                self.control.cancel();
                let _ = wait(GRACE);
                return Err(exception);
            }
            match wait(SIGNALS_EVERY) {
                Ok(answer) => return answer.or_raise(),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("a fault in queenside ended the job"));
                }
            }
        }
    }

    fn attend(&self, py: Python<'_>) -> PyResult<()> {
        py.check_signals()?;
        let is_due = self.delivered_at.lock().elapsed() >= PROGRESS_EVERY;
        if is_due { self.deliver(py) } else { Ok(()) }
    }

    fn deliver(&self, py: Python<'_>) -> PyResult<()> {
        let warnings = std::mem::take(&mut self.heard.lock().warnings);
        for warning in warnings {
            PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &CString::new(warning)?, 3)?;
        }
        let latest = self.heard.lock().progress.take();
        if let (Some(callback), Some(Progress { done, total, unit, .. })) = (&self.callback, latest)
        {
            callback.call1(py, (done, total, unit))?;
            *self.delivered_at.lock() = Instant::now();
        }
        Ok(())
    }
}

/// For seconds that are not negative. Too many to hold are as good as for ever.
pub fn within(control: Control, seconds: Option<f64>) -> Control {
    let limit = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    control.time_limit(limit.unwrap_or(Duration::MAX))
}
