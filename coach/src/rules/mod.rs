//! Rules as a front end reads and shows them.

mod editor;
mod file;
mod hints;
mod keys;
mod labels;
mod size;

pub use editor::{DiceEntry, EditorMemory, Field, Input, PresetView, RulesView};
pub use file::{MAX_FILE_BYTES, read_file, read_text};
pub use hints::{explain, likely_slips, notes};
pub use keys::{Nearest, describe, json, name, presets_json};
pub use labels::{in_labels, on_screen};
pub use size::MEMORY_LIMIT;
