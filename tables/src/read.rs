//! Reading a stored table on demand, wherever its bytes are.

use std::cmp::Ordering;
use std::io;
use std::path::{Path, PathBuf};

use setaside_solver::{Accuracy, Plan, Rules, Score, Store, Table};

use crate::block::{self, FULL_BLOCK_BYTES, VALUES_PER_BLOCK};
use crate::header::{Header, MAGIC, Seal};
use crate::{Damage, Error};

/// The table in the bytes of a table file, once all of them are checked. Errors call it `name`.
/// Compare its plan's [identity](Plan::identity) to know that it is the table that you wanted.
pub fn decode(bytes: Vec<u8>, name: &str) -> Result<Table, Error> {
    let path = Path::new(name);
    let mut rest = bytes.strip_prefix(&MAGIC).ok_or_else(|| Error::NotATable(path.into()))?;
    let (start, length) = (Header::read(&mut rest, path)?, bytes.len() as u64);
    let stored = Stored::new(path, start, bytes, length)?;
    stored.check_blocks()?;
    stored.into_table()
}

/// Bytes that can be read from any offset, by many threads at once.
pub(crate) trait Medium: Send + Sync + 'static {
    fn fill(&self, bytes: &mut [u8], offset: u64) -> io::Result<()>;
}

impl Medium for Vec<u8> {
    fn fill(&self, bytes: &mut [u8], offset: u64) -> io::Result<()> {
        io::Read::read_exact(&mut self.get(offset as usize..).unwrap_or_default(), bytes)
    }
}

/// A table whose header and length are sound. Its blocks are checked as they are read.
#[derive(Debug)]
pub(crate) struct Stored<M> {
    path: PathBuf,
    medium: M,
    header: Header,
    seal: Seal,
}

impl<M: Medium> Stored<M> {
    pub fn new(
        path: &Path,
        (header, seal): (Header, Seal),
        medium: M,
        length: u64,
    ) -> Result<Self, Error> {
        let stored = Self { path: path.into(), medium, header, seal };
        match length.cmp(&stored.size()) {
            Ordering::Less => Err(Error::damaged(path, Damage::Truncated)),
            Ordering::Greater => Err(Error::damaged(path, Damage::TrailingBytes)),
            Ordering::Equal => Ok(stored),
        }
    }

    pub fn size(&self) -> u64 {
        block::file_length(self.seal, self.header.value_count)
    }

    pub fn check_blocks(&self) -> Result<(), Error> {
        let mut values = [0.0; VALUES_PER_BLOCK];
        let mut buffer = [0; FULL_BLOCK_BYTES];
        let mut hasher = crc32fast::Hasher::new();
        for index in 0..block::count(self.header.value_count) {
            let values = &mut values[..block::values_in(index, self.header.value_count)];
            hasher.update(self.read_block(index, 0, values, &mut buffer)?);
        }
        if hasher.finalize() != self.header.values_checksum {
            return Err(Error::damaged(&self.path, Damage::Header));
        }
        Ok(())
    }

    pub fn into_table(self) -> Result<Table, Error> {
        let (players, pot) =
            (self.header.players as usize, Score::new(self.header.pot.unwrap_or(0)));
        let plan = Rules::from_toml(&self.header.rules)
            .and_then(|rules| {
                let is_stored = |plan: &Plan| plan.identity() == self.header.identity;
                match Plan::with_pot(&rules, players, pot) {
                    Ok(exact) if is_stored(&exact) => Ok(exact),
                    other => Plan::quick(&rules, players).ok().filter(is_stored).map_or(other, Ok),
                }
            })
            .map_err(|cause| Error::Rules(self.path.clone(), Box::new(cause)))?;
        if plan.identity() != self.header.identity {
            return Err(Error::damaged(&self.path, Damage::Header));
        }
        self.into_table_for(&plan)
    }

    /// The table, if it is the one that `plan` would solve. This spares parsing the stored rules.
    pub fn into_table_for(self, plan: &Plan) -> Result<Table, Error> {
        if plan.identity() != self.header.identity {
            return Err(Error::Foreign(self.path));
        }
        if plan.value_count() != self.header.value_count {
            return Err(Error::damaged(&self.path, Damage::Header));
        }
        let accuracy = Accuracy::new(self.header.accuracy, self.header.gain);
        Ok(Table::from_store(plan.clone(), accuracy, self))
    }

    /// Fills `values` from a block, after its first `skip`, and gives the bytes of all its values.
    fn read_block<'a>(
        &self,
        index: u64,
        skip: usize,
        values: &mut [f64],
        buffer: &'a mut [u8; FULL_BLOCK_BYTES],
    ) -> Result<&'a [u8], Error> {
        let stored =
            &mut buffer[..block::stored_length(block::values_in(index, self.header.value_count))];
        self.medium
            .fill(stored, block::offset(self.seal, index))
            .map_err(|cause| Error::reading(&self.path, cause))?;
        if !block::decode(self.seal, index, stored, skip, values) {
            return Err(Error::damaged(&self.path, Damage::Block(index)));
        }
        Ok(&stored[..stored.len() - block::CHECKSUM_BYTES])
    }
}

impl<M: Medium> Store for Stored<M> {
    fn read(
        &self,
        first: u64,
        values: &mut [f64],
    ) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
        if first.saturating_add(values.len() as u64) > self.header.value_count {
            let cause = io::Error::new(io::ErrorKind::InvalidInput, "no such values in the table");
            return Err(Error::reading(&self.path, cause).into());
        }
        let mut index = first / VALUES_PER_BLOCK as u64;
        let mut skip = (first % VALUES_PER_BLOCK as u64) as usize;
        let mut buffer = [0; FULL_BLOCK_BYTES];
        let mut unread = values;
        while !unread.is_empty() {
            let (run, rest) = unread.split_at_mut(unread.len().min(VALUES_PER_BLOCK - skip));
            self.read_block(index, skip, run, &mut buffer)?;
            (unread, index, skip) = (rest, index + 1, 0);
        }
        Ok(())
    }
}
