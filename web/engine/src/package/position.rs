//! A position as plain data, so that the caller can store it and has nothing to free.

use serde::Serialize;
use setaside_coach::facts::PositionJson;
use setaside_solver::{Event, Position, Rules, Setup};
use tsify::Tsify;

use super::{Refusal, json};

/// A moment in a game. Lists start with the mover. Players are numbered from 0, as they started.
#[derive(Serialize, Tsify)]
pub struct GamePosition {
    #[serde(flatten)]
    facts: PositionJson,
    /// Whose turn it is.
    mover: usize,
    /// The player whom each entry of a list is for.
    order: Vec<usize>,
    /// Those who share the win. It is empty until the game is over.
    winners: Vec<usize>,
    /// What the advisor reads. The other fields are only for you to read.
    state: String,
}

pub struct Seated {
    pub position: Position,
    mover: usize,
}

impl Seated {
    pub fn start(rules: &Rules, players: usize) -> Result<Self, Refusal> {
        Ok(Self { position: Position::start(rules, players)?, mover: 0 })
    }

    /// Reads a state: a line with the mover, a line with the setup, and the rule file.
    pub fn open(state: &str, rules: &Rules, file: &str) -> Result<Self, Refusal> {
        let damaged = || Refusal("this is not a position that `start` or `play` gave".into());
        let (mover, rest) = state.split_once('\n').ok_or_else(damaged)?;
        let (setup, its_file) = rest.split_once('\n').ok_or_else(damaged)?;
        // Another version may write the same rules with other keys.
        if its_file != file && Rules::from_toml(its_file)?.to_toml() != file {
            return Err(Refusal("this position is from a game with other rules".into()));
        }
        if setup.is_empty() {
            return Err(Refusal("the game is over".into()));
        }
        let position = serde_json::from_str::<Setup>(setup).map_err(|_| damaged())?.check(rules)?;
        let mover = mover.parse().ok().filter(|&mover| mover < position.players());
        Ok(Self { mover: mover.ok_or_else(damaged)?, position })
    }

    pub fn play(mut self, line: &str) -> Result<Self, Refusal> {
        let made = self.position.read_move(line)?;
        let made = made.ok_or_else(|| Refusal(format!("`{line}` is not a move")))?;
        let events = self.position.play(made)?;
        let passes = events.iter().filter(|it| matches!(it, Event::TurnEnded | Event::PassedOver));
        self.mover = (self.mover + passes.count()) % self.position.players();
        Ok(self)
    }

    pub fn to_json(&self, file: &str) -> Result<String, Refusal> {
        let Self { position, mover } = self;
        let (facts, players) = (PositionJson::new(position), position.players());
        let shares = facts.outcome.as_deref().unwrap_or_default();
        let has_won = |player: &usize| shares[(player + players - mover) % players] > 0.0;
        let setup = if shares.is_empty() { json(&position.setup())? } else { String::new() };
        json(&GamePosition {
            mover: *mover,
            order: (0..players).map(|seat| (mover + seat) % players).collect(),
            winners: (0..shares.len()).filter(has_won).collect(),
            state: format!("{mover}\n{setup}\n{file}"),
            facts,
        })
    }
}
