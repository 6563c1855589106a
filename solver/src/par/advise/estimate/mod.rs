//! Estimates for three or more players, with no table.
//!
//! The mover's turn is solved exactly, over a model of each seat's chance on the boards after it.
//! `docs/estimates.md` has the models and how well they do.

mod chips;
mod lives;
mod race;
mod rounds;

use crate::{
    Error,
    base::seats::{BySeat, before_passing},
    par::{
        Par,
        rules::{
            outcomes::ByOutcome,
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
            in_proportion(game, board, &|next| model.weights(next))
        }
        Referee::Race { target, floor } => {
            game.check_race_ends()?;
            let model = race::Finishes::new(game, board, target, floor);
            in_proportion(game, board, &|next| model.weights(next))
        }
        Referee::Chips { .. } => in_proportion(game, board, &chips::weights),
        Referee::Lives { .. } => {
            let model = lives::Lifetimes::new(game, board);
            in_proportion(game, board, &|next| model.weights(next))
        }
    }
}

/// Takes the chances on each next board to be in proportion to its `weights`.
fn in_proportion(
    game: &Par,
    board: &Board,
    weights: &dyn Fn(&Board) -> BySeat<f64>,
) -> Result<OutcomeChances, Error> {
    let (referee, mut last) = (game.referee, None);
    OutcomeChances::new(game, |points| {
        let next = referee.after(board, points);
        // All hits that put the victim out lead to one board.
        last.take_if(|(board, _)| *board != next);
        let (_, weights) = last.get_or_insert_with(|| {
            (next.clone(), referee.shares(&next).unwrap_or_else(|| weights(&next)))
        });
        let total: f64 = weights.iter().sum();
        Ok(before_passing(weights.iter().map(|weight| weight / total).collect()))
    })
}

/// The chance of each score in a turn that is played for the `payoff` of its points.
fn best_play(game: &Par, payoff: &dyn Fn(i32) -> f64) -> ByOutcome<f64> {
    let outcomes = game.outcomes();
    let payoffs = outcomes.by_sum(|outcome| payoff(outcomes.points[outcome]));
    outcomes.spread(&Turn::solve(game.hands(), &payoffs).chances())
}
