//! What a player can do after a keep, and which of those things is best.

use std::{borrow::Cow, sync::Arc};

use crate::{
    Action, Dice, Error, Objective, Spend,
    farkle::{
        Farkle,
        rules::referee::{Board, Steps},
        turn::{keeps::Keep, plain::Turn},
    },
    model::ranking,
    numeric::sort::StableSort,
};

/// More points than any turn has. So a tie never goes to spending a badge, or to risking a sure win.
const PRICELESS: f64 = 1e12;

/// A way to go on: to bank `total`, or to roll the hand that is `left` with it at stake.
#[derive(Clone, Copy)]
pub struct ValuedAction {
    pub action: Action,
    pub total: Steps,
    pub left: usize,
    pub value: f64,
}

/// What is done with a roll on the way to a [`ValuedAction`].
#[derive(Clone, Copy, Default)]
pub struct Play {
    pub keep: Dice,
    pub points: i32,
    pub spend: Option<Spend>,
}

/// The mover's turn on a board, solved for some range of totals.
pub struct Policy<'a> {
    pub(super) game: &'a Farkle,
    pub(super) board: &'a Board,
    pub(super) turn: Arc<Turn>,
    totals: [Steps; 2],
    /// The same turn played for points, once a tie has called for it.
    for_points: Option<Cow<'a, Turn>>,
}

impl<'a> Policy<'a> {
    pub fn new(game: &'a Farkle, board: &'a Board, turn: Arc<Turn>, totals: [Steps; 2]) -> Self {
        Self { game, board, turn, totals, for_points: None }
    }

    /// The legal actions with `total` set aside and the hand `left`: the bank first.
    pub fn actions(&self, total: Steps, left: usize) -> impl Iterator<Item = ValuedAction> + use<> {
        let valued = move |(action, value): (Action, Option<f64>)| {
            Some(ValuedAction { action, total, left, value: value? })
        };
        [
            (Action::Bank, self.turn.bank(total, left)),
            (Action::Roll, self.turn.roll_on(total, left)),
        ]
        .into_iter()
        .filter_map(valued)
    }

    /// Every legal way to play `roll`, which has these `keeps`, from a total of `before`.
    pub fn plays(
        &self,
        before: Steps,
        roll: Dice,
        keeps: &[Keep],
        may_spend: bool,
    ) -> Vec<(ValuedAction, Play)> {
        let mut actions = Vec::with_capacity(2 * keeps.len());
        for keep in keeps {
            let play = Play { keep: keep.dice, points: keep.points, spend: None };
            let ways = self.actions(before + keep.pick.gain as Steps, keep.pick.left);
            ways.for_each(|valued| actions.push((valued, play)));
        }
        // Of choices that are alike in value and worth, players expect the bank and the larger keep.
        actions.stable_sort_by_key(|&(valued, play)| (valued.action != Action::Bank, -play.points));
        if may_spend {
            actions.extend(self.spends(before, roll, keeps));
        }
        actions
    }

    pub fn covers(&self, total: Steps) -> bool {
        (self.totals[0]..=self.totals[1]).contains(&total)
    }

    /// The ways to begin the turn at this total.
    pub fn start_at(&self, total: Steps) -> impl Iterator<Item = ValuedAction> {
        let starts = self.game.referee.starts(self.board).filter(move |start| start.total == total);
        starts.map(|start| {
            let action =
                if start.dice == self.game.referee.full { Action::Fresh } else { Action::Take };
            let (left, value) = self.turn.start(start);
            ValuedAction { action, total: start.total, left, value }
        })
    }

    /// Puts the best of `choices` first.
    pub fn rank<T: Clone>(&mut self, choices: &mut [(ValuedAction, T)]) -> Result<(), Error> {
        ranking::rank(
            choices,
            |(valued, _)| valued.value,
            |(valued, _)| self.points(valued.action, valued.total, valued.left),
        )
    }

    /// Whether this bank is a sure win that a farkle could lose, or that ends the game.
    fn secures_the_win(&self, total: Steps, left: usize) -> bool {
        !self.board.is_for_points()
            && self.covers(total)
            && self.turn.bank(total, left) == Some(1.0)
            && (self.turn.farkle < 1.0 - ranking::TIE
                || self.game.referee.stop(self.board, total, left).turns_left.is_some())
    }

    /// Whether the last roll has left the hand `left` with a `total` that may not be banked.
    fn forfeits(&self, total: Steps, left: usize) -> bool {
        let objective = if self.board.is_for_points() { Objective::Points } else { Objective::Win };
        let hand = &self.game.model(self.board).hands[left];
        hand.is_final
            && !self.game.referee_for(objective).may_stop(self.board.seats[0], total, hand.dice)
    }

    /// The points that an action is worth to the mover.
    pub fn points(&mut self, action: Action, total: Steps, left: usize) -> Result<f64, Error> {
        let (referee, [first, last]) = (&self.game.referee, self.totals);
        let mover = self.board.seats[0];
        match action {
            Action::Bank if !self.board.is_for_points() && referee.overshoots(mover, total) => {
                return Ok(0.0);
            }
            Action::Bank if self.forfeits(total, left) => return Ok(0.0),
            Action::Bank => {
                let given = referee.gift(self.board, total).map_or(0, |(_, gift)| gift);
                let saved = if self.secures_the_win(total, left) { PRICELESS } else { 0.0 };
                return Ok(f64::from(referee.points(total - given).get()) + saved);
            }
            Action::Badge => return Ok(f64::from(total) - PRICELESS),
            Action::Farkle | Action::Win => return Ok(0.0),
            _ => {}
        }
        let turns = &self.game.player(self.board.side()).points_turns;
        let turn = match &mut self.for_points {
            Some(turn) => turn,
            empty => empty.insert(turns.turn(mover, first, last)?),
        };
        Ok(turn.roll(total, left))
    }
}
