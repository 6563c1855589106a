//! One game, cut down to what progress needs of it.

use std::rc::Rc;

use setaside_solver::{Control, Error, Match, Move, Objective, Plan, Position, Review, Rules};

use super::memo::{Findings, Memo, Play};
use crate::advising::LiveAdvisor;
use crate::habits::habit_costs;
use crate::tables::{Exactness, Reply, Tables};

/// An advisor keeps its table in memory, so only those that were used last are held.
const MOST_ADVISORS: usize = 3;

pub struct GameSummary {
    /// Shared by all the games under the same rules.
    pub(super) rules: Rc<Rules>,
    /// None in play for points.
    pub(super) sides: Vec<SideSummary>,
    pub(super) is_exact: bool,
    /// The table without which the game counts for wins alone.
    pub awaited: Option<Plan>,
}

pub(super) struct SideSummary {
    pub name: String,
    pub is_program: bool,
    pub is_team: bool,
    /// Its share of the win, once the game is over.
    pub result: Option<f64>,
    /// None if the record holds no choice from a roll of this side's.
    pub play: Option<Play>,
}

/// Reviews one game after another, under any rules.
pub struct Reviewer<T> {
    pub memo: Memo,
    tables: T,
    exactness: Exactness,
    rules: Vec<Rc<Rules>>,
    /// The one that was used last is first.
    advisors: Vec<(Rc<Rules>, LiveAdvisor<T>)>,
}

impl<T: Tables + Clone> Reviewer<T> {
    pub fn new(exactness: Exactness, tables: T) -> Self {
        Self { memo: Memo::default(), tables, exactness, rules: Vec::new(), advisors: Vec::new() }
    }

    /// The review of `game`, or the first table that it lacks.
    pub fn review(&mut self, game: &Match, control: &Control) -> Result<Reply<Review>, Error> {
        let (advisor, mut awaited) = (self.advisor(game.rules()), None);
        let review = Review::new(game, control, |position: &Position| {
            let reply = advisor.ask(position)?;
            if let Reply::NotYet(plan) = &reply {
                awaited = Some(plan.clone());
            }
            reply.ready()
        });
        awaited.map_or_else(|| review.map(Reply::Ready), |plan| Ok(Reply::NotYet(plan)))
    }

    /// A game without a roll on record needs no table.
    pub fn summarise(&mut self, game: &Match) -> Result<GameSummary, Error> {
        let rules = self.shared(game.rules());
        let mut summary = GameSummary { rules, sides: Vec::new(), is_exact: true, awaited: None };
        if game.position().objective() == Objective::Points {
            return Ok(summary);
        }
        let mut plays = Vec::new();
        if game.moves().any(|(made, _)| matches!(made, Move::Roll(_))) {
            match self.findings(game)? {
                Reply::Ready(found) => (plays, summary.is_exact) = (found.plays, found.is_exact),
                Reply::NotYet(plan) => summary.awaited = Some(plan),
            }
        }
        let result = game.result();
        for (at, side) in game.sides().iter().enumerate() {
            summary.sides.push(SideSummary {
                name: side.name().to_owned(),
                is_program: side.is_program(),
                is_team: !side.members().is_empty(),
                result: result.as_ref().map(|shares| shares[at]),
                play: plays.get_mut(at).and_then(Option::take),
            });
        }
        Ok(summary)
    }

    fn findings(&mut self, game: &Match) -> Result<Reply<Findings>, Error> {
        let (key, starts_exact) =
            match self.advisor(game.rules()).ask(game.restarted().position())? {
                Reply::Ready(start) => (Memo::key(game, &start), start.is_exact()),
                Reply::NotYet(plan) => return Ok(Reply::NotYet(plan)),
            };
        if let Some(known) = self.memo.get(&key) {
            return Ok(Reply::Ready(known));
        }
        Ok(self.review(game, &Control::new())?.map(|Review { accounts, is_exact, .. }| {
            // A side that entered totals may have answered offers, but only rolls bring luck.
            let plays = accounts.iter().map(|it| {
                let play = || Play { loss: it.loss, luck: it.luck, habits: habit_costs(it) };
                (it.choices > 0 && it.luck != 0.0).then(play)
            });
            let found = Findings { is_exact, plays: plays.collect() };
            // The key would not change when a late arrival's estimate gives way to a table.
            if is_exact || !starts_exact {
                self.memo.put(&key, &found);
            }
            found
        }))
    }

    /// Lets go of the tables that the advisors hold.
    pub fn release(&mut self) {
        self.advisors.clear();
    }

    fn shared(&mut self, rules: &Rules) -> Rc<Rules> {
        let values = rules.values();
        let known = self.rules.iter().find(|known| known.values() == values).cloned();
        known.unwrap_or_else(|| {
            let new = Rc::new(rules.clone());
            self.rules.push(new.clone());
            new
        })
    }

    fn advisor(&mut self, rules: &Rules) -> &mut LiveAdvisor<T> {
        let rules = self.shared(rules);
        let held = match self.advisors.iter().position(|(held, _)| Rc::ptr_eq(held, &rules)) {
            Some(at) => self.advisors.remove(at).1,
            None => LiveAdvisor::new(&rules, self.exactness, self.tables.clone()),
        };
        self.advisors.truncate(MOST_ADVISORS - 1);
        self.advisors.insert(0, (rules, held));
        &mut self.advisors[0].1
    }
}
