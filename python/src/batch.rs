//! Many questions in one call, on all threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::Value;
use setaside_solver::{self as solver, Action, Cell, CellKind, Choice, Move};

use crate::advisor::Advisor;
use crate::columns::{Columns, Words};
use crate::engine::{Engine, Need, need};
use crate::failure::{Failure, Result};
use crate::input;
use crate::work::{Job, guarded, locked};

/// Neighbouring rows are often of one turn, which a thread then solves once.
const MOST_ROWS_AT_ONCE: usize = 256;

/// One fact of every position, or with one row, of them all.
enum Fact {
    Texts(Vec<String>),
    Numbers { cells: Vec<i64>, width: usize, is_list: bool, is_flag: bool },
}

#[derive(FromPyObject)]
enum Given<'py> {
    Numbers(PyReadonlyArray2<'py, i64>, bool, bool),
    Texts(Vec<String>),
}

impl From<Given<'_>> for Fact {
    fn from(given: Given<'_>) -> Self {
        match given {
            Given::Texts(texts) => Self::Texts(texts),
            Given::Numbers(array, is_list, is_flag) => {
                let cells = array.as_array().iter().copied().collect();
                Self::Numbers { cells, width: array.shape()[1], is_list, is_flag }
            }
        }
    }
}

impl Fact {
    fn at(&self, row: usize) -> Value {
        match self {
            Self::Texts(texts) => texts[row % texts.len()].as_str().into(),
            Self::Numbers { cells, width, is_list, is_flag } => {
                let cells = cells[row * width % cells.len().max(1)..][..*width].iter();
                let mut values =
                    cells.map(|&cell| if *is_flag { (cell != 0).into() } else { cell.into() });
                if *is_list { Value::Array(values.collect()) } else { values.next().into() }
            }
        }
    }
}

/// The best option of one position, if it has any.
struct Answer {
    best: Option<Choice>,
    is_exact: bool,
    chances: Vec<f64>,
}

struct Batch {
    engine: Arc<Engine>,
    rolls: Option<Fact>,
    facts: Vec<(String, Fact)>,
    rows: usize,
    /// Held while an advisor is fetched, so that only one thread loads its table.
    fetching: Mutex<()>,
}

impl Batch {
    fn answer(
        &self,
        row: usize,
        own: &mut Vec<(Need, solver::Advisor)>,
        job: &Arc<Job>,
    ) -> Result<Answer> {
        let roll = self.rolls.as_ref().map_or(Value::Null, |rolls| rolls.at(row));
        let said = self.facts.iter().map(|(name, fact)| (name.as_str(), fact.at(row))).collect();
        let position = input::question_of(&self.engine.rules.rules, roll, said)?.position;
        let wanted = need(&position);
        let at = own.iter().position(|(served, _)| *served == wanted).unwrap_or(own.len());
        if at == own.len() {
            let _alone = locked(&self.fetching);
            own.push((wanted, self.engine.fetch(&position, job)?.unshared().control(job.part())));
        }
        let advice = own[at].1.advise(&position)?;
        let chances = advice.chances().unwrap_or_default().iter().map(|it| it.number()).collect();
        Ok(Answer { best: advice.best().cloned(), is_exact: advice.is_exact(), chances })
    }

    /// The answers in order, or the first row that has none, and why.
    fn run(&self, job: &Arc<Job>) -> Result<Vec<Answer>, (usize, Failure)> {
        let at_once = (self.rows / job.threads() / 4).clamp(1, MOST_ROWS_AT_ONCE);
        let (next, parts) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let work = || {
            let mut own = Vec::new();
            while let Some(first) =
                Some(next.fetch_add(at_once, Relaxed)).filter(|&it| it < self.rows)
            {
                job.report(false, first as f64 / self.rows as f64);
                let rows = first..self.rows.min(first + at_once);
                let part: Result<Vec<_>, _> = rows
                    .map(|row| guarded(|| self.answer(row, &mut own, job)).map_err(|it| (row, it)))
                    .collect();
                if part.is_err() {
                    next.store(self.rows, Relaxed);
                }
                locked(&parts).push((first, part));
            }
        };
        thread::scope(|scope| {
            // A thread that cannot be started leaves its share to the others.
            for _ in 1..job.threads().min(self.rows) {
                drop(thread::Builder::new().spawn_scoped(scope, work));
            }
            work();
        });
        let mut parts = std::mem::take(&mut *locked(&parts));
        parts.sort_unstable_by_key(|(first, _)| *first);
        let parts: Result<Vec<_>, _> = parts.into_iter().map(|(_, part)| part).collect();
        Ok(parts?.into_iter().flatten().collect())
    }
}

/// `keep` for each of `rolls`, or without them `odds`, with a column for each of `seats`.
#[pyfunction]
#[expect(private_interfaces, reason = "only Python calls this")]
pub fn ask_many<'py>(
    py: Python<'py>,
    advisor: &Advisor,
    rolls: Option<Given<'py>>,
    facts: Vec<(String, Given<'py>)>,
    rows: usize,
    seats: usize,
) -> Result<Bound<'py, PyDict>> {
    let kept = if rolls.is_some() { &["keep", "points"][..] } else { &[] };
    let batch = Batch {
        engine: advisor.0.clone(),
        rolls: rolls.map(Fact::from),
        facts: facts.into_iter().map(|(name, given)| (name, given.into())).collect(),
        rows,
        fetching: Mutex::new(()),
    };
    let names = kept.iter().chain(&["action", "value"]).map(|&name| name.to_owned());
    let names = names.chain((1..=seats).map(|seat| format!("chance_{seat}")));
    let kinds = names.map(|name| (name.clone(), CellKind::of(&name)));
    let mut columns = Columns::new(kinds.chain([("exact".into(), CellKind::Flag)]));
    let outcome = advisor.0.watch.run(py, "Advising", move |job| {
        Ok(batch.run(job).map(|answers| {
            let (mut lines, mut rows) = (Words::default(), Vec::new());
            for Answer { best, is_exact, chances } in answers {
                let cells = best.as_ref().map_or(
                    [Cell::Empty, Cell::Whole(0), Cell::Action(Action::Farkle), Cell::Empty],
                    |best| {
                        let (keep, points) = (best.keep(), best.points().get());
                        let value = Cell::Number(best.value().number());
                        [Cell::Dice(keep), Cell::Whole(points), Cell::Action(best.action()), value]
                    },
                );
                rows.extend(&cells[2 - kept.len()..]);
                let chance = |seat| chances.get(seat).map_or(Cell::Empty, |&it| Cell::Number(it));
                rows.extend((0..seats).map(chance));
                rows.push(Cell::Flag(is_exact));
                lines.extend([Some(best.as_ref().map_or(Move::Farkle, Move::from).to_string())]);
            }
            (rows, lines)
        }))
    })?;
    let (cells, lines) = outcome.map_err(|(row, cause)| cause.within(&format!("row {row}")))?;
    py.detach(|| columns.extend(&cells))?;
    let arrays = columns.into_python(py)?;
    arrays.set_item("line", lines.into_python(py)?)?;
    Ok(arrays)
}
