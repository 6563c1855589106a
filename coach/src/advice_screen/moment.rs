//! One moment on the screen, and what a request or a change of rules makes of it.

use serde::{Deserialize, Serialize};
use setaside_solver::{Dice, Error, Event, Fact, Kit, Move, Position, Rules, Setup, Stage};

use super::AdviceRequest;
use crate::{slots, words};

/// Players count from 0, the one who holds the phone. The setup's seats count from the mover.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Moment {
    /// As it was before the roll. It may lack a fact, which the screen then asks for.
    pub setup: Setup,
    pub mover: usize,
    /// The roll so far, in the order of tapping.
    pub tapped: Vec<u8>,
    /// The players who share the win, once the game is over.
    pub winners: Vec<usize>,
}

impl Moment {
    pub fn new(mut setup: Setup, mover: usize) -> Self {
        // Unsaid, so that a short roll asks for them.
        setup.turn_total = setup.turn_total.filter(|total| total.get() != 0);
        setup.kept = setup.kept.filter(|kept| !kept.is_empty());
        setup.objective = None;
        let roll = setup.roll.take();
        if let Some(roll) = roll {
            (setup.to_roll, setup.slots) = (Some(roll.len()), slots::filled(roll));
        }
        Self {
            setup,
            mover,
            tapped: roll.map(slots::in_order).unwrap_or_default(),
            winners: vec![],
        }
    }

    pub fn players(&self) -> usize {
        self.setup.scores.len().max(1)
    }

    pub fn seat_of(&self, player: usize) -> usize {
        (player + self.players() - self.mover % self.players()) % self.players()
    }

    /// The number of dice in this roll.
    pub fn due(&self, rules: &Rules) -> usize {
        let left = rules.dice().saturating_sub(self.setup.kept.map_or(0, Dice::len));
        // With every die aside, the roll is for the hit number, and the rules say how many it has.
        let for_hits = || self.setup.check(rules).ok()?.stage().dice_to_roll();
        let due = self.setup.to_roll.or_else(|| if left == 0 { for_hits() } else { Some(left) });
        due.unwrap_or(rules.dice())
    }

    pub fn is_rolled(&self, rules: &Rules) -> bool {
        self.tapped.len() >= self.due(rules)
    }

    pub fn before_roll(&self, rules: &Rules) -> Setup {
        Setup { to_roll: Some(self.due(rules)), ..self.setup.clone() }
    }

    /// The setup, with the roll if that is all there.
    pub fn said(&self, rules: &Rules) -> Result<Setup, Error> {
        let setup = self.before_roll(rules);
        let before = setup.check(rules).ok().filter(|_| self.is_rolled(rules));
        let roll = before.map(|before| slots::rolled(&before, &self.tapped)).transpose()?;
        Ok(Setup { roll, ..setup })
    }

    /// Itself, if it is possible or only lacks a fact.
    pub fn checked(self, rules: &Rules) -> Result<Self, Error> {
        let said = self.said(rules)?;
        said.missing(rules).map_or_else(|| said.check(rules).map(drop), |_| Ok(()))?;
        Ok(self)
    }

    pub fn with_whole_hand(mut self) -> Self {
        (self.setup.to_roll, self.setup.slots, self.setup.staying) = (None, Vec::new(), None);
        self
    }

