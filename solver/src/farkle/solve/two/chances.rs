//! Reading a solved two-player game.

use std::sync::Arc;

use crate::{
    Error,
    farkle::{
        Farkle,
        rules::{
            badge::Power,
            referee::{Board, Start, Steps},
            tail::Tail,
        },
        solve::boards::Boards,
        turn::{
            plain::{Picks, Turn},
            stakes::Payoffs,
        },
    },
    runtime::values::Reader,
};

/// The chance of winning on any board that a table holds, or where the end is in sight.
pub struct Chances<'a> {
    pub game: &'a Farkle,
    pub boards: &'a Boards,
    pub values: Reader<'a>,
}

impl Chances<'_> {
    #[inline]
    pub fn of_mover(&mut self, board: &Board) -> Result<f64, Error> {
        match board.turns_left {
            Some(..=1) => Ok(self.game.closing_chance(board)),
            _ => self.boards.read(board, &mut self.values),
        }
    }
}

/// The payoffs of the mover's turn on a board.
pub struct ForWin<'a, 'b> {
    pub chances: &'a mut Chances<'b>,
    pub board: &'a Board,
    /// If given, the only boards that pay anything.
    pub confined: Option<&'a [bool]>,
}

impl ForWin<'_, '_> {
    /// The mover's turn for the totals from `first` to `last`, with any uses of their badge.
    pub fn turn(&mut self, picks: Picks, first: Steps, last: Steps) -> Result<Turn, Error> {
        let (game, mover) = (self.chances.game, self.board.seats[0]);
        let model = game.model(self.board);
        if mover.uses == 0 {
            return Turn::trying(picks, model, self, first, last);
        }
        let (last, mut board) = (last.max(game.referee.target - mover.score), self.board.clone());
        let doubled =
            if model.power == Some(Power::Double) { model.hands.most_gain as Steps } else { 0 };
        let mut layer = |uses, spent: Option<Turn>| {
            // A keep that is doubled at once leads further into the layers below.
            let last = if uses < mover.uses { last + doubled } else { last };
            board.seats[0].uses = uses;
            let payoffs = &mut ForWin { chances: self.chances, board: &board, confined: None };
            match spent {
                None => Turn::trying(picks, model, payoffs, first, last),
                Some(spent) => Turn::spending(model, payoffs, Arc::new(spent), last),
            }
        };
        let without_uses = layer(0, None)?;
        (1..=mover.uses).try_fold(without_uses, |spent, uses| layer(uses, Some(spent)))
    }

    /// The index and the value, by one turn of best play, of this board and of each of its offers.
    pub fn derive(&mut self) -> Result<Vec<(usize, f64)>, Error> {
        let turn = self.turn(Picks::Every, 0, self.highest_offer())?;
        Ok(self.derive_from(|total, hand| turn.roll(total, hand)).collect())
    }

    /// The highest total that the table holds an offer for, or 0.
    pub fn highest_offer(&self) -> Steps {
        self.chances.boards.offered_totals(self.board).max().unwrap_or(0) as Steps
    }

    /// As [`Self::derive`], given the value of rolling each hand at each total.
    pub fn derive_from(
        &self,
        roll: impl Fn(Steps, usize) -> f64,
    ) -> impl Iterator<Item = (usize, f64)> {
        let Chances { game, boards, .. } = *self.chances;
        let offers = boards.offered_totals(self.board).flat_map(move |total| {
            (1..game.referee.full).map(move |dice| Some(Start { dice, total: total as Steps }))
        });
        [None].into_iter().chain(offers).map(move |offer| {
            let (board, mut best) = (Board { offer, ..self.board.clone() }, 0.0_f64);
            for Start { dice, total } in game.referee.starts(&board) {
                let hands = game.model(&board).hands.starts(dice);
                best = hands.map(|hand| roll(total, hand)).fold(best, f64::max);
            }
            (boards.place(&board), best)
        })
    }

    #[inline]
    fn payoff(&mut self, next: &Board) -> Result<f64, Error> {
        match self.confined {
            Some(inside)
                if next.turns_left.is_some() || !inside[self.chances.boards.place(next)] =>
            {
                Ok(0.0)
            }
            _ => Ok(1.0 - self.chances.of_mover(next)?),
        }
    }
}

impl Payoffs for ForWin<'_, '_> {
    const IS_CHANCE: bool = true;

    fn tail(&self) -> Tail {
        match self.board.turns_left {
            None => self.chances.game.referee.tail(self.board.seats[0]),
            Some(_) => Tail::Rising,
        }
    }

    fn farkle(&mut self) -> Result<f64, Error> {
        self.payoff(&self.chances.game.referee.farkle(self.board))
    }

    #[inline]
    fn bank(&mut self, total: Steps, left: usize) -> Result<Option<f64>, Error> {
        let referee = &self.chances.game.referee;
        // `Referee::bank` would move the board into an option, which slows verifying.
        if !referee.may_stop(self.board.seats[0], total, left) {
            return Ok(None);
        }
        self.payoff(&referee.stop(self.board, total, left)).map(Some)
    }
}
