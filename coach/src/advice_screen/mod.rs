//! The page's Advice screen: a position with an undo, for a player who keeps no record.

mod facts;
mod form;
mod moment;
mod view;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use setaside_solver::{Error, Rules};

use moment::Moment;
pub use view::AdviceView;

const MOST_UNDOS: usize = 50;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum AdviceRequest {
    /// The next die of the roll, or a correction to the one at `place`.
    Die {
        face: u8,
        place: Option<usize>,
    },
    /// Takes back the last die, and nothing else.
    Erase,
    /// The dice so far are the whole roll.
    EndRoll,
    /// The named die that is due was set aside earlier.
    SkipDie,
    /// A move, by its [line](crate::advice::Alternative::line).
    Play {
        line: String,
    },
    /// Skips this turn, and any others before the player's own.
    Skip,
    /// Starts this turn again.
    NewTurn,
    NewGame,
    /// The values of the view's fields, by their keys. There is a score's key for each player.
    Facts {
        values: Vec<(String, Option<i32>)>,
    },
    Undo,
}

/// All that the screen knows. The page stores it as [text](AdviceScreen::saved).
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct AdviceScreen {
    /// The rule file that the moments are under.
    rules: String,
    now: Moment,
    earlier: Vec<Moment>,
    /// The last die ended a hit roll or a badge's roll, so only an undo can erase it.
    #[serde(default)]
    was_moved_by_die: bool,
}

impl AdviceScreen {
    /// What was `saved`, less anything that `rules` refuse.
    pub fn open(rules: &Rules, saved: &str) -> Self {
        let saved = serde_json::from_str(saved).ok().or_else(|| Self::from_version_1(saved));
        let (saved, text) = (saved.unwrap_or_default(), rules.to_toml());
        if saved.rules == text {
            return saved;
        }
        let now = Rules::from_toml(&saved.rules).map(|old| saved.now.carried_over(&old, rules));
        Self { rules: text, now: now.unwrap_or_default(), ..Self::default() }
    }

    /// The first page stored its facts under nearly the names of a setup.
    fn from_version_1(saved: &str) -> Option<Self> {
        let saved: Value = serde_json::from_str(saved).ok()?;
        let mut facts = saved.get("facts")?.as_object()?.clone();
        let kept = String::from_iter(facts.get("kept")?.as_array()?.iter().map(Value::to_string));
        facts.insert("kept".into(), json!(Some(kept).filter(|kept| !kept.is_empty())));
        facts.insert("to_roll".into(), facts.get("dice")?.clone());
        let now = Moment::new(serde_json::from_value(facts.into()).ok()?, 0);
        Some(Self { rules: saved.get("rules")?.as_str()?.to_owned(), now, ..Self::default() })
    }

    pub fn saved(&self) -> String {
        json!(self).to_string()
    }

    /// Carries out `request`. After an error, the screen is as it was.
    pub fn request(&mut self, rules: &Rules, request: &AdviceRequest) -> Result<(), Error> {
        let is_erase = matches!(request, AdviceRequest::Erase);
        if matches!(request, AdviceRequest::Undo) || is_erase && self.was_moved_by_die {
            self.now = self.earlier.pop().unwrap_or_else(|| self.now.clone());
            self.was_moved_by_die = false;
            return Ok(());
        }
        let next = self.now.after(rules, request)?;
        let before = std::mem::replace(&mut self.now, next);
        let facts = |moment: &Moment| (moment.before_roll(rules), moment.mover);
        let is_moved = facts(&before) != facts(&self.now);
        let is_die = matches!(request, AdviceRequest::Die { .. });
        self.was_moved_by_die = is_die && is_moved;
        // A die has its own way back.
        if is_moved || !is_die && !is_erase && before.tapped != self.now.tapped {
            self.earlier.drain(..self.earlier.len().saturating_sub(MOST_UNDOS));
            self.earlier.push(before);
        }
        Ok(())
    }
}
