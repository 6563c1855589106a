//! The search for a card of five short rules.

use super::{
    Banks, FarkleCard, Totals,
    patterns::Pattern,
    race,
    round::{round_about, rounded},
};
use crate::{
    Score,
    farkle::{rules::referee::Steps, turn::turn_model::TurnModel},
};

/// The most rules on a simple card.
const MOST_RULES: usize = 5;

/// The share of its points that a card gives up for one number less to remember.
const PRICE_OF_A_NUMBER: f64 = 0.0005;

/// The one case in which a simple card keeps less than all that scores: it keeps only the die that
/// scores most alone, unless it has hot dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SingleKeep {
    /// The fewest dice rolled.
    pub dice: usize,
    /// The roll scores less than this.
    pub under: Score,
    /// Whether a bank that the card calls for comes first.
    pub banks_first: bool,
}

impl FarkleCard {
    /// The simple form of this card. One number is changed at a time, for as long as that helps.
    pub(super) fn simplified(&self, model: &TurnModel, patterns: &[Vec<Pattern>]) -> Self {
        let mut best = Self { is_simple: true, ..self.clone() };
        best.sets.clear();
        best.keeps.clear();
        best.late_banks.clear();
        best.takes = self.takes.map(|takes| rounded(takes, self.step));
        best.banks.iter_mut().for_each(|banks| *banks = rounded(*banks, self.step));
        best.set_banks(best.banks[0]);
        let mut merit = f64::NEG_INFINITY;
        let mut consider = |best: &mut Self, change: &dyn Fn(&mut Self)| {
            let mut card = best.clone();
            change(&mut card);
            card.points = card.long_run_steps(model, patterns) * f64::from(card.step);
            let own = card.points - PRICE_OF_A_NUMBER * self.points.abs() * card.numbers() as f64;
            if own > merit {
                (*best, merit) = (card, own);
            }
        };
        consider(&mut best, &|_| {});
        if let Some(&late) = self.late_banks.first() {
            consider(&mut best, &|card| card.set_banks(rounded(late, self.step)));
        }
        let limits = single_limits(patterns, self.full);
        for _ in 0..2 {
            for dice in 3..=self.full {
                for banks_first in [false, true] {
                    // Past the best limit, each one is worse than the last.
                    for &under in &limits {
                        let single = SingleKeep { dice, under, banks_first };
                        consider(&mut best, &|card| card.keep_singles(single, patterns));
                        if best.single.is_some_and(|known| known.under.get() * 2 < under.get()) {
                            break;
                        }
                    }
                }
            }
            for dice in (1..=self.full).filter(|&dice| !model.referee.must_roll_on(dice)) {
                let banks = best.banks[0];
                let near = banks[dice].map(|at| {
                    [round_about((at - 1).max(1), self.step)[0], round_about(at + 1, self.step)[1]]
                });
                let neighbours = [banks[dice - 1], *banks.get(dice + 1).unwrap_or(&None)];
                for total in near.into_iter().flatten().map(Some).chain(neighbours) {
                    let mut banks = banks;
                    banks[dice] = total;
                    consider(&mut best, &|card| card.set_banks(banks));
                }
                let mut never_from_here = best.banks[0];
                never_from_here[dice..].fill(None);
                consider(&mut best, &|card| card.set_banks(never_from_here));
            }
        }
        // Banking and the end of the game have a rule each.
        let others = [best.single.is_some(), best.takes.is_some(), best.banks.len() > 1];
        let rules = 2 + others.into_iter().filter(|&has| has).count();
        race::add_lines(&mut best, model, patterns, (MOST_RULES - rules).min(1));
        best
    }

    /// One farkle changes nothing on a simple card.
    fn set_banks(&mut self, banks: Banks) {
        self.banks.iter_mut().take(2).for_each(|own| *own = banks);
    }

    /// How many numbers there are to remember.
    fn numbers(&self) -> usize {
        let is_new = |pair: &&[Option<Steps>]| pair[1].is_some() && pair[0] != pair[1];
        self.banks[0].windows(2).filter(is_new).count() + 2 * usize::from(self.single.is_some())
    }

    fn keep_singles(&mut self, single: SingleKeep, patterns: &[Vec<Pattern>]) {
        self.single = Some(single);
        self.keeps.clear();
        for (dice, patterns) in patterns.iter().enumerate().take(self.full + 1).skip(single.dice) {
            for pattern in patterns {
                if let Some(one) = pattern.single(dice)
                    && pattern.keeps[0].points < single.under.get()
                {
                    self.keeps.insert((dice, pattern.keeps[0].dice), (one, Totals::From(0)));
                }
            }
        }
    }
}

/// The lowest few scores that tell apart the rolls from which one die could be kept.
fn single_limits(patterns: &[Vec<Pattern>], full: usize) -> Vec<Score> {
    let scores = patterns[full].iter().filter(|pattern| pattern.single(full).is_some());
    let next = |&last: &i32| {
        scores.clone().map(|pattern| pattern.keeps[0].points).filter(|&own| own > last).min()
    };
    std::iter::successors(Some(0), next).skip(2).take(10).map(Score::new).collect()
}
