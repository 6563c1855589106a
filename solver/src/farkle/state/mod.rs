//! A game of Farkle at one moment: all that can be read of it.

mod own_dice;
mod scoreboard;
mod setup;
mod turn;

use std::sync::Arc;

use super::rules::referee::{Board, Referee, Seat, Steps};
use crate::{
    Dice, Error, Event, Move, Objective, Score, Setup, Stage, Standing,
    base::{seats::BySeat, slots::SlotSet},
    farkle::{Farkle, rules::badge::Power, turn::keeps::HandKey},
    model::{
        setup::Refusal,
        state::{Draw, State},
    },
};
pub(super) use setup::facts;

#[derive(Clone)]
pub(crate) struct FarkleState {
    pub game: Arc<Farkle>,
    pub objective: Objective,
    pub board: Board,
    pub total: Steps,
    /// The open set, under `add_on`.
    pub set: Dice,
    /// Under `most_rolls`, the rolls before the one that is awaited or on the table.
    pub rolled: usize,
    /// What the turn awaits, once any offer is answered.
    stage: Stage,
    /// False for a turn that is taken up midway, whose next roll may have fewer dice.
    is_count_known: bool,
    /// The slots of the roll, unless they are unknown, or the mover took an offer and may choose.
    in_hand: Option<SlotSet>,
    /// Once a badge has changed the roll: the dice that stay while any others are rolled again.
    staying: Option<Dice>,
}

impl FarkleState {
    /// The start of a turn.
    pub fn at(game: &Arc<Farkle>, objective: Objective, board: Board) -> Self {
        let full = game.referee.full;
        Self {
            game: game.clone(),
            objective,
            board,
            total: 0,
            set: Dice::default(),
            rolled: 0,
            stage: Stage::Roll(full),
            is_count_known: true,
            in_hand: Some(SlotSet::first(full)),
            staying: None,
        }
    }

    fn referee(&self) -> &Referee {
        self.game.referee_for(self.objective)
    }

    /// What the turn remembers, beside its dice.
    pub fn hand(&self) -> HandKey {
        HandKey { set: self.set, rolled: self.rolled, ..HandKey::default() }
    }

    pub fn is_badge_used(&self) -> bool {
        self.staying.is_some()
    }
}

impl State for FarkleState {
    fn duplicate(&self) -> Box<dyn State> {
        Box::new(self.clone())
    }

    fn for_points(&self) -> Box<dyn State> {
        let mut board = self.game.referee.first_board(1);
        board.seats[0] = Seat { score: 0, uses: 0, ..self.board.seats[0] };
        board.offer = self.board.offer;
        if self.game.kits.is_some() {
            board.place = self.board.place;
        }
        Box::new(Self { game: self.game.clone(), objective: Objective::Points, board, ..*self })
    }

    fn objective(&self) -> Objective {
        self.objective
    }

    fn setup(&self) -> Setup {
        self.to_setup()
    }

    fn stage(&self) -> Stage {
        self.board.offer.map_or(self.stage, |offer| Stage::Offer {
            dice: offer.dice,
            points: self.referee().points(offer.total),
        })
    }

    fn players(&self) -> usize {
        self.board.seats.len()
    }

    fn standing(&self, seat: usize) -> Standing {
        let Seat { score, farkles, on_board, uses } = self.board.seats[seat];
        Standing {
            farkles: farkles.into(),
            is_on_board: on_board,
            badge_uses: uses.into(),
            ..Standing::new(self.referee().points(score))
        }
    }

    fn turn_total(&self) -> Score {
        self.referee().points(self.total)
    }

    fn total_with(&self, keep: Dice) -> Option<Score> {
        let kept = self.set_aside(self.stage.roll()?, keep).ok()?;
        Some(self.referee().points(self.total + kept.gain))
    }

    fn is_last_round(&self) -> bool {
        self.board.turns_left.is_some()
    }

    fn round(&self) -> Option<(u32, u32)> {
        let rounds = self.referee().ending.rounds()?;
        Some(((rounds + 1 - self.board.turns_of(0)).into(), rounds.into()))
    }

