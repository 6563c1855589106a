//! What stopping is worth in a batch of turns, and from where on it is best.

use fearless_simd::Simd;

use super::{Batch, banks::FORBIDDEN};
use crate::{
    farkle::{rules::tail::Tail, turn::turn_model::TurnModel},
    numeric::{lanes::Lanes, wide::Wide},
};

/// The kind of [`Tail`] that a rule set's turns have. Each turn has its own start.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TailKind {
    Rising,
    Falling,
    Forced,
    Lost,
}

impl TailKind {
    fn of(model: &TurnModel) -> Self {
        match model.referee.tail(model.referee.first_seat()) {
            Tail::Rising => Self::Rising,
            Tail::Falling(_) => Self::Falling,
            Tail::Forced(_) => Self::Forced,
            Tail::Lost(_) => Self::Lost,
        }
    }
}

/// Stopping is valued by how much better it is than a farkle. `BY_DICE` is whether the dice left
/// matter to that.
pub struct Stops<'a, S, const BY_DICE: bool> {
    simd: S,
    model: &'a TurnModel,
    farkle: Lanes,
    /// What a player can be sure of without banking.
    floor: f64,
    tail_kind: TailKind,
    /// The total at which each turn's tail begins.
    tail: Lanes,
    /// The lowest total that ends any of the turns by force.
    pub first_forced: usize,
    /// The lowest that ends them all.
    all_forced: usize,
}

impl<'a, S: Simd, const BY_DICE: bool> Stops<'a, S, BY_DICE> {
    #[inline(always)]
    pub fn new(simd: S, model: &'a TurnModel, batch: &Batch<'_>) -> Self {
        let (tail_kind, tail) = (TailKind::of(model), batch.source.tail());
        // Unless a keep can end the turn for less, a player can always roll on until a farkle.
        let can_be_forced = tail_kind == TailKind::Forced || model.hands.most_rolls.is_some();
        let floor = if can_be_forced { FORBIDDEN } else { 0.0 };
        let [first_forced, all_forced] = match tail_kind {
            TailKind::Forced | TailKind::Lost => [
                tail.0.into_iter().fold(f64::MAX, f64::min) as usize,
                tail.0.into_iter().fold(0.0, f64::max) as usize,
            ],
            _ => [usize::MAX; 2],
        };
        Self { simd, model, farkle: batch.farkle, floor, tail_kind, tail, first_forced, all_forced }
    }

    /// The value of stopping at `row` with `dice` in hand.
    #[inline(always)]
    pub fn with(&self, banks: &[Lanes], row: usize, dice: usize) -> Wide<S> {
        let bank = &banks[if BY_DICE { row * self.model.hands.full + dice - 1 } else { row }];
        (bank.load(self.simd) - self.farkle.load(self.simd)).max(Wide::splat(self.simd, self.floor))
    }

    /// The same after a last roll, where a bank that is forbidden is a farkle.
    #[inline(always)]
    pub fn ending(&self, banks: &[Lanes], row: usize, dice: usize) -> Wide<S> {
        let bank = &banks[if BY_DICE { row * self.model.hands.full + dice - 1 } else { row }];
        let (bank, allowed) = (bank.load(self.simd), Wide::splat(self.simd, FORBIDDEN / 2.0));
        (bank - self.farkle.load(self.simd)).or_under(bank, allowed, Wide::splat(self.simd, 0.0))
    }

    /// The least and the most, over the hands that may bank.
    #[inline(always)]
    pub fn range(&self, banks: &[Lanes], row: usize) -> [Wide<S>; 2] {
        let hands = self.model.hands.full - usize::from(self.model.referee.must_roll_hot_dice);
        let [mut least, mut most] = [self.with(banks, row, 1); 2];
        for dice in 2..if BY_DICE { hands + 1 } else { 0 } {
            let stop = self.with(banks, row, dice);
            [least, most] = [least.min(stop), most.max(stop)];
        }
        [least, most]
    }

    /// `going` in the turns that go on at this total, and `over` in the rest.
    #[inline(always)]
    pub fn going_or(&self, going: Wide<S>, over: Wide<S>, row: usize) -> Wide<S> {
        over.or_under(Wide::splat(self.simd, row as f64), self.tail.load(self.simd), going)
    }

    /// The lowest total from which every turn is settled. Fetches the payoffs up to there.
    #[inline(always)]
    pub fn cut(&self, batch: &mut Batch<'_>) -> usize {
        let hands = &self.model.hands;
        let width = if BY_DICE { hands.full } else { 1 };
        let asked = batch.offers.end.max(1) - 1;
        let (mut cut, mut settled) = (asked + 1, asked + 1);
        loop {
            let top = cut + hands.most_gain;
            while batch.banks.cells().len() < top * width {
                batch.banks.fetch_more(batch.source, width);
            }
            // From the top down, since one unsettled total there makes those under it moot.
            let mut row = top;
            while row > settled && self.is_settled(batch, row - 1, row - 1 - asked) {
                row -= 1;
            }
            if row == settled {
                return cut;
            }
            (cut, settled) = (row, top);
        }
    }

    #[inline(always)]
    fn is_settled(&self, batch: &Batch<'_>, row: usize, gain: usize) -> bool {
        if row >= self.all_forced {
            return true;
        }
        let cutoff = &self.model.cutoff;
        let [least, most] = self.range(batch.banks.cells(), row);
        let farkle = self.farkle.load(self.simd);
        let [least, most] = [(least + farkle).store(), (most + farkle).store()];
        let shortfall = |tail: fn(usize) -> Tail| {
            Lanes::from_fn(|lane| {
                let tail = tail(self.tail.0[lane] as usize);
                cutoff.shortfall(tail, row, self.farkle.0[lane], least.0[lane], most.0[lane])
            })
        };
        let shortfall = match self.tail_kind {
            TailKind::Rising => least.zip(&self.farkle, |least, farkle| {
                cutoff.shortfall(Tail::Rising, row, farkle, least, least)
            }),
            TailKind::Falling => shortfall(Tail::Falling),
            TailKind::Forced | TailKind::Lost => shortfall(Tail::Forced),
        };
        let shortfall = shortfall.load(self.simd);
        !shortfall.any_above(0.0)
            || !shortfall.any_above(cutoff.allowance(gain, batch.precision.tolerance))
    }
}
