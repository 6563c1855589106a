//! Opening a table file.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use setaside_solver::Table;

use crate::Error;
use crate::header::{Header, MAGIC};
use crate::read::{Medium, Stored};

/// An open table file whose header and length are sound. Its blocks are checked as they are read.
#[derive(Debug)]
pub struct TableFile(pub(crate) Stored<File>);

impl TableFile {
    /// Opens a file and checks its header and its length.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let mut file = open_past_magic(path)?;
        let start = Header::read(&mut file, path)?;
        let metadata = file.metadata().map_err(|cause| Error::reading(path, cause))?;
        Stored::new(path, start, file, metadata.len()).map(Self)
    }

    /// The same, and reads the whole file to check every checksum.
    pub fn open_checked(path: &Path) -> Result<Self, Error> {
        Self::open(path).and_then(|file| file.0.check_blocks().map(|()| file))
    }

    /// The length of the file in bytes.
    pub fn size(&self) -> u64 {
        self.0.size()
    }

    /// The table, under the rules that the file holds.
    pub fn into_table(self) -> Result<Table, Error> {
        self.0.into_table()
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

impl Medium for File {
    #[cfg(unix)]
    fn fill(&self, bytes: &mut [u8], offset: u64) -> io::Result<()> {
        std::os::unix::fs::FileExt::read_exact_at(self, bytes, offset)
    }

    #[cfg(windows)]
    fn fill(&self, bytes: &mut [u8], offset: u64) -> io::Result<()> {
        use std::os::windows::fs::FileExt;
        let mut filled = 0;
        while filled < bytes.len() {
            match self.seek_read(&mut bytes[filled..], offset + filled as u64)? {
                0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                count => filled += count,
            }
        }
        Ok(())
    }
}
