//! A turn that goes in by its result: whether it can be, and one that is entered by halves.

use crate::{Error, Match, Move, Position, Score, Stage, base::error::refuse};

impl Match {
    /// Refuses a [`Move::Total`] that the offer with which this turn began rules out.
    /// [`Match::apply`] does not, since a record may hold one.
    ///
    /// # Errors
    /// The points are no more than those of the offer.
    pub fn check_result(&self, points: Score) -> Result<(), Error> {
        let must_take = self.stage().is_choice() && self.position().legal_moves() == [Move::Take];
        match self.now.taken.or(self.offered().filter(|_| must_take)) {
            Some(start) if points <= start => refuse(format!(
                "this turn starts at the offer's {}, so its total is more than that",
                start.grouped()
            )),
            _ => Ok(()),
        }
    }

    /// The same for the `score` of a [`Move::Correct`] or a [`Move::Join`]. In one round of
    /// a game such as Midnight or Threes, a score is what one finished turn made.
    ///
    /// # Errors
    /// That side has yet to play, or no turn makes the score.
    pub fn check_score(&self, side: usize, score: Score) -> Result<(), Error> {
        let rules = self.rules();
        let is_kin = !rules.has_farkles() && (!rules.has_par() || rules.lowest_wins());
        if score.get() == 0 || !is_kin || !rules.is_one_round() {
            return Ok(());
        }
        let seat = self.order().iter().position(|&seated| seated == side);
        if seat.map_or(side == self.sides().len(), |seat| self.position().has_turn_to_come(seat)) {
            return refuse("that player has not had their turn: enter its score when it comes");
        }
        Position::start(rules, 1)?.enter(Move::Total { points: score, dice_left: None }).map(drop)
    }

    /// In Farkle, the chance that a full hand takes this turn to `points` or more, for a player
    /// who rolls on for nothing else. It counts any offer, and no badge.
    pub fn chance_of_result(&self, points: Score) -> Option<f64> {
        let start = self.now.taken.or(self.offered()).map_or(0, Score::get);
        self.position().state.chance_to_gain(Score::new(points.get().saturating_sub(start)))
    }

    fn offered(&self) -> Option<Score> {
        if let Stage::Offer { points, .. } = self.stage() { Some(points) } else { None }
    }

    /// Notes a result whose [dice left](crate::Position::needs_dice_left) are still to come, and
    /// gives the line to append to the record. The next move or undo ends it.
    ///
    /// # Errors
    /// No bank of these points needs its dice left.
    pub fn hold_result(&mut self, points: Score) -> Result<String, Error> {
        if !self.position().needs_dice_left(points) {
            return refuse(format!("a result of {points} does not wait for its dice left"));
        }
        self.pending = Some(points);
        Ok(pending_line(points))
    }

    /// The result that is [held](Match::hold_result).
    pub fn pending_result(&self) -> Option<Score> {
        self.pending
    }
}

pub(super) fn pending_line(points: Score) -> String {
    format!("  pending {:+}\n", points.get())
}
