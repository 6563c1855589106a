//! The games, and what can be said of either.

use std::fmt;

use crate::{Dice, Score};

/// The games that can be solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Game {
    /// Set scoring dice aside, and bank before a roll scores nothing.
    Farkle,
    /// Set five dice aside, a few at a time, for a sum of 24 or more.
    Par,
}

impl Game {
    /// Its name in a rule file.
    pub fn word(self) -> &'static str {
        match self {
            Self::Farkle => "farkle",
            Self::Par => "par",
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Farkle => "Farkle",
            Self::Par => "Par",
        })
    }
}

/// One way to score, from [`Rules::scoring_table`](crate::Rules::scoring_table).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScoringRow {
    /// What it is called, such as "three 2s" or "three pairs".
    pub label: String,
    /// An example.
    pub dice: Dice,
    /// What the example scores. Over par, that is for each hit.
    pub points: Score,
}

impl ScoringRow {
    pub(crate) fn new(label: String, dice: Dice, points: i32) -> Self {
        Self { label, dice, points: Score::new(points) }
    }
}

/// Points given to one of two players to even out the other's advantage.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeadStart {
    /// Who gets them: 1 for the player who begins, or 2.
    pub seat: usize,
    /// That player's starting score. Any above 0 puts them on the board.
    pub points: Score,
    /// The first player's chance of winning then.
    pub first_player_chance: f64,
}

/// One player's line on the scoreboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The banked score, or the chips or lives.
    pub score: Score,
    /// Farkles in a row, where the rules count them.
    pub farkles: u32,
    /// False for a player who has yet to make the opening.
    pub is_on_board: bool,
    /// The uses that the badge has left.
    pub badge_uses: u32,
    /// Whether the player has no chips or lives left.
    pub is_out: bool,
    /// False in one round of Par or its kin, for the 0 of a player whose turn is still to come.
    pub has_score: bool,
}

impl Standing {
    /// A score, and nothing else to tell.
    pub(crate) fn new(score: Score) -> Self {
        Self { score, farkles: 0, is_on_board: true, badge_uses: 0, is_out: false, has_score: true }
    }
}
