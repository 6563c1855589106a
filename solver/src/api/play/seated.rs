//! A position of a match, and who sits where.

use arrayvec::ArrayVec;

use super::side::MAX_MEMBERS;
use crate::{
    Error, Event, Move, Position, Score, Side, Stage,
    base::{error::refuse, seats::BySeat},
};

#[derive(Clone)]
pub(super) struct SeatedPosition {
    pub position: Position,
    /// The side in each seat, the mover's first.
    pub order: BySeat<usize>,
    /// Every side as it sits at the table, with those that have left.
    pub seating: BySeat<usize>,
    /// By side: the members still there, the next to play first.
    pub rotations: BySeat<ArrayVec<u8, MAX_MEMBERS>>,
    /// By side: the score that it left with.
    pub parting_scores: BySeat<Score>,
    pub turn_has_begun: bool,
    /// The points of the offer that this turn took.
    pub taken: Option<Score>,
}

impl SeatedPosition {
    pub fn first(position: Position, sides: &[Side]) -> Self {
        Self {
            position,
            order: (0..sides.len()).collect(),
            seating: (0..sides.len()).collect(),
            rotations: sides.iter().map(|side| (0..side.members.len() as u8).collect()).collect(),
            parting_scores: sides.iter().map(|_| Score::default()).collect(),
            turn_has_begun: false,
            taken: None,
        }
    }

    pub fn seat(&self, side: usize) -> Option<usize> {
        self.order.iter().position(|&seated| seated == side)
    }

    /// The mover's side, and in a team the member.
    pub fn roller(&self) -> (u8, Option<u8>) {
        (self.order[0] as u8, self.rotations[self.order[0]].first().copied())
    }

    /// After an error, the moment is not fit for use.
    pub fn advance(&mut self, made: &mut Move) -> Result<Vec<Event>, Error> {
        let mut events = match *made {
            Move::Correct { side, score } => {
                let side = self.present(side)?;
                self.position.advance(&mut Move::Correct { side, score })?
            }
            Move::Leave { side, member } => self.leave(side, member)?,
            Move::Join { side, score } => self.join(side, score)?,
            Move::Swap(one, other) => self.swap(one, other)?,
            Move::Rename { .. } => Vec::new(),
            _ => {
                if let (Move::Take, Stage::Offer { points, .. }) = (*made, self.position.stage()) {
                    self.taken = Some(points);
                }
                self.turn_has_begun = true;
                self.position.advance(made)?
            }
        };
        events.iter_mut().for_each(|event| *event = event.by_sides(&self.order));
        if events.contains(&Event::TurnEnded) {
            let rotation = &mut self.rotations[self.order[0]];
            let next = usize::from(!rotation.is_empty());
            rotation.rotate_left(next);
        }
        for _ in events.iter().filter(|event| matches!(event, Event::TurnEnded | Event::PassedOver))
        {
            self.order.rotate_left(1);
            self.turn_has_begun = false;
        }
        self.taken = self.taken.filter(|_| self.turn_has_begun);
        Ok(events)
    }

    fn swap(&mut self, one: usize, other: usize) -> Result<Vec<Event>, Error> {
        let (first, second) = (self.present(one)?, self.present(other)?);
        let events = self.position.advance(&mut Move::Swap(first, second))?;
        self.turn_has_begun &= first != 0 && second != 0;
        self.order.swap(first, second);
        for side in self.seating.iter_mut().filter(|side| [one, other].contains(side)) {
            *side = one + other - *side;
        }
        Ok(events)
    }

    fn present(&self, side: usize) -> Result<usize, Error> {
        self.seat(side).ok_or_else(|| Error::Position("that side is not in the game".into()))
    }

    /// Seats `side` after the last in the seating order.
    fn join(&mut self, side: usize, score: Score) -> Result<Vec<Event>, Error> {
        let seat = self.seating.iter().rev().find_map(|&side| self.seat(side)).unwrap_or(0) + 1;
        let events = self.position.advance(&mut Move::Join { side: seat, score })?;
        self.order.insert(seat, side);
        self.seating.push(side);
        self.rotations.push(ArrayVec::new());
        self.parting_scores.push(Score::default());
        Ok(events)
    }

    fn leave(&mut self, side: usize, member: Option<usize>) -> Result<Vec<Event>, Error> {
        self.position.check_is_on()?;
        let seat = self.present(side)?;
        let rotation = &mut self.rotations[side];
        match member {
            Some(member) if !rotation.iter().any(|&other| usize::from(other) == member) => {
                refuse("that player is not in the game")
            }
            Some(member) if rotation.len() > 1 => {
                rotation.retain(|other| usize::from(*other) != member);
                Ok(Vec::new())
            }
            _ => {
                self.parting_scores[side] = self.position.state.standing(seat).score;
                self.order.remove(seat);
                self.turn_has_begun &= seat != 0;
                self.position.advance(&mut Move::Leave { side: seat, member: None })
            }
        }
    }
}
