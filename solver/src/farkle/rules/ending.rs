//! How a game ends: who still plays once the target is reached, and who has won after that.
//!
//! A new way to end the game, or to settle a tie, belongs here.

use super::{
    board::{Board, Seat, Start, Steps},
    settings::{Settings, Tie},
};
use crate::base::seats::{BySeat, shared_by_leaders};

/// The rules for the end of a game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ending {
    target: Steps,
    close: FinalTurns,
    tie: Tie,
}

/// Who has a turn before the game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FinalTurns {
    /// Nobody, once the target is reached.
    AtOnce,
    /// Everyone but the player who reached it.
    LastRound,
    /// Those who come later in that round.
    EqualTurns,
    /// Everyone, this many times.
    Rounds(u16),
}

/// What a final score does to the lead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lead {
    Missed,
    Shared,
    Taken,
}

impl FinalTurns {
    fn of(settings: &Settings) -> Self {
        match settings {
            _ if settings.is_by_rounds() => Self::Rounds(settings.rounds as u16),
            _ if settings.must_land() => Self::AtOnce,
            Settings { equal_turns: true, .. } => Self::EqualTurns,
            Settings { last_round: true, .. } => Self::LastRound,
            _ => Self::AtOnce,
        }
    }
}

/// Whether these settings give other players a turn after the target is reached.
pub(super) fn has_last_round(settings: &Settings) -> bool {
    matches!(FinalTurns::of(settings), FinalTurns::LastRound | FinalTurns::EqualTurns)
}

impl Ending {
    pub fn new(settings: &Settings, target: Steps) -> Self {
        let tie = if has_last_round(settings) { settings.tie } else { Tie::Split };
        Self { target, close: FinalTurns::of(settings), tie }
    }

    pub fn identity(self) -> [i32; 2] {
        let close = match self.close {
            FinalTurns::AtOnce => 0,
            FinalTurns::LastRound => 1,
            FinalTurns::EqualTurns => 2,
            FinalTurns::Rounds(rounds) => 2 + i32::from(rounds),
        };
        [close, self.tie as i32]
    }

    /// Whether the highest score wins, and not the first to the target.
    pub fn plays_on(self) -> bool {
        self.close != FinalTurns::AtOnce
    }

    pub fn has_equal_turns(self) -> bool {
        self.close == FinalTurns::EqualTurns
    }

    pub fn rounds(self) -> Option<u16> {
        if let FinalTurns::Rounds(rounds) = self.close { Some(rounds) } else { None }
    }

    /// Whether coming level with the leaders is worth a share of the win.
    pub fn shares_ties(self) -> bool {
        self.tie == Tie::Split
    }

    pub fn has_arrived(self, score: Steps) -> bool {
        score >= self.target
    }

    /// The turns that remain when the player in seat `opener` was the first to reach the target.
    pub fn turns_to_come(self, board: &Board, opener: usize) -> u8 {
        match self.close {
            FinalTurns::LastRound => opener as u8,
            FinalTurns::EqualTurns if opener >= board.rest_of_round() => {
                board.rest_of_round() as u8
            }
            _ => 0,
        }
    }

    /// Notes what a bank does to the end of the game, on a board where the dice have just passed.
    #[inline]
    pub fn after_bank(self, next: &mut Board) {
        let banker = next.seats.len() - 1;
        let score = next.seats[banker].score;
        let level = (0..banker).filter(|&seat| next.seats[seat].score == score);
        if next.turns_left.is_some() {
            if !self.shares_ties() {
                next.late = next.late & !(1 << banker) | u8::from(level.count() > 0) << banker;
            }
        } else if self.has_arrived(score) {
            // A gift can bring an earlier seat level, and the banker was there first.
            if self.has_equal_turns() && !self.shares_ties() {
                next.late = level.fold(0, |late, seat| late | 1 << seat);
            }
            next.turns_left = Some(self.turns_to_come(next, banker));
        }
    }

    /// Whether the game is over once the mover banks to `score`.
    #[inline]
    pub fn ends_with_bank(self, board: &Board, score: Steps) -> bool {
        match (board.turns_left, self.close) {
            (Some(turns), _) => turns == 1,
            _ if !self.has_arrived(score) => false,
            (_, FinalTurns::LastRound) => board.seats.len() == 1,
            (_, FinalTurns::EqualTurns) => board.rest_of_round() == 1,
            _ => true,
        }
    }

    /// What finishing on `score` does against a lead of `best`. A gift can have put the player on
    /// that score before the leaders came to it: then they `were_first`.
    #[inline]
    pub fn lead(self, score: Steps, best: Steps, were_first: bool) -> Lead {
        let is_level = score == best;
        match self.tie {
            Tie::Split if is_level => Lead::Shared,
            _ if score > best || is_level && were_first => Lead::Taken,
            _ => Lead::Missed,
        }
    }

    /// Each seat's share of the win, if the game is over.
    pub fn result(self, board: &Board) -> Option<BySeat<f64>> {
        board.is_over().then(|| self.shares(board))
    }

    /// Each seat's share of the win, were the game over.
    pub fn shares(self, board: &Board) -> BySeat<f64> {
        if board.is_won {
            return (1..=board.seats.len())
                .map(|seat| f64::from(seat == board.seats.len()))
                .collect();
        }
        let shares = shared_by_leaders(board.seats.iter().map(|seat| seat.score));
        if self.shares_ties() {
            return shares;
        }
        // A finished last round leaves the seats in the order in which they played.
        let leaders = (0..shares.len()).filter(|&seat| shares[seat] > 0.0);
        let first = leaders.min_by_key(|seat| board.late >> seat & 1);
        (0..shares.len()).map(|seat| f64::from(Some(seat) == first)).collect()
    }

