//! A batch of turns by players whose badge has uses, with a layer for each number that is left.
//!
//! No proof cuts such a turn off, but the first to the target wins: from there on, every value is 1.

use fearless_simd::Simd;

use super::{Batch, Kernel};
use crate::{
    farkle::{
        rules::badge::Power,
        turn::{
            circuit::{Input, Number},
            hands::Pick,
        },
    },
    numeric::{
        lanes::Lanes,
        wide::{Wide, vectorised},
    },
};

const WON: Lanes = Lanes::splat(1.0);

/// A solved batch, kept for the layer with one more use.
#[derive(Default)]
pub struct Layer {
    /// By total and hand: the value of the best course, and of rolling.
    after: Vec<Lanes>,
    rolling: Vec<Lanes>,
    farkle: Lanes,
    /// From this total up, hot dice are the best hand.
    ordered_from: usize,
}

impl<S: Simd> Number for Wide<S> {
    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        self.max(other)
    }
}

impl Kernel<'_> {
    /// The value of each turn at its start. A bank of `rows` wins in all of them.
    #[inline(never)]
    pub fn solve_layer(
        &self,
        batch: Batch<'_>,
        rows: usize,
        spent: Option<&Layer>,
        layer: &mut Layer,
    ) -> Lanes {
        while batch.banks.cells().len() < rows {
            batch.banks.fetch_more(batch.source, 1);
        }
        layer.farkle = batch.farkle;
        let banks = &batch.banks.cells()[..rows];
        vectorised!(self.level, simd => self.descend_layer(simd, banks, spent, layer))
    }

    #[inline(always)]
    fn descend_layer<S: Simd>(
        &self,
        simd: S,
        banks: &[Lanes],
        spent: Option<&Layer>,
        layer: &mut Layer,
    ) -> Lanes {
        let (hands, spendings) = (&self.model.hands, self.model.spendings(spent.is_some()));
        let (width, mut cells) = (hands.width, Vec::new());
        layer.after.resize(banks.len() * width, WON);
        layer.rolling.resize(banks.len() * width, WON);
        // More points are never worse, so the last value of rolling a hand bounds those below. Only
        // a second chance reads what rolling is worth to a hand that banks.
        let (mut bounds, may_skip) = (vec![WON; width], self.model.power != Some(Power::Resurrect));
        layer.ordered_from = 0;
        for (row, bank) in banks.iter().enumerate().rev() {
            let here = row * width;
            let ordered_from = layer.ordered_from.max(spent.map_or(0, |spent| spent.ordered_from));
            let best_hand = (ordered_from <= row + 1).then_some(hands.fresh);
            let mut best = bank.load(simd);
            for hand in hands.numbers() {
                if row < hands[hand].least_total && (row, hand) != (0, hands.fresh) {
                    continue;
                }
                if may_skip
                    && row > 0
                    && !(bounds[hand].load(simd) - bank.load(simd)).any_above(0.0)
                {
                    layer.after[here + hand] = *bank;
                    continue;
                }
                let (own, spent) = (&*layer, spent.unwrap_or(layer));
                let cell = |pick: Pick| here + pick.cell(width);
                let roll = spendings[hand].won_by(banks.len() - row, best_hand).value(
                    #[inline(always)]
                    |input| {
                        let lanes = match input {
                            Input::Kept(pick) => own.after.get(cell(pick)).unwrap_or(&WON),
                            Input::Boosted(pick, gain) => {
                                let kept = own.after.get(cell(pick)).unwrap_or(&WON);
                                let boosted = spent
                                    .after
                                    .get(cell(Pick { gain: gain as usize, ..pick }))
                                    .unwrap_or(&WON);
                                return kept.load(simd).max(boosted.load(simd));
                            }
                            Input::Farkle => &own.farkle,
                            Input::SpentKept(pick) => spent.after.get(cell(pick)).unwrap_or(&WON),
                            Input::SpentFarkle => &spent.farkle,
                            Input::SpentRoll => &spent.rolling[here + hand],
                            Input::Won => &WON,
                        };
                        lanes.load(simd)
                    },
                    &mut cells,
                );
                (layer.rolling[here + hand], bounds[hand]) = (roll.store(), roll.store());
                layer.after[here + hand] = roll.max(bank.load(simd)).store();
                best = best.max(roll);
            }
            let is_read = layer.ordered_from == 0 && row >= hands[hands.fresh].least_total;
            if is_read && best.exceeds(layer.after[here + hands.fresh].load(simd)) {
                layer.ordered_from = row + 1;
            }
        }
        layer.rolling[hands.fresh]
    }
}
