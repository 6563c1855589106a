//! Advice: the choices of one solved turn, ranked and described.

use super::{
    break_even,
    card::FarkleCard,
    caveats,
    players::RulePlayer,
    policy::{Play, Policy, ValuedAction},
    turns::{Totals, TurnSource},
};
use crate::{
    Action, Advice, Choice, Control, Dice, Error, Gift, Move, Objective, Score, Spend, Standstill,
    Strategy, Value,
    farkle::{
        Farkle,
        rules::{
            badge::Power,
            referee::{Board, Steps},
        },
        state::FarkleState,
    },
    model::{
        ranking,
        recent::RecentCache,
        state::Advise,
        table::{AdviceBasis, TableKey},
    },
};

impl Advise for FarkleState {
    fn table_key(&self, is_estimate: bool) -> Option<TableKey> {
        Some(TableKey::exact(if is_estimate { 2 } else { self.board.seats.len() }, None))
    }

    fn advise(
        &self,
        basis: AdviceBasis<'_>,
        roll: Option<Dice>,
        recent: &RecentCache,
        control: &Control,
    ) -> Result<Advice, Error> {
        let turns = TurnSource { game: &self.game, table: basis.table };
        let advise = |state: &Self| rank(turns, state, roll, recent, control);
        let mut advice = advise(self)?;
        if self.objective == Objective::Points {
            advice.caveats = caveats::find(self, roll, &advice, advise)?;
        }
        Ok(advice)
    }

    fn break_even(
        &self,
        basis: AdviceBasis<'_>,
        choice: &Choice,
        recent: &RecentCache,
        control: &Control,
    ) -> Result<Option<Score>, Error> {
        let turns = TurnSource { game: &self.game, table: basis.table };
        break_even::find(turns, &self.board, choice, recent, control)
    }

    fn choose_by_rule(&self, strategy: Strategy) -> Option<Result<Move, Error>> {
        if strategy.is_card() {
            let card = FarkleCard::of(&self.game, strategy == Strategy::SimpleCard);
            return Some(card.map(|card| card.move_in(self)));
        }
        let player = RulePlayer::new(&self.game, &self.board, strategy);
        (self.objective == Objective::Win || strategy != Strategy::Points)
            .then(|| player.move_in(self))
    }
}

fn rank(
    turns: TurnSource<'_>,
    state: &FarkleState,
    roll: Option<Dice>,
    recent: &RecentCache,
    control: &Control,
) -> Result<Advice, Error> {
    let (game, board) = (turns.game, &state.board);
    let step = game.referee.points(1).get();
    if let Some(roll) = roll.filter(|&roll| game.model(board).finder.scoring.wins_outright(roll)) {
        let win = Choice::new(Action::Win, Value::Exact(1.0), game.referee.points(state.total), 0);
        return Advice::new(Objective::Win, vec![Choice { keep: roll, ..win }], |_| Ok(0.0));
    }
    if roll.is_none() && state.rolled > 0 {
        return Err(Error::Position(
            "odds are for a turn that is about to start, with all its rolls".into(),
        ));
    }
    let keeps = roll.map(|roll| game.keeps(board, roll, state.hand())).unwrap_or_default();
    let may_spend = board.seats[0].uses > 0 && !state.is_badge_used();
    let mut ranges: Vec<Totals> = match roll {
        Some(_) => {
            let gains =
                keeps.iter().map(|keep| keep.pick.gain as Steps).chain(may_spend.then_some(0));
            let totals = gains.map(|gain| state.total + gain);
            Vec::from_iter(totals.clone().min().zip(totals.max()).map(Totals::from))
        }
        // An offer can be far from 0, so each start has a range of its own.
        None => game.referee.starts(board).map(|start| [start.total; 2]).collect(),
    };
    ranges.dedup();
    let found = turns.recall(board, &ranges, roll.is_none(), recent, control)?;
    let (mut choices, mut policies) = (Vec::new(), Vec::new());
    for (turn, totals) in found.turns.into_iter().zip(ranges) {
        let policy = Policy::new(game, board, turn, totals);
        match roll {
            Some(roll) => {
                let plays = policy.plays(state.total, roll, &keeps, may_spend).into_iter();
                choices.extend(
                    plays.map(|(valued, play)| after_roll(state, &policy, roll, valued, play)),
                );
            }
            None => choices
                .extend(policy.start_at(totals[0]).map(|valued| choice(&policy, valued, None))),
        }
        policies.push(policy);
    }
    let mut advice = Advice::new(state.objective, choices, |choice| {
        let total = choice.turn_total.get() / step;
        let range = policies.iter().position(|policy| policy.covers(total)).unwrap_or(0);
        policies[range].points(choice.action, total, choice.hand)
    })?;
    if let (None, Objective::Win, Some(best)) = (roll, advice.objective(), advice.best()) {
        let others = found.chances.as_deref().map_or(&[1.0][..], |chances| &chances[1..]);
        advice.chances = Some(everyones_chances(best.value.number(), others));
    }
    if let (Objective::Win, Some(best), Some(policy)) =
        (state.objective, advice.best(), policies.first())
    {
        advice.standstill = standstill(game, board, best.value.number(), policy.turn.farkle);
    }
    Ok(advice)
}

