//! The turn total at which to bank, by both scores of a two-player game.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::card::least_bank;
use crate::{
    Control, Error, Score,
    base::dice::MAX_DICE,
    farkle::{
        Farkle,
        rules::referee::{Board, Steps},
        solve::two::{self, chances::ForWin},
        turn::plain::Turn,
    },
    model::table::Solved,
    runtime::parallel,
};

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
    /// Under `most_rolls`, the rolls that are still allowed: the map is for a turn's first roll.
    pub rolls_left: Option<usize>,
}

impl BankMap {
    /// A map for each count of `dice`, with at most `most_side` scores along a side.
    pub(crate) fn of(
        game: &Farkle,
        table: Solved<'_>,
        dice: RangeInclusive<usize>,
        most_side: Steps,
        control: &Control,
    ) -> Result<Vec<Self>, Error> {
        let (referee, full) = (&game.referee, game.referee.full);
        if let Some(dice) = dice.clone().find(|dice| !(1..=full).contains(dice)) {
            return Err(Error::Dice(format!("a hand has 1 to {full} dice, not {dice}")));
        }
        let stride = (referee.target - 1) / most_side + 1;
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
                    let totals = banking_totals(game, payoffs, dice.clone())?;
                    control.proceed((done.fetch_add(1, Relaxed) + 1) as f64 / cells)?;
                    Ok(totals)
                };
                scores.iter().map(cell).collect()
            })
        };
        let rows: Vec<Vec<_>> = control.run(|| parallel::try_map(&scores, row))?;
        let map = |at: usize| Self {
            scores: scores.iter().map(|&score| referee.points(score)).collect(),
            totals: rows.iter().map(|row| row.iter().map(|cell| cell[at]).collect()).collect(),
            rolls_left: referee.most_rolls.map(|most| most - 1),
        };
        Ok((0..dice.count()).map(map).collect())
    }
}

fn banking_totals(
    game: &Farkle,
    payoffs: &mut ForWin<'_, '_>,
    dice: RangeInclusive<usize>,
) -> Result<ArrayVec<Option<Score>, MAX_DICE>, Error> {
    let mut totals = ArrayVec::from_iter(dice.clone().map(|_| None));
    // Nearly every answer is under the target, and that turn is far quicker to solve.
    let (target, model) = (game.referee.target, game.common_model());
    let rolled = usize::from(game.referee.most_rolls.is_some());
    for last in [target, target + model.cutoff.horizon() as Steps] {
        if totals.contains(&None) {
            let turn = Turn::solve(model, payoffs, 0, last)?;
            for (total, dice) in totals.iter_mut().zip(dice.clone()) {
                let least = || least_bank(model, &turn, dice, rolled, last);
                *total = total.or_else(|| least().map(|total| game.referee.points(total)));
            }
        }
    }
    Ok(totals)
}
