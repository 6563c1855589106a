//! A game record on disk: read whole, and added to a line at a time.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use setaside_solver::{Error, Match};

use crate::failure::Failure;
use crate::output;

const MAX_BYTES: u64 = 4 << 20;
const TOO_LARGE: &str = "too large for a game record: the limit is 4 MiB";

/// The game in a record, which is left as it is.
pub fn read(path: &Path) -> Result<Match, Failure> {
    let read = || Ok(parse(&contents(&File::open(path).map_err(unreadable)?)?)?.0);
    read().map_err(|failure: Failure| failure.within(path.display()))
}

fn unreadable(cause: io::Error) -> Failure {
    Failure::Input(format!("cannot open the game record: {cause}"))
}

fn contents(file: &File) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Failure::Input(TOO_LARGE.into()));
    }
    Ok(bytes)
}

/// The game, and the length of the part that holds it: all but a last line that was cut short.
fn parse(bytes: &[u8]) -> Result<(Match, usize), Failure> {
    let ended = bytes.iter().rposition(|byte| b"\r\n".contains(byte)).map_or(0, |at| at + 1);
    let failure = match decode(bytes) {
        Ok(game) => return Ok((game, bytes.len())),
        Err(failure) => failure,
    };
    // The cut may fall inside a letter, and a power cut may leave zeros.
    let last = String::from_utf8_lossy(&bytes[ended..]);
    let last = last.trim_end_matches(['\0', char::REPLACEMENT_CHARACTER]).trim();
    match decode(&bytes[..ended]) {
        Ok(game) if game.could_begin_a_line(last) => {
            output::note(&format!("the record's last line, {last:?}, is cut short and left out"));
            Ok((game, ended))
        }
        _ => Err(failure),
    }
}

fn decode(bytes: &[u8]) -> Result<Match, Failure> {
    let text = str::from_utf8(bytes).map_err(|cause| {
        let line = bytes[..cause.valid_up_to()].split(|&byte| byte == b'\n').count();
        Failure::Input(format!("line {line}: this is not UTF-8 text: save the record as UTF-8"))
    })?;
    Match::from_record(text).map_err(Error::into)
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
    /// The bytes that hold the game; any after them are dropped by the next write.
    length: u64,
    lacks_line_end: bool,
    /// The file as this process last left it. An editor takes no notice of the lock.
    stamp: Option<Stamp>,
}

impl RecordFile {
    /// Locks the record, creating it if need be. An empty file holds no game yet.
    pub fn open(path: &Path) -> Result<(Self, Option<Match>), Failure> {
        Self::lock_and_read(path).map_err(|failure| failure.within(path.display()))
    }

    fn lock_and_read(path: &Path) -> Result<(Self, Option<Match>), Failure> {
        let mut options = OpenOptions::new();
        let file = options.read(true).write(true).create(true).open(path).map_err(unreadable)?;
        if !file.metadata().map_err(unreadable)?.is_file() {
            return Err(Failure::Input("a game record must be an ordinary file".into()));
        }
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                return Err(Failure::Other("another `setaside play` has this game open".into()));
            }
            Err(cause) => output::note(&format!("the record cannot be locked: {cause}")),
        }
        let bytes = contents(&file)?;
        let (game, length) = if bytes.is_empty() { None } else { Some(parse(&bytes)?) }.unzip();
        let length = length.unwrap_or(0);
        let lacks_line_end = bytes[..length].last().is_some_and(|&byte| byte != b'\n');
        let (path, length, stamp) = (path.to_owned(), length as u64, stamp(path));
        Ok((Self { path, file, length, lacks_line_end, stamp }, game))
    }

    /// Adds whole lines in one write, and returns once they are on the disk.
    pub fn append(&mut self, lines: &str) -> Result<(), Failure> {
        let text = format!("{}{lines}", if self.lacks_line_end { "\n" } else { "" });
        if self.length + text.len() as u64 > MAX_BYTES {
            return Err(Failure::Input(TOO_LARGE.into()).within(self.path.display()));
        }
        if stamp(&self.path) != self.stamp {
            let why =
                "the record was changed during the game: run `play` again, and repeat that line";
            return Err(Failure::Other(why.into()).within(self.path.display()));
        }
        self.write(text.as_bytes()).map_err(|cause| {
            // Half a line could read as another move.
            let _ = self.file.set_len(self.length);
            Failure::Other(format!("cannot save the move: {cause}")).within(self.path.display())
        })?;
        (self.length, self.lacks_line_end) = (self.length + text.len() as u64, false);
        self.stamp = stamp(&self.path);
        Ok(())
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.set_len(self.length)?;
        self.file.seek(SeekFrom::Start(self.length))?;
        self.file.write_all(bytes)?;
        self.file.sync_data()
    }
}
