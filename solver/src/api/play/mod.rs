//! A game in progress: the moves so far, and where they lead.

mod history;
mod notation;
mod record;
mod results;
mod roster;
mod seated;
mod side;
mod torn;

use crate::{
    Advice, By, Error, Event, Kit, Move, Objective, Position, Rules, Score, Stage, Standing,
    Strategy, Value, base::error::refuse,
};
use history::History;
use roster::NameChange;
use seated::SeatedPosition;
pub use side::Side;

/// A game at the table: a [`Position`], the sides, and the moves so far. Sides count from 0 in the starting order, whoever leaves;
/// a late arrival gets the next number.
///
/// ```
/// # use setaside_solver::{By, Match, Move, Rules, Side};
/// let sides = vec![Side::person("Ann")?, Side::person("Bob")?];
/// let mut game = Match::new(&Rules::preset("core")?, sides)?;
/// game.apply(Move::Roll("115234".parse()?), By::Person)?;
/// game.apply(Move::Bank("115".parse()?), By::Person)?;
/// assert_eq!((game.scores()[0].get(), game.mover()), (250, 1));
/// assert_eq!(Match::from_record(&game.to_record())?.scores(), game.scores());
/// # Ok::<(), setaside_solver::Error>(())
/// ```
#[derive(Clone)]
pub struct Match {
    start: Position,
    /// Those who started, those who joined, and then any whose [`Move::Join`] is still to come.
    sides: Vec<Side>,
    name_changes: Vec<NameChange>,
    seed: Option<u64>,
    opponent: Strategy,
    pending: Option<Score>,
    now: SeatedPosition,
    history: History,
}

impl Match {
    /// A game about to start. One side plays for points, without High Stakes, Welfare or chips.
    ///
    /// # Errors
    /// There are no sides or too many, or two names are alike.
    pub fn new(rules: &Rules, sides: Vec<Side>) -> Result<Self, Error> {
        side::check_table(&sides)?;
        Ok(Self::seated(Position::start(rules, sides.len())?, sides))
    }

    fn seated(start: Position, sides: Vec<Side>) -> Self {
        let now = SeatedPosition::first(start.clone(), &sides[..start.players()]);
        let history = History::default();
        Self {
            start,
            sides,
            name_changes: Vec::new(),
            seed: None,
            opponent: Strategy::Optimal,
            pending: None,
            now,
            history,
        }
    }

    /// Marks this as a practice game, whose dice come from `seed`.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Says how the program plays its seats, in place of [`Strategy::Optimal`].
    ///
    /// # Errors
    /// The strategy does not suit the rules.
    pub fn with_opponent(self, opponent: Strategy) -> Result<Self, Error> {
        opponent.check(self.rules()).map(|()| Self { opponent, ..self })
    }

    /// How the program plays its seats.
    pub fn opponent(&self) -> Strategy {
        self.opponent
    }

    /// The same game before its first move, to replay [`Match::moves`] on. Its
    /// [`Match::sides`] are those that started, and grow with each [`Move::Join`].
    #[must_use]
    pub fn restarted(&self) -> Self {
        let start = Self::seated(self.start.clone(), self.sides_after(0));
        Self {
            seed: self.seed,
            opponent: self.opponent,
            name_changes: self.name_changes.clone(),
            ..start
        }
    }

    /// [Enters](Position::enter) a move, and says what it caused.
    ///
    /// # Errors
    /// The move is not legal now. The game is then as it was.
    pub fn apply(&mut self, mut made: Move, by: By) -> Result<Vec<Event>, Error> {
        if let Move::Join { side, .. } = made
            && (side != self.sides().len() || side >= self.sides.len())
        {
            return refuse("that side is not waiting to join: invite it first");
        }
        if let Move::Rename { change } = made {
            self.sides = self.renamed(change)?;
        }
        let mut next = self.now.clone();
        let events = next.advance(&mut made)?;
        self.pending = None;
        self.history.push(std::mem::replace(&mut self.now, next), made, by);
        Ok(events)
    }

