//! What follows a turn, for two players, read straight from the rules.

use crate::{
    HouseRules,
    rules::{Ending, ExactFinish, HighStakes, Welfare},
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

/// The game as a turn begins.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    /// The mover, then the opponent.
    pub players: [Player; 2],
    /// With `equal_turns`, the mover's place in the round: 1 or 2.
    pub seat: usize,
    /// By rounds, the turns left in the whole game, this one included.
    pub turns_left: u32,
}

impl From<[Player; 2]> for Board {
    fn from(players: [Player; 2]) -> Self {
        Self { players, seat: 1, turns_left: 1 }
    }
}

/// How near the game is to its end.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Clock {
    /// Nobody has reached the target. Only with `equal_turns` does a turn end a round.
    Race {
        ends_round: bool,
    },
    LastTurn,
    TurnsLeft(u32),
}

/// The mover, the opponent, and the clock.
pub(crate) type State = (Player, Player, Clock);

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
        self.is_exact() && mover.score + total > self.target
    }

    fn is_exact(&self) -> bool {
        self.welfare == Welfare::Exact || self.exact_finish != ExactFinish::Off
    }

    /// The turn total that comes with the dice left by a bank of `banked`, under High Stakes.
    pub fn stake(&self, banked: i32) -> Option<i32> {
        match self.high_stakes {
            HighStakes::Off => None,
            HighStakes::Bonus => Some(self.high_stakes_bonus),
            HighStakes::Piggyback => Some(banked),
        }
    }

    /// Whether dice are offered to this player.
    pub fn gets_offers(&self, player: Player) -> bool {
        player.on_board || self.opening == 0 || !self.high_stakes_on_board
    }

    pub(crate) fn state(
        &self,
        Board { players: [mover, other], seat, turns_left }: Board,
    ) -> State {
        let clock = match self.ending {
            Ending::Rounds => return by_rounds(mover, other, turns_left),
            Ending::Target if other.score >= self.target => Clock::LastTurn,
            Ending::Target => Clock::Race { ends_round: self.equal_turns && seat == 2 },
        };
        (mover, other, clock)
    }

    pub(crate) fn farkle(&self, (mut mover, other, clock): State) -> Next {
        if self.farkle_penalty > 0 {
            mover.farkles = (mover.farkles + 1) % 3;
            if mover.farkles == 0 {
                mover.score -= self.farkle_penalty;
                if self.ending == Ending::Target {
                    mover.score = mover.score.max(self.floor);
                }
            }
        }
        self.pass((mover, other, clock), None)
    }

    /// What follows a bank of `total` with `dice` in hand, if the rules allow it.
    pub(crate) fn bank(&self, state: State, total: i32, dice: usize, step: i32) -> Option<Next> {
        let (mover, mut other, clock) = state;
        if self.overshoots(mover, total) {
            if self.exact_finish == ExactFinish::Farkle {
                return Some(self.farkle(state));
            }
            if self.welfare == Welfare::Exact {
                other.score = (other.score + total).min(self.target - step);
                other.on_board = true;
            }
            return Some(self.pass((Player { farkles: 0, ..mover }, other, clock), None));
        }
        let least = self.min_bank.max(if mover.on_board { 1 } else { self.opening.max(1) });
        let is_hot = dice == self.dice;
        let holds = |&[from, to]: &[i32; 2]| from <= mover.score && mover.score + total < to;
        let bars = |&[from, to]: &[i32; 2]| (from..to).contains(&(mover.score + total));
        let is_too_hot = is_hot && self.hot_dice == "must" && self.most_rolls == 0;
        if total < least
            || is_too_hot
            || self.pits.iter().any(holds)
            || self.barred.iter().any(bars)
        {
            return None;
        }
        let mut banker = Player { score: mover.score + total, farkles: 0, on_board: true };
        if self.welfare == Welfare::Excess && clock != Clock::LastTurn && banker.score > self.target
        {
            other.score += banker.score - self.target;
            other.on_board = true;
            banker.score = self.target;
        }
        let offer = self
            .stake(total)
            .filter(|_| !is_hot && self.gets_offers(other))
            .map(|total| Offer { dice, total });
        Some(self.pass((banker, other, clock), offer))
    }

    fn pass(&self, (mover, other, clock): State, offer: Option<Offer>) -> Next {
        let highest_wins = |level: f64| {
            let is_level = mover.score == other.score;
            Next::Over(if is_level { level } else { f64::from(mover.score > other.score) })
        };
        let tie = |if_first: f64| if self.tie == "split" { 0.5 } else { if_first };
        match clock {
            Clock::TurnsLeft(1) => highest_wins(0.5),
            Clock::TurnsLeft(turns) => Next::Turn(by_rounds(other, mover, turns - 1), offer),
            Clock::LastTurn => highest_wins(tie(0.0)),
            Clock::Race { ends_round } if mover.score < self.target => {
                let ends_round = self.equal_turns && !ends_round;
                Next::Turn((other, mover, Clock::Race { ends_round }), offer)
            }
            _ if self.is_exact() || !self.last_round && !self.equal_turns => Next::Over(1.0),
            Clock::Race { ends_round: true } => highest_wins(tie(1.0)),
            Clock::Race { .. } => Next::Turn((other, mover, Clock::LastTurn), offer),
        }
    }
}

/// With no target and no floor, scores can be counted from the opponent's.
fn by_rounds(mover: Player, other: Player, turns_left: u32) -> State {
    let mover = Player { score: mover.score - other.score, ..mover };
    (mover, Player { score: 0, ..other }, Clock::TurnsLeft(turns_left))
}
