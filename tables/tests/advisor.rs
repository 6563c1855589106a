//! The one call that a bot needs.

use std::cell::RefCell;

use setaside_solver::{Advice, Control, Error, RuleDraft, Rules, Score, Setup};
use setaside_tables::{Cache, CacheEvent};

fn short() -> Rules {
    RuleDraft::preset("core").unwrap().set("target", "500").unwrap().build().unwrap()
}

fn odds(cache: &Cache, rules: &Rules, scores: &[i32], control: &Control) -> Result<Advice, Error> {
    let position = Setup::new().scores(scores.iter().copied().map(Score::new)).check(rules)?;
    cache.advisor(rules, scores.len(), control, drop)?.odds(&position)
}

#[test]
fn a_table_is_solved_once_and_again_if_it_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path());
    let chances =
        || odds(&cache, &short(), &[0, 0], &Control::new()).unwrap().chances().unwrap().to_vec();
    let expected = chances();
    let path = cache.paths().unwrap().remove(0);
    let written = || path.metadata().unwrap().modified().unwrap();
    let (first_written, sound) = (written(), std::fs::read(&path).unwrap());
    assert_eq!((chances(), written()), (expected.clone(), first_written));

    let mut damaged = sound.clone();
    damaged[sound.len() - 9] ^= 1;
    std::fs::write(&path, damaged).unwrap();
    assert_eq!((chances(), std::fs::read(&path).unwrap()), (expected, sound));
}

#[test]
fn every_number_of_players_is_advised() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, control) = (Cache::new(folder.path()), Control::new());
    let is_exact =
        |rules, scores: &[i32]| odds(&cache, rules, scores, &control).unwrap().is_exact();
    let (farkle, chips) = (short(), Rules::preset("par-chips").unwrap());
    assert!(is_exact(&farkle, &[0; 3]));
    assert!(!is_exact(&farkle, &[0; 8]));
    assert!(!is_exact(&chips, &[10; 8]));

    let start = setaside_solver::Plan::new(&chips, 2).unwrap().pot().unwrap().get() / 2;
    assert!(is_exact(&chips, &[5 * start, 0, 3 * start, 0, 0, 0, 0, 0]));

    let for_points = Setup::new().check(&farkle).unwrap();
    assert!(
        cache.advisor(&farkle, 1, &control, drop).unwrap().odds(&for_points).unwrap().is_exact()
    );
    for players in [0, 9] {
        assert!(cache.advisor(&farkle, players, &control, drop).unwrap_err().is_input());
    }
}

#[test]
fn a_cache_that_fails_is_reported_and_costs_only_a_solve() {
    let folder = tempfile::tempdir().unwrap();
    let events = |cache: &Cache, rules: &Rules, players| {
        let events = RefCell::new(Vec::new());
        cache
            .advisor(rules, players, &Control::new(), |event| events.borrow_mut().push(event))
            .unwrap();
        events.into_inner()
    };
    let cache = Cache::new(folder.path());
    assert!(events(&cache, &short(), 2).is_empty());
    let path = cache.paths().unwrap().remove(0);
    std::fs::write(&path, "not a table").unwrap();
    assert!(matches!(events(&cache, &short(), 2)[..], [CacheEvent::Unusable(_)]));

    let under_a_file = Cache::new(path.join("cache"));
    assert!(matches!(events(&under_a_file, &short(), 2)[..], [CacheEvent::NotStored(_)]));

    let core = Rules::preset("core").unwrap();
    let slow = setaside_solver::Plan::new(&core, 3).unwrap();
    std::fs::write(cache.path(&slow), "not a table").unwrap();
    assert!(matches!(events(&cache, &core, 3)[..], [CacheEvent::PassedOver(_)]));
}

#[test]
fn with_no_cache_a_table_is_solved_in_memory() {
    let (plan, mut events) = (setaside_solver::Plan::new(&short(), 2).unwrap(), Vec::new());
    let solve = || plan.solve(&Control::new());
    let table = setaside_tables::open_or_solve(None, &plan, solve, |event| events.push(event));
    assert_eq!(table.unwrap().start_chances().unwrap(), solve().unwrap().start_chances().unwrap());
    assert!(matches!(events[..], [CacheEvent::NotStored(setaside_tables::Error::NoHome)]));
}
