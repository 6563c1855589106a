//! Changes in who plays: a late arrival, a new name, and the next game.

use super::side;
use crate::{Error, MAX_PLAYERS, Match, Move, Score, Side, base::error::refuse};

/// What a [`Move::Rename`] does.
#[derive(Clone)]
pub(super) struct NameChange {
    side: usize,
    member: Option<usize>,
    pub from: String,
    pub to: String,
}

impl NameChange {
    pub fn make(&self, sides: &mut [Side]) {
        sides[self.side].set_name(self.member, &self.to);
    }

    pub fn take_back(&self, sides: &mut [Side]) {
        sides[self.side].set_name(self.member, &self.from);
    }
}

impl Match {
    /// The [`Move::Rename`] that gives a side, or one of its members, another name.
    /// The game is as it was until that move is applied.
    ///
    /// # Errors
    /// There is no such player, or the name is not fit for one.
    pub fn rename(
        &mut self,
        side: usize,
        member: Option<usize>,
        name: &str,
    ) -> Result<Move, Error> {
        let Some(from) = self.sides().get(side).and_then(|side| side.name_of(member)) else {
            return refuse("that player is not in the game");
        };
        let (from, to) = (from.to_owned(), side::checked(name)?);
        let text = format!("{from} to {to}");
        if self.split_name(&text, "to")? != ((side, member), to.as_str()) {
            return refuse(format!("\"{text}\" could mean another player: choose another name"));
        }
        self.name_changes.push(NameChange { side, member, from, to });
        Ok(Move::Rename { change: self.name_changes.len() - 1 })
    }

    /// The names before and after `made`, if it is a [`Move::Rename`].
    pub fn name_change(&self, made: Move) -> Option<(&str, &str)> {
        let Move::Rename { change } = made else { return None };
        self.name_changes.get(change).map(|change| (&*change.from, &*change.to))
    }

    /// The sides, if `change` were made now.
    pub(super) fn renamed(&self, change: usize) -> Result<Vec<Side>, Error> {
        let is_due = |NameChange { side, member, from, .. }: &&NameChange| {
            self.sides().get(*side).and_then(|side| side.name_of(*member)) == Some(from)
        };
        let Some(change) = self.name_changes.get(change).filter(is_due) else {
            return refuse("that change of name is not for this moment of this game");
        };
        let mut sides = self.sides.clone();
        change.make(&mut sides);
        side::check_table(&sides[..self.sides().len()]).map(|()| sides)
    }

    /// The sides, under the names that they had after so many moves.
    pub(super) fn sides_after(&self, moves: usize) -> Vec<Side> {
        let mut sides = self.sides.clone();
        for entry in self.history.entries().iter().skip(moves).rev() {
            if let Move::Rename { change } = entry.made {
                self.name_changes[change].take_back(&mut sides);
            }
        }
        sides
    }

    /// The [`Move::Join`] that seats a late arrival, on `score` or else on what everyone began with.
    /// The game is as it was until that move is applied; a later invitation replaces this one.
    ///
    /// # Errors
    /// The table is full, one of the names is taken, or a start on 0 would be a head start.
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
        let has_missed_turns = self.position().round().is_some_and(|(round, _)| round > 1);
        if score.is_none() && has_missed_turns && self.rules().lowest_wins() {
            return refuse(format!(
                "the lowest score wins, so give {} a score for the turns that they missed",
                arrival.name()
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

    /// A new game under the same rules, for all who have not left, in the same seats. The next side
    /// starts it, unless the rules give kits to a first and a second player. A practice game gets the next seed.
    ///
    /// # Errors
    /// As for [`Match::new`].
    pub fn rematch(&self) -> Result<Self, Error> {
        let mut seating = self.now.seating.clone();
        seating.rotate_left(usize::from(self.rules().kits().is_none()));
        seating.retain(|side| self.now.seat(*side).is_some());
        let stayed = |&side: &usize| self.sides[side].with_only(&self.now.rotations[side]);
        let sides: Vec<Side> = seating.iter().map(stayed).collect();
        let seed = self.seed.map(|seed| seed.wrapping_add(1));
        // Kits go by seat, so one must move up with its player.
        let kits = self.rules().kits().filter(|_| self.now.seat(0).is_none());
        let moved_up = kits.and_then(|[gone, stayed]| self.rules().with_kits(stayed, gone).ok());
        Ok(Self {
            seed,
            opponent: self.opponent,
            ..Self::new(moved_up.as_ref().unwrap_or(self.rules()), sides)?
        })
    }
}
