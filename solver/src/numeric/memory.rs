//! Large arrays, and numbers that threads share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{Error, base::error::megabytes};

/// A value that one thread of a solve writes and others read later.
///
/// The schedule orders those accesses, so relaxed loads and stores (plain moves) are enough.
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct AtomicValue(AtomicU64);

impl AtomicValue {
    pub fn new(value: f64) -> Self {
        Self(AtomicU64::new(value.to_bits()))
    }

    #[inline(always)]
    pub fn get(&self) -> f64 {
        f64::from_bits(self.0.load(Relaxed))
    }

    #[inline(always)]
    pub fn set(&self, value: f64) {
        self.0.store(value.to_bits(), Relaxed);
    }
}

/// A large vector, or an error where the machine will not give the memory.
pub(crate) fn allocate<T>(count: usize, fill: impl FnMut() -> T) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(|_| {
        let size = megabytes(count as f64 * size_of::<T>() as f64);
        Error::TooLarge(format!("this needs {size} more memory than is available"))
    })?;
    items.resize_with(count, fill);
    Ok(items)
}
