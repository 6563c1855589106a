//! Running a solve: its cost first if it is long, its progress, and its checkpoints.

use std::env;
use std::path::Path;
use std::time::{Duration, Instant};

use setaside_coach::tables::{cost, sooner_than};
use setaside_solver::{Control, Plan, Table};
use setaside_tables::CheckpointFile;

use crate::failure::Failure;
use crate::options::Options;
use crate::{output, progress, words};

const CHECKPOINT_VARIABLE: &str = "SETASIDE_CHECKPOINT_SECONDS";

/// Solves a table that is bound for `destination`, beside which its progress is saved.
pub fn solve(
    plan: &Plan,
    destination: Option<&Path>,
    options: &Options,
) -> Result<(Table, Duration), Failure> {
    let control = control(plan, destination, options, output::note)?;
    if !plan.is_short() {
        let (players, memory) = (plan.players(), words::size(plan.memory_bytes()));
        let kind = if plan.is_exact() { "table" } else { "quick table" };
        output::aside(&format!(
            "Solving a {kind} for {players} players: {}, with up to {memory} of memory.",
            cost(plan)
        ));
        if let Some(quick) = sooner_than(plan, players) {
            let (cost, is_asked) = (cost(&quick), players == 2 || quick.is_short());
            let commands = if is_asked { "keep, odds and solve give" } else { "solve gives" };
            output::aside(&format!("With --quick, {commands} estimates: {cost}."));
        }
    }
    let start = Instant::now();
    let table = progress::show("Solving these rules", control, |control| plan.solve(control))?;
    Ok((table, start.elapsed()))
}

/// How to run that solve. `note` hears what becomes of its checkpoints.
pub fn control(
    plan: &Plan,
    destination: Option<&Path>,
    options: &Options,
    note: fn(&str),
) -> Result<Control, Failure> {
    let control = options.control()?;
    let Some(table) = destination else { return Ok(control) };
    let file = CheckpointFile::new(plan, table, checkpoint_interval()?, move |event| {
        note(&event.to_string())
    });
    Ok(control.checkpoints(file).on_bad_checkpoint(move || {
        note("that checkpoint is damaged: its numbers are impossible; solving from the start");
    }))
}

fn checkpoint_interval() -> Result<Duration, Failure> {
    let setting = env::var_os(CHECKPOINT_VARIABLE).unwrap_or_default();
    let setting = setting.to_string_lossy();
    if setting.is_empty() {
        return Ok(CheckpointFile::USUAL_INTERVAL);
    }
    let seconds = setting.trim().parse().ok();
    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).ok_or_else(|| {
        Failure::Input(format!(
            "{CHECKPOINT_VARIABLE} is `{setting}`, but must be a number of seconds, 0 or more"
        ))
    })
}
