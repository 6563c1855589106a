//! Reading and writing the keys of a rule file.

use std::ops::RangeInclusive;

use toml::{Table, Value};

use super::{
    lists,
    typed::{self, switch, within},
};
use crate::{Error, Game, KeyKind, RuleKey, RuleValue};

/// A longer line does not push the other comments out.
const WIDEST_LINED_UP: usize = 64;

/// A key with its value.
pub(crate) type Entry = (&'static RuleKey, RuleValue);

/// A rule file with its comments lined up. `about` says why a key has no effect, and whether it
/// follows from the others, so that its line is commented out.
pub fn write(
    game: Game,
    entries: &[Entry],
    about: impl Fn(&str) -> (Option<&'static str>, bool),
) -> String {
    let line = |(key, value): &Entry| {
        let (unused, is_implied) = about(key.name);
        let unused = unused.map(|why| format!(" (no effect {why})"));
        let words = match key.kind {
            KeyKind::Word(words) => {
                format!(" It is {}.", either(words.iter().map(|word| word.name)))
            }
            _ => String::new(),
        };
        (
            format!("{}{} = {value}", if is_implied { "# " } else { "" }, key.name),
            format!("{}{words}{}", key.sentence, unused.unwrap_or_default()),
        )
    };
    let off = if game == Game::Farkle { " Below, 0 points turn a rule off." } else { "" };
    let first = (format!("game = {:?}", game.word()), format!("The game.{off}"));
    let lines = Vec::from_iter([first].into_iter().chain(entries.iter().map(line)));
    let widths = lines.iter().map(|(line, _)| line.len());
    let width = widths.filter(|&width| width <= WIDEST_LINED_UP).max().unwrap_or(0);
    lines.iter().map(|(line, comment)| format!("{line:width$}  # {comment}\n")).collect()
}

fn either<'a>(words: impl Iterator<Item = &'a str>) -> String {
    words.map(|word| format!("{word:?}")).collect::<Vec<_>>().join(" or ")
}

/// The keys of a rule file, with those of the presets that it extends.
pub struct Keys(pub Table);

impl Keys {
    /// The value of `key`, if it is one that the key's kind allows.
    pub fn value(&self, key: &RuleKey) -> Result<RuleValue, Error> {
        let name = key.name;
        Ok(match key.kind {
            KeyKind::Number { least, most } => RuleValue::Number(self.number(name, least..=most)?),
            KeyKind::ByFace { takes_multiples, most } => {
                let triples = takes_multiples.then(|| self.faces("three_of_a_kind", None, most));
                RuleValue::ByFace(self.faces(name, triples.transpose()?, most)?)
            }
            KeyKind::Switch => {
                RuleValue::Switch(self.read(name, || "true or false".into(), switch)?)
            }
            KeyKind::Word(words) => {
                let names = Vec::from_iter(words.iter().map(|word| word.name));
                RuleValue::Word(names[self.word(name, &names)?])
            }
            KeyKind::Patterns => {
                RuleValue::Patterns(self.read(name, lists::about_patterns, lists::patterns)?)
            }
            KeyKind::Ranges => {
                RuleValue::Ranges(self.read(name, lists::about_ranges, lists::ranges)?)
            }
            KeyKind::Combinations => RuleValue::Combinations(self.read(
                name,
                lists::about_combinations,
                lists::combinations,
            )?),
            KeyKind::Dice => {
                let dice = |value: &Value| lists::names(value)?.parse::<crate::Dice>().ok();
                let expected = || "up to six faces from 1 to 6, as in \"14\"".into();
                RuleValue::Text(self.read(name, expected, dice)?.to_string())
            }
            KeyKind::DieList | KeyKind::Badge => {
                RuleValue::Text(self.read(name, || "text in quotes".into(), lists::names)?)
            }
        })
    }

    fn read<T>(
        &self,
        key: &'static str,
        expected: impl FnOnce() -> String,
        convert: impl FnOnce(&Value) -> Option<T>,
    ) -> Result<T, Error> {
        let value = self.0.get(key).ok_or(Error::Rule { key, problem: "is missing".into() })?;
        convert(value).ok_or_else(|| {
            let given: String = value.to_string().escape_debug().take(60).collect();
            let given = given.replace("\\\"", "\"").replace("\\'", "'");
            Error::Rule { key, problem: format!("must be {}, not {given}", expected()) }
        })
    }

    fn number(&self, key: &'static str, range: RangeInclusive<i32>) -> Result<i32, Error> {
        let expected = || format!("a whole number from {} to {}", range.start(), range.end());
        self.read(key, expected, |value| within(value, &range))
    }

    /// Points for each face. With `triples`, `2T` is twice that face's three of a kind.
    fn faces(
        &self,
        key: &'static str,
        triples: Option<[i32; 6]>,
        most: i32,
    ) -> Result<[i32; 6], Error> {
        let list = self.0.get(key).and_then(Value::as_array);
        if list.is_some_and(|list| typed::has_split_thousands(list)) {
            let problem = "is a list, in which a comma separates faces: write 1000, not 1,000";
            return Err(Error::Rule { key, problem: problem.into() });
        }
        let expected = || {
            let multiples = triples.map_or("", |_| " (2T is twice the three of a kind)");
            format!(
                "six numbers in brackets, for faces 1 to 6, or one for all, from 0 to {most}{multiples}"
            )
        };
        let points = |(face, value): (usize, &Value)| {
            let range = 0..=most;
            match value.as_str().and_then(typed::times_triple) {
                Some(times) => triples?.get(face)?.checked_mul(times).filter(|n| range.contains(n)),
                None => within(value, &range),
            }
        };
        self.read(key, expected, |value| {
            let faces = list.map_or(vec![value; 6], |list| list.iter().collect());
            faces.into_iter().enumerate().map(points).collect::<Option<Vec<_>>>()?.try_into().ok()
        })
    }

    /// The place among `words` of the one that `key` is set to.
    pub fn word(&self, key: &'static str, words: &[&str]) -> Result<usize, Error> {
        self.read(
            key,
            || either(words.iter().copied()),
            |value| {
                let given =
                    if switch(value) == Some(false) { "off" } else { value.as_str()?.trim() };
                words.iter().position(|word| word.eq_ignore_ascii_case(given))
            },
        )
    }
}
