//! Explanations, over seeded games under many rules.

use setaside_coach::why;
use setaside_solver::{
    Action, Advice, Advisor, Control, Dice, Move, Plan, Position, Rules, Score, Setup,
};

const RULES: [&str; 14] = [
    "extends = 'boxed'\ntarget = 2000",
    "extends = 'zilch'\ntarget = 1000\nfloor = -500",
    "extends = 'dice-10000'\ntarget = 1500",
    "extends = 'core'\ntarget = 1500\nhigh_stakes = 'bonus'",
    "extends = 'boxed'\ntarget = 1500\nwelfare = 'excess'",
    "extends = 'core'\ntarget = 1500\nexact_finish = 'farkle'\npits = [[600, 900]]",
    "extends = 'kcd'\ntarget = 1000\nfirst_badge = 'silver-resurrection'",
    "extends = 'kcd'\ntarget = 1000\nfirst_badge = 'silver-doppelganger'",
    "extends = 'par'\nrounds = 2",
    "extends = 'thirty'\nlives = 6",
    "extends = 'midnight'",
    "extends = 'threes'\nrounds = 2",
    "extends = 'boxed'\ntarget = 1500\nmost_rolls = 3\nbarred = [[1050, 1500]]",
    "extends = 'core'\ntarget = 1500\nbank_within = 3\ncombinations = { 1234 = 500 }",
];

/// Calls `check` on every choice of some games of one and of two players.
fn each_choice(check: impl Fn(&Advisor, &Position, &Advice, &str)) {
    let mut seed = 7_u64;
    for text in RULES {
        let rules = Rules::from_toml(text).unwrap();
        let table = Plan::new(&rules, 2).unwrap().solve(&Control::new()).unwrap();
        let advisor = Advisor::with_table(table);
        for (players, moves) in [(1, 60), (2, 300)] {
            let start = Position::start(&rules, players).unwrap();
            let mut position = start.clone();
            for _ in 0..moves {
                let roll = position.roll_dice(|ways| {
                    seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                    (seed >> 33) % ways
                });
                let made = roll.map(Move::Roll).unwrap_or_else(|| {
                    let (advice, why) = why::advise(&advisor, &position, true).unwrap();
                    check(&advisor, &position, &advice, &why.unwrap());
                    advice.best().unwrap().into()
                });
                position.play(made).unwrap();
                if position.outcome().is_some() {
                    position = start.clone();
                }
            }
        }
    }
}

/// The number that follows `words`, if they are there and it is not a bound.
fn after(text: &str, words: &str) -> Option<f64> {
    let rest = text.split_once(words)?.1.trim_start_matches("only ");
    rest.split([' ', '%']).next()?.trim_end_matches('.').replace(',', "").parse().ok()
}

#[test]
fn the_numbers_add_up_to_the_value() {
    let sums = std::cell::Cell::new(0);
    each_choice(|_, _, advice, why| {
        for choice in advice.choices() {
            let Some(farkle) = choice.if_farkle() else { continue };
            let (risk, scores) = (choice.farkle_risk().unwrap(), choice.if_scores().unwrap());
            assert!((risk * farkle + (1.0 - risk) * scores - choice.value().number()).abs() < 1e-9);
        }
        let read = |words| after(why, words);
        let said = ["a farkle (", "and leaves you ", "scores leaves you ", "which makes "];
        if let [Some(risk), Some(farkle), Some(scores), Some(value)] = said.map(read) {
            // Each is rounded to a tenth at worst.
            assert!((scores + risk / 100.0 * (farkle - scores) - value).abs() <= 0.15, "{why}");
            let is_said = |number: f64| (100.0 * number - value).abs() <= 0.05;
            assert!(advice.choices().iter().any(|it| is_said(it.value().number())), "{why}");
            sums.set(sums.get() + 1);
        }
    });
    assert!(sums.get() > 300);
}

#[test]
fn the_value_after_a_farkle_is_that_of_the_game_then() {
    each_choice(|advisor, position, advice, _| {
        let best = advice.best().unwrap();
        let (Some(said), 2) = (best.if_farkle(), position.players()) else { return };
        let mut next = position.clone();
        next.play(best.into()).unwrap();
        let value = if next.can_save_farkle() {
            let slots = next.slots_to_roll().unwrap();
            let mut faces = "223346".chars();
            let face = |slot| if slots.contains(&slot) { faces.next().unwrap() } else { '.' };
            let roll = next.read_roll(&String::from_iter((0..6).map(face))).unwrap();
            advisor.keep(&next, roll).unwrap().best().unwrap().value().number()
        } else {
            next.enter(Move::Farkle).unwrap();
            let theirs = || advisor.odds(&next).unwrap().best().unwrap().value().number();
            1.0 - next.outcome().map_or_else(theirs, |shares| shares[0])
        };
        assert!((said - value).abs() < 1e-8, "{position:?}: {said} against {value}");
    });
}

#[test]
fn the_break_even_total_agrees_with_keep_on_both_sides() {
    let checked = std::cell::Cell::new(0);
    each_choice(|advisor, position, advice, why| {
        let Some(total) = after(why, "at a turn total of ").map(|total| total as i32) else {
            return;
        };
        let best = advice.best().unwrap();
        assert_eq!(best.action() == Action::Bank, best.turn_total().get() >= total, "{why}");
        if position.kit().is_some() {
            return;
        }
        // A lone 5 leaves the same dice.
        let (roll, five) = (&"522334"[..best.dice_left() % 6 + 1], "5".parse::<Dice>().unwrap());
        for (total, banks) in [(total - 50, false), (total, true)] {
            let setup = Setup { roll: None, to_roll: None, ..position.setup() };
            let then = setup.turn_total(Score::new(total - 50)).check(position.rules()).unwrap();
            let advice = advisor.keep(&then, roll.parse().unwrap()).unwrap();
            let first = advice.choices().iter().find(|it| it.keep() == five).unwrap();
            assert_eq!(first.action() == Action::Bank, banks, "{position:?} at {total}: {why}");
        }
        checked.set(checked.get() + 1);
    });
    assert!(checked.get() > 200);
}

#[test]
fn an_explanation_states_only_what_is_so() {
    each_choice(|_, position, advice, why| {
        if why.contains("Even the best way") {
            let roll = advice.choices().iter().find(|it| it.action() == Action::Roll).unwrap();
            let scale = if position.players() == 1 { 1.0 } else { 100.0 };
            let said = after(why, "which makes ").unwrap_or(scale * roll.value().number());
            assert!((scale * roll.value().number() - said).abs() <= 0.5, "{why}");
        }
        if let Some(lead) = after(why, "banking leaves you ").filter(|_| why.contains(" ahead")) {
            let leads_so = |bank: &setaside_solver::Choice| {
                let mut next = position.clone();
                next.play(bank.into()).unwrap();
                f64::from(next.scores()[1].get() - next.scores()[0].get()) == lead
            };
            assert!(advice.choices().iter().any(leads_so), "{why}");
        }
    });
}
