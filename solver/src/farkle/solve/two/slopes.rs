//! A linear model of every turn, which foresees what further sweeps would do.
//!
//! Once play has nearly settled, a change in the values spreads as play says it does: by the
//! chance of a farkle, and the chances of banking about so much. The opponent's farkles hardly
//! change those, so one turn stands for all three counts. The model only proposes values; real
//! sweeps decide when they are right.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{
    columns::BankPayoffs,
    solver::{FARKLES, Solver},
};
use crate::{
    Error,
    farkle::{
        Farkle,
        kernel::endings::Endings,
        rules::{
            referee::Steps,
            settings::{ExactFinish, Welfare},
        },
        solve::layout::{Layout, SeatScore},
    },
    numeric::{lanes::Lanes, memory::allocate},
};

/// Games whose model would take more memory than this do without.
const BUDGET: u64 = 1 << 30;

/// The model is swept until it moves by this share of the last real change, or this many times.
const SETTLED: f32 = 1e-4;
const MAX_SWEEPS: usize = 20;

/// Smaller chances are dropped, to keep the sums clear of slow subnormal numbers.
const NEGLIGIBLE: f64 = 1e-9;

/// A number for each count of the mover's farkles, and a spare that fills the vector.
type ByCount = [f32; 4];

/// The model: for each turn, the chance of banking near each of a few totals, and of a farkle.
pub struct Slopes {
    /// The totals among which the others are shared out. They thin out as totals get rarer.
    knots: Vec<usize>,
    /// Whether an overshoot is a bank of nothing. The first knot is then 0, and stands for that.
    has_overshoots: bool,
    seat_scores: usize,
    /// One, or two where it matters whose turn it is. Rules with a penalty have no badges.
    layers: usize,
    /// Single-precision bits, by the pair of seat scores, which of them moves, the layer, the knot and the mover's
    /// farkles. The farkle comes after the last knot.
    pub chances: Vec<AtomicU32>,
}

impl Slopes {
    fn knots(game: &Farkle) -> Vec<usize> {
        let end = (game.referee.target - game.referee.floor) as usize;
        let next = |&total: &usize| (total < end).then_some((total + 1).max(total * 6 / 5));
        let banks = std::iter::successors(Some(game.referee.least_bank(true) as usize), next);
        (game.referee.exact_finish == ExactFinish::LoseTurn)
            .then_some(0)
            .into_iter()
            .chain(banks)
            .collect()
    }

    /// How many chances the model has: 0 where there is none.
    pub fn count(game: &Farkle, layout: &Layout) -> u64 {
        let seat_scores = layout.seat_scores().len() as u64;
        let count = seat_scores
            * (seat_scores + 1)
            * 3
            * (Self::knots(game).len() as u64 + 1)
            * layout.layer_count() as u64;
        // The model cannot follow an overshoot that moves the opponent.
        if 4 * count > BUDGET || game.referee.welfare == Welfare::Exact { 0 } else { count }
    }

    pub fn bytes(game: &Farkle, layout: &Layout) -> u64 {
        let pairs = (layout.seat_scores().len() as u64).pow(2) * layout.layer_count() as u64;
        4 * (Self::count(game, layout) + pairs * size_of::<ByCount>() as u64)
    }

    /// The model with the chances that were `saved`, or else with none yet.
    pub fn new(
        game: &Farkle,
        layout: &Layout,
        saved: Option<Vec<AtomicU32>>,
    ) -> Result<Self, Error> {
        let blank = || allocate(Self::count(game, layout) as usize, AtomicU32::default);
        Ok(Self {
            knots: Self::knots(game),
            has_overshoots: game.referee.exact_finish == ExactFinish::LoseTurn,
            seat_scores: layout.seat_scores().len(),
            layers: layout.layer_count(),
            chances: saved.map_or_else(blank, Ok)?,
        })
    }

    fn of(&self, layer: usize, [mover, other]: [usize; 2]) -> &[[AtomicU32; 3]] {
        let (upper, lower) = (mover.min(other), mover.max(other));
        let (pair, length) = (lower * (lower + 1) / 2 + upper, self.knots.len() + 1);
        &self.chances.as_chunks().0
            [((2 * pair + usize::from(mover > other)) * self.layers + layer) * length..][..length]
    }

