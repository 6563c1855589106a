//! Turns that are played one move at a time, by a caller's own code.

use std::{fmt, sync::Arc};

use super::{games::Simulator, random::Random};
use crate::{
    Error, Event, Move, Strategy,
    base::{error::refuse, seats::BySeat},
    model::state::{State, roll_dice},
};

type Choose = dyn Fn(&dyn State) -> Result<Move, Error> + Send + Sync;

/// Who sits in a seat.
#[derive(Clone)]
pub(crate) enum Player {
    BuiltIn(Strategy),
    Bot { player: usize, choose: Arc<Choose> },
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(strategy) => strategy.fmt(f),
            Self::Bot { .. } => f.write_str("Bot"),
        }
    }
}

/// A simulator of the built-in strategies, in which a bot plays its turns move by move.
pub(crate) struct WithBots<A: Simulator, S, F> {
    pub simulator: A,
    pub state_at: F,
    pub board_of: fn(S) -> A::Board,
}

impl<A, S, F> Simulator for WithBots<A, S, F>
where
    A: Simulator<Player = Strategy>,
    S: State,
    F: Fn(&A::Board) -> S + Sync,
{
    type Board = A::Board;
    type Player = Player;

    fn first_board(&self, players: usize) -> A::Board {
        self.simulator.first_board(players)
    }

    fn shares(&self, board: &A::Board) -> Option<BySeat<f64>> {
        self.simulator.shares(board)
    }

    fn is_out(&self, board: &A::Board, seat: usize) -> bool {
        self.simulator.is_out(board, seat)
    }

    fn play_turn(
        &self,
        board: &A::Board,
        entry: &Player,
        dice: &mut Random,
    ) -> Result<A::Board, Error> {
        let (player, choose) = match entry {
            Player::BuiltIn(strategy) => return self.simulator.play_turn(board, strategy, dice),
            Player::Bot { player, choose } => (*player, choose),
        };
        let mut state = (self.state_at)(board);
        if !state.pass_if_out() {
            play_turn(&mut state, dice, |state| {
                let made = choose(state)?;
                let events = match state.is_entry(made) {
                    true => refuse("a bot makes choices, and enters no results"),
                    false => state.play(&mut { made }),
                };
                events.map_err(|error| Error::IllegalMove {
                    player,
                    made: made.to_string(),
                    problem: error.to_string(),
                })
            })?;
        }
        Ok((self.board_of)(state))
    }
}

/// Rolls the dice until the turn ends. `choose` plays each choice.
pub(crate) fn play_turn<S: State>(
    state: &mut S,
    random: &mut Random,
    mut choose: impl FnMut(&mut S) -> Result<Vec<Event>, Error>,
) -> Result<(), Error> {
    loop {
        let events = match roll_dice(state, &mut |ways| random.below_wide(ways)) {
            Some(roll) => state.play(&mut Move::Roll(roll))?,
            None => choose(state)?,
        };
        if events.contains(&Event::TurnEnded) {
            return Ok(());
        }
    }
}
