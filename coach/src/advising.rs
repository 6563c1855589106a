//! Advice through a whole game, from an advisor that is fetched only when another is needed.

use setaside_solver::{Advice, Advisor, Error, Plan, Position, Rules};

use crate::advice::{Answer, Question, StandIn, stand_ins};
use crate::tables::{AdvisorSource, Exactness, Reply, Tables};

pub struct LiveAdvisor<T> {
    source: AdvisorSource,
    tables: T,
    /// An advisor, after what exact advice needed when it was fetched.
    held: Option<(Need, Advisor)>,
}

#[derive(PartialEq)]
enum Need {
    Nothing,
    /// The table with this identity.
    Table(Vec<u8>),
    /// A table past the limits, for this many players.
    TooMuch(usize),
}

/// The best advice that is to be had without waiting.
#[derive(Default)]
pub struct CurrentAdvice {
    /// The advice, after the question that was asked.
    answered: Option<(Question, Advice)>,
    /// What the advice really answers, if it is provisional.
    stand_in: Option<StandIn>,
    /// The tables that would improve it, in the order to solve them.
    pub awaited: Vec<Plan>,
}

impl CurrentAdvice {
    pub fn advice(&self) -> Option<&Advice> {
        self.answered.as_ref().map(|(_, advice)| advice)
    }

    pub fn is_provisional(&self) -> bool {
        !self.awaited.is_empty()
    }

    pub fn answer(&self) -> Option<Answer> {
        let (question, advice) = self.answered.as_ref()?;
        let answer = Answer::new(question, advice);
        Some(match &self.stand_in {
            Some(stand_in) => answer.provisional(stand_in),
            None => answer,
        })
    }
}

impl<T: Tables> LiveAdvisor<T> {
    pub fn new(rules: &Rules, exactness: Exactness, tables: T) -> Self {
        Self { source: AdvisorSource::new(rules, exactness), tables, held: None }
    }

    /// Answers `question`, or while its table is unsolved the nearest one that can be answered.
    pub fn advise(&mut self, question: Question) -> Result<CurrentAdvice, Error> {
        let mut awaited = match self.ask(&question.position)? {
            Reply::Ready(advice) => {
                return Ok(CurrentAdvice {
                    answered: Some((question, advice)),
                    ..CurrentAdvice::default()
                });
            }
            Reply::NotYet(plan) => vec![plan],
        };
        let nearest = stand_ins(&question.position).find_map(|stand_in| {
            let source = AdvisorSource::new(stand_in.0.rules(), Exactness::Estimate);
            let ask = |advisor: &Advisor| advisor.advise(&stand_in.0);
            match source.query(&self.tables, &stand_in.0, ask).ok()? {
                Reply::Ready(advice) => return Some((stand_in, advice)),
                Reply::NotYet(plan) if plan.identity() == awaited[0].identity() => {}
                Reply::NotYet(plan) => awaited.insert(0, plan),
            }
            None
        });
        let (stand_in, advice) = nearest.unzip();
        Ok(CurrentAdvice { answered: advice.map(|advice| (question, advice)), stand_in, awaited })
    }

    /// The advice on `position`, with no stand-in.
    pub fn ask(&mut self, position: &Position) -> Result<Reply<Advice>, Error> {
        let ask = |advisor: &Advisor| advisor.advise(position);
        let needs = match position.plan() {
            Ok(plan) => plan.map_or(Need::Nothing, |plan| Need::Table(plan.identity())),
            Err(_) => Need::TooMuch(position.players()),
        };
        let held = self.held.as_ref().filter(|(served, _)| *served == needs);
        if let Some(Ok(advice)) = held.map(|(_, advisor)| ask(advisor)) {
            return Ok(Reply::Ready(advice));
        }
        let fetch = |advisor: &Advisor| Ok((ask(advisor)?, advisor.clone()));
        Ok(match self.source.query(&self.tables, position, fetch)? {
            Reply::Ready((advice, advisor)) => {
                self.held = Some((needs, advisor));
                Reply::Ready(advice)
            }
            Reply::NotYet(plan) => Reply::NotYet(plan),
        })
    }
}
