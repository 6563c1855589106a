//! From a setup to a state of Farkle, and back.

use std::sync::Arc;

use super::FarkleState;
use crate::{
    Dice, Fact, MAX_PLAYERS, Objective, Score, Setup, Stage,
    base::slots::SlotSet,
    farkle::{
        Farkle,
        rules::{
            referee::{Board, PENALISED_FARKLE, Referee, Seat, Start},
            scoring::{SET, Scoring, face_of_set},
            settings::{HighStakes, Welfare},
        },
    },
    model::{
        setup::{Refusal, reject},
        state::State,
    },
};

/// What can be said of a position under these rules.
pub fn facts(Farkle { referee, scoring, .. }: &Farkle) -> Vec<Fact> {
    let hides_opener = referee.welfare == Welfare::Excess && !referee.ending.has_equal_turns();
    let facts = [
        (Fact::Scores, true),
        (Fact::TurnTotal, true),
        (Fact::Farkles, referee.penalty > 0),
        (Fact::OnBoard, referee.has_opening()),
        (Fact::TurnsLeft, hides_opener || referee.ending.rounds().is_some()),
        (Fact::Kept, scoring.adds_on),
        (Fact::RollsLeft, referee.most_rolls.is_some()),
        (Fact::Seat, referee.ending.has_equal_turns()),
        (Fact::BadgeUses, [0, 1].into_iter().any(|side| referee.badge_of(side).most_uses > 0)),
        (Fact::Offer, referee.high_stakes != HighStakes::Off),
        (Fact::OfferPoints, referee.high_stakes == HighStakes::Piggyback),
    ];
    facts.into_iter().filter_map(|(fact, matters)| matters.then_some(fact)).collect()
}

impl FarkleState {
    pub fn new(game: &Arc<Farkle>, objective: Objective, setup: &Setup) -> Result<Self, Refusal> {
        let referee = &game.referee;
        let set = setup.kept.map(|kept| read_set(&game.scoring, kept)).transpose()?;
        let set = set.unwrap_or_default();
        let total = referee.steps("a turn total", setup.turn_total.unwrap_or_default())?;
        if total < 0 {
            return reject("a turn total cannot be negative");
        }
        if total == 0 && !set.is_empty() {
            return Fact::TurnTotal.ask(format!(
                "the set {set} has scored, so the turn total cannot be 0: give the points aside"
            ));
        }
        let mut board = read_board(game, objective, setup)?;
        let offer = setup.offer_dice.map(|dice| read_offer(referee, dice, setup.offer_points));
        // Once the turn is under way, its offer has been answered.
        board.offer = offer.transpose()?.filter(|_| total == 0);
        if board.offer.is_some()
            && objective == Objective::Win
            && !referee.gets_offers(board.seats[0])
        {
            return reject(
                "with `high_stakes_on_board` nothing is offered to a player who is not on the board",
            );
        }
        let rolled = read_rolled(referee, total == 0, setup.rolls_left)?;
        if board.offer.is_some() && rolled > 0 {
            return reject("an offer comes before the first roll, so no rolls can be gone");
        }
        Self { total, set, rolled, ..Self::at(game, objective, board) }.holding(setup)
    }

    /// Takes up the dice that are to be rolled.
    fn holding(mut self, setup: &Setup) -> Result<Self, Refusal> {
        let (full, side) = (self.referee().full, self.board.side());
        let staying = setup.staying.filter(|_| self.game.kits.is_some());
        let staying = staying.map(|dice| self.game.placed(side, dice)).transpose()?;
        let aside = staying.unwrap_or_default();
        let most = full.saturating_sub(self.set.len() + aside.len());
        let slots = SlotSet::from_iter(setup.slots.iter().copied().filter(|&slot| slot < full));
        let count = setup.to_roll.or(Some(setup.slots.len()).filter(|&count| count > 0));
        let dice = count.unwrap_or(most);
        if !(1..=most).contains(&dice) {
            return reject(format!("the dice to roll are from 1 to {most}, not {dice}"));
        }
        let are_named = !setup.slots.is_empty() || !aside.is_empty();
        if are_named && slots.without(aside.filled()).len() != dice {
            return reject(format!("the slots to roll must name {dice} of the dice in hand"));
        }
        if setup.turn_total.is_none() && dice + aside.len() < full {
            return self.ask_for_total(dice);
        }
        self.stage = Stage::Roll(dice);
        self.is_count_known =
            count.is_some() || setup.turn_total.is_none() || self.board.offer.is_some();
        self.in_hand = match self.game.kits {
            _ if dice == full && self.is_count_known => Some(SlotSet::first(full)),
            Some(_) if are_named => Some(slots.without(aside.filled())),
            _ => None,
        };
        self.staying = staying.or(setup.is_badge_used.then(Dice::default));
        Ok(self)
    }

