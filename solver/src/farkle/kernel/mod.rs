//! One turn for each of a batch of positions, in vector lanes.
//!
//! A turn is a grid with a *row* for each turn total, and a *plane* for each hand. [`stops`] finds
//! the row where it can be cut off, and [`descent`] solves the rows from there down, watching for
//! [`patterns`]. [`pruning`] drops the picks that those show to lose, which leaves a short
//! [`program`] for each hand, kept in the [`catalogue`]. `docs/method.md` works through one row.
//!
//! All that is tuned for hands that are counts of dice. Any other graph of hands goes through
//! [`general`], with the few proofs that hold for them all, and a badge with uses through [`layers`].

pub(crate) mod banks;
mod catalogue;
mod descent;
pub(crate) mod endings;
mod general;
pub(crate) mod layers;
mod patterns;
mod program;
mod pruning;
mod small_picks;
mod stops;
#[cfg(test)]
mod tests;

use std::ops::Range;

use fearless_simd::Level;

use super::turn::{cutoff::TOLERANCE, turn_model::TurnModel};
use crate::{
    Control,
    base::dice::ByDice,
    numeric::{
        lanes::Lanes,
        wide::{Real, vectorised},
    },
};
use banks::{Banks, Source};
use catalogue::Catalogue;
use descent::{Grid, descend};
use general::General;
use pruning::worse_offers;

/// The turn solver for one player's dice.
pub struct Kernel<'a> {
    pub model: &'a TurnModel,
    method: Method<'a>,
    level: Level,
}

enum Method<'a> {
    Tuned(Tuned<'a>),
    General(General<'a>),
}

/// What [`descent`] knows of the rules.
struct Tuned<'a> {
    model: &'a TurnModel,
    programs: Catalogue<'a>,
    worse_offers: Vec<[usize; 2]>,
    /// The largest gain that leaves each hand.
    reach: ByDice<usize>,
}

impl<'a> Tuned<'a> {
    fn new(model: &'a TurnModel) -> Self {
        let (hands, programs) = (&model.hands, Catalogue::new(model));
        let mut reach = programs.small.most_gain;
        let classes = hands.iter().flat_map(|hand| &hand.top_classes);
        for pick in classes.flat_map(|class| &class.picks) {
            reach[pick.left] = reach[pick.left].max(pick.gain);
        }
        Self { model, programs, worse_offers: worse_offers(hands.full), reach }
    }
}

/// A batch of turns to solve.
pub struct Batch<'a> {
    pub source: &'a dyn Source,
    pub banks: &'a mut Banks,
    pub farkle: Lanes,
    /// The totals at which the value of rolling each number of dice is wanted, for offers.
    pub offers: Range<usize>,
    pub precision: Precision,
}

/// How near to exact a batch must be.
#[derive(Clone, Copy, PartialEq)]
pub struct Precision {
    /// What cutting the turn off may cost.
    pub tolerance: f64,
    /// Whether single precision will do, which is good to within 1e-6.
    pub is_rough: bool,
}

impl Precision {
    pub const FULL: Self = Self { tolerance: TOLERANCE, is_rough: false };
}

/// Memory that one thread reuses from batch to batch.
#[derive(Default)]
pub struct Workspace {
    pub(super) exact: Grid<f64>,
    pub(super) rough: Grid<f32>,
    pub(super) was_rough: bool,
    /// The value of rolling each number of dice, at each total of the last batch's offers.
    pub offers: Vec<ByDice<Lanes>>,
}

impl<'a> Kernel<'a> {
    pub fn new(model: &'a TurnModel, control: &Control) -> Self {
        let method = match model.hands.are_counts() && !control.shuns_tuning {
            true => Method::Tuned(Tuned::new(model)),
            false => Method::General(General::new(model)),
        };
        Self { model, method, level: control.vectors.level() }
    }

    /// The value of each turn at its start, with a full hand.
    pub fn solve(&self, batch: Batch<'_>, workspace: &mut Workspace) -> Lanes {
        let Workspace { exact, rough, was_rough, offers } = workspace;
        *was_rough = batch.precision.is_rough;
        match (batch.precision.is_rough, self.model.referee.banks_differ_by_dice()) {
            (false, false) => self.solve_in::<_, false>(batch, exact, offers),
            (false, true) => self.solve_in::<_, true>(batch, exact, offers),
            (true, false) => self.solve_in::<_, false>(batch, rough, offers),
            (true, true) => self.solve_in::<_, true>(batch, rough, offers),
        }
    }

    #[inline(never)]
    fn solve_in<T: Real, const BY_DICE: bool>(
        &self,
        batch: Batch<'_>,
        grid: &mut Grid<T>,
        offers: &mut Vec<ByDice<Lanes>>,
    ) -> Lanes {
        match &self.method {
            Method::Tuned(tuned) => {
                vectorised!(self.level, simd => descend::<_, T, BY_DICE>(simd, tuned, batch, grid, offers))
            }
            Method::General(general) => {
                general.solve::<T, BY_DICE>(self.level, batch, grid, offers)
            }
        }
    }
}
