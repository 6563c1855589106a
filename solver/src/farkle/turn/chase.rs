//! A turn whose only aim is to bank a given total.

use std::sync::OnceLock;

use super::{
    hands::{Hands, Pick},
    sums::Sums,
};
use crate::{farkle::rules::referee::Steps, numeric::lanes::larger};

/// A chance too small to show in any value.
pub const NEGLIGIBLE: f64 = 1e-17;

/// The longest turn that is followed, in steps.
pub const MAX_STEPS: usize = 100_000;

/// The chance where a tie is worth nothing, and where banking one step short is a tie and worth
/// a share.
type Cell = [f64; 2];

/// The best chance of gaining so many more steps in this turn and banking them, or of winning
/// outright on the way. A row has a cell for each hand.
///
/// Advice needs only the nearer totals, so the rest are solved when they are first asked for.
pub struct Chase {
    width: usize,
    /// By hand: its rolls, and its chance of winning outright.
    sums: Vec<(Sums, f64)>,
    /// What a keep is worth at the goal or past it, and at least, one step short.
    arrived: Vec<Cell>,
    near_miss: Vec<Cell>,
    /// No keep gains more steps than this, which is the length of a stretch and a power of two.
    length: usize,
    /// The rows by steps needed, until the chance is negligible or only `last_row` is left.
    stretches: Vec<OnceLock<Vec<Cell>>>,
    /// Where a roll can win outright, the row from which that is the only hope.
    last_row: Option<usize>,
    /// Whether a turn has a most that it can gain, so that a tie can be likely where a lead is impossible.
    is_bounded: bool,
}

impl Chase {
    /// As if any hand could be banked, and a tie were shared with one leader.
    pub fn unhindered(hands: &Hands) -> Self {
        let length = hands.most_gain.next_power_of_two().max(64);
        let cell = |pick: Pick| Pick { gain: length - pick.gain, ..pick }.cell(hands.width);
        let sums = |number| match hands.numbers().contains(&number) {
            true => (Sums::new(&hands.rolled(number).top_classes, cell), hands[number].win),
            false => (Sums::default(), 0.0),
        };
        Self {
            width: hands.width,
            sums: (0..hands.width).map(sums).collect(),
            arrived: vec![[1.0; 2]; hands.width],
            near_miss: vec![[0.0, 0.5]; hands.width],
            length,
            stretches: vec![OnceLock::new(); MAX_STEPS / length + 1],
            last_row: None,
            is_bounded: hands.most_rolls.is_some(),
        }
    }

    /// `leaders` is the number of players that a tie is shared with. No turn gains `horizon`.
    pub fn new(hands: &Hands, leaders: usize, horizon: impl FnOnce() -> usize) -> Self {
        let mut chase = Self::unhindered(hands);
        for number in hands.numbers() {
            let share = f64::from(!hands[number].must_roll) / (leaders + 1) as f64;
            (chase.arrived[number], chase.near_miss[number]) =
                ([hands[number].escape; 2], [0.0, share]);
        }
        Self { last_row: hands.can_win().then(|| horizon().min(MAX_STEPS)), ..chase }
    }

    /// Whether every turn is sure to end within [`MAX_STEPS`].
    pub fn is_short(&self) -> bool {
        // Each time that a turn gets as far again, it overshoots by less than a stretch.
        let is_surely_short =
            || 1.6 * self.likely_horizon() + 3.0 * self.length as f64 <= MAX_STEPS as f64;
        self.length <= 2 * MAX_STEPS && (is_surely_short() || self.best_chance(MAX_STEPS) == 0.0)
    }

    /// The chance for a player who is about to roll `hand` and needs `needed` more steps.
    pub fn chance(&self, hand: usize, needed: Steps) -> f64 {
        self.row(needed.max(0) as usize).map_or(0.0, |row| row[hand][0])
    }

    /// The same, with a share for a bank that is one step short.
    pub fn chance_or_tie(&self, hand: usize, needed: Steps) -> f64 {
        self.row(needed.max(0) as usize).map_or(0.0, |row| row[hand][1])
    }

    /// The chance with the best hand for it.
    #[inline]
    pub fn best_chance(&self, needed: usize) -> f64 {
        self.row(needed).map_or(0.0, best_of)
    }

    /// The gain that no turn comes to, for all practical purposes.
    pub fn horizon(&self) -> usize {
        let stretches = (0..self.stretches.len()).map(|number| self.stretch(number).len());
        stretches.take_while(|&cells| cells > 0).sum::<usize>() / self.width
    }

    /// About the same, from how fast the chance falls over the first two stretches.
    pub fn likely_horizon(&self) -> f64 {
        let needed = 2 * self.length - 1;
        let rarity = self.best_chance(needed).max(NEGLIGIBLE).recip();
        needed as f64 * NEGLIGIBLE.recip().ln() / rarity.ln().max(f64::MIN_POSITIVE)
    }

    #[inline]
    fn row(&self, needed: usize) -> Option<&[Cell]> {
        let needed = self.last_row.map_or(needed, |last| needed.min(last));
        let number = needed >> self.length.trailing_zeros();
        let solved = self.stretches.get(number)?.get().map(Vec::as_slice);
        let first = (needed & (self.length - 1)) * self.width;
        solved.unwrap_or_else(|| self.stretch(number)).get(first..first + self.width)
    }

    fn stretch(&self, number: usize) -> &[Cell] {
        let first_unsolved = self.stretches.partition_point(|stretch| stretch.get().is_some());
        (first_unsolved.saturating_sub(1).min(number)..=number).fold(&[], |before, number| {
            self.stretches[number].get_or_init(|| self.solve(number, before))
        })
    }

    fn solve(&self, number: usize, before: &[Cell]) -> Vec<Cell> {
        let cells = self.length * self.width;
        if number > 0 && before.len() < cells {
            return Vec::new();
        }
        // The value after a keep, from a stretch before this one on.
        let mut after = Vec::with_capacity(2 * cells);
        let first = number * self.length;
        for (row, needed) in before.chunks(self.width).zip(first.saturating_sub(self.length)..) {
            self.add_after_keep(&mut after, needed, row);
        }
        while after.len() < cells {
            after.extend(&self.arrived);
        }
        let mut rows: Vec<Cell> = Vec::with_capacity(cells);
        for needed in first..first + self.length {
            let start = rows.len();
            let ahead = &after[start..];
            rows.extend(self.sums.iter().map(|(sums, win)| sums.of(ahead).map(|sum| sum + win)));
            let can_tie = self.is_bounded && rows[start..].iter().any(|both| both[1] >= NEGLIGIBLE);
            if needed > 0 && !can_tie && best_of(&rows[start..]) < NEGLIGIBLE {
                rows.truncate(start);
                break;
            }
            self.add_after_keep(&mut after, needed, &rows[start..]);
        }
        rows
    }

    fn add_after_keep(&self, after: &mut Vec<Cell>, needed: usize, rolling: &[Cell]) {
        let or_tie = |(roll, tie): (&Cell, &Cell)| [0, 1].map(|set| roll[set].max(tie[set]));
        match needed {
            0 => after.extend(&self.arrived),
            1 => after.extend(rolling.iter().zip(&self.near_miss).map(or_tie)),
            _ => after.extend(rolling),
        }
    }
}

#[inline]
fn best_of(row: &[Cell]) -> f64 {
    row.iter().map(|both| both[0]).fold(0.0, larger)
}
