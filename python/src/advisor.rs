//! One question, and its answer.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use pythonize::pythonize;
use setaside_coach::advice::{self, AdviceJson, OptionJson, Question};
use setaside_coach::facts::{FieldNames, exactness};
use setaside_coach::rules::describe;
use setaside_coach::tables::serves;
use setaside_coach::{why, words::Listing};
use setaside_solver::{self as solver, AdvisorSource, Table};
use setaside_tables::TableFile;

use crate::engine::Engine;
use crate::failure::Result;
use crate::input;
use crate::position::Position;
use crate::rules::Rules;
use crate::work::Watch;

#[pyclass(frozen, module = "setaside._core")]
pub struct Advisor(pub Arc<Engine>);

#[pymethods]
impl Advisor {
    #[new]
    fn new(
        py: Python<'_>,
        rules: Option<&Rules>,
        table: Option<PathBuf>,
        flag: Option<&str>,
        watch: Watch,
    ) -> Result<Self> {
        let open = |path: PathBuf| -> Result<Table> {
            Ok(TableFile::open_checked(&path)?.into_table()?.preloaded()?)
        };
        let named_table =
            table.map(|path| watch.run(py, "Loading", move |_| open(path))).transpose()?;
        let rules = match (rules, named_table.as_ref().map(Table::plan)) {
            (Some(rules), Some(plan)) if !serves(plan, &rules.rules) => {
                let (own, asked) = (describe(plan.rules())?, &rules.name);
                return Err(format!("that is a table for {own}, not for {asked}").into());
            }
            (Some(rules), _) => rules.clone(),
            (None, Some(plan)) => Rules::unnamed(plan.rules())?,
            (None, None) => Rules::unnamed(&solver::Rules::preset(solver::Rules::DEFAULT_PRESET)?)?,
        };
        let source =
            AdvisorSource { rules: rules.rules.clone(), named_table, exactness: exactness(flag) };
        Ok(Self(Arc::new(Engine::new(rules, source, watch))))
    }

    fn rules(&self) -> Rules {
        self.0.rules.clone()
    }

    fn ask(&self, roll: &Bound<'_, PyAny>, facts: &Bound<'_, PyDict>, why: bool) -> Result<Advice> {
        self.answer(roll.py(), input::question(&self.0.rules.rules, roll, facts)?, why)
    }

    fn advise(&self, py: Python<'_>, position: &Position) -> Result<Advice> {
        self.answer(py, Question::from(&position.now), false)
    }

    fn play_as(&self, py: Python<'_>, strategy: &str, position: &Position) -> Result<String> {
        py.detach(|| Ok(self.0.play_as(strategy.parse()?, &position.now)?.to_string()))
    }
}

impl Advisor {
    fn answer(&self, py: Python<'_>, question: Question, why: bool) -> Result<Advice> {
        let ask = move |advisor: &_, position: &_| why::advise(advisor, position, why);
        let (advice, why) = py.detach(|| self.0.ask(&question.position, ask))?;
        Ok(Advice { question, advice, why, rules: self.0.rules.name.clone() })
    }
}

/// Advice whose fields are made only when they are read.
#[pyclass(frozen, module = "setaside._core")]
pub struct Advice {
    question: Question,
    advice: solver::Advice,
    why: Option<String>,
    rules: Arc<str>,
}

#[pymethods]
impl Advice {
    fn best<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        let kit = self.question.position.kit();
        let option = |best| OptionJson::new(best, kit).explained(self.why.as_ref().map(|_| best));
        Ok(pythonize(py, &self.advice.best().map(option))?)
    }

    fn fields<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        let Self { question, advice, why, rules } = self;
        let table = if advice.is_exact() { None } else { question.position.plan().ok().flatten() };
        let (why, table) = (why.as_deref(), table.as_ref());
        Ok(pythonize(py, &AdviceJson::new(question, advice, why, rules, table, &FieldNames))?)
    }

    fn text(&self) -> String {
        advice::text(&self.question.position, &self.advice, self.why.as_deref(), Listing::All)
    }
}
