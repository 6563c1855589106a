//! `setaside choose`: the best dice in a bag, and the badge to wear.

use clap::ArgAction;
use setaside_coach::tavern::{self, SelectionView};
use setaside_solver::{Badge, Chooser, Die};

use super::Options;
use crate::failure::Failure;
use crate::rule_args::RuleArgs;
use crate::{numbers, output, progress};

const EXAMPLES: &str = "\
The rules are kcd, unless --rules or $SETASIDE_RULES names others.

Examples:
  setaside choose --bag weighted,4xpie,2xfavourable,lucky,3xodd
  setaside choose --bag 2xlucky,3xodd --their-dice 2xeven,lu --set target=3000
  setaside choose --bag weighted,5xpie --badges emperor,gold-warlord";

/// Find the six dice in your bag, and the badge, that give the best chance of winning
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The dice that you own, as in weighted,4xpie; ordinary ones are always to spare
    #[arg(long, value_name = "LIST")]
    bag: String,
    /// The badges that you may wear
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', action = ArgAction::Set, value_parser = badge)]
    badges: Vec<Badge>,
    /// How many to list
    #[arg(long, value_name = "N", default_value_t = Chooser::DEFAULT_LISTED, value_parser = numbers::count(1..=1000_usize))]
    top: usize,
    /// Solve every choice, however long that takes, and not only the likeliest
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

fn badge(name: &str) -> Result<Badge, Failure> {
    Ok(name.parse()?)
}

pub fn run(args: &Args, options: &Options) -> Result<(), Failure> {
    if args.rules.kits.has_own_dice() {
        return Err(Failure::Input(
            "the dice to choose from go in --bag, and not in --dice".into(),
        ));
    }
    let bag = Die::list(&args.bag).map_err(|error| Failure::from(error).within("--bag"))?;
    let named = args.rules.load_for_kits()?;
    let chooser =
        Chooser::new(&named.rules, bag).badges(args.badges.iter().copied()).listed(args.top);
    let chooser = if args.all { chooser.trying_all() } else { chooser };
    let selection = progress::show("Choosing", options.control()?, |control| chooser.run(control))?;
    if options.json {
        return output::json(&tavern::json(&selection, &named.rules, &named.name));
    }
    let hint = if selection.can_try_all { "\n--all solves the rest too." } else { "" };
    output::text(&format!(
        "{}{hint}\nRules: {}.",
        SelectionView::new(&selection, &named.rules).text(),
        named.name
    ))
}
