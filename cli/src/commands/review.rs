//! `setaside review`: the mistakes and the luck in a recorded game, or the progress over several.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use setaside_coach::progress::{self, Memo, ProgressView, Reviewer};
use setaside_coach::record::Record;
use setaside_coach::{files, review};
use setaside_solver::Control;
use setaside_tables::Cache;

use super::Options;
use crate::advisor_source::Exactness;
use crate::failure::Failure;
use crate::progress::{for_each, show};
use crate::table_source::CachedTables;
use crate::{output, record_file, words};

/// In the cache of tables.
const MEMO_FILE: &str = "reviews.txt";

const EXAMPLES: &str = "\
Examples:
  setaside review friday.game
  setaside review friday.game --all --svg friday.svg
  setaside review friday.game --json
  setaside review games/*.game --svg progress.svg";

/// Go over a game's mistakes and luck, or each player's progress and habits over several
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A record from `setaside play --game`, or several, the oldest first
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// List every mistake, or with several records every habit [default: each side's worst five]
    #[arg(long)]
    all: bool,
    /// Draw the chances through the game, or the loss from game to game, in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    exactness: Exactness,
}

pub fn run(args: &Args, options: &Options) -> Result<(), Failure> {
    let reviewer = Reviewer::new(args.exactness.into(), CachedTables(*options));
    match &args.files[..] {
        [file] => one_game(file, reviewer, args, options),
        _ => many_games(reviewer, args, options),
    }
}

fn one_game(
    file: &Path,
    mut reviewer: Reviewer<CachedTables>,
    args: &Args,
    options: &Options,
) -> Result<(), Failure> {
    let game = record_file::read(file)?;
    let label = format!("Reviewing {} moves", words::grouped(game.moves().len() as u64));
    let review = show(&label, Control::new(), |control| reviewer.review(&game, control)?.ready())?;
    if let Some(path) = &args.svg {
        crate::svg::save(&review::picture(&game, &review), path)?;
    }
    if options.json {
        return output::json(&review::json(&game, &review));
    }
    output::text(&review::text(&game, &review, output::listing(args.all)))
}

fn many_games(
    mut reviewer: Reviewer<CachedTables>,
    args: &Args,
    options: &Options,
) -> Result<(), Failure> {
    let (mut seen, mut games) = (HashSet::new(), Vec::new());
    let memo = Cache::for_user().ok().map(|cache| cache.folder().join(MEMO_FILE));
    if let Some(bytes) = memo.as_ref().and_then(|path| std::fs::read(path).ok()) {
        reviewer.memo = Memo::read(&String::from_utf8_lossy(&bytes));
    }
    let reviewed = for_each("Reviewing the games", &args.files, |file| {
        if !seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())) {
            output::note(&format!("{} is given twice, and counts once", file.display()));
            return Ok(());
        }
        let Record { game, note, .. } = files::read_record(file).map_err(Failure::Input)?;
        note.iter().for_each(|note| output::note(&format!("{}: {note}", file.display())));
        let summary = reviewer.summarise(&game);
        games.push(summary.map_err(|error| Failure::from(error).within(file.display()))?);
        Ok::<_, Failure>(())
    });
    if let Some((path, text)) = memo.zip(reviewer.memo.news()) {
        // Without it, the next run is only slower.
        let _ = setaside_tables::write_whole(&path, text.as_bytes());
    }
    reviewed?;
    let view = ProgressView::new(&Vec::from_iter(&games));
    if view.players.is_empty() {
        let why = "progress is in winning chance, so it needs a game of two sides or more";
        return Err(Failure::Input(why.into()));
    }
    if let Some(path) = &args.svg {
        crate::svg::save(&progress::picture(&view), path)?;
    }
    if options.json {
        return output::json(&progress::json(&view));
    }
    output::text(&progress::text(&view, output::listing(args.all))?)
}