    /// Notes how a batch of turns ends, by movers with `farkles` in a row.
    pub fn record(
        &self,
        solver: &Solver<'_>,
        turns: &BankPayoffs<'_>,
        farkles: u8,
        endings: &Endings,
    ) {
        let (referee, layout) = (&solver.game.referee, solver.layout);
        let width = if referee.banks_differ_by_dice() { referee.full } else { 1 };
        let to_target = Lanes::from_fn(|lane| f64::from(referee.target - turns.movers[lane].score));
        let mut shares = vec![Lanes::ZERO; self.knots.len()];
        for (knot, &[low, high]) in self.knots.array_windows().enumerate() {
            for (total, banks) in (low..high).zip(endings.banks.chunks(width).skip(low)) {
                let upper = (total - low) as f64 / (high - low) as f64;
                for bank in banks {
                    // What follows a bank at the target is known already.
                    let short = |chance, end| if (total as f64) < end { chance } else { 0.0 };
                    let bank = bank.zip(&to_target, short);
                    shares[knot] = shares[knot].zip(&bank, |sum, bank| sum + (1.0 - upper) * bank);
                    shares[knot + 1] = shares[knot + 1].zip(&bank, |sum, bank| sum + upper * bank);
                }
            }
        }
        if self.has_overshoots {
            for (cell, bank) in endings.banks.iter().enumerate() {
                let past = |chance, end| if (cell / width) as f64 > end { chance } else { 0.0 };
                shares[0] = shares[0].zip(&bank.zip(&to_target, past), |sum, past| sum + past);
            }
        }
        shares.push(endings.farkle);
        for (lane, (mover, other)) in turns.movers.iter().zip(turns.opponents).enumerate() {
            let seat_scores = [mover.seat(0), other].map(|seat| layout.seat_score_number(seat));
            for (chances, share) in
                self.of(layout.layer_number(turns.layer), seat_scores).iter().zip(&shares)
            {
                let share = if share.0[lane] < NEGLIGIBLE { 0.0 } else { share.0[lane] as f32 };
                chances[usize::from(farkles)].store(share.to_bits(), Relaxed);
            }
        }
    }

    /// Moves the values, which the last sweep took from `before`, to where more would take them.
    pub fn correct(&self, solver: &Solver<'_>, before: &[f64], change: f64) -> Result<(), Error> {
        let Solver { game, layout, seat_scores, values, .. } = solver;
        let referee = &game.referee;
        let (count, area) = (self.seat_scores, self.seat_scores.pow(2));
        let pairs = || {
            (0..self.layers)
                .flat_map(|layer| (0..area).map(move |pair| (layer, [pair / count, pair % count])))
        };
        let index = |(layer, [mover, other]): (usize, [usize; 2]), [mine, theirs]: [u8; 2]| {
            layout.pair(
                layout.layer(layer),
                [seat_scores[mover].seat(mine), seat_scores[other].seat(theirs)],
            )
        };
        let seat_score = |score: Steps, on_board| {
            layout.seat_score_number(SeatScore { score, on_board }.seat(0))
        };
        let mut spread = Spread {
            slopes: self,
            on_board: seat_scores.iter().map(|mover| seat_score(mover.score, true)).collect(),
            penalised: seat_scores
                .iter()
                .map(|mover| seat_score(referee.penalised(mover.score), mover.on_board))
                .collect(),
            unseen: allocate(self.layers * area, ByCount::default)?,
            shifts: allocate(3 * self.layers * area, ByCount::default)?,
        };
        for (pair, unseen) in pairs().zip(&mut spread.unseen) {
            for mine in 0..3 {
                let index = index(pair, [mine, 0]);
                unseen[usize::from(mine)] = (values[index].get() - before[index]) as f32;
            }
        }
        for _ in 0..MAX_SWEEPS {
            solver.control.check_cancelled()?;
            let pairs = (0..self.seat_scores)
                .flat_map(|lower| (0..=lower).map(move |upper| [upper, lower]));
            let cycles = pairs.flat_map(|pair| (0..self.layers).map(move |layer| (layer, pair)));
            if cycles.map(|(layer, pair)| spread.update(layer, pair)).fold(0.0, f32::max)
                < SETTLED * change as f32
            {
                break;
            }
        }
        for (shifts, theirs) in spread.shifts.chunks(self.layers * area).zip(0..) {
            for (pair, shifts) in pairs().zip(shifts) {
                for (&shift, mine) in shifts.iter().zip(0..3) {
                    let value = &values[index(pair, [mine, theirs])];
                    value.set((value.get() + f64::from(shift)).clamp(0.0, 1.0));
                }
            }
        }
        Ok(())
    }
}

