//! The best choice beside the others, with values in just enough digits to tell them apart.

use setaside_solver::{Advice, Choice, Event, Objective, Position, RuleValue, Score};

use crate::advice::{Rolled, choice};
use crate::words;

/// Choices that agree to so many decimals are a tie to any player.
const MOST_DECIMALS: usize = 4;

pub struct Comparison<'a> {
    pub position: &'a Position,
    pub advice: &'a Advice,
    pub best: &'a Choice,
    pub rolled: Rolled<'a>,
    pub is_for_win: bool,
    decimals: usize,
}

impl<'a> Comparison<'a> {
    pub fn new(
        position: &'a Position,
        advice: &'a Advice,
        best: &'a Choice,
        second: &Choice,
    ) -> Self {
        let (rolled, is_for_win) = (Rolled::of(position), advice.objective() == Objective::Win);
        let fewest = if is_for_win { 1 } else { rolled.terms.decimals - 1 };
        let with = |decimals| Self { position, advice, best, rolled, is_for_win, decimals };
        let apart = (fewest..=MOST_DECIMALS).map(with).find(|it| !it.is_tie(second));
        apart.unwrap_or(with(fewest))
    }

    /// The best of the other choices that is `wanted`.
    pub fn first(&self, wanted: impl Fn(&Choice) -> bool) -> Option<&'a Choice> {
        self.advice.choices()[1..].iter().find(|&other| wanted(other))
    }

    pub fn cost(&self, other: &Choice) -> f64 {
        choice::cost(self.advice, other)
    }

    pub fn is_tie(&self, other: &Choice) -> bool {
        self.cost(other) < words::TIE || self.value(other) == self.value(self.best)
    }

    /// As in `keep both 1s and roll four dice`.
    pub fn said(&self, one: &Choice) -> String {
        choice::wording(one, self.rolled)
    }

    /// A chance of winning, or a number of points.
    pub fn number(&self, number: f64) -> String {
        match self.decimals {
            decimals if self.is_for_win => words::percent(number, decimals),
            decimals if decimals > 0 && number.fract() != 0.0 => format!("{number:.decimals$}"),
            _ => words::score(Score::new(number.round() as i32)),
        }
    }

    pub fn value(&self, one: &Choice) -> String {
        self.number(one.value().number())
    }

    /// The value with its unit, as in `45.5% to win`.
    pub fn worth(&self, one: &Choice) -> String {
        match self.is_for_win {
            true => format!("{} to win", self.value(one)),
            false => format!("{} {} on average", self.value(one), self.rolled.terms.unit),
        }
    }

    /// As in `44.0% to win, against 45.5%`.
    pub fn against(&self, other: &Choice) -> String {
        format!("{}, against {}", self.worth(other), self.value(self.best))
    }

    pub fn target(&self) -> Option<i32> {
        let (rules, is_by_rounds) = (self.position.rules(), self.position.round().is_some());
        match rules.value("target") {
            Some(RuleValue::Number(target)) if !is_by_rounds && words::stake(rules).is_none() => {
                Some(target)
            }
            _ => None,
        }
    }

    /// The mover's score after this bank, and the highest of the others'.
    pub fn scores_after(&self, bank: &Choice) -> [i32; 2] {
        let mut after = self.position.clone();
        let passes = after.play(bank.into()).is_ok_and(|it| it.contains(&Event::TurnEnded));
        let mut scores = Vec::from_iter(after.scores().iter().map(|score| score.get()));
        if passes && !scores.is_empty() {
            scores.rotate_right(1);
        }
        let own = scores.first().copied().unwrap_or(bank.turn_total().get());
        [own, scores.into_iter().skip(1).max().unwrap_or(0)]
    }

    pub fn score_after(&self, bank: &Choice) -> i32 {
        self.scores_after(bank)[0]
    }
}
