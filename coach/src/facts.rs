//! What a program says of a position, and is told of one, in the packages for other languages.

use serde::de::value::MapDeserializer;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use setaside_solver::{Error, Event, Exactness, Fact, Position, Rules, Score, Setup, Stage};

use crate::advice::{Naming, Question};
use crate::rules::explain;
use crate::slots;

/// The facts of a position, named as the flags of `keep` and `odds` are. Lists start with the mover.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct Facts {
    /// Scores, chips or lives. With them the advice is for the win, and without them for points.
    pub scores: Vec<i32>,
    /// Farkle: the points set aside in this turn, before the roll.
    pub turn: Option<i32>,
    /// Par: the dice set aside before the roll, as in "66". With `add_on`: the open set.
    pub kept: Option<String>,
    /// With `most_rolls`: the rolls that are allowed after this one.
    pub rolls_left: Option<u32>,
    /// Farkles in a row.
    pub farkles: Vec<u32>,
    /// Who has made the opening. The default is those with a score above 0.
    pub on_board: Vec<bool>,
    /// Everyone's turns left in the game, this one included.
    pub turns_left: Option<u32>,
    /// The mover's place in the round, from 1: for `equal_turns`, and to say whose dice are rolled.
    pub seat: Option<usize>,
    /// High Stakes: the dice on offer.
    pub offer: Option<usize>,
    /// With piggyback, the points of that offer.
    pub offer_points: Option<i32>,
    /// The uses that each badge has left.
    pub badge_uses: Vec<u32>,
    /// Whether the badge has changed this roll already.
    pub badge_used: bool,
}

/// Why facts cannot be read, without Rust's names for things.
#[derive(Debug, thiserror::Error)]
pub enum Misread {
    #[error("{0} is out of range")]
    OutOfRange(String),
    /// An unknown name, or a value of the wrong type.
    #[error("{0}")]
    WrongKind(String),
}

impl Facts {
    /// Reads each name with its value. A null is a fact that is not given.
    pub fn read(said: &[(&str, Value)]) -> Result<Self, Misread> {
        let read = |said: &[(&str, Value)]| -> Result<Self, serde_json::Error> {
            let given = said.iter().filter(|(_, value)| !value.is_null());
            Self::deserialize(MapDeserializer::new(given.map(|(name, value)| (*name, value))))
        };
        read(said).map_err(|error| {
            // The error does not say which fact has the fault, so each is read alone.
            let name = said.chunks(1).find(|one| read(one).is_err()).map_or("", |one| one[0].0);
            let counts = ["u32", "usize"].map(|name| (name, "a whole number from 0"));
            let words = [("unknown field", "unknown keyword"), ("i32", "a whole number")];
            let reword = |text: String, &(from, to): &(&str, &str)| text.replace(from, to);
            let worded = words.iter().chain(&counts).fold(error.to_string(), reword);
            match worded.split_once(": ") {
                Some(("invalid value", _)) => Misread::OutOfRange(name.into()),
                Some(("invalid type", rest)) => Misread::WrongKind(format!("{name}: got {rest}")),
                _ => Misread::WrongKind(worded),
            }
        })
    }

    /// The position with any `roll` on the table, or why there is none, with the fact at fault.
    pub fn question(self, rules: &Rules, roll: Option<&str>) -> Result<Question, String> {
        let kept = self.kept.map(|kept| kept.parse()).transpose();
        let said = Setup {
            scores: self.scores.into_iter().map(Score::new).collect(),
            turn_total: self.turn.map(Score::new),
            kept: kept.map_err(|error: Error| format!("kept: {error}"))?,
            rolls_left: self.rolls_left,
            farkles: self.farkles,
            on_board: self.on_board,
            turns_left: self.turns_left,
            seat: self.seat,
            offer_dice: self.offer,
            offer_points: self.offer_points.map(Score::new),
            badge_uses: self.badge_uses,
            is_badge_used: self.badge_used,
            ..Setup::new()
        };
        let refused = |said: &Setup, error: Error| match said.at_fault(rules) {
            Some(fact) => format!("{} ({})", explain(&error), FieldNames.name(fact)),
            None => explain(&error),
        };
        let before = said.check(rules).map_err(|error| refused(&said, error))?;
        let Some(roll) = roll else { return Ok(Question { position: before, said }) };
        let roll = before.read_roll(roll).map_err(|error| explain(&error))?;
        let said = Setup { roll: Some(roll), ..said };
        Ok(Question {
            position: before.with_roll(roll).map_err(|error| refused(&said, error))?,
            said,
        })
    }
}

/// What the flag of this name asks for. Any other word is no flag.
pub fn exactness(flag: Option<&str>) -> Exactness {
    match flag {
        Some("exact") => Exactness::Exact,
        Some("quick") => Exactness::Quick,
        Some("estimate") => Exactness::Estimate,
        _ => Exactness::IfShort,
    }
}

/// Names facts by their fields in [`Facts`].
pub struct FieldNames;

impl Naming for FieldNames {
    fn name(&self, fact: Fact) -> &'static str {
        match fact {
            Fact::Farkles => "farkles",
            Fact::OnBoard => "on_board",
            Fact::TurnsLeft => "turns_left",
            Fact::TurnTotal => "turn",
            Fact::Seat => "seat",
            Fact::Kept => "kept",
            Fact::RollsLeft => "rolls_left",
            Fact::Offer => "offer",
            Fact::OfferPoints => "offer_points",
            Fact::BadgeUses => "badge_uses",
            Fact::BadgeUsed => "badge_used",
            _ => "scores",
        }
    }
}

