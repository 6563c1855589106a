//! The real solver against the textbook one, on seeded random rules.

mod random;

use proptest::{prelude::*, test_runner::RngSeed};
use random::{
    Question, family_game, limited_game, plainer_questions, questions, scoring, small_game,
};
use setaside_benches::{Board, Hand, HouseRules, Textbook};
use setaside_solver::{
    Action, Advice, Advisor, Choice, Control, Dice, Fact, Plan, Rules, Score, Setup,
};

/// No turn under the rules drawn here gets this far more than once in a trillion.
const CAP: i32 = 11_000;

/// Wider than any game drawn here, so an exact target has ended the turn by then.
const EXACT_CAP: i32 = 650;

/// An exact target under a high opening can take 100,000 turns to settle. Past this many, a game is
/// only verified, and another is drawn in its place.
const MAX_SWEEPS: usize = 1_500;

fn config(cases: u32, seed: u64) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

fn setup(rules: &Rules, Board { players, seat, turns_left }: Board) -> Setup {
    let setup = match rules.facts() {
        facts if facts.contains(&Fact::Seat) => Setup::new().seat(seat),
        _ if rules.to_toml().contains("\nending = \"rounds\"") => {
            Setup::new().turns_left(turns_left)
        }
        _ => Setup::new(),
    };
    setup
        .scores(players.map(|player| Score::new(player.score)))
        .farkles(players.map(|player| player.farkles))
        .on_board(players.map(|player| player.on_board))
}

fn both_readings(text: &str) -> (Rules, HouseRules) {
    let rules = Rules::from_toml(text).unwrap();
    let house_rules = HouseRules::from_toml(&rules.to_toml()).unwrap();
    (rules, house_rules)
}

proptest! {
    #![proptest_config(config(6, 2026))]

    #[test]
    fn the_scorer_agrees_with_brute_force_on_every_roll(scoring in scoring(12)) {
        let (rules, house_rules) = both_readings(&format!("{scoring}farkle_penalty = 0"));
        let (advisor, position) = (Advisor::new(&rules), Setup::new().turn_total(Score::new(0)).check(&rules).unwrap());
        for (roll, _) in (1..=house_rules.dice).flat_map(HouseRules::rolls) {
            let advice = advisor.keep(&position, Dice::from_faces(roll.clone()).unwrap()).unwrap();
            let rolling = advice.choices().iter().filter(|choice| choice.action() == Action::Roll);
            let mut keeps: Vec<(Vec<u8>, i32)> =
                rolling.map(|choice| (choice.keep().faces().collect(), choice.points().get())).collect();
            keeps.sort_unstable();
            prop_assert_eq!(keeps, house_rules.keeps(&roll));
        }
    }
}

/// A choice's action, the dice that it keeps, and its value.
type Answer = (Action, Vec<u8>, f64);

fn expected_keeps(
    textbook: &mut Textbook,
    rules: &HouseRules,
    question: &Question,
    hand: Hand,
) -> Vec<Answer> {
    let mut roll = question.roll.clone();
    roll.sort_unstable();
    if rules.wins_outright(&roll) {
        return vec![(Action::Win, roll, 1.0)];
    }
    let mut answers = Vec::new();
    for (keep, points) in rules.keeps_beside(&roll, hand.set) {
        let (board, total) = (question.board, question.total + points);
        let left = rules.hand_after(hand, &keep);
        let overshoots = rules.overshoots(board.players[0], total);
        if !overshoots && !rules.is_over(left) {
            answers.push((Action::Roll, keep.clone(), textbook.roll(board, total, left)));
        }
        if overshoots || !rules.forces_a_roll(&keep, left) {
            let bank = textbook.bank(board, total, left.dice);
            let bank = bank.or_else(|| rules.is_over(left).then(|| textbook.farkle(board)));
            answers.extend(bank.map(|value| (Action::Bank, keep, value)));
        }
    }
    answers
}

fn compare(advice: &Advice, expected: &[Answer], question: &Question) -> Result<(), TestCaseError> {
    let answer = |choice: &Choice| {
        (choice.action(), choice.keep().faces().collect(), choice.value().number())
    };
    let given: Vec<Answer> = advice.choices().iter().map(answer).collect();
    let is_given = |(action, keep, value): &Answer| {
        given
            .iter()
            .any(|given| (&given.0, &given.1) == (action, keep) && (given.2 - value).abs() < 1e-9)
    };
    prop_assert!(
        given.len() == expected.len() && expected.iter().all(is_given),
        "{question:?} gets {given:?}, not {expected:?}"
    );
    Ok(())
}

