//! One number for each of the positions that are solved together.

/// Positions to a batch. It is the same at every vector width, and so are the results.
pub const LANES: usize = 16;

/// A plain array that the compiler keeps in vector registers.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Lanes(pub [f64; LANES]);

impl Lanes {
    /// A difference between two chances that is no larger than this is rounding.
    pub const ROUNDING: f64 = 4e-15;

    /// The largest of the cells at `picks`, of which there is at least one.
    #[inline(always)]
    pub fn best_of(picks: &[usize], cells: &[Self]) -> Self {
        let mut best = cells[picks[0]];
        for &pick in &picks[1..] {
            best = best.max(&cells[pick]);
        }
        best
    }

    /// Adds each lane to the first of the `sums` at `picks` whose cell is the largest.
    #[inline(always)]
    pub fn add_to_best(mut self, picks: &[usize], cells: &[Self], sums: &mut [Self]) {
        let (best, last) = (Self::best_of(picks, cells), picks[picks.len() - 1]);
        for &pick in &picks[..picks.len() - 1] {
            let placed = self.where_equal(&cells[pick], &best);
            sums[pick] = sums[pick].zip(&placed, |a, b| a + b);
            self = self.zip(&placed, |a, b| a - b);
        }
        sums[last] = sums[last].zip(&self, |a, b| a + b);
    }

    /// These lanes where `a` and `b` are equal, and 0 elsewhere.
    #[inline(always)]
    pub fn where_equal(self, a: &Self, b: &Self) -> Self {
        Self::from_fn(|lane| if a.0[lane] == b.0[lane] { self.0[lane] } else { 0.0 })
    }

    #[inline(always)]
    pub const fn splat(value: f64) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    pub fn from_fn(mut value: impl FnMut(usize) -> f64) -> Self {
        let mut lanes = Self::splat(0.0);
        for lane in 0..LANES {
            lanes.0[lane] = value(lane);
        }
        lanes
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
    pub fn min(self, other: &Self) -> Self {
        self.zip(other, |a, b| if a < b { a } else { b })
    }

    pub fn least(&self) -> f64 {
        self.0.into_iter().fold(f64::INFINITY, f64::min)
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
            let limit = if margin == 0.0 { other.0[lane] } else { other.0[lane] + margin };
            signs |= (limit - self.0[lane]).to_bits();
        }
        signs >> 63 != 0
    }
}

/// `f64::max` without its care for NaN, so that it is one instruction.
#[inline(always)]
pub fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
