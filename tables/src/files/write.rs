//! Saving and removing table files. Neither touches a file that is not a table.

use std::fs;
use std::io::Write;
use std::path::Path;

use setaside_solver::Table;

use super::atomic::{PartialFile, link_target};
use super::checkpoint;
use super::read::check_is_table;
use crate::Error;
use crate::write::write_table;

/// Writes a table and returns its size in bytes. Whatever happens, `path` holds either what it
/// held before or the whole new table. A symbolic link stays, and its target is written.
pub fn save(table: &Table, path: &Path) -> Result<u64, Error> {
    check_replaceable(path)?;
    let target = link_target(path).map_err(|cause| Error::writing(path, cause))?;
    let size = replace(table, &target)?;
    checkpoint::discard(path);
    Ok(size)
}

/// Checks that [`save`] could write to `path`, so that a long solve is not wasted.
pub fn check_destination(path: &Path) -> Result<(), Error> {
    check_replaceable(path)?;
    link_target(path)
        .and_then(|target| PartialFile::create(&target))
        .map(drop)
        .map_err(|cause| Error::writing(path, cause))
}

/// Deletes a table file, sound or damaged.
pub fn remove(path: &Path) -> Result<(), Error> {
    check_is_table(path)?;
    fs::remove_file(path).map_err(|cause| Error::writing(path, cause))
}

fn check_replaceable(path: &Path) -> Result<(), Error> {
    let is_empty_file = fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() == 0);
    match check_is_table(path) {
        Err(Error::Missing(_)) => Ok(()),
        _ if is_empty_file => Ok(()),
        outcome => outcome,
    }
}

/// Writes a table over whatever is at `path`, and deletes the checkpoint of its solve.
pub(crate) fn replace(table: &Table, path: &Path) -> Result<u64, Error> {
    let failed = |cause| Error::writing(path, cause);
    let mut file = PartialFile::create(path).map_err(failed)?;
    let length = write_table(table, |piece, _| file.write_all(piece).map_err(failed))?;
    file.commit().map_err(failed)?;
    checkpoint::discard(path);
    Ok(length)
}
