//! The turn total at which to bank, by both scores of a two-player game.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::card::least_bank;
use crate::{
    Control, Error, Score,
    farkle::{
        Farkle,
        rules::referee::{Board, Steps},
        solve::two::{self, chances::ForWin},
        turn::plain::Turn,
    },
    model::table::Solved,
    runtime::parallel,
};

/// The most scores along a side of a map.
const MAX_SIDE: Steps = 50;

/// The least turn total at which banking is best for the win, over a grid of both scores.
/// Neither player has a farkle behind them, and a score above 0 is on the board. With
/// `equal_turns`, the mover is the first in the round.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BankMap {
    /// The scores along either side, evenly spaced from 0.
    pub scores: Vec<Score>,
    /// The totals, by the mover's score and then the other's. `None` where banking is never best.
    pub totals: Vec<Vec<Option<Score>>>,
}

impl BankMap {
    pub(crate) fn of(
        game: &Farkle,
        table: Solved<'_>,
        dice: usize,
        control: &Control,
    ) -> Result<Self, Error> {
        let (referee, full) = (&game.referee, game.referee.full);
        if !(1..=full).contains(&dice) {
            return Err(Error::Dice(format!("a hand has 1 to {full} dice, not {dice}")));
        }
        let stride = (referee.target + MAX_SIDE - 1) / MAX_SIDE;
        let scores: Vec<Steps> = (0..referee.target).step_by(stride as usize).collect();
        let board = |scores: [Steps; 2]| {
            let seats = scores.into_iter().map(|at| referee.seat(at, 0, at > 0));
            Board { seats: seats.collect(), ..referee.first_board(2) }
        };
        let (done, cells) = (AtomicUsize::new(0), scores.len().pow(2) as f64);
        let row = |&own: &Steps| {
            two::with_chances(game, Some(table), &board([0, 0]), |chances| {
                let cell = |&other: &Steps| {
                    let board = &board([own, other]);
                    let payoffs = &mut ForWin { chances, board, confined: None };
                    let total = banking_total(game, payoffs, dice)?;
                    control.proceed((done.fetch_add(1, Relaxed) + 1) as f64 / cells)?;
                    Ok(total.map(|total| referee.points(total)))
                };
                scores.iter().map(cell).collect()
            })
        };
        let totals = control.run(|| parallel::map(&scores, row).into_iter().collect())?;
        Ok(Self { scores: scores.into_iter().map(|score| referee.points(score)).collect(), totals })
    }
}

fn banking_total(
    game: &Farkle,
    payoffs: &mut ForWin<'_, '_>,
    dice: usize,
) -> Result<Option<Steps>, Error> {
    // Nearly every answer is under the target, and that turn is far quicker to solve.
    let (target, model) = (game.referee.target, game.common_model());
    for last in [target, target + model.cutoff.horizon() as Steps] {
        if let Some(total) = least_bank(model, &Turn::solve(model, payoffs, 0, last)?, dice, last) {
            return Ok(Some(total));
        }
    }
    Ok(None)
}
