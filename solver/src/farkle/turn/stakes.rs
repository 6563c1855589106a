//! What one turn pays for each way to end it, as far up as that matters.

use super::{cutoff::TOLERANCE, hands::Hand, turn_model::TurnModel};
use crate::{
    Error,
    farkle::rules::{referee::Steps, tail::Tail},
    numeric::lanes::larger,
};

/// The payoff of a bank that the rules do not allow.
const FORBIDDEN: f64 = f64::NEG_INFINITY;

/// What a turn pays for each way that it can end. Winning outright pays 1.
pub trait Payoffs {
    /// Whether the payoff is a chance of winning. If not, it is points, and rises with the total.
    const IS_CHANCE: bool;

    fn tail(&self) -> Tail {
        Tail::Rising
    }

    fn farkle(&mut self) -> Result<f64, Error>;

    /// The payoff for banking `total` with `left` dice in hand, if the rules allow it.
    fn bank(&mut self, total: Steps, left: usize) -> Result<Option<f64>, Error>;
}

/// A turn's payoffs, with a row for each total from the first that is asked about.
#[derive(Clone)]
pub struct PayoffRows {
    pub farkle: f64,
    /// What a player can be sure of without banking.
    floor: f64,
    /// The row from which stopping is proved best.
    pub cut: usize,
    /// The row from which the turn is over.
    pub forced: usize,
    /// The banks to a row: one for each number of dice left, or one for all.
    pub width: usize,
    banks: Vec<f64>,
    /// By row: the least that stopping is worth to a hand that may.
    pub least: Vec<f64>,
}

impl PayoffRows {
    /// Reads the payoffs for questions about the totals from `first` to `last`.
    pub fn new<P: Payoffs>(
        model: &TurnModel,
        payoffs: &mut P,
        first: Steps,
        last: Steps,
    ) -> Result<Self, Error> {
        let TurnModel { hands, cutoff, referee, .. } = model;
        let (farkle, tail, asked) = (payoffs.farkle()?, payoffs.tail(), (last - first) as usize);
        let width = if referee.banks_differ_by_dice() { hands.full } else { 1 };
        // Unless a keep can end the turn for less, a player can always roll on until a farkle.
        let is_limited = P::IS_CHANCE && hands.most_rolls.is_some();
        let floor = if is_limited || matches!(tail, Tail::Forced(_)) { 0.0 } else { farkle };
        let (mut banks, mut leasts, mut cut) = (Vec::new(), Vec::new(), asked + 1);
        while leasts.len() < cut + hands.most_gain {
            let row = leasts.len();
            let total = first + row as Steps;
            let (mut least, mut most) = (f64::INFINITY, floor);
            for left in 1..width + 1 {
                let bank = payoffs.bank(total, left)?.unwrap_or(FORBIDDEN);
                let stop = larger(bank, floor);
                if left < hands.full || bank > FORBIDDEN {
                    (least, most) = (if stop < least { stop } else { least }, larger(most, stop));
                }
                banks.push(bank);
            }
            let gain = row.saturating_sub(asked);
            let is_settled = if P::IS_CHANCE {
                let shortfall = cutoff.shortfall(tail, total as usize, farkle, least, most);
                shortfall <= 0.0 || shortfall <= cutoff.allowance(gain, TOLERANCE)
            } else {
                !cutoff.any_must_roll && banks[row * width] - farkle >= cutoff.worth_banking
                    || cutoff.reach.best_chance(gain) == 0.0
            };
            if !is_settled {
                cut = cut.max(row + 1);
            }
            leasts.push(least);
        }
        let forced = tail.end().map_or(usize::MAX, |end| end.saturating_sub(first as usize));
        Ok(Self { farkle, floor, cut, forced, width, banks, least: leasts })
    }

    pub fn rows(&self) -> usize {
        self.least.len()
    }

    /// The payoff of a bank with `dice` left, unless the total rules it out.
    #[inline]
    pub fn bank(&self, row: usize, dice: usize) -> Option<f64> {
        Some(self.banks[row * self.width + dice.min(self.width) - 1])
            .filter(|&bank| bank > FORBIDDEN)
    }

    /// The better of that bank and of going on until a farkle.
    #[inline]
    pub fn stop(&self, row: usize, dice: usize) -> f64 {
        larger(self.banks[row * self.width + dice.min(self.width) - 1], self.floor)
    }

    /// The payoff of a turn that has had its last roll.
    #[inline]
    pub fn ending(&self, row: usize, dice: usize) -> f64 {
        self.bank(row, dice).unwrap_or(self.farkle)
    }

    /// The value of stopping as soon as the rules allow.
    #[inline]
    pub fn stop_soon(&self, row: usize, hand: &Hand) -> f64 {
        match hand.must_roll && row < self.forced {
            true => self.farkle + hand.escape * (self.least[row] - self.farkle),
            false if hand.is_final => self.ending(row, hand.dice),
            false => self.stop(row, hand.dice),
        }
    }
}
