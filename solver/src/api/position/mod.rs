//! A moment in a game, once it is checked: all that can be read of it.

mod moves;
pub(crate) mod tables;

use std::fmt;

use crate::model::{setup::Refusal, state::State};
use crate::{
    Dice, Error, Fact, Kit, MAX_PLAYERS, Objective, Rules, Score, Setup, Stage, Standing,
    base::error::refuse,
};

impl Setup {
    /// Checks all this against `rules`. A position is not refused merely because play could not
    /// have led to it.
    ///
    /// # Errors
    /// The lists disagree, a number is impossible under the rules, or the game is over.
    pub fn check(&self, rules: &Rules) -> Result<Position, Error> {
        Ok(self.position(rules)?)
    }

    /// The fact that [`Setup::check`] refuses this for want of. A front end can then ask for it
    /// in its own way.
    pub fn missing(&self, rules: &Rules) -> Option<Fact> {
        self.position(rules).err().filter(|refusal| !refusal.is_given)?.fact
    }

    /// The fact that [`Setup::check`] refuses this for, whether it is missing or wrong.
    pub fn at_fault(&self, rules: &Rules) -> Option<Fact> {
        self.position(rules).err()?.fact
    }

    fn position(&self, rules: &Rules) -> Result<Position, Refusal> {
        let state = rules.0.clone().state(self.checked_objective()?, self)?;
        let mut position = Position { rules: rules.clone(), state };
        if let Some(roll) = self.roll {
            position.state.show(position.check_roll(roll)?);
        }
        Ok(position)
    }
}

/// A moment in a game that is possible under its rules. It lists its legal moves, plays one, and
/// knows the outcome. Cloning is cheap. Seats count from the mover's 0, so they move up as the dice pass.
///
/// ```
/// use setaside_solver::{Move, Position, Rules, Stage};
///
/// let mut position = Position::start(&Rules::preset("core")?, 2)?;
/// position.play(Move::Roll("123446".parse()?))?;
/// assert_eq!(position.legal_moves(), [Move::Keep("1".parse()?), Move::Bank("1".parse()?)]);
/// position.play(Move::Bank("1".parse()?))?;
/// assert_eq!((position.scores()[1].get(), position.stage()), (100, Stage::Roll(6)));
/// # Ok::<(), setaside_solver::Error>(())
/// ```
pub struct Position {
    pub(crate) rules: Rules,
    pub(crate) state: Box<dyn State>,
}

impl Clone for Position {
    fn clone(&self) -> Self {
        Self { rules: self.rules.clone(), state: self.state.duplicate() }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.setup().fmt(f)
    }
}

impl Position {
    /// The start of a game. A lone player plays for points, without High Stakes, Welfare or chips.
    ///
    /// # Errors
    /// The rules are not for so many players.
    pub fn start(rules: &Rules, players: usize) -> Result<Self, Error> {
        let objective = match players {
            1 => Objective::Points,
            2..=MAX_PLAYERS if players <= rules.most_players() => Objective::Win,
            2..=MAX_PLAYERS => {
                return refuse(format!(
                    "loaded dice and badges are for two players, not {players}"
                ));
            }
            _ => return refuse(format!("a game has 1 to {MAX_PLAYERS} players, not {players}")),
        };
        Ok(Self { rules: rules.clone(), state: rules.0.clone().start(objective, players) })
    }

    /// The same turn, played for points. Advice on it lists the legal choices and needs no table.
    #[must_use]
    pub fn for_points(&self) -> Self {
        Self { rules: self.rules.clone(), state: self.state.for_points() }
    }

