//! One turn: a dynamic program over (dice in hand, turn total), given a payoff for each ending.
//!
//! [`scalar`] is the plain solver, for advice and verification. [`kernel`] solves many turns at
//! once, for tables.

pub mod banks;
pub mod chase;
pub mod cutoff;
mod descent;
pub mod endings;
pub mod hands;
pub mod kernel;
mod program;
pub mod scalar;
mod shapes;
mod stops;
mod sums;
