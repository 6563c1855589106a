//! Everyone's chances under fixed play: a sparse linear system, solved by BiCGSTAB.
//!
//! One turn, `M`, also turns the seats, which scatters its eigenvalues round the origin. A whole
//! round, `Mⁿ`, puts them back near the real line, where the method is fast. So the system solved
//! is `(1 − Mⁿ) y = r`, and the correction is `(1 + M + … + Mⁿ⁻¹) y`.

use rayon::prelude::*;

use super::outcomes::ByOutcome;
use crate::{Error, values::allocate};

/// Positions to a task.
const CHUNK: usize = 256;

/// The caller checks the result and calls again, so giving up only restarts the method.
const MAX_STEPS: usize = 1000;

/// One position's turn.
pub struct Row {
    pub chances: ByOutcome<f64>,
    /// The position that each score leads to; one past the last for those already solved.
    pub links: ByOutcome<u32>,
}

/// Adds to `values` what removes `residuals`, to within `tolerance`.
pub fn correct(
    rows: &[Row],
    residuals: &[f64],
    tolerance: f64,
    values: &mut [f64],
) -> Result<(), Error> {
    let players = values.len() / rows.len();
    // The extra position stays 0: what is already solved needs no correction.
    let vector = || allocate(values.len() + players, || 0.0);
    let [mut y, mut r, mut p, mut v, mut t, mut spare] =
        [vector()?, vector()?, vector()?, vector()?, vector()?, vector()?];
    let apply = |x: &[f64], into: &mut Vec<f64>, spare: &mut Vec<f64>| {
        turn(rows, x, into);
        for _ in 1..players {
            turn(rows, into, spare);
            std::mem::swap(into, spare);
        }
        into.iter_mut().zip(x).for_each(|(into, x)| *into = x - *into);
    };

    r[..residuals.len()].copy_from_slice(residuals);
    let (mut rho, mut alpha, mut omega) = (1.0, 1.0, 1.0);
    for _ in 0..MAX_STEPS {
        let next_rho = dot(residuals, &r);
        let beta = next_rho / rho * alpha / omega;
        rho = next_rho;
        p.iter_mut().zip(&r).zip(&v).for_each(|((p, r), v)| *p = r + beta * (*p - omega * v));
        apply(&p, &mut v, &mut spare);
        alpha = rho / dot(residuals, &v);
        if !alpha.is_normal() || advance(alpha, &p, &v, &mut y, &mut r) <= tolerance {
            break;
        }
        apply(&r, &mut t, &mut spare);
        omega = dot(&t, &r) / dot(&t, &t);
        spare.copy_from_slice(&r);
        if !omega.is_normal() || advance(omega, &spare, &t, &mut y, &mut r) <= tolerance {
            break;
        }
    }

    for _ in 0..players {
        values.iter_mut().zip(&y).for_each(|(value, y)| *value += y);
        turn(rows, &y, &mut spare);
        std::mem::swap(&mut y, &mut spare);
    }
    Ok(())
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
        crate::lanes::larger(residual.abs(), largest)
    })
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    crate::verify::weighted(a, b)
}

/// Takes every seat's numbers one turn back.
fn turn(rows: &[Row], after: &[f64], before: &mut [f64]) {
    fn among<const N: usize>(rows: &[Row], after: &[f64], before: &mut [f64]) {
        let (after, before) = (after.as_chunks::<N>().0, before.as_chunks_mut::<N>().0);
        before.par_chunks_mut(CHUNK).zip(rows.par_chunks(CHUNK)).for_each(|(before, rows)| {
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