    /// Takes back a [held](Match::hold_result) result, or else the last move, if there is one.
    pub fn undo(&mut self) -> Option<(Move, By)> {
        if let Some(points) = self.pending.take() {
            return Some((Move::Total { points, dice_left: None }, By::Person));
        }
        let (before, last) = self.history.pop()?;
        if let Move::Rename { change } = last.made {
            self.name_changes[change].take_back(&mut self.sides);
        }
        self.now = before;
        Some((last.made, last.by))
    }

    /// The moves so far. A keep that ended its turn is a [`Move::Bank`].
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (Move, By)> + ExactSizeIterator {
        self.history.entries().iter().map(|entry| (entry.made, entry.by))
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        self.start.rules()
    }

    /// Every side that started or has joined, whether or not it has left since.
    pub fn sides(&self) -> &[Side] {
        &self.sides[..self.now.rotations.len()]
    }

    /// The seed of a practice game.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// Where the game stands.
    pub fn position(&self) -> &Position {
        &self.now.position
    }

    /// What the game is waiting for.
    pub fn stage(&self) -> Stage {
        self.position().stage()
    }

    /// Whether the mover has made a move in this turn. Until then,
    /// [`Advisor::odds`](crate::Advisor::odds) gives everyone's chances.
    pub fn turn_has_begun(&self) -> bool {
        self.now.turn_has_begun
    }

    /// The side in each seat of [`Match::position`]: the mover, then in turn order. A side that
    /// has left has no seat; one that is out of chips keeps it.
    pub fn order(&self) -> &[usize] {
        &self.now.order
    }

    /// Every side as it sits at the table, from the seat that began, with any that have left.
    pub fn seating(&self) -> &[usize] {
        &self.now.seating
    }

    /// The side whose turn it is.
    pub fn mover(&self) -> usize {
        self.now.order[0]
    }

    /// The name of whoever holds the dice: in a team, the member.
    pub fn roller(&self) -> &str {
        side::roller(&self.sides, self.now.roller())
    }

    /// The side with this name, or the side and the member, in any letter case.
    ///
    /// # Errors
    /// Nobody has that name.
    pub fn find(&self, name: &str) -> Result<(usize, Option<usize>), Error> {
        side::find(self.sides(), name)
    }

    /// A side's line on the scoreboard. One that has left keeps only its score.
    pub fn standing(&self, side: usize) -> Standing {
        let parted =
            || Standing::new(self.now.parting_scores.get(side).copied().unwrap_or_default());
        self.now.seat(side).map_or_else(parted, |seat| self.position().state.standing(seat))
    }

    /// The banked scores or chips, by side.
    pub fn scores(&self) -> Vec<Score> {
        (0..self.sides().len()).map(|side| self.standing(side).score).collect()
    }

    /// The dice and the badge that a side brought, if the rules name any.
    pub fn kit(&self, side: usize) -> Option<&Kit> {
        self.rules().kits()?.get(side)
    }

    /// Each side's share of the win, once the game is over.
    pub fn result(&self) -> Option<Vec<f64>> {
        let shares = self.position().outcome()?;
        let share = |side| self.now.seat(side).map_or(0.0, |seat| shares[seat]);
        Some((0..self.sides().len()).map(share).collect())
    }

    /// Each side's chance of winning: its share once the game is over, and until then what `odds`
    /// say, if they are the [`Advisor::odds`](crate::Advisor::odds) of [`Match::position`].
    /// Play for points has none.
    pub fn chances(&self, odds: Option<&Advice>) -> Option<Vec<Value>> {
        if self.position().objective() == Objective::Points {
            return None;
        }
        if let Some(shares) = self.result() {
            return Some(shares.into_iter().map(Value::Exact).collect());
        }
        let mut by_side = vec![Value::Exact(0.0); self.sides().len()];
        for (&side, &chance) in self.order().iter().zip(odds?.chances()?) {
            by_side[side] = chance;
        }
        Some(by_side)
    }
}

impl std::fmt::Debug for Match {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.to_record())
    }
}
