//! The command line's tables: from the cache if they are there and sound, else solved and cached.

use std::path::PathBuf;
use std::time::Duration;

use setaside_solver::{Control, Error, Plan, Table, Tables};
use setaside_tables::{Cache, CacheEvent};

use crate::failure::Failure;
use crate::options::Options;
use crate::{output, progress, solving};

/// The user's cache. It solves what it lacks there and then, so it never says "not yet".
#[derive(Clone, Copy, Default)]
pub struct CachedTables(pub Options);

impl Tables for CachedTables {
    fn cached(&self, plan: &Plan) -> Result<Option<Table>, Error> {
        setaside_tables::find(Cache::for_user().ok().as_ref(), |cache| cache.open(plan))
    }

    fn solve(&self, plan: &Plan) -> Result<Option<Table>, Error> {
        let (table, _) = sound(plan, &self.0).map_err(|failure| Error::Store(failure.into()))?;
        Ok(Some(table))
    }

    fn on_damage(&self, cause: Box<dyn std::error::Error + Send + Sync>) {
        output::note(&format!("{cause}; --exact solves it again"));
    }

    fn control(&self) -> Result<Control, Error> {
        let control = self.0.control().map_err(|failure| Error::Store(failure.into()))?;
        Ok(progress::show_each("Solving this position", control))
    }
}

/// Where the table behind an answer came from.
pub struct Origin {
    /// `None` if it was in the cache already.
    pub solve_time: Option<Duration>,
    /// `None` if it could not be saved.
    pub path: Option<PathBuf>,
}

/// The plan's table, with no damage anywhere in it.
pub fn sound(plan: &Plan, options: &Options) -> Result<(Table, Origin), Failure> {
    let cache = Cache::for_user().ok();
    let path = cache.as_ref().map(|cache| cache.path(plan));
    let (mut solve_time, mut is_stored) = (None, true);
    let solve = || {
        let (table, time) = solving::solve(plan, path.as_deref(), options)?;
        solve_time = Some(time);
        Ok::<_, Failure>(table)
    };
    let table = setaside_tables::open_or_solve(cache.as_ref(), plan, solve, |event| {
        is_stored &= !matches!(event, CacheEvent::NotStored(_));
        output::note(&event.to_string());
    })?;
    Ok((table, Origin { solve_time, path: path.filter(|_| is_stored) }))
}
