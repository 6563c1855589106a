//! Solving with a penalty, in repeated sweeps.
//!
//! A farkle raises the count of farkles, so within a block the boards are solved from the highest
//! counts down, once each. Only the penalty looks back, to a board that this sweep has yet to
//! reach, and it reads the value of the last sweep there.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{
    pairs,
    slopes::Slopes,
    solver::{FARKLES, Scratch, Solver},
    wavefront::{Block, HALF},
};
use crate::{
    Error,
    farkle::{
        Farkle,
        kernel::Precision,
        rules::referee::Seat,
        solve::layout::{Layout, SideAndUses},
        turn::cutoff::TOLERANCE,
    },
    numeric::{
        acceleration::Acceleration,
        lanes::Lanes,
        memory::{AtomicValue, allocate},
    },
    runtime::checkpoint::{can_be, is_gap, restore},
};

/// The sweeps stop once all further ones together would move no value by more than this.
const SETTLED: f64 = 1e-10;

/// A sweep that leaves more than this share of the last one's change is slow.
const SLOW: f64 = 0.4;

const MAX_SWEEPS: usize = 2000;

/// How near the warm start comes to the game without the penalty.
const WARM: f64 = 1e-4;

/// The first sweeps note how turns end, for the model. Play hardly changes after them.
const MODELLED_SWEEPS: usize = 2;

/// The model does not follow a turn to where it comes less often than this.
const RARE: f64 = 1e-4;

/// The sweeps that are done, the largest change in the last, the values, and the model's chances.
type Saved = (usize, f64, Vec<AtomicValue>, Vec<AtomicU32>);

/// Returns a bound on how far any value is from what the others make it.
pub fn solve(solver: &Solver<'_>) -> Result<f64, Error> {
    // Offers follow from the boards without one in the same sweep, so only those are tracked.
    let values = &solver.values[..solver.layout.fresh_count(2)];
    let saved = solver.control.resume(|(swept, change, saved, chances): &Saved| {
        (*swept < MAX_SWEEPS && is_gap(*change) && can_be(saved, values))
            && chances.len() as u64 == Slopes::count(solver.game, solver.layout)
            && chances
                .iter()
                .all(|bits| (0.0..=1.001).contains(&f32::from_bits(bits.load(Relaxed))))
    });
    let (mut swept, mut change, mut chances) = (0, 1.0, None);
    if let Some(saved) = saved {
        restore(saved.2, values);
        (swept, change, chances) = (saved.0, saved.1, Some(saved.3));
    } else if !solver.has_known_values {
        warm_start(solver, WARM, 0.05)?;
    }
    let mut slopes = Some(Slopes::new(solver.game, solver.layout, chances)?)
        .filter(|slopes| !slopes.chances.is_empty());
    let mut before = allocate(values.len(), || 0.0)?;
    let mut acceleration: Option<Acceleration> = None;
    let mut done = 0.05_f64;
    // In any later one, the rounding of single precision would cost a further sweep. The model
    // knows no offers, so with those the second sweep is still far from right.
    let rough_sweeps = 1 + usize::from(solver.game.referee.banks_differ_by_dice());

    for count in swept + 1..=MAX_SWEEPS {
        before.iter_mut().zip(values).for_each(|(before, value)| *before = value.get());
        // Early sweeps are rough anyway, so they can cut turns off sooner.
        let precision = match acceleration {
            None => Precision {
                tolerance: (change * 1e-8).max(TOLERANCE),
                is_rough: count <= rough_sweeps,
            },
            Some(_) => Precision::FULL,
        };
        let model = slopes.as_ref().filter(|_| count <= MODELLED_SWEEPS);
        let sweep = Sweep { solver, before: &before, precision, model };
        let (previous, expected) =
            (change, ((change / 1000.0).ln() / SETTLED.ln()).clamp(done, 0.99));
        change = sweep.run([done, expected])?;
        done = expected;

        let ratio = (change / previous).min(0.999);
        // Acceleration hides how slow a game is, so it goes on until rounding is all that is left.
        let settled = match acceleration {
            Some(_) => (2e-14 * (1.0 + count as f64 / 50.0)).min(SETTLED),
            None => SETTLED * (1.0 - ratio),
        };
        if change <= settled && precision == Precision::FULL {
            return Ok(change);
        }
        if let Some(acceleration) = &mut acceleration {
            // Its history is not saved, so a resumed solve goes back to before it began.
            acceleration.advance(&before, values);
        } else if count > 4 && ratio > SLOW {
            slopes = None;
            acceleration = Some(Acceleration::new(
                values.len(),
                room_to_accelerate(solver.game, solver.layout),
            )?);
        } else {
            if let Some(slopes) = &slopes {
                slopes.correct(solver, &before, change)?;
            }
            let chances = slopes.as_ref().map_or(&[][..], |slopes| &slopes.chances);
            solver.control.checkpoint(&(count, change, values, chances));
        }
    }
    Err(Error::Unsettled(change))
}

