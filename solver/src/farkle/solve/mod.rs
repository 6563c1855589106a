//! Whole games: the tables for two and for three, and a last round for any number.

pub(crate) mod boards;
mod endgame;
mod ladder;
pub(crate) mod last_round;
pub(crate) mod layout;
pub(crate) mod leads;
pub(crate) mod on_the_spot;
pub(crate) mod size;
pub(crate) mod three;
pub(crate) mod two;
