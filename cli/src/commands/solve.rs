//! `setaside solve`: solve a game ahead of time, and say how fair it is.

use std::fs;
use std::path::{Path, PathBuf};

use setaside_coach::solved::{self, Report, Solving};
use setaside_solver::{Exactness, Plan, Rules, Table, Tables};

use super::Options;
use crate::failure::Failure;
use crate::rule_args::RuleArgs;
use crate::table_source::{self, CachedTables, Origin};
use crate::{output, solving};

const EXAMPLES: &str = "\
Examples:
  setaside solve --rules boxed
  setaside solve --set target=5000 --set opening=350
  setaside solve --rules house.toml --players 2 --out house.table
  setaside solve --set add_on=true --quick
  setaside solve --rules kcd --players 3
  setaside solve --rules par
  setaside solve --rules par-chips --players 3";

/// Solve a game, and give each seat's chance and the fairest head start
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The number of players: 2 or 3 for Farkle, and up to 8 for Par and its kin, if the game is small enough
    #[arg(long, value_name = "N", default_value_t = 2)]
    players: usize,
    /// Solve anew and write the table here, leaving the cache alone
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Farkle: solve a quick table, which gives estimates, unless the exact one is cached
    #[arg(long, conflicts_with = "exact")]
    quick: bool,
    /// Refuse a game that is past a limit [default: solve its quick table, if it has one]
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    fn plan(&self, rules: &Rules, options: &Options) -> Result<Plan, Failure> {
        let is_cached = |plan: &Plan| {
            self.out.is_none() && matches!(CachedTables(*options).cached(plan), Ok(Some(_)))
        };
        let exactness = match (self.exact, self.quick) {
            (true, _) => Exactness::Exact,
            (_, true) => Exactness::Quick,
            _ => Exactness::IfShort,
        };
        let (plan, note) = solved::plan(rules, self.players, exactness, is_cached)?;
        note.iter().for_each(|note| output::note(note));
        Ok(plan)
    }
}

pub fn run(args: &Args, options: &Options) -> Result<(), Failure> {
    let named = args.rules.load()?;
    let one_round = match args.out {
        None => Report::of_one_round(&named.rules, args.players, &named.name, options.control()?)?,
        Some(_) => None,
    };
    let report = one_round.map_or_else(|| solve(args, &named.rules, &named.name, options), Ok)?;
    if options.json { output::json(&report) } else { output::text(&report.text()) }
}

fn solve(args: &Args, rules: &Rules, name: &str, options: &Options) -> Result<Report, Failure> {
    let plan = args.plan(rules, options)?;
    let instructions = options.control()?.instructions();
    let (table, origin) = match &args.out {
        Some(path) => solve_to_file(&plan, path, options)?,
        None => table_source::sound(&plan, options)?,
    };
    let solving = Solving {
        file: origin.path.as_ref().map(|path| path.display().to_string()),
        bytes: origin.path.and_then(|path| fs::metadata(path).ok()).map(|file| file.len()),
        seconds: origin.solve_time.map(|time| time.as_secs_f64()),
        instructions: origin.solve_time.map(|_| instructions),
    };
    Ok(Report::new(&table, name.to_owned(), solving)?)
}

fn solve_to_file(plan: &Plan, path: &Path, options: &Options) -> Result<(Table, Origin), Failure> {
    setaside_tables::check_destination(path)
        .map_err(|cause| Failure::Input(format!("--out cannot be used: {cause}")))?;
    let (table, time) = solving::solve(plan, Some(path), options)?;
    setaside_tables::save(&table, path)?;
    Ok((table, Origin { solve_time: Some(time), path: Some(path.into()) }))
}