    pub(super) fn to_setup(&self) -> Setup {
        let (board, referee, facts) = (&self.board, self.referee(), &facts(&self.game));
        let is_for_win = self.objective == Objective::Win;
        let seats = |fact| board.seats.iter().filter(move |_| facts.contains(&fact));
        let by_rounds = referee.ending.rounds().map(|_| board.turns_to_play.into());
        let to_roll = self.stage.dice_to_roll().filter(|_| self.is_count_known);
        let slots = self.in_hand.filter(|_| to_roll.is_some() && self.game.kits.is_some());
        Setup {
            objective: Some(self.objective),
            scores: board.seats.iter().map(|seat| referee.points(seat.score)).collect(),
            farkles: seats(Fact::Farkles).map(|seat| seat.farkles.into()).collect(),
            on_board: seats(Fact::OnBoard).map(|seat| seat.on_board).collect(),
            badge_uses: (seats(Fact::BadgeUses).filter(|_| is_for_win))
                .map(|seat| seat.uses.into())
                .collect(),
            tied_later: (0..self.players()).filter(|seat| board.late >> seat & 1 == 1).collect(),
            turns_left: by_rounds.or(board.turns_left.map(u32::from)),
            seat: board.place.map(|place| usize::from(place) + 1),
            offer_dice: board.offer.map(|offer| offer.dice),
            offer_points: board.offer.map(|offer| referee.points(offer.total)),
            turn_total: Some(self.turn_total()),
            kept: Some(self.set).filter(|set| !set.is_empty()),
            rolls_left: self
                .rolls_left()
                .filter(|_| self.total > 0 || self.rolled > 0 || self.stage.roll().is_some()),
            to_roll,
            slots: slots.unwrap_or_default().iter().collect(),
            is_badge_used: self.is_badge_used(),
            staying: self.staying.filter(|dice| !dice.is_empty()),
            roll: self.stage.roll(),
        }
    }
}

fn read_board(game: &Farkle, objective: Objective, setup: &Setup) -> Result<Board, Refusal> {
    let (referee, is_for_win) = (&game.referee, objective == Objective::Win);
    let seats = (0..setup.scores.len().max(1)).map(|seat| read_seat(referee, setup, seat));
    let mut board = Board::new(seats.collect::<Result<Vec<Seat>, Refusal>>()?);
    board.place = read_place(referee, is_for_win, setup)?;
    match referee.ending.rounds() {
        Some(rounds) => count_rounds(&mut board, rounds, is_for_win, setup)?,
        None => board.turns_left = turns_left(referee, &board, setup.turns_left)?,
    }
    let tied = (0..board.seats.len()).filter(|seat| setup.tied_later.contains(seat));
    board.late = tied.fold(0, |late, seat| late | 1 << seat);
    let Some(kits) = game.kits.as_ref().filter(|_| is_for_win) else { return Ok(board) };
    let (mover, first) = (board.side(), referee.first_board(2));
    for (at, seat) in board.seats.iter_mut().enumerate() {
        let (kit, start) = (&kits[mover ^ at], first.seats[mover ^ at].score);
        let uses = kit.checked_uses(setup.badge_uses.get(at).copied().unwrap_or(kit.uses()))?;
        seat.uses = uses.min(referee.badge_of(mover ^ at).most_uses);
        if let Some(badge) = kit.badge().filter(|_| seat.score < start) {
            let [start, score] = [start, seat.score].map(|steps| referee.points(steps).grouped());
            return Fact::Scores.ask(format!(
                "{badge} starts its player on {start}, so that score cannot be {score}: count the head start in"
            ));
        }
    }
    Ok(board)
}

