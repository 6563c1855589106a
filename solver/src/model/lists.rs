//! Rule values that are lists, as people write them.

use toml::Value;

use super::{
    schema::MAX_POINTS,
    typed::{switch, within},
};
use crate::{Dice, base::dice::is_separator, numeric::sort::StableSort};

/// No rule lists more than this.
const MAX_ENTRIES: usize = 100;

pub fn about_patterns() -> String {
    format!(
        "a list of up to {MAX_ENTRIES} patterns, each of one to six faces from 1 to 6 written \
         together, as in [\"2222\", \"111111\"]"
    )
}

pub fn patterns(value: &Value) -> Option<Vec<Dice>> {
    let texts = match value {
        // `[2, 2, 2, 2]` is far more likely one pattern than four.
        Value::Array(list) if list.len() > 1 && list.iter().all(is_one_face) => return None,
        Value::Array(list) => list.iter().map(text).collect::<Option<_>>()?,
        _ if is_off(value) => Vec::new(),
        _ => split_patterns(text(value)?),
    };
    let dice = |text: &String| text.parse().ok().filter(|dice: &Dice| !dice.is_empty());
    texts.iter().map(dice).collect::<Option<_>>().filter(|_| texts.len() <= MAX_ENTRIES)
}

fn is_one_face(value: &Value) -> bool {
    matches!(value, Value::Integer(1..=6))
}

/// `2 2 2 2` is one pattern, and `2222 111111` is two.
fn split_patterns(text: String) -> Vec<String> {
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    match words.clone().all(|word| word.len() == 1) {
        true => vec![text],
        false => words.map(str::to_owned).collect(),
    }
}

pub fn about_ranges() -> String {
    format!(
        "a list of up to {MAX_ENTRIES} ranges, each a lower score and a higher one with no comma \
         inside a number, as in [[9000, 10000]]"
    )
}

pub fn ranges(value: &Value) -> Option<Vec<[i32; 2]>> {
    let range = |value: &Value| {
        let [low, high] = &value.as_array()?[..] else { return None };
        let [low, high] = [low, high].map(|end| within(end, &(-MAX_POINTS..=MAX_POINTS)));
        Some([low?, high?]).filter(|[low, high]| low < high)
    };
    match value.as_array() {
        Some(list) if list.iter().all(Value::is_array) => {
            list.iter().map(range).collect::<Option<_>>().filter(|_| list.len() <= MAX_ENTRIES)
        }
        Some(_) => Some(vec![range(value)?]),
        None => is_off(value).then(Vec::new),
    }
}

pub fn about_combinations() -> String {
    format!(
        "up to {MAX_ENTRIES} combinations, each of one to six faces from 1 to 6 with its points, \
         from 0 to {MAX_POINTS}, as in {{ 1234 = 500, 22 = 50 }}"
    )
}

/// In order, with only the higher of two for the same dice, and none that scores 0.
pub fn combinations(value: &Value) -> Option<Vec<(Dice, i32)>> {
    let read = |faces: &str, points: &Value| {
        let dice = Dice::from_faces(faces.bytes().map(|digit| digit.wrapping_sub(b'0'))).ok()?;
        let is_plain = !dice.is_empty() && dice.faces().all(|face| face <= 6);
        is_plain.then_some((dice, within(points, &(0..=MAX_POINTS))?))
    };
    let mut all: Vec<(Dice, i32)> = match value {
        Value::Table(table) => {
            table.iter().map(|(faces, points)| read(faces, points)).collect::<Option<_>>()?
        }
        Value::Array(list) if list.is_empty() => Vec::new(),
        _ if is_off(value) => Vec::new(),
        // As typed, `1234=500 22=50`, or as JSON or Python writes a mapping.
        _ => {
            let text = value.as_str()?.replace(['{', '}', '"', '\'', ','], " ");
            let text = Vec::from_iter(text.split(['=', ':']).map(str::trim)).join("=");
            let entry = |word: &str| {
                word.split_once('=').and_then(|(faces, points)| read(faces, &points.into()))
            };
            text.split_whitespace().map(entry).collect::<Option<_>>()?
        }
    };
    all.stable_sort_by_key(|&(dice, points)| (dice.order(), -points));
    all.dedup_by_key(|&mut (dice, _)| dice);
    all.retain(|&(_, points)| points > 0);
    (all.len() <= MAX_ENTRIES).then_some(all)
}

/// Names with commas between them, from that or from a list.
pub fn names(value: &Value) -> Option<String> {
    match value {
        Value::Array(list) => Some(list.iter().map(text).collect::<Option<Vec<_>>>()?.join(",")),
        _ if is_off(value) => Some(String::new()),
        _ => text(value),
    }
}

fn is_off(value: &Value) -> bool {
    let is_none = |text: &str| text.trim().is_empty() || text.trim().eq_ignore_ascii_case("none");
    switch(value) == Some(false)
        || value.as_integer() == Some(0)
        || value.as_str().is_some_and(is_none)
}

fn text(value: &Value) -> Option<String> {
    match value {
        Value::Integer(number) => Some(number.to_string()),
        _ => Some(value.as_str()?.trim().to_owned()),
    }
}
