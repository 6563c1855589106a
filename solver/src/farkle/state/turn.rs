//! The moves of a turn: which there are, and what each does.

use super::FarkleState;
use crate::{
    Dice, Error, Event, Fact, Move, Objective, Score, Stage,
    base::{error::refuse, slots::SlotSet},
    farkle::rules::{
        referee::{Board, Steps},
        scoring::Scoring,
        settings::{HighStakes, MustKeep},
    },
    model::{
        setup::Refusal,
        state::{State, rolls, unexpected},
    },
};

const MUST_TAKE: &str = "under these rules an offer must be taken";

/// A legal keep: its dice as they lie, what it gains, and the dice that it leaves to roll.
pub(super) struct Kept {
    pub dice: Dice,
    pub gain: Steps,
    pub left: usize,
}

impl FarkleState {
    pub(super) fn moves(&self) -> Vec<Move> {
        let roll = match self.stage() {
            Stage::Choose(roll) => roll,
            Stage::Offer { .. } if self.referee().must_take_offers => return vec![Move::Take],
            Stage::Offer { .. } => return vec![Move::Fresh, Move::Take],
            _ => {
                let counts = (1..=self.referee().full).filter(|&count| self.can_roll(count));
                return match self.game.kits {
                    Some(_) => counts.flat_map(|count| self.own_rolls(count)).collect(),
                    None => counts.flat_map(rolls).collect(),
                };
            }
        };
        if self.scoring().wins_outright(roll) {
            return vec![Move::Win];
        }
        let keeps = self.keeps(roll);
        let mut moves = Vec::from_iter(keeps.is_empty().then_some(Move::Farkle));
        for kept in &keeps {
            let total = self.total + kept.gain;
            moves.extend((!self.must_stop(total)).then_some(Move::Keep(kept.dice)));
            let may_bank = self.check_keep(kept).and_then(|()| self.after_bank(total, kept.left));
            let may_end = may_bank.is_ok() || self.forfeits(total, kept.left);
            moves.extend(may_end.then_some(Move::Bank(kept.dice)));
        }
        moves.extend(self.spends(roll, &keeps).into_iter().map(Move::Spend));
        moves
    }

    pub(super) fn make(&mut self, made: &mut Move) -> Result<Vec<Event>, Error> {
        match (*made, self.stage()) {
            (Move::Fresh | Move::Roll(_) | Move::Keep(_) | Move::Bank(_), Stage::Offer { .. })
                if self.referee().must_take_offers =>
            {
                return refuse(MUST_TAKE);
            }
            (Move::Fresh, Stage::Offer { .. }) => self.board.offer = None,
            (Move::Take, Stage::Offer { dice, .. }) => {
                self.total = self.board.offer.take().map_or(0, |offer| offer.total);
                (self.stage, self.is_count_known, self.in_hand) = (Stage::Roll(dice), true, None);
            }
            (Move::Roll(roll), Stage::Roll(_)) if self.can_roll(roll.len()) => {
                let roll = self.in_its_slots(roll, None)?;
                *made = Move::Roll(roll);
                return Ok(self.land(roll.with(self.staying.unwrap_or_default())));
            }
            (Move::Keep(keep) | Move::Bank(keep), Stage::Choose(roll)) => {
                let kept = self.set_aside(roll, keep)?;
                let total = self.total + kept.gain;
                if *made == Move::Keep(keep) && !self.must_stop(total) {
                    *made = Move::Keep(kept.dice);
                    return Ok(self.roll_on(roll, &kept, total));
                }
                self.check_keep(&kept)?;
                *made = Move::Bank(kept.dice);
                if self.forfeits(total, kept.left) {
                    self.total = total;
                    return Ok(self.farkle());
                }
                return self.bank(total, kept.left);
            }
            (Move::Spend(mut spend), _) => {
                let events = self.spend(&mut spend)?;
                *made = Move::Spend(spend);
                return Ok(events);
            }
            (Move::Win, _) if self.game.model(&self.board).hands.can_win() => return Ok(self.win()),
            (Move::Skip, _) => {
                return Ok(self.end_turn(self.board.pass(self.board.seats[0]), vec![]));
            }
            (Move::Farkle, _) => return Ok(self.farkle()),
            (Move::Total { points, dice_left }, _) => return self.bank_result(points, dice_left),
            (made, stage) => return unexpected(made, stage),
        }
        Ok(Vec::new())
    }

