//! Solving a three-player table, from the highest sum of scores down.
//!
//! Without a penalty that takes one pass, a cycle at a time. With one, that pass is the start,
//! and sweeps follow. Where those stop settling, the play is fixed as it stands, and further
//! sweeps find everyone's chances under it. A quick table stops after a few sweeps.

use serde::{Deserialize, Serialize};

use super::{
    table::Numbering,
    turns::{TurnBatch, chances_at},
};
use crate::{
    Accuracy, Control, Error,
    farkle::{
        Farkle,
        kernel::Kernel,
        solve::last_round::LastRound,
        turn::{cutoff, evaluator::BoardEvaluator},
    },
    numeric::{
        lanes::LANES,
        memory::{AtomicValue, allocate},
    },
    runtime::{
        checkpoint::{is_chance, is_gap},
        parallel,
    },
};

/// The sweeps stop once all further ones together would move no value by more than this.
const SETTLED: f64 = 1e-10;

const MAX_SWEEPS: usize = 1000;

/// Those of a quick table stop at a change of this, or after so many.
const ROUGHLY_SETTLED: f64 = 2e-2;
const MAX_ROUGH_SWEEPS: usize = 8;

/// Runs of closings between two chances to save.
const RUNS_A_STEP: usize = 32;

/// What a pass over the boards does. They come in this order.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Pass {
    #[default]
    Cycles,
    Sweep,
    FixedSweep,
    FindGain,
}

/// Where a solve stands.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Progress {
    kind: Pass,
    passes: usize,
    /// Closings come first, then one step for each sum of seat score numbers.
    step: usize,
    /// What this pass has found so far: the largest change, or the largest gain.
    largest: f64,
    /// The largest change in the pass before.
    change: f64,
}

impl Progress {
    /// How many steps of this pass solve closings, and how many it has in all.
    fn steps(self, numbering: &Numbering) -> [usize; 2] {
        let has_closings = self.kind == Pass::Cycles && numbering.leads > 0;
        let closing_steps = if has_closings { numbering.runs().div_ceil(RUNS_A_STEP) } else { 0 };
        [closing_steps, closing_steps + 3 * numbering.seat_scores.len() - 2]
    }

    /// Whether a solve can come to stand here.
    fn is_possible(self, numbering: &Numbering, has_sweeps: bool) -> bool {
        let is_first = self.kind == Pass::Cycles;
        (is_first == (self.passes == 0) && (is_first || has_sweeps))
            && (is_first || self.kind == Pass::Sweep || !numbering.is_quick())
            && (self.passes < MAX_SWEEPS && self.step <= self.steps(numbering)[1])
            && (is_gap(self.largest) && is_gap(self.change))
    }
}

pub struct Solver<'a> {
    pub game: &'a Farkle,
    pub numbering: &'a Numbering,
    pub kernel: Kernel<'a>,
    control: &'a Control,
    /// The values, and where exact ones need sweeps, a copy of them that fixed play is chosen by.
    pub slots: &'a [AtomicValue],
    /// Whether the boards with everyone on the board came solved.
    has_known_values: bool,
}

