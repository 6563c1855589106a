//! `setaside chart`: a card to print, or a heat map of when to bank.

use std::path::PathBuf;

use setaside_coach::chart;
use setaside_solver::{BankMap, Control, Error, ParCard, Plan, Rules, Table};

use super::Options;
use crate::failure::Failure;
use crate::rule_args::{NamedRules, RuleArgs};
use crate::table_source::CachedTables;
use crate::{output, progress, svg};

const EXAMPLES: &str = "\
Examples:
  setaside chart
  setaside chart --rules house.toml --svg card.svg
  setaside chart --rules par --win-chance
  setaside chart --rules boxed --heat-map 3 --svg three-dice.svg";

/// Print a one-page card for your rules, or a heat map of when to bank
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Farkle: in place of the card, the total at which to bank with this many dice left, by both scores
    #[arg(long, value_name = "DICE", value_parser = clap::value_parser!(u8).range(1..=6))]
    heat_map: Option<u8>,
    /// Par: also state the card's chance against a perfect opponent, from the two-player table
    #[arg(long, conflicts_with = "heat_map")]
    win_chance: bool,
    /// Also draw it in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: &Args, options: &Options) -> Result<(), Failure> {
    let NamedRules { rules, name } = args.rules.load()?;
    let chart = match args.heat_map.map(usize::from) {
        None => {
            let chance = args.win_chance.then(|| win_chance(&rules, options)).transpose()?;
            chart::card(&rules, &name, chance)?
        }
        Some(dice) => {
            let plan = Plan::new(&rules, 2)?;
            BankMap::check_plan(&plan)?;
            let map = from_table(&plan, "Drawing the map", options, |table, control| {
                BankMap::new(table, dice, control)
            })?;
            chart::heat_map(&map, dice, &name)
        }
    };
    if let Some(path) = &args.svg {
        svg::save(&chart.svg, path)?;
    }
    if options.json { output::json(&chart.json) } else { output::text(&chart.text) }
}

fn win_chance(rules: &Rules, options: &Options) -> Result<f64, Failure> {
    let card = ParCard::new(rules).map_err(|_| {
        Failure::Input("--win-chance is for Par: a Farkle card states its loss in points".into())
    })?;
    let plan = Plan::new(rules, 2)?;
    ParCard::check_plan(&plan)?;
    from_table(&plan, "Playing the card", options, |table, control| card.win_chance(table, control))
}

/// Does `work` on the plan's table, and shows its progress under `label`.
fn from_table<T>(
    plan: &Plan,
    label: &str,
    options: &Options,
    work: impl Fn(&Table, &Control) -> Result<T, Error>,
) -> Result<T, Failure> {
    let control = options.control()?;
    let shown = |table: &Table| progress::show(label, control.clone(), |meter| work(table, meter));
    Ok(plan.query(&CachedTables(*options), shown)?.ready()?)
}