    /// Every fact of this position. Unless the game is over, checking them gives it back.
    pub fn setup(&self) -> Setup {
        self.state.setup()
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What the mover is playing for.
    pub fn objective(&self) -> Objective {
        self.state.objective()
    }

    /// What the game is waiting for. If a [`Setup`] gave the turn's total and no number of dice,
    /// this is a roll of the most that there can be, and a roll of fewer is legal too.
    pub fn stage(&self) -> Stage {
        if self.outcome().is_some() { Stage::Over } else { self.state.stage() }
    }

    /// Each seat's share of the win, once the game is over.
    pub fn outcome(&self) -> Option<Vec<f64>> {
        if self.objective() == Objective::Win && self.players() == 1 {
            // All the others have left.
            return Some(vec![1.0]);
        }
        self.state.shares().map(|shares| shares.to_vec())
    }

    /// The number of seats, with those of players who are out.
    pub fn players(&self) -> usize {
        self.state.players()
    }

    /// The scoreboard, by seat.
    pub fn standings(&self) -> Vec<Standing> {
        (0..self.players()).map(|seat| self.state.standing(seat)).collect()
    }

    /// Everyone's points or chips, by seat. There are none when playing for points.
    pub fn scores(&self) -> Vec<Score> {
        let seats = (0..self.players()).filter(|_| self.objective() == Objective::Win);
        seats.map(|seat| self.state.standing(seat).score).collect()
    }

    /// The points that this turn has set aside so far; in Par, the sum of the dice aside.
    pub fn turn_total(&self) -> Score {
        self.state.turn_total()
    }

    /// Whether the turn's first roll is still to come, with nothing at stake.
    pub fn is_turn_start(&self) -> bool {
        match self.stage() {
            Stage::Roll(dice) => dice == self.rules.dice() && self.turn_total().get() == 0,
            stage => matches!(stage, Stage::Offer { .. }),
        }
    }

    /// Whether this is the mover's last turn.
    pub fn is_last_round(&self) -> bool {
        self.state.is_last_round()
    }

    /// In a game by rounds that is not over: this round, counting from 1, and how many there are.
    pub fn round(&self) -> Option<(u32, u32)> {
        self.state.round().filter(|_| self.stage() != Stage::Over)
    }

    /// In a last round, the least that this turn must score to put the mover alone in the lead,
    /// unless the mover is there already. It counts the points that are set aside.
    pub fn points_needed(&self) -> Option<Score> {
        self.state.points_needed().filter(|_| self.stage() != Stage::Over)
    }

    /// The same where the lowest score wins: the most that this turn may score, if any turn can lead.
    pub fn points_allowed(&self) -> Option<Score> {
        self.state.points_allowed().filter(|_| self.stage() != Stage::Over)
    }

    /// Where turns are counted, whether `seat` has one still to finish.
    pub fn has_turn_to_come(&self, seat: usize) -> bool {
        self.setup().turns_left.is_some_and(|turns| seat < turns as usize)
    }

    /// In the last round of Par or its kin, the best of the other players' scores. A player who has
    /// had no turn has none, and where the lowest wins, only a final score counts.
    pub fn score_to_beat(&self) -> Option<Score> {
        self.state.score_to_beat()
    }

    /// Under `needs`, the dice that the turn has yet to set aside: empty once it has qualified.
    pub fn dice_needed(&self) -> Option<Dice> {
        self.state.dice_needed()
    }

    /// The seat whose lives the mover's hits take.
    pub fn victim(&self) -> Option<usize> {
        self.state.victim()
    }

    /// What a farkle now would take off the mover's score, if it would draw the penalty. That is
    /// less near the floor, except in play for points.
    pub fn farkle_penalty(&self) -> Option<Score> {
        self.state.farkle_penalty()
    }

    /// Under `most_rolls`, the rolls that are allowed after the one that is awaited or on the table.
    pub fn rolls_left(&self) -> Option<u32> {
        self.state.rolls_left()
    }

    /// In Farkle, the least total that the mover may bank, with any opening or pit.
    pub fn least_bank(&self) -> Option<Score> {
        self.state.least_bank()
    }

    /// The dice that make `roll` a farkle whatever else it shows, under `spoils`.
    pub fn spoiler_in(&self, roll: Dice) -> Option<Dice> {
        self.state.spoiler_in(roll)
    }

    /// The mover's place in the round, from 1, where the rules tell the places apart.
    pub fn seat(&self) -> Option<usize> {
        self.state.place().map(|place| place + 1)
    }

    /// The mover's own dice and badge, if the rules name any.
    pub fn kit(&self) -> Option<&Kit> {
        self.rules.kits()?.get(self.state.place()?)
    }

    /// Whether the mover's badge can roll a farkle again.
    pub fn can_save_farkle(&self) -> bool {
        self.state.can_save_farkle()
    }

    /// With a [kit](Position::kit), the slots of the roll that is due, from 0, if they are known.
    /// After an offer they are the mover's to choose, and these are the best.
    pub fn slots_to_roll(&self) -> Option<Vec<usize>> {
        self.state.slots_to_roll().map(|slots| slots.iter().collect())
    }
}