/// The memory that acceleration may take. Where one keep can win the penalty back, it is seldom
/// needed, and has only what the model gives up.
pub fn room_to_accelerate(game: &Farkle, layout: &Layout) -> u64 {
    let is_mild =
        game.models().iter().all(|model| game.referee.penalty as usize <= model.hands.most_gain);
    match is_mild && !game.referee.can_stall() {
        true => Slopes::bytes(game, layout).max(24 << 20),
        false => 128 << 20,
    }
}

/// Starts every board at its value in the game without the penalty.
pub fn warm_start(solver: &Solver<'_>, settled: f64, progress: f64) -> Result<(), Error> {
    pairs::pass(solver, [0.0, progress], settled, &pairs::strips(solver), || false)?;
    let Solver { layout, values, .. } = solver;
    let unblemished: Vec<usize> = (0..layout.seat_count())
        .map(|seat| layout.number(Seat { farkles: 0, ..layout.seat(seat) }))
        .collect();
    for layer in values[..layout.fresh_count(2)].chunks(unblemished.len().pow(2)) {
        for (row, mover) in layer.chunks(unblemished.len()).zip(&unblemished) {
            for (value, other) in row.iter().zip(&unblemished) {
                value.set(layer[mover * unblemished.len() + other].get());
            }
        }
    }
    Ok(())
}

pub struct Sweep<'a> {
    pub solver: &'a Solver<'a>,
    pub before: &'a [f64],
    pub precision: Precision,
    /// Where to note how the turns end, if anywhere.
    pub model: Option<&'a Slopes>,
}

impl Sweep<'_> {
    /// Returns the largest change.
    pub fn run(&self, progress: [f64; 2]) -> Result<f64, Error> {
        let layout = self.solver.layout;
        self.solver.pass(progress, 0, |block, scratch| {
            let layers = (0..layout.layer_count()).map(|number| layout.layer(number));
            Some(layers.map(|layer| self.solve_block(block, layer, scratch)).fold(0.0, f64::max))
        })
    }

    /// Solves the boards on which the upper seat score moves in `layer`, and those that they pass to.
    /// Returns the largest change.
    fn solve_block(&self, block: &Block, layer: SideAndUses, scratch: &mut Scratch) -> f64 {
        let (solver, layers) = (self.solver, [layer, layer.passed()]);
        // The sides do not need each other at the same counts, so spare lanes can take the second.
        let is_shared = block.is_doubled && solver.layout.layer_count() == 1;
        let (mut sides, count) = (block.sides(), if is_shared { 1 } else { 2 });
        if let (true, [first, second]) = (is_shared, &mut sides) {
            first[HALF..].copy_from_slice(&second[HALF..]);
        }
        let sources = [0, 1].map(|side| {
            [0, 1, 2].map(|farkles| solver.payoffs(layers[side], &sides[side], farkles))
        });
        // No penalty leaves a higher score. An overshoot can, and a ladder reads the rung above too.
        let referee = &solver.game.referee;
        let last_read = match referee.can_stall() || solver.layout.ladder.is_some() {
            true => referee.target,
            false => referee.penalised(referee.target - 1),
        };
        scratch.clear_banks();
        let mut change = 0.0_f64;
        for ([mine, theirs], side) in
            FARKLES.into_iter().flat_map(|counts| (0..count).map(move |side| (counts, side)))
        {
            let source = &sources[side][theirs as usize];
            let seats = |lane: usize| [source.movers[lane].seat(mine), source.opponents[lane]];
            let farkle = Lanes::from_fn(|lane| 1.0 - self.after_farkle(source.layer, seats(lane)));
            let chances = solver.solve_turns(source, mine, (farkle, self.precision), side, scratch);
            // A penalty resets the count, so only these boards were read before they were solved.
            if theirs == 0 {
                let before =
                    Lanes::from_fn(|lane| match source.opponents[lane].score > last_read {
                        true => chances.0[lane],
                        false => self.before[solver.layout.pair(source.layer, seats(lane))],
                    });
                change = change.max(chances.distance(&before));
                if let Some(model) = self.model {
                    let (kernel, banks) = (solver.kernel(source.layer), &scratch.banks[side][0]);
                    scratch.endings.find(
                        kernel,
                        &scratch.workspace,
                        banks,
                        kernel.model.hands.fresh,
                        RARE,
                    );
                    model.record(solver, source, mine, &scratch.endings);
                }
            }
        }
        change
    }

    /// The opponent's chance after the mover's farkle.
    fn after_farkle(&self, layer: SideAndUses, [mover, opponent]: [Seat; 2]) -> f64 {
        let Solver { game, columns, layout, .. } = self.solver;
        let seats = [opponent, game.referee.farkled(mover)];
        // At the floor a penalty stays in its block. Level scores are solved once for each side
        // to move, and the model takes it that both times read the last sweep.
        match game.referee.penalty_due(mover) == Some(0) && layout.ladder.is_none() {
            true => self.before[layout.pair(layer.passed(), seats)],
            false => columns.value(layer.passed(), seats, None),
        }
    }
}
