//! What is made of solved turns: advice, estimates, cards, exports and simulated players.

pub(crate) mod advice;
pub(crate) mod bank_map;
mod break_even;
pub(crate) mod card;
pub(crate) mod caveats;
pub(crate) mod choose;
pub(crate) mod estimate;
pub(crate) mod export;
pub(crate) mod players;
pub(crate) mod policy;
mod spends;
pub(crate) mod turns;
