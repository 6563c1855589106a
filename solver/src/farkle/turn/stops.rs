//! What stopping is worth in a batch of turns, and from where on it is best.

use super::{cutoff::Tail, kernel::Batch};
use crate::{
    farkle::{Farkle, settings::Welfare},
    lanes::Lanes,
};

/// `BY_DICE` is whether the dice left matter to it.
pub struct Stops<'a, const BY_DICE: bool> {
    pub game: &'a Farkle,
    pub farkle: Lanes,
    /// What a player can be sure of without banking.
    pub floor: Lanes,
    /// The total at which the rules' tail begins.
    pub tail: Lanes,
}

impl<const BY_DICE: bool> Stops<'_, BY_DICE> {
    #[inline(always)]
    pub fn with(&self, banks: &[Lanes], row: usize, dice: usize) -> Lanes {
        banks[if BY_DICE { row * self.game.hands.full + dice - 1 } else { row }].max(&self.floor)
    }

    /// The least and the most, over the hands that may bank.
    #[inline(always)]
    pub fn range(&self, banks: &[Lanes], row: usize) -> [Lanes; 2] {
        let hands = self.game.hands.full - usize::from(self.game.referee.must_roll_hot_dice);
        let [mut least, mut most] = [self.with(banks, row, 1); 2];
        for dice in 2..=if BY_DICE { hands } else { 0 } {
            let stop = self.with(banks, row, dice);
            [least, most] = [least.min(&stop), most.max(&stop)];
        }
        [least, most]
    }

    /// The lowest total from which every turn is settled. Fetches the payoffs up to there.
    #[inline(always)]
    pub fn cut(&self, batch: &mut Batch<'_>) -> usize {
        let Farkle { cutoff, hands, referee, .. } = self.game;
        let width = if BY_DICE { hands.full } else { 1 };
        let asked = batch.offers.end.max(1) - 1;
        let (mut row, mut cut) = (asked + 1, asked + 1);
        while row < cut + hands.most_gain {
            if batch.banks.cells().len() <= row * width {
                batch.banks.fetch_more(batch.source, width);
                continue;
            }
            let [least, most] = self.range(batch.banks.cells(), row);
            let shortfall = |tail: fn(usize) -> Tail| {
                Lanes::from_fn(|lane| {
                    let tail = tail(self.tail.0[lane] as usize);
                    cutoff.shortfall(tail, row, self.farkle.0[lane], least.0[lane], most.0[lane])
                })
            };
            let shortfall = match referee.welfare {
                Welfare::Off => least.zip(&self.farkle, |least, farkle| {
                    cutoff.shortfall(Tail::Rising, row, farkle, least, least)
                }),
                Welfare::Excess => shortfall(Tail::Falling),
                Welfare::Exact => shortfall(Tail::Forced),
            };
            if shortfall.exceeds(&Lanes::splat(cutoff.allowance(row - asked, batch.tolerance)), 0.0)
            {
                cut = row + 1;
            }
            row += 1;
        }
        cut
    }
}
