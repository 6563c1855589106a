//! `setaside play`: keep the score of a real game and advise on it, or practise.

pub(super) mod background;
pub(super) mod input;
pub(super) mod saved;
mod seating;
pub(super) mod terminal;

use std::path::PathBuf;

use setaside_coach::advising::LiveAdvisor;
use setaside_solver::{Match, Strategy};

use super::Options;
use crate::advisor_source::Exactness;
use crate::failure::Failure;
use crate::output;
use crate::record_file::RecordFile;
use background::BackgroundTables;
use input::Input;

const EXAMPLES: &str = "\
Examples:
  setaside play --names Ann,Bob --game friday.game
  setaside play --game friday.game
  setaside play --names Ann,Bob,Cy --rules par-chips --game chips.game
  setaside play --team Reds=Ann,Cy --team Blues=Bob,Di --rules team --game teams.game
  setaside play --practice
  setaside play --opponent beginner
  setaside play --seed 7 --names Ann,Rival --rules kcd

Type `help` during the game for the lines that it takes.";

/// Keep the score of a real game and advise on each roll, or practise against the program
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Save every move in this record, and resume it if it exists [default: at a terminal, one in your folder of games]
    #[arg(long, value_name = "FILE")]
    game: Option<PathBuf>,
    #[command(flatten)]
    seating: seating::SeatingArgs,
    #[command(flatten)]
    exactness: Exactness,
}

pub fn run(args: &Args, options: &Options) -> Result<(), Failure> {
    let mut input = Input::new();
    // A new record is not created until there is a game to put in it.
    let existing = args.game.as_deref().filter(|path| path.exists());
    let saves_unasked = args.game.is_none() && input.is_terminal();
    let opened = match saves_unasked {
        true => saved::resume(|game| args.seating.could_mean(game), &mut input)?,
        false => existing.map(RecordFile::open).transpose()?,
    };
    let (mut file, saved) = opened.unzip();
    let waits = args.exactness.exact || !input.is_terminal();
    let coach_for = |game: &Match| {
        LiveAdvisor::new(
            game.rules(),
            args.exactness.into(),
            BackgroundTables::new(game.rules(), options, waits),
        )
    };
    let (coach, game) = match saved.flatten() {
        Some(game) => {
            args.seating.check_agrees(&game)?;
            (coach_for(&game), game)
        }
        None => {
            let game = args.seating.new_game(&mut input)?;
            let mut coach = coach_for(&game);
            if game.seed().is_some() && game.opponent() == Strategy::Optimal {
                // A score can be kept without advice, but perfect play cannot do without it.
                coach.ask(game.position())?;
            }
            if game.seed().is_some() && game.sides().len() > 1 && !options.json {
                output::aside(&seating::levels(game.rules()));
            }
            if let (None, Some(path)) = (&file, &args.game) {
                let (created, None) = RecordFile::open(path)? else {
                    return Err(Failure::Other("another game has just begun in that file".into()));
                };
                file = Some(created);
            }
            if saves_unasked {
                file = saved::new_record();
            }
            match &mut file {
                Some(file) => file.append(&game.to_record())?,
                None if saves_unasked => {}
                None => output::note("this game is not saved: --game FILE would keep a record"),
            }
            (coach, game)
        }
    };
    terminal::play(game, coach, file, &mut input, options.json)
}
