//! The real solver against the textbook one, on seeded random rules.

use proptest::{prelude::*, test_runner::RngSeed};
use setaside_benches::{Board, Hand, HouseRules, Player, Textbook};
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

/// Up to `most` steps of 50, and often off.
fn points(most: i32) -> impl Strategy<Value = i32> + Clone {
    prop_oneof![1 => Just(0), 2 => (1..=most).prop_map(|steps| 50 * steps)]
}

fn scoring(most: i32) -> impl Strategy<Value = String> {
    let by_face = || proptest::array::uniform6(points(most));
    let singles = prop::sample::select(vec![
        [100, 0, 0, 0, 50, 0],
        [50, 0, 0, 0, 50, 0],
        [0, 0, 50, 0, 0, 0],
    ]);
    let whole = proptest::array::uniform8(points(most));
    (5..=6, singles, [by_face(), by_face(), by_face(), by_face()], whole).prop_map(|(dice, singles, kinds, whole)| {
        let kinds = ["three", "four", "five", "six"].iter().zip(kinds);
        let kinds: String = kinds.map(|(count, points)| format!("{count}_of_a_kind = {points:?}\n")).collect();
        let names = "straight low_straight high_straight three_pairs four_and_pair two_triplets full_house nothing";
        let whole: String = names.split(' ').zip(whole).map(|(name, points)| format!("{name} = {points}\n")).collect();
        format!("dice = {dice}\nsingles = {singles:?}\n{kinds}{whole}")
    })
}

prop_compose! {
    /// The target is up to `steps` steps, and about half of that with the penalty.
    fn small_game(welfare: &'static str, steps: i32)(
        scoring in scoring(3),
        opening in points(4),
        min_bank in points(3),
        (penalty, target) in prop_oneof![(Just(0), 3..=steps), (1..=2, 2..=steps / 2)],
        floor in points(1),
        hot_dice in prop::sample::select(vec!["may", "may", "must"]),
        last_round: bool,
        tie in prop::sample::select(vec!["split", "first"]),
        high_stakes in prop::sample::select(vec!["off", "bonus", "piggyback"]),
        bonus in points(4),
        optional: bool,
    ) -> String {
        let (penalty, target) = (50 * penalty, 50 * target);
        format!(
            "{scoring}target = {target}\nopening = {opening}\nmin_bank = {min_bank}\nfarkle_penalty = {penalty}\n\
             floor = {}\nhot_dice = {hot_dice:?}\nlast_round = {last_round}\ntie = {tie:?}\n\
             high_stakes = {high_stakes:?}\nhigh_stakes_bonus = {bonus}\nhigh_stakes_optional = {optional}\n\
             welfare = {welfare:?}\n",
            -floor
        )
    }
}

/// Some of `patterns`, and often none.
fn some_of(patterns: &'static [&'static str]) -> impl Strategy<Value = Vec<&'static str>> {
    prop_oneof![Just(vec![]), prop::sample::subsequence(patterns, 1..=2)]
}

prop_compose! {
    /// The house rules that change a turn.
    fn turn_keys()(
        must_keep in prop::sample::select(vec!["any", "all"]),
        add_on: bool,
        wins_outright in some_of(&["11111", "666", "2222", "1234"]),
        spoils in some_of(&["2222", "333", "66", "145"]),
        roll_after_set: bool,
    ) -> String {
        format!(
            "must_keep = {must_keep:?}\nadd_on = {add_on}\nwins_outright = {wins_outright:?}\n\
             spoils = {spoils:?}\nroll_after_set = {roll_after_set}\n"
        )
    }
}

