//! The rule sets that are built in.

use crate::{Error, NameKind};

/// A built-in rule set.
#[derive(Debug)]
#[non_exhaustive]
pub struct Preset {
    /// The name that selects it.
    pub name: &'static str,
    /// What players call it.
    pub title: &'static str,
    /// What sets it apart, in one line.
    pub summary: &'static str,
    pub(super) toml: &'static str,
}

macro_rules! presets {
    ($($name:literal: $title:literal, $summary:literal,)*) => {
        &[$(Preset {
            name: $name,
            title: $title,
            summary: $summary,
            toml: include_str!(concat!("../../../presets/", $name, ".toml")),
        }),*]
    };
}

pub(super) const ALL: &[Preset] = presets! {
    "standard": "Classic Farkle", "Farkle to 10,000: 500 to open, 1,000 off for three farkles, a last round",
    "team": "Team Farkle", "standard to 20,000, for teams that each keep one score",
    "high-stakes": "High Stakes", "standard, and the next player may take the dice you leave, with 1,000 to start",
    "welfare": "Welfare", "standard, and points past the target go to the player who is last",
    "boxed": "Farkle from the box", "the shop-bought game: three 1s score 300, and there is no penalty",
    "core": "Simple Farkle", "singles and three of a kind only; the first to 10,000 wins",
    "facebook": "Facebook Farkle", "more of a kind adds the triple again; banks of 300 or more; 500 off for three farkles",
    "zilch": "Zilch", "more of a kind doubles; six dice with nothing score 500; banks of 300 or more",
    "kcd": "Kingdom Come", "Kingdom Come: Deliverance with ordinary dice; the first to 4,000 wins",
    "greed": "Greed", "five dice to 3,000: 300 to open, a last round",
    "five-thousand": "Five Thousand", "five dice to 5,000, and everyone has as many turns",
    "ten-thousand": "Ten Thousand", "a straight scores 3,000, and any six of a kind wins the game",
    "dice-10000": "Dice 10000", "more of a kind doubles; hot dice must be rolled; six 1s win the game",
    "par": "Par", "Par on a notepad: the highest score after 10 rounds wins",
    "par-race": "Par race", "Par to a target: the first to 25 wins",
    "par-chips": "Par for chips", "Par for chips: 20 each, and the last player with any wins",
    "thirty": "Thirty", "six dice and 30 lives: under 30 costs you, and over it costs the next player",
    "midnight": "Midnight", "1-4-24: six dice, a 1 and a 4 to qualify, and the highest sum of the rest wins",
    "threes": "Threes", "five dice, 3s count nothing, and the lowest sum wins",
};

impl Preset {
    pub(super) fn named(name: &str) -> Result<&'static Self, Error> {
        let found = ALL.iter().find(|preset| preset.name.eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| Error::unknown(NameKind::Preset, name, name))
    }
}