    pub fn after(&self, rules: &Rules, request: &AdviceRequest) -> Result<Self, Error> {
        let (mut next, position) = (self.clone(), || self.said(rules)?.check(rules));
        match *request {
            AdviceRequest::NewGame => {
                return Ok(Self::new(Position::start(rules, self.players().max(2))?.setup(), 0));
            }
            AdviceRequest::Facts { ref values } => return self.with_facts(rules, values),
            _ if !self.winners.is_empty() => return Ok(next),
            AdviceRequest::Die { face, place } => return next.with_die(rules, face, place),
            AdviceRequest::Play { ref line } => {
                let unknown = || Error::Position(format!("`{line}` is not a move"));
                return self.play(position()?, position()?.read_move(line)?.ok_or_else(unknown)?);
            }
            AdviceRequest::Skip => {
                for _ in 0..self.players() {
                    next = next.play(next.before_roll(rules).check(rules)?, Move::Skip)?;
                    if self.mover == 0 || next.mover == 0 || !next.winners.is_empty() {
                        break;
                    }
                }
            }
            AdviceRequest::NewTurn if self.setup.scores.is_empty() => next = Self::default(),
            AdviceRequest::NewTurn => {
                next = Self { tapped: Vec::new(), ..next.with_whole_hand() };
                let setup = &mut next.setup;
                (setup.turn_total, setup.kept, setup.is_badge_used) = (None, None, false);
                setup.rolls_left = None;
            }
            AdviceRequest::Erase => {
                next.tapped.pop();
                if position().is_err() {
                    next = next.with_whole_hand();
                }
            }
            AdviceRequest::EndRoll if self.can_end_roll(rules) => {
                next.setup.to_roll = Some(self.tapped.len());
                next.setup.slots.truncate(self.tapped.len());
            }
            AdviceRequest::SkipDie if self.die_to_skip(rules).is_some() => {
                next.setup.slots = slots::in_play(&position()?).unwrap_or_default();
                next.setup.slots.remove(self.tapped.len());
                next.setup.to_roll = Some(next.setup.slots.len());
            }
            _ => {}
        }
        Ok(next)
    }

    /// The position, if it awaits more of a roll that may have fewer dice than are due.
    fn midway(&self, rules: &Rules) -> Option<Position> {
        let position = self.said(rules).ok()?.check(rules).ok()?;
        (matches!(position.stage(), Stage::Roll(2..)) && !self.setup.is_badge_used)
            .then_some(position)
    }

    pub fn can_end_roll(&self, rules: &Rules) -> bool {
        let are_unnamed = |position: Position| slots::views(position.kit(), &[0]).is_empty();
        !self.tapped.is_empty() && self.midway(rules).is_some_and(are_unnamed)
    }

    /// The number of the named die that is due, if it could have been set aside.
    pub fn die_to_skip(&self, rules: &Rules) -> Option<usize> {
        let position = self.setup.turn_total.and(self.midway(rules))?;
        let dice = slots::views(position.kit(), &slots::in_play(&position)?);
        Some(dice.get(self.tapped.len())?.number)
    }

    fn with_die(mut self, rules: &Rules, face: u8, place: Option<usize>) -> Result<Self, Error> {
        Dice::from_faces([face])?;
        let before = self.before_roll(rules).check(rules).ok();
        let is_due = !self.is_rolled(rules) && self.setup.offer_dice.is_none();
        let at = place.unwrap_or(self.tapped.len());
        let die = before.as_ref().and_then(|before| slots::due(before, at));
        if let Some(die) = die.filter(|die| die.never.contains(&face)) {
            return Err(Error::Dice(format!("the {} die never rolls a {face}", die.name)));
        }
        match place.and_then(|place| self.tapped.get_mut(place)) {
            Some(die) => *die = face,
            None => self.tapped.extend(is_due.then_some(face)),
        }
        let Some(before) = before.filter(|_| self.is_rolled(rules)) else { return Ok(self) };
        let roll = slots::rolled(&before, &self.tapped)?;
        match before.stage() {
            Stage::Hit { .. } => self.play(before, Move::Roll(roll)),
            _ if self.setup.staying.is_some() => Ok(self.at(&before.with_roll(roll)?, self.mover)),
            _ => self.checked(rules),
        }
    }

    pub fn play(&self, mut position: Position, made: Move) -> Result<Self, Error> {
        let events = position.enter(made)?;
        let passes = events.iter().filter(|&e| matches!(e, Event::TurnEnded | Event::PassedOver));
        Ok(match passes.count() {
            // Without scores, each turn is a question of its own.
            1.. if self.setup.scores.is_empty() => Self::default(),
            passes => self.at(&position, (self.mover + passes) % self.players()),
        })
    }

