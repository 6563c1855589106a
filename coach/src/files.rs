//! Rule files and records, read from disk for the front ends that have one.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use setaside_solver::{RuleDraft, Rules};

use crate::record::{self, Record};
use crate::rules::{MAX_FILE_BYTES, explain, read_file};

/// A preset or a rule file. A preset wins over a file of the same name, so that a stray file
/// cannot change the advice.
pub fn read_rules(source: &Path) -> Result<RuleDraft, String> {
    let looks_like_a_file = source.extension().is_some() || source.components().count() > 1;
    match RuleDraft::preset(&source.to_string_lossy()) {
        Ok(draft) => Ok(draft),
        Err(_) if looks_like_a_file || source.is_file() => {
            let bytes = File::open(source).and_then(|file| contents(&file, MAX_FILE_BYTES));
            let bytes = bytes.map_err(|cause| format!("cannot read the rule file: {cause}"));
            let draft = bytes.and_then(|bytes| read_file(&bytes).map_err(|error| explain(&error)));
            draft.map_err(|problem| within(source, problem))
        }
        Err(unknown_preset) => Err(match source.with_extension("toml") {
            file if file.is_file() => format!(
                "there is no preset {source:?}; for the rule file, give its whole name: {}",
                file.display()
            ),
            _ => explain(&unknown_preset),
        }),
    }
}

/// The rules of `draft` with these keys changed. A fault is put down to its `source` only if that
/// is a file, and nothing is changed.
pub fn change_rules(
    mut draft: RuleDraft,
    changes: &[(String, String)],
    source: Option<&Path>,
) -> Result<Rules, String> {
    for (key, value) in changes {
        draft = draft.set(key, value).map_err(|error| explain(&error))?;
    }
    draft.build().map_err(|error| match source.filter(|path| path.is_file()) {
        Some(file) if changes.is_empty() => within(file, explain(&error)),
        _ => explain(&error),
    })
}

/// The record at `path`, which is left as it is.
pub fn read_record(path: &Path) -> Result<Record, String> {
    let file = File::open(path).map_err(unreadable_record);
    let bytes = file.and_then(|file| contents(&file, record::MAX_BYTES).map_err(unreadable_record));
    let record = bytes.and_then(|bytes| record::parse(&bytes).map_err(|cause| cause.to_string()));
    record.map_err(|problem| within(path, problem))
}

pub fn unreadable_record(cause: io::Error) -> String {
    format!("cannot open the game record: {cause}")
}

/// All of `file`, or enough to show that it is over `limit`.
pub fn contents(file: &File, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn within(path: &Path, problem: String) -> String {
    format!("{}: {problem}", path.display())
}
