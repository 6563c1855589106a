//! From flags to a new game: the rules, who plays, and who rolls the dice.

use std::collections::BTreeSet;

use clap::ArgAction;
use setaside_coach::session::{self, Level, PRACTICE_NAMES, Seat};
use setaside_solver::{Match, Rules, Side, Strategy};

use super::input::Input;
use crate::failure::Failure;
use crate::rule_args::RuleArgs;
use crate::{numbers, output};

#[derive(clap::Args)]
pub struct SeatingArgs {
    /// The players or teams, in turn order; one name plays for points [default: asked for]
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', action = ArgAction::Set)]
    names: Vec<String>,
    /// A team and its members, who take its turns in order; may be repeated
    #[arg(long = "team", value_name = "NAME=A,B,...", value_parser = team)]
    teams: Vec<(String, String)>,
    /// Practise: the program rolls, plays every seat but the first, and prices your choices
    #[arg(long)]
    practice: bool,
    /// Practise with the dice that this number gives
    #[arg(long, value_name = "N", value_parser = numbers::count(0..=u64::MAX))]
    seed: Option<u64>,
    /// Practise against this level (beginner, casual, expert, perfect) or strategy of `simulate` [default: perfect]
    #[arg(long, value_name = "LEVEL")]
    opponent: Option<String>,
    #[command(flatten)]
    rules: RuleArgs,
}

fn team(text: &str) -> Result<(String, String), &'static str> {
    let (name, members) = text.split_once('=').ok_or("expected NAME=A,B, as in Reds=Ann,Cy")?;
    Ok((name.trim().to_owned(), members.to_owned()))
}

/// A line for each level that can play under `rules`.
pub fn levels(rules: &Rules) -> String {
    let line =
        |level: Level| format!("\n  {:<10}{}", level.name.to_lowercase(), level.description());
    format!("The levels of --opponent are:{}", String::from_iter(Level::all(rules).map(line)))
}

impl SeatingArgs {
    fn is_practice(&self) -> bool {
        self.practice || self.seed.is_some() || self.opponent.is_some()
    }

    fn opponent(&self, rules: &Rules) -> Result<Option<Strategy>, Failure> {
        let read = self.opponent.as_deref().map(|text| Level::read(rules, text)).transpose();
        read.map_err(|cause| Failure::Input(format!("{cause}. {}", levels(rules))))
    }

    pub fn new_game(&self, input: &mut Input) -> Result<Match, Failure> {
        let rules = self.rules.load()?.rules;
        let seed = self.seed.or_else(|| self.is_practice().then(|| fastrand::u64(..1_000_000)));
        let opponent = self.opponent(&rules)?.unwrap_or(Strategy::Optimal);
        let seat = |names: &[String]| {
            Ok(session::new_game(&rules, &self.seats(names), seed)?.with_opponent(opponent)?)
        };
        if let ([name], [], Some(_)) = (&self.names[..], &self.teams[..], &self.opponent) {
            return seat(&[name.clone(), PRACTICE_NAMES[1].to_owned()]);
        }
        if !self.names.is_empty() || !self.teams.is_empty() {
            return seat(&self.names);
        }
        if seed.is_some() {
            return seat(&PRACTICE_NAMES.map(str::to_owned));
        }
        output::aside("Who is playing? Give the names in turn order, with commas: Ann, Bob");
        while let Some(line) = input.line("names> ")? {
            match seat(&line.split(',').map(str::to_owned).collect::<Vec<_>>()) {
                Err(failure) if input.is_terminal() => output::aside(&failure.to_string()),
                game => return game,
            }
        }
        Err(Failure::Input("nobody is playing: give --names, as in --names Ann,Bob".into()))
    }

    /// `names`, then any team that is not among them.
    fn seats(&self, names: &[String]) -> Vec<Seat> {
        let same = |a: &str, b: &str| a.trim().to_lowercase() == b.trim().to_lowercase();
        let teams = self.teams.iter().map(|(name, _)| name);
        let unlisted = teams.filter(|team| !names.iter().any(|name| same(name, team)));
        let seat = |name: &String| {
            let teams = self.teams.iter().filter(|(team, _)| same(team, name));
            let members = teams.flat_map(|(_, members)| members.split(','));
            Seat { name: name.clone(), members: members.map(str::to_owned).collect() }
        };
        names.iter().chain(unlisted).map(seat).collect()
    }

    /// Whether these flags could have begun `game`.
    pub fn could_mean(&self, game: &Match) -> bool {
        self.is_practice() == game.seed().is_some() && self.check_agrees(game).is_ok()
    }

    /// Checks that the flags, where there are any, describe the game that is being resumed.
    pub fn check_agrees(&self, game: &Match) -> Result<(), Failure> {
        // In any order, since a rematch or a swap changes it.
        let names = |sides: &[Side]| -> BTreeSet<Vec<String>> {
            let names = |side: &Side| {
                let members = side.members().iter().filter(|_| !self.teams.is_empty());
                members.map(String::as_str).chain([side.name()]).map(str::to_lowercase).collect()
            };
            sides.iter().map(names).collect()
        };
        let seats = self.seats(&self.names);
        let sides = seats.iter().map(|seat| seat.side(false)).collect::<Result<Vec<_>, _>>()?;
        let rules = self.rules.asked_over(game.rules(), 1)?;
        let (held, flags) = if !sides.is_empty()
            && ![game.restarted().sides(), game.starting_sides(), game.sides()]
                .map(names)
                .contains(&names(&sides))
        {
            ("other players", "--names and --team")
        } else if rules.to_toml() != game.rules().to_toml() {
            ("other rules", "--rules and --set, and any dice and badges,")
        } else if self.seed.is_some_and(|seed| Some(seed) != game.seed())
            || self.is_practice() && game.seed().is_none()
        {
            ("other dice", "--seed, --practice and --opponent")
        } else if self.opponent(game.rules())?.is_some_and(|asked| asked != game.opponent()) {
            ("another opponent", "--opponent")
        } else {
            return Ok(());
        };
        Err(Failure::Input(format!(
            "the record holds a game with {held}: leave out {flags} to resume it, \
             or give another --game to start afresh"
        )))
    }
}
