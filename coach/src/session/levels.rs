//! The named opponents of practice.

use serde::Serialize;
use setaside_solver::{Error, Rules, Score, Strategy};

use crate::words;

/// A way for the program to play, and how well that does.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    pub name: &'static str,
    pub strategy: Strategy,
    /// Its share of games against perfect play, in whole percent, under the preset `measured_under`.
    /// Measuring it under the rules in use would need their table. A test measures it again.
    pub percent: u8,
    pub measured_under: &'static str,
    manner: &'static str,
}

const fn level(
    name: &'static str,
    strategy: Strategy,
    percent: u8,
    measured_under: &'static str,
    manner: &'static str,
) -> Level {
    Level { name, strategy, percent, measured_under, manner }
}

const PERFECT: Level = level("Perfect", Strategy::Optimal, 50, "", "Plays as advised");

const CAUTIOUS: [Score; 6] = {
    let (few, four, many) = (Score::new(300), Score::new(500), Score::new(1000));
    [few, few, few, four, many, many]
};

const FARKLE: [Level; 4] = [
    level(
        "Beginner",
        Strategy::KeepAll(Score::new(300)),
        28,
        "boxed",
        "Keeps all that scores, and banks at 300",
    ),
    level(
        "Casual",
        Strategy::BankByDice(CAUTIOUS),
        40,
        "boxed",
        "Keeps the right dice, but banks too soon",
    ),
    level("Expert", Strategy::Card, 49, "boxed", "Follows the card"),
    PERFECT,
];

/// The levels of Par or its kin, with their shares under the preset that is most like `rules`.
fn par_levels(rules: &Rules) -> Vec<Level> {
    let (preset, casual, expert) = match rules.game_name() {
        "Par" => ("par", 42, 49),
        "Thirty" => ("thirty", 42, 50),
        "Midnight" => ("midnight", 44, 46),
        _ => ("threes", 47, 50),
    };
    vec![
        level("Casual", Strategy::SimpleCard, casual, preset, "Follows the simple card"),
        level("Expert", Strategy::Card, expert, preset, "Follows the card"),
        PERFECT,
    ]
}

/// A level, for a screen.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct LevelView {
    pub name: &'static str,
    pub description: String,
}

impl Level {
    /// Those that can play under `rules`, the weakest first.
    pub fn all(rules: &Rules) -> impl Iterator<Item = Self> {
        let all = if rules.has_farkles() { FARKLE.to_vec() } else { par_levels(rules) };
        all.into_iter().filter(|level| level.strategy.check(rules).is_ok())
    }

    /// The strategy that a level's name stands for, or any other by its own name.
    pub fn read(rules: &Rules, text: &str) -> Result<Strategy, Error> {
        let named = Self::all(rules).find(|level| level.name.eq_ignore_ascii_case(text.trim()));
        let is_level = FARKLE.iter().any(|level| level.name.eq_ignore_ascii_case(text.trim()));
        match named {
            Some(level) => Ok(level.strategy),
            None if is_level => {
                Err(Error::Simulation(format!("these rules have no level {text:?}")))
            }
            None => text.parse(),
        }
    }

    pub fn of(rules: &Rules, strategy: Strategy) -> Option<Self> {
        Self::all(rules).find(|level| level.strategy == strategy)
    }

    /// How it plays, and its chance.
    pub fn description(&self) -> String {
        let mut text = format!("{}. Wins {}% against perfect play", self.manner, self.percent);
        if !self.measured_under.is_empty() {
            text +=
                &format!(" (measured under the {} rules)", words::capitalised(self.measured_under));
        }
        text + "."
    }

    pub fn view(self) -> LevelView {
        LevelView { name: self.name, description: self.description() }
    }
}
