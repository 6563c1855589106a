//! `setaside chart`: a card to print, or a heat map of when to bank.

use std::path::PathBuf;

use setaside_coach::chart::{self, CardKind};
use setaside_solver::{BankMap, Control, Error, Plan, Table};

use super::Options;
use crate::failure::Failure;
use crate::rule_args::{NamedRules, RuleArgs};
use crate::table_source::CachedTables;
use crate::{output, progress, svg};

const EXAMPLES: &str = "\
Examples:
  setaside chart
  setaside chart --rules house.toml --svg card.svg
  setaside chart --rules boxed --simple --win-chance
  setaside chart --rules boxed --heat-map 3 --svg three-dice.svg";

/// Print a one-page card for your rules, or a heat map of when to bank
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Farkle: in place of the card, the total at which to bank with this many dice left, by both scores
    #[arg(long, value_name = "DICE", value_parser = clap::value_parser!(u8).range(1..=6))]
    heat_map: Option<u8>,
    /// A card of at most five short rules, to learn by heart
    #[arg(long, conflicts_with = "heat_map")]
    simple: bool,
    /// Also state the card's chance against a perfect opponent, from the two-player table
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
            let kind = CardKind::new(args.simple);
            let play = |table: &Table, control: &Control| kind.win_chance(table, control);
            let chance = || from_table(&kind.plan(&rules)?, "Playing the card", options, play);
            chart::card(&rules, &name, kind, args.win_chance.then(chance).transpose()?)?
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
