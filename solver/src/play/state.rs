//! One moment of a match: the sheet, and who sits where.

use super::{Sheet, Side, unexpected};
use crate::{
    Error, Event, Move, Rules, Score, Stage, farkle::FarkleSheet, par::ParSheet, position::refuse,
    rules::Kind,
};

#[derive(Clone)]
pub(super) struct Moment {
    pub sheet: Box<dyn Sheet>,
    /// The side in each seat, the mover's first.
    pub order: Vec<usize>,
    /// By side: the members still there, the next to play first.
    pub rotas: Vec<Vec<usize>>,
    /// By side: the score that it left with.
    pub parting_scores: Vec<Score>,
    pub turn_has_begun: bool,
}

impl Moment {
    pub fn first(rules: &Rules, sides: &[Side]) -> Self {
        Self {
            sheet: match &rules.0 {
                Kind::Farkle(game) => Box::new(FarkleSheet::new(game, sides.len())),
                Kind::Par(game) => Box::new(ParSheet::new(game, sides.len())),
            },
            order: (0..sides.len()).collect(),
            rotas: sides.iter().map(|side| (0..side.members.len()).collect()).collect(),
            parting_scores: vec![Score::default(); sides.len()],
            turn_has_begun: false,
        }
    }

    pub fn seat(&self, side: usize) -> Option<usize> {
        self.order.iter().position(|&seated| seated == side)
    }

    /// Each seat's share of the win, if the game is over.
    pub fn shares(&self) -> Option<Vec<f64>> {
        if self.order.len() == 1 && self.rotas.len() > 1 {
            return Some(vec![1.0]);
        }
        self.sheet.shares().map(|shares| shares.to_vec())
    }

    /// After an error, the moment is not fit for use.
    pub fn advance(&mut self, made: &mut Move) -> Result<Vec<Event>, Error> {
        let mut events = Vec::new();
        match *made {
            Move::Correct { side, score } => self.sheet.correct(self.present(side)?, score)?,
            _ if self.shares().is_some() => return unexpected(*made, Stage::Over),
            Move::Leave { side, member } => self.leave(side, member)?,
            _ => {
                events = self.sheet.play(made, &self.order)?;
                self.turn_has_begun = true;
            }
        }
        if events.contains(&Event::TurnEnded) {
            let rota = &mut self.rotas[self.order[0]];
            let next = usize::from(!rota.is_empty());
            rota.rotate_left(next);
            self.pass();
        }
        while self.sheet.skip_if_out() {
            self.pass();
        }
        Ok(events)
    }

    fn pass(&mut self) {
        self.order.rotate_left(1);
        self.turn_has_begun = false;
    }

    fn present(&self, side: usize) -> Result<usize, Error> {
        self.seat(side).ok_or_else(|| Error::Position("that side is not in the game".into()))
    }

    fn leave(&mut self, side: usize, member: Option<usize>) -> Result<(), Error> {
        let seat = self.present(side)?;
        let rota = &mut self.rotas[side];
        match member {
            Some(member) if !rota.contains(&member) => {
                return refuse("that player is not in the game");
            }
            Some(member) if rota.len() > 1 => rota.retain(|&other| other != member),
            _ if self.order.len() == 1 => return refuse("the only player cannot leave the game"),
            _ => {
                self.parting_scores[side] = self.sheet.score(seat);
                self.sheet.remove(seat);
                self.order.remove(seat);
                self.turn_has_begun &= seat != 0;
            }
        }
        Ok(())
    }
}
