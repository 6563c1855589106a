//! Strategies that a person could follow, and the chances that are stated for them.

mod common;

use common::Sandbox;
use serde_json::Value;
use setaside_coach::{chart::CardKind, session::Level};
use setaside_solver::{
    Action, Advisor, Bot, Choice, Contestant, Control, Dice, Error, Move, Plan, Position,
    RuleDraft, Rules, Score, Setup, Simulation, Strategy, Table,
};

fn rules(line: &str) -> Rules {
    let mut words = line.split(' ').filter(|&word| word != "--set");
    let draft = RuleDraft::preset(words.next().unwrap()).unwrap();
    let keys = words.map(|word| word.split_once('=').unwrap());
    keys.fold(draft, |draft, (key, value)| draft.set(key, value).unwrap()).build().unwrap()
}

fn table(rules: &Rules) -> Table {
    Plan::new(rules, 2).unwrap().solve(&Control::new()).unwrap()
}

/// Does what the JSON of a Farkle card without sets or offers says, and checks that the strategy
/// of that card does the same.
struct Follower {
    card: Value,
    strategy: Strategy,
    advisor: Advisor,
    target: i64,
}

impl Follower {
    fn rows(&self, key: &str) -> impl Iterator<Item = &Value> {
        self.card[key].as_array().unwrap().iter()
    }

    fn read(&self, position: &Position) -> Result<Move, Error> {
        let (setup, legal) = (position.setup(), position.legal_moves());
        let [own, rival] = [0, 1].map(|seat| i64::from(setup.scores[seat].get()));
        let farkles = setup.farkles.first().copied().unwrap_or(0);
        let advice = self.advisor.advise(&position.for_points())?;
        let size = |choice: &&Choice| (choice.points(), choice.keep().len());
        let top = advice.choices().iter().max_by_key(size).unwrap();
        let (total, dice) = (i64::from(top.turn_total().get()), top.dice_left());
        let is_last = rival >= self.target;
        let may_bank = legal.contains(&Move::Bank(top.keep())) && (!is_last || own + total > rival);
        let (arrives, leads) = (own + total >= self.target, &self.card["finish_leads"]);
        if may_bank && (is_last || arrives && leads.is_null()) {
            return Ok(Move::Bank(top.keep()));
        }
        let applies = |line: &&Value| {
            let lead = line["lead"].as_i64().unwrap();
            let is_far = if lead > 0 { own - rival >= lead } else { own - rival <= lead };
            is_far && farkles < 2 && own.max(rival).max(0) >= line["leader_has"].as_i64().unwrap()
        };
        let is_usual = |row: &&Value| row["farkles"] == farkles && row["dice"] == dice;
        let (least, reached) = match self.rows("lines").find(applies) {
            _ if arrives && !is_last && !leads.is_null() => (&leads[dice - 1], own + total - rival),
            Some(line) => (&line["totals"][dice - 1], total),
            None => (&self.rows("bank_at").find(is_usual).unwrap()["total"], total),
        };
        let banks = may_bank && least.as_i64().is_some_and(|least| reached >= least);
        let before = i64::from(position.turn_total().get());
        let faces = |choice: &Choice| Value::from_iter(choice.keep().faces());
        let part = self.rows("keeps").find(|row| {
            row["dice"] == position.stage().roll().unwrap().len()
                && row["scoring"] == faces(top)
                && row["up_to"].as_i64().is_none_or(|most| before <= most)
                && row["from"].as_i64().is_none_or(|least| before >= least)
                && !(banks && (farkles == 2 || self.card["banks_first"] == true))
        });
        let part = part.and_then(|row| advice.choices().iter().find(|it| row["keep"] == faces(it)));
        Ok(match part {
            Some(part) => Move::Keep(part.keep()),
            None if banks => Move::Bank(top.keep()),
            None => Move::Keep(top.keep()),
        })
    }
}

impl Bot for Follower {
    fn choose(&self, position: &Position, _: Option<Dice>) -> Result<Move, Error> {
        let made = self.read(position)?;
        assert_eq!(made, self.advisor.play_as(self.strategy, position)?, "{position:?}");
        Ok(made)
    }
}

const CARDS: [(&str, Strategy); 2] = [("", Strategy::Card), ("--simple", Strategy::SimpleCard)];

