//! Seeded games between strategies, whatever the game.

pub(crate) mod bots;
pub(crate) mod games;
pub(crate) mod memo;
pub(crate) mod random;
pub(crate) mod tally;
