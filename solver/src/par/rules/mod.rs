//! Par's rules, each stated once: what a sum scores, and how a game ends.

pub(crate) mod outcomes;
pub(crate) mod referee;
pub(crate) mod scoring;
pub(crate) mod scoring_table;
pub(crate) mod settings;
