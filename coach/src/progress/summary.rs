//! One game, cut down to what progress needs of it.

use std::rc::Rc;

use setaside_solver::{Control, Error, Match, Move, Objective, Plan, Position, Review, Rules};

use crate::advising::LiveAdvisor;
use crate::habits::{Habit, habit_costs};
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

pub(super) struct Play {
    pub loss: f64,
    pub luck: f64,
    pub habits: Vec<(Habit, f64)>,
}

/// Reviews one game after another, under any rules.
pub struct Reviewer<T> {
    tables: T,
    exactness: Exactness,
    rules: Vec<Rc<Rules>>,
    /// The one that was used last is first.
    advisors: Vec<(Rc<Rules>, LiveAdvisor<T>)>,
}

impl<T: Tables + Clone> Reviewer<T> {
    pub fn new(exactness: Exactness, tables: T) -> Self {
        Self { tables, exactness, rules: Vec::new(), advisors: Vec::new() }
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
        let mut accounts = Vec::new();
        if game.moves().any(|(made, _)| matches!(made, Move::Roll(_))) {
            match self.review(game, &Control::new())? {
                Reply::Ready(review) => {
                    (accounts, summary.is_exact) = (review.accounts, review.is_exact);
                }
                Reply::NotYet(plan) => summary.awaited = Some(plan),
            }
        }
        let result = game.result();
        for (at, side) in game.sides().iter().enumerate() {
            // A side that entered totals may have answered offers, but only rolls bring luck.
            let account = accounts.get(at).filter(|it| it.choices > 0 && it.luck != 0.0);
            summary.sides.push(SideSummary {
                name: side.name().to_owned(),
                is_program: side.is_program(),
                is_team: !side.members().is_empty(),
                result: result.as_ref().map(|shares| shares[at]),
                play: account.map(|account| Play {
                    loss: account.loss,
                    luck: account.luck,
                    habits: habit_costs(account),
                }),
            });
        }
        Ok(summary)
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
