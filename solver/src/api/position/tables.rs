//! Which table advice on a position rests on.

use super::Position;
use crate::{Error, Objective, Plan, Rules, model::table::TableKey};

/// Equal for positions under the same rules that one advisor serves equally well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableNeed(Option<TableKey>);

impl Position {
    /// Tells when to fetch another advisor, far more quickly than [`Position::plan`] can.
    pub fn table_need(&self) -> TableNeed {
        TableNeed(self.table_key(false).map(|least| self.rules.0.table_to_solve(least)))
    }

    /// The table that exact advice needs here, if it needs one.
    ///
    /// # Errors
    /// That table is past a limit.
    pub fn plan(&self) -> Result<Option<Plan>, Error> {
        self.plan_for(self.table_key(false))
    }

    /// The two-player table that [`Advisor::estimating`](crate::Advisor::estimating) needs here,
    /// if it needs one. Where [`Position::plan`] is for two players or for none, this is the
    /// same, and the advice is exact.
    ///
    /// # Errors
    /// That table is past a limit.
    pub fn estimate_plan(&self) -> Result<Option<Plan>, Error> {
        self.plan_for(self.table_key(self.can_be_estimated()))
    }

    pub(crate) fn check_is_under(&self, rules: &Rules) -> Result<(), Error> {
        let why = || Error::NotCovered("the position and the advisor have different rules".into());
        rules.same_game(&self.rules).then_some(()).ok_or_else(why)
    }

    fn plan_for(&self, table_key: Option<TableKey>) -> Result<Option<Plan>, Error> {
        let plan = |least| {
            let TableKey { players, pot, .. } = self.rules.0.table_to_solve(least);
            Plan::with_pot(&self.rules, players, pot.unwrap_or_default())
        };
        table_key.map(plan).transpose()
    }

    /// Whether an estimate is any quicker than the exact answer.
    pub(crate) fn can_be_estimated(&self) -> bool {
        // The last two of a larger game may hold more chips than any table does.
        self.players() > 2
            && self.table_key(false).is_some_and(|exact| exact.players > 2 || self.plan().is_err())
    }

    /// The least table behind an estimate or an exact answer, if there is such a table.
    pub(crate) fn table_key(&self, is_estimate: bool) -> Option<TableKey> {
        if self.objective() == Objective::Points || self.is_last_round() {
            return None;
        }
        self.state.table_key(is_estimate)
    }
}
