//! The public types. Most reach a game through the traits in `model`.

pub(crate) mod advisor;
pub(crate) mod bot;
pub(crate) mod cards;
pub(crate) mod chooser;
mod duel;
pub(crate) mod endgame;
pub(crate) mod export;
pub(crate) mod plan;
pub(crate) mod play;
pub(crate) mod position;
pub(crate) mod review;
pub(crate) mod rules;
pub(crate) mod simulation;
pub(crate) mod source;
pub(crate) mod table;
