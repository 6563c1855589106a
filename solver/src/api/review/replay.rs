//! Replaying a game, and booking each change in the mover's chance to a roll or a choice.

use std::collections::HashMap;
use std::sync::Arc;

use crate::{
    Account, Advice, By, Chances, Error, Event, Match, Mistake, Move, Objective, Position, Review,
    Stage, TurnStats, Unrated, Value, numeric::sort::StableSort, runtime::accuracy::LARGEST_GAP,
};

const MOST_SHARED_CHANCES: usize = 1 << 16;

pub(super) struct Replay {
    game: Match,
    review: Review,
    turns: usize,
    /// The advice for this moment, if it is the start of a turn or a choice.
    advice: Option<Advice>,
    /// The mover's chance, unless the scoreboard has changed under a turn that awaits a roll.
    chance: Option<f64>,
    /// A very long game comes back to the same chances, and its standings share them.
    shared_chances: HashMap<Vec<(u64, bool)>, Arc<[Value]>>,
}

impl Replay {
    pub fn new(game: &Match) -> Self {
        let turns = TurnStats::none(game.rules());
        let account = Account { luck: 0.0, loss: 0.0, choices: 0, mistakes: Vec::new(), turns };
        let accounts = vec![account; game.sides().len()];
        let review =
            Review { accounts, standings: Vec::new(), unrated: Unrated::default(), is_exact: true };
        let game = game.restarted();
        Self { game, review, turns: 0, advice: None, chance: None, shared_chances: HashMap::new() }
    }

    pub fn enter<E: From<Error>>(
        &mut self,
        made: Move,
        by: By,
        advise: &mut impl FnMut(&Position) -> Result<Advice, E>,
    ) -> Result<(), E> {
        let (mover, seated, before) = (self.game.mover(), self.game.order().len(), self.chance);
        self.chance = self.rate_choice(made);
        let events = self.game.apply(made, by)?;
        let turn_ended = events.contains(&Event::TurnEnded);
        if turn_ended && made != Move::Skip {
            self.review.accounts[mover].turns.add(&events);
        }
        self.turns += usize::from(turn_ended);
        let unrated = &mut self.review.unrated;
        match made {
            // Giving up a farkle that a badge could undo is a choice like any other.
            Move::Farkle if self.chance.is_some() => {}
            Move::Total { .. } | Move::Farkle | Move::Win => unrated.turns += 1,
            Move::Skip => unrated.skips += 1,
            Move::Join { .. } => unrated.arrivals += 1,
            Move::Correct { .. } | Move::Swap(..) => unrated.corrections += 1,
            Move::Leave { .. } if self.game.order().len() < seated => unrated.departures += 1,
            // A team plays on as before without one of its members.
            Move::Leave { .. } | Move::Rename { .. } => {
                self.chance = before;
                return Ok(());
            }
            _ => {}
        }
        if matches!((made, self.game.stage()), (Move::Roll(_), Stage::Hit { .. })) {
            // The luck of a run of hits is booked when it ends.
            self.chance = before;
        }
        self.evaluate(advise)?;
        if let Move::Roll(_) = made {
            let after = match self.review.standings.last() {
                Some(standing) if turn_ended => Some(standing.chances[mover].number()),
                _ => self.chance,
            };
            match before.zip(after) {
                Some((before, after)) => self.review.accounts[mover].luck += after - before,
                None => self.review.unrated.rolls += 1,
            }
        }
        Ok(())
    }

    /// Gets the advice for this moment, and notes the chances if it lies between turns.
    pub fn evaluate<E>(
        &mut self,
        advise: &mut impl FnMut(&Position) -> Result<Advice, E>,
    ) -> Result<(), E> {
        let position = self.game.position();
        if position.objective() == Objective::Points {
            // Until a rival joins, no roll or choice can change who wins.
            self.chance = Some(1.0);
            if !self.game.turn_has_begun() {
                self.note_standing(vec![Value::Exact(1.0)]);
            }
            return Ok(());
        }
        let stage = position.stage();
        let is_due = stage.roll().is_some() || stage != Stage::Over && !self.game.turn_has_begun();
        self.advice = is_due.then(|| advise(position)).transpose()?;
        if let Some(advice) = &self.advice {
            self.review.is_exact &= advice.is_exact();
            self.chance = advice.best().map(|best| best.value().number());
        }
        if let Some(chances) = self.game.chances(self.advice.as_ref()) {
            self.note_standing(chances);
        }
        Ok(())
    }

    fn note_standing(&mut self, mut chances: Vec<Value>) {
        chances.resize(self.review.accounts.len(), Value::Exact(0.0));
        if self.shared_chances.len() == MOST_SHARED_CHANCES {
            self.shared_chances.clear();
        }
        let bits = |chance: &Value| (chance.number().to_bits(), matches!(chance, Value::Exact(_)));
        let key = chances.iter().map(bits).collect();
        let chances = Arc::clone(self.shared_chances.entry(key).or_insert_with(|| chances.into()));
        self.review.standings.push(Chances { turns: self.turns, chances });
    }

    /// Books the cost of `made` if it is a choice, and gives the mover's chance after it.
    fn rate_choice(&mut self, made: Move) -> Option<f64> {
        let (advice, position) = (self.advice.as_ref()?, self.game.position());
        let played = position.choice_of(advice, made)?;
        let best = advice.best()?;
        let cost = (best.value().number() - played.value().number()).max(0.0);
        let account = &mut self.review.accounts[self.game.mover()];
        account.choices += usize::from(advice.choices().len() > 1);
        account.loss += cost;
        // A table cannot tell a smaller cost from a tie.
        if cost > LARGEST_GAP {
            account.mistakes.push(Mistake {
                turn: self.turns + 1,
                roller: self.game.roller().to_owned(),
                scores: self.game.scores(),
                turn_total: position.turn_total(),
                roll: position.stage().roll(),
                position: position.clone(),
                played: played.clone(),
                best: best.clone(),
            });
        }
        Some(played.value().number())
    }

    pub fn close(mut self) -> Review {
        for account in &mut self.review.accounts {
            account.mistakes.stable_sort_by(|a, b| b.cost().total_cmp(&a.cost()));
        }
        self.review
    }
}
