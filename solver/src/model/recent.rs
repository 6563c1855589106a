//! The last few things that an advisor has solved.

use std::{
    any::Any,
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

const MOST_ENTRIES: usize = 16;

/// A key and its value, of whatever types the game chooses.
type Entry = Box<dyn Any + Send>;

/// Values that follow from their keys alone, so that forgetting one changes no answer.
#[derive(Debug, Default)]
pub(crate) struct RecentCache(Mutex<VecDeque<Entry>>);

impl RecentCache {
    pub fn get<K: PartialEq + 'static, V: 'static>(&self, key: &K) -> Option<Arc<V>> {
        let entries = self.entries();
        let mut alike = entries.iter().filter_map(|entry| entry.downcast_ref::<(K, Arc<V>)>());
        alike.find(|(known, _)| known == key).map(|(_, value)| value.clone())
    }

    /// Remembers `value`, in place of the oldest if there is no room.
    pub fn put<K: Send + 'static, V: Send + Sync + 'static>(&self, key: K, value: Arc<V>) {
        let mut entries = self.entries();
        entries.truncate(MOST_ENTRIES - 1);
        entries.push_front(Box::new((key, value)));
    }

    fn entries(&self) -> MutexGuard<'_, VecDeque<Entry>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_latest_are_kept() {
        let recent = RecentCache::default();
        (0..=MOST_ENTRIES).for_each(|key| recent.put(key, Arc::new(key + 1)));
        assert_eq!([0_usize, 1].map(|key| recent.get(&key)), [None, Some(Arc::new(2_usize))]);
    }
}
