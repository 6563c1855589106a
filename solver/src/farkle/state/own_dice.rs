//! The moves of a player who has dice of their own, and a badge.

use std::mem::{Discriminant, discriminant};

use super::{FarkleState, turn::Kept};
use crate::{
    Dice, Error, Event, Move, Spend, Stage,
    base::{dice::MAX_DICE, error::refuse, slots::SlotSet},
    farkle::{
        rules::{badge::Power, kit::spread, referee::Start},
        turn::slots::Slots,
    },
    model::state::{State, check_keep},
};

/// All that tells a move from another, when like dice are interchangeable.
type Likeness = (Discriminant<Move>, Option<Discriminant<Spend>>, [u16; MAX_DICE]);

impl FarkleState {
    pub(super) fn slots(&self) -> &Slots {
        &self.game.player(self.board.side()).slots
    }

    /// What the mover's badge does, if it can be used now.
    pub(super) fn usable_power(&self) -> Option<Power> {
        let has_use = self.board.seats[0].uses > 0 && !self.is_badge_used();
        self.referee().badge_of(self.board.side()).power.filter(|_| has_use)
    }

    /// The dice that are worth most points to a player who may roll any so many.
    pub(super) fn best_dice(&self, dice: usize) -> Option<SlotSet> {
        let turns = &self.game.player(self.board.side()).points_turns;
        let turn = turns.turn(self.board.seats[0], self.total, self.total).ok()?;
        Some(self.slots().part(turn.start(Start { dice, total: self.total }).0))
    }

    /// Every roll of `count` of the mover's own dice.
    pub(super) fn own_rolls(&self, count: usize) -> Vec<Move> {
        let slots = self.slots();
        let is_due = |part: &SlotSet| self.in_hand.map_or(part.len() == count, |due| due == *part);
        let rolls_of = |part: SlotSet| {
            part.iter().fold(vec![Dice::default()], |rolls, slot| {
                let shows = |face: &u8| slots.kinds[slot].faces().any(|(shown, _)| shown == *face);
                let dice = (1..=Dice::JOKER).filter(shows).map(|face| Dice::in_slot(slot, face));
                dice.flat_map(|die| rolls.iter().map(move |roll| roll.with(die))).collect()
            })
        };
        slots.all().parts().filter(is_due).flat_map(rolls_of).map(Move::Roll).collect()
    }

    /// A roll of the right number of dice, in the slots that are in hand. `power` may have turned one.
    pub(super) fn in_its_slots(&self, roll: Dice, power: Option<Power>) -> Result<Dice, Error> {
        let Some(kits) = &self.game.kits else { return roll.ordinary() };
        let roll = kits[self.board.side()].placed(roll, self.referee().full, power)?;
        match self.in_hand.filter(|&in_hand| in_hand != roll.filled()) {
            None => Ok(roll),
            Some(in_hand) if self.slots().are_alike() => {
                Ok(spread(roll.filled().iter().map(|slot| roll.face_in(slot)), in_hand))
            }
            Some(in_hand) => refuse(format!(
                "the dice to roll are in the slots {}: give their faces in that order",
                Vec::from_iter(in_hand.iter().map(|slot| (slot + 1).to_string())).join(", ")
            )),
        }
    }

    /// The dice of `roll` that are meant by `named`, which may give their slots or only their faces.
    pub(super) fn find_in(&self, roll: Dice, named: Dice) -> Result<Dice, Error> {
        if roll.slots().is_none() {
            return check_keep(roll, named).map(|()| named.unordered());
        }
        let slots = self.slots();
        if named.slots().is_some() {
            let shows =
                |slot: usize| slots.kinds[slot].shown(named.face_in(slot)) == roll.face_in(slot);
            check_keep(
                roll,
                if named.filled().iter().all(shows) { roll } else { Dice::default() },
            )?;
            return Ok(roll.only(named.filled()));
        }
        check_keep(roll, named)?;
        let parts = roll.filled().parts().filter(|&part| slots.is_lowest(roll, part));
        match Vec::from_iter(
            parts.map(|part| roll.only(part)).filter(|dice| dice.unordered() == named),
        )[..]
        {
            [only] => Ok(only),
            ref several => refuse(format!(
                "it matters which dice those are: name their slots, as {}",
                Vec::from_iter(several.iter().take(4).map(|dice| format!("`{dice}`"))).join(" or ")
            )),
        }
    }