    fn scoring(&self) -> &Scoring {
        &self.game.model(&self.board).finder.scoring
    }

    fn can_roll(&self, count: usize) -> bool {
        let due = self.stage.dice_to_roll().or(self.stage.roll().map(Dice::len)).unwrap_or(0);
        count == due || !self.is_count_known && (1..due).contains(&count)
    }

    /// The dice on the table after `roll`, of which the badge may have turned one.
    pub(super) fn on_the_table(&self, roll: Dice) -> Result<Dice, Refusal> {
        let (rolled, full) = (roll.len(), self.referee().full);
        if self.board.offer.is_some() && self.referee().must_take_offers {
            return Fact::TurnTotal.ask(format!("{MUST_TAKE}: give the total that it starts at"));
        } else if self.stage == Stage::Choose(roll) {
            return Ok(roll);
        } else if self.can_roll(rolled) {
            let roll = self.in_its_slots(roll, self.referee().badge_of(self.board.side()).power)?;
            return Ok(roll.with(self.staying.unwrap_or_default()));
        }
        let why = if rolled > full {
            format!("the roll has {rolled} dice, and these rules have {full}")
        } else if rolled + self.set.len() > full {
            let (set, most) = (self.set, full - self.set.len());
            format!(
                "with the set {set} aside, at most {most} of the {full} dice are rolled, not {rolled}"
            )
        } else if self.total == 0 && self.can_roll(full) {
            return self.ask_for_total(rolled);
        } else {
            return Ok(unexpected(Move::Roll(roll), self.stage)?);
        };
        Err(Error::Dice(why).into())
    }

    pub(super) fn ask_for_total<T>(&self, rolled: usize) -> Result<T, Refusal> {
        Fact::TurnTotal.ask(format!(
            "a roll of {rolled} of the {} dice comes after a keep: give the points set aside before it",
            self.referee().full
        ))
    }

    /// Waits for `dice`, which are in `slots` unless they are a full hand.
    pub(super) fn await_roll(&mut self, dice: usize, slots: SlotSet) {
        let slots = if dice == self.referee().full { SlotSet::first(dice) } else { slots };
        (self.stage, self.is_count_known) = (Stage::Roll(dice), true);
        (self.in_hand, self.staying) = (Some(slots), None);
    }

    pub(super) fn start_turn(&mut self, board: Board) {
        // Alone, the dice come back to the same player.
        let place =
            if self.objective == Objective::Points { self.board.place } else { board.place };
        (self.board, self.total, self.set) = (Board { place, ..board }, 0, Dice::default());
        self.rolled = 0;
        self.await_roll(self.referee().full, SlotSet::default());
    }

    fn end_turn(&mut self, next: Board, mut events: Vec<Event>) -> Vec<Event> {
        self.start_turn(next);
        events.push(Event::TurnEnded);
        events
    }

    /// Puts a roll on the table, unless it leaves nothing to choose.
    pub(super) fn land(&mut self, roll: Dice) -> Vec<Event> {
        if self.scoring().wins_outright(roll) {
            return self.win();
        }
        self.show(roll);
        if self.is_farkle(roll) && !self.can_save_farkle() { self.farkle() } else { Vec::new() }
    }

    pub(super) fn is_farkle(&self, roll: Dice) -> bool {
        self.scoring().legal_keeps(roll, self.set).is_empty()
    }

    fn win(&mut self) -> Vec<Event> {
        self.end_turn(self.board.won(), vec![Event::WonOutright])
    }

    fn penalty(&self) -> Option<Event> {
        let lost = self.referee().penalty_due(self.board.seats[0])?;
        Some(Event::Penalty(self.referee().points(lost)))
    }

