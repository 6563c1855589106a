//! The choices that a sensible player would think of, and the mistake among them.

use setaside_solver::{Action, Advice, Advisor, Choice, Error, Objective, Position, Rules, Setup};

use crate::advice::choice;
use crate::words::{self, showing};

/// In winning chance: an answer that costs less than this is right.
pub const CLOSE_ENOUGH: f64 = 0.001;
/// A position whose mistake costs less than this is a coin toss.
pub const LEAST_COST: f64 = 0.002;

/// In play for points, this many scoring steps weigh as much as a whole win.
const STEPS_TO_A_WIN: f64 = 100.0;

/// What `chosen` gives up, in winning chance or the like of it in points.
pub(super) fn cost(position: &Position, advice: &Advice, chosen: &Choice) -> f64 {
    let unit = match advice.objective() {
        Objective::Win => 1.0,
        _ => STEPS_TO_A_WIN * f64::from(position.rules().step().get()),
    };
    choice::cost(advice, chosen) / unit
}

pub struct NaturalPlay {
    for_points: Advisor,
    /// Half of a mean turn. People bank from there up, and will risk or give up that much.
    stake: f64,
}

impl NaturalPlay {
    pub fn new(rules: &Rules) -> Result<Self, Error> {
        let for_points = Advisor::new(rules);
        let turn = for_points.advise(&Setup::new().check(rules)?)?;
        let stake = turn.best().map_or(0.0, |best| best.value().number() / 2.0);
        Ok(Self { for_points, stake })
    }

    /// The wrong choices that would tempt a player, the cheapest first.
    pub fn mistakes<'a>(&self, position: &Position, advice: &'a Advice) -> Vec<&'a Choice> {
        // To play as if there were no scores is always natural.
        let usual = self.for_points.advise(&position.for_points()).ok();
        let usual = usual.and_then(|usual| position.choice_of(advice, usual.best()?.into()));
        let is_tempting = |one: &&Choice| {
            choice::cost(advice, one) >= words::TIE
                && (Some(*one) == usual || self.is_natural(position, advice.choices(), one))
        };
        advice.choices().iter().filter(is_tempting).collect()
    }

    fn is_natural(&self, position: &Position, all: &[Choice], one: &Choice) -> bool {
        let mut alike = all.iter().filter(|other| other.action() == one.action());
        let is_outscored = |other: &Choice| other.points() > one.points();
        let total = f64::from(one.turn_total().get());
        match one.action() {
            Action::Badge => alike.next() == Some(one),
            Action::Bank | Action::Roll
                if !position.rules().has_farkles()
                    && !crate::habits::aims_over_par(position.rules()) =>
            {
                // The doubt is over how many dice to keep, and not which.
                alike.find(|other| other.dice_left() == one.dice_left()) == Some(one)
            }
            Action::Bank | Action::Roll if !position.rules().has_farkles() => {
                let roll = position.stage().roll().unwrap_or_default();
                let is_high = one.keep().len() == 1 || one.keep().faces().all(|face| face >= 4);
                let is_top = |it: &Choice| it.dice_left() != one.dice_left() || !is_outscored(it);
                one.over_par().is_some_and(|over| over >= 0)
                    || is_high && showing(one.keep(), 6) == showing(roll, 6) && alike.all(is_top)
            }
            Action::Bank => total >= self.stake && !alike.any(is_outscored),
            Action::Roll => {
                let is_plainly_better = |other: &Choice| {
                    is_outscored(other) && other.dice_left() >= one.dice_left()
                        || f64::from(other.points().get() - one.points().get()) > self.stake
                };
                total * one.farkle_risk().unwrap_or(0.0) <= self.stake
                    && !alike.any(is_plainly_better)
            }
            Action::Farkle => total < self.stake,
            _ => true,
        }
    }
}
