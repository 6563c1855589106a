//! Solves the rows of a batch, and keeps track of which proofs still hold.

use fearless_simd::{Level, Simd};

use super::{General, KEYS, Order, RISING_SHARES, Ranked};
use crate::{
    base::dice::{ByDice, WIDTH},
    farkle::{
        kernel::{
            Batch, banks::FORBIDDEN, catalogue::Key, descent::Grid, patterns::LastBreak,
            stops::Stops,
        },
        turn::turn_model::TurnModel,
    },
    numeric::{
        lanes::Lanes,
        wide::{Real, Wide, vectorised},
    },
};

/// More than any difference of two chances.
const ABOVE_ALL: f64 = 2.0;

impl General<'_> {
    /// The value of each turn at its start.
    #[inline(never)]
    pub fn solve<T: Real, const BY_DICE: bool>(
        &self,
        level: Level,
        batch: Batch<'_>,
        grid: &mut Grid<T>,
        offered: &mut Vec<ByDice<Lanes>>,
    ) -> Lanes {
        vectorised!(level, simd => self.descend::<_, T, BY_DICE>(simd, batch, grid, offered))
    }

    #[inline(always)]
    fn descend<S: Simd, T: Real, const BY_DICE: bool>(
        &self,
        simd: S,
        mut batch: Batch<'_>,
        grid: &mut Grid<T>,
        offered: &mut Vec<ByDice<Lanes>>,
    ) -> Lanes {
        let (hands, planes) = (&self.model.hands, self.planes());
        let stops = Stops::<S, BY_DICE>::new(simd, self.model, &batch);
        let cut = stops.cut(&mut batch);
        let (top, offers, farkle) = (cut + hands.most_gain, batch.offers, batch.farkle.load(simd));
        let above_all = Wide::<S, T>::splat(simd, ABOVE_ALL).store();
        if grid.cells.len() < (top + 1) * planes {
            grid.cells.resize((top + 1) * planes, above_all);
        }
        // The top row is compared with this one, and must not seem to fall.
        grid.cells[top * planes..][..planes].fill(above_all);
        grid.keys.resize(cut, Key::default());
        grid.farkle = batch.farkle;
        offered.clear();
        offered.resize(offers.len(), [Lanes::splat(FORBIDDEN); WIDTH]);
        let mut rows = Rows {
            simd,
            general: self,
            stops: &stops,
            banks: batch.banks.cells(),
            cells: &mut grid.cells,
            planes,
            bounds: &mut vec![above_all; self.ranked.len()],
            rolled: &mut vec![(usize::MAX, above_all); self.ranked.len()],
            to_win: T::narrow(Wide::splat(simd, 1.0) - farkle).store(),
            first_offer: if offers.is_empty() { usize::MAX } else { offers.start },
            rise: LastBreak::NONE,
            hot_dice: LastBreak::NONE,
            best_forced: Wide::splat(simd, FORBIDDEN).store(),
            level: 0,
            has_losing_bank: false,
        };
        // Where banks level off short of a win, a hand can be worth more under the cut than at it.
        if BY_DICE || hands.can_win() || self.finals > 0 {
            rows.rise.break_at(top + hands.most_gain);
        }
        for row in (cut..top).rev() {
            rows.settle(row);
        }
        for (row, key) in grid.keys.iter_mut().enumerate().rev() {
            let rising =
                self.rising_levels.partition_point(|&level| level <= rows.rise.distance(row));
            let order = rows.order_above(row) as usize;
            *key = Key(rows.level * KEYS + order * RISING_SHARES.len() + rising - 1);
            let is_offered = BY_DICE && offers.contains(&row);
            rows.roll(row, *key, is_offered);
            if is_offered {
                for (ranked, (_, rolled)) in
                    self.ranked.iter().zip(&*rows.rolled).filter(|(ranked, _)| ranked.is_start)
                {
                    let best = &mut offered[row - offers.start][ranked.hand.dice];
                    *best = (T::widen(rolled.load(simd)) + farkle).max(best.load(simd)).store();
                }
            }
        }
        (T::widen(rows.rolled[self.ranks[hands.fresh]].1.load(simd)) + farkle).store()
    }
}

