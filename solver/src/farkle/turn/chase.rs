//! A turn whose only aim is to bank a given total.

use super::hands::{ByDice, Hands, Sums};
use crate::{Error, farkle::Steps};

/// A chance too small to show in any value.
const NEGLIGIBLE: f64 = 1e-17;

/// The longest turn that is followed, in steps.
const MAX_STEPS: usize = 100_000;

/// The best chance of gaining so many more steps in this turn and banking them.
pub struct Chase {
    /// By steps needed and dice in hand, until the chance is negligible.
    chances: Vec<ByDice<f64>>,
    must_roll_hot_dice: bool,
}

impl Chase {
    pub fn new(hands: &Hands, must_roll_hot_dice: bool) -> Result<Self, Error> {
        let chase = Self::solve(hands, must_roll_hot_dice, 0.0);
        if chase.chances.len() > MAX_STEPS {
            return Err(Error::TooLarge(format!(
                "under these rules one turn can run past the limit of {MAX_STEPS} scoring steps: \
                 the step is too fine, a combination too large, or a farkle too rare"
            )));
        }
        Ok(chase)
    }

    /// The same chase, where banking one step short is a tie and worth `share`.
    pub fn or_tie(&self, hands: &Hands, share: f64) -> Self {
        Self::solve(hands, self.must_roll_hot_dice, share)
    }

    fn solve(hands: &Hands, must_roll_hot_dice: bool, near_miss: f64) -> Self {
        let full = hands.full;
        let may_bank = |left: usize| left < full || !must_roll_hot_dice;
        let mut arrived = [1.0; 7];
        if must_roll_hot_dice {
            arrived[full] = escape_from_hot_dice(hands);
        }
        // The value after a keep, by steps still needed. All that are past the goal are alike.
        let past = hands.most_gain;
        let mut after = vec![arrived; past + 1];
        let sums = hands
            .by_dice
            .each_ref()
            .map(|hand| Sums::new(&hand.top_classes, |pick| (past - pick.gain) * 7 + pick.left));
        let roll = |after: &[ByDice<f64>], needed: usize| {
            sums.each_ref().map(|sums| sums.of(after[needed..].as_flattened()))
        };
        let mut chances = vec![roll(&after, 0)];
        for needed in 1..=MAX_STEPS {
            let rolling = roll(&after, needed);
            if rolling.iter().all(|&chance| chance < NEGLIGIBLE) {
                break;
            }
            let banking = |left| if needed == 1 && may_bank(left) { near_miss } else { 0.0 };
            after.push(std::array::from_fn(|left| rolling[left].max(banking(left))));
            chances.push(rolling);
        }
        Self { chances, must_roll_hot_dice }
    }

    /// The chance for a player who is about to roll `dice` and needs `needed` more steps.
    pub fn chance(&self, dice: usize, needed: Steps) -> f64 {
        self.chances.get(needed.max(0) as usize).map_or(0.0, |chances| chances[dice])
    }

    /// The chance with the best hand for it, for each number of steps needed.
    pub fn best_chances(&self) -> Vec<f64> {
        self.chances.iter().map(|chances| chances.iter().copied().fold(0.0, f64::max)).collect()
    }
}

/// The best chance of coming from a full hand to a keep that is not hot dice.
pub fn escape_from_hot_dice(hands: &Hands) -> f64 {
    let hand = &hands.by_dice[hands.full];
    let escapes =
        hand.classes.iter().filter(|class| class.picks.iter().any(|pick| pick.left < hands.full));
    let escape: f64 = escapes.map(|class| class.chance).sum();
    if escape > 0.0 { escape / (escape + hand.farkle) } else { 0.0 }
}
