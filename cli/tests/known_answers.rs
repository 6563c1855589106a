//! Runs every line of `cases/*.jsonl` through the binary. The values come from a separate solver.

mod common;

use std::collections::BTreeMap;
use std::fs;

use common::{Run, Sandbox};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    args: Vec<String>,
    /// The value of every legal choice, named KEEP/ACTION, or ACTION for `odds`. With dice in
    /// slots, a keep is named by those.
    #[serde(default)]
    options: BTreeMap<String, f64>,
    /// If given, only the first choice is checked.
    best: Option<f64>,
    tolerance: f64,
}

#[derive(Deserialize)]
struct Answer {
    exact: bool,
    options: Vec<Choice>,
}

#[derive(Deserialize)]
struct Choice {
    keep: Option<Vec<u8>>,
    slots: Option<Vec<u8>>,
    action: String,
    value: f64,
}

impl Choice {
    fn name(&self) -> String {
        match self.slots.as_ref().or(self.keep.as_ref()) {
            Some(keep) => {
                format!("{}/{}", keep.iter().map(u8::to_string).collect::<String>(), self.action)
            }
            None => self.action.clone(),
        }
    }
}

fn fault(sandbox: &Sandbox, case: &Case) -> Option<String> {
    let run = Run::of(sandbox.command("--json").args(&case.args));
    let (Some(0), Ok(answer)) = (run.code, serde_json::from_str::<Answer>(&run.stdout)) else {
        return Some(format!("no answer: {run:?}"));
    };
    let mut names: Vec<String> = answer.options.iter().map(Choice::name).collect();
    names.sort();
    if !answer.exact {
        return Some("not marked exact".into());
    }
    if let Some(best) = case.best {
        let found = answer.options.first().map_or(f64::INFINITY, |choice| choice.value);
        return ((found - best).abs() > case.tolerance)
            .then(|| format!("the best is {found}, not {best}"));
    }
    if !names.iter().eq(case.options.keys()) {
        return Some(format!("the choices are {names:?}, not {:?}", case.options.keys()));
    }
    let has = |start: &str| case.args.iter().any(|arg| arg.starts_with(start));
    // For points at Threes, the least is best.
    let sign = if has("threes") && !has("--scores") { -1.0 } else { 1.0 };
    if !answer
        .options
        .is_sorted_by(|better, worse| sign * (worse.value - better.value) <= case.tolerance)
    {
        return Some("not best first".into());
    }
    answer.options.iter().find_map(|choice| {
        let expected = case.options[&choice.name()];
        ((choice.value - expected).abs() > case.tolerance)
            .then(|| format!("{} is {}, not {expected}", choice.name(), choice.value))
    })
}

#[test]
fn every_known_answer_is_given() {
    let mut cases: Vec<Case> = Vec::new();
    for entry in fs::read_dir(common::tests_folder().join("cases")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "jsonl") {
            let text = fs::read_to_string(path).unwrap();
            cases.extend(text.lines().map(|line| serde_json::from_str::<Case>(line).unwrap()));
        }
    }
    assert!(!cases.is_empty());

    let sandbox = Sandbox::new();
    let faults: Vec<String> = cases
        .iter()
        .filter_map(|case| Some(format!("{}: {}", case.args.join(" "), fault(&sandbox, case)?)))
        .collect();
    assert!(
        faults.is_empty(),
        "{} of {} failed:\n{}",
        faults.len(),
        cases.len(),
        faults.join("\n")
    );
}
