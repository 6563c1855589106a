//! Tables, policies and the bank-or-roll boundary as arrays.

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::{mem, panic, thread};

use numpy::{IntoPyArray, PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use serde_json::Value;
use setaside_coach::words::grouped;
use setaside_solver::{BankMap, CellKind, Export, Plan, Rows, Table};

use crate::cache::CachedTables;
use crate::columns::Columns;
use crate::failure::{Failure, Result};
use crate::input;
use crate::rules::Rules;
use crate::work::Watch;

const ROWS_AT_ONCE: u64 = 1 << 12;

/// An export that gets this far is sized, so that a hopeless one stops early.
const ROWS_BEFORE_SIZING: u64 = 1024 * ROWS_AT_ONCE;

#[pyfunction]
pub fn export<'py>(
    rules: &Rules,
    rows: &str,
    players: Option<usize>,
    filters: &Bound<'py, PyDict>,
    max_rows: u64,
    watch: Watch,
) -> Result<Bound<'py, PyDict>> {
    let rows = match rows {
        "values" => Rows::Values,
        "turns" => Rows::Turns,
        "policy" => Rows::Policy,
        _ => return Err(format!("the rows are values, turns or policy, not {rows:?}").into()),
    };
    let plan = players.map(|players| Plan::new(&rules.rules, players)).transpose()?;
    let mut export = match &plan {
        Some(plan) => Export::for_win(plan, rows),
        None => Export::for_points(&rules.rules, rows),
    };
    for (column, wanted) in filters {
        let column: String = column.extract()?;
        export = export.filter(&column, &condition(&column, &wanted)?)?;
    }
    let columns = watch.run(filters.py(), "Exporting", move |job| {
        let table = plan.map(|plan| CachedTables(job).sound(&plan)?.0.preloaded()).transpose()?;
        gather(&export.control(job.control()), table.as_ref(), max_rows)
    })?;
    columns.into_python(filters.py())
}

/// A filter as `--where` takes it.
fn condition(column: &str, wanted: &Bound<'_, PyAny>) -> Result<String> {
    let (kind, value) = (CellKind::of(column), input::value(wanted, column)?);
    let fits = |end: &Value| end.is_i64() || end.is_f64() && kind == CellKind::Number;
    let is_end = |end: &Value| end.is_null() || fits(end);
    let end = |end: &Value| if end.is_null() { String::new() } else { end.to_string() };
    match (kind, value) {
        (CellKind::Dice, dice) => input::dice(dice, column),
        (_, Value::String(text)) => Ok(text),
        (CellKind::Flag, Value::Bool(flag)) => Ok(flag.to_string()),
        (_, number) if fits(&number) => Ok(number.to_string()),
        (_, Value::Array(ends))
            if wanted.is_instance_of::<PyTuple>() && ends.len() == 2 && ends.iter().all(is_end) =>
        {
            Ok(format!("{}..{}", end(&ends[0]), end(&ends[1])))
        }
        _ => Err(Failure::wrong_type(format!(
            "{column} cannot be {}: give one of its values, or a range as a tuple (low, high)",
            wanted.repr()?
        ))),
    }
}

/// Refuses an export that has more than `most` rows, once it has made so many `rows`.
fn check_size(export: &Export, table: Option<&Table>, rows: u64, most: u64) -> Result<()> {
    let count = match (rows == ROWS_BEFORE_SIZING).then(|| export.rough_count(table)).transpose()? {
        // The count is rough, so it refuses only what is far over the limit.
        Some(all) if all / 2 > most => format!("about {}", grouped(all)),
        _ if rows == most => format!("over {}", grouped(rows)),
        _ => return Ok(()),
    };
    let limit = grouped(most);
    Err(format!("that is {count} rows, and max_rows is {limit}: filter them, as with dice=3")
        .into())
}

/// Storing the rows takes as long as making them, so each has a thread.
fn gather(export: &Export, table: Option<&Table>, max_rows: u64) -> Result<Columns> {
    let kinds = export.columns().iter().map(|name| (name.clone(), CellKind::of(name)));
    let mut columns = Columns::new(kinds);
    let ((sender, made), (giver, emptied)) = (mpsc::sync_channel(8), mpsc::channel());
    let make = move || {
        let (mut cells, mut rows, mut size) = (Vec::new(), 0_u64, Ok(()));
        export.run(table, |row| {
            if rows.is_multiple_of(ROWS_AT_ONCE) || rows == max_rows {
                size = check_size(export, table, rows, max_rows);
                let full = mem::replace(&mut cells, emptied.try_recv().unwrap_or_default());
                if size.is_err() || sender.send(full).is_err() {
                    return ControlFlow::Break(());
                }
            }
            cells.extend_from_slice(row);
            rows += 1;
            ControlFlow::Continue(())
        })?;
        size.map(|()| cells)
    };
    let last = thread::scope(|scope| {
        let maker = thread::Builder::new().spawn_scoped(scope, make).map_err(PyErr::from)?;
        for mut cells in made {
            columns.extend(&cells)?;
            cells.clear();
            drop(giver.send(cells));
        }
        maker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })?;
    columns.extend(&last).map(|()| columns)
}

#[pyfunction]
pub fn boundary<'py>(
    py: Python<'py>,
    rules: &Rules,
    watch: Watch,
) -> Result<Bound<'py, PyArray3<f64>>> {
    let plan = Plan::new(&rules.rules, 2)?;
    BankMap::check_plan(&plan)?;
    let maps = watch.run(py, "Finding the boundary", move |job| {
        Ok(BankMap::all(&CachedTables(job).sound(&plan)?.0.preloaded()?, &job.control())?)
    })?;
    let totals = maps.iter().flat_map(|map| map.totals.iter().flatten());
    let totals = totals.map(|total| total.map_or(f64::INFINITY, |total| total.get().into()));
    let side = maps.first().map_or(0, |map| map.scores.len());
    Ok(Vec::from_iter(totals).into_pyarray(py).reshape([maps.len(), side, side])?)
}
