//! Solving without a penalty, in one pass.
//!
//! Scores never fall, so the only cycle is two farkles in a row: the boards `(a, b)` and `(b, a)`
//! need each other, and otherwise only boards that are already solved. Going once round that
//! cycle is piecewise linear in the value put in, so the secant method closes it in a few steps.
//!
//! Where the sides differ, or badges have uses, a pair has a cycle for each layer.
//!
//! Under Welfare or an exact finish, both players may be content never to bank, and the cycle then closes on a whole
//! range of values. The game that is stopped and shared starts from a half, so the rules' value
//! is the one nearest to that.

use std::sync::{
    Mutex, MutexGuard, PoisonError,
    atomic::{AtomicBool, Ordering::SeqCst},
};

use serde::{Deserialize, Serialize};

use super::{
    solver::{Scratch, Solver},
    wavefront::{Block, HALF},
};
use crate::{
    Error,
    farkle::{
        kernel::Precision,
        rules::{
            settings::{HighStakes, Welfare},
            tail::Tail,
        },
        solve::layout::SideAndUses,
        turn::cutoff::TOLERANCE,
    },
    numeric::sort::StableSort,
    numeric::{
        lanes::{LANES, Lanes},
        memory::AtomicValue,
        wide::Real,
    },
    runtime::checkpoint::{can_be, is_gap, restore},
};

/// How near a pair's values must be to closing their cycle.
const SETTLED: f64 = 5e-12;

/// How closely the edge of a range of solutions is found.
const PINNED: f64 = 1e-10;

/// A cycle is slow where having the move adds less than this share to a player's chance. Its
/// slope must then be measured, and not taken from the last block.
const SLOW: f64 = 1e-3;

/// The distance between two first guesses.
const NUDGE: f64 = 1e-6;

/// Enough steps for bisection alone to run out of digits.
const MAX_STEPS: usize = 120;
const MAX_QUICK_STEPS: usize = 12;

/// Returns a bound on how far any value is from what the others make it.
pub fn solve(solver: &Solver<'_>) -> Result<f64, Error> {
    let mut strips = strips(solver);
    let saved = solver.control.resume(|(saved, values): &(Vec<Mutex<Strip>>, Vec<AtomicValue>)| {
        let is_possible = |(saved, fresh)| lock(saved).can_follow(&lock(fresh), solver);
        saved.len() == strips.len()
            && saved.iter().zip(&strips).all(is_possible)
            && can_be(values, solver.values)
    });
    if let Some(saved) = saved {
        strips = saved.0;
        restore(saved.1, solver.values);
    }
    while pass(solver, [0.0, 1.0], SETTLED, &strips, || solver.control.is_save_due())? {
        solver.control.save(&(&strips, solver.values));
    }
    let largest =
        |gap: fn(&Strip) -> f64| strips.iter().map(|strip| gap(&lock(strip))).fold(0.0, f64::max);
    let (cycle, level) = (largest(|strip| strip.cycle_gap), largest(|strip| strip.level_gap));
    // A level board is read, by the layers with more uses, before it is solved for the last time.
    let gap = if solver.layout.layer_count() > 1 { cycle + 2.0 * level } else { cycle.max(level) };
    if cycle > SETTLED { Err(Error::Unsettled(cycle)) } else { Ok(gap) }
}

/// How far one track of a strip has come.
#[derive(Default, Serialize, Deserialize)]
pub struct Strip {
    /// How many blocks are solved, and the least sum of those that are not.
    blocks: usize,
    next_sum: usize,
    /// By layer.
    trends: Vec<[Trend; LANES]>,
    /// The largest gap between the value that goes into a cycle and the one that comes out.
    cycle_gap: f64,
    /// The same between the two times that a board with level scores is solved, once as each side
    /// of a cycle. Where farkles are likely, this is the larger.
    level_gap: f64,
}

impl Strip {
    fn can_follow(&self, fresh: &Self, solver: &Solver<'_>) -> bool {
        let is_possible =
            |trend: &Trend| (0.0..1.0).contains(&trend.slope) && is_gap(trend.miss.abs());
        self.blocks <= self.next_sum
            && self.next_sum <= 2 * solver.seat_scores.len()
            && self.trends.len() == fresh.trends.len()
            && self.trends.iter().flatten().all(is_possible)
            && [self.cycle_gap, self.level_gap].into_iter().all(is_gap)
    }
}

/// Every track of every strip, before its first block.
pub fn strips(solver: &Solver<'_>) -> Vec<Mutex<Strip>> {
    let tracks = solver.wavefront.tracks;
    let trends = vec![[Trend::default(); LANES]; solver.layout.layer_count() / tracks];
    let strip = |_| Mutex::new(Strip { trends: trends.clone(), ..Strip::default() });
    (0..solver.wavefront.strips() * tracks).map(strip).collect()
}

fn lock(strip: &Mutex<Strip>) -> MutexGuard<'_, Strip> {
    strip.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Closes the cycles that are left in `strips` to within `settled`. It begins no further block