    fn farkle(&mut self) -> Vec<Event> {
        let events = [Event::Farkled(self.turn_total())].into_iter().chain(self.penalty());
        self.end_turn(self.referee().farkle(&self.board), events.collect())
    }

    /// Every legal keep. Where dice are in slots, that is every set of slots.
    fn keeps(&self, roll: Dice) -> Vec<Kept> {
        let legal = self.scoring().legal_keeps(roll, self.set);
        let parts = match roll.slots() {
            Some(_) => Vec::from_iter(roll.filled().parts().map(|part| roll.only(part))),
            None => Vec::from_iter(legal.iter().map(|&(dice, _)| dice)),
        };
        parts.into_iter().filter_map(|dice| self.kept(roll, dice, &legal)).collect()
    }

    /// `dice` from the `roll`, if they are one of its `legal` keeps and the total can hold them.
    fn kept(&self, roll: Dice, dice: Dice, legal: &[(Dice, i32)]) -> Option<Kept> {
        let &(_, points) = legal.iter().find(|&&(faces, _)| faces == dice.unordered())?;
        let gain = points / self.referee().points(1).get();
        let left = if dice == roll { self.referee().full } else { roll.len() - dice.len() };
        (self.total + gain <= self.referee().most_steps()).then_some(Kept { dice, gain, left })
    }

    pub(super) fn set_aside(&self, roll: Dice, keep: Dice) -> Result<Kept, Error> {
        let dice = self.find_in(roll, keep)?;
        let legal = self.scoring().legal_keeps(roll, self.set);
        let why = match (self.kept(roll, dice, &legal), self.game.settings.must_keep) {
            _ if self.scoring().wins_outright(roll) => "this roll wins outright",
            (Some(kept), _) => return Ok(kept),
            _ if legal.is_empty() => "this roll is a farkle",
            _ if legal.iter().any(|&(faces, _)| faces == dice.unordered()) => {
                "the turn's total would pass the limit on scores"
            }
            (_, MustKeep::All) => "every die that scores must be set aside, and no other",
            (_, MustKeep::Any) => "only dice that score can be set aside",
        };
        refuse(format!("{keep} cannot be kept from the roll {roll}: {why}"))
    }

    pub(super) fn roll_on(&mut self, roll: Dice, kept: &Kept, total: Steps) -> Vec<Event> {
        let is_hot = kept.dice == roll;
        self.set =
            if is_hot { Dice::default() } else { self.game.scoring.set_after(self.set, kept.dice) };
        self.total = total;
        self.rolled += usize::from(self.referee().most_rolls.is_some());
        self.await_roll(kept.left, roll.without(kept.dice).filled());
        Vec::from_iter(is_hot.then_some(Event::HotDice))
    }

    fn overshoots(&self, total: Steps) -> bool {
        self.referee().overshoots(self.board.seats[0], total)
    }

    /// Whether a keep that comes to `total` ends the turn, whether the mover likes it or not.
    fn must_stop(&self, total: Steps) -> bool {
        self.overshoots(total) || self.rolls_left() == Some(0)
    }

    /// Whether the last roll ends the turn on a `total` that may not be banked.
    pub fn forfeits(&self, total: Steps, left: usize) -> bool {
        self.rolls_left() == Some(0) && !self.referee().may_stop(self.board.seats[0], total, left)
    }

    /// Refuses a bank with `left` dice in hand, if those must be rolled.
    fn check_left(&self, left: usize) -> Result<(), Error> {
        match self.referee().must_roll_on(left) {
            false => Ok(()),
            true if left == self.referee().full => {
                refuse("under these rules hot dice cannot be banked")
            }
            true => refuse(format!(
                "under these rules you may bank only with at most {} of the dice left, not {left}",
                self.game.settings.bank_within
            )),
        }
    }

