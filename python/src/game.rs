//! A game between named players, its record, and its review.

use std::path::PathBuf;

use pyo3::prelude::*;
use pythonize::pythonize;
use setaside_coach::words::Listing;
use setaside_coach::{files, record};
use setaside_solver::{self as solver, By, Match, Review, Score, Side};

use crate::advisor::Advisor;
use crate::failure::{Failure, Result};
use crate::input;
use crate::position::{Position, known};
use crate::reports::Report;
use crate::rules::Rules;

#[pyclass(module = "setaside._core")]
pub struct Game(pub Match);

pub fn between(rules: &solver::Rules, names: &[String]) -> Result<Match> {
    let sides = names.iter().map(|name| Side::person(name)).collect::<Result<_, _>>()?;
    Ok(Match::new(rules, sides)?)
}

pub fn position_of(game: &Match) -> Position {
    let now = game.position().clone();
    let mut before = now.outcome().map(|_| game.clone());
    match (before.as_mut().and_then(Match::undo), before) {
        (Some((made, _)), Some(before)) => Position::after(before.position(), made, now),
        _ => now.into(),
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(rules: &Rules, names: Vec<String>) -> Result<Self> {
        between(&rules.rules, &names).map(Self)
    }

    /// The game in a file, and any note on the state of that file.
    #[staticmethod]
    fn load(path: PathBuf) -> Result<(Self, Option<String>)> {
        let record = files::read_record(&path)?;
        Ok((Self(record.game), record.note))
    }

    #[staticmethod]
    fn from_record(text: &str) -> Result<(Self, Option<String>)> {
        let (game, note) = record::parse_text(text).map_err(|cause| cause.to_string())?;
        Ok((Self(game), note))
    }

    fn to_record(&self) -> String {
        self.0.to_record()
    }

    fn rules(&self) -> Result<Rules> {
        Rules::unnamed(self.0.rules())
    }

    fn names(&self) -> Vec<&str> {
        self.0.sides().iter().map(Side::name).collect()
    }

    fn mover(&self) -> usize {
        self.0.mover()
    }

    fn scores(&self) -> Vec<i32> {
        self.0.scores().into_iter().map(Score::get).collect()
    }

    fn result(&self) -> Option<Vec<f64>> {
        self.0.result()
    }

    fn position(&self) -> Position {
        position_of(&self.0)
    }

    fn play(&mut self, made: &Bound<'_, PyAny>) -> Result<()> {
        let line = input::dice(input::value(made, "a move")?, "a roll")?;
        self.0.apply(known(self.0.read_move(&line)?, &line)?, By::Person)?;
        Ok(())
    }

    fn undo(&mut self) -> Result<()> {
        Ok(self.0.undo().map(drop).ok_or_else(|| "there is nothing to undo".to_owned())?)
    }
}

#[pyfunction]
pub fn review<'py>(advisor: &Advisor, game: &Bound<'py, Game>) -> Result<Report<'py>> {
    use setaside_coach::review::{json, text};
    let (py, engine, game) = (game.py(), advisor.0.clone(), game.borrow().0.clone());
    let (game, review) = advisor.0.watch.run(py, "Reviewing", move |job| {
        let review = Review::new(&game, &job.control(), |position| {
            let advisor = solver::Advisor::clone(&*engine.fetch(position, job)?);
            Ok::<_, Failure>(advisor.control(job.control().on_progress(|_| {})).advise(position)?)
        })?;
        Ok((game, review))
    })?;
    Ok((pythonize(py, &json(&game, &review))?, text(&game, &review, Listing::All)))
}