    /// The shares of those who have had their last turn, should nobody catch them.
    pub fn shares_so_far(self, board: &Board) -> BySeat<f64> {
        let (waiting, finished) = board.waiting_and_finished();
        let late = board.late >> waiting.len();
        self.shares(&Board { late, ..Board::new(finished.iter().copied()) })
    }

    /// Finds who began the last round, if anyone still has, after a change to the scoreboard.
    pub fn review(self, board: &mut Board) {
        if self.rounds().is_some() || board.is_won {
            return;
        }
        let (seats, opener) = (&board.seats, board.turns_left.map_or(0, usize::from));
        let arrived = (opener..seats.len())
            .chain(0..opener.min(seats.len()))
            .find(|&seat| self.has_arrived(seats[seat].score));
        board.turns_left = arrived.map(|seat| self.turns_to_come(board, seat));
        if arrived.is_none() {
            board.late = 0;
        }
    }
}

impl Board {
    /// The game's final turn, against players who have finished. The mover `was_first` if a gift
    /// put them on the score of the first of those before that player came to it.
    pub fn final_turn(
        mover: Seat,
        finished: impl IntoIterator<Item = Seat>,
        offer: Option<Start>,
        was_first: bool,
    ) -> Self {
        let seats = [mover].into_iter().chain(finished).collect();
        Self { seats, turns_left: Some(1), offer, late: u8::from(was_first) << 1, ..Self::new([]) }
    }

    /// In a game by rounds, sets the turns that remain. The last round is everyone's last turn.
    pub fn count_down(&mut self, turns: u16) {
        self.turns_to_play = turns;
        self.turns_left = (usize::from(turns) <= self.seats.len()).then_some(turns as u8);
    }

    /// In a game by rounds, the turns that the player in `seat` has left.
    pub fn turns_of(&self, seat: usize) -> u16 {
        self.turns_to_play.saturating_sub(seat as u16).div_ceil(self.seats.len() as u16)
    }

    /// The turns until the first seat plays again, this one included.
    pub fn rest_of_round(&self) -> usize {
        self.seats.len() - usize::from(self.place.unwrap_or(0))
    }

    /// The board after a roll of the mover's has won outright.
    pub fn won(&self) -> Self {
        Self { turns_left: Some(0), turns_to_play: 0, is_won: true, ..self.pass(self.seats[0]) }
    }

    pub fn is_over(&self) -> bool {
        self.turns_left == Some(0)
    }

    /// In a last round, those with a turn to come, and the rest.
    pub fn waiting_and_finished(&self) -> (&[Seat], &[Seat]) {
        self.seats.split_at(self.turns_left.unwrap_or(0).into())
    }

    /// On the mover's last turn, the gain that puts them ahead of everyone: 0 or less if they are.
    #[inline]
    pub fn gain_to_lead(&self) -> Option<Steps> {
        let (mover, others) = self.turns_left.and(self.seats.split_first())?;
        Some(others.iter().map(|seat| seat.score).max()? + 1 - mover.score)
    }

    /// Passes the dice on, with the mover's seat changed to `mover`.
    pub fn pass(&self, mover: Seat) -> Self {
        let mut next = Self::new([]);
        self.pass_onto(mover, &mut next);
        next
    }

    /// The same, onto `next`, which must be `Board::new([])`. Moving a board costs more than filling it in.
    #[inline]
    pub(super) fn pass_onto(&self, mover: Seat, next: &mut Self) {
        let Self { ref seats, turns_left, offer: _, late, place, turns_to_play, is_won } = *self;
        seats[1..].iter().for_each(|&seat| next.seats.push(seat));
        next.seats.push(mover);
        next.turns_left = turns_left.map(|turns| turns - 1);
        next.place = place.map(|place| (place + 1) % seats.len() as u8);
        (next.late, next.is_won) = (late >> 1, is_won);
        if turns_to_play > 0 {
            next.count_down(turns_to_play - 1);
        }
    }

    /// Seats a late arrival, and says whether they still get a turn.
    pub fn join(&mut self, seat: usize, arrival: Seat) -> bool {
        let rounds_left = self.turns_of(0);
        self.seats.insert(seat, arrival);
        let earlier = (1 << seat) - 1;
        self.late = self.late & earlier | (self.late & !earlier) << 1;
        let plays = self.turns_left.is_none_or(|turns| seat <= turns.into());
        self.turns_left = self.turns_left.map(|turns| turns + u8::from(plays));
        if rounds_left > 0 {
            // The last seat has yet to play in this round.
            self.count_down(self.turns_to_play + rounds_left);
        }
        plays
    }

    /// Takes a seat away, and with it any turn that it had to come.
    pub fn leave(&mut self, seat: usize) {
        let (turns_to_play, has_played) =
            (self.turns_to_play - self.turns_of(seat), seat >= self.rest_of_round());
        self.seats.remove(seat);
        self.place =
            self.place.map(|place| (place - u8::from(has_played)) % self.seats.len() as u8);
        let earlier = (1 << seat) - 1;
        self.late = self.late & earlier | self.late >> 1 & !earlier;
        self.turns_left = self.turns_left.map(|turns| turns - u8::from(seat < turns.into()));
        if self.turns_to_play > 0 {
            self.count_down(turns_to_play);
        }
    }
}
