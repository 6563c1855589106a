//! One numbering of every choice in every game, and what each choice gives up.

use setaside_coach::advice::choice::cost;
use setaside_coach::slots;
use setaside_solver::{Advice, Choice, Dice, Move, Position, Spend};

use crate::failure::Result;

pub const PLACES: usize = 6;

/// The choices that name dice take this many numbers each: one bit for each place in the roll.
const MASKS: usize = 1 << PLACES;
const WITH_DICE: usize = 6 * MASKS;
const WITHOUT_DICE: [Move; 5] =
    [Move::Fresh, Move::Take, Move::Farkle, Move::Win, Move::Spend(Spend::Again)];

pub const COUNT: usize = WITH_DICE + WITHOUT_DICE.len();

/// The face at each place: slot by slot for dice that have slots, and else in ascending order.
pub fn places(roll: Dice) -> [u8; PLACES] {
    let mut faces = roll.faces();
    roll.slots().unwrap_or_else(|| std::array::from_fn(|_| faces.next().unwrap_or(0)))
}

/// The number of a legal choice from `roll`. Of like dice, it names the first.
pub fn number(made: Move, roll: Dice) -> Option<usize> {
    let (kind, dice) = match made {
        Move::Keep(dice) => (0, dice),
        Move::Bank(dice) => (1, dice),
        Move::Spend(Spend::Keep(dice)) => (2, dice),
        Move::Spend(Spend::Bank(dice)) => (3, dice),
        Move::Spend(Spend::Reroll(dice)) => (4, dice),
        Move::Spend(Spend::Turn(dice)) => (5, dice),
        _ => return Some(WITH_DICE + WITHOUT_DICE.iter().position(|&other| other == made)?),
    };
    let faces = places(roll);
    let mask = match dice.slots() {
        Some(_) => slots::filled(dice).into_iter().map(|slot| 1 << slot).sum(),
        None => dice.faces().try_fold(0, |mask: usize, face| {
            let is_free = |&at: &usize| faces[at] == face && mask & 1 << at == 0;
            Some(mask | 1 << (0..PLACES).find(is_free)?)
        })?,
    };
    Some(kind * MASKS + mask)
}

/// The option that a legal move is, and the winning chance that it gives up.
pub fn regret<'a>(
    position: &Position,
    advice: &'a Advice,
    made: Move,
) -> Result<(&'a Choice, f64)> {
    let choice = position.choice_of(advice, made);
    let choice = choice.ok_or_else(|| format!("`{made}` is not one of the choices here"))?;
    Ok((choice, cost(advice, choice).max(0.0)))
}