prop_compose! {
    /// A small game that also has house rules for the turn, often a pit, and one of `endings`.
    fn family_game(welfare: &'static str, endings: &'static [&'static str])(
        game in small_game(welfare, 4),
        turn in turn_keys(),
        pit in prop::option::of((0..4, 1..4)),
        ending in prop::sample::select(endings),
    ) -> String {
        let pit = pit.filter(|_| !ending.contains("rounds"));
        let pits = Vec::from_iter(pit.map(|(from, width)| [50 * from, 50 * (from + width)]));
        format!("{game}{turn}pits = {pits:?}\n{ending}\n")
    }
}

prop_compose! {
    /// A small game with limits on banking, rolling and offers, and combinations of its own.
    fn limited_game(welfare: &'static str, endings: &'static [&'static str])(
        game in small_game(welfare, 5),
        turn in prop::sample::select(vec!["", "", "roll_after_set = true", "wins_outright = ['666']", "must_keep = 'all'"]),
        combinations in some_of(&["22 = 50", "1234 = 150", "6 = 50", "115 = 300"]),
        bar in prop::option::of(0..2),
        bank_within in prop::sample::select(vec![0, 0, 2, 3]),
        most_rolls in 0..4,
        on_board: bool,
        ending in prop::sample::select(endings),
    ) -> String {
        let bar = bar.filter(|_| !ending.contains("rounds"));
        let barred = Vec::from_iter(bar.map(|from| [50 * from, 100]));
        // One roll always makes the opening now and then.
        let combinations = [&["55 = 200"][..], &combinations].concat().join(", ");
        format!(
            "{game}{turn}\ncombinations = {{ {combinations} }}\nbarred = {barred:?}\nbank_within = {bank_within}\n\
             most_rolls = {most_rolls}\nhigh_stakes_on_board = {on_board}\n{ending}\n"
        )
    }
}

prop_compose! {
    fn player()(steps in -1..=8, farkles in 0..3u32, on_board in prop::bool::weighted(0.8)) -> Player {
        Player { score: 50 * steps, farkles, on_board }
    }
}

/// A position, with an offer to weigh at the start of its turn and a roll later in it.
#[derive(Clone, Debug)]
struct Question {
    board: Board,
    /// Picks the open set, among those that go with the roll.
    set: usize,
    offered_dice: usize,
    banked: i32,
    total: i32,
    roll: Vec<u8>,
}

prop_compose! {
    fn question()(
        players in [player(), player()],
        seat in 1..=2usize,
        turns_left in 1..=4u32,
        set in 0..1000usize,
        offered_dice in 1..=5usize,
        banked in 1..=10,
        total in 0..6,
        roll in prop::collection::vec(1..=6u8, 1..=5),
    ) -> Question {
        let board = Board { players, seat, turns_left };
        Question { board, set, offered_dice, banked: 50 * banked, total: 50 * total, roll }
    }
}

fn questions() -> impl Strategy<Value = Vec<Question>> {
    prop::collection::vec(question(), 100).prop_map(|mut questions| {
        questions[0].board.players = [Player { score: 0, farkles: 0, on_board: false }; 2];
        questions
    })
}

/// Fewer, at lower scores, and with nobody off the board above 0: house rules make each
/// state dearer.
fn plainer_questions() -> impl Strategy<Value = Vec<Question>> {
    questions().prop_map(|mut questions| {
        for player in questions.iter_mut().flat_map(|question| &mut question.board.players) {
            player.score %= 250;
            player.on_board |= player.score > 0;
        }
        questions.truncate(60);
        questions
    })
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

// One test for each kind of Welfare, so that all three are drawn and they run side by side.
proptest! {
    #![proptest_config(config(12, 1))]

    #[test]
    fn the_solver_agrees_with_value_iteration(text in small_game("off", 7), questions in questions()) {
        check_game(&text, questions, CAP, MAX_SWEEPS)?;
    }
}

proptest! {
    #![proptest_config(config(10, 2))]

    #[test]
    fn it_agrees_when_the_excess_is_given_away(text in small_game("excess", 7), questions in questions()) {
        check_game(&text, questions, CAP, MAX_SWEEPS)?;
    }
}

proptest! {
    #![proptest_config(config(16, 3))]

    #[test]
    fn it_agrees_when_the_target_is_exact(text in small_game("exact", 7), questions in questions()) {
        check_game(&text, questions, EXACT_CAP, MAX_SWEEPS)?;
    }
}

/// A sweep costs more under house rules.
const FEWER_SWEEPS: usize = 400;

const RACES: &[&str] = &["", "equal_turns = true"];

const EXACT_FINISHES: &[&str] = &["exact_finish = 'lose_turn'", "exact_finish = 'farkle'"];

const ROUNDS: &[&str] = &["ending = 'rounds'\nrounds = 2"];

proptest! {
    #![proptest_config(config(8, 4))]

    #[test]
    fn it_agrees_under_house_rules(
        text in family_game("off", RACES),
        questions in plainer_questions(),
    ) {
        check_game(&text, questions, CAP, FEWER_SWEEPS)?;
    }
}

proptest! {
    #![proptest_config(config(5, 5))]

    #[test]
    fn it_agrees_under_house_rules_when_the_excess_is_given_away(
        text in family_game("excess", RACES),
        questions in plainer_questions(),
    ) {
        check_game(&text, questions, CAP, FEWER_SWEEPS)?;
    }
}

proptest! {
    #![proptest_config(config(8, 6))]

    #[test]
    fn it_agrees_under_house_rules_when_an_overshoot_is_given_away(
        text in family_game("exact", &[""]),
        questions in plainer_questions(),
    ) {
        check_game(&text, questions, EXACT_CAP, FEWER_SWEEPS)?;
    }
}

proptest! {
    #![proptest_config(config(10, 7))]

    #[test]
    fn it_agrees_under_an_exact_finish(
        text in family_game("off", EXACT_FINISHES),
        questions in plainer_questions(),
    ) {
        check_game(&text, questions, EXACT_CAP, FEWER_SWEEPS)?;
    }
}

proptest! {
    #![proptest_config(config(5, 8))]

    #[test]
    fn it_agrees_by_rounds(
        text in family_game("off", ROUNDS),
        questions in plainer_questions(),
    ) {
        check_game(&text, questions, CAP, FEWER_SWEEPS)?;
    }
}

proptest! {
    #![proptest_config(config(14, 9))]

    #[test]
    fn it_agrees_under_limits(
        text in limited_game("off", RACES),
        questions in plainer_questions(),
    ) {
        check_game(&text, questions, CAP, FEWER_SWEEPS)?;
    }
}

proptest! {
    #![proptest_config(config(6, 10))]

    #[test]
    fn it_agrees_under_limits_when_the_excess_is_given_away(
        text in limited_game("excess", RACES),
        questions in plainer_questions(),
    ) {
        check_game(&text, questions, CAP, FEWER_SWEEPS)?;
    }
}

proptest! {
    #![proptest_config(config(8, 11))]

    #[test]
    fn it_agrees_under_limits_when_an_overshoot_is_given_away(
        text in limited_game("exact", &[""]),
        questions in plainer_questions(),
    ) {
        check_game(&text, questions, EXACT_CAP, FEWER_SWEEPS)?;
    }
}

proptest! {
    #![proptest_config(config(12, 12))]

    #[test]
    fn it_agrees_under_limits_and_an_exact_finish(
        text in limited_game("off", EXACT_FINISHES),
        questions in plainer_questions(),
    ) {
        check_game(&text, questions, EXACT_CAP, FEWER_SWEEPS)?;
    }
}

proptest! {
    #![proptest_config(config(6, 13))]

    #[test]
    fn it_agrees_under_limits_by_rounds(
        text in limited_game("off", ROUNDS),
        questions in plainer_questions(),
    ) {
        check_game(&text, questions, CAP, FEWER_SWEEPS)?;
    }
}
