//! A way to play for points that fits on a page, and what it scores.

use crate::Dice;
use crate::par::{Par, rules::outcomes::ByOutcome};

/// Only the classic turn has a card.
const DICE: usize = 5;

type BySum = [f64; 6 * DICE + 1];

/// A card for Par. Set the highest die of each roll aside. Then take the others, highest first,
/// for as long as each shows [`Self::least_face`], or all that remain come to [`Self::least_sum`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ParCard {
    bars: Bars,
    /// The expected score of a turn played by the card.
    pub points: f64,
    /// The same for perfect play for points.
    pub perfect_points: f64,
}

/// The least face and the least sum, for one to four dice not yet aside.
type Bars = [(u8, usize); DICE - 1];

/// More than four dice can show.
const NO_SUM: usize = 6 * DICE;

impl ParCard {
    /// The card or its simple form, which `game` keeps once it is found.
    pub(crate) fn of(game: &Par, is_simple: bool) -> &Self {
        game.cards[usize::from(is_simple)].get_or_init(|| Self::search(game, is_simple))
    }

    /// Improves one column of the card at a time, until none can be improved.
    fn search(game: &Par, is_simple: bool) -> Self {
        let payoffs = &game.outcomes().means;
        let rolls = std::array::from_fn(Dice::rolls);
        let perfect_points = game.turn_for_points().fresh();
        let mut best = Self { bars: [(6, NO_SUM); _], points: f64::NEG_INFINITY, perfect_points };
        loop {
            let before = best.points;
            for dice in 1..DICE {
                // A bar on faces keeps every set of dice that meet it, so a higher sum would mislead.
                let sums = |face: u8| (dice..=dice * usize::from(face)).map(move |sum| (face, sum));
                for bar in (1..=6).flat_map(sums) {
                    let mut bars = best.bars;
                    bars[dice - 1] = bar;
                    if is_simple {
                        bars = [(bar.0, NO_SUM); _];
                    }
                    let sums = final_sums(&rolls, bars);
                    let points =
                        sums.iter().zip(payoffs).map(|(chance, payoff)| chance * payoff).sum();
                    if points > best.points {
                        best = Self { bars, points, perfect_points };
                    }
                }
            }
            if best.points == before {
                return best;
            }
        }
    }

    /// The least face to keep when `dice` are not yet aside, the one in question included.
    /// `None` unless that is one to four.
    pub fn least_face(&self, dice: usize) -> Option<u8> {
        Some(self.bars.get(dice.checked_sub(1)?)?.0)
    }

    /// The least sum at which to keep all of `dice`, which are one to four. A simple card has none.
    pub fn least_sum(&self, dice: usize) -> Option<usize> {
        Some(self.bars.get(dice.checked_sub(1)?)?.1).filter(|&sum| sum < NO_SUM)
    }

    /// What the card sets aside from `roll`.
    pub fn keep(&self, roll: Dice) -> Dice {
        keep(self.bars, roll)
    }

    /// The chance of each score of a turn played by the card.
    pub(crate) fn scores(&self, game: &Par) -> ByOutcome<f64> {
        game.outcomes().spread(&final_sums(&std::array::from_fn(Dice::rolls), self.bars))
    }
}

fn keep(bars: Bars, roll: Dice) -> Dice {
    let mut kept = Dice::default();
    for face in (1..=6).rev().flat_map(|face| std::iter::repeat_n(face, roll.count(face))) {
        match bars.get(roll.len() - kept.len() - 1) {
            _ if kept.is_empty() => {}
            Some(&(_, least_sum)) if roll.sum() - kept.sum() >= least_sum => return roll,
            Some(&(least_face, _)) if face >= least_face => {}
            _ => break,
        }
        kept = kept.with(Dice::alike(face, 1));
    }
    kept
}

/// The chance of finishing on each sum.
fn final_sums(rolls: &[Vec<(Dice, u32)>; DICE + 1], bars: Bars) -> BySum {
    let mut chances: [BySum; DICE + 1] = [[0.0; _]; _];
    chances[DICE][0] = 1.0;
    for left in (1..=DICE).rev() {
        for &(roll, ways) in &rolls[left] {
            let (kept, chance) = (keep(bars, roll), f64::from(ways) / 6f64.powi(left as i32));
            for sum in DICE - left..=6 * (DICE - left) {
                chances[left - kept.len()][sum + kept.sum()] += chance * chances[left][sum];
            }
        }
    }
    chances[0]
}
