//! Naming some dice of a roll.

use setaside_solver::{Dice, Kit, Objective, Position};

use crate::{slots, terms::GameWords, words};

/// The roll that advice is on, if there is one, and what else its wording depends on.
#[derive(Clone, Copy)]
pub struct Rolled<'a> {
    pub roll: Option<Dice>,
    pub kit: Option<&'a Kit>,
    pub terms: &'static GameWords,
    /// Whether the scores are chips, which the players pay to one another.
    pub is_for_chips: bool,
    /// Whether each die's name is on show already.
    pub is_drawn: bool,
}

impl<'a> Rolled<'a> {
    pub fn of(position: &'a Position) -> Self {
        Self {
            roll: position.stage().roll(),
            kit: position.kit(),
            terms: GameWords::of(position.rules()),
            is_for_chips: position.objective() == Objective::Win && position.rules().has_chips(),
            is_drawn: false,
        }
    }

    /// The kit, if it matters which die is which.
    pub fn mixed_kit(self) -> Option<&'a Kit> {
        self.kit.filter(|kit| !kit.has_one_kind())
    }

    /// As in `both 1s`, or with dice that differ, `the 1s in slots 2 and 3 (Pie, Lucky)`.
    pub fn name(self, dice: Dice) -> String {
        let roll = self.roll.unwrap_or_default();
        let (Some(kit), Some(faces)) = (self.mixed_kit().filter(|_| dice != roll), dice.slots())
        else {
            return words::kept(dice, roll);
        };
        let mut left = slots::filled(roll);
        left.retain(|&slot| faces[slot] == 0);
        if let ([slot], 4.., Some(rolled)) = (&left[..], dice.len(), roll.slots()) {
            let but = slots::spread(&[rolled[*slot]], &left).unwrap_or_default();
            return format!("all but {}", self.name(but));
        }
        let groups = (1..=Dice::JOKER).filter(|face| faces.contains(face)).map(|face| {
            let slots =
                Vec::from_iter(slots::filled(dice).into_iter().filter(|&slot| faces[slot] == face));
            let mut names = Vec::from_iter(slots.iter().map(|&slot| words::die(&kit.dice()[slot])));
            if names.iter().all(|&name| name == names[0]) {
                names.truncate(1);
            }
            let (all, face) = (slots.len() == words::showing(roll, face), words::face(face));
            let faces = format!("the {face}{}", words::plural(slots.len()));
            match self.is_drawn {
                true if all => faces,
                true => format!("{faces} in {}", words::slots(&slots)),
                false => format!("{faces} in {} ({})", words::slots(&slots), names.join(", ")),
            }
        });
        words::list(groups, "and")
    }
}
