//! Where a game writes the rows of an export.

use std::ops::ControlFlow;

use super::filter::Filter;
use crate::{Cell, Error, Objective, Rows};

/// Builds rows from the left, so that a filter spares the work of all that it leaves out.
pub(crate) struct RowWriter<'a> {
    rows: Rows,
    objective: Objective,
    columns: &'a [String],
    filters: &'a [Filter],
    row: Vec<Cell>,
    take: &'a mut dyn FnMut(&[Cell]) -> ControlFlow<()>,
    is_open: bool,
}

impl<'a> RowWriter<'a> {
    pub fn new(
        rows: Rows,
        objective: Objective,
        columns: &'a [String],
        filters: &'a [Filter],
        take: &'a mut dyn FnMut(&[Cell]) -> ControlFlow<()>,
    ) -> Self {
        Self { rows, objective, columns, filters, row: Vec::new(), take, is_open: true }
    }

    pub fn rows(&self) -> Rows {
        self.rows
    }

    /// Whether any more rows are wanted.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// The finite ends of the ranges that are asked of a column.
    pub fn bounds(&self, column: &str) -> impl Iterator<Item = f64> {
        let Self { filters, columns, .. } = self;
        let filters = filters.iter().filter(move |filter| columns[filter.column] == column);
        filters.flat_map(Filter::bounds)
    }

    /// Runs `rest` for the rows that go on with `cells`, unless those are filtered out.
    pub fn under(
        &mut self,
        cells: impl IntoIterator<Item = Cell>,
        rest: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let before = self.row.len();
        self.row.extend(cells.into_iter().map(|cell| match (cell, self.objective) {
            // Rounding can take a sum of chances just past either end.
            (Cell::Number(chance), Objective::Win) => Cell::Number(chance.clamp(0.0, 1.0)),
            _ => cell,
        }));
        let admits = |filter: &Filter| {
            filter.column < before
                || self.row.get(filter.column).is_none_or(|&cell| filter.admits(cell))
        };
        let outcome =
            if self.is_open && self.filters.iter().all(admits) { rest(self) } else { Ok(()) };
        self.row.truncate(before);
        outcome
    }

    /// Ends a row with `cells`.
    pub fn finish(&mut self, cells: impl IntoIterator<Item = Cell>) -> Result<(), Error> {
        self.under(cells, |sink| {
            sink.is_open = (sink.take)(&sink.row).is_continue();
            Ok(())
        })
    }
}
