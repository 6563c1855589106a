//! What a front end says of tables: their cost, and what stands in the way of an exact answer.

pub use setaside_solver::{AdvisorSource, Exactness, Reply, Tables};
use setaside_solver::{Plan, Position, Rules, Table};

use crate::words;

/// A quick table is worth solving first if the exact one takes this many times as long, and more
/// than this many seconds.
const LEAST_SAVING: f64 = 3.0;
const INSTANT: f64 = 0.05;

/// What stands between an estimate and the exact answer.
#[derive(Clone, Debug)]
pub enum WayToExact {
    /// The table that the user named is not this one.
    OtherTable(Plan),
    /// The table is to hand, and an estimate was asked for.
    Cached(Plan),
    Solve(Plan),
    /// There can be no table, for this reason.
    TooLarge(String),
}

impl WayToExact {
    /// How `position` could be answered exactly, if it needs a table.
    pub fn of(source: &AdvisorSource, tables: &dyn Tables, position: &Position) -> Option<Self> {
        let is_cached = |plan| matches!(tables.cached(plan), Ok(Some(_)));
        let plan = position.plan().transpose()?;
        let plan = match plan.and_then(|plan| plan.check_fits(tables).map(|()| plan)) {
            Ok(plan) => plan,
            Err(error) => return Some(Self::TooLarge(error.to_string())),
        };
        Some(match &source.named_table {
            Some(table) if table.plan().players() < plan.players() || !table.plan().is_exact() => {
                Self::OtherTable(plan)
            }
            Some(_) => Self::Cached(plan),
            None if source.exactness == Exactness::Estimate && is_cached(&plan) => {
                Self::Cached(plan)
            }
            None => Self::Solve(plan),
        })
    }

    pub fn plan(&self) -> Option<&Plan> {
        match self {
            Self::OtherTable(plan) | Self::Cached(plan) | Self::Solve(plan) => Some(plan),
            Self::TooLarge(_) => None,
        }
    }
}

/// Whether `plan` is also the plan of `rules`, for the same players and the same pot.
pub fn serves(plan: &Plan, rules: &Rules) -> bool {
    let other = match plan.is_exact() {
        true => Plan::with_pot(rules, plan.players(), plan.pot().unwrap_or_default()),
        false => Plan::quick(rules, plan.players()),
    };
    other.is_ok_and(|other| other.identity() == plan.identity())
}

/// The quick table to advise from while `plan` is solved, unless that solve is about as short.
pub fn quick_before(plan: &Plan) -> Option<Plan> {
    sooner_than(plan, 2)
}

/// The quick table for so many `players`, unless the solve of `plan` is about as short.
pub fn sooner_than(plan: &Plan, players: usize) -> Option<Plan> {
    let is_sooner = |quick: &Plan| plan.seconds() > INSTANT.max(LEAST_SAVING * quick.seconds());
    Plan::quick(plan.rules(), players).ok().filter(is_sooner)
}

/// The largest gap that a table claims. A quick table claims none.
pub fn accuracy(table: &Table) -> Option<f64> {
    table.plan().is_exact().then(|| table.accuracy().gap())
}

/// How far a table is from equilibrium. Only exact ones for three or more report that.
pub fn gain(table: &Table) -> Option<f64> {
    (table.plan().players() > 2 && table.plan().is_exact()).then(|| table.accuracy().gain())
}

/// The size of the plan's values, which is all but a thousandth of its file.
pub fn table_bytes(plan: &Plan) -> u64 {
    plan.value_count() * size_of::<f64>() as u64
}

/// A table's size and the time to solve it.
pub fn cost(plan: &Plan) -> String {
    let (size, time) = (words::size(table_bytes(plan)), words::rough_time(plan.seconds()));
    format!("{size}, in about {time} of one core")
}
