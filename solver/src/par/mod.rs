//! Par: the referee, one turn, and the tables built from them.

pub(crate) mod advise;
mod kernel;
pub(crate) mod rules;
mod ruleset;
pub(crate) mod solve;
mod state;
mod turn;

use crate::{Objective, model::table::TableKey};
use rules::{outcomes, referee::Referee, settings::Settings};
use solve::layout::Layout;
use turn::plain::{Rolls, Turn};

/// The dice in a full hand.
pub(crate) const DICE: usize = 5;

/// The sum that scores nothing.
const PAR: usize = 24;

/// One entry for each sum of up to five dice.
type BySum<T> = [T; 6 * DICE + 1];

/// A set of Par rules.
pub(crate) struct Par {
    pub settings: Settings,
    pub referee: Referee,
    rolls: Rolls,
    for_points: std::sync::OnceLock<[BySum<f64>; DICE + 1]>,
    /// The card and its simple form, each found when it is first needed.
    cards: [std::sync::OnceLock<advise::card::ParCard>; 2],
}

impl Par {
    pub fn new(settings: Settings) -> Self {
        Self {
            referee: Referee::new(&settings),
            settings,
            rolls: Rolls::new(),
            for_points: Default::default(),
            cards: Default::default(),
        }
    }

    pub fn referee_for(&self, objective: Objective) -> Referee {
        match (self.referee, objective) {
            // Alone, there is nobody to settle chips with.
            (Referee::Chips { .. }, Objective::Points) => {
                Referee::Rounds { rounds: self.settings.rounds as u32 }
            }
            (referee, _) => referee,
        }
    }

    pub fn layout(&self, TableKey { players, pot, .. }: TableKey) -> Layout {
        Layout::new(self.referee, players, pot.unwrap_or_default().get())
    }

    fn turn_for_points(&self) -> Turn<'_> {
        let payoffs = outcomes::by_sum(&outcomes::POINTS.map(f64::from));
        let values = self.for_points.get_or_init(|| Turn::solve(&self.rolls, &payoffs).values());
        Turn::known(&self.rolls, *values)
    }

    /// The expected score of a turn played for points, as a fraction in lowest terms.
    fn mean_turn(&self) -> (i64, i64) {
        let ways = self.turn_for_points().endings(DICE, 0);
        // A hit number scores five sixths of itself on average.
        let sixths = |sum: usize| (sum as i64 - PAR as i64) * if sum > PAR { 5 } else { 6 };
        let numerator: i64 =
            ways.iter().enumerate().map(|(sum, &ways)| ways as i64 * sixths(sum)).sum();
        let denominator = 6 * ways.iter().sum::<u64>() as i64;
        let common = crate::base::score::gcd(numerator, denominator);
        (numerator / common, denominator / common)
    }
}