    fn at(&self, position: &Position, mover: usize) -> Self {
        let mut next = Self::new(position.setup(), mover);
        if self.setup.scores.is_empty() {
            let Setup { scores, farkles, on_board, .. } = self.setup.clone();
            next.setup = Setup { scores, farkles, on_board, turns_left: None, ..next.setup };
        } else if let Some(shares) = position.outcome() {
            next.winners = (0..shares.len()).filter(|&p| shares[next.seat_of(p)] > 0.0).collect();
        }
        next
    }

    /// As much of this moment under the rules `before` as is possible under `rules`.
    pub fn carried_over(&self, before: &Rules, rules: &Rules) -> Self {
        let (old, has) = (&self.setup, |fact| rules.facts().contains(&fact));
        let badge = |rules: &Rules, player| rules.kits()?.get(player).and_then(Kit::badge);
        let keeps_badge = |player| badge(before, player) == badge(rules, player);
        let mut next = Self::default();
        let mut carry = |applies: bool, change: &dyn Fn(&mut Self)| {
            let mut tried = next.clone();
            change(&mut tried);
            if let (true, Ok(tried)) = (applies, tried.checked(rules)) {
                next = tried;
            }
        };
        let tap = |to: &mut Self| to.tapped = self.tapped.clone();
        let game = |rules: &Rules| (rules.game_name(), words::stake(rules));
        if game(before) != game(rules) {
            // One game's points mean nothing in the other, so the same players start anew.
            let start = self.after(rules, &AdviceRequest::NewGame).unwrap_or_default();
            carry(self.players() > 1, &|to| *to = start.clone());
            carry(true, &tap);
            return next;
        }
        carry(self.winners.is_empty(), &|to| {
            (to.setup.scores, to.mover) = (old.scores.clone(), self.mover);
            to.setup.seat = rules.kits().map(|_| self.mover + 1);
        });
        carry(has(Fact::TurnsLeft), &|to| {
            to.setup.turns_left = old.turns_left.filter(|_| to.players() > 1)
        });
        carry(has(Fact::Seat) && old.seat.is_some(), &|to| to.setup.seat = old.seat);
        carry(has(Fact::Farkles), &|to| to.setup.farkles = old.farkles.clone());
        carry(has(Fact::OnBoard), &|to| to.setup.on_board = old.on_board.clone());
        carry(has(Fact::BadgeUses), &|to| {
            let fresh = Position::start(rules, 2).map_or(vec![], |start| start.setup().badge_uses);
            let uses = |(&left, player)| {
                if keeps_badge(player) { Some(left) } else { fresh.get(player).copied() }
            };
            let seats = old.badge_uses.iter().zip([self.mover, (self.mover + 1) % 2]);
            to.setup.badge_uses = seats.filter_map(uses).collect();
        });
        carry(true, &|to| to.setup.turn_total = old.turn_total);
        carry(has(Fact::RollsLeft), &|to| to.setup.rolls_left = old.rolls_left);
        // A run of hits has a total only together with the dice aside.
        carry(has(Fact::Kept), &|to| {
            (to.setup.kept, to.setup.turn_total) = (old.kept, old.turn_total)
        });
        carry(has(Fact::Offer), &|to| {
            to.setup.offer_dice = old.offer_dice;
            to.setup.offer_points = old.offer_points.filter(|_| has(Fact::OfferPoints));
        });
        let fits = keeps_badge(self.mover) || old.staying.is_none();
        carry(fits && self.due(before) < before.dice(), &|to| {
            (to.setup.to_roll, to.setup.slots) = (old.to_roll, old.slots.clone());
            to.setup.staying = old.staying;
        });
        carry(keeps_badge(self.mover), &|to| to.setup.is_badge_used = old.is_badge_used);
        carry(fits, &tap);
        next
    }
}
