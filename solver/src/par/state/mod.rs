//! A game of Par at one moment, and its moves.

mod setup;

use std::sync::Arc;

use super::rules::referee::{Board, Referee};
use crate::{
    Dice, Error, Event, Fact, Move, Objective, Score, Setup, Stage, Standing,
    base::{error::refuse, seats::BySeat},
    model::{
        ruleset::Ruleset,
        setup::Refusal,
        state::{State, check_keep, check_swap, rolls, unexpected},
    },
    par::Par,
};

#[derive(Clone)]
pub(crate) struct ParState {
    pub game: Arc<Par>,
    pub objective: Objective,
    pub board: Board,
    pub kept: Dice,
    /// The hits so far, in a run of rolls for the hit number.
    pub hits: usize,
    stage: Stage,
}

impl ParState {
    /// The start of a turn.
    pub fn at(game: &Arc<Par>, objective: Objective, board: Board) -> Self {
        Self {
            game: game.clone(),
            objective,
            board,
            kept: Dice::default(),
            hits: 0,
            stage: Stage::Roll(game.scoring.dice),
        }
    }

    fn referee(&self) -> Referee {
        self.game.referee_for(self.objective)
    }

    fn is_out(&self, seat: usize) -> bool {
        self.referee().is_out(self.board.scores[seat])
    }

    fn start_turn(&mut self) {
        (self.kept, self.hits) = (Dice::default(), 0);
        self.stage = Stage::Roll(self.game.scoring.dice);
    }

    /// In a game by rounds, those that are left, this one included.
    fn rounds_left(&self) -> u32 {
        self.board.turns_left.div_ceil(self.board.scores.len() as u32)
    }

    fn end_turn(&mut self, points: i32) -> Vec<Event> {
        let next = self.referee().after(&self.board, self.game.scoring.sign * points);
        let seats = self.players();
        let out = (0..seats).filter(|&seat| {
            !self.is_out(seat) && self.referee().is_out(next.scores[(seat + seats - 1) % seats])
        });
        let mut events = vec![Event::Scored(Score::new(points))];
        if let Referee::Chips { .. } = self.referee() {
            let owed = Score::new(points.abs());
            for seat in (1..seats).filter(|&seat| points != 0 && !self.is_out(seat)) {
                let chips = Score::new((next.scores[seat - 1] - self.board.scores[seat]).abs());
                let (from, to) = if points > 0 { (seat, 0) } else { (0, seat) };
                events.push(Event::Paid { from, to, chips, owed });
            }
        }
        for side in (0..seats).filter(|_| self.referee().lives().is_some()) {
            let lost = self.board.scores[side] - next.scores[(side + seats - 1) % seats];
            events.extend((lost > 0).then_some(Event::LostLives { side, lives: Score::new(lost) }));
        }
        events.extend(out.map(Event::Out).chain([Event::TurnEnded]));
        self.board = next;
        self.start_turn();
        events
    }
}

fn impossible_result<T>(game: &Par, points: Score) -> Result<T, Error> {
    let (scores, points) = (&game.outcomes().scores, points.get());
    let gains = Vec::from_iter(scores.iter().filter(|&&gain| gain > 0).map(i32::to_string));
    let why = match (gains.split_last(), scores.partition_point(|&score| score < points)) {
        (_, 0) if game.lowest_wins() => format!("the best is {}", scores[0]),
        (_, 0) => format!("the worst is {}", scores[0]),
        (Some((best, lesser)), _) if game.scoring.is_classic() => {
            format!("the hit roll can gain only {} or {best}", lesser.join(", "))
        }
        (_, place) => format!("the nearest under it is {}", scores[place - 1]),
    };
    let sign = if game.has_par() && points >= 0 { "+" } else { "" };
    refuse(format!("no turn of {} scores {sign}{points}: {why}", game.name()))
}

impl State for ParState {
    fn duplicate(&self) -> Box<dyn State> {
        Box::new(self.clone())
    }

    fn for_points(&self) -> Box<dyn State> {
        let objective = Objective::Points;
        let board = self.game.referee_for(objective).first_board(1);
        Box::new(Self { game: self.game.clone(), objective, board, ..*self })
    }

