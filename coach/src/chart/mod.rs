//! A card to print, and a heat map of when to bank.

mod card;
mod heat_map;
mod page;

pub use card::{CardKind, card};
pub use heat_map::heat_map;
pub use page::{Section, Table};
use setaside_solver::Score;

use crate::words;

/// One chart in each of its forms.
pub struct Chart {
    pub text: String,
    pub json: serde_json::Value,
    pub svg: String,
    /// A card's words and tables, for a screen to lay out.
    pub sections: Vec<Section>,
}

fn total_or_never(total: Option<Score>) -> String {
    total.map_or("never".into(), words::score)
}
