//! How good the estimates are. `docs/estimates.md` has the results.

use fastrand::Rng;
use rayon::prelude::*;

use super::figure::Figure;
use crate::par::{
    Par,
    advise::estimate::best_play,
    rules::{
        outcomes::{ByOutcome, POINTS},
        referee::Board,
    },
    turn::prospects::OutcomeChances,
};
use crate::{
    Control, Plan, Rules,
    base::seats::{BySeat, weighted},
};

fn rules(keys: &str) -> Rules {
    Rules::from_toml(&format!("game = 'par'\n{}", keys.replace("; ", "\n"))).unwrap()
}

fn advised(game: &Par, board: &Board) -> OutcomeChances {
    crate::par::advise::advice::without_table(game, board).unwrap()
}

/// The outcome that `luck` picks. More luck never scores less.
fn draw(play: &ByOutcome<f64>, mut luck: f64) -> usize {
    let is_drawn = |&chance: &f64| {
        luck -= chance;
        luck < 0.0
    };
    play.iter().position(is_drawn).unwrap_or(POINTS.len() - 1)
}

/// Each starting seat's share of the win in a game where `turn` gives the score, from a board, its
/// mover's starting seat and a luck between 0 and 1.
fn play_game(
    game: &Par,
    players: usize,
    seed: u64,
    mut turn: impl FnMut(&Board, usize, f64) -> i32,
) -> BySeat<f64> {
    let (mut board, mut seat) = (game.referee.first_board(players), 0);
    let mut random = Rng::with_seed(seed);
    loop {
        if let Some(mut shares) = game.referee.shares(&board) {
            shares.rotate_right(seat);
            return shares;
        }
        let (luck, is_out) = (random.f64(), game.referee.is_out(board.scores[0]));
        let points = if is_out { 0 } else { turn(&board, seat, luck) };
        (board, seat) = (game.referee.after(&board, points), (seat + 1) % players);
    }
}

/// Checks the estimate against the table for three, with the follower in each seat in turn.
///
/// What a player gives up over a game is, on average, the sum of what each of their turns does.
fn check_against_exact_play(keys: &str, games: u64) {
    let table = Plan::new(&rules(keys), 3).unwrap().solve(&Control::new()).unwrap();
    let game: &Par = table.plan().rules().of().unwrap();
    let layout = game.layout(table.plan().table_key);
    let for_points = best_play(game, &POINTS.map(f64::from));
    let play = |seed: u64, is_advised: bool| {
        let (mut loss, mut errors) = (0.0, Vec::new());
        play_game(game, 3, seed, |board, seat, luck| {
            let exact = layout.prospects(board, &mut table.values.reader()).unwrap();
            let best = best_play(game, &exact.own());
            let mut followed = for_points;
            if is_advised {
                let estimate = advised(game, board);
                followed = best_play(game, &estimate.own());
                if !board.is_last_round() {
                    let chances =
                        estimate.expected(&followed).into_iter().zip(exact.expected(&best));
                    errors.extend(chances.map(|(estimate, exact)| (estimate - exact).abs()));
                }
            }
            let play = if seat as u64 == seed % 3 { followed } else { best };
            loss += weighted(&best, &exact.own()) - weighted(&play, &exact.own());
            POINTS[draw(&play, luck)]
        });
        (loss, errors)
    };
    let [estimate, points] = [true, false].map(|is_advised| {
        (0..games).into_par_iter().map(|seed| play(seed, is_advised)).collect::<Vec<_>>()
    });
    let errors: Vec<f64> = estimate.iter().flat_map(|(_, errors)| errors).copied().collect();
    let (error, worst) = (Figure::of(&errors).mean, 100.0 * errors.into_iter().fold(0.0, f64::max));
    let [loss, points] = [&estimate, &points]
        .map(|games| Figure::of(&Vec::from_iter(games.iter().map(|game| game.0))));
    println!(
        "{keys}: loses {loss:.4}, for points {points:.4}; error {error:.2}, at worst {worst:.2}"
    );
    assert!(loss.mean < 0.2 && loss.mean < points.mean && error < 1.0);
}

/// What a follower gains by the estimate, at a table where the others play for points.
///
/// Each game is played both ways with the same luck. The luck of every turn, as the estimate
/// values it, is also taken off the result: it averages 0 however wrong the estimate is. The
/// simulator counts whole wins, and would need thousands of times the games for gains this small.
fn gain_over_points(keys: &str, players: usize, games: u64) -> Figure {
    let rules = rules(keys);
    let game: &Par = rules.of().unwrap();
    let for_points = best_play(game, &POINTS.map(f64::from));
    let result = |seed: u64, is_advised: bool| {
        let (follower, mut windfall) = (seed as usize % players, 0.0);
        let shares = play_game(game, players, seed, |board, seat, luck| {
            let prospects = advised(game, board);
            let follows = is_advised && seat == follower;
            let play = if follows { best_play(game, &prospects.own()) } else { for_points };
            let (outcome, place) = (draw(&play, luck), (follower + players - seat) % players);
            windfall += prospects.0[outcome][place] - prospects.expected(&play)[place];
            POINTS[outcome]
        });
        shares[follower] - windfall
    };
    let gain = |seed| result(seed, true) - result(seed, false);
    Figure::of(&(0..games).into_par_iter().map(gain).collect::<Vec<_>>())
}

fn check_against_points(keys: &str, games: u64) {
    let beats_points = |&players: &usize| {
        let gain = gain_over_points(keys, players, games);
        println!("{keys}, {players} players: gains {gain:.4}");
        gain.mean > gain.margin
    };
    assert_eq!((4..=8).filter(beats_points).count(), 5);
}

#[test]
fn small_games_are_estimated_well() {
    for keys in
        ["rounds = 2", "ending = 'chips'; chips = 8", "ending = 'target'; target = 6; floor = -5"]
    {
        check_against_exact_play(keys, 60);
    }
}

#[test]
fn the_last_round_agrees_with_the_table() {
    let table = Plan::new(&rules("rounds = 1"), 3).unwrap().solve(&Control::new()).unwrap();
    let game: &Par = table.plan().rules().of().unwrap();
    let layout = game.layout(table.plan().table_key);
    let mut random = Rng::with_seed(5);
    for spread in (1..40).flat_map(|spread| [spread, 2]) {
        let scores = (0..3).map(|_| random.i32(0..=spread)).collect();
        let board = Board { scores, turns_left: random.u32(1..=3) };
        let stored = layout.prospects(&board, &mut table.values.reader()).unwrap();
        for (found, stored) in
            advised(game, &board).0.iter().flatten().zip(stored.0.iter().flatten())
        {
            assert!((found - stored).abs() < 1e-9, "{board:?}: {found} against {stored}");
        }
    }
}

#[test]
#[ignore = "a measurement"]
fn three_players_against_exact_play() {
    for keys in ["rounds = 10", "ending = 'chips'", "ending = 'target'; target = 15; floor = -20"] {
        check_against_exact_play(keys, 600);
    }
}

#[test]
#[ignore = "a measurement"]
fn larger_tables_by_rounds() {
    check_against_points("rounds = 10", 280);
}

#[test]
#[ignore = "a measurement"]
fn larger_tables_with_chips() {
    check_against_points("ending = 'chips'", 3360);
}

#[test]
#[ignore = "a measurement"]
fn larger_tables_in_a_race() {
    check_against_points("ending = 'target'", 56);
}
