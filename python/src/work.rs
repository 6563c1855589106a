//! Long work: on a thread of its own, while the caller's shows progress and hears Ctrl-C.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use setaside_solver::Control;

use crate::failure::{Failure, Result};

pub const BETWEEN_REPORTS: Duration = Duration::from_millis(50);

/// Work that has not stopped by then, such as a wait for another process, is left to end alone.
const TIME_TO_STOP: Duration = Duration::from_secs(1);

/// What the work and its watcher share.
#[derive(Default)]
pub struct Job {
    threads: Option<NonZeroUsize>,
    is_cancelled: AtomicBool,
    is_solving: AtomicBool,
    /// The bits of the fraction that is done.
    done: AtomicU64,
    notes: Mutex<Vec<String>>,
}

impl Job {
    pub fn control(self: &Arc<Self>) -> Control {
        self.reporting(false)
    }

    /// The control for a solve that the work has to wait for.
    pub fn solving(self: &Arc<Self>) -> Control {
        self.reporting(true)
    }

    fn reporting(self: &Arc<Self>, is_solving: bool) -> Control {
        let (reported, asked) = (self.clone(), self.clone());
        let control = Control::new()
            .on_progress(move |done| reported.report(is_solving, done))
            .cancel_when(move || asked.is_cancelled.load(Relaxed));
        self.threads.into_iter().fold(control, Control::threads)
    }

    /// The control for one thread's part of the work, which can only be cancelled.
    pub fn part(self: &Arc<Self>) -> Control {
        self.control().on_progress(|_| {}).threads(NonZeroUsize::MIN)
    }

    pub fn threads(&self) -> usize {
        self.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from)
    }

    pub fn report(&self, is_solving: bool, done: f64) {
        self.is_solving.store(is_solving, Relaxed);
        self.done.store(done.to_bits(), Relaxed);
    }

    pub fn note(&self, note: impl ToString) {
        locked(&self.notes).push(note.to_string());
    }

    /// Passes on what has happened to the package's `Meter`.
    pub fn show(&self, meter: &Bound<'_, PyAny>) -> PyResult<()> {
        meter.py().check_signals()?;
        let notes = std::mem::take(&mut *locked(&self.notes));
        let done = f64::from_bits(self.done.load(Relaxed));
        meter.call_method1("show", (self.is_solving.load(Relaxed), done, notes)).map(drop)
    }
}

/// The package's `Watch`: how many threads to use, and where progress goes.
#[derive(FromPyObject)]
pub struct Watch {
    threads: Option<NonZeroUsize>,
    meter: Py<PyAny>,
}

impl Watch {
    /// Runs `work` without the interpreter's lock, under this label.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        label: &str,
        work: impl FnOnce(&Arc<Job>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.metered(py, label, |job, meter| {
            let ((sender, receiver), shared) = (mpsc::channel(), job.clone());
            let worker = move || drop(sender.send(guarded(|| work(&shared))));
            thread::Builder::new().spawn(worker).map_err(PyErr::from)?;
            let receiver = Mutex::new(receiver);
            let wait = |time| py.detach(|| locked(&receiver).recv_timeout(time));
            loop {
                match wait(BETWEEN_REPORTS) {
                    Ok(outcome) => return outcome,
                    Err(RecvTimeoutError::Disconnected) => return Err(bug()),
                    Err(RecvTimeoutError::Timeout) => {}
                }
                if let Err(interruption) = job.show(meter) {
                    job.is_cancelled.store(true, Relaxed);
                    drop(wait(TIME_TO_STOP));
                    return Err(interruption.into());
                }
            }
        })
    }

    /// Gives `work` a job and the meter to show it on, which is closed afterwards.
    pub fn metered<T>(
        &self,
        py: Python<'_>,
        label: &str,
        work: impl FnOnce(&Arc<Job>, &Bound<'_, PyAny>) -> Result<T>,
    ) -> Result<T> {
        let job = Arc::new(Job { threads: self.threads, ..Job::default() });
        let meter = self.meter.bind(py).call1((label,))?;
        let outcome = work(&job, &meter).and_then(|result| {
            job.report(false, 1.0);
            Ok(job.show(&meter).map(|()| result)?)
        });
        meter.call_method0("close")?;
        outcome
    }
}

/// A panic would be a `BaseException`, which `except Exception` lets end the program.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(bug()))
}

fn bug() -> Failure {
    PyRuntimeError::new_err("Setaside has a bug: please report what it has printed").into()
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
