//! What a three-player table holds: the mover's chance and the next player's on every board.
//!
//! After the boards of the [`Layout`] come the *closings*, the boards that begin a last round.
//! They would take too long to solve for each answer, and are few: only the two waiting players'
//! distances from the best score matter, and an opening that is large enough to hold one back.

use crate::{
    Error,
    base::seats::BySeat,
    farkle::{
        Farkle,
        rules::referee::{Board, Seat, Steps},
        solve::layout::{Layout, SeatScore},
        turn::evaluator::BoardEvaluator,
    },
    runtime::values::Reader,
};

/// The numbering of a three-player table's boards.
pub struct Numbering {
    pub layout: Layout,
    pub seat_scores: Vec<SeatScore>,
    /// The closings in a run: one for each lead of the best score over both waiting players.
    pub leads: usize,
    /// The most by which two scores differ.
    spread: usize,
    /// The seat scores from this one on need more for their opening than to reach the target.
    first_held_back: usize,
}

impl Numbering {
    pub fn new(game: &Farkle, layout: Layout) -> Self {
        let (referee, seat_scores) = (&game.referee, layout.seat_scores());
        let spread = (referee.target - 1 - referee.floor) as usize;
        let is_free = |seat_score: &SeatScore| {
            seat_score.on_board || seat_score.score + referee.least_bank(false) <= referee.target
        };
        // The first seat score off the board has the highest score, so it is held back if any is.
        let first_held_back =
            if seat_scores.iter().all(is_free) { seat_scores.len() } else { spread + 1 };
        let leads =
            if referee.ending.plays_on() { game.common_model().cutoff.horizon() } else { 0 };
        Self { layout, seat_scores, leads, spread, first_held_back }
    }

    /// The runs of closings that depend only on the difference between the waiting players.
    pub fn free_runs(&self) -> usize {
        2 * self.spread + 1
    }

    pub fn runs(&self) -> usize {
        self.free_runs()
            + 2 * (self.seat_scores.len() - self.first_held_back) * self.seat_scores.len()
    }

    /// The place of the first closing of a run.
    pub fn run_start(&self, run: usize) -> usize {
        self.layout.fresh_count(3) + run * self.leads
    }

    /// How many boards there are, even if that is too many to number.
    pub fn size(&self) -> u64 {
        self.layout.sizes(3)[0] + self.runs() as u64 * self.leads as u64
    }

    pub fn boards(&self) -> usize {
        self.run_start(self.runs())
    }

    pub fn run(&self, waiting: [Seat; 2]) -> usize {
        let [first, second] = waiting.map(|seat| self.layout.seat_score_number(seat));
        let (held_back, other, side) =
            if first >= second { (first, second, 0) } else { (second, first, 1) };
        match held_back.checked_sub(self.first_held_back) {
            None => (self.spread as Steps + waiting[1].score - waiting[0].score) as usize,
            Some(held_back) => {
                self.free_runs() + (2 * held_back + side) * self.seat_scores.len() + other
            }
        }
    }

    pub fn board(&self, place: usize) -> Board {
        let Some(closing) = place.checked_sub(self.layout.fresh_count(3)) else {
            return self.layout.board(3, place);
        };
        let (run, lead) = (closing / self.leads, closing % self.leads + 1);
        let seat_scores = match run.checked_sub(self.free_runs()) {
            None => [run.saturating_sub(self.spread), self.spread.saturating_sub(run)],
            Some(run) => {
                let (held_back, other) =
                    (run / self.seat_scores.len(), run % self.seat_scores.len());
                let mut seat_scores = [self.first_held_back + held_back / 2, other];
                seat_scores.rotate_left(held_back % 2);
                seat_scores
            }
        };
        let [first, second] = seat_scores.map(|seat_score| self.seat_scores[seat_score].seat(0));
        let score = first.score.max(second.score) + lead as Steps;
        let leader = SeatScore { score, on_board: true }.seat(0);
        Board { turns_left: Some(2), ..Board::new([first, second, leader]) }
    }

    /// The place of the closing where these players face `best`, unless they have no hope.
    pub fn closing(&self, waiting: [Seat; 2], best: Steps) -> Option<usize> {
        let lead = (best - waiting[0].score.max(waiting[1].score)) as usize;
        (lead <= self.leads).then(|| self.run_start(self.run(waiting)) + lead - 1)
    }
}

/// A solved three-player game.
pub struct Solution<'a> {
    pub game: &'a Farkle,
    pub numbering: &'a Numbering,
    pub values: Reader<'a>,
}

impl BoardEvaluator for Solution<'_> {
    fn chances(&mut self, board: &Board) -> Result<BySeat<f64>, Error> {
        let seats = &board.seats;
        let place = match board.turns_left {
            None => Some(self.numbering.layout.index(seats)),
            Some(2) => self.numbering.closing([seats[0], seats[1]], seats[2].score),
            Some(_) => {
                let own = self.game.closing_chance(board);
                let leaders = self.game.referee.ending.shares(&Board::new([seats[1], seats[2]]));
                return Ok([own]
                    .into_iter()
                    .chain(leaders.iter().map(|share| share * (1.0 - own)))
                    .collect());
            }
        };
        let [own, next] = match place {
            Some(place) => [self.values.get(2 * place)?, self.values.get(2 * place + 1)?],
            None => [0.0; 2],
        };
        Ok([own, next, 1.0 - own - next].into_iter().collect())
    }
}
