//! What reviews have found, as text to keep between runs. It can always be thrown away.
//!
//! A review of three or more players takes tens of milliseconds, too long to repeat for hundreds.

use std::hash::{DefaultHasher, Hasher};

use setaside_solver::{Advice, Match};

use crate::habits::Habit;

/// Raise this whenever a mistake would fall under another habit.
const HABITS_VERSION: u8 = 1;
const MOST_GAMES: usize = 5000;

/// What a review has found.
pub(super) struct Findings {
    pub is_exact: bool,
    /// By side: none if the record holds no choice from a roll of its own.
    pub plays: Vec<Option<Play>>,
}

pub(super) struct Play {
    pub loss: f64,
    pub luck: f64,
    pub habits: Vec<(Habit, f64)>,
}

/// A line for each game: its key, a checksum and its findings. The one that was used last is last.
#[derive(Default)]
pub struct Memo {
    lines: Vec<String>,
    has_news: bool,
}

impl Memo {
    /// Takes any text: a line that is damaged is passed over when it is looked up.
    pub fn read(text: &str) -> Self {
        Self { lines: text.lines().map(String::from).collect(), has_news: false }
    }

    /// The text to keep, if a game has been added since it was last read or given.
    pub fn news(&mut self) -> Option<String> {
        let latest = &self.lines[self.lines.len().saturating_sub(MOST_GAMES)..];
        std::mem::take(&mut self.has_news).then(|| latest.join("\n"))
    }

    /// The advice at the `start` of the game tells apart the tables that a review could rest on.
    pub(super) fn key(game: &Match, start: &Advice) -> String {
        let chance = start.best().map_or(0.0, |best| best.value().number());
        let version = concat!("setaside ", env!("CARGO_PKG_VERSION")).as_bytes();
        hash(&[version, &[HABITS_VERSION], &chance.to_le_bytes(), game.to_record().as_bytes()])
    }

    pub(super) fn get(&mut self, key: &str) -> Option<Findings> {
        let line = self.lines.remove(self.lines.iter().position(|line| line.starts_with(key))?);
        let body = line.splitn(3, ' ').nth(2).filter(|body| line == sealed(key, body))?;
        let mut parts = body.split(';');
        let is_exact = parts.next()? == "exact";
        let mut plays = Vec::new();
        for part in parts {
            plays.push(if part.is_empty() { None } else { Some(read_play(part)?) });
        }
        self.lines.push(line);
        Some(Findings { is_exact, plays })
    }

    pub(super) fn put(&mut self, key: &str, findings: &Findings) {
        let mut body = if findings.is_exact { "exact" } else { "estimated" }.to_owned();
        for play in &findings.plays {
            body.push(';');
            let Some(Play { loss, luck, habits }) = play else { continue };
            body += &format!("{} {}", loss.to_bits(), luck.to_bits());
            for (habit, cost) in habits {
                body += &format!(" {} {}", habit.key(), cost.to_bits());
            }
        }
        self.lines.push(sealed(key, &body));
        self.has_news = true;
    }
}

fn read_play(text: &str) -> Option<Play> {
    let number = |word: Option<&str>| word?.parse().ok().map(f64::from_bits);
    let mut words = text.split(' ');
    let (loss, luck, mut habits) = (number(words.next())?, number(words.next())?, Vec::new());
    while let Some(key) = words.next() {
        habits.push((key.parse().ok()?, number(words.next())?));
    }
    Some(Play { loss, luck, habits })
}

fn sealed(key: &str, body: &str) -> String {
    format!("{key} {} {body}", hash(&[key.as_bytes(), body.as_bytes()]))
}

fn hash(parts: &[&[u8]]) -> String {
    let mut hasher = DefaultHasher::new();
    parts.iter().for_each(|part| hasher.write(part));
    format!("{:016x}", hasher.finish())
}
