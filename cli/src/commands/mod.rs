//! One module a subcommand.

pub mod chart;
pub mod completions;
pub mod export;
pub mod keep;
pub mod odds;
pub mod play;
pub mod review;
pub mod rules;
pub mod simulate;
pub mod solve;
pub mod tables;

use std::num::NonZeroUsize;

/// The flags that every subcommand takes.
#[derive(clap::Args)]
#[command(next_help_heading = "General")]
pub struct Options {
    /// Print JSON, with values at full precision
    #[arg(long, global = true)]
    pub json: bool,
    /// Solve on this many threads [default: every core]
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}
