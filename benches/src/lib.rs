//! The baseline: Farkle solved the textbook way, by value iteration over every in-turn state.
//!
//! It shares no code with the real solver and takes no shortcut, so the benchmarks measure
//! against it and the property tests trust it. Only [`measure`] uses the real solver.

mod iteration;
pub mod measure;
mod referee;
mod rules;

pub use iteration::Textbook;
pub use referee::{Board, Player};
pub use rules::{Hand, HouseRules};
