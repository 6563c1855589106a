//! A moment in a game, as a player describes it.

use crate::{Dice, Error, MAX_PLAYERS, Objective, Score, base::error::refuse};

/// Something that a [`Setup`] can say of a game. [`Setup::missing`] names one that it must say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Fact {
    /// [`Setup::scores`].
    Scores,
    /// [`Setup::farkles`].
    Farkles,
    /// [`Setup::on_board`].
    OnBoard,
    /// [`Setup::turns_left`].
    TurnsLeft,
    /// [`Setup::turn_total`].
    TurnTotal,
    /// [`Setup::kept`].
    Kept,
    /// [`Setup::offer_dice`].
    Offer,
    /// [`Setup::offer_points`].
    OfferPoints,
    /// [`Setup::seat`].
    Seat,
    /// [`Setup::badge_uses`].
    BadgeUses,
    /// [`Setup::is_badge_used`].
    BadgeUsed,
    /// [`Setup::rolls_left`].
    RollsLeft,
}

/// Why a setup is refused, and the fact that would mend it, if one would.
pub(crate) struct Refusal {
    pub error: Error,
    pub fact: Option<Fact>,
    /// Whether that fact was given, with a value that it cannot have.
    pub is_given: bool,
}

impl Fact {
    /// Refuses a setup for want of this fact.
    pub(crate) fn ask<T>(self, why: impl Into<String>) -> Result<T, Refusal> {
        Err(Refusal { error: Error::Position(why.into()), fact: Some(self), is_given: false })
    }

    /// Makes `error` a refusal that another value of this fact would lift.
    pub(crate) fn blame(self, error: Error) -> Refusal {
        Refusal { error, fact: Some(self), is_given: true }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        refusal.error
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { error, fact: None, is_given: false }
    }
}

/// A moment in a game, unchecked: what a player says of it, or what
/// [`Position::setup`](crate::Position::setup) reads out. Lists start with the mover and go on in
/// turn order. A field that is empty takes its default.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[must_use]
pub struct Setup {
    /// The default is the win if there are scores, and else points.
    pub objective: Option<Objective>,
    /// The banked scores, or the chips. Play for points has at most the mover's.
    pub scores: Vec<Score>,
    /// In Farkle, each player's farkles in a row. The default is none.
    pub farkles: Vec<u32>,
    /// In Farkle, who has made the opening. The default is yes for a score above 0, and yes
    /// without scores.
    pub on_board: Vec<bool>,
    /// The uses that each player's badge has left. The default is those that it starts with.
    pub badge_uses: Vec<u32>,
    /// Under `tie = "first"`, the seats, from 0, that came to a score which another had before them.
    pub tied_later: Vec<usize>,
    /// The turns left in the whole game, this one included.
    pub turns_left: Option<u32>,
    /// The mover's place in the round, from 1. With `equal_turns` it must be given. With loaded
    /// dice or badges it says whose they are, and the default is 1.
    pub seat: Option<usize>,
    /// Under High Stakes, the dice on offer as the turn starts.
    pub offer_dice: Option<usize>,
    /// With piggyback, the points of that offer.
    pub offer_points: Option<Score>,
    /// In Farkle, the points set aside in this turn. A roll of less than a full hand needs it.
    pub turn_total: Option<Score>,
    /// In Par, the dice set aside in this turn. In Farkle with `add_on`, the set that is open.
    pub kept: Option<Dice>,
    /// Under `most_rolls`, the rolls that are allowed after this one. A turn total above 0 needs it.
    pub rolls_left: Option<u32>,
    /// In Farkle, how many dice are to be rolled. The default is a full hand or, where the turn's
    /// total is given, any number.
    pub to_roll: Option<usize>,
    /// Which of the mover's own dice those are, by their slots from 0.
    pub slots: Vec<usize>,
    /// Whether a badge has changed this roll, which can take no second use.
    pub is_badge_used: bool,
    /// While a badge rolls some dice again, the others.
    pub staying: Option<Dice>,
    /// The roll, if it has been made and awaits the mover's choice.
    pub roll: Option<Dice>,
}

