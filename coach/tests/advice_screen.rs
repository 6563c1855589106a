//! The Advice screen, tapped as a player would, and stored and opened again after every tap.

use setaside_coach::advice_screen::{AdviceRequest as Request, AdviceScreen, AdviceView};
use setaside_coach::advising::LiveAdvisor;
use setaside_coach::tables::{Exactness, Tables};
use setaside_solver::{Control, Error, Plan, Rules, Table};

/// Solves its tables, or has none.
struct Solves(bool);

impl Tables for Solves {
    fn cached(&self, _: &Plan) -> Result<Option<Table>, Error> {
        Ok(None)
    }

    fn solve(&self, plan: &Plan) -> Result<Option<Table>, Error> {
        self.0.then(|| plan.solve(&Control::new())).transpose()
    }
}

struct Phone {
    rules: Rules,
    saved: String,
}

fn rules(preset: &str, keys: &str) -> Rules {
    Rules::from_toml(&format!("extends = \"{preset}\"\n{keys}")).unwrap()
}

impl Phone {
    fn new(preset: &str, keys: &str) -> Self {
        Self { rules: rules(preset, keys), saved: String::new() }
    }

    fn view_with(&self, tables: Solves) -> AdviceView {
        let mut coach = LiveAdvisor::new(&self.rules, Exactness::IfShort, tables);
        AdviceScreen::open(&self.rules, &self.saved).view(&self.rules, &mut coach)
    }

    fn view(&self) -> AdviceView {
        self.view_with(Solves(false))
    }

    fn try_to(&mut self, request: Request) -> Result<&mut Self, Error> {
        let mut screen = AdviceScreen::open(&self.rules, &self.saved);
        screen.request(&self.rules, &request)?;
        self.saved = screen.saved();
        Ok(self)
    }

    fn send(&mut self, request: Request) -> &mut Self {
        self.try_to(request).unwrap()
    }

    fn tap(&mut self, faces: &str) -> &mut Self {
        for face in faces.bytes() {
            self.send(Request::Die { face: face - b'0', place: None });
        }
        self
    }

    fn play(&mut self, line: &str) -> &mut Self {
        self.send(Request::Play { line: line.to_owned() })
    }

    /// Sends the whole form, for two players, with these changes.
    fn try_to_tell(&mut self, changes: &[(&str, i32)]) -> Result<&mut Self, Error> {
        let mut facts = self.view().facts;
        facts[0].fields.truncate(2);
        let values = facts.into_iter().flat_map(|fact| fact.fields).map(|field| {
            let change = changes.iter().find(|change| change.0 == field.key);
            (field.key, change.map(|change| change.1).or(field.value))
        });
        self.try_to(Request::Facts { values: values.collect() })
    }

    fn tell(&mut self, changes: &[(&str, i32)]) -> &mut Self {
        self.try_to_tell(changes).unwrap()
    }

    fn scores(&mut self, own: i32, other: i32) -> &mut Self {
        self.tell(&[("score-0", own), ("score-1", other)])
    }

    fn chips(&self) -> String {
        Vec::from_iter(self.view().facts.into_iter().filter_map(|fact| fact.chip)).join(" | ")
    }

    fn line(&self) -> String {
        self.view().answer.unwrap().line
    }
}

#[test]
fn a_loss_at_par_is_applied() {
    let mut phone = Phone::new("par", "");
    phone.tell(&[("score-0", 5), ("score-1", 3), ("turns", 10), ("kept", 1111)]);
    phone.tap("2").play("bank 2");
    assert_eq!(phone.chips(), "You -13 v 3 | Dice aside: none | Turns left: 9");
    let view = phone.view_with(Solves(true));
    assert_eq!(view.turn.unwrap(), "Player 2's turn");
    assert_eq!(view.chances[0], ("You".to_owned(), "3.8%".to_owned()));
    let view = phone.send(Request::Skip).view_with(Solves(true));
    assert_eq!((view.turn.unwrap().as_str(), view.chances[0].1.as_str()), ("Your turn", "3.3%"));
}

#[test]
fn the_hit_roll_is_asked_for_in_races_and_for_chips() {
    for (preset, after) in [("par-race", "You 24 v 20"), ("par-chips", "You 24 chips v 16")] {
        let mut phone = Phone::new(preset, "");
        phone.scores(20, 20).tap("66662").play("bank 66662");
        assert_eq!(phone.view().prompt, "Tap the five dice you rolled for the hit number, 2.");
        assert!(phone.tap("22135").chips().starts_with(after), "{}", phone.chips());
        assert_eq!(phone.send(Request::Undo).view().roll, [2, 2, 1, 3]);
        phone.tap("2").send(Request::Erase).send(Request::Erase);
        assert_eq!(phone.view().roll, [2, 2, 1]);
    }
}

