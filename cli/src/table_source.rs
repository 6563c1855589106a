//! Getting a table: from the cache if it is there and sound, else by solving it once and caching it.

use std::env;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use etcetera::BaseStrategy;
use setaside_solver::{Plan, Table};
use setaside_tables::Cache;

use crate::commands::Options;
use crate::failure::Failure;
use crate::{control, output, progress};

const CACHE_VARIABLE: &str = "SETASIDE_CACHE_DIR";

/// Where the table behind an answer came from.
pub struct Origin {
    /// `None` if it was in the cache already.
    pub solve_time: Option<Duration>,
    /// `None` if it could not be saved.
    pub path: Option<PathBuf>,
}

pub fn cache() -> Result<Cache, Failure> {
    if let Some(folder) = env::var_os(CACHE_VARIABLE).filter(|folder| !folder.is_empty()) {
        return Ok(Cache::new(folder));
    }
    let platform = etcetera::base_strategy::choose_native_strategy().map_err(|_| {
        Failure::Other(format!("there is no home folder for the cache: set {CACHE_VARIABLE}"))
    })?;
    Ok(Cache::new(platform.cache_dir().join("setaside")))
}

/// Runs `query` on the plan's table. Blocks are checked only as they are read, so the query is
/// what finds most damage, and it is run again on a fresh solve if it does.
pub fn query<T>(
    plan: &Plan,
    options: &Options,
    query: impl Fn(&Table) -> Result<T, setaside_solver::Error>,
) -> Result<(T, Origin), Failure> {
    let cache = match cache() {
        Ok(cache) => cache,
        Err(failure) => {
            output::note(&failure.to_string());
            let (table, time) = solve(plan, options)?;
            return Ok((query(&table)?, Origin { solve_time: Some(time), path: None }));
        }
    };
    let from_cache = |answer| (answer, Origin { solve_time: None, path: Some(cache.path(plan)) });
    if let Lookup::Answered(answer) = look_up(&cache, plan, &query)? {
        return Ok(from_cache(answer));
    }

    // A cache that cannot be locked is reported below, when it cannot be written.
    let _lock =
        cache.lock(plan, || output::note("waiting for another process to solve this table"));
    match look_up(&cache, plan, &query)? {
        Lookup::Answered(answer) => return Ok(from_cache(answer)),
        Lookup::Unusable(reason) => output::note(&format!("{reason}; solving it again")),
        Lookup::Missing => {}
    }
    let (table, time) = solve(plan, options)?;
    let path = match cache.store(&table) {
        Ok(_) => Some(cache.path(plan)),
        Err(cause) => {
            output::note(&format!(
                "the table is not cached, and will be solved again next time: {cause}"
            ));
            None
        }
    };
    Ok((query(&table)?, Origin { solve_time: Some(time), path }))
}

/// Solves a table behind a progress bar, leaving the cache alone.
pub fn solve(plan: &Plan, options: &Options) -> Result<(Table, Duration), Failure> {
    let control = control::from_options(options)?;
    let start = Instant::now();
    let table = progress::show("Solving these rules", control, |control| plan.solve(control))?;
    Ok((table, start.elapsed()))
}

/// How far a table is from equilibrium. With two players there is nothing to report.
pub fn gain(table: &Table) -> Option<f64> {
    (table.plan().players() > 2).then(|| table.accuracy().gain())
}

enum Lookup<T> {
    Answered(T),
    Missing,
    Unusable(String),
}

fn look_up<T>(
    cache: &Cache,
    plan: &Plan,
    query: impl Fn(&Table) -> Result<T, setaside_solver::Error>,
) -> Result<Lookup<T>, Failure> {
    match cache.open(plan).map(|table| query(&table)) {
        Ok(Ok(answer)) => Ok(Lookup::Answered(answer)),
        Ok(Err(setaside_solver::Error::Store(cause))) => Ok(Lookup::Unusable(cause.to_string())),
        Ok(Err(error)) => Err(error.into()),
        Err(setaside_tables::Error::Missing(_)) => Ok(Lookup::Missing),
        Err(cause) => Ok(Lookup::Unusable(cause.to_string())),
    }
}
