//! Rules laid out for a screen: what they say, and a field for each key of the schema.

use serde::{Deserialize, Serialize};
use setaside_solver::{Badge, Dice, Error, KeyKind, RuleDraft, RuleKey, RuleValue, Rules, Score};

use super::size::{consequence, oversized};
use super::{hints::tiny_scores, in_labels, keys::Nearest, on_screen};
use crate::words;

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct PresetView {
    pub title: &'static str,
    pub summary: String,
    /// The first preset of each game is under one heading, and its others under their own.
    pub heading: String,
    /// As a rule file.
    pub text: String,
}

impl PresetView {
    pub fn all() -> Result<Vec<Self>, Error> {
        let mut games = Vec::new();
        let views = Rules::presets().iter().map(|preset| {
            let game = Rules::preset(preset.name)?.game_name();
            let heading =
                if games.contains(&game) { format!("More {game}") } else { "The games".into() };
            games.push(game);
            Ok(Self {
                title: preset.title,
                summary: words::capitalised(&preset.summary.replace("standard", "Classic Farkle")),
                heading,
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
    /// How they differ from that preset, as in `Target: 5000`.
    pub changes: Vec<String>,
    pub summary: Vec<String>,
    pub scoring: Vec<ScoringView>,
    pub groups: Vec<GroupView>,
    /// The nearest preset's title and rule file.
    pub preset: (&'static str, String),
    /// Names the fields that make these rules too large to solve exactly, if they are.
    pub too_large: Option<String>,
    /// To send with the next change.
    pub memory: EditorMemory,
}

/// What the editor shows, and the values of the keys do not say.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct EditorMemory {
    /// The keys that follow the three of a kind, each with its multiple.
    multiples: Vec<(String, i32)>,
    /// The keys that made the rules too large.
    blamed: Vec<String>,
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
    /// About a value that is legal, but probably a slip.
    pub notes: Vec<String>,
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
        /// The multiple of the three of a kind that it follows.
        times: Option<i32>,
    },
    Switch {
        value: bool,
    },
    /// Each choice is a word and its label.
    Word {
        value: &'static str,
        choices: Vec<(&'static str, String)>,
    },
    Ranges {
        value: Vec<[i32; 2]>,
    },
    /// Sets of at most so many dice. Unless it is a list, a new one replaces the old.
    Dice {
        value: Vec<DiceEntry>,
        most: usize,
        is_list: bool,
        has_points: bool,
    },
    /// Any other kind, as it is typed.
    Text {
        value: String,
    },
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct DiceEntry {
    pub dice: Vec<u8>,
    pub points: i32,
}

impl RulesView {
    /// Points that are one multiple of the three of a kind on every face are taken to follow it.
    pub fn new(rules: &Rules) -> Result<Self, Error> {
        let multiples = rules.values().into_iter().filter_map(|(key, value)| {
            let (KeyKind::ByFace { takes_multiples: true, .. }, RuleValue::ByFace(points)) =
                (key.kind, value)
            else {
                return None;
            };
            let RuleValue::ByFace(triples) = rules.value("three_of_a_kind")? else { return None };
            let times = points.iter().max()?.checked_div(*triples.iter().max()?)?;
            (times > 0 && triples.map(|triple| triple * times) == points)
                .then(|| (key.name.to_owned(), times))
        });
        Self::with(rules, EditorMemory { multiples: multiples.collect(), blamed: Vec::new() })
    }

    /// The rules with one field changed, or why that is refused.
    pub fn changed(
        rules: &Rules,
        mut memory: EditorMemory,
        key: &str,
        value: &str,
    ) -> Result<Self, String> {
        let other_cause = memory.blamed.iter().find(|blamed| *blamed != key).cloned();
        memory.multiples.retain(|(other, _)| other != key);
        if memory.blamed.is_empty() {
            memory.blamed.push(key.into());
        }
        let view = (|| {
            let mut draft = RuleDraft::from(rules).set(key, value)?;
            for (key, times) in &memory.multiples {
                draft = draft.set(key, &format!("{times}T"))?;
            }
            let times = value.strip_suffix(['T', 't']).and_then(|times| times.parse().ok());
            memory.multiples.extend(times.map(|times| (key.to_owned(), times)));
            Self::with(&draft.build()?, memory)
        })();
        view.map_err(|error| match (error, other_cause) {
            (Error::TooLarge(_), Some(cause)) => in_labels(&format!(
                "`{cause}` has made the game too large already: mend that first"
            )),
            (Error::TooLarge(_), None) => "with that a single turn is too large to solve. Rounder \
                                           or smaller points help, and so do likelier farkles"
                .into(),
            (error, _) => on_screen(&error),
        })
    }

    fn with(rules: &Rules, mut memory: EditorMemory) -> Result<Self, Error> {
        let nearest = Nearest::to(rules)?;
        let blamed = oversized(rules, &nearest, &memory.blamed)?;
        memory.blamed = blamed.iter().map(|key| key.name.into()).collect();
        let labels = Vec::from_iter(blamed.iter().map(|key| format!("“{}”", key.label)));
        let outcome = consequence(rules);
        let verb = if labels.len() == 1 { "makes" } else { "make" };
        let scoring = rules.scoring_table().into_iter().map(|row| ScoringView {
            label: words::capitalised(&row.label),
            dice: row.dice.faces().collect(),
            points: words::score(row.points),
        });
        let mut values = rules.values();
        tiny_sort::stable::sort_by_key(&mut values, |(key, _)| key.group);
        let groups = values.chunk_by(|a, b| a.0.group == b.0.group).map(|group| GroupView {
            title: group[0].0.group.to_string(),
            fields: group
                .iter()
                .map(|(key, value)| Field::new(rules, &memory, key, value))
                .collect(),
        });
        Ok(Self {
            text: nearest.file(),
            file: rules.to_toml(),
            changes: nearest
                .changes
                .iter()
                .map(|(key, value)| format!("{}: {}", key.label, in_words(key, value)))
                .collect(),
            summary: rules.summary(),
            scoring: scoring.collect(),
            groups: groups.collect(),
            preset: (nearest.preset.title, Nearest { changes: Vec::new(), ..nearest }.file()),
            too_large: (!labels.is_empty())
                .then(|| format!("{} {verb} {outcome}", labels.join(" and "))),
            memory,
        })
    }
}

fn badges() -> impl Iterator<Item = (&'static str, String)> {
    let all = Badge::all().iter().map(|&badge| (badge.name(), words::badge(badge)));
    [("", "None".into())].into_iter().chain(all)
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
        (_, RuleValue::Combinations(all)) if !all.is_empty() => {
            Vec::from_iter(all.iter().map(|(dice, points)| format!("{dice} for {points}")))
                .join(", ")
        }
        _ => Some(value.to_string().replace(['"', '[', ']', '{', '}'], "").trim().to_owned())
            .filter(|text| !text.is_empty())
            .unwrap_or("none".into()),
    }
}

impl Field {
    fn new(rules: &Rules, memory: &EditorMemory, key: &'static RuleKey, value: &RuleValue) -> Self {
        let entry = |dice: Dice, points| DiceEntry { dice: dice.faces().collect(), points };
        let dice = |value| Input::Dice {
            value,
            most: rules.dice(),
            is_list: key.kind != KeyKind::Dice,
            has_points: key.kind == KeyKind::Combinations,
        };
        let input = match (key.kind, value) {
            (KeyKind::Number { least, .. }, &RuleValue::Number(value)) => {
                Input::Number { value, least }
            }
            (KeyKind::ByFace { takes_multiples, .. }, &RuleValue::ByFace(value)) => {
                let times = memory.multiples.iter().find(|(name, _)| name == key.name);
                Input::ByFace { value, takes_multiples, times: times.map(|(_, times)| *times) }
            }
            (_, &RuleValue::Switch(value)) => Input::Switch { value },
            (KeyKind::Word(words), &RuleValue::Word(value)) => Input::Word {
                value,
                choices: words.iter().map(|word| (word.name, word.label.into())).collect(),
            },
            (_, RuleValue::Ranges(value)) => Input::Ranges { value: value.clone() },
            (KeyKind::Badge, RuleValue::Text(name))
                if let Some(value) =
                    badges().map(|(known, _)| known).find(|known| known == name) =>
            {
                Input::Word { value, choices: badges().collect() }
            }
            (KeyKind::Dice, RuleValue::Text(faces)) => {
                let set = faces.parse().ok().filter(|set: &Dice| !set.is_empty());
                dice(Vec::from_iter(set.map(|set| entry(set, 0))))
            }
            (_, RuleValue::Patterns(all)) => dice(all.iter().map(|&set| entry(set, 0)).collect()),
            (_, RuleValue::Combinations(all)) => {
                dice(all.iter().map(|&(set, points)| entry(set, points)).collect())
            }
            (_, RuleValue::Text(value)) => Input::Text { value: value.clone() },
            _ => Input::Text { value: value.to_string() },
        };
        let unused = rules.why_unused(key.name).map(|why| in_labels(&format!("No effect {why}.")));
        let mut notes = Vec::new();
        if memory.blamed.iter().any(|name| name == key.name) {
            notes.push(format!("This makes {}", consequence(rules)));
        }
        if let Some((_, points)) = tiny_scores(rules).iter().find(|(tiny, _)| *tiny == key) {
            let remedy = match input {
                Input::ByFace { takes_multiples: true, .. } => {
                    " For a multiple of the three of a kind, pick one from the list."
                }
                _ => "",
            };
            notes.push(format!("This is in points, so it scores only {points}.{remedy}"));
        }
        // These are picked or tapped here, so they need no example of how to write one.
        let sentence = match key.kind {
            KeyKind::Badge => "A badge from Kingdom Come.",
            KeyKind::Combinations => "Further dice that score together, with their points.",
            _ => key.sentence,
        };
        Self { key: key.name, label: key.label, sentence, unused, notes, input }
    }
}
