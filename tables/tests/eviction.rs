//! The cache's bound.

use setaside_solver::{Control, Plan, Rules, Table};
use setaside_tables::Cache;

/// Tables of one size, whose rules differ.
fn table(three_pairs: usize) -> Table {
    let text = format!("extends = 'core'\ntarget = 500\nthree_pairs = {three_pairs}");
    Plan::new(&Rules::from_toml(&text).unwrap(), 2).unwrap().solve(&Control::new()).unwrap()
}

#[test]
fn the_quick_table_used_longest_ago_goes_first_and_a_slow_one_never() {
    let folder = tempfile::tempdir().unwrap();
    let tables = [500, 550, 600, 650, 700].map(table);
    let size = Cache::new(folder.path()).store(&tables[0]).unwrap();
    let cache = Cache::new(folder.path()).holding(2 * size + size / 2);
    let held = || tables.each_ref().map(|table| cache.path(table.plan()).exists());
    cache.keep(tables[0].plan());
    cache.store(&tables[1]).unwrap();
    cache.store(&tables[2]).unwrap();
    assert_eq!(held(), [true, true, true, false, false]);
    cache.open(tables[1].plan()).unwrap();
    cache.store(&tables[3]).unwrap();
    assert_eq!(held(), [true, true, false, true, false]);
    cache.clone().holding(0).store(&tables[4]).unwrap();
    assert_eq!(held(), [true, false, false, false, true]);
}

#[test]
fn an_unmarked_table_is_judged_by_its_rules_and_an_unreadable_one_is_left() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, [old, new]) = (Cache::new(folder.path()).holding(0), [500, 550].map(table));
    setaside_tables::save(&old, &cache.path(old.plan())).unwrap();
    let unreadable = folder.path().join("farkle-3p-00000000.table");
    std::fs::write(&unreadable, "of another version").unwrap();
    cache.store(&new).unwrap();
    assert_eq!(cache.paths().unwrap(), [cache.path(new.plan()), unreadable]);
}
