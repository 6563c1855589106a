//! A solved game: the chance of winning at the start of every turn.

use std::{fmt, sync::Arc};

use crate::{Control, Error, Plan, Score, Store, farkle, values::Values};

/// No table that claims a larger gap than this passes verification.
const LARGEST_GAP: f64 = 1e-9;

/// How exact a table is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Accuracy {
    gap: f64,
}

impl Accuracy {
    /// The accuracy that a stored table claims.
    pub fn new(gap: f64) -> Self {
        Self { gap }
    }

    /// A bound on how far any value lies from the one that a turn of play derives from the
    /// others. The error in a value is at most this, times the turns that the game has to run.
    pub fn gap(&self) -> f64 {
        self.gap
    }
}

/// What [`Table::verify`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    largest_gap: f64,
    holds: bool,
}

impl Verdict {
    /// The most by which any value differs from the one that the others give it.
    pub fn largest_gap(&self) -> f64 {
        self.largest_gap
    }

    /// Whether the table is as accurate as it claims, and accurate enough to be called exact.
    pub fn holds(&self) -> bool {
        self.holds
    }
}

/// Points given to the second player to even out the first player's advantage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeadStart {
    pub(crate) points: Score,
    pub(crate) first_player_chance: f64,
}

impl HeadStart {
    /// The second player's starting score. Any above 0 puts them on the board.
    pub fn points(&self) -> Score {
        self.points
    }

    /// The first player's chance of winning then.
    pub fn first_player_chance(&self) -> f64 {
        self.first_player_chance
    }
}

/// The chance of winning at the start of every turn of one game. Cloning is cheap.
#[derive(Clone)]
pub struct Table {
    plan: Plan,
    accuracy: Accuracy,
    pub(crate) values: Arc<Values>,
}

impl Table {
    pub(crate) fn new(plan: Plan, accuracy: Accuracy, values: Values) -> Self {
        Self { plan, accuracy, values: Arc::new(values) }
    }

    /// A table whose values, as [`Table::read`] gave them, are read from `store` when needed.
    pub fn from_store(plan: Plan, accuracy: Accuracy, store: impl Store + 'static) -> Self {
        let count = plan.value_count() as usize;
        Self::new(plan, accuracy, Values::Stored { store: Box::new(store), count })
    }

    /// The game that was solved.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// How exact the values are.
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

    /// Each seat's chance of winning at the start of the game.
    ///
    /// # Errors
    /// The table's store fails.
    pub fn start_chances(&self) -> Result<Vec<f64>, Error> {
        farkle::start_chances(&self.plan.rules().0, &self.values)
    }

    /// The head start for the second of two players that makes the game fairest.
    ///
    /// # Errors
    /// The table's store fails.
    pub fn fairest_head_start(&self) -> Result<Option<HeadStart>, Error> {
        farkle::fairest_head_start(&self.plan.rules().0, &self.values).map(Some)
    }

    /// Derives every value again from the others, with the plain turn solver.
    ///
    /// # Errors
    /// The table's store fails, or memory or threads are not to be had.
    pub fn verify(&self, control: &Control) -> Result<Verdict, Error> {
        let largest_gap = farkle::largest_gap(&self.plan.rules().0, &self.values.all()?, control)?;
        control.report(1.0);
        Ok(Verdict { largest_gap, holds: largest_gap <= self.accuracy.gap.min(LARGEST_GAP) })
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