#[test]
fn the_card_strategies_do_what_the_cards_say() {
    for (line, target) in [("boxed", 10_000), ("standard", 10_000), ("kcd --set target=4000", 4000)]
    {
        for (flag, strategy) in CARDS {
            let card = Sandbox::new().json(&format!("chart {flag} --rules {line}"));
            let (rules, control) = (rules(line), Control::new());
            let advisor = Advisor::new(&rules);
            let follower = Follower { card, strategy, advisor: advisor.clone(), target };
            let players = [Contestant::bot(follower), Strategy::Points.into()];
            let games = Simulation::with_bots(&rules, players).unwrap().games(200);
            games.run(&advisor, &control).unwrap();
        }
    }
}

/// Reads words such as `at 300 with one or two dice left and never with three`.
fn totals(words: &str) -> Value {
    let (mut totals, mut total) = (Vec::new(), None);
    for word in words.split_once('.').unwrap().0.replace(',', "").split(' ') {
        if word == "never" || word.starts_with(|first: char| first.is_ascii_digit()) {
            total = word.parse::<i64>().ok();
        }
        let dice = ["one", "two", "three", "four", "five", "six"].iter().position(|&it| it == word);
        totals.resize(dice.map_or(totals.len(), |dice| dice + 1), total);
    }
    totals.into()
}

#[test]
fn the_printed_words_say_what_the_json_does() {
    for line in ["boxed", "boxed --simple", "standard", "standard --simple", "kcd --simple"] {
        let (sandbox, line) = (Sandbox::new(), format!("chart --rules {line}"));
        let (card, text) = (sandbox.json(&line), sandbox.text(&line).replace('\n', " "));
        let after = |words: &str| text.split_once(words).map(|(_, rest)| rest);
        assert_eq!(after("turn's total: bank").map_or(Value::Null, totals), card["finish_leads"]);
        let mut lines = text.split("f you are ").skip(1);
        for own in card["lines"].as_array().unwrap() {
            let (when, rest) = lines.next().unwrap().split_once(", bank").unwrap();
            let (when, sign) = (when.replace(',', ""), if when.contains("ahead") { 1 } else { -1 });
            let mut numbers = when.split(' ').filter_map(|word| word.parse::<i64>().ok());
            assert_eq!(own["lead"], sign * numbers.next().unwrap());
            assert_eq!(own["leader_has"], numbers.next().unwrap_or(0));
            assert_eq!(own["totals"], totals(rest));
        }
        assert_eq!(lines.next(), None);
        for (words, farkles) in [("all that scores, and bank", 0), ("in a row, bank", 2)] {
            let rows = card["bank_at"].as_array().unwrap().iter();
            let own = rows.filter(|row| row["farkles"] == farkles).map(|row| row["total"].clone());
            let own = Vec::from_iter(own.filter(|_| line.ends_with("simple")));
            assert_eq!(after(words).map_or(Value::Array(Vec::new()), totals), Value::from(own));
        }
    }
}

#[test]
fn a_card_wins_as_often_as_it_says() {
    for (line, leasts) in [("boxed", [0.49, 0.475]), ("par", [0.48, 0.42])] {
        let (sandbox, rules) = (Sandbox::new(), rules(line));
        let advisor = Advisor::with_table(table(&rules));
        for ((flag, strategy), least) in CARDS.into_iter().zip(leasts) {
            let card = sandbox.json(&format!("chart {flag} --win-chance --rules {line}"));
            let stated = card["win_chance"].as_f64().unwrap();
            let games = Simulation::new(&rules, &[strategy, Strategy::Optimal]).unwrap();
            let results = games.games(20_000).run(&advisor, &Control::new()).unwrap();
            let wins = &results.by_player()[0];
            assert!((least..0.5).contains(&stated), "{line} {flag}: {stated}");
            assert!(
                (wins.low()..wins.high()).contains(&stated),
                "{line} {flag}: {stated} {wins:?}"
            );
        }
    }
}

