//! Tables for a game at a terminal, where nobody should wait for a long solve.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, OnceLock};
use std::thread;

use setaside_coach::tables::{cost, quick_before, serves};
use setaside_solver::{Control, Error, Plan, Rules, Table, Tables};
use setaside_tables::{Cache, CacheEvent};

use crate::failure::Failure;
use crate::options::Options;
use crate::table_source::CachedTables;
use crate::{output, solving};

/// A solve of up to this many seconds of one core is waited for.
const MOMENT: f64 = 1.0;

pub struct BackgroundTables {
    tables: CachedTables,
    /// Those of the game. A table under any others is that of its endgame.
    rules: Rules,
    /// Whether every solve is waited for, so that the same lines always get the same answers.
    waits: bool,
    /// The solves that have begun, by identity. One that fails leaves the quick table in use.
    solves: RefCell<HashMap<Vec<u8>, Arc<OnceLock<Table>>>>,
    /// What went wrong in them, to be said between two prompts.
    notes: (Sender<String>, Receiver<String>),
}

impl BackgroundTables {
    pub fn new(rules: &Rules, options: &Options, waits: bool) -> Self {
        Self {
            tables: CachedTables(*options),
            rules: rules.clone(),
            waits,
            solves: RefCell::default(),
            notes: mpsc::channel(),
        }
    }

    /// Solves and caches the table on a thread that prints nothing, and ends with the program.
    fn begin(&self, plan: &Plan) -> Result<Arc<OnceLock<Table>>, Failure> {
        let cache = Cache::for_user().ok();
        let path = cache.as_ref().map(|cache| cache.path(plan));
        let control = solving::control(plan, path.as_deref(), &self.tables.0, |_| ())?;
        let solved = Arc::new(OnceLock::new());
        let (plan, result, notes) = (plan.clone(), Arc::clone(&solved), self.notes.0.clone());
        let work = move || {
            let note = |event: CacheEvent| drop(notes.send(event.to_string()));
            match setaside_tables::open_or_solve(
                cache.as_ref(),
                &plan,
                || plan.solve(&control),
                note,
            ) {
                Ok(table) => drop(result.set(table)),
                Err(why) => drop(notes.send(format!("the advice stays an estimate: {why}"))),
            }
        };
        thread::Builder::new().spawn(work).map_err(|cause| Failure::Other(cause.to_string()))?;
        Ok(solved)
    }
}

impl Tables for BackgroundTables {
    fn cached(&self, plan: &Plan) -> Result<Option<Table>, Error> {
        self.notes.1.try_iter().for_each(|note| output::note(&note));
        self.tables.cached(plan)
    }

    fn solve(&self, plan: &Plan) -> Result<Option<Table>, Error> {
        if let Some(solved) = self.solves.borrow().get(&plan.identity()) {
            return Ok(solved.get().cloned());
        }
        if !self.waits
            && !serves(plan, &self.rules)
            && let Ok(solved) = self.begin(plan)
        {
            self.solves.borrow_mut().insert(plan.identity(), solved);
            return Ok(None);
        }
        // The quick table comes first, with the processor to itself.
        if !self.waits
            && plan.seconds() > MOMENT
            && let Some(Ok(Some(quick))) = quick_before(plan).map(|quick| self.tables.solve(&quick))
            && let Ok(solved) = self.begin(plan)
        {
            output::aside(&format!(
                "Advice is {} while a table for {} players is solved in the background: {}.",
                if plan.is_exact() { "estimated" } else { "rougher" },
                plan.players(),
                cost(plan)
            ));
            let quick = (quick.plan().identity(), Arc::new(quick.into()));
            self.solves.borrow_mut().extend([quick, (plan.identity(), solved)]);
            return Ok(None);
        }
        self.tables.solve(plan)
    }

    fn on_damage(&self, cause: Box<dyn std::error::Error + Send + Sync>) {
        self.tables.on_damage(cause);
    }

    fn control(&self) -> Result<Control, Error> {
        self.tables.control()
    }
}
