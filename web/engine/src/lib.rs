//! What the page's workers call. Rules travel as the text of a rule file, and games as records.
//!
//! A refusal is thrown as an `Error`, whose message is for the player.

mod engine;
mod files;
mod table_cache;
mod tavern;
