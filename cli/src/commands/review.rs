//! `setaside review`: the mistakes and the luck in a recorded game.

use std::path::PathBuf;

use setaside_coach::advising::LiveAdvisor;
use setaside_coach::review;
use setaside_solver::{Control, Review};

use super::Options;
use crate::advisor_source::Exactness;
use crate::failure::Failure;
use crate::table_source::CachedTables;
use crate::{output, progress, record_file, words};

const EXAMPLES: &str = "\
Examples:
  setaside review friday.game
  setaside review friday.game --all --svg friday.svg
  setaside review friday.game --json";

/// Go over a recorded game: each player's mistakes, and luck apart from skill
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A record from `setaside play --game`
    file: PathBuf,
    /// List every mistake [default: each side's worst five]
    #[arg(long)]
    all: bool,
    /// Draw the chances through the game in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    exactness: Exactness,
}

pub fn run(args: &Args, options: &Options) -> Result<(), Failure> {
    let game = record_file::read(&args.file)?;
    let mut coach = LiveAdvisor::new(game.rules(), args.exactness.into(), CachedTables(*options));
    let label = format!("Reviewing {} moves", words::grouped(game.moves().len() as u64));
    let review = progress::show(&label, Control::new(), |control| {
        Review::new(&game, control, |position| Ok::<_, Failure>(coach.ask(position)?.ready()?))
    })?;
    if let Some(path) = &args.svg {
        crate::svg::save(&review::picture(&game, &review), path)?;
    }
    if options.json {
        return output::json(&review::json(&game, &review));
    }
    output::text(&review::text(&game, &review, output::listing(args.all)))
}
