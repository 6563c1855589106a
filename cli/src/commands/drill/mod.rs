//! `setaside drill`: positions to practise on, one after another.

mod saved;

use std::path::PathBuf;

use setaside_coach::advising::LiveAdvisor;
use setaside_coach::drill::{self, Drill, Focus, Progress};
use setaside_coach::{files, habits::Habit, rules};
use setaside_solver::{MAX_PLAYERS, Match, Position, Rules};

use super::Options;
use super::play::{self, background::BackgroundTables, input::Input};
use crate::advisor_source::Exactness;
use crate::failure::Failure;
use crate::rule_args::RuleArgs;
use crate::{numbers, output, record_file};
use saved::ProgressFile;

const EXAMPLES: &str = "\
Examples:
  setaside drill
  setaside drill friday.game --name Ann
  setaside drill --rules boxed --habit spare-5s
  setaside drill --rules par --seed 7

Answer as in `play`: `keep 15` rolls on, and `bank 115` banks.";

/// Practise on single positions: your own mistakes first, and then likely ones
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Records to take mistakes from, and by default the rules [default: your folder of games]
    #[arg(value_name = "FILE")]
    records: Vec<PathBuf>,
    /// Take only this player's mistakes [default: every person's]
    #[arg(long)]
    name: Option<String>,
    /// Only positions where this is the natural mistake; `review` names your habits
    #[arg(long, value_name = "KEY")]
    habit: Option<Habit>,
    /// Draw positions from games of this many; 1 plays for points
    #[arg(long, value_name = "N", default_value = "2", value_parser = numbers::count(1..=MAX_PLAYERS))]
    players: usize,
    /// Draw the positions that this number gives
    #[arg(long, value_name = "N", value_parser = numbers::count(0..=u64::MAX))]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    exactness: Exactness,
}

pub fn run(args: &Args, options: &Options) -> Result<(), Failure> {
    let named = args.records.iter().map(|path| record_file::read(path));
    let named = named.collect::<Result<Vec<_>, _>>()?;
    let rules = match named.first() {
        Some(game) => args.rules.asked_over(game.rules(), 1)?,
        None => args.rules.load()?.rules,
    };
    Position::start(&rules, args.players)?;
    let games = games_under(&rules, named, args)?;
    let (mut file, saved) = ProgressFile::open(&rules)?;
    let mut progress = saved.unwrap_or_else(|| Progress::new(&rules, fastrand::u64(..)));
    args.seed.into_iter().for_each(|seed| progress.reseed(seed));

    let mut input = Input::new();
    let tables =
        BackgroundTables::new(&rules, options, args.exactness.exact || !input.is_terminal());
    let mut drill =
        Drill::new(&rules, LiveAdvisor::new(&rules, args.exactness.into(), tables), progress)?;
    drill.focus = Focus { habit: args.habit, name: args.name.clone(), players: args.players };
    for game in games {
        if let Err(why) = drill.study(&game.to_record()) {
            output::note(&format!("a game's mistakes are left out: {why}"));
        }
    }
    if !options.json {
        output::text(&format!(
            "A drill under {}. Type `help` for help.",
            rules::describe(&rules)?
        ))?;
    }
    converse(&mut drill, &mut file, &mut input, options.json)
}

/// Those that were `named`, or else the saved ones.
fn games_under(rules: &Rules, named: Vec<Match>, args: &Args) -> Result<Vec<Match>, Failure> {
    let key = drill::key(rules);
    let is_under = |game: &Match| drill::key(game.rules()) == key;
    for (_, path) in named.iter().zip(&args.records).filter(|(game, _)| !is_under(game)) {
        output::note(&format!("{} is under other rules, so it is left out", path.display()));
    }
    let mut games = named;
    if games.is_empty() {
        // A game that was never begun leaves an empty file.
        let paths = play::saved::latest_first().into_iter();
        let begun = paths.filter(|path| path.metadata().is_ok_and(|file| file.len() > 0));
        let read = |path: PathBuf| files::read_record(&path).map_err(|why| output::note(&why)).ok();
        games.extend(begun.filter_map(read).map(|record| record.game));
    }
    games.retain(is_under);
    match &args.name {
        Some(name) if games.iter().all(|game| game.find(name).is_err()) => {
            let why = format!("nobody called {name:?} is in a game under these rules");
            if !args.records.is_empty() {
                return Err(Failure::Input(why));
            }
            output::note(&why);
        }
        _ => {}
    }
    Ok(games)
}

/// Each step is stored before it is shown.
fn converse(
    drill: &mut Drill<BackgroundTables>,
    file: &mut ProgressFile,
    input: &mut Input,
    is_json: bool,
) -> Result<(), Failure> {
    let (mut verdict, mut mistakes) = (None, 0);
    loop {
        drill.go_on()?;
        let view = drill.view()?;
        file.store(&drill.progress)?;
        let told = verdict.as_ref().map(drill::Verdict::in_lines).unwrap_or_default();
        let text = format!("{told}\n\n({})\n{}", view.tally, drill.text(&view)?);
        let say = |drill: &Drill<_>, verdict, text: &str, error: Option<&str>| {
            if is_json {
                let mut json = drill.json(verdict, &view)?;
                (json["text"], json["error"]) = (text.trim().into(), error.into());
                return output::json(&json);
            }
            let Some(why) = error else {
                return output::text(text.strip_prefix('\n').unwrap_or(text));
            };
            output::aside(&format!("Nothing counted: {why}."));
            Ok(())
        };
        say(drill, verdict.as_ref(), &text, None)?;
        if view.moves.is_empty() {
            return Ok(());
        }
        loop {
            let Some(line) = input.line("> ")? else { return Ok(()) };
            match line.to_lowercase().as_str() {
                "quit" | "exit" => return Ok(()),
                "help" | "?" => say(drill, None, &drill.help(), None)?,
                _ => match drill.line(&line) {
                    Ok(()) => break,
                    Err(why) => say(drill, None, "", Some(&why))?,
                },
            }
            mistakes += usize::from(!input.is_terminal());
            if mistakes == play::terminal::MAX_PIPED_MISTAKES {
                return Err(Failure::Input(format!("{mistakes} lines in a row were no answers")));
            }
        }
        (verdict, mistakes) = (drill.view()?.verdict, 0);
    }
}
