//! A moment in a game, once it is checked.

use std::sync::Arc;

use crate::{
    Dice, Error, Plan, Rules, Score,
    farkle::{self, Farkle},
    par::{self, Par},
    plan::Seating,
};

pub(crate) fn refuse<T>(why: impl Into<String>) -> Result<T, Error> {
    Err(Error::Position(why.into()))
}

/// A moment in a game that is known to be possible under its rules.
#[derive(Clone)]
pub struct Position {
    pub(crate) rules: Rules,
    pub(crate) state: State,
}

#[derive(Clone)]
pub(crate) enum State {
    Farkle(Arc<Farkle>, farkle::Position),
    Par(Arc<Par>, par::Position),
}

impl std::fmt::Debug for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.state {
            State::Farkle(_, position) => position.fmt(f),
            State::Par(_, position) => position.fmt(f),
        }
    }
}

impl Position {
    /// The number of players: 1 when playing for points.
    pub fn players(&self) -> usize {
        match &self.state {
            State::Farkle(_, position) => position.board.seats.len(),
            State::Par(_, position) => {
                position.board.as_ref().map_or(1, |board| board.scores.len())
            }
        }
    }

    /// Whether this is the mover's last turn.
    pub fn is_last_round(&self) -> bool {
        match &self.state {
            State::Farkle(_, position) => position.board.turns_left.is_some(),
            State::Par(_, position) => {
                position.board.as_ref().is_some_and(|board| board.is_last_round())
            }
        }
    }

    /// What a farkle now would take off the mover's score, if it would draw the penalty. That is
    /// less near the floor, except in play for points.
    pub fn farkle_penalty(&self) -> Option<Score> {
        match &self.state {
            State::Farkle(game, position) => position.penalty(game),
            State::Par(..) => None,
        }
    }

    /// Checks that the mover can have rolled these dice.
    ///
    /// # Errors
    /// There are none, or not as many as the mover can hold.
    pub fn check_roll(&self, roll: Dice) -> Result<(), Error> {
        if roll.is_empty() {
            return Err(Error::Dice("a roll needs at least one die".into()));
        }
        match &self.state {
            State::Farkle(game, _) => farkle::Position::check_roll(game, roll),
            State::Par(_, position) => position.check_roll(roll),
        }
    }

    /// The two-player table that [`Advisor::estimating`](crate::Advisor::estimating) needs here,
    /// if it needs one. Where [`Position::plan`] is for two players or for none, this is the
    /// same, and the advice is exact.
    ///
    /// # Errors
    /// That table is past a limit.
    pub fn estimate_plan(&self) -> Result<Option<Plan>, Error> {
        self.plan_for(self.seating(self.can_be_estimated()))
    }

    /// The table that exact advice needs here, if it needs one.
    ///
    /// # Errors
    /// That table is past a limit.
    pub fn plan(&self) -> Result<Option<Plan>, Error> {
        self.plan_for(self.seating(false))
    }

    fn plan_for(&self, seating: Option<Seating>) -> Result<Option<Plan>, Error> {
        let plan = |Seating { players, pot }| {
            Plan::with_pot(&self.rules, players, pot.unwrap_or_default())
        };
        seating.map(plan).transpose()
    }

    /// Whether an estimate is any quicker than the exact answer.
    pub(crate) fn can_be_estimated(&self) -> bool {
        // The last two of a larger game may hold more chips than any table does.
        self.players() > 2
            && self.seating(false).is_some_and(|exact| exact.players > 2 || self.plan().is_err())
    }

    /// Whom the table behind an estimate or an exact answer is for, if there is such a table.
    pub(crate) fn seating(&self, is_estimate: bool) -> Option<Seating> {
        if self.players() == 1 || self.is_last_round() {
            return None;
        }
        match &self.state {
            State::Farkle(..) => {
                Some(Seating { players: if is_estimate { 2 } else { self.players() }, pot: None })
            }
            State::Par(..) if is_estimate => None,
            State::Par(game, position) => {
                let scores = position.board.as_ref()?.scores.iter();
                Some(Seating {
                    players: scores.clone().filter(|&&score| !game.referee.is_out(score)).count(),
                    pot: self.rules.has_chips().then(|| Score::new(scores.sum())),
                })
            }
        }
    }
}
