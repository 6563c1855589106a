//! Where tables come from, and the one decision between exact advice and an estimate.

use crate::base::error::megabytes;
use crate::{Advisor, Control, Error, Plan, Position, Rules, Table};

/// Where tables come from. Its own failures, and damage, travel in [`Error::Store`].
pub trait Tables {
    /// The plan's table, if it is to hand. Damage may show now, or only when the table is read.
    fn cached(&self, plan: &Plan) -> Result<Option<Table>, Error>;

    /// A sound table in place of a missing or damaged one, or `None` for "not yet". The
    /// [`Reply`] then names the plan, to be solved in the background.
    fn solve(&self, plan: &Plan) -> Result<Option<Table>, Error>;

    /// Hears of a damaged table that is passed over, and not solved again.
    fn on_damage(&self, _cause: Box<dyn std::error::Error + Send + Sync>) {}

    /// How to run what an advisor solves on the spot, such as a last round.
    fn control(&self) -> Result<Control, Error> {
        Ok(Control::new())
    }

    /// The most bytes that a solve may take. A larger game is estimated, or else refused.
    fn memory_limit(&self) -> u64 {
        u64::MAX
    }
}

/// An answer, or the table that it waits for.
#[derive(Debug)]
pub enum Reply<T> {
    /// The answer.
    Ready(T),
    /// The table that has to be solved first.
    NotYet(Plan),
}

impl<T> Reply<T> {
    /// The answer, for a caller that cannot wait.
    pub fn ready(self) -> Result<T, Error> {
        match self {
            Self::Ready(answer) => Ok(answer),
            Self::NotYet(_) => Err(Error::NotCovered("these rules are still being solved".into())),
        }
    }
}

impl Plan {
    /// Runs `query` on this plan's table. A query is what finds most damage, so it is run again
    /// on a fresh solve if it does.
    pub fn query<T>(
        &self,
        tables: &dyn Tables,
        query: impl Fn(&Table) -> Result<T, Error>,
    ) -> Result<Reply<T>, Error> {
        match self.query_cached(tables, &query) {
            Ok(Some(answer)) => return Ok(Reply::Ready(answer)),
            Ok(None) | Err(Error::Store(_)) => self.check_fits(tables)?,
            Err(error) => return Err(error),
        }
        Ok(match tables.solve(self)? {
            Some(table) => Reply::Ready(query(&table)?),
            None => Reply::NotYet(self.clone()),
        })
    }

    fn query_cached<T>(
        &self,
        tables: &dyn Tables,
        query: impl Fn(&Table) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        tables.cached(self)?.as_ref().map(query).transpose()
    }

    /// Checks that the solve is within [`Tables::memory_limit`].
    pub fn check_fits(&self, tables: &dyn Tables) -> Result<(), Error> {
        if self.memory_bytes() <= tables.memory_limit() {
            return Ok(());
        }
        Err(Error::TooLarge(format!(
            "solving this game for {} players needs {} of memory, and the limit here is {}",
            self.players(),
            megabytes(self.cost.bytes),
            megabytes(tables.memory_limit() as f64)
        )))
    }
}

/// The choice between exact advice and an estimate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Exactness {
    /// For two players, exact unless that table is past a limit and a [quick one](Plan::quick) is
    /// not. For more, exact if that table is to hand or [short](Plan::is_short) to solve.
    #[default]
    IfShort,
    /// Exact, however long the solve takes.
    Exact,
    /// For three or more players, an estimate, even if the exact table is to hand.
    Estimate,
    /// From a quick table, unless an exact one is to hand or the game has none.
    Quick,
}

/// All that decides which advisor a position gets.
#[derive(Clone, Debug)]
pub struct AdvisorSource {
    /// The rules of the positions.
    pub rules: Rules,
    /// A table that the user named, to be used in place of any other.
    pub named_table: Option<Table>,
    /// Whether to estimate.
    pub exactness: Exactness,
}

impl AdvisorSource {
    /// A source with no named table.
    pub fn new(rules: &Rules, exactness: Exactness) -> Self {
        Self { rules: rules.clone(), named_table: None, exactness }
    }

    /// Runs `query` on the advisor for `position`, again if that shows a cached table to be
    /// damaged. To hold the advisor, clone it: that is cheap.
    pub fn query<T>(
        &self,
        tables: &dyn Tables,
        position: &Position,
        query: impl Fn(&Advisor) -> Result<T, Error>,
    ) -> Result<Reply<T>, Error> {
        self.decide(tables, position, None, query)
    }

