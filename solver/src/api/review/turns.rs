//! What a side's turns came to.

use crate::{Event, Rules};

/// A side's finished turns, whether entered by their rolls or by their result. A skipped turn is
/// not one of them.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TurnStats {
    /// How many there were.
    pub count: usize,
    points: i64,
    farkles: Option<usize>,
}

impl TurnStats {
    pub(super) fn none(rules: &Rules) -> Self {
        Self { count: 0, points: 0, farkles: rules.has_farkles().then_some(0) }
    }

    /// Counts the turn that ended in these events.
    pub(super) fn add(&mut self, events: &[Event]) {
        self.count += 1;
        for event in events {
            match (event, &mut self.farkles) {
                (Event::Banked(points) | Event::Scored(points), _) => {
                    self.points += i64::from(points.get());
                }
                (Event::Farkled(_), Some(farkles)) => *farkles += 1,
                _ => {}
            }
        }
    }

    /// The mean total banked, or in Par scored, if there was a turn. A farkle or an overshoot is 0;
    /// penalties, gifts and corrections are left out.
    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.points as f64 / self.count as f64)
    }

    /// The share that ended in a farkle, if there was a turn. Par has none.
    pub fn farkle_rate(&self) -> Option<f64> {
        self.farkles.filter(|_| self.count > 0).map(|farkles| farkles as f64 / self.count as f64)
    }
}
