//! Games at a touch screen: requests in JSON, and nothing but the view to go by.

use std::cell::RefCell;
use std::rc::Rc;

use serde_json::{Value, from_value, json, to_value};
use setaside_coach::advising::LiveAdvisor;
use setaside_coach::record;
use setaside_coach::session::{Medium, Response, Seat, Session, new_game, past_turns};
use setaside_coach::tables::{Exactness, Tables};
use setaside_solver::{Control, Error, Match, Plan, Rules, Side, Table};

const SHORT: &str = "extends = \"core\"\ntarget = 1000\n";
/// Long enough for a quick table to come first.
const LONGER: &str = "extends = \"core\"\ntarget = 4000\nfarkle_penalty = 200\nfloor = -200\n";
const PAR: &str = "extends = \"par\"\nrounds = 2\n";

/// Tables that are solved only when the test says so.
#[derive(Clone, Default)]
struct TableList(Rc<RefCell<Vec<Table>>>);

impl Tables for TableList {
    fn cached(&self, plan: &Plan) -> Result<Option<Table>, Error> {
        Ok(self.0.borrow().iter().find(|table| table.plan().identity() == plan.identity()).cloned())
    }

    fn solve(&self, _: &Plan) -> Result<Option<Table>, Error> {
        Ok(None)
    }
}

struct Page {
    session: Session<TableList>,
    tables: TableList,
    record: String,
}

impl Page {
    fn new(rules: &str, seed: Option<u64>) -> Self {
        let seats: Vec<Seat> = from_value(json!([{"name": "Ann"}, {"name": "Bob"}])).unwrap();
        let game = new_game(&Rules::from_toml(rules).unwrap(), &seats, seed).unwrap();
        Self::open(game, TableList::default())
    }

    fn open(game: Match, tables: TableList) -> Self {
        let record = game.to_record();
        let coach = LiveAdvisor::new(game.rules(), Exactness::IfShort, tables.clone());
        let (session, response) = Session::open(game, coach, Medium::Screen);
        Self { session, tables, record: record + &response.lines }
    }

    fn reloaded(&self) -> Self {
        Self::open(record::parse(self.record.as_bytes()).unwrap().game, self.tables.clone())
    }

    fn view(&self) -> Value {
        to_value(self.session.view()).unwrap()
    }

    fn of_sides(&self, field: &str) -> Value {
        self.view()["sides"].as_array().unwrap().iter().map(|side| side[field].clone()).collect()
    }

    fn solve_one(&mut self) {
        let table = self.session.awaited_tables()[0].solve(&Control::new()).unwrap();
        self.tables.0.borrow_mut().push(table);
        self.record += &self.session.reconsider().lines;
    }

    fn solved(mut self) -> Self {
        while !self.session.awaited_tables().is_empty() {
            self.solve_one();
        }
        self
    }

    fn send(&mut self, request: Value) -> Response {
        let response = self.session.request(from_value(request).unwrap());
        self.record =
            response.new_record.as_ref().unwrap_or(&self.record).clone() + &response.lines;
        response
    }

    /// What is said to a request that must be accepted.
    #[track_caller]
    fn tap(&mut self, request: Value) -> String {
        let response = self.send(request);
        assert_eq!((response.refusal, response.failure), (None, None));
        response.said.join("\n")
    }
}

fn plain(kind: &str) -> Value {
    match kind {
        "undo" | "rematch" => json!({"kind": kind}),
        line => json!({"kind": "line", "text": line}),
    }
}

fn dice(kind: &str, faces: &str) -> Value {
    if kind != "roll" {
        return plain(&format!("{kind} {faces}"));
    }
    json!({"kind": kind, "dice": faces.bytes().map(|face| face - b'0').collect::<Value>()})
}

fn total(points: i32) -> Value {
    json!({"kind": "total", "points": points})
}

/// The requests that make the moves or the alternatives in a list.
fn lines(list: &Value) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|one| plain(one["line"].as_str().unwrap())).collect()
}

