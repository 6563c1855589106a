//! Solving a table, tier by tier.
//!
//! A game by rounds never comes back to a position, so one pass solves it. A race or a game of
//! chips or lives can, and is solved by policy iteration: find everyone's
//! chances under the present play by a linear solve, then improve the play, and repeat.

use std::{cell::LazyCell, ops::Range};

use super::{
    falling,
    layout::{Layout, Tier},
    progress::{Cursor, MAX_ROUNDS, Progress},
    row::Row,
};
use crate::{
    Accuracy, Control, Error,
    base::seats::{BySeat, before_passing},
    numeric::lanes::LANES,
    par::{Par, kernel::Kernel, rules::referee::Referee, turn::prospects::OutcomeChances},
    runtime::{parallel, values::Reader},
};

/// Play that could gain no more than this is left alone.
const SETTLED: f64 = 2e-14;

/// Until this round, a better turn replaces the old one outright.
const PURE_ROUNDS: usize = 10;

/// Three or more players may have no pure equilibrium, and their play is fixed after this round.
const MIXING_ROUNDS: usize = 24;

/// Positions between two chances to save: a fraction of a second's work.
const SLICE: usize = 1024 * LANES;

struct Solver<'a> {
    game: &'a Par,
    layout: &'a Layout,
    kernel: Kernel<'a>,
    control: &'a Control,
}

pub(crate) fn solve(
    game: &Par,
    layout: &Layout,
    control: &Control,
) -> Result<(Vec<f64>, Accuracy), Error> {
    let mut progress = Progress::resume(layout, game.outcomes().points.len(), control)?;
    let solver = Solver { game, layout, kernel: Kernel::new(game, control.vectors), control };
    control.run(|| {
        while let Some(tier) = layout.tiers.get(progress.cursor.tier) {
            let of_tier = match layout.referee {
                Referee::Rounds { .. } => solver.in_one_pass(tier, &mut progress)?,
                _ => solver.by_policy_iteration(tier, &mut progress)?,
            };
            solver.proceed(tier, 1.0)?;
            progress.cursor = Cursor {
                tier: tier.number + 1,
                of_earlier_tiers: progress.cursor.of_earlier_tiers.or_worse(of_tier),
                ..Cursor::default()
            };
        }
        Ok(())
    })?;
    Ok((progress.values, progress.cursor.of_earlier_tiers))
}

