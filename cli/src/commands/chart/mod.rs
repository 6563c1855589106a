//! `setaside chart`: a card to print, or a heat map of when to bank.

mod card;
mod heat_map;
mod page;

use std::path::PathBuf;

use setaside_solver::{BankMap, FarkleCard, Game, ParCard, Plan, Rules, Score};

use super::Options;
use crate::failure::Failure;
use crate::rule_args::{NamedRules, RuleArgs};
use crate::svg::Svg;
use crate::{output, table_source, words};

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

/// One chart in each of its forms.
struct Chart {
    text: String,
    json: serde_json::Value,
    svg: Svg,
}

pub fn run(args: &Args, options: &Options) -> Result<(), Failure> {
    let NamedRules { rules, name } = args.rules.load()?;
    let chart = match args.heat_map.map(usize::from) {
        None if rules.game() == Game::Par => {
            let card = ParCard::new(&rules)?;
            let chance = args.win_chance.then(|| win_chance(&card, &rules, options)).transpose()?;
            card::chart(card::par::describe(&card), chance, &name)
        }
        None if args.win_chance => {
            return Err(Failure::Input(
                "--win-chance is for Par: a Farkle card states its loss in points".into(),
            ));
        }
        None => card::chart(card::farkle::describe(&FarkleCard::new(&rules)?), None, &name),
        Some(_) if rules.game() == Game::Par => {
            return Err(Failure::Input("Par has no banking, and so no heat map".into()));
        }
        Some(dice) => {
            let plan = Plan::new(&rules, 2)?;
            let (map, _) = table_source::query(&plan, options, |table| BankMap::new(table, dice))?;
            heat_map::chart(&map, dice, &name)
        }
    };
    if let Some(path) = &args.svg {
        chart.svg.save(path)?;
    }
    if options.json { output::json(&chart.json) } else { output::text(&chart.text) }
}

fn win_chance(card: &ParCard, rules: &Rules, options: &Options) -> Result<f64, Failure> {
    Ok(table_source::query(&Plan::new(rules, 2)?, options, |table| card.win_chance(table))?.0)
}

fn total_or_never(total: Option<Score>) -> String {
    total.map_or("never".into(), words::score)
}