/// Solves every board of `numbering`, given those of a narrower one if they are `known`.
pub fn solve(
    game: &Farkle,
    numbering: &Numbering,
    known: Option<(&Numbering, &[f64])>,
    control: &Control,
) -> Result<(Vec<f64>, Accuracy), Error> {
    let count = 2 * numbering.boards();
    let has_sweeps = game.referee.scores_can_fall();
    let length = if has_sweeps && !numbering.is_quick() { 2 * count } else { count };
    let saved = control.resume(|(at, slots): &(Progress, Vec<AtomicValue>)| {
        at.is_possible(numbering, has_sweeps)
            && slots.len() == length
            && slots.iter().map(AtomicValue::get).all(is_chance)
    });
    let (at, mut slots) = match saved {
        Some(saved) => saved,
        None => (
            Progress { change: 1.0, ..Progress::default() },
            allocate(length, || AtomicValue::new(0.0))?,
        ),
    };
    if let Some((narrower, known)) = known {
        let fresh = narrower.run_start(0);
        for (place, pair) in
            known.chunks(2).enumerate().take(narrower.run_start(narrower.free_runs()))
        {
            let place = match place.checked_sub(fresh) {
                None => numbering.layout.index(&narrower.board(place).seats),
                Some(closing) => numbering.run_start(0) + closing,
            };
            slots[2 * place..].iter().zip(pair).for_each(|(slot, &value)| slot.set(value));
        }
    }
    let kernel = Kernel::new(game.common_model(), control);
    let solver = Solver {
        game,
        numbering,
        kernel,
        control,
        slots: &slots,
        has_known_values: known.is_some(),
    };
    let accuracy = control.run(|| solver.run(at));
    SCRATCH.take();
    let accuracy = accuracy?;
    control.report(1.0);
    slots.truncate(count);
    let accuracy = Accuracy::new(accuracy.gap() + cutoff::COST, accuracy.gain() + cutoff::COST);
    Ok((slots.into_iter().map(|slot| slot.get()).collect(), accuracy))
}

