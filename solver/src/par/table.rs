//! Reading and checking a solved game of Par.

use super::{
    Board, DICE, Layout, Par, Turn,
    outcomes::{self, ByOutcome, POINTS},
};
use crate::{
    Accuracy, Control, Error,
    seats::{BySeat, before_passing},
    values::{Reader, Values},
    verify::{self, weighted},
};

impl Layout {
    /// Each seat's chance on any board.
    pub(super) fn chances(
        &self,
        board: &Board,
        values: &mut Reader<'_>,
    ) -> Result<BySeat<f64>, Error> {
        if let Some(shares) = self.referee.shares(board) {
            return Ok(shares);
        }
        let (stage, place) = self.locate(board);
        let mut index = stage.first + place * stage.players;
        let mut chances = BySeat::new();
        for &score in &board.scores {
            let is_in = !self.referee.is_out(score);
            chances.push(if is_in { values.get(index)? } else { 0.0 });
            index += usize::from(is_in);
        }
        Ok(chances)
    }

    /// Each seat's chance after each score that the mover can make.
    pub(super) fn prospects(
        &self,
        board: &Board,
        values: &mut Reader<'_>,
    ) -> Result<Prospects, Error> {
        Prospects::new(|points| {
            Ok(before_passing(self.chances(&self.referee.after(board, points), values)?))
        })
    }
}

/// Each seat's chance after each of the mover's [`POINTS`].
pub struct Prospects(pub ByOutcome<BySeat<f64>>);

impl Prospects {
    pub fn new(mut after: impl FnMut(i32) -> Result<BySeat<f64>, Error>) -> Result<Self, Error> {
        let mut prospects: ByOutcome<BySeat<f64>> = std::array::from_fn(|_| BySeat::new());
        for (chances, points) in prospects.iter_mut().zip(POINTS) {
            *chances = after(points)?;
        }
        Ok(Self(prospects))
    }

    /// The mover's chance after each score.
    pub fn own(&self) -> ByOutcome<f64> {
        self.0.each_ref().map(|seats| seats[0])
    }

    /// The payoff of each finished sum to one who weighs the seats' chances so.
    pub fn payoffs(&self, weights: &[f64]) -> super::BySum<f64> {
        outcomes::by_sum(&std::array::from_fn(|outcome| weighted(weights, &self.0[outcome])))
    }

    /// Each seat's chance when the mover's scores come with these chances.
    pub fn expected(&self, outcomes: &ByOutcome<f64>) -> BySeat<f64> {
        let of_seat = |seat: usize| {
            outcomes.iter().zip(&self.0).map(|(chance, after)| chance * after[seat]).sum()
        };
        (0..self.0[0].len()).map(of_seat).collect()
    }
}

pub(crate) fn start_chances(layout: &Layout, values: &Values) -> Result<Vec<f64>, Error> {
    let mut board = layout.referee.first_board(layout.players);
    if layout.pot > 0 {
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
        .stages
        .iter()
        .scan(0, |end, stage| {
            *end += stage.positions;
            Some(*end)
        })
        .collect();
    verify::worst(ends.last().copied().unwrap_or(0), control, |index| {
        let stage = &layout.stages[ends.partition_point(|&end| end <= index)];
        let board = layout.board(stage, index + stage.positions - ends[stage.number]);
        let values = &mut Reader::Memory(values);
        let prospects = layout.prospects(&board, values)?;
        verify::position(&layout.chances(&board, values)?, |weights| {
            Ok(Turn::solve(&game.rolls, &prospects.payoffs(weights)).value(DICE, 0))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Dice, Plan, Rules, par::PAR, plan::Subject};

    /// Plays a game die by die, and returns each starting seat's share of the win.
    fn play(
        game: &Par,
        layout: &Layout,
        values: &Values,
        random: &mut fastrand::Rng,
    ) -> BySeat<f64> {
        let mut roll = |count| Dice::from_faces((0..count).map(|_| random.u8(1..=6))).unwrap();
        let mut board = layout.referee.first_board(layout.players);
        for turns in 0.. {
            if let Some(mut shares) = layout.referee.shares(&board) {
                shares.rotate_right(turns % layout.players);
                return shares;
            }
            let mut points = 0;
            if !layout.referee.is_out(board.scores[0]) {
                let prospects = layout.prospects(&board, &mut values.reader()).unwrap();
                let turn = Turn::solve(&game.rolls, &prospects.payoffs(&[1.0]));
                let mut aside = Dice::default();
                while aside.len() < DICE {
                    let value = |aside: &Dice| turn.value(DICE - aside.len(), aside.sum());
                    let options = roll(DICE - aside.len()).parts().map(|keep| aside.with(keep));
                    aside = options.max_by(|a, b| value(a).total_cmp(&value(b))).unwrap();
                }
                points = aside.sum() as i32 - PAR as i32;
                if points > 0 {
                    points *= roll(DICE).count(points as u8) as i32;
                }
            }
            board = layout.referee.after(&board, points);
        }
        unreachable!()
    }

    #[test]
    fn whole_games_agree_with_the_solved_chances() {
        const GAMES: usize = 4000;
        let mut random = fastrand::Rng::with_seed(24);
        for (keys, players) in [
            ("rounds = 2", 2),
            ("rounds = 1", 3),
            ("ending = 'target'\ntarget = 4\nfloor = -2", 2),
            ("ending = 'chips'\nchips = 4", 2),
            ("ending = 'chips'\nchips = 3", 4),
        ] {
            let rules = Rules::from_toml(&format!("game = 'par'\n{keys}")).unwrap();
            let table = Plan::new(&rules, players).unwrap().solve(&Control::new()).unwrap();
            let Subject::Par(game, layout) = &table.plan().subject else { unreachable!() };
            let results: Vec<_> =
                (0..GAMES).map(|_| play(game, layout, &table.values, &mut random)).collect();
            for (seat, chance) in table.start_chances().unwrap().into_iter().enumerate() {
                let won = results.iter().map(|shares| shares[seat]).sum::<f64>() / GAMES as f64;
                // The 99.9% interval.
                let margin = 3.3 * (chance * (1.0 - chance) / GAMES as f64).sqrt();
                assert!(
                    (won - chance).abs() < margin,
                    "{keys}, seat {seat}: won {won}, solved {chance}"
                );
            }
        }
    }
}
