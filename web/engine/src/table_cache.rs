//! The tables that are in memory, and the solving of those that are not.

use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use setaside_coach::rules::MEMORY_LIMIT;
use setaside_coach::tables::Tables;
use setaside_solver::{Error, Plan, Rules, Score, Table};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::files::refused;
use crate::progress::OnProgress;

/// Past this many values in all, the tables that were used longest ago leave the cache.
const MOST_VALUES: u64 = 12_000_000;

/// A table that advice is waiting for.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Wanted {
    /// The same for all rules that make the same game.
    key: String,
    rules: String,
    players: usize,
    pot: Option<i32>,
    is_exact: bool,
}

impl Wanted {
    pub fn all(plans: &[Plan]) -> Vec<Self> {
        let wanted = |plan: &Plan| Self {
            key: key(plan),
            rules: plan.rules().to_toml(),
            players: plan.players(),
            pot: plan.pot().map(Score::get),
            is_exact: plan.is_exact(),
        };
        plans.iter().map(wanted).collect()
    }

    fn plan(&self) -> Result<Plan, Error> {
        let rules = Rules::from_toml(&self.rules)?;
        if !self.is_exact {
            return Plan::quick(&rules, self.players);
        }
        Plan::with_pot(&rules, self.players, Score::new(self.pot.unwrap_or(0)))
    }
}

fn key(plan: &Plan) -> String {
    plan.identity().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Solves a table, and gives the bytes of its file.
#[wasm_bindgen]
pub fn solve(wanted: Ts<Wanted>, on_progress: OnProgress) -> Result<Vec<u8>, JsError> {
    let control = on_progress.control();
    Ok(setaside_tables::encode(&wanted.to_rust()?.plan()?.solve(&control).map_err(refused)?)?)
}

/// The most recently used table is last.
#[derive(Clone, Default)]
pub struct TableCache(Rc<RefCell<Vec<Table>>>);

impl TableCache {
    pub fn put(&self, wanted: &str, bytes: Vec<u8>) -> Result<(), JsError> {
        let table = setaside_tables::decode(bytes, "the stored table")?;
        if key(table.plan()) != wanted {
            return Err(JsError::new("the stored table is for other rules"));
        }
        let mut tables = self.0.borrow_mut();
        while tables.iter().map(|table| table.plan().value_count()).sum::<u64>() > MOST_VALUES {
            tables.remove(0);
        }
        tables.push(table);
        Ok(())
    }
}

impl Tables for TableCache {
    fn cached(&self, plan: &Plan) -> Result<Option<Table>, Error> {
        let (mut tables, identity) = (self.0.borrow_mut(), plan.identity());
        let found = tables.iter().position(|table| table.plan().identity() == identity);
        Ok(found.map(|at| {
            tables[at..].rotate_left(1);
            tables[tables.len() - 1].clone()
        }))
    }

    fn solve(&self, _: &Plan) -> Result<Option<Table>, Error> {
        Ok(None)
    }

    fn memory_limit(&self) -> u64 {
        MEMORY_LIMIT
    }
}
