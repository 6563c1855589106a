//! What the page's workers call, and in `package` what the JavaScript package calls. Rules travel
//! as the text of a rule file, and the page's games as records.
//!
//! A refusal is thrown as an `Error`, whose message is for the player.

mod card;
mod drill;
mod engine;
mod files;
mod history;
mod package;
mod progress;
mod table_cache;
mod tavern;
