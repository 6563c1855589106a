//! What a front end is told while its tables are not solved, or cannot be.

use setaside_coach::advice::{Answer, Certainty, Question};
use setaside_coach::advising::LiveAdvisor;
use setaside_coach::session::{Medium, Session};
use setaside_coach::tables::{AdvisorSource, Exactness, Tables, WayToExact};
use setaside_solver::{
    By, Control, Endgame, Error, Match, Move, Plan, Rules, Score, Setup, Side, Table,
};

struct Answered {
    answer: Answer,
    to_solve: Vec<Plan>,
}

/// Like a page, it solves only between questions.
#[derive(Clone)]
struct TableList {
    tables: Vec<Table>,
    limit: u64,
}

impl TableList {
    fn within(limit: u64) -> Self {
        Self { tables: Vec::new(), limit }
    }

    fn ask(&self, question: &Question) -> Answered {
        let mut coach =
            LiveAdvisor::new(question.position.rules(), Exactness::IfShort, self.clone());
        let current = coach.advise(question.clone()).unwrap();
        Answered { answer: current.answer().unwrap(), to_solve: current.awaited }
    }

    fn add(&mut self, plan: &Plan) {
        self.tables.push(plan.solve(&Control::new()).unwrap());
    }
}

impl Tables for TableList {
    fn cached(&self, plan: &Plan) -> Result<Option<Table>, Error> {
        Ok(self.tables.iter().find(|table| table.plan().identity() == plan.identity()).cloned())
    }

    fn solve(&self, _: &Plan) -> Result<Option<Table>, Error> {
        Ok(None)
    }

    fn memory_limit(&self) -> u64 {
        self.limit
    }
}

fn short_game(changes: &str) -> Rules {
    Rules::from_toml(&format!("extends = \"standard\"\ntarget = 1000\n{changes}")).unwrap()
}

fn question(rules: &Rules, scores: &[i32], roll: &str) -> Question {
    let scores = scores.iter().copied().map(Score::new).collect();
    Question::new(rules, Setup { scores, roll: roll.parse().ok(), ..Setup::new() }).unwrap()
}

fn identities(plans: &[Plan]) -> Vec<Vec<u8>> {
    plans.iter().map(Plan::identity).collect()
}

fn game(rules: &Rules, moves: impl IntoIterator<Item = Move>) -> Match {
    let sides = ["Ann", "Bob"].map(|name| Side::person(name).unwrap());
    let mut game = Match::new(rules, sides.into()).unwrap();
    for made in moves {
        game.apply(made, By::Person).unwrap();
    }
    game
}

#[test]
fn an_answer_improves_with_each_table() {
    let rules = Rules::from_toml("extends = \"standard\"\ntarget = 3000").unwrap();
    let plans = [Plan::quick(&rules, 2), Plan::new(&rules, 2)].map(Result::unwrap);
    let (asked, mut tables) =
        (question(&rules, &[-500, 600], "115234"), TableList::within(u64::MAX));

    let Answered { answer, to_solve } = tables.ask(&asked);
    assert_eq!((answer.certainty, answer.objective), (Certainty::Provisional, "points"));
    assert_eq!(answer.aim, "the most points a turn");
    assert!(answer.alternatives.iter().all(|choice| choice.action == "roll"), "not on the board");
    assert_eq!(identities(&to_solve), identities(&plans));

    tables.add(&plans[0]);
    let Answered { answer, to_solve } = tables.ask(&asked);
    assert_eq!((answer.certainty, answer.objective), (Certainty::Provisional, "win"));
    assert_eq!(answer.aim, "the win, at -500 against 600");
    assert!(answer.line.contains("an estimated"));
    assert_eq!(identities(&to_solve), identities(&plans[1..]));

    tables.add(&plans[1]);
    let Answered { answer, to_solve } = tables.ask(&asked);
    assert_eq!((answer.certainty, to_solve.len()), (Certainty::Exact, 0));
}

#[test]
fn late_in_a_long_game_advice_is_exact_before_the_whole_table_is_solved() {
    let rules = Rules::from_toml("extends = 'boxed'\ntarget = 70000").unwrap();
    let plans = [Endgame::of(&rules).unwrap().plan().clone(), Plan::new(&rules, 2).unwrap()];
    let [early, late] = [[500, 69_000], [65_000, 69_000]].map(|at| question(&rules, &at, "115234"));
    let mut tables = TableList::within(u64::MAX);
    tables.add(&Plan::quick(&rules, 2).unwrap());
    for asked in [&early, &late] {
        assert_eq!(identities(&tables.ask(asked).to_solve), identities(&plans));
    }

    tables.add(&plans[0]);
    assert_eq!(identities(&tables.ask(&early).to_solve), identities(&plans[1..]));
    let Answered { answer, to_solve } = tables.ask(&late);
    assert_eq!((answer.certainty, to_solve.len()), (Certainty::Exact, 0));
    assert_eq!(answer.aim, "the win, at 65,000 against 69,000");
}

