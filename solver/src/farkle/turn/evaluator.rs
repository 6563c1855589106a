//! Where the chances of three or more players come from: a table, or an estimate.

use super::stakes::Payoffs;
use crate::{
    Error,
    base::seats::{BySeat, before_passing, weighted},
    farkle::{
        Farkle,
        rules::{
            referee::{Board, Steps},
            tail::Tail,
        },
    },
};

/// A judge of boards between turns.
pub trait BoardEvaluator {
    /// Each seat's chance, on a board where play goes on.
    fn chances(&mut self, board: &Board) -> Result<BySeat<f64>, Error>;
}

/// The payoffs of the mover's turn on a board, to one who weighs the seats' chances so.
pub struct EvaluatedPayoffs<'a> {
    pub game: &'a Farkle,
    pub evaluator: &'a mut dyn BoardEvaluator,
    pub board: &'a Board,
    /// The mover's first; `[1.0]` is plain self-interest.
    pub weights: &'a [f64],
}

impl EvaluatedPayoffs<'_> {
    fn payoff(&mut self, next: &Board) -> Result<f64, Error> {
        let chances = match self.game.referee.ending.result(next) {
            Some(shares) => shares,
            None => self.evaluator.chances(next)?,
        };
        Ok(weighted(self.weights, &before_passing(chances)))
    }
}

impl Payoffs for EvaluatedPayoffs<'_> {
    const IS_CHANCE: bool = true;

    fn tail(&self) -> Tail {
        // With more than two players, a larger gift need not be a worse one.
        let tail = self.game.referee.tail(self.board.seats[0]);
        tail.end().map_or(Tail::Rising, |_| tail)
    }

    fn farkle(&mut self) -> Result<f64, Error> {
        self.payoff(&self.game.referee.farkle(self.board))
    }

    fn bank(&mut self, total: Steps, left: usize) -> Result<Option<f64>, Error> {
        self.game.referee.bank(self.board, total, left).map(|next| self.payoff(&next)).transpose()
    }
}
