//! A solve, sized up before it starts.

use crate::{Accuracy, Control, Error, Rules, Table, farkle, values::Values};

/// The most memory that a solve may need.
const MAX_BYTES: f64 = 4e9;

/// The most time that a solve may be expected to take on one core.
const MAX_SECONDS: f64 = 4.0 * 3600.0;

/// What a solve takes. The numbers are floats, since refused ones can be astronomical.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    pub values: f64,
    pub bytes: f64,
    pub seconds: f64,
}

/// A game that is within the limits for an exact solve: 4 GB, and 4 hours of one core.
#[derive(Clone, Debug)]
pub struct Plan {
    rules: Rules,
    players: usize,
    cost: Cost,
}

impl Plan {
    /// Sizes up the game of `players` under `rules`. This takes no time and no memory.
    ///
    /// # Errors
    /// The game is past a limit.
    pub fn new(rules: &Rules, players: usize) -> Result<Self, Error> {
        if players != 2 {
            return Err(Error::TooLarge(format!(
                "tables are solved for two players, not {players}"
            )));
        }
        let cost = farkle::cost(&rules.0, players)?;
        if cost.bytes > MAX_BYTES {
            let (size, limit) = (megabytes(cost.bytes), megabytes(MAX_BYTES));
            return Err(Error::TooLarge(format!(
                "solving this game for {players} players needs {size} of memory, and the limit is {limit}"
            )));
        }
        if cost.seconds > MAX_SECONDS {
            let (hours, limit) = (cost.seconds / 3600.0, MAX_SECONDS / 3600.0);
            return Err(Error::TooLarge(format!(
                "solving this game for {players} players needs about {hours:.1} hours of one core, \
                 and the limit is {limit}"
            )));
        }
        Ok(Self { rules: rules.clone(), players, cost })
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of players.
    pub fn players(&self) -> usize {
        self.players
    }

    /// Bytes that are equal exactly when two plans give interchangeable tables, however their
    /// rules were named or spelt.
    pub fn identity(&self) -> Vec<u8> {
        [vec![self.rules.game() as u8, self.players as u8], self.rules.meaning()].concat()
    }

    /// How many values the table holds.
    pub fn value_count(&self) -> u64 {
        self.cost.values as u64
    }

    /// The most memory that the solve needs.
    pub fn memory_bytes(&self) -> u64 {
        self.cost.bytes as u64
    }

    /// Roughly how long the solve takes on one core.
    pub fn seconds(&self) -> f64 {
        self.cost.seconds
    }

    /// Solves the game.
    ///
    /// # Errors
    /// Memory or threads are not to be had, or the values do not settle.
    pub fn solve(&self, control: &Control) -> Result<Table, Error> {
        let (values, gap) = farkle::solve(&self.rules.0, control)?;
        // What rounding and cutting turns off can add.
        let accuracy = Accuracy::new(gap + 2e-12);
        Ok(Table::new(self.clone(), accuracy, Values::Memory(values)))
    }
}

pub(crate) fn megabytes(bytes: f64) -> String {
    match bytes {
        ..1e9 => format!("{:.0} MB", (bytes / 1e6).ceil()),
        ..1e12 => format!("{:.1} GB", bytes / 1e9),
        ..1e15 => format!("{:.1} TB", bytes / 1e12),
        _ => format!("{bytes:.1e} bytes"),
    }
}