/// How the last sweep's changes spread through the model.
struct Spread<'a> {
    slopes: &'a Slopes,
    /// For each seat score, the one on the board with its score, and the one after a penalty.
    on_board: Vec<usize>,
    penalised: Vec<usize>,
    /// By the layer and the two seat scores: how far a board after a penalty or an overshoot moved once the sweep had read it.
    unseen: Vec<ByCount>,
    /// By the opponent's farkles, the layer and the two seat scores: how far each value has yet to move.
    shifts: Vec<ByCount>,
}

impl Spread<'_> {
    /// The place in `shifts` of the boards where the opponent has `theirs` farkles.
    #[inline(always)]
    fn place(&self, theirs: usize, layer: usize, [mover, other]: [usize; 2]) -> usize {
        let Slopes { seat_scores, layers, .. } = *self.slopes;
        ((theirs * layers + layer) * seat_scores + mover) * seat_scores + other
    }

    fn passed(&self, layer: usize) -> usize {
        self.slopes.layers - 1 - layer
    }

    /// By the mover's farkles: the chance of another, and the shift that comes through banks.
    #[inline(always)]
    fn endings(&self, layer: usize, [mover, other]: [usize; 2]) -> ([f32; 3], [ByCount; 3]) {
        let knots = &self.slopes.knots;
        let read = |chance: &AtomicU32| f32::from_bits(chance.load(Relaxed));
        let (chances, on_board) = (self.slopes.of(layer, [mover, other]), self.on_board[mover]);
        let after_banks =
            &self.shifts[self.place(0, self.passed(layer), [other, 0])..][..=on_board];
        let mut banked = [ByCount::default(); 3];
        let mut add = |chances: &[AtomicU32; 3], after: ByCount| {
            for (sums, chance) in banked.iter_mut().zip(chances) {
                let chance = read(chance);
                sums.iter_mut().zip(after).for_each(|(sum, after)| *sum += chance * after);
            }
        };
        let first = usize::from(self.slopes.has_overshoots);
        for (chances, &total) in chances[first..].iter().zip(&knots[first..]) {
            add(chances, after_banks[on_board.saturating_sub(total)]);
        }
        if self.slopes.has_overshoots {
            // Like the penalty, an overshoot reads the last sweep.
            let board = self.place(0, self.passed(layer), [other, mover]);
            add(
                &chances[0],
                std::array::from_fn(|at| self.shifts[board][at] + self.unseen[board][at]),
            );
        }
        (chances[knots.len()].each_ref().map(read), banked)
    }

    /// Brings up to date every board on which the players have these seat scores. Returns how far one moved.
    fn update(&mut self, layer: usize, [upper, lower]: [usize; 2]) -> f32 {
        let sides = [(layer, [upper, lower]), (self.passed(layer), [lower, upper])];
        let parts = sides.map(|(layer, side)| self.endings(layer, side));
        let watched = self.place(0, layer, [upper, lower]);
        let before = self.shifts[watched][2];
        for [mine, theirs] in FARKLES.map(|counts| counts.map(usize::from)) {
            for ((farkle, banked), (layer, [mover, other])) in parts.iter().zip(sides) {
                let next = self.passed(layer);
                let after_farkle = match self.place(0, next, [other, self.penalised[mover]]) {
                    board if mine == 2 => self.shifts[board][theirs] + self.unseen[board][theirs],
                    _ => self.shifts[self.place(mine + 1, next, [other, mover])][theirs],
                };
                let board = self.place(theirs, layer, [mover, other]);
                self.shifts[board][mine] = -(farkle[mine] * after_farkle + banked[mine][theirs]);
            }
        }
        (self.shifts[watched][2] - before).abs()
    }
}
