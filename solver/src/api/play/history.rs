//! The moves of a match, with enough of its past moments to take any of them back.

use std::collections::VecDeque;

use super::seated::SeatedPosition;
use crate::{By, Move};

/// The moves between two snapshots. A moment is some twenty times the size of a move.
const STRIDE: usize = 128;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub made: Move,
    pub by: By,
    /// The side and the member whose turn had yet to begin.
    pub awaited: Option<(u8, Option<u8>)>,
}

#[derive(Clone, Default)]
pub(super) struct History {
    entries: Vec<Entry>,
    /// The moment before every `STRIDE`th move.
    snapshots: Vec<SeatedPosition>,
    /// The moments before the latest moves, so that a run of undos replays each move only once.
    recent: VecDeque<SeatedPosition>,
}

impl History {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn push(&mut self, before: SeatedPosition, made: Move, by: By) {
        if self.entries.len().is_multiple_of(STRIDE) {
            self.snapshots.push(before.clone());
        }
        let awaited = (!before.turn_has_begun).then(|| before.roller());
        self.entries.push(Entry { made, by, awaited });
        if self.recent.len() == STRIDE {
            self.recent.pop_front();
        }
        self.recent.push_back(before);
    }

    /// Removes the last move, and gives it with the moment before it.
    pub fn pop(&mut self) -> Option<(SeatedPosition, Entry)> {
        let last = self.entries.pop()?;
        let before = self.recent.pop_back().or_else(|| self.replay())?;
        self.snapshots.truncate(self.entries.len().div_ceil(STRIDE));
        Some((before, last))
    }

    /// The moment after the last move, from the snapshot before it. Refills `recent` on the way.
    fn replay(&mut self) -> Option<SeatedPosition> {
        let snapshot = self.entries.len() / STRIDE;
        let mut moment = self.snapshots.get(snapshot)?.clone();
        for &Entry { mut made, .. } in &self.entries[snapshot * STRIDE..] {
            self.recent.push_back(moment.clone());
            moment.advance(&mut made).ok()?;
        }
        Some(moment)
    }
}
