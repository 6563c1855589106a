//! The review of a game: for people, for programs, as a picture and for a screen.

mod json;
mod picture;
pub(crate) mod plot;
mod report;
mod view;

pub(crate) use json::habit;
pub use json::json;
pub use picture::picture;
pub use report::text;
pub use view::{MistakeView, PlayerView, ReviewView};
pub(crate) use view::{lost, lucky};
