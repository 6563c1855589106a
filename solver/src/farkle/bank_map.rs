//! The turn total at which to bank, by both scores of a two-player game.

use super::{
    Board, Farkle, Steps,
    card::least_bank,
    turn::scalar::Turn,
    two::{self, ForWin},
};
use crate::{Error, Score, Table, plan::Subject};

/// The most scores along a side of a map.
const MAX_SIDE: Steps = 50;

/// The least turn total at which banking is best for the win, over a grid of both scores.
/// Neither player has a farkle behind them, and a score above 0 is on the board.
#[derive(Clone, Debug)]
pub struct BankMap {
    scores: Vec<Score>,
    totals: Vec<Vec<Option<Score>>>,
}

impl BankMap {
    /// The map for a player with `dice` left to roll.
    ///
    /// # Errors
    /// The table is not for two Farkle players, there is no such hand, or the table's store fails.
    pub fn new(table: &Table, dice: usize) -> Result<Self, Error> {
        let (Subject::Farkle(game), 2) = (&table.plan().subject, table.plan().players()) else {
            return Err(Error::NotCovered(
                "a heat map needs a table for two Farkle players".into(),
            ));
        };
        let (referee, full) = (&game.referee, game.hands.full);
        if !(1..=full).contains(&dice) {
            return Err(Error::Dice(format!("a hand has 1 to {full} dice, not {dice}")));
        }
        let stride = (referee.target + MAX_SIDE - 1) / MAX_SIDE;
        let scores: Vec<Steps> = (0..referee.target).step_by(stride as usize).collect();
        let board = |scores: [Steps; 2]| Board::new(scores.map(|at| referee.seat(at, 0, at > 0)));
        let totals = two::with_chances(game, Some(&table.values), &board([0, 0]), |chances| {
            let mut cell = |own, other| {
                let payoffs = &mut ForWin { chances, board: &board([own, other]), confined: None };
                Ok(banking_total(game, payoffs, dice)?.map(|total| referee.points(total)))
            };
            scores
                .iter()
                .map(|&own| scores.iter().map(|&other| cell(own, other)).collect())
                .collect()
        })?;
        Ok(Self { scores: scores.into_iter().map(|score| referee.points(score)).collect(), totals })
    }

    /// The scores along either side, evenly spaced from 0.
    pub fn scores(&self) -> &[Score] {
        &self.scores
    }

    /// The totals, by the mover's score and then the other's. `None` where banking is never best.
    pub fn totals(&self) -> &[Vec<Option<Score>>] {
        &self.totals
    }
}

fn banking_total(
    game: &Farkle,
    payoffs: &mut ForWin<'_, '_>,
    dice: usize,
) -> Result<Option<Steps>, Error> {
    // Nearly every answer is under the target, and that turn is far quicker to solve.
    let target = game.referee.target;
    for last in [target, target + game.cutoff.horizon() as Steps] {
        if let Some(total) = least_bank(game, &Turn::solve(game, payoffs, 0, last)?, dice, last) {
            return Ok(Some(total));
        }
    }
    Ok(None)
}
