//! Whether a player can get on at all.

use super::{plain::Turn, stakes::Payoffs, turn_model::TurnModel};
use crate::{
    Error,
    farkle::rules::referee::{Referee, Seat, Steps},
};

/// A first bank that is rarer than this would make every value ill-conditioned.
const RAREST_BANK: f64 = 1e-4;

/// A turn that aims at any bank which the rules allow.
struct AnyBank<'a>(&'a Referee, Seat);

impl Payoffs for AnyBank<'_> {
    const IS_CHANCE: bool = true;

    fn farkle(&mut self) -> Result<f64, Error> {
        Ok(0.0)
    }

    fn bank(&mut self, total: Steps, left: usize) -> Result<Option<f64>, Error> {
        Ok(self.0.may_bank(self.1, total, left).then_some(1.0))
    }
}

impl TurnModel {
    /// Refuses dice and rules under which a turn is as good as never banked.
    pub fn check_bankable(&self) -> Result<(), Error> {
        let (referee, fresh) = (&self.referee, &self.hands[self.hands.fresh]);
        let refuse =
            |why: String| Err(Error::Unplayable(format!("a turn can never be banked{why}")));
        let Some(least_gain) = fresh.gains().min() else {
            return refuse(": no roll of a full hand scores".into());
        };
        let chance = |total| self.chase(1).chance(self.hands.fresh, total);
        if self.cutoff.any_must_roll && chance(0) == 0.0 {
            return refuse(match self.finder.scoring.rolls_after_set {
                _ if referee.must_roll_on(referee.full - 1) => {
                    ": no keep that may be banked leaves as few dice as `bank_within` asks".into()
                }
                true => ": every keep must be rolled on from".into(),
                false => ": every keep is hot dice, and hot dice must be rolled".into(),
            });
        }
        let banks =
            [("`min_bank`", referee.least_bank(true)), ("`opening`", referee.least_bank(false))];
        let pits = referee.pits().iter().map(|[low, high]| ("width in `pits`", high - low));
        // The longest leaps start just under a bar, in a pit that ends in one, or off the board.
        let under_bars =
            referee.bars().iter().map(|bar| (bar[0] - referee.least_bank(true)).max(referee.floor));
        let scores = under_bars.chain(referee.pits().iter().map(|pit| pit[0].max(referee.floor)));
        let seats = scores.map(|score| referee.seat(score, 0, true)).chain([referee.first_seat()]);
        let leaps = seats.clone().filter_map(|seat| {
            let end = referee.bar_end(seat.score + referee.least_bank_of(seat))?;
            Some(("total that clears `barred`", end - seat.score))
        });
        for (what, least) in banks.into_iter().chain(pits).chain(leaps) {
            if least > least_gain as Steps && chance(least) < RAREST_BANK.min(chance(0)) {
                let points = referee.points(least).grouped();
                return refuse(format!(
                    ", or as good as never: fewer than 1 turn in 10,000 comes to {points}, the {what}"
                ));
            }
        }
        // A leap can also have to land between two bars.
        for seat in seats.filter(|_| referee.bars().len() > 1) {
            let banks = Turn::solve(self, &mut AnyBank(referee, seat), 0, 0)?.fresh();
            if banks < RAREST_BANK * chance(0) {
                let score = referee.points(seat.score).grouped();
                return refuse(format!(
                    " from a score of {score}, or as good as never: fewer than 1 turn in 10,000 \
                     comes to a score that is not `barred`"
                ));
            }
        }
        Ok(())
    }
}
