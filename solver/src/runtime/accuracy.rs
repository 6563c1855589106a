//! How exact a table is.

/// No table that claims a larger gap than this passes verification.
pub(crate) const LARGEST_GAP: f64 = 1e-9;

/// Whether all of `values` lie from 0 to 1, but for rounding.
pub(crate) fn are_chances(values: &[f64]) -> bool {
    values.iter().all(|value| (-LARGEST_GAP..=1.0 + LARGEST_GAP).contains(value))
}

/// How exact a table is.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Accuracy {
    gap: f64,
    gain: f64,
}

impl Accuracy {
    /// The accuracy that a stored table claims.
    pub fn new(gap: f64, gain: f64) -> Self {
        Self { gap, gain }
    }

    pub(crate) fn or_worse(self, other: Self) -> Self {
        Self { gap: self.gap.max(other.gap), gain: self.gain.max(other.gain) }
    }

    /// How far from equilibrium the table is: a bound on the chance that any player could gain
    /// by playing one turn, or any decision in it, otherwise than the table assumes. With two
    /// players it is 0.
    pub fn gain(&self) -> f64 {
        self.gain
    }

    /// A bound on how far any value lies from the one that a turn of play derives from the
    /// others. The error in a value is at most this, times the turns that the game has to run.
    pub fn gap(&self) -> f64 {
        self.gap
    }
}
