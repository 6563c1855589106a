//! Asking what to do.

use crate::{
    Advice, Dice, Error, Position, Rules, Table, farkle, par, plan::Subject, position::State,
    values::Values,
};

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
        let table = self.table_for(position)?;
        match &position.state {
            State::Farkle(game, position) => {
                farkle::keep(game, table.map(|table| &*table.values), position, roll)
            }
            State::Par(game, position) => {
                par::keep(game, table.and_then(par_table), position, roll)
            }
        }
    }

    /// The ways to start a turn, and everyone's chance of winning.
    ///
    /// # Errors
    /// The turn has already begun, the position is not covered, or the table's store fails.
    pub fn odds(&self, position: &Position) -> Result<Advice, Error> {
        let table = self.table_for(position)?;
        match &position.state {
            State::Farkle(game, position) => {
                farkle::odds(game, table.map(|table| &*table.values), position)
            }
            State::Par(game, position) => par::odds(game, table.and_then(par_table), position),
        }
    }

    fn table_for(&self, position: &Position) -> Result<Option<&Table>, Error> {
        if !self.rules.same_game(&position.rules) {
            return Err(Error::NotCovered(
                "the position and the advisor have different rules".into(),
            ));
        }
        let (Some(needed), Some(table)) = (position.plan()?, &self.table) else { return Ok(None) };
        table.plan().check_covers(&needed)?;
        Ok(Some(table))
    }
}

fn par_table(table: &Table) -> Option<(&par::Layout, &Values)> {
    match &table.plan().subject {
        Subject::Par(_, layout) => Some((layout, &table.values)),
        Subject::Farkle(_) => None,
    }
}
