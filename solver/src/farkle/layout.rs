//! Which positions a table holds, and where.

use super::{Board, Referee, Seat, Steps};

/// A seat, less its count of farkles.
#[derive(Clone, Copy, Debug)]
pub struct Rung {
    pub score: Steps,
    pub on_board: bool,
}

impl Rung {
    pub fn seat(self, farkles: u8) -> Seat {
        Seat { score: self.score, farkles, on_board: self.on_board }
    }
}

/// The numbering of seats, and from it of boards: the mover's seat is the most significant digit.
///
/// Seats on the board come first, by farkles and then by score, so the boards that one turn can
/// bank into lie side by side. Seats off the board follow, only at the scores where play can
/// leave them: 0, and what penalties make of it.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    floor: Steps,
    /// How many scores lie from the floor to just under the target.
    scores: usize,
    farkle_counts: usize,
    /// Descending.
    off_board: Vec<Steps>,
}

impl Layout {
    pub fn new(referee: &Referee) -> Self {
        let layout = Self {
            floor: referee.floor,
            scores: (referee.target - referee.floor) as usize,
            farkle_counts: referee.farkle_counts().into(),
            off_board: Vec::new(),
        };
        layout.with(referee, &[referee.first_seat()])
    }

    /// This layout, with room for `seats` and for what can become of them.
    pub fn with(&self, referee: &Referee, seats: &[Seat]) -> Self {
        let mut off_board = self.off_board.clone();
        for seat in seats.iter().filter(|seat| !seat.on_board) {
            let lower =
                |&score: &Steps| Some(referee.penalised(score)).filter(|&lower| lower < score);
            off_board.extend(std::iter::successors(Some(seat.score), lower));
        }
        off_board.sort_unstable_by(|a, b| b.cmp(a));
        off_board.dedup();
        Self { off_board, ..*self }
    }

    pub fn holds(&self, seat: Seat) -> bool {
        seat.on_board || self.off_board.contains(&seat.score)
    }

    pub fn seat_count(&self) -> usize {
        (self.scores + self.off_board.len()) * self.farkle_counts
    }

    /// Every rung, so ordered that a bank always moves a player to an earlier one.
    pub fn rungs(&self) -> Vec<Rung> {
        let on = (0..self.scores as Steps)
            .rev()
            .map(|height| Rung { score: self.floor + height, on_board: true });
        on.chain(self.off_board.iter().map(|&score| Rung { score, on_board: false })).collect()
    }

    /// The number of a seat that this layout holds.
    #[inline]
    pub fn number(&self, seat: Seat) -> usize {
        let farkles = usize::from(seat.farkles);
        if seat.on_board {
            return farkles * self.scores + (seat.score - self.floor) as usize;
        }
        let place = self.off_board.partition_point(|&score| score > seat.score);
        (self.scores + place) * self.farkle_counts + farkles
    }

    pub fn seat(&self, number: usize) -> Seat {
        match number.checked_sub(self.scores * self.farkle_counts) {
            None => Seat {
                score: self.floor + (number % self.scores) as Steps,
                farkles: (number / self.scores) as u8,
                on_board: true,
            },
            Some(off) => Seat {
                score: self.off_board[off / self.farkle_counts],
                farkles: (off % self.farkle_counts) as u8,
                on_board: false,
            },
        }
    }

    #[inline]
    pub fn index(&self, seats: &[Seat]) -> usize {
        seats.iter().fold(0, |index, &seat| index * self.seat_count() + self.number(seat))
    }

    pub fn board(&self, players: usize, index: usize) -> Board {
        let count = self.seat_count();
        Board::new(
            (0..players as u32).rev().map(|place| self.seat(index / count.pow(place) % count)),
        )
    }
}
