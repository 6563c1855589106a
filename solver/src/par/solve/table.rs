//! Reading and checking a solved game of Par.

use super::layout::Layout;
use crate::{
    Accuracy, Control, Error,
    base::seats::{BySeat, before_passing},
    par::{
        Par,
        rules::referee::Board,
        turn::{plain::Turn, prospects::OutcomeChances},
    },
    runtime::{
        values::{Reader, Values},
        verify,
    },
};

impl Layout {
    /// Each seat's chance on any board.
    pub(crate) fn chances(
        &self,
        board: &Board,
        values: &mut Reader<'_>,
    ) -> Result<BySeat<f64>, Error> {
        if let Some(shares) = self.referee.shares(board) {
            return Ok(shares);
        }
        let (tier, place) = self.locate(board);
        let mut index = tier.first + place * tier.players;
        let mut chances = BySeat::new();
        for &score in &board.scores {
            let is_in = !self.referee.is_out(score);
            chances.push(if is_in { values.get(index)? } else { 0.0 });
            index += usize::from(is_in);
        }
        Ok(chances)
    }

    /// Each seat's chance after each score that the mover can make.
    pub(crate) fn prospects(
        &self,
        game: &Par,
        board: &Board,
        values: &mut Reader<'_>,
    ) -> Result<OutcomeChances, Error> {
        OutcomeChances::new(game, |points| {
            Ok(before_passing(self.chances(&self.referee.after(board, points), values)?))
        })
    }
}

pub(crate) fn start_chances(
    game: &Par,
    layout: &Layout,
    values: &Values,
) -> Result<Vec<f64>, Error> {
    let mut board = layout.referee.first_board(layout.players);
    if game.referee.has_chips() {
        // A pot that does not divide evenly leaves the odd chips with the first seats.
        let players = layout.players as i32;
        board.scores =
            (0..players).map(|seat| (layout.pot + players - 1 - seat) / players).collect();
    }
    Ok(layout.chances(&board, &mut values.reader())?.to_vec())
}

pub(crate) fn verify(
    game: &Par,
    layout: &Layout,
    values: &[f64],
    control: &Control,
) -> Result<Accuracy, Error> {
    let ends: Vec<usize> = layout
        .tiers
        .iter()
        .scan(0, |end, tier| {
            *end += tier.positions;
            Some(*end)
        })
        .collect();
    verify::worst(ends.last().copied().unwrap_or(0), control, |index| {
        let tier = &layout.tiers[ends.partition_point(|&end| end <= index)];
        let board = layout.board(tier, index + tier.positions - ends[tier.number]);
        let values = &mut Reader::Memory(values);
        let prospects = layout.prospects(game, &board, values)?;
        verify::position(&layout.chances(&board, values)?, |weights| {
            Ok(Turn::solve(game.hands(), &prospects.payoffs(game, weights)).fresh())
        })
    })
}
