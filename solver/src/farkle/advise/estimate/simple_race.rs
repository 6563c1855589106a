//! A simpler race, which can be solved for any number of players: nobody heeds the others on the
//! way to the target, so their scores are independent.

use std::array::from_fn;

use super::normalised;
use crate::{
    base::seats::BySeat,
    farkle::{
        Farkle,
        rules::referee::{Board, Seat, Steps},
    },
};

/// The turns that are followed for each player.
const TURNS: usize = 32;

/// The most distances from the target that are solved, and about how many one turn covers.
const DISTANCES: Steps = 160;
const DISTANCES_A_TURN: f64 = 12.0;

/// Scores past the target are told apart by so many bands, which are about equally likely.
const BANDS: usize = 8;

/// The race is not followed once it has less than this chance of going on.
const RARE: f64 = 1e-5;

/// Nobody starts the last round with a lead that holds less often than this part of an even share.
/// Fitted to exact tables of small three-player games.
const LEAST_HOLD: f64 = 0.75;

type Bands = [f64; BANDS];

pub struct SimpleRace {
    /// The steps from one solved distance to the next.
    spacing: Steps,
    /// By distance and turn, for a player who has not arrived before: the chance of ending the turn
    /// in each band or above it. The first is that of arriving at all.
    arrivals: Vec<[Bands; TURNS]>,
}

impl SimpleRace {
    /// A turn reaches any total as often as one that tries for nothing else, which makes a mean of
    /// `reach`.
    pub fn new(game: &Farkle, reach: f64) -> Self {
        let (referee, model) = (&game.referee, game.common_model());
        let reaches = |total: Steps| {
            model.chase(1).chance(model.hands.fresh, total.max(referee.least_bank(true)))
        };
        let spacing = (reach / DISTANCES_A_TURN).ceil().max(1.0) as Steps;
        let furthest = (referee.target - referee.floor).max(referee.least_bank(false));
        let count = DISTANCES.min(furthest / spacing + 2);
        let gain = |gain| reaches(gain * spacing) - reaches((gain + 1) * spacing);
        let gains = Vec::from_iter((1..count).map(gain));
        let bands: [Steps; BANDS] =
            from_fn(|band| (-reach * (1.0 - band as f64 / BANDS as f64).ln()).round() as Steps);

        let mut arrivals: Vec<[Bands; TURNS]> = Vec::new();
        for distance in 0..count {
            let mut row = [[0.0; BANDS]; TURNS];
            row[0] = bands.map(|band| reaches(distance * spacing + band));
            let mut stays = 1.0 - row[0][0];
            for (chance, nearer) in gains.iter().zip(arrivals.iter().skip(1).rev()) {
                let later = row[1..].as_flattened_mut().iter_mut().zip(nearer.as_flattened());
                later.for_each(|(sum, nearer)| *sum += chance * nearer);
                stays -= chance;
            }
            for turn in 1..TURNS {
                row[turn] = from_fn(|band| row[turn][band] + stays.max(0.0) * row[turn - 1][band]);
            }
            arrivals.push(row);
        }
        // So far, each chance includes that of having to wait for the turn.
        for row in &mut arrivals {
            let mut waits = 1.0_f64;
            for arrival in row {
                let before = waits.max(RARE * RARE);
                waits -= arrival[0];
                *arrival = arrival.map(|chance| (chance / before).min(1.0 - RARE));
            }
        }
        Self { spacing, arrivals }
    }

    /// Each seat's chance, before the last round.
    pub fn chances(&self, game: &Farkle, board: &Board) -> BySeat<f64> {
        let (referee, count) = (&game.referee, board.seats.len());
        let distance = |&seat: &Seat| {
            let steps = (referee.target - seat.score).max(referee.least_bank_of(seat));
            let steps = steps.min((self.arrivals.len() as Steps - 1) * self.spacing - 1);
            let part = f64::from(steps % self.spacing) / f64::from(self.spacing);
            ((steps / self.spacing) as usize, part)
        };
        let distances: BySeat<_> = board.seats.iter().map(distance).collect();
        let arrival = |seat: usize, turn: usize| -> Bands {
            let (at, part) = distances[seat];
            let (near, far) = (&self.arrivals[at][turn], &self.arrivals[at + 1][turn]);
            from_fn(|band| near[band] + part * (far[band] - near[band]))
        };
        let mut next = board.clone();
        let turns_to_come = |_| {
            next = next.pass(next.seats[0]);
            usize::from(referee.ending.turns_to_come(&next, count - 1))
        };
        let turns_to_come: BySeat<usize> = (0..count).map(turns_to_come).collect();

        let mut turns: BySeat<_> = (0..count).map(|seat| NextTurn::new(arrival(seat, 0))).collect();
        let mut claims: BySeat<f64> = (0..count).map(|_| f64::MIN_POSITIVE).collect();
        let mut goes_on = 1.0;
        for turn in 1..TURNS {
            for opener in 0..count {
                let chasers = (opener + 1..count).chain(0..opener).take(turns_to_come[opener]);
                goes_on *= 1.0 - end_game(goes_on, &turns, opener, chasers, &mut claims);
                turns[opener] = NextTurn::new(arrival(opener, turn));
            }
            if goes_on < RARE {
                break;
            }
        }
        normalised(&claims)
    }
}

/// Gives the chance that `opener` banks past the target, and adds to the `claims` who then wins,
/// once the `chasers` have played. The game comes so far with the chance `goes_on`.
fn end_game(
    goes_on: f64,
    turns: &[NextTurn],
    opener: usize,
    chasers: impl Iterator<Item = usize> + Clone,
    claims: &mut [f64],
) -> f64 {
    let holds = chasers.clone().fold([1.0; BANDS], |holds: Bands, chaser| {
        from_fn(|band| holds[band] * turns[chaser].under[band])
    });
    // Reluctance sets in by degrees, so that no chance jumps from one score to the next.
    let scale = turns.len() as f64 / LEAST_HOLD;
    let banks = |band: usize| (2.0 * holds[band] * scale - 1.5).clamp(0.0, 1.0);
    let opens: Bands = from_fn(|band| turns[opener].within[band] * banks(band));
    let mut opens_so_far = 0.0;
    let passed = from_fn(|band| {
        opens_so_far += opens[band];
        holds[band] * (opens_so_far - opens[band] / 2.0)
    });
    claims[opener] += goes_on * dot(&holds, &opens);
    chasers.for_each(|chaser| claims[chaser] += goes_on * dot(&passed, &turns[chaser].odds));
    opens_so_far
}

/// How a player's next turn may end.
struct NextTurn {
    /// The chance of ending within a band, that of ending under its middle, and their ratio.
    within: Bands,
    under: Bands,
    odds: Bands,
}

impl NextTurn {
    fn new(arrival: Bands) -> Self {
        let within: Bands = from_fn(|band| arrival[band] - arrival.get(band + 1).unwrap_or(&0.0));
        let under: Bands = from_fn(|band| 1.0 - arrival[band] + within[band] / 2.0);
        Self { within, under, odds: from_fn(|band| within[band] / under[band]) }
    }
}

fn dot(first: &Bands, second: &Bands) -> f64 {
    first.iter().zip(second).map(|(first, second)| first * second).sum()
}
