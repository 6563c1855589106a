//! Checking a table where play can go on for ever.
//!
//! Where both players are content never to finish, any values that agree with each other pass the
//! one-turn check. The rules give such a board the limit of the game that is stopped after ever
//! more turns and shared, so those boards are found, and solved again in just that way.
//!
//! That would take too long where a game ends only by a rare roll. But there a value that is
//! nudged towards a half springs back, which shows at once that it is the limit.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::chances::{Chances, ForWin};
use crate::{
    Control, Error,
    farkle::{
        Farkle,
        solve::{boards::Boards, layout::Layout},
    },
    runtime::{parallel, values::Reader},
};

/// A loss no larger than this does not stop a player from stalling.
const INDIFFERENCE: f64 = 1e-9;

/// The larger nudges are for games that last over 100,000 turns, where rounding hides the first.
const NUDGES: [f64; 3] = [INDIFFERENCE, 1e-6, 1e-3];

/// A value that springs back by no more than this may have moved by rounding.
const ROUNDING: f64 = 1e-14;

/// The turns for which the stalled boards are solved again, after each nudge.
const MAX_TURNS: usize = 500;

/// About the most memory that the check takes.
pub fn bytes(game: &Farkle, layout: &Layout) -> f64 {
    // Each value has a flag, two copies and a derived pair; each board a number and a list of pairs.
    let [boards, values] = layout.sizes(2).map(|count| count as f64);
    if game.referee.can_stall() { 33.0 * values + 100.0 * boards } else { 0.0 }
}

/// The most by which a board where play can stall is off its defined value.
pub fn largest_error(
    game: &Farkle,
    table: &Boards,
    values: &[f64],
    control: &Control,
) -> Result<f64, Error> {
    let (boards, turns) = ((0..table.counts()[0]).collect(), AtomicUsize::new(0));
    let mut stalls =
        Stalls { game, table, control, turns, holds: vec![true; values.len()], boards };
    // A mover who would lose by never leaving these boards does not stall.
    stalls.narrow(
        |stalls| stalls.derive(values, true),
        |place, confined| confined >= values[place] - INDIFFERENCE,
    )?;
    let mut derived = values.to_vec();
    stalls.derive(values, false)?.into_iter().flatten().for_each(|(at, value)| derived[at] = value);
    for nudge in NUDGES {
        let shift = |value: f64| nudge.copysign(0.5 - value);
        stalls.narrow(
            |stalls| stalls.derive(&stalls.changed(values, |value| value + shift(value)), false),
            |place, nudged| {
                (values[place] - 0.5).abs() > nudge
                    && (nudged - derived[place] - shift(values[place])).abs() <= ROUNDING
            },
        )?;
        if let Some(error) = stalls.solve_again(values)? {
            return Ok(error);
        }
    }
    Err(Error::Unsettled(INDIFFERENCE))
}

/// For each board without an offer: its place and value, and those of its offers.
type Derived = Vec<Vec<(usize, f64)>>;

/// The boards on which play may stall.
struct Stalls<'a> {
    game: &'a Farkle,
    table: &'a Boards,
    control: &'a Control,
    /// How many turns have been solved.
    turns: AtomicUsize,
    /// By place in the table.
    holds: Vec<bool>,
    /// The boards without an offer whose turns give those values.
    boards: Vec<usize>,
}

impl Stalls<'_> {
    /// Their values by one turn of best play. If `is_confined`, no other board pays anything.
    fn derive(&self, values: &[f64], is_confined: bool) -> Result<Derived, Error> {
        let Self { game, table, .. } = *self;
        parallel::try_map(&self.boards, |&index| {
            let turns = self.turns.fetch_add(1, Relaxed);
            if turns.is_multiple_of(16) {
                // The first pass is most of the work, and nobody knows how many follow.
                let passes = turns as f64 / table.counts()[0] as f64;
                self.control.proceed(1.0 - 1.0 / (1.0 + 2.0 * passes))?;
            }
            let chances = &mut Chances { game, boards: table, values: Reader::Memory(values) };
            let confined = is_confined.then_some(&self.holds[..]);
            let mut derived = ForWin { chances, board: &table.board(index), confined }.derive()?;
            derived.retain(|&(place, _)| self.holds[place]);
            Ok(derived)
        })
    }

    /// Drops the boards whose derived value fails `stays`, until none is left to drop.
    fn narrow(
        &mut self,
        derive: impl Fn(&Self) -> Result<Derived, Error>,
        stays: impl Fn(usize, f64) -> bool,
    ) -> Result<(), Error> {
        let mut has_dropped = true;
        while std::mem::take(&mut has_dropped) {
            let mut derived = derive(self)?.into_iter();
            self.boards.retain(|_| {
                let places = derived.next().unwrap_or_default();
                for &(place, value) in &places {
                    self.holds[place] = stays(place, value);
                    has_dropped |= !self.holds[place];
                }
                places.iter().any(|&(place, _)| self.holds[place])
            });
        }
        Ok(())
    }

    /// The table's `values`, with a `change` to those of these boards.
    fn changed(&self, values: &[f64], change: impl Fn(f64) -> f64) -> Vec<f64> {
        let each = values.iter().zip(&self.holds);
        each.map(|(&value, &is_held)| if is_held { change(value) } else { value }).collect()
    }

    /// How far `values` are from the game that starts from a half, if that settles in time.
    fn solve_again(&self, values: &[f64]) -> Result<Option<f64>, Error> {
        let mut defined = self.changed(values, |_| 0.5);
        for _ in 0..MAX_TURNS {
            let (mut change, mut error) = (0.0_f64, 0.0_f64);
            for (place, value) in self.derive(&defined, false)?.into_iter().flatten() {
                change = change.max((value - defined[place]).abs());
                error = error.max((value - values[place]).abs());
                defined[place] = value;
            }
            // A turn of play never moves two sets of values apart, so a small error stays small.
            if error <= INDIFFERENCE {
                return Ok(Some(0.0));
            } else if change < ROUNDING {
                return Ok(Some(error));
            }
        }
        Ok(None)
    }
}
