//! What can be done in a game, what is awaited, and what comes of it.

use std::fmt;

use crate::{Action, Choice, Dice, Score, Spend};

/// One thing that happens at the table. It displays as in a game record.
///
/// [`Position::play`](crate::Position::play) takes rolls and choices.
/// [`Position::enter`](crate::Position::enter) also takes a score keeper's entries, from
/// [`Move::Total`] on. A `side` is a seat there, from the mover's 0. In a [`Match`](crate::Match)
/// it counts from 0 in the starting order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// The mover rolls these; in Par, also for the hit number.
    Roll(Dice),
    /// The mover sets these aside and rolls on.
    Keep(Dice),
    /// The mover sets these aside and ends the turn.
    Bank(Dice),
    /// The mover takes a High Stakes offer.
    Take,
    /// The mover declines it.
    Fresh,
    /// The mover uses their badge.
    Spend(Spend),
    /// The mover takes the farkle that is on the table; as an entry, a whole turn that ended in one.
    Farkle,
    /// The mover claims the roll that wins outright; as an entry, a whole turn that had one.
    Win,
    /// The mover's whole turn, by its result.
    Total {
        /// The total banked; in Par, the turn's score.
        points: Score,
        /// The dice left unrolled, where [`Position::needs_dice_left`](crate::Position::needs_dice_left).
        dice_left: Option<usize>,
    },
    /// A correction to the scoreboard.
    Correct {
        /// Whose score was wrong.
        side: usize,
        /// What it should be.
        score: Score,
    },
    /// Someone leaves the game.
    Leave {
        /// The side that leaves, or loses a member.
        side: usize,
        /// The member, if the rest of the team plays on.
        member: Option<usize>,
    },
    /// A late arrival sits down. It comes from [`Match::invite`](crate::Match::invite).
    #[non_exhaustive]
    Join {
        /// The number that the new side gets.
        side: usize,
        /// The points or chips that it starts on.
        score: Score,
    },
    /// The mover misses this turn: nothing is won or lost, and no farkle is counted.
    Skip,
    /// Two sides change seats.
    Swap(usize, usize),
    /// Someone gets another name. It comes from [`Match::rename`](crate::Match::rename).
    #[non_exhaustive]
    Rename {
        /// Which of the match's changes of name it is.
        change: usize,
    },
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Roll(dice) => write!(f, "roll {dice}"),
            Self::Keep(dice) => write!(f, "keep {dice}"),
            Self::Bank(dice) => write!(f, "bank {dice}"),
            Self::Take => f.write_str("take"),
            Self::Fresh => f.write_str("fresh"),
            Self::Farkle => f.write_str("farkle"),
            Self::Win => f.write_str("win"),
            Self::Skip => f.write_str("skip"),
            Self::Spend(Spend::Unseen) => f.write_str("badge"),
            Self::Spend(Spend::Again) => f.write_str("badge again"),
            Self::Spend(Spend::Keep(dice)) => write!(f, "badge keep {dice}"),
            Self::Spend(Spend::Bank(dice)) => write!(f, "badge bank {dice}"),
            Self::Spend(Spend::Reroll(dice)) => write!(f, "badge reroll {dice}"),
            Self::Spend(Spend::Turn(dice)) => write!(f, "badge turn {dice}"),
            Self::Total { points, dice_left: None } => write!(f, "{:+}", points.get()),
            Self::Total { points, dice_left: Some(left) } => write!(f, "{:+} {left}", points.get()),
            Self::Correct { side, score } => write!(f, "score {side} {score}"),
            Self::Join { side, score } => write!(f, "join {side} {score}"),
            Self::Leave { side, .. } => write!(f, "leave {side}"),
            Self::Swap(one, other) => write!(f, "swap {one} and {other}"),
            Self::Rename { .. } => f.write_str("rename"),
        }
    }
}

impl Move {
    pub(crate) fn chosen(action: Action, keep: Dice, spend: Option<Spend>) -> Self {
        match action {
            Action::Bank => Self::Bank(keep),
            Action::Roll => Self::Keep(keep),
            Action::Fresh => Self::Fresh,
            Action::Take => Self::Take,
            Action::Win => Self::Win,
            Action::Badge => Self::Spend(spend.unwrap_or(Spend::Unseen)),
            Action::Farkle => Self::Farkle,
        }
    }

    /// What advice calls this move, if it is a choice.
    pub fn action(self) -> Option<Action> {
        Some(match self {
            Self::Bank(_) => Action::Bank,
            Self::Keep(_) => Action::Roll,
            Self::Fresh => Action::Fresh,
            Self::Take => Action::Take,
            Self::Win => Action::Win,
            Self::Spend(_) => Action::Badge,
            Self::Farkle => Action::Farkle,
            _ => return None,
        })
    }