    fn points_needed(&self) -> Option<Score> {
        let gain = self.board.gain_to_lead().filter(|&gain| gain > 0)?;
        self.least_bank().max(Some(self.referee().points(gain)))
    }

    fn shares(&self) -> Option<BySeat<f64>> {
        self.referee().ending.result(&self.board)
    }

    fn check_roll(&self, roll: Dice) -> Result<Dice, Refusal> {
        self.on_the_table(roll)
    }

    fn show(&mut self, roll: Dice) {
        self.board.offer = None;
        (self.stage, self.is_count_known) = (Stage::Choose(roll), true);
        (self.in_hand, self.staying) = (Some(roll.filled()), self.staying.map(|_| Dice::default()));
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.moves()
    }

    fn play(&mut self, made: &mut Move) -> Result<Vec<Event>, Error> {
        self.make(made)
    }

    fn correct(&mut self, seat: usize, score: Score) -> Result<(), Error> {
        self.correct_score(seat, score)
    }

    fn remove(&mut self, seat: usize) {
        self.unseat(seat);
    }

    fn swap(&mut self, one: usize, other: usize) -> Result<(), Error> {
        self.swap_seats(one, other)
    }

    fn insert(&mut self, seat: usize, score: Score) -> Result<Vec<Event>, Error> {
        self.seat_arrival(seat, score)
    }

    fn place(&self) -> Option<usize> {
        let turns = usize::from(self.board.turns_to_play);
        let by_rounds = (turns > 0).then(|| turns.next_multiple_of(self.players()) - turns);
        self.board.place.map(usize::from).or(by_rounds)
    }

    fn farkle_penalty(&self) -> Option<Score> {
        let (referee, is_for_win) = (self.referee(), self.objective == Objective::Win);
        let lost = referee.penalty_due(self.board.seats[0])?;
        // Play for points knows no floor.
        Some(referee.points(if is_for_win { lost } else { referee.penalty }))
    }

    fn rolls_left(&self) -> Option<u32> {
        self.referee().most_rolls.map(|most| (most - 1 - self.rolled) as u32)
    }

    fn least_bank(&self) -> Option<Score> {
        Some(self.referee().points(self.referee().least_bank_of(self.board.seats[0])))
    }

    fn why_no_bank(&self, bank: Move) -> Option<String> {
        self.rule_against(bank)
    }

    fn spoiler_in(&self, roll: Dice) -> Option<Dice> {
        self.game.scoring.spoiler_in(roll)
    }

    fn needs_dice_left(&self, points: Score) -> bool {
        let total = self.referee().steps("a turn", points).ok();
        let next = total.and_then(|total| self.referee().bank(&self.board, total, 1));
        next.is_some_and(|next| next.offer.is_some() && !next.is_over())
    }

    fn chance_to_gain(&self, points: Score) -> Option<f64> {
        let (model, step) = (self.game.model(&self.board), self.referee().points(1).get());
        Some(model.chase(1).chance(model.hands.fresh, points.get() / step))
    }

    fn can_save_farkle(&self) -> bool {
        self.usable_power() == Some(Power::Resurrect)
    }

    fn slots_to_roll(&self) -> Option<SlotSet> {
        let (Some(_), Stage::Roll(dice)) = (&self.game.kits, self.stage()) else { return None };
        self.in_hand.or_else(|| self.best_dice(dice).filter(|_| self.is_count_known))
    }

    fn roll_own_dice(&self, draw: Draw<'_>) -> Option<Dice> {
        let dice = self.game.kits.as_ref().and(self.stage.dice_to_roll())?;
        Some(self.slots().roll(self.in_hand.or_else(|| self.best_dice(dice))?, draw))
    }

    fn read_roll(&self, text: &str) -> Result<Dice, Error> {
        let (side, full) = (self.board.side(), self.referee().full);
        let Some(kits) = &self.game.kits else { return text.parse() };
        self.game.placed(side, kits[side].read_roll(text, full, self.slots_to_roll())?)
    }

    fn are_alike(&self, one: Move, other: Move) -> bool {
        one == other
            || self.game.kits.is_some()
                && self.likeness(one).is_some_and(|key| self.likeness(other) == Some(key))
    }
}
