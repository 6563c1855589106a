//! The file in which a long solve saves its progress.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use setaside_solver::{Checkpoints, Plan};

use super::atomic::PartialFile;
use crate::{Error, block::CHECKSUM_BYTES};

/// Added to the name of the table. Files so named are ours to replace and delete.
pub(crate) const SUFFIX: &str = ".setaside-checkpoint";

const MAGIC: &[u8] = b"\x89SETASIDE-CHECKPOINT\r\n\x1a";

/// What became of a checkpoint. None of these stops a solve.
#[derive(Debug)]
#[non_exhaustive]
pub enum CheckpointEvent {
    /// The solve can be resumed from now on. Only the first save is reported.
    Saved,
    /// The solve goes on from this file.
    Resumed(PathBuf),
    /// The file is not as it was written, or cannot be read.
    Damaged(PathBuf),
    /// The file is of another game, or another version of this crate wrote it.
    Foreign(PathBuf),
    /// A save failed. Only the first failure is reported.
    NotSaved(Error),
}

impl fmt::Display for CheckpointEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Saved => f.write_str(
                "progress is saved, and this solve resumes if it is stopped and run again",
            ),
            Self::Resumed(path) => write!(f, "resuming the solve from {}", path.display()),
            Self::Damaged(path) => {
                write!(f, "{} is damaged; solving from the start", path.display())
            }
            Self::Foreign(path) => write!(
                f,
                "{} is of another game or version; solving from the start",
                path.display()
            ),
            Self::NotSaved(cause) => write!(f, "the solve's progress is not saved: {cause}"),
        }
    }
}

/// The [`Checkpoints`] of one solve, kept beside the table that it is to give. Saving that table
/// deletes them.
pub struct CheckpointFile {
    path: PathBuf,
    header: Vec<u8>,
    interval: Duration,
    last_save: Mutex<Instant>,
    has_saved: AtomicBool,
    has_failed: AtomicBool,
    report: Box<dyn Fn(CheckpointEvent) + Send + Sync>,
}

impl CheckpointFile {
    /// Long enough that saving costs little, and short enough that little is lost.
    pub const USUAL_INTERVAL: Duration = Duration::from_secs(30);

    /// Checkpoints for solving `plan` into the file `table`, each due `interval` after the last.
    pub fn new(
        plan: &Plan,
        table: &Path,
        interval: Duration,
        report: impl Fn(CheckpointEvent) + Send + Sync + 'static,
    ) -> Self {
        let origin = (env!("CARGO_PKG_VERSION"), plan.identity());
        let origin = bincode::serde::encode_to_vec(origin, bincode::config::legacy())
            .expect("text and bytes always encode into memory");
        Self {
            path: path_beside(table),
            header: [MAGIC, &origin].concat(),
            interval,
            last_save: Mutex::new(Instant::now()),
            has_saved: AtomicBool::new(false),
            has_failed: AtomicBool::new(false),
            report: Box::new(report),
        }
    }

    fn last_save(&self) -> MutexGuard<'_, Instant> {
        self.last_save.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn open(&self) -> Result<impl Read + use<>, CheckpointEvent> {
        let mut state =
            open_checked(&self.path).ok_or_else(|| CheckpointEvent::Damaged(self.path.clone()))?;
        let mut header = vec![0; self.header.len()];
        let is_ours = state.read_exact(&mut header).is_ok() && header == self.header;
        is_ours.then_some(state).ok_or_else(|| CheckpointEvent::Foreign(self.path.clone()))
    }

    fn write(&self, state: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let mut summed = Summed(PartialFile::create(&self.path)?, crc32fast::Hasher::new());
        summed.write_all(&self.header)?;
        state(&mut summed)?;
        let Summed(mut file, hasher) = summed;
        file.write_all(&hasher.finalize().to_le_bytes())?;
        file.commit()
    }
}

impl Checkpoints for CheckpointFile {
    fn load(&self) -> Option<Box<dyn Read>> {
        if !self.path.is_file() {
            return None;
        }
        let saved = self.open().map_err(&self.report).ok()?;
        (self.report)(CheckpointEvent::Resumed(self.path.clone()));
        Some(Box::new(saved))
    }

    fn is_due(&self) -> bool {
        self.last_save().elapsed() >= self.interval
    }

    fn save(&self, state: &dyn Fn(&mut dyn Write) -> io::Result<()>) {
        let (is_reported, event) = match self.write(state) {
            Ok(()) => (&self.has_saved, CheckpointEvent::Saved),
            Err(cause) => {
                (&self.has_failed, CheckpointEvent::NotSaved(Error::writing(&self.path, cause)))
            }
        };
        if !is_reported.swap(true, Ordering::Relaxed) {
            (self.report)(event);
        }
        *self.last_save() = Instant::now();
    }
}

impl fmt::Debug for CheckpointFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CheckpointFile").field("path", &self.path).finish_non_exhaustive()
    }
}

pub(crate) fn path_beside(table: &Path) -> PathBuf {
    let mut path = table.as_os_str().to_owned();
    path.push(SUFFIX);
    path.into()
}

/// Deletes the checkpoint of a table that is now stored. One that stays only wastes room.
pub(crate) fn discard(table: &Path) {
    let _ = fs::remove_file(path_beside(table));
}

/// All of the file that comes before its checksum, if that matches.
fn open_checked(path: &Path) -> Option<io::Take<File>> {
    let mut file = File::open(path).ok()?;
    let length = file.metadata().ok()?.len().checked_sub(CHECKSUM_BYTES as u64)?;
    let (mut summed, mut checksum) =
        (Summed(io::sink(), crc32fast::Hasher::new()), [0; CHECKSUM_BYTES]);
    io::copy(&mut (&file).take(length), &mut summed).ok()?;
    file.read_exact(&mut checksum).and_then(|()| file.rewind()).ok()?;
    (checksum == summed.1.finalize().to_le_bytes()).then(|| file.take(length))
}

/// A writer, and the checksum of what it has been given.
struct Summed<W>(W, crc32fast::Hasher);

impl<W: Write> Write for Summed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&written| self.1.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
