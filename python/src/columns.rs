//! Rows of cells, gathered into columns that NumPy takes without a copy.

use std::collections::TryReserveError;
use std::hash::Hash;

use numpy::IntoPyArray;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rustc_hash::FxHashMap;
use setaside_solver::{Action, Cell, CellKind, Dice};

use crate::failure::Result;

/// Few enough to stay in the processor's nearest cache.
const ROWS_IN_CACHE: usize = 64;

/// A column of few distinct words, each row holding the number of its own.
pub struct Words<T> {
    codes: Vec<u32>,
    known: FxHashMap<Option<T>, u32>,
}

impl<T> Default for Words<T> {
    fn default() -> Self {
        Self { codes: Vec::new(), known: FxHashMap::default() }
    }
}

impl<T: Eq + Hash + ToString> Words<T> {
    pub fn extend(&mut self, words: impl IntoIterator<Item = Option<T>>) {
        self.codes.extend(words.into_iter().map(|word| {
            let next = self.known.len() as u32;
            *self.known.entry(word).or_insert(next)
        }));
    }

    /// The numbers and the words, for NumPy to put together.
    pub fn into_python(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        let mut words = vec![String::new(); self.known.len()];
        for (word, code) in self.known {
            words[code as usize] = word.as_ref().map(T::to_string).unwrap_or_default();
        }
        Ok((self.codes.into_pyarray(py), words).into_pyobject(py)?.into_any())
    }
}

enum Column {
    Whole(Vec<i32>),
    Number(Vec<f64>),
    Flag(Vec<bool>),
    Dice(Words<Dice>),
    Action(Words<Action>),
}

pub struct Columns {
    names: Vec<String>,
    columns: Vec<Column>,
}

impl Columns {
    pub fn new(columns: impl IntoIterator<Item = (String, CellKind)>) -> Self {
        let empty = |kind| match kind {
            CellKind::Whole => Column::Whole(Vec::new()),
            CellKind::Number => Column::Number(Vec::new()),
            CellKind::Flag => Column::Flag(Vec::new()),
            CellKind::Dice => Column::Dice(Words::default()),
            CellKind::Action => Column::Action(Words::default()),
        };
        let (names, columns) = columns.into_iter().map(|(name, kind)| (name, empty(kind))).unzip();
        Self { names, columns }
    }

    /// Makes room for more rows, since growing without memory would end the process.
    fn reserve(&mut self, rows: usize) -> Result<()> {
        let reserved = self.columns.iter_mut().try_for_each(|column| match column {
            Column::Whole(cells) => cells.try_reserve(rows),
            Column::Number(cells) => cells.try_reserve(rows),
            Column::Flag(cells) => cells.try_reserve(rows),
            Column::Dice(Words { codes, .. }) | Column::Action(Words { codes, .. }) => {
                codes.try_reserve(rows)
            }
        });
        Ok(reserved.map_err(|cause: TryReserveError| PyMemoryError::new_err(cause.to_string()))?)
    }

    /// Adds whole rows, a column at a time, since each is filled far faster in a loop of its own.
    pub fn extend(&mut self, cells: &[Cell]) -> Result<()> {
        self.reserve(cells.len() / self.columns.len())?;
        cells.chunks(ROWS_IN_CACHE * self.columns.len()).for_each(|cells| self.fill(cells));
        Ok(())
    }

    fn fill(&mut self, cells: &[Cell]) {
        let rows = cells.chunks_exact(self.columns.len());
        for (at, column) in self.columns.iter_mut().enumerate() {
            let cells = rows.clone().map(|row| &row[at]);
            match column {
                Column::Whole(all) => all.extend(cells.map(|cell| match *cell {
                    Cell::Whole(whole) => whole,
                    _ => 0,
                })),
                Column::Number(all) => all.extend(cells.map(|cell| match *cell {
                    Cell::Number(number) => number,
                    Cell::Whole(whole) => whole.into(),
                    _ => f64::NAN,
                })),
                Column::Flag(all) => all.extend(cells.map(|cell| matches!(cell, Cell::Flag(true)))),
                Column::Dice(words) => words.extend(cells.map(|cell| match *cell {
                    Cell::Dice(dice) => Some(dice),
                    _ => None,
                })),
                Column::Action(words) => words.extend(cells.map(|cell| match *cell {
                    Cell::Action(action) => Some(action),
                    _ => None,
                })),
            }
        }
    }

    pub fn into_python(self, py: Python<'_>) -> Result<Bound<'_, PyDict>> {
        let arrays = PyDict::new(py);
        for (name, column) in self.names.into_iter().zip(self.columns) {
            let array = match column {
                Column::Whole(cells) => cells.into_pyarray(py).into_any(),
                Column::Number(cells) => cells.into_pyarray(py).into_any(),
                Column::Flag(cells) => cells.into_pyarray(py).into_any(),
                Column::Dice(words) => words.into_python(py)?,
                Column::Action(words) => words.into_python(py)?,
            };
            arrays.set_item(name, array)?;
        }
        Ok(arrays)
    }
}
