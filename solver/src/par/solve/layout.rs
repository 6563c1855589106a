//! Which positions a table holds, and where. Each holds a chance for every player who is still in.

use super::bands::Bands;
use crate::{
    Error, Score,
    base::seats::BySeat,
    par::{
        Par,
        rules::referee::{Board, Referee},
    },
    runtime::cost::Cost,
};

/// The most scores that a race may span, and the largest pot. Longer games lose digits.
const MAX_SPAN: i32 = 1000;

/// The picks that a classic turn tries, which the times are fitted to.
const CLASSIC_WORK: f64 = 13_000.0;

/// Positions that are solved together, needing only each other and earlier tiers: one for each
/// number of turns left, or of players still in, or the whole of a race.
#[derive(Clone, Copy, Debug)]
pub struct Tier {
    pub number: usize,
    /// The index of its first value.
    pub first: usize,
    pub positions: usize,
    pub players: usize,
}

/// The numbering of a game's positions.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// With lives, its own are the most that the table holds.
    pub referee: Referee,
    pub players: usize,
    /// See [`Referee::pot`].
    pub pot: i32,
    pub(crate) tiers: Vec<Tier>,
    pub leads: Leads,
}

impl Layout {
    /// What the solve will take. Call it first: a layout past the limits cannot be numbered.
    pub fn cost(game: &Par, players: usize, pot: i32) -> Result<Cost, Error> {
        game.check_race_ends()?;
        let referee = for_pot(game.referee, pot);
        let (what, span) = match referee {
            Referee::Rounds { .. } | Referee::Lives { .. } => ("", 0),
            Referee::Race { target, floor } => {
                ("points from the floor to the target", target - floor)
            }
            Referee::Chips { .. } => ("chips in all", pot),
        };
        if span > MAX_SPAN {
            let [span, limit] = [span, MAX_SPAN].map(|number| Score::new(number).grouped());
            return Err(Error::TooLarge(format!(
                "this game has {span} {what}, and the limit for a table is {limit}"
            )));
        }
        let mut cost = Cost { values: 0.0, bytes: 0.0, seconds: 0.0, checking_bytes: 0.0 };
        let (work, row) = match game.scoring.is_classic() && referee.lives().is_none() {
            true => (1.0, 460.0),
            false => {
                let most = referee.lives().unwrap_or(i32::MAX);
                let outcomes = game.outcomes().points.partition_point(|&points| points <= most);
                (game.hands().work() as f64 / CLASSIC_WORK, 64.0 + 12.0 * outcomes as f64)
            }
        };
        for (positions, players) in tier_sizes(game, players, pot) {
            let players = players as f64;
            // One core's seconds for a position, fitted to the presets.
            let (seconds, bytes) = match referee {
                Referee::Rounds { .. } => (4e-6 * players, 0.0),
                Referee::Race { .. } => {
                    (2e-7 * f64::from(span) * players * players, row + 64.0 * players)
                }
                Referee::Lives { .. } => (2e-5 * players, row + 72.0 * players),
                Referee::Chips { .. } => {
                    (2e-5 * players + 1e-6 * f64::from(span), row + 64.0 * players)
                }
            };
            let (seconds, bytes) =
                match players == 2.0 && !matches!(referee, Referee::Rounds { .. }) {
                    true => (seconds / Bands::SPEED_UP, bytes + Bands::BYTES as f64),
                    false => (seconds, bytes),
                };
            cost.values += positions * players;
            cost.seconds += positions * seconds * work;
            cost.bytes = cost.bytes.max(8.0 * cost.values + positions * bytes);
        }
        Ok(cost)
    }

    pub fn new(game: &Par, players: usize, pot: i32) -> Self {
        let mut first = 0;
        let tiers = tier_sizes(game, players, pot).into_iter().enumerate().map(
            |(number, (positions, players))| {
                let tier = Tier { number, first, positions: positions as usize, players };
                first += tier.positions * players;
                tier
            },
        );
        Self {
            referee: for_pot(game.referee, pot),
            leads: Leads::of(game),
            players,
            pot,
            tiers: tiers.collect(),
        }
    }

    pub fn value_count(&self) -> usize {
        self.tiers.iter().map(|tier| tier.positions * tier.players).sum()
    }

    /// Whether the chances of every position make up one win.
    pub fn adds_up(&self, values: &[f64]) -> bool {
        self.tiers.iter().all(|tier| {
            let mut positions = values[tier.first..].chunks(tier.players).take(tier.positions);
            positions.all(|chances| (chances.iter().sum::<f64>() - 1.0).abs() < 1e-6)
        })
    }

    /// The tier of a board on which play goes on, and its place there.
    pub(crate) fn locate(&self, board: &Board) -> (&Tier, usize) {
        let scores = &board.scores;
        match self.referee {
            Referee::Rounds { .. } => {
                let lead = self.leads.widest(board.turns_left, self.players);
                let top = scores.iter().copied().fold(i32::MIN, i32::max);
                let leader = scores.iter().position(|&score| score == top).unwrap_or(0);
                let deficit = |score: &i32| ((top - score) as usize).min(lead);
                let before = scores[..leader]
                    .iter()
                    .fold(0, |place, score| place * lead + deficit(score) - 1);
                let place = scores[leader + 1..]
                    .iter()
                    .fold(before, |place, score| place * (lead + 1) + deficit(score));
                let earlier: usize = (0..leader).map(|leader| self.led_by(leader, lead)).sum();
                (&self.tiers[board.turns_left as usize - 1], earlier + place)
            }
            Referee::Race { target, floor } => {
                let digit =
                    |place, score| place * (target - floor) as usize + (score - floor) as usize;
                (&self.tiers[0], scores.iter().copied().fold(0, digit))
            }
            Referee::Lives { lives, .. } => {
                let still_in = scores.iter().filter(|&&own| own > 0);
                let place = still_in
                    .clone()
                    .fold(0, |place, &own| place * lives as usize + own as usize - 1);
                (&self.tiers[still_in.count() - 2], place)
            }
            Referee::Chips { .. } => {
                // The running totals, less the last, are a combination; this is its rank.
                let (mut players, mut total, mut place) = (0, 0, 0);
                for &chips in scores.iter().filter(|&&chips| chips > 0) {
                    if players > 0 {
                        place += choose(total - 1, players) as usize;
                    }
                    (players, total) = (players + 1, total + chips as usize);
                }
                (&self.tiers[players - 2], place)
            }
        }
    }

