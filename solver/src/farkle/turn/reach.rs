//! How far a turn can get: a bound on the chance of gaining each number of steps.

use std::sync::Arc;

use super::{
    chase::{Chase, MAX_STEPS, NEGLIGIBLE},
    hands::Hands,
};
use crate::{Error, Score};

/// How much more a fresh hand counts in the growth than a turn that stops. It must be above 1 to
/// allow for a full hand that cannot farkle, and any such number gives a true bound.
const FRESH_WORTH: f64 = 2.0;

/// The most totals times hands that one turn may come to.
const MAX_CELLS: usize = 4_000_000;

pub enum Reach {
    /// The chance itself, where hands are few.
    Chased(Arc<Chase>),
    /// A looser bound that costs next to nothing, for each gain until it is negligible.
    Bounded(Vec<f64>),
}

impl Reach {
    pub fn bounded(hands: &Hands) -> Self {
        let Decay { scale, rate } = Decay::of(hands);
        let bounds = std::iter::successors(Some(scale), |bound| Some(bound / rate));
        // One step past the largest gain, a turn can still tie.
        let most =
            hands.most_rolls.map_or(MAX_STEPS, |rolls| MAX_STEPS.min(rolls * hands.most_gain + 1));
        let bounds = bounds.take_while(|&bound| bound >= NEGLIGIBLE).take(most + 1);
        Self::Bounded(bounds.map(|bound| bound.min(1.0)).collect())
    }

    /// Refuses rules under which a turn could go on for too long to follow, with so many `hands`.
    pub fn check_length(&self, hands: usize) -> Result<(), Error> {
        if matches!(self, Self::Bounded(bounds) if bounds.len() * hands > MAX_CELLS) {
            return Err(Error::TooLarge(format!(
                "with these dice and rules one turn has more than the limit of {} states: \
                 farkles are too rare for so many different hands",
                Score::new(MAX_CELLS as i32).grouped()
            )));
        }
        let is_short = match self {
            Self::Chased(chase) => chase.is_short(),
            Self::Bounded(bounds) => bounds.len() <= MAX_STEPS,
        };
        if is_short {
            return Ok(());
        }
        Err(Error::TooLarge(format!(
            "under these rules one turn can run past the limit of {} scoring steps: \
             the step is too fine, a combination too large, or a farkle too rare",
            Score::new(MAX_STEPS as i32).grouped()
        )))
    }

    /// At least the chance of gaining so many steps, with the best hand for it.
    #[inline]
    pub fn best_chance(&self, gain: usize) -> f64 {
        match self {
            Self::Chased(chase) => chase.best_chance(gain),
            Self::Bounded(bounds) => bounds.get(gain).copied().unwrap_or(0.0),
        }
    }

    /// The gain that no turn comes to, for all practical purposes.
    pub fn horizon(&self) -> usize {
        match self {
            Self::Chased(chase) => chase.horizon(),
            Self::Bounded(bounds) => bounds.len(),
        }
    }

    /// About the same, and quicker to find.
    pub fn likely_horizon(&self) -> f64 {
        match self {
            Self::Chased(chase) => chase.likely_horizon(),
            Self::Bounded(bounds) => bounds.len() as f64,
        }
    }
}

/// Chernoff's bound. Count a turn that has gained `g` steps as `rate` to the power `g`, and one
/// that farkles as nothing: no way to play it then averages more than `scale`.
pub struct Decay {
    scale: f64,
    rate: f64,
}

impl Decay {
    /// Only square roots and products are used, so every processor finds the same bound.
    pub fn of(hands: &Hands) -> Self {
        let order = hands.by_size();
        let (mut sure, mut too_fast) = (1e-7_f64, 1.0_f64);
        let mut scale = f64::MAX;
        for _ in 0..10 {
            let excess = (sure * too_fast).sqrt();
            match Self::scale_at(hands, &order, 1.0 + excess) {
                Some(found) => (sure, scale) = (excess, found),
                None => too_fast = excess,
            }
        }
        Self { scale, rate: 1.0 + sure }
    }

    /// The most that any hand averages, unless hot dice make that grow without end.
    fn scale_at(hands: &Hands, order: &[usize], rate: f64) -> Option<f64> {
        let powers = std::iter::successors(Some(1.0), |power| Some(power * rate));
        let powers = Vec::from_iter(powers.take(hands.most_gain + 1));
        let mut worth = vec![FRESH_WORTH; hands.width];
        for &number in order {
            let rolled = hands.rolled(number).top_classes.iter().map(|class| {
                let picks = class.picks.iter().map(|pick| powers[pick.gain] * worth[pick.left]);
                class.chance * picks.fold(0.0, crate::numeric::lanes::larger)
            });
            match rolled.sum::<f64>() {
                rolled if hands[number].dice < hands.full => worth[number] = rolled.max(1.0),
                rolled if rolled > FRESH_WORTH => return None,
                _ => {}
            }
        }
        Some(worth.into_iter().fold(0.0, f64::max)).filter(|scale| scale.is_finite())
    }

    /// For one turn, two turns and so on: a gain that they pass together with less than `chance`.
    pub fn of_turns(self, chance: f64) -> impl Iterator<Item = usize> {
        let (mut bound, mut gain) = (1.0, 0);
        std::iter::repeat_with(move || {
            // A farkle banks nothing, which counts as 1.
            bound *= 1.0 + self.scale;
            while bound > chance && gain < 100 * MAX_STEPS {
                (bound, gain) = (bound / self.rate, gain + 1);
            }
            gain
        })
    }
}
