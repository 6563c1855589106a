//! The public types. Only this layer knows that there is more than one game.

pub(crate) mod advisor;
pub(crate) mod bot;
pub(crate) mod cards;
pub(crate) mod chooser;
pub(crate) mod export;
pub(crate) mod plan;
pub(crate) mod play;
pub(crate) mod position;
pub(crate) mod review;
pub(crate) mod rules;
pub(crate) mod simulation;
pub(crate) mod source;
pub(crate) mod table;
