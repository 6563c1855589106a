//! Anderson acceleration: speeding up an iteration that settles slowly.
//!
//! The next values are the mix of the last few results whose changes most nearly cancel. On a
//! linear problem this is akin to GMRES, and it needs nothing but the iteration itself.

use std::collections::VecDeque;

use super::memory::{AtomicValue, allocate};
use crate::{Error, base::seats::weighted};

/// The most rounds that are remembered.
const DEPTH: u64 = 12;

/// One round of the iteration.
struct Round {
    result: Vec<f64>,
    change: Vec<f64>,
    /// The inner products of `change` with itself and with each earlier round's, newest first.
    products: Vec<f64>,
}

/// The recent history of an iteration over chances.
pub(crate) struct Acceleration {
    /// Newest first.
    rounds: VecDeque<Round>,
    remembered: usize,
}

impl Acceleration {
    pub fn new(count: usize, room: u64) -> Result<Self, Error> {
        let round = |_| -> Result<Round, Error> {
            Ok(Round {
                result: allocate(count, || 0.0)?,
                change: allocate(count, || 0.0)?,
                products: Vec::new(),
            })
        };
        Ok(Self {
            rounds: (0..Self::depth(count as u64, room)).map(round).collect::<Result<_, _>>()?,
            remembered: 0,
        })
    }

    pub fn bytes(count: u64, room: u64) -> u64 {
        Self::depth(count, room) * 16 * count
    }

    fn depth(count: u64, room: u64) -> u64 {
        (room / (16 * count)).clamp(2, DEPTH)
    }

    /// Notes that a round took `before` to `values`, and replaces `values` by a better start.
    pub fn advance(&mut self, before: &[f64], values: &[AtomicValue]) {
        self.rounds.rotate_right(1);
        self.remembered = (self.remembered + 1).min(self.rounds.len());
        let rounds = &mut self.rounds.make_contiguous()[..self.remembered];
        let newest = &mut rounds[0];
        for (index, value) in values.iter().enumerate() {
            newest.result[index] = value.get();
            newest.change[index] = value.get() - before[index];
        }
        rounds[0].products =
            rounds.iter().map(|round| weighted(&round.change, &rounds[0].change)).collect();

        let Some(weights) = weights(rounds) else {
            self.remembered = 1;
            return;
        };
        for (index, value) in values.iter().enumerate() {
            // Mixing differences keeps large weights from amplifying rounding.
            let newest = rounds[0].result[index];
            let shifts = rounds
                .iter()
                .zip(&weights)
                .map(|(round, weight)| weight * (round.result[index] - newest));
            value.set((newest + shifts.sum::<f64>()).clamp(0.0, 1.0));
        }
    }
}

/// The weights, adding up to 1, that make the mix of the rounds' changes shortest.
fn weights(rounds: &[Round]) -> Option<Vec<f64>> {
    let size = rounds.len();
    let product = |a: usize, b: usize| rounds[a.min(b)].products[a.abs_diff(b)];
    // The matrix is positive definite, the more so for its weighted diagonal: no pivoting needed.
    let mut rows: Vec<Vec<f64>> = (0..size)
        .map(|a| {
            (0..size)
                .map(|b| product(a, b) * if a == b { 1.0 + 1e-12 } else { 1.0 })
                .chain([1.0])
                .collect()
        })
        .collect();
    for pivot in 0..size {
        let unit: Vec<f64> = rows[pivot].iter().map(|entry| entry / rows[pivot][pivot]).collect();
        for row in &mut rows {
            let factor = row[pivot];
            row.iter_mut().zip(&unit).for_each(|(entry, unit)| *entry -= factor * unit);
        }
        rows[pivot] = unit;
    }
    let sum: f64 = rows.iter().map(|row| row[size]).sum();
    rows.iter().map(|row| Some(row[size] / sum).filter(|weight| weight.is_finite())).collect()
}
