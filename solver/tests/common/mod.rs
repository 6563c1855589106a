//! What the tests of both games use.

use setaside_solver::{Error, Rules, Store, Table};

/// A preset, with keys that are separated by semicolons.
pub fn rules(preset: &str, keys: &str) -> Result<Rules, Error> {
    Rules::from_toml(&format!("extends = {preset:?}\n{}", keys.replace("; ", "\n")))
}

pub fn values(table: &Table) -> Vec<f64> {
    let mut values = vec![0.0; table.plan().value_count() as usize];
    table.read(0, &mut values).unwrap();
    values
}

#[allow(dead_code, reason = "not every test file forges a table")]
pub struct InMemory(pub Vec<f64>);

impl Store for InMemory {
    fn read(
        &self,
        first: u64,
        values: &mut [f64],
    ) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
        values.copy_from_slice(&self.0[first as usize..][..values.len()]);
        Ok(())
    }
}
