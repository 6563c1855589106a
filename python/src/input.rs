//! Python's values, read strictly: a `bool` or a `float` never passes for a whole number.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyRange, PyString, PyTuple};
use serde_json::{Number, Value};
use setaside_coach::advice::Question;
use setaside_coach::facts::Facts;
use setaside_solver::Rules;

use crate::failure::{Failure, Result};

/// `given` as plain data. NumPy's numbers and arrays count as Python's.
pub fn value(given: &Bound<'_, PyAny>, name: &str) -> Result<Value> {
    nested(given, name, 3)
}

fn nested(given: &Bound<'_, PyAny>, name: &str, depth: usize) -> Result<Value> {
    let out_of_range = || Failure::from(format!("{name} is out of range"));
    if given.is_exact_instance_of::<PyBool>() {
        Ok(given.is_truthy()?.into())
    } else if given.is_exact_instance_of::<PyInt>() || given.is_instance_of::<PyInt>() {
        given.extract::<i64>().map(Value::from).map_err(|_| out_of_range())
    } else if let Some(items) = given.cast_exact::<PyList>().ok().filter(|_| depth > 0) {
        items.iter().map(|item| nested(&item, name, depth - 1)).collect()
    } else if let Ok(text) = given.cast::<PyString>() {
        Ok(text.to_str()?.into())
    } else if given.is_none() {
        Ok(Value::Null)
    } else if depth > 0
        && (given.is_instance_of::<PyList>()
            || given.is_instance_of::<PyTuple>()
            || given.is_instance_of::<PyRange>() && given.len().is_ok_and(|items| items < 1000))
    {
        given.try_iter()?.map(|item| nested(&item?, name, depth - 1)).collect()
    } else if let Ok(number) = given.cast::<PyFloat>() {
        Number::from_f64(number.value()).map(Value::from).ok_or_else(out_of_range)
    } else if depth > 0 && given.hasattr("tolist")? {
        nested(&given.call_method0("tolist")?, name, depth - 1)
    } else {
        Err(Failure::wrong_type(format!("{name} cannot be a {}", given.get_type().name()?)))
    }
}

/// Dice as they are typed, from that text or from their faces. A 0 is a slot with no die.
pub fn dice(given: Value, name: &str) -> Result<String> {
    let wrong = |given: &Value| {
        Failure::wrong_type(format!("{name} takes dice, as \"125\" or [1, 2, 5], not {given}"))
    };
    let letter = |face: &Value| match face.as_i64().ok_or_else(|| wrong(face))? {
        0 => Ok('.'),
        face @ 1..=6 => Ok(char::from(b'0' + face as u8)),
        face => Err(format!("a die shows 1 to 6, not {face}").into()),
    };
    match given {
        Value::String(text) => Ok(text),
        Value::Array(faces) => {
            let mut text = faces.iter().map(letter).collect::<Result<String>>()?;
            // Rows of an array are padded to one length.
            text.truncate(text.trim_end_matches('.').len());
            Ok(text)
        }
        other => Err(wrong(&other)),
    }
}

/// The position that Python's `roll`, which may be `None`, and keywords describe.
pub fn question(
    rules: &Rules,
    roll: &Bound<'_, PyAny>,
    facts: &Bound<'_, PyDict>,
) -> Result<Question> {
    let given = Vec::from_iter(facts);
    let mut said = Vec::with_capacity(given.len());
    for (name, given) in &given {
        let name = name.cast::<PyString>().map_err(PyErr::from)?.to_str()?;
        said.push((name, value(given, name)?));
    }
    question_of(rules, value(roll, "roll")?, said)
}

pub fn question_of(rules: &Rules, roll: Value, mut said: Vec<(&str, Value)>) -> Result<Question> {
    said.retain(|(_, given)| !given.is_null());
    if let Some((name, kept)) = said.iter_mut().find(|(name, _)| *name == "kept") {
        *kept = dice(kept.take(), name)?.into();
    }
    let facts = Facts::read(&said)?;
    let roll = (!roll.is_null()).then(|| dice(roll, "roll")).transpose()?;
    Ok(facts.question(rules, roll.as_deref())?)
}
