//! A position as plain data, so that the caller can store it and has nothing to free.

use serde::Serialize;
use setaside_coach::facts::{PositionJson, event_word};
use setaside_solver::{Event, Position, Rules, Setup};
use tsify::Tsify;

use super::{Refusal, json};

/// A moment in a game. Players are numbered from 0, as they started, and lists are by player.
#[derive(Serialize, Tsify)]
pub struct GamePosition {
    #[serde(flatten)]
    facts: PositionJson,
    /// Whose turn it is.
    mover: usize,
    /// What the move that led here caused.
    #[tsify(type = "string[]")]
    events: Vec<&'static str>,
    /// Those who share the win. It is empty until the game is over.
    winners: Vec<usize>,
    /// What the advisor reads. The other fields are only for you to read.
    state: String,
}

/// A rule file without its comments, for each position to carry.
pub fn rule_file(rules: &Rules) -> String {
    let in_use = rules.values().into_iter().filter(|(key, _)| rules.why_unused(key.name).is_none());
    let keys = String::from_iter(in_use.map(|(key, value)| format!("{}={value}\n", key.name)));
    format!("game=\"{}\"\n{keys}", rules.game().word())
}

pub struct Seated {
    pub position: Position,
    mover: usize,
    events: Vec<Event>,
}

impl Seated {
    pub fn start(rules: &Rules, players: usize) -> Result<Self, Refusal> {
        Ok(Self { position: Position::start(rules, players)?, mover: 0, events: Vec::new() })
    }

    /// Reads a state: a line with the mover, a line with the setup, and the rule file.
    pub fn open(state: &str, rules: &Rules, file: &str) -> Result<Self, Refusal> {
        let damaged = || Refusal("this is not a position that `start` or `play` gave".into());
        let (mover, rest) = state.split_once('\n').ok_or_else(damaged)?;
        let (setup, its_file) = rest.split_once('\n').ok_or_else(damaged)?;
        // Another version may write the same rules with other keys.
        if its_file != file && rule_file(&Rules::from_toml(its_file)?) != file {
            return Err(Refusal("this position is from a game with other rules".into()));
        }
        if setup.is_empty() {
            return Err(Refusal("the game is over".into()));
        }
        let position = serde_json::from_str::<Setup>(setup).map_err(|_| damaged())?.check(rules)?;
        let mover = mover.parse().ok().filter(|&mover| mover < position.players());
        Ok(Self { mover: mover.ok_or_else(damaged)?, position, events: Vec::new() })
    }

    pub fn play(mut self, line: &str) -> Result<Self, Refusal> {
        let made = self.position.read_move(line)?;
        let made = made.ok_or_else(|| Refusal(format!("`{line}` is not a move")))?;
        let events = self.position.play(made)?;
        let passes = events.iter().filter(|it| matches!(it, Event::TurnEnded | Event::PassedOver));
        self.mover = (self.mover + passes.count()) % self.position.players();
        Ok(Self { events, ..self })
    }

    pub fn to_json(&self, file: &str) -> Result<String, Refusal> {
        let Self { position, mover, events } = self;
        let facts = PositionJson::new(position).in_starting_order(*mover);
        let shares = facts.outcome.as_deref().unwrap_or_default();
        let has_won = |player: &usize| shares[*player] > 0.0;
        let setup = if shares.is_empty() { json(&position.setup())? } else { String::new() };
        json(&GamePosition {
            mover: *mover,
            events: events.iter().copied().filter_map(event_word).collect(),
            winners: (0..shares.len()).filter(has_won).collect(),
            state: format!("{mover}\n{setup}\n{file}"),
            facts,
        })
    }
}
