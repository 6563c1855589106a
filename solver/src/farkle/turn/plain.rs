//! The plain turn solver, for one board. [`Picks`] says whether it tries every pick, or leaves out
//! those that cannot be best where values rise with the total.

use std::sync::Arc;

use super::{
    circuit::Input,
    every_pick::EveryPick,
    hands::{Hands, Pick},
    stakes::{PayoffRows, Payoffs},
    turn_model::TurnModel,
};
use crate::{
    Error,
    farkle::rules::referee::{Start, Steps},
    numeric::{lanes::larger, wide::Real},
};

/// Which picks of a roll are tried.
#[derive(Clone, Copy, PartialEq)]
pub enum Picks {
    Every,
    /// Where values are seen to rise with the total: only the top one for each hand, and none
    /// for a hand that is sure to bank at a total that was not asked about.
    Needed,
}

/// A solved turn, over a range of turn totals.
#[derive(Clone)]
pub struct Turn {
    pub first: Steps,
    pub farkle: f64,
    stakes: PayoffRows,
    hands: Arc<Hands>,
    /// By total and hand: the value of rolling, and of the best course.
    rolling: Vec<f64>,
    after: Vec<f64>,
    /// The same turn once the badge is used, if it has a use left.
    pub spent: Option<Arc<Self>>,
}

impl Turn {
    /// Solves the turn for totals from `first` to `last`.
    pub fn solve<P: Payoffs>(
        model: &TurnModel,
        payoffs: &mut P,
        first: Steps,
        last: Steps,
    ) -> Result<Self, Error> {
        Self::trying(Picks::Needed, model, payoffs, first, last)
    }

    pub fn trying<P: Payoffs>(
        picks: Picks,
        model: &TurnModel,
        payoffs: &mut P,
        first: Steps,
        last: Steps,
    ) -> Result<Self, Error> {
        let (hands, width) = (&*model.hands, model.hands.width);
        let mut turn = Self::stopping(model, payoffs, first, last)?;
        let (stakes, asked) = (&turn.stakes, (last - first) as usize);
        let falls = |after: &[f64], row: usize| {
            let rows = after[row * width..].iter().zip(&after[(row + 1) * width..][..width]);
            P::IS_CHANCE
                && rows.fold(0.0, |drop, (value, above)| larger(drop, value - above))
                    > f64::ROUNDING
        };
        let lowest = (stakes.cut..stakes.rows() - 1).find(|&row| falls(&turn.after, row));
        let mut lowest_fall = lowest.unwrap_or(usize::MAX);
        // While values rise, the last value of rolling a hand bounds those in the rows below.
        let mut bounds = vec![f64::INFINITY; width];
        let may_skip = picks == Picks::Needed && !model.finder.scoring.rolls_after_set;
        for row in (0..stakes.cut).rev() {
            let here = row * width;
            for number in hands.numbers() {
                let hand = &hands[number];
                if hand.is_final {
                    continue;
                }
                let rises = picks == Picks::Needed && lowest_fall - row > hand.most_gain.max(1);
                let bank = stakes.bank(row, hand.dice).filter(|_| !hand.must_roll);
                let is_unasked = may_skip && row > asked && row < stakes.forced;
                if is_unasked && rises && bank.is_some_and(|bank| bank >= bounds[number]) {
                    continue;
                }
                let roll = if hand.rolls_as == number {
                    let cells = turn.after[here..].as_chunks::<1>().0;
                    let sum = hands.sums(number, rises || !P::IS_CHANCE).of(cells)[0];
                    hand.farkle * turn.farkle + sum + hand.win
                } else {
                    turn.rolling[here + hand.rolls_as]
                };
                (turn.rolling[here + number], bounds[number]) = (roll, roll);
                if row < stakes.forced {
                    turn.after[here + number] = bank.map_or(roll, |bank| larger(bank, roll));
                }
            }
            if picks == Picks::Needed && row + 1 < stakes.rows() && falls(&turn.after, row) {
                lowest_fall = row;
            }
        }
        Ok(turn)
    }

    /// One of the turns of a solved batch, which was given these `stakes`.
    pub fn of_lane(model: &TurnModel, stakes: PayoffRows, batch: &EveryPick, lane: usize) -> Self {
        let ([rolling, after], hands) = (batch.lane(lane), model.hands.clone());
        Self { first: 0, farkle: stakes.farkle, stakes, hands, rolling, after, spent: None }
    }

