//! The game behind both learning environments: it plays on until an agent has a choice.

use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use setaside_solver::{By, Dice, Error, Event, Match, Move, Position};
use setaside_solver::{Stage, Standing, Strategy};

use crate::actions::{self, COUNT, PLACES};
use crate::advisor::Advisor;
use crate::engine::Engine;
use crate::failure::Result;
use crate::game::{self, Game};

const TURN_FIELDS: [&str; 9] = [
    "turn_total",
    "offer",
    "offer_points",
    "kept_dice",
    "kept_face",
    "badge_used",
    "turns_left",
    "seat",
    "mover",
];
const PLAYER_FIELDS: [&str; 4] = ["score", "farkles", "on_board", "uses"];

/// What only some rules need to tell a turn's positions apart. These come last, each with its value.
fn further_fields(position: &Position) -> Vec<(&'static str, i32)> {
    const KEPT: [&str; 6] = ["kept_1s", "kept_2s", "kept_3s", "kept_4s", "kept_5s", "kept_6s"];
    if position.rules().needs().is_some() {
        let kept = position.setup().kept.unwrap_or_default();
        let count = |face| kept.faces().filter(|&it| it == face).count() as i32;
        return KEPT.into_iter().zip((1..).map(count)).collect();
    }
    Vec::from_iter(position.rolls_left().map(|rolls| ("rolls_left", rolls as i32)))
}

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// The side that sees it, its observation and action mask, the regret of each action, everyone's
/// share once the game is over, and whether it was stopped for its length.
type View<'py> =
    (usize, Array<'py, f32>, Array<'py, i8>, Option<Array<'py, f64>>, Option<Vec<f64>>, bool);

#[pyclass(module = "setaside._core")]
pub struct Env {
    engine: Arc<Engine>,
    has_regret: bool,
    /// Whether there are [`further_fields`], which are too slow to look for at every step.
    has_further: bool,
    max_turns: u32,
    /// By side. An agent has none.
    strategies: Vec<Option<Strategy>>,
    game: Match,
    random: fastrand::Rng,
    turns: u32,
    /// Each legal action, its move and its regret. There are none once the game has ended.
    legal: Vec<(usize, Move, f64)>,
}

impl Env {
    fn seat(&mut self, strategies: Vec<Option<String>>) -> Result<()> {
        let read = |name: Option<String>| name.map(|name| name.parse()).transpose();
        self.strategies = strategies.into_iter().map(read).collect::<Result<_, Error>>()?;
        match self.strategies.len() == self.game.sides().len() {
            true => Ok(()),
            false => Err("each side needs a strategy, or None".to_owned().into()),
        }
    }

    fn apply(&mut self, made: Move) -> Result<()> {
        let events = self.game.apply(made, By::Person)?;
        self.turns += u32::from(events.contains(&Event::TurnEnded));
        Ok(())
    }

    fn is_on(&self) -> bool {
        self.game.stage() != Stage::Over && self.turns < self.max_turns
    }

    fn play_on(&mut self) -> Result<()> {
        self.legal.clear();
        while self.is_on() {
            let position = self.game.position();
            let roll = position.roll_dice(|ways| self.random.u64(..ways));
            let made = match (roll, self.strategies[self.game.mover()]) {
                (Some(roll), _) => Move::Roll(roll),
                (None, Some(strategy)) => self.engine.play_as(strategy, position)?,
                (None, None) => return self.list_actions(),
            };
            self.apply(made)?;
        }
        Ok(())
    }

    fn list_actions(&mut self) -> Result<()> {
        let position = self.game.position();
        let roll = position.stage().roll().unwrap_or_default();
        let advice = self.has_regret.then(|| self.engine.advise(position)).transpose()?;
        for made in position.legal_moves() {
            let regret =
                advice.as_ref().map(|it| actions::regret(position, it, made)).transpose()?;
            let number = actions::number(made, roll);
            let number = number.ok_or_else(|| format!("`{made}` has no number as an action"))?;
            self.legal.push((number, made, regret.map_or(0.0, |(_, cost)| cost)));
        }
        Ok(())
    }

    fn observation(&self, side: usize) -> Vec<f32> {
        let (position, sides) = (self.game.position(), self.strategies.len());
        let setup = position.setup();
        let kept = setup.kept.unwrap_or_default();
        let turn: [i32; TURN_FIELDS.len()] = [
            position.turn_total().get(),
            setup.offer_dice.unwrap_or(0) as i32,
            setup.offer_points.map_or(0, |points| points.get()),
            kept.len() as i32,
            kept.faces().max().unwrap_or(0).into(),
            setup.is_badge_used.into(),
            setup.turns_left.unwrap_or(0) as i32,
            side as i32 + 1,
            ((self.game.mover() + sides - side) % sides) as i32,
        ];
        let player = |at: usize| -> [i32; PLAYER_FIELDS.len()] {
            let Standing { score, farkles, is_on_board, badge_uses, .. } =
                self.game.standing((side + at) % sides);
            [score.get(), farkles as i32, is_on_board.into(), badge_uses as i32]
        };
        let roll = actions::places(position.stage().roll().unwrap_or_default()).map(i32::from);
        let numbers = roll.into_iter().chain(turn).chain((0..sides).flat_map(player));
        let further = self.has_further.then(|| further_fields(position));
        let further = further.into_iter().flatten().map(|(_, number)| number);
        numbers.chain(further).map(|number| number as f32).collect()
    }

    /// What the one agent sees, or of several, the one who is to move.
    fn view<'py>(&self, py: Python<'py>) -> View<'py> {
        let mover = self.game.mover();
        let agent = self.strategies.iter().position(Option::is_none);
        let side = agent.filter(|_| self.strategies[mover].is_some()).unwrap_or(mover);
        let mut mask = vec![0; COUNT];
        self.legal.iter().for_each(|&(number, ..)| mask[number] = 1);
        let regrets = self.has_regret.then(|| {
            let mut regrets = vec![f64::INFINITY; COUNT];
            self.legal.iter().for_each(|&(number, _, cost)| regrets[number] = cost);
            regrets.into_pyarray(py)
        });
        let result = self.game.result().filter(|_| self.legal.is_empty());
        let is_stopped = result.is_none() && self.legal.is_empty();
        (side, self.observe(py, side), mask.into_pyarray(py), regrets, result, is_stopped)
    }
}