#[test]
fn whole_games_are_played_from_the_view_and_survive_a_reload_at_every_move() {
    let variants = ["opening = 300\nlast_round = true", "high_stakes = \"piggyback\""];
    let variants = variants.into_iter().chain(["welfare = \"exact\""]);
    let variants = variants.map(|keys| format!("{SHORT}{keys}"));
    for rules in variants.chain([PAR, "extends = \"par-chips\"\nchips = 4"].map(str::to_owned)) {
        let mut page = Page::new(&rules, None).solved();
        let mut state = 7_u64;
        let mut draw = |below: usize| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 33) as usize % below
        };
        for _ in 0..2000 {
            let view = page.view();
            assert_eq!(page.reloaded().view(), view, "{}", page.record);
            let request = match view["awaits"]["kind"].as_str().unwrap() {
                "nothing" => break,
                "roll" | "hit" => {
                    let count = view["awaits"]["dice"].as_u64().unwrap();
                    json!({"kind": "roll", "dice": Value::from_iter((0..count).map(|_| 1 + draw(6)))})
                }
                _ => {
                    let (moves, advised) =
                        (lines(&view["moves"]), lines(&view["advice"]["alternatives"]));
                    assert!(advised.iter().all(|request| moves.contains(request)), "{view}");
                    moves.get(draw(2 * moves.len())).unwrap_or(&advised[0]).clone()
                }
            };
            page.tap(request);
        }
        let winner = page.view()["winners"][0].as_u64().unwrap() as usize;
        let scores = page.of_sides("score");
        assert!(scores[winner].as_i64() >= scores[1 - winner].as_i64(), "{scores}");
        page.tap(plain("rematch"));
        assert_eq!(page.reloaded().session.game().moves().len(), 0);
    }
}

#[test]
fn a_roll_lists_every_keep_with_what_may_follow_it() {
    let mut page = Page::new(&format!("{SHORT}opening = 200"), None);
    page.tap(dice("roll", "115234"));
    let moves = page.view()["moves"].take();
    let buttons = moves.as_array().unwrap().iter().map(|one| json!([one["dice"], one["button"]]));
    let expected = json!([
        [[1], "Roll five dice"],
        [[5], "Roll five dice"],
        [[1, 1], "Roll four dice"],
        [[1, 1], "Bank 200"],
        [[1, 5], "Roll four dice"],
        [[1, 1, 5], "Roll three dice"],
        [[1, 1, 5], "Bank 250"],
    ]);
    assert_eq!(buttons.collect::<Value>(), expected);
}

#[test]
fn an_evening_is_kept_by_results_and_amended() {
    let mut page =
        Page::new(&format!("{SHORT}last_round = true\nhigh_stakes = \"piggyback\""), None);
    page.tap(total(300));
    assert_eq!(page.view()["awaits"], json!({"kind": "dice_left", "points": 300, "most": 5}));
    assert_eq!(page.tap(json!({"kind": "dice_left", "dice": 2})), "Ann banks 300.");
    assert_eq!(page.view()["awaits"], json!({"kind": "offer", "dice": 2, "points": 300}));
    assert_eq!(page.tap(dice("roll", "23")), "Bob takes the offer.\nBob farkles and loses 300.");
    page.tap(json!({"kind": "correct", "side": 1, "score": 500}));
    page.tap(json!({"kind": "join", "name": "Cy", "score": 100}));
    page.tap(plain("skip"));
    page.tap(plain("+600 0"));
    let view = page.view();
    assert_eq!(
        json!([view["roller"], view["countdown"], view["prompt"]]),
        json!(["Cy", "Last round: 2 turns left.", "Cy to roll six dice, and needs 1,050 to lead."])
    );
    page.tap(json!({"kind": "leave", "side": 2}));
    page.tap(plain("farkle"));
    assert_eq!(page.view()["winners"], json!([1]));
    assert_eq!(page.tap(plain("undo")), "Took back “farkle”, from Ann's turn.");
    assert_eq!(page.reloaded().of_sides("score"), json!([300, 1100, 100]));
    assert_eq!(page.of_sides("has_left"), json!([false, false, true]));
}

#[test]
fn advice_is_provisional_until_its_table_is_solved() {
    let mut page = Page::new(LONGER, None);
    for request in [plain("farkle"), total(100), plain("farkle"), total(100), plain("farkle")] {
        page.tap(request);
    }
    page.tap(dice("roll", "115234"));
    assert_eq!(page.of_sides("score"), json!([-200, 200]));
    let basis = |view: Value| {
        json!([view["advice"]["objective"], view["advice"]["certainty"], view["certainty"]])
    };
    assert_eq!(basis(page.view()), json!(["points", "provisional", null]));
    page.solve_one();
    assert_eq!(basis(page.view()), json!(["win", "provisional", "provisional"]));
    page.tap(dice("keep", "1"));
    page.solve_one();
    page.tap(dice("roll", "12346"));
    assert_eq!(basis(page.view()), json!(["win", "exact", "exact"]));
    assert!(page.session.awaited_tables().is_empty());
}

