//! Rules as a front end reads and shows them.

mod editor;
mod file;
mod hints;
mod keys;

pub use editor::{PresetView, RulesView, in_labels};
pub use file::{MAX_FILE_BYTES, read_file, read_text};
pub use hints::{explain, likely_slips};
pub use keys::{Nearest, describe, json};
