//! Advice for a person, a program or a touch screen.

mod answer;
pub mod choice;
mod json;
pub(crate) mod needs;
mod question;
mod ranking;
mod remarks;
mod rolled;
mod text;

pub use answer::{Alternative, Answer, Certainty, Figure};
pub use choice::line;
pub use json::{AdviceJson, OptionJson};
pub use question::{Assumption, Naming, Question, aim, cancelled_badges};
pub use ranking::alternatives;
pub(crate) use remarks::footnote;
pub use rolled::Rolled;
pub use text::text;
