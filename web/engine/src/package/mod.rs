//! What `src/package` wraps: advice and moves under one set of rules. Data travels as JSON text.

mod position;
mod tables;

use serde::Serialize;
use serde_json::{Map, Value};
use setaside_coach::advice::{AdviceJson, Question};
use setaside_coach::facts::{self, Facts, FieldNames};
use setaside_coach::rules::{describe, explain, name, read_text};
use setaside_coach::tables::{AdvisorSource, WayToExact, serves};
use setaside_coach::why;
use setaside_solver::{Error, Plan, RuleDraft, Rules, Strategy};
use wasm_bindgen::prelude::*;

use self::position::{Seated, rule_file};
use self::tables::HeldTables;
use crate::progress::OnProgress;

/// Why a call is refused, in the command line's words.
pub struct Refusal(String);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(explain(&error))
    }
}

impl From<setaside_tables::Error> for Refusal {
    fn from(error: setaside_tables::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        JsError::new(&refusal.0).into()
    }
}

#[wasm_bindgen]
pub struct PackageEngine {
    rules: Rules,
    /// The rules as the caller named them.
    name: String,
    /// The same as a rule file, which each position carries.
    file: String,
    tables: HeldTables,
}

#[wasm_bindgen]
impl PackageEngine {
    /// `source` is a preset's name or a rule file's text, and `keys` an object of changes to it.
    #[wasm_bindgen(constructor)]
    pub fn new(source: &str, keys: &str) -> Result<Self, Refusal> {
        let is_file = source.contains(['=', '\n']);
        let mut draft = if is_file { read_text(source) } else { RuleDraft::preset(source) }?;
        let mut changes = Vec::new();
        for (key, value) in entries(keys)? {
            let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            draft = draft.set(&key, &value)?;
            changes.push((key, value));
        }
        let rules = draft.build()?;
        let name = if is_file { describe(&rules)? } else { name(source, &changes) };
        Ok(Self { name, file: rule_file(&rules), rules, tables: HeldTables::default() })
    }

    /// `keep` for a roll, and else `odds`.
    pub fn ask(
        &self,
        roll: Option<String>,
        facts: &str,
        why: bool,
        exactness: &str,
        on_progress: OnProgress,
    ) -> Result<String, Refusal> {
        let question = read_facts(facts)?.question(&self.rules, roll.as_deref());
        self.answer(&question.map_err(Refusal)?, why, exactness, on_progress)
    }

    pub fn advise(
        &self,
        state: &str,
        exactness: &str,
        on_progress: OnProgress,
    ) -> Result<String, Refusal> {
        let position = self.open(state)?.position;
        self.answer(&Question::from(&position), false, exactness, on_progress)
    }

    #[wasm_bindgen(js_name = playAs)]
    pub fn play_as(
        &self,
        state: &str,
        strategy: &str,
        exactness: &str,
        on_progress: OnProgress,
    ) -> Result<String, Refusal> {
        let (strategy, position): (Strategy, _) = (strategy.parse()?, self.open(state)?.position);
        // Most strategies need no table, and none should be solved for them.
        let made = match setaside_solver::Advisor::new(&self.rules).play_as(strategy, &position) {
            Err(Error::NotCovered(_)) => {
                let tables = self.tables.solving(on_progress);
                let play =
                    |advisor: &setaside_solver::Advisor| advisor.play_as(strategy, &position);
                self.source(exactness).query(&tables, &position, play)?.ready()
            }
            made => made,
        };
        Ok(made?.to_string())
    }

    pub fn start(&self, players: usize) -> Result<String, Refusal> {
        Seated::start(&self.rules, players)?.to_json(&self.file)
    }

    pub fn moves(&self, state: &str) -> Result<Vec<String>, Refusal> {
        Ok(self.open(state)?.position.legal_moves().iter().map(ToString::to_string).collect())
    }

    pub fn play(&self, state: &str, line: &str) -> Result<String, Refusal> {
        self.open(state)?.play(line)?.to_json(&self.file)
    }

    /// Rolls the dice that are due, from one number under 1 for each.
    pub fn roll(&self, state: &str, fractions: &[f64]) -> Result<String, Refusal> {
        let position = self.open(state)?.position;
        let are_due = position.stage().dice_to_roll() == Some(fractions.len());
        let mut fractions = fractions.iter();
        let below = |ways: u64| (fractions.next().unwrap_or(&0.0) * ways as f64) as u64;
        let roll = position.roll_dice(below).filter(|_| are_due);
        Ok(roll.ok_or_else(|| Refusal("no dice are to be rolled".into()))?.to_string())
    }

    /// The file of a table, which is solved if it is not held.
    pub fn table(
        &self,
        players: usize,
        is_quick: bool,
        on_progress: OnProgress,
    ) -> Result<Vec<u8>, Refusal> {
        let plan = if is_quick { Plan::quick } else { Plan::new }(&self.rules, players)?;
        let table = plan.query(&self.tables.solving(on_progress), |table| Ok(table.clone()))?;
        Ok(setaside_tables::encode(&table.ready()?)?)
    }

    #[wasm_bindgen(js_name = addTable)]
    pub fn add_table(&self, bytes: Vec<u8>) -> Result<(), Refusal> {
        let table = setaside_tables::decode(bytes, "the file")?;
        if !serves(table.plan(), &self.rules) {
            let (theirs, ours) = (describe(table.plan().rules())?, &self.name);
            return Err(Refusal(format!("the file is a table for {theirs}, not for {ours}")));
        }
        self.tables.hold(table);
        Ok(())
    }
}

impl PackageEngine {
    fn open(&self, state: &str) -> Result<Seated, Refusal> {
        Seated::open(state, &self.rules, &self.file)
    }

    fn source(&self, exactness: &str) -> AdvisorSource {
        AdvisorSource::new(&self.rules, facts::exactness(Some(exactness)))
    }

    fn answer(
        &self,
        question: &Question,
        why: bool,
        exactness: &str,
        on_progress: OnProgress,
    ) -> Result<String, Refusal> {
        let (source, position) = (self.source(exactness), &question.position);
        let tables = self.tables.solving(on_progress);
        let (advice, why) = source
            .query(&tables, position, |advisor| why::advise(advisor, position, why))?
            .ready()?;
        let way = if advice.is_exact() { None } else { WayToExact::of(&source, &tables, position) };
        let table = way.as_ref().and_then(WayToExact::plan);
        json(&AdviceJson::new(question, &advice, why.as_deref(), &self.name, table, &FieldNames))
    }
}

fn json(value: &impl Serialize) -> Result<String, Refusal> {
    Ok(serde_json::to_string(value)?)
}

fn entries(object: &str) -> Result<Map<String, Value>, Refusal> {
    match serde_json::from_str(object)? {
        Value::Object(entries) => Ok(entries),
        other => Err(Refusal(format!("expected an object, not {other}"))),
    }
}

fn read_facts(facts: &str) -> Result<Facts, Refusal> {
    let mut entries = entries(facts)?;
    let said = Vec::from_iter(entries.iter_mut().map(|(name, value)| (&name[..], value.take())));
    Facts::read(&said).map_err(|error| Refusal(error.to_string()))
}