#[test]
fn a_run_of_hits_outlasts_a_change_of_lives_or_rules() {
    let mut phone = Phone::new("thirty", "");
    phone.scores(30, 30).tap("666663").play("bank 666663").tap("331245");
    let prompt = "Tap the four dice you rolled for the hit number, 3. The hits so far are worth 6.";
    assert_eq!(phone.view().prompt, prompt);
    assert_eq!(phone.scores(25, 30).view().prompt, prompt);
    phone.rules = rules("thirty", "victim = 'previous'");
    assert_eq!(phone.view().prompt, prompt);
    assert_eq!(phone.tap("3333").view().dice, 6);
    assert!(phone.tap("124566").chips().starts_with("You 25 lives v 12 |"), "{}", phone.chips());
    phone.rules = rules("midnight", "");
    assert!(phone.chips().starts_with("You – v – |"), "{}", phone.chips());
}

#[test]
fn the_rolls_left_are_counted_and_asked_for() {
    let mut phone = Phone::new("core", "most_rolls = 3");
    assert!(phone.tap("123466").chips().contains("First roll"));
    assert!(phone.play("keep 1").tap("12346").chips().contains("Rolls after this: 1"));
    assert!(phone.play("keep 1").tap("1234").chips().contains("Last roll"));
    assert!(phone.view().answer.unwrap().alternatives.iter().all(|choice| choice.ends_turn));
    let view = phone.send(Request::NewTurn).tap("123466").tell(&[("rolls-left", 0)]).view();
    assert!(view.answer.unwrap().line.contains("bank 100"));
}

#[test]
fn farkles_count_only_with_scores() {
    let mut phone = Phone::new("standard", "");
    let fresh = Phone::new("standard", "").tap("222346").line();
    for _ in 0..2 {
        assert_eq!(phone.tap("223346").view().only_move.unwrap(), "farkle");
        phone.play("farkle");
    }
    assert_eq!(phone.tap("222346").line(), fresh);
    assert_ne!(phone.tell(&[("farkles-0", 2)]).line(), fresh);
    phone.send(Request::NewGame).tap("223346").play("farkle");
    assert_eq!(phone.chips(), "You 0 v 0 | 0 in hand | Farkles: 1, 0 | On the board: no, no");
    assert!(phone.scores(0, 600).chips().ends_with("Farkles: 1, 0 | On the board: no, yes"));
}

#[test]
fn a_winning_bank_ends_the_game_and_can_be_undone() {
    let mut phone = Phone::new("kcd", "");
    let view = phone.scores(3900, 3800).tap("123466").play("bank 1").view();
    assert_eq!((view.prompt.as_str(), view.is_over, view.no_advice), ("You win.", true, None));
    assert!(phone.chips().starts_with("You 4,000 v 3,800"));
    phone.send(Request::Undo).send(Request::NewTurn).send(Request::Skip);
    assert_eq!(phone.tap("112346").play("bank 11").view().prompt, "Player 2 wins.");
    assert!(phone.send(Request::NewGame).chips().starts_with("You 0 v 0"));
}

#[test]
fn corrections_keep_the_roll_and_erasing_keeps_the_scores() {
    let mut phone = Phone::new("kcd", "");
    phone.tap("123466").play("keep 1").tap("52346").scores(500, 900).tell(&[("total", 300)]);
    assert_eq!(phone.send(Request::Die { face: 1, place: Some(1) }).view().roll, [5, 1, 3, 4, 6]);
    for _ in 0..9 {
        phone.send(Request::Erase);
    }
    assert_eq!((phone.chips().as_str(), phone.view().dice), ("You 500 v 900 | 300 in hand", 5));
}

#[test]
fn a_short_roll_asks_for_what_came_before_it() {
    let mut phone = Phone::new("boxed", "");
    let view = phone.tap("125").send(Request::EndRoll).view();
    assert_eq!((view.missing.unwrap().as_str(), view.answer.is_none()), ("total", true));
    assert!(phone.tell(&[("total", 600)]).line().contains("bank 750"));
    let mut phone = Phone::new("par", "");
    assert_eq!(phone.tap("25").send(Request::EndRoll).view().missing.unwrap(), "kept");
    assert!(phone.tell(&[("kept", 666)]).view().is_choice);
}

#[test]
fn other_rules_drop_only_what_they_refuse() {
    let mut phone = Phone::new("standard", "");
    phone.scores(4200, 6100).tell(&[("farkles-0", 1), ("total", 300)]);
    phone.tap("125").send(Request::EndRoll);
    for (preset, chips) in [
        ("boxed", "You 4,200 v 6,100 | 300 in hand | On the board: yes, yes"),
        ("kcd", "Add scores | 300 in hand"),
    ] {
        phone.rules = rules(preset, "");
        assert_eq!((phone.chips().as_str(), phone.view().is_choice), (chips, true));
        assert_eq!(phone.view().roll, [1, 2, 5]);
    }
    phone.rules = rules("par", "");
    assert_eq!(phone.chips(), "You 0 v 0 | Dice aside: none | Turns left: 20");
}

#[test]
fn the_other_game_keeps_the_players_and_the_dice_that_fit() {
    for (from, to, faces, roll) in [
        ("par", "boxed", "66652", &[6, 6, 6, 5, 2][..]),
        ("boxed", "par", "125", &[1, 2, 5]),
        ("boxed", "par", "123446", &[]),
    ] {
        let mut phone = Phone::new(from, "");
        phone.send(Request::NewGame).tap(faces).rules = rules(to, "");
        assert!(phone.chips().starts_with("You 0 v 0"), "{}", phone.chips());
        assert_eq!((phone.view().roll.as_slice(), phone.view().no_advice), (roll, None));
    }
}

