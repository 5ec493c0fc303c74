//! Runs library calls so that Python can watch them and stop them.
//!
//! Python handles signals only on its main thread, and only while that thread asks. So the call
//! goes to a worker, and the caller waits without the GIL, waking to look for Ctrl-C and to deliver
//! progress. No other thread ever touches Python.

use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use queenside::{Control, Progress};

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
    undelivered: Arc<Mutex<Option<Progress>>>,
    delivered_at: Mutex<Instant>,
}

#[pymethods]
impl Job {
    #[new]
    fn new(
        threads: Option<NonZeroUsize>,
        time_limit: Option<f64>,
        callback: Option<Py<PyAny>>,
    ) -> Self {
        let mut control = threads.into_iter().fold(Control::new(), Control::threads);
        control = time_limit.map(duration).into_iter().fold(control, Control::time_limit);
        let undelivered = Arc::new(Mutex::new(None));
        if callback.is_some() {
            let latest = Arc::clone(&undelivered);
            control = control.on_progress(move |progress| *lock(&latest) = Some(progress));
        }
        Self { control, callback, undelivered, delivered_at: Mutex::new(Instant::now()) }
    }
}

impl Job {
    pub fn control(&self) -> &Control {
        &self.control
    }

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
        let wait = |time| py.detach(|| lock(&receiver).recv_timeout(time));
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
        let is_due = lock(&self.delivered_at).elapsed() >= PROGRESS_EVERY;
        if is_due { self.deliver(py) } else { Ok(()) }
    }

    fn deliver(&self, py: Python<'_>) -> PyResult<()> {
        let latest = lock(&self.undelivered).take();
        if let (Some(callback), Some(Progress { done, total, unit, .. })) = (&self.callback, latest)
        {
            callback.call1(py, (done, total, unit))?;
            *lock(&self.delivered_at) = Instant::now();
        }
        Ok(())
    }
}

/// For seconds that are not negative. Too many to hold are as good as for ever.
pub fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

/// A panic has already been raised as an exception by the call that it ended.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
