//! Changes in who plays: a late arrival, and the next game.

use super::side;
use crate::{Error, MAX_PLAYERS, Match, Move, Score, Side, base::error::refuse};

impl Match {
    /// The [`Move::Join`] that seats a late arrival, on `score` or else on what everyone began with.
    /// The game is as it was until that move is applied; a later invitation replaces this one.
    ///
    /// # Errors
    /// The table is full, or one of the names is taken.
    pub fn invite(&mut self, arrival: Side, score: Option<Score>) -> Result<Move, Error> {
        let side = self.sides().len();
        if side == MAX_PLAYERS {
            return refuse(format!(
                "a game has at most {MAX_PLAYERS} sides, counting any that left: \
                 {} can share another's seat",
                arrival.name()
            ));
        }
        if let Ok((gone, None)) = side::find(self.sides(), arrival.name())
            && !self.order().contains(&gone)
        {
            let name = self.sides[gone].name();
            return refuse(format!(
                "{name} has left: undo that, or join under another name, such as {name}2"
            ));
        }
        side::check_names(self.sides(), &arrival)?;
        self.sides.truncate(side);
        self.sides.push(arrival);
        Ok(Move::Join { side, score: score.unwrap_or(self.start.state.standing(0).score) })
    }

    /// The sides that were there before the first move.
    pub fn starting_sides(&self) -> &[Side] {
        &self.sides[..self.start.players()]
    }

    /// A new game under the same rules, for all who have not left, in the same seats.
    /// A practice game gets the next seed.
    ///
    /// # Errors
    /// As for [`Match::new`].
    pub fn rematch(&self) -> Result<Self, Error> {
        let stayed = self.sides().iter().zip(&self.now.rotations).enumerate();
        let stayed = stayed.filter(|&(side, _)| self.now.seat(side).is_some());
        let sides: Vec<Side> =
            stayed.map(|(_, (side, rotation))| side.with_only(rotation)).collect();
        let seed = self.seed.map(|seed| seed.wrapping_add(1));
        // Kits go by seat, so one must move up with its player.
        let kits = self.rules().kits().filter(|_| self.now.seat(0).is_none());
        let moved_up = kits.and_then(|[gone, stayed]| self.rules().with_kits(stayed, gone).ok());
        Ok(Self { seed, ..Self::new(moved_up.as_ref().unwrap_or(self.rules()), sides)? })
    }
}
