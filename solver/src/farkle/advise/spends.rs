//! The ways to use a badge on a roll, and what each is worth.

use super::policy::{Play, Policy, ValuedAction};
use crate::{
    Action, Dice, Spend,
    farkle::{
        rules::{badge::Power, referee::Steps},
        turn::keeps::Keep,
    },
};

impl Policy<'_> {
    /// The uses of the mover's badge on `roll`, and on a farkle that it can undo, not using it.
    pub(super) fn spends(
        &self,
        before: Steps,
        roll: Dice,
        keeps: &[Keep],
    ) -> Vec<(ValuedAction, Play)> {
        let (model, slots) =
            (self.game.model(self.board), &self.game.player(self.board.side()).slots);
        let (Some(power), Some(spent)) = (model.power, &self.turn.spent) else { return Vec::new() };
        let hand = slots.number(roll.filled());
        let on_the_roll = |spend, value| {
            let valued = ValuedAction { action: Action::Badge, total: before, left: hand, value };
            (valued, Play { spend: Some(spend), ..Play::default() })
        };
        if keeps.is_empty() {
            let farkle = ValuedAction {
                action: Action::Farkle,
                total: before,
                left: hand,
                value: self.turn.farkle,
            };
            let both =
                [on_the_roll(Spend::Again, spent.roll(before, hand)), (farkle, Play::default())];
            return both.into_iter().filter(|_| power == Power::Resurrect).collect();
        }

        let mut spends = Vec::new();
        for (keep, banks) in
            [true, false].into_iter().flat_map(|banks| keeps.iter().map(move |keep| (keep, banks)))
        {
            let Some(total) = power.boosted(before, keep.pick.gain as Steps, banks) else {
                continue;
            };
            let (spend, value) = match banks {
                true => (Spend::Bank(keep.dice), spent.won_or_banked(total)),
                false => (Spend::Keep(keep.dice), spent.roll(total, keep.pick.left)),
            };
            let points = self.game.referee.points(total - before).get();
            let valued = ValuedAction { action: Action::Badge, total, left: keep.pick.left, value };
            spends.push((valued, Play { keep: keep.dice, points, spend: Some(spend) }));
        }
        for (die, turned) in
            power.turnings(roll, slots.kinds).filter(|&(die, _)| slots.is_lowest(roll, die))
        {
            let keeps = self.game.keeps(self.board, turned, Default::default());
            let value = keeps.iter().map(|keep| spent.after(before, keep.pick)).reduce(f64::max);
            spends.push(on_the_roll(Spend::Turn(roll.only(die)), value.unwrap_or(spent.farkle)));
        }
        if matches!(power, Power::Reroll(_) | Power::RerollPair) {
            let (spending, mut cells) = (&model.spendings(true)[hand], Vec::new());
            spending.whole.value(|input| self.turn.input(before, hand, input), &mut cells);
            let parts = roll
                .filled()
                .parts()
                .filter(|&part| power.rerolls(roll.only(part)) && slots.is_lowest(roll, part));
            spends.extend(parts.filter_map(|part| {
                let value = cells[spending.reroll_cell(slots.key(roll, part))?];
                Some(on_the_roll(Spend::Reroll(roll.only(part)), value))
            }));
        }
        spends
    }
}
