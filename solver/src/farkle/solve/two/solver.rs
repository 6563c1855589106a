//! What the two ways of solving a two-player table share.

use std::sync::{
    Mutex, OnceLock, PoisonError,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::{
    columns::{BankPayoffs, Columns},
    wavefront::{Block, Wavefront},
};
use crate::{
    Control, Error,
    farkle::{
        Farkle,
        kernel::{
            Batch, Kernel, Precision, Workspace, banks::Banks, endings::Endings, layers::Layer,
        },
        rules::referee::{Seat, Start},
        solve::{
            layout::{Layout, SeatScore, SideAndUses},
            size::{SECONDS_A_ROW, seconds_a_turn},
        },
    },
    numeric::{
        lanes::{LANES, Lanes},
        memory::AtomicValue,
    },
    runtime::parallel,
};

/// Progress is reported after blocks whose turns have about this many totals in all.
const ROWS_A_REPORT: f64 = 50_000.0;

/// The mover's and the opponent's farkles, each pair after those that a farkle leads to.
pub const FARKLES: [[u8; 2]; 9] =
    [[2, 2], [2, 1], [1, 2], [2, 0], [1, 1], [0, 2], [1, 0], [0, 1], [0, 0]];

/// A solve in progress.
pub struct Solver<'a> {
    pub game: &'a Farkle,
    pub layout: &'a Layout,
    pub seat_scores: Vec<SeatScore>,
    pub values: &'a [AtomicValue],
    /// By side, or one for both.
    kernels: Vec<Kernel<'a>>,
    pub wavefront: Wavefront,
    pub columns: Columns<'a>,
    pub control: &'a Control,
    /// Whether the boards with both players on the board came solved.
    pub has_known_values: bool,
    scratch: Vec<Mutex<Scratch>>,
}

/// Memory that one thread reuses from block to block.
#[derive(Default)]
pub struct Scratch {
    pub workspace: Workspace,
    pub endings: Endings,
    /// By the side to move, and the opponent's farkles.
    pub banks: [[Banks; 3]; 2],
    /// By the side to move, the opponent's uses, and whether the mover's are odd.
    layers: [[[Layer; 2]; 4]; 2],
}

impl Scratch {
    pub fn clear_banks(&mut self) {
        self.banks.iter_mut().flatten().for_each(Banks::clear);
    }
}

impl<'a> Solver<'a> {
    /// Call it on the threads that will solve.
    pub fn new(columns: Columns<'a>, control: &'a Control, has_known_values: bool) -> Self {
        let Columns { game, layout, values, .. } = columns;
        let seat_scores = layout.seat_scores();
        Self {
            game,
            layout,
            values,
            kernels: game.models()[..1 + usize::from(game.sides_differ())]
                .iter()
                .map(|model| Kernel::new(model, control))
                .collect(),
            // A sweep reads the level boards of both tracks.
            wavefront: Wavefront::new(
                seat_scores.len(),
                if game.referee.scores_can_fall() { 1 } else { layout.sides },
            ),
            seat_scores,
            columns,
            control,
            has_known_values,
            scratch: (0..parallel::workers()).map(|_| Mutex::default()).collect(),
        }
    }

    /// Offers every block to `solve`, and reports the progress as going from `from` to `to`, with
    /// so many blocks `done` already. `solve` returns a number for each block that it solves, and
    /// this returns the largest.
    pub fn pass(
        &self,
        [from, to]: [f64; 2],
        done: usize,
        solve: impl Fn(&Block, &mut Scratch) -> Option<f64> + Sync,
    ) -> Result<f64, Error> {
        let (done, blocks) = (AtomicUsize::new(done), self.wavefront.blocks());
        // A block takes longer as turns do, and many quick reports would slow the threads.
        let rows = seconds_a_turn(self.game) * self.layout.layer_count() as f64 / SECONDS_A_ROW;
        let unreported = (ROWS_A_REPORT / rows).clamp(1.0, 64.0) as usize;
        let largest = Mutex::new(0.0_f64);
        let stopped = OnceLock::new();
        self.wavefront.run(&|block| {
            if stopped.get().is_some() {
                return;
            }
            let is_known = |&[_, lower]: &[usize; 2]| {
                self.has_known_values && self.seat_scores[lower].on_board
            };
            if !block.pairs.iter().all(is_known) {
                let scratch = &self.scratch[parallel::worker().unwrap_or(0)];
                let mut scratch = scratch.lock().unwrap_or_else(PoisonError::into_inner);
                let Some(result) = solve(block, &mut scratch) else { return };
                let mut largest = largest.lock().unwrap_or_else(PoisonError::into_inner);
                *largest = largest.max(result);
            }
            let done = done.fetch_add(1, Relaxed);
            if done.is_multiple_of(unreported)
                && let Err(error) =
                    self.control.proceed(from + (to - from) * done as f64 / blocks as f64)
            {
                stopped.get_or_init(|| error);
            }
        });
        let largest = largest.into_inner().unwrap_or_else(PoisonError::into_inner);
        stopped.into_inner().map_or(Ok(largest), Err)
    }