#[pymethods]
impl Env {
    #[new]
    fn new(advisor: &Advisor, names: Vec<String>, regret: bool, max_turns: u32) -> Result<Self> {
        let game = game::between(&advisor.0.rules.rules, &names)?;
        Ok(Self {
            has_further: !further_fields(game.position()).is_empty(),
            game,
            engine: advisor.0.clone(),
            has_regret: regret,
            max_turns,
            strategies: vec![None; names.len()],
            random: fastrand::Rng::with_seed(0),
            turns: 0,
            legal: Vec::new(),
        })
    }

    fn observation_names(&self) -> Vec<String> {
        let dice = (1..=PLACES).map(|place| format!("die_{place}"));
        let players = (1..=self.strategies.len())
            .flat_map(|seat| PLAYER_FIELDS.map(|field| format!("{field}_{seat}")));
        let further = further_fields(self.game.position());
        let further = further.into_iter().map(|(name, _)| name.to_owned());
        dice.chain(TURN_FIELDS.map(String::from)).chain(players).chain(further).collect()
    }

    /// Refuses opponents who cannot play this game, and says whether the seats may be drawn.
    fn check_opponents(&self, opponents: Vec<String>) -> Result<bool> {
        let mut players = crate::reports::strategies(&opponents)?;
        players.push(Strategy::Points);
        Ok(setaside_solver::Simulation::new(self.game.rules(), &players)?.rotates())
    }

    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        strategies: Vec<Option<String>>,
        seed: u64,
    ) -> Result<View<'py>> {
        let start = Game(self.game.restarted());
        self.resume(strategies, &start, seed, 0)?;
        Ok(self.view(py))
    }

    /// The action's regret and what follows it, or `None` if it is not legal.
    fn step<'py>(&mut self, py: Python<'py>, action: usize) -> Result<Option<(f64, View<'py>)>> {
        let Some(&(_, made, regret)) = self.legal.iter().find(|legal| legal.0 == action) else {
            return Ok(None);
        };
        if self.is_on() {
            self.apply(made)?;
        }
        self.play_on()?;
        Ok(Some((regret, self.view(py))))
    }

    fn observe<'py>(&self, py: Python<'py>, side: usize) -> Array<'py, f32> {
        self.observation(side % self.strategies.len()).into_pyarray(py)
    }

    fn moves(&self) -> Vec<(usize, String)> {
        self.legal.iter().map(|(number, made, _)| (*number, made.to_string())).collect()
    }

    /// All that [`Self::resume`] needs but the strategies.
    fn state(&self) -> (Game, u64, u32) {
        (Game(self.game.clone()), self.random.get_seed(), self.turns)
    }

    fn resume(
        &mut self,
        strategies: Vec<Option<String>>,
        game: &Game,
        seed: u64,
        turns: u32,
    ) -> Result<()> {
        (self.game, self.turns) = (game.0.clone(), turns);
        self.random.seed(seed);
        self.seat(strategies)?;
        self.play_on()?;
        // An episode needs a step, and dealing again would leave out the games lost at once.
        let pass = actions::number(Move::Farkle, Dice::default()).filter(|_| !self.is_on());
        self.legal.extend(pass.map(|number| (number, Move::Farkle, 0.0)));
        Ok(())
    }
}
