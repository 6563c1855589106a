//! Rules as keys and values: as JSON, and as the changes to the nearest preset.

use serde_json::{Map, Value, json};
use setaside_solver::{Error, Preset, RuleKey, RuleValue, Rules};

/// Every key, as in a rule file.
pub fn json(rules: &Rules) -> Map<String, Value> {
    let values = rules.values().into_iter().map(|(key, value)| (key.name.into(), to_json(&value)));
    [("game".into(), rules.game().word().into())].into_iter().chain(values).collect()
}

/// The presets, as `rules list` gives them.
pub fn presets_json() -> Value {
    let entry = |preset: &Preset| json!({"name": preset.name, "summary": preset.summary});
    let presets = Value::from_iter(Rules::presets().iter().map(entry));
    json!({"default": Rules::DEFAULT_PRESET, "presets": presets})
}

/// Rules as the user named them, as in `core with target=1000`.
pub fn name(source: &str, changes: &[(String, String)]) -> String {
    let changes = changes.iter().enumerate().map(|(index, (key, value))| {
        format!("{} {key}={value}", if index == 0 { " with" } else { "," })
    });
    source.to_owned() + &String::from_iter(changes)
}

fn to_json(value: &RuleValue) -> Value {
    if let RuleValue::Combinations(all) = value {
        return all.iter().map(|(dice, points)| (dice.to_string(), *points)).collect();
    }
    // Numbers, switches, words and lists of them are written alike in TOML and in JSON.
    serde_json::from_str(&value.to_string()).unwrap_or_default()
}

/// Rules as the preset that is most like them, and the keys in which they differ from it.
pub struct Nearest {
    pub preset: &'static Preset,
    pub changes: Vec<(&'static RuleKey, RuleValue)>,
}

impl Nearest {
    pub fn to(rules: &Rules) -> Result<Self, Error> {
        let mut candidates = Vec::new();
        for preset in Rules::presets() {
            let base = Rules::preset(preset.name)?;
            if base.game() == rules.game() {
                let pairs = rules.values().into_iter().zip(base.values());
                let changes = pairs.filter(|(own @ (key, _), usual)| {
                    !rules.is_implied(key.name) && (own != usual || base.is_implied(key.name))
                });
                let changes = changes.map(|(own, _)| own);
                candidates.push(Self { preset, changes: changes.collect() });
            }
        }
        let nearest = candidates.into_iter().min_by_key(|nearest| nearest.changes.len());
        nearest.ok_or_else(|| Error::NotCovered("this game has no preset".into()))
    }

    /// What to call rules that have no name.
    pub fn title(&self) -> String {
        format!("{}{}", self.preset.title, if self.changes.is_empty() { "" } else { ", changed" })
    }

    /// The shortest rule file for these rules.
    pub fn file(&self) -> String {
        let changes = self.changes.iter().map(|(key, value)| format!("{}={value}\n", key.name));
        format!("extends={:?}\n{}", self.preset.name, String::from_iter(changes))
    }
}

/// The nearest preset and the differences from it, as in `core with target=1000`.
pub fn describe(rules: &Rules) -> Result<String, Error> {
    let Nearest { preset, changes } = Nearest::to(rules)?;
    let changes = changes
        .iter()
        .map(|(key, value)| format!("{}={}", key.name, value.to_string().replace([' ', '"'], "")));
    let (name, mut changes) = (preset.name, Vec::from_iter(changes));
    tiny_sort::stable::sort(&mut changes);
    Ok(if changes.is_empty() {
        name.to_owned()
    } else {
        format!("{name} with {}", changes.join(", "))
    })
}
