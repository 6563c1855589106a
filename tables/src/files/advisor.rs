//! An advisor for a whole game, in one call.

use std::io::{self, Write};

use setaside_solver::{
    Advisor, AdvisorSource, Control, Error, Exactness, Plan, Rules, Table, Tables,
};

use super::cache::Cache;
use super::solving::{CacheEvent, find, open_or_solve};

/// An advisor for every position of a game of `players`, or with one player for play for points.
/// Its table is solved the first time, and kept in [the user's cache](Cache::for_user). A cache
/// that is missing, damaged or cannot be written costs only a solve, and is reported on standard
/// error.
///
/// Two players are advised exactly. So are more if their table is cached or
/// quick to solve, and otherwise the advice is an estimate.
///
/// # Errors
/// The game is past a limit, or its solve fails.
pub fn advisor(rules: &Rules, players: usize) -> Result<Advisor, Error> {
    let report = &|event| drop(writeln!(io::stderr(), "setaside: {event}"));
    let cache = Cache::for_user().ok();
    Source { cache: cache.as_ref(), control: &Control::new(), report }.advisor(rules, players)
}

impl Cache {
    /// As [`advisor`], with this cache, with `control` over all that is solved, and with `report`
    /// in place of standard error.
    pub fn advisor(
        &self,
        rules: &Rules,
        players: usize,
        control: &Control,
        report: impl Fn(CacheEvent),
    ) -> Result<Advisor, Error> {
        Source { cache: Some(self), control, report: &report }.advisor(rules, players)
    }
}

struct Source<'a> {
    cache: Option<&'a Cache>,
    control: &'a Control,
    report: &'a dyn Fn(CacheEvent),
}

impl Source<'_> {
    fn advisor(&self, rules: &Rules, players: usize) -> Result<Advisor, Error> {
        match players {
            1 => Ok(Advisor::new(rules).control(self.control.clone())),
            _ => AdvisorSource::new(rules, Exactness::IfShort).for_game(self, players)?.ready(),
        }
    }
}

impl Tables for Source<'_> {
    /// The advisor outlives this call, so damage must show now.
    fn cached(&self, plan: &Plan) -> Result<Option<Table>, Error> {
        find(self.cache, |cache| cache.open_checked(plan))
    }

    fn solve(&self, plan: &Plan) -> Result<Option<Table>, Error> {
        open_or_solve(self.cache, plan, || plan.solve(self.control), self.report).map(Some)
    }

    fn on_damage(&self, cause: Box<dyn std::error::Error + Send + Sync>) {
        (self.report)(CacheEvent::PassedOver(cause));
    }

    fn control(&self) -> Result<Control, Error> {
        Ok(self.control.clone())
    }
}