/// once it `should_pause`, and returns whether it did pause.
pub fn pass(
    solver: &Solver<'_>,
    progress: [f64; 2],
    settled: f64,
    strips: &[Mutex<Strip>],
    should_pause: impl Fn() -> bool + Sync,
) -> Result<bool, Error> {
    let is_paused = AtomicBool::new(false);
    let done = strips.iter().map(|strip| lock(strip).blocks).sum();
    solver.pass(progress, done, |block, scratch| {
        let mut strip = lock(&strips[block.strip * solver.wavefront.tracks + block.track]);
        let (sum, layers) = (block.pairs[0][0] + block.pairs[0][1], strip.trends.len());
        if sum < strip.next_sum || is_paused.load(SeqCst) {
            return None;
        }
        let (mut cycle, mut at_level) = (strip.cycle_gap, Vec::new());
        // What the trends failed to foresee with one number of uses, they miss with the next too.
        let mut surprises = [Lanes::ZERO; 2];
        for (number, trends) in strip.trends.iter_mut().enumerate() {
            let layer = solver.layout.layer(block.track * layers + number);
            let hints = (trends, &mut surprises[layer.side]);
            let (gap, results) = solve_cycles(solver, block, layer, scratch, hints, settled);
            cycle = cycle.max(gap);
            let boards = [layer, layer.passed()].map(|layer| solver.layout.layer_number(layer));
            for lane in (0..LANES).filter(|&lane| block.pairs[lane][0] == block.pairs[lane][1]) {
                at_level.extend([0, 1].map(|side| (boards[side], lane, results[side].0[lane])));
            }
        }
        at_level.stable_sort_by_key(|&(board, lane, _)| (board, lane));
        for [once, twice] in at_level.array_windows().filter(|[a, b]| (a.0, a.1) == (b.0, b.1)) {
            strip.level_gap = strip.level_gap.max((once.2 - twice.2).abs());
        }
        (strip.blocks, strip.next_sum, strip.cycle_gap) = (strip.blocks + 1, sum + 1, cycle);
        is_paused.fetch_or(should_pause(), SeqCst);
        Some(cycle)
    })?;
    Ok(is_paused.into_inner())
}

/// What one lane found in the last block of its strip, which is nearly what it will find next.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Trend {
    slope: f64,
    /// How far the value was from its guess.
    miss: f64,
}