fn read_set(scoring: &Scoring, kept: Dice) -> Result<Dice, Refusal> {
    if !scoring.adds_on && !kept.is_empty() {
        return Fact::TurnTotal.ask(
            "these rules are for Farkle, and only Par and `add_on` have dice kept: give the turn total instead",
        );
    }
    let is_set = face_of_set(kept).is_some_and(|face| kept.count(face) == kept.len());
    if !kept.is_empty() && (!is_set || kept.len() >= scoring.dice) {
        return reject(format!(
            "the dice kept are the open set, which is {SET} to {} of one face, as in 444, not {kept}",
            scoring.dice - 1
        ));
    }
    Ok(kept.unordered())
}

/// The rolls that the turn has had, from those that are `left` after this one.
fn read_rolled(referee: &Referee, is_start: bool, left: Option<u32>) -> Result<usize, Refusal> {
    let Some(most) = referee.most_rolls.map(|most| most - 1) else {
        return left.map_or(Ok(0), |_| {
            reject("these rules have no rolls left to count: `most_rolls` is off")
        });
    };
    match left.map(|left| left as usize).or(is_start.then_some(most)) {
        Some(left) if left <= most => Ok(most - left),
        Some(left) => Fact::RollsLeft.ask(format!("the rolls left after this one are from 0 to {most}, not {left}")),
        None => Fact::RollsLeft.ask(format!("with `most_rolls` a turn that is under way needs the rolls left after this one, from 0 to {most}")),
    }
}

fn read_place(referee: &Referee, is_for_win: bool, setup: &Setup) -> Result<Option<u8>, Refusal> {
    let most = if referee.badges.is_some() { 2 } else { MAX_PLAYERS };
    if setup.scores.len() > most {
        return reject("loaded dice and badges are for two players, and there are more scores");
    }
    let seats = if is_for_win { setup.scores.len() } else { most };
    match setup.seat {
        Some(seat) if !(1..=seats).contains(&seat) => {
            reject(format!("the mover's seat in the round is from 1 to {seats}, not {seat}"))
        }
        None if is_for_win && referee.ending.has_equal_turns() => Fact::Seat.ask(format!(
            "with `equal_turns` the win needs the mover's seat in the round, from 1 to {seats}"
        )),
        // In play for points, a seat only says whose dice these are.
        _ if !is_for_win && referee.badges.is_none() => Ok(referee.has_places().then_some(0)),
        seat => Ok(referee.has_places().then(|| seat.unwrap_or(1) as u8 - 1)),
    }
}

fn count_rounds(
    board: &mut Board,
    rounds: u16,
    is_for_win: bool,
    setup: &Setup,
) -> Result<(), Refusal> {
    let players = board.seats.len();
    let turns = setup.turns_in_rounds(rounds.into(), is_for_win)?;
    board.count_down(turns as u16);
    if is_for_win {
        let place = (turns as usize).next_multiple_of(players) - turns as usize;
        if let Some(seat) = setup.seat.filter(|&seat| seat != place + 1) {
            return reject(format!(
                "with {turns} turns left the mover is in seat {}, not {seat}",
                place + 1
            ));
        }
        board.place = board.place.map(|_| place as u8);
    }
    Ok(())
}

fn read_seat(referee: &Referee, setup: &Setup, seat: usize) -> Result<Seat, Refusal> {
    let score = setup.scores.get(seat).copied().unwrap_or_default();
    let steps = referee.banked_steps(score).map_err(|error| Fact::Scores.blame(error))?;
    let farkles = setup.farkles.get(seat).copied().unwrap_or(0);
    if farkles >= PENALISED_FARKLE.into() && referee.penalty > 0 {
        return reject(format!(
            "farkles in a row must be 0, 1 or 2, not {farkles}: the third draws the penalty and resets the count"
        ));
    }
    let by_default = steps > 0 || setup.scores.is_empty();
    Ok(referee.seat(steps, farkles as u8, setup.on_board.get(seat).copied().unwrap_or(by_default)))
}

