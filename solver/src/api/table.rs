//! A solved game: the chance of winning at the start of every turn.

use std::{fmt, sync::Arc};

use crate::runtime::{
    accuracy::{LARGEST_GAP, are_chances},
    values::Values,
};
use crate::{Accuracy, Control, Error, HeadStart, Plan, Store, Value, model::table::Solved};

/// The most that rounding adds to a gap: a turn is some hundreds of additions deep, in the solver
/// and again in its checker.
const ROUNDING: f64 = 2e-13;

/// What [`Table::verify`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    found: Accuracy,
    holds: bool,
}

impl Verdict {
    /// The most by which any value differs from the one that the others give it.
    pub fn largest_gap(&self) -> f64 {
        self.found.gap()
    }

    /// The most that any player could gain by playing one turn otherwise than the table assumes.
    pub fn largest_gain(&self) -> f64 {
        self.found.gain()
    }

    /// Whether the table is as accurate as it claims, and accurate enough to be called exact.
    pub fn holds(&self) -> bool {
        self.holds
    }
}

/// The chance of winning at the start of every turn of one game. Cloning is cheap.
#[derive(Clone)]
pub struct Table {
    plan: Plan,
    accuracy: Accuracy,
    pub(crate) values: Arc<Values>,
}

impl Plan {
    /// Solves the game.
    ///
    /// # Errors
    /// Memory or threads are not to be had, the solve is over the budget of `control` or is
    /// cancelled by it, or the values do not settle.
    pub fn solve(&self, control: &Control) -> Result<Table, Error> {
        control.check_memory("solving this game", self.cost.bytes)?;
        let solve = |control: &Control| self.rules().0.solve(self.table_key, control);
        let (values, accuracy) = control.solve_or_restart(solve, |result| match result {
            Ok((values, accuracy)) => {
                self.is_exact() && accuracy.gap() > LARGEST_GAP || !self.could_give(values)
            }
            Err(error) => matches!(error, Error::Unsettled(_)),
        })?;
        let [gap, gain] = [accuracy.gap(), accuracy.gain()]
            .map(|found| if self.is_exact() { found + ROUNDING } else { 1.0 });
        let accuracy = Accuracy::new(gap, if self.players() > 2 { gain } else { 0.0 });
        Ok(Table::new(self.clone(), accuracy, Values::Memory(values)))
    }

    /// Whether these are chances, and add up as the table's must.
    fn could_give(&self, values: &[f64]) -> bool {
        are_chances(values) && self.rules().0.adds_up(self.table_key, values)
    }
}

impl Table {
    pub(crate) fn new(plan: Plan, accuracy: Accuracy, values: Values) -> Self {
        Self { plan, accuracy, values: Arc::new(values) }
    }

    /// A table whose values, as [`Table::read`] gave them, are read from `store` when needed.
    pub fn from_store(plan: Plan, accuracy: Accuracy, store: impl Store + 'static) -> Self {
        // A plan is within 4 GB, so its count fits in 32 bits.
        let count = usize::try_from(plan.value_count()).unwrap_or(usize::MAX);
        Self::new(plan, accuracy, Values::Stored { store: Box::new(store), count })
    }

    /// The same table for many questions: read into memory, unless it is over 256 MB.
    ///
    /// # Errors
    /// Its store fails.
    pub fn preloaded(self) -> Result<Self, Error> {
        Ok(Self { values: self.values.preloaded()?.map_or(self.values, Arc::new), ..self })
    }

    pub(crate) fn solved(&self) -> Solved<'_> {
        Solved { table_key: self.plan.table_key, values: &self.values }
    }

    pub(crate) fn check_is_exact(&self, consequence: &str) -> Result<(), Error> {
        if self.plan.is_exact() {
            return Ok(());
        }
        Err(Error::NotCovered(format!("a quick table holds estimates, so {consequence}")))
    }

    /// The game that was solved.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// How exact the values are. A quick table promises nothing: its gap is given as 1.
    pub fn accuracy(&self) -> Accuracy {
        self.accuracy
    }

    /// Copies the values from index `first` on, for storing them.
    ///
    /// # Errors
    /// The table is shorter than that, or its store fails.
    pub fn read(&self, first: u64, values: &mut [f64]) -> Result<(), Error> {
        self.values.read(usize::try_from(first).unwrap_or(usize::MAX), values)
    }

    /// Each seat's chance of winning at the start of the game: an estimate, from a quick table.
    ///
    /// # Errors
    /// The table's store fails.
    pub fn start_values(&self) -> Result<Vec<Value>, Error> {
        let value = if self.plan.is_exact() { Value::Exact } else { Value::Estimate };
        Ok(self.plan.rules().0.start_chances(self.solved())?.into_iter().map(value).collect())
    }

    /// Each seat's exact chance of winning at the start of the game.
    ///
    /// # Errors
    /// The table is a quick one, or its store fails.
    pub fn start_chances(&self) -> Result<Vec<f64>, Error> {
        self.check_is_exact("it has no exact chances")?;
        self.plan.rules().0.start_chances(self.solved())
    }

    /// The head start for one of two Farkle players that makes the game fairest.
    ///
    /// # Errors
    /// The table is a quick one, or its store fails.
    pub fn fairest_head_start(&self) -> Result<Option<HeadStart>, Error> {
        self.check_is_exact("it cannot tell the fairest head start")?;
        self.plan.rules().0.fairest_head_start(self.solved())
    }

    /// Derives every value again from the others, with the plain turn solver.
    ///
    /// # Errors
    /// The table is a quick one, its store fails, memory or threads are not to be had, or the check is over the
    /// budget of `control` or is cancelled by it.
    pub fn verify(&self, control: &Control) -> Result<Verdict, Error> {
        self.check_is_exact("there is nothing to verify")?;
        let cost = self.plan.cost;
        control.check_memory("verifying this table", cost.table_bytes() + cost.checking_bytes)?;
        let values = self.values.all()?;
        let found = match are_chances(&values) {
            true => self.plan.rules().bulk().verify(self.plan.table_key, &values, control)?,
            false => Accuracy::new(f64::INFINITY, 0.0),
        };
        control.report(1.0);
        let (gap, gain) = (self.accuracy.gap().min(LARGEST_GAP), self.accuracy.gain());
        Ok(Verdict { found, holds: found.gap() <= gap && found.gain() <= gain + gap })
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("plan", &self.plan)
            .field("accuracy", &self.accuracy)
            .finish_non_exhaustive()
    }
}
