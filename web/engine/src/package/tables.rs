//! One advisor's tables: those that it was given, and those that it has solved.

use std::cell::RefCell;

use setaside_solver::{Control, Error, Plan, Table, Tables};

use crate::progress::OnProgress;

/// WebAssembly has 4 GB in all, and a table needs room for its file too.
const MEMORY_LIMIT: u64 = 1_000_000_000;

#[derive(Default)]
pub struct HeldTables(RefCell<Vec<Table>>);

impl HeldTables {
    pub fn hold(&self, table: Table) {
        if self.find(table.plan()).is_none() {
            self.0.borrow_mut().push(table);
        }
    }

    pub fn solving(&self, on_progress: OnProgress) -> Solving<'_> {
        Solving { held: self, control: on_progress.control().memory_budget(MEMORY_LIMIT) }
    }

    fn find(&self, plan: &Plan) -> Option<Table> {
        let identity = plan.identity();
        self.0.borrow().iter().find(|table| table.plan().identity() == identity).cloned()
    }
}

/// Solves what is not held there and then.
pub struct Solving<'a> {
    held: &'a HeldTables,
    control: Control,
}

impl Tables for Solving<'_> {
    fn cached(&self, plan: &Plan) -> Result<Option<Table>, Error> {
        Ok(self.held.find(plan))
    }

    fn solve(&self, plan: &Plan) -> Result<Option<Table>, Error> {
        let table = plan.solve(&self.control)?;
        self.held.hold(table.clone());
        Ok(Some(table))
    }

    fn memory_limit(&self) -> u64 {
        MEMORY_LIMIT
    }
}
