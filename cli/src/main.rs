//! The `setaside` command: arguments in, words out. The games live in `setaside-solver`.

mod advisor_source;
mod commands;
mod failure;
mod kit_args;
mod numbers;
mod options;
mod output;
mod progress;
mod question;
mod record_file;
mod rule_args;
mod solving;
mod svg;
mod table_source;

use setaside_coach::words;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use commands::{
    chart, choose, completions, drill, export, keep, odds, play, review, rules, simulate, solve,
    tables,
};
use failure::Failure;

const EXAMPLES: &str = "\
Examples:
  setaside keep 1 1 5 2 3 4
  setaside keep 125 --turn 900 --scores 9000,9900 --rules boxed
  setaside odds --scores 4200,6100
  setaside keep 115234 --scores 4200,6100,3500,5000
  setaside keep 6 5 2 --kept 66 --rules par
  setaside keep 665421 --scores 12,30 --rules thirty
  setaside choose --bag weighted,4xpie,2xfavourable --rules kcd
  setaside play --names Ann,Bob --game friday.game
  setaside rules show standard > house.toml";

/// Exact optimal play for the dice games Farkle, Par, Thirty, Midnight and Threes, under many house rules
#[derive(Parser)]
#[command(name = "setaside", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: options::Options,
}

#[derive(Subcommand)]
enum Command {
    Keep(keep::Args),
    Odds(odds::Args),
    Play(play::Args),
    Choose(choose::Args),
    Solve(solve::Args),
    Review(review::Args),
    Drill(drill::Args),
    Simulate(simulate::Args),
    Rules(rules::Args),
    Tables(tables::Args),
    Chart(chart::Args),
    Export(export::Args),
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let Cli { command, options } =
        Cli::try_parse().unwrap_or_else(|error| refuse_arguments(&error));
    let outcome = match command {
        Command::Keep(args) => keep::run(&args, &options),
        Command::Odds(args) => odds::run(&args, &options),
        Command::Play(args) => play::run(&args, &options),
        Command::Choose(args) => choose::run(&args, &options),
        Command::Solve(args) => solve::run(&args, &options),
        Command::Review(args) => review::run(&args, &options),
        Command::Drill(args) => drill::run(&args, &options),
        Command::Simulate(args) => simulate::run(&args, &options),
        Command::Rules(args) => rules::run(&args, &options),
        Command::Tables(args) => tables::run(&args, &options),
        Command::Chart(args) => chart::run(&args, &options),
        Command::Export(args) => export::run(&args, &options),
        Command::Completions(args) => completions::run(&args, Cli::command()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            if options.json && !matches!(failure, Failure::InAnswer(_)) {
                output::json_error(&failure.to_string());
            }
            output::aside(&format!("error: {failure}"));
            failure.exit_code()
        }
    }
}

/// Help and the version come this way too, and are no errors.
fn refuse_arguments(error: &clap::Error) -> ! {
    let mut flags = std::env::args_os().take_while(|argument| argument != "--");
    if error.use_stderr() && flags.any(|flag| flag == "--json") {
        let text = error.to_string();
        let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        output::json_error(&Vec::from_iter(cause.lines().map(str::trim)).join(" "));
    }
    error.exit()
}
