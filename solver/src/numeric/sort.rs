//! Stable sorting: the fastest there is natively, and the smallest in WebAssembly.

use std::cmp::Ordering;

pub trait StableSort<T> {
    fn stable_sort_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn stable_sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.stable_sort_by(|a, b| key(a).cmp(&key(b)));
    }

    fn stable_sort(&mut self)
    where
        T: Ord,
    {
        self.stable_sort_by(T::cmp);
    }
}

impl<T> StableSort<T> for [T] {
    fn stable_sort_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering) {
        #[cfg(target_family = "wasm")]
        tiny_sort::stable::sort_by(self, compare);
        #[cfg(not(target_family = "wasm"))]
        self.sort_by(compare);
    }
}