#[test]
fn under_welfare_a_card_counts_its_lead_after_the_gift() {
    let rules = rules("welfare --set target=4000 --set farkle_penalty=0");
    let setup = Setup::new().scores([3800, 3500].map(Score::new));
    let position = Setup { roll: "111234".parse().ok(), ..setup }.check(&rules).unwrap();
    let table = table(&rules);
    for (_, strategy) in CARDS {
        let made = Advisor::new(&rules).play_as(strategy, &position).unwrap();
        assert!(matches!(made, Move::Keep(_)), "{strategy}: {made}");
        let chance = strategy.win_chance(&table, &Control::new()).unwrap();
        assert!(chance > 0.4, "{strategy}: {chance}");
    }
}

#[test]
fn each_level_wins_as_often_as_it_says() {
    for game in ["standard", "par", "thirty", "midnight", "threes"] {
        for level in Level::all(&rules(game)).filter(|level| level.strategy != Strategy::Optimal) {
            let table = table(&rules(level.measured_under));
            let kind = CardKind::new(level.strategy == Strategy::SimpleCard);
            let chance = match game {
                "standard" | "par" => level.strategy.win_chance(&table, &Control::new()),
                _ => kind.win_chance(&table, &Control::new()),
            };
            let chance = chance.unwrap();
            assert!(game == "standard" || game == level.measured_under);
            assert_eq!((100.0 * chance).round(), f64::from(level.percent), "{level:?}: {chance}");
        }
    }
}

#[test]
fn under_any_rules_a_simple_card_is_five_rules_and_every_strategy_plays_legally() {
    for keys in [
        "--set high_stakes=piggyback",
        "--set high_stakes=bonus --set high_stakes_optional=false --set farkle_penalty=0",
        "--set add_on=true --set roll_after_set=true",
        "--set welfare=exact",
        "--set welfare=excess --set hot_dice=must",
        "--set rounds=5",
        "--set equal_turns=true --set dice=5",
        "--set must_keep=all --set pits=[[1000,2000]]",
    ] {
        let line = format!("standard {keys}");
        let card = Sandbox::new().json(&format!("chart --simple --rules {line}"));
        assert!((2..=5).contains(&card["rules"].as_array().unwrap().len()), "{keys}: {card}");
        let rules = rules(&line);
        let names = ["card", "simple-card", "keep-all:300", "bank-at:300/300/400/1000/3000/9000"];
        let bot = |name: &str| Contestant::bot(Named(name.parse().unwrap(), Advisor::new(&rules)));
        let games = Simulation::with_bots(&rules, names.map(bot)).unwrap().games(20).max_turns(400);
        games.run(&Advisor::new(&rules), &Control::new()).unwrap();
    }
}

struct Named(Strategy, Advisor);

impl Bot for Named {
    fn choose(&self, position: &Position, _: Option<Dice>) -> Result<Move, Error> {
        self.1.play_as(self.0, position)
    }
}

#[test]
fn rules_of_thumb_keep_and_bank_as_they_say() {
    let (rules, by_dice) = (rules("boxed"), "bank-at:300/300/400/1000/3000/9000");
    for (name, total, roll, keep, action) in [
        ("keep-all:300", 0, "115234", "115", Action::Roll),
        ("keep-all:300", 50, "11523", "115", Action::Bank),
        ("keep-all:300", 200, "15", "15", Action::Bank),
        (by_dice, 0, "115234", "1", Action::Roll),
        (by_dice, 300, "1234", "1", Action::Bank),
        (by_dice, 300, "12346", "1", Action::Roll),
        (by_dice, 2000, "15", "15", Action::Roll),
    ] {
        let setup = Setup::new().scores([1000, 1000].map(Score::new)).turn_total(Score::new(total));
        let position = Setup { roll: roll.parse().ok(), ..setup }.check(&rules).unwrap();
        let made = Advisor::new(&rules).play_as(name.parse().unwrap(), &position).unwrap();
        let wanted = if action == Action::Bank { Move::Bank } else { Move::Keep };
        assert_eq!(made, wanted(keep.parse().unwrap()), "{name} {total} {roll}");
    }
    let wins = |name: &str| {
        let games = Simulation::new(&rules, &[name.parse().unwrap(), Strategy::Points]).unwrap();
        games.games(500).run(&Advisor::new(&rules), &Control::new()).unwrap().by_player()[0].share()
    };
    assert_eq!(wins("bank-at:350"), wins("bank-at:350/350/350/350/350/350"));
}
