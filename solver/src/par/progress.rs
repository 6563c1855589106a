//! All that a solve must keep to be taken up again with the same bits.

use super::{
    Layout, Referee,
    layout::Stage,
    linear::{Correction, Row},
    outcomes::POINTS,
};
use crate::{Accuracy, Control, Error, values::allocate};

/// Where a solve stands.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    pub stage: usize,
    /// The passes that have been made over the stage.
    pub round: usize,
    /// The positions that this pass has done. The linear solve follows the last.
    pub done: usize,
    pub of_pass: Accuracy,
    pub of_earlier_stages: Accuracy,
}

/// The state of a solve. What policy iteration needs is sized for the largest stage.
pub struct Progress {
    pub cursor: Cursor,
    pub values: Vec<f64>,
    pub rows: Vec<Row>,
    /// How often each position's play has changed since mixing began.
    pub changes: Vec<u8>,
    pub correction: Correction,
}

/// Where one of the saved numbers lives.
enum Slot {
    Value(usize),
    Chance(usize, usize),
    Changes(usize),
    Correction(usize),
}

/// How the saved numbers are laid out.
#[derive(Clone, Copy)]
struct Slots {
    values: usize,
    rows: usize,
    count: usize,
}

impl Slots {
    fn at(self, index: usize) -> Slot {
        let Some(index) = index.checked_sub(self.values) else { return Slot::Value(index) };
        let Some(index) = index.checked_sub(self.rows * POINTS.len()) else {
            return Slot::Chance(index / POINTS.len(), index % POINTS.len());
        };
        index.checked_sub(self.rows).map_or(Slot::Changes(index), Slot::Correction)
    }
}

impl Progress {
    /// The last checkpoint, or else the start.
    pub fn resume(layout: &Layout, control: &Control) -> Result<Self, Error> {
        let largest = |size: fn(&Stage) -> usize| match layout.referee {
            Referee::Rounds { .. } => 0,
            _ => layout.stages.iter().map(size).max().unwrap_or(0),
        };
        let positions = largest(|stage| stage.positions);
        let mut progress = Self {
            cursor: Cursor::default(),
            values: allocate(layout.value_count(), || 0.0)?,
            rows: allocate(positions, || Row { chances: [0.0; _], links: [0; _] })?,
            changes: allocate(positions, || 0)?,
            correction: Correction::new(largest(|stage| stage.positions * stage.players))?,
        };
        let slots = progress.slots();
        let marks = control.resume(slots.count, |index, number| match slots.at(index) {
            Slot::Value(index) => progress.values[index] = number,
            Slot::Chance(place, outcome) => progress.rows[place].chances[outcome] = number,
            Slot::Changes(place) => progress.changes[place] = number as u8,
            Slot::Correction(index) => progress.correction.restore(index, number),
        })?;
        if let Some([stage, round, done, pass_gap, pass_gain, gap, gain]) = marks {
            progress.cursor = Cursor {
                stage: stage as usize,
                round: round as usize,
                done: done as usize,
                of_pass: Accuracy::new(pass_gap, pass_gain),
                of_earlier_stages: Accuracy::new(gap, gain),
            };
        }
        Ok(progress)
    }

    pub fn save_if_due(&self, control: &Control) {
        let Cursor { stage, round, done, of_pass, of_earlier_stages } = self.cursor;
        let marks = [
            stage as f64,
            round as f64,
            done as f64,
            of_pass.gap(),
            of_pass.gain(),
            of_earlier_stages.gap(),
            of_earlier_stages.gain(),
        ];
        let slots = self.slots();
        control.checkpoint(&marks, slots.count, |index| match slots.at(index) {
            Slot::Value(index) => self.values[index],
            Slot::Chance(place, outcome) => self.rows[place].chances[outcome],
            Slot::Changes(place) => f64::from(self.changes[place]),
            Slot::Correction(index) => self.correction.saved(index),
        });
    }

    fn slots(&self) -> Slots {
        let (values, rows) = (self.values.len(), self.rows.len());
        let count = values + rows * (POINTS.len() + 1) + self.correction.saved_count();
        Slots { values, rows, count }
    }
}
