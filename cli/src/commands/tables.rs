//! `setaside tables`: look at, check and remove table files.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::json;
use setaside_coach::tables::{accuracy, gain};
use setaside_solver::Score;
use setaside_tables::{Cache, TableFile};

use super::Options;
use crate::failure::Failure;
use crate::words::{self, Align};
use crate::{output, progress};

const EXAMPLES: &str = "\
Examples:
  setaside tables list
  setaside tables verify house.table
  setaside tables remove --all";

/// List, describe, verify or remove solved tables
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the tables in the cache (the default)
    #[command(after_help = "Examples:\n  setaside tables list\n  setaside tables list --json")]
    List,
    /// Describe a table
    #[command(after_help = "Examples:\n  setaside tables info house.table")]
    Info {
        /// A path, or a name from `setaside tables list`
        file: PathBuf,
    },
    /// Check every checksum, then derive every value again from the others
    #[command(after_help = "Examples:\n  setaside tables verify house.table")]
    Verify {
        /// A path, or a name from `setaside tables list`
        file: PathBuf,
    },
    /// Delete tables; a file that is not a table is never deleted
    #[command(
        after_help = "Examples:\n  setaside tables remove house.table\n  setaside tables remove --all"
    )]
    Remove {
        /// Paths, or names from `setaside tables list`
        #[arg(value_name = "FILE", required_unless_present = "all")]
        files: Vec<PathBuf>,
        /// Delete every table in the cache, and the progress of unfinished solves
        #[arg(long, conflicts_with = "files")]
        all: bool,
    },
}

pub fn run(args: &Args, options: &Options) -> Result<(), Failure> {
    match &args.command {
        None | Some(Command::List) => list(options),
        Some(Command::Info { file }) => info(&locate(file), options),
        Some(Command::Verify { file }) => verify(&locate(file), options),
        Some(Command::Remove { all: true, .. }) => remove_all(options),
        Some(Command::Remove { files, .. }) => {
            report_removed(&remove(files.iter().map(|file| locate(file)).collect())?, options)
        }
    }
}

/// A path as given, or else the cached table of that name.
fn locate(file: &Path) -> PathBuf {
    match Cache::for_user().map(|cache| cache.folder().join(file)) {
        Ok(cached) if !file.exists() && cached.is_file() => cached,
        _ => file.into(),
    }
}

#[derive(Serialize)]
struct Summary {
    file: String,
    rules: String,
    players: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pot: Option<i32>,
    #[serde(skip)]
    has_lives: bool,
    values: u64,
    bytes: u64,
    exact: bool,
    accuracy: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gain: Option<f64>,
    keys: serde_json::Map<String, serde_json::Value>,
}

fn summarise(path: &Path) -> Result<Summary, Failure> {
    let file = TableFile::open(path)?;
    let bytes = file.size();
    let table = file.into_table()?;
    let plan = table.plan();
    Ok(Summary {
        file: path.display().to_string(),
        rules: setaside_coach::rules::describe(plan.rules())?,
        players: plan.players(),
        pot: plan.pot().map(Score::get),
        has_lives: plan.rules().has_lives(),
        values: plan.value_count(),
        bytes,
        exact: plan.is_exact(),
        accuracy: accuracy(&table),
        gain: gain(&table),
        keys: setaside_coach::rules::json(plan.rules()),
    })
}

fn list(options: &Options) -> Result<(), Failure> {
    let cache = Cache::for_user()?;
    let folder = cache.folder().display().to_string();
    let paths = cache.paths()?;
    if options.json {
        let entry = |path: &PathBuf| match summarise(path) {
            Ok(summary) => json!(summary),
            Err(failure) => {
                json!({"file": path.display().to_string(), "error": failure.to_string()})
            }
        };
        return output::json(
            &json!({"folder": folder, "tables": paths.iter().map(entry).collect::<Vec<_>>()}),
        );
    }
    if paths.is_empty() {
        return output::text(&format!("There are no tables in {folder}."));
    }
    let mut rows = vec![["name", "players", "size", "rules"].map(String::from)];
    for path in &paths {
        let name = path.file_name().unwrap_or_default().display().to_string();
        rows.push(match summarise(path) {
            Ok(summary) => {
                let pot = match summary.pot {
                    Some(most) if summary.has_lives => format!(", up to {most} lives"),
                    Some(pot) => format!(", pot of {pot}"),
                    None => String::new(),
                };
                let kind = if summary.exact { "" } else { " (quick table)" };
                [
                    name,
                    summary.players.to_string(),
                    words::size(summary.bytes),
                    summary.rules + &pot + kind,
                ]
            }
            Err(failure) => {
                let why = failure.to_string().replace(&path.display().to_string(), "the file");
                [name, "-".into(), "-".into(), why]
            }
        });
    }
    let table = words::columns([Align::Left, Align::Right, Align::Right, Align::Left], &rows);
    output::text(&format!("Tables in {folder}:\n\n{table}"))
}

