//! What any estimate for Farkle must satisfy.

use super::farkle::Trial;
use crate::farkle::{
    rules::referee::{Board, Start},
    solve::layout::Layout,
    turn::evaluator::BoardEvaluator,
};

const TINY: &str = "target = 400\nopening = 200\nfloor = -100\nfarkle_penalty = 100";

const VARIANTS: [&str; 10] = [
    "",
    "last_round = false",
    "high_stakes = 'bonus'\ntie = 'first'",
    "high_stakes = 'piggyback'\nhigh_stakes_optional = false",
    "welfare = 'excess'",
    "welfare = 'excess'\nhigh_stakes = 'piggyback'\nhot_dice = 'must'",
    "welfare = 'exact'",
    "add_on = true\nmust_keep = 'all'\nspoils = ['222']",
    "pits = [[100, 300]]\nroll_after_set = true\nwins_outright = ['1111']",
    "exact_finish = 'farkle'",
];

#[test]
fn any_board_and_all_that_follow_it_have_chances_that_add_up() {
    let mut random = fastrand::Rng::with_seed(5);
    for variant in VARIANTS {
        let trial = Trial::new("greed", &format!("{TINY}\n{variant}"));
        let (referee, mut estimate) = (&trial.game().referee, trial.estimate());
        for players in (3..=8).cycle().take(30) {
            let mut board = Board::new((0..players).map(|_| {
                let score = random.i32(referee.floor..referee.target);
                referee.seat(score, random.u8(0..3), random.bool())
            }));
            board.offer = referee.offer(random.i32(1..100), random.usize(1..=5));
            let banks =
                (1..60).filter_map(|total| referee.bank(&board, total, random.usize(1..=5)));
            let boards = banks.chain([referee.farkle(&board), board.clone()]);
            for next in boards.filter(|next| next.turns_left != Some(0)) {
                let chances = estimate.chances(&next).unwrap();
                assert_eq!(chances.len(), players);
                assert!(chances.iter().all(|chance| (0.0..=1.0).contains(chance)), "{next:?}");
                assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-12, "{next:?}");
            }
        }
    }
}

#[test]
fn a_hopeless_third_player_leaves_the_two_player_game() {
    let trial = Trial::new("core", "target = 6000");
    let referee = &trial.game().referee;
    let seats = [110, 114, 0].map(|score| referee.seat(score, 0, true));
    let duel =
        trial.duels.values.reader().get(Layout::new(trial.game()).index(&seats[..2])).unwrap();
    let chances = trial.estimate().chances(&Board::new(seats)).unwrap();
    assert!((chances[0] - duel).abs() < 0.005 && chances[2] < 0.001, "{chances:?} {duel}");
}

#[test]
fn points_the_board_and_an_offer_all_help() {
    let trial = Trial::new("high-stakes", "target = 2000\nfarkle_penalty = 0");
    let (referee, mut estimate) = (&trial.game().referee, trial.estimate());
    let mut chance = |score, on_board, offer| {
        let mut board = Board { offer, ..Board::new([referee.seat(15, 0, true); 5]) };
        board.seats[0] = referee.seat(score, 0, on_board);
        estimate.chances(&board).unwrap()[0]
    };
    let offer = Some(Start { dice: 5, total: referee.bonus });
    let rising =
        [(0, false, None), (7, false, None), (7, true, None), (20, true, None), (20, true, offer)];
    let chances = rising.map(|(score, on_board, offer)| chance(score, on_board, offer));
    assert!(chances.is_sorted_by(|a, b| a < b), "{chances:?}");
}
