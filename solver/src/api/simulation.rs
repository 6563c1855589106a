//! Seeded games between strategies.

use crate::model::{
    simulation::{bots::Player, games::Games},
    table::{AdviceBasis, Solved},
};
use crate::{Advisor, Contestant, Control, Error, MAX_PLAYERS, Position, Results, Rules, Strategy};

/// Games between two to eight strategies. Each deal of the dice draws an order of the players,
/// and is played once in every rotation of it. The results depend on the seed alone. Where the
/// [kits](Rules::kits) differ, the players keep their seats, and the first begins every game.
///
/// ```
/// use setaside_solver::{Advisor, Control, Rules, Simulation};
///
/// let rules = Rules::preset("core")?;
/// let simulation = Simulation::new(&rules, &["points".parse()?, "bank-at:3000".parse()?])?;
/// let results = simulation.games(1000).run(&Advisor::new(&rules), &Control::new())?;
/// assert!(results.by_player()[0].low() > 0.5);
/// # Ok::<(), setaside_solver::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Simulation {
    start: Position,
    games: Games<Player>,
}

impl Simulation {
    /// The most games that can be asked for.
    pub const MAX_GAMES: u64 = 1_000_000_000;

    /// The games that are played unless [`Simulation::games`] says otherwise.
    pub const DEFAULT_GAMES: u64 = 10_000;

    /// The limit that holds unless [`Simulation::max_turns`] says otherwise.
    pub const DEFAULT_MAX_TURNS: u32 = 10_000;

    /// Games between `players`.
    ///
    /// # Errors
    /// There are not two to eight, or a strategy does not suit the game.
    pub fn new(rules: &Rules, players: &[Strategy]) -> Result<Self, Error> {
        Self::with_bots(rules, players.iter().map(|&strategy| strategy.into()))
    }

    /// Games between `players`, of whom any may be a [`Bot`](crate::Bot).
    ///
    /// # Errors
    /// There are not two to eight, or a strategy does not suit the game.
    pub fn with_bots(
        rules: &Rules,
        players: impl IntoIterator<Item = Contestant>,
    ) -> Result<Self, Error> {
        let players = Vec::from_iter(
            players.into_iter().zip(0..).map(|(player, at)| player.enter(rules, at)),
        );
        let count = players.len();
        if !(2..=MAX_PLAYERS).contains(&count) {
            return Err(Error::Simulation(format!(
                "a game needs 2 to {MAX_PLAYERS} strategies, not {count}"
            )));
        }
        for player in &players {
            if let Player::BuiltIn(strategy) = player {
                strategy.check(rules)?;
            }
        }
        let rotates = rules.kits().is_none_or(|[first, second]| first == second);
        let first_alike = |at: usize| {
            let is_alike = |other: &Player| matches!((other, &players[at]), (Player::BuiltIn(a), Player::BuiltIn(b)) if a == b);
            players.iter().position(is_alike).filter(|_| rotates).unwrap_or(at)
        };
        let games = Games {
            alike: (0..count).map(first_alike).collect(),
            players: players.into_iter().collect(),
            count: Self::DEFAULT_GAMES,
            seed: 0,
            max_turns: Self::DEFAULT_MAX_TURNS,
            rotates,
        };
        Ok(Self { start: Position::start(rules, count)?, games })
    }

    /// Plays this many games, rounded up to whole rotations of the seats.
    #[must_use]
    pub fn games(mut self, games: u64) -> Self {
        self.games.count = games;
        self
    }

    /// Picks the dice. The default is 0.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.games.seed = seed;
        self
    }

    /// Stops a game after this many turns in all, and shares it among those still in.
    #[must_use]
    pub fn max_turns(mut self, max_turns: u32) -> Self {
        self.games.max_turns = max_turns;
        self
    }

    /// Whether the players take turns to begin, as they do unless their kits differ.
    pub fn rotates(&self) -> bool {
        self.games.rotates
    }

    /// The position that the advisor must cover, if anyone plays [`Strategy::Optimal`].
    pub fn advised_start(&self) -> Option<&Position> {
        let is_advised = |player| matches!(player, &Player::BuiltIn(Strategy::Optimal));
        self.games.players.iter().any(is_advised).then_some(&self.start)
    }

    /// Plays the games.
    ///
    /// # Errors
    /// There are none or over a billion, the advisor does not cover
    /// [`Simulation::advised_start`], its table's store fails, or a bot fails or makes an
    /// [illegal move](Error::IllegalMove).
    pub fn run(&self, advisor: &Advisor, control: &Control) -> Result<Results, Error> {
        if !(1..=Self::MAX_GAMES).contains(&self.games.count) {
            return Err(Error::Simulation(format!(
                "the games must be from 1 to {}, not {}",
                Self::MAX_GAMES,
                self.games.count
            )));
        }
        let basis = self
            .advised_start()
            .map_or(Ok(AdviceBasis::default()), |start| advisor.basis(start))?;
        let held = basis.table.map_or(Ok(None), |table| table.values.preloaded())?;
        let table = basis
            .table
            .map(|table| Solved { values: held.as_ref().unwrap_or(table.values), ..table });
        let game = self.start.rules.bulk();
        let tally =
            control.run(|| game.simulate(&self.games, AdviceBasis { table, ..basis }, control))?;
        Ok(tally.results(self.games.players.len(), !basis.is_estimate))
    }
}