    /// Solves the turn of a player whose badge has a use left, given the turn once it is `spent`.
    /// No proof cuts such a turn off, so `last` must be a total whose bank wins the game.
    pub fn spending(
        model: &TurnModel,
        payoffs: &mut impl Payoffs,
        spent: Arc<Self>,
        last: Steps,
    ) -> Result<Self, Error> {
        let (first, width, mut cells) = (spent.first, model.hands.width, Vec::new());
        let mut turn =
            Self { spent: Some(spent.clone()), ..Self::stopping(model, payoffs, first, last)? };
        for total in (first..=last).rev() {
            let here = (total - first) as usize * width;
            let multiplied = model.power.and_then(|power| power.boosted(total, 0, true));
            let multiplied = multiplied.map_or(0.0, |total| spent.won_or_banked(total));
            for hand in model.hands.numbers() {
                let spending = &model.spendings(true)[hand].whole;
                let roll = spending.value(|input| turn.input(total, hand, input), &mut cells);
                turn.rolling[here + hand] = roll;
                turn.after[here + hand] = larger(turn.after[here + hand], larger(roll, multiplied));
            }
        }
        Ok(turn)
    }

    /// What a [`Spending`](super::spending::Spending) reads, for a roll of `hand` at `total`.
    pub fn input(&self, total: Steps, hand: usize, input: Input) -> f64 {
        let spent = self.spent.as_deref().unwrap_or(self);
        match input {
            Input::Kept(pick) => self.after(total, pick),
            Input::Boosted(pick, gain) => larger(
                self.after(total, pick),
                spent.after(total, Pick { gain: gain as usize, ..pick }),
            ),
            Input::Farkle => self.farkle,
            Input::SpentKept(pick) => spent.after(total, pick),
            Input::SpentFarkle => spent.farkle,
            Input::SpentRoll => spent.roll(total, hand),
            Input::Won => 1.0,
        }
    }

    /// The value after a pick from `total`. Past the last row, a badge's game is won.
    pub fn after(&self, total: Steps, pick: Pick) -> f64 {
        let here = (total - self.first) as usize * self.hands.width;
        self.after.get(here + pick.cell(self.hands.width)).copied().unwrap_or(1.0)
    }

    /// The value of banking `total` in a badge's game.
    pub fn won_or_banked(&self, total: Steps) -> f64 {
        let row = (total - self.first) as usize;
        if row < self.stakes.rows() { self.stakes.bank(row, 1).unwrap_or(0.0) } else { 1.0 }
    }

    /// The turn as if nobody rolled, up to where that is proved best.
    fn stopping<P: Payoffs>(
        model: &TurnModel,
        payoffs: &mut P,
        first: Steps,
        last: Steps,
    ) -> Result<Self, Error> {
        let (stakes, hands) = (PayoffRows::new(model, payoffs, first, last)?, model.hands.clone());
        let mut after = vec![0.0; stakes.rows() * hands.width];
        for (row, cells) in after.chunks_exact_mut(hands.width).enumerate() {
            for (cell, hand) in cells[1..].iter_mut().zip(hands.iter()) {
                *cell = stakes.stop_soon(row, hand);
            }
        }
        let (farkle, rolling) = (stakes.farkle, vec![stakes.farkle; stakes.cut * hands.width]);
        Ok(Self { first, farkle, stakes, hands, rolling, after, spent: None })
    }

    /// The value of rolling `hand` with `total` set aside.
    pub fn roll(&self, total: Steps, hand: usize) -> f64 {
        self.rolling[(total - self.first) as usize * self.hands.width + hand]
    }

    /// The same after a keep, unless that keep has ended the turn.
    pub fn roll_on(&self, total: Steps, hand: usize) -> Option<f64> {
        let goes_on = ((total - self.first) as usize) < self.stakes.forced;
        (goes_on && !self.hands[hand].is_final).then(|| self.roll(total, hand))
    }

    /// The best hand to make a start with, and its value. With loaded dice, the player who takes
    /// an offer chooses which of their own to roll.
    pub fn start(&self, Start { dice, total }: Start) -> (usize, f64) {
        let hands = self.hands.starts(dice).map(|hand| (hand, self.roll(total, hand)));
        hands
            .fold((0, f64::NEG_INFINITY), |best, other| if other.1 > best.1 { other } else { best })
    }

    /// The value of a fresh turn.
    pub fn fresh(&self) -> f64 {
        self.roll(0, self.hands.fresh)
    }

    /// The value of banking `total` with `hand` left, if the rules allow it or end the turn there.
    pub fn bank(&self, total: Steps, hand: usize) -> Option<f64> {
        let (row, hand) = ((total - self.first) as usize, &self.hands[hand]);
        if hand.is_final {
            return Some(self.stakes.ending(row, hand.dice));
        }
        self.stakes.bank(row, hand.dice).filter(|_| !hand.must_roll || row >= self.stakes.forced)
    }
}
