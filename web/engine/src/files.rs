//! Rule files and game records: reading, changing and summing up.

use serde::Serialize;
use setaside_coach::record;
use setaside_coach::rules::{
    EditorMemory, Nearest, PresetView, RulesView, in_labels, on_screen, read_text,
};
use setaside_coach::session::{self, Level, LevelView, PastTurn, Seat, Summary};
use setaside_solver::{Error, Match, RuleDraft, Rules};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// An error in the page's words.
pub fn refused(error: Error) -> JsError {
    JsError::new(&on_screen(&error))
}

#[wasm_bindgen]
pub fn presets() -> Result<Vec<Ts<PresetView>>, JsError> {
    PresetView::all()?.iter().map(|preset| Ok(preset.into_ts()?)).collect()
}

#[wasm_bindgen(js_name = readRules)]
pub fn read_rules(text: &str) -> Result<Ts<RulesView>, JsError> {
    Ok(RulesView::new(&read_text(text).and_then(RuleDraft::build).map_err(refused)?)?.into_ts()?)
}

#[wasm_bindgen(js_name = changeRule)]
pub fn change_rule(
    rules: &str,
    memory: Ts<EditorMemory>,
    key: &str,
    value: &str,
) -> Result<Ts<RulesView>, JsError> {
    let view = RulesView::changed(&Rules::from_toml(rules)?, memory.to_rust()?, key, value);
    Ok(view.map_err(|why| JsError::new(&why))?.into_ts()?)
}

/// The opponents that practice has under `rules`.
#[wasm_bindgen]
pub fn levels(rules: &str) -> Result<Vec<Ts<LevelView>>, JsError> {
    Level::all(&Rules::from_toml(rules)?).map(|level| Ok(level.view().into_ts()?)).collect()
}

/// A game as the page stores it.
#[derive(Serialize, Tsify)]
pub struct Recorded {
    record: String,
    summary: Summary,
    /// What to call its rules.
    rules: String,
    /// What was made of a last line that may have been cut short.
    note: Option<String>,
}

fn recorded(game: &Match, note: Option<String>) -> Result<Ts<Recorded>, JsError> {
    let rules = Nearest::to(game.rules())?.title();
    Ok(Recorded { rules, record: game.to_record(), summary: Summary::new(game), note }.into_ts()?)
}

/// With a seed it is practice, against the `level` that is named.
#[wasm_bindgen(js_name = newGame)]
pub fn new_game(
    rules: &str,
    seats: Vec<Ts<Seat>>,
    seed: Option<u32>,
    level: Option<String>,
) -> Result<Ts<Recorded>, JsError> {
    let seats = seats.iter().map(Ts::to_rust).collect::<Result<Vec<Seat>, _>>()?;
    let rules = Rules::from_toml(rules)?;
    let opponent = Level::read(&rules, level.as_deref().unwrap_or("optimal"))?;
    let game = session::new_game(&rules, &seats, seed.map(u64::from));
    recorded(&game.and_then(|game| game.with_opponent(opponent)).map_err(refused)?, None)
}

#[wasm_bindgen(js_name = readRecord)]
pub fn read_record(text: &str) -> Result<Ts<Recorded>, JsError> {
    let (game, note) =
        record::parse_text(text).map_err(|why| JsError::new(&in_labels(&why.to_string())))?;
    recorded(&game, note)
}

#[derive(Serialize, Tsify)]
pub struct Past {
    turns: Vec<PastTurn>,
    /// A rule file.
    rules: String,
}

/// A game's turns so far, and its rules.
#[wasm_bindgen(js_name = lookUp)]
pub fn look_up(record: &str) -> Result<Ts<Past>, JsError> {
    let game = Match::from_record(record)?;
    Ok(Past { turns: session::past_turns(&game)?, rules: game.rules().to_toml() }.into_ts()?)
}
