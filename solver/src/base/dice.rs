//! A roll, or the part of one that is set aside.

use std::{fmt, iter, str::FromStr};

use super::slots::SlotSet;
use crate::Error;

/// The most dice that either game uses.
pub(crate) const MAX_DICE: usize = 6;

/// The entries in a row that has one for each number of dice in hand. Entry 0 is spare.
pub(crate) const WIDTH: usize = MAX_DICE + 1;

pub(crate) type ByDice<T> = [T; WIDTH];

/// The top bit of each face's count, which a subtraction borrows from when it runs short.
const GUARDS: u32 = 0x888_8888;

/// Up to six dice, in no order. Parses from `115234`, `1 1 5 2 3 4` or `1,1,5,2,3,4`.
///
/// Where a player's dice differ, it matters which die shows what. Such dice are
/// [in slots](Dice::in_slots), and display as `1.4.J5`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "String", try_from = "String"))]
pub struct Dice {
    /// Four bits a face, the 1s lowest and the jokers highest.
    counts: u32,
    /// Four bits a slot, for its face. All are 0 in dice that have no order.
    slots: u32,
}

impl Dice {
    /// The face that stands for a joker.
    pub const JOKER: u8 = 7;

    /// The dice that show these faces.
    ///
    /// # Errors
    /// A face is not 1 to 6, or there are more than six.
    pub fn from_faces(faces: impl IntoIterator<Item = u8>) -> Result<Self, Error> {
        faces.into_iter().try_fold(Self::default(), |dice, face| {
            if !(1..=6).contains(&face) {
                Err(Error::Dice(format!("a die shows 1 to 6, not {face}")))
            } else if dice.len() == MAX_DICE {
                Err(Error::Dice("there are more than six dice".into()))
            } else {
                Ok(dice.with(Self::alike(face, 1)))
            }
        })
    }

    /// Reads a character for each slot: a face, `J` for a joker, or `.` for a die that is aside.
    ///
    /// # Errors
    /// There is another character, or there are more than six.
    pub fn in_slots(text: &str) -> Result<Self, Error> {
        let letters = text.replace('…', "...");
        let faces = letters.chars().filter(|&letter| !is_separator(letter)).map(|letter| match letter {
            '.' => Ok(0),
            'J' | 'j' => Ok(Self::JOKER),
            '1'..='6' => Ok(letter as u8 - b'0'),
            _ => Err(Error::Dice(format!(
                "a slot holds 1 to 6, J for a joker or a dot for a die that is aside, not {letter:?}"
            ))),
        });
        Self::from_slots(faces.collect::<Result<Vec<u8>, Error>>()?)
    }

    /// The dice with these faces in their slots, where 0 is a die that is aside.
    ///
    /// # Errors
    /// A face is past [`Dice::JOKER`], or there are more than six.
    pub fn from_slots(faces: impl IntoIterator<Item = u8>) -> Result<Self, Error> {
        faces.into_iter().enumerate().try_fold(Self::default(), |dice, (slot, face)| match face {
            _ if slot == MAX_DICE => Err(Error::Dice("there are more than six dice".into())),
            0..=Self::JOKER => Ok(dice.with(Self::in_slot(slot, face))),
            _ => Err(Error::Dice(format!("a die shows 1 to 6, not {face}"))),
        })
    }

    /// The face in each slot, with 0 for none, unless the dice have no order.
    pub fn slots(self) -> Option<[u8; MAX_DICE]> {
        (self.slots != 0).then(|| std::array::from_fn(|slot| self.face_in(slot)))
    }

    /// The same faces in no order.
    #[must_use]
    pub fn unordered(self) -> Self {
        Self { slots: 0, ..self }
    }

    /// The same, for a player with ordinary dice.
    pub(crate) fn ordinary(self) -> Result<Self, Error> {
        match self.count(Self::JOKER) {
            0 => Ok(self.unordered()),
            _ => Err(Error::Dice("these dice have no joker".into())),
        }
    }

    /// How many dice there are.
    pub fn len(self) -> usize {
        // The product's seventh digit is the sum of all seven, and no sum is large enough to carry.
        (self.counts.wrapping_mul(0x111_1111) >> 24 & 0xf) as usize
    }

    /// Whether there are no dice.
    pub fn is_empty(self) -> bool {
        self.counts == 0
    }

    /// The faces, in ascending order.
    pub fn faces(self) -> impl Iterator<Item = u8> {
        (1..=Self::JOKER).flat_map(move |face| iter::repeat_n(face, self.count(face)))
    }

    pub(crate) fn alike(face: u8, count: usize) -> Self {
        Self { counts: (count as u32) << (4 * (face - 1)), slots: 0 }
    }

    /// One die in a slot, or none if `face` is 0.
    pub(crate) fn in_slot(slot: usize, face: u8) -> Self {
        Self { counts: 1 << (4 * face) >> 4, slots: u32::from(face) << (4 * slot) }
    }

    pub(crate) fn face_in(self, slot: usize) -> u8 {
        (self.slots >> (4 * slot) & 0xf) as u8
    }

    /// The slots whose faces `are_wanted`.
    pub(crate) fn slots_where(self, are_wanted: impl Fn(u8) -> bool) -> SlotSet {
        let is_in = |&slot: &usize| self.face_in(slot) > 0 && are_wanted(self.face_in(slot));
        (0..MAX_DICE).filter(is_in).collect()
    }

