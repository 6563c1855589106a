//! The plain turn solver: one position, every keep.

use std::sync::Arc;

use super::hands::{Hands, Pick, Roll};
use crate::par::BySum;

/// A solved turn.
#[derive(Clone)]
pub struct Turn<'a> {
    hands: &'a Hands,
    /// By the hand, and the sum aside.
    values: Arc<[f64]>,
}

impl<'a> Turn<'a> {
    pub fn solve(hands: &'a Hands, payoffs: &[f64]) -> Self {
        let mut values = vec![0.0; hands.all.len() * hands.width];
        hands.finishes().for_each(|(cell, sum)| values[cell] = payoffs[sum]);
        for (number, hand) in hands.unfinished() {
            for &sum in &hand.sums {
                let worth =
                    |roll: &Roll| f64::from(roll.ways) * best(&values[sum..], hands.width, roll).1;
                values[number * hands.width + sum] =
                    hand.rolls.iter().map(worth).sum::<f64>() / 6f64.powi(hand.left as i32);
            }
        }
        Self { hands, values: values.into() }
    }

    pub fn value(&self, hand: usize, sum: usize) -> f64 {
        self.values[hand * self.hands.width + sum]
    }

    /// The value before the first roll.
    pub fn fresh(&self) -> f64 {
        self.value(self.hands.full(), 0)
    }

    /// The ways to finish on each sum with best play. They are whole numbers because every path
    /// is counted as if it took the most rolls.
    pub fn endings(&self) -> BySum<u64> {
        let pick = |roll: &Roll, sum: usize| best(&self.values[sum..], self.hands.width, roll).0;
        self.endings_by(self.hands.full(), 0, pick).0
    }

    /// The same from any point, for a player who makes the `pick` from each roll, given the sum
    /// aside. Also, how many of those ways lack a needed die.
    pub fn endings_by(
        &self,
        hand: usize,
        sum: usize,
        pick: impl Fn(&Roll, usize) -> Pick,
    ) -> (BySum<u64>, u64) {
        let (hands, width) = (self.hands, self.hands.width);
        let mut ways = vec![0; self.values.len()];
        ways[hand * width + sum] = 6u64.pow((1..=hands.all[hand].left as u32).sum());
        for (number, hand) in hands.unfinished().rev() {
            for &sum in &hand.sums {
                let each = ways[number * width + sum] / 6u64.pow(hand.left as u32);
                for roll in hand.rolls.iter().filter(|_| each > 0) {
                    let pick = pick(roll, sum);
                    ways[pick.hand * width + sum + pick.sum] += each * u64::from(roll.ways);
                }
            }
        }
        let lacking = hands.finishes().filter(|(cell, sum)| cell != sum);
        let lacking: u64 = lacking.map(|(cell, _)| ways[cell]).sum();
        ways.truncate(width);
        ways[0] += lacking;
        (ways, lacking)
    }

    pub fn values(&self) -> Arc<[f64]> {
        self.values.clone()
    }

    /// A turn whose [`Self::values`] are known.
    pub fn known(hands: &'a Hands, values: &Arc<[f64]>) -> Self {
        Self { hands, values: values.clone() }
    }

    /// The chance of finishing on each sum, with best play.
    pub fn chances(&self) -> BySum<f64> {
        let ways = self.endings();
        let all = ways.iter().sum::<u64>() as f64;
        ways.iter().map(|&ways| ways as f64 / all).collect()
    }
}

/// The best pick and its value, where `values` start at the sum that is aside.
fn best(values: &[f64], width: usize, roll: &Roll) -> (Pick, f64) {
    let valued = roll.picks.iter().map(|&pick| (pick, values[pick.hand * width + pick.sum]));
    valued.fold(
        (roll.picks[0], f64::NEG_INFINITY),
        |best, other| if other.1 > best.1 { other } else { best },
    )
}
