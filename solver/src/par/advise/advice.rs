//! Advice: one turn, solved over the values of the positions after it.

use std::sync::Arc;

use super::{card::ParCard, estimate};
use crate::{
    Action, Advice, Choice, Control, Dice, Error, Move, Objective, Score, Strategy, Value, Vectors,
    model::{
        ranking,
        recent::RecentCache,
        ruleset::Solvable,
        state::{Advise, State},
        table::{AdviceBasis, TableKey},
    },
    par::{
        Par,
        rules::referee::Board,
        solve::{last_round, layout::Layout},
        state::ParState,
        turn::{
            hands::{Pick, Roll},
            plain::Turn,
            prospects::OutcomeChances,
        },
    },
    runtime::values::Values,
};

/// A turn for the win, in the form that an advisor remembers.
struct Solved {
    prospects: OutcomeChances,
    values: Arc<[f64]>,
    decided: Option<f64>,
}

impl Advise for ParState {
    fn table_key(&self, is_estimate: bool) -> Option<TableKey> {
        let referee = self.game.referee;
        let players = self.board.scores.iter().filter(|&&score| !referee.is_out(score)).count();
        let pot = (!is_estimate).then(|| referee.pot_of(&self.board))?;
        self.game.table_key(players, Some(pot)).ok()
    }

    fn advise(
        &self,
        basis: AdviceBasis<'_>,
        roll: Option<Dice>,
        recent: &RecentCache,
        control: &Control,
    ) -> Result<Advice, Error> {
        if self.hits > 0 {
            return crate::base::error::refuse(
                "there is nothing to choose: the rolls for the hit number go on",
            );
        }
        let solved = (self.objective == Objective::Win)
            .then(|| recall(&self.game, basis, &self.board, recent, control.vectors))
            .transpose()?;
        let turn = outlook(&self.game, solved.as_deref());
        let advice = match roll {
            Some(roll) => keep(self, &turn, roll),
            None => odds(self, &turn, solved.as_deref()),
        }?;
        Ok(if solved.is_none() && self.game.scoring.sign < 0 { advice.negated() } else { advice })
    }

    fn choose_by_rule(&self, strategy: Strategy) -> Option<Result<Move, Error>> {
        let roll = self.stage().roll().filter(|_| strategy.is_card())?;
        let card = ParCard::of(&self.game, strategy == Strategy::SimpleCard);
        let keep = card.keep_after(self.kept, roll, card.goal(&self.game, &self.board));
        Some(Ok(if keep == roll { Move::Bank(keep) } else { Move::Keep(keep) }))
    }
}

/// The mover's turn, from `recent` if it is there.
fn recall(
    game: &Par,
    basis: AdviceBasis<'_>,
    board: &Board,
    recent: &RecentCache,
    vectors: Vectors,
) -> Result<Arc<Solved>, Error> {
    if let Some(solved) = recent.get(board) {
        return Ok(solved);
    }
    let layout = basis.table.map(|table| game.layout(table.table_key));
    let table = layout.as_ref().zip(basis.table.map(|table| table.values));
    let prospects = prospects_on(game, table, basis.is_estimate, board, vectors)?;
    let AdvisedTurn { play, decided, .. } = AdvisedTurn::new(game, Some(&prospects));
    let solved = Arc::new(Solved { prospects, values: play.values(), decided });
    recent.put(board.clone(), solved.clone());
    Ok(solved)
}

fn outlook<'a>(game: &'a Par, solved: Option<&Solved>) -> AdvisedTurn<'a> {
    let for_points = AdvisedTurn::new(game, None);
    let Some(&Solved { ref values, decided, .. }) = solved else { return for_points };
    AdvisedTurn { play: Turn::known(game.hands(), values), decided, ..for_points }
}

/// Every legal choice after `roll`.
fn keep(state: &ParState, turn: &AdvisedTurn<'_>, roll: Dice) -> Result<Advice, Error> {
    let scoring = &state.game.scoring;
    let choices = scoring.keeps(roll).into_iter().map(|keep| {
        let action = if keep == roll { Action::Bank } else { Action::Roll };
        Choice {
            keep,
            points: Score::new(scoring.count(keep) as i32),
            ..choice(&state.game, turn, action, state.kept.with(keep))
        }
    });
    Advice::new(state.objective, choices.collect(), |choice| {
        let hands = state.game.hands();
        let Pick { hand, sum } = hands.pick(hands.full(), state.kept.with(choice.keep));
        Ok(turn.for_points.value(hand, sum))
    })
}