    pub(crate) fn board(&self, tier: &Tier, mut place: usize) -> Board {
        let mut scores: BySeat<i32> = (0..tier.players).map(|_| 0).collect();
        let mut turns_left = 0;
        match self.referee {
            Referee::Rounds { .. } => {
                turns_left = tier.number as u32 + 1;
                let (lead, mut leader) = (self.leads.widest(turns_left, self.players), 0);
                while place >= self.led_by(leader, lead) {
                    place -= self.led_by(leader, lead);
                    leader += 1;
                }
                for seat in (0..tier.players).rev().filter(|&seat| seat != leader) {
                    let (least, count) = if seat < leader { (1, lead) } else { (0, lead + 1) };
                    scores[seat] = -((least + place % count) as i32);
                    place /= count;
                }
            }
            Referee::Race { target, floor } => {
                for score in scores.iter_mut().rev() {
                    *score = floor + (place % (target - floor) as usize) as i32;
                    place /= (target - floor) as usize;
                }
            }
            Referee::Lives { lives, .. } => {
                for own in scores.iter_mut().rev() {
                    *own = 1 + (place % lives as usize) as i32;
                    place /= lives as usize;
                }
            }
            Referee::Chips { .. } => {
                let mut total = self.pot as usize;
                for seat in (1..tier.players).rev() {
                    let before = (seat..total)
                        .rev()
                        .find(|&before| choose(before - 1, seat) <= place as u64)
                        .unwrap_or(seat);
                    place -= choose(before - 1, seat) as usize;
                    scores[seat] = (total - before) as i32;
                    total = before;
                }
                scores[0] = total as i32;
            }
        }
        Board { scores, turns_left }
    }

    /// How many boards of a tier by rounds have their first leader in this seat.
    fn led_by(&self, leader: usize, lead: usize) -> usize {
        lead.pow(leader as u32) * (lead + 1).pow((self.players - 1 - leader) as u32)
    }
}

/// The most that a round can change a lead by, unless the turn is the classic one.
#[derive(Clone, Copy, Debug)]
pub struct Leads(Option<usize>);

impl Leads {
    fn of(game: &Par) -> Self {
        Self((!game.scoring.is_classic()).then(|| {
            let [worst, best] = game.outcomes().ends();
            (best.max(0) - worst.min(0)) as usize
        }))
    }

    /// The deficit that is as good as hopeless with so many turns left, and stands for all larger
    /// ones. A solve counts the chance that it finds there against the table's accuracy.
    pub fn widest(self, turns_left: u32, players: usize) -> usize {
        let rounds = turns_left.div_ceil(players as u32) as usize;
        match self.0 {
            None => 42 + (600 * rounds).isqrt() + rounds / 4,
            // Out of reach, or by Hoeffding's bound made up less than once in 10¹² games.
            Some(swing) => 1 + swing * rounds.min(2 + (28 * rounds).isqrt()),
        }
    }
}

fn for_pot(referee: Referee, pot: i32) -> Referee {
    match referee {
        Referee::Lives { victim, .. } => Referee::Lives { lives: pot, victim },
        other => other,
    }
}

/// Each tier's positions, and its players.
fn tier_sizes(game: &Par, players: usize, pot: i32) -> Vec<(f64, usize)> {
    let power = |base: usize| (0..players).fold(1.0, |power, _| power * base as f64);
    match for_pot(game.referee, pot) {
        Referee::Rounds { rounds } => {
            let leads =
                (1..=rounds * players as u32).map(|turns| Leads::of(game).widest(turns, players));
            leads.map(|lead| (power(lead + 1) - power(lead), players)).collect()
        }
        Referee::Lives { lives, .. } => (2..=players)
            .map(|players| ((0..players).map(|_| f64::from(lives)).product(), players))
            .collect(),
        Referee::Race { target, floor } => vec![(power((target - floor) as usize), players)],
        Referee::Chips { .. } => (2..=players)
            .map(|players| (choose(pot as usize - 1, players - 1) as f64, players))
            .collect(),
    }
}

fn choose(from: usize, count: usize) -> u64 {
    (0..count as u64).fold(1, |ways: u64, taken| {
        ways.saturating_mul((from as u64).saturating_sub(taken)) / (taken + 1)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_board_is_found_where_it_was_put() {
        for keys in [
            "rounds = 1",
            "ending = 'target'\ntarget = 5\nfloor = -3",
            "ending = 'chips'",
            "ending = 'lives'\nlives = 4",
        ] {
            let rules = crate::Rules::from_toml(&format!("game = 'par'\n{keys}")).unwrap();
            for players in 2..=3 {
                let layout = Layout::new(rules.of().unwrap(), players, 11);
                for tier in &layout.tiers {
                    for place in 0..tier.positions {
                        let (found, found_place) = layout.locate(&layout.board(tier, place));
                        assert_eq!((found.number, found_place), (tier.number, place));
                    }
                }
            }
        }
    }
}
