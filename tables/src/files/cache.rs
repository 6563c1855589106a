//! A folder of tables, each named by what its rules mean.

use std::env;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use setaside_solver::{Plan, Table};

use super::{atomic, checkpoint, read::TableFile, write};
use crate::Error;

const EXTENSION: &str = ".table";
const LOCK_FOLDER: &str = "locks";

/// A folder of tables that any number of processes may share.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
    pub(super) most_bytes: u64,
}

impl Cache {
    /// The bound that holds unless [`Cache::holding`] says otherwise.
    pub const DEFAULT_BYTES: u64 = 500_000_000;

    /// A cache in this folder, which is created on the first write.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), most_bytes: Self::DEFAULT_BYTES }
    }

    /// Bounds the tables that are [quick](Plan::is_short) to solve again. Past these bytes, storing
    /// a table drops those that were used longest ago. Other tables are not counted or dropped.
    #[must_use]
    pub fn holding(self, bytes: u64) -> Self {
        Self { most_bytes: bytes, ..self }
    }

    /// The cache that the `setaside` program uses: the folder that `SETASIDE_CACHE_DIR` names,
    /// or else `setaside` in the user's folder for caches.
    pub fn for_user() -> Result<Self, Error> {
        if let Some(folder) = env::var_os("SETASIDE_CACHE_DIR").filter(|name| !name.is_empty()) {
            return Ok(Self::new(folder));
        }
        let platform = choose_native_strategy().map_err(|_| Error::NoHome)?;
        Ok(Self::new(platform.cache_dir().join("setaside")))
    }

    /// The cache's folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Where the plan's table is, or would be.
    pub fn path(&self, plan: &Plan) -> PathBuf {
        self.folder.join(stem(plan) + EXTENSION)
    }

    /// The plan's table, or [`Error::Missing`] if it has not been stored.
    pub fn open(&self, plan: &Plan) -> Result<Table, Error> {
        TableFile::open(&self.path(plan))?.0.into_table_for(plan).inspect(|_| self.mark_used(plan))
    }

    /// The same, with every block checked now and not only when it is read.
    pub fn open_checked(&self, plan: &Plan) -> Result<Table, Error> {
        let file = TableFile::open_checked(&self.path(plan))?;
        file.0.into_table_for(plan).inspect(|_| self.mark_used(plan))
    }

    /// Takes the right to solve the plan's table, calling `on_wait` first if another holds it.
    /// The right ends when the file is dropped, or when the process dies.
    /// Try [`Cache::open`] again afterwards: the last holder may have stored the table.
    pub fn lock(&self, plan: &Plan, on_wait: impl FnOnce()) -> Result<File, Error> {
        // Lock files are never deleted: a waiter would then hold a file that others cannot see.
        let folder = self.lock_folder();
        let path = folder.join(stem(plan));
        let failed = |cause| Error::writing(&path, cause);
        fs::create_dir_all(&folder).map_err(failed)?;
        let file = File::create(&path).map_err(failed)?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                on_wait();
                file.lock().map_err(failed)?;
            }
            Err(TryLockError::Error(cause)) => return Err(failed(cause)),
        }
        Ok(file)
    }

    /// Stores a table, in place of whatever has its name, and returns its size in bytes.
    pub fn store(&self, table: &Table) -> Result<u64, Error> {
        fs::create_dir_all(&self.folder).map_err(|cause| Error::writing(&self.folder, cause))?;
        let path = self.path(table.plan());
        let bytes = write::replace(table, &path)?;
        self.mark_used(table.plan());
        self.make_room(&path);
        Ok(bytes)
    }

    pub(super) fn lock_folder(&self) -> PathBuf {
        self.folder.join(LOCK_FOLDER)
    }

    /// The files that are named as the cache names its tables, in order. They may be damaged.
    pub fn paths(&self) -> Result<Vec<PathBuf>, Error> {
        self.paths_named(is_table_name)
    }

    /// Deletes what unfinished solves have left: partial files, and checkpoints, whose paths it
    /// returns.
    pub fn remove_unfinished(&self) -> Result<Vec<PathBuf>, Error> {
        atomic::remove_abandoned(&self.folder);
        let paths = self
            .paths_named(|name| name.strip_suffix(checkpoint::SUFFIX).is_some_and(is_table_name))?;
        for path in &paths {
            fs::remove_file(path).map_err(|cause| Error::writing(path, cause))?;
        }
        Ok(paths)
    }

    fn paths_named(&self, is_wanted: fn(&str) -> bool) -> Result<Vec<PathBuf>, Error> {
        let failed = |cause| Error::Read(self.folder.clone(), cause);
        let entries = match fs::read_dir(&self.folder) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(failed)?,
        };
        let mut paths = Vec::new();
        for entry in entries {
            let entry = entry.map_err(failed)?;
            if entry.file_name().to_str().is_some_and(is_wanted) {
                paths.push(entry.path());
            }
        }
        paths.sort();
        Ok(paths)
    }
}

/// A short hash is enough: opening compares the whole identity, so a collision costs only a solve.
fn stem(plan: &Plan) -> String {
    let game = plan.rules().game().to_string().to_lowercase();
    format!("{game}-{}p-{:08x}", plan.players(), crc32fast::hash(&plan.identity()))
}

fn is_table_name(name: &str) -> bool {
    let stem = name.strip_suffix(EXTENSION).unwrap_or_default();
    let [game, players, hash] = stem.split('-').collect::<Vec<_>>()[..] else { return false };
    !game.is_empty()
        && matches!(players.as_bytes(), [b'2'..=b'9', b'p'])
        && hash.len() == 8
        && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
}
