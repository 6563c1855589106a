//! Solving without a penalty, in one pass.
//!
//! Scores never fall, so the only cycle is two farkles in a row: the boards `(a, b)` and `(b, a)`
//! need each other, and otherwise only boards that are already solved. Going once round that
//! cycle is piecewise linear in the value put in, so the secant method closes it in a few steps.

use std::sync::{Mutex, PoisonError};

use super::{
    solver::{Scratch, Solver},
    wavefront::Block,
};
use crate::{
    Error,
    farkle::turn::{cutoff::TOLERANCE, kernel::Batch},
    lanes::{LANES, Lanes},
};

/// How near a pair's values must be to closing their cycle.
const SETTLED: f64 = 5e-12;

/// Enough steps for bisection alone to run out of digits.
const MAX_STEPS: usize = 120;

/// Returns a bound on how far any value is from what the others make it.
pub fn solve(solver: &Solver<'_>) -> Result<f64, Error> {
    let gap = pass(solver, [0.0, 1.0], SETTLED);
    if gap > SETTLED { Err(Error::Unsettled(gap)) } else { Ok(gap) }
}

/// Closes every cycle to within `settled`, and returns the largest gap that is left.
pub fn pass(solver: &Solver<'_>, progress: [f64; 2], settled: f64) -> f64 {
    // A block's slopes are nearly those of the last block in its strip.
    let slopes: Vec<_> = (0..solver.wavefront.strips()).map(|_| Mutex::new([0.0; LANES])).collect();
    solver.pass(progress, |block, scratch| {
        let mut slopes = slopes[block.strip].lock().unwrap_or_else(PoisonError::into_inner);
        solve_block(solver, block, scratch, &mut slopes, settled)
    })
}

fn solve_block(
    solver: &Solver<'_>,
    block: &Block,
    scratch: &mut Scratch,
    slopes: &mut [f64; LANES],
    settled: f64,
) -> f64 {
    let value = |mover: usize, other: usize| {
        let seats = [mover, other].map(|rung| solver.rungs[rung].seat(0));
        &solver.values[solver.layout.index(&seats)]
    };
    // Values are smooth enough for three solved neighbours to place the fourth.
    let guess = |[u, v]: [usize; 2]| match u {
        0 => value(v.saturating_sub(1), 0).get(),
        _ => value(v - 1, u).get() + value(v, u - 1).get() - value(v - 1, u - 1).get(),
    };
    let mut roots: [Root; LANES] =
        std::array::from_fn(|lane| Root::new(guess(block.pairs[lane]), slopes[lane]));
    let sources = [0, 1].map(|side| solver.facing(block, side, 0));

    let tolerance = TOLERANCE * (settled / SETTLED);
    let mut gap = 0.0;
    for _ in 0..MAX_STEPS {
        let mut theirs = Lanes::from_fn(|lane| roots[lane].guess);
        for (side, source) in sources.iter().enumerate() {
            let farkle = theirs.map(|chance| 1.0 - chance);
            let batch = Batch { source, banks: &mut scratch.banks[side][0], farkle, tolerance };
            theirs = solver.kernel.solve(batch, &mut scratch.workspace);
            for (pair, chance) in block.pairs.iter().zip(theirs.0) {
                value(pair[side], pair[1 - side]).set(chance);
            }
        }
        gap = roots
            .iter()
            .zip(theirs.0)
            .map(|(root, result)| (result - root.guess).abs())
            .fold(0.0, f64::max);
        let unsettled =
            roots.iter_mut().zip(theirs.0).map(|(root, result)| root.improve(result, settled));
        if unsettled.filter(|&moved| moved).count() == 0 {
            break;
        }
    }
    *slopes = roots.map(|root| root.slope);
    gap
}

/// The search for the fixed point of a rising function whose slope is at most 1.
struct Root {
    guess: f64,
    slope: f64,
    bracket: [f64; 2],
    /// The previous guess and its result.
    previous: Option<[f64; 2]>,
}

impl Root {
    fn new(guess: f64, slope: f64) -> Self {
        Self { guess: guess.clamp(0.0, 1.0), slope, bracket: [0.0, 1.0], previous: None }
    }

    /// Takes the function's value at the guess. Returns whether the guess had to move.
    fn improve(&mut self, result: f64, settled: f64) -> bool {
        let gap = result - self.guess;
        if let Some([guess, before]) =
            self.previous.filter(|[guess, _]| (self.guess - guess).abs() > 1e-12)
        {
            self.slope = ((result - before) / (self.guess - guess)).clamp(0.0, 1.0 - 1e-9);
        }
        // Where the slope is near 1, a small gap can hide a large error.
        if gap.abs() <= (settled * (1.0 - self.slope)).max(1e-15) {
            return false;
        }
        self.previous = Some([self.guess, result]);
        // The fixed point lies at or beyond the result.
        self.bracket[usize::from(gap < 0.0)] = result;
        let [low, high] = self.bracket;
        let secant = self.guess + gap / (1.0 - self.slope);
        let is_inside = (low - 1e-15..=high + 1e-15).contains(&secant);
        self.guess = if is_inside { secant } else { low.midpoint(high) };
        true
    }
}
