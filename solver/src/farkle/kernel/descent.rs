//! The hot loop for hands that are counts of dice: a batch of turns, row by row from the highest total down.
//!
//! Every value here is counted from the farkle's payoff, so a farkle adds nothing to a sum.

use fearless_simd::Simd;

use super::{
    Batch, Tuned,
    banks::FORBIDDEN,
    catalogue::{Key, Row},
    patterns::Patterns,
    program::{PLANES, STOP},
    pruning::Findings,
    stops::Stops,
};
use crate::{
    base::dice::ByDice,
    farkle::turn::turn_model::TurnModel,
    numeric::{
        lanes::Lanes,
        wide::{Real, Wide},
    },
};

/// More than any difference of two chances.
const ABOVE_ALL: f64 = 2.0;

/// The last batch of turns, solved.
#[derive(Default)]
pub struct Grid<T> {
    /// The value after a keep, by turn total and plane.
    pub cells: Vec<Lanes<T>>,
    /// The programs of each row under the cut.
    pub keys: Vec<Key>,
    pub farkle: Lanes,
}

/// The value of each turn at its start. `BY_DICE` is whether a bank's payoff depends on the dice
/// left; only then are there offers.
#[inline(always)]
pub fn descend<S: Simd, T: Real, const BY_DICE: bool>(
    simd: S,
    kernel: &Tuned<'_>,
    mut batch: Batch<'_>,
    grid: &mut Grid<T>,
    offered: &mut Vec<ByDice<Lanes>>,
) -> Lanes {
    let TurnModel { hands, referee, .. } = kernel.model;
    let stops = Stops::<S, BY_DICE>::new(simd, kernel.model, &batch);
    let cut = stops.cut(&mut batch);
    let (top, offers) = (cut + hands.most_gain, batch.offers);

    let above_all = Wide::<S, T>::splat(simd, ABOVE_ALL).store();
    if grid.cells.len() < (top + 1) * PLANES {
        grid.cells.resize((top + 1) * PLANES, above_all);
    }
    // The top row is compared with this one, and must not seem to fall.
    grid.cells[top * PLANES..][..PLANES].fill(above_all);
    grid.keys.resize(cut, Key::default());
    grid.farkle = batch.farkle;
    offered.resize(offers.len(), [batch.farkle; PLANES]);
    let mut bounds = [above_all; PLANES];
    bounds[0] = Wide::splat(simd, FORBIDDEN).store();
    let mut descent = Descent {
        simd,
        kernel,
        stops: &stops,
        banks: batch.banks.cells(),
        cells: &mut grid.cells,
        bounds: &mut bounds,
        starts: &mut [Lanes::default(); PLANES],
        must_roll: referee.must_roll_hot_dice && stops.first_forced == usize::MAX,
        first_offer: if offers.is_empty() { usize::MAX } else { offers.start },
        patterns: Patterns::UNBROKEN,
        least_rolled: hands.full + 1,
        winning_stops: 0,
    };

    descent.fill_settled_rows(cut, top);

    let mut programs = kernel.programs.row(Key::default());
    for (row, key) in grid.keys.iter_mut().enumerate().rev() {
        *key = kernel.programs.key(descent.findings(row));
        // Behind a branch, the next row can start before this one's comparisons are in.
        if *key != programs.key {
            programs = kernel.programs.row(*key);
        }
        let is_offered = BY_DICE && offers.contains(&row);
        descent.roll(row, programs, is_offered);
        if is_offered {
            for (offer, rolled) in offered[row - offers.start].iter_mut().zip(&*descent.starts) {
                *offer = (T::widen(rolled.load(simd)) + batch.farkle.load(simd)).store();
            }
        }
    }
    (T::widen(descent.starts[hands.full].load(simd)) + batch.farkle.load(simd)).store()
}

