//! Arithmetic that knows nothing of dice.

pub(crate) mod acceleration;
mod extremes;
pub(crate) mod lanes;
pub(crate) mod memory;
pub(crate) mod sort;
pub(crate) mod wide;
