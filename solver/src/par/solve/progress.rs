//! All that a solve must keep to be taken up again with the same bits.

use serde::{Deserialize, Serialize};

use super::{
    layout::{Layout, Tier},
    linear::Correction,
    row::Row,
};
use crate::{
    Accuracy, Control, Error,
    numeric::memory::allocate,
    par::rules::referee::Referee,
    runtime::checkpoint::{is_chance, is_gap},
};

/// The passes over a tier after which a solve gives up.
pub const MAX_ROUNDS: usize = 200;

/// Where a solve stands.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Cursor {
    pub tier: usize,
    /// The passes that have been made over the tier.
    pub round: usize,
    /// The positions that this pass has done. The linear solve follows the last.
    pub done: usize,
    pub of_pass: Accuracy,
    pub of_earlier_tiers: Accuracy,
}

/// The state of a solve. What policy iteration needs is sized for the largest tier.
#[derive(Serialize, Deserialize)]
pub struct Progress {
    pub cursor: Cursor,
    pub values: Vec<f64>,
    pub rows: Vec<Row>,
    /// How often each position's play has changed since mixing began.
    pub changes: Vec<u8>,
    pub correction: Correction,
}

impl Progress {
    /// The last checkpoint, or else the start.
    pub fn resume(layout: &Layout, outcomes: usize, control: &Control) -> Result<Self, Error> {
        let largest = |size: fn(&Tier) -> usize| match layout.referee {
            Referee::Rounds { .. } => 0,
            _ => layout.tiers.iter().map(size).max().unwrap_or(0),
        };
        let positions = largest(|tier| tier.positions);
        let unknowns = largest(|tier| tier.positions * tier.players);
        let saved = control.resume(|Self { cursor, values, rows, changes, correction }| {
            let gaps = [cursor.of_pass, cursor.of_earlier_tiers].map(|of| [of.gap(), of.gain()]);
            layout.tiers.get(cursor.tier).is_some_and(|tier| cursor.done <= tier.positions)
                && (cursor.round < MAX_ROUNDS && gaps.into_iter().flatten().all(is_gap))
                && [values.len(), rows.len(), changes.len()] == [layout.value_count(), positions, positions]
                // An early linear solve is rough, and can overshoot.
                && values.iter().all(|value| (-1.0..=2.0).contains(value))
                && rows.iter().all(|row| row.chances.len() == outcomes && row.chances.iter().copied().all(is_chance))
                && changes.iter().all(|&count| usize::from(count) <= MAX_ROUNDS)
                && correction.is_possible(unknowns)
        });
        if let Some(saved) = saved {
            return Ok(saved);
        }
        Ok(Self {
            cursor: Cursor::default(),
            values: allocate(layout.value_count(), || 0.0)?,
            rows: allocate(positions, || Row {
                chances: vec![0.0; outcomes].into(),
                links: Box::default(),
            })?,
            changes: allocate(positions, || 0)?,
            correction: Correction::new(unknowns)?,
        })
    }
}
