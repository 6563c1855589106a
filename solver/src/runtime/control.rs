//! How a solve uses the machine. None of it changes a result.

use std::{
    fmt,
    io::{self, Read, Write},
    num::NonZeroUsize,
    sync::{Arc, atomic::AtomicBool},
};

use fearless_simd::Level;

use super::parallel;
use crate::{Error, base::error::megabytes};

/// More threads than this only cost memory.
const MAX_THREADS: usize = 256;

/// The widest vector instructions that a solve may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Vectors {
    /// The best that the processor has.
    #[default]
    Widest,
    /// AVX2 at most.
    Avx2,
    /// Only what every processor of this kind has.
    Portable,
}

impl Vectors {
    pub(crate) fn level(self) -> Level {
        match self {
            Self::Portable => Level::baseline(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Level::new().as_avx2().map_or_else(Level::new, Level::Avx2),
            _ => Level::new(),
        }
    }
}

/// A place to keep the state of one [`Plan`](crate::Plan)'s solve: bytes that only the same
/// version of this crate can read.
///
/// A solve that resumes gives the same table as one that was never interrupted.
pub trait Checkpoints: Send + Sync {
    /// The last state that was saved, if there is one and it is whole.
    fn load(&self) -> Option<Box<dyn Read>>;

    /// Whether to save now. The solver asks whenever it could.
    fn is_due(&self) -> bool;

    /// Keeps what `write` writes in place of the last state. The solve goes on whether or not
    /// this works.
    fn save(&self, write: &dyn Fn(&mut dyn Write) -> io::Result<()>);
}

/// Threads, vector width, memory, progress reports and cancellation for work that can take long.
#[derive(Clone, Default)]
pub struct Control {
    threads: Option<NonZeroUsize>,
    pub(crate) vectors: Vectors,
    /// Sends every game through the general solver, so that tests can set it against the tuned one.
    pub(crate) shuns_tuning: bool,
    progress: Option<Arc<dyn Fn(f64) + Send + Sync>>,
    is_cancelled: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    memory_budget: Option<u64>,
    pub(crate) checkpoints: Option<Arc<dyn Checkpoints>>,
    /// Whether this solve has taken up a checkpoint, which a second try must not.
    pub(super) has_resumed: Arc<AtomicBool>,
    bad_checkpoint: Option<Arc<dyn Fn() + Send + Sync>>,
}

impl Control {
    /// All cores, the widest vectors, and no progress reports.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this many threads, up to 256. With one, all work is done on the calling thread.
    #[must_use]
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Uses vectors no wider than these.
    #[must_use]
    pub fn vectors(mut self, vectors: Vectors) -> Self {
        self.vectors = vectors;
        self
    }

    /// Calls `report`, from any thread, with the fraction of the work that is done.
    #[must_use]
    pub fn on_progress(mut self, report: impl Fn(f64) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(report));
        self
    }

    /// Stops the work with [`Error::Cancelled`] as soon as `is_cancelled` returns true once.
    /// It is asked often and from any thread, so it should be quick.
    ///
    /// ```
    /// use setaside_solver::{Control, Error, Plan, Rules};
    ///
    /// let control = Control::new().cancel_when(|| true);
    /// let solved = Plan::new(&Rules::preset("kcd")?, 2)?.solve(&control);
    /// assert!(matches!(solved, Err(Error::Cancelled)));
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use]
    pub fn cancel_when(mut self, is_cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.is_cancelled = Some(Arc::new(is_cancelled));
        self
    }

    /// Refuses, with [`Error::TooLarge`] and before it starts, work that needs more than this: a
    /// solve, a verification, or solving the seats that a table lacks. The table itself counts.
    /// A solve needs [`Plan::memory_bytes`](crate::Plan::memory_bytes).
    #[must_use]
    pub fn memory_budget(mut self, bytes: u64) -> Self {
        self.memory_budget = Some(bytes);
        self
    }

    /// Saves a long solve as it goes, and resumes from what is saved.
    #[cfg(not(target_family = "wasm"))]
    #[must_use]
    pub fn checkpoints(mut self, checkpoints: impl Checkpoints + 'static) -> Self {
        self.checkpoints = Some(Arc::new(checkpoints));
        self
    }

    /// Calls `report` when a checkpoint holds what no solve could have saved. The solve then
    /// starts afresh.
    #[must_use]
    pub fn on_bad_checkpoint(mut self, report: impl Fn() + Send + Sync + 'static) -> Self {
        self.bad_checkpoint = Some(Arc::new(report));
        self
    }

    /// The name of the instruction set that a solve will use on this processor.
    pub fn instructions(&self) -> &'static str {
        #[cfg(target_arch = "x86_64")]
        match self.vectors.level() {
            Level::Avx512(_) => return "AVX-512",
            Level::Avx2(_) => return "AVX2",
            _ => {}
        }
        if cfg!(target_arch = "aarch64") { "NEON" } else { "portable" }
    }

    pub(crate) fn report(&self, done: f64) {
        if let Some(report) = &self.progress {
            report(done.clamp(0.0, 1.0));
        }
    }

    /// Reports progress, and fails if the work is to stop.
    pub(crate) fn proceed(&self, done: f64) -> Result<(), Error> {
        self.report(done);
        self.check_cancelled()
    }

    pub(crate) fn check_cancelled(&self) -> Result<(), Error> {
        match &self.is_cancelled {
            Some(is_cancelled) if is_cancelled() => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }

    /// Refuses `work` if its `bytes` are over the budget.
    pub(crate) fn check_memory(&self, work: &str, bytes: f64) -> Result<(), Error> {
        let needed = bytes as u64;
        let Some(budget) = self.memory_budget.filter(|&budget| needed > budget) else {
            return Ok(());
        };
        let mut sizes = [needed, budget].map(|bytes| megabytes(bytes as f64));
        if sizes[0] == sizes[1] {
            // Rounding would hide the difference.
            sizes = [needed, budget].map(|bytes| format!("{bytes} bytes"));
        }
        let [needed, budget] = sizes;
        Err(Error::TooLarge(format!("{work} needs {needed} of memory, and the budget is {budget}")))
    }

    pub(crate) fn report_bad_checkpoint(&self) {
        if let Some(report) = &self.bad_checkpoint {
            report();
        }
    }

    /// The control for the part of the work that takes its progress from `from` to `to`.
    pub(crate) fn part(&self, from: f64, to: f64) -> Self {
        let whole = self.clone();
        self.clone().on_progress(move |done| whole.report(from + (to - from) * done))
    }

    /// The control for work inside [`Self::run`]. It reports nothing, and starts no threads, but
    /// uses any that are running.
    pub(crate) fn within(&self) -> Self {
        Self { progress: None, checkpoints: None, ..self.clone().threads(NonZeroUsize::MIN) }
    }

    /// Runs `work` with this control's threads at the disposal of [`parallel`].
    pub(crate) fn run<T: Send>(
        &self,
        work: impl FnOnce() -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let threads = self.threads.map_or(0, |threads| threads.get().min(MAX_THREADS));
        if threads == 1 || cfg!(target_family = "wasm") {
            return work();
        }
        parallel::in_pool(threads, work)
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("threads", &self.threads)
            .field("vectors", &self.vectors)
            .field("memory_budget", &self.memory_budget)
            .finish_non_exhaustive()
    }
}