impl Solver<'_> {
    fn proceed(&self, tier: &Tier, done: f64) -> Result<(), Error> {
        let values = tier.first as f64 + done * (tier.positions * tier.players) as f64;
        self.control.proceed(values / self.layout.value_count() as f64)
    }

    /// The prospects of a position whose links are known. Those spare most scores the referee.
    fn linked_prospects(
        &self,
        tier: &Tier,
        place: usize,
        row: &Row,
        values: &[f64],
    ) -> Result<OutcomeChances, Error> {
        let board = LazyCell::new(|| self.layout.board(tier, place));
        let mut links = row.links.iter().map(|&link| link as usize);
        OutcomeChances::new(self.game, |points| {
            match links.next().filter(|&link| link < tier.positions) {
                Some(link) => {
                    let after = &values[tier.first + link * tier.players..][..tier.players];
                    // The mover sits last on the next board.
                    let of_seat = |seat: usize| after[seat.wrapping_sub(1).min(tier.players - 1)];
                    let mut chances = BySeat::from(std::array::from_fn(of_seat));
                    chances.truncate(tier.players);
                    Ok(chances)
                }
                None => {
                    let next = self.layout.referee.after(&board, points);
                    Ok(before_passing(self.layout.chances(&next, &mut Reader::Memory(values))?))
                }
            }
        })
    }

    /// Does `work` on the rest of a pass, a slice at a time, and returns the worst that it found.
    fn pass(
        &self,
        tier: &Tier,
        progress: &mut Progress,
        work: impl Fn(Range<usize>, &mut Progress) -> Result<Accuracy, Error>,
    ) -> Result<Accuracy, Error> {
        for first in (progress.cursor.done..tier.positions).step_by(SLICE) {
            let end = tier.positions.min(first + SLICE);
            let found = work(first..end, progress)?;
            progress.cursor.of_pass = progress.cursor.of_pass.or_worse(found);
            progress.cursor.done = end;
            self.control.checkpoint(progress);
        }
        Ok(progress.cursor.of_pass)
    }

    fn in_one_pass(&self, tier: &Tier, progress: &mut Progress) -> Result<Accuracy, Error> {
        let hopeless = -(self.layout.leads.widest(tier.number as u32 + 1, tier.players) as i32);
        self.pass(tier, progress, |places, progress| {
            self.proceed(tier, places.start as f64 / tier.positions as f64)?;
            let (earlier, values) = progress.values.split_at_mut(tier.first);
            let values = &mut values[places.start * tier.players..places.end * tier.players];
            let batches = values.chunks_mut(LANES * tier.players).enumerate();
            let found = parallel::map(batches, |(batch, values)| {
                let (first, mut left_out) = (places.start + batch * LANES, 0.0_f64);
                let places = first..first + values.len() / tier.players;
                let boards = Vec::from_iter(places.map(|place| self.layout.board(tier, place)));
                let prospects = boards
                    .iter()
                    .map(|board| {
                        self.layout.prospects(self.game, board, &mut Reader::Memory(earlier))
                    })
                    .collect::<Result<Vec<_>, Error>>()?;
                let best = self.kernel.solve(&prospects).outcomes();
                for (lane, values) in values.chunks_mut(tier.players).enumerate() {
                    values.copy_from_slice(&prospects[lane].expected(&best[lane]));
                    let seats = boards[lane].scores.iter().copied().zip(&*values);
                    left_out = seats
                        .filter(|&(score, _)| score == hopeless)
                        .fold(left_out, |most, (_, &chance)| most.max(chance));
                }
                Ok(Accuracy::new(left_out, 0.0))
            });
            worst_of(found)
        })
    }

    fn by_policy_iteration(&self, tier: &Tier, progress: &mut Progress) -> Result<Accuracy, Error> {
        let own_values = tier.first..tier.first + tier.positions * tier.players;
        let rows = &mut progress.rows[..tier.positions];
        parallel::try_map(rows.chunks_mut(LANES).enumerate(), |(batch, rows)| {
            self.control.check_cancelled()?;
            for (row, place) in rows.iter_mut().zip(batch * LANES..) {
                row.links = self.links(tier, place);
            }
            Ok(())
        })?;
        if (progress.cursor.round, progress.cursor.done) == (0, 0) {
            // Play for points always ends a game, so it is a safe start.
            let for_points = self.game.outcomes_for_points();
            rows.iter_mut().for_each(|row| row.chances.copy_from_slice(for_points));
            progress.changes.fill(0);
            progress.values[own_values.clone()].fill(1.0 / tier.players as f64);
        }

        let mut gap = 1.0;
        for round in progress.cursor.round..MAX_ROUNDS {
            let worst = self.pass(tier, progress, |places, progress| {
                self.proceed(tier, share_done(round))?;
                self.improve(tier, places, progress)
            })?;
            let is_fixed = round > 0 && !may_change(tier, round) || worst.gain() <= SETTLED;
            if is_fixed && worst.gap() <= SETTLED {
                return Ok(match tier.players {
                    2 => Accuracy::new(worst.gap() + worst.gain(), 0.0),
                    _ => worst,
                });
            }
            gap = worst.gap();
            // While play is far from settled, its chances need not be found closely.
            let tolerance = (gap * gap.clamp(1e-5, 1e-2)).max(SETTLED / 8.0);
            let rows = &progress.rows[..tier.positions];
            if self.layout.referee.lives().is_some() {
                let zero = self.game.outcomes().points.partition_point(|&points| points < 0);
                let values = &mut progress.values[own_values.clone()];
                falling::correct(
                    (self.layout, tier),
                    rows,
                    zero,
                    progress.correction.residuals(),
                    values,
                )?;
            } else {
                while !progress.correction.step(
                    rows,
                    tolerance,
                    &mut progress.values[own_values.clone()],
                ) {
                    self.proceed(tier, share_done(round))?;
                    self.control.checkpoint(progress);
                }
            }
            progress.cursor = Cursor {
                round: round + 1,
                done: 0,
                of_pass: Accuracy::default(),
                ..progress.cursor
            };
            self.proceed(tier, share_done(round + 1))?;
        }
        Err(Error::Unsettled(gap))
    }

    /// Improves the play at `places`, and notes how far their values are from what it gives.
    fn improve(
        &self,
        tier: &Tier,
        places: Range<usize>,
        progress: &mut Progress,
    ) -> Result<Accuracy, Error> {
        let Progress { cursor, values, rows, changes, correction } = progress;
        let residuals =
            &mut correction.residuals()[places.start * tier.players..places.end * tier.players];
        let batches = rows[places.clone()]
            .chunks_mut(LANES)
            .zip(changes[places.clone()].chunks_mut(LANES))
            .zip(residuals.chunks_mut(LANES * tier.players));
        let found = parallel::map(batches.enumerate(), |(batch, ((rows, changes), residuals))| {
            let (first, mut worst) = (places.start + batch * LANES, Accuracy::default());
            let prospects = rows
                .iter()
                .zip(first..)
                .map(|(row, place)| self.linked_prospects(tier, place, row, values))
                .collect::<Result<Vec<_>, Error>>()?;
            let turns = self.kernel.solve(&prospects);
            let (most, best) = (turns.values(), LazyCell::new(|| turns.outcomes()));
            for (lane, (row, prospects)) in rows.iter_mut().zip(&prospects).enumerate() {
                // The two sums round differently, by far less than `SETTLED`.
                let gain = most.0[lane] - prospects.own(&row.chances);
                if may_change(tier, cursor.round) && gain > SETTLED {
                    changes[lane] += u8::from(cursor.round >= PURE_ROUNDS && tier.players > 2);
                    mix_in(row, &best[lane], changes[lane]);
                }
                let stored = &values[tier.first + (first + lane) * tier.players..];
                let residuals = residuals[lane * tier.players..].iter_mut();
                for ((residual, expected), stored) in
                    residuals.zip(prospects.expected(&row.chances)).zip(stored)
                {
                    *residual = expected - stored;
                    worst = worst.or_worse(Accuracy::new(residual.abs(), gain));
                }
            }
            Ok(worst)
        });
        worst_of(found)
    }

    /// Where in the tier each score leads, or one past its end for a board outside it.
    fn links(&self, tier: &Tier, place: usize) -> Box<[u32]> {
        let (referee, board) = (self.layout.referee, self.layout.board(tier, place));
        let links = self.game.outcomes().points.iter().map(|&points| {
            let next = referee.after(&board, points);
            let found = referee.shares(&next).is_none().then(|| self.layout.locate(&next));
            found
                .filter(|(found, _)| found.number == tier.number)
                .map_or(tier.positions, |(_, place)| place) as u32
        });
        links.collect()
    }
}

/// About how much of a tier's work so many rounds are.
fn share_done(rounds: usize) -> f64 {
    1.0 - 0.85f64.powi(rounds as i32)
}

fn worst_of(found: Vec<Result<Accuracy, Error>>) -> Result<Accuracy, Error> {
    found.into_iter().try_fold(Accuracy::default(), |worst, found| Ok(worst.or_worse(found?)))
}

fn may_change(tier: &Tier, round: usize) -> bool {
    round > 0 && (tier.players == 2 || round < MIXING_ROUNDS)
}

/// Play that keeps changing is mixed in ever smaller shares, so it settles.
fn mix_in(row: &mut Row, best: &[f64], changes: u8) {
    let share = 1.0 / f64::from(changes.max(1));
    row.chances.iter_mut().zip(best).for_each(|(chance, best)| *chance += share * (best - *chance));
}
