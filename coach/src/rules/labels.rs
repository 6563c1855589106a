//! The solver's messages in the words of a screen, which has labels in place of keys.

use setaside_solver::{Error, Game, KeyKind, RuleKey, Score};

use super::hints::explain;
use crate::words;

/// Where a label would read badly, or the screen has a name of its own.
const PHRASES: [(&str, &str); 7] = [
    ("no `farkle_penalty`", "no penalty for three farkles"),
    ("a `farkle_penalty`", "a penalty for three farkles"),
    ("the floor", "the lowest score"),
    ("the preset kcd", "Kingdom Come"),
    ("`extends`", "the game to start from"),
    ("`game`", "the game"),
    (" is not TOML", " cannot be read"),
];

fn all_keys() -> impl Iterator<Item = &'static RuleKey> {
    [Game::Farkle, Game::Par].into_iter().flat_map(Game::keys)
}

/// A message with each key, and each word that a key is set to, called by its label.
/// Backticks go too: what they mark as a thing to type is the name of a button here.
pub fn in_labels(message: &str) -> String {
    let mut text = PHRASES.iter().fold(message.to_owned(), |text, (a, b)| text.replace(a, b));
    for key in all_keys() {
        text = text.replace(&format!("`{}`", key.name), &format!("“{}”", key.label));
        let KeyKind::Word(words) = key.kind else { continue };
        for (word, verb) in words.iter().flat_map(|word| [(word, "” is"), (word, " as")]) {
            let label = format!("{verb} “{}”", word.label);
            text = text.replace(&format!("{verb} {:?}", word.name), &label);
        }
    }
    text.replace('`', "")
}

/// An error as a screen says it.
pub fn on_screen(error: &Error) -> String {
    match error {
        Error::Rule { key, problem, .. }
            if problem.starts_with("must be")
                && let Some(key) = all_keys().find(|known| known.name == *key) =>
        {
            format!("“{}” must be {}", key.label, expected(key.kind))
        }
        // Without a remedy, what follows is the parser's own talk of brackets.
        Error::Syntax(why)
            if !why.contains("so write")
                && let Some((line, _)) = why.split_once(" (") =>
        {
            format!("{line} cannot be read as a rule")
        }
        _ => in_labels(&explain(error)),
    }
}

fn expected(kind: KeyKind) -> String {
    match kind {
        KeyKind::Number { least, most, .. } => {
            let [least, most] = [least, most].map(|end| words::score(Score::new(end)));
            format!("a whole number from {least} to {most}")
        }
        KeyKind::ByFace { most, .. } => {
            format!("a whole number from 0 to {} for each face", words::score(Score::new(most)))
        }
        KeyKind::Dice => "up to six faces from 1 to 6, as in 14".into(),
        KeyKind::Switch => "on or off".into(),
        KeyKind::Word(all) => {
            Vec::from_iter(all.iter().map(|word| format!("“{}”", word.label))).join(" or ")
        }
        KeyKind::Patterns => "up to 100 sets of one to six dice".into(),
        KeyKind::Combinations => {
            "up to 100 sets of one to six dice, each for up to 1,000,000 points".into()
        }
        KeyKind::Ranges => "whole numbers up to 1,000,000, each start under its end".into(),
        _ => "given by name".into(),
    }
}
