//! Asking what to do.

use std::sync::Arc;

use crate::model::{
    recent::RecentCache,
    table::{AdviceBasis, Solved},
};
use crate::{
    Advice, Choice, Control, Dice, Error, Move, Position, Rules, Score, Strategy, Table,
    base::error::refuse,
};

/// Ranks the choices in any position that its rules and its table cover.
///
/// It remembers the last few turns that it solved, and shares them with its clones, so further
/// questions about a turn are quick. No answer depends on what was asked before it.
#[derive(Clone, Debug)]
pub struct Advisor {
    rules: Rules,
    table: Option<Table>,
    estimates: bool,
    control: Control,
    recent: Arc<RecentCache>,
}

impl Advisor {
    /// An advisor for the positions that need no table: see [`Position::plan`].
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            table: None,
            estimates: false,
            control: Control::new(),
            recent: Arc::default(),
        }
    }

    /// An advisor for those, and for every position of the table's game.
    pub fn with_table(table: Table) -> Self {
        let advisor = Self::new(table.plan().rules());
        Self { table: Some(table), ..advisor }
    }

    /// An advisor for any number of players, given the table of [`Position::estimate_plan`].
    /// Its answers are [estimates](crate::Value::Estimate) wherever exact ones would need a table
    /// for three or more.
    pub fn estimating(rules: &Rules, table: Option<Table>) -> Self {
        Self { table, estimates: true, ..Self::new(rules) }
    }

    /// Uses these threads, vectors and progress reports for what has to be solved on the spot: a
    /// last round, or a seat that the table lacks. Each answer ends with a report of 1.
    #[must_use]
    pub fn control(mut self, control: Control) -> Self {
        self.control = control;
        // Checkpoints belong to one plan's solve.
        self.control.checkpoints = None;
        self
    }

    /// A clone that remembers its own turns, so that a busy thread does not crowd out another's.
    #[must_use]
    pub fn unshared(&self) -> Self {
        Self { recent: Arc::default(), ..self.clone() }
    }

    /// Every legal choice after `roll`.
    ///
    /// # Errors
    /// The roll is impossible, the position is not covered or would take too long to solve,
    /// or the table's store fails.
    pub fn keep(&self, position: &Position, roll: Dice) -> Result<Advice, Error> {
        self.rank(position, Some(position.check_roll(roll)?))
    }

    /// The ways to start a turn, and everyone's chance of winning.
    ///
    /// # Errors
    /// The turn has already begun, the position is not covered or would take too long to solve,
    /// or the table's store fails.
    pub fn odds(&self, position: &Position) -> Result<Advice, Error> {
        position.check_is_on()?;
        if !position.is_turn_start() {
            return refuse("odds are for a turn that is about to start, and this one has begun");
        }
        self.rank(position, None)
    }

    /// [`Advisor::keep`] for the roll on the table, or without one [`Advisor::odds`].
    ///
    /// # Errors
    /// As for those.
    pub fn advise(&self, position: &Position) -> Result<Advice, Error> {
        match position.stage().roll() {
            Some(roll) => self.rank(position, Some(roll)),
            None if position.stage().dice_to_roll().is_some() && !position.is_turn_start() => {
                refuse("there is nothing to advise on until the dice are rolled")
            }
            None => self.odds(position),
        }
    }

    /// In Farkle, the turn total at which banking starts to beat rolling the dice that `choice`
    /// leaves. There can be several such totals. If banking is better at the choice's own total,
    /// this is where that began, and if not, it is the next one up, unless none is in sight.
    ///
    /// # Errors
    /// As for [`Advisor::advise`], whose answer on `position` the choice must be from.
    pub fn break_even(&self, position: &Position, choice: &Choice) -> Result<Option<Score>, Error> {
        position.check_is_on()?;
        position.state.break_even(self.basis(position)?, choice, &self.recent, &self.control)
    }

    /// The move that `strategy` makes, as it would in a [`Simulation`](crate::Simulation). Only
    /// [`Strategy::Optimal`] needs this advisor's table.
    ///
    /// # Errors
    /// The position awaits no choice, the strategy does not suit the game, or as for
    /// [`Advisor::advise`].
    pub fn play_as(&self, strategy: Strategy, position: &Position) -> Result<Move, Error> {
        position.check_is_under(&self.rules)?;
        position.check_is_on()?;
        strategy.check(position.rules())?;
        if !position.stage().is_choice() {
            return refuse("there is nothing to choose: dice are to be rolled");
        }
        let advice = match strategy {
            Strategy::Optimal => self.advise(position)?,
            _ => match position.state.choose_by_rule(strategy) {
                Some(made) => return made,
                None => self.advise(&position.for_points())?,
            },
        };
        Ok(advice.best().map_or(Move::Farkle, Move::from))
    }

    fn rank(&self, position: &Position, roll: Option<Dice>) -> Result<Advice, Error> {
        self.control.check_cancelled()?;
        let basis = self.basis(position)?;
        let advice = position.state.advise(basis, roll, &self.recent, &self.control);
        self.control.report(1.0);
        let advice = advice?;
        Ok(if basis.is_estimate { advice.estimated() } else { advice })
    }

    pub(crate) fn basis(&self, position: &Position) -> Result<AdviceBasis<'_>, Error> {
        let is_estimate = self.estimates && position.can_be_estimated();
        let table = self.table_for(position, is_estimate)?.map(Table::solved);
        Ok(AdviceBasis { table, is_estimate: is_estimate || table.is_some_and(Solved::is_quick) })
    }

    fn table_for(&self, position: &Position, is_estimate: bool) -> Result<Option<&Table>, Error> {
        let table_rules = self.table.iter().map(|table| table.plan().rules());
        table_rules.chain([&self.rules]).try_for_each(|rules| position.check_is_under(rules))?;
        let Some(needed) = position.table_key(is_estimate) else { return Ok(None) };
        let table = self.table.as_ref().ok_or_else(Error::no_table)?;
        table.plan().check_covers(needed)?;
        Ok(Some(table))
    }
}
