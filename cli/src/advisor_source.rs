//! The flags that choose between exact advice and an estimate, and the note that names them.

use setaside_coach::tables::{self, WayToExact, cost};

/// The flags that overrule the choice between exact advice and an estimate.
#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Exact or estimated")]
pub struct Exactness {
    /// Solve the exact table, however long that takes [default: for two within the limits, and for more if it takes seconds]
    #[arg(long, conflicts_with_all = ["estimate", "quick"])]
    pub exact: bool,
    /// Three or more players: estimate, even if a table for them is cached or takes only seconds
    #[arg(long, conflicts_with = "quick")]
    estimate: bool,
    /// Farkle: estimate from a quick table, unless the exact one is cached
    #[arg(long)]
    quick: bool,
}

impl From<Exactness> for tables::Exactness {
    fn from(flags: Exactness) -> Self {
        match flags {
            Exactness { exact: true, .. } => Self::Exact,
            Exactness { estimate: true, .. } => Self::Estimate,
            Exactness { quick: true, .. } => Self::Quick,
            _ => Self::IfShort,
        }
    }
}

/// The lines that go under an estimate.
pub fn estimate_note(way: &WayToExact, flags: Exactness) -> String {
    let instead = if flags.quick { " in place of --quick" } else { "" };
    let way = match way {
        WayToExact::OtherTable(plan) => format!(
            "For exact ones, give its rules and --exact in place of --table.\n\
                 That solves a table once: {}.",
            cost(plan)
        ),
        WayToExact::Cached(_) => "The exact table is at hand: leave out --estimate.".to_owned(),
        WayToExact::Solve(plan) => {
            format!(
                "For exact ones, ask with --exact{instead}.\nThat solves a table once: {}.",
                cost(plan)
            )
        }
        WayToExact::TooLarge(why) => format!("There can be no exact table:\n{why}."),
    };
    format!("These chances are estimates. {way}")
}