    fn objective(&self) -> Objective {
        self.objective
    }

    fn setup(&self) -> Setup {
        self.to_setup()
    }

    fn stage(&self) -> Stage {
        self.stage
    }

    fn players(&self) -> usize {
        self.board.scores.len()
    }

    fn standing(&self, seat: usize) -> Standing {
        let score = Score::new(self.game.scoring.sign * self.board.scores[seat]);
        let has_score = self.referee().has_score(&self.board, seat);
        Standing { is_out: self.is_out(seat), has_score, ..Standing::new(score) }
    }

    fn turn_total(&self) -> Score {
        Score::new(self.game.scoring.sum(self.kept) as i32)
    }

    fn total_with(&self, keep: Dice) -> Option<Score> {
        check_keep(self.stage.roll()?, keep).ok()?;
        Some(Score::new(self.game.scoring.sum(self.kept.with(keep.unordered())) as i32))
    }

    fn points_of(&self, keep: Dice) -> Option<Score> {
        self.total_with(keep).map(|_| Score::new(self.game.scoring.count(keep) as i32))
    }

    fn is_last_round(&self) -> bool {
        self.objective == Objective::Win && self.board.is_last_round()
    }

    fn round(&self) -> Option<(u32, u32)> {
        let Referee::Rounds { rounds } = self.referee() else { return None };
        Some((rounds + 1 - self.rounds_left(), rounds))
    }

    fn points_needed(&self) -> Option<Score> {
        let to_beat = self.score_to_beat().filter(|_| !self.game.lowest_wins())?;
        let behind = to_beat.get() - self.board.scores[0];
        (0..self.game.outcomes().ends()[1]).contains(&behind).then(|| Score::new(behind + 1))
    }

    fn points_allowed(&self) -> Option<Score> {
        let to_beat = self.score_to_beat().filter(|_| self.game.lowest_wins())?;
        let most = to_beat.get() + self.board.scores[0] - 1;
        (most >= self.game.outcomes().scores[0]).then_some(Score::new(most))
    }

    fn score_to_beat(&self) -> Option<Score> {
        let sign = self.game.scoring.sign;
        self.referee().score_to_beat(&self.board, sign).map(|score| Score::new(sign * score))
    }

    fn dice_needed(&self) -> Option<Dice> {
        self.game.needs().map(|needs| self.game.scoring.take(needs, self.kept).0)
    }

    fn victim(&self) -> Option<usize> {
        self.referee().victim(&self.board.scores, 0)
    }

    fn shares(&self) -> Option<BySeat<f64>> {
        self.referee().shares(&self.board)
    }

    fn check_roll(&self, roll: Dice) -> Result<Dice, Refusal> {
        let (rolled, kept) = (roll.len(), self.kept.len());
        let (all, name, word) =
            (self.game.scoring.dice, self.game.name(), self.game.scoring.dice_word());
        if kept == all {
            let why =
                format!("with {all} kept there are none to choose from: only the hit roll is left");
            return Err(Error::Dice(why).into());
        } else if rolled + kept == all {
            return Ok(roll.ordinary()?);
        }
        let fact = (rolled + kept < all).then_some(Fact::Kept);
        let hint = fact.map_or("", |_| ": give the dice kept before this roll too");
        let why = match kept {
            0 => format!("{name} has {word} dice, and you rolled {rolled}{hint}"),
            _ => format!(
                "{name} has {word} dice, but {rolled} rolled and {kept} kept make {}{hint}",
                rolled + kept
            ),
        };
        Err(Refusal { error: Error::Dice(why), fact, is_given: false })
    }

    fn show(&mut self, roll: Dice) {
        self.stage = Stage::Choose(roll);
    }

    fn legal_moves(&self) -> Vec<Move> {
        let Stage::Choose(roll) = self.stage else {
            return self.stage.dice_to_roll().into_iter().flat_map(rolls).collect();
        };
        let made = |keep| if keep == roll { Move::Bank(keep) } else { Move::Keep(keep) };
        roll.parts().map(made).collect()
    }

