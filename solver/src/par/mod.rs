//! Par and its kin: the referee, one turn, and the tables built from them.

pub(crate) mod advise;
mod kernel;
pub(crate) mod rules;
mod ruleset;
pub(crate) mod solve;
mod state;
mod turn;

use std::sync::{Arc, OnceLock};

use crate::{Error, Objective, Score, model::table::TableKey, runtime::cost::Cost};
use rules::{
    outcomes::{ByOutcome, Outcomes},
    referee::Referee,
    scoring::Scoring,
    settings::Settings,
};
use solve::layout::Layout;
use turn::{hands::Hands, plain::Turn};

/// A race that takes more turns than about this is not played for the win.
const LONGEST_RACE: f64 = 1e4;

/// One entry for each sum, from 0.
type BySum<T> = Vec<T>;

/// A set of Par rules. What follows from them is found when it is first needed.
pub(crate) struct Par {
    pub settings: Settings,
    pub scoring: Scoring,
    pub referee: Referee,
    hands: OnceLock<Hands>,
    outcomes: OnceLock<Outcomes>,
    for_points: OnceLock<Arc<[f64]>>,
    outcomes_for_points: OnceLock<ByOutcome<f64>>,
    /// The other turns that the estimate is built from.
    model_turns: OnceLock<Vec<ByOutcome<f64>>>,
    /// The card and its simple form.
    cards: [OnceLock<advise::card::ParCard>; 2],
}

impl Par {
    pub fn new(settings: Settings) -> Result<Self, Error> {
        let scoring = Scoring::new(&settings)?;
        settings.check(scoring.needs.len())?;
        Ok(Self {
            referee: Referee::new(&settings),
            settings,
            scoring,
            hands: OnceLock::new(),
            outcomes: OnceLock::new(),
            for_points: OnceLock::new(),
            outcomes_for_points: OnceLock::new(),
            model_turns: OnceLock::new(),
            cards: Default::default(),
        })
    }

    /// Where turns lose on average, the time to climb from the floor grows exponentially, at the
    /// rate for which the mean of `exp(rate * points)` is 1.
    fn check_race_ends(&self) -> Result<(), Error> {
        let (Referee::Race { target, floor }, false) = (self.referee, self.scoring.is_classic())
        else {
            return Ok(());
        };
        let (outcomes, rate) = (self.outcomes(), LONGEST_RACE.ln() / f64::from(target - floor));
        let payoffs = outcomes.by_sum(|at| (rate * f64::from(outcomes.points[at])).exp());
        if Turn::solve(self.hands(), &payoffs).fresh() > 1.0 + 1e-12 {
            return Ok(());
        }
        let why = match self.scoring.par {
            Some(_) => {
                "turns gain too little for a race from the floor to end. Lower `par` or `target`, or raise `floor`"
            }
            None => "no turn scores",
        };
        Err(Error::TooLarge(format!("the target is out of reach: {why}")))
    }

    fn hands(&self) -> &Hands {
        self.hands.get_or_init(|| Hands::new(self.scoring))
    }

    fn outcomes(&self) -> &Outcomes {
        self.outcomes.get_or_init(|| self.outcomes_up_to(i32::MAX))
    }

    fn outcomes_up_to(&self, most: i32) -> Outcomes {
        Outcomes::new(&self.scoring, most, &self.hands().all[0].sums)
    }

    /// The same game for a solve, in which all hits that take `lives` or more are one outcome.
    fn with_hits_up_to(&self, lives: i32) -> Result<Self, Error> {
        Ok(Self {
            outcomes: self.outcomes_up_to(lives).into(),
            ..Self::new(self.settings.clone())?
        })
    }

    /// The chance of each outcome in play for points.
    fn outcomes_for_points(&self) -> &[f64] {
        let spread = || self.outcomes().spread(&self.turn_for_points().chances());
        self.outcomes_for_points.get_or_init(spread)
    }

    pub fn referee_for(&self, objective: Objective) -> Referee {
        match (self.referee, objective) {
            // Alone, there is nobody to take chips or lives from.
            (Referee::Chips { .. } | Referee::Lives { .. }, Objective::Points) => {
                Referee::Rounds { rounds: self.settings.rounds as u32 }
            }
            (referee, _) => referee,
        }
    }

    /// The pot of the table to solve for one of at least `pot`. With lives it is rounded up, so that
    /// one table lasts while they fall.
    fn pot_for(&self, players: usize, pot: Score) -> Score {
        let Some(start) = self.referee.lives() else { return pot };
        let rounded = if pot.get() < 5 { pot.get() } else { (pot.get() + 4) / 5 * 5 };
        let is_short = |lives| Layout::cost(self, players, lives).is_ok_and(Cost::is_short);
        // A game that is too large to solve at its start comes within reach as the lives fall.
        let is_own = pot.get() > start || rounded < start && !is_short(start) && is_short(rounded);
        Score::new(if is_own { rounded } else { start })
    }

    pub fn layout(&self, TableKey { players, pot, .. }: TableKey) -> Layout {
        Layout::new(self, players, pot.unwrap_or_default().get())
    }

    fn turn_for_points(&self) -> Turn<'_> {
        let solve = || Turn::solve(self.hands(), &self.outcomes().means).values();
        Turn::known(self.hands(), self.for_points.get_or_init(solve))
    }

    /// The expected score of a classic turn played for points, as a fraction in lowest terms.
    fn mean_turn(&self) -> (i64, i64) {
        let ways = self.turn_for_points().endings();
        // A hit number scores five sixths of itself on average.
        let sixths = |sum: usize| {
            i64::from(self.scoring.points(sum))
                * if self.scoring.hit_number(sum).is_some() { 5 } else { 6 }
        };
        let numerator: i64 =
            ways.iter().enumerate().map(|(sum, &ways)| ways as i64 * sixths(sum)).sum();
        let denominator = 6 * ways.iter().sum::<u64>() as i64;
        let common = crate::base::score::gcd(numerator, denominator);
        (numerator / common, denominator / common)
    }
}