#[test]
fn a_new_badge_leaves_the_other_players_uses() {
    let worn = |first, second| format!("first_badge = '{first}'\nsecond_badge = '{second}'");
    for skips in 0..2 {
        let mut phone = Phone::new("kcd", &worn("gold-resurrection", "gold-resurrection"));
        phone.send(Request::NewGame).tell(&[("uses-0", 2), ("uses-1", 0)]);
        for _ in 0..skips {
            phone.send(Request::Skip);
        }
        phone.rules = rules("kcd", &worn("gold-resurrection", "gold-fortune"));
        assert!(phone.chips().ends_with("left: 2, 1"), "{}", phone.chips());
        phone.rules = rules("kcd", &worn("gold-fortune", "gold-resurrection"));
        assert!(phone.chips().ends_with("left: 1, 0"), "{}", phone.chips());
    }
}

#[test]
fn another_player_at_par_leaves_the_rounds() {
    let mut phone = Phone::new("par", "rounds = 3");
    for (players, turns) in [(3, 9), (2, 6)] {
        let shown = phone.send(Request::NewGame).view().facts.pop().unwrap().fields.remove(0);
        let scores = (0..players).map(|player| (format!("score-{player}"), Some(0)));
        phone.send(Request::Facts { values: scores.chain([(shown.key, shown.value)]).collect() });
        assert!(phone.chips().ends_with(&format!("Turns left: {turns}")), "{}", phone.chips());
    }
}

#[test]
fn in_one_round_the_scores_tell_the_turns_left_but_a_correction_adds_none() {
    let mut phone = Phone::new("midnight", "");
    phone.send(Request::NewGame).tell(&[("turns", 1)]).tell(&[("score-0", 2)]);
    assert!(phone.chips().ends_with("Turns left: 1"), "{}", phone.chips());
    let mut phone = Phone::new("midnight", "");
    phone.send(Request::NewGame).tell(&[("score-0", 0), ("score-1", 21), ("turns", 2)]);
    assert!(phone.chips().ends_with("Turns left: 1"), "{}", phone.chips());
}

#[test]
fn undo_passes_over_taps_that_changed_nothing() {
    let mut phone = Phone::new("kcd", "high_stakes = 'piggyback'");
    phone.send(Request::NewGame).tap("111346").play("bank 111");
    phone.send(Request::NewTurn).send(Request::NewTurn).send(Request::Undo);
    assert_eq!(phone.view().roll, [1, 1, 1, 3, 4, 6]);
    assert_eq!(phone.send(Request::NewTurn).send(Request::Undo).view().roll.len(), 6);
}

#[test]
fn the_first_pages_facts_still_open() {
    let mut phone = Phone::new("par", "");
    phone.saved = r#"{"rules": "extends=\"par\"", "said": 1, "facts": {"scores": [5, 3],
        "farkles": [], "on_board": [], "turns_left": 10, "turn_total": 0, "kept": [6, 6],
        "dice": null, "offer_dice": null, "offer_points": null}}"#
        .to_owned();
    assert_eq!(phone.chips(), "You 5 v 3 | Dice aside: 6 6 | Turns left: 10");
    assert_eq!(phone.view().dice, 3);
}

#[test]
fn a_head_start_counts() {
    let mut phone = Phone::new("kcd", "first_badge = \"gold-headstart\"");
    assert!(phone.send(Request::NewGame).chips().starts_with("You 800 v 0"));
    let refusal = phone.try_to_tell(&[("score-0", 0)]).err().unwrap();
    assert!(refusal.to_string().contains("head start"));
    assert!(phone.send(Request::Skip).scores(800, 50).chips().starts_with("You 800 v 50"));
}

#[test]
fn a_badge_asks_only_for_the_dice_that_it_rolls_again() {
    let mut phone = Phone::new("kcd", "first_dice = \"weighted\"\nfirst_badge = \"tin-fortune\"");
    let view = phone.send(Request::NewGame).tap("211346").play("badge reroll 2").view();
    assert_eq!((view.dice, view.slots[0].number), (1, 1));
    let view = phone.tap("5").send(Request::Erase).tap("1").view();
    assert_eq!((view.roll, view.is_choice), (vec![1, 1, 1, 3, 4, 6], true));
    assert!(phone.chips().contains("Badge uses left: 0, 0"));
    assert_eq!(phone.play("keep 111").view().slots.len(), 3);
}

#[test]
fn a_bank_makes_an_offer_to_the_next_player() {
    let mut phone = Phone::new("kcd", "high_stakes = \"piggyback\"");
    phone.send(Request::NewGame).tap("111346").play("bank 111");
    assert!(phone.chips().ends_with("Offer: three dice | 1,000 on offer"));
    assert_eq!(phone.scores(1000, 50).play("take").view().dice, 3);
}
