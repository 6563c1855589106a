//! The keys of a Par rule file.

use crate::KeyKind as Kind;
use crate::model::settings::{settings, words};

words! {
    /// How a game is decided.
    Ending {
        Rounds = "rounds": "After some rounds",
        Target = "target": "At a target",
        Chips = "chips": "When one player has all the chips",
    }
}

settings! {
    ending: Ending = Ending::KIND, Winning, "The game ends", "How the game is decided.";
    rounds: i32 = Kind::Number { least: 1, most: 1000 }, Winning, "Rounds",
        "The turns that each player has.";
    target: i32 = Kind::POSITIVE, Winning, "Target", "The first to reach this score wins.";
    floor: i32 = Kind::FLOOR, Winning, "Lowest score", "No score goes under this.";
    chips: i32 = Kind::POSITIVE, Winning, "Chips", "What each player starts with.";
}

// The solver takes for granted that a turn matters only by the points that it scores, that a board
// is only the scores and the turns left, and that by rounds only the leads matter and no board comes
// twice. It has no slow path. So list a new key here only if it keeps all three, or is refused.
const _: fn(Settings) = |Settings { ending: _, rounds: _, target: _, floor: _, chips: _ }| ();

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
