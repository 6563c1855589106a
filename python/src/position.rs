//! A position that never changes: playing a move gives another.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use pythonize::pythonize;
use serde_json::{Value, json};
use setaside_coach::facts::PositionJson;
use setaside_coach::slots;
use setaside_solver::{self as solver, Move, Setup, Stage};

use crate::failure::Result;
use crate::input;
use crate::rules::Rules;

#[pyclass(frozen, module = "setaside._core")]
pub struct Position {
    pub now: solver::Position,
    /// A finished game has no setup, so it is saved as the move that ended it.
    ending: Option<Box<(Setup, String)>>,
}

impl From<solver::Position> for Position {
    fn from(now: solver::Position) -> Self {
        Self { now, ending: None }
    }
}

impl Position {
    /// `now`, which `made` has led to from `before`.
    pub fn after(before: &solver::Position, made: Move, now: solver::Position) -> Self {
        let is_over = now.stage() == Stage::Over;
        Self { now, ending: is_over.then(|| Box::new((before.setup(), made.to_string()))) }
    }
}

/// The move that has been read from `line`, if it is one.
pub fn known(made: Option<Move>, line: &str) -> Result<Move> {
    Ok(made.ok_or_else(|| format!("{line:?} is not a move, such as \"keep 15\" or \"bank 1\""))?)
}

/// What can be said of a move without valuing it, under the names that an option has.
fn fields(position: &solver::Position, made: Move) -> Value {
    let keep = match made {
        Move::Keep(dice) | Move::Bank(dice) => Some(dice),
        _ => None,
    };
    let mut faces = keep.map_or(Vec::new(), |keep| slots::faces_rolled(keep, position.kit()));
    faces.sort_unstable();
    let total = keep.and_then(|keep| position.total_with(keep)).unwrap_or(position.turn_total());
    json!({
        "line": made.to_string(),
        "action": made.action().map(solver::Action::word),
        "keep": faces,
        "points": keep.and_then(|keep| position.points_of(keep)).unwrap_or_default().get(),
        "turn_total": total.get(),
    })
}

#[pymethods]
impl Position {
    #[new]
    fn new(rules: &Rules, roll: &Bound<'_, PyAny>, facts: &Bound<'_, PyDict>) -> Result<Self> {
        Ok(input::question(&rules.rules, roll, facts)?.position.into())
    }

    #[staticmethod]
    fn start(rules: &Rules, players: usize) -> Result<Self> {
        Ok(solver::Position::start(&rules.rules, players)?.into())
    }

    #[staticmethod]
    fn restore(rules: &Rules, saved: &str) -> Result<Self> {
        let (setup, last): (Setup, Option<String>) =
            serde_json::from_str(saved).map_err(|cause| format!("not a position: {cause}"))?;
        let before = setup.check(&rules.rules)?;
        let Some(line) = last else { return Ok(before.into()) };
        let (made, mut now) = (known(before.read_move(&line)?, &line)?, before.clone());
        now.enter(made)?;
        Ok(Self::after(&before, made, now))
    }

    fn saved(&self) -> String {
        match self.ending.as_deref() {
            Some(ending) => json!(ending),
            None => json!([self.now.setup(), null]),
        }
        .to_string()
    }

    fn fields<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        Ok(pythonize(py, &PositionJson::new(&self.now))?)
    }

    fn legal_moves<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        let moves = self.now.legal_moves().into_iter().map(|made| fields(&self.now, made));
        Ok(pythonize(py, &Vec::from_iter(moves))?)
    }

    fn play(&self, made: &Bound<'_, PyAny>) -> Result<Self> {
        let line = input::dice(input::value(made, "a move")?, "a roll")?;
        let (made, mut now) = (known(self.now.read_move(&line)?, &line)?, self.now.clone());
        now.play(made)?;
        Ok(Self::after(&self.now, made, now))
    }

    fn random_roll(&self, seed: u64) -> Result<String> {
        let mut random = fastrand::Rng::with_seed(seed);
        let roll = self.now.roll_dice(|ways| random.u64(..ways));
        Ok(Move::Roll(roll.ok_or_else(|| "no dice are to be rolled".to_owned())?).to_string())
    }
}
