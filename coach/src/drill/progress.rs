//! What a drill remembers under one set of rules, and the text that it is stored as.

use std::fmt;

use serde_json::{Value, json};
use setaside_solver::{Error, Position, Rules, Setup};

use crate::habits::Habit;

const SIGNATURE: &str = "setaside drill";
const VERSION: &str = "1";

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProgressError {
    #[error("the drill's progress is from a newer version of Setaside")]
    Newer,
    #[error("the drill's progress is damaged at line {0}")]
    Damaged(usize),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub(super) key: String,
    /// That of the next draw.
    pub(super) seed: u64,
    pub(super) answered: u64,
    pub(super) right: u64,
    /// The turn that the next draw plays on from.
    pub(super) game: Option<String>,
    pub(super) now: Option<Item>,
    /// The move that answered it.
    pub(super) answer: Option<String>,
    /// Those that were missed, oldest first, and then those from games, costliest first.
    pub(super) waiting: Vec<Item>,
    /// The fingerprints of the records and the mistakes that have been taken up.
    pub(super) seen: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Missed,
    Played,
    Drawn,
}

impl Source {
    const ALL: [Self; 3] = [Self::Missed, Self::Played, Self::Drawn];

    pub fn word(self) -> &'static str {
        ["missed", "played", "drawn"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Item {
    pub source: Source,
    /// The number of answers from which it may be shown.
    pub due: u64,
    pub cost: f64,
    /// A key, which may be of a habit that only a later version knows.
    pub habit: String,
    pub setup: String,
    /// Who went wrong here in a game, if anyone did.
    pub name: String,
}

/// Costs are stored in millionths.
const MILLION: f64 = 1e6;

impl Item {
    pub fn new(source: Source, position: &Position, habit: Habit, cost: f64) -> Self {
        let (habit, setup) = (habit.key().to_owned(), written(position));
        let cost = (cost * MILLION).round() / MILLION;
        Self { source, due: 0, cost, habit, setup, name: String::new() }
    }

    fn parse(text: &str, rules: &Rules) -> Option<Self> {
        let mut words = text.splitn(6, ' ');
        let source = words.next()?;
        let item = Self {
            source: Source::ALL.into_iter().find(|known| known.word() == source)?,
            due: count(words.next()?)?,
            cost: count(words.next()?)? as f64 / MILLION,
            habit: words.next()?.to_owned(),
            setup: words.next()?.to_owned(),
            name: words.next().unwrap_or_default().to_owned(),
        };
        read(&item.setup, rules).ok()?.stage().is_choice().then_some(item)
    }

    fn line(&self, word: &str) -> String {
        let Self { source, due, cost, habit, setup, name } = self;
        let (source, cost) = (source.word(), (cost * MILLION).round() as u64);
        format!("{word} {source} {due} {cost} {habit} {setup} {name}").trim_end().to_owned() + "\n"
    }
}

/// A number that can be counted on from.
fn count(text: &str) -> Option<u64> {
    text.parse().ok().filter(|&count| count < 1 << 50)
}

/// A position's facts as JSON, with no spaces and none that are empty.
pub(super) fn written(position: &Position) -> String {
    let facts = json!(position.setup());
    let is_said = |value: &Value| {
        !matches!(value, Value::Null | Value::Bool(false))
            && value.as_array().is_none_or(|list| !list.is_empty())
    };
    let said = facts.as_object().into_iter().flatten().filter(|(_, value)| is_said(value));
    format!(
        "{{{}}}",
        Vec::from_iter(said.map(|(key, value)| format!("\"{key}\":{value}"))).join(",")
    )
}

pub(super) fn read(setup: &str, rules: &Rules) -> Result<Position, Error> {
    let setup = serde_json::from_str::<Setup>(setup);
    setup.map_err(|_| Error::Position("that is not a position".into()))?.check(rules)
}

/// FNV-1a. It is stored, so it must never change.
pub(super) fn fingerprint(text: &str) -> u64 {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, mix)
}

/// The name to store progress under. Only keys that are off their defaults count, so the keys
/// that a later version adds do not change it.
pub fn key(rules: &Rules) -> String {
    let game = rules.game().to_string().to_lowercase();
    let defaults = Rules::from_toml(&format!("game = '{game}'")).map(|rules| rules.values());
    let mut sum = 0_u64;
    for ((key, value), (_, default)) in rules.values().iter().zip(&defaults.unwrap_or_default()) {
        if value != default {
            sum = sum.wrapping_add(fingerprint(&format!("{}={value}", key.name)));
        }
    }
    format!("{game}-{sum}")
}

impl Progress {
    pub fn new(rules: &Rules, seed: u64) -> Self {
        Self { key: key(rules), seed, ..Self::default() }
    }

