//! What can go wrong with a table file.

use std::io;
use std::path::{Path, PathBuf};

/// A failure to read or write a table file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no such file.
    #[error("there is no table at {}", .0.display())]
    Missing(PathBuf),
    /// The path names a folder, a device, or a file of some other kind.
    #[error("{} is not a Setaside table", .0.display())]
    NotATable(PathBuf),
    /// The file is in a format version that this build does not read.
    #[error("{path} is a table of format version {1}, which this program does not read", path = .0.display())]
    OtherVersion(PathBuf, u32),
    /// The file is a sound table, but not of the game that was asked for.
    #[error("{} is a table for other rules, another number of players or another pot", .0.display())]
    Foreign(PathBuf),
    /// The file is not as it was written.
    #[error("{path} is damaged: {1}", path = .0.display())]
    Damaged(PathBuf, Damage),
    /// The solver refuses the rules that the file holds.
    #[error("{path} holds rules that cannot be used: {1}", path = .0.display())]
    Rules(PathBuf, Box<setaside_solver::Error>),
    /// The system refused a read.
    #[error("cannot read {path}: {1}", path = .0.display())]
    Read(PathBuf, io::Error),
    /// The system refused a write or a removal.
    #[error("cannot write {path}: {1}", path = .0.display())]
    Write(PathBuf, io::Error),
    /// The user has no folder for a cache.
    #[error("there is no home folder for the cache: set SETASIDE_CACHE_DIR")]
    NoHome,
    /// The table being saved could not give its values.
    #[error(transparent)]
    Values(Box<setaside_solver::Error>),
}

/// How a table file differs from what was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// The file ends early.
    #[error("it is cut short")]
    Truncated,
    /// The file goes on past its last block.
    #[error("it has extra bytes at the end")]
    TrailingBytes,
    /// The header fails its checksum or contradicts itself.
    #[error("its header is corrupt")]
    Header,
    /// This block, counted from 0, fails its checksum or holds something that is not a chance.
    #[error("block {0} is corrupt")]
    Block(u64),
}

impl Error {
    /// Whether the fault is in the file that was named, and not in the machine.
    pub fn is_input(&self) -> bool {
        !matches!(self, Self::Read(..) | Self::Write(..) | Self::Values(_) | Self::NoHome)
    }

    pub(crate) fn damaged(path: &Path, damage: Damage) -> Self {
        Self::Damaged(path.into(), damage)
    }

    pub(crate) fn reading(path: &Path, cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Missing(path.into()),
            io::ErrorKind::UnexpectedEof => Self::damaged(path, Damage::Truncated),
            _ => Self::Read(path.into(), cause),
        }
    }

    #[cfg(feature = "files")]
    pub(crate) fn writing(path: &Path, cause: io::Error) -> Self {
        Self::Write(path.into(), cause)
    }
}
