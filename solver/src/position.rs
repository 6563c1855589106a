//! A moment in a game: as a player describes it, and once it is checked.

use crate::{
    Dice, Error, MAX_PLAYERS, Objective, Plan, Rules, Score,
    farkle::{self, Farkle},
    par::{self, Par},
    rules::Kind,
};
use std::sync::Arc;

/// What a player says of the game. Lists start with the mover and go on in turn order.
///
/// With scores the objective is the win; without them it is points.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub(crate) scores: Option<Vec<Score>>,
    pub(crate) farkles: Option<Vec<u32>>,
    pub(crate) on_board: Option<Vec<bool>>,
    pub(crate) turns_left: Option<u32>,
    pub(crate) turn_total: Option<Score>,
    pub(crate) kept: Option<Dice>,
    pub(crate) offer: Option<(usize, Option<Score>)>,
}

impl Setup {
    /// A fresh turn, played for points.
    pub fn new() -> Self {
        Self::default()
    }

    /// The banked scores, or the chips.
    #[must_use]
    pub fn scores(mut self, scores: impl IntoIterator<Item = Score>) -> Self {
        self.scores = Some(scores.into_iter().collect());
        self
    }

    /// In Farkle, each player's farkles in a row. The default is none.
    #[must_use]
    pub fn farkles(mut self, farkles: impl IntoIterator<Item = u32>) -> Self {
        self.farkles = Some(farkles.into_iter().collect());
        self
    }

    /// In Farkle, whether each player has made the opening. The default is yes for a score above 0, and
    /// yes when playing for points.
    #[must_use]
    pub fn on_board(mut self, on_board: impl IntoIterator<Item = bool>) -> Self {
        self.on_board = Some(on_board.into_iter().collect());
        self
    }

    /// The turns left in the whole game, this one included.
    #[must_use]
    pub fn turns_left(mut self, turns: u32) -> Self {
        self.turns_left = Some(turns);
        self
    }

    /// Under High Stakes, the dice on offer as the turn starts, and with piggyback their points.
    #[must_use]
    pub fn offer(mut self, dice: usize, points: Option<Score>) -> Self {
        self.offer = Some((dice, points));
        self
    }

    /// In Par, the dice set aside in this turn before the roll.
    #[must_use]
    pub fn kept(mut self, kept: Dice) -> Self {
        self.kept = Some(kept);
        self
    }

    /// In Farkle, the points set aside in this turn before the roll.
    #[must_use]
    pub fn turn_total(mut self, total: Score) -> Self {
        self.turn_total = Some(total);
        self
    }

    /// Checks all this against `rules`. A position is not refused merely because play could not
    /// have led to it.
    ///
    /// # Errors
    /// The lists disagree, a number is impossible under the rules, or the game is over.
    pub fn check(&self, rules: &Rules) -> Result<Position, Error> {
        self.check_lengths()?;
        let state = match &rules.0 {
            Kind::Farkle(game) => State::Farkle(game.clone(), farkle::Position::new(game, self)?),
            Kind::Par(game) => State::Par(game.clone(), par::Position::new(game.referee, self)?),
        };
        Ok(Position { rules: rules.clone(), state })
    }