    fn play(&mut self, made: &mut Move) -> Result<Vec<Event>, Error> {
        if let Move::Roll(dice) | Move::Keep(dice) | Move::Bank(dice) = made {
            *dice = dice.ordinary()?;
        }
        let (scoring, name) = (self.game.scoring, self.game.name());
        match (*made, self.stage) {
            (Move::Roll(roll), Stage::Roll(dice)) if roll.len() == dice => self.show(roll),
            (Move::Roll(roll), Stage::Hit { dice, number }) if roll.len() == dice => {
                self.hits += roll.count(number);
                match scoring.dice_after(self.hits).filter(|_| roll.count(number) > 0) {
                    Some(dice) => self.stage = Stage::Hit { dice, number },
                    None => return Ok(self.end_turn(i32::from(number) * self.hits as i32)),
                }
            }
            (Move::Keep(keep) | Move::Bank(keep), Stage::Choose(roll)) if keep == roll => {
                (*made, self.kept) = (Move::Bank(keep), self.kept.with(keep));
                let sum = scoring.sum(self.kept);
                match scoring.hit_number(sum) {
                    Some(number) => self.stage = Stage::Hit { dice: scoring.dice, number },
                    None => return Ok(self.end_turn(scoring.points(sum))),
                }
            }
            (Move::Keep(keep), Stage::Choose(roll)) => {
                check_keep(roll, keep)?;
                self.kept = self.kept.with(keep);
                self.stage = Stage::Roll(roll.len() - keep.len());
            }
            (Move::Bank(_), Stage::Choose(_)) => {
                return refuse(format!("in {name}, a bank sets every die aside"));
            }
            (Move::Skip, _) if scoring.sign < 0 => {
                return refuse(
                    "the lowest score wins, so a turn cannot be skipped: give its score",
                );
            }
            (Move::Skip, _) => {
                self.end_turn(0);
                return Ok(vec![Event::TurnEnded]);
            }
            (Move::Total { points, dice_left: None }, _)
                if self.game.outcomes().scores.contains(&points.get()) =>
            {
                return Ok(self.end_turn(points.get()));
            }
            (Move::Total { points, dice_left: None }, _) => {
                return impossible_result(&self.game, points);
            }
            (Move::Total { .. } | Move::Farkle, _) => {
                return refuse(format!("in {name}, a turn goes in by its score alone"));
            }
            (made, stage) => return unexpected(made, stage),
        }
        Ok(Vec::new())
    }

    fn correct(&mut self, seat: usize, score: Score) -> Result<(), Error> {
        self.board.scores[seat] =
            setup::read_score(self.referee(), score)? * self.game.scoring.sign;
        Ok(())
    }

    fn insert(&mut self, seat: usize, score: Score) -> Result<Vec<Event>, Error> {
        let stake = self.game.referee.stake().unwrap_or_default();
        match self.referee() {
            referee if referee != self.game.referee => {
                return refuse(format!(
                    "a game begun alone has no {stake}: start a new one together"
                ));
            }
            Referee::Race { target, .. } if score.get() >= target => {
                let target = Score::new(target).grouped();
                return refuse(format!("a late arrival starts under {target}: give a lower score"));
            }
            referee if referee.is_out(score.get()) => {
                return refuse(format!(
                    "a late arrival needs {stake}: give 1 or more, or no number"
                ));
            }
            _ => {}
        }
        self.objective = Objective::Win;
        // The last seat has yet to play in this round.
        self.board.turns_left += self.rounds_left();
        self.board.scores.insert(seat, 0);
        self.correct(seat, score).map(|()| Vec::new())
    }

    fn remove(&mut self, seat: usize) {
        let seats = self.board.scores.len() as u32;
        self.board.turns_left -= self.board.turns_left.saturating_sub(seat as u32).div_ceil(seats);
        self.board.scores.remove(seat);
        if seat == 0 {
            self.start_turn();
        }
    }

    fn swap(&mut self, one: usize, other: usize) -> Result<(), Error> {
        check_swap(one, other, self.board.turns_left as usize % self.players())?;
        self.board.scores.swap(one, other);
        Ok(())
    }

    fn pass_if_out(&mut self) -> bool {
        let skips = self.is_out(0) && self.shares().is_none();
        if skips {
            self.board.scores.rotate_left(1);
            self.start_turn();
        }
        skips
    }
}
