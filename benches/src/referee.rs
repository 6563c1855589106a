//! What follows a turn, for two players, read straight from the rules.

use crate::{
    HouseRules,
    rules::{HighStakes, Welfare},
};

/// One player's standing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Player {
    /// In points.
    pub score: i32,
    /// Farkles in a row.
    pub farkles: u32,
    /// Whether the opening is made.
    pub on_board: bool,
}

/// The mover, the opponent, and whether this is the last turn.
pub(crate) type State = (Player, Player, bool);

/// The dice that the next player may take, and the turn total that comes with them.
#[derive(Clone, Copy)]
pub(crate) struct Offer {
    pub dice: usize,
    pub total: i32,
}

pub(crate) enum Next {
    /// The share of the win that goes to the player who has just moved.
    Over(f64),
    Turn(State, Option<Offer>),
}

impl HouseRules {
    /// Whether a turn total of `total` ends `mover`'s turn by passing an exact target.
    pub fn overshoots(&self, mover: Player, total: i32) -> bool {
        self.welfare == Welfare::Exact && mover.score + total > self.target
    }

    /// The turn total that comes with the dice left by a bank of `banked`, under High Stakes.
    pub fn stake(&self, banked: i32) -> Option<i32> {
        match self.high_stakes {
            HighStakes::Off => None,
            HighStakes::Bonus => Some(self.high_stakes_bonus),
            HighStakes::Piggyback => Some(banked),
        }
    }

    pub(crate) fn state(&self, [mover, other]: [Player; 2]) -> State {
        (mover, other, other.score >= self.target)
    }

    pub(crate) fn farkle(&self, (mut mover, other, is_last): State) -> Next {
        if self.farkle_penalty > 0 {
            mover.farkles = (mover.farkles + 1) % 3;
            if mover.farkles == 0 {
                mover.score = (mover.score - self.farkle_penalty).max(self.floor);
            }
        }
        self.pass((mover, other, is_last), None)
    }

    /// What follows a bank of `total` with `dice` in hand, if the rules allow it.
    pub(crate) fn bank(&self, state: State, total: i32, dice: usize, step: i32) -> Option<Next> {
        let (mover, mut other, is_last) = state;
        if self.overshoots(mover, total) {
            other.score = (other.score + total).min(self.target - step);
            other.on_board = true;
            return Some(self.pass((Player { farkles: 0, ..mover }, other, is_last), None));
        }
        let least = self.min_bank.max(if mover.on_board { 1 } else { self.opening.max(1) });
        let is_hot = dice == self.dice;
        if total < least || is_hot && self.hot_dice == "must" {
            return None;
        }
        let mut banker = Player { score: mover.score + total, farkles: 0, on_board: true };
        if self.welfare == Welfare::Excess && !is_last && banker.score > self.target {
            other.score += banker.score - self.target;
            other.on_board = true;
            banker.score = self.target;
        }
        let offer = self.stake(total).filter(|_| !is_hot).map(|total| Offer { dice, total });
        Some(self.pass((banker, other, is_last), offer))
    }

    fn pass(&self, (mover, other, was_last): State, offer: Option<Offer>) -> Next {
        let has_arrived = mover.score >= self.target;
        if was_last && mover.score == other.score {
            Next::Over(if self.tie == "split" { 0.5 } else { 0.0 })
        } else if was_last {
            Next::Over(f64::from(mover.score > other.score))
        } else if has_arrived && (!self.last_round || self.welfare == Welfare::Exact) {
            Next::Over(1.0)
        } else {
            Next::Turn((other, mover, has_arrived), offer)
        }
    }
}