    /// Refuses to end the turn on a keep that must be rolled on from.
    fn check_keep(&self, kept: &Kept) -> Result<(), Error> {
        if self.must_stop(self.total + kept.gain) {
            return Ok(());
        } else if self.game.scoring.must_roll_after(kept.dice) {
            return refuse("under these rules three or more of one face cannot be banked");
        }
        self.check_left(kept.left)
    }

    fn after_bank(&self, total: Steps, left: usize) -> Result<Board, Error> {
        let (mover, referee) = (self.board.seats[0], self.referee());
        referee.points(mover.score + total).bounded()?;
        referee.bank(&self.board, total, left).ok_or_else(|| {
            let why = self.rule_against_total(total).unwrap_or_default();
            Error::Position(format!("{} cannot be banked: {why}", referee.points(total).grouped()))
        })
    }

    /// The rule that forbids a bank of `total`, whatever dice it leaves.
    fn rule_against_total(&self, total: Steps) -> Option<String> {
        let (mover, referee) = (self.board.seats[0], self.referee());
        let (least, shown) =
            (referee.least_bank_of(mover), |steps| referee.points(steps).grouped());
        let what = match least {
            _ if self.overshoots(total) => return None,
            _ if total >= least => {
                let score = mover.score + total;
                let (score, clear) = (shown(score), shown(referee.bar_end(score)? - mover.score));
                return Some(format!(
                    "a score of {score} is barred, and clearing the bar takes a turn of {clear}"
                ));
            }
            _ if least > referee.least_bank(mover.on_board) => "climbing out of the pit",
            _ if mover.on_board => "a bank",
            _ => "the opening",
        };
        Some(format!("{what} takes {}", shown(least)))
    }

    pub(super) fn rule_against(&self, bank: Move) -> Option<String> {
        if let Move::Total { points, .. } = bank {
            return self.rule_against_total(self.referee().steps("a turn", points).ok()?);
        }
        let kept = self.set_aside(self.stage.roll()?, bank.dice()?).ok()?;
        let against_keep = || self.check_keep(&kept).err().map(|error| error.to_string());
        self.rule_against_total(self.total + kept.gain).or_else(against_keep)
    }

    pub(super) fn bank(&mut self, total: Steps, left: usize) -> Result<Vec<Event>, Error> {
        let (next, referee) = (self.after_bank(total, left)?, self.referee());
        let points = referee.points(total);
        let mut events = match self.overshoots(total) {
            true => {
                let penalty = self.penalty().filter(|_| referee.overshoot_is_farkle());
                Vec::from_iter([Event::Overshot(points)].into_iter().chain(penalty))
            }
            false if self.board.seats[0].on_board => vec![Event::Banked(points)],
            false => vec![Event::Banked(points), Event::Opened],
        };
        if let Some((side, _)) = referee.gift(&self.board, total) {
            let gained = next.seats[side - 1].score - self.board.seats[side].score;
            events.push(Event::Gift { side, points: referee.points(gained) });
        }
        if self.board.turns_left.is_none() && next.turns_left > Some(0) && next.turns_to_play == 0 {
            events.push(Event::LastRound);
        }
        Ok(self.end_turn(next, events))
    }

    /// Banks a whole turn, by its result.
    fn bank_result(&mut self, points: Score, left: Option<usize>) -> Result<Vec<Event>, Error> {
        let full = self.referee().full;
        let left = match left {
            _ if points.get() <= 0 => return refuse("a bank is above 0"),
            None if self.needs_dice_left(points) => {
                return refuse("under High Stakes a bank needs its dice left too");
            }
            Some(_) if self.referee().high_stakes == HighStakes::Off => {
                return refuse("the dice left matter only under High Stakes");
            }
            Some(left) if left > full => {
                return refuse(format!("a bank leaves 0 to {} dice, not {left}", full - 1));
            }
            Some(0) => full,
            left => left.unwrap_or(1),
        };
        let total = self.referee().steps("a turn", points)?;
        // Under a limit, the turn may have run to its last roll.
        if self.referee().most_rolls.is_none() && !self.overshoots(total) {
            self.check_left(left)?;
        }
        self.bank(total, left)
    }
}