/// What a position is waiting for.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Awaited {
    Roll,
    Choice,
    Offer,
    Hit,
    DiceLeft,
    Nothing,
}

/// The turn so far. `play --json` holds these fields too.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct TurnJson {
    pub awaits: Awaited,
    /// How many dice are to be rolled, or are on offer.
    pub dice: Option<usize>,
    /// The dice to choose from.
    pub roll: Option<Vec<u8>>,
    /// With loaded dice or badges, the slots of that roll or of the dice to be rolled, from 1.
    pub slots: Option<Vec<usize>>,
    /// The slots of that roll that show a joker.
    pub jokers: Option<Vec<usize>>,
    /// In a last round, the turn that would take the lead.
    pub points_needed: Option<i32>,
    pub round: Option<u32>,
    pub turn_total: i32,
}

impl TurnJson {
    pub fn new(position: &Position) -> Self {
        let (awaits, dice) = match position.stage() {
            Stage::Offer { dice, .. } => (Awaited::Offer, Some(dice)),
            Stage::Roll(dice) => (Awaited::Roll, Some(dice)),
            Stage::Choose(_) => (Awaited::Choice, None),
            Stage::Hit { dice, .. } => (Awaited::Hit, Some(dice)),
            _ => (Awaited::Nothing, None),
        };
        let roll = position.stage().roll();
        Self {
            awaits,
            dice,
            roll: roll.map(|roll| slots::faces_rolled(roll, position.kit())),
            slots: slots::in_play(position).map(|slots| slots.iter().map(|at| at + 1).collect()),
            jokers: roll.map(slots::jokers).filter(|jokers| !jokers.is_empty()),
            points_needed: position.points_needed().map(Score::get),
            round: position.round().map(|(round, _)| round),
            turn_total: position.turn_total().get(),
        }
    }
}

/// All that can be read of a position. Lists start with the mover.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct PositionJson {
    #[serde(flatten)]
    pub turn: TurnJson,
    /// The total that the dice on offer start at.
    pub offer_points: Option<i32>,
    /// In Par, the face that scores in the roll for the hit number.
    pub hit: Option<u8>,
    /// In a run of rolls for the hit number, what its hits are worth so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_family = "wasm", tsify(optional))]
    pub hit_points: Option<i32>,
    /// In Par, the dice set aside. With `add_on`, the open set.
    pub kept: Vec<u8>,
    /// With `most_rolls`: the rolls that are allowed after this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_family = "wasm", tsify(optional))]
    pub rolls_left: Option<u32>,
    /// By rounds, or in a last round: everyone's turns left, this one included.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_family = "wasm", tsify(optional))]
    pub turns_left: Option<u32>,
    /// Points, chips or lives.
    pub scores: Vec<i32>,
    pub farkles: Vec<u32>,
    pub on_board: Vec<bool>,
    pub badge_uses: Vec<u32>,
    /// Each player's share of the win, once the game is over.
    pub outcome: Option<Vec<f64>>,
}

impl PositionJson {
    pub fn new(position: &Position) -> Self {
        let (standings, stage, setup) = (position.standings(), position.stage(), position.setup());
        Self {
            turn: TurnJson::new(position),
            offer_points: if let Stage::Offer { points, .. } = stage {
                Some(points.get())
            } else {
                None
            },
            hit: if let Stage::Hit { number, .. } = stage { Some(number) } else { None },
            hit_points: setup
                .turn_total
                .filter(|_| matches!(stage, Stage::Hit { .. }))
                .map(Score::get),
            kept: setup.kept.unwrap_or_default().faces().collect(),
            rolls_left: position.rolls_left(),
            turns_left: setup.turns_left.filter(|_| stage != Stage::Over),
            scores: standings.iter().map(|standing| standing.score.get()).collect(),
            farkles: standings.iter().map(|standing| standing.farkles).collect(),
            on_board: standings.iter().map(|standing| standing.is_on_board).collect(),
            badge_uses: standings.iter().map(|standing| standing.badge_uses).collect(),
            outcome: position.outcome(),
        }
    }

    /// The same with its lists in the starting order, where the mover started at `mover`, from 0.
    pub fn in_starting_order(mut self, mover: usize) -> Self {
        self.scores.rotate_right(mover);
        self.farkles.rotate_right(mover);
        self.on_board.rotate_right(mover);
        self.badge_uses.rotate_right(mover);
        self.outcome.iter_mut().for_each(|shares| shares.rotate_right(mover));
        self
    }
}

/// What a move caused, in a word.
pub fn event_word(event: Event) -> Option<&'static str> {
    Some(match event {
        Event::HotDice => "hot_dice",
        Event::Farkled(_) => "farkle",
        Event::Penalty(_) => "penalty",
        Event::Banked(_) => "bank",
        Event::Overshot(_) => "overshoot",
        Event::Opened => "opening",
        Event::Gift { .. } => "gift",
        Event::LastRound => "last_round",
        Event::Out(_) => "out",
        Event::WonOutright => "outright_win",
        Event::TurnEnded => "turn_ended",
        _ => return None,
    })
}
