//! The programs of a rule set: for each hand, one for each kind of row.
//!
//! Findings are rounded down to a few levels, so that rows share programs. That only keeps picks
//! which could have been dropped.

use std::sync::OnceLock;

use super::{
    program::{PLANES, Program},
    pruning::{Findings, Pruning},
    small_picks::{RIVAL_STOPS, SmallPicks},
};
use crate::{base::dice::ByDice, farkle::turn::turn_model::TurnModel, numeric::sort::StableSort};

/// How many levels [`Findings::rising`] has above 0, at most.
const RISING_LEVELS: usize = 12;

/// The levels of [`Findings::ordered`]: none, a few rows, and all that a keep can reach.
const ORDERED_LEVELS: usize = 3;

/// Rounded findings as one number, with a digit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Key(pub(super) usize);

impl Key {
    // What one unit of each digit counts for. The lowest digit is `least_rolled`.
    const ONE_DIE_WINS: usize = PLANES;
    const ORDERED: usize = Self::ONE_DIE_WINS * 2;
    const WINNING_STOPS: usize = Self::ORDERED * ORDERED_LEVELS;
    const RISING: usize = Self::WINNING_STOPS * (RIVAL_STOPS.len() + 1);

    pub fn least_rolled(self) -> usize {
        self.0 % Self::ONE_DIE_WINS
    }
}

/// What a number of rows adds to a [`Key`], if values rise over them, or hands are in order.
#[derive(Clone, Copy)]
struct KeyParts {
    rising: usize,
    ordered: usize,
}

/// The programs of the rows with one key.
pub struct Row {
    pub key: Key,
    programs: ByDice<OnceLock<Program>>,
}

/// Every program, each built when it is first needed.
pub struct Catalogue<'a> {
    model: &'a TurnModel,
    pub small: SmallPicks,
    /// Both ascend from 0 to the largest gain.
    rising_levels: Vec<usize>,
    ordered_levels: [usize; ORDERED_LEVELS],
    /// By the number of rows, so that the hot loop rounds by looking up.
    key_parts: Vec<KeyParts>,
    rows: Vec<OnceLock<Box<Row>>>,
}

/// Evenly spaced among the gains that keeps have, since only those lengths tell picks apart.
fn rising_levels(model: &TurnModel) -> Vec<usize> {
    let mut gains: Vec<usize> =
        model.hands.iter().flat_map(|hand| hand.gains()).chain([0]).collect();
    gains.stable_sort();
    gains.dedup();
    let mut levels: Vec<usize> =
        (0..=RISING_LEVELS).map(|level| gains[level * (gains.len() - 1) / RISING_LEVELS]).collect();
    levels.dedup();
    levels
}

impl<'a> Catalogue<'a> {
    pub fn new(model: &'a TurnModel) -> Self {
        let (hands, rising_levels) = (&model.hands, rising_levels(model));
        let few_rows = rising_levels[rising_levels.len() / 4];
        let ordered_levels = [0, few_rows, hands.most_gain];
        let level = |levels: &[usize], rows| levels.partition_point(|&level| level <= rows) - 1;
        let parts = |rows| KeyParts {
            rising: level(&rising_levels, rows) * Key::RISING,
            ordered: level(&ordered_levels, rows) * Key::ORDERED,
        };
        Self {
            model,
            small: SmallPicks::new(hands),
            key_parts: (0..=hands.most_gain).map(parts).collect(),
            rows: (0..rising_levels.len() * Key::RISING).map(|_| OnceLock::new()).collect(),
            rising_levels,
            ordered_levels,
        }
    }

    #[inline(always)]
    pub fn key(&self, found: Findings) -> Key {
        let parts = |rows: usize| self.key_parts[rows.min(self.key_parts.len() - 1)];
        Key(parts(found.rising).rising
            + found.winning_stops * Key::WINNING_STOPS
            + parts(found.ordered).ordered
            + usize::from(found.one_die_wins) * Key::ONE_DIE_WINS
            + found.least_rolled)
    }

    fn findings(&self, key: Key) -> Findings {
        Findings {
            rising: self.rising_levels[key.0 / Key::RISING],
            winning_stops: key.0 % Key::RISING / Key::WINNING_STOPS,
            ordered: self.ordered_levels[key.0 % Key::WINNING_STOPS / Key::ORDERED],
            one_die_wins: key.0 % Key::ORDERED >= Key::ONE_DIE_WINS,
            least_rolled: key.least_rolled(),
        }
    }

    #[inline(never)]
    pub fn row(&self, key: Key) -> &Row {
        self.rows[key.0].get_or_init(|| Box::new(Row { key, programs: Default::default() }))
    }

    #[inline(always)]
    pub fn get<'r>(&self, row: &'r Row, dice: usize) -> &'r Program {
        row.programs[dice].get().unwrap_or_else(|| self.get_new(row, dice))
    }

    #[cold]
    fn get_new<'r>(&self, row: &'r Row, dice: usize) -> &'r Program {
        let found = self.findings(row.key);
        let pruning = Pruning { model: self.model, small: &self.small, found, dice };
        row.programs[dice].get_or_init(|| pruning.program())
    }
}
