//! Estimates for three or more players, with no table.
//!
//! The mover's turn is solved exactly, over a model of each seat's chance on the boards after it.
//! `docs/estimates.md` has the models and how well they do.

mod chips;
mod race;
mod rounds;

use crate::{
    Error,
    base::seats::{BySeat, before_passing},
    par::{
        DICE, Par,
        rules::{
            outcomes::{self, ByOutcome},
            referee::{Board, Referee},
        },
        turn::{plain::Turn, prospects::OutcomeChances},
    },
};

/// The mover's prospects on a board that is not in the last round.
pub fn prospects(game: &Par, board: &Board) -> Result<OutcomeChances, Error> {
    match game.referee {
        Referee::Rounds { .. } => {
            let model = rounds::Finals::new(game, board.scores.len(), board.turns_left - 1);
            in_proportion(game.referee, board, |next| model.weights(next))
        }
        Referee::Race { target, floor } => {
            let model = race::Finishes::new(game, board, target, floor);
            in_proportion(game.referee, board, |next| model.weights(next))
        }
        Referee::Chips { .. } => in_proportion(game.referee, board, chips::weights),
    }
}

/// Takes the chances on each next board to be in proportion to its `weights`.
fn in_proportion(
    referee: Referee,
    board: &Board,
    weights: impl Fn(&Board) -> BySeat<f64>,
) -> Result<OutcomeChances, Error> {
    OutcomeChances::new(|points| {
        let next = referee.after(board, points);
        let weights = referee.shares(&next).unwrap_or_else(|| weights(&next));
        let total: f64 = weights.iter().sum();
        Ok(before_passing(weights.iter().map(|weight| weight / total).collect()))
    })
}

/// The chance of each score in a turn that is played for `payoffs`.
fn best_play(game: &Par, payoffs: &ByOutcome<f64>) -> ByOutcome<f64> {
    outcomes::spread(&Turn::solve(&game.rolls, &outcomes::by_sum(payoffs)).chances(DICE, 0))
}
