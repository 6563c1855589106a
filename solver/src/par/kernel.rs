//! The hot loop: the best turn for each of a batch of positions, in vector lanes.

use fearless_simd::{Level, Simd};

use super::{
    BySum, DICE,
    rules::outcomes::{self, ByOutcome},
    turn::{
        plain::{Pick, Rolls, sums_aside},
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

/// Cells for each number of dice still to roll: one for each sum.
const ROW: usize = 6 * DICE + 1;

/// A roll's chance, and its picks as distances from the cell of the sum that is already aside.
type Term = (f64, Vec<u32>);

/// The turn solver.
pub struct Kernel {
    every_pick: [Vec<Term>; DICE + 1],
    /// Only the highest dice, which is enough where a higher sum is never worse.
    highest_picks: [Vec<Term>; DICE + 1],
    level: Level,
}

impl Kernel {
    pub fn new(rolls: &Rolls, vectors: Vectors) -> Self {
        let terms = |is_alike: fn(&Pick, &Pick) -> bool| {
            std::array::from_fn(|dice| {
                let terms = rolls.0[dice].iter().map(|roll| {
                    let cells = roll
                        .picks
                        .chunk_by(is_alike)
                        .map(|alike| (alike[0].left * ROW + alike[0].sum) as u32);
                    (f64::from(roll.ways) / 6f64.powi(dice as i32), cells.collect())
                });
                terms.collect()
            })
        };
        Self {
            every_pick: terms(|_, _| false),
            highest_picks: terms(|a, b| a.left == b.left),
            level: vectors.level(),
        }
    }

    /// Solves the turns with these prospects, of which there are at most [`LANES`].
    pub fn solve(&self, batch: &[OutcomeChances]) -> SolvedBatch<'_> {
        let mut values = vec![Lanes::ZERO; DICE * ROW];
        for (lane, prospects) in batch.iter().enumerate() {
            for (lanes, payoff) in values.iter_mut().zip(prospects.payoffs(&[1.0])) {
                lanes.0[lane] = payoff;
            }
        }
        let terms = vectorised!(self.level, simd => self.descend(simd, &mut values));
        SolvedBatch { level: self.level, terms, values }
    }

    /// Fills in `values` from their first row, the payoffs. Returns the picks that it tried.
    #[inline(always)]
    fn descend<S: Simd>(&self, simd: S, values: &mut [Lanes]) -> &[Vec<Term>] {
        let mut terms = &self.highest_picks;
        for [lower, higher] in values[DICE..ROW].array_windows() {
            if lower.load(simd).exceeds(higher.load(simd)) {
                terms = &self.every_pick;
            }
        }
        for left in 1..DICE {
            for sum in sums_aside(left) {
                values[left * ROW + sum] = roll(simd, &terms[left], &values[sum..]);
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
    level: Level,
    terms: &'a [Vec<Term>],
    /// By the dice still to roll, and the sum aside.
    values: Vec<Lanes>,
}

impl SolvedBatch<'_> {
    /// Each mover's chance under best play.
    pub fn values(&self) -> Lanes {
        vectorised!(self.level, simd => roll(simd, &self.terms[DICE], &self.values))
    }

    /// By lane, the chance of each score under best play. This takes three times as long as solving.
    pub fn outcomes(&self) -> Vec<ByOutcome<f64>> {
        let endings = vectorised!(self.level, simd => self.follow(simd));
        let of_lane = |lane| outcomes::spread(&std::array::from_fn(|sum| endings[sum].0[lane]));
        (0..LANES).map(of_lane).collect()
    }

    #[inline(always)]
    fn follow<S: Simd>(&self, simd: S) -> BySum<Lanes> {
        let mut visits = [Lanes::ZERO; DICE * ROW + 1];
        visits[DICE * ROW] = Lanes::splat(1.0);
        for left in (1..=DICE).rev() {
            for sum in sums_aside(left) {
                let here = visits[left * ROW + sum].load(simd);
                if here.any_above(0.0) {
                    let (values, visits) = (&self.values[sum..], &mut visits[sum..]);
                    for (chance, picks) in &self.terms[left] {
                        (here * *chance).add_to_best(picks, values, visits);
                    }
                }
            }
        }
        std::array::from_fn(|sum| visits[sum])
    }
}
