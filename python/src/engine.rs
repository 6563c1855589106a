//! The solver's advisors for one set of rules: fetched when first needed, then held for all threads.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use setaside_solver::{
    Advice, Advisor, AdvisorSource, Control, Error, Move, Position, Strategy, TableNeed,
};

use crate::cache::CachedTables;
use crate::failure::Result;
use crate::rules::Rules;
use crate::work::{Job, Watch, guarded, locked};

/// Each may have a table in memory.
const MOST_HELD: usize = 8;

/// Positions that are alike in this are served by one advisor.
pub type Need = (usize, TableNeed);

pub fn need(position: &Position) -> Need {
    (position.players(), position.table_need())
}

pub struct Engine {
    pub rules: Rules,
    pub watch: Watch,
    source: AdvisorSource,
    tableless: Advisor,
    held: Mutex<Vec<(Need, Arc<Advisor>)>>,
}

impl Engine {
    pub fn new(rules: Rules, source: AdvisorSource, watch: Watch) -> Self {
        let tableless = on_one_thread(&Advisor::new(&rules.rules));
        Self { rules, watch, source, tableless, held: Mutex::default() }
    }

    fn held(&self, position: &Position) -> Option<Arc<Advisor>> {
        let (wanted, held) = (need(position), locked(&self.held));
        held.iter().find(|(served, _)| *served == wanted).map(|(_, advisor)| advisor.clone())
    }

    /// The advisor for `position`, within work that may have to wait for a solve.
    pub fn fetch(&self, position: &Position, job: &Arc<Job>) -> Result<Arc<Advisor>> {
        if let Some(advisor) = self.held(position) {
            return Ok(advisor);
        }
        let hold = |advisor: &Advisor| Ok(Arc::new(on_one_thread(advisor)));
        let advisor = self.source.query(&CachedTables(job), position, hold)?.ready()?;
        let mut held = locked(&self.held);
        held.truncate(MOST_HELD - 1);
        held.insert(0, (need(position), advisor.clone()));
        Ok(advisor)
    }

    /// The same for a thread of Python's, whether or not it holds the interpreter's lock.
    pub fn advisor(self: &Arc<Self>, position: &Position) -> Result<Arc<Advisor>> {
        if let Some(advisor) = self.held(position) {
            return Ok(advisor);
        }
        let (engine, position) = (self.clone(), position.clone());
        Python::attach(|py| self.watch.run(py, "Loading", move |job| engine.fetch(&position, job)))
    }

    pub fn advise(self: &Arc<Self>, position: &Position) -> Result<Advice> {
        self.ask(position, |advisor, position| advisor.advise(position))
    }

    pub fn play_as(self: &Arc<Self>, strategy: Strategy, position: &Position) -> Result<Move> {
        match strategy {
            Strategy::Optimal => self.ask(position, move |it, at| it.play_as(strategy, at)),
            _ => Ok(self.tableless.play_as(strategy, position)?),
        }
    }

    /// Asks on this thread, unless the answer can take long: a last round of three or more is
    /// solved on the spot.
    pub fn ask<T: Send + 'static>(
        self: &Arc<Self>,
        position: &Position,
        query: impl FnOnce(&Advisor, &Position) -> Result<T, Error> + Send + 'static,
    ) -> Result<T> {
        let advisor = self.advisor(position)?;
        if position.players() <= 2 || !position.is_last_round() {
            return guarded(|| Ok(query(&advisor, position)?));
        }
        let position = position.clone();
        let work = move |job: &Arc<Job>| {
            Ok(query(&Advisor::clone(&advisor).control(job.control()), &position)?)
        };
        Python::attach(|py| self.watch.run(py, "Solving this position", work))
    }
}

/// Starting threads would cost more than most answers do.
fn on_one_thread(advisor: &Advisor) -> Advisor {
    advisor.clone().control(Control::new().threads(NonZeroUsize::MIN))
}
