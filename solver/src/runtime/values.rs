//! Where a table's numbers are kept, and how they are read.

use std::borrow::Cow;

use hashbrown::{HashMap, hash_map::Entry};

use crate::{Error, numeric::memory::allocate};

/// Values that are kept outside memory, such as in a file.
pub trait Store: Send + Sync {
    /// Fills `values` with the table's values from index `first` on.
    ///
    /// # Errors
    /// The values cannot be read, or are not the ones that were stored.
    fn read(
        &self,
        first: u64,
        values: &mut [f64],
    ) -> Result<(), Box<dyn std::error::Error + Send + Sync>>;
}

/// A table's values.
pub(crate) enum Values {
    Memory(Vec<f64>),
    Stored { store: Box<dyn Store>, count: usize },
}

impl Values {
    pub fn read(&self, first: usize, into: &mut [f64]) -> Result<(), Error> {
        let count = match self {
            Self::Memory(values) => values.len(),
            Self::Stored { count, .. } => *count,
        };
        if first > count || into.len() > count - first {
            return Err(Error::NotCovered(format!("the table has only {count} values")));
        }
        match self {
            Self::Memory(values) => into.copy_from_slice(&values[first..][..into.len()]),
            Self::Stored { store, .. } => store.read(first as u64, into).map_err(Error::Store)?,
        }
        Ok(())
    }

    pub fn all(&self) -> Result<Cow<'_, [f64]>, Error> {
        match self {
            Self::Memory(values) => Ok(Cow::Borrowed(values)),
            Self::Stored { count, .. } => {
                let mut values = allocate(*count, || 0.0)?;
                self.read(0, &mut values)?;
                Ok(Cow::Owned(values))
            }
        }
    }

    /// A copy in memory of values that are stored, unless they are too many.
    pub fn preloaded(&self) -> Result<Option<Self>, Error> {
        /// 256 MB.
        const MOST_HELD: usize = 32 << 20;
        let fits = matches!(self, Self::Stored { count, .. } if *count <= MOST_HELD);
        fits.then(|| Ok(Self::Memory(self.all()?.into_owned()))).transpose()
    }

    pub fn reader(&self) -> Reader<'_> {
        match self {
            Self::Memory(values) => Reader::Memory(values),
            Self::Stored { count, .. } => {
                Reader::Paged { values: self, count: *count, pages: HashMap::new() }
            }
        }
    }
}

/// Reads single values, asking a store for each page once.
pub(crate) enum Reader<'a> {
    Memory(&'a [f64]),
    Paged { values: &'a Values, count: usize, pages: HashMap<usize, Vec<f64>> },
}

impl Reader<'_> {
    const PAGE: usize = 512;

    #[inline]
    pub fn get(&mut self, index: usize) -> Result<f64, Error> {
        match self {
            Self::Memory(values) => Ok(values[index]),
            Self::Paged { values, count, pages } => Self::get_paged(values, *count, pages, index),
        }
    }

    fn get_paged(
        values: &Values,
        count: usize,
        pages: &mut HashMap<usize, Vec<f64>>,
        index: usize,
    ) -> Result<f64, Error> {
        let first = index - index % Self::PAGE;
        let page = match pages.entry(first) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let mut page = vec![0.0; Self::PAGE.min(count - first)];
                values.read(first, &mut page)?;
                entry.insert(page)
            }
        };
        Ok(page[index - first])
    }
}
