//! Saving, caching and removing tables.

mod common;

use std::fs::{self, File};
use std::sync::mpsc;
use std::thread;

use setaside_solver::{Accuracy, Control, Plan, Rules, Score, Store, Table};
use setaside_tables::{Cache, Error, TableFile};

#[test]
fn a_saved_table_keeps_its_rules_values_and_accuracy() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("short.table");
    let solved = common::solved(2000);
    let size = setaside_tables::save(&solved, &path).unwrap();

    let stored = TableFile::open(&path).unwrap().into_table().unwrap();
    assert_eq!(stored.plan().rules().to_toml(), solved.plan().rules().to_toml());
    assert_eq!(stored.accuracy().gap(), solved.accuracy().gap());
    assert_eq!(common::values(&stored).unwrap(), common::values(&solved).unwrap());
    assert_eq!(size, fs::metadata(&path).unwrap().len());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

struct ValuesOf(Table);

impl Store for ValuesOf {
    fn read(
        &self,
        first: u64,
        values: &mut [f64],
    ) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
        Ok(self.0.read(first, values)?)
    }
}

#[test]
fn a_chips_table_keeps_its_own_pot_and_its_gain() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("chips.table");
    let plan = Plan::with_pot(&Rules::preset("par-chips").unwrap(), 3, Score::new(7)).unwrap();
    let solved = plan.solve(&Control::new()).unwrap();
    setaside_tables::save(&solved, &path).unwrap();
    let accuracy = Accuracy::new(1e-11, 3e-5);
    let restated = Table::from_store(plan.clone(), accuracy, ValuesOf(solved));
    let copy = folder.path().join("copy.table");
    setaside_tables::save(&restated, &copy).unwrap();

    let stored = TableFile::open(&copy).unwrap().into_table().unwrap();
    assert_eq!(stored.plan().pot(), Some(Score::new(7)));
    assert_eq!(stored.accuracy(), accuracy);
    let other_pot = Plan::with_pot(plan.rules(), 3, Score::new(8)).unwrap();
    let cache = Cache::new(folder.path());
    fs::rename(&copy, cache.path(&other_pot)).unwrap();
    let refusal = cache.open(&other_pot);
    assert!(matches!(refusal, Err(Error::Foreign(_))));
}

#[test]
fn a_table_has_the_permissions_of_any_new_file() {
    let folder = tempfile::tempdir().unwrap();
    let (table, plain) = (folder.path().join("short.table"), folder.path().join("plain"));
    setaside_tables::save(&common::solved(500), &table).unwrap();
    fs::write(&plain, "").unwrap();
    assert_eq!(
        fs::metadata(table).unwrap().permissions(),
        fs::metadata(plain).unwrap().permissions()
    );
}

#[test]
fn what_is_not_a_table_is_neither_replaced_nor_removed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.table");
    fs::write(&path, "SETASIDE notes from game night").unwrap();
    assert!(matches!(setaside_tables::save(&common::solved(500), &path), Err(Error::NotATable(_))));
    assert!(matches!(setaside_tables::remove(&path), Err(Error::NotATable(_))));
    assert_eq!(fs::read_to_string(path).unwrap(), "SETASIDE notes from game night");
}

#[test]
fn a_save_that_fails_leaves_the_old_table() {
    let folder = tempfile::tempdir().unwrap();
    let (old, source) = (folder.path().join("old.table"), folder.path().join("source.table"));
    setaside_tables::save(&common::solved(500), &old).unwrap();
    setaside_tables::save(&common::solved(2000), &source).unwrap();
    let before = fs::read(&old).unwrap();
    let unreadable = TableFile::open(&source).unwrap().into_table().unwrap();
    fs::write(&source, "").unwrap();

    assert!(matches!(setaside_tables::save(&unreadable, &old), Err(Error::Values(_))));
    assert_eq!(fs::read(&old).unwrap(), before);
}

#[test]
fn a_killed_writers_file_is_swept_but_a_live_writers_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let [killed, live] =
        [".setaside-a.partial", ".setaside-b.partial"].map(|name| folder.path().join(name));
    fs::write(&killed, "half").unwrap();
    fs::write(&live, "half").unwrap();
    let writer = File::open(&live).unwrap();
    writer.lock().unwrap();

    Cache::new(folder.path()).store(&common::solved(500)).unwrap();
    assert!(!killed.exists());
    assert!(live.exists());
}

#[test]
fn the_cache_tells_missing_from_foreign() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path().join("new"));
    let (short, long) = (common::plan(500), common::plan(1000));
    assert!(cache.paths().unwrap().is_empty());

    cache.store(&common::solved(500)).unwrap();
    assert_eq!(cache.paths().unwrap(), [cache.path(&short)]);
    assert!(matches!(cache.open(&long), Err(Error::Missing(_))));
    fs::rename(cache.path(&short), cache.path(&long)).unwrap();
    assert!(matches!(cache.open(&long), Err(Error::Foreign(_))));
}

#[test]
fn a_second_solver_waits_and_then_finds_the_table() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path());
    let plan = common::plan(500);
    let first = cache.lock(&plan, || panic!("nobody holds the lock")).unwrap();
    cache.lock(&common::plan(1000), || panic!("each table has its own lock")).unwrap();

    let (waiting, is_waiting) = mpsc::channel();
    thread::scope(|scope| {
        let second = scope.spawn(|| {
            let _lock = cache.lock(&plan, move || waiting.send(()).unwrap()).unwrap();
            cache.open(&plan).is_ok()
        });
        is_waiting.recv().unwrap();
        cache.store(&common::solved(500)).unwrap();
        drop(first);
        assert!(second.join().unwrap());
    });
}

#[cfg(unix)]
#[test]
fn a_save_through_links_writes_their_target() {
    use std::os::unix::fs::symlink;
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("disk")).unwrap();
    symlink("disk/inner", path("outer")).unwrap();
    symlink("real.table", path("disk/inner")).unwrap();
    // The links dangle at first.
    for target in [500, 1000] {
        setaside_tables::check_destination(&path("outer")).unwrap();
        let size = setaside_tables::save(&common::solved(target), &path("outer")).unwrap();
        assert_eq!(fs::metadata(path("disk/real.table")).unwrap().len(), size);
        assert!(path("outer").is_symlink() && path("disk/inner").is_symlink());
    }
    symlink("absent/real.table", path("lost")).unwrap();
    assert!(setaside_tables::check_destination(&path("lost")).is_err());
    symlink("loop", path("loop")).unwrap();
    assert!(setaside_tables::write_whole(&path("loop"), b"text").is_err());
}

#[cfg(unix)]
#[test]
fn a_write_keeps_permissions_and_needs_no_folder_that_can_be_synced() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("card.svg");
    let allow = |path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    fs::write(&path, "old").unwrap();
    allow(path.as_path(), 0o600);
    // A folder that cannot be read cannot be opened to sync it.
    allow(folder.path(), 0o300);
    let written = setaside_tables::write_whole(&path, b"new");
    allow(folder.path(), 0o700);
    written.unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
}
