//! How well an advisor plays and judges, over seeded games of either kind, for any number of players.
//!
//! A *deal* is one game with the subject in each seat, all with the same dice.

use std::{collections::HashMap, fmt};

use fastrand::Rng;
use setaside_solver::{Advisor, Bot, Dice, Error, Event, Game, Move, Position};

/// A game that lasts longer has stalled, and is shared.
const MAX_TURNS: usize = 400;

/// Three or more players of Farkle stall more often, and are followed for only so many rounds.
const MAX_ROUNDS: usize = 40;

/// A mean, and half the width of its 95% interval, in percentage points.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the type has the docs")]
pub struct Figure {
    pub mean: f64,
    pub margin: f64,
}

impl Figure {
    fn of(samples: &[f64]) -> Self {
        let (count, mean) = (samples.len() as f64, mean(samples));
        let squares: f64 = samples.iter().map(|sample| (sample - mean).powi(2)).sum();
        Self { mean: 100.0 * mean, margin: 196.0 * (squares / count / (count - 1.0)).sqrt() }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = f.precision().unwrap_or(2);
        write!(f, "{:.decimals$} ± {:.decimals$}", self.mean, self.margin)
    }
}

/// A subject's play among opponents who follow the truth, in percentage points.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    /// The true chance that its decisions give up in a game.
    pub loss: Figure,
    /// The same for a player for points.
    pub points_loss: Figure,
    /// How far each seat's chance is from the truth as a turn starts, before the last round.
    pub error: Figure,
    /// The largest of those errors.
    pub worst_error: f64,
}

/// Measures `subject` against `truth` over so many `deals` from `start`.
///
/// # Errors
/// An advisor does not cover the game.
pub fn compare(
    start: &Position,
    subject: &Advisor,
    truth: &Advisor,
    deals: u64,
) -> Result<Comparison, Error> {
    let (mut samples, mut worst) = ([const { Vec::new() }; 3], 0.0_f64);
    let mut points = ForPoints::new(start);
    for seed in 0..deals {
        let (mut losses, mut errors) = ([0.0; 2], Vec::new());
        for (loss, is_advised) in losses.iter_mut().zip([true, false]) {
            let watch = |position: &Position| {
                if is_advised && !position.is_last_round() {
                    let (shown, exact) = (chances(subject, position)?, chances(truth, position)?);
                    errors.extend(shown.iter().zip(exact).map(|(a, b)| (a - b).abs()));
                }
                Ok(())
            };
            deal(start, seed, watch, |position, is_subject| {
                let made = match (is_subject, is_advised) {
                    (false, _) => return best(truth, position),
                    (true, true) => best(subject, position)?,
                    (true, false) => points.choose(position)?,
                };
                let exact = truth.advise(position)?;
                let chosen = position.choice_of(&exact, made).expect("advice lists every choice");
                *loss += exact.choices()[0].value().number() - chosen.value().number();
                Ok(made)
            })?;
        }
        worst = errors.iter().copied().fold(worst, f64::max);
        let [loss, points_loss] = losses.map(|loss| loss / start.players() as f64);
        samples.iter_mut().zip([loss, points_loss, mean(&errors)]).for_each(|(all, x)| all.push(x));
    }
    let [loss, points_loss, error] = samples.map(|samples| Figure::of(&samples));
    Ok(Comparison { loss, points_loss, error, worst_error: 100.0 * worst })
}

/// What one player gains by following `subject`, at a table that plays for points. Playing as the
/// others do would win exactly an even share of every deal, so most of the luck cancels.
///
/// # Errors
/// The advisor does not cover the game.
pub fn gain_over_points(start: &Position, subject: &Advisor, deals: u64) -> Result<Figure, Error> {
    let mut points = ForPoints::new(start);
    let mut choose = |position: &Position, is_subject| match is_subject {
        true => best(subject, position),
        false => points.choose(position),
    };
    let even = 1.0 / start.players() as f64;
    let gains = (0..deals).map(|seed| Ok(deal(start, seed, |_| Ok(()), &mut choose)? - even));
    Ok(Figure::of(&gains.collect::<Result<Vec<_>, Error>>()?))
}

/// A group of chances that were shown, in percentage points.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    /// Their mean.
    pub shown: f64,
    /// The share of the win that followed, less that.
    pub miss: Figure,
}

/// How the chances shown came true, in games where everyone follows the subject.
#[derive(Clone, Debug)]
pub struct Forecasts {
    /// Each seat's chance at the start.
    pub by_seat: Vec<Forecast>,
    /// All seats' chances as each turn starts, before Farkle's last round, by fifths of the scale.
    pub by_size: Vec<Forecast>,
}

