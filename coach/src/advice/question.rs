//! A position to advise on, and what advice on it takes for granted.

use serde::Serialize;
use setaside_solver::{Advice, Caveat, Error, Fact, Objective, Position, Rules, Setup, Spend};

use crate::{terms::GameWords, words};

/// Something that advice takes for granted.
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Assumption {
    /// A sentence or a clause, without a full stop.
    pub text: String,
    /// The fact that would settle it.
    #[serde(skip)]
    pub unless: Fact,
}

/// How a front end is given facts, for the sentences that ask for one.
pub trait Naming {
    /// The flag or field that gives `fact`.
    fn name(&self, fact: Fact) -> &'static str;

    /// What to give for a caveat about `fact` to apply.
    fn to_settle(&self, fact: Fact) -> &'static str {
        self.name(fact)
    }

    /// Whether `fact` is known in some other way, so that its default is no assumption.
    fn implies(&self, _fact: Fact) -> bool {
        false
    }

    fn defaults(&self, question: &Question, advice: &Advice) -> Vec<String> {
        let open = question.defaults(advice).into_iter().filter(|it| !self.implies(it.unless));
        open.map(|it| format!("{} ({})", it.text, self.name(it.unless))).collect()
    }

    fn caveats(&self, question: &Question, advice: &Advice) -> Vec<String> {
        let worded = |it: Assumption| format!("{} ({}).", it.text, self.to_settle(it.unless));
        question.caveats(advice).into_iter().map(worded).collect()
    }
}

#[derive(Clone)]
pub struct Question {
    pub position: Position,
    /// What the player said of it. The rest is assumed.
    pub said: Setup,
}

impl From<&Position> for Question {
    fn from(position: &Position) -> Self {
        Self { position: position.clone(), said: position.setup() }
    }
}

impl Question {
    pub fn new(rules: &Rules, said: Setup) -> Result<Self, Error> {
        Ok(Self { position: said.check(rules)?, said })
    }

    /// Each default that stands in for a fact which bears on `advice`.
    pub fn defaults(&self, advice: &Advice) -> Vec<Assumption> {
        let (position, said) = (&self.position, &self.said);
        let (rules, is_for_win) = (position.rules(), position.objective() == Objective::Win);
        let (facts, roll) = (rules.facts(), position.stage().roll());
        let mut defaults = Vec::new();
        let mut assume = |unless, applies: bool, text: &str| {
            defaults.extend(applies.then(|| Assumption { text: text.to_owned(), unless }));
        };
        let lacks = |fact, is_unsaid| facts.contains(&fact) && is_unsaid;
        let no_total = lacks(Fact::TurnTotal, said.turn_total.is_none() && roll.is_some());
        assume(Fact::TurnTotal, no_total, "nothing was set aside before this roll");
        let is_midway =
            position.turn_total().get() > 0 && roll.is_some_and(|roll| roll.len() < rules.dice());
        assume(Fact::Kept, lacks(Fact::Kept, said.kept.is_none() && is_midway), "no set is open");
        let is_first = lacks(Fact::RollsLeft, said.rolls_left.is_none() && roll.is_some());
        assume(Fact::RollsLeft, is_first, "this is the turn's first roll");
        let no_offer = lacks(Fact::Offer, said.offer_dice.is_none() && roll.is_none());
        assume(Fact::Offer, no_offer, "no dice are on offer");
        assume(Fact::Farkles, lacks(Fact::Farkles, said.farkles.is_empty()), "no farkles in a row");
        assume(Fact::OnBoard, lacks(Fact::OnBoard, said.on_board.is_empty()), &on_board(position));
        if let (Some(turns), None, 3..) =
            (position.setup().turns_left, said.turns_left, position.players())
        {
            assume(
                Fact::TurnsLeft,
                true,
                &format!("{turns} turn{} left", words::plural(turns as usize)),
            );
        }
        let kits = rules.kits().map_or(&[][..], |kits| kits);
        let sides_differ = kits.first() != kits.last();
        assume(Fact::Seat, sides_differ && said.seat.is_none(), "the mover is the first player");
        for kit in kits.iter().filter(|_| is_for_win && said.badge_uses.is_empty()) {
            let Some(badge) = kit.badge().filter(|badge| badge.uses() > 0) else { continue };
            let text = format!("{} is still unused", words::badge(badge));
            assume(Fact::BadgeUses, badge.uses() == kit.uses(), &text);
        }
        let changes = |spend| matches!(spend, Some(Spend::Reroll(_) | Spend::Turn(_)));
        let can_change = advice.choices().iter().any(|choice| changes(choice.spend()));
        assume(Fact::BadgeUsed, can_change, "the badge has not changed this roll");
        defaults.dedup_by(|later, earlier| later.text == earlier.text);
        defaults
    }

