//! Checking a table with the plain turn solver.

use super::{
    chances::{Chances, ForWin},
    stalls,
};
use crate::{
    Accuracy, Control, Error,
    farkle::{
        Farkle,
        rules::referee::Board,
        solve::boards::Boards,
        turn::{every_pick::EveryPick, stakes::PayoffRows},
    },
    numeric::lanes::LANES,
    runtime::{values::Reader, verify},
};

/// Boards to a task.
const RUN: usize = 4 * LANES;

pub(crate) fn verify(game: &Farkle, values: &[f64], control: &Control) -> Result<Accuracy, Error> {
    let boards = &Boards::new(game);
    let can_stall = game.referee.can_stall();
    let share = if can_stall { 0.4 } else { 1.0 };
    let (count, check) = (boards.counts()[0], Check { game, boards, values, control });
    let found = verify::worst(count.div_ceil(RUN), &control.part(0.0, share), |run| {
        let run =
            Vec::from_iter((run * RUN..count.min((run + 1) * RUN)).map(|at| boards.board(at)));
        let alike = run.chunk_by(|a, b| (a.side(), a.seats[0].uses) == (b.side(), b.seats[0].uses));
        let (solver, mut gap) = (&mut EveryPick::default(), 0.0_f64);
        for batch in alike.flat_map(|alike| alike.chunks(LANES)) {
            gap = gap.max(check.largest_gap(batch, solver)?);
        }
        Ok(Accuracy::new(gap, 0.0))
    })?;
    if !can_stall || found.gap() > crate::runtime::accuracy::LARGEST_GAP {
        return Ok(found);
    }
    let in_stalls =
        control.run(|| stalls::largest_error(game, boards, values, &control.part(share, 1.0)))?;
    Ok(found.or_worse(Accuracy::new(in_stalls, 0.0)))
}

struct Check<'a> {
    game: &'a Farkle,
    boards: &'a Boards,
    values: &'a [f64],
    control: &'a Control,
}

impl Check<'_> {
    /// How far these boards, whose movers have one kit, are from what a turn of best play gives.
    fn largest_gap(&self, batch: &[Board], solver: &mut EveryPick) -> Result<f64, Error> {
        let Self { game, boards, values, control } = *self;
        let chances = &mut Chances { game, boards, values: Reader::Memory(values) };
        let widen = |gap: f64, (place, value): (usize, f64)| gap.max((value - values[place]).abs());
        let (model, mut gap) = (game.model(&batch[0]), 0.0);
        if batch[0].seats[0].uses > 0 {
            for board in batch {
                gap = ForWin { chances, board, confined: None }
                    .derive()?
                    .into_iter()
                    .fold(gap, widen);
            }
            return Ok(gap);
        }
        let (mut turns, mut last) = (Vec::new(), 0);
        for board in batch {
            let payoffs = &mut ForWin { chances, board, confined: None };
            let highest = payoffs.highest_offer();
            turns.push(PayoffRows::new(model, payoffs, 0, highest)?);
            last = last.max(highest as usize);
        }
        solver.solve(control.vectors.level(), &model.hands, &turns, last);
        for (lane, board) in batch.iter().enumerate() {
            let roll = |total, hand| solver.roll(lane, total as usize, hand);
            gap = ForWin { chances, board, confined: None }.derive_from(roll).fold(gap, widen);
        }
        Ok(gap)
    }
}
