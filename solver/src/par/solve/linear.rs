//! Everyone's chances under fixed play: a sparse linear system, solved by BiCGSTAB.
//!
//! One turn, `M`, also turns the seats, which scatters its eigenvalues round the origin. A whole
//! round, `Mⁿ`, puts them back near the real line, where the method is fast. So the system solved
//! is `(1 − Mⁿ) y = r`, and the correction is `(1 + M + … + Mⁿ⁻¹) y`.

use serde::{Deserialize, Serialize};

use super::{bands::Bands, row::Row};
use crate::{
    Error, MAX_PLAYERS, base::seats::weighted as dot, numeric::memory::allocate, runtime::parallel,
};

/// Positions to a task.
const CHUNK: usize = 256;

/// The caller checks the result and calls again, so giving up only restarts the method.
const MAX_STEPS: usize = 1000;

/// The steps taken, and the method's ρ, α and ω.
#[derive(Serialize, Deserialize)]
struct Scalars {
    steps: usize,
    rho: f64,
    alpha: f64,
    omega: f64,
}

/// The search for what removes some residuals, a step at a time so that it can be saved.
#[derive(Serialize, Deserialize)]
pub struct Correction {
    scalars: Scalars,
    /// The residuals to remove, the method's y, r, p, v and t, and a spare.
    vectors: [Vec<f64>; 7],
    /// For two players, from the first step to the last.
    #[serde(skip)]
    bands: Option<Bands>,
}

impl Correction {
    const START: Scalars = Scalars { steps: 0, rho: 1.0, alpha: 1.0, omega: 1.0 };

    /// Room for a system of up to so many values.
    pub fn new(values: usize) -> Result<Self, Error> {
        // An extra position stays 0: what is already solved needs no correction.
        let mut vectors: [Vec<f64>; 7] = Default::default();
        for vector in &mut vectors {
            *vector = allocate(values + MAX_PLAYERS, || 0.0)?;
        }
        Ok(Self { scalars: Self::START, vectors, bands: None })
    }

    /// Where to put the residuals before the first step.
    pub fn residuals(&mut self) -> &mut [f64] {
        &mut self.vectors[0]
    }

    /// Takes one step. The last one adds to `values` what removes the residuals, to within
    /// `tolerance`, and returns true. Each position's values must add up to 1.
    pub fn step(&mut self, rows: &[Row], tolerance: f64, values: &mut [f64]) -> bool {
        let players = values.len() / rows.len();
        if players == 2 && self.bands.is_none() {
            self.bands = Bands::new(rows);
        }
        // In bands, one of two players stands for both.
        let width = if self.bands.is_some() { 1 } else { players };
        let (count, length) = (rows.len() * width, (rows.len() + 1) * width);
        if self.scalars.steps == 0 && width == 1 {
            let residuals = &mut self.vectors[0];
            (0..count).for_each(|position| residuals[position] = residuals[2 * position]);
        }
        let turn = &mut |after: &[f64], before: &mut [f64]| match &mut self.bands {
            Some(bands) => bands.turn(after, before),
            None => turn(rows, after, before),
        };
        let [residuals, mut y, r, p, v, t, mut spare] =
            self.vectors.each_mut().map(|all| &mut all[..length]);
        let residuals = &residuals[..count];
        let Scalars { steps, rho, alpha, omega } = &mut self.scalars;
        if *steps == 0 {
            [&mut *y, r, p, v, t, spare].into_iter().for_each(|vector| vector.fill(0.0));
            r[..count].copy_from_slice(residuals);
        }
        *steps += 1;

        let next_rho = dot(residuals, r);
        let beta = next_rho / *rho * *alpha / *omega;
        *rho = next_rho;
        p.iter_mut().zip(&*r).zip(&*v).for_each(|((p, r), v)| *p = r + beta * (*p - *omega * v));
        less_a_round(turn, players, p, v, spare);
        *alpha = *rho / dot(residuals, v);
        if alpha.is_normal() && advance(*alpha, p, v, y, r) > tolerance {
            less_a_round(turn, players, r, t, spare);
            *omega = dot(t, r) / dot(t, t);
            spare.copy_from_slice(r);
            if omega.is_normal()
                && advance(*omega, spare, t, y, r) > tolerance
                && *steps < MAX_STEPS
            {
                return false;
            }
        }

        for _ in 0..players {
            for (values, y) in values.chunks_mut(players).zip(y.chunks(width)) {
                let corrections = y.iter().copied().chain([-y[0]]);
                values.iter_mut().zip(corrections).for_each(|(value, y)| *value += y);
            }
            turn(y, spare);
            std::mem::swap(&mut y, &mut spare);
        }
        (self.scalars, self.bands) = (Self::START, None);
        true
    }

    /// Whether a search with room for so many `values` can have saved this.
    pub fn is_possible(&self, values: usize) -> bool {
        let Scalars { steps, rho, alpha, omega } = &self.scalars;
        // The method's numbers have no bound of their own, but their products must stay finite.
        let mut numbers = self.vectors.iter().flatten().chain([rho, alpha, omega]);
        (*steps <= MAX_STEPS && numbers.all(|number| number.abs() <= 1e50))
            && self.vectors.iter().all(|vector| vector.len() == values + MAX_PLAYERS)
    }
}

/// Puts `(1 − Mⁿ) x` in `image`.
fn less_a_round(
    turn: &mut impl FnMut(&[f64], &mut [f64]),
    players: usize,
    x: &[f64],
    image: &mut [f64],
    spare: &mut [f64],
) {
    // The turns alternate between the two, and the last must land in `image`.
    let (mut latest, mut other) = if players % 2 == 1 { (image, spare) } else { (spare, image) };
    turn(x, latest);
    for _ in 1..players {
        turn(latest, other);
        std::mem::swap(&mut latest, &mut other);
    }
    latest.iter_mut().zip(x).for_each(|(image, x)| *image = x - *image);
}

/// Moves the solution `step` along `direction`, whose image is given. Returns the largest residual.
fn advance(
    step: f64,
    direction: &[f64],
    image: &[f64],
    solution: &mut [f64],
    residuals: &mut [f64],
) -> f64 {
    solution
        .iter_mut()
        .zip(direction)
        .for_each(|(solution, direction)| *solution += step * direction);
    residuals.iter_mut().zip(image).fold(0.0, |largest, (residual, image)| {
        *residual -= step * image;
        crate::numeric::lanes::larger(residual.abs(), largest)
    })
}

/// Takes every seat's numbers one turn back.
fn turn(rows: &[Row], after: &[f64], before: &mut [f64]) {
    fn among<const N: usize>(rows: &[Row], after: &[f64], before: &mut [f64]) {
        let (after, before) = (after.as_chunks::<N>().0, before.as_chunks_mut::<N>().0);
        parallel::map(before.chunks_mut(CHUNK).zip(rows.chunks(CHUNK)), |(before, rows)| {
            for (before, row) in before.iter_mut().zip(rows) {
                let mut sums = [0.0; N];
                for (chance, &link) in row.chances.iter().zip(&row.links) {
                    sums.iter_mut()
                        .zip(after[link as usize])
                        .for_each(|(sum, after)| *sum += chance * after);
                }
                *before = std::array::from_fn(|seat| sums[(seat + N - 1) % N]);
            }
        });
    }
    let by_players =
        [among::<2>, among::<3>, among::<4>, among::<5>, among::<6>, among::<7>, among::<8>];
    by_players[after.len() / (rows.len() + 1) - 2](rows, after, before);
}
