//! The views that a screen draws.

use serde_json::{Value, json, to_value};
use setaside_coach::advice::{Answer, Question};
use setaside_coach::review::ReviewView;
use setaside_coach::words::Listing;
use setaside_solver::{Advisor, By, Control, Match, Move, Plan, Review, Rules, Score, Setup, Side};

fn answer(question: &Question, rules: &Rules) -> Answer {
    Answer::new(question, &Advisor::new(rules).advise(&question.position).unwrap())
}

fn ask(preset: &str, roll: &str, facts: Setup) -> Value {
    let rules = Rules::preset(preset).unwrap();
    let question = Question::new(&rules, Setup { roll: roll.parse().ok(), ..facts }).unwrap();
    to_value(answer(&question, &rules)).unwrap()
}

fn holding(points: i32) -> Setup {
    Setup { turn_total: Some(Score::new(points)), ..Setup::new() }
}

#[test]
fn an_answer_prices_every_choice() {
    let answer = ask("core", "1123", holding(2000));
    assert_eq!(answer["alternatives"][0]["keep"], json!([1, 1]));
    assert_eq!(answer["line"], "Keep both 1s and bank 2,200.");
    assert_eq!((&answer["objective"], &answer["certainty"]), (&json!("points"), &json!("exact")));
    let [best, second, rolls @ ..] = &answer["alternatives"].as_array().unwrap()[..] else {
        panic!("{answer}")
    };
    assert_eq!(best["cost"], json!({"number": 0.0, "text": "best"}));
    assert_eq!(second["wording"], "Keep one 1 and bank 2,100");
    assert_eq!(second["cost"], json!({"number": 100.0, "text": "100.0"}));
    let risks: Vec<_> = rolls.iter().map(|roll| &roll["side_chance"]["text"]).collect();
    assert_eq!(risks, ["27.8%", "44.4%"]);
}

#[test]
fn a_farkle_and_a_finished_sum_say_what_follows() {
    let farkle = ask("core", "23", holding(350));
    assert_eq!(
        farkle["line"],
        "Farkle: nothing in 2 3 scores, and this turn's 350 points are lost."
    );
    assert_eq!(farkle["alternatives"], json!([]));

    let short = ask("par", "2", Setup { kept: "6643".parse().ok(), ..Setup::new() });
    assert_eq!(short["notes"], json!(["That is under par: you lose 3 points."]));
    assert_eq!(short["alternatives"][0]["then"], "lose 3");
}

#[test]
fn an_assumption_names_no_flag_and_goes_once_its_fact_is_given() {
    let open = ask("standard", "123", holding(350));
    assert!(open["assumptions"][0]["text"].to_string().contains("on the board"), "{open}");
    assert!(!open.to_string().contains("--"), "{open}");
    let settled = ask("standard", "123", Setup { on_board: vec![true], ..holding(350) });
    assert_eq!(settled["assumptions"], json!([]));
}

#[test]
fn a_game_is_answered_for_its_mover_and_reviewed_for_each_side() {
    let rules = Rules::from_toml("extends = \"core\"\ntarget = 1000").unwrap();
    let sides = ["Ann", "<Bob>"].map(|name| Side::person(name).unwrap());
    let mut game = Match::new(&rules, sides.into()).unwrap();
    let dice = |text: &str| text.parse().unwrap();
    for made in [Move::Roll(dice("111234")), Move::Bank(dice("1")), Move::Roll(dice("111346"))] {
        game.apply(made, By::Person).unwrap();
    }
    let advisor =
        Advisor::with_table(Plan::new(&rules, 2).unwrap().solve(&Control::new()).unwrap());

    let question = Question::from(game.position());
    let answer = Answer::new(&question, &advisor.advise(game.position()).unwrap());
    assert_eq!(answer.aim, "the win, at 0 against 100");

    let review = Review::new(&game, &Control::new(), |position| advisor.advise(position));
    let view = ReviewView::new(&game, &review.unwrap(), Listing::All);
    let [ann, bob] = &view.players[..] else { panic!("{view:?}") };
    assert_eq!((ann.mistake_count, bob.mistake_count), (1, 0));
    assert_eq!(ann.mistakes[0].played, "keep 1 and bank 100");
    assert_eq!(ann.mistakes[0].cost.number, ann.loss.number);
    assert_eq!(view.players[0].course[0], (0, view.players[0].start.number));
}
