//! A solve, sized up before it starts.

use std::fmt;

use crate::runtime::cost::Cost;
use crate::{Error, MAX_PLAYERS, Rules, Score, model::table::TableKey};

/// Marks the identity of a quick table, and the ladder of scores that it holds.
const QUICK: u8 = 0x80;

/// A game that is within the limits for a solve: 4 GB, and 4 hours of one core.
#[derive(Clone)]
pub struct Plan {
    rules: Rules,
    pub(crate) table_key: TableKey,
    pub(crate) cost: Cost,
}

impl Plan {
    /// Sizes up the game of `players` under `rules`. This takes no time and no memory.
    ///
    /// # Errors
    /// There are fewer than two players, or the game is past a limit.
    pub fn new(rules: &Rules, players: usize) -> Result<Self, Error> {
        Self::sized(rules, players, None)
    }

    /// The same for Par with `pot` chips on the table, however many each player started with.
    /// With lives, `pot` is the most that anyone has. Other games ignore it.
    ///
    /// # Errors
    /// As for [`Plan::new`], or there is less than a chip or a life each.
    pub fn with_pot(rules: &Rules, players: usize, pot: Score) -> Result<Self, Error> {
        Self::sized(rules, players, Some(pot))
    }

    /// Sizes up the *quick table* of two or three Farkle players. It holds only some scores, and reads the
    /// others between them. All advice from it is an [estimate](crate::Value::Estimate).
    ///
    /// # Errors
    /// The game has no quick table for so many players, or even this one is past a limit.
    pub fn quick(rules: &Rules, players: usize) -> Result<Self, Error> {
        if !rules.0.has_quick_tables() {
            return Err(Error::NotCovered(format!("{} has no quick tables", rules.game())));
        }
        Self::check_players(players)?;
        Self::of(rules, TableKey { is_quick: true, ..rules.0.table_key(players, None)? })
    }

    pub(crate) fn check_players(players: usize) -> Result<(), Error> {
        if (2..=MAX_PLAYERS).contains(&players) {
            return Ok(());
        }
        let kind = if players < 2 { Error::Position } else { Error::TooLarge };
        Err(kind(format!("a game has 2 to {MAX_PLAYERS} players, not {players}")))
    }

    fn sized(rules: &Rules, players: usize, pot: Option<Score>) -> Result<Self, Error> {
        Self::check_players(players)?;
        Self::of(rules, rules.0.table_key(players, pot)?)
    }

    fn of(rules: &Rules, table_key: TableKey) -> Result<Self, Error> {
        let cost = rules.0.cost(table_key)?.within_limits(table_key.players)?;
        Ok(Self { rules: rules.clone(), table_key, cost })
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of players.
    pub fn players(&self) -> usize {
        self.table_key.players
    }

    /// Whether the table is exact, and not [quick](Plan::quick).
    pub fn is_exact(&self) -> bool {
        !self.table_key.is_quick
    }

    /// All the chips on the table, in a game that has chips. With lives, the most that the table holds.
    pub fn pot(&self) -> Option<Score> {
        self.table_key.pot
    }

    /// Bytes that are equal exactly when two plans give interchangeable tables, however their
    /// rules were named or spelt.
    pub fn identity(&self) -> Vec<u8> {
        let pot = self.pot().unwrap_or_default().get().to_le_bytes();
        let players = self.players() as u8 | if self.is_exact() { 0 } else { QUICK };
        [&[players][..], &pot, &self.rules.0.identity()].concat()
    }

    /// Checks that this plan's table has every position of a game under the same rules.
    pub(crate) fn check_covers(&self, needed: TableKey) -> Result<(), Error> {
        let held = self.table_key;
        // A table for chips or lives holds the game for every smaller number of players too.
        let has_players =
            held.players == needed.players || held.pot.is_some() && held.players > needed.players;
        if has_players
            && (held.pot == needed.pot || self.rules.has_lives() && held.pot > needed.pot)
        {
            return Ok(());
        }
        let [held, needed] = [held, needed].map(|TableKey { players, pot, .. }| match pot {
            Some(pot) if self.rules.has_lives() => {
                format!("{players} players with up to {pot} lives")
            }
            Some(pot) => format!("{players} players with {pot} chips in all"),
            None => format!("{players} players"),
        });
        Err(Error::NotCovered(format!("the table is for {held}, and this position has {needed}")))
    }

    /// How many values the table holds.
    pub fn value_count(&self) -> u64 {
        self.cost.values as u64
    }

    /// The most memory that the solve needs.
    pub fn memory_bytes(&self) -> u64 {
        self.cost.bytes as u64
    }

    /// Whether the solve is short enough to keep a player waiting: about 10 seconds at most.
    pub fn is_short(&self) -> bool {
        self.cost.is_short()
    }

    /// Roughly how long the solve takes on one core.
    pub fn seconds(&self) -> f64 {
        self.cost.seconds
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan")
            .field("rules", &self.rules)
            .field("players", &self.table_key.players)
            .field("is_exact", &self.is_exact())
            .field("cost", &self.cost)
            .finish_non_exhaustive()
    }
}
