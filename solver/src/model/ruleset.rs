//! What a game implements, so that the public types need not tell the games apart.

use std::{any::Any, sync::Arc};

use super::{
    keys::Entry,
    setup::Refusal,
    simulation::{bots::Player, games::Games, tally::Tally},
    sink::RowWriter,
    state::State,
    table::{AdviceBasis, Solved, TableKey},
};
use crate::{
    Accuracy, Control, Dice, Error, Fact, Game, HeadStart, Objective, Rows, Score, ScoringRow,
    Setup, runtime::cost::Cost,
};

/// A playable set of rules. [`Rules`](crate::Rules) documents the methods that it shares.
pub(crate) trait Ruleset: Solvable + Any + Send + Sync {
    fn game(&self) -> Game;
    fn entries(&self) -> Vec<Entry>;
    /// Bytes that are equal exactly when two rule sets make the same game.
    fn identity(&self) -> Vec<u8>;
    fn goal(&self) -> String;
    fn why_unused(&self, key: &str) -> Option<&'static str>;
    fn scoring_table(&self) -> Vec<ScoringRow>;
    fn summary(&self) -> Vec<String>;
    fn dice(&self) -> usize;
    fn facts(&self) -> Vec<Fact>;

    /// The start of a game. In play for points there is one player.
    fn start(self: Arc<Self>, objective: Objective, players: usize) -> Box<dyn State>;
    /// All of a setup but its roll, once its lists are known to fit.
    fn state(
        self: Arc<Self>,
        objective: Objective,
        setup: &Setup,
    ) -> Result<Box<dyn State>, Refusal>;

    fn step(&self) -> Score {
        Score::new(1)
    }

    fn most_players(&self) -> usize {
        crate::MAX_PLAYERS
    }

    fn has_chips(&self) -> bool {
        false
    }

    fn name(&self) -> &'static str {
        "Farkle"
    }

    fn has_lives(&self) -> bool {
        false
    }

    fn has_par(&self) -> bool {
        false
    }

    fn needs(&self) -> Option<Dice> {
        None
    }

    fn lowest_wins(&self) -> bool {
        false
    }

    fn is_implied(&self, _key: &str) -> bool {
        false
    }

    fn has_farkles(&self) -> bool {
        false
    }

    fn fresh_turn_fraction(&self) -> Option<(i64, i64)> {
        None
    }
}

/// The tables of a set of rules.
pub(crate) trait Solvable {
    /// Whom a table for `players` is for. Without a `pot`, it is the one that they start with.
    fn table_key(&self, players: usize, pot: Option<Score>) -> Result<TableKey, Error>;
    /// The table to solve for a position that needs only the `least`.
    fn table_to_solve(&self, least: TableKey) -> TableKey {
        least
    }
    fn cost(&self, table_key: TableKey) -> Result<Cost, Error>;
    fn solve(&self, table_key: TableKey, control: &Control) -> Result<(Vec<f64>, Accuracy), Error>;
    /// Whether the chances of each position add up as they must.
    fn adds_up(&self, table_key: TableKey, values: &[f64]) -> bool;
    fn start_chances(&self, table: Solved<'_>) -> Result<Vec<f64>, Error>;

    fn has_quick_tables(&self) -> bool {
        false
    }

    fn fairest_head_start(&self, _table: Solved<'_>) -> Result<Option<HeadStart>, Error> {
        Ok(None)
    }
}

/// Work over whole tables or many games. Were this part of [`Ruleset`], the page would have to carry it.
pub(crate) trait BulkWork: Send + Sync {
    fn columns(&self, objective: Objective, players: usize, rows: Rows) -> Vec<String>;
    /// Writes the rows of play for the win, or without a table those of play for points.
    fn export(&self, table: Option<Solved<'_>>, sink: &mut RowWriter<'_>) -> Result<(), Error>;
    fn verify(
        &self,
        table_key: TableKey,
        values: &[f64],
        control: &Control,
    ) -> Result<Accuracy, Error>;
    fn simulate(
        self: Arc<Self>,
        games: &Games<Player>,
        basis: AdviceBasis<'_>,
        control: &Control,
    ) -> Result<Tally, Error>;
}