    /// The dice of the roll on the table that it sets aside, or that its badge changes.
    pub fn dice(self) -> Option<Dice> {
        match self {
            Self::Keep(dice) | Self::Bank(dice) => Some(dice),
            Self::Spend(Spend::Keep(dice) | Spend::Bank(dice)) => Some(dice),
            Self::Spend(Spend::Reroll(dice) | Spend::Turn(dice)) => Some(dice),
            _ => None,
        }
    }

    /// Whether it changes the scoreboard, and is no part of a turn.
    pub fn is_amendment(self) -> bool {
        matches!(
            self,
            Self::Correct { .. }
                | Self::Leave { .. }
                | Self::Join { .. }
                | Self::Swap(..)
                | Self::Rename { .. }
        )
    }
}

impl From<&Choice> for Move {
    fn from(choice: &Choice) -> Self {
        Self::chosen(choice.action(), choice.keep(), choice.spend())
    }
}

/// Who decided on a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum By {
    /// A person.
    Person,
    /// A person, who left the choice to the advice.
    Advice,
    /// The program, in a seat of its own.
    Program,
}

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// [`Move::Take`] or [`Move::Fresh`].
    #[non_exhaustive]
    Offer {
        /// The dice on offer.
        dice: usize,
        /// The total that they start at.
        points: Score,
    },
    /// A roll of this many dice.
    Roll(usize),
    /// What the mover does with this roll.
    Choose(Dice),
    /// In Par, the roll for the hit number.
    #[non_exhaustive]
    Hit {
        /// The dice to roll.
        dice: usize,
        /// The face that scores.
        number: u8,
    },
    /// Nothing: the game is over.
    Over,
}

impl Stage {
    /// How many dice are due, if a roll is.
    pub fn dice_to_roll(self) -> Option<usize> {
        if let Self::Roll(dice) | Self::Hit { dice, .. } = self { Some(dice) } else { None }
    }

    /// The roll that is on the table, to choose from.
    pub fn roll(self) -> Option<Dice> {
        if let Self::Choose(roll) = self { Some(roll) } else { None }
    }

    /// Whether the mover has a choice to make, and not dice to roll.
    pub fn is_choice(self) -> bool {
        matches!(self, Self::Choose(_) | Self::Offer { .. })
    }
}

/// Something that a move caused. It befell the mover unless it names a side, as a [`Move`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// All the dice return to hand.
    HotDice,
    /// A farkle, which lost this turn total.
    Farkled(Score),
    /// A third farkle in a row cost this much.
    Penalty(Score),
    /// This turn total was banked.
    Banked(Score),
    /// This turn total passed a target that must be hit exactly.
    Overshot(Score),
    /// The bank made the opening.
    Opened,
    /// Under Welfare, points went to another side.
    #[non_exhaustive]
    Gift {
        /// The receiver.
        side: usize,
        /// What the receiver gained.
        points: Score,
    },
    /// Farkle's last round began.
    LastRound,
    /// A turn of Par scored this, which with chips is settled with each other player.
    Scored(Score),
    /// Chips changed hands between the mover and one other side.
    #[non_exhaustive]
    Paid {
        /// The side that paid.
        from: usize,
        /// The side that was paid.
        to: usize,
        /// What was paid, which may be nothing.
        chips: Score,
        /// What was due: more than `chips` if the payer ran out.
        owed: Score,
    },
    /// A side lost lives, by its own shortfall or by the mover's hits.
    #[non_exhaustive]
    LostLives {
        /// The side that lost them.
        side: usize,
        /// How many, which is at most what it had.
        lives: Score,
    },
    /// The late arrival's seat has been passed in the last round, so it has no turn to come.
    TooLate,
    /// This side has no chips or lives left.
    Out(usize),
    /// The turn is over.
    TurnEnded,
    /// The dice passed a seat whose player is out.
    PassedOver,
    /// A roll won the game outright.
    WonOutright,
}

impl Event {
    /// The same with each seat replaced by the side that `order` has in it.
    pub(crate) fn by_sides(self, order: &[usize]) -> Self {
        match self {
            Self::Gift { side, points } => Self::Gift { side: order[side], points },
            Self::Paid { from, to, chips, owed } => {
                Self::Paid { from: order[from], to: order[to], chips, owed }
            }
            Self::LostLives { side, lives } => Self::LostLives { side: order[side], lives },
            Self::Out(seat) => Self::Out(order[seat]),
            other => other,
        }
    }
}
