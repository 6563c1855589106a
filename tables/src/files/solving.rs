//! Solving a table once, however many processes want it.

use std::fmt;
use std::time::{Duration, Instant};

use setaside_solver::{Plan, Table};

use super::cache::Cache;
use crate::Error;

/// A table that took this long is kept, however quick it was expected to be.
const LONG_SOLVE: Duration = Duration::from_secs(10);

/// What happened on the way to a table. None of these stops it from being had.
#[derive(Debug)]
#[non_exhaustive]
pub enum CacheEvent {
    /// Another process is solving the table.
    Waiting,
    /// The cached file cannot be used, and will be replaced.
    Unusable(Error),
    /// The cached file cannot be used, and is slow to replace, so the advice is an estimate.
    PassedOver(Box<dyn std::error::Error + Send + Sync>),
    /// The table is solved, but is only in memory.
    NotStored(Error),
}

impl fmt::Display for CacheEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Waiting => f.write_str("waiting for another process to solve this table"),
            Self::Unusable(cause) => write!(f, "{cause}; solving it again"),
            Self::PassedOver(cause) => write!(f, "{cause}; estimating without it"),
            Self::NotStored(cause) => {
                write!(f, "the table is not cached, and will be solved again next time: {cause}")
            }
        }
    }
}

/// The table that `open` finds in `cache`, as [`Tables::cached`](setaside_solver::Tables::cached)
/// gives it.
pub fn find(
    cache: Option<&Cache>,
    open: impl FnOnce(&Cache) -> Result<Table, Error>,
) -> Result<Option<Table>, setaside_solver::Error> {
    match cache.map(open).transpose() {
        Err(Error::Missing(_)) => Ok(None),
        found => found.map_err(|cause| setaside_solver::Error::Store(cause.into())),
    }
}

/// As [`Cache::open_or_solve`]. With no cache, the table is solved in memory.
pub fn open_or_solve<E>(
    cache: Option<&Cache>,
    plan: &Plan,
    solve: impl FnOnce() -> Result<Table, E>,
    mut report: impl FnMut(CacheEvent),
) -> Result<Table, E> {
    match cache {
        Some(cache) => cache.open_or_solve(plan, solve, report),
        None => solve().inspect(|_| report(CacheEvent::NotStored(Error::NoHome))),
    }
}

impl Cache {
    /// The plan's table: the cached one if all of it is sound, or else the one that `solve`
    /// gives, which is then stored. Only `solve` can fail.
    pub fn open_or_solve<E>(
        &self,
        plan: &Plan,
        solve: impl FnOnce() -> Result<Table, E>,
        mut report: impl FnMut(CacheEvent),
    ) -> Result<Table, E> {
        if let Ok(table) = self.open_checked(plan) {
            return Ok(table);
        }
        // A cache that cannot be locked is reported below, when it cannot be written.
        let _lock = self.lock(plan, || report(CacheEvent::Waiting));
        match self.open_checked(plan) {
            Ok(table) => return Ok(table),
            Err(Error::Missing(_)) => {}
            Err(cause) => report(CacheEvent::Unusable(cause)),
        }
        let start = Instant::now();
        let table = solve()?;
        if start.elapsed() > LONG_SOLVE {
            self.keep(plan);
        }
        if let Err(cause) = self.store(&table) {
            report(CacheEvent::NotStored(cause));
        }
        Ok(table)
    }
}
