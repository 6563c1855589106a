//! Farkle's rules, each stated once: what scores, what may be banked, and how a game ends.

pub(crate) mod badge;
mod board;
pub(crate) mod die;
pub(crate) mod ending;
pub(crate) mod kit;
pub(crate) mod referee;
pub(crate) mod scoring;
pub(crate) mod scoring_table;
pub(crate) mod settings;
pub(crate) mod shortcuts;
pub(crate) mod tail;
