//! With lives, a seat lasts about as long as it has lives, give or take their root.

use crate::{base::seats::BySeat, par::rules::referee::Board};

/// How fast the odds grow with the root of the lives. Set by eye from `thirty` for two.
const GROWTH: f64 = 0.95;

pub fn weights(board: &Board) -> BySeat<f64> {
    let weight = |&lives: &i32| match lives {
        0 => 0.0,
        _ => (GROWTH * f64::from(lives).sqrt()).exp(),
    };
    board.scores.iter().map(weight).collect()
}
