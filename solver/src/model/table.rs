//! The table that advice rests on, as a game reads it.

use crate::{Score, runtime::values::Values};

/// What advice rests on.
#[derive(Clone, Copy, Default)]
pub(crate) struct AdviceBasis<'a> {
    pub table: Option<Solved<'a>>,
    pub is_estimate: bool,
}

/// A table, as a game reads it.
#[derive(Clone, Copy)]
pub(crate) struct Solved<'a> {
    pub table_key: TableKey,
    pub values: &'a Values,
}

impl Solved<'_> {
    pub fn is_quick(self) -> bool {
        self.table_key.is_quick
    }
}

/// What tells apart the tables of one set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TableKey {
    pub players: usize,
    pub pot: Option<Score>,
    pub is_quick: bool,
}

impl TableKey {
    pub fn exact(players: usize, pot: Option<Score>) -> Self {
        Self { players, pot, is_quick: false }
    }

    pub fn for_two(is_quick: bool) -> Self {
        Self { players: 2, pot: None, is_quick }
    }
}
