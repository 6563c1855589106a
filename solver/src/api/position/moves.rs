//! The moves in a position: listing, reading and playing them.

use std::mem::discriminant;

use super::Position;
use crate::model::{setup::Refusal, state};
use crate::{
    Advice, Choice, Dice, Error, Event, MAX_PLAYERS, Move, Score, Spend, Stage,
    base::{error::refuse, text::split_word},
};

impl Position {
    /// Every roll that can come, or every choice that the mover has.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.stage() == Stage::Over { Vec::new() } else { self.state.legal_moves() }
    }

    /// Plays one of the [legal moves](Position::legal_moves), and says what it caused. Dice in
    /// slots may be named by their faces, where that leaves no doubt.
    ///
    /// # Errors
    /// The move is not legal. The position is then as it was.
    pub fn play(&mut self, made: Move) -> Result<Vec<Event>, Error> {
        if self.state.is_entry(made) {
            return refuse(format!("`{made}` is neither a roll nor a choice in this position"));
        }
        let (mut next, mut played) = (self.clone(), made);
        let events = next.advance(&mut played)?;
        if discriminant(&played) != discriminant(&made) {
            return refuse(format!("that keep ends the turn, so it is `{played}`"));
        }
        *self = next;
        Ok(events)
    }

    /// As [`Position::play`], but also takes what only a score keeper enters: a whole turn by its
    /// result, a correction, a departure. A keep that must end the turn counts as its bank.
    ///
    /// # Errors
    /// The rules do not allow it. The position is then as it was.
    pub fn enter(&mut self, mut made: Move) -> Result<Vec<Event>, Error> {
        let mut next = self.clone();
        let events = next.advance(&mut made)?;
        *self = next;
        Ok(events)
    }

    /// Enters a move, and rewrites it as it was played. After an error, the position is not fit for use.
    pub(crate) fn advance(&mut self, made: &mut Move) -> Result<Vec<Event>, Error> {
        let (players, mut events) = (self.players(), Vec::new());
        match *made {
            Move::Correct { side, score } if side < players => self.state.correct(side, score)?,
            _ if self.stage() == Stage::Over => return state::unexpected(*made, Stage::Over),
            Move::Leave { .. } if players == 1 => {
                return refuse("the only player cannot leave the game");
            }
            Move::Leave { side, .. } if side < players => self.state.remove(side),
            Move::Join { side, score }
                if (1..=players).contains(&side) && players < MAX_PLAYERS =>
            {
                events = self.state.insert(side, score)?;
            }
            Move::Swap(one, other) if one == other => return refuse("a swap takes two sides"),
            Move::Swap(0, _) | Move::Swap(_, 0) if !self.is_turn_start() => {
                return refuse("the mover cannot change seats in the middle of a turn");
            }
            Move::Swap(one, other) if one.max(other) < players => self.state.swap(one, other)?,
            _ if made.is_amendment() => return refuse("there is no such seat"),
            _ => events = self.state.play(made)?,
        }
        while self.state.pass_if_out() {
            events.push(Event::PassedOver);
        }
        Ok(events)
    }

    /// Rolls the dice that are due, if any are. `below(n)` draws a number from 0 up to `n`.
    pub fn roll_dice(&self, mut below: impl FnMut(u64) -> u64) -> Option<Dice> {
        self.stage().dice_to_roll().and_then(|_| state::roll_dice(&*self.state, &mut below))
    }

    /// The position with `roll` on the table, in place of any that is there. Unlike
    /// [`Move::Roll`], this leaves a farkle or an outright win still to be played.
    ///
    /// # Errors
    /// The mover cannot have rolled these dice.
    pub fn with_roll(&self, roll: Dice) -> Result<Self, Error> {
        let mut shown = self.clone();
        shown.state.show(self.check_roll(roll)?);
        Ok(shown)
    }

    /// The dice that `roll` puts on the table.
    pub(crate) fn check_roll(&self, roll: Dice) -> Result<Dice, Refusal> {
        if roll.is_empty() {
            return Err(Error::Dice("a roll needs at least one die".into()).into());
        }
        self.check_is_on()?;
        self.state.check_roll(roll)
    }

    pub(crate) fn check_is_on(&self) -> Result<(), Error> {
        if self.stage() == Stage::Over { refuse("the game is over") } else { Ok(()) }
    }

    /// The turn's total with `keep` from the roll on the table, if that may be set aside.
    pub fn total_with(&self, keep: Dice) -> Option<Score> {
        self.state.total_with(keep)
    }

    /// The [points](crate::Choice::points) of that keep alone.
    pub fn points_of(&self, keep: Dice) -> Option<Score> {
        self.state.points_of(keep)
    }

    /// Whether a [`Move::Total`] of these points makes an offer, and so needs its dice left.
    pub fn needs_dice_left(&self, points: Score) -> bool {
        self.stage() != Stage::Over && self.state.needs_dice_left(points)
    }

    /// In Farkle, the rule that forbids a [`Move::Bank`] or the points of a [`Move::Total`], in a
    /// clause such as "the opening takes 500".
    pub fn why_no_bank(&self, bank: Move) -> Option<String> {
        self.state.why_no_bank(bank)
    }

    /// The choice in `advice` on this position that `made` would be, whichever like dice it takes.
    /// A keep that must end the turn is listed as its bank.
    pub fn choice_of<'a>(&self, advice: &'a Advice, made: Move) -> Option<&'a Choice> {
        let find = |made| advice.choices().iter().find(|&it| self.state.are_alike(it.into(), made));
        let Move::Keep(dice) = made else { return find(made) };
        find(made).or_else(|| find(Move::Bank(dice)))
    }

    /// Reads a roll as it is typed. With a [kit](Position::kit) it is [in slots](Dice::in_slots),
    /// although it needs no dots where the dice are of one kind, or it is known which are due.
    ///
    /// # Errors
    /// The text is not dice, or the mover's dice cannot show it.
    pub fn read_roll(&self, text: &str) -> Result<Dice, Error> {
        self.state.read_roll(text)
    }

    /// Reads a move of the mover's as it displays, in any letter case. A roll needs no word before
    /// its dice. A line that begins with any other word gives `None`.
    ///
    /// # Errors
    /// The dice or the numbers are wrong. Whether the move is legal is not checked.
    pub fn read_move(&self, line: &str) -> Result<Option<Move>, Error> {
        let (line, has_slots) = (line.trim(), self.kit().is_some());
        let is_in_slots = has_slots && line.chars().all(|letter| "123456jJ.…, ".contains(letter));
        if line.starts_with(|first: char| first.is_ascii_digit() || is_in_slots) {
            return Ok(Some(Move::Roll(self.read_roll(line)?)));
        }
        let dice = |text: &str| match has_slots {
            true if text.contains(['.', '…']) => Dice::in_slots(text),
            true => Dice::in_slots(text).map(Dice::unordered),
            false => text.parse(),
        };
        let (word, rest) = split_word(line);
        let (how, named) = split_word(rest);
        Ok(Some(match (word.as_str(), how.as_str()) {
            ("roll", _) => Move::Roll(self.read_roll(rest)?),
            ("keep", _) => Move::Keep(dice(rest)?),
            ("bank", _) => Move::Bank(dice(rest)?),
            ("badge", "") => Move::Spend(Spend::Unseen),
            ("badge", "again") if named.is_empty() => Move::Spend(Spend::Again),
            ("badge", "keep") => Move::Spend(Spend::Keep(dice(named)?)),
            ("badge", "bank") => Move::Spend(Spend::Bank(dice(named)?)),
            ("badge", "reroll") => Move::Spend(Spend::Reroll(dice(named)?)),
            ("badge", "turn") => Move::Spend(Spend::Turn(dice(named)?)),
            ("win", "") => Move::Win,
            ("take", "") => Move::Take,
            ("fresh", "") => Move::Fresh,
            ("farkle", "") => Move::Farkle,
            ("skip", "") => Move::Skip,
            (total, _)
                if total.starts_with(['+', '-'])
                    && (rest.is_empty() || rest.parse::<usize>().is_ok()) =>
            {
                Move::Total { points: Score::loosely(total)?, dice_left: rest.parse().ok() }
            }
            _ => return Ok(None),
        }))
    }
}
