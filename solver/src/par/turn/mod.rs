//! One turn, given a payoff for each finished sum.

pub(crate) mod hands;
pub(crate) mod plain;
pub(crate) mod prospects;
