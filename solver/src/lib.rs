//! Exact optimal play for the dice games Farkle, Par, Thirty, Midnight and Threes.
//!
//! ```
//! use setaside_solver::{Action, Advisor, Control, Plan, Rules, Score, Setup};
//!
//! let rules = Rules::preset("boxed")?;
//! let table = Plan::new(&rules, 2)?.solve(&Control::new())?;
//! let position = Setup::new()
//!     .scores([9000, 9900].map(Score::new))
//!     .turn_total(Score::new(900))
//!     .check(&rules)?;
//!
//! let advice = Advisor::with_table(table).keep(&position, "125".parse()?)?;
//! let best = advice.best().expect("a 1 or a 5 always scores");
//! assert_eq!((best.keep(), best.action()), ("5".parse()?, Action::Bank));
//! assert!((best.value().number() - 0.454916).abs() < 1e-6);
//! # Ok::<(), setaside_solver::Error>(())
//! ```
//!
//! [`Rules`] say what the game is. A [`Plan`] sizes up the solve and runs it, giving a [`Table`].
//! A [`Setup`] is checked once into a [`Position`], which lists and plays its moves, and an
//! [`Advisor`] ranks them.
//! The crate touches no file, terminal or clock.

// The layers, from the bottom. Each imports only from those before it.
mod base;

mod numeric;

mod runtime;

mod model;

mod farkle;
mod par;

mod api;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

pub use api::advisor::Advisor;
pub use api::bot::{Bot, Contestant};
pub use api::chooser::Chooser;
pub use api::endgame::Endgame;
pub use api::export::Export;
pub use api::plan::Plan;
pub use api::play::{Match, Side};
pub use api::position::{Position, tables::TableNeed};
pub use api::review::{Account, Chances, Mistake, Review, TurnStats, Unrated};
pub use api::rules::{Preset, RuleDraft, Rules};
pub use api::simulation::Simulation;
pub use api::source::{AdvisorSource, Exactness, Reply, Tables};
pub use api::table::{Table, Verdict};
pub use base::error::{Error, NameKind};
pub use base::{dice::Dice, score::Score, seats::MAX_PLAYERS};
pub use farkle::advise::{
    bank_map::BankMap,
    card::{FarkleCard, ScoreLine, SetHand, SingleKeep, Totals},
    choose::{RatedKit, Selection},
};
pub use farkle::rules::{
    badge::{Badge, Tier},
    die::Die,
    kit::Kit,
};
pub use model::advice::{
    Action, Advice, Caveat, Choice, Gift, Objective, Spend, Standstill, Value,
};
pub use model::game::{Game, HeadStart, ScoringRow, Standing};
pub use model::moves::{By, Event, Move, Stage};
pub use model::rows::{Cell, CellKind, Rows};
pub use model::schema::{KeyGroup, KeyKind, RuleKey, RuleValue, Word};
pub use model::setup::{Fact, Setup};
pub use model::simulation::tally::{Results, WinRate};
pub use model::strategy::Strategy;
pub use par::advise::card::ParCard;
pub use runtime::accuracy::Accuracy;
pub use runtime::control::{Checkpoints, Control, Vectors};
pub use runtime::values::Store;
