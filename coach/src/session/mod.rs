//! The dialogue at the table, for real games and for practice.
//!
//! A [`Session`] takes a [`Request`] or a typed line, and gives a [`Response`]: what to store, and
//! what to say. Its [`View`] is all that a screen needs to draw the game without knowing a rule.

mod choices;
mod dialogue;
mod json;
mod levels;
mod lines;
mod moves;
mod narration;
mod past;
mod practice;
mod request;
mod scoreboard;
mod seating;
mod summary;
mod typed;
mod view;
mod why;

pub use choices::MoveView;
pub use dialogue::Session;
pub use levels::{Level, LevelView};
pub use past::{PastTurn, past_turns};
pub use request::{Medium, Possible, Request, Response};
pub use seating::{PRACTICE_NAMES, Seat, new_game};
pub use summary::Summary;
pub use view::{Awaits, MemberView, SideView, View};
pub use why::why;

// A drill speaks and rolls as a game does.
pub(crate) use choices::choices;
pub(crate) use narration::{needed, so_far, with_dice_needed};
pub(crate) use practice::{draws, price};
pub(crate) use scoreboard::{countdown, remarks_on};
pub(crate) use typed::remedy;