    /// The caveats of `advice` that the player's facts have not settled.
    pub fn caveats(&self, advice: &Advice) -> Vec<Assumption> {
        let open = advice.caveats().iter().filter_map(|&caveat| {
            let unless = match caveat {
                Caveat::BankUnderOpening(_) => {
                    self.said.on_board.is_empty().then_some(Fact::OnBoard)?
                }
                Caveat::DiffersAfterFarkles(_) => {
                    self.said.farkles.is_empty().then_some(Fact::Farkles)?
                }
                _ => Fact::Scores,
            };
            Some(Assumption { text: words::caveat(caveat)?, unless })
        });
        open.collect()
    }
}

fn on_board(position: &Position) -> String {
    let off = position.standings().into_iter().filter(|standing| !standing.is_on_board);
    let off = Vec::from_iter(off.map(|standing| words::score(standing.score)));
    match off.len() {
        0 if position.objective() == Objective::Points => "you are on the board".to_owned(),
        0 => "everyone is on the board".to_owned(),
        all if all == position.players() => "nobody is on the board".to_owned(),
        1 => format!("the player on {} is not on the board", off[0]),
        _ => format!("the players on {} are not on the board", words::list(off, "and")),
    }
}

/// What the advice is for, as in `the win, at 4,200 against 6,100`.
pub fn aim(position: &Position) -> String {
    let (terms, standings) = (GameWords::of(position.rules()), position.standings());
    let ([own, others @ ..], Objective::Win) = (&standings[..], position.objective()) else {
        return format!("{} a turn", terms.aim);
    };
    let goal = position.rules().goal();
    let ending = match position.round().and(position.setup().turns_left) {
        Some(1) => format!(", on the last turn ({goal})"),
        Some(turns) => format!(", with {turns} turns left ({goal})"),
        None if position.is_last_round() => ", in the last round".to_owned(),
        None if terms.names_goal => format!(" ({goal} wins)"),
        None => String::new(),
    };
    let has_scores = others.iter().any(|other| other.has_score);
    let others = words::list(others.iter().map(|other| words::score(other.score)), "and");
    let scores = match position.score_to_beat() {
        _ if position.rules().has_lives() => {
            format!("with {} against {others}", words::lives(own.score.get() as usize))
        }
        _ if own.has_score => format!("at {} against {others}", words::score(own.score)),
        Some(score) => format!("against a score of {}", words::score(score)),
        None if has_scores => format!("against {others}"),
        None => "against no score yet".to_owned(),
    };
    format!("the win, {scores}{ending}")
}

/// The badges that the other player's cancels, which a player could overlook.
pub fn cancelled_badges(rules: &Rules) -> Vec<String> {
    let pairs = rules.kits().into_iter().flat_map(|[one, other]| [(one, other), (other, one)]);
    let cancelled =
        pairs.filter_map(|(own, other)| own.badge().filter(|_| own.badge_against(other).is_none()));
    cancelled
        .map(|badge| format!("{} is cancelled by the other badge", words::badge(badge)))
        .collect()
}
