//! House rules as data: presets, rule files and single keys, checked once into [`Rules`].

mod draft;
pub(crate) mod keys;
mod presets;

use std::{fmt, sync::Arc};

pub use draft::RuleDraft;
pub use presets::Preset;

use crate::{Error, Score, farkle::Farkle};

/// The games that can be solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// Set scoring dice aside, and bank before a roll scores nothing.
    Farkle,
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Farkle => "Farkle",
        })
    }
}

/// A complete, playable set of rules. Cloning is cheap.
#[derive(Clone)]
pub struct Rules(pub(crate) Arc<Farkle>);

impl Rules {
    /// The preset that applies when none is named.
    pub const DEFAULT_PRESET: &str = "standard";

    /// The rules of a preset.
    ///
    /// # Errors
    /// There is no such preset.
    pub fn preset(name: &str) -> Result<Self, Error> {
        RuleDraft::preset(name)?.build()
    }

    /// The rules in a rule file.
    ///
    /// # Errors
    /// See [`RuleDraft::from_toml`] and [`RuleDraft::build`].
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        RuleDraft::from_toml(text)?.build()
    }

    /// Every preset.
    pub fn presets() -> &'static [Preset] {
        presets::ALL
    }

    /// A rule file with every key and a comment on each, which depends on no preset.
    pub fn to_toml(&self) -> String {
        keys::write(&self.entries())
    }

    /// The game that these rules are for.
    pub fn game(&self) -> Game {
        Game::Farkle
    }

    /// The scoring step: every score is a multiple of it.
    pub fn step(&self) -> Score {
        self.0.referee.points(1)
    }

    fn entries(&self) -> Vec<keys::Entry> {
        self.0.settings.entries()
    }

    /// Bytes that are equal exactly when two rule sets make the same game.
    pub(crate) fn meaning(&self) -> Vec<u8> {
        self.0.meaning()
    }

    pub(crate) fn same_game(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.meaning() == other.meaning()
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self.entries();
        f.debug_map()
            .entries(entries.iter().map(|entry| (entry.key, entry.value.to_string())))
            .finish()
    }
}
