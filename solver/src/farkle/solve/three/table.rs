//! What a three-player table holds: the mover's chance and the next player's on every board.
//!
//! After the boards of the [`Layout`] come the *closings*, the boards that begin a last round.
//! They would take too long to solve for each answer, and are few: only the two waiting players'
//! distances from the best score matter, and an opening that is large enough to hold one back.
//!
//! A quick table holds only some differences between the waiting players, and no hopeless leads.

use std::ops::Range;

use crate::{
    Error,
    base::seats::BySeat,
    farkle::{
        Farkle,
        rules::referee::{Board, Seat, Steps},
        solve::{
            ladder::{Ladder, interpolate},
            layout::{Layout, SeatScore},
        },
        turn::evaluator::BoardEvaluator,
    },
    runtime::values::Reader,
};

/// A quick table holds no lead that is made up less often than this.
const HOPELESS: f64 = 1e-5;

/// The numbering of a three-player table's boards.
pub struct Numbering {
    pub layout: Layout,
    pub seat_scores: Vec<SeatScore>,
    /// The closings in a run: one for each lead of the best score over both waiting players.
    pub leads: usize,
    /// What the second waiting player has more than the first, in each of the free runs.
    differences: Ladder,
    /// The seat scores from this one on need more for their opening than to reach the target.
    first_held_back: usize,
}

impl Numbering {
    /// That of the quick table, or else of the exact one.
    pub fn of(game: &Farkle, is_quick: bool) -> Self {
        Self::new(game, if is_quick { Layout::quick(game, 3) } else { Layout::new(game) })
    }

    pub fn new(game: &Farkle, layout: Layout) -> Self {
        let (referee, seat_scores) = (&game.referee, layout.seat_scores());
        let spread = referee.target - 1 - referee.floor;
        let is_free = |seat_score: &SeatScore| {
            seat_score.on_board || seat_score.score + referee.least_bank(false) <= referee.target
        };
        // The first seat score off the board has the highest score, so it is held back if any is.
        let is_any_held_back = !seat_scores.iter().all(is_free);
        let first_held_back =
            seat_scores.partition_point(|seat_score| seat_score.on_board || !is_any_held_back);
        let model = game.common_model();
        let mut leads = if referee.ending.plays_on() { model.cutoff.horizon() } else { 0 };
        let differences = if layout.ladder.is_some() {
            let is_hopeless =
                |&lead: &usize| model.chase(1).chance(model.hands.fresh, lead as Steps) < HOPELESS;
            leads = (1..leads).find(is_hopeless).unwrap_or(leads);
            Ladder::leads(game, spread)
        } else {
            Vec::from_iter(-spread..=spread)
        };
        let differences = Ladder::of(game, differences);
        Self { layout, seat_scores, leads, differences, first_held_back }
    }

    pub fn is_quick(&self) -> bool {
        self.layout.ladder.is_some()
    }

    /// The runs of closings that depend only on the difference between the waiting players.
    pub fn free_runs(&self) -> usize {
        self.differences.rungs.len()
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

    /// The run for these waiting players, and the share of their values that comes from the next.
    fn run(&self, waiting: [Seat; 2]) -> (usize, f64) {
        let [first, second] = waiting.map(|seat| self.layout.seat_score_number(seat));
        let (held_back, other, side) =
            if first >= second { (first, second, 0) } else { (second, first, 1) };
        let Some(held_back) = held_back.checked_sub(self.first_held_back) else {
            return self.differences.place(waiting[1].score - waiting[0].score);
        };
        let run = self.free_runs() + (2 * held_back + side) * self.seat_scores.len() + other;
        // Seat scores descend, so the other's next rung has the run before.
        match self.layout.share(waiting[1 - side]) {
            0.0 => (run, 0.0),
            share => (run - 1, 1.0 - share),
        }
    }

    pub fn board(&self, place: usize) -> Board {
        let Some(closing) = place.checked_sub(self.layout.fresh_count(3)) else {
            return self.layout.board(3, place);
        };
        let (run, lead) = (closing / self.leads, closing % self.leads + 1);
        let seat_scores = match run.checked_sub(self.free_runs()) {
            None => {
                let (top, difference) = (self.seat_scores[0], self.differences.rungs[run]);
                [difference, -difference]
                    .map(|behind| SeatScore { score: top.score - behind.max(0), ..top })
            }
            Some(run) => {
                let (held_back, other) =
                    (run / self.seat_scores.len(), run % self.seat_scores.len());
                let mut numbers = [self.first_held_back + held_back / 2, other];
                numbers.rotate_left(held_back % 2);
                numbers.map(|number| self.seat_scores[number])
            }
        };
        let [first, second] = seat_scores.map(|seat_score| seat_score.seat(0));
        let score = first.score.max(second.score) + lead as Steps;
        let leader = SeatScore { score, on_board: true }.seat(0);
        Board { turns_left: Some(2), ..Board::new([first, second, leader]) }
    }

    /// The places of the closings where these players face `best` or more, as long as they have any
    /// hope, and the share of each value that comes from the next run.
    pub fn closings(&self, waiting: [Seat; 2], best: Steps) -> (Range<usize>, f64) {
        let lead = (best - waiting[0].score.max(waiting[1].score)) as usize;
        let (run, share) = self.run(waiting);
        (self.run_start(run) + self.leads.min(lead - 1)..self.run_start(run + 1), share)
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
        let (seats, Numbering { layout, leads, .. }) = (&board.seats, self.numbering);
        let (place, shares, strides) = match board.turns_left {
            None => {
                let (shares, count) =
                    ([0, 1, 2].map(|at| layout.share(seats[at])), layout.seat_count());
                (Some(layout.index(seats)), shares, [count * count, count, 1])
            }
            Some(2) => {
                let (places, share) = self.numbering.closings([seats[0], seats[1]], seats[2].score);
                (places.min(), [share, 0.0, 0.0], [*leads, 0, 0])
            }
            Some(_) => {
                let own = self.game.closing_chance(board);
                let leaders = self.game.referee.ending.shares(&Board::new([seats[1], seats[2]]));
                return Ok([own]
                    .into_iter()
                    .chain(leaders.iter().map(|share| share * (1.0 - own)))
                    .collect());
            }
        };
        let mut read = |seat: usize| match place {
            Some(place) if shares == [0.0; 3] => self.values.get(2 * place + seat),
            Some(place) => interpolate(place, shares, strides, |at| self.values.get(2 * at + seat)),
            None => Ok(0.0),
        };
        let (own, next) = (read(0)?, read(1)?);
        Ok([own, next, 1.0 - own - next].into_iter().collect())
    }
}
