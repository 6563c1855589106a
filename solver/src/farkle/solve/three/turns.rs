//! A batch of three-player turns: the best play, and what it gives each player.

use std::ops::Range;

use super::table::Numbering;
use crate::{
    farkle::{
        Farkle,
        kernel::{
            Batch, Kernel, Precision, Workspace,
            banks::{Banks, FORBIDDEN, Source},
            endings::Endings,
        },
        rules::referee::{Seat, Steps},
    },
    numeric::{
        lanes::{LANES, Lanes},
        memory::AtomicValue,
    },
};

/// A way to play a turn, by its effect.
#[derive(Clone, Copy, Debug, Default)]
pub struct Play {
    /// The part of each seat's chance that comes from banks, the mover's first.
    pub banked: [f64; 3],
    pub farkle: f64,
}

impl Play {
    /// Each seat's chance, given those on the board after a farkle, in that board's order.
    pub fn chances(&self, [next, last, mover]: [f64; 3]) -> [f64; 3] {
        let after = [mover, next, last];
        std::array::from_fn(|seat| self.banked[seat] + self.farkle * after[seat])
    }
}

pub fn chances_at(values: &[AtomicValue], place: usize) -> [f64; 3] {
    let (own, next) = (values[2 * place].get(), values[2 * place + 1].get());
    [own, next, 1.0 - own - next]
}

/// The chances at `place`, with a `share` of those that lie `stride` further on.
#[inline]
pub fn chances_between(
    values: &[AtomicValue],
    place: usize,
    share: f64,
    stride: usize,
) -> [f64; 3] {
    let low = chances_at(values, place);
    if share == 0.0 {
        return low;
    }
    let high = chances_at(values, place + stride);
    std::array::from_fn(|seat| low[seat] + share * (high[seat] - low[seat]))
}

/// One seat's chance after each bank of a batch of turns.
#[derive(Clone, Copy)]
pub struct BankChances<'a> {
    pub game: &'a Farkle,
    pub numbering: &'a Numbering,
    pub values: &'a [AtomicValue],
    pub boards: &'a [[Seat; 3]; LANES],
    /// Whether the chance is the next player's, and not the mover's.
    pub of_next: bool,
}

impl Source for BankChances<'_> {
    fn fill(&self, lane: usize, totals: Range<usize>, cells: &mut [Lanes]) {
        let (referee, [mover, next, last]) = (&self.game.referee, self.boards[lane]);
        let least = (referee.least_bank(mover.on_board) as usize).clamp(totals.start, totals.end);
        let crossing = ((referee.target - mover.score) as usize).clamp(least, totals.end);
        let (forbidden, cells) = cells.split_at_mut(least - totals.start);
        let (short, past) = cells.split_at_mut(crossing - least);
        let copy = |cells: &mut [Lanes], first: usize| {
            for (values, cell) in self.values[2 * first..].chunks_exact(2).zip(cells) {
                let next = values[0].get();
                cell.0[lane] = if self.of_next { next } else { 1.0 - next - values[1].get() };
            }
        };
        let between = |place, share, stride| {
            let [next, _, mover] = chances_between(self.values, place, share, stride);
            if self.of_next { next } else { mover }
        };

        forbidden.iter_mut().for_each(|cell| cell.0[lane] = FORBIDDEN);
        if !short.is_empty() {
            let (layout, score) = (&self.numbering.layout, mover.score + least as Steps);
            let first = layout.index(&[next, last, referee.seat(score, 0, true)]);
            match &layout.ladder {
                None => copy(short, first),
                Some(ladder) => {
                    let lowest = first - ladder.place(score).0;
                    for (cell, (rung, share)) in short.iter_mut().zip(ladder.places_from(score)) {
                        cell.0[lane] = between(lowest + rung, share, 1);
                    }
                }
            }
        }
        if !past.is_empty() {
            let (places, share) =
                self.numbering.closings([next, last], mover.score + crossing as Steps);
            let (open, won) = past.split_at_mut(places.len().min(past.len()));
            if share == 0.0 {
                copy(open, places.start);
            } else {
                for (cell, place) in open.iter_mut().zip(places) {
                    cell.0[lane] = between(place, share, self.numbering.leads);
                }
            }
            won.iter_mut().for_each(|cell| cell.0[lane] = f64::from(!self.of_next));
        }
    }
}

/// A batch of turns, with the memory that solving it takes.
#[derive(Default)]
pub struct TurnBatch {
    workspace: Workspace,
    endings: Endings,
    /// The last turns are not followed to where they come less often than this.
    rare: f64,
    /// The payoffs that the play is chosen by.
    aims: Banks,
    /// The mover's and the next player's, that it is valued by.
    payoffs: [Banks; 2],
}

impl TurnBatch {
    pub fn clear(&mut self) {
        self.payoffs.iter_mut().chain([&mut self.aims]).for_each(Banks::clear);
    }

    /// The most that the movers can make of these payoffs.
    pub fn solve(
        &mut self,
        kernel: &Kernel<'_>,
        aims: &BankChances<'_>,
        farkle: Lanes,
        precision: Precision,
    ) -> Lanes {
        self.rare = if precision.is_rough { precision.tolerance } else { 0.0 };
        let batch = Batch { source: aims, banks: &mut self.aims, farkle, offers: 0..0, precision };
        kernel.solve(batch, &mut self.workspace)
    }

    /// How often each turn farkles, by the last [`Self::plays`].
    pub fn farkles(&self) -> Lanes {
        self.endings.farkle
    }

    /// The play just found. It is valued by `values`, if those are not the ones that chose it.
    pub fn plays(
        &mut self,
        kernel: &Kernel<'_>,
        aims: &BankChances<'_>,
        values: Option<&[AtomicValue]>,
    ) -> [Play; LANES] {
        self.endings.find(kernel, &self.workspace, &self.aims, aims.game.referee.full, self.rare);
        let [own, next] = [false, true].map(|of_next| {
            if !of_next && values.is_none() {
                return self.endings.banked(&self.aims);
            }
            let source = BankChances { values: values.unwrap_or(aims.values), of_next, ..*aims };
            let banks = &mut self.payoffs[usize::from(of_next)];
            while banks.cells().len() < self.endings.banks.len() {
                banks.fetch_more(&source, 1);
            }
            self.endings.banked(banks)
        });
        std::array::from_fn(|lane| {
            let (own, next, farkle) = (own.0[lane], next.0[lane], self.endings.farkle.0[lane]);
            Play { banked: [own, next, 1.0 - farkle - own - next], farkle }
        })
    }
}
