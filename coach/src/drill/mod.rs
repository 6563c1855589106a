//! Positions to practise on, one after another: the player's own mistakes, and then likely ones.
//!
//! A [`Drill`] changes only its [`Progress`], which a front end stores as text after each step.

mod draw;
mod natural;
mod progress;
mod study;
mod terminal;
mod view;

use setaside_solver::{Advice, Error, Move, Plan, Position, Rules};

use crate::advising::{CurrentAdvice, LiveAdvisor};
use crate::habits::Habit;
use crate::tables::Tables;
pub use natural::{CLOSE_ENOUGH, LEAST_COST, NaturalPlay};
use progress::{Item, Source};
pub use progress::{Progress, ProgressError, key};
pub use view::{DrillView, Verdict};

/// So many other positions come before one that was got wrong returns.
const OTHERS_BETWEEN: u64 = 3;

/// Which positions are wanted.
#[derive(Clone, Debug)]
pub struct Focus {
    /// Only those where this is the mistake.
    pub habit: Option<Habit>,
    /// Of the mistakes from games, only this player's.
    pub name: Option<String>,
    /// How many play in those that are drawn. One plays for points.
    pub players: usize,
}

impl Default for Focus {
    fn default() -> Self {
        Self { habit: None, name: None, players: 2 }
    }
}

impl Focus {
    fn admits(&self, item: &Item) -> bool {
        let is_named = |name: &String| name.trim().to_lowercase() == item.name.to_lowercase();
        self.habit.is_none_or(|habit| habit.key() == item.habit)
            && (item.name.is_empty() || self.name.as_ref().is_none_or(is_named))
    }
}

pub struct Drill<T> {
    pub progress: Progress,
    pub focus: Focus,
    rules: Rules,
    coach: LiveAdvisor<T>,
    natural: NaturalPlay,
    awaited: Vec<Plan>,
    /// Whether the latest search came to its end without a position.
    is_empty: bool,
}

impl<T: Tables> Drill<T> {
    pub fn new(rules: &Rules, coach: LiveAdvisor<T>, progress: Progress) -> Result<Self, Error> {
        Ok(Self {
            progress,
            focus: Focus::default(),
            rules: rules.clone(),
            coach,
            natural: NaturalPlay::new(rules)?,
            awaited: Vec::new(),
            is_empty: false,
        })
    }

    /// The tables that would improve the latest step, in the order to solve them.
    pub fn awaited_tables(&self) -> &[Plan] {
        &self.awaited
    }

    /// The position on show, if there is one.
    pub fn position(&self) -> Result<Option<Position>, Error> {
        self.progress.now.as_ref().map(|item| progress::read(&item.setup, &self.rules)).transpose()
    }

    /// Sees that a position in focus is on show. One that is there stays, with any answer.
    pub fn resume(&mut self) -> Result<(), Error> {
        let players = self.position()?.map(|position| position.players());
        let stays = |item: &Item| {
            self.focus.admits(item)
                && (item.source != Source::Drawn || players == Some(self.focus.players))
        };
        if self.progress.now.as_ref().is_some_and(stays) { Ok(()) } else { self.choose() }
    }

    /// Goes on from a position that has been answered.
    pub fn go_on(&mut self) -> Result<(), Error> {
        if self.progress.answer.is_some() { self.choose() } else { self.resume() }
    }

    fn choose(&mut self) -> Result<(), Error> {
        (self.progress.now, self.progress.answer, self.is_empty) = (None, None, false);
        let Progress { waiting, answered, .. } = &self.progress;
        let mut waiting = waiting.iter().filter(|item| self.focus.admits(item));
        let is_due = |item: &&Item| item.due <= *answered;
        let (due, early) = (waiting.clone().find(is_due).cloned(), waiting.next().cloned());
        self.progress.now = match due {
            Some(item) => Some(item),
            None => self.draw()?.or(early.filter(|_| self.is_empty)),
        };
        Ok(())
    }

    /// Counts `made` as the answer, unless the position has one already.
    ///
    /// # Errors
    /// The move is not a legal choice, or there is no advice yet. Nothing is counted then.
    pub fn answer(&mut self, made: Move) -> Result<(), Error> {
        let refused = |why: &str| Error::Position(why.into());
        let (Some(position), Some(item), None) =
            (self.position()?, self.progress.now.clone(), &self.progress.answer)
        else {
            return Ok(());
        };
        let no_choice = || refused("that is not one of the choices here");
        made.action().ok_or_else(no_choice)?;
        position.clone().enter(made)?;
        let advice = self.advice(&position)?;
        let advice = advice.ok_or_else(|| refused("these rules are still being solved"))?;
        let chosen = position.choice_of(&advice, made).ok_or_else(no_choice)?;
        let is_right = natural::cost(&position, &advice, chosen) < CLOSE_ENOUGH;

        let progress = &mut self.progress;
        progress.answered += 1;
        progress.right += u64::from(is_right);
        progress.answer = Some(Move::from(chosen).to_string());
        progress.waiting.retain(|other| other.setup != item.setup);
        if !is_right {
            let due = progress.answered + OTHERS_BETWEEN;
            progress.wait(Item { source: Source::Missed, due, ..item });
        }
        Ok(())
    }

    fn consult(&mut self, position: &Position) -> Result<CurrentAdvice, Error> {
        let current = self.coach.advise(position.into())?;
        // A last round needs no table, but the rest of the game still does.
        if current.is_provisional() || !position.is_last_round() {
            self.awaited.clone_from(&current.awaited);
        }
        Ok(current)
    }

    /// The advice, unless there is no table yet, not even a quick one.
    fn advice(&mut self, position: &Position) -> Result<Option<Advice>, Error> {
        let current = self.consult(position)?;
        Ok(current.advice().filter(|_| !current.lacks_table()).cloned())
    }
}
