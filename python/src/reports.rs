//! `solve`, `simulate` and `choose`.

use std::fs;
use std::path::PathBuf;

use pyo3::prelude::*;
use pythonize::pythonize;
use setaside_coach::facts::exactness;
use setaside_coach::simulation::{self, Setting};
use setaside_coach::solved::{self, Solving};
use setaside_coach::tavern::{self, SelectionView};
use setaside_solver::{self as solver, Badge, Chooser, Die, Plan, Simulation, Strategy};
use setaside_tables::Cache;

use crate::advisor::Advisor;
use crate::cache::CachedTables;
use crate::failure::Result;
use crate::rules::Rules;
use crate::work::Watch;

/// The fields of `--json`, and the text that the program prints without that flag.
pub type Report<'py> = (Bound<'py, PyAny>, String);

#[pyfunction]
pub fn solve<'py>(
    py: Python<'py>,
    rules: &Rules,
    players: usize,
    flag: Option<&str>,
    out: Option<PathBuf>,
    watch: Watch,
) -> Result<Report<'py>> {
    let (Rules { rules, name }, exactness) = (rules.clone(), exactness(flag));
    let report = watch.run(py, "Solving these rules", move |job| {
        if out.is_none()
            && let Some(report) =
                solved::Report::of_one_round(&rules, players, &name, job.control())?
        {
            return Ok(report);
        }
        let (cache, tables) = (Cache::for_user().ok(), CachedTables(job));
        let is_cached = |plan: &Plan| cache.as_ref().is_some_and(|it| it.open(plan).is_ok());
        let (plan, note) =
            solved::plan(&rules, players, exactness, |plan| out.is_none() && is_cached(plan))?;
        note.into_iter().for_each(|note| job.note(note));
        let (table, time) = match &out {
            Some(path) => {
                setaside_tables::check_destination(path)?;
                let (table, time) = tables.solve_for(&plan, Some(path))?;
                setaside_tables::save(&table, path)?;
                (table, Some(time))
            }
            None => tables.sound(&plan)?,
        };
        let cached = || Some(cache.as_ref()?.path(&plan)).filter(|_| is_cached(&plan));
        let path = out.or_else(cached);
        let solving = Solving {
            file: path.as_ref().map(|path| path.display().to_string()),
            bytes: path.and_then(|path| fs::metadata(path).ok()).map(|file| file.len()),
            seconds: time.map(|time| time.as_secs_f64()),
            instructions: time.map(|_| job.control().instructions()),
        };
        Ok(solved::Report::new(&table, name.to_string(), solving)?)
    })?;
    Ok((pythonize(py, &report)?, report.text()))
}

pub fn strategies(names: &[String]) -> Result<Vec<Strategy>> {
    names.iter().map(|name| Ok(name.parse()?)).collect()
}

/// The games to play, the seed, and the turns after which a game is stopped.
#[derive(Clone, Copy, FromPyObject)]
pub struct Games(pub u64, pub u64, pub u32);

impl Games {
    pub fn of(self, simulation: Simulation) -> Simulation {
        simulation.games(self.0).seed(self.1).max_turns(self.2)
    }
}

#[pyfunction]
pub fn simulate<'py>(
    py: Python<'py>,
    advisor: &Advisor,
    players: Vec<String>,
    games: Games,
) -> Result<Report<'py>> {
    let (engine, players, Games(_, seed, max_turns)) =
        (advisor.0.clone(), strategies(&players)?, games);
    let simulation = games.of(Simulation::new(&engine.rules.rules, &players)?);
    let (rules, is_rotated) = (&advisor.0.rules.name, simulation.rotates());
    let results = advisor.0.watch.run(py, "Playing", move |job| {
        let advisor = match simulation.advised_start() {
            Some(start) => engine.fetch(start, job)?,
            None => solver::Advisor::new(&engine.rules.rules).into(),
        };
        Ok(simulation.run(&advisor, &job.control())?)
    })?;
    let setting = Setting { rules, players: &players, seed, max_turns, is_rotated };
    Ok((
        pythonize(py, &simulation::json(&setting, &results))?,
        simulation::text(&setting, &results),
    ))
}

#[pyfunction]
pub fn choose<'py>(
    py: Python<'py>,
    rules: &Rules,
    bag: &str,
    badges: Vec<String>,
    top: usize,
    all: bool,
    watch: Watch,
) -> Result<Report<'py>> {
    let Rules { rules, name } = rules;
    let badges = badges.iter().map(|name| name.parse()).collect::<Result<Vec<Badge>, _>>()?;
    let chooser = Chooser::new(rules, Die::list(bag)?).badges(badges).listed(top);
    let chooser = if all { chooser.trying_all() } else { chooser };
    let selection = watch.run(py, "Choosing", move |job| Ok(chooser.run(&job.control())?))?;
    let fields = pythonize(py, &tavern::json(&selection, rules, name))?;
    Ok((fields, SelectionView::new(&selection, rules).text()))
}
