//! What the end of a turn does to the scoreboard.

mod build;
mod identity;

pub(crate) use super::board::{Board, Seat, Start, Steps};
use super::{
    badge::Power,
    ending::Ending,
    settings::{ExactFinish, HighStakes, Welfare},
    shortcuts::{Shortcut, Shortcuts},
    tail::Tail,
};
use crate::{Error, Score, base::dice::ByDice};

/// The farkle in a row that draws the penalty.
pub(crate) const PENALISED_FARKLE: u8 = 3;

/// The rules between turns, in scoring steps, with whatever has no effect set to a fixed value.
#[derive(Clone, Debug)]
pub(crate) struct Referee {
    step: i32,
    pub full: usize,
    pub target: Steps,
    pub floor: Steps,
    pub penalty: Steps,
    /// At least 1.
    min_bank: Steps,
    /// At least `min_bank`.
    opening: Steps,
    /// Whether no turn can end on hot dice. A last roll can.
    pub must_roll_hot_dice: bool,
    /// By the dice in hand: whether they must be rolled, if a roll is left.
    rolls_on: ByDice<bool>,
    /// The most rolls in a turn, if there is a limit.
    pub most_rolls: Option<usize>,
    pub ending: Ending,
    pub high_stakes: HighStakes,
    pub bonus: Steps,
    pub must_take_offers: bool,
    offers_need_opening: bool,
    pub welfare: Welfare,
    pub exact_finish: ExactFinish,
    /// In order, and none within another.
    pits: Vec<[Steps; 2]>,
    /// In order, and none touching another.
    bars: Vec<[Steps; 2]>,
    /// By side, where the players have kits of their own.
    pub badges: Option<[BadgeInPlay; 2]>,
    pub shortcuts: Shortcuts,
}

/// What a side's badge does, unless it is cancelled.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BadgeInPlay {
    pub power: Option<Power>,
    pub most_uses: u8,
    first_uses: u8,
    head_start: Steps,
}

impl Referee {
    pub fn goal(&self) -> String {
        if let Some(rounds) = self.ending.rounds() {
            return format!(
                "the highest score after {rounds} round{}",
                if rounds == 1 { "" } else { "s" }
            );
        }
        let target = self.points(self.target).grouped();
        match self.ending.plays_on() {
            true if self.ending.has_equal_turns() => {
                format!("the highest score, after the round in which someone reaches {target}")
            }
            true => format!("the highest score, a round after someone reaches {target}"),
            false if self.must_land() => format!("the first to land on {target}"),
            false => format!("the first to {target}"),
        }
    }

    pub fn points(&self, steps: Steps) -> Score {
        Score::new(steps.saturating_mul(self.step))
    }

    /// The highest score or turn total that can be named.
    pub fn most_steps(&self) -> Steps {
        Score::LIMIT / self.step
    }

    /// `score` in steps, if it is a whole number of them. `what` names it in the error.
    pub fn steps(&self, what: &str, score: Score) -> Result<Steps, Error> {
        let (points, step) = (score.bounded()?, self.step);
        if points % step == 0 {
            return Ok(points / step);
        }
        Err(Error::Position(format!(
            "{what} of {} is off the scoring step: these rules score in multiples of {}",
            score.grouped(),
            self.points(1).grouped()
        )))
    }

    /// A player's score in steps, if it is a whole number of them and not under the floor.
    pub fn banked_steps(&self, score: Score) -> Result<Steps, Error> {
        let steps = self.steps("a score", score)?;
        if steps >= self.floor {
            return Ok(steps);
        }
        let why = match self.penalty {
            0 => ", since these rules have no `farkle_penalty`",
            _ => "",
        };
        let (score, floor) = (score.grouped(), self.points(self.floor).grouped());
        Err(Error::Position(format!(
            "a score of {score} is under the floor, which is {floor}{why}"
        )))
    }