#[test]
fn the_program_plays_from_the_quick_table_while_the_exact_one_is_awaited() {
    let mut page = Page::new(LONGER, Some(7));
    assert_eq!(page.view()["roller"], "Bob");
    page.solve_one();
    assert_eq!(page.view()["roller"], "Ann");
    assert!(matches!(page.session.awaited_tables(), [plan] if plan.is_exact()));
    let said = page.tap(lines(&page.view()["advice"]["alternatives"]).pop().unwrap());
    assert!(said.contains("estimate") && said.contains("(Provisional.)"), "{said}");
}

#[test]
fn practice_prices_choices_and_the_program_waits_for_its_table() {
    let mut page = Page::new(SHORT, Some(7));
    assert!(page.record.contains("roll 223346"), "this seed opens on a farkle: {}", page.record);
    assert_eq!(page.view()["roller"], "Bob");
    assert!(page.send(lines(&page.view()["advice"]["alternatives"]).remove(0)).refusal.is_some());
    let mut page = page.solved();
    let worst = page.view()["advice"]["alternatives"].as_array().unwrap().last().unwrap().clone();
    let said = page.tap(plain(worst["line"].as_str().unwrap()));
    let cost = worst["cost"]["text"].as_str().unwrap();
    assert!(said.starts_with(&format!("That cost {cost}")), "{said}");
    while page.view()["possible"]["as_advised"] == true {
        page.tap(lines(&page.view()["advice"]["alternatives"]).remove(0));
    }
    assert_eq!(page.reloaded().view()["awaits"]["kind"], "nothing");
}

#[test]
fn a_refusal_changes_nothing_and_asks_for_no_typing() {
    let wrong = [
        dice("roll", ""),
        dice("roll", "1111111"),
        dice("roll", "70"),
        dice("keep", "4"),
        dice("bank", "1"),
        total(i32::MAX),
        total(i32::MIN),
        total(25_001),
        plain("take"),
        plain("rematch"),
        json!({"kind": "dice_left", "dice": 2}),
        json!({"kind": "correct", "side": 9, "score": 0}),
        json!({"kind": "correct", "side": 0, "score": i32::MIN}),
        json!({"kind": "leave", "side": 0, "member": 3}),
        json!({"kind": "join", "name": "bob"}),
        json!({"kind": "join", "name": "Cy\n+500"}),
    ];
    for (rules, roll) in [(&*format!("{SHORT}opening = 500"), "112366"), (PAR, "11236")] {
        let mut page = Page::new(rules, None);
        for next in [dice("roll", roll), plain("undo")] {
            let before = (page.view(), page.record.clone());
            for request in &wrong {
                let why = page.send(request.clone()).refusal.expect("a refusal");
                assert!(!why.contains("type") && !why.contains('`'), "{why}");
                assert_eq!((page.view(), page.record.clone()), before, "{request}");
            }
            page.tap(next);
        }
    }
}

#[test]
fn an_unlikely_total_waits_until_the_table_is_sure() {
    let mut page = Page::new("extends = \"boxed\"", None);
    for points in [550, 3050, 5800] {
        assert_eq!(page.send(total(points)).doubt, None, "{points}");
    }
    for points in [12_000, 45_000, 450_550] {
        let response = page.send(total(points));
        assert!(response.doubt.is_some() && response.lines.is_empty(), "{points}");
    }
    page.tap(json!({"kind": "total", "points": 12_000, "is_sure": true}));
    page.tap(json!({"kind": "adjust", "side": 1, "points": -100}));
    assert_eq!(page.of_sides("score"), json!([6350, 14_950]));
}