/// The value of a turn that is about to start.
fn odds(
    state: &ParState,
    turn: &AdvisedTurn<'_>,
    solved: Option<&Solved>,
) -> Result<Advice, Error> {
    let fresh = choice(&state.game, turn, Action::Fresh, state.kept);
    let mut advice = Advice::new(state.objective, vec![fresh], |_| Ok(0.0))?;
    advice.chances = solved.map(|Solved { prospects, .. }| {
        let chances = prospects.expected(&state.game.outcomes().spread(&turn.play.chances()));
        chances.into_iter().map(|chance| Value::Exact(ranking::tidy(chance))).collect()
    });
    Ok(advice)
}

/// The mover's turn as it is advised.
pub(crate) fn solve_for_win<'a>(
    game: &'a Par,
    table: Option<(&Layout, &Values)>,
    is_estimate: bool,
    board: &Board,
    vectors: Vectors,
) -> Result<AdvisedTurn<'a>, Error> {
    Ok(AdvisedTurn::new(game, Some(&prospects_on(game, table, is_estimate, board, vectors)?)))
}

fn prospects_on(
    game: &Par,
    table: Option<(&Layout, &Values)>,
    is_estimate: bool,
    board: &Board,
    vectors: Vectors,
) -> Result<OutcomeChances, Error> {
    let prospects = if board.is_last_round() {
        last_round::prospects(game, board, vectors)?
    } else if is_estimate {
        estimate::prospects(game, board)?
    } else {
        let (layout, values) = table.ok_or_else(Error::no_table)?;
        layout.prospects(game, board, &mut values.reader())?
    };
    Ok(prospects.without_false_hope(game, board))
}

/// The mover's turn.
#[derive(Clone)]
pub(crate) struct AdvisedTurn<'a> {
    pub play: Turn<'a>,
    /// Settles ties.
    for_points: Turn<'a>,
    /// The chance of winning, if nothing in this turn can change it. The play is then for points,
    /// since noise would otherwise choose it.
    decided: Option<f64>,
}

impl<'a> AdvisedTurn<'a> {
    pub fn new(game: &'a Par, prospects: Option<&OutcomeChances>) -> Self {
        let for_points = game.turn_for_points();
        let sums = &game.hands().all[0].sums;
        let even = game.scoring.par.unwrap_or(sums[0]);
        let (play, decided) = match prospects.map(|prospects| prospects.payoffs(game, &[1.0])) {
            None => (for_points.clone(), None),
            Some(payoffs)
                if sums.iter().all(|&sum| (payoffs[sum] - payoffs[even]).abs() < 1e-10) =>
            {
                (for_points.clone(), Some(payoffs[even]))
            }
            Some(payoffs) => (Turn::solve(game.hands(), &payoffs), None),
        };
        Self { play, for_points, decided }
    }

    /// What the turn is worth with `hand` to roll and `sum` aside.
    pub fn value(&self, hand: usize, sum: usize) -> f64 {
        self.decided.unwrap_or(self.play.value(hand, sum))
    }

    /// The advised one of `choices`, each of which `leaves` a hand to roll and a sum aside.
    pub fn best<T>(
        &self,
        choices: impl Iterator<Item = T> + Clone,
        leaves: impl Fn(&T) -> (usize, usize),
    ) -> Option<T> {
        let worth = |turn: &Turn<'_>, (hand, sum)| turn.value(hand, sum);
        ranking::best(
            choices,
            |choice| worth(&self.play, leaves(choice)),
            |choice| worth(&self.for_points, leaves(choice)),
        )
    }

    /// The advised pick from `roll`, with `sum` aside.
    pub fn pick(&self, roll: &Roll, sum: usize) -> Pick {
        self.best(roll.picks.iter().copied(), |pick| (pick.hand, sum + pick.sum))
            .unwrap_or(roll.picks[0])
    }
}

fn choice(game: &Par, turn: &AdvisedTurn<'_>, action: Action, aside: Dice) -> Choice {
    let (scoring, hands) = (&game.scoring, game.hands());
    let Pick { hand, sum } = hands.pick(hands.full(), aside);
    let (ways, lacking) = turn.play.endings_by(hand, sum, |roll, sum| turn.pick(roll, sum));
    let (left, all) = (hands.all[hand].left, ways.iter().sum::<u64>() as f64);
    let par = scoring.par.unwrap_or(0) as i32;
    Choice {
        par_chance: scoring.par.map(|par| ways[par..].iter().sum::<u64>() as f64 / all),
        qualifying_chance: (!scoring.needs.is_empty()).then(|| 1.0 - lacking as f64 / all),
        sums: Some((par, ways.iter().map(|&ways| ways as f64 / all).collect())),
        over_par: scoring.par.filter(|_| left == 0).map(|_| scoring.points(sum)),
        ..Choice::new(
            action,
            Value::Exact(turn.value(hand, sum)),
            Score::new(scoring.sum(aside) as i32),
            left,
        )
    }
}