fn check_game(
    text: &str,
    mut questions: Vec<Question>,
    cap: i32,
    sweeps: usize,
) -> Result<(), TestCaseError> {
    let (rules, house_rules) = both_readings(text);
    let table = Plan::new(&rules, 2).unwrap().solve(&Control::new()).unwrap();
    let verdict = table.verify(&Control::new()).unwrap();
    prop_assert!(verdict.holds(), "{verdict:?} against {:?}", table.accuracy());

    let advisor = Advisor::with_table(table);
    let setup = |board| setup(&rules, board);
    questions.retain(|question| setup(question.board).check(&rules).is_ok());
    prop_assert!(!questions.is_empty());
    let starts: Vec<_> = questions.iter().map(|question| question.board).collect();
    let mut textbook = Textbook::new(&house_rules, rules.step().get(), cap);
    prop_assume!(textbook.solve_within(&starts, 1e-12, sweeps));

    for question in &questions {
        let board = question.board;
        let odds = |setup: Setup| advisor.odds(&setup.check(&rules).unwrap()).unwrap();
        let fresh = (Action::Fresh, vec![], textbook.roll(board, 0, house_rules.dice));
        compare(&odds(setup(board)), std::slice::from_ref(&fresh), question)?;

        let gets_offers = house_rules.gets_offers(board.players[0]);
        if let Some(stake) = house_rules.stake(question.banked).filter(|_| gets_offers) {
            let dice = question.offered_dice.min(house_rules.dice - 1);
            let points = text.contains("piggyback").then_some(Score::new(stake));
            let mut expected = vec![(Action::Take, vec![], textbook.roll(board, stake, dice))];
            expected.extend(house_rules.high_stakes_optional.then_some(fresh));
            compare(&odds(setup(board).offer(dice, points)), &expected, question)?;
        }

        let mut hands = house_rules.hands();
        hands.retain(|hand| hand.dice == question.roll.len() && !house_rules.is_over(*hand));
        // Only three or more of a face that score can have been kept, and they leave a total.
        hands.retain(|hand| {
            let has_scored =
                |(face, size)| house_rules.scores_alone(face, size) && question.total > 0;
            hand.set.is_none_or(has_scored)
        });
        let hand = hands[question.set % hands.len()];
        let mut turn = setup(board).turn_total(Score::new(question.total));
        if let Some((face, size)) = hand.set {
            turn = turn.kept(Dice::from_faces(vec![face; size]).unwrap());
        }
        if house_rules.most_rolls > 0 {
            turn = turn.rolls_left((house_rules.most_rolls - 1 - hand.rolled) as u32);
        }
        let position = turn.check(&rules).unwrap();
        let roll = Dice::from_faces(question.roll.clone()).unwrap();
        let expected = expected_keeps(&mut textbook, &house_rules, question, hand);
        compare(&advisor.keep(&position, roll).unwrap(), &expected, question)?;
    }
    Ok(())
}

/// A sweep costs more under house rules.
const FEWER_SWEEPS: usize = 400;

const RACES: &[&str] = &["", "equal_turns = true"];

const EXACT_FINISHES: &[&str] = &["exact_finish = 'lose_turn'", "exact_finish = 'farkle'"];

const ROUNDS: &[&str] = &["ending = 'rounds'\nrounds = 2"];

/// A test for each kind of game, with its count and seed, so that all are drawn and run side by side.
macro_rules! agree {
    ($questions:ident, $sweeps:ident; $($name:ident: $cases:literal, $seed:literal, $game:expr, $cap:ident;)*) => {
        $(proptest! {
            #![proptest_config(config($cases, $seed))]

            #[test]
            fn $name(text in $game, questions in $questions()) {
                check_game(&text, questions, $cap, $sweeps)?;
            }
        })*
    };
}

agree! { questions, MAX_SWEEPS;
    in_a_race: 12, 1, small_game("off", 7), CAP;
    when_the_excess_is_given_away: 10, 2, small_game("excess", 7), CAP;
    when_the_target_is_exact: 16, 3, small_game("exact", 7), EXACT_CAP;
}

agree! { plainer_questions, FEWER_SWEEPS;
    under_house_rules: 8, 4, family_game("off", RACES), CAP;
    under_house_rules_when_the_excess_is_given_away: 5, 5, family_game("excess", RACES), CAP;
    under_house_rules_when_an_overshoot_is_given_away: 8, 6, family_game("exact", &[""]), EXACT_CAP;
    under_house_rules_and_an_exact_finish: 10, 7, family_game("off", EXACT_FINISHES), EXACT_CAP;
    under_house_rules_by_rounds: 5, 8, family_game("off", ROUNDS), CAP;
    under_limits: 14, 9, limited_game("off", RACES), CAP;
    under_limits_when_the_excess_is_given_away: 6, 10, limited_game("excess", RACES), CAP;
    under_limits_when_an_overshoot_is_given_away: 8, 11, limited_game("exact", &[""]), EXACT_CAP;
    under_limits_and_an_exact_finish: 12, 12, limited_game("off", EXACT_FINISHES), EXACT_CAP;
    under_limits_by_rounds: 6, 13, limited_game("off", ROUNDS), CAP;
}
