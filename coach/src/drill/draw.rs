//! Drawing a position. Seeded games of best play bring positions as often as they arise, and
//! each is taken with a chance in proportion to the cost of its natural mistake.

use setaside_solver::{
    Advice, Choice, Error, Fact, Move, Objective, Position, Setup, Stage, Standstill,
};

use super::Drill;
use super::natural::{LEAST_COST, cost};
use super::progress::{self, Item, Source};
use crate::habits::Habit;
use crate::session::draws;
use crate::tables::Tables;
use crate::words::TIE;

/// A mistake that costs this much is always taken.
const SURE_COST: f64 = 0.03;
/// Some habits would tempt few. A position where one is merely second best is a last resort.
const UNTEMPTING: f64 = 0.01;

/// Up to so many turns pass before the search, so that a position is unlike the one before.
const MOST_SKIPPED: u64 = 12;
/// After so many turns it settles for the weightiest that it has seen, or else gives up.
const ENOUGH_TURNS: usize = 60;
const MOST_TURNS: usize = 1000;
/// A turn with a badge to use takes about four times as long to solve.
const MOST_TURNS_WITH_BADGES: usize = 250;
/// Solving a turn takes the time, so a search for one habit plays each turn this often.
const REPLAYS: usize = 6;
/// Some dice almost never farkle.
const MOST_MOVES_IN_A_TURN: usize = 200;

impl<T: Tables> Drill<T> {
    /// The next position of the seed's games, unless there is none or no table yet.
    pub(super) fn draw(&mut self) -> Result<Option<Item>, Error> {
        let start = match self.focus.players {
            // Each turn for points is a game of its own, and so is on the board.
            1 => Setup::new().check(&self.rules)?,
            players => Position::start(&self.rules, players)?,
        };
        let game = self.progress.game.as_ref().map(|game| progress::read(game, &self.rules));
        let game = game.transpose()?.filter(|game| game.players() == start.players());
        let mut game = game.unwrap_or_else(|| start.clone());
        let mut numbers = draws(self.progress.seed);
        let mut below =
            |ways| ((u128::from(numbers.next().unwrap_or(0)) * u128::from(ways)) >> 64) as u64;
        let (mut found, mut is_taken) = (None::<Item>, false);
        let can_arise = |habit| Habit::under(&self.rules).any(|known| known == habit);
        let most = match self.rules.facts().contains(&Fact::BadgeUses) {
            _ if !self.focus.habit.is_none_or(can_arise) => 0,
            true => MOST_TURNS_WITH_BADGES,
            false => MOST_TURNS,
        };
        let replays = if self.focus.habit.is_some() { REPLAYS } else { 1 };
        let (skipped, mut before) = (below(MOST_SKIPPED) as usize, game.clone());
        for turn in 0..most {
            if turn % replays == 0 || turn < skipped {
                before = game;
            }
            game = before.clone();
            for moves in 0..MOST_MOVES_IN_A_TURN {
                if moves > 0 && game.is_turn_start() || game.stage() == Stage::Over {
                    break;
                }
                if let Some(roll) = game.roll_dice(&mut below) {
                    game.play(Move::Roll(roll))?;
                    continue;
                }
                let Some(advice) = self.advice(&game)? else { return Ok(None) };
                if turn >= skipped
                    && !is_taken
                    && let Some(item) = self.candidate(&game, &advice)
                {
                    is_taken =
                        tempts(&item) && (below(1_000_000) as f64) < item.cost / SURE_COST * 1e6;
                    if is_taken || found.as_ref().is_none_or(|other| other.cost < item.cost) {
                        found = Some(item);
                    }
                }
                game.enter(advice.best().map_or(Move::Farkle, Move::from))?;
                if advice.standstill() == Some(Standstill::NeverEnds) {
                    game = start.clone();
                }
            }
            if !game.is_turn_start() || game.objective() == Objective::Points {
                game = start.clone();
            }
            let enough = |item| if tempts(item) { ENOUGH_TURNS } else { most / 3 };
            if is_taken || found.as_ref().is_some_and(|item| turn >= enough(item)) {
                break;
            }
        }
        self.is_empty = found.is_none();
        self.progress.seed = below(u64::MAX);
        self.progress.game = Some(progress::written(&game));
        Ok(found)
    }

    /// The position with its weight for a cost, unless it is trivial, a coin toss or out of focus.
    fn candidate(&self, position: &Position, advice: &Advice) -> Option<Item> {
        // The second kit is the opponent's.
        if self.rules.kits().is_some() && position.seat() == Some(2) {
            return None;
        }
        let [best, second, ..] = advice.choices() else { return None };
        let mistakes = self.natural.mistakes(position, advice);
        let cost = |choice| cost(position, advice, choice);
        let habit = |choice: &Choice| Habit::of(position, choice, best);
        if cost(mistakes.first().unwrap_or(&second)) < LEAST_COST {
            return None;
        }
        let (mistake, weight) = match self.focus.habit {
            None => {
                let mistake = *mistakes.first()?;
                // Nobody has to learn to take a sure win, or not to give up.
                let is_plain = advice.objective() == Objective::Win
                    && (best.value().number() > 1.0 - TIE || mistake.value().number() < TIE);
                (!is_plain).then_some((mistake, 1.0))?
            }
            Some(wanted) => match mistakes.iter().find(|choice| habit(choice) == wanted) {
                Some(&mistake) => (mistake, 1.0),
                None => (habit(second) == wanted && cost(second) >= LEAST_COST)
                    .then_some((second, UNTEMPTING))?,
            },
        };
        let item = Item::new(
            Source::Drawn,
            position,
            habit(mistake),
            weight * cost(mistake).min(SURE_COST),
        );
        self.progress.waiting.iter().all(|other| other.setup != item.setup).then_some(item)
    }
}

fn tempts(item: &Item) -> bool {
    item.cost >= LEAST_COST
}