/// What has been seen in the rows so far.
struct Descent<'a, S, T, const BY_DICE: bool> {
    simd: S,
    kernel: &'a Tuned<'a>,
    stops: &'a Stops<'a, S, BY_DICE>,
    banks: &'a [Lanes],
    cells: &'a mut [Lanes<T>],
    /// While values rise, the last value of rolling a hand bounds those in the rows below. Unless
    /// `BY_DICE`, each bound covers the smaller hands too.
    bounds: &'a mut ByDice<Lanes<T>>,
    /// The value of rolling each hand, in the last row where a turn can start with it.
    starts: &'a mut ByDice<Lanes<T>>,
    /// Whether hot dice are never a way to stop.
    must_roll: bool,
    /// The lowest row at which a turn can start with any hand.
    first_offer: usize,
    patterns: Patterns,
    /// Smaller hands have banked in every row. Unless `BY_DICE`, their planes are not kept.
    least_rolled: usize,
    /// [`Findings::winning_stops`], in the last row where small picks were compared.
    winning_stops: usize,
}

impl<S: Simd, T: Real, const BY_DICE: bool> Descent<'_, S, T, BY_DICE> {
    #[inline(always)]
    fn cell(&self, row: usize, plane: usize) -> Wide<S, T> {
        self.cells[row * PLANES + plane].load(self.simd)
    }

    #[inline(always)]
    fn set(&mut self, row: usize, plane: usize, value: Wide<S, T>) {
        self.cells[row * PLANES + plane] = value.store();
    }

    /// Whether a keep can leave this hand at this total.
    #[inline(always)]
    fn is_reached(&self, row: usize, dice: usize) -> bool {
        row >= self.kernel.model.hands[dice].least_total.min(self.first_offer)
    }

    /// Fills the rows from the cut up, where everyone stops who may.
    #[inline(always)]
    fn fill_settled_rows(&mut self, cut: usize, top: usize) {
        let model = self.kernel.model;
        for row in (cut..top).rev() {
            self.stop(row, model.hands[model.hands.full].escape);
            self.compare_with_above(row);
        }
        if self.must_roll {
            self.least_rolled = model.hands.full;
            // Hot dice were just valued under a stop, and only `BY_DICE` has compared them.
            if !BY_DICE {
                self.patterns.order.break_at(cut);
            }
        }
    }

    /// Fills a row as if nobody rolled. Hot dice that must be rolled get `survival` of a stop.
    #[inline(always)]
    fn stop(&mut self, row: usize, survival: f64) {
        let full = self.kernel.model.hands.full;
        // Whatever dice a pick leaves, it can stop for this much.
        let mut least = T::narrow(self.stops.with(self.banks, row, 1));
        if BY_DICE {
            for dice in 1..full + 1 {
                let stop = T::narrow(self.stops.with(self.banks, row, dice));
                self.set(row, dice, stop);
                if dice < full || !self.kernel.model.referee.must_roll_hot_dice {
                    least = least.min(stop);
                }
            }
        }
        self.set(row, STOP, least);
        if self.must_roll {
            self.set(row, full, least * T::new(survival));
        } else if !BY_DICE && self.least_rolled > full {
            self.set(row, full, least);
        }
    }

    /// Notes whether a finished row is worth more than the one above it. Unless `BY_DICE`, only
    /// its stop is left to compare: the hands were, as they were rolled.
    #[inline(always)]
    fn compare_with_above(&mut self, row: usize) {
        let mut drop = self.cell(row, STOP) - self.cell(row + 1, STOP);
        if BY_DICE {
            let full = self.kernel.model.hands.full;
            let (hot, mut over_hot) = (self.cell(row, full), Wide::splat(self.simd, 0.0));
            drop = drop.max(hot - self.cell(row + 1, full));
            for dice in 1..full {
                drop = drop.max(self.cell(row, dice) - self.cell(row + 1, dice));
                over_hot = over_hot.max(self.cell(row, dice) - hot);
            }
            if !self.is_reached(row, full) {
                over_hot = Wide::splat(self.simd, 0.0);
            }
            self.compare_offers(row, over_hot);
        }
        if drop.any_above(T::ROUNDING) || row >= self.stops.first_forced {
            self.patterns.rise.break_at(row);
        }
    }

    /// Notes whether the hands of a row are out of order, given the most that one is worth
    /// `over_hot` dice.
    #[inline(always)]
    fn compare_offers(&mut self, row: usize, over_hot: Wide<S, T>) {
        let mut reversal = over_hot;
        for &[worse, better] in &self.kernel.worse_offers {
            if better < self.least_rolled {
                reversal = reversal.max(self.cell(row, better) - self.cell(row, worse));
            }
        }
        if reversal.any_above(T::ROUNDING) {
            self.patterns.order.break_at(row);
        }
    }

    /// What the rows above this one show.
    #[inline(always)]
    fn findings(&mut self, row: usize) -> Findings {
        let (full, small) = (self.kernel.model.hands.full, &self.kernel.programs.small);
        let mut found = Findings {
            rising: self.patterns.rise.distance(row),
            // Values rise up to a row that breaks the rise, but only those under a break are in order.
            ordered: self.patterns.order.distance(row) - 1,
            least_rolled: self.least_rolled.min(full),
            ..Findings::default()
        };
        let has_choices = BY_DICE || self.least_rolled < full;
        if has_choices && found.rising >= small.reach() && row >= small.first_compared {
            let one_kept = full - 1;
            let of_several = self.best_small_pick_of_several_dice(row);
            let worst_of_one = self.cell(row + small.least_single, one_kept);
            found.one_die_wins = !(of_several - worst_of_one).any_above(0.0);
            let best_of_one = self.cell(row + small.most_gain[one_kept], one_kept);
            found.winning_stops = self.count_winning_stops(row, of_several.max(best_of_one));
        }
        found
    }

    /// The most that a small pick of two dice or more is worth. Values rise above this row, so the
    /// largest gain with each hand stands for the others.
    #[inline(always)]
    fn best_small_pick_of_several_dice(&self, row: usize) -> Wide<S, T> {
        let (full, small) = (self.kernel.model.hands.full, &self.kernel.programs.small);
        let mut best = self.cell(row + small.reach(), STOP);
        for left in if BY_DICE { 1 } else { self.least_rolled }..full - 1 {
            best = best.max(self.cell(row + small.most_gain[left], left));
        }
        best
    }

    /// How many of the rival stops are worth as much as the `best_small` pick.
    #[inline(always)]
    fn count_winning_stops(&mut self, row: usize, best_small: Wide<S, T>) -> usize {
        let gains = &self.kernel.programs.small.rival_stops;
        // The answer changes slowly from row to row, so one step from the last is enough.
        let mut count = (self.winning_stops + 1).min(gains.len());
        while count > 0 && (best_small - self.cell(row + gains[count - 1], STOP)).any_above(0.0) {
            count -= 1;
        }
        self.winning_stops = count;
        count
    }

    /// Whether a hand that has always banked might not here.
    #[inline(always)]
    fn is_in_doubt(&self, row: usize, dice: usize, stop: Wide<S, T>) -> bool {
        // Even a hand that cannot score needs a new bound under a total that ends the turn.
        let reach = self.kernel.model.hands[dice].most_gain.max(1);
        self.patterns.all_rising(row) <= reach
            || (self.bounds[dice].load(self.simd) - stop).any_above(0.0)
    }

    /// The smallest hand that might roll in this row. Under `BY_DICE` each is asked for itself.
    #[inline(always)]
    fn least_tried(&self, row: usize) -> usize {
        if BY_DICE {
            return 1;
        }
        // The turn starts in row 0, so a full hand is rolled there whatever it is worth.
        let mut least = self.least_rolled.min(self.kernel.model.hands.full + usize::from(row > 0));
        while least > 1 && self.is_in_doubt(row, least - 1, self.cell(row, STOP)) {
            least -= 1;
        }
        least
    }

    /// Solves a row under the cut.
    #[inline(always)]
    fn roll(&mut self, row: usize, programs: &Row, is_offered: bool) {
        let full = self.kernel.model.hands.full;
        self.stop(row, 0.0);
        let least_tried = self.least_tried(row);
        let mut best_of_smaller = self.cell(row, STOP);
        for dice in least_tried..full + 1 {
            let is_start = is_offered && dice < full || row == 0 && dice == full;
            let stop_plane = if BY_DICE || self.must_roll && dice == full { dice } else { STOP };
            let has_banked = dice < self.least_rolled;
            if !is_start {
                if !self.is_reached(row, dice) {
                    self.bounds[dice] = self.bounds[if BY_DICE { dice } else { dice - 1 }];
                    continue;
                } else if BY_DICE
                    && has_banked
                    && !self.is_in_doubt(row, dice, self.cell(row, dice))
                {
                    continue;
                }
            }

            let rolled = self.roll_hand(row, programs, dice, is_start);
            let stop = self.cell(row, stop_plane);
            if has_banked {
                if !rolled.exceeds(stop) {
                    self.tighten_bound(dice, rolled);
                    continue;
                }
                self.start_rolling(row, dice);
            }
            let best = rolled.max(stop);
            self.set(row, dice, best);
            if BY_DICE {
                continue;
            }
            self.compare_hand_with_above(row, dice, best);
            if dice < full {
                best_of_smaller = best_of_smaller.max(best);
            } else if best_of_smaller.exceeds(best) {
                self.patterns.order.break_at(row);
            }
        }
        self.compare_with_above(row);
    }

    /// The value of rolling `dice` after a keep. Where a turn can start so, it is kept too.
    #[inline(always)]
    fn roll_hand(&mut self, row: usize, programs: &Row, dice: usize, is_start: bool) -> Wide<S, T> {
        let program = self.kernel.programs.get(programs, dice);
        let mut rolled = program.run(self.simd, &self.cells[row * PLANES..]);
        if is_start {
            self.starts[dice] = rolled.store();
        }
        if row >= self.stops.first_forced {
            let forbidden = Wide::splat(self.simd, FORBIDDEN);
            rolled = T::narrow(self.stops.going_or(T::widen(rolled), forbidden, row));
        }
        rolled
    }

    /// Notes what rolling is worth to a hand that still banks, so that lower rows can skip it.
    #[inline(always)]
    fn tighten_bound(&mut self, dice: usize, rolled: Wide<S, T>) {
        let smaller = self.bounds[if BY_DICE { 0 } else { dice - 1 }].load(self.simd);
        self.bounds[dice] = rolled.max(smaller).store();
    }

    /// Notes whether a hand's `value` is more than in the row above.
    #[inline(always)]
    fn compare_hand_with_above(&mut self, row: usize, dice: usize, value: Wide<S, T>) {
        // While payoffs rise, so do all values: a higher total can copy a lower one's play.
        if self.patterns.rise.has_broken() && value.exceeds(self.cell(row + 1, dice)) {
            if dice == self.kernel.model.hands.full {
                self.patterns.hot_rise.break_at(row);
            } else {
                self.patterns.rise.break_at(row);
            }
        }
    }

    /// Starts keeping the planes of the hands from `dice` up, which have banked until this row.
    #[inline(always)]
    fn start_rolling(&mut self, row: usize, dice: usize) {
        for left in
            dice..if BY_DICE { 0 } else { self.least_rolled.min(self.kernel.model.hands.full) }
        {
            for above in row..row + self.kernel.reach[left].max(1) + 1 {
                self.cells[above * PLANES + left] = self.cells[above * PLANES + STOP];
            }
        }
        self.least_rolled = dice;
    }
}
