//! One turn: a dynamic program over (hand, turn total), given a payoff for each ending.

mod bankable;
pub(crate) mod chase;
pub(crate) mod circuit;
pub(crate) mod cutoff;
pub(crate) mod evaluator;
pub(crate) mod every_pick;
pub(crate) mod hands;
pub(crate) mod keeps;
pub(crate) mod last_turn;
mod nested;
mod picks;
pub(crate) mod plain;
pub(crate) mod points;
pub(crate) mod reach;
pub(crate) mod slots;
pub(crate) mod spending;
pub(crate) mod stakes;
pub(crate) mod sums;
pub(crate) mod turn_model;
