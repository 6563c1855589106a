//! `setaside export`: values and best play as CSV or JSON Lines.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;

use setaside_coach::export::{Format, Lines};
use setaside_solver::{Export, Plan, Rows, Table};
use setaside_tables::TableFile;

use super::Options;
use crate::failure::Failure;
use crate::rule_args::RuleArgs;
use crate::{output, table_source};

const EXAMPLES: &str = "\
Examples:
  setaside export values --rules boxed --players 2 > chances.csv
  setaside export turns --rules kcd --where dice=3 --where turn_total=..600
  setaside export policy --rules par --json
  setaside export policy --rules boxed --players 2 --where score_1=9000 --where score_2=9900
  setaside export values --table house.table --where chance_1=0.49..0.51";

/// Write values or best play as CSV, or with --json as JSON Lines
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What each row stands for
    #[arg(ignore_case = true)]
    rows: RowKind,
    /// Play for the win among this many, from their exact table [default: play for points]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Only rows with this value, or in this range: dice=3, score_1=2000..4000; may be repeated
    #[arg(long = "where", value_name = "COLUMN=VALUE", value_parser = condition)]
    conditions: Vec<(String, String)>,
    #[command(flatten)]
    rules: RuleArgs,
    /// Export this table, by its own rules and players
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rules", "changes", "players", "KitArgs"])]
    table: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum RowKind {
    /// The start of a turn, and what it is worth
    Values,
    /// The dice in hand and the turn total, and whether to bank
    Turns,
    /// A roll, and what to keep from it
    Policy,
}

fn condition(text: &str) -> Result<(String, String), &'static str> {
    let (column, wanted) = text.split_once('=').ok_or("expected COLUMN=VALUE, as in dice=3")?;
    Ok((column.to_owned(), wanted.to_owned()))
}

pub fn run(args: &Args, options: &Options) -> Result<(), Failure> {
    let rows = match args.rows {
        RowKind::Values => Rows::Values,
        RowKind::Turns => Rows::Turns,
        RowKind::Policy => Rows::Policy,
    };
    // Damage must be found before the first row, since rows cannot be taken back.
    let table = match (&args.table, args.players) {
        (Some(path), _) => Some(TableFile::open_checked(path)?.into_table()?),
        (None, Some(players)) => {
            let plan = Plan::new(&args.rules.load()?.rules, players)?;
            // A mistyped filter should not have to wait for a solve.
            args.filtered(Export::for_win(&plan, rows))?;
            Some(table_source::sound(&plan, options)?.0)
        }
        (None, None) => None,
    };
    let export = match &table {
        Some(table) => Export::for_win(table.plan(), rows),
        None => Export::for_points(&args.rules.load()?.rules, rows),
    };
    let format = if options.json { Format::JsonLines } else { Format::Csv };
    stream(&args.filtered(export)?, table.as_ref(), format)
}

impl Args {
    fn filtered(&self, export: Export) -> Result<Export, Failure> {
        self.conditions.iter().try_fold(export, |export, (column, wanted)| {
            let flag = export.needs_players(column).then_some("--players");
            export.filter(column, wanted).map_err(|error| Failure::from(error).asking_for(flag))
        })
    }
}

fn stream(export: &Export, table: Option<&Table>, format: Format) -> Result<(), Failure> {
    let (columns, mut out) = (export.columns(), output::stream());
    // The header waits for the first row, so that a refusal prints nothing.
    let (mut header, mut written) = (Some(format.header(columns)), Ok(()));
    let mut lines = Lines::new(format, columns);
    export.run(table, |row| {
        let header = header.take().map_or(Ok(()), |header| out.write_all(header.as_bytes()));
        written = header.and_then(|()| lines.write(&mut out, row));
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    if let Some(header) = header {
        output::note("no row passes every --where");
        written = out.write_all(header.as_bytes());
    }
    output::finished(written.and_then(|()| out.flush()))
}
