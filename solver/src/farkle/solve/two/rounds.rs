//! Solving a game by rounds: one pass, from the last turn back to the first.

use std::{
    ops::Range,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use super::quick;
use crate::{
    Control, Error,
    farkle::{
        Farkle,
        kernel::{
            Batch, Kernel, Precision, Workspace,
            banks::{Banks, FORBIDDEN, Source},
        },
        rules::referee::{Board, Seat, Start, Steps},
        solve::{
            ladder::Ladder,
            leads::{CLAMPING, Leads},
            size::{WORKING_BYTES, bytes_for_turns, seconds_a_turn},
        },
    },
    numeric::{
        lanes::{LANES, Lanes},
        memory::{AtomicValue, allocate},
    },
    runtime::{
        checkpoint::{can_be, restore},
        cost::Cost,
        parallel,
    },
};

/// Most leads are far behind or far ahead, and those behind make for long turns.
const LONGER: f64 = 4.0;

const SECONDS_AN_OFFER: f64 = 1e-8;

/// About how many times as fast a quick table's turns are solved.
const QUICKER: f64 = 25.0;

pub fn cost(game: &Farkle, rounds: u16, is_quick: bool) -> Cost {
    let [fresh, values] = Leads::new(game, rounds).sizes().map(|count| count as f64);
    let game = game.as_solved().0;
    Cost {
        values,
        bytes: 8.0 * values + WORKING_BYTES + bytes_for_turns(game),
        seconds: fresh * LONGER * seconds_a_turn(game) / if is_quick { QUICKER } else { 1.0 }
            + values * SECONDS_AN_OFFER,
        checking_bytes: 0.0,
    }
}

/// Returns the values, and a bound on their gap.
pub fn solve(
    game: &Farkle,
    leads: &Leads,
    is_quick: bool,
    control: &Control,
) -> Result<(Vec<f64>, f64), Error> {
    let (game, further_gap) = game.as_solved();
    let [fresh, count] = leads.sizes().map(|count| count as usize);
    let values = allocate(count, || AtomicValue::new(0.5))?;
    let kernels = game.models().map(|model| Kernel::new(model, control));
    // The turns left on the boards that are solved, and about how many boards those are.
    let saved = control.resume(|(turns, _, saved): &(u16, usize, Vec<AtomicValue>)| {
        (1..leads.most_turns()).contains(turns) && can_be(saved, &values)
    });
    let (solved, done, saved) = saved.unwrap_or_default();
    restore(saved, &values);
    let done = AtomicUsize::new(done);
    control.run(|| {
        let scratch = Vec::from_iter((0..parallel::workers()).map(|_| Mutex::default()));
        for turns in solved + 1..=leads.most_turns() {
            let (reach, count) = (leads.stretch(turns).reach, leads.standings());
            let standings = (0..count * count).map(|both| [both / count, both % count]);
            let held = match is_quick && turns > 1 {
                true => Ladder::leads(game, reach),
                false => Vec::from_iter(-reach..=reach),
            };
            let boards_a_batch = LANES * (2 * reach as usize + 1) / held.len();
            let batches =
                standings.clone().flat_map(|both| held.chunks(LANES).map(move |run| (both, run)));
            parallel::try_map(batches, |(standings, run)| {
                let board =
                    |lane: usize| leads.board_at(turns, standings, run[lane.min(run.len() - 1)]);
                let batch =
                    LeadBatch { game, leads, values: &values, boards: std::array::from_fn(board) };
                let scratch = &scratch[parallel::worker().unwrap_or(0)];
                match turns {
                    1 => batch.store(|_, board| game.closing_chance(board)),
                    _ => batch.solve(
                        &kernels[batch.boards[0].side()],
                        if is_quick { quick::PRECISION } else { Precision::FULL },
                        &mut scratch.lock().unwrap_or_else(PoisonError::into_inner),
                    ),
                }
                control.proceed(
                    (done.fetch_add(boards_a_batch, Relaxed) as f64 / fresh as f64).min(0.99),
                )
            })?;
            for standings in standings.filter(|_| is_quick) {
                interpolate(game, leads, &values, leads.board_at(turns, standings, 0), &held);
            }
            if turns < leads.most_turns() {
                control.checkpoint(&(turns, done.load(Relaxed), &values));
            }
        }
        Ok(())
    })?;
    control.report(1.0);
    Ok((values.into_iter().map(|value| value.get()).collect(), 2.0 * CLAMPING + further_gap))
}

/// Gives the leads between those that are `held` their values, on boards that are otherwise like `board`.
fn interpolate(
    game: &Farkle,
    leads: &Leads,
    values: &[AtomicValue],
    mut board: Board,
    held: &[Steps],
) {
    for &[low, high] in held.array_windows() {
        for lead in low + 1..high {
            board.seats[0].score = lead;
            let share = f64::from(lead - low) / f64::from(high - low);
            for offer in offers(game, leads, &board) {
                let [own, low, high] = [lead, low, high].map(|score| {
                    let seats = [Seat { score, ..board.seats[0] }, board.seats[1]];
                    &values[leads.index(board.turns_to_play, seats, offer)]
                });
                own.set(low.get() + share * (high.get() - low.get()));
            }
        }
    }
}

/// No offer, and then each one that the table holds on `board`.
fn offers(
    game: &Farkle,
    leads: &Leads,
    board: &Board,
) -> impl Iterator<Item = Option<Start>> + use<> {
    let full = game.referee.full;
    let offers = leads.offered_totals(board).flat_map(move |total| {
        (1..full).map(move |dice| Some(Start { dice, total: total as Steps }))
    });
    [None].into_iter().chain(offers)
}

/// A batch of boards that differ only in their leads, which ascend.
struct LeadBatch<'a> {
    game: &'a Farkle,
    leads: &'a Leads,
    values: &'a [AtomicValue],
    boards: [Board; LANES],
}

