//! What Setaside's front ends share: the dialogue at the table, wording, JSON and pictures.
//!
//! Only `files` does any I/O. Notes and refusals come back as data, and tables come through a trait.
//! It serves the command line and the page, and changes with them: unlike `setaside-solver` and
//! `setaside-tables`, it is not a stable interface for other programs.
//!
//! A front end that has solved nothing yet still gets an answer, and is told what to solve:
//!
//! ```
//! use setaside_coach::advice::{Certainty, Question};
//! use setaside_coach::advising::LiveAdvisor;
//! use setaside_coach::tables::{Exactness, Tables};
//! use setaside_solver::{Error, Plan, Rules, Score, Setup, Table};
//!
//! struct NoTables;
//!
//! impl Tables for NoTables {
//!     fn cached(&self, _: &Plan) -> Result<Option<Table>, Error> { Ok(None) }
//!     fn solve(&self, _: &Plan) -> Result<Option<Table>, Error> { Ok(None) }
//! }
//!
//! let setup = Setup { roll: Some("123446".parse()?), ..Setup::new().scores([4200, 6100].map(Score::new)) };
//! let rules = Rules::preset("boxed")?;
//! let mut coach = LiveAdvisor::new(&rules, Exactness::IfShort, NoTables);
//! let counsel = coach.advise(Question::new(&rules, setup)?)?;
//!
//! let answer = counsel.answer().expect("play for points needs no table");
//! assert!(answer.line.starts_with("Keep the 1 and roll five dice"));
//! assert_eq!(answer.certainty, Certainty::Provisional);
//! assert_eq!(counsel.awaited[0].players(), 2);
//! # Ok::<(), Error>(())
//! ```

#![allow(missing_docs, reason = "this is the inside of the two front ends, not a public library")]

pub mod advice;
pub mod advice_screen;
pub mod advising;
pub mod chart;
pub mod drill;
pub mod export;
pub mod facts;
#[cfg(not(target_family = "wasm"))]
pub mod files;
pub mod habits;
pub mod progress;
pub mod record;
pub mod review;
pub mod rules;
pub mod session;
pub mod simulation;
pub mod slots;
pub mod solved;
pub mod svg;
pub mod tables;
pub mod tavern;
pub mod terms;
pub mod why;
pub mod words;
