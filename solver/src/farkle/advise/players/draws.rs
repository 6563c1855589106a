//! Drawing what a hand rolls.

use crate::{
    farkle::turn::turn_model::TurnModel,
    model::simulation::random::{Random, by_ways},
};

pub enum Draw {
    Class(usize),
    Win,
    Farkle,
}

/// One hand's classes, then its outright wins, and last its farkles.
pub struct Draws {
    classes: usize,
    lots: Outcomes,
}

enum Outcomes {
    /// For fair dice: the outcome of each ordered roll that is no farkle, and how many rolls there are.
    Listed(Vec<u16>, usize),
    /// The chance of each outcome or an earlier one.
    Weighed(Vec<f64>),
}

impl Draws {
    /// By the hand's number.
    pub fn of_each_hand(model: &TurnModel) -> Vec<Self> {
        let draws = |number| {
            let hand = model.hands.rolled(number);
            let chances = hand.classes.iter().map(|class| class.chance).chain([hand.win]);
            let rolls = 6_usize.pow(hand.dice as u32);
            let lots = match model.finder.slots.are_fair() {
                true => Outcomes::Listed(
                    by_ways(chances.map(|chance| (chance * rolls as f64).round() as usize)),
                    rolls,
                ),
                false => Outcomes::Weighed(Vec::from_iter(chances.scan(0.0, |sum, chance| {
                    *sum += chance;
                    Some(*sum)
                }))),
            };
            Self { classes: hand.classes.len(), lots }
        };
        (0..model.hands.numbers().end).map(draws).collect()
    }

    #[inline]
    pub fn draw(&self, random: &mut Random) -> Draw {
        let outcome = match &self.lots {
            Outcomes::Listed(outcomes, rolls) => {
                outcomes.get(random.below(*rolls)).map_or(usize::MAX, |&at| at.into())
            }
            Outcomes::Weighed(sums) => {
                let lot = random.fraction();
                sums.partition_point(|&sum| sum <= lot)
            }
        };
        match outcome.cmp(&self.classes) {
            std::cmp::Ordering::Less => Draw::Class(outcome),
            std::cmp::Ordering::Equal => Draw::Win,
            std::cmp::Ordering::Greater => Draw::Farkle,
        }
    }
}
