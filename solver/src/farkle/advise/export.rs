//! The rows of an export.

use arrayvec::ArrayVec;

use super::policy::Policy;
use crate::{
    Action, Cell, Control, Dice, Error, MAX_PLAYERS, Objective, Rows, Spend,
    farkle::{
        Farkle,
        rules::{
            kit::spread,
            referee::{Board, Steps},
            settings::HighStakes,
        },
        solve::{
            boards::Boards,
            layout::Layout,
            three,
            two::chances::{Chances, ForWin},
        },
        turn::{
            evaluator::EvaluatedPayoffs,
            every_pick::EveryPick,
            keeps::Keep,
            plain::{Picks, Turn},
            points::ForPoints,
            stakes::PayoffRows,
        },
    },
    model::{rows::by_seat, sink::RowWriter, table::Solved},
    numeric::lanes::LANES,
};

/// In a game by rounds, the turn totals that are listed unless more are asked for, in points.
const USUAL_TOTAL: i32 = 10_000;

/// The highest turn total that can be asked for, in scoring steps.
const MAX_TOTAL: Steps = 20_000;

/// An offer that gains less than this is within the table's rounding of a fresh turn.
const LEAST_GAIN: f64 = 1e-12;

/// The columns that only some rules have.
#[derive(Clone, Copy)]
struct Extras {
    seat: bool,
    scores: bool,
    lead: bool,
    uses: bool,
    kept: bool,
    slots: bool,
    rolls_left: bool,
}

impl Extras {
    fn of(game: &Farkle, objective: Objective) -> Self {
        let (referee, is_for_win) = (&game.referee, objective == Objective::Win);
        Self {
            seat: is_for_win && (referee.ending.has_equal_turns() || game.sides_differ()),
            scores: is_for_win && referee.ending.rounds().is_none(),
            lead: is_for_win && referee.ending.rounds().is_some(),
            uses: is_for_win && game.models().iter().any(|model| model.power.is_some()),
            kept: game.settings.add_on,
            slots: game.kits.is_some(),
            rolls_left: referee.most_rolls.is_some(),
        }
    }
}

pub(crate) fn columns(
    game: &Farkle,
    objective: Objective,
    players: usize,
    rows: Rows,
) -> Vec<String> {
    let (has, is_for_win) = (Extras::of(game, objective), objective == Objective::Win);
    let named = |names: &'static [&str], is_there: bool| {
        names.iter().filter(move |_| is_there).map(|&name| name.to_owned())
    };
    let mut columns =
        Vec::from_iter(named(&["seat"], has.seat).chain(named(&["turns_left", "lead"], has.lead)));
    columns.extend(by_seat("score", players).filter(|_| has.scores));
    columns.extend(by_seat("farkles", players).chain(by_seat("on_board", players)));
    columns.extend(by_seat("uses", players).filter(|_| has.uses));
    if rows == Rows::Values {
        columns.extend(named(&["value"], !is_for_win));
        columns.extend(named(
            &["offer_dice", "offer_points", "action"],
            is_for_win && game.referee.high_stakes != HighStakes::Off,
        ));
        columns.extend(by_seat("chance", players).filter(|_| is_for_win));
        return columns;
    }
    columns.extend(
        named(&["dice"], true)
            .chain(named(&["slots"], has.slots))
            .chain(named(&["kept"], has.kept))
            .chain(named(&["rolls_left"], has.rolls_left)),
    );
    columns.extend(named(
        &["turn_total", "action", "value", "roll_value", "bank_value"],
        rows == Rows::Turns,
    ));
    columns.extend(named(
        &["turn_total", "roll", "keep", "points", "action", "value"],
        rows == Rows::Policy,
    ));
    columns.extend(named(&["badge_dice", "badge_then"], rows == Rows::Policy && has.uses));
    columns
}

