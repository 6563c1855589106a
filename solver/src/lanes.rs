//! One number for each of the positions that are solved together.
//!
//! The number of lanes is fixed and nothing is fused, so every vector width gives the same bits.

use std::ops::{Add, Mul, Sub};

use fearless_simd::{f64x8, prelude::*};

/// Positions to a batch.
pub const LANES: usize = 16;

/// A difference between two chances that is no larger than this is rounding.
pub const ROUNDING: f64 = 4e-15;

/// The numbers in memory.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Lanes(pub [f64; LANES]);

impl Lanes {
    pub const ZERO: Self = Self::splat(0.0);

    #[inline(always)]
    pub const fn splat(value: f64) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    pub fn from_fn(mut value: impl FnMut(usize) -> f64) -> Self {
        let mut lanes = Self::ZERO;
        for lane in 0..LANES {
            lanes.0[lane] = value(lane);
        }
        lanes
    }

    #[inline(always)]
    pub fn zip(self, other: &Self, combine: impl Fn(f64, f64) -> f64) -> Self {
        Self::from_fn(|lane| combine(self.0[lane], other.0[lane]))
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self::from_fn(|lane| change(self.0[lane]))
    }

    /// The largest difference, either way, between a lane and the same lane of `other`.
    pub fn distance(&self, other: &Self) -> f64 {
        self.zip(other, |a, b| (a - b).abs()).0.into_iter().fold(0.0, larger)
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Wide<S> {
        let (low, high) = self.0.split_at(LANES / 2);
        Wide(f64x8::from_slice(simd, low), f64x8::from_slice(simd, high))
    }

    #[inline(always)]
    pub fn increase<S: Simd>(&mut self, more: Wide<S>) {
        *self = (self.load(more.0.simd) + more).store();
    }
}

/// The numbers in vector registers. Left to vectorise [`Lanes`] by itself, the compiler puts
/// shuffles and spills into the inner loops.
#[derive(Clone, Copy)]
pub struct Wide<S: Simd>(f64x8<S>, f64x8<S>);

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub fn splat(simd: S, value: f64) -> Self {
        Self(f64x8::splat(simd, value), f64x8::splat(simd, value))
    }

    #[inline(always)]
    pub fn store(self) -> Lanes {
        let mut lanes = Lanes::ZERO;
        let (low, high) = lanes.0.split_at_mut(LANES / 2);
        self.0.store_slice(low);
        self.1.store_slice(high);
        lanes
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0), self.1.max(other.1))
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.min(other.1))
    }

    #[inline(always)]
    pub fn any_above(self, limit: f64) -> bool {
        self.0.max(self.1).simd_gt(limit).any_true()
    }

    /// These lanes where `a` is at least `b`, and 0 elsewhere.
    #[inline(always)]
    pub fn where_at_least(self, a: Self, b: Self) -> Self {
        let zero = f64x8::splat(self.0.simd, 0.0);
        Self(a.0.simd_ge(b.0).select(self.0, zero), a.1.simd_ge(b.1).select(self.1, zero))
    }

    /// The largest of the cells at `picks`, of which there is at least one.
    #[inline(always)]
    pub fn best_of(simd: S, picks: &[usize], cells: &[Lanes]) -> Self {
        let mut best = cells[picks[0]].load(simd);
        for &pick in &picks[1..] {
            best = best.max(cells[pick].load(simd));
        }
        best
    }

    /// Adds each lane to the first of the `sums` at `picks` whose cell is the largest.
    #[inline(always)]
    pub fn add_to_best(mut self, picks: &[usize], cells: &[Lanes], sums: &mut [Lanes]) {
        let simd = self.0.simd;
        let (best, last) = (Self::best_of(simd, picks, cells), picks[picks.len() - 1]);
        for &pick in &picks[..picks.len() - 1] {
            let placed = self.where_at_least(cells[pick].load(simd), best);
            sums[pick].increase(placed);
            self = self - placed;
        }
        sums[last].increase(self);
    }
}

impl<S: Simd> Add for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl<S: Simd> Sub for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl<S: Simd> Mul<f64> for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, weight: f64) -> Self {
        Self(self.0 * weight, self.1 * weight)
    }
}

/// `f64::max` without its care for NaN, so that it is one instruction.
#[inline(always)]
pub fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
