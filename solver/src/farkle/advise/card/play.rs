//! The move that a card names.

use super::{FarkleCard, patterns::Pattern};
use crate::{
    Move, Stage,
    farkle::{rules::referee::Steps, state::FarkleState, turn::keeps::Keep},
    model::state::State,
};

impl FarkleCard {
    /// The choice in a `state` that awaits one.
    pub(crate) fn move_in(&self, state: &FarkleState) -> Move {
        let (game, board) = (&*state.game, &state.board);
        let (referee, model) = (game.referee_for(state.objective), game.model(board));
        let Stage::Choose(roll) = state.stage() else {
            let is_enough = |offer| Some(self.takes?[board.offer?.dice]? <= offer);
            let takes = board.offer.and_then(|offer| is_enough(offer.total)) == Some(true);
            return if takes || referee.must_take_offers { Move::Take } else { Move::Fresh };
        };
        let mover = board.seats[0];
        let total = |keep: &Keep| state.total + keep.pick.gain as Steps;
        let mut keeps = game.keeps(board, roll, state.hand());
        if model.finder.scoring.wins_outright(roll) || keeps.is_empty() {
            return state.legal_moves()[0];
        }
        let least_keep = keeps.iter().copied().min_by_key(total);
        keeps.retain(|keep| !referee.overshoots(mover, total(keep)));
        let is_last_roll = state.rolls_left() == Some(0);
        let to_lead = board.gain_to_lead().filter(|_| !is_last_roll);
        let least = referee.least_bank_of(mover).max(to_lead.unwrap_or(0));
        let may_bank = |keep: &&Keep| {
            total(keep) >= least
                && !model.hands[keep.pick.left].must_roll
                && referee.bar_end(mover.score + total(keep)).is_none()
        };
        let rival = board.seats[1..].iter().map(|seat| seat.score).max();
        // The lines for the scores are for the race to the target.
        let rival = rival.filter(|_| board.turns_left.is_none());
        let finishes =
            |keep: &&Keep| referee.ending.ends_with_bank(board, mover.score + total(keep));
        let most = keeps.iter().filter(may_bank).max_by_key(|keep| (total(keep), keep.dice.len()));
        if let Some(keep) = most.filter(|keep| is_last_roll || finishes(keep)) {
            return Move::Bank(keep.dice);
        }
        let Some(pattern) = Pattern::of(model, state.set, roll.len(), keeps) else {
            return least_keep.map_or(Move::Farkle, |keep| Move::Bank(keep.dice));
        };
        if is_last_roll {
            return Move::Bank(pattern.keeps[0].dice);
        }
        let farkles = usize::from(mover.farkles);
        let line = rival.and_then(|rival| self.line_for(mover.score, rival, farkles));
        let usual = self.usual(model, &pattern, farkles, line);
        let banked = usual.banked(state.total as usize);
        let mut allowed = pattern.keeps.iter().filter(may_bank);
        let mut bank = allowed.find(|keep| Some(total(keep) as usize) == banked);
        let (top, score) = (&pattern.keeps[0], mover.score + total(&pattern.keeps[0]));
        if let Some(leads) = self.finish.filter(|_| rival.is_some())
            && referee.ending.has_arrived(score)
        {
            let dice = model.hands[top.pick.left].dice;
            let after = referee.stop(board, total(top), dice).seats;
            let (own, others) = (after[after.len() - 1].score, &after[..after.len() - 1]);
            let is_enough =
                leads[dice].is_some_and(|lead| others.iter().all(|it| own - it.score >= lead));
            bank = Some(top).filter(|top| is_enough && may_bank(top));
        }
        let exception = self.keeps.get(&(roll.len(), top.dice));
        let part = exception.filter(|(_, totals)| {
            state.set.is_empty()
                && totals.hold(state.total as usize)
                && (bank.is_none() || !self.banks_first(farkles))
        });
        let rolled_on = pattern.keeps.iter().find(|keep| keep.pick == usual.roll);
        match (part, bank) {
            (Some((part, _)), _) => Move::Keep(part.dice),
            (None, Some(bank)) => Move::Bank(bank.dice),
            (None, None) => Move::Keep(rolled_on.unwrap_or(top).dice),
        }
    }
}
