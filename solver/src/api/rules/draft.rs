//! Rules as they are written, before they are checked.

use toml::Table;

use super::{
    games::{self, check_key},
    syntax,
};
use crate::{
    Die, Error, Game, KeyKind, Kit, Preset, RuleKey, Rules,
    model::{keys::Keys, typed},
};

/// Rules being put together from a preset, a rule file and single keys.
///
/// ```
/// # use setaside_solver::RuleDraft;
/// let rules = RuleDraft::preset("core")?.set("target", "5000")?.set("hot_dice", "must")?.build()?;
/// assert!(rules.to_toml().contains("target = 5000"));
/// # Ok::<(), setaside_solver::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RuleDraft {
    keys: Table,
}

impl RuleDraft {
    /// Starts from a preset.
    ///
    /// # Errors
    /// There is no such preset.
    pub fn preset(name: &str) -> Result<Self, Error> {
        let name = Preset::named(name)?.name;
        let mut keys = Table::new();
        if name != Rules::DEFAULT_PRESET {
            keys.insert("extends".into(), name.into());
        }
        Ok(Self { keys })
    }

    /// Starts from the text of a rule file.
    ///
    /// # Errors
    /// The text is not TOML.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Ok(Self { keys: parse(text)? })
    }

    /// Sets one key. `value` is TOML, but a word needs no quotes and a number may have commas
    /// between its thousands.
    ///
    /// # Errors
    /// No game has this key.
    pub fn set(mut self, key: &str, value: &str) -> Result<Self, Error> {
        let (key, value) = (key.trim(), value.trim());
        check_key(key)?;
        // Dice have no thousands, so there a comma always parts two patterns.
        let takes_dice =
            |known: &RuleKey| known.name == key && matches!(known.kind, KeyKind::Patterns);
        let value = match typed::value(value) {
            toml::Value::Integer(_)
                if value.contains(',') && Game::Farkle.keys().iter().any(takes_dice) =>
            {
                value.into()
            }
            typed => typed,
        };
        self.keys.insert(key.into(), value);
        Ok(self)
    }

    /// Gives the first and the second player their own dice and badges.
    #[must_use]
    pub fn kits(mut self, first: &Kit, second: &Kit) -> Self {
        for (player, kit) in [("first", first), ("second", second)] {
            self.keys.insert(format!("{player}_dice"), Die::list_text(kit.dice()).into());
            self.keys.insert(format!("{player}_badge"), kit.badge_text().into());
        }
        self
    }

    /// Checks the rules.
    ///
    /// # Errors
    /// A key or preset is unknown, a value is wrong, or the rules make no game.
    pub fn build(self) -> Result<Rules, Error> {
        let mut keys = Keys(self.keys);
        keys.0.keys().try_for_each(|key| check_key(key))?;
        let asked = games::named_in(&keys)?;
        keys.0.remove("game");
        let base = asked.map_or(Rules::DEFAULT_PRESET, Game::default_preset);
        keys.0.entry("extends").or_insert(base.into());
        while let Some(parent) = keys.0.remove("extends") {
            let name = parent.as_str().ok_or_else(|| Error::Rule {
                key: "extends",
                problem: format!("must be the name of a preset, not {parent}"),
            })?;
            for (key, value) in parse(Preset::named(name)?.toml)? {
                keys.0.entry(key).or_insert(value);
            }
        }
        let game = games::named_in(&keys)?.unwrap_or(Game::Farkle);
        if let Some(asked) = asked.filter(|&asked| asked != game) {
            let problem =
                format!("says {asked}, but the preset that these rules start from is for {game}");
            return Err(Error::Rule { key: "game", problem });
        }
        game.ruleset(keys).map(Rules)
    }
}

impl From<&Rules> for RuleDraft {
    fn from(rules: &Rules) -> Self {
        let keys = rules.lines().map(|(key, value)| (key.into(), value));
        Self { keys: keys.collect() }
    }
}

fn parse(text: &str) -> Result<Table, Error> {
    syntax::parse(text, |key, value| {
        let read = |game: Game| {
            let rules = RuleDraft::preset(game.default_preset())?.set(key, value)?.build()?;
            Ok(rules.lines().find(|line| line.0 == key).map(|line| line.1))
        };
        // Both games have an `ending`, and Par's has more words.
        let readings = games::ALL.into_iter().filter(|game| game.has_key(key)).map(read);
        readings.reduce(Result::or).unwrap_or_else(|| read(Game::Farkle))
    })
}
