//! Rules laid out for a screen: what they say, and a field for each key of the schema.

use serde::Serialize;
use setaside_solver::{Badge, Dice, Error, KeyKind, RuleKey, RuleValue, Rules, Score};

use super::{hints::likely_slips, keys::Nearest};
use crate::words;

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct PresetView {
    pub title: &'static str,
    pub summary: String,
    pub game: String,
    /// As a rule file.
    pub text: String,
}

impl PresetView {
    pub fn all() -> Result<Vec<Self>, Error> {
        let views = Rules::presets().iter().map(|preset| {
            Ok(Self {
                title: preset.title,
                summary: words::capitalised(&preset.summary.replace("standard", "Classic Farkle")),
                game: Rules::preset(preset.name)?.game().to_string(),
                text: Nearest { preset, changes: Vec::new() }.file(),
            })
        });
        views.collect()
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct RulesView {
    /// The shortest rule file for them.
    pub text: String,
    /// A rule file with every key.
    pub file: String,
    /// The nearest preset's title, and whether they differ from it.
    pub title: String,
    /// How they differ from that preset, as in `Target: 5000`.
    pub changes: Vec<String>,
    pub summary: Vec<String>,
    pub scoring: Vec<ScoringView>,
    pub groups: Vec<GroupView>,
    /// Values that are legal, but probably slips.
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct ScoringView {
    pub label: String,
    pub dice: Vec<u8>,
    pub points: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct GroupView {
    pub title: String,
    pub fields: Vec<Field>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Field {
    pub key: &'static str,
    pub label: &'static str,
    pub sentence: &'static str,
    /// Why the other keys leave this one with nothing to do, if they do.
    pub unused: Option<String>,
    pub input: Input,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Input {
    Number {
        value: i32,
        least: i32,
    },
    ByFace {
        value: [i32; 6],
        takes_multiples: bool,
    },
    Switch {
        value: bool,
    },
    /// Each choice is a word and its label.
    Word {
        value: &'static str,
        choices: Vec<(&'static str, &'static str)>,
    },
    Ranges {
        value: Vec<[i32; 2]>,
    },
    /// Any other kind, as it is typed.
    Text {
        value: String,
    },
}

impl RulesView {
    pub fn new(rules: &Rules) -> Result<Self, Error> {
        let nearest = Nearest::to(rules)?;
        let scoring = rules.scoring_table().into_iter().map(|row| ScoringView {
            label: words::capitalised(&row.label),
            dice: row.dice.faces().collect(),
            points: words::score(row.points),
        });
        let mut values = rules.values();
        tiny_sort::stable::sort_by_key(&mut values, |(key, _)| key.group);
        let groups = values.chunk_by(|a, b| a.0.group == b.0.group).map(|group| GroupView {
            title: group[0].0.group.to_string(),
            fields: group.iter().map(|(key, value)| Field::new(rules, key, value)).collect(),
        });
        Ok(Self {
            text: nearest.file(),
            file: rules.to_toml(),
            title: nearest.title(),
            changes: nearest
                .changes
                .iter()
                .map(|(key, value)| format!("{}: {}", key.label, in_words(key, value)))
                .collect(),
            summary: rules.summary(),
            scoring: scoring.collect(),
            groups: groups.collect(),
            notes: likely_slips(rules).iter().map(|slip| in_labels(rules, slip)).collect(),
        })
    }
}

/// A message about keys, with each key called by its label.
pub fn in_labels(rules: &Rules, message: &str) -> String {
    rules.game().keys().iter().fold(message.to_owned(), |message, key| {
        message.replace(&format!("`{}`", key.name), &format!("“{}”", key.label))
    })
}

fn badge_names() -> impl Iterator<Item = &'static str> {
    [""].into_iter().chain(Badge::all().iter().map(|badge| badge.name()))
}

fn in_words(key: &RuleKey, value: &RuleValue) -> String {
    match (key.kind, value) {
        (_, &RuleValue::Number(number)) => words::score(Score::new(number)),
        (_, RuleValue::Switch(is_on)) => if *is_on { "yes" } else { "no" }.to_owned(),
        (KeyKind::Word(all), RuleValue::Word(name)) => {
            all.iter().filter(|word| word.name == *name).map(|word| word.label).collect()
        }
        (_, RuleValue::Ranges(all)) if !all.is_empty() => {
            Vec::from_iter(all.iter().map(|[low, high]| format!("{low} to {high}"))).join(", ")
        }
        _ => Some(value.to_string().replace(['"', '[', ']'], ""))
            .filter(|text| !text.is_empty())
            .unwrap_or("none".into()),
    }
}

impl Field {
    fn new(rules: &Rules, key: &'static RuleKey, value: &RuleValue) -> Self {
        let input = match (key.kind, value) {
            (KeyKind::Number { least, .. }, &RuleValue::Number(value)) => {
                Input::Number { value, least }
            }
            (KeyKind::ByFace { takes_multiples, .. }, &RuleValue::ByFace(value)) => {
                Input::ByFace { value, takes_multiples }
            }
            (_, &RuleValue::Switch(value)) => Input::Switch { value },
            (KeyKind::Word(words), &RuleValue::Word(value)) => Input::Word {
                value,
                choices: words.iter().map(|word| (word.name, word.label)).collect(),
            },
            (_, RuleValue::Ranges(value)) => Input::Ranges { value: value.clone() },
            (KeyKind::Badge, RuleValue::Text(name))
                if let Some(value) = badge_names().find(|known| known == name) =>
            {
                Input::Word {
                    value,
                    choices: badge_names()
                        .map(|name| (name, if name.is_empty() { "None" } else { name }))
                        .collect(),
                }
            }
            (_, RuleValue::Text(value)) => Input::Text { value: value.clone() },
            (_, RuleValue::Patterns(all)) => {
                Input::Text { value: Vec::from_iter(all.iter().map(Dice::to_string)).join(" ") }
            }
            _ => Input::Text { value: value.to_string() },
        };
        let unused =
            rules.why_unused(key.name).map(|why| in_labels(rules, &format!("No effect {why}.")));
        Self { key: key.name, label: key.label, sentence: key.sentence, unused, input }
    }
}
