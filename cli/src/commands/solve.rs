//! `setaside solve`: solve a game ahead of time, and say how fair it is.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use setaside_solver::{HeadStart, Plan, Table};

use super::Options;
use crate::failure::Failure;
use crate::rule_args::RuleArgs;
use crate::table_source::{self, Origin};
use crate::{control, output, words};

const EXAMPLES: &str = "\
Examples:
  setaside solve --rules boxed
  setaside solve --set target=5000 --set opening=350
  setaside solve --rules house.toml --players 2 --out house.table";

/// Solve a game, and give the first player's chance and the fairest head start
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The number of players
    #[arg(long, value_name = "N", default_value_t = 2)]
    players: usize,
    /// Solve afresh and write the table here, leaving the cache alone
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

/// What is read from the table.
struct Findings {
    chances: Vec<f64>,
    head_start: Option<HeadStart>,
    accuracy: f64,
}

#[derive(Serialize)]
struct Report {
    rules: String,
    players: usize,
    chances: Vec<f64>,
    head_start: Option<HeadStartReport>,
    accuracy: f64,
    values: u64,
    file: Option<String>,
    bytes: Option<u64>,
    seconds: Option<f64>,
    instructions: Option<&'static str>,
}

#[derive(Serialize)]
struct HeadStartReport {
    points: i32,
    first_player_chance: f64,
}

pub fn run(args: &Args, options: &Options) -> Result<(), Failure> {
    let named = args.rules.load()?;
    let plan = Plan::new(&named.rules, args.players)?;
    let instructions = control::from_options(options)?.instructions();
    let (findings, origin) = match &args.out {
        Some(path) => solve_to_file(&plan, path, options)?,
        None => table_source::query(&plan, options, examine)?,
    };
    let report = Report {
        rules: named.name,
        players: plan.players(),
        chances: findings.chances,
        head_start: findings.head_start.map(|head_start| HeadStartReport {
            points: head_start.points().get(),
            first_player_chance: head_start.first_player_chance(),
        }),
        accuracy: findings.accuracy,
        values: plan.value_count(),
        file: origin.path.as_ref().map(|path| path.display().to_string()),
        bytes: origin.path.and_then(|path| fs::metadata(path).ok()).map(|file| file.len()),
        seconds: origin.solve_time.map(|time| time.as_secs_f64()),
        instructions: origin.solve_time.map(|_| instructions),
    };
    if options.json { output::json(&report) } else { output::text(&text(&report)) }
}

fn solve_to_file(
    plan: &Plan,
    path: &Path,
    options: &Options,
) -> Result<(Findings, Origin), Failure> {
    setaside_tables::check_destination(path)
        .map_err(|cause| Failure::Input(format!("--out cannot be used: {cause}")))?;
    let (table, time) = table_source::solve(plan, options)?;
    setaside_tables::save(&table, path)?;
    Ok((examine(&table)?, Origin { solve_time: Some(time), path: Some(path.into()) }))
}

fn examine(table: &Table) -> Result<Findings, setaside_solver::Error> {
    read_through(table)?;
    Ok(Findings {
        chances: table.start_chances()?,
        head_start: table.fairest_head_start()?,
        accuracy: table.accuracy().gap(),
    })
}

/// Brings out damage anywhere in a cached table, so that `solve` always leaves a sound one.
fn read_through(table: &Table) -> Result<(), setaside_solver::Error> {
    const RUN: usize = 4096;
    let mut values = [0.0; RUN];
    let count = table.plan().value_count();
    (0..count).step_by(RUN).try_for_each(|first| {
        table.read(first, &mut values[..(count - first).min(RUN as u64) as usize])
    })
}

fn text(report: &Report) -> String {
    let mut facts = vec![("Rules", format!("{}, for {} players", report.rules, report.players))];
    if let Some(&chance) = report.chances.first() {
        facts.push(("First player wins", words::percent(chance, 4)));
    }
    if let Some(head_start) = &report.head_start {
        let chance = words::percent(head_start.first_player_chance, 4);
        facts.push((
            "Fairest head start",
            format!(
                "{} to the second player, on the board; the first then wins {chance}",
                head_start.points
            ),
        ));
    }
    facts.push((
        "Accuracy",
        format!("each value is within {:.1e} of what the others give", report.accuracy),
    ));
    let size = report.bytes.map_or_else(String::new, |bytes| format!(", {}", words::size(bytes)));
    facts.push(("Size", format!("{} values{size}", words::grouped(report.values))));
    facts.push((
        "Time",
        match report.seconds.zip(report.instructions) {
            Some((seconds, instructions)) => {
                format!("{seconds:.2} s, with {instructions} instructions")
            }
            None => "none: it was in the cache".to_owned(),
        },
    ));
    facts.push(("Table", report.file.clone().unwrap_or_else(|| "not saved".to_owned())));
    words::facts(facts)
}
