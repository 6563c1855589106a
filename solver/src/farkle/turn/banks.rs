//! The payoffs for banking in a batch of turns, fetched only as far up as they are needed.

use std::ops::Range;

use crate::lanes::{LANES, Lanes};

/// The payoff of a bank that the rules do not allow. It is less than any chance.
pub const FORBIDDEN: f64 = -1.0;

/// Rows to a fetch: enough to pay for the call, few enough to waste little.
const FETCH: usize = 32;

/// Where a batch's payoffs come from.
pub trait Source {
    /// Writes one lane's payoffs for the turn totals in `totals` to `rows`.
    fn fill(&self, lane: usize, totals: Range<usize>, rows: &mut [Lanes]);
}

/// The payoffs fetched so far, by turn total.
#[derive(Default)]
pub struct Banks {
    rows: Vec<Lanes>,
    fetched: usize,
}

impl Banks {
    /// Forgets the payoffs, and keeps their memory.
    pub fn clear(&mut self) {
        self.fetched = 0;
    }

    #[inline(always)]
    pub fn rows(&self) -> &[Lanes] {
        &self.rows[..self.fetched]
    }

    pub fn fetch_more(&mut self, source: &dyn Source) {
        let totals = self.fetched..self.fetched + FETCH;
        self.fetched = totals.end;
        if self.rows.len() < totals.end {
            self.rows.resize(totals.end, Lanes::splat(FORBIDDEN));
        }
        for lane in 0..LANES {
            source.fill(lane, totals.clone(), &mut self.rows[totals.clone()]);
        }
    }
}