/// Plays so many `games` from `start`, and holds the chances shown against the results.
///
/// # Errors
/// The advisor does not cover the game.
pub fn forecasts(start: &Position, subject: &Advisor, games: u64) -> Result<Forecasts, Error> {
    const SIZES: usize = 5;
    let players = start.players();
    // By group and game: how many chances were shown, their sum, and the sum of the results.
    let mut groups = vec![vec![[0.0; 3]; games as usize]; players + SIZES];
    for seed in 0..games {
        let mut shown = Vec::new();
        let watch = |position: &Position, first: usize| {
            let mut chances = chances(subject, position)?;
            chances.rotate_left(first);
            shown.extend(chances);
            Ok(())
        };
        let shares = game(start, seed, watch, |position, _| best(subject, position))?;
        for (at, &chance) in shown.iter().enumerate() {
            let size = players + ((chance * SIZES as f64) as usize).min(SIZES - 1);
            for group in (at < players).then_some(at).into_iter().chain([size]) {
                let sums = groups[group][seed as usize].iter_mut();
                sums.zip([1.0, chance, shares[at % players]]).for_each(|(sum, x)| *sum += x);
            }
        }
    }
    // The chances of one game share its result, so a game is one sample.
    let forecast = |games: &Vec<[f64; 3]>| {
        let [count, shown] = [0, 1].map(|at| games.iter().map(|sums| sums[at]).sum::<f64>());
        let scale = games.len() as f64 / count;
        let misses = Vec::from_iter(games.iter().map(|[_, shown, won]| (won - shown) * scale));
        (count > 0.0).then(|| Forecast { shown: 100.0 * shown / count, miss: Figure::of(&misses) })
    };
    let [by_seat, by_size] = [&groups[..players], &groups[players..]]
        .map(|groups| groups.iter().filter_map(forecast).collect());
    Ok(Forecasts { by_seat, by_size })
}

/// The subject's share of a deal. `watch` sees each turn start, and `choose` is told whether the
/// mover is the subject.
fn deal(
    start: &Position,
    seed: u64,
    mut watch: impl FnMut(&Position) -> Result<(), Error>,
    mut choose: impl FnMut(&Position, bool) -> Result<Move, Error>,
) -> Result<f64, Error> {
    let players = start.players();
    let share = |seat: usize| {
        let choose = |position: &Position, first: usize| {
            choose(position, (first + seat).is_multiple_of(players))
        };
        Ok(game(start, seed, |position, _| watch(position), choose)?[seat])
    };
    Ok(mean(&(0..players).map(share).collect::<Result<Vec<_>, Error>>()?))
}

/// The shares of one game, in the order of `start`. `watch` sees each turn start. It and `choose`
/// are told which seat the first mover is in by now.
fn game(
    start: &Position,
    seed: u64,
    mut watch: impl FnMut(&Position, usize) -> Result<(), Error>,
    mut choose: impl FnMut(&Position, usize) -> Result<Move, Error>,
) -> Result<Vec<f64>, Error> {
    let (players, mut first) = (start.players(), 0);
    let (mut position, mut turns) = (start.clone(), Rng::with_seed(seed));
    let is_farkle = start.rules().game() == Game::Farkle;
    for _ in 0..if is_farkle && players > 2 { MAX_ROUNDS * players } else { MAX_TURNS } {
        let shares = match position.outcome() {
            Some(shares) => Some(shares),
            // Everyone plays Farkle's last round exactly, and its chances vary less than its results.
            None if position.is_last_round() && is_farkle => {
                Some(chances(&Advisor::new(start.rules()), &position)?)
            }
            None => None,
        };
        if let Some(mut shares) = shares {
            shares.rotate_left(first);
            return Ok(shares);
        }
        watch(&position, first)?;
        // Each turn has dice of its own, so that one choice does not change all later rolls.
        let mut dice = turns.fork();
        let events = loop {
            let made = match position.roll_dice(|sides| dice.u64(..sides)) {
                Some(roll) => Move::Roll(roll),
                None => choose(&position, first)?,
            };
            let events = position.enter(made)?;
            if position.outcome().is_some() || position.is_turn_start() && made != Move::Fresh {
                break events;
            }
        };
        let passes = 1 + events.iter().filter(|event| **event == Event::PassedOver).count();
        first = (first + players - passes) % players;
    }
    Ok(vec![1.0 / players as f64; players])
}

/// Plays for points. In Farkle it takes a bank that wins at once.
struct ForPoints {
    advisor: Advisor,
    /// In Par the choice depends only on the dice aside and the roll.
    known: HashMap<(Option<Dice>, Option<Dice>), Move>,
}

impl ForPoints {
    fn new(start: &Position) -> Self {
        Self { advisor: Advisor::new(start.rules()), known: HashMap::new() }
    }

    fn choose(&mut self, position: &Position) -> Result<Move, Error> {
        if position.rules().game() == Game::Par {
            let key = (position.setup().kept, position.stage().roll());
            if !self.known.contains_key(&key) {
                self.known.insert(key, best(&self.advisor, &position.for_points())?);
            }
            return Ok(self.known[&key]);
        }
        let wins = |&made: &Move| {
            let mut next = position.clone();
            next.enter(made).is_ok() && next.outcome().is_some_and(|end| end.last() == Some(&1.0))
        };
        let winning = position.legal_moves().into_iter().find(wins);
        if let Some(winning) = winning {
            return Ok(winning);
        }
        // Play for points knows no pits, offers or exact finish.
        let advice = self.advisor.advise(&position.for_points())?;
        let mut ranked = advice.choices().iter().map(Move::from);
        let is_legal = |&made: &Move| position.clone().play(made).is_ok();
        Ok(ranked.find(is_legal).unwrap_or_else(|| position.legal_moves()[0]))
    }
}

fn best(advisor: &Advisor, position: &Position) -> Result<Move, Error> {
    advisor.choose(position, position.stage().roll())
}

/// Each seat's chance as a turn starts.
///
/// # Errors
/// The advisor does not cover the game.
pub fn chances(advisor: &Advisor, position: &Position) -> Result<Vec<f64>, Error> {
    let odds = advisor.odds(position)?;
    Ok(odds.chances().into_iter().flatten().map(|chance| chance.number()).collect())
}

fn mean(samples: &[f64]) -> f64 {
    samples.iter().sum::<f64>() / samples.len() as f64
}
