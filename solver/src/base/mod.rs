//! Dice, points, seats and errors: what every other layer speaks of.

pub(crate) mod dice;
pub(crate) mod error;
pub(crate) mod score;
pub(crate) mod seats;
pub(crate) mod slots;
pub(crate) mod text;