#[test]
fn no_quick_table_is_awaited_before_a_solve_that_takes_an_instant() {
    let rules = short_game("farkle_penalty = 0");
    let to_solve = TableList::within(u64::MAX).ask(&question(&rules, &[0, 600], "115234")).to_solve;
    assert_eq!(identities(&to_solve), [Plan::new(&rules, 2).unwrap().identity()]);
}

#[test]
fn two_players_past_the_memory_limit_await_only_the_quick_table() {
    let rules = Rules::from_toml("extends = \"standard\"\ntarget = 3000").unwrap();
    let (quick, asked) = (Plan::quick(&rules, 2).unwrap(), question(&rules, &[0, 600], "115234"));
    let mut tables = TableList::within(quick.memory_bytes());
    assert_eq!(identities(&tables.ask(&asked).to_solve), [quick.identity()]);
    tables.add(&quick);
    let Answered { answer, to_solve } = tables.ask(&asked);
    assert_eq!((answer.certainty, to_solve.len()), (Certainty::Estimated, 0));
}

#[test]
fn a_provisional_answer_in_a_game_knows_the_turn_so_far() {
    let (tables, dice) = (TableList::within(u64::MAX), |text: &str| text.parse().unwrap());
    let ask = |game: &Match| tables.ask(&game.position().into());

    let rolls = [("66521", "66"), ("521", "5")];
    let moves = rolls.map(|(roll, keep)| [Move::Roll(dice(roll)), Move::Keep(dice(keep))]);
    let moves = moves.into_iter().flatten().chain([Move::Roll(dice("66"))]);
    let par = ask(&game(&Rules::preset("par").unwrap(), moves));
    assert_eq!((par.answer.certainty, par.to_solve.len()), (Certainty::Provisional, 1));
    assert_eq!(par.answer.alternatives[0].button, "Finish on 29");

    let moves = [Move::Roll(dice("555234")), Move::Bank(dice("555"))];
    let offer = ask(&game(&Rules::preset("high-stakes").unwrap(), moves)).answer;
    let taken = offer.alternatives.iter().find(|choice| choice.action == "take");
    assert_eq!(taken.unwrap().line, "take");
    assert!(taken.unwrap().wording.contains("three dice"));
}

#[test]
fn past_the_memory_limit_a_game_is_estimated_or_refused_with_the_reason() {
    let rules = short_game("farkle_penalty = 0");
    let for_two = Plan::new(&rules, 2).unwrap();
    let three = question(&rules, &[0, 500, 600], "115234");

    let mut tables = TableList::within(for_two.memory_bytes());
    assert_eq!(identities(&tables.ask(&three).to_solve), [for_two.identity()]);
    tables.add(&for_two);
    assert_eq!(tables.ask(&three).answer.certainty, Certainty::Estimated);
    let way =
        WayToExact::of(&AdvisorSource::new(&rules, Exactness::IfShort), &tables, &three.position);
    assert!(matches!(way, Some(WayToExact::TooLarge(why)) if why.contains("for 3 players")));

    let two = question(&rules, &[0, 500], "115234");
    let refusal = LiveAdvisor::new(&rules, Exactness::IfShort, TableList::within(1000))
        .advise(two)
        .err()
        .unwrap();
    assert!(refusal.to_string().ends_with("the limit here is 1 KB"), "{refusal}");
}

#[test]
fn a_weak_opponent_plays_without_a_table() {
    for (opponent, has_moved) in [("optimal", false), ("keep-all:300", true), ("card", true)] {
        let rules = short_game("");
        let sides = vec![Side::program("Rival").unwrap(), Side::person("Ann").unwrap()];
        let game = Match::new(&rules, sides).unwrap().with_seed(0);
        let game = game.with_opponent(opponent.parse().unwrap()).unwrap();
        let tables = TableList { tables: Vec::new(), limit: u64::MAX };
        let coach = LiveAdvisor::new(&rules, Exactness::IfShort, tables);
        let (session, _) = Session::open(game, coach, Medium::Screen);
        assert_eq!(session.game().mover() == 1, has_moved, "{opponent}");
    }
}
