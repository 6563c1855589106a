//! Where a game writes the rows of an export.

use std::ops::ControlFlow;

use super::filter::Filter;
use crate::{Cell, Control, Error, Objective, Rows};

/// Builds rows from the left, so that a filter spares the work of all that it leaves out.
pub(crate) struct RowWriter<'a> {
    rows: Rows,
    objective: Objective,
    columns: &'a [String],
    filters: &'a [Filter],
    row: Vec<Cell>,
    take: &'a mut dyn FnMut(&[Cell]) -> ControlFlow<()>,
    is_open: bool,
    control: &'a Control,
    /// Only one position in this many gets its rows.
    pub stride: usize,
    /// The positions so far that have passed the filters.
    pub positions: usize,
}

impl<'a> RowWriter<'a> {
    pub fn new(
        rows: Rows,
        objective: Objective,
        columns: &'a [String],
        filters: &'a [Filter],
        take: &'a mut dyn FnMut(&[Cell]) -> ControlFlow<()>,
        control: &'a Control,
    ) -> Self {
        let (row, stride, positions) = (Vec::new(), 1, 0);
        Self {
            rows,
            objective,
            columns,
            filters,
            row,
            take,
            is_open: true,
            control,
            stride,
            positions,
        }
    }

    /// Reports that the positions before this one of `count` are done, and fails if told to stop.
    pub fn proceed(&self, done: usize, count: usize) -> Result<(), Error> {
        self.control.proceed(done as f64 / count as f64)
    }

    /// As [`Self::under`], for the cells that name a position.
    pub fn position(
        &mut self,
        cells: impl IntoIterator<Item = Cell>,
        rest: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.under(cells, |sink| {
            let is_skipped = sink.stride > 1 && !sink.positions.is_multiple_of(sink.stride);
            sink.positions += 1;
            if is_skipped { Ok(()) } else { rest(sink) }
        })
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