impl Solver<'_> {
    pub fn values(&self) -> &[AtomicValue] {
        &self.slots[..2 * self.numbering.boards()]
    }

    pub fn fixed_values(&self) -> &[AtomicValue] {
        &self.slots[2 * self.numbering.boards()..]
    }

    fn run(&self, mut at: Progress) -> Result<Accuracy, Error> {
        while at.passes < MAX_SWEEPS {
            let found = self.pass(at)?;
            let ratio = (found / at.change).min(0.999);
            let is_settled = found <= SETTLED * (1.0 - ratio);
            let kind = match at.kind {
                Pass::Cycles if !self.game.referee.scores_can_fall() => {
                    return Ok(Accuracy::new(0.0, found));
                }
                Pass::Cycles => {
                    self.copy_to_every_farkle_count();
                    Pass::Sweep
                }
                Pass::Sweep if self.numbering.is_quick() => {
                    if found <= ROUGHLY_SETTLED || at.passes >= MAX_ROUGH_SWEEPS {
                        return Ok(Accuracy::new(found, found));
                    }
                    Pass::Sweep
                }
                Pass::Sweep if is_settled => return Ok(Accuracy::new(2.0 * found, 2.0 * found)),
                // Slow games get longer to settle before their play is taken to be going round.
                Pass::Sweep
                    if at.passes > 3 && ratio > 0.5 && (found < 3e-3 || at.passes > 100) =>
                {
                    self.fixed_values()
                        .iter()
                        .zip(self.values())
                        .for_each(|(fixed, value)| fixed.set(value.get()));
                    Pass::FixedSweep
                }
                Pass::FixedSweep if is_settled => Pass::FindGain,
                Pass::FindGain => return Ok(Accuracy::new(2.0 * at.change, found)),
                kind => kind,
            };
            let change = if at.kind == Pass::Cycles { 1.0 } else { found };
            at = Progress { kind, passes: at.passes + 1, step: 0, largest: 0.0, change };
        }
        Err(Error::Unsettled(at.change))
    }

    /// Finishes a pass from where it stands, and returns what it found.
    fn pass(&self, mut at: Progress) -> Result<f64, Error> {
        let [closing_steps, steps] = at.steps(self.numbering);
        while at.step < steps {
            match at.step.checked_sub(closing_steps) {
                None => self.solve_closings(at.step * RUNS_A_STEP, self.share_done(at))?,
                Some(sum) => at.largest = at.largest.max(self.solve_sum(at.kind, sum)?),
            }
            at.step += 1;
            self.control.checkpoint(&(at, self.slots));
            self.control.proceed(self.share_done(at))?;
        }
        Ok(at.largest)
    }

    fn share_done(&self, at: Progress) -> f64 {
        // Most boards have a middling sum, and the lower ones take longer.
        let done = (at.step as f64 / at.steps(self.numbering)[1] as f64).powf(1.15);
        let done = done * done * (3.0 - 2.0 * done);
        match self.game.referee.scores_can_fall() {
            false => done,
            true if self.numbering.is_quick() => 1.0 - 0.5_f64.powf(at.passes as f64 + done),
            true => 1.0 - 0.87_f64.powf(at.passes as f64 + done),
        }
    }

    pub fn store(&self, place: usize, chances: &[f64]) {
        let (mut own, mut next) = (chances[0], chances[1]);
        // Single precision can round past a certainty.
        if self.numbering.is_quick() {
            own = own.clamp(0.0, 1.0);
            next = next.max(0.0).min(1.0 - own);
        }
        self.slots[2 * place].set(own);
        self.slots[2 * place + 1].set(next);
    }

    fn solve_closings(&self, first: usize, done: f64) -> Result<(), Error> {
        let numbering = self.numbering;
        let least = if self.has_known_values { numbering.free_runs() } else { 0 };
        let solved =
            parallel::try_map(first.max(least)..numbering.runs().min(first + RUNS_A_STEP), |run| {
                let places = numbering.run_start(run)..numbering.run_start(run + 1);
                let mut round = LastRound::new(
                    self.game,
                    &self.kernel,
                    &numbering.board(places.start),
                    numbering.leads as i32,
                );
                for place in places {
                    if place.is_multiple_of(256) {
                        self.control.proceed(done)?;
                    }
                    self.store(place, &round.chances(&numbering.board(place))?);
                }
                Ok(())
            });
        solved.map(drop)
    }

    fn copy_to_every_farkle_count(&self) {
        let layout = &self.numbering.layout;
        parallel::for_each(layout.fresh_count(3), |place| {
            let mut seats = layout.board(3, place).seats;
            seats.iter_mut().for_each(|seat| seat.farkles = 0);
            let clean = layout.index(&seats);
            if clean != place && !(self.has_known_values && seats.iter().all(|seat| seat.on_board))
            {
                self.store(place, &chances_at(self.slots, clean));
            }
        });
    }

    fn solve_sum(&self, kind: Pass, sum: usize) -> Result<f64, Error> {
        let seat_scores = &self.numbering.seat_scores;
        // Of a cycle's three rotations, the one that starts on its lowest number stands for it.
        let mut cycles = Vec::new();
        for u in 0..=sum / 3 {
            let seconds = u.max((sum - u + 1).saturating_sub(seat_scores.len()))
                ..seat_scores.len().min(sum - 2 * u + 1);
            cycles
                .extend(seconds.map(|v| [u, v, sum - u - v]).filter(|&[u, v, w]| u < w || u == v));
        }
        cycles.retain(|cycle| {
            !self.has_known_values
                || cycle.iter().any(|&seat_score| !seat_scores[seat_score].on_board)
        });
        let solve = |turns: &mut [TurnBatch; 3], cycles: &[[usize; 3]]| {
            let block = std::array::from_fn(|lane| cycles[lane.min(cycles.len() - 1)]);
            match kind {
                Pass::Cycles if self.numbering.is_quick() => self.solve_roughly(&block, turns),
                Pass::Cycles => self.solve_cycles(&block, turns),
                _ => self.sweep(&block, kind, &mut turns[0]),
            }
        };
        let solve = |cycles| {
            self.control.check_cancelled()?;
            Ok(SCRATCH.with_borrow_mut(|turns| solve(turns, cycles)))
        };
        Ok(parallel::try_map(cycles.chunks(LANES), solve)?.into_iter().fold(0.0, f64::max))
    }
}

thread_local! {
    /// This memory ends with a pool's threads, and a solve frees the calling thread's.
    static SCRATCH: std::cell::RefCell<[TurnBatch; 3]> = std::cell::RefCell::default();
}
