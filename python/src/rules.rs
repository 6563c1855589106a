//! Rules, and the presets, dice and badges that they can name.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use pythonize::pythonize;
use serde_json::Value;
use setaside_coach::tavern::Catalogue;
use setaside_coach::{files, rules};
use setaside_solver as solver;

use crate::failure::{Failure, Result};
use crate::input;

#[pyclass(frozen, module = "setaside._core")]
#[derive(Clone)]
pub struct Rules {
    pub rules: solver::Rules,
    pub name: Arc<str>,
}

impl Rules {
    pub fn unnamed(rules: &solver::Rules) -> Result<Self> {
        Ok(Self { name: rules::describe(rules)?.into(), rules: rules.clone() })
    }
}

#[pymethods]
impl Rules {
    /// A preset or a rule file with `keys` changed, and what the user should hear of that.
    #[staticmethod]
    fn load(source: PathBuf, keys: &Bound<'_, PyDict>) -> Result<(Self, Vec<String>)> {
        let changes = changes(keys)?;
        let rules = files::change_rules(files::read_rules(&source)?, &changes, Some(&source))?;
        let notes = rules::notes(&rules, &changes);
        Ok((Self { rules, name: rules::name(&source.to_string_lossy(), &changes).into() }, notes))
    }

    #[staticmethod]
    fn from_toml(text: &str, name: Option<&str>) -> Result<Self> {
        let rules = rules::read_text(text)?.build()?;
        name.map_or_else(
            || Self::unnamed(&rules),
            |name| Ok(Self { rules: rules.clone(), name: name.into() }),
        )
    }

    fn replace(&self, keys: &Bound<'_, PyDict>) -> Result<(Self, Vec<String>)> {
        let changes = changes(keys)?;
        let rules = files::change_rules((&self.rules).into(), &changes, None)?;
        Ok((Self::unnamed(&rules)?, rules::notes(&rules, &changes)))
    }

    /// The nearest preset, and the keys that differ from it.
    fn nearest(&self) -> Result<(&'static str, Vec<&'static str>)> {
        let nearest = rules::Nearest::to(&self.rules)?;
        Ok((nearest.preset.name, nearest.changes.iter().map(|(key, _)| key.name).collect()))
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn step(&self) -> i32 {
        self.rules.step().get()
    }

    fn fields<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        Ok(pythonize(py, &rules::json(&self.rules))?)
    }

    fn to_toml(&self) -> String {
        self.rules.to_toml()
    }
}

/// Each key with its value as `--set` would have it. JSON and TOML write such values alike.
fn changes(keys: &Bound<'_, PyDict>) -> Result<Vec<(String, String)>> {
    let change = |(key, given): (Bound<'_, PyAny>, Bound<'_, PyAny>)| {
        let key: String = key.extract()?;
        if let Ok(entries) = given.cast::<PyDict>()
            && key == "combinations"
        {
            let entry = |(dice, points): (Bound<'_, PyAny>, Bound<'_, PyAny>)| {
                Ok((dice.str()?.to_string(), input::value(&points, &key)?))
            };
            let entries = Value::Object(entries.iter().map(entry).collect::<Result<_>>()?);
            return Ok((key, entries.to_string()));
        }
        let value = input::value(&given, &key)?;
        let items = value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice);
        if items.iter().any(|item| item.is_f64() || item.is_null()) {
            return Err(Failure::wrong_type(format!("{key} cannot be {}", given.repr()?)));
        }
        let text = match &value {
            Value::String(word) if word.starts_with(char::is_alphabetic) => word.clone(),
            _ => value.to_string(),
        };
        Ok((key, text))
    };
    keys.iter().map(change).collect()
}

#[pyfunction]
pub fn presets(py: Python<'_>) -> Result<Bound<'_, PyAny>> {
    Ok(pythonize(py, &rules::presets_json())?)
}

#[pyfunction]
pub fn catalogue(py: Python<'_>) -> Result<Bound<'_, PyAny>> {
    Ok(pythonize(py, &Catalogue::whole())?)
}
