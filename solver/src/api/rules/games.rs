//! The list of games: the one place that names them all.

use std::{any::Any, sync::Arc};

use crate::farkle::{self, Farkle};
use crate::model::{
    keys::Keys,
    ruleset::{BulkWork, Ruleset},
};
use crate::par::{self, Par};
use crate::{Error, Game, NameKind, RuleKey};

pub(super) const ALL: [Game; 2] = [Game::Farkle, Game::Par];

impl Game {
    /// Every key that a rule file for this game can set, in the order of the file.
    pub fn keys(self) -> &'static [RuleKey] {
        match self {
            Self::Farkle => farkle::rules::settings::Settings::KEYS,
            Self::Par => par::rules::settings::Settings::KEYS,
        }
    }

    /// Every key that a rule file for any game can have.
    pub fn all_key_names() -> impl Iterator<Item = &'static str> {
        ["extends", "game"]
            .into_iter()
            .chain(ALL.into_iter().flat_map(Self::keys).map(|key| key.name))
    }

    /// The preset that holds the default of each key.
    pub fn default_preset(self) -> &'static str {
        match self {
            Self::Farkle => super::Rules::DEFAULT_PRESET,
            Self::Par => "par",
        }
    }

    pub(super) fn ruleset(self, keys: Keys) -> Result<Arc<dyn Ruleset>, Error> {
        for other in ALL {
            let mut names = other.keys().iter().map(|key| key.name);
            if let Some(key) = names.find(|key| !self.has_key(key) && keys.0.contains_key(*key)) {
                let problem = format!("is a rule of {other}, and these rules are for {self}");
                return Err(Error::Rule { key, problem });
            }
        }
        Ok(match self {
            Self::Farkle => Arc::new(Farkle::new(farkle::rules::settings::Settings::read(&keys)?)?),
            Self::Par => {
                Arc::new(Par::new(par::rules::settings::Settings::read_with_defaults(keys)?)?)
            }
        })
    }

    pub(super) fn has_key(self, name: &str) -> bool {
        self.keys().iter().any(|key| key.name == name)
    }
}

impl super::Rules {
    pub(crate) fn bulk(&self) -> Arc<dyn BulkWork> {
        let rules: Arc<dyn Any + Send + Sync> = self.0.clone();
        let game = match self.game() {
            Game::Farkle => rules.downcast::<Farkle>().map(|game| game as Arc<dyn BulkWork>),
            Game::Par => rules.downcast::<Par>().map(|game| game as Arc<dyn BulkWork>),
        };
        game.expect("each game has its own type of rules")
    }
}

/// The game that `keys` name, if they name one.
pub(super) fn named_in(keys: &Keys) -> Result<Option<Game>, Error> {
    keys.0
        .contains_key("game")
        .then(|| Ok(ALL[keys.word("game", &ALL.map(Game::word))?]))
        .transpose()
}

/// Refuses a key that no game has.
pub(crate) fn check_key(key: &str) -> Result<(), Error> {
    if Game::all_key_names().any(|name| name == key) {
        return Ok(());
    }
    Err(Error::unknown(NameKind::RuleKey, key, key))
}
