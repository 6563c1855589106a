//! Kingdom Come's tables: what there is to pick from, the rules of a game, and the best six.

use setaside_coach::rules::{MEMORY_LIMIT, RulesView};
use setaside_coach::tavern::{Catalogue, SelectionView, TavernSetup, TavernView};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::files::refused;
use crate::progress::OnProgress;

#[wasm_bindgen]
pub fn catalogue() -> Result<Ts<Catalogue>, JsError> {
    Ok(Catalogue::whole().into_ts()?)
}

#[wasm_bindgen(js_name = tavernView)]
pub fn tavern_view(setup: Ts<TavernSetup>) -> Result<Ts<TavernView>, JsError> {
    Ok(setup.to_rust()?.view()?.into_ts()?)
}

#[wasm_bindgen(js_name = tavernRules)]
pub fn tavern_rules(setup: Ts<TavernSetup>) -> Result<Ts<RulesView>, JsError> {
    Ok(RulesView::new(&setup.to_rust()?.rules().map_err(refused)?)?.into_ts()?)
}

#[wasm_bindgen]
pub fn choose(
    setup: Ts<TavernSetup>,
    bag: &str,
    badges: Vec<String>,
    on_progress: OnProgress,
) -> Result<Ts<SelectionView>, JsError> {
    let control = on_progress.control().memory_budget(MEMORY_LIMIT);
    Ok(setup.to_rust()?.choose(bag, &badges, &control).map_err(refused)?.into_ts()?)
}
