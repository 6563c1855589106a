//! The games that `play` saves of its own accord at a terminal, and the offer to resume one.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use setaside_coach::{rules, words};
use setaside_solver::{Match, Stage};

use super::input::Input;
use crate::failure::Failure;
use crate::output;
use crate::record_file::RecordFile;

/// How many of the latest games are looked through for one to resume.
const RECENT: usize = 20;

/// Not in the cache, which is safe to delete.
pub fn folder() -> Option<PathBuf> {
    match env::var_os("SETASIDE_GAMES_DIR").filter(|name| !name.is_empty()) {
        Some(folder) => Some(folder.into()),
        None => Some(choose_native_strategy().ok()?.data_dir().join("setaside").join("games")),
    }
}

/// A record for a new game. Without one the game can still be played, so a failure is only noted.
pub fn new_record() -> Option<RecordFile> {
    let create = || {
        let folder = folder().ok_or(Failure::Other("there is no home folder".into()))?;
        let path = claim_name(&folder)
            .map_err(|cause| Failure::Other(cause.to_string()).within(folder.display()))?;
        let (file, _) = RecordFile::open(&path)?;
        output::aside(&format!("This game is saved in {}.", path.display()));
        Ok(file)
    };
    let note = |why: Failure| {
        output::note(&format!("this game is not saved ({why}): --game FILE would keep a record"));
    };
    create().map_err(note).ok()
}

/// Creates the first of `game1.game`, `game2.game` and so on that is free.
fn claim_name(folder: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let mut number = 0_u64;
    loop {
        number += 1;
        let path = folder.join(format!("game{number}.game"));
        match fs::File::create_new(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
            created => return created.map(|_| path),
        }
    }
}

/// The latest game that was begun and that `suits`, if it is unfinished and is wanted.
pub fn resume(
    suits: impl Fn(&Match) -> bool,
    input: &mut Input,
) -> Result<Option<(RecordFile, Option<Match>)>, Failure> {
    let begun = |path: PathBuf| {
        let (file, game) = RecordFile::open(&path).ok()?;
        Some((path, file, game.filter(|game| has_begun(game) && suits(game))?))
    };
    let latest = latest_first().into_iter().take(RECENT).find_map(begun);
    let Some((path, file, game)) = latest.filter(|(.., game)| game.stage() != Stage::Over) else {
        return Ok(None);
    };
    let scores = game.sides().iter().zip(game.scores());
    let scores = scores.map(|(side, score)| format!("{} {}", side.name(), words::score(score)));
    output::aside(&format!(
        "A game is unfinished: {}. Rules: {}. It is saved in {}.",
        words::list(scores, "and"),
        rules::describe(game.rules())?,
        path.display()
    ));
    loop {
        match input.line("resume it? [Y/n]> ")?.map(|line| line.to_lowercase()).as_deref() {
            Some("" | "y" | "yes") => return Ok(Some((file, Some(game)))),
            Some("n" | "no") => return Ok(None),
            None | Some("quit" | "exit") => {
                return Err(Failure::Input("no game was started, and that one is kept".into()));
            }
            Some(_) => output::aside("Type y to resume it, or n to start another."),
        }
    }
}

/// In practice the program rolls at once, which alone is nothing to go back to.
fn has_begun(game: &Match) -> bool {
    game.moves().len() > usize::from(game.seed().is_some())
}

pub fn latest_first() -> Vec<PathBuf> {
    let entries = folder().and_then(|folder| fs::read_dir(folder).ok());
    let mut paths = Vec::from_iter(entries.into_iter().flatten().flatten().map(|file| file.path()));
    paths.retain(|path| path.is_file() && path.extension().is_some_and(|kind| kind == "game"));
    paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    paths
}
