//! Whole games: the table, and a last round for any number.

mod bands;
mod falling;
pub(crate) mod last_round;
pub(crate) mod layout;
pub(crate) mod linear;
pub(crate) mod progress;
pub(crate) mod row;
pub(crate) mod solver;
pub(crate) mod table;
