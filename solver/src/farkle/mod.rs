//! Farkle: the referee, one turn, and the tables built from them.

pub(crate) mod advise;
mod kernel;
pub(crate) mod rules;
mod ruleset;
pub(crate) mod solve;
pub(crate) mod state;
pub(crate) mod turn;

use std::sync::Arc;

use crate::{Dice, Error, Kit, Objective};
use rules::{
    badge::Power,
    referee::{Board, Referee},
    scoring::Scoring,
    settings::Settings,
    shortcuts::Shortcut,
};
use turn::{cup::Cup, keeps::Keep, points::PointsTurns, slots::Slots};

/// A playable set of Farkle rules, with all that follows from them alone.
pub(crate) struct Farkle {
    pub settings: Settings,
    pub referee: Referee,
    /// The same for one player, who plays for points.
    alone: Referee,
    /// That of fair dice and no badge.
    scoring: Scoring,
    /// The two players' own, if the rules name any.
    pub kits: Option<[Kit; 2]>,
    /// By side. Without kits they are one and the same, and serve any number of players.
    throwers: [Thrower; 2],
}

/// One side's dice.
#[derive(Clone)]
pub(crate) struct Thrower {
    pub slots: Slots,
    pub for_win: Arc<Cup>,
    /// The same but for the rolls that win outright, which play no part there.
    pub for_points: Arc<Cup>,
    pub points_turns: Arc<PointsTurns>,
    /// Empty for fair dice and no badge. The order and the names of the dice do not change it.
    meaning: Vec<i32>,
}

impl Farkle {
    pub fn new(settings: Settings) -> Result<Self, Error> {
        Self::sharing(settings, None)
    }

    /// The same game between other kits.
    pub fn between(&self, first: &Kit, second: &Kit) -> Result<Self, Error> {
        let [first_dice, second_dice] =
            [first, second].map(|kit| crate::Die::list_text(kit.dice()));
        let [first_badge, second_badge] = [first, second].map(Kit::badge_text);
        Self::sharing(
            Settings {
                first_dice,
                second_dice,
                first_badge,
                second_badge,
                ..self.settings.clone()
            },
            Some(self),
        )
    }

    /// Takes over what it can from a game that is `known`, and differs only in its kits.
    fn sharing(settings: Settings, known: Option<&Self>) -> Result<Self, Error> {
        settings.check()?;
        let (scoring, kits) = (Scoring::new(&settings), settings.kits()?);
        let both = kits.clone().unwrap_or_default();
        let outfits = [[0, 1], [1, 0]]
            .map(|[own, other]| Outfit::new(&settings, &scoring, &both[own], &both[other]));
        let keeps = Vec::from_iter(outfits.iter().flat_map(|outfit| outfit.scoring.all_points()));
        let referee = Referee::new(&settings, &keeps, kits.as_ref())?;
        let [first, second] = outfits;
        let known = known.filter(|known| known.referee.points(1) == referee.points(1));
        let thrower = |side, outfit: Outfit, first: Option<&Thrower>| {
            let mut built = first.into_iter().chain(known.iter().flat_map(|known| &known.throwers));
            match built.find(|built| built.meaning == outfit.meaning()) {
                Some(built) => Ok(Thrower { slots: outfit.slots, ..built.clone() }),
                None => {
                    outfit.into_thrower(&referee).map_err(|error| blame(error, kits.as_ref(), side))
                }
            }
        };
        let first = thrower(0, first, None)?;
        let second = thrower(1, second, Some(&first))?;
        Ok(Self {
            settings,
            alone: referee.alone(),
            referee,
            scoring,
            kits,
            throwers: [first, second],
        })
    }

    pub fn referee_for(&self, objective: Objective) -> &Referee {
        if objective == Objective::Win { &self.referee } else { &self.alone }
    }

    pub fn thrower(&self, side: usize) -> &Thrower {
        &self.throwers[side]
    }

    /// The mover's dice: for the win, or for points.
    pub fn cup(&self, board: &Board) -> &Cup {
        let thrower = self.thrower(board.side());
        if board.is_for_points() { &thrower.for_points } else { &thrower.for_win }
    }

    /// The first player's dice, which without kits are everyone's.
    pub fn common_cup(&self) -> &Cup {
        &self.throwers[0].for_win
    }

    pub fn cups(&self) -> [&Cup; 2] {
        self.throwers.each_ref().map(|thrower| &*thrower.for_win)
    }

