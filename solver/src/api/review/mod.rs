//! A game looked back on: what the dice gave each side, and what its choices cost.

mod replay;
mod turns;

use std::sync::Arc;

use crate::{
    Advice, Choice, Control, Dice, Error, Match, Objective, Position, Score, Value,
    base::error::refuse,
};
use replay::Replay;
pub use turns::TurnStats;

const MOVES_BETWEEN_REPORTS: usize = 32;

/// The luck and the mistakes in a game, in winning chance. Lists are by side.
///
/// ```
/// # use setaside_solver::{Advisor, By, Control, Match, Move, Plan, Review, Rules, Side};
/// let rules = Rules::from_toml("extends = 'core'\ntarget = 1000")?;
/// let mut game = Match::new(&rules, vec![Side::person("Ann")?, Side::person("Bob")?])?;
/// game.apply(Move::Roll("111234".parse()?), By::Person)?;
/// game.apply(Move::Bank("1".parse()?), By::Person)?;
///
/// let advisor = Advisor::with_table(Plan::new(&rules, 2)?.solve(&Control::new())?);
/// let review = Review::new(&game, &Control::new(), |position| advisor.advise(position))?;
/// assert_eq!(review.accounts[0].mistakes[0].best.keep(), "111".parse()?);
/// # Ok::<(), setaside_solver::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// Each side's luck and loss.
    pub accounts: Vec<Account>,
    /// The chances at the start, after each turn, and after each change between turns.
    pub standings: Vec<Chances>,
    /// What counts as neither luck nor skill.
    pub unrated: Unrated,
    /// False if any of the figures rests on an estimate.
    pub is_exact: bool,
}

impl Review {
    /// Reviews `game`, and tells `control` the share of the moves that is done. `advise` answers as
    /// [`Advisor::advise`](crate::Advisor::advise) does. It is a function because a departure or a
    /// correction can call for another table.
    ///
    /// # Errors
    /// The game is for points, or `advise` fails.
    pub fn new<E: From<Error>>(
        game: &Match,
        control: &Control,
        mut advise: impl FnMut(&Position) -> Result<Advice, E>,
    ) -> Result<Self, E> {
        if game.position().objective() == Objective::Points {
            refuse("a review is in winning chance, so it needs a game of two sides or more")?;
        }
        let mut replay = Replay::new(game);
        replay.evaluate(&mut advise)?;
        let moves = game.moves().len();
        for (done, (made, by)) in (1..).zip(game.moves()) {
            replay.enter(made, by, &mut advise)?;
            if done % MOVES_BETWEEN_REPORTS == 0 {
                control.proceed(done as f64 / moves as f64)?;
            }
        }
        Ok(replay.close())
    }
}

/// What one side's own rolls and choices did to its chance.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Account {
    /// The sum, over the side's rolls, of its chance after the roll less its chance before.
    pub luck: f64,
    /// The sum, over the side's choices, of what the best one would have added to its chance.
    pub loss: f64,
    /// How often the side had more than one thing that it could do.
    pub choices: usize,
    /// The choices that cost something, worst first.
    pub mistakes: Vec<Mistake>,
    /// The side's mean turn and farkle rate.
    pub turns: TurnStats,
}

/// A choice that was not the best.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mistake {
    /// The turn, counting everyone's from 1.
    pub turn: usize,
    /// Who held the dice: in a team, the member.
    pub roller: String,
    /// The scores at the time, by side, of the sides that had joined.
    pub scores: Vec<Score>,
    /// What was set aside before the roll: points, or in Par the sum of the dice.
    pub turn_total: Score,
    /// The roll, unless the choice was the answer to an offer.
    pub roll: Option<Dice>,
    /// The position of the choice, with its roll on the table.
    pub position: Position,
    /// What was done.
    pub played: Choice,
    /// What was best.
    pub best: Choice,
}

impl Mistake {
    /// The winning chance that was given up.
    pub fn cost(&self) -> f64 {
        (self.best.value().number() - self.played.value().number()).max(0.0)
    }
}

/// Everyone's chance between two turns.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Chances {
    /// The turns played so far.
    pub turns: usize,
    /// By side, with 0 for one that has yet to join; once the game is over, the shares of the win.
    pub chances: Arc<[Value]>,
}

/// How often the chances moved for a reason that the record does not break down.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Unrated {
    /// Turns that were entered, or finished, by their result alone.
    pub turns: usize,
    /// Corrections to the scores.
    pub corrections: usize,
    /// Sides that left.
    pub departures: usize,
    /// Rolls that came straight after a correction, an arrival or a departure in mid-turn.
    pub rolls: usize,
    /// Sides that joined late.
    pub arrivals: usize,
    /// Turns that were skipped.
    pub skips: usize,
}
