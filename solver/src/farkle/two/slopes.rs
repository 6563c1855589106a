//! A linear model of every turn, which foresees what further sweeps would do.
//!
//! Once play has nearly settled, a change in the values spreads as play says it does: by the
//! chance of a farkle, and the chances of banking about so much. A sweep of that model costs a
//! thirtieth of a real one. It only proposes values; real sweeps decide when they are right.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{
    solver::Solver,
    sweeps::{FARKLES, TURNS},
    wavefront::{Block, Wavefront},
};
use crate::{
    Error,
    farkle::{Board, Farkle, Layout, Steps, settings::Welfare, turn::endings::Endings},
    lanes::LANES,
    values::{Slot, allocate},
};

/// Games whose model would take more memory than this do without.
const BUDGET: usize = 1 << 30;

/// Each sweep of the model removes most of the error that the last one left.
const SWEEPS: usize = 3;

/// The model: for each turn of each block, the chance of a farkle and of each band of totals.
pub struct Slopes {
    /// The first total of each band, then the end of the last. Bands widen as totals get rarer.
    bands: Vec<usize>,
    /// Single-precision bits, by block, turn, band and lane. The farkle is the last band.
    pub chances: Vec<AtomicU32>,
}

impl Slopes {
    fn bands(game: &Farkle) -> Vec<usize> {
        let end = game.cutoff.horizon().min((game.referee.target - game.referee.floor) as usize);
        let next = |&total: &usize| (total < end).then_some((total + 1).max(total * 5 / 4));
        std::iter::successors(Some(game.referee.least_bank(true) as usize), next).collect()
    }

    /// How many chances the model has: 0 where there is none.
    fn count(game: &Farkle, layout: &Layout) -> usize {
        let blocks = Wavefront::new(layout.rungs().len()).blocks();
        let count = blocks * TURNS * Self::bands(game).len() * LANES;
        // An overshoot is neither a bank nor a farkle.
        if 4 * count > BUDGET || game.referee.welfare == Welfare::Exact { 0 } else { count }
    }

    pub fn bytes(game: &Farkle, layout: &Layout) -> usize {
        4 * Self::count(game, layout) + 8 * layout.fresh_count(2)
    }

    pub fn new(game: &Farkle, layout: &Layout) -> Result<Self, Error> {
        Ok(Self {
            bands: Self::bands(game),
            chances: allocate(Self::count(game, layout), AtomicU32::default)?,
        })
    }

    fn of(&self, block: &Block, turn: usize) -> &[[AtomicU32; LANES]] {
        &self.chances.as_chunks().0[(block.number * TURNS + turn) * self.bands.len()..]
            [..self.bands.len()]
    }

    /// Notes how a block's turns end. `width` is the number of endings for each total.
    pub fn record(&self, block: &Block, turn: usize, endings: &Endings, width: usize) {
        let within = |total: usize| (total * width).min(endings.banks.len());
        let bands =
            self.bands.windows(2).map(|band| &endings.banks[within(band[0])..within(band[1])]);
        for (chances, band) in self.of(block, turn).iter().zip(bands.chain([&[endings.farkle][..]]))
        {
            for (lane, chance) in chances.iter().enumerate() {
                chance.store(
                    (band.iter().map(|ending| ending.0[lane]).sum::<f64>() as f32).to_bits(),
                    Relaxed,
                );
            }
        }
    }

    /// Moves the values, which the last sweep took from `before`, to where more would take them.
    pub fn correct(&self, solver: &Solver<'_>, before: &[f64], progress: f64) -> Result<(), Error> {
        let shifts = allocate(before.len(), || Slot::new(0.0))?;
        for _ in 0..SWEEPS {
            solver.pass([progress; 2], |block, _| {
                self.correct_block(solver, block, before, &shifts);
                0.0
            });
        }
        for (value, shift) in solver.values.iter().zip(&shifts) {
            value.set((value.get() + shift.get()).clamp(0.0, 1.0));
        }
        Ok(())
    }

    fn correct_block(&self, solver: &Solver<'_>, block: &Block, before: &[f64], shifts: &[Slot]) {
        let (referee, layout) = (&solver.game.referee, solver.layout);
        let sources =
            [0, 1].map(|side| [0, 1, 2].map(|farkles| solver.facing(block, side, farkles)));
        for turn in 0..TURNS {
            let [mine, theirs] = FARKLES[turn / 2];
            let (source, chances) = (&sources[turn % 2][theirs as usize], self.of(block, turn));
            for (lane, (mover, opponent)) in
                source.movers.into_iter().zip(source.opponents).enumerate()
            {
                let chance =
                    |band: usize| f64::from(f32::from_bits(chances[band][lane].load(Relaxed)));
                let mover = mover.seat(mine);
                let farkled = layout.index(&referee.farkle(&Board::new([mover, opponent])).seats);
                // The sweep read the board after a penalty before it changed it.
                let unseen =
                    if mine == 2 { solver.values[farkled].get() - before[farkled] } else { 0.0 };
                let mut shift = chance(self.bands.len() - 1) * (shifts[farkled].get() + unseen);

                let column =
                    &shifts[layout.index(&[opponent, referee.seat(mover.score, 0, true)])..];
                let middles = self.bands.windows(2).map(|band| (band[0] + band[1] - 1) / 2);
                let short =
                    middles.take_while(|&total| mover.score + (total as Steps) < referee.target);
                shift += short
                    .enumerate()
                    .map(|(band, total)| chance(band) * column[total].get())
                    .sum::<f64>();
                shifts[layout.index(&[mover, opponent])].set(-shift);
            }
        }
    }
}
