//! Which picks cannot matter in a row, given what has been found in the rows above it.
//!
//! Most picks lose to another pick of the same roll. A pick is dropped only where the
//! [`Findings`] prove that, so no value depends on a pattern that merely tends to hold.

use super::{
    program::{PLANES, Program, STOP, unbeaten},
    small_picks::SmallPicks,
};
use crate::farkle::turn::{
    hands::{Class, Pick},
    turn_model::TurnModel,
};

/// One die is the surer way to hot dice, so it is a worse offer only than this many or more.
const SAFER_THAN_ONE_DIE: usize = 4;

/// What the kernel has seen in the rows above one.
#[derive(Clone, Copy, Default)]
pub struct Findings {
    /// For how many rows values rise with the total.
    pub rising: usize,
    /// For how many rows hot dice are the best hand, and any offers are in the order of
    /// [`worse_offers`].
    pub ordered: usize,
    /// Every smaller hand banks.
    pub least_rolled: usize,
    /// How many of [`SmallPicks::rival_stops`], from the largest down, beat every small pick.
    pub winning_stops: usize,
    /// Whether keeping one die of a full hand beats every other small pick.
    pub one_die_wins: bool,
}

/// Pairs of hands where leaving the first is usually no worse for a banker than leaving the second,
/// since fewer dice are riskier to take. Chains of these pairs give [`is_worse_offer`].
pub fn worse_offers(full: usize) -> Vec<[usize; 2]> {
    (3..full).map(|dice| [dice - 1, dice]).chain([[1, SAFER_THAN_ONE_DIE]]).collect()
}

fn is_worse_offer(dice: usize, other: usize) -> bool {
    dice < other && (dice > 1 || other >= SAFER_THAN_ONE_DIE)
}

/// The choice of picks for a roll of `dice`, in a row with these findings.
pub struct Pruning<'a> {
    pub model: &'a TurnModel,
    pub small: &'a SmallPicks,
    pub found: Findings,
    pub dice: usize,
}

impl Pruning<'_> {
    /// The value of rolling the hand, as a sum over the picks that can matter.
    pub fn program(&self) -> Program {
        let hand = &self.model.hands[self.dice];
        let always_rises = self.found.rising >= hand.most_gain;
        let classes = if always_rises { &hand.top_classes } else { &hand.classes };
        Program::new(classes.iter().map(|class| (class.chance, self.cells(class))).collect())
    }

    /// The cells of a class's unbeaten picks, in ascending order.
    fn cells(&self, class: &Class) -> Vec<u32> {
        let cell = |pick: Pick| Pick { left: self.plane(pick), ..pick }.cell(PLANES) as u32;
        unbeaten(class, |rival, pick| self.beats(rival, pick), cell)
    }

    /// Hands that bank share one plane, unless the dice left change what a bank pays.
    fn plane(&self, pick: Pick) -> usize {
        let is_shared = self.ends_in_a_bank(pick) && !self.model.referee.banks_differ_by_dice();
        if is_shared { STOP } else { pick.left }
    }

    /// Whether `rival` is sure to be worth as much as `pick`, another pick of the same roll.
    fn beats(&self, rival: Pick, pick: Pick) -> bool {
        let is_no_worse = self.has_as_good_a_hand(rival, pick) && self.gains_as_much(rival, pick);
        is_no_worse || self.small.include(pick) && self.beats_small_pick(rival, pick)
    }

    /// Whether the dice that `rival` leaves would be worth as much, were the totals equal.
    fn has_as_good_a_hand(&self, rival: Pick, pick: Pick) -> bool {
        let has_best_hand = self.is_hot(rival) && rival.gain <= self.found.ordered;
        rival.left == pick.left
            || has_best_hand
            || self.ends_in_a_bank(pick) && self.can_bank_as_well(rival, pick)
    }

    fn can_bank_as_well(&self, rival: Pick, pick: Pick) -> bool {
        let offers_less = is_worse_offer(rival.left, pick.left) && pick.gain <= self.found.ordered;
        self.may_stop(rival) && (offers_less || !self.model.referee.banks_differ_by_dice())
    }

    /// More points count only as far up as values rise.
    fn gains_as_much(&self, rival: Pick, pick: Pick) -> bool {
        rival.gain == pick.gain || (pick.gain..=self.found.rising).contains(&rival.gain)
    }

    /// The row's comparisons took a few picks to stand for all, which holds only while values rise.
    fn beats_small_pick(&self, rival: Pick, pick: Pick) -> bool {
        rival.gain.max(self.small.reach()) <= self.found.rising
            && (self.is_winning_stop(rival) || self.is_winning_die(rival) && pick.left < rival.left)
    }

    fn is_winning_stop(&self, pick: Pick) -> bool {
        let least_gain = self.small.rival_stops[..self.found.winning_stops].last();
        self.may_stop(pick) && least_gain.is_some_and(|&least| pick.gain >= least)
    }

    fn is_winning_die(&self, pick: Pick) -> bool {
        let full = self.model.hands.full;
        self.found.one_die_wins && self.dice == full && pick.left == full - 1
    }

    fn ends_in_a_bank(&self, pick: Pick) -> bool {
        pick.left < self.found.least_rolled
    }

    fn may_stop(&self, pick: Pick) -> bool {
        !(self.is_hot(pick) && self.model.referee.must_roll_hot_dice)
    }

    fn is_hot(&self, pick: Pick) -> bool {
        pick.left == self.model.hands.full
    }
}