/// Judges a turn whose `best` choice and whose `farkle` have these chances.
fn standstill(game: &Farkle, board: &Board, best: f64, farkle: f64) -> Option<Standstill> {
    let is = |chance: f64| (best - chance).abs() <= ranking::TIE;
    if farkle == 1.0 && game.referee.farkle(board).is_over() {
        return Some(Standstill::Won);
    }
    // All choices are as good as a farkle in a game that is as good as decided, too.
    let is_open = (1e-4..1.0 - 1e-4).contains(&best) && board.turns_left.is_none();
    (game.referee.can_stall() && is_open && is(farkle)).then(|| {
        match is(1.0 / board.seats.len() as f64) {
            true => Standstill::NeverEnds,
            false => Standstill::NoBankHelps,
        }
    })
}

/// The mover's `own` chance, and what it leaves, shared in proportion to the `others`.
fn everyones_chances(own: f64, others: &[f64]) -> Vec<Value> {
    let others = others.iter().copied().map(ranking::tidy);
    let all = others.clone().sum::<f64>().max(f64::MIN_POSITIVE);
    [own]
        .into_iter()
        .chain(others.map(|chance| (1.0 - own) * (chance / all)))
        .map(Value::Exact)
        .collect()
}

fn after_roll(
    state: &FarkleState,
    policy: &Policy<'_>,
    roll: Dice,
    valued: ValuedAction,
    Play { keep, points, spend }: Play,
) -> Choice {
    let (game, board) = (&*state.game, &state.board);
    let mut choice = Choice {
        keep,
        points: Score::new(points),
        hot_dice: keep == roll,
        ..choice(policy, valued, spend)
    };
    match spend {
        Some(Spend::Reroll(dice)) => {
            (choice.slots_left, choice.dice_left, choice.farkle_risk) =
                (dice.filled(), dice.len(), None)
        }
        Some(Spend::Turn(die)) => {
            let (model, slot) = (game.model(board), die.filled().iter().next());
            let kinds = game.player(board.side()).slots.kinds;
            choice.turned_to =
                model.power.zip(slot).and_then(|(power, slot)| power.turned(kinds[slot]));
            (choice.slots_left, choice.dice_left, choice.farkle_risk) = Default::default()
        }
        _ if keep != roll => choice.slots_left = roll.without(keep).filled(),
        _ => {}
    }
    choice.is_forfeit = state.forfeits(valued.total, choice.dice_left);
    if valued.action == Action::Bank && state.objective == Objective::Win {
        describe_bank(game, board, valued.total, &mut choice);
    }
    choice
}

/// Notes what a bank hands to the other players.
fn describe_bank(game: &Farkle, board: &Board, total: Steps, choice: &mut Choice) {
    let referee = &game.referee;
    let next = referee.bank(board, total, choice.dice_left).filter(|next| !next.is_over());
    choice.offered_dice = next.and_then(|next| next.offer).map(|offer| offer.dice);
    choice.gift = referee
        .gift(board, total)
        .filter(|_| !choice.is_forfeit)
        .map(|(seat, gift)| Gift { seat, points: referee.points(gift) });
    choice.overshoots = referee.overshoots(board.seats[0], total);
}

fn choice(
    Policy { game, board, turn, .. }: &Policy<'_>,
    ValuedAction { action, total, left, value }: ValuedAction,
    spend: Option<Spend>,
) -> Choice {
    let rolled_in = match (action, spend) {
        (Action::Roll | Action::Fresh | Action::Take, _) => Some(turn),
        (_, Some(Spend::Keep(_) | Spend::Again)) => turn.spent.as_ref(),
        _ => None,
    };
    let can_save = game.model(board).power == Some(Power::Resurrect);
    let if_farkle = rolled_in.map(|turn| match turn.spent.as_ref().filter(|_| can_save) {
        Some(spent) => turn.farkle.max(spent.roll(total, left)),
        None => turn.farkle,
    });
    let hand = &game.model(board).hands[left];
    let slots = game.kits.as_ref().map(|_| game.player(board.side()).slots.part(hand.key.part));
    Choice {
        farkle_risk: (!hand.is_final).then_some(hand.farkle),
        if_farkle: if_farkle
            .map(|value| if board.is_for_points() { value } else { ranking::tidy(value) }),
        spend,
        open_set: hand.key.set,
        slots_left: slots.unwrap_or_default(),
        hand: left,
        ..Choice::new(action, Value::Exact(value), game.referee.points(total), hand.dice)
    }
}