impl LeadBatch<'_> {
    fn solve(
        &self,
        kernel: &Kernel<'_>,
        precision: Precision,
        (banks, workspace): &mut (Banks, Workspace),
    ) {
        let referee = &self.game.referee;
        let after_farkle =
            |lane| self.values[self.leads.place(&referee.farkle(&self.boards[lane]))].get();
        let farkle = Lanes::from_fn(|lane| 1.0 - after_farkle(lane));
        let offers = self.leads.offered_totals(&self.boards[0]);
        banks.clear();
        let batch = Batch { source: self, banks, farkle, offers: offers.clone(), precision };
        let fresh = kernel.solve(batch, workspace);
        self.store(|lane, board| {
            let value = |Start { dice, total }| match dice == referee.full {
                true => fresh.0[lane],
                false => workspace.offers[total as usize - offers.start][dice].0[lane],
            };
            referee.starts(board).map(value).fold(0.0, f64::max)
        });
    }

    /// Stores the `value` of each lane's board, and of each offer on it.
    fn store(&self, value: impl Fn(usize, &Board) -> f64) {
        for (lane, mut board) in self.boards.clone().into_iter().enumerate() {
            for offer in offers(self.game, self.leads, &board) {
                board.offer = offer;
                self.values[self.leads.place(&board)].set(value(lane, &board));
            }
        }
    }
}

impl Source for LeadBatch<'_> {
    fn fill(&self, lane: usize, totals: Range<usize>, cells: &mut [Lanes]) {
        let (referee, board) = (&self.game.referee, &self.boards[lane]);
        let (mover, other, width) = (board.seats[0], board.seats[1], cells.len() / totals.len());
        for (row, total) in cells.chunks_exact_mut(width).zip(totals.start as Steps..) {
            let seats = [other, referee.seat(mover.score + total, 0, true)];
            for (cell, left) in row.iter_mut().zip(1..) {
                cell.0[lane] = match referee.may_bank(mover, total, left) {
                    true => {
                        1.0 - self.values[self.leads.index(
                            board.turns_to_play - 1,
                            seats,
                            referee.offer(total, left),
                        )]
                        .get()
                    }
                    false => FORBIDDEN,
                };
            }
        }
    }
}
