//! The keys of a Par rule file.

use toml::Value;

use crate::rules::keys::{MAX_POINTS, settings, word_for};

/// How a game is decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Rounds,
    Target,
    Chips,
}

const ENDING: &[(&str, Ending)] =
    &[("rounds", Ending::Rounds), ("target", Ending::Target), ("chips", Ending::Chips)];

settings! {
    "par";
    ending: Ending = word(ENDING) => |ending| word_for(ending, ENDING), "\"rounds\", \"target\" or \"chips\"";
    rounds: i32 = number(1..=1000) => Value::from, "by rounds: the turns that each player has";
    target: i32 = number(1..=MAX_POINTS) => Value::from, "to a target: the first to reach it wins";
    floor: i32 = number(-MAX_POINTS..=0) => Value::from, "to a target: no score goes under this";
    chips: i32 = number(1..=MAX_POINTS) => Value::from, "with chips: what each player starts with";
}

impl Settings {
    pub fn why_unused(&self, key: &str) -> Option<&'static str> {
        match (key, self.ending) {
            ("rounds", Ending::Chips) => Some("with chips, unless you play alone"),
            ("rounds", Ending::Target) => Some("unless `ending` is \"rounds\""),
            ("target" | "floor", Ending::Rounds | Ending::Chips) => {
                Some("unless `ending` is \"target\"")
            }
            ("chips", Ending::Rounds | Ending::Target) => Some("unless `ending` is \"chips\""),
            _ => None,
        }
    }
}
