//! The end of a two-player game, as a shorter game of its own.

use super::{layout::Layout, size, two};
use crate::{
    Die, Score,
    farkle::{
        Farkle,
        rules::{badge::Power, settings::Settings},
    },
};

impl Farkle {
    /// The longest end of this game whose solve takes the `seconds` given for that of the whole,
    /// and what it takes off every score. There is none where a score can fall out of it.
    pub fn endgame(&self, seconds: impl Fn(f64) -> Option<f64>) -> Option<(Self, Score)> {
        let referee = &self.referee;
        if referee.scores_can_fall() || referee.ending.rounds().is_some() {
            return None;
        }
        // The whole game may be past the limits, as long as its quick table is not.
        size::checked_layout(self, 2, true).ok()?;
        let whole = two::cost::of(self, &Layout::new(self)).seconds;
        // Time grows as the square of the target.
        let length = f64::from(referee.target) * (seconds(whole)? / whole).sqrt();
        let cut = referee.points(referee.target - length as i32);
        let lowered = |score: i32| (score - cut.get()).max(0);
        let ranges = |all: &[[i32; 2]]| {
            all.iter().map(|range| range.map(lowered)).filter(|&[_, end]| end > 0).collect()
        };
        let mut settings = Settings {
            target: Some(lowered(self.settings.target)).filter(|&target| target > 0)?,
            pits: ranges(&self.settings.pits),
            barred: ranges(&self.settings.barred),
            ..self.settings.clone()
        };
        let Settings { first_dice, first_badge, second_dice, second_badge, .. } = &mut settings;
        let keys = [(first_dice, first_badge), (second_dice, second_badge)];
        for (kit, (dice, badge)) in self.kits.iter().flatten().zip(keys) {
            // A head start has been had. The dice are named, so that rolls stay in slots.
            if kit.badge().is_some_and(|badge| matches!(badge.power, Power::HeadStart(_))) {
                (*dice, *badge) = (Die::list_text(kit.dice()), String::new());
            }
        }
        Some((Self::new(settings).ok()?, cut))
    }
}