    pub fn kernel(&self, layer: SideAndUses) -> &Kernel<'a> {
        &self.kernels[layer.side % self.kernels.len()]
    }

    /// Solves a batch of turns by movers with `farkles` in a row, and stores what it finds. `side`
    /// says which of a pair of seat scores moves.
    pub fn solve_turns(
        &self,
        source: &BankPayoffs<'_>,
        farkles: u8,
        (farkle, precision): (Lanes, Precision),
        side: usize,
        Scratch { workspace, banks, layers, .. }: &mut Scratch,
    ) -> Lanes {
        let totals = source.opponents.map(|banker| self.layout.offered_totals(banker));
        let offers = totals.iter().max_by_key(|totals| totals.len()).cloned().unwrap_or_default();
        let banks = &mut banks[side][usize::from(source.opponents[0].farkles)];
        let batch = Batch { source, banks, farkle, offers: offers.clone(), precision };
        let (kernel, [own, theirs]) = (self.kernel(source.layer), source.layer.uses);
        let fresh = match kernel.model.has_layers() {
            false => kernel.solve(batch, workspace),
            true => {
                let [even, odd] = &mut layers[side][usize::from(theirs)];
                let (layer, spent) = if own % 2 == 0 { (even, odd) } else { (odd, even) };
                let lowest = source.movers.iter().map(|mover| mover.score).min().unwrap_or(0);
                let rows = (self.game.referee.target - lowest) as usize;
                kernel.solve_layer(batch, rows, (own > 0).then_some(spent), layer)
            }
        };
        for (lane, totals) in totals.into_iter().enumerate() {
            let seats = [source.movers[lane].seat(farkles), source.opponents[lane]];
            self.values[self.layout.pair(source.layer, seats)].set(fresh.0[lane]);
            let declined = if self.game.referee.must_take_offers { 0.0 } else { fresh.0[lane] };
            // A player who gets no offers has the value of a fresh start in their place.
            let gets_offers = self.game.referee.gets_offers(seats[0]);
            for total in totals.step_by(self.layout.offer_gap()) {
                let first = self.layout.offer_index(
                    source.layer,
                    seats,
                    Start { dice: 1, total: total as i32 },
                );
                let taken = &workspace.offers[total - offers.start][1..self.game.referee.full];
                for (value, taken) in self.values[first..].iter().zip(taken) {
                    value.set(if gets_offers {
                        taken.0[lane].max(declined)
                    } else {
                        fresh.0[lane]
                    });
                }
            }
        }
        fresh
    }

    /// The values that the table holds for the offers on a board.
    pub fn offers(
        &self,
        layer: SideAndUses,
        seats: [Seat; 2],
    ) -> impl Iterator<Item = &AtomicValue> {
        let totals = self.layout.offered_totals(seats[1]).step_by(self.layout.offer_gap());
        totals.flat_map(move |total| {
            let first =
                self.layout.offer_index(layer, seats, Start { dice: 1, total: total as i32 });
            &self.values[first..][..self.game.referee.full - 1]
        })
    }

    /// The turns of the first of each pair of seat scores, against the second with `farkles` in a row.
    pub fn payoffs(
        &self,
        layer: SideAndUses,
        pairs: &[[usize; 2]; LANES],
        farkles: u8,
    ) -> BankPayoffs<'_> {
        BankPayoffs {
            columns: &self.columns,
            layer,
            movers: pairs.map(|[mover, _]| self.seat_scores[mover]),
            opponents: pairs.map(|[_, other]| self.seat_scores[other].seat(farkles)),
        }
    }
}
