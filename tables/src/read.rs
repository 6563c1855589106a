//! Opening a table file and reading its values on demand.

use std::cmp::Ordering;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use setaside_solver::{Accuracy, Plan, Rules, Score, Store, Table};

use crate::block::{self, FULL_BLOCK_BYTES, VALUES_PER_BLOCK};
use crate::header::{Header, MAGIC, Seal};
use crate::{Damage, Error};

/// An open table file whose header and length are sound. Its blocks are checked as they are read.
#[derive(Debug)]
pub struct TableFile {
    path: PathBuf,
    file: File,
    header: Header,
    seal: Seal,
}

impl TableFile {
    /// Opens a file and checks its header and its length.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let mut file = open_past_magic(path)?;
        let (header, seal) = Header::read(&mut file, path)?;
        let metadata = file.metadata().map_err(|cause| Error::reading(path, cause))?;
        match metadata.len().cmp(&block::file_length(seal, header.value_count)) {
            Ordering::Less => Err(Error::damaged(path, Damage::Truncated)),
            Ordering::Greater => Err(Error::damaged(path, Damage::TrailingBytes)),
            Ordering::Equal => Ok(Self { path: path.into(), file, header, seal }),
        }
    }

    /// The length of the file in bytes.
    pub fn size(&self) -> u64 {
        block::file_length(self.seal, self.header.value_count)
    }

    /// Reads the whole file and checks every checksum.
    pub fn check_blocks(&self) -> Result<(), Error> {
        let mut values = [0.0; VALUES_PER_BLOCK];
        let mut hasher = crc32fast::Hasher::new();
        for index in 0..block::count(self.header.value_count) {
            let values = &mut values[..block::values_in(index, self.header.value_count)];
            self.read_block(index, 0, values)?;
            hasher.update(&block::payload(values));
        }
        if hasher.finalize() != self.header.values_checksum {
            return Err(Error::damaged(&self.path, Damage::Header));
        }
        Ok(())
    }

    /// The table, under the rules that the file holds.
    pub fn into_table(self) -> Result<Table, Error> {
        let players = self.header.players as usize;
        let plan = Rules::from_toml(&self.header.rules)
            .and_then(|rules| match self.header.pot {
                Some(pot) => Plan::with_pot(&rules, players, Score::new(pot)),
                None => Plan::new(&rules, players),
            })
            .map_err(|cause| Error::Rules(self.path.clone(), Box::new(cause)))?;
        if plan.identity() != self.header.identity {
            return Err(Error::damaged(&self.path, Damage::Header));
        }
        self.into_table_for(&plan)
    }

    /// The table, if it is the one that `plan` would solve. This spares parsing the stored rules.
    pub(crate) fn into_table_for(self, plan: &Plan) -> Result<Table, Error> {
        if plan.identity() != self.header.identity {
            return Err(Error::Foreign(self.path));
        }
        if plan.value_count() != self.header.value_count {
            return Err(Error::damaged(&self.path, Damage::Header));
        }
        let accuracy = Accuracy::new(self.header.accuracy, self.header.gain);
        Ok(Table::from_store(plan.clone(), accuracy, self))
    }

    fn read_block(&self, index: u64, skip: usize, values: &mut [f64]) -> Result<(), Error> {
        let mut buffer = [0; FULL_BLOCK_BYTES];
        let stored =
            &mut buffer[..block::stored_length(block::values_in(index, self.header.value_count))];
        read_exact_at(&self.file, stored, block::offset(self.seal, index))
            .map_err(|cause| Error::reading(&self.path, cause))?;
        if !block::decode(self.seal, index, stored, skip, values) {
            return Err(Error::damaged(&self.path, Damage::Block(index)));
        }
        Ok(())
    }
}

impl Store for TableFile {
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
        let mut unread = values;
        while !unread.is_empty() {
            let (run, rest) = unread.split_at_mut(unread.len().min(VALUES_PER_BLOCK - skip));
            self.read_block(index, skip, run)?;
            (unread, index, skip) = (rest, index + 1, 0);
        }
        Ok(())
    }
}

/// Checks that a file begins as a table does, however damaged the rest may be.
pub fn check_is_table(path: &Path) -> Result<(), Error> {
    open_past_magic(path).map(drop)
}

fn open_past_magic(path: &Path) -> Result<File, Error> {
    let failed = |cause| Error::reading(path, cause);
    // Asked before opening, because opening a named pipe would block.
    let metadata = fs::metadata(path).map_err(failed)?;
    if !metadata.is_file() || metadata.len() < MAGIC.len() as u64 {
        return Err(Error::NotATable(path.into()));
    }
    let mut file = File::open(path).map_err(failed)?;
    let mut magic = [0; MAGIC.len()];
    file.read_exact(&mut magic).map_err(failed)?;
    if magic != MAGIC {
        return Err(Error::NotATable(path.into()));
    }
    Ok(file)
}

#[cfg(unix)]
pub(crate) fn read_exact_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset)
}

#[cfg(windows)]
pub(crate) fn read_exact_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    use std::os::windows::fs::FileExt;
    let mut filled = 0;
    while filled < bytes.len() {
        match file.seek_read(&mut bytes[filled..], offset + filled as u64)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            count => filled += count,
        }
    }
    Ok(())
}
