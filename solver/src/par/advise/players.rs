//! Simulated players of Par.

use super::{
    advice::{AdvisedTurn, solve_for_win},
    card::ParCard,
};
use crate::{
    Dice, Error, Strategy, Vectors,
    base::seats::BySeat,
    model::simulation::{
        games::Simulator,
        memo::Memo,
        random::{Random, by_ways},
    },
    par::{DICE, PAR, Par, rules::referee::Board, solve::layout::Layout},
    runtime::values::Values,
};

/// Every strategy, for one set of rules.
pub(crate) struct Players<'a> {
    game: &'a Par,
    table: Option<(&'a Layout, &'a Values)>,
    is_estimate: bool,
    vectors: Vectors,
    /// Which distinct roll each ordered one is, by the number of dice.
    rolls: [Vec<u16>; DICE + 1],
    for_points: AdvisedTurn<'a>,
    for_win: Memo<Board, AdvisedTurn<'a>>,
}

impl<'a> Players<'a> {
    pub fn new(
        game: &'a Par,
        table: Option<(&'a Layout, &'a Values)>,
        is_estimate: bool,
        vectors: Vectors,
    ) -> Self {
        let rolls = game.rolls.0.each_ref();
        let rolls = rolls.map(|rolls| by_ways(rolls.iter().map(|roll| roll.ways as usize)));
        let for_points = AdvisedTurn::new(game, None);
        Self { game, table, is_estimate, vectors, rolls, for_points, for_win: Memo::new(0) }
    }

    /// The score of one turn.
    fn roll_out(&self, turn: &AdvisedTurn<'_>, random: &mut Random) -> i32 {
        let (mut left, mut sum) = (DICE, 0);
        while left > 0 {
            let roll = self.rolls[left][random.below(self.rolls[left].len())];
            let pick = turn.pick(&self.game.rolls.0[left][usize::from(roll)], sum);
            (left, sum) = (pick.left, sum + pick.sum);
        }
        score(sum, random)
    }
}

/// The score of one turn by a card, which speaks of the dice themselves.
fn follow(card: &ParCard, random: &mut Random) -> Result<i32, Error> {
    let mut aside = Dice::default();
    while aside.len() < DICE {
        let roll = Dice::from_faces((aside.len()..DICE).map(|_| 1 + random.below(6) as u8))?;
        aside = aside.with(card.keep(roll));
    }
    Ok(score(aside.sum(), random))
}

/// What a final `sum` scores, once any hit number is rolled for.
fn score(sum: usize, random: &mut Random) -> i32 {
    match sum as i32 - PAR as i32 {
        number @ 1.. => (0..DICE).filter(|_| random.below(6) == 0).count() as i32 * number,
        shortfall => shortfall,
    }
}

impl Simulator for Players<'_> {
    type Board = Board;
    type Player = Strategy;

    fn first_board(&self, players: usize) -> Board {
        self.game.referee.first_board(players)
    }

    fn shares(&self, board: &Board) -> Option<BySeat<f64>> {
        self.game.referee.shares(board)
    }

    fn is_out(&self, board: &Board, seat: usize) -> bool {
        self.game.referee.is_out(board.scores[seat])
    }

    fn play_turn(
        &self,
        board: &Board,
        strategy: &Strategy,
        dice: &mut Random,
    ) -> Result<Board, Error> {
        let points = match strategy {
            _ if self.is_out(board, 0) => 0,
            Strategy::Optimal => {
                let solve =
                    || solve_for_win(self.game, self.table, self.is_estimate, board, self.vectors);
                self.roll_out(&*self.for_win.get(board.clone(), solve)?, dice)
            }
            Strategy::Card | Strategy::SimpleCard => {
                follow(ParCard::of(self.game, *strategy == Strategy::SimpleCard), dice)?
            }
            _ => self.roll_out(&self.for_points, dice),
        };
        Ok(self.game.referee.after(board, points))
    }
}
