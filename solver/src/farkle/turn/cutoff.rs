//! Where a turn, which has no natural end, can be cut off.
//!
//! With a chance of winning as the payoff, rolling on is worth at most `p·x + (1 − p)`, where `p`
//! is the least chance of a farkle and `x` the farkle's payoff. A total is *settled* when stopping
//! there is worth that much, or falls short by so little that the loss, times the chance of ever
//! getting there, is under a tolerance. A run of settled totals as long as the largest keep cannot
//! be jumped, so nothing past it matters.

use super::{
    hands::{Hand, Hands},
    reach::Reach,
};
use crate::farkle::rules::tail::Tail;

/// The most that cutting a turn off may cost at any one total.
pub const TOLERANCE: f64 = 1e-13;

/// What it may cost over all the totals of a turn, in a solver and in its checker together.
pub const COST: f64 = 20.0 * TOLERANCE;

/// What the proof needs to know of the rules.
pub struct Cutoff {
    pub reach: Reach,
    /// The risk that makes stopping best. None counts where some hands must be rolled, since there
    /// the choice of keep still matters after the choice to bank is settled.
    risk: f64,
    pub any_must_roll: bool,
    /// Whether rolling can be worth more than any later bank: by winning outright, or by a farkle
    /// that is better than the bank which a last roll forces.
    outdoes_banks: bool,
    /// The points at stake from which one more roll loses more than it gains with any hand. That
    /// stays so at every higher total, so when playing for points, banking is then best.
    pub worth_banking: f64,
}

impl Cutoff {
    pub fn new(hands: &Hands, reach: Reach, step: f64) -> Self {
        let worth_banking = step * hands.iter().map(Hand::break_even).fold(0.0, f64::max);
        let any_must_roll = hands.any_must_roll();
        let risk = if any_must_roll { 0.0 } else { hands.least_farkle() };
        let outdoes_banks = hands.can_win() || hands.most_rolls.is_some();
        Self { reach, risk, any_must_roll, outdoes_banks, worth_banking }
    }

    /// The gain that no turn comes to, for all practical purposes.
    pub fn horizon(&self) -> usize {
        self.reach.horizon()
    }

    /// The most that rolling on from `total` can gain over stopping, which is worth from `least`
    /// to `most` according to the dice left.
    #[inline(always)]
    pub fn shortfall(&self, tail: Tail, total: usize, farkle: f64, least: f64, most: f64) -> f64 {
        let ceiling = match tail {
            Tail::Forced(start) | Tail::Lost(start) if total >= start => return 0.0,
            // A hand may then be rolled into an overshoot, so nothing is known.
            Tail::Forced(_) | Tail::Lost(_) if self.any_must_roll => return 2.0,
            Tail::Falling(_) if self.outdoes_banks && self.any_must_roll => return 2.0,
            Tail::Falling(_) if self.outdoes_banks => 1.0,
            Tail::Falling(start) if total >= start && self.any_must_roll => return most - farkle,
            Tail::Falling(start) if total >= start => most,
            _ => 1.0,
        };
        ceiling - self.risk * (ceiling - farkle) - least
    }

    /// The shortfall that a settled total may have, `gain` steps on from the start.
    #[inline(always)]
    pub fn allowance(&self, gain: usize, tolerance: f64) -> f64 {
        if gain == 0 { tolerance } else { tolerance / self.reach.best_chance(gain) }
    }
}
