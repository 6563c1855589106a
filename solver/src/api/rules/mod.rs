//! House rules as data: presets, rule files and single keys, checked once into [`Rules`].

mod draft;
mod games;
mod presets;
mod syntax;

use std::{any::Any, fmt, sync::Arc};

pub use draft::RuleDraft;
pub(crate) use games::check_key;
pub use presets::Preset;

use crate::model::{keys, ruleset::Ruleset};
use crate::{Dice, Error, Fact, Game, Kit, RuleKey, RuleValue, Score, ScoringRow, farkle::Farkle};

/// A complete, playable set of rules. Cloning is cheap.
#[derive(Clone)]
pub struct Rules(pub(crate) Arc<dyn Ruleset>);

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
        keys::write(self.game(), &self.0.entries(), |key| {
            (self.why_unused(key), self.is_implied(key))
        })
    }

    /// The game that these rules are for.
    pub fn game(&self) -> Game {
        self.0.game()
    }

    /// The scoring step: every score is a multiple of it.
    pub fn step(&self) -> Score {
        self.0.step()
    }

    /// The most players that a game can have.
    pub fn most_players(&self) -> usize {
        self.0.most_players()
    }

    /// The dice in a full hand.
    pub fn dice(&self) -> usize {
        self.0.dice()
    }

    /// The first and the second player's own dice and badge, if the rules name any.
    pub fn kits(&self) -> Option<&[Kit; 2]> {
        self.of::<Farkle>()?.kits.as_ref()
    }

    /// These rules for two players who bring these kits.
    ///
    /// # Errors
    /// The rules are not for Farkle or take no badge, or with such dice a turn never ends or
    /// never scores.
    pub fn with_kits(&self, first: &Kit, second: &Kit) -> Result<Self, Error> {
        RuleDraft::from(self).kits(first, second).build()
    }

    /// The facts of a [`Setup`](crate::Setup) that can matter under these rules.
    pub fn facts(&self) -> Vec<Fact> {
        self.0.facts()
    }

    /// Whether the scores are chips, which the players pay to one another.
    pub fn has_chips(&self) -> bool {
        self.0.has_chips()
    }

    /// What players call the game, such as "Farkle", "Par" or "Midnight".
    pub fn game_name(&self) -> &'static str {
        self.0.name()
    }

    /// Whether the scores are lives, which only fall.
    pub fn has_lives(&self) -> bool {
        self.0.has_lives()
    }

    /// Whether a turn's sum is held against par.
    pub fn has_par(&self) -> bool {
        self.0.has_par()
    }

    /// The dice that a turn must set aside to qualify, if it needs any.
    pub fn needs(&self) -> Option<Dice> {
        self.0.needs()
    }

    /// Whether the lowest score wins, so that the best choice for points has the least value.
    pub fn lowest_wins(&self) -> bool {
        self.0.lowest_wins()
    }

    /// Whether everyone has a single turn.
    pub fn is_one_round(&self) -> bool {
        crate::Position::start(self, 2).is_ok_and(|start| start.round() == Some((1, 1)))
    }

    /// Whether a turn builds up a total, which the player banks or loses to a farkle.
    pub fn has_farkles(&self) -> bool {
        self.0.has_farkles()
    }

    /// Who wins, in a few words, such as "the first to 4,000".
    pub fn goal(&self) -> String {
        self.0.goal()
    }

    /// Why the other keys leave `key` with nothing to do, if they do, in words that follow
    /// "has no effect", such as "with five dice".
    pub fn why_unused(&self, key: &str) -> Option<&'static str> {
        self.0.why_unused(key)
    }

    /// Whether `key` has the value that it would take from the other keys, as `par` does from
    /// `dice`. Files and drafts made from these rules leave it unset, so that it still follows.
    pub fn is_implied(&self, key: &str) -> bool {
        self.0.is_implied(key)
    }

    /// With the turn of the preset `par`, the exact expected score of a turn played for points, in lowest terms.
    pub fn fresh_turn_fraction(&self) -> Option<(i64, i64)> {
        self.0.fresh_turn_fraction()
    }

    /// What scores. In Farkle, a combination that never beats its own parts is left out, and one
    /// that is the same for every face has one row. In Par, the rows are three examples.
    pub fn scoring_table(&self) -> Vec<ScoringRow> {
        self.0.scoring_table()
    }

    /// The other rules in force, a sentence or two for each: banking, penalties and who wins.
    pub fn summary(&self) -> Vec<String> {
        self.0.summary()
    }

    /// Each of [`Game::keys`], with its value under these rules.
    pub fn values(&self) -> Vec<(&'static RuleKey, RuleValue)> {
        self.0.entries()
    }

    /// The value of one key, if the game has that key.
    pub fn value(&self, key: &str) -> Option<RuleValue> {
        self.values().into_iter().find(|(known, _)| known.name == key).map(|(_, value)| value)
    }

    /// The keys of a rule file for these rules, `game` first.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (&'static str, toml::Value)> {
        let mut values = self.values();
        values.retain(|(key, _)| !self.is_implied(key.name));
        let values = values.into_iter().map(|(key, value)| (key.name, value.to_toml()));
        [("game", self.game().word().into())].into_iter().chain(values)
    }

    /// These rules as those of one game, if they are.
    pub(crate) fn of<G: Ruleset>(&self) -> Option<&G> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    pub(crate) fn same_game(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.identity() == other.0.identity()
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.lines().map(|(key, value)| (key, value.to_string()))).finish()
    }
}