    pub fn has_opening(&self) -> bool {
        self.opening > self.min_bank || self.offers_need_opening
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
            uses: 0,
        }
    }

    pub fn first_seat(&self) -> Seat {
        self.seat(0, 0, false)
    }

    pub fn badge_of(&self, side: usize) -> BadgeInPlay {
        self.badges.map_or_else(BadgeInPlay::default, |badges| badges[side])
    }

    /// Whether a board needs to say whose turn it is.
    pub fn has_places(&self) -> bool {
        !self.shortcuts.holds(Shortcut::SeatsAreAlike) || self.badges.is_some()
    }

    pub fn first_board(&self, players: usize) -> Board {
        let seat = |side| {
            let BadgeInPlay { first_uses, head_start, .. } = self.badge_of(side % 2);
            // Play for points has no use for a badge's uses.
            let uses = if players == 1 { 0 } else { first_uses };
            Seat { score: head_start, uses, ..self.first_seat() }
        };
        let mut board = Board::new((0..players).map(seat));
        board.place = self.has_places().then_some(0);
        if let Some(rounds) = self.ending.rounds() {
            board.count_down(rounds * players as u16);
        }
        board
    }

    /// The least bank of a player who is in no pit.
    pub fn least_bank(&self, on_board: bool) -> Steps {
        if on_board { self.min_bank } else { self.opening }
    }

    pub fn pits(&self) -> &[[Steps; 2]] {
        &self.pits
    }

    /// The score that a bank must reach, from one that lies in a pit.
    #[inline]
    pub fn pit_end(&self, score: Steps) -> Option<Steps> {
        self.pits.iter().rev().find(|&&[low, high]| (low..high).contains(&score)).map(|pit| pit[1])
    }

    #[inline]
    pub fn least_bank_of(&self, mover: Seat) -> Steps {
        let to_climb_out = self.pit_end(mover.score).map_or(0, |end| end - mover.score);
        self.least_bank(mover.on_board).max(to_climb_out)
    }

    pub fn bars(&self) -> &[[Steps; 2]] {
        &self.bars
    }

    /// The end of the barred range that `score` lies in.
    #[inline]
    pub fn bar_end(&self, score: Steps) -> Option<Steps> {
        self.bars.iter().find(|&&[low, high]| (low..high).contains(&score)).map(|bar| bar[1])
    }

    /// Whether `left` dice must be rolled while a roll is left. The graph of hands sees to that,
    /// so a payoff need not.
    pub fn must_roll_on(&self, left: usize) -> bool {
        self.rolls_on[left]
    }

    /// Whether a bank with `left` dice in hand has no payoff.
    pub fn must_roll(&self, left: usize) -> bool {
        left == self.full && self.must_roll_hot_dice
    }

    #[inline]
    pub fn may_bank(&self, mover: Seat, total: Steps, left: usize) -> bool {
        total >= self.least_bank_of(mover)
            && !self.must_roll(left)
            && self.bar_end(mover.score + total).is_none()
    }

    /// Whether only a bank that lands on the target wins.
    pub fn must_land(&self) -> bool {
        self.welfare == Welfare::Exact || self.exact_finish != ExactFinish::Off
    }

    /// Whether there can be boards from which nobody wants, or is able, to finish.
    pub fn can_stall(&self) -> bool {
        !self.shortcuts.holds(Shortcut::PlayNeverStalls)
    }

    /// Whether a turn can lead to a lower score, so that a table takes sweeps.
    pub fn scores_can_fall(&self) -> bool {
        !self.shortcuts.holds(Shortcut::ScoresNeverFall)
    }

    /// Whether passing the target counts towards the penalty.
    pub fn overshoot_is_farkle(&self) -> bool {
        self.exact_finish == ExactFinish::Farkle
    }

    /// Whether what a bank is worth, or whether it is forced, can depend on the dice left.
    pub fn banks_differ_by_dice(&self) -> bool {
        !self.shortcuts.holds(Shortcut::BanksIgnoreDiceLeft)
    }

    /// What a bank of `total` with `left` dice in hand offers the next player.
    pub fn offer(&self, total: Steps, left: usize) -> Option<Start> {
        match self.high_stakes {
            _ if left == self.full => None,
            HighStakes::Off => None,
            HighStakes::Bonus => Some(Start { dice: left, total: self.bonus }),
            HighStakes::Piggyback => Some(Start { dice: left, total }),
        }
    }

    /// Whether dice are ever offered to this player.
    #[inline]
    pub fn gets_offers(&self, seat: Seat) -> bool {
        seat.on_board || !self.offers_need_opening
    }

    /// The ways in which the mover may begin: afresh first.
    pub fn starts(&self, board: &Board) -> impl Iterator<Item = Start> + Clone + use<> {
        let gets_offers = self.gets_offers(board.seats[0]) || board.is_for_points();
        self.starts_given(board.offer.filter(|_| gets_offers))
    }

    /// The same on any board with this `offer`.
    #[inline]
    pub fn starts_given(
        &self,
        offer: Option<Start>,
    ) -> impl Iterator<Item = Start> + Clone + use<> {
        let may_decline = offer.is_none() || !self.must_take_offers;
        may_decline.then_some(Start { dice: self.full, total: 0 }).into_iter().chain(offer)
    }

    /// Whether `total` takes the mover past a target that must be hit exactly, ending the turn.
    pub fn overshoots(&self, mover: Seat, total: Steps) -> bool {
        self.must_land() && mover.score + total > self.target
    }

    /// How a two-player turn goes on at high totals, before the last round.
    pub fn tail(&self, mover: Seat) -> Tail {
        let to_target = self.target - mover.score;
        match self.welfare {
            _ if self.overshoot_is_farkle() => Tail::Lost(to_target as usize + 1),
            _ if self.must_land() => Tail::Forced(to_target as usize + 1),
            Welfare::Excess => Tail::Falling(to_target.max(self.least_bank_of(mover)) as usize),
            _ => Tail::Rising,
        }
    }

    /// The seat that ending the turn on `total` gives points to, and how many.
    pub fn gift(&self, board: &Board, total: Steps) -> Option<(usize, Steps)> {
        let excess = board.seats[0].score + total - self.target;
        let gift = match self.welfare {
            _ if excess <= 0 || board.turns_left.is_some() => return None,
            Welfare::Off => return None,
            Welfare::Excess => excess,
            Welfare::Exact => total,
        };
        Some(((1..board.seats.len()).min_by_key(|&seat| board.seats[seat].score)?, gift))
    }

    pub fn penalised(&self, score: Steps) -> Steps {
        (score - self.penalty).max(self.floor)
    }

    /// What a farkle now would take off the mover's score, if it would draw the penalty.
    #[inline]
    pub fn penalty_due(&self, mover: Seat) -> Option<Steps> {
        (mover.farkles + 1 == PENALISED_FARKLE).then(|| mover.score - self.penalised(mover.score))
    }

    /// The mover's seat after a farkle.
    #[inline]
    pub fn farkled(&self, mover: Seat) -> Seat {
        let score = mover.score - self.penalty_due(mover).unwrap_or(0);
        Seat { uses: mover.uses, ..self.seat(score, mover.farkles + 1, mover.on_board) }
    }

    /// The board after the mover's farkle.
    pub fn farkle(&self, board: &Board) -> Board {
        board.pass(self.farkled(board.seats[0]))
    }

    /// The board after the mover stops on `total` with `left` dice in hand, if the rules allow it.
    #[inline]
    pub fn bank(&self, board: &Board, total: Steps, left: usize) -> Option<Board> {
        self.may_stop(board.seats[0], total, left).then(|| self.stop(board, total, left))
    }

    #[inline]
    pub fn may_stop(&self, mover: Seat, total: Steps, left: usize) -> bool {
        self.overshoots(mover, total) || self.may_bank(mover, total, left)
    }

    /// The board after a stop, whether or not the rules allow it.
    #[inline]
    pub fn stop(&self, board: &Board, total: Steps, left: usize) -> Board {
        let mut next = Board::new([]);
        self.stop_onto(board, total, left, &mut next);
        next
    }

    /// As with [`Board::pass_onto`], `next` must be `Board::new([])`.
    fn stop_onto(&self, board: &Board, total: Steps, left: usize, next: &mut Board) {
        let mover = board.seats[0];
        let overshoots = self.overshoots(mover, total);
        match self.exact_finish {
            ExactFinish::Farkle if overshoots => return board.pass_onto(self.farkled(mover), next),
            ExactFinish::LoseTurn if overshoots => {
                return board.pass_onto(Seat { farkles: 0, ..mover }, next);
            }
            _ => {}
        }
        let gift = self.gift(board, total);
        let score = mover.score + total - gift.map_or(0, |(_, gift)| gift);
        let on_board = mover.on_board || !overshoots;
        board.pass_onto(Seat { score, farkles: 0, on_board, ..mover }, next);
        if let Some((seat, gift)) = gift {
            let receiver = &mut next.seats[seat - 1];
            let most = if overshoots { self.target - 1 } else { Steps::MAX };
            (receiver.score, receiver.on_board) = ((receiver.score + gift).min(most), true);
        }
        if !overshoots {
            next.offer = self.offer(total, left).filter(|_| self.gets_offers(next.seats[0]));
            self.ending.after_bank(next);
        }
    }
}