fn info(path: &Path, options: &Options) -> Result<(), Failure> {
    TableFile::open_checked(path)?;
    let summary = summarise(path)?;
    if options.json {
        return output::json(&summary);
    }
    let mut facts = vec![
        ("Table", summary.file),
        ("Rules", summary.rules),
        ("Players", summary.players.to_string()),
    ];
    facts.extend(summary.pot.map(|pot| match summary.has_lives {
        true => ("Lives", format!("up to {pot}")),
        false => ("Pot", format!("{pot} chips")),
    }));
    let gap = summary.accuracy.map(|gap| format!("{gap:.1e}"));
    facts.push(("Accuracy", gap.unwrap_or(setaside_coach::words::QUICK_TABLE.into())));
    facts.extend(summary.gain.map(|gain| ("Equilibrium", words::gain(gain))));
    let (values, size) = (words::grouped(summary.values), words::size(summary.bytes));
    facts.push(("Size", format!("{values} values, {size}")));
    output::text(&words::facts(facts))
}

fn verify(path: &Path, options: &Options) -> Result<(), Failure> {
    let table = TableFile::open_checked(path)?.into_table()?;
    if !table.plan().is_exact() {
        return Err(Failure::Input(format!(
            "{} is a quick table: its checksums all match, but its values are estimates, and \
             cannot be verified",
            path.display()
        )));
    }
    let verdict = progress::show("Verifying", options.control()?, |control| table.verify(control))?;
    let (gap, stated, values) =
        (verdict.largest_gap(), table.accuracy().gap(), table.plan().value_count());
    let stated_gain = gain(&table);
    let error = (!verdict.holds())
        .then(|| format!("the values in {} do not follow from its rules", path.display()));
    if options.json {
        let mut report = json!({
            "file": path.display().to_string(),
            "values": values,
            "largest_gap": gap,
            "accuracy": stated,
            "holds": verdict.holds(),
        });
        if let Some(stated_gain) = stated_gain {
            report["largest_gain"] = json!(verdict.largest_gain());
            report["gain"] = json!(stated_gain);
        }
        if let Some(error) = &error {
            report["error"] = json!(error);
        }
        output::json(&report)?;
    } else {
        let mut facts = vec![
            ("Table", path.display().to_string()),
            ("Checksums", "all match".to_owned()),
            ("Values re-derived", words::grouped(values)),
            ("Largest gap", format!("{gap:.1e}")),
            ("Stated accuracy", format!("{stated:.1e}")),
        ];
        if let Some(stated_gain) = stated_gain {
            facts.push(("Equilibrium", words::gain(verdict.largest_gain())));
            facts.push(("Stated gain", format!("{stated_gain:.1e}")));
        }
        let outcome = if verdict.holds() { "the table holds" } else { "the table is wrong" };
        facts.push(("Verdict", outcome.to_owned()));
        output::text(&words::facts(facts))?;
    }
    error.map_or(Ok(()), |why| Err(Failure::InAnswer(why)))
}

fn remove_all(options: &Options) -> Result<(), Failure> {
    let cache = Cache::for_user()?;
    let mut paths = cache.paths()?;
    paths.retain(|path| {
        setaside_tables::check_is_table(path)
            .inspect_err(|cause| output::note(&format!("{cause}; leaving it")))
            .is_ok()
    });
    report_removed(&[remove(paths)?, cache.remove_unfinished()?].concat(), options)
}

fn remove(mut paths: Vec<PathBuf>) -> Result<Vec<PathBuf>, Failure> {
    let place = |path: &PathBuf| std::path::absolute(path).ok();
    paths.sort_by_key(place);
    paths.dedup_by_key(|path| place(path));
    // All are checked first, so that one wrong name deletes nothing.
    paths.iter().try_for_each(|path| setaside_tables::check_is_table(path))?;
    paths.iter().try_for_each(|path| setaside_tables::remove(path))?;
    Ok(paths)
}

fn report_removed(paths: &[PathBuf], options: &Options) -> Result<(), Failure> {
    let removed: Vec<String> = paths.iter().map(|path| path.display().to_string()).collect();
    if options.json {
        output::json(&json!({"removed": removed}))
    } else if removed.is_empty() {
        output::text("There are no tables to remove.")
    } else {
        output::text(&removed.iter().map(|file| format!("Removed {file}\n")).collect::<String>())
    }
}
