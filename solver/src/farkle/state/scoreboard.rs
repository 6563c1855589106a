//! Changes to the scoreboard that are no part of a turn.

use super::FarkleState;
use crate::{
    Error, Event, Objective, Score,
    base::error::refuse,
    farkle::rules::referee::{Board, Seat},
    model::state::{State, check_swap},
};

impl FarkleState {
    pub(super) fn correct_score(&mut self, seat: usize, score: Score) -> Result<(), Error> {
        let (referee, old) = (self.game.referee_for(self.objective), self.board.seats[seat]);
        let steps = referee.banked_steps(score)?;
        let target = referee.points(referee.target).grouped();
        let new = Seat {
            uses: old.uses,
            ..referee.seat(steps, old.farkles, steps > 0 || steps < 0 && old.on_board)
        };
        if referee.overshoots(new, if seat == 0 { self.total } else { 0 }) {
            return refuse(format!(
                "the correction would pass {target}, which must be hit exactly"
            ));
        }
        if seat == 0 && referee.ending.has_arrived(steps) && self.board.turns_left.is_none() {
            return refuse(format!(
                "a correction cannot take the mover to {target}: enter the turn instead"
            ));
        }
        self.board.seats[seat] = new;
        referee.ending.review(&mut self.board);
        self.review_offer();
        Ok(())
    }

    pub(super) fn seat_arrival(&mut self, seat: usize, score: Score) -> Result<Vec<Event>, Error> {
        let referee = &self.game.referee;
        let steps = referee.banked_steps(score)?;
        if referee.ending.has_arrived(steps) {
            let target = referee.points(referee.target).grouped();
            return refuse(format!("a late arrival starts under {target}: give a lower score"));
        }
        if self.game.kits.is_some() {
            return refuse("nobody can join a game with loaded dice or badges: start a new one");
        }
        self.objective = Objective::Win;
        let plays = self.board.join(seat, referee.seat(steps, 0, steps > 0));
        self.review_offer();
        Ok(Vec::from_iter((!plays).then_some(Event::TooLate)))
    }

    pub(super) fn swap_seats(&mut self, one: usize, other: usize) -> Result<(), Error> {
        if self.game.kits.is_some() {
            return refuse("loaded dice and badges go with their seats: start a new game");
        } else if self.is_last_round() {
            return refuse("nobody changes seats in the last round");
        }
        check_swap(one, other, self.players() - self.place().unwrap_or(0))?;
        self.board.seats.swap(one, other);
        self.review_offer();
        Ok(())
    }

    fn review_offer(&mut self) {
        let gets_offers = self.game.referee.gets_offers(self.board.seats[0]);
        self.board.offer = self.board.offer.filter(|_| gets_offers);
    }

    pub(super) fn unseat(&mut self, seat: usize) {
        self.board.leave(seat);
        if seat == 0 {
            self.start_turn(Board { offer: None, ..self.board.clone() });
        }
        self.game.referee.ending.review(&mut self.board);
    }
}
