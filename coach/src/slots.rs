//! Dice that are in slots, and the same as a screen has them: side by side, with no gaps.

use serde::Serialize;
use setaside_solver::{Dice, Error, Kit, Position, Stage};

use crate::words;

/// One of a player's own dice.
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct SlotView {
    /// From 1.
    pub number: usize,
    pub name: String,
    /// The face that is a joker.
    pub joker: Option<u8>,
    /// The faces that it cannot roll.
    pub never: Vec<u8>,
}

/// The dice in `slots`, unless they are all ordinary and need no names.
pub fn views(kit: Option<&Kit>, slots: &[usize]) -> Vec<SlotView> {
    let kit = kit.filter(|kit| kit.dice() != Kit::default().dice());
    let view = |&slot: &usize| {
        let die = kit?.dice().get(slot)?;
        Some(SlotView {
            number: slot + 1,
            name: words::die(die).to_owned(),
            joker: die.joker_face(),
            never: (1..=6).filter(|&face| die.chances()[usize::from(face) - 1] == 0.0).collect(),
        })
    };
    slots.iter().filter_map(view).collect()
}

/// The die at `place` in the roll that is due or on the table, if it has a name.
pub fn due(position: &Position, place: usize) -> Option<SlotView> {
    views(position.kit(), &[*in_play(position)?.get(place)?]).pop()
}

/// As in `Weighted, 5 × Pie`, unless the dice are all ordinary.
pub fn names(kit: &Kit) -> Option<String> {
    let dice = views(Some(kit), &Vec::from_iter(0..kit.dice().len()));
    let count = |name: &str, dice: &[SlotView]| dice.iter().filter(|die| die.name == name).count();
    let firsts = dice.iter().filter(|die| count(&die.name, &dice[..die.number]) == 1);
    let names = firsts.map(|SlotView { name, .. }| match count(name, &dice) {
        1 => name.clone(),
        count => format!("{count} × {name}"),
    });
    (!dice.is_empty()).then(|| Vec::from_iter(names).join(", "))
}

/// The slots that hold a die, from 0.
pub fn filled(dice: Dice) -> Vec<usize> {
    let faces = dice.slots().into_iter().flatten().enumerate();
    faces.filter(|&(_, face)| face > 0).map(|(slot, _)| slot).collect()
}

/// The faces in the order of their slots, or else in ascending order.
pub fn in_order(dice: Dice) -> Vec<u8> {
    match dice.slots() {
        Some(slots) => slots.into_iter().filter(|&face| face > 0).collect(),
        None => dice.faces().collect(),
    }
}

/// The same for programs, which get a joker as the face that it replaces.
pub fn faces_rolled(dice: Dice, kit: Option<&Kit>) -> Vec<u8> {
    let mut faces = in_order(dice);
    for (face, slot) in faces.iter_mut().zip(filled(dice)).filter(|(face, _)| **face == Dice::JOKER)
    {
        *face = kit.and_then(|kit| kit.dice()[slot].joker_face()).unwrap_or(*face);
    }
    faces
}

/// The slots that show a joker, from 1.
pub fn jokers(dice: Dice) -> Vec<usize> {
    let faces = (1..).zip(dice.slots().into_iter().flatten());
    faces.filter(|&(_, face)| face == Dice::JOKER).map(|(slot, _)| slot).collect()
}

/// The slots of the roll that is due or on the table, from 0, if the dice are in slots.
pub fn in_play(position: &Position) -> Option<Vec<usize>> {
    match position.stage() {
        Stage::Choose(roll) => roll.slots().map(|_| filled(roll)),
        _ => position.slots_to_roll(),
    }
}

/// Where the dice of `part` lie among those of `roll`, if they are in slots.
pub fn places(part: Dice, roll: Dice) -> Option<Vec<usize>> {
    let (all, part) = (roll.slots().map(|_| filled(roll))?, filled(part));
    Some((0..all.len()).filter(|&place| part.contains(&all[place])).collect())
}

/// A roll for `position`, from its faces in the order of their slots.
pub fn rolled(position: &Position, faces: &[u8]) -> Result<Dice, Error> {
    match in_play(position).filter(|slots| slots.len() == faces.len()) {
        Some(slots) => spread(faces, &slots),
        None => Dice::from_faces(faces.iter().copied()),
    }
}

/// Puts `faces` into `slots`, in order.
pub fn spread(faces: &[u8], slots: &[usize]) -> Result<Dice, Error> {
    let face = |slot| {
        slots.iter().zip(faces).find(|&(&filled, _)| filled == slot).map_or(0, |(_, &face)| face)
    };
    Dice::from_slots((0..=slots.iter().copied().max().unwrap_or(0).min(6)).map(face))
}
