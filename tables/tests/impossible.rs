//! A table whose checksums are right is still damaged if its numbers are impossible.

mod common;

use setaside_solver::{Accuracy, Store, Table};
use setaside_tables::{Damage, Error, TableFile};

struct Everywhere(f64);

impl Store for Everywhere {
    fn read(
        &self,
        _: u64,
        values: &mut [f64],
    ) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
        values.fill(self.0);
        Ok(())
    }
}

fn check(value: f64, accuracy: Accuracy) -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sample.table");
    let table = Table::from_store(common::plan(500), accuracy, Everywhere(value));
    setaside_tables::save(&table, &path).unwrap();
    TableFile::open_checked(&path).map(drop)
}

#[test]
fn values_must_be_chances() {
    for value in [0.0, 1.0, -1e-15, 1.0 + 1e-15] {
        check(value, Accuracy::default()).unwrap();
    }
    for value in [f64::NAN, f64::INFINITY, 1e308, -0.25, 1.001] {
        let found = check(value, Accuracy::default());
        assert!(matches!(found, Err(Error::Damaged(_, Damage::Block(0)))), "{value}");
    }
}

#[test]
fn accuracy_must_be_a_distance_between_chances() {
    for bound in [f64::NAN, f64::INFINITY, 1e308, -1e-12] {
        for accuracy in [Accuracy::new(bound, 0.0), Accuracy::new(0.0, bound)] {
            assert!(matches!(check(0.5, accuracy), Err(Error::Damaged(_, Damage::Header))));
        }
    }
}
