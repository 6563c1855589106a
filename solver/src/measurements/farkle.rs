//! The measurements in `docs/estimates.md`.

use std::{any::Any, sync::Arc};

use super::{
    figure::Figure,
    observed::{Observed, by_deal},
};
use crate::{
    Advisor, Control, Objective, Plan, Position, Rules, Strategy, Table,
    farkle::{
        Farkle,
        advise::{estimate::Estimate, players::Players},
        rules::referee::Board,
        solve::three,
        state::FarkleState,
    },
    model::simulation::{games::Simulator, random::Random},
};

/// How often a turn is played both ways, to find what it loses.
const REPLAYS: u64 = 500;

const SHORT: &str = "target = 1000\nfloor = -500\nfarkle_penalty = 500";

/// A game, with its two-player table.
pub struct Trial {
    pub rules: Rules,
    pub duels: Table,
    game: Arc<Farkle>,
}

impl Trial {
    pub fn new(preset: &str, changes: &str) -> Self {
        let rules = Rules::from_toml(&format!("extends = {preset:?}\n{changes}")).unwrap();
        let duels = Plan::new(&rules, 2).unwrap().solve(&Control::new()).unwrap();
        let game = (rules.0.clone() as Arc<dyn Any + Send + Sync>).downcast().unwrap();
        Self { rules, duels, game }
    }

    pub fn game(&self) -> &Arc<Farkle> {
        &self.game
    }

    pub fn estimate(&self) -> Estimate<'_> {
        Estimate::new(self.game(), &self.duels.values)
    }

    fn estimating(&self) -> Players<'_> {
        Players::new(self.game(), Some(&self.duels.values), true)
    }

    /// The exact chance that the mover gives up by playing as `subject`, and not as `exact` does with
    /// the same dice.
    fn loss(
        &self,
        truth: &Table,
        exact: &Players<'_>,
        subject: (&Players<'_>, Strategy),
        board: &Board,
    ) -> f64 {
        let game = self.game();
        let loss = three::with_evaluator(game, &truth.values, board, |evaluator| {
            let seeds = &mut Random::new(
                board.seats.iter().fold(0, |seed, seat| seed << 16 ^ seat.score as u64),
            );
            let mut loss = 0.0;
            for seed in (0..REPLAYS).map(|_| seeds.next()) {
                let best = exact.play_turn(board, &Strategy::Optimal, &mut Random::new(seed))?;
                let own = subject.0.play_turn(board, &subject.1, &mut Random::new(seed))?;
                if own != best {
                    let mut chance = |next| {
                        game.referee.ending.result(next).map_or_else(|| evaluator.chances(next), Ok)
                    };
                    loss += chance(&best)?[2] - chance(&own)?[2];
                }
            }
            Ok(loss)
        });
        loss.unwrap() / REPLAYS as f64
    }

    /// The mean distance of the chances that advice shows from the exact ones.
    fn error(&self, truth: &Table, board: &Board) -> f64 {
        let game = self.game();
        let state = Box::new(FarkleState::at(game, Objective::Win, board.clone()));
        let advisor = Advisor::estimating(&self.rules, Some(self.duels.clone()));
        let advice = advisor.odds(&Position { rules: self.rules.clone(), state }).unwrap();
        let exact = three::with_evaluator(game, &truth.values, board, |exact| exact.chances(board));
        let chances = advice.chances().unwrap().iter().zip(exact.unwrap());
        chances.map(|(shown, exact)| (shown.number() - exact).abs()).sum::<f64>() / 3.0
    }
}

/// Measures a player against two exact opponents.
fn meets_its_targets(name: &str, trial: &Trial, games: u64) {
    let truth = &Plan::new(&trial.rules, 3).unwrap().solve(&Control::new()).unwrap();
    let (exact, estimating) =
        (&Players::new(trial.game(), Some(&truth.values), false), &trial.estimating());
    let sum = |turns: &[f64]| turns.iter().sum::<f64>();
    let [loss, points_loss] = [Strategy::Optimal, Strategy::Points].map(|strategy| {
        let loss = |board: &Board| trial.loss(truth, exact, (estimating, strategy), board);
        by_deal(exact, (estimating, strategy), games / 3, loss, |turns| sum(turns) / 3.0)
    });
    let (error, mean) = (
        |board: &Board| trial.error(truth, board),
        |turns: &[f64]| sum(turns) / turns.len() as f64,
    );
    let error = by_deal(exact, (estimating, Strategy::Optimal), games / 3, error, mean);
    println!("{name}: loses {loss}, chances out by {error}; for points loses {points_loss}");
    assert!(loss.mean <= 0.2 && error.mean <= 1.0);
}

#[test]
#[ignore = "solves three-player boxed, which takes minutes"]
fn three_boxed() {
    meets_its_targets("boxed", &Trial::new("boxed", ""), 150);
}

#[test]
#[ignore = "solves three-player kcd"]
fn three_kcd() {
    meets_its_targets("kcd", &Trial::new("kcd", ""), 300);
}

#[test]
#[ignore = "solves a three-player game with the penalty"]
fn three_short() {
    meets_its_targets("short", &Trial::new("standard", SHORT), 600);
}

/// Measures what one of `players` gains by the estimate, at a table that plays for points.
fn beats_points(name: &str, trial: &Trial, players: usize, games: u64) {
    let estimating = &trial.estimating();
    let simulator = Observed {
        others: (estimating, Strategy::Points),
        subject: (estimating, Strategy::Optimal),
        watch: |_: &Board| (),
    };
    // Among equal players, each wins exactly this share of a deal.
    let even = 1.0 / players as f64;
    let deals = 0..games / players as u64;
    let gain = Figure::of(&Vec::from_iter(deals.map(|seed| simulator.deal(players, seed) - even)));
    println!("{name}, {players} players: wins {gain} more");
    assert!(gain.mean > gain.margin);
}

#[test]
#[ignore = "plays thousands of games"]
fn many_kcd() {
    let trial = Trial::new("kcd", "");
    for players in 4..=8 {
        beats_points("kcd", &trial, players, 1680);
    }
}

/// The same for three and five players, who play so many `games`, under `kcd` with `changes`.
fn beats_points_under(changes: &str, games: [u64; 2]) {
    let trial = Trial::new("kcd", &changes.replace("; ", "\n"));
    for (players, games) in [3, 5].into_iter().zip(games) {
        beats_points(changes, &trial, players, games);
    }
}

#[test]
#[ignore = "plays thousands of games"]
fn many_under_add_on() {
    beats_points_under("add_on = true; target = 2000", [3000, 3000]);
}

#[test]
#[ignore = "plays thousands of games"]
fn many_under_equal_turns() {
    beats_points_under("equal_turns = true; target = 2000", [9000, 3000]);
}

#[test]
#[ignore = "plays thousands of games"]
fn many_under_rounds() {
    beats_points_under("ending = 'rounds'; rounds = 3", [9000, 3000]);
}
