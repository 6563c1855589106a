//! The rows and cells of an export.

use crate::{Action, Dice};

/// What one row of an export stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rows {
    /// A turn that is about to start.
    Values,
    /// A moment between two rolls of a turn.
    Turns,
    /// A roll, with its best keep.
    Policy,
}

/// One entry of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell {
    /// The column does not apply to this row.
    Empty,
    /// Points, or a count.
    Whole(i32),
    /// A chance, or expected points.
    Number(f64),
    /// Yes or no.
    Flag(bool),
    /// A roll or a keep.
    Dice(Dice),
    /// What to do.
    Action(Action),
}

/// What the cells of a column hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellKind {
    /// [`Cell::Whole`], always.
    Whole,
    /// [`Cell::Number`] or [`Cell::Whole`], or nothing.
    Number,
    /// [`Cell::Flag`], always.
    Flag,
    /// [`Cell::Dice`], or nothing.
    Dice,
    /// [`Cell::Action`], or nothing.
    Action,
}

impl CellKind {
    /// That of one of [`Export::columns`](crate::Export::columns).
    pub fn of(column: &str) -> Self {
        match column {
            "roll" | "keep" | "kept" | "needs" | "slots" | "badge_dice" => Self::Dice,
            "action" | "badge_then" => Self::Action,
            _ if column.starts_with("on_board") => Self::Flag,
            _ if column.starts_with("chance") || column.starts_with("offer") => Self::Number,
            _ if column.ends_with("value") => Self::Number,
            _ => Self::Whole,
        }
    }
}

/// `name_1` to `name_N`, one column for each seat.
pub(crate) fn by_seat(name: &str, players: usize) -> impl Iterator<Item = String> {
    (1..=players).map(move |seat| format!("{name}_{seat}"))
}
