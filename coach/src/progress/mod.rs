//! How players do over many games: their wins, loss, luck and habits.

mod json;
mod memo;
mod picture;
mod report;
mod summary;
mod view;

pub use json::json;
pub use memo::Memo;
pub use picture::picture;
pub use report::text;
pub use summary::{GameSummary, Reviewer};
pub use view::{HabitView, PlayerProgress, ProgressView};
