//! Where advice for points could mislead a player who is in a game.

use crate::{
    Action, Advice, Caveat, Choice, Dice, Error,
    farkle::{rules::referee::PENALISED_FARKLE, state::FarkleState},
};

/// The caveats on `advice`. `advise` answers for another state, with the same roll.
pub fn find(
    state: &FarkleState,
    roll: Option<Dice>,
    advice: &Advice,
    advise: impl Fn(&FarkleState) -> Result<Advice, Error>,
) -> Result<Vec<Caveat>, Error> {
    let (game, mover, side) = (&state.game, state.board.seats[0], state.board.side());
    let referee = &game.referee;
    if roll.is_some_and(|roll| game.player(side).for_win.finder.scoring.wins_outright(roll)) {
        return Ok(vec![Caveat::RollWins]);
    }
    let mut caveats =
        Vec::from_iter((referee.badge_of(side).most_uses > 0).then_some(Caveat::BadgeUnused));
    let Some(best) = advice.best() else { return Ok(caveats) };
    let banks = |choice: &Choice| choice.action == Action::Bank && !choice.is_forfeit;

    let needed = referee.points(referee.target - mover.score);
    let arrives = |choice: &Choice| banks(choice) && choice.turn_total >= needed;
    if referee.overshoots(mover, best.turn_total.get() / referee.points(1).get()) {
        caveats.push(Caveat::KeepPassesTarget(referee.points(referee.target)));
    } else if !arrives(best) && advice.choices().iter().any(arrives) {
        caveats.push(Caveat::BankReachesTarget(referee.points(referee.target)));
    }
    let opening = referee.points(referee.least_bank(false));
    if banks(best) && best.turn_total < opening {
        caveats.push(Caveat::BankUnderOpening(opening));
    }
    if banks(best) && referee.offer(1, best.dice_left).is_some() {
        caveats.push(Caveat::BankOffersDice(best.dice_left));
    }
    if referee.penalty > 0 && referee.penalty_due(mover).is_none() && !banks(best) {
        let mut at_risk = state.clone();
        at_risk.board.seats[0].farkles = PENALISED_FARKLE - 1;
        if advise(&at_risk)?.best().is_some_and(banks) {
            caveats.push(Caveat::DiffersAfterFarkles(referee.points(referee.penalty)));
        }
    }
    Ok(caveats)
}