    fn check_lengths(&self) -> Result<(), Error> {
        let scores = self.scores.as_ref().map(Vec::len);
        match scores {
            Some(..2) => {
                return refuse("the win needs at least two scores: the mover's, then the others'");
            }
            Some(players) if players > MAX_PLAYERS => {
                return refuse(format!(
                    "that is {players} players, and the limit is {MAX_PLAYERS}"
                ));
            }
            _ => {}
        }
        let lists = [
            ("farkles", self.farkles.as_ref().map(Vec::len)),
            ("on-board", self.on_board.as_ref().map(Vec::len)),
        ];
        for (name, length) in lists {
            match (length, scores) {
                (Some(length), Some(scores)) if length != scores => {
                    return refuse(format!(
                        "the lists differ in length: {scores} scores, but {length} in the {name} list"
                    ));
                }
                (Some(length), None) if length != 1 => {
                    return refuse(format!(
                        "without scores there is only the mover, but the {name} list has {length} entries"
                    ));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

pub(crate) fn refuse<T>(why: impl Into<String>) -> Result<T, Error> {
    Err(Error::Position(why.into()))
}

/// A moment in a game that is known to be possible under its rules.
#[derive(Clone)]
pub struct Position {
    pub(crate) rules: Rules,
    pub(crate) state: State,
}

#[derive(Clone)]
pub(crate) enum State {
    Farkle(Arc<Farkle>, farkle::Position),
    Par(Arc<Par>, par::Position),
}

impl std::fmt::Debug for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.state {
            State::Farkle(_, position) => position.fmt(f),
            State::Par(_, position) => position.fmt(f),
        }
    }
}

impl Position {
    /// What the mover is playing for.
    pub fn objective(&self) -> Objective {
        if self.players() == 1 { Objective::Points } else { Objective::Win }
    }

    /// The number of players: 1 when playing for points.
    pub fn players(&self) -> usize {
        match &self.state {
            State::Farkle(_, position) => position.board.seats.len(),
            State::Par(_, position) => {
                position.board.as_ref().map_or(1, |board| board.scores.len())
            }
        }
    }

    /// Whether this is the mover's last turn.
    pub fn is_last_round(&self) -> bool {
        match &self.state {
            State::Farkle(_, position) => position.board.turns_left.is_some(),
            State::Par(_, position) => {
                position.board.as_ref().is_some_and(|board| board.is_last_round())
            }
        }
    }

    /// Checks that the mover can have rolled these dice.
    ///
    /// # Errors
    /// There are none, or not as many as the mover can hold.
    pub fn check_roll(&self, roll: Dice) -> Result<(), Error> {
        if roll.is_empty() {
            return Err(Error::Dice("a roll needs at least one die".into()));
        }
        match &self.state {
            State::Farkle(game, _) => farkle::Position::check_roll(game, roll),
            State::Par(_, position) => position.check_roll(roll),
        }
    }

    /// The two-player table that [`Advisor::estimating`](crate::Advisor::estimating) needs here,
    /// if it needs one. Where [`Position::plan`] is for two players or for none, this is the
    /// same, and the advice is exact.
    ///
    /// # Errors
    /// That table is past a limit.
    pub fn estimate_plan(&self) -> Result<Option<Plan>, Error> {
        match &self.state {
            _ if !self.can_be_estimated() => self.plan(),
            State::Farkle(..) => Plan::new(&self.rules, 2).map(Some),
            State::Par(..) => Ok(None),
        }
    }

    /// Whether an estimate is any quicker than the exact answer.
    pub(crate) fn can_be_estimated(&self) -> bool {
        let contenders = match &self.state {
            State::Farkle(..) => self.players(),
            // The last two of a larger game may hold more chips than any table does.
            State::Par(..) if self.plan().is_err() => self.players(),
            State::Par(game, position) => position
                .board
                .iter()
                .flat_map(|board| &board.scores)
                .filter(|&&score| !game.referee.is_out(score))
                .count(),
        };
        contenders > 2 && !self.is_last_round()
    }

    /// The table that exact advice needs here, if it needs one.
    ///
    /// # Errors
    /// That table is past a limit.
    pub fn plan(&self) -> Result<Option<Plan>, Error> {
        match (&self.state, self.players()) {
            (_, 1) => Ok(None),
            (State::Farkle(..), _) if self.is_last_round() => Ok(None),
            (State::Farkle(..), players) => Plan::new(&self.rules, players).map(Some),
            (State::Par(..), _) if self.is_last_round() => Ok(None),
            (State::Par(game, position), _) => {
                let scores = position.board.iter().flat_map(|board| &board.scores);
                let still_in = scores.clone().filter(|&&score| !game.referee.is_out(score)).count();
                Plan::with_pot(&self.rules, still_in, Score::new(scores.sum())).map(Some)
            }
        }
    }
}