pub(crate) fn run(
    game: &Farkle,
    table: Option<Solved<'_>>,
    sink: &mut RowWriter<'_>,
) -> Result<(), Error> {
    let Some(table) = table else {
        return Writer::new(game, Objective::Points, sink)?.for_points(sink);
    };
    let writer = Writer::new(game, Objective::Win, sink)?;
    let (players, is_values) = (table.table_key.players, sink.rows() == Rows::Values);
    if players == 2 {
        let boards = &Boards::new(game);
        let chances = &mut Chances { game, boards, values: table.values.reader() };
        // Once a turn has begun, the offer that it began with no longer matters.
        let all = (0..boards.counts()[usize::from(is_values)]).map(|index| boards.board(index));
        // Other dice have so many more picks than top ones that few boards would not repay a batch.
        if !is_values && game.kits.is_none() && game.common_model().hands.are_counts() {
            return writer.in_batches(chances, all, sink);
        }
        return writer.each(all, sink, |board, sink| match is_values {
            true if board.offer.is_some() && !game.referee.gets_offers(board.seats[0]) => Ok(()),
            true => writer.two_chances(chances, board, sink),
            false => writer.turn(board, sink, |last| {
                ForWin { chances, board, confined: None }.turn(Picks::Needed, 0, last)
            }),
        });
    }
    let layout = Layout::new(game);
    let boards = (0..layout.fresh_count(players)).map(|index| layout.board(players, index));
    three::with_evaluator(game, table, &layout.board(players, 0), |evaluator| {
        writer.each(boards, sink, |board, sink| match is_values {
            true => sink.finish(evaluator.chances(board)?.into_iter().map(Cell::Number)),
            false => {
                let payoffs = &mut EvaluatedPayoffs { game, evaluator, board, weights: &[1.0] };
                writer.turn(board, sink, |last| Turn::solve(game.model(board), payoffs, 0, last))
            }
        })
    })
}

/// A roll, and its keeps.
type Roll = (Dice, Vec<Keep>);

struct Writer<'a> {
    game: &'a Farkle,
    has: Extras,
    last_total: Steps,
    /// By side and hand, where rolls are listed.
    rolls: [Vec<Vec<Roll>>; 2],
}

impl<'a> Writer<'a> {
    fn new(game: &'a Farkle, objective: Objective, sink: &RowWriter<'_>) -> Result<Self, Error> {
        let (referee, step) = (&game.referee, game.referee.points(1).get());
        let asked = sink.bounds("turn_total").fold(0.0, f64::max);
        let last_total = (asked / f64::from(step)) as Steps;
        let most = MAX_TOTAL.min(referee.most_steps());
        if last_total > most {
            let limit = referee.points(most).grouped();
            return Err(Error::TooLarge(format!("turn totals are exported up to {limit}")));
        }
        let usual =
            if referee.ending.rounds().is_some() { USUAL_TOTAL / step } else { referee.target };
        let rolls = [0, 1].map(|side| {
            let (finder, slots) = (&game.player(side).for_win.finder, &game.player(side).slots);
            let hands = finder.keys.iter().filter(|_| sink.rows() == Rows::Policy);
            Vec::from_iter(hands.map(|key| {
                let rolls = slots.rolls(slots.part(key.part)).into_iter().rev();
                let rolls = rolls
                    .map(|(roll, _)| if game.kits.is_some() { roll } else { roll.unordered() });
                Vec::from_iter(rolls.map(|roll| (roll, finder.keeps(slots, roll, *key))))
            }))
        });
        Ok(Self {
            game,
            has: Extras::of(game, objective),
            last_total: last_total.max(usual.min(MAX_TOTAL)),
            rolls,
        })
    }

    fn points(&self, steps: Steps) -> Cell {
        Cell::Whole(self.game.referee.points(steps).get())
    }

    /// The cells that name `board`.
    fn heading(&self, board: &Board) -> ArrayVec<Cell, { 3 + 4 * MAX_PLAYERS }> {
        let seats = || board.seats.iter();
        let mut cells =
            ArrayVec::from_iter(self.has.seat.then(|| Cell::Whole(board.side() as i32 + 1)));
        if self.has.lead {
            let turns_left = Cell::Whole(board.turns_to_play.into());
            cells.extend([turns_left, self.points(board.seats[0].score)]);
        }
        cells.extend(seats().filter(|_| self.has.scores).map(|seat| self.points(seat.score)));
        cells.extend(seats().map(|seat| Cell::Whole(seat.farkles.into())));
        cells.extend(seats().map(|seat| Cell::Flag(seat.on_board)));
        cells.extend(seats().filter(|_| self.has.uses).map(|seat| Cell::Whole(seat.uses.into())));
        cells
    }