    /// Whether the two sides' dice or badges differ in play.
    pub fn sides_differ(&self) -> bool {
        self.throwers[0].meaning != self.throwers[1].meaning
    }

    /// Whether a table lists the second side first, so that one table serves either order.
    pub fn are_sides_swapped(&self) -> bool {
        let is_order_free = [Shortcut::SeatsAreAlike, Shortcut::EndsAtTarget]
            .into_iter()
            .all(|shortcut| self.referee.shortcuts.holds(shortcut));
        is_order_free && self.throwers[1].meaning < self.throwers[0].meaning
    }

    /// `roll` as the mover's dice show it, if they can: in slots where there are kits.
    pub fn placed(&self, side: usize, roll: Dice) -> Result<Dice, Error> {
        match &self.kits {
            Some(kits) => kits[side].placed(roll, self.referee.full, self.referee.worn(side).power),
            None => roll.ordinary(),
        }
    }

    /// The mover's keeps from a [placed](Self::placed) roll that does not win outright.
    pub fn keeps(&self, board: &Board, roll: Dice, set: Dice) -> Vec<Keep> {
        self.cup(board).keeper.keeps(&self.thrower(board.side()).slots, roll, set)
    }

    /// Numbers that are equal exactly when two rule sets make the same game. Rules that most games
    /// go without come last, each under a tag of its own, and only where they are on.
    fn meaning(&self) -> Vec<i32> {
        let swapped = usize::from(self.are_sides_swapped());
        let kits = [swapped, 1 - swapped].map(|side| self.throwers[side].meaning.clone());
        let further = self
            .referee
            .further_meaning()
            .into_iter()
            .chain(self.scoring.further_meaning())
            .chain(kits);
        let tagged = (1..).zip(further).filter(|(_, numbers)| !numbers.is_empty());
        let tagged = tagged
            .flat_map(|(tag, numbers)| [-tag, numbers.len() as i32].into_iter().chain(numbers));
        self.referee.meaning().chain(self.scoring.meaning()).chain(tagged).collect()
    }
}

/// A kit as it plays against another.
struct Outfit {
    slots: Slots,
    power: Option<Power>,
    uses: u32,
    scoring: Scoring,
}

impl Outfit {
    fn new(settings: &Settings, fair: &Scoring, own: &Kit, other: &Kit) -> Self {
        let badge = own.badge_against(other);
        let power = badge.map(|badge| badge.power);
        let jokers = own.kinds().iter().filter(|kind| kind.has_joker()).count();
        Self {
            slots: Slots::new(own.kinds(), fair.dice),
            power,
            uses: badge.map_or(0, |badge| badge.uses()),
            scoring: match (jokers, power) {
                (0, None) => fair.clone(),
                _ => Scoring::with_kit(settings, jokers, power),
            },
        }
    }

    fn meaning(&self) -> Vec<i32> {
        let (slots, power) = (self.slots.sorted(), self.power.and_then(Power::meaning));
        let power = power.map(|[kind, size]| [kind, size, self.uses as i32]);
        let dice = slots.kinds[..slots.full].iter().flat_map(|kind| kind.meaning());
        dice.filter(|_| !slots.are_fair()).chain(power.into_iter().flatten()).collect()
    }

    fn into_thrower(self, referee: &Referee) -> Result<Thrower, Error> {
        let (meaning, power) = (self.meaning(), self.power.filter(|_| self.uses > 0));
        let cup = |scoring| Cup::new(referee, scoring, self.slots, power).map(Arc::new);
        let without_wins = self.scoring.without_wins().map(cup).transpose()?;
        let for_win = cup(self.scoring)?;
        let for_points = without_wins.unwrap_or_else(|| for_win.clone());
        for_points.check_bankable()?;
        let points_turns = Arc::new(PointsTurns::new(for_points.clone()));
        Ok(Thrower { slots: self.slots, for_win, for_points, points_turns, meaning })
    }
}

/// Names the dice that make a game unplayable.
fn blame(error: Error, kits: Option<&[Kit; 2]>, side: usize) -> Error {
    let Some(dice) = kits.map(|kits| crate::Die::list_text(kits[side].dice())) else {
        return error;
    };
    match error {
        Error::Unplayable(why) => Error::Unplayable(format!("and with the dice {dice}, {why}")),
        Error::TooLarge(why) => Error::TooLarge(format!("with the dice {dice}, {why}")),
        other => other,
    }
}
