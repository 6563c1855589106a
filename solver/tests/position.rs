//! Positions under random rules of both games: their moves, their setups, and whole games.

use std::collections::HashSet;

use fastrand::Rng;
use setaside_solver::{
    Advisor, Badge, Contestant, Control, Dice, Error, Event, Fact, Move, Plan, Position, Rules,
    Score, Setup, Simulation, Spend, Stage, Strategy,
};

const FARKLE_KEYS: &[&str] = &[
    "dice = 5",
    "opening = 0",
    "min_bank = 300",
    "farkle_penalty = 200\nfloor = -200",
    "hot_dice = 'must'",
    "last_round = false",
    "tie = 'first'",
    "high_stakes = 'bonus'\nhigh_stakes_bonus = 200",
    "high_stakes = 'piggyback'",
    "high_stakes_optional = false",
    "welfare = 'excess'",
    "welfare = 'exact'",
    "must_keep = 'all'",
    "add_on = true",
    "wins_outright = ['666']",
    "spoils = ['222']",
    "roll_after_set = true",
    "pits = [[200, 500]]",
    "equal_turns = true",
    "exact_finish = 'farkle'",
    "ending = 'rounds'\nrounds = 2",
    "nothing = 300",
    "combinations = { 22 = 50, 1234 = 300 }",
    "barred = [[550, 700]]",
    "bank_within = 3",
    "most_rolls = 2",
    "high_stakes_on_board = true",
    "jokers_alone = true",
    "first_dice = '2xdevils-head,3xodd'",
];