    pub(crate) fn filled(self) -> SlotSet {
        self.slots_where(|_| true)
    }

    /// The dice in these slots.
    pub(crate) fn only(self, slots: SlotSet) -> Self {
        slots
            .iter()
            .fold(Self::default(), |dice, slot| dice.with(Self::in_slot(slot, self.face_in(slot))))
    }

    pub(crate) fn count(self, face: u8) -> usize {
        (self.counts >> (4 * (face - 1)) & 0xf) as usize
    }

    /// Both sets together, which must be six dice at most.
    pub(crate) fn with(self, other: Self) -> Self {
        Self { counts: self.counts + other.counts, slots: self.slots | other.slots }
    }

    /// What is left when a `part` of these dice is taken.
    pub(crate) fn without(self, part: Self) -> Self {
        Self { counts: self.counts - part.counts, slots: self.slots & !part.slots }
    }

    /// A number that no other dice have, for sorting and naming.
    pub(crate) fn order(self) -> u32 {
        self.counts
    }

    pub(crate) fn contains(self, part: Self) -> bool {
        ((self.counts | GUARDS) - part.counts) & GUARDS == GUARDS
    }

    /// The dice that are in both.
    pub(crate) fn shared_with(self, other: Self) -> Self {
        let alike = |face| Self::alike(face, self.count(face).min(other.count(face)));
        (1..=6).map(alike).fold(Self::default(), Self::with)
    }

    /// Every distinct way to take at least one of these dice.
    pub(crate) fn parts(self) -> impl Iterator<Item = Self> {
        // Count upwards, with each face as a digit that runs from none to all that show it.
        let next = move |part: &Self| {
            let face = (1..=Self::JOKER).find(|&face| part.count(face) < self.count(face))?;
            let higher = part.counts >> (4 * (face - 1)) << (4 * (face - 1));
            Some(Self { counts: higher, slots: 0 }.with(Self::alike(face, 1)))
        };
        iter::successors(Some(Self::default()), next).skip(1)
    }

    /// Every distinct roll of `count` dice, with the number of ways to roll it.
    pub(crate) fn rolls(count: usize) -> Vec<(Self, u32)> {
        fn extend(dice: Dice, ways: u32, face: u8, left: usize, rolls: &mut Vec<(Dice, u32)>) {
            if face == 6 {
                return rolls.push((dice.with(Dice::alike(6, left)), ways));
            }
            let mut ways = ways;
            for count in 0..=left {
                extend(dice.with(Dice::alike(face, count)), ways, face + 1, left - count, rolls);
                ways = ways * (left - count) as u32 / (count + 1) as u32;
            }
        }
        let mut rolls = Vec::new();
        extend(Self::default(), 1, 1, count, &mut rolls);
        rolls
    }
}

pub(crate) fn is_separator(letter: char) -> bool {
    letter == ',' || letter.is_whitespace()
}

impl FromStr for Dice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let faces = text
            .chars()
            .filter(|&letter| !is_separator(letter))
            .map(|letter| match letter.to_digit(10) {
                Some(digit) => Ok(digit as u8),
                None => Err(Error::Dice(format!("a die shows 1 to 6, not {letter:?}"))),
            })
            .collect::<Result<Vec<u8>, Error>>()?;
        Self::from_faces(faces)
    }
}

/// Dice in slots end in a slash, which tells six of them from six in no order.
impl From<Dice> for String {
    fn from(dice: Dice) -> Self {
        format!("{dice}{}", if dice.slots == 0 { "" } else { "/" })
    }
}

impl TryFrom<String> for Dice {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.strip_suffix('/').map_or_else(|| text.parse(), Self::in_slots)
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |face: u8| char::from(b".123456J"[usize::from(face)]);
        let mut text = arrayvec::ArrayString::<MAX_DICE>::new();
        match self.slots() {
            Some(slots) => slots.into_iter().for_each(|face| text.push(letter(face))),
            None => self.faces().take(MAX_DICE).for_each(|face| text.push(letter(face))),
        }
        f.pad(&text)
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Dice({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ways_add_up_to_every_ordered_roll() {
        for (count, distinct) in [(1, 6), (2, 21), (3, 56), (4, 126), (5, 252), (6, 462)] {
            let rolls = Dice::rolls(count);
            assert_eq!(rolls.len(), distinct);
            assert!(rolls.iter().all(|(roll, _)| roll.len() == count));
            assert_eq!(rolls.iter().map(|(_, ways)| ways).sum::<u32>(), 6u32.pow(count as u32));
        }
    }

    #[test]
    fn every_spelling_gives_the_same_dice() {
        for text in ["115234", "1 1 5 2 3 4", "4,3,2, 5,1,1"] {
            assert_eq!(text.parse::<Dice>().unwrap().to_string(), "112345");
        }
    }

    #[test]
    fn dice_in_slots_keep_their_order() {
        let dice = Dice::in_slots("5. j 1,.1").unwrap();
        assert_eq!((dice.to_string(), dice.len()), ("5.J1.1".into(), 4));
        assert_eq!(dice.unordered().to_string(), "115J");
        assert_ne!(dice, Dice::in_slots("1.J1.5").unwrap());
    }

    #[test]
    fn impossible_dice_are_refused() {
        for (text, cause) in [("17", "not 7"), ("0", "not 0"), ("1x", "'x'"), ("1111111", "six")] {
            assert!(text.parse::<Dice>().unwrap_err().to_string().contains(cause));
        }
    }
}
