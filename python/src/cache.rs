//! Tables from the program's cache, solved there if they are missing.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use setaside_solver::{Error, Plan, Table, Tables};
use setaside_tables::{Cache, CacheEvent, CheckpointFile};

use crate::work::Job;

pub struct CachedTables<'a>(pub &'a Arc<Job>);

impl CachedTables<'_> {
    /// The plan's table with no damage in it, and how long it took if it had to be solved.
    pub fn sound(&self, plan: &Plan) -> Result<(Table, Option<Duration>), Error> {
        let (cache, mut time) = (Cache::for_user().ok(), None);
        let path = cache.as_ref().map(|cache| cache.path(plan));
        let solve = || {
            let (table, taken) = self.solve_for(plan, path.as_deref())?;
            time = Some(taken);
            Ok::<_, Error>(table)
        };
        let note = |event| match event {
            CacheEvent::Waiting => self.0.report(true, 0.0),
            event => self.0.note(event),
        };
        Ok((setaside_tables::open_or_solve(cache.as_ref(), plan, solve, note)?, time))
    }

    /// Solves a table that is bound for `destination`, beside which its progress is saved.
    pub fn solve_for(
        &self,
        plan: &Plan,
        destination: Option<&Path>,
    ) -> Result<(Table, Duration), Error> {
        let checkpoints = destination
            .map(|table| CheckpointFile::new(plan, table, CheckpointFile::USUAL_INTERVAL, drop));
        let control = checkpoints.into_iter().fold(self.0.solving(), |it, to| it.checkpoints(to));
        let start = Instant::now();
        Ok((plan.solve(&control)?, start.elapsed()))
    }
}

impl Tables for CachedTables<'_> {
    /// The table outlives this call, so damage must show now.
    fn cached(&self, plan: &Plan) -> Result<Option<Table>, Error> {
        let open = |cache: &Cache| cache.open_checked(plan);
        let table = setaside_tables::find(Cache::for_user().ok().as_ref(), open)?;
        table.map(Table::preloaded).transpose()
    }

    fn solve(&self, plan: &Plan) -> Result<Option<Table>, Error> {
        self.sound(plan)?.0.preloaded().map(Some)
    }

    fn on_damage(&self, cause: Box<dyn std::error::Error + Send + Sync>) {
        self.0.note(CacheEvent::PassedOver(cause));
    }
}
