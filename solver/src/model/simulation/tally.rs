//! Counting wins, in whole numbers so that the order of the games cannot matter.

use crate::{MAX_PLAYERS, base::seats::BySeat};

/// The parts of one win: up to eight players can share them equally, and then pool their shares.
const PARTS: f64 = 840.0 * 840.0;

/// The standard deviations that hold 95% of a normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// A share of the wins, with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WinRate {
    share: f64,
    low: f64,
    high: f64,
}

impl WinRate {
    /// The share of the games that were won. A shared win counts in part.
    pub fn share(&self) -> f64 {
        self.share
    }

    /// The interval's lower end.
    pub fn low(&self) -> f64 {
        self.low
    }

    /// The interval's upper end.
    pub fn high(&self) -> f64 {
        self.high
    }
}

/// What came of a [`Simulation`](crate::Simulation).
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    games: u64,
    stalled: u64,
    turns: u64,
    exact: bool,
    by_player: Vec<WinRate>,
    by_seat: Vec<WinRate>,
}

impl Results {
    /// The games that were played.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Those of them that were stopped and shared.
    pub fn stalled(&self) -> u64 {
        self.stalled
    }

    /// The mean length of the games that ended, in everyone's turns, if any did.
    pub fn mean_turns(&self) -> Option<f64> {
        let ended = self.games - self.stalled;
        (ended > 0).then(|| self.turns as f64 / ended as f64)
    }

    /// False if [`Strategy::Optimal`](crate::Strategy::Optimal) followed estimates.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// The wins of each strategy, in the order given. Equal strategies that change seats pool theirs.
    pub fn by_player(&self) -> &[WinRate] {
        &self.by_player
    }

    /// The wins of each seat, from the one that begins.
    pub fn by_seat(&self) -> &[WinRate] {
        &self.by_seat
    }
}

/// A game that is over.
pub(crate) struct Played {
    /// Who sat in each seat, and their share of the win, from the seat that began.
    pub players: BySeat<usize>,
    pub shares: BySeat<f64>,
    pub turns: u32,
    pub stalled: bool,
}

/// Sums over deals. The games of one deal share their dice, so the deal is the unit of sampling.
#[derive(Default)]
pub(crate) struct Tally {
    deals: u64,
    stalled: u64,
    turns: u64,
    by_player: [Moments; MAX_PLAYERS],
    by_seat: [Moments; MAX_PLAYERS],
}

impl Tally {
    pub fn add_deal(&mut self, games: &[Played], alike: &[usize]) {
        for (index, kind) in alike.iter().enumerate() {
            let shares = games.iter().flat_map(|game| game.players.iter().zip(&game.shares));
            let pooled = shares.filter(|&(&player, _)| alike[player] == *kind);
            let sharers = alike.iter().filter(|&other| other == kind).count();
            self.by_player[index].add(pooled.map(|(_, share)| share).sum::<f64>() / sharers as f64);
            self.by_seat[index].add(games.iter().map(|game| game.shares[index]).sum());
        }
        self.deals += 1;
        self.stalled += games.iter().filter(|game| game.stalled).count() as u64;
        let ended = games.iter().filter(|game| !game.stalled);
        self.turns += ended.map(|game| u64::from(game.turns)).sum::<u64>();
    }

    pub fn with(&self, other: &Self) -> Self {
        Self {
            deals: self.deals + other.deals,
            stalled: self.stalled + other.stalled,
            turns: self.turns + other.turns,
            by_player: std::array::from_fn(|at| self.by_player[at].with(other.by_player[at])),
            by_seat: std::array::from_fn(|at| self.by_seat[at].with(other.by_seat[at])),
        }
    }

    pub fn results(&self, players: usize, exact: bool) -> Results {
        let rates = |all: &[Moments]| {
            all[..players].iter().map(|moments| moments.rate(self.deals, players)).collect()
        };
        Results {
            games: self.deals * players as u64,
            stalled: self.stalled,
            turns: self.turns,
            exact,
            by_player: rates(&self.by_player),
            by_seat: rates(&self.by_seat),
        }
    }
}

/// Of the parts won in each deal.
#[derive(Clone, Copy, Default)]
struct Moments {
    sum: u64,
    squares: u128,
}

impl Moments {
    fn add(&mut self, wins: f64) {
        let parts = (wins * PARTS).round() as u64;
        *self = self.with(Self { sum: parts, squares: u128::from(parts).pow(2) });
    }

    fn with(self, other: Self) -> Self {
        Self { sum: self.sum + other.sum, squares: self.squares + other.squares }
    }

    /// As Agresti and Coull do, this adds about two deals won and two lost to find the interval,
    /// so that a few games that all went one way do not pass for certainty.
    fn rate(self, deals: u64, players: usize) -> WinRate {
        let (whole, added) = (PARTS * players as f64, Z * Z / 2.0);
        let (sum, squares) = (self.sum as f64 / whole, self.squares as f64 / (whole * whole));
        let count = deals as f64 + 2.0 * added;
        let centre = (sum + added) / count;
        let margin = Z * (((squares + added) / count - centre * centre) / count).sqrt();
        WinRate {
            share: sum / deals as f64,
            low: (centre - margin).max(0.0),
            high: (centre + margin).min(1.0),
        }
    }
}
