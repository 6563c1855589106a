//! What the end of a turn does to the scoreboard.

use super::settings::{Ending, MOST_LIVES, Settings, Victim};
use crate::{
    Error, Score,
    base::{
        error::refuse,
        seats::{BySeat, shared_by_leaders},
    },
};

/// The game between two turns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    /// Points, chips or lives: the mover's first, then in turn order. A player who is out keeps a seat.
    pub scores: BySeat<i32>,
    /// The turns left in a game by rounds, and otherwise 0.
    pub turns_left: u32,
}

impl Board {
    /// Whether this is the mover's last turn of a game by rounds.
    pub fn is_last_round(&self) -> bool {
        (1..=self.scores.len()).contains(&(self.turns_left as usize))
    }
}

/// The rules between turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Referee {
    Rounds { rounds: u32 },
    Race { target: i32, floor: i32 },
    Chips { chips: i32 },
    Lives { lives: i32, victim: Victim },
}

impl Referee {
    pub fn new(settings: &Settings) -> Self {
        match settings.ending {
            Ending::Rounds => Self::Rounds { rounds: settings.rounds as u32 },
            Ending::Target => Self::Race { target: settings.target, floor: settings.floor },
            Ending::Chips => Self::Chips { chips: settings.chips },
            Ending::Lives => Self::Lives { lives: settings.lives, victim: settings.victim },
        }
    }

    /// The starting chips or lives are left out: a table depends on the pot alone.
    pub fn identity(self) -> Vec<u8> {
        let numbers = match self {
            Self::Rounds { rounds } => [0, rounds as i32, 0],
            Self::Race { target, floor } => [1, target, floor],
            Self::Chips { .. } => [2, 0, 0],
            Self::Lives { victim, .. } => [3, 0, victim as i32],
        };
        numbers.into_iter().flat_map(i32::to_le_bytes).collect()
    }

    pub fn goal(self, sign: i32) -> String {
        let best = if sign < 0 { "lowest" } else { "highest" };
        match self {
            Self::Rounds { rounds: 1 } => format!("the {best} score after 1 round"),
            Self::Rounds { rounds } => format!("the {best} score after {rounds} rounds"),
            Self::Race { target, .. } => format!("the first to {}", Score::new(target).grouped()),
            Self::Chips { .. } => "the last with chips".into(),
            Self::Lives { .. } => "the last with lives".into(),
        }
    }

    /// What sizes the table for a `board`: all its chips, or the most lives that anyone has.
    pub fn pot_of(self, board: &Board) -> Score {
        let scores = board.scores.iter().copied();
        Score::new(if self.has_chips() { scores.sum() } else { scores.fold(0, i32::max) })
    }

    /// The pot that a table is for: 0 if the rules alone size it.
    pub fn pot(self, players: usize, pot: Score) -> Result<i32, Error> {
        match self {
            Self::Chips { .. } if pot.get() < players as i32 => {
                refuse(format!("{pot} chips are too few for {players} players"))
            }
            Self::Lives { .. } if !(1..=MOST_LIVES).contains(&pot.get()) => {
                refuse(format!("a table holds from 1 to {MOST_LIVES} lives, not {pot}"))
            }
            Self::Chips { .. } | Self::Lives { .. } => Ok(pot.get()),
            _ => Ok(0),
        }
    }

    pub fn first_board(self, players: usize) -> Board {
        let (score, turns_left) = match self {
            Self::Rounds { rounds } => (0, rounds * players as u32),
            Self::Race { .. } => (0, 0),
            Self::Chips { chips } => (chips, 0),
            Self::Lives { lives, .. } => (lives, 0),
        };
        Board { scores: (0..players).map(|_| score).collect(), turns_left }
    }