    fn each(
        &self,
        boards: impl ExactSizeIterator<Item = Board>,
        sink: &mut RowWriter<'_>,
        mut rows: impl FnMut(&Board, &mut RowWriter<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let count = boards.len();
        for (done, board) in boards.enumerate() {
            sink.proceed(done, count)?;
            sink.position(self.heading(&board).iter().copied(), |sink| rows(&board, sink))?;
            if !sink.is_open() {
                break;
            }
        }
        Ok(())
    }

    /// The turns of two players with the same dice, solved side by side.
    fn in_batches(
        &self,
        chances: &mut Chances<'_>,
        mut boards: impl ExactSizeIterator<Item = Board>,
        sink: &mut RowWriter<'_>,
    ) -> Result<(), Error> {
        let (model, solver) = (self.game.common_model(), &mut EveryPick::default());
        let last = self.last_total + model.hands.most_gain as Steps;
        let (level, count) = (Control::new().vectors.level(), boards.len());
        while sink.is_open() {
            let (mut batch, mut turns) = (Vec::new(), Vec::new());
            while let Some(board) = (batch.len() < LANES).then(|| boards.next()).flatten() {
                let board = &board;
                sink.proceed(count - boards.len() - 1, count)?;
                sink.position(self.heading(board), |_| {
                    batch.push(board.clone());
                    let payoffs = &mut ForWin { chances, board, confined: None };
                    PayoffRows::new(model, payoffs, 0, last).map(|stakes| turns.push(stakes))
                })?;
            }
            if batch.is_empty() {
                break;
            }
            solver.solve(level, &model.hands, &turns, last as usize);
            for (lane, (board, stakes)) in batch.into_iter().zip(turns).enumerate() {
                let turn = Turn::of_lane(model, stakes, solver, lane);
                sink.under(self.heading(&board), |sink| self.turn(&board, sink, |_| Ok(turn)))?;
            }
        }
        Ok(())
    }

    fn for_points(&self, sink: &mut RowWriter<'_>) -> Result<(), Error> {
        let (game, referee) = (self.game, &self.game.referee);
        let standings = [true, false].into_iter().filter(|&on| on || referee.has_opening());
        let boards = standings.flat_map(|on_board| {
            (0..referee.farkle_counts())
                .map(move |count| Board::new([referee.seat(0, count, on_board)]))
        });
        self.each(Vec::from_iter(boards).into_iter(), sink, |board, sink| {
            let model = game.model(board);
            let payoffs = &mut ForPoints::new(model, board.seats[0])?;
            let mut solve = |last| Turn::solve(model, payoffs, 0, last);
            match sink.rows() {
                Rows::Values => sink.finish([Cell::Number(solve(0)?.fresh())]),
                _ => self.turn(board, sink, solve),
            }
        })
    }

    fn two_chances(
        &self,
        chances: &mut Chances<'_>,
        board: &Board,
        sink: &mut RowWriter<'_>,
    ) -> Result<(), Error> {
        let (referee, own) = (&self.game.referee, chances.of_mover(board)?);
        let start = match board.offer {
            None => [Cell::Empty, Cell::Empty, Cell::Action(Action::Fresh)],
            Some(offer) => {
                let fresh = chances.of_mover(&Board { offer: None, ..board.clone() })?;
                let takes = referee.must_take_offers || own > fresh + LEAST_GAIN;
                let action = if takes { Action::Take } else { Action::Fresh };
                [Cell::Whole(offer.dice as i32), self.points(offer.total), Cell::Action(action)]
            }
        };
        let start = start.into_iter().filter(|_| referee.high_stakes != HighStakes::Off);
        sink.finish(start.chain([own, 1.0 - own].map(Cell::Number)))
    }

    /// `solve` gives the mover's turn up to a total.
    fn turn(
        &self,
        board: &Board,
        sink: &mut RowWriter<'_>,
        solve: impl FnOnce(Steps) -> Result<Turn, Error>,
    ) -> Result<(), Error> {
        let (game, hands) = (self.game, &self.game.model(board).hands);
        let last = self.last_total + hands.most_gain as Steps;
        let policy = &mut Policy::new(game, board, solve(last)?.into(), [0, last]);
        let with_sets = (hands.fresh + 1..hands.numbers().end)
            .filter(|&number| !hands[number].key.follows_set && !hands[number].is_final);
        for number in (1..=hands.fresh).rev().chain(with_sets) {
            let hand = &hands[number];
            let slots = game.player(board.side()).slots.part(hand.key.part);
            let slots = Cell::Dice(spread(slots.iter().map(|slot| slot as u8 + 1), slots));
            let set = if hand.key.set.is_empty() { Cell::Empty } else { Cell::Dice(hand.key.set) };
            let cells = [
                Some(Cell::Whole(hand.dice as i32)),
                self.has.slots.then_some(slots),
                self.has.kept.then_some(set),
                hands.most_rolls.map(|most| Cell::Whole((most - 1 - hand.key.rolled) as i32)),
            ];
            sink.under(cells.into_iter().flatten(), |sink| {
                (0..=self.last_total).try_for_each(|total| {
                    sink.under([self.points(total)], |sink| {
                        self.moment(policy, total, number, sink)
                    })
                })
            })?;
        }
        Ok(())
    }

    fn moment(
        &self,
        policy: &mut Policy<'_>,
        total: Steps,
        hand: usize,
        sink: &mut RowWriter<'_>,
    ) -> Result<(), Error> {
        let mut actions: ArrayVec<_, 2> =
            policy.actions(total, hand).map(|valued| (valued, ())).collect();
        let [roll, bank] = [Action::Roll, Action::Bank].map(|action| {
            let valued = actions.iter().find(|(valued, _)| valued.action == action);
            valued.map_or(Cell::Empty, |(valued, _)| Cell::Number(valued.value))
        });
        if sink.rows() == Rows::Policy {
            let mut rolls =
                self.rolls[policy.board.side()][hand].iter().filter(|_| roll != Cell::Empty);
            return rolls.try_for_each(|roll| {
                sink.under([Cell::Dice(roll.0)], |sink| self.best_play(policy, total, roll, sink))
            });
        }
        policy.rank(&mut actions)?;
        actions.first().map_or(Ok(()), |(best, _)| {
            sink.finish([Cell::Action(best.action), Cell::Number(best.value), roll, bank])
        })
    }

    fn best_play(
        &self,
        policy: &mut Policy<'_>,
        total: Steps,
        (roll, keeps): &Roll,
        sink: &mut RowWriter<'_>,
    ) -> Result<(), Error> {
        if self.game.model(policy.board).finder.scoring.wins_outright(*roll) {
            let cells =
                [Cell::Dice(*roll), Cell::Whole(0), Cell::Action(Action::Win), Cell::Number(1.0)];
            let badge = [Cell::Empty; 2].into_iter().filter(|_| self.has.uses);
            return sink.finish(cells.into_iter().chain(badge));
        }
        let mut choices = policy.plays(total, *roll, keeps, true);
        policy.rank(&mut choices)?;
        let Some(&(best, play)) = choices.first() else { return Ok(()) };
        let keep = if play.keep.is_empty() { Cell::Empty } else { Cell::Dice(play.keep) };
        let badge = match play.spend {
            Some(Spend::Reroll(dice) | Spend::Turn(dice)) => [Cell::Dice(dice), Cell::Empty],
            Some(Spend::Bank(_)) => [Cell::Empty, Cell::Action(Action::Bank)],
            Some(_) => [Cell::Empty, Cell::Action(Action::Roll)],
            None => [Cell::Empty; 2],
        };
        let cells =
            [keep, Cell::Whole(play.points), Cell::Action(best.action), Cell::Number(best.value)];
        sink.finish(cells.into_iter().chain(badge.into_iter().filter(|_| self.has.uses)))
    }
}