    pub(super) fn likeness(&self, made: Move) -> Option<Likeness> {
        let spend = if let Move::Spend(spend) = made { Some(discriminant(&spend)) } else { None };
        let dice = self.find_in(self.stage.roll()?, made.dice()?).ok()?;
        Some((discriminant(&made), spend, self.slots().key(dice, SlotSet::default())))
    }

    /// Every way to use the badge on `roll`, which has these `keeps`.
    pub(super) fn spends(&self, roll: Dice, keeps: &[Kept]) -> Vec<Spend> {
        let Some(power) = self.usable_power() else { return Vec::new() };
        if keeps.is_empty() {
            return Vec::from_iter(self.can_save_farkle().then_some(Spend::Again));
        }
        let boosts = |banks| {
            let can_boost =
                move |kept: &&Kept| power.boosted(self.total, kept.gain, banks).is_some();
            keeps.iter().filter(can_boost).map(|kept| kept.dice)
        };
        let parts = roll.filled().parts().map(|part| roll.only(part));
        let turnings = power.turnings(roll, self.slots().kinds);
        (boosts(false).map(Spend::Keep))
            .chain(boosts(true).map(Spend::Bank))
            .chain(parts.filter(|&dice| power.rerolls(dice)).map(Spend::Reroll))
            .chain(turnings.map(|(die, _)| Spend::Turn(roll.only(die))))
            .collect()
    }

    /// Uses the badge, and rewrites `spend` with its dice in their slots.
    pub(super) fn spend(&mut self, spend: &mut Spend) -> Result<Vec<Event>, Error> {
        let (Some(power), Some(spent)) = (self.usable_power(), self.board.spent()) else {
            return refuse(match self.board.seats[0].uses {
                0 => "the mover has no badge with a use left",
                _ => "a roll takes one use of a badge at most: play it as it lies",
            });
        };
        self.board = spent;
        let roll = match (*spend, self.stage) {
            (Spend::Unseen, Stage::Roll(_)) => return Ok(Vec::new()),
            (_, Stage::Choose(roll)) => roll,
            _ => return refuse("a badge acts on a roll: enter that first"),
        };
        let is_farkle = self.is_farkle(roll);
        match *spend {
            Spend::Again | Spend::Unseen if is_farkle && power == Power::Resurrect => {
                *spend = Spend::Again;
                self.await_roll(roll.len(), roll.filled());
                return Ok(Vec::new());
            }
            _ if is_farkle => {}
            Spend::Keep(named) | Spend::Bank(named) => {
                let (kept, banks) = (self.set_aside(roll, named)?, *spend == Spend::Bank(named));
                if let Some(total) = power.boosted(self.total, kept.gain, banks) {
                    *spend = if banks { Spend::Bank(kept.dice) } else { Spend::Keep(kept.dice) };
                    return if banks {
                        self.bank(total, kept.left)
                    } else {
                        Ok(self.roll_on(roll, &kept, total))
                    };
                }
            }
            Spend::Reroll(named) if power.rerolls(named) => {
                let dice = self.find_in(roll, named)?;
                *spend = Spend::Reroll(dice);
                self.await_roll(dice.len(), dice.filled());
                self.staying = Some(roll.without(dice));
                return Ok(Vec::new());
            }
            Spend::Turn(named) => {
                let die = self.find_in(roll, named)?;
                if let Some(turned) = power.turning(roll, die.filled(), self.slots().kinds) {
                    (*spend, self.staying) = (Spend::Turn(die), Some(Dice::default()));
                    return Ok(self.land(turned));
                }
            }
            _ => {}
        }
        let badge = self.game.kits.as_ref().and_then(|kits| kits[self.board.side()].badge());
        let effect = badge.map(|badge| badge.effect()).unwrap_or_default();
        refuse(format!("the badge cannot do that: its use is to {effect}"))
    }
}
