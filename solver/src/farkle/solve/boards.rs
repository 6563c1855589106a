//! The boards of a two-player table, however the game ends.

use std::ops::Range;

use super::{
    layout::{Layout, SideAndUses},
    leads::Leads,
};
use crate::{
    Error,
    farkle::{
        Farkle,
        rules::referee::{Board, Seat},
    },
    runtime::values::Reader,
};

/// Those without an offer come first.
pub enum Boards {
    /// In a game to a target.
    ByScores(Layout),
    /// In a game by rounds.
    ByLead(Leads),
}

impl Boards {
    pub fn new(game: &Farkle) -> Self {
        match game.referee.ending.rounds() {
            Some(rounds) => Self::ByLead(Leads::new(game, rounds)),
            None => Self::ByScores(Layout::new(game)),
        }
    }

    /// Those of the quick table, or else of the exact one. By rounds they are the same.
    pub fn of(game: &Farkle, is_quick: bool) -> Self {
        match is_quick && game.referee.ending.rounds().is_none() {
            true => Self::ByScores(Layout::quick(game, 2)),
            false => Self::new(game),
        }
    }

    /// The mover's chance on `board`.
    #[inline]
    pub fn read(&self, board: &Board, values: &mut Reader<'_>) -> Result<f64, Error> {
        match self {
            Self::ByScores(layout) if layout.ladder.is_some() => {
                let seats = [board.seats[0], board.seats[1]];
                layout.read(SideAndUses::of(board), seats, board.offer, |index| values.get(index))
            }
            _ => values.get(self.place(board)),
        }
    }

    /// How many boards there are without an offer, and in all.
    pub fn counts(&self) -> [usize; 2] {
        let sizes = match self {
            Self::ByScores(layout) => layout.sizes(2),
            Self::ByLead(leads) => leads.sizes(),
        };
        sizes.map(|size| size as usize)
    }

    pub fn holds(&self, seat: Seat) -> bool {
        !matches!(self, Self::ByScores(layout) if !layout.holds(seat))
    }

    #[inline]
    pub fn place(&self, board: &Board) -> usize {
        match self {
            Self::ByScores(layout) => layout.place(board),
            Self::ByLead(leads) => leads.place(board),
        }
    }

    pub fn board(&self, index: usize) -> Board {
        match self {
            Self::ByScores(layout) => layout.board(2, index),
            Self::ByLead(leads) => leads.board(index),
        }
    }

    /// The totals of the offers that the table holds for the mover on `board`.
    pub fn offered_totals(&self, board: &Board) -> Range<usize> {
        match self {
            Self::ByScores(layout) => layout.offered_totals(board.seats[1]),
            Self::ByLead(leads) => leads.offered_totals(board),
        }
    }
}
