//! `setaside simulate`: seeded games between strategies.

use setaside_coach::simulation::{self, Setting};
use setaside_coach::tables::{AdvisorSource, WayToExact};
use setaside_solver::{Advisor, Simulation, Strategy};

use super::Options;
use crate::advisor_source::Exactness;
use crate::failure::Failure;
use crate::rule_args::RuleArgs;
use crate::table_source::CachedTables;
use crate::{numbers, output, progress};

const EXAMPLES: &str = "\
Examples:
  setaside simulate optimal points --rules core --games 1000000
  setaside simulate points bank-at:300 bank-at:500 bank-at:1000 --seed 7
  setaside simulate simple-card keep-all:300 bank-at:300/300/400/1000/3000/9000
  setaside simulate optimal points --rules par-chips --json";

/// Play seeded games between strategies, and see how often each wins
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Two to eight players: optimal, points, card, simple-card or, in Farkle, keep-all:N, bank-at:N or bank-at:N1/.../N6 (by the dice left)
    #[arg(value_name = "STRATEGY", value_parser = strategies, default_values = ["optimal", "points"])]
    players: Vec<Strategies>,
    /// How many games to play, rounded up to whole rotations of the seats
    #[arg(long, value_name = "N", default_value_t = Simulation::DEFAULT_GAMES,
          value_parser = numbers::count(1..=Simulation::MAX_GAMES))]
    games: u64,
    /// Picks the dice: the same seed gives the same results
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = numbers::count(0..=u64::MAX))]
    seed: u64,
    /// Stop a game after this many turns in all, and count it as shared
    #[arg(long, value_name = "N", default_value_t = Simulation::DEFAULT_MAX_TURNS,
          value_parser = numbers::count(1..=u32::MAX))]
    max_turns: u32,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    exactness: Exactness,
}

/// The strategies in one argument.
type Strategies = Vec<Strategy>;

/// A comma separates strategies, unless a digit follows it, as in `bank-at:1,000`.
fn strategies(text: &str) -> Result<Strategies, String> {
    let mut names: Vec<String> = Vec::new();
    for piece in text.split(',') {
        match names.last_mut().filter(|_| piece.starts_with(|first: char| first.is_ascii_digit())) {
            Some(name)
                if name.rsplit_once([':', '/']).is_some_and(|(_, total)| total.len() >= 3) =>
            {
                let kind = name.split(':').next().unwrap_or_default();
                return Err(format!(
                    "{name},{piece} could be one total or two: leave out the comma, or write {name},{kind}:{piece}"
                ));
            }
            Some(name) => *name += &format!(",{piece}"),
            None => names.push(piece.to_owned()),
        }
    }
    names.iter().map(|name| name.parse::<Strategy>().map_err(|cause| cause.to_string())).collect()
}

pub fn run(args: &Args, options: &Options) -> Result<(), Failure> {
    let named = args.rules.load()?;
    let players = args.players.concat();
    let simulation = Simulation::new(&named.rules, &players)?
        .games(args.games)
        .seed(args.seed)
        .max_turns(args.max_turns);
    let control = options.control()?;
    let play = |advisor: &Advisor| {
        progress::show("Playing", control.clone(), |control| simulation.run(advisor, control))
    };
    let source = AdvisorSource::new(&named.rules, args.exactness.into());
    let tables = CachedTables(*options);
    let results = match simulation.advised_start() {
        Some(start) => source.query(&tables, start, play)?.ready()?,
        None => play(&Advisor::new(&source.rules))?,
    };
    let setting = Setting {
        rules: &named.name,
        players: &players,
        seed: args.seed,
        max_turns: args.max_turns,
        is_rotated: simulation.rotates(),
    };
    if options.json {
        return output::json(&simulation::json(&setting, &results));
    }
    let mut report = simulation::text(&setting, &results);
    let estimated = simulation.advised_start().filter(|_| !results.is_exact());
    let way = estimated.and_then(|start| WayToExact::of(&source, &tables, start));
    if way.is_some_and(|way| way.plan().is_some()) {
        report += "With --exact it plays by the exact table, which may have to be solved first.";
    }
    output::text(&report)
}
