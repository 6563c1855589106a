//! What the games have in common, and the traits that each implements.

pub(crate) mod advice;
pub(crate) mod filter;
pub(crate) mod game;
pub(crate) mod keys;
mod lists;
pub(crate) mod moves;
pub(crate) mod ranking;
pub(crate) mod recent;
pub(crate) mod rows;
pub(crate) mod ruleset;
pub(crate) mod schema;
pub(crate) mod settings;
pub(crate) mod setup;
pub(crate) mod simulation;
pub(crate) mod sink;
pub(crate) mod state;
pub(crate) mod strategy;
pub(crate) mod table;
pub(crate) mod typed;
