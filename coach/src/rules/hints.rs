//! Guesses at what was meant: for a name that is unknown, and for a value that is probably a slip.

use std::collections::BTreeSet;

use setaside_solver::{
    Badge, Die, Error, Game, KeyGroup, KeyKind, NameKind, RuleKey, RuleValue, Rules,
};

/// Fewer points than this may have been meant as a multiplier, or as "on".
const FEW_POINTS: i32 = 20;

/// An error's message, and for an unknown name what was probably meant.
pub fn explain(error: &Error) -> String {
    hint(error).map_or_else(|| error.to_string(), |hint| format!("{error}; {hint}"))
}

fn hint(error: &Error) -> Option<String> {
    let (kind, slug) = match error {
        Error::Within { cause, .. } | Error::Record { cause, .. } => return hint(cause),
        Error::Unknown { kind, slug, .. } => (kind, slug),
        _ => return None,
    };
    match kind {
        NameKind::Preset => guess(slug, Rules::presets().iter().map(|preset| preset.name)),
        NameKind::RuleKey => guess(slug, Game::all_key_names()),
        NameKind::Die => guess(slug, Die::all().iter().map(Die::name))
            .or(Some("give a die's name, or its weights as in 10/1/1/1/1/1".into())),
        NameKind::Badge => {
            let names = || Badge::all().iter().map(|badge| badge.name());
            let family = slug.rsplit('-').next();
            let tiers = Vec::from_iter(names().filter(|name| name.rsplit('-').next() == family));
            match tiers[..] {
                [] => guess(slug, names()).or(Some("a badge is named as in gold-warlord".into())),
                _ => Some(format!("did you mean {}?", tiers.join(" or "))),
            }
        }
    }
}

/// Offers the name that `given` looks like a slip for.
fn guess(given: &str, names: impl Iterator<Item = &'static str>) -> Option<String> {
    let given: String = given.to_lowercase().chars().take(40).collect();
    let likeness = |name: &str| {
        let is_part = given.len() >= 4 && name.contains(&given);
        strsim::jaro_winkler(&given, name).max(if is_part { 0.85 } else { 0.0 })
    };
    names
        .map(|name| (likeness(name), name))
        .filter(|(likeness, _)| *likeness >= 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| format!("did you mean {name:?}?"))
}

/// What a user should hear of `rules`, having made these `changes`.
pub fn notes(rules: &Rules, changes: &[(String, String)]) -> Vec<String> {
    let keys = BTreeSet::from_iter(changes.iter().map(|(key, _)| key));
    let unused = |key: &String| Some(format!("`{key}` has no effect {}", rules.why_unused(key)?));
    keys.into_iter().filter_map(unused).chain(likely_slips(rules)).collect()
}

/// A sentence for each combination that scores next to nothing beside the singles and triples,
/// such as `four_of_a_kind = 2`.
pub fn likely_slips(rules: &Rules) -> Vec<String> {
    let sentences = tiny_scores(rules).into_iter().map(|(key, n)| {
        let remedy = match key.kind {
            KeyKind::ByFace { takes_multiples: true, .. } => {
                format!(": for {n} times the three of a kind, write \"{n}T\"")
            }
            _ => String::new(),
        };
        format!("`{}` is in points, and scores only {n}{remedy}", key.name)
    });
    sentences.collect()
}

pub(super) fn tiny_scores(rules: &Rules) -> Vec<(&'static RuleKey, i32)> {
    let points = |value| match value {
        RuleValue::ByFace(points) => points.to_vec(),
        RuleValue::Number(points) => vec![points],
        _ => Vec::new(),
    };
    let usual = ["singles", "three_of_a_kind"].into_iter().filter_map(|key| rules.value(key));
    let scale = usual.flat_map(points).max().unwrap_or(0);
    let is_tiny = |points: &i32| (1..FEW_POINTS).contains(points) && points * 20 < scale;
    let combinations = rules.values().into_iter().filter(|(key, _)| {
        key.group == KeyGroup::Scoring && !["dice", "singles"].contains(&key.name)
    });
    combinations
        .filter_map(|(key, value)| Some((key, points(value).into_iter().find(is_tiny)?)))
        .collect()
}
