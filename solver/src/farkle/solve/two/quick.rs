//! Solving a quick table: the same passes as for an exact one, on a ladder, and only roughly.

use super::{
    pairs,
    solver::Solver,
    sweeps::{Sweep, warm_start},
};
use crate::{
    Error,
    farkle::{kernel::Precision, rules::referee::Seat},
    numeric::memory::AtomicValue,
};

/// How near a pair's values must be to closing their cycle.
const CLOSED: f64 = 1e-2;

/// The same where play can stall, which a wider gap would hide.
const CLOSED_IN_STALLS: f64 = 3e-4;

/// The sweeps stop once all further ones together would move no value by more than this.
const SETTLED: f64 = 2e-3;

/// Slower games stay a little further from settled.
const MAX_SWEEPS: usize = 40;

pub const PRECISION: Precision = Precision { tolerance: 1e-5, is_rough: true };

pub fn solve(solver: &Solver<'_>) -> Result<(), Error> {
    let closed = if solver.game.referee.can_stall() { CLOSED_IN_STALLS } else { CLOSED };
    if !solver.game.referee.scores_can_fall() {
        return pairs::pass(solver, [0.0, 1.0], closed, &pairs::strips(solver), || false).map(drop);
    }
    if !solver.has_known_values {
        warm_start(solver, closed, 0.1)?;
        copy_offers(solver);
    }
    let (values, mut change, mut done) = (&solver.values[..solver.layout.fresh_count(2)], 0.0, 0.1);
    for _ in 0..MAX_SWEEPS {
        let before = &Vec::from_iter(values.iter().map(AtomicValue::get));
        let (previous, progress) = (change, [done, f64::midpoint(done, 1.0)]);
        change = Sweep { solver, before, precision: PRECISION, model: None }.run(progress)?;
        done = progress[1];
        // Each sweep is taken to leave the same share of the last one's change.
        if change * change <= SETTLED * (previous - change) || change <= SETTLED / 10.0 {
            break;
        }
    }
    Ok(())
}

/// Starts each offer at its value for a mover with no farkles.
fn copy_offers(solver: &Solver<'_>) {
    let layout = solver.layout;
    for index in 0..layout.layer_count() * layout.seat_count() {
        let (layer, mover) =
            (layout.layer(index / layout.seat_count()), layout.seat(index % layout.seat_count()));
        for banker in solver.seat_scores.iter().map(|banker| banker.seat(0)) {
            let known = solver.offers(layer, [Seat { farkles: 0, ..mover }, banker]);
            solver
                .offers(layer, [mover, banker])
                .zip(known)
                .for_each(|(offer, known)| offer.set(known.get()));
        }
    }
}
