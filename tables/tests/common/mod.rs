//! Small solved tables for the tests.

// Each test file uses its own share of this module.
#![allow(dead_code)]

use setaside_solver::{Control, Plan, RuleDraft, Table};

pub fn plan(target: u32) -> Plan {
    let draft = RuleDraft::preset("core").unwrap().set("target", &target.to_string());
    Plan::new(&draft.unwrap().build().unwrap(), 2).unwrap()
}

pub fn solved(target: u32) -> Table {
    plan(target).solve(&Control::new()).unwrap()
}

pub fn values(table: &Table) -> Result<Vec<f64>, setaside_solver::Error> {
    let mut values = vec![0.0; table.plan().value_count() as usize];
    table.read(0, &mut values).map(|()| values)
}
