//! What a session is asked, and what it answers.

use serde::{Deserialize, Serialize};

/// How the table is spoken to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// Lines are typed, and everything is said.
    Terminal,
    /// The game is drawn, so only what happens is said.
    Screen,
}

/// Something that the table wants done. Dice are their faces, and sides count from 0 in the
/// order of [`View::sides`](super::View::sides).
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Request {
    /// To an offer, the number of dice rolled is an answer too.
    Roll {
        dice: Vec<u8>,
    },
    /// A whole turn, by its result. The session asks for the dice left if it needs them,
    /// and has [doubts](Response::doubt) about an unlikely one until the table is sure.
    Total {
        points: i32,
        #[serde(default)]
        is_sure: bool,
    },
    /// The answer to that question: 0 for hot dice.
    DiceLeft {
        dice: usize,
    },
    Correct {
        side: usize,
        score: i32,
    },
    /// A correction by so many points.
    Adjust {
        side: usize,
        points: i32,
    },
    Rename {
        side: usize,
        member: Option<usize>,
        name: String,
    },
    Swap {
        side: usize,
        other: usize,
    },
    /// Without a score, the late arrival starts on what everyone began with.
    Join {
        name: String,
        score: Option<i32>,
    },
    Leave {
        side: usize,
        member: Option<usize>,
    },
    Undo,
    Rematch,
    /// Any other move of the mover's, as a record holds it.
    Line {
        text: String,
    },
}

/// Which requests can be made now. Their details may still be refused.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Possible {
    pub as_advised: bool,
    pub total: bool,
    pub dice_left: bool,
    pub farkle: bool,
    pub skip: bool,
    pub join: bool,
    pub leave: bool,
    pub undo: bool,
    pub rematch: bool,
    /// To say that a turn which is entered by its result won outright, or used the badge.
    pub win: bool,
    pub badge: bool,
}

/// What came of a request. Store it first, and only then show the rest; if storing fails, the
/// session is ahead of its record.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[must_use = "the moves in it must be stored"]
pub struct Response {
    /// The start of a record of its own, for the game that has just begun.
    pub new_record: Option<String>,
    /// Whole lines to add to the record, after any `new_record`.
    pub lines: String,
    /// What happened, in sentences. A terminal also gets the scoreboard, the advice and what is
    /// awaited, which a screen draws from the [`View`](super::View).
    pub said: Vec<String>,
    /// What went wrong, and was worked around.
    pub notes: Vec<String>,
    /// Why nothing changed, and what to do, without a full stop.
    pub refusal: Option<String>,
    /// Why a total was not entered until it is confirmed.
    pub doubt: Option<String>,
    /// Why practice cannot go on: the program has no advice to play by.
    pub failure: Option<String>,
}

/// Why a request was not carried out.
pub(super) struct Refusal(pub String);

impl From<setaside_solver::Error> for Refusal {
    fn from(error: setaside_solver::Error) -> Self {
        Self(error.to_string())
    }
}

pub(super) fn refuse<T>(why: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal(why.into()))
}