    /// An advisor for every position of a game of `players`.
    pub fn for_game(&self, tables: &dyn Tables, players: usize) -> Result<Reply<Advisor>, Error> {
        Plan::check_players(players)?;
        let (rules, game) = (&self.rules, &self.rules.0);
        // A game for chips comes down to two players who hold them all, and they are not estimated.
        let pot = game.table_key(players, None).ok().and_then(|table_key| table_key.pot);
        let last_two = pot.and_then(|pot| Plan::with_pot(rules, 2, pot).ok());
        let start = Position::start(rules, players)?;
        self.decide(tables, &start, last_two, |advisor| Ok(advisor.clone()))
    }

    /// An estimating advisor that needs no table here is given that of `for_later`.
    fn decide<T>(
        &self,
        tables: &dyn Tables,
        position: &Position,
        for_later: Option<Plan>,
        query: impl Fn(&Advisor) -> Result<T, Error>,
    ) -> Result<Reply<T>, Error> {
        let plan = position.plan();
        // The quick table, if it is to be solved in place of this one.
        let in_place_of = |plan: &Result<Option<Plan>, Error>| {
            let is_wanted = match plan {
                Ok(Some(plan)) => {
                    self.exactness == Exactness::Quick || plan.check_fits(tables).is_err()
                }
                Ok(None) => false,
                Err(error) => matches!(error, Error::TooLarge(_)),
            };
            (is_wanted && self.exactness != Exactness::Exact)
                .then(|| position.quick_plan())
                .flatten()
        };
        let has_quick = in_place_of(&plan).is_some();
        let may_estimate = has_quick
            || self.exactness != Exactness::Exact
                && match &plan {
                    Ok(plan) => plan.as_ref().is_some_and(|plan| plan.players() > 2),
                    Err(error) => matches!(error, Error::TooLarge(_)) && position.players() > 2,
                };
        let must_estimate =
            may_estimate && self.exactness == Exactness::Estimate && position.players() > 2;
        let control = tables.control()?;
        let query = |advisor: Advisor| query(&advisor.control(control.clone()));
        let exactly = |table: &Table| query(Advisor::with_table(table.clone()));
        let roughly =
            |table: Option<&Table>| query(Advisor::estimating(&self.rules, table.cloned()));

        let if_cached = |plan: &Plan, query: &dyn Fn(&Table) -> Result<T, Error>| match plan
            .query_cached(tables, query)
        {
            Err(Error::Store(cause)) => {
                tables.on_damage(cause);
                Ok(None)
            }
            other => other,
        };

        match &self.named_table {
            Some(table) if self.exactness == Exactness::Exact && !table.plan().is_exact() => {
                return Err(Error::NotCovered(
                    "that is a quick table, and gives no exact answers".into(),
                ));
            }
            Some(table) if may_estimate && table.plan().players() == 2 => {
                return roughly(Some(table)).map(Reply::Ready);
            }
            Some(table) if !must_estimate => return exactly(table).map(Reply::Ready),
            _ => {}
        }
        match plan {
            _ if must_estimate => {}
            Ok(None) => return query(Advisor::new(&self.rules)).map(Reply::Ready),
            Ok(Some(plan))
                if !may_estimate
                    || !has_quick && plan.is_short() && plan.check_fits(tables).is_ok() =>
            {
                return plan.query(tables, exactly);
            }
            Ok(Some(plan)) => {
                if let Some(answer) = if_cached(&plan, &exactly)? {
                    return Ok(Reply::Ready(answer));
                }
            }
            Err(error) if !may_estimate => return Err(error),
            Err(_) => {}
        }
        let mut plan = position.estimate_plan();
        if let Some(quick) = in_place_of(&plan) {
            if let Ok(Some(plan)) = &plan
                && position.can_be_estimated()
                && let Some(answer) = if_cached(plan, &|table| roughly(Some(table)))?
            {
                return Ok(Reply::Ready(answer));
            }
            plan = Ok(Some(quick));
        }
        match plan?.or(for_later) {
            Some(plan) => plan.query(tables, |table| roughly(Some(table))),
            None => roughly(None).map(Reply::Ready),
        }
    }
}
