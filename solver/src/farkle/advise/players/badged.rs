//! A perfect player whose badge has a use left, and who therefore needs the dice themselves.

use std::sync::Arc;

use crate::{
    Error, Move, Objective,
    farkle::{
        Farkle,
        advise::{policy::Policy, turns::TurnSource},
        rules::referee::{Board, Steps},
        state::FarkleState,
        turn::{keeps::Keep, plain::Turn},
    },
    model::{
        simulation::{bots::play_turn, memo::Memo, random::Random},
        state::State,
    },
};

/// The board after the mover's turn.
pub fn play(
    game: &Arc<Farkle>,
    turns: TurnSource<'_>,
    memo: &Memo<Board, Arc<Turn>>,
    board: &Board,
    random: &mut Random,
) -> Result<Board, Error> {
    let totals = [0, game.referee.target - board.seats[0].score];
    let mut turn = memo.get(board.clone(), || turns.solve(board, totals))?.into_owned();
    let mut state = FarkleState::at(game, Objective::Win, board.clone());
    play_turn(&mut state, random, |state| {
        let (roll, total) = (state.stage().roll().unwrap_or_default(), state.total);
        let keeps = game.keeps(&state.board, roll, state.hand());
        // The turn is solved only as far as the target, where a bank wins.
        let wins = |keep: &&Keep| total + keep.pick.gain as Steps >= totals[1];
        if let Some(keep) = keeps.iter().find(wins) {
            return state.play(&mut Move::Bank(keep.dice));
        }
        let policy = Policy::new(game, &state.board, turn.clone(), totals);
        let plays = policy.plays(total, roll, &keeps, !state.is_badge_used());
        let best = plays.iter().min_by(|a, b| b.0.value.total_cmp(&a.0.value));
        let mut made = best.map_or(Move::Farkle, |(valued, play)| {
            Move::chosen(valued.action, play.keep, play.spend)
        });
        if let (Move::Spend(_), Some(spent)) = (made, &turn.spent) {
            turn = spent.clone();
        }
        state.play(&mut made)
    })?;
    Ok(state.board)
}
