//! What the mover's turn can lead to.

use super::{
    BySum,
    outcomes::{self, ByOutcome, POINTS},
};
use crate::{Error, seats::BySeat, verify::weighted};

/// Each seat's chance after each of the mover's [`POINTS`].
pub struct Prospects(pub ByOutcome<BySeat<f64>>);

impl Prospects {
    pub fn new(mut after: impl FnMut(i32) -> Result<BySeat<f64>, Error>) -> Result<Self, Error> {
        let mut prospects: ByOutcome<BySeat<f64>> = std::array::from_fn(|_| BySeat::new());
        for (chances, points) in prospects.iter_mut().zip(POINTS) {
            *chances = after(points)?;
        }
        Ok(Self(prospects))
    }

    /// The mover's chance after each score.
    pub fn own(&self) -> ByOutcome<f64> {
        self.0.each_ref().map(|seats| seats[0])
    }

    /// The payoff of each finished sum to one who weighs the seats' chances so.
    pub fn payoffs(&self, weights: &[f64]) -> BySum<f64> {
        outcomes::by_sum(&std::array::from_fn(|outcome| weighted(weights, &self.0[outcome])))
    }

    /// Each seat's chance when the mover's scores come with these chances.
    pub fn expected(&self, outcomes: &ByOutcome<f64>) -> BySeat<f64> {
        let of_seat = |seat: usize| {
            outcomes.iter().zip(&self.0).map(|(chance, after)| chance * after[seat]).sum()
        };
        (0..self.0[0].len()).map(of_seat).collect()
    }
}
