//! Solved turns, shared by all threads, within a bound on memory.

use std::{
    hash::{BuildHasher, Hash},
    sync::{Arc, Mutex, PoisonError},
};

use hashbrown::{DefaultHashBuilder, HashMap};

use crate::Error;

const MOST_BYTES: usize = 512 << 20;
const SHARDS: usize = 256;

/// The values of a pure function. Once it is full it takes no more: the boards that come up most
/// often are the likeliest to have come up by then.
pub(crate) struct Memo<K, V> {
    hasher: DefaultHashBuilder,
    shards: Vec<Mutex<HashMap<K, Arc<V>>>>,
    most_in_shard: usize,
}

impl<K: Hash + Eq, V> Memo<K, V> {
    /// For values that each own `heap_bytes` beyond their own size.
    pub fn new(heap_bytes: usize) -> Self {
        // A hash table can be half empty.
        let entry = 2 * size_of::<(K, Arc<V>)>() + size_of::<V>() + heap_bytes;
        Self {
            hasher: DefaultHashBuilder::default(),
            shards: (0..SHARDS).map(|_| Mutex::default()).collect(),
            most_in_shard: MOST_BYTES / SHARDS / entry,
        }
    }

    pub fn get(&self, key: K, find: impl FnOnce() -> Result<V, Error>) -> Result<Arc<V>, Error> {
        let shard = &self.shards[self.hasher.hash_one(&key) as usize % SHARDS];
        let lock = || shard.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = lock().get(&key) {
            return Ok(value.clone());
        }
        let value = Arc::new(find()?);
        let mut known = lock();
        if known.len() < self.most_in_shard {
            known.insert(key, value.clone());
        }
        Ok(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_memo_grows_no_more_and_still_answers() {
        let memo = Memo::new(MOST_BYTES / SHARDS / 2);
        for key in 0..10_000 {
            assert_eq!(*memo.get(key, || Ok(key + 1)).unwrap(), key + 1);
        }
        assert!(memo.shards.iter().all(|shard| shard.lock().unwrap().len() == 1));
        assert_eq!(*memo.get(0, || Ok(-1)).unwrap(), 1);
    }
}
