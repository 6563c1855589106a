//! Solving a table, stage by stage.
//!
//! A game by rounds never comes back to a position, so one pass solves it. A race or a game of
//! chips wanders for hundreds of turns, and is solved by policy iteration: find everyone's
//! chances under the present play by a linear solve, then improve the play, and repeat.

use rayon::prelude::*;

use super::{
    DICE, Layout, Par, Referee,
    kernel::Kernel,
    layout::{Stage, widest_lead},
    linear::{self, Row},
    outcomes::{self, ByOutcome, POINTS},
    table::Prospects,
};
use crate::{
    Accuracy, Control, Error,
    lanes::LANES,
    values::{Reader, allocate},
    verify::weighted,
};

/// Play that could gain no more than this is left alone.
const SETTLED: f64 = 2e-14;

/// Until this round, a better turn replaces the old one outright.
const PURE_ROUNDS: usize = 10;

/// Three or more players may have no pure equilibrium, and their play is fixed after this round.
const MIXING_ROUNDS: usize = 24;

const MAX_ROUNDS: usize = 200;

struct Solver<'a> {
    game: &'a Par,
    layout: &'a Layout,
    kernel: Kernel,
    control: &'a Control,
}

pub(crate) fn solve(
    game: &Par,
    layout: &Layout,
    control: &Control,
) -> Result<(Vec<f64>, Accuracy), Error> {
    let mut values = allocate(layout.value_count(), || 0.0)?;
    let solver =
        Solver { game, layout, kernel: Kernel::new(&game.rolls, control.vectors), control };
    let accuracy = control.run(|| {
        layout.stages.iter().try_fold(Accuracy::default(), |accuracy, stage| {
            let values = &mut values[..stage.first + stage.positions * stage.players];
            let of_stage = match layout.referee {
                Referee::Rounds { .. } => solver.in_one_pass(stage, values)?,
                _ => solver.by_policy_iteration(stage, values)?,
            };
            solver.report(stage, 1.0);
            Ok(accuracy.or_worse(of_stage))
        })
    })?;
    Ok((values, accuracy))
}

impl Solver<'_> {
    fn report(&self, stage: &Stage, done: f64) {
        let values = stage.first as f64 + done * (stage.positions * stage.players) as f64;
        self.control.report(values / self.layout.value_count() as f64);
    }

    /// The prospects of a batch of positions, and the chances of their scores under best play.
    fn best_turns(
        &self,
        stage: &Stage,
        batch: usize,
        values: &[f64],
    ) -> Result<Vec<(Prospects, ByOutcome<f64>)>, Error> {
        self.kernel.best_turns((batch * LANES..stage.positions).map(|place| {
            self.layout.prospects(&self.layout.board(stage, place), &mut Reader::Memory(values))
        }))
    }

    fn in_one_pass(&self, stage: &Stage, values: &mut [f64]) -> Result<Accuracy, Error> {
        let (earlier, values) = values.split_at_mut(stage.first);
        let hopeless = -(widest_lead(stage.number as u32 + 1, stage.players) as i32);
        let batches =
            values.par_chunks_mut(LANES * stage.players).enumerate().map(|(batch, values)| {
                let mut left_out = 0.0_f64;
                let positions = values.chunks_mut(stage.players).zip(batch * LANES..);
                for ((values, place), (prospects, chances)) in
                    positions.zip(self.best_turns(stage, batch, earlier)?)
                {
                    values.copy_from_slice(&prospects.expected(&chances));
                    let seats = self.layout.board(stage, place).scores.into_iter().zip(&*values);
                    left_out = seats
                        .filter(|&(score, _)| score == hopeless)
                        .fold(left_out, |most, (_, &chance)| most.max(chance));
                }
                Ok(Accuracy::new(left_out, 0.0))
            });
        batches.try_reduce(Accuracy::default, |a, b| Ok(a.or_worse(b)))
    }

    fn by_policy_iteration(&self, stage: &Stage, values: &mut [f64]) -> Result<Accuracy, Error> {
        // Play for points always ends a game, so it is a safe start.
        let for_points = outcomes::spread(&self.game.turn_for_points().chances(DICE, 0));
        let mut rows = allocate(stage.positions, || Row { chances: for_points, links: [0; _] })?;
        rows.par_iter_mut()
            .enumerate()
            .for_each(|(place, row)| row.links = self.links(stage, place));
        let mut changes = allocate(stage.positions, || 0u8)?;
        let mut residuals = allocate(stage.positions * stage.players, || 0.0)?;
        values[stage.first..].fill(1.0 / stage.players as f64);

        let mut gap = 1.0;
        for round in 0..MAX_ROUNDS {
            let may_change = round > 0 && (stage.players == 2 || round < MIXING_ROUNDS);
            let batches = (
                rows.par_chunks_mut(LANES),
                changes.par_chunks_mut(LANES),
                residuals.par_chunks_mut(LANES * stage.players),
            );
            let found =
                batches.into_par_iter().enumerate().map(|(batch, (rows, changes, residuals))| {
                    let mut worst = Accuracy::default();
                    for (lane, (prospects, best)) in
                        self.best_turns(stage, batch, values)?.into_iter().enumerate()
                    {
                        let stored = &values
                            [stage.first + (batch * LANES + lane) * stage.players..]
                            [..stage.players];
                        let own: ByOutcome<f64> =
                            std::array::from_fn(|outcome| prospects.0[outcome][0]);
                        let chances = &mut rows[lane].chances;
                        let gain = weighted(&best, &own) - weighted(chances, &own);
                        if may_change && gain > SETTLED {
                            // Play that keeps changing is mixed in ever smaller shares, so it settles.
                            changes[lane] += u8::from(round >= PURE_ROUNDS && stage.players > 2);
                            let share = 1.0 / f64::from(changes[lane].max(1));
                            chances
                                .iter_mut()
                                .zip(best)
                                .for_each(|(chance, best)| *chance += share * (best - *chance));
                        }
                        let residuals = &mut residuals[lane * stage.players..];
                        for ((residual, expected), stored) in
                            residuals.iter_mut().zip(prospects.expected(chances)).zip(stored)
                        {
                            *residual = expected - stored;
                            worst = worst.or_worse(Accuracy::new(residual.abs(), gain));
                        }
                    }
                    Ok(worst)
                });
            let worst: Accuracy =
                found.try_reduce(Accuracy::default, |a, b| Ok::<_, Error>(a.or_worse(b)))?;
            let is_fixed = round > 0 && !may_change || worst.gain() <= SETTLED;
            if is_fixed && worst.gap() <= SETTLED {
                return Ok(match stage.players {
                    2 => Accuracy::new(worst.gap() + worst.gain(), 0.0),
                    _ => worst,
                });
            }
            gap = worst.gap();
            let tolerance = (gap * 1e-4).max(SETTLED / 8.0);
            linear::correct(&rows, &residuals, tolerance, &mut values[stage.first..])?;
            self.report(stage, 1.0 - 0.85f64.powi(round as i32 + 1));
        }
        Err(Error::Unsettled(gap))
    }

    /// Where in the stage each score leads, or one past its end for a board outside it.
    fn links(&self, stage: &Stage, place: usize) -> ByOutcome<u32> {
        let (referee, board) = (self.layout.referee, self.layout.board(stage, place));
        POINTS.map(|points| {
            let next = referee.after(&board, points);
            let found = referee.shares(&next).is_none().then(|| self.layout.locate(&next));
            found
                .filter(|(found, _)| found.number == stage.number)
                .map_or(stage.positions, |(_, place)| place) as u32
        })
    }
}
