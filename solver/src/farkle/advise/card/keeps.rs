//! The search for what a card keeps.

use hashbrown::HashMap;

use super::{
    Exception, FarkleCard, Totals,
    course::CardTurn,
    patterns::{Pattern, SetHand, WithSet, has_exceptions},
};
use crate::{
    Dice,
    farkle::{
        rules::referee::Steps,
        turn::{hands::Pick, plain::Turn, turn_model::TurnModel},
    },
    numeric::sort::StableSort,
};

/// A row that gains fewer scoring steps a turn than this is not worth reading.
const LEAST_GAIN: f64 = 1e-4;

impl FarkleCard {
    /// The banking total of each set. What is banked and what is rolled on with can differ, so
    /// each total is for their mean difference over `course`.
    pub(super) fn best_sets(
        model: &TurnModel,
        patterns: &[Vec<Pattern>],
        perfect: &Turn,
        course: &CardTurn,
    ) -> HashMap<SetHand, Option<Steps>> {
        let mut sums: HashMap<SetHand, (usize, f64, f64)> = HashMap::new();
        for (number, patterns) in patterns.iter().enumerate() {
            let rolled: f64 = course.rolls.iter().map(|rolling| rolling[number]).sum();
            for pattern in patterns {
                let Some(WithSet { roll, hand, bank }) = pattern.with_set else { continue };
                let (_, weight, difference) = sums.entry(hand).or_insert((roll.left, 0.0, 0.0));
                if let Some(bank) = bank {
                    *weight += rolled * pattern.chance;
                    *difference += rolled * pattern.chance * (roll.gain as f64 - bank as f64);
                }
            }
        }
        let (referee, horizon) = (&model.referee, model.cutoff.horizon() as Steps);
        let least = |(left, weight, difference): (usize, f64, f64)| {
            let more = if weight > 0.0 { (difference / weight).round() as Steps } else { 0 };
            (referee.least_bank(true).max(1)..=horizon).find(|&total| {
                f64::from(total) * f64::from(referee.points(1).get())
                    >= perfect.roll((total + more).max(0), left)
            })
        };
        sums.into_iter().map(|(hand, sum)| (hand, least(sum))).collect()
    }

    /// The exceptions to keeping all that scores which gain most, over the totals of `course`.
    pub(super) fn best_keeps(
        &self,
        model: &TurnModel,
        patterns: &[Vec<Pattern>],
        perfect: &Turn,
        course: &CardTurn,
        most_rows: usize,
    ) -> HashMap<(usize, Dice), Exception> {
        let mut keeps = HashMap::new();
        let mut gains: HashMap<Dice, f64> = HashMap::new();
        for dice in (1..=self.full).filter(|&dice| has_exceptions(model, dice)) {
            let rolls_alike =
                |&hand: &usize| model.hands[hand].dice == dice && has_exceptions(model, hand);
            let alike = Vec::from_iter(model.hands.numbers().filter(rolls_alike));
            let rolling_on =
                |total: usize, pick: Pick| perfect.roll((total + pick.gain) as Steps, pick.left);
            // The totals at which a `part` of the pattern `at` is best kept, and what that gains.
            let best_limit = |at: usize, part: usize, may_rise: bool| {
                let mut gains = vec![0.0; course.rolls.len()];
                for &hand in &alike {
                    let pattern = &patterns[hand][at];
                    let usual = self.usual(model, pattern, 0, None);
                    let plain = |total: usize| match usual.banked(total) {
                        Some(banked) => banked as f64 * f64::from(self.step),
                        None => rolling_on(total, usual.roll),
                    };
                    let rolling = course.rolls.iter().map(|rolling| rolling[hand]).enumerate();
                    for (total, rolling) in rolling.filter(|&(_, rolling)| rolling > 0.0) {
                        let kept = rolling_on(total, pattern.keeps[part].pick);
                        gains[total] += rolling * (kept - plain(total));
                    }
                }
                let mut all = 0.0;
                for gain in &mut gains {
                    all += *gain;
                    *gain = all;
                }
                let gains = gains.iter().copied().enumerate();
                let below = gains.clone().map(|(most, gain)| (Totals::UpTo(most), gain));
                let above = gains.map(|(most, gain)| (Totals::From(most + 1), all - gain));
                let best =
                    below.chain(above.filter(|_| may_rise)).min_by(|a, b| b.1.total_cmp(&a.1));
                best.unwrap_or((Totals::UpTo(0), 0.0))
            };
            let mut limits = HashMap::new();
            for (at, pattern) in patterns[dice].iter().enumerate() {
                let (top, usual) = (pattern.keeps[0], self.usual(model, pattern, 0, None));
                // Dice that must be rolled on are worth giving up when more is at stake, too.
                let may_rise = model.hands[usual.roll.left].key.follows_set;
                let exceptions = pattern.keeps.iter().enumerate().skip(1).map(|(part, &keep)| {
                    let limit = limits.entry((usual, keep.pick));
                    let (totals, gain) = *limit.or_insert_with(|| best_limit(at, part, may_rise));
                    ((keep, totals), pattern.chance * gain)
                });
                if let Some((keep, gain)) = exceptions.min_by(|a, b| b.1.total_cmp(&a.1))
                    && gain > LEAST_GAIN * f64::from(self.step)
                {
                    keeps.insert((dice, top.dice), keep);
                    *gains.entry(top.dice).or_default() += gain;
                }
            }
        }
        let mut rows: Vec<(Dice, f64)> = gains.into_iter().collect();
        rows.stable_sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.order().cmp(&b.0.order())));
        rows.truncate(most_rows);
        keeps.retain(|(_, scoring), _| rows.iter().any(|(row, _)| row == scoring));
        keeps
    }
}
