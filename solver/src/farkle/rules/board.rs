//! The scoreboard between two turns.

use crate::base::seats::BySeat;

/// Points, counted in scoring steps.
pub(crate) type Steps = i32;

/// One player's standing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Seat {
    pub score: Steps,
    /// Farkles in a row; always 0 without a penalty.
    pub farkles: u8,
    /// Always true without an opening.
    pub on_board: bool,
    /// The uses that the badge has left.
    pub uses: u8,
}

/// A way to begin a turn: the dice to roll, and the total that is at stake already.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Start {
    pub dice: usize,
    pub total: Steps,
}

/// The game between two turns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    /// The mover first, then in turn order.
    pub seats: BySeat<Seat>,
    /// The turns that remain once the end is in sight: 0 when the game is over.
    pub turns_left: Option<u8>,
    /// What the last bank left the mover, under High Stakes.
    pub offer: Option<Start>,
    /// A bit for each seat that has banked, in the last round, to a score that another had first.
    pub late: u8,
    /// The mover's place in the round, from 0, where the rules tell the places apart.
    pub place: Option<u8>,
    /// In a game by rounds, the turns that remain, this one included. Otherwise 0.
    pub turns_to_play: u16,
    /// Whether the last seat has won outright.
    pub is_won: bool,
}

impl Board {
    pub fn new(seats: impl IntoIterator<Item = Seat>) -> Self {
        let seats = seats.into_iter().collect();
        Self {
            seats,
            turns_left: None,
            offer: None,
            late: 0,
            place: None,
            turns_to_play: 0,
            is_won: false,
        }
    }

    /// Whether the mover has nobody to beat, and so plays for points.
    pub fn is_for_points(&self) -> bool {
        self.seats.len() == 1
    }

    /// Whose dice and badge the mover has: 0 for the first player's.
    pub fn side(&self) -> usize {
        usize::from(self.place == Some(1))
    }

    /// The same once the mover has used their badge.
    pub fn spent(&self) -> Option<Self> {
        let mut spent = self.clone();
        spent.seats[0].uses = self.seats[0].uses.checked_sub(1)?;
        Some(spent)
    }
}
