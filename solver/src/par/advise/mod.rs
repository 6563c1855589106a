//! What is made of solved turns: advice, estimates, the card, exports and simulated players.

pub(crate) mod advice;
pub(crate) mod card;
pub(crate) mod card_duel;
mod estimate;
pub(crate) mod export;
pub(crate) mod players;
