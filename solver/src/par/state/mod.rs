//! A game of Par at one moment, and its moves.

mod setup;

use std::sync::Arc;

use super::rules::{
    outcomes::POINTS,
    referee::{Board, Referee},
};
use crate::{
    Dice, Error, Event, Fact, Move, Objective, Score, Setup, Stage, Standing,
    base::{error::refuse, seats::BySeat},
    model::{
        setup::Refusal,
        state::{State, check_keep, check_swap, rolls, unexpected},
    },
    par::{DICE, PAR, Par},
};

#[derive(Clone)]
pub(crate) struct ParState {
    pub game: Arc<Par>,
    pub objective: Objective,
    pub board: Board,
    pub kept: Dice,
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
            stage: Stage::Roll(DICE),
        }
    }

    fn referee(&self) -> Referee {
        self.game.referee_for(self.objective)
    }

    fn is_out(&self, seat: usize) -> bool {
        self.referee().is_out(self.board.scores[seat])
    }

    fn start_turn(&mut self) {
        (self.kept, self.stage) = (Dice::default(), Stage::Roll(DICE));
    }

    /// In a game by rounds, those that are left, this one included.
    fn rounds_left(&self) -> u32 {
        self.board.turns_left.div_ceil(self.board.scores.len() as u32)
    }

    fn end_turn(&mut self, points: i32) -> Vec<Event> {
        let next = self.referee().after(&self.board, points);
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
        events.extend(out.map(Event::Out).chain([Event::TurnEnded]));
        self.board = next;
        self.start_turn();
        events
    }
}

fn impossible_result<T>(points: Score) -> Result<T, Error> {
    let [worst, lesser @ .., best] = POINTS;
    let why = if points.get() < 0 {
        format!("the worst is {worst}")
    } else {
        let gains: Vec<_> = lesser.iter().filter(|&&gain| gain > 0).map(i32::to_string).collect();
        format!("the hit roll can gain only {} or {best}", gains.join(", "))
    };
    refuse(format!("no turn of Par scores {:+}: {why}", points.get()))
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
        Standing { is_out: self.is_out(seat), ..Standing::new(Score::new(self.board.scores[seat])) }
    }

    fn turn_total(&self) -> Score {
        Score::new(self.kept.sum() as i32)
    }

    fn total_with(&self, keep: Dice) -> Option<Score> {
        check_keep(self.stage.roll()?, keep).ok()?;
        Some(Score::new((self.kept.sum() + keep.sum()) as i32))
    }

    fn is_last_round(&self) -> bool {
        self.objective == Objective::Win && self.board.is_last_round()
    }

    fn round(&self) -> Option<(u32, u32)> {
        let Referee::Rounds { rounds } = self.referee() else { return None };
        Some((rounds + 1 - self.rounds_left(), rounds))
    }

    fn points_needed(&self) -> Option<Score> {
        let (mover, others) = self.board.scores.split_first()?;
        let behind = others.iter().max()? - mover;
        (self.board.is_last_round() && (0..POINTS[POINTS.len() - 1]).contains(&behind))
            .then(|| Score::new(behind + 1))
    }

    fn shares(&self) -> Option<BySeat<f64>> {
        self.referee().shares(&self.board)
    }

    fn check_roll(&self, roll: Dice) -> Result<Dice, Refusal> {
        let (rolled, kept) = (roll.len(), self.kept.len());
        if kept == DICE {
            let why = "with 5 kept there are none to choose from: only the hit roll is left";
            return Err(Error::Dice(why.into()).into());
        } else if rolled + kept == DICE {
            return Ok(roll.ordinary()?);
        }
        let fact = (rolled + kept < DICE).then_some(Fact::Kept);
        let hint = fact.map_or("", |_| ": give the dice kept before this roll too");
        let why = match kept {
            0 => format!("Par has five dice, and you rolled {rolled}{hint}"),
            _ => format!(
                "Par has five dice, but {rolled} rolled and {kept} kept make {}{hint}",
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
        match (*made, self.stage) {
            (Move::Roll(roll), Stage::Roll(dice)) if roll.len() == dice => self.show(roll),
            (Move::Roll(roll), Stage::Hit { dice, number }) if roll.len() == dice => {
                return Ok(self.end_turn(i32::from(number) * roll.count(number) as i32));
            }
            (Move::Keep(keep) | Move::Bank(keep), Stage::Choose(roll)) if keep == roll => {
                (*made, self.kept) = (Move::Bank(keep), self.kept.with(keep));
                match self.kept.sum() as i32 - PAR as i32 {
                    number @ 1.. => self.stage = Stage::Hit { dice: DICE, number: number as u8 },
                    points => return Ok(self.end_turn(points)),
                }
            }
            (Move::Keep(keep), Stage::Choose(roll)) => {
                check_keep(roll, keep)?;
                self.kept = self.kept.with(keep);
                self.stage = Stage::Roll(roll.len() - keep.len());
            }
            (Move::Bank(_), Stage::Choose(_)) => {
                return refuse("in Par, a bank sets every die aside");
            }
            (Move::Skip, _) => {
                self.end_turn(0);
                return Ok(vec![Event::TurnEnded]);
            }
            (Move::Total { points, dice_left: None }, _) if POINTS.contains(&points.get()) => {
                return Ok(self.end_turn(points.get()));
            }
            (Move::Total { points, dice_left: None }, _) => return impossible_result(points),
            (Move::Total { .. } | Move::Farkle, _) => {
                return refuse("in Par, a turn goes in by its score alone");
            }
            (made, stage) => return unexpected(made, stage),
        }
        Ok(Vec::new())
    }

    fn correct(&mut self, seat: usize, score: Score) -> Result<(), Error> {
        self.board.scores[seat] = setup::read_score(self.referee(), score)?;
        Ok(())
    }

    fn insert(&mut self, seat: usize, score: Score) -> Result<Vec<Event>, Error> {
        match self.referee() {
            referee if referee != self.game.referee => {
                return refuse("a game begun alone has no chips: start a new one together");
            }
            Referee::Race { target, .. } if score.get() >= target => {
                let target = Score::new(target).grouped();
                return refuse(format!("a late arrival starts under {target}: give a lower score"));
            }
            Referee::Chips { .. } if score.get() == 0 => {
                return refuse("a late arrival needs chips: give 1 or more, or no number");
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
