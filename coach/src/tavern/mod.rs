//! Kingdom Come's tables, dice and badges, and the choice among them, for people and for programs.

mod catalogue;
mod selection;
mod setup;

pub use catalogue::Catalogue;
pub use selection::{SelectionView, json};
pub use setup::{TavernSetup, TavernView};
