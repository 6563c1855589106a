//! Solving with a penalty, in repeated sweeps.
//!
//! A farkle raises the count of farkles, so within a block the boards are solved from the highest
//! counts down, once each. Only the penalty looks back, to a board that this sweep has yet to
//! reach, and it reads the value of the last sweep there.

use super::{
    pairs,
    solver::{Scratch, Solver},
    wavefront::Block,
};
use crate::{
    Error,
    acceleration::Acceleration,
    farkle::{Board, Seat, turn::cutoff::TOLERANCE},
    lanes::Lanes,
    values::allocate,
};

/// The sweeps stop once all further ones together would move no value by more than this.
const SETTLED: f64 = 1e-10;

/// A sweep that leaves more than this share of the last one's change is slow.
const SLOW: f64 = 0.4;

const MAX_SWEEPS: usize = 2000;

/// Returns a bound on how far any value is from what the others make it.
pub fn solve(solver: &Solver<'_>) -> Result<f64, Error> {
    // Offers follow from the boards without one in the same sweep, so only those are tracked.
    let values = &solver.values[..solver.layout.fresh_count(2)];
    let resumed = solver.control.resume(values.len(), |index, value| values[index].set(value))?;
    let [swept, mut change] = resumed.unwrap_or_else(|| {
        warm_start(solver);
        [0.0, 1.0]
    });
    let mut before = allocate(values.len(), || 0.0)?;
    let mut acceleration: Option<Acceleration> = None;
    let mut done = 0.05_f64;

    for count in swept as usize + 1..=MAX_SWEEPS {
        before.iter_mut().zip(values).for_each(|(before, value)| *before = value.get());
        let sweep = Sweep { solver, before: &before };
        let (previous, expected) =
            (change, ((change / 15.0).ln() / SETTLED.ln()).clamp(done, 0.99));
        change = solver.pass([done, expected], |block, scratch| sweep.solve_block(block, scratch));
        done = expected;

        let ratio = (change / previous).min(0.999);
        // Acceleration hides how slow a game is, so it goes on until rounding is all that is left.
        let settled = match acceleration {
            Some(_) => (2e-14 * (1.0 + count as f64 / 50.0)).min(SETTLED),
            None => SETTLED * (1.0 - ratio),
        };
        if change <= settled {
            return Ok(change);
        }
        match &mut acceleration {
            Some(acceleration) => acceleration.advance(&before, values),
            None if count > 4 && ratio > SLOW => {
                acceleration = Some(Acceleration::new(values.len())?)
            }
            // An accelerated solve has a history too, so it resumes from before that began.
            None => solver
                .control
                .checkpoint(&[count as f64, change], values.len(), |index| values[index].get()),
        }
    }
    Err(Error::Unsettled(change))
}

/// Starts every board at its value in the game without the penalty.
fn warm_start(solver: &Solver<'_>) {
    if solver.has_known_values {
        return;
    }
    pairs::pass(solver, [0.0, 0.05], 1e-4);
    let Solver { layout, values, .. } = solver;
    let unblemished: Vec<usize> = (0..layout.seat_count())
        .map(|seat| layout.number(Seat { farkles: 0, ..layout.seat(seat) }))
        .collect();
    for (row, mover) in values.chunks(unblemished.len()).zip(&unblemished) {
        for (value, other) in row.iter().zip(&unblemished) {
            value.set(values[mover * unblemished.len() + other].get());
        }
    }
}

struct Sweep<'a> {
    solver: &'a Solver<'a>,
    before: &'a [f64],
}

impl Sweep<'_> {
    /// Returns the largest change.
    fn solve_block(&self, block: &Block, scratch: &mut Scratch) -> f64 {
        let solver = self.solver;
        let sources =
            [0, 1].map(|side| [0, 1, 2].map(|farkles| solver.facing(block, side, farkles)));
        let mut change = 0.0_f64;
        for [mine, theirs] in
            [[2, 2], [2, 1], [1, 2], [2, 0], [1, 1], [0, 2], [1, 0], [0, 1], [0, 0]]
        {
            for (sources, banks) in sources.iter().zip(&mut scratch.banks) {
                let (source, banks) = (&sources[theirs as usize], &mut banks[theirs as usize]);
                let seats = |lane: usize| [source.movers[lane].seat(mine), source.opponents[lane]];
                let farkle = Lanes::from_fn(|lane| 1.0 - self.after_farkle(seats(lane)));
                let chances = solver.solve_turns(
                    source,
                    mine,
                    (farkle, TOLERANCE),
                    banks,
                    &mut scratch.workspace,
                );
                for (lane, chance) in chances.0.into_iter().enumerate() {
                    let index = solver.layout.index(&seats(lane));
                    change = change.max((chance - self.before[index]).abs());
                }
            }
        }
        change
    }

    /// The opponent's chance after the mover's farkle.
    fn after_farkle(&self, seats: [Seat; 2]) -> f64 {
        let Solver { game, layout, values, .. } = self.solver;
        values[layout.index(&game.referee.farkle(&Board::new(seats)).seats)].get()
    }
}
