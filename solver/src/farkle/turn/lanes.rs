//! One number for each of the positions that are solved together.

use super::scalar::larger;

/// Positions to a batch. It is the same at every vector width, and so are the results.
pub const LANES: usize = 16;

/// A plain array that the compiler keeps in vector registers.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Lanes(pub [f64; LANES]);

impl Lanes {
    #[inline(always)]
    pub const fn splat(value: f64) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    pub fn from_fn(value: impl FnMut(usize) -> f64) -> Self {
        Self(std::array::from_fn(value))
    }

    #[inline(always)]
    pub fn zip(mut self, other: &Self, combine: impl Fn(f64, f64) -> f64) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(f64) -> f64) -> Self {
        self.zip(&self, |value, _| change(value))
    }

    #[inline(always)]
    pub fn max(self, other: &Self) -> Self {
        self.zip(other, larger)
    }

    #[inline(always)]
    pub fn add_scaled(self, weight: f64, other: &Self) -> Self {
        self.zip(other, |sum, value| sum + weight * value)
    }

    /// Whether any lane exceeds the same lane of `other` by more than `margin`.
    #[inline(always)]
    pub fn exceeds(&self, other: &Self, margin: f64) -> bool {
        // Gathering sign bits stays in vector registers, where a chain of `||` would branch.
        let mut signs = 0;
        for lane in 0..LANES {
            signs |= (other.0[lane] + margin - self.0[lane]).to_bits();
        }
        signs >> 63 != 0
    }
}