    /// Reads what was stored under the [`key`] of `rules`.
    pub fn parse(text: &str, rules: &Rules) -> Result<Self, ProgressError> {
        let mut lines = text.trim_start_matches('\u{feff}').trim_end().lines();
        match lines.next().and_then(|line| line.strip_prefix(SIGNATURE)).map(str::trim) {
            Some(VERSION) => {}
            Some(version) if count(version) > count(VERSION) => return Err(ProgressError::Newer),
            _ => return Err(ProgressError::Damaged(1)),
        }
        let (mut progress, mut number) = (Self::new(rules, 0), 2);
        while let Some(line) = lines.next() {
            // The last line shows that none is lost.
            if line == "end" && lines.next().is_none() {
                return Ok(progress);
            }
            progress.read_line(line, rules).ok_or(ProgressError::Damaged(number))?;
            number += 1;
        }
        Err(ProgressError::Damaged(number))
    }

    fn read_line(&mut self, line: &str, rules: &Rules) -> Option<()> {
        match line.split_once(' ')? {
            ("rules", key) if key == self.key => {}
            ("seed", seed) => self.seed = seed.parse().ok()?,
            ("answered", number) => self.answered = count(number)?,
            ("right", number) => self.right = count(number)?,
            ("game", game) if read(game, rules).is_ok() => self.game = Some(game.to_owned()),
            ("now", item) => self.now = Some(Item::parse(item, rules)?),
            ("answer", line) => {
                let mut position = read(&self.now.as_ref()?.setup, rules).ok()?;
                let made = position.read_move(line).ok()?.filter(|made| made.action().is_some())?;
                position.play(made).ok()?;
                self.answer = Some(line.to_owned());
            }
            ("waiting", item) => self.waiting.push(Item::parse(item, rules)?),
            ("seen", mark) => self.seen.push(mark.parse().ok()?),
            _ => return None,
        }
        Some(())
    }

    /// Draws the positions of `seed` from here on.
    pub fn reseed(&mut self, seed: u64) {
        (self.seed, self.game, self.now, self.answer) = (seed, None, None, None);
    }

    /// Adds what `other` has and this lacks, as from a backup.
    pub fn add(&mut self, other: Self) {
        if other.answered > self.answered {
            (self.answered, self.right) = (other.answered, other.right);
        }
        for item in other.waiting {
            if self.waiting.iter().all(|own| own.setup != item.setup) {
                self.put_back();
                self.wait(item);
            }
        }
        for mark in other.seen {
            if !self.seen.contains(&mark) {
                self.seen.push(mark);
            }
        }
    }

    /// Has the next position chosen anew, unless the one on show has been answered.
    pub(super) fn put_back(&mut self) {
        self.now.take_if(|_| self.answer.is_none());
    }

    pub(super) fn wait(&mut self, item: Item) {
        let is_later = |other: &Item| {
            other.source == Source::Played
                && (item.source == Source::Missed || other.cost < item.cost)
        };
        let place = self.waiting.iter().position(is_later).unwrap_or(self.waiting.len());
        self.waiting.insert(place, item);
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { key, seed, answered, right, .. } = self;
        writeln!(f, "{SIGNATURE} {VERSION}\nrules {key}\nseed {seed}")?;
        writeln!(f, "answered {answered}\nright {right}")?;
        self.game.iter().try_for_each(|game| writeln!(f, "game {game}"))?;
        self.now.iter().try_for_each(|item| f.write_str(&item.line("now")))?;
        self.answer.iter().try_for_each(|made| writeln!(f, "answer {made}"))?;
        self.waiting.iter().try_for_each(|item| f.write_str(&item.line("waiting")))?;
        self.seen.iter().try_for_each(|mark| writeln!(f, "seen {mark}"))?;
        f.write_str("end\n")
    }
}
