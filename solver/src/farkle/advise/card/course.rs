//! What a player scores by following a card.

use std::collections::BTreeMap;

use super::{
    FarkleCard, Totals, Usual,
    patterns::{Pattern, has_exceptions},
};
use crate::farkle::turn::{hands::Pick, turn_model::TurnModel};

/// All that the card says of a roll.
type Reading = (Usual, Option<(Pick, Totals<usize>)>);

/// How a turn goes by the card.
pub struct CardTurn {
    /// The chance of rolling, by turn total and hand.
    pub rolls: Vec<Vec<f64>>,
    /// By turn total: the chance of banking it, and of losing it to a farkle.
    pub endings: Vec<[f64; 2]>,
    pub banked_steps: f64,
    pub farkle: f64,
}

impl FarkleCard {
    pub(super) fn follow(
        &self,
        model: &TurnModel,
        patterns: &[Vec<Pattern>],
        farkles: usize,
    ) -> CardTurn {
        let horizon = model.cutoff.horizon();
        let mut rolls = vec![vec![0.0; patterns.len()]; horizon + model.hands.most_gain];
        rolls[0][self.full] = 1.0;
        let mut endings = vec![[0.0; 2]; rolls.len()];
        let (mut banked_steps, mut farkle) = (0.0, 0.0);
        let readings = Vec::from_iter(
            (0..patterns.len()).map(|hand| self.readings(model, hand, &patterns[hand], farkles)),
        );
        for total in 0..horizon {
            for (hand, rolling) in
                rolls[total].clone().into_iter().enumerate().filter(|cell| cell.1 > 0.0)
            {
                farkle += rolling * model.hands[hand].farkle;
                endings[total][1] += rolling * model.hands[hand].farkle;
                for &((usual, exception), chance) in &readings[hand] {
                    let may_roll_on = !self.banks_first(farkles) || usual.banked(total).is_none();
                    let part = exception.filter(|&(_, totals)| totals.hold(total) && may_roll_on);
                    if let (None, Some(banked)) = (part, usual.banked(total)) {
                        banked_steps += rolling * chance * banked as f64;
                        endings[banked][0] += rolling * chance;
                    } else {
                        let pick = part.map_or(usual.roll, |(pick, _)| pick);
                        rolls[total + pick.gain][pick.left] += rolling * chance;
                    }
                }
            }
        }
        rolls.truncate(horizon);
        CardTurn { rolls, endings, banked_steps, farkle }
    }

    /// The chance of each reading of the card. There are far fewer readings than patterns.
    fn readings(
        &self,
        model: &TurnModel,
        hand: usize,
        patterns: &[Pattern],
        farkles: usize,
    ) -> Vec<(Reading, f64)> {
        let mut chances = BTreeMap::new();
        for pattern in patterns {
            let exception = self.keeps.get(&(model.hands[hand].dice, pattern.keeps[0].dice));
            let exception = exception.filter(|_| has_exceptions(model, hand));
            let exception = exception.and_then(|&(part, totals)| {
                Some((pattern.keeps.iter().find(|keep| keep.dice == part.dice)?.pick, totals))
            });
            let reading = (self.usual(model, pattern, farkles, None), exception);
            *chances.entry(reading).or_default() += pattern.chance;
        }
        chances.into_iter().collect()
    }

    /// The mean over a run of turns from one bank or penalty to the next.
    pub(super) fn long_run_steps(&self, model: &TurnModel, patterns: &[Vec<Pattern>]) -> f64 {
        let (mut unbanked, mut turns, mut steps) = (1.0, 0.0, 0.0);
        for farkles in 0..self.banks.len() {
            let course = self.follow(model, patterns, farkles);
            turns += unbanked;
            steps += unbanked * course.banked_steps;
            unbanked *= course.farkle;
        }
        (steps - unbanked * f64::from(model.referee.penalty)) / turns
    }
}