/// Closes the cycles in which the upper seat score moves in `layer`. Returns the largest gap that is
/// left, and the chances of both sides.
fn solve_cycles(
    solver: &Solver<'_>,
    block: &Block,
    layer: SideAndUses,
    scratch: &mut Scratch,
    (trends, surprise): (&mut [Trend; LANES], &mut Lanes),
    settled: f64,
) -> (f64, [Lanes; 2]) {
    let value = |mover: usize, other: usize| {
        let seats = [mover, other].map(|seat_score| solver.seat_scores[seat_score].seat(0));
        &solver.values[solver.layout.pair(layer.passed(), seats)]
    };
    // Values are smooth enough for three solved neighbours to place the fourth.
    let guess = |[u, v]: [usize; 2]| match u {
        0 => value(v.saturating_sub(1), 0).get(),
        _ => value(v - 1, u).get() + value(v, u - 1).get() - value(v - 1, u - 1).get(),
    };
    let guesses = block.pairs.map(guess);
    let referee = &solver.game.referee;
    let can_stall = referee.can_stall();
    // An overshoot that leaves the scores as they are cycles too. Under Welfare, one does so
    // only against a player who is one step short.
    let overshoots_cycle = matches!(referee.tail(referee.first_seat()), Tail::Forced(_))
        && (block.strip == 0 || referee.welfare == Welfare::Off);
    // So does a small bank in a quick table, which lands partly on the rung that it left.
    let is_quick = solver.layout.ladder.is_some();
    // Spare lanes try a second guess, which gives the slope a round sooner.
    let has_twins = block.is_doubled && !can_stall && !is_quick;
    let mut roots: [Root; LANES] = std::array::from_fn(|lane| {
        let trend = trends[block.pairs[lane][0] % LANES];
        let nudge = if has_twins && lane >= HALF { NUDGE } else { 0.0 };
        Root::new(guesses[lane] + trend.miss + surprise.0[lane] + nudge, trend.slope)
    });
    let sources =
        [0, 1].map(|side| solver.payoffs([layer, layer.passed()][side], &block.sides()[side], 0));
    scratch.clear_banks();

    let precision = Precision {
        tolerance: TOLERANCE * (settled / SETTLED),
        // Rounding would hide a stall.
        is_rough: settled > SETTLED && !can_stall,
    };
    // Goes once round each cycle, from the second side's chance back to it, and stores both sides.
    let mut go_round = |guess: Lanes| {
        if overshoots_cycle || is_quick {
            block.pairs.iter().zip(guess.0).for_each(|(&[u, v], guess)| value(v, u).set(guess));
            scratch.clear_banks();
        }
        let mut theirs = guess;
        [0, 1].map(|side| {
            let payoffs = (theirs.map(|chance| 1.0 - chance), precision);
            theirs = solver.solve_turns(&sources[side], 0, payoffs, side, scratch);
            theirs
        })
    };

    let (mut guess, mut results) = (Lanes::splat(0.5), [Lanes::splat(0.5); 2]);
    if is_quick && referee.high_stakes != HighStakes::Off {
        // The offers are in the cycle too, and need a round to come near.
        for (&[u, v], root) in block.pairs.iter().zip(&roots) {
            let seats = [v, u].map(|seat_score| solver.seat_scores[seat_score].seat(0));
            solver.offers(layer.passed(), seats).for_each(|offer| offer.set(root.guess));
        }
        go_round(Lanes::from_fn(|lane| roots[lane].guess));
    }
    for step in 0..if is_quick { MAX_QUICK_STEPS } else { MAX_STEPS } {
        guess = Lanes::from_fn(|lane| roots[lane].guess);
        results = go_round(guess);
        if has_twins && step == 0 {
            for (root, twin) in roots.iter_mut().zip((HALF..LANES).chain(0..HALF)) {
                root.previous = Some([guess.0[twin], results[1].0[twin]]);
            }
        }
        let moved = roots.iter_mut().enumerate().map(|(lane, root)| {
            // Having the move is worth little where play seldom leaves the cycle.
            let [first, second] = results.map(|side| side.0[lane]);
            let worth = (first + second - 1.0).abs() / first.min(second);
            let is_slow = can_stall && settled == SETTLED && worth < SLOW;
            root.improve(second, settled, is_slow)
        });
        if moved.filter(|&moved| moved).count() == 0 {
            break;
        }
    }
    if is_quick && !can_stall {
        // The last step is taken on trust, which mostly saves a round. Each side has half the slope.
        for (lane, (root, [u, v])) in roots.iter_mut().zip(block.pairs).enumerate() {
            let step = (results[1].0[lane] - guess.0[lane]) / (1.0 - root.slope);
            let (step, seats) =
                (step.clamp(-settled, settled), [u, v].map(|at| solver.seat_scores[at].seat(0)));
            root.guess = (results[1].0[lane] + root.slope * step).clamp(0.0, 1.0);
            let first = results[0].0[lane] - root.slope.sqrt() * step;
            solver.values[solver.layout.pair(layer, seats)].set(first.clamp(0.0, 1.0));
            value(v, u).set(root.guess);
        }
    }
    *surprise = Lanes::from_fn(|lane| {
        roots[lane].guess - guesses[lane] - trends[block.pairs[lane][0] % LANES].miss
    });
    for ((root, guess), [upper, _]) in roots.iter().zip(guesses).zip(block.pairs) {
        trends[upper % LANES] = Trend { slope: root.slope, miss: root.guess - guess };
    }

    // A player who banks at all gains by having the move, so the two chances add up to more than 1.
    let may_stall: [bool; LANES] = std::array::from_fn(|lane| {
        let [first, second] = results.map(|side| side.0[lane]);
        can_stall
            && (first + second - 1.0).abs() <= 4.0 * settled
            && first.min(second) > 20.0 * settled
    });
    if may_stall.contains(&true) {
        guess = nearest_to_half(guess, may_stall, |guess| go_round(guess)[1]);
        results = go_round(guess);
    }
    (results[1].distance(&guess), results)
}

/// Moves the chosen lanes' fixed points of `go_round` to those that are nearest to a half.
fn nearest_to_half(
    mut fixed: Lanes,
    chosen: [bool; LANES],
    mut go_round: impl FnMut(Lanes) -> Lanes,
) -> Lanes {
    let mut short = Lanes::from_fn(|lane| if chosen[lane] { 0.5 } else { fixed.0[lane] });
    for step in 0.. {
        // The answer is nearly always a half, or the point that was found; bisection is the rest.
        let trial = short.zip(&fixed, |short, fixed| match step {
            0 => short,
            1 => fixed + (short - fixed).clamp(-PINNED / 2.0, PINNED / 2.0),
            _ => short.midpoint(fixed),
        });
        let result = go_round(trial);
        for lane in 0..LANES {
            let moves_on =
                (result.0[lane] - trial.0[lane]) * (fixed.0[lane] - 0.5).signum() > f64::ROUNDING;
            (if moves_on { &mut short } else { &mut fixed }).0[lane] = trial.0[lane];
        }
        if short.distance(&fixed) <= PINNED {
            break;
        }
    }
    fixed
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
    fn improve(&mut self, result: f64, settled: f64, is_slow: bool) -> bool {
        let gap = result - self.guess;
        if is_slow && self.previous.is_none() && gap.abs() > 1e-15 {
            self.previous = Some([self.guess, result]);
            self.guess = (result + PINNED.copysign(gap)).clamp(0.0, 1.0);
            return true;
        }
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
