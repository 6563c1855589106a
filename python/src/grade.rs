//! Seeded games with a function of Python's in one seat, and the price of each of its choices.

use std::mem::discriminant;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use pyo3::prelude::*;
use pythonize::pythonize;
use serde_json::{Value, json};
use setaside_coach::advice::OptionJson;
use setaside_coach::words::TIE;
use setaside_solver::{self as solver, Contestant, Dice, Error, Move, Simulation};

use crate::actions::regret;
use crate::advisor::Advisor;
use crate::engine::Engine;
use crate::failure::{Failure, Result};
use crate::position::{Position, known};
use crate::reports::{Games, strategies};
use crate::work::{BETWEEN_REPORTS, Job, guarded, locked};

struct Blunder {
    position: solver::Position,
    made: Move,
    cost: f64,
    fields: Value,
}

#[derive(Default)]
struct Account {
    choices: u64,
    mistakes: u64,
    loss: f64,
    is_estimated: bool,
    /// Worst first.
    worst: Vec<Blunder>,
}

struct Grader {
    engine: Arc<Engine>,
    bot: Py<PyAny>,
    listed: usize,
    account: Mutex<Account>,
    job: Arc<Job>,
    meter: Py<PyAny>,
    last_report: Mutex<Instant>,
}

impl Grader {
    fn ask_bot(&self, position: &solver::Position) -> Result<Move> {
        let line: String = Python::attach(|py| {
            if locked(&self.last_report).elapsed() > BETWEEN_REPORTS {
                self.job.show(self.meter.bind(py))?;
                *locked(&self.last_report) = Instant::now();
            }
            self.bot.bind(py).call1((Position::from(position.clone()),))?.extract()
        })?;
        let read = || as_listed(position, known(position.read_move(&line)?, &line)?);
        read().map_err(|cause: Failure| cause.within(&format!("the bot cannot play `{line}`")))
    }

    fn choose(&self, position: &solver::Position) -> Result<Move> {
        let made = self.ask_bot(position)?;
        let advice = self.engine.advise(position)?;
        let ((played, cost), mut account) =
            (regret(position, &advice, made)?, locked(&self.account));
        account.choices += u64::from(advice.choices().len() > 1);
        account.is_estimated |= !advice.is_exact();
        if cost < TIE {
            return Ok(made);
        }
        account.mistakes += 1;
        account.loss += cost;
        let place = account.worst.partition_point(|worse| worse.cost >= cost);
        let is_same =
            |other: &Blunder| other.made == made && other.position.setup() == position.setup();
        if place < self.listed && !account.worst[..place].iter().any(is_same) {
            let option = |choice| OptionJson::new(choice, position.kit());
            let fields =
                json!({"cost": cost, "played": option(played), "best": advice.best().map(option)});
            account.worst.insert(place, Blunder { position: position.clone(), made, cost, fields });
            account.worst.truncate(self.listed);
        }
        Ok(made)
    }
}

/// `made` as advice lists it: dice that were named by their faces are put in their slots.
fn as_listed(position: &solver::Position, made: Move) -> Result<Move> {
    let mut after = position.clone();
    after.play(made)?;
    if position.kit().is_none() || made.dice().is_none_or(|dice| dice.slots().is_some()) {
        return Ok(made);
    }
    let is_same = |&legal: &Move| {
        let mut other = position.clone();
        discriminant(&legal) == discriminant(&made)
            && legal.dice().map(Dice::len) == made.dice().map(Dice::len)
            && other.play(legal).is_ok()
            && other.setup() == after.setup()
    };
    Ok(position.legal_moves().into_iter().find(is_same).unwrap_or(made))
}

/// The figures, and the worst decisions, each after its position.
type Grade<'py> = (Bound<'py, PyAny>, Vec<(Position, Bound<'py, PyAny>)>);

/// The games are played in order on the caller's thread, so a bot may have a state of its own.
#[pyfunction]
pub fn grade<'py>(
    advisor: &Advisor,
    bot: &Bound<'py, PyAny>,
    opponents: Vec<String>,
    games: Games,
    listed: usize,
) -> Result<Grade<'py>> {
    let (py, engine, opponents) = (bot.py(), &advisor.0, strategies(&opponents)?);
    engine.watch.metered(py, "Grading", |job, meter| {
        let grader = Arc::new(Grader {
            engine: engine.clone(),
            bot: bot.clone().unbind(),
            listed,
            account: Mutex::default(),
            job: job.clone(),
            meter: meter.clone().unbind(),
            last_report: Mutex::new(Instant::now()),
        });
        let seated = grader.clone();
        let bot = Contestant::bot(move |position: &solver::Position, _: Option<Dice>| {
            seated.choose(position).map_err(Error::from)
        });
        let players = [bot].into_iter().chain(opponents.iter().map(|&it| it.into()));
        let simulation = games.of(Simulation::with_bots(&engine.rules.rules, players)?);
        let start = solver::Position::start(&engine.rules.rules, opponents.len() + 1)?;
        let (advisor, control) =
            (engine.advisor(&start)?, job.control().threads(NonZeroUsize::MIN));
        let results = py.detach(|| guarded(|| Ok(simulation.run(&advisor, &control)?)))?;
        let (account, rate) =
            (std::mem::take(&mut *locked(&grader.account)), results.by_player()[0]);
        let figures = json!({
            "wins": rate.share(),
            "interval": [rate.low(), rate.high()],
            "loss": account.loss / results.games() as f64,
            "exact": results.is_exact() && !account.is_estimated,
            "games": results.games(),
            "seed": games.1,
            "choices": account.choices,
            "mistakes": account.mistakes,
            "stalled": results.stalled(),
            "mean_turns": results.mean_turns(),
        });
        let worst = account.worst.into_iter();
        let worst = worst.map(|it| Ok((it.position.into(), pythonize(py, &it.fields)?)));
        Ok((pythonize(py, &figures)?, worst.collect::<Result<_>>()?))
    })
}