#[test]
fn a_result_outlasts_a_reload_at_its_dice_left_and_exceeds_the_offer_taken() {
    for optional in [true, false] {
        let keys = format!("high_stakes = \"bonus\"\nhigh_stakes_optional = {optional}");
        let mut page = Page::new(&format!("extends = \"core\"\n{keys}"), None);
        page.tap(dice("roll", "115234"));
        page.tap(total(300));
        let state = page.session.json(&Response::default());
        assert_eq!(
            json!([state["roll"], state["options"], state["turn_total"]]),
            json!([null, [], 300])
        );
        assert_eq!(page.reloaded().tap(plain("undo")), "Took back “+300”, from Ann's turn.");
        let mut page = page.reloaded();
        page.tap(json!({"kind": "dice_left", "dice": 2}));
        if optional {
            page.tap(plain("take"));
        }
        for wrong in [total(100), total(1000), plain("+100 1")] {
            assert!(page.send(wrong).refusal.unwrap().contains("offer's 1,000"));
        }
        assert!(Match::from_record(&format!("{}+100 1\n", page.record)).is_ok());
        page.tap(plain("+1100 1"));
        assert_eq!(page.of_sides("score"), json!([300, 1100]));
    }
}

#[test]
fn names_and_seats_change_and_a_rematch_passes_the_start_on() {
    let mut page = Page::new(SHORT, None);
    let lines = "+100;join Cy;rename Ann to Ann Lee;swap cy bob;+200;rename bob Ann;undo;rename Cy to to;+300";
    for line in lines.split(';') {
        let response = page.session.line(line);
        assert_eq!(response.refusal, None, "{line}");
        page.record += &response.lines;
        let (stored, written) = (page.reloaded(), page.session.game().to_record());
        assert_eq!(stored.session.game().to_record(), written);
        assert_eq!(Match::from_record(&written).unwrap().sides(), page.session.game().sides());
    }
    for line in ["rename Bob ann lee", "rename Di Ed", "rename Bob", "swap Bob Bob", "swap Bob Di"]
    {
        assert!(page.session.line(line).refusal.is_some(), "{line}");
    }
    let past = past_turns(page.session.game()).unwrap().into_iter().map(|turn| turn.text);
    assert_eq!(
        Vec::from_iter(past).join(" "),
        "Ann banks 100. Cy joins on 0, and sits last. Ann is now Ann Lee. Cy and Bob change seats. \
         Cy banks 200. Cy is now to. Bob banks 300."
    );
    page.tap(total(900));
    page.tap(plain("rematch"));
    assert_eq!(page.of_sides("name"), json!(["to", "Bob", "Ann Lee"]));
}

#[test]
fn a_change_of_seats_gives_nobody_another_turn() {
    let swap = || json!({"kind": "swap", "side": 0, "other": 1});
    let rounds = "extends = \"core\"\nending = \"rounds\"";
    for (rules, points) in [(PAR, 2), (rounds, 100), (&format!("{SHORT}equal_turns = true"), 100)] {
        let mut page = Page::new(rules, None);
        page.tap(swap());
        page.tap(total(points));
        assert_eq!(page.of_sides("score"), json!([0, points]));
        assert!(page.send(swap()).refusal.unwrap().contains("in this round"));
    }
}

#[test]
fn practice_that_best_play_never_ends_stops_and_records_nothing() {
    let rules =
        Rules::from_toml(&format!("{SHORT}exact_finish = \"lose_turn\"\nmin_bank = 300")).unwrap();
    let sides = ["Ann", "Bob"].map(|name| Side::program(name).unwrap());
    let record = Match::new(&rules, sides.into()).unwrap().with_seed(7).to_record();
    let game = Match::from_record(&(record + "score Ann 950\nscore Bob 950\n")).unwrap();
    let page = Page::open(game, TableList::default());
    let before = page.record.clone();
    let page = page.solved().reloaded();
    assert_eq!(page.record, before);
    assert!(page.view()["prompt"].as_str().unwrap().contains("the program has stopped"));
}

#[test]
fn a_choice_names_the_next_die_and_a_side_its_dice() {
    let kits = "extends = \"kcd\"\nfirst_dice = \"ordinary,pie,4xordinary\"\nsecond_dice = \"\"";
    let mut page = Page::new(kits, None);
    page.tap(dice("roll", "123346"));
    assert_eq!(page.view()["moves"][0]["next_die"]["never"], json!([5, 6]));
    assert_eq!(page.of_sides("dice"), json!(["5 × Ordinary, Pie", null]));
}
