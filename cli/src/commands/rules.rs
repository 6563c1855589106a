//! `setaside rules`: the presets, and any rules as a file to edit.

use std::path::PathBuf;

use serde_json::json;
use setaside_coach::tavern::Catalogue;
use setaside_solver::Rules;

use super::Options;
use crate::failure::Failure;
use crate::output;
use crate::rule_args::RuleArgs;
use crate::words::{self, Align};

const EXAMPLES: &str = "\
Examples:
  setaside rules list
  setaside rules show boxed";

const LIST_EXAMPLES: &str = "\
Examples:
  setaside rules list
  setaside rules list --json";

const SHOW_EXAMPLES: &str = "\
Examples:
  setaside rules show boxed
  setaside rules show standard --set target=5000 > house.toml
  setaside rules show par --set rounds=5 > short-par.toml";

/// List the presets, or print rules as a file to edit
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the presets (the default)
    #[command(after_help = LIST_EXAMPLES)]
    List,
    /// List the loaded dice of Kingdom Come: Deliverance I and II
    #[command(after_help = "Examples:\n  setaside rules dice")]
    Dice,
    /// List the badges of Kingdom Come: Deliverance II
    #[command(after_help = "Examples:\n  setaside rules badges")]
    Badges,
    /// Print every key of a preset or a rule file, ready to edit
    #[command(after_help = SHOW_EXAMPLES)]
    Show {
        /// The same as --rules
        #[arg(value_name = "NAME|FILE", conflicts_with = "rules")]
        name: Option<PathBuf>,
        #[command(flatten)]
        rules: Box<RuleArgs>,
    },
}

pub fn run(args: &Args, options: &Options) -> Result<(), Failure> {
    match &args.command {
        None | Some(Command::List) => list(options),
        Some(Command::Dice) if options.json => {
            output::json(&json!({"dice": Catalogue::whole().dice}))
        }
        Some(Command::Dice) => output::text(&Catalogue::whole().dice_text()),
        Some(Command::Badges) if options.json => {
            output::json(&json!({"badges": Catalogue::whole().badges}))
        }
        Some(Command::Badges) => output::text(&Catalogue::whole().badges_text()),
        Some(Command::Show { name, rules }) => {
            let mut rules = rules.clone();
            rules.rules = name.clone().or(rules.rules);
            show(&rules.load()?.rules, options)
        }
    }
}

fn list(options: &Options) -> Result<(), Failure> {
    let presets = Rules::presets().iter();
    if options.json {
        return output::json(&setaside_coach::rules::presets_json());
    }
    let rows: Vec<_> =
        presets.map(|preset| [preset.name.to_owned(), preset.summary.to_owned()]).collect();
    output::text(&words::columns([Align::Left; 2], &rows))
}

fn show(rules: &Rules, options: &Options) -> Result<(), Failure> {
    if options.json {
        output::json(&setaside_coach::rules::json(rules))
    } else {
        output::text(&rules.to_toml())
    }
}
