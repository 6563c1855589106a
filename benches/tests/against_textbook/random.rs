//! Small random games, and positions in them.

use proptest::prelude::*;
use setaside_benches::{Board, Player};

/// Up to `most` steps of 50, and often off.
fn points(most: i32) -> impl Strategy<Value = i32> + Clone {
    prop_oneof![1 => Just(0), 2 => (1..=most).prop_map(|steps| 50 * steps)]
}

pub fn scoring(most: i32) -> impl Strategy<Value = String> {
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
    pub fn small_game(welfare: &'static str, steps: i32)(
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
    pub fn family_game(welfare: &'static str, endings: &'static [&'static str])(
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
    pub fn limited_game(welfare: &'static str, endings: &'static [&'static str])(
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
pub struct Question {
    pub board: Board,
    /// Picks the open set, among those that go with the roll.
    pub set: usize,
    pub offered_dice: usize,
    pub banked: i32,
    pub total: i32,
    pub roll: Vec<u8>,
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

pub fn questions() -> impl Strategy<Value = Vec<Question>> {
    prop::collection::vec(question(), 100).prop_map(|mut questions| {
        questions[0].board.players = [Player { score: 0, farkles: 0, on_board: false }; 2];
        questions
    })
}

/// Fewer, at lower scores, and with nobody off the board above 0: house rules make each
/// state dearer.
pub fn plainer_questions() -> impl Strategy<Value = Vec<Question>> {
    questions().prop_map(|mut questions| {
        for player in questions.iter_mut().flat_map(|question| &mut question.board.players) {
            player.score %= 250;
            player.on_board |= player.score > 0;
        }
        questions.truncate(60);
        questions
    })
}
