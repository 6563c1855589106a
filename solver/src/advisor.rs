//! Asking what to do.

use crate::{Advice, Dice, Error, Position, Rules, Table, farkle, values::Values};

/// Ranks the choices in any position that its rules and its table cover.
#[derive(Clone, Debug)]
pub struct Advisor {
    rules: Rules,
    table: Option<Table>,
}

impl Advisor {
    /// An advisor for the positions that need no table: see [`Position::plan`].
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), table: None }
    }

    /// An advisor for those, and for every position of the table's game.
    pub fn with_table(table: Table) -> Self {
        Self { rules: table.plan().rules().clone(), table: Some(table) }
    }

    /// Every legal choice after `roll`.
    ///
    /// # Errors
    /// The roll is impossible, the position is not covered, or the table's store fails.
    pub fn keep(&self, position: &Position, roll: Dice) -> Result<Advice, Error> {
        position.check_roll(roll)?;
        farkle::keep(&self.rules.0, self.values_for(position)?, &position.farkle, roll)
    }

    /// The ways to start a turn, and everyone's chance of winning.
    ///
    /// # Errors
    /// The turn has already begun, the position is not covered, or the table's store fails.
    pub fn odds(&self, position: &Position) -> Result<Advice, Error> {
        farkle::odds(&self.rules.0, self.values_for(position)?, &position.farkle)
    }

    fn values_for(&self, position: &Position) -> Result<Option<&Values>, Error> {
        if !self.rules.same_game(&position.rules) {
            return Err(Error::NotCovered(
                "the position and the advisor have different rules".into(),
            ));
        }
        position.plan()?;
        Ok(self.table.as_ref().map(|table| &*table.values))
    }
}