/// The turns left in the last round, if it has begun.
fn turns_left(referee: &Referee, board: &Board, given: Option<u32>) -> Result<Option<u8>, Refusal> {
    let target = referee.points(referee.target).grouped();
    let has_arrived = |seat: &Seat| referee.ending.has_arrived(seat.score);
    let Some(first) = board.seats.iter().position(has_arrived) else {
        return match given {
            Some(_) => reject(format!(
                "turns left are counted only in the last round, and nobody has reached {target}"
            )),
            None => Ok(None),
        };
    };
    if !referee.ending.plays_on() {
        return reject(format!(
            "the game is already over: a player has reached {target}, and there is no last round"
        ));
    }
    if referee.ending.has_equal_turns() {
        let opener = board.seats.iter().rposition(has_arrived).unwrap_or(first);
        return match (referee.ending.turns_to_come(board, opener), given) {
            (0, _) => reject(format!(
                "the game is already over: a player has reached {target}, and is not in an earlier seat of this round"
            )),
            (turns, Some(given)) if given != turns.into() => {
                reject(format!("from this seat the turns left are {turns}, not {given}"))
            }
            (turns, _) => Ok(Some(turns)),
        };
    }
    let others = board.seats.len() - 1;
    // The player who began the last round comes after all who have yet to play. Only a gift can
    // have put one of those at the target too, and Welfare leaves the opener exactly on it.
    let second = (first + 1..=others).find(|&seat| has_arrived(&board.seats[seat]));
    // A correction can too, and then the turns left are given.
    let second = second.filter(|_| referee.welfare == Welfare::Excess || given.is_some());
    match (first, second, given) {
        (0, None, _) => reject(format!(
            "the game is already over: the mover has reached {target}, so the others have had their last turn"
        )),
        (_, _, Some(turns)) if (1..=others).contains(&(turns as usize)) => Ok(Some(turns as u8)),
        (_, _, Some(turns)) => Fact::TurnsLeft.ask(format!(
            "the turns left must be from 1 to {others} in a last round of {} players, not {turns}",
            others + 1
        )),
        (0, Some(opener), None) => Ok(Some(referee.ending.turns_to_come(board, opener))),
        (_, Some(second), None) if board.seats[second].score == referee.target => Fact::TurnsLeft.ask(format!(
            "give the turns left: they are {first}, or {second} if a gift lifted the first player who has reached {target}"
        )),
        _ => Ok(Some(referee.ending.turns_to_come(board, first))),
    }
}

fn read_offer(referee: &Referee, dice: usize, points: Option<Score>) -> Result<Start, Refusal> {
    let (most, bonus) = (referee.full - 1, referee.points(referee.bonus));
    let total = match (referee.high_stakes, points) {
        (HighStakes::Off, _) => return reject("these rules have no offers: `high_stakes` is off"),
        _ if !(1..=most).contains(&dice) => {
            return reject(format!("an offer is of 1 to {most} dice, not {dice}"));
        }
        (HighStakes::Bonus, Some(points)) if points != bonus => {
            return reject(format!(
                "these rules have no piggyback: an offer always starts at the bonus of {}, not at {}",
                bonus.grouped(),
                points.grouped()
            ));
        }
        (HighStakes::Bonus, _) => referee.bonus,
        (HighStakes::Piggyback, None) => {
            return Fact::OfferPoints
                .ask("a piggyback offer needs its points: the total that was just banked");
        }
        (HighStakes::Piggyback, Some(points)) if points.get() <= 0 => {
            return reject(format!("a piggyback offer's points must be above 0, not {points}"));
        }
        (HighStakes::Piggyback, Some(points)) => referee.steps("an offer", points)?,
    };
    Ok(Start { dice, total })
}
