//! Saving and loading the progress of a solve.

mod common;

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use setaside_solver::Checkpoints;
use setaside_tables::{Cache, CheckpointEvent, CheckpointFile};

const STATE: &[u8] = b"where the solve stands";

fn state(to: &mut dyn Write) -> io::Result<()> {
    to.write_all(STATE)
}

fn checkpoints(target: u32, table: &Path) -> (CheckpointFile, Receiver<CheckpointEvent>) {
    let (sender, events) = mpsc::channel();
    let report = move |event| sender.send(event).unwrap();
    (CheckpointFile::new(&common::plan(target), table, Duration::MAX, report), events)
}

#[test]
fn what_is_saved_is_loaded_by_the_same_plan_alone() {
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("game.table");
    let (file, events) = checkpoints(500, &table);
    assert!(!file.is_due() && file.load().is_none() && events.try_recv().is_err());

    file.save(&state);
    assert!(matches!(events.try_recv(), Ok(CheckpointEvent::Saved)));
    let mut loaded = Vec::new();
    file.load().unwrap().read_to_end(&mut loaded).unwrap();
    assert_eq!(loaded, STATE);
    assert!(matches!(events.try_recv(), Ok(CheckpointEvent::Resumed(_))));

    let (other, events) = checkpoints(600, &table);
    assert!(other.load().is_none());
    assert!(matches!(events.try_recv(), Ok(CheckpointEvent::Foreign(_))));
}

#[test]
fn any_changed_byte_or_cut_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let (file, events) = checkpoints(500, &folder.path().join("game.table"));
    file.save(&state);
    assert!(matches!(events.try_recv(), Ok(CheckpointEvent::Saved)));
    let path = folder.path().join("game.table.setaside-checkpoint");
    let sound = fs::read(&path).unwrap();
    for at in (0..sound.len()).step_by(5) {
        let mut flipped = sound.clone();
        flipped[at] ^= 1;
        for damaged in [&flipped[..], &sound[..at]] {
            fs::write(&path, damaged).unwrap();
            assert!(file.load().is_none(), "byte {at}");
            assert!(matches!(events.try_recv(), Ok(CheckpointEvent::Damaged(_))));
        }
    }
}

#[test]
fn a_failing_save_is_reported_once() {
    let folder = tempfile::tempdir().unwrap();
    let (file, events) = checkpoints(500, &folder.path().join("missing/game.table"));
    file.save(&state);
    file.save(&state);
    assert!(matches!(events.try_iter().collect::<Vec<_>>()[..], [CheckpointEvent::NotSaved(_)]));
}

#[test]
fn a_checkpoint_goes_when_its_table_is_stored_or_the_cache_is_cleared() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path());
    let (file, _events) = checkpoints(500, &cache.path(&common::plan(500)));
    file.save(&state);
    assert!(cache.paths().unwrap().is_empty());
    assert_eq!(cache.remove_unfinished().unwrap().len(), 1);
    assert!(file.load().is_none());

    file.save(&state);
    cache.store(&common::solved(500)).unwrap();
    assert!(file.load().is_none());
}
