//! A game record on disk: read whole, and added to a line at a time.

mod lock;

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use setaside_coach::files;
use setaside_coach::record::{self, Ending, MAX_BYTES, Record, RecordError};
use setaside_solver::Match;

use crate::failure::Failure;
use crate::output;

/// The game in a record, which is left as it is.
pub fn read(path: &Path) -> Result<Match, Failure> {
    let Record { game, note, .. } = files::read_record(path).map_err(Failure::Input)?;
    note.iter().for_each(|note| output::note(note));
    Ok(game)
}

fn parse(bytes: &[u8]) -> Result<(Match, Ending), Failure> {
    let Record { game, ending, note } = record::parse(bytes).map_err(refused)?;
    note.iter().for_each(|note| output::note(note));
    Ok((game, ending))
}

fn refused(cause: RecordError) -> Failure {
    Failure::Input(cause.to_string())
}

fn unreadable(cause: io::Error) -> Failure {
    Failure::Input(files::unreadable_record(cause))
}

fn contents(file: &File) -> Result<Vec<u8>, Failure> {
    files::contents(file, MAX_BYTES).map_err(unreadable)
}

/// A file's length, and when it was last written.
type Stamp = (u64, SystemTime);

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// A record that this process alone may add to.
pub struct RecordFile {
    path: PathBuf,
    file: File,
    ending: Ending,
    /// The file as this process last left it. An editor takes no notice of the lock.
    stamp: Option<Stamp>,
}

impl RecordFile {
    /// Locks the record, creating it if need be. An empty file holds no game yet.
    pub fn open(path: &Path) -> Result<(Self, Option<Match>), Failure> {
        Self::lock_and_read(path).map_err(|failure| failure.within(path.display()))
    }

    /// A new record beside this one: `friday-2.game` after `friday.game`, and then `friday-3.game`.
    pub fn successor(&self) -> Result<(Self, PathBuf), Failure> {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let numbered = stem.rsplit_once('-').filter(|(base, number)| {
            let first = self.path.with_file_name(base);
            number.parse::<u16>().is_ok() && first.with_added_extension(self.extension()).exists()
        });
        let base = numbered.map_or(&*stem, |(base, _)| base);
        let path = |number: u32| {
            self.path
                .with_file_name(format!("{base}-{number}"))
                .with_added_extension(self.extension())
        };
        let free = (2..).map(path).find(|path| !path.exists()).unwrap_or_default();
        Ok((Self::open(&free)?.0, free))
    }

    fn extension(&self) -> &std::ffi::OsStr {
        self.path.extension().unwrap_or_default()
    }

    fn lock_and_read(path: &Path) -> Result<(Self, Option<Match>), Failure> {
        let file = lock::open_alone(path)?;
        let bytes = contents(&file)?;
        let (game, ending) = if bytes.is_empty() { None } else { Some(parse(&bytes)?) }.unzip();
        let ending = ending.unwrap_or_default();
        Ok((Self { path: path.to_owned(), file, ending, stamp: stamp(path) }, game))
    }

    /// Adds whole lines in one write, and returns once they are on the disk.
    pub fn append(&mut self, lines: &str) -> Result<(), Failure> {
        let (start, bytes) = (self.ending.start(), self.ending.followed_by(lines));
        let bytes = bytes.map_err(|cause| refused(cause).within(self.path.display()))?;
        if stamp(&self.path) != self.stamp {
            let why =
                "the record was changed during the game: run `play` again, and repeat that line";
            return Err(Failure::Other(why.into()).within(self.path.display()));
        }
        end_with(&self.file, start, &bytes).map_err(|cause| {
            // Half a line could read as another move.
            let _ = end_with(&self.file, start, self.ending.as_found());
            Failure::Other(format!("cannot save the move: {cause}")).within(self.path.display())
        })?;
        self.ending.move_past(&bytes);
        self.stamp = stamp(&self.path);
        Ok(())
    }
}

/// Makes `bytes` all that the file holds from `start` on.
fn end_with(mut file: &File, start: u64, bytes: &[u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(start))?;
    file.write_all(bytes)?;
    file.set_len(start + bytes.len() as u64)?;
    file.sync_data()
}
