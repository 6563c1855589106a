//! The hot loop: the best turn for each of a batch of positions, in vector lanes.

use fearless_simd::{Level, Simd};

use super::{
    Par,
    rules::outcomes::{ByOutcome, Outcomes},
    turn::{
        hands::{Hand, Hands, Pick},
        prospects::OutcomeChances,
    },
};
use crate::{
    Vectors,
    numeric::{
        lanes::{LANES, Lanes},
        wide::{Wide, vectorised},
    },
};

/// A roll's chance, and its picks as distances from the cell of the sum that is already aside.
type Term = (f64, Vec<u32>);

/// The turn solver.
pub struct Kernel<'a> {
    hands: &'a Hands,
    outcomes: &'a Outcomes,
    /// By hand.
    every_pick: Vec<Vec<Term>>,
    /// Only the best sum for each hand that is left, which is enough where that is never worse.
    best_picks: Vec<Vec<Term>>,
    level: Level,
}

impl<'a> Kernel<'a> {
    pub fn new(game: &'a Par, vectors: Vectors) -> Self {
        let hands = game.hands();
        let terms = |is_alike: fn(&Pick, &Pick) -> bool| {
            let of_hand = |hand: &Hand| {
                let terms = hand.rolls.iter().map(|roll| {
                    let cells = roll
                        .picks
                        .chunk_by(is_alike)
                        .map(|alike| (alike[0].hand * hands.width + alike[0].sum) as u32);
                    (f64::from(roll.ways) / 6f64.powi(hand.left as i32), cells.collect())
                });
                terms.collect()
            };
            hands.all.iter().map(of_hand).collect()
        };
        Self {
            hands,
            outcomes: game.outcomes(),
            every_pick: terms(|_, _| false),
            best_picks: terms(|a, b| a.hand == b.hand),
            level: vectors.level(),
        }
    }

    /// Solves the turns with these prospects, of which there are at most [`LANES`].
    pub fn solve(&self, batch: &[OutcomeChances]) -> SolvedBatch<'_> {
        let mut values = vec![Lanes::ZERO; self.hands.full() * self.hands.width];
        for (lane, prospects) in batch.iter().enumerate() {
            let payoffs = self.outcomes.by_sum(|outcome| prospects.0[outcome][0]);
            self.hands.finishes().for_each(|(cell, sum)| values[cell].0[lane] = payoffs[sum]);
        }
        let terms = vectorised!(self.level, simd => self.descend(simd, &mut values));
        SolvedBatch { kernel: self, terms, values }
    }

    /// Fills in `values` from those of the finished turns. Returns the picks that it tried.
    #[inline(always)]
    fn descend<S: Simd>(&self, simd: S, values: &mut [Lanes]) -> &[Vec<Term>] {
        let (hands, mut terms) = (self.hands, &self.best_picks);
        for &[low, high] in hands.all[0].sums.array_windows() {
            let (worse, better) = if hands.scoring.sign > 0 { (low, high) } else { (high, low) };
            if values[worse].load(simd).exceeds(values[better].load(simd)) {
                terms = &self.every_pick;
            }
        }
        for (number, hand) in hands.unfinished().filter(|&(number, _)| number < hands.full()) {
            for &sum in &hand.sums {
                values[number * hands.width + sum] = roll(simd, &terms[number], &values[sum..]);
            }
        }
        terms
    }
}

#[inline(always)]
fn roll<S: Simd>(simd: S, terms: &[Term], values: &[Lanes]) -> Lanes {
    let mut value = Wide::splat(simd, 0.0);
    for (chance, picks) in terms {
        value = value + Wide::best_of(simd, picks, values) * *chance;
    }
    value.store()
}

/// A batch of solved turns.
pub struct SolvedBatch<'a> {
    kernel: &'a Kernel<'a>,
    terms: &'a [Vec<Term>],
    /// By the hand, and the sum aside.
    values: Vec<Lanes>,
}

impl SolvedBatch<'_> {
    /// Each mover's chance under best play.
    pub fn values(&self) -> Lanes {
        let Kernel { hands, level, .. } = *self.kernel;
        vectorised!(level, simd => roll(simd, &self.terms[hands.full()], &self.values))
    }

    /// By lane, the chance of each score under best play. This takes three times as long as solving.
    pub fn outcomes(&self) -> Vec<ByOutcome<f64>> {
        let Kernel { hands, outcomes, level, .. } = *self.kernel;
        let visits = vectorised!(level, simd => self.follow(simd));
        let of_lane = |lane: usize| {
            let mut endings = vec![0.0; hands.width];
            hands.finishes().for_each(|(cell, sum)| endings[sum] += visits[cell].0[lane]);
            outcomes.spread(&endings)
        };
        (0..LANES).map(of_lane).collect()
    }

    /// The chance of coming to each cell.
    #[inline(always)]
    fn follow<S: Simd>(&self, simd: S) -> Vec<Lanes> {
        let hands = self.kernel.hands;
        let mut visits = vec![Lanes::ZERO; self.values.len() + 1];
        visits[self.values.len()] = Lanes::splat(1.0);
        for (number, hand) in hands.unfinished().rev() {
            for &sum in &hand.sums {
                let here = visits[number * hands.width + sum].load(simd);
                if here.any_above(0.0) {
                    let (values, visits) = (&self.values[sum..], &mut visits[sum..]);
                    for (chance, picks) in &self.terms[number] {
                        (here * *chance).add_to_best(picks, values, visits);
                    }
                }
            }
        }
        visits
    }
}
