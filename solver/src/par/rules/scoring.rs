//! What the dice of a turn count, and how the rolls for a hit number go.

use super::settings::{Hits, Settings, TurnKind, Winner};
use crate::{Dice, Error};

/// A run of hits that is less likely than this is left out.
const NEGLIGIBLE: f64 = 1e-20;

const PIPS: [usize; 6] = [1, 2, 3, 4, 5, 6];

/// The rules within a turn, without the keys that have no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scoring {
    pub dice: usize,
    /// `None` where a turn scores its sum.
    pub par: Option<usize>,
    pub hits: Hits,
    pub faces: [usize; 6],
    pub needs: Dice,
    /// -1 where the lowest score wins. Boards and outcomes hold points times this, so that the
    /// solver always plays for more.
    pub sign: i32,
}

impl Scoring {
    pub fn new(settings: &Settings) -> Result<Self, Error> {
        let dice = settings.dice as usize;
        let sign = if settings.winner == Winner::Lowest { -1 } else { 1 };
        let plain =
            Self { dice, par: None, hits: Hits::Once, faces: PIPS, needs: Dice::default(), sign };
        Ok(match settings.turn {
            TurnKind::Par => {
                Self { par: Some(settings.par as usize), hits: settings.hits, ..plain }
            }
            TurnKind::Sum => {
                let faces = settings.faces.map(|count| count as usize);
                Self { faces, needs: settings.needs.parse()?, ..plain }
            }
        })
    }

    /// Whether this is the turn of the preset `par`, which some bounds are fitted to.
    pub fn is_classic(&self) -> bool {
        (self.dice, self.par, self.hits, self.sign) == (5, Some(24), Hits::Once, 1)
    }

    pub fn identity(&self) -> Vec<u8> {
        if self.is_classic() {
            return Vec::new();
        }
        let keys = [self.dice, self.par.unwrap_or(0), self.hits as usize, (self.sign + 1) as usize];
        let numbers = keys.into_iter().chain(self.faces).map(|number| number as u8);
        numbers.chain(self.needs.faces()).collect()
    }

    /// What the faces of `dice` count, needed or not.
    pub fn count(&self, dice: Dice) -> usize {
        (1..=6).zip(self.faces).map(|(face, count)| count * dice.count(face)).sum()
    }

    /// The dice that are still `missing` after `keep`, and what it adds to the sum.
    pub fn take(&self, missing: Dice, keep: Dice) -> (Dice, usize) {
        if missing.is_empty() {
            return (missing, self.count(keep));
        }
        let met = missing.shared_with(keep);
        (missing.without(met), self.count(keep.without(met)))
    }

    /// The sum of the dice `aside`, which is 0 for a finished turn that lacks a needed die.
    pub fn sum(&self, aside: Dice) -> usize {
        let (missing, sum) = self.take(self.needs, aside);
        if aside.len() == self.dice && !missing.is_empty() { 0 } else { sum }
    }

    /// What a finished sum scores, unless it has a hit number.
    pub fn points(&self, sum: usize) -> i32 {
        sum as i32 - self.par.unwrap_or(0) as i32
    }

    pub fn hit_number(&self, sum: usize) -> Option<u8> {
        self.par.filter(|&par| sum > par).map(|par| (sum - par) as u8)
    }

    /// The dice to roll for the hit number after so many `hits`, if a run can go on from there.
    pub fn dice_after(&self, hits: usize) -> Option<usize> {
        match self.hits {
            Hits::Once if hits > 0 => None,
            Hits::Chain if hits >= self.dice => None,
            _ => Some(self.dice - hits % self.dice),
        }
    }

    /// The chance of ending with each number of hits, from none.
    pub fn hit_chances(&self) -> Vec<f64> {
        let (mut reached, mut ended) = (vec![1.0], Vec::new());
        while let Some(&chance) = reached.get(ended.len()) {
            let hits = ended.len();
            let Some(dice) = self.dice_after(hits).filter(|_| chance > NEGLIGIBLE) else {
                ended.push(chance);
                continue;
            };
            reached.resize(reached.len().max(hits + dice + 1), 0.0);
            let (all, mut ways) = (f64::from(6u32.pow(dice as u32)), 5usize.pow(dice as u32));
            ended.push(chance * ways as f64 / all);
            for more in 1..=dice {
                ways = ways * (dice + 1 - more) / (5 * more);
                reached[hits + more] += chance * ways as f64 / all;
            }
        }
        ended
    }

    /// The keeps from `roll` in the order that breaks ties: most dice first, and then the best sum.
    pub fn keeps(&self, roll: Dice) -> Vec<Dice> {
        use crate::numeric::sort::StableSort;
        let mut keeps: Vec<Dice> = roll.parts().collect();
        keeps.stable_sort_by_key(|&keep| {
            std::cmp::Reverse((keep.len(), self.sign * self.count(keep) as i32))
        });
        keeps
    }

    /// The number of dice, as a word.
    pub fn dice_word(&self) -> &'static str {
        if self.dice == 5 { "five" } else { "six" }
    }
}
