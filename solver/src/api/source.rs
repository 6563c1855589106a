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
    /// The same reply, with any answer changed.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Reply<U> {
        match self {
            Self::Ready(answer) => Reply::Ready(change(answer)),
            Self::NotYet(plan) => Reply::NotYet(plan),
        }
    }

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
    /// not. For more, the best table that is to hand or [short](Plan::is_short) to solve: the exact
    /// one, or else their quick one. Failing those, an estimate.
    #[default]
    IfShort,
    /// Exact, however long the solve takes.
    Exact,
    /// For three or more players, an estimate, even if a table of their own is to hand.
    Estimate,
    /// From a quick table, unless an exact one is to hand or the game has none. Three players
    /// get their own if it is to hand or short to solve, and else an estimate from that for two.
    Quick,
    /// The same, but no table for more than two is solved: their estimate rests on that for two.
    Soonest,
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
        // A game for chips or lives comes down to two players, and they are not estimated.
        let pot = game.table_key(players, None).ok().and_then(|table_key| table_key.pot);
        let last_two = pot.and_then(|pot| Plan::with_pot(rules, 2, pot).ok());
        let start = Position::start(rules, players)?;
        self.decide(tables, &start, last_two, |advisor| Ok(advisor.clone()))
    }

    /// Answers from the best table that is named, to hand, or worth solving.
    /// An estimating advisor that needs no table here is given that of `for_later`.
    fn decide<T>(
        &self,
        tables: &dyn Tables,
        position: &Position,
        for_later: Option<Plan>,
        query: impl Fn(&Advisor) -> Result<T, Error>,
    ) -> Result<Reply<T>, Error> {
        use Exactness::{Estimate, Exact, Quick, Soonest};
        position.check_is_under(&self.rules)?;
        let (rules, exactness, control) = (position.rules(), self.exactness, tables.control()?);
        let ask = |table: Option<&Table>, estimates: bool| {
            let advisor = match table.cloned() {
                Some(table) if !estimates => Advisor::with_table(table),
                None if !estimates => Advisor::new(&self.rules),
                table => Advisor::estimating(&self.rules, table),
            };
            query(&advisor.control(control.clone()))
        };
        let may_estimate = exactness != Exact && position.can_be_estimated();
        let must_estimate = may_estimate && exactness == Estimate;
        if let Some(table) = &self.named_table {
            if exactness == Exact {
                table.check_is_exact("it gives no exact answers")?;
            }
            let estimates = may_estimate && table.plan().players() == 2;
            if estimates || !must_estimate {
                return ask(Some(table), estimates).map(Reply::Ready);
            }
        }

        // Few lives need only a small table, but that for the whole game may be to hand.
        if rules.has_lives()
            && !must_estimate
            && let Ok(Some(small)) = position.plan()
            && let Ok(whole) = Plan::new(rules, small.players())
            && whole.pot() > small.pot()
            && let Ok(Some(answer)) = whole.query_cached(tables, |table| ask(Some(table), false))
        {
            return Ok(Reply::Ready(answer));
        }

        // Best first, and each sized only when it is reached. The last two are for an estimate.
        let quick = |players| Plan::quick(rules, players).ok().map(|plan| Ok(Some(plan)));
        let candidates: [(bool, bool, &dyn Fn() -> _); 4] = [
            (!must_estimate, false, &|| Some(position.plan())),
            (!must_estimate && exactness != Exact, false, &|| quick(position.players())),
            (may_estimate, true, &|| Some(position.estimate_plan())),
            (may_estimate, true, &|| quick(2)),
        ];
        let wants_quick = matches!(exactness, Quick | Soonest) && rules.0.has_quick_tables();
        let mut last = Err(Error::no_table());
        for (_, estimates, size) in candidates.into_iter().filter(|&(is_allowed, ..)| is_allowed) {
            let Some(plan) = size() else { continue };
            let plan = match plan.map(|plan| plan.or(for_later.clone())) {
                Ok(Some(plan)) => plan,
                Ok(None) => return ask(None, estimates).map(Reply::Ready),
                Err(error) => {
                    last = Err(error);
                    continue;
                }
            };
            let is_worth_solving = match exactness {
                _ if wants_quick && plan.is_exact() => false,
                _ if estimates || !may_estimate => true,
                Soonest if wants_quick => false,
                _ => plan.is_short(),
            };
            let ask = |table: &Table| ask(Some(table), estimates);
            if is_worth_solving && plan.check_fits(tables).is_ok() {
                return plan.query(tables, ask);
            }
            match plan.query_cached(tables, ask) {
                Ok(Some(answer)) => return Ok(Reply::Ready(answer)),
                Ok(None) => {}
                Err(Error::Store(cause)) => tables.on_damage(cause),
                Err(error) => return Err(error),
            }
            last = Ok((plan, estimates));
        }
        let (plan, estimates) = last?;
        plan.query(tables, |table| ask(Some(table), estimates))
    }
}
