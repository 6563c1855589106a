//! What the end of a turn does to the scoreboard.

use super::{
    Scoring, Settings,
    settings::{HotDice, Tie},
};
use crate::{
    Error, Score,
    score::gcd,
    seats::{BySeat, shared_by_leaders},
};

/// Points, counted in scoring steps.
pub(crate) type Steps = i32;

/// The farkle in a row that draws the penalty.
pub(crate) const PENALISED_FARKLE: u8 = 3;

/// One player's standing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Seat {
    pub score: Steps,
    /// Farkles in a row; always 0 without a penalty.
    pub farkles: u8,
    /// Always true without an opening.
    pub on_board: bool,
}

/// The game between two turns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    /// The mover first, then in turn order.
    pub seats: BySeat<Seat>,
    /// The turns that remain once the end is in sight: 0 when the game is over.
    pub turns_left: Option<u8>,
}

impl Board {
    pub fn new(seats: impl IntoIterator<Item = Seat>) -> Self {
        Self { seats: seats.into_iter().collect(), turns_left: None }
    }
}

/// The rules between turns, in scoring steps, with whatever has no effect set to a fixed value.
#[derive(Clone, Debug)]
pub(crate) struct Referee {
    step: i32,
    pub target: Steps,
    pub floor: Steps,
    pub penalty: Steps,
    /// At least 1.
    min_bank: Steps,
    /// At least `min_bank`.
    opening: Steps,
    pub must_roll_hot_dice: bool,
    pub last_round: bool,
    pub tie: Tie,
}

impl Referee {
    pub fn new(settings: &Settings, scoring: &Scoring) -> Result<Self, Error> {
        let least_keep = scoring.all_points().min();
        let least_keep = least_keep.ok_or_else(|| Error::Unplayable("nothing can score".into()))?;
        let penalty = settings.farkle_penalty;
        let floor = if penalty > 0 { settings.floor } else { 0 };
        let step = scoring.all_points().chain([penalty, -floor]).map(i64::from).fold(0, gcd) as i32;
        let rounded_up = |points: i32| (points + step - 1) / step;
        let min_bank = rounded_up(settings.min_bank.max(least_keep));
        Ok(Self {
            step,
            target: rounded_up(settings.target),
            floor: floor / step,
            penalty: penalty / step,
            min_bank,
            opening: rounded_up(settings.opening).max(min_bank),
            must_roll_hot_dice: settings.hot_dice == HotDice::Must,
            last_round: settings.last_round,
            tie: if settings.last_round { settings.tie } else { Tie::Split },
        })
    }

    pub fn meaning(&self) -> impl Iterator<Item = i32> {
        let Self { step, target, floor, penalty, min_bank, opening, .. } = *self;
        let switches = [self.must_roll_hot_dice as i32, self.last_round as i32, self.tie as i32];
        [step, target, floor, penalty, min_bank, opening].into_iter().chain(switches)
    }

    pub fn goal(&self) -> String {
        let target = self.points(self.target);
        match self.last_round {
            true => format!("the highest score, a round after someone reaches {target}"),
            false => format!("the first to {target}"),
        }
    }

    pub fn points(&self, steps: Steps) -> Score {
        Score::new(steps.saturating_mul(self.step))
    }

    /// `score` in steps, if it is a whole number of them. `what` names it in the error.
    pub fn steps(&self, what: &str, score: Score) -> Result<Steps, Error> {
        let (points, step) = (score.bounded()?, self.step);
        if points % step == 0 {
            return Ok(points / step);
        }
        Err(Error::Position(format!(
            "{what} of {points} is off the scoring step: these rules score in multiples of {step}"
        )))
    }

    pub fn has_opening(&self) -> bool {
        self.opening > self.min_bank
    }

    /// How many values the count of farkles in a row can take.
    pub fn farkle_counts(&self) -> u8 {
        if self.penalty > 0 { PENALISED_FARKLE } else { 1 }
    }

    /// A seat that remembers only what these rules care about.
    pub fn seat(&self, score: Steps, farkles: u8, on_board: bool) -> Seat {
        Seat {
            score,
            farkles: farkles % self.farkle_counts(),
            on_board: on_board || !self.has_opening(),
        }
    }

    pub fn first_seat(&self) -> Seat {
        self.seat(0, 0, false)
    }

    pub fn least_bank(&self, on_board: bool) -> Steps {
        if on_board { self.min_bank } else { self.opening }
    }

    pub fn may_bank(&self, on_board: bool, total: Steps, hot_dice: bool) -> bool {
        total >= self.least_bank(on_board) && !(hot_dice && self.must_roll_hot_dice)
    }

    pub fn penalised(&self, score: Steps) -> Steps {
        (score - self.penalty).max(self.floor)
    }

    /// The board after the mover's farkle.
    pub fn farkle(&self, board: &Board) -> Board {
        let mover = board.seats[0];
        let farkles = mover.farkles + 1;
        let score =
            if farkles == PENALISED_FARKLE { self.penalised(mover.score) } else { mover.score };
        pass(board, self.seat(score, farkles, mover.on_board))
    }

    /// The board after the mover banks `total`.
    pub fn bank(&self, board: &Board, total: Steps) -> Board {
        let score = board.seats[0].score + total;
        let mut next = pass(board, Seat { score, farkles: 0, on_board: true });
        if board.turns_left.is_none() && score >= self.target {
            let others = board.seats.len() as u8 - 1;
            next.turns_left = Some(if self.last_round { others } else { 0 });
        }
        next
    }

    /// Each seat's share of the win, on a board where the game is over.
    pub fn shares(&self, board: &Board) -> BySeat<f64> {
        let shares = shared_by_leaders(board.seats.iter().map(|seat| seat.score));
        if self.tie == Tie::Split {
            return shares;
        }
        // A finished last round leaves the seats in the order in which they banked.
        let first = shares.iter().position(|&share| share > 0.0);
        (0..shares.len()).map(|seat| f64::from(Some(seat) == first)).collect()
    }
}

/// Passes the dice on, with the mover's seat changed to `mover`.
fn pass(board: &Board, mover: Seat) -> Board {
    let seats = board.seats[1..].iter().copied().chain([mover]).collect();
    Board { seats, turns_left: board.turns_left.map(|turns| turns - 1) }
}