/// Each of these sets the field of its name.
#[allow(missing_docs, reason = "the fields have the docs")]
impl Setup {
    /// A fresh turn, played for points.
    pub fn new() -> Self {
        Self::default()
    }

    pub fn scores(self, scores: impl IntoIterator<Item = Score>) -> Self {
        Self { scores: Vec::from_iter(scores), ..self }
    }

    pub fn farkles(self, farkles: impl IntoIterator<Item = u32>) -> Self {
        Self { farkles: Vec::from_iter(farkles), ..self }
    }

    pub fn on_board(self, on_board: impl IntoIterator<Item = bool>) -> Self {
        Self { on_board: Vec::from_iter(on_board), ..self }
    }

    pub fn badge_uses(self, uses: impl IntoIterator<Item = u32>) -> Self {
        Self { badge_uses: Vec::from_iter(uses), ..self }
    }

    pub fn turns_left(self, turns: u32) -> Self {
        Self { turns_left: Some(turns), ..self }
    }

    pub fn seat(self, seat: usize) -> Self {
        Self { seat: Some(seat), ..self }
    }

    pub fn offer(self, dice: usize, points: Option<Score>) -> Self {
        Self { offer_dice: Some(dice), offer_points: points, ..self }
    }

    pub fn turn_total(self, total: Score) -> Self {
        Self { turn_total: Some(total), ..self }
    }

    pub fn kept(self, kept: Dice) -> Self {
        Self { kept: Some(kept), ..self }
    }

    pub fn rolls_left(self, rolls: u32) -> Self {
        Self { rolls_left: Some(rolls), ..self }
    }

    pub fn badge_used(self) -> Self {
        Self { is_badge_used: true, ..self }
    }
}

impl Setup {
    /// The turns left in a game of so many `rounds`. Only play for the win must give them.
    pub(crate) fn turns_in_rounds(&self, rounds: u32, is_for_win: bool) -> Result<u32, Refusal> {
        let players = self.scores.len().max(1) as u32;
        let most = rounds * players;
        let given = self.turns_left.or((!is_for_win).then_some(most));
        if let Some(turns) = given.filter(|turns| (1..=most).contains(turns)) {
            return Ok(turns);
        }
        let not = given.map(|turns| format!(", not {turns}")).unwrap_or_default();
        let length = if rounds == 1 { "one round".into() } else { format!("{rounds} rounds") };
        Fact::TurnsLeft.ask(format!(
            "a game by rounds needs the turns left, everyone's and this one included: \
             1 to {most} for {length} with {players} playing{not}"
        ))
    }

    /// What is played for, if the lists fit that and each other.
    pub(crate) fn checked_objective(&self) -> Result<Objective, Refusal> {
        let scores = self.scores.len();
        let by_default = if scores > 0 { Objective::Win } else { Objective::Points };
        let objective = self.objective.unwrap_or(by_default);
        match (objective, scores) {
            (Objective::Win, ..2) => {
                return reject("the win needs at least two scores: the mover's, then the others'");
            }
            (Objective::Points, 2..) => return reject("play for points has one score at most"),
            _ if scores > MAX_PLAYERS => {
                return reject(format!(
                    "the scores are for {scores} players, and the limit is {MAX_PLAYERS}"
                ));
            }
            (_, 0) if self.objective.is_none() && self.turns_left.is_some() => {
                return Fact::Scores
                    .ask("the turns left matter only to the win: give the scores too");
            }
            _ => {}
        }
        let lists = [
            ("farkles", self.farkles.len()),
            ("on-board", self.on_board.len()),
            ("badge uses", self.badge_uses.len()),
        ];
        match lists.into_iter().find(|&(_, length)| length != 0 && length != scores.max(1)) {
            None => Ok(objective),
            Some((name, length)) if scores == 0 => reject(format!(
                "without scores there is only the mover, but the {name} list has {length} entries"
            )),
            Some((name, length)) => reject(format!(
                "the lists differ in length: {scores} scores, but {length} in the {name} list"
            )),
        }
    }
}

/// Refuses a setup that no further fact would mend.
pub(crate) fn reject<T>(why: impl Into<String>) -> Result<T, Refusal> {
    Ok(refuse(why)?)
}