    /// The board after the mover scores `points` and passes the dice one seat on.
    pub fn after(self, board: &Board, points: i32) -> Board {
        let mut scores = board.scores.clone();
        match self {
            Self::Rounds { .. } => scores[0] += points,
            Self::Race { floor, .. } => scores[0] = (scores[0] + points).max(floor),
            Self::Chips { .. } => settle(&mut scores, points),
            Self::Lives { .. } => {
                let loser = if points < 0 { Some(0) } else { self.victim(&scores, 0) };
                if let Some(seat) = loser {
                    scores[seat] = (scores[seat] - points.abs()).max(0);
                }
            }
        }
        Board {
            scores: scores[1..].iter().copied().chain([scores[0]]).collect(),
            turns_left: board.turns_left.saturating_sub(1),
        }
    }

    /// The seat whose lives the hits of `mover` take.
    #[inline]
    pub fn victim(self, scores: &[i32], mover: usize) -> Option<usize> {
        let Self::Lives { victim, .. } = self else { return None };
        let mut others = (mover + 1..scores.len()).chain(0..mover).filter(|&seat| scores[seat] > 0);
        if victim == Victim::Next { others.next() } else { others.next_back() }
    }

    /// False for the 0 of a player whose only turn is still to come.
    pub fn has_score(self, board: &Board, seat: usize) -> bool {
        self != Self::Rounds { rounds: 1 }
            || seat >= board.turns_left as usize
            || board.scores[seat] != 0
    }

    /// In the last round, the best of the other players' scores, as the board holds it. Where the
    /// lowest wins, a score looks better than it is until its last turn, and so does not count.
    pub fn score_to_beat(self, board: &Board, sign: i32) -> Option<i32> {
        let counts = |&seat: &usize| {
            seat >= board.turns_left as usize || sign > 0 && self.has_score(board, seat)
        };
        let others = (1..board.scores.len()).filter(counts).map(|seat| board.scores[seat]);
        others.max().filter(|_| board.is_last_round())
    }

    /// Each seat's share of the win, if the game is over.
    pub fn shares(self, board: &Board) -> Option<BySeat<f64>> {
        let scores = board.scores.iter().copied();
        let is_over = match self {
            Self::Rounds { .. } => board.turns_left == 0,
            Self::Race { target, .. } => scores.clone().any(|score| score >= target),
            Self::Chips { .. } | Self::Lives { .. } => {
                scores.clone().filter(|&held| held > 0).count() < 2
            }
        };
        is_over.then(|| shared_by_leaders(scores))
    }

    pub fn has_chips(self) -> bool {
        matches!(self, Self::Chips { .. })
    }

    /// The lives that everyone starts with.
    pub fn lives(self) -> Option<i32> {
        if let Self::Lives { lives, .. } = self { Some(lives) } else { None }
    }

    /// What a player needs to stay in, where one can be out.
    pub fn stake(self) -> Option<&'static str> {
        self.has_chips().then_some("chips").or(self.lives().map(|_| "lives"))
    }

    pub fn is_out(self, score: i32) -> bool {
        self.stake().is_some() && score == 0
    }
}

/// Collects a gain from each player who is still in, or pays each of them a loss.
fn settle(chips: &mut [i32], points: i32) {
    let (mover, others) = chips.split_at_mut(1);
    let still_in = others.iter().filter(|&&chips| chips > 0).count() as i32;
    let payable = (-points * still_in).min(mover[0]);
    for (place, chips) in (0..).zip(others.iter_mut().filter(|chips| **chips > 0)) {
        let paid = match points {
            0.. => -points.min(*chips),
            // One chip at a time round the table: the nearest players get the odd ones.
            _ => payable / still_in + i32::from(place < payable % still_in),
        };
        *chips += paid;
        mover[0] -= paid;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chips_change_hands_as_far_as_they_go() {
        for (mut chips, points, expected) in [
            ([10, 4, 0, 6], -2, [6, 6, 0, 8]),
            ([5, 4, 1, 6], -3, [0, 6, 3, 7]),
            ([3, 0, 4, 6], -9, [0, 0, 6, 7]),
            ([5, 4, 1, 6], 4, [14, 0, 0, 2]),
        ] {
            settle(&mut chips, points);
            assert_eq!(chips, expected);
        }
    }
}
