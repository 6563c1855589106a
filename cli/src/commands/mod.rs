//! One module a subcommand.

pub mod chart;
pub mod choose;
pub mod completions;
pub mod drill;
pub mod export;
pub mod keep;
pub mod odds;
pub mod play;
pub mod review;
pub mod rules;
pub mod simulate;
pub mod solve;
pub mod tables;

use crate::options::Options;