/// What has been seen in the rows so far.
struct Rows<'a, S, T, const BY_DICE: bool> {
    simd: S,
    general: &'a General<'a>,
    stops: &'a Stops<'a, S, BY_DICE>,
    banks: &'a [Lanes],
    cells: &'a mut [Lanes<T>],
    planes: usize,
    /// By rank. While values rise, each bounds what rolling that hand or any before it is worth.
    bounds: &'a mut [Lanes<T>],
    /// By rank: the last row in which the hand was rolled, and what that was worth.
    rolled: &'a mut [(usize, Lanes<T>)],
    /// What winning outright is worth.
    to_win: Lanes<T>,
    /// The lowest row at which a turn can start with fewer dice.
    first_offer: usize,
    rise: LastBreak,
    /// Where another hand was last worth more than hot dice.
    hot_dice: LastBreak,
    /// The most that a hand which must be rolled has been worth.
    best_forced: Lanes<T>,
    /// The place in [`General::levels`] of the lowest rank that is kept.
    level: usize,
    /// Whether a last roll can force a bank that is worse than a farkle.
    has_losing_bank: bool,
}

impl<S: Simd, T: Real, const BY_DICE: bool> Rows<'_, S, T, BY_DICE> {
    #[inline(always)]
    fn cell(&self, row: usize, plane: usize) -> Wide<S, T> {
        self.cells[row * self.planes + plane].load(self.simd)
    }

    /// Fills a row's planes for stopping, and returns the least that a hand which may bank gets.
    #[inline(always)]
    fn stop(&mut self, row: usize) -> Wide<S, T> {
        let mut drop = Wide::splat(self.simd, 0.0);
        let (is_limited, mut least) = (self.general.finals > 0, Wide::splat(self.simd, ABOVE_ALL));
        for plane in 0..self.general.stops {
            let stop = T::narrow(match is_limited {
                true => self.stops.ending(self.banks, row, plane + 1),
                false => self.stops.with(self.banks, row, plane + 1),
            });
            least = least.min(stop);
            self.cells[row * self.planes + plane] = stop.store();
            drop = drop.max(stop - self.cell(row + 1, plane));
        }
        if drop.any_above(T::ROUNDING) || row >= self.stops.first_forced {
            self.rise.break_at(row);
        }
        self.has_losing_bank |= is_limited && Wide::splat(self.simd, 0.0).exceeds(least);
        if BY_DICE && !is_limited { T::narrow(self.stops.range(self.banks, row)[0]) } else { least }
    }

    /// Fills a row from the cut up, where everyone stops as soon as they may.
    #[inline(always)]
    fn settle(&mut self, row: usize) {
        let (general, least) = (self.general, self.stop(row));
        for rank in general.levels[0]..general.ranked.len() {
            self.keep(row, rank, least * T::new(general.ranked[rank].hand.escape));
        }
    }

    /// Solves a row under the cut.
    #[inline(always)]
    fn roll(&mut self, row: usize, key: Key, is_offered: bool) {
        let (general, least) = (self.general, self.stop(row));
        let fresh = general.ranks[general.model.hands.fresh];
        if self.has_losing_bank {
            self.start_rolling(row, general.finals);
        }
        // Under a limit, hands come into play at different totals, so each has a bound of its own.
        let is_limited = general.finals > 0;
        let mut first =
            if is_offered || is_limited { general.finals } else { general.levels[self.level] };
        if row == 0 {
            first = first.min(fresh);
        }
        while first > general.finals && self.is_in_doubt(row, first - 1, least) {
            first -= 1;
        }
        let (mut best, mut hot) = (least, least);
        for (rank, ranked) in general.ranked.iter().enumerate().skip(first) {
            let is_start = is_offered && ranked.is_start || row == 0 && rank == fresh;
            let earlier = if rank == 0 || is_limited {
                Wide::splat(self.simd, FORBIDDEN)
            } else {
                self.bounds[rank - 1].load(self.simd)
            };
            if !is_start && row < ranked.hand.least_total.min(self.first_offer) {
                self.bounds[rank] = earlier.store();
                continue;
            }
            if is_limited && !BY_DICE && !is_start {
                let banks = rank < general.levels[self.level];
                if row > ranked.hand.most_total || banks && !self.is_in_doubt(row, rank, least) {
                    continue;
                }
            }
            let rolled = self.roll_hand(row, key, rank);
            if rank < general.levels[self.level] {
                if !rolled.exceeds(self.cell(row, ranked.stop)) {
                    self.bounds[rank] = rolled.max(earlier).store();
                    continue;
                }
                self.start_rolling(row, rank);
            }
            let kept = self.keep(row, rank, rolled);
            best = best.max(kept);
            if rank == fresh {
                hot = kept;
            }
        }
        if row >= general.ranked[fresh].hand.least_total && best.exceeds(hot) {
            self.hot_dice.break_at(row);
        }
    }

    /// Both proofs need all stops to be alike. Hot dice are sure of one only if they may bank.
    #[inline(always)]
    fn order_above(&self, row: usize) -> Order {
        let TurnModel { hands, cutoff, .. } = self.general.model;
        let forced = self.best_forced.load(self.simd);
        if BY_DICE || self.general.finals > 0 {
            Order::Unknown
        } else if cutoff.any_must_roll && !forced.exceeds(self.cell(row + 1, 0)) {
            Order::ForcedLast
        } else if !hands[hands.fresh].must_roll && self.hot_dice.distance(row) > hands.most_gain {
            Order::HotDiceFirst
        } else {
            Order::Unknown
        }
    }

    /// Whether a hand that has always banked, or one before it, might not here.
    #[inline(always)]
    fn is_in_doubt(&self, row: usize, rank: usize, stop: Wide<S, T>) -> bool {
        self.rise.distance(row) <= self.general.ranked[rank].reach
            || (self.bounds[rank].load(self.simd) - stop).any_above(0.0)
    }

    #[inline(always)]
    fn roll_hand(&mut self, row: usize, key: Key, rank: usize) -> Wide<S, T> {
        let Ranked { hand, rolls_as, .. } = self.general.ranked[rank];
        if self.rolled[rolls_as].0 != row {
            let mut rolled =
                self.general.program(key, rank).run(self.simd, &self.cells[row * self.planes..]);
            if hand.win > 0.0 {
                rolled = rolled + self.to_win.load(self.simd) * T::new(hand.win);
            }
            self.rolled[rolls_as] = (row, rolled.store());
        }
        self.rolled[rolls_as].1.load(self.simd)
    }

    /// Stores and returns the value of the best course with a hand, given that of rolling it.
    #[inline(always)]
    fn keep(&mut self, row: usize, rank: usize, rolled: Wide<S, T>) -> Wide<S, T> {
        let (ranked, plane) = (&self.general.ranked[rank], self.general.stops + rank);
        let stop = self.cell(row, ranked.stop);
        let mut best = match self.general.finals {
            _ if ranked.hand.must_roll => rolled,
            0 => rolled.max(stop),
            _ => rolled.max(T::narrow(self.stops.with(self.banks, row, ranked.stop + 1))),
        };
        if row >= self.stops.first_forced {
            best = T::narrow(self.stops.going_or(T::widen(best), T::widen(stop), row));
        }
        self.cells[row * self.planes + plane] = best.store();
        if ranked.hand.must_roll {
            self.best_forced = best.max(self.best_forced.load(self.simd)).store();
        }
        // While payoffs rise, so do all values: a higher total can copy a lower one's play.
        let has_above = BY_DICE || row < ranked.hand.most_total;
        if self.rise.has_broken() && has_above && best.exceeds(self.cell(row + 1, plane)) {
            self.rise.break_at(row);
        }
        best
    }

    /// Starts keeping the planes from `rank` up, of hands that have banked until this row.
    #[inline(always)]
    fn start_rolling(&mut self, row: usize, rank: usize) {
        let general = self.general;
        let before = general.levels[self.level];
        self.level = general.levels.partition_point(|&level| level > rank);
        for rank in general.levels[self.level]..before {
            let Ranked { stop, arrival, .. } = general.ranked[rank];
            for above in (row..=row + arrival).map(|above| above * self.planes) {
                self.cells[above + general.stops + rank] = self.cells[above + stop];
            }
        }
    }
}
