//! Advice through a whole game, from an advisor that is fetched only when another is needed.

use setaside_solver::{Advice, Advisor, Endgame, Error, Move, Plan, Position, Rules, TableNeed};

use crate::advice::{Answer, Question};
use crate::tables::{AdvisorSource, Exactness, Reply, Tables, quick_before};
use crate::why;

pub struct LiveAdvisor<T> {
    tables: T,
    wanted: HeldAdvisor,
    /// Those to ask while that one waits for a table, the better first.
    interim: [HeldAdvisor; 2],
    /// Better than those where it applies. It is worked out once there is no exact advice.
    endgame: Option<Option<(Endgame, HeldAdvisor)>>,
}

struct HeldAdvisor {
    source: AdvisorSource,
    /// An advisor, after what exact advice needed when it was fetched.
    held: Option<(TableNeed, Advisor)>,
}

/// Advice, with what is needed to explain it.
struct Advised {
    advice: Advice,
    advisor: Advisor,
    /// What the advisor was asked: in an endgame, a position with a lower target.
    asked: Position,
}

/// The best advice that is to be had without waiting.
#[derive(Default)]
pub struct CurrentAdvice {
    /// The advice, after the question that was asked.
    answered: Option<(Question, Advised)>,
    /// What the advice really answers, while there is no table at all.
    for_points: Option<Position>,
    /// The tables that would improve it, in the order to solve them.
    pub awaited: Vec<Plan>,
}

impl CurrentAdvice {
    pub fn advice(&self) -> Option<&Advice> {
        self.answered.as_ref().map(|(_, advised)| &advised.advice)
    }

    /// Why the best choice is best, if there is advice, and better than any that was `played`.
    pub fn why(&self, played: Option<Move>) -> Result<Option<String>, Error> {
        let Some((question, Advised { advice, advisor, asked })) = &self.answered else {
            return Ok(None);
        };
        let position = self.for_points.as_ref().unwrap_or(&question.position);
        why::explain(position, advisor, asked, advice, played).map(Some)
    }

    pub fn is_provisional(&self) -> bool {
        !self.awaited.is_empty()
    }

    /// Whether it plays for points only because there is no table yet.
    pub fn lacks_table(&self) -> bool {
        self.for_points.is_some()
    }

    pub fn answer(&self) -> Option<Answer> {
        let (question, Advised { advice, .. }) = self.answered.as_ref()?;
        let answer = Answer::new(question, advice);
        Some(match self.is_provisional() {
            true => answer.provisional(self.for_points.as_ref()),
            false => answer,
        })
    }
}

impl<T: Tables> LiveAdvisor<T> {
    pub fn new(rules: &Rules, exactness: Exactness, tables: T) -> Self {
        let [wanted, interim @ ..] = [exactness, Exactness::Estimate, Exactness::Soonest]
            .map(|exactness| HeldAdvisor::new(rules, exactness));
        Self { tables, wanted, interim, endgame: None }
    }

    /// Answers `question`: while its table is unsolved, with an estimate or else for points.
    pub fn advise(&mut self, question: Question) -> Result<CurrentAdvice, Error> {
        let mut current = CurrentAdvice::default();
        let advice = match self.wanted.ask(&self.tables, &question.position)? {
            Reply::Ready(advice) => Some(advice),
            Reply::NotYet(plan) => {
                current.awaited.push(plan);
                self.estimate(&question.position, &mut current.awaited).or_else(|| {
                    let position = current.for_points.insert(question.position.for_points());
                    let advisor = Advisor::new(position.rules());
                    Advised::new(&advisor.control(self.tables.control().ok()?), position).ok()
                })
            }
        };
        let is_rough =
            current.lacks_table() || advice.as_ref().is_some_and(|it| !it.advice.is_exact());
        if is_rough && let Some(exact) = self.late(&question.position, &mut current.awaited) {
            return Ok(CurrentAdvice { answered: Some((question, exact)), ..Default::default() });
        }
        Ok(CurrentAdvice { answered: advice.map(|advice| (question, advice)), ..current })
    }

    /// The advice on `position`, with nothing in its place.
    pub fn ask(&mut self, position: &Position) -> Result<Reply<Advice>, Error> {
        Ok(self.wanted.ask(&self.tables, position)?.map(|advised| advised.advice))
    }

    /// Explains what [`LiveAdvisor::advise`] answers, if that is anything.
    pub fn why(&mut self, question: &Question) -> Result<Option<String>, Error> {
        self.advise(question.clone())?.why(None)
    }

    /// Exact advice from the endgame's table. If that is missing, it is `awaited` before the whole
    /// game's even early on, so that neither solve has to give way to the other.
    fn late(&mut self, position: &Position, awaited: &mut Vec<Plan>) -> Option<Advised> {
        let is_quick = |plan: &Plan| !plan.is_exact();
        if position.players() != 2
            || self.wanted.source.exactness == Exactness::Quick
            || awaited.iter().any(is_quick)
        {
            return None;
        }
        let endgame = self.endgame.get_or_insert_with(|| {
            let endgame = Endgame::of(position.rules())?;
            let advisor = HeldAdvisor::new(endgame.plan().rules(), Exactness::Exact);
            Some((endgame, advisor))
        });
        let (endgame, advisor) = endgame.as_mut()?;
        let reply = match endgame.position(position) {
            Some(short) => advisor.ask(&self.tables, &short).ok()?.map(Some),
            None if awaited.is_empty() => return None,
            None => endgame.plan().query(&self.tables, |_| Ok(None)).ok()?,
        };
        match reply {
            Reply::Ready(advice) => return advice,
            Reply::NotYet(plan) => awaited.insert(0, plan),
        }
        None
    }

    /// The best estimate to hand. The tables of any that are missing go to the front of `awaited`.
    fn estimate(&mut self, position: &Position, awaited: &mut Vec<Plan>) -> Option<Advised> {
        self.interim.iter_mut().find_map(|advisor| {
            match advisor.ask(&self.tables, position).ok()? {
                Reply::Ready(advice) => return Some(advice),
                Reply::NotYet(plan) if !plan.is_exact() => {
                    awaited.splice(..0, quick_before(&awaited[0]));
                }
                Reply::NotYet(plan) if plan.players() < awaited[0].players() => {
                    awaited.insert(0, plan);
                }
                Reply::NotYet(_) => {}
            }
            None
        })
    }
}

impl HeldAdvisor {
    fn new(rules: &Rules, exactness: Exactness) -> Self {
        Self { source: AdvisorSource::new(rules, exactness), held: None }
    }

    fn ask(&mut self, tables: &dyn Tables, position: &Position) -> Result<Reply<Advised>, Error> {
        let ask = |advisor: &Advisor| Advised::new(advisor, position);
        let needs = position.table_need();
        let held = self.held.as_ref().filter(|(served, _)| *served == needs);
        if let Some(Ok(advised)) = held.map(|(_, advisor)| ask(advisor)) {
            return Ok(Reply::Ready(advised));
        }
        Ok(self.source.query(tables, position, ask)?.map(|advised| {
            self.held = Some((needs, advised.advisor.clone()));
            advised
        }))
    }
}

impl Advised {
    fn new(advisor: &Advisor, asked: &Position) -> Result<Self, Error> {
        Ok(Self { advice: advisor.advise(asked)?, advisor: advisor.clone(), asked: asked.clone() })
    }
}
