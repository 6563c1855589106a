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
    par::{
        Par,
        rules::{referee::Board, scoring::Scoring},
        solve::layout::Layout,
    },
    runtime::values::Values,
};

/// Every strategy, for one set of rules.
pub(crate) struct Players<'a> {
    game: &'a Par,
    table: Option<(&'a Layout, &'a Values)>,
    is_estimate: bool,
    vectors: Vectors,
    /// Which distinct roll each ordered one is, by hand.
    rolls: Vec<Vec<u16>>,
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
        let hands = game.hands().all.iter();
        let rolls =
            hands.map(|hand| by_ways(hand.rolls.iter().map(|roll| roll.ways as usize))).collect();
        let for_points = AdvisedTurn::new(game, None);
        Self { game, table, is_estimate, vectors, rolls, for_points, for_win: Memo::new(0) }
    }

    /// The score of one turn.
    fn roll_out(&self, turn: &AdvisedTurn<'_>, random: &mut Random) -> i32 {
        let hands = self.game.hands();
        let (mut hand, mut sum) = (hands.full(), 0);
        while hands.all[hand].left > 0 {
            let roll = self.rolls[hand][random.below(self.rolls[hand].len())];
            let pick = turn.pick(&hands.all[hand].rolls[usize::from(roll)], sum);
            (hand, sum) = (pick.hand, sum + pick.sum);
        }
        score(&hands.scoring, if hand == 0 { sum } else { 0 }, random)
    }
}

/// The score of one turn by a card, which speaks of the dice themselves.
fn follow(game: &Par, card: &ParCard, board: &Board, random: &mut Random) -> Result<i32, Error> {
    let (scoring, goal) = (&game.scoring, card.goal(game, board));
    let mut aside = Dice::default();
    while aside.len() < scoring.dice {
        let roll =
            Dice::from_faces((aside.len()..scoring.dice).map(|_| 1 + random.below(6) as u8))?;
        aside = aside.with(card.keep_after(aside, roll, goal));
    }
    Ok(score(scoring, scoring.sum(aside), random))
}

/// What a final `sum` scores, once any hit number is rolled for.
fn score(scoring: &Scoring, sum: usize, random: &mut Random) -> i32 {
    let Some(number) = scoring.hit_number(sum) else { return scoring.points(sum) };
    let mut hits = 0;
    while let Some(dice) = scoring.dice_after(hits) {
        match (0..dice).filter(|_| random.below(6) == 0).count() {
            0 => break,
            more => hits += more,
        }
    }
    hits as i32 * i32::from(number)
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
            Strategy::Card | Strategy::SimpleCard => follow(
                self.game,
                ParCard::of(self.game, *strategy == Strategy::SimpleCard),
                board,
                dice,
            )?,
            _ => self.roll_out(&self.for_points, dice),
        };
        Ok(self.game.referee.after(board, self.game.scoring.sign * points))
    }
}
