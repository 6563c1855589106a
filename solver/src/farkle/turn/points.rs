//! The objective of the most points a turn in the long run.

use std::{
    borrow::Cow,
    sync::{Arc, OnceLock},
};

use super::{plain::Turn, stakes::Payoffs, turn_model::TurnModel};
use crate::{
    Error,
    farkle::rules::referee::{Seat, Steps},
};

/// The turns for points are kept for totals of up to this many of the largest keep.
const KEEPS_AHEAD: Steps = 8;

/// The turns for points of one turn model, kept once they are solved.
pub struct PointsTurns {
    model: Arc<TurnModel>,
    /// By farkles in a row, and then by whether on the board.
    solved: [[OnceLock<Turn>; 2]; 3],
}

impl PointsTurns {
    pub fn new(model: Arc<TurnModel>) -> Self {
        Self { model, solved: Default::default() }
    }

    /// The mover's turn, solved at least for the totals from `first` to `last`.
    pub fn turn(&self, mover: Seat, first: Steps, last: Steps) -> Result<Cow<'_, Turn>, Error> {
        let model = &*self.model;
        let solve =
            |first, last| Turn::solve(model, &mut ForPoints::new(model, mover)?, first, last);
        let ahead = KEEPS_AHEAD * model.hands.most_gain as Steps;
        if last > ahead {
            return solve(first, last).map(Cow::Owned);
        }
        let known = &self.solved[usize::from(mover.farkles)][usize::from(mover.on_board)];
        remembered(known, || solve(0, ahead)).map(Cow::Borrowed)
    }
}

fn remembered<T>(known: &OnceLock<T>, find: impl Fn() -> Result<T, Error>) -> Result<&T, Error> {
    match known.get() {
        Some(known) => Ok(known),
        None => find().map(|found| known.get_or_init(|| found)),
    }
}

/// A turn's payoffs in points.
pub struct ForPoints<'a> {
    model: &'a TurnModel,
    on_board: bool,
    farkle: f64,
}

impl<'a> ForPoints<'a> {
    pub fn new(model: &'a TurnModel, mover: Seat) -> Result<Self, Error> {
        let farkle = if model.referee.penalty > 0 {
            remembered(&model.farkle_costs, || farkle_costs(model))?[mover.farkles as usize]
        } else {
            0.0
        };
        Ok(Self { model, on_board: mover.on_board, farkle })
    }
}

impl Payoffs for ForPoints<'_> {
    const IS_CHANCE: bool = false;

    fn farkle(&mut self) -> Result<f64, Error> {
        Ok(self.farkle)
    }

    fn bank(&mut self, total: Steps, left: usize) -> Result<Option<f64>, Error> {
        let referee = &self.model.referee;
        let points = f64::from(total) * f64::from(referee.points(1).get());
        let may_bank = total >= referee.least_bank(self.on_board) && !referee.must_roll(left);
        Ok(may_bank.then_some(points))
    }
}

/// What the first, second and third farkle in a row are worth, against a bank of nothing.
///
/// A farkle is worth the next turn's value less the long-run mean, and the mean is the value of
/// a turn with no farkles behind it. The secant method finds the mean that agrees with itself.
fn farkle_costs(model: &TurnModel) -> Result<[f64; 3], Error> {
    let turn = |farkle: f64| -> Result<f64, Error> {
        let mut payoffs = ForPoints { model, on_board: true, farkle };
        Ok(Turn::solve(model, &mut payoffs, 0, 0)?.fresh())
    };
    let third = -f64::from(model.referee.points(model.referee.penalty).get());
    let after_two = turn(third)?;
    let costs_and_excess = |mean: f64| -> Result<([f64; 3], f64), Error> {
        let second = after_two - mean;
        let first = turn(second)? - mean;
        Ok(([first, second, third], turn(first)? - mean))
    };

    let (mut mean, mut slope) = (after_two, -1.0);
    let (mut costs, mut excess) = costs_and_excess(mean)?;
    for _ in 0..100 {
        if excess.abs() <= 1e-13 * (mean.abs() - third) {
            return Ok(costs);
        }
        let (step, before) = (-excess / slope, excess);
        mean += step;
        (costs, excess) = costs_and_excess(mean)?;
        slope = ((excess - before) / step).clamp(-3.0, -1.0);
    }
    Err(Error::Unsettled(excess.abs()))
}

/// What a fresh turn for points scores on average, and how often it ends in a farkle.
pub fn mean_and_farkle_rate(model: &TurnModel) -> Result<[f64; 2], Error> {
    // The value's slope in the farkle's payoff is the chance of a farkle.
    const NUDGE: f64 = 1e-3;
    let payoffs = &mut ForPoints::new(model, model.referee.seat(0, 0, true))?;
    let mean = Turn::solve(model, payoffs, 0, 0)?.fresh();
    payoffs.farkle -= NUDGE;
    Ok([mean, (mean - Turn::solve(model, payoffs, 0, 0)?.fresh()) / NUDGE])
}
