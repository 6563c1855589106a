//! A game in a line or two, for a list of games.

use serde::Serialize;
use setaside_solver::{Match, Stage};

use super::{narration, request::Medium};
use crate::words;

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Summary {
    pub title: String,
    /// Each side's name and score.
    pub scores: Vec<(String, String)>,
    /// Whose turn it is, or who won.
    pub state: String,
    pub is_over: bool,
    pub is_practice: bool,
}

impl Summary {
    pub fn new(game: &Match) -> Self {
        let scores = game.sides().iter().zip((0..).map(|side| game.standing(side)));
        Self {
            title: narration::title(game),
            scores: scores
                .map(|(side, score)| (side.name().into(), words::standing(score)))
                .collect(),
            state: narration::awaited(game, Medium::Screen),
            is_over: game.stage() == Stage::Over,
            is_practice: game.seed().is_some(),
        }
    }
}