/// A short game: of Par, at a tavern with badges, or of Farkle under some house rules.
fn random_rules(random: &mut Rng) -> Rules {
    let pick = |random: &mut Rng, all: &[&'static str]| all[random.usize(..all.len())];
    let text = match random.u8(..8) {
        0 => pick(
            random,
            &[
                "extends = 'par'\nrounds = 2",
                "extends = 'par-race'\ntarget = 4\nfloor = -4",
                "extends = 'par-chips'\nchips = 3",
                "extends = 'par'\nrounds = 2\npar = 25\nhits = 'chain'\nwinner = 'lowest'",
                "extends = 'par-chips'\nchips = 3\ndice = 6",
                "extends = 'thirty'\nlives = 9",
                "extends = 'thirty'\nlives = 5\nhits = 'chain'\nvictim = 'previous'",
                "extends = 'midnight'",
                "extends = 'midnight'\nneeds = '11'\nending = 'target'\nfloor = 0",
                "extends = 'threes'\nrounds = 2",
            ],
        )
        .to_owned(),
        1..4 => {
            let dice = pick(random, &["ordinary", "6xodd", "devils-head,5xodd", "odd,2xpie,3xodd"]);
            let with_uses = Vec::from_iter(Badge::all().iter().filter(|badge| badge.uses() > 0));
            let (first, second) =
                (random.choice(with_uses).unwrap(), random.choice(Badge::all()).unwrap());
            format!(
                "extends = 'kcd'\ntarget = 600\nfirst_dice = '{dice}'\nfirst_badge = '{first}'\nsecond_badge = '{second}'"
            )
        }
        _ => {
            let keys = FARKLE_KEYS.iter().copied().filter(|_| random.u8(..5) == 0);
            format!("extends = 'boxed'\ntarget = 700\n{}", Vec::from_iter(keys).join("\n"))
        }
    };
    Rules::from_toml(&text).unwrap_or_else(|_| random_rules(random))
}

/// Moves that a caller could try, of every kind, with dice as the position has them.
fn candidates(position: &Position, random: &mut Rng) -> Vec<Move> {
    let in_slots = position.kit().is_some();
    let dice = |faces: Vec<u8>| match in_slots {
        true => Dice::from_slots(faces).unwrap(),
        false => Dice::from_faces(faces.into_iter().filter(|&face| face > 0)).unwrap(),
    };
    let roll = position.stage().roll().unwrap_or_default();
    let faces = roll.slots().map_or_else(|| roll.faces().collect(), Vec::from);
    let parts = (0..1 << faces.len())
        .map(|mask| dice((0..faces.len()).map(|at| faces[at] * (mask >> at & 1)).collect()));
    let spends = [Spend::Keep, Spend::Bank, Spend::Reroll, Spend::Turn];
    let mut moves = vec![Move::Take, Move::Fresh, Move::Farkle, Move::Win, Move::Skip];
    moves.extend([Spend::Again, Spend::Unseen].map(Move::Spend));
    moves.push(Move::Total { points: position.rules().step(), dice_left: None });
    moves.push(Move::Correct { side: 0, score: Score::new(0) });
    moves.push(Move::Leave { side: 0, member: None });
    for part in parts {
        moves.extend([Move::Keep(part), Move::Bank(part)]);
        moves.extend(spends.map(|spend| Move::Spend(spend(part))));
    }
    // With a kit, other rolls can be other spellings of a legal one.
    let rolls = (1..=6).map(|count| dice((0..count).map(|_| random.u8(1..=6)).collect()));
    moves.extend(rolls.filter(|_| !in_slots).map(Move::Roll));
    moves
}

fn check_moves(position: &Position, random: &mut Rng) -> Vec<Move> {
    let (legal, setup) = (position.legal_moves(), position.setup());
    let context = |made: Move| format!("{made} in {position:?} under {:?}", position.rules());
    assert_eq!(HashSet::<String>::from_iter(legal.iter().map(Move::to_string)).len(), legal.len());
    assert_eq!(legal.is_empty(), position.outcome().is_some(), "{position:?}");
    let some = legal.iter().step_by(legal.len() / 200 + 1).copied();
    for made in some.chain(candidates(position, random)) {
        let mut next = position.clone();
        let played = next.play(made);
        assert_eq!(played.is_ok(), legal.contains(&made), "{played:?}: {}", context(made));
        assert!(played.is_ok() || next.setup() == setup, "{}", context(made));
    }
    legal
}

#[test]
fn the_listed_moves_play_and_no_others_and_a_setup_gives_the_position_back() {
    let (mut random, mut kinds) = (Rng::with_seed(19), HashSet::new());
    for _ in 0..400 {
        let rules = random_rules(&mut random);
        let players = random.usize(1..=rules.most_players().min(4));
        let mut position = Position::start(&rules, players).unwrap();
        for _ in 0..60 {
            let legal = check_moves(&position, &mut random);
            if legal.is_empty() {
                assert!((position.outcome().unwrap().iter().sum::<f64>() - 1.0).abs() < 1e-12);
                break;
            }
            let mut again = position
                .setup()
                .check(&rules)
                .unwrap_or_else(|why| panic!("{why}: {position:?} {rules:?}"));
            assert_eq!((again.setup(), again.legal_moves()), (position.setup(), legal.clone()));

            let roll = position.roll_dice(|below| random.u64(..below));
            if let (Some(roll), Stage::Roll(_)) = (roll, position.stage()) {
                check_moves(&position.with_roll(roll).unwrap(), &mut random);
            }
            let made = roll.map_or_else(|| legal[random.usize(..legal.len())], Move::Roll);
            assert!(legal.contains(&made), "{made} in {position:?}");
            let read = again.read_move(&made.to_string()).unwrap().unwrap();
            assert_eq!(position.play(made).unwrap(), again.play(read).unwrap());
            assert_eq!((position.setup(), position.outcome()), (again.setup(), again.outcome()));
            kinds.insert(made.to_string().replace(|letter: char| !letter.is_lowercase(), ""));
        }
    }
    let mut kinds = Vec::from_iter(kinds);
    kinds.sort();
    assert_eq!(
        kinds.join(" "),
        "badgeagain badgebank badgekeep badgereroll badgeturn bank farkle fresh keep roll take"
    );
}

/// The first player's share and the turns of a game between two who follow `strategy`.
fn whole_game(rules: &Rules, advisor: &Advisor, strategy: Strategy, random: &mut Rng) -> [f64; 2] {
    let (mut position, mut turns) = (Position::start(rules, 2).unwrap(), 0);
    while position.outcome().is_none() && turns < 200 {
        let made =
            position.roll_dice(|below| random.u64(..below)).map(Move::Roll).unwrap_or_else(|| {
                let (advice, legal) = (advisor.advise(&position).unwrap(), position.legal_moves());
                assert!(advice.choices().iter().all(|choice| legal.contains(&choice.into())));
                assert!(
                    legal.iter().all(|&made| position.choice_of(&advice, made).is_some()),
                    "{position:?}"
                );
                advisor.play_as(strategy, &position).unwrap()
            });
        turns += usize::from(position.play(made).unwrap().contains(&Event::TurnEnded));
    }
    [position.outcome().map_or(0.5, |shares| shares[turns % 2]), turns as f64]
}

#[test]
fn whole_games_agree_with_the_simulator() {
    const GAMES: usize = 300;
    let (mut random, control) = (Rng::with_seed(20), Control::new());
    // Drawn first, so that a change to play does not change the rules that are tried.
    let all = Vec::from_iter((0..24).map(|_| random_rules(&mut random)));
    let by_rule =
        all.iter().enumerate().map(|(at, rules)| match rules.has_farkles() && at % 2 == 0 {
            true => (rules, Strategy::BankAt(Score::new(350))),
            false => (rules, Strategy::Points),
        });
    for (rules, strategy) in all.iter().map(|rules| (rules, Strategy::Optimal)).chain(by_rule) {
        let advisor = Advisor::with_table(Plan::new(rules, 2).unwrap().solve(&control).unwrap());
        let games = Simulation::new(rules, &[strategy; 2]).unwrap();
        let simulated =
            games.games(10 * GAMES as u64).max_turns(200).run(&advisor, &control).unwrap();
        let played =
            Vec::from_iter((0..GAMES).map(|_| whole_game(rules, &advisor, strategy, &mut random)));
        let stalled = simulated.stalled() as f64 / simulated.games() as f64;
        let turns = stalled * 200.0 + (1.0 - stalled) * simulated.mean_turns().unwrap_or(0.0);
        for (at, expected) in [simulated.by_seat()[0].share(), turns].into_iter().enumerate() {
            let mean = |of: &dyn Fn(f64) -> f64| {
                played.iter().map(|game| of(game[at])).sum::<f64>() / GAMES as f64
            };
            // One more game, a unit away, stands for those too rare to be in the sample.
            let variance = mean(&|number| (number - expected).powi(2)) + 1.0 / GAMES as f64;
            let error = (variance / GAMES as f64).sqrt();
            assert!(
                mean(&|number| number - expected).abs() <= 4.0 * error,
                "{at}: {expected} for {strategy} under {rules:?}"
            );
        }
    }
}

#[test]
fn a_bot_reads_the_offer_that_it_is_asked_about() {
    let rules =
        Rules::from_toml("extends = 'core'\ntarget = 2000\nhigh_stakes = 'piggyback'").unwrap();
    let bot = Contestant::bot(|position: &Position, roll: Option<Dice>| match position.stage() {
        Stage::Offer { dice, points, .. } => {
            Err(Error::Position(format!("{dice} for {points}, {roll:?}")))
        }
        _ => Ok(position.legal_moves()[1]),
    });
    let games = Simulation::with_bots(&rules, [bot.clone(), bot]).unwrap().games(2);
    let seen = games.run(&Advisor::new(&rules), &Control::new()).unwrap_err().to_string();
    let (dice, points) = seen.strip_suffix(", None").unwrap().split_once(" for ").unwrap();
    assert!((1..6).contains(&dice.parse::<u8>().unwrap()) && points.parse::<u16>().unwrap() >= 50);
}

#[test]
fn a_fact_that_must_be_wrong_is_asked_for() {
    let boxed = Rules::preset("boxed").unwrap();
    let short = Setup { roll: "125".parse().ok(), ..Setup::new() };
    assert_eq!(short.missing(&boxed), Some(Fact::TurnTotal));
    assert!(short.turn_total(Score::new(0)).check(&boxed).is_ok());
    let fresh = Setup::new().check(&boxed).unwrap();
    assert!(Advisor::new(&boxed).keep(&fresh, "125".parse().unwrap()).is_err());

    let tavern = Rules::from_toml("extends = 'kcd'\nsecond_badge = 'gold-headstart'").unwrap();
    let at = |scores: [i32; 2], seat| {
        Setup::new().scores(scores.map(Score::new)).seat(seat).missing(&tavern)
    };
    assert_eq!([at([0, 750], 1), at([750, 800], 2)], [Some(Fact::Scores); 2]);
    assert_eq!([at([0, 800], 1), at([800, 0], 2)], [None; 2]);
}

#[test]
fn a_finished_sum_of_par_is_scored() {
    let setup = Setup::new().scores([5, 3].map(Score::new)).turns_left(10);
    let mut position =
        setup.kept("1111".parse().unwrap()).check(&Rules::preset("par").unwrap()).unwrap();
    for made in [Move::Roll, Move::Bank] {
        position.play(made("2".parse().unwrap())).unwrap();
    }
    assert_eq!(
        (position.scores(), position.setup().turns_left),
        ([3, -13].map(Score::new).into(), Some(9))
    );
}

#[test]
fn an_offer_is_not_lost_on_the_way_to_a_roll() {
    let rules = |keys| Rules::from_toml(&format!("high_stakes = 'bonus'\n{keys}")).unwrap();
    let offered = Setup::new().offer(3, None).turn_total(Score::new(0));
    let takes = |rules: &Rules, roll: &str| {
        offered.check(rules).unwrap().with_roll(roll.parse().unwrap()).is_ok()
    };
    assert!(!takes(&rules(""), "125") && takes(&rules(""), "115234"));
    assert!(!takes(&rules("high_stakes_optional = false"), "115234"));
}

#[test]
fn a_mover_corrected_to_the_target_in_a_last_round_reads_back() {
    let rules = Rules::from_toml("target = 1000").unwrap();
    let mut position = Setup::new().scores([500, 1000].map(Score::new)).check(&rules).unwrap();
    position.enter(Move::Correct { side: 0, score: Score::new(1000) }).unwrap();
    assert_eq!(position.setup().check(&rules).unwrap().setup(), position.setup());
}
