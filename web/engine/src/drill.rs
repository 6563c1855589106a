//! Drills. The stored progress alone says where one stands, so an answer that was not stored is not counted.

use serde::Serialize;
use setaside_coach::drill::{self, Drill, DrillView, Progress};
use setaside_coach::habits::Habit;
use setaside_solver::Rules;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::engine::Engine;
use crate::files::refused;
use crate::table_cache::Wanted;

#[derive(Serialize, Tsify)]
pub struct Drilled {
    /// To store, and to send with the next step.
    progress: String,
    view: DrillView,
    wanted: Vec<Wanted>,
}

#[wasm_bindgen(js_name = drillKey)]
pub fn drill_key(rules: &str) -> Result<String, JsError> {
    Ok(drill::key(&Rules::from_toml(rules)?))
}

/// The progress that has all of `given`, and of any `other`. It throws if either cannot be read.
#[wasm_bindgen(js_name = joinDrills)]
pub fn join_drills(rules: &str, given: &str, other: Option<String>) -> Result<String, JsError> {
    let rules = Rules::from_toml(rules)?;
    let mut joined = Progress::parse(other.as_deref().unwrap_or(given), &rules)?;
    joined.add(Progress::parse(given, &rules)?);
    Ok(joined.to_string())
}

#[wasm_bindgen]
impl Engine {
    /// Takes up the mistakes in `records`, and then a `step`: `next`, a move's line, or none.
    #[allow(clippy::too_many_arguments, reason = "a struct would need code to read it")]
    pub fn drill(
        &mut self,
        rules: String,
        saved: Option<String>,
        seed: u32,
        habit: Option<String>,
        name: Option<String>,
        records: Vec<String>,
        step: Option<String>,
    ) -> Result<Ts<Drilled>, JsError> {
        let drilled = match self.drilled.take().filter(|(text, ..)| *text == rules) {
            Some(known) => known,
            None => {
                let read = Rules::from_toml(&rules)?;
                let drill = Drill::new(&read, self.coach(&read), Progress::default());
                (rules, read, drill.map_err(refused)?)
            }
        };
        let (_, rules, drill) = self.drilled.insert(drilled);
        drill.progress = match saved {
            Some(saved) => Progress::parse(&saved, rules)?,
            None => Progress::new(rules, seed.into()),
        };
        let habit = habit.map(|key| key.parse::<Habit>()).transpose();
        drill.focus.habit = habit.map_err(|_| JsError::new("there is no such habit"))?;
        drill.focus.name = name;
        for record in records {
            // A game that cannot be read or advised on says so on its own screen.
            let _ = drill.study(&record);
        }
        match step.as_deref() {
            None => drill.resume().map_err(refused)?,
            Some("next") => drill.go_on().map_err(refused)?,
            Some(line) => drill.line(line).map_err(|why| JsError::new(&why))?,
        }
        let view = drill.view().map_err(refused)?;
        let (progress, wanted) = (drill.progress.to_string(), Wanted::all(drill.awaited_tables()));
        Ok(Drilled { progress, view, wanted }.into_ts()?)
    }
}
