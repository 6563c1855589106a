//! Getting a table: from the cache if it is there and sound, else by solving it once and caching it.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use etcetera::BaseStrategy;
use setaside_solver::{Plan, Table};
use setaside_tables::Cache;

use crate::commands::Options;
use crate::failure::Failure;
use crate::{output, solving};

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
            let (table, time) = solving::solve(plan, None, options)?;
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
    let (table, time) = solving::solve(plan, Some(&cache.path(plan)), options)?;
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

/// Runs `query` on the plan's table if the cache holds a sound one, and never solves.
pub fn query_if_cached<T>(
    plan: &Plan,
    query: impl Fn(&Table) -> Result<T, setaside_solver::Error>,
) -> Result<Option<T>, Failure> {
    let Ok(cache) = cache() else { return Ok(None) };
    match look_up(&cache, plan, query)? {
        Lookup::Answered(answer) => return Ok(Some(answer)),
        Lookup::Unusable(reason) => output::note(&format!("{reason}; --exact solves it again")),
        Lookup::Missing => {}
    }
    Ok(None)
}

/// Brings out damage anywhere in a stored table.
pub fn read_through(table: &Table) -> Result<(), setaside_solver::Error> {
    const RUN: usize = 4096;
    let mut values = [0.0; RUN];
    let count = table.plan().value_count();
    (0..count).step_by(RUN).try_for_each(|first| {
        table.read(first, &mut values[..(count - first).min(RUN as u64) as usize])
    })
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
