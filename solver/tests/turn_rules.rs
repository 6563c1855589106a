//! Limits on banking and rolling, and jokers that score alone.

#[allow(dead_code)]
mod common;

use std::collections::{BTreeMap, BTreeSet};

use common::rules;
use setaside_solver::{
    Action, Advisor, Bot, Contestant, Control, Dice, Event, Move, Plan, Position, Rules, Score,
    Setup, Simulation, Strategy,
};

fn chances(advisor: &Advisor, position: &Position) -> Vec<f64> {
    position.outcome().unwrap_or_else(|| {
        let odds = advisor.odds(position).unwrap();
        odds.chances().unwrap().iter().map(|chance| chance.number()).collect()
    })
}

/// Each seat's chance if the mover plays this turn as advised, over every roll, and the advice is
/// right about what follows. Also adds the positions that can follow to `next`.
fn played_out(
    advisor: &Advisor,
    start: &Position,
    next: &mut BTreeMap<String, Position>,
) -> Vec<f64> {
    let (mut going, mut ended) = (vec![(start.clone(), 1.0)], BTreeMap::new());
    while !going.is_empty() {
        let mut later = BTreeMap::new();
        for (position, chance) in going {
            let moves = match position.stage().dice_to_roll() {
                Some(dice) if position.roll_dice(|_| 0).is_some() => rolls(dice),
                _ => vec![(advisor.choose(&position, position.stage().roll()).unwrap(), 1.0)],
            };
            for (made, share) in moves {
                let mut after = position.clone();
                let events = after.play(made).unwrap();
                let is_over = events.contains(&Event::TurnEnded);
                let all = if is_over { &mut ended } else { &mut later };
                let key = format!("{:?} {:?} {:?}", after.setup(), after.stage(), after.outcome());
                all.entry(key).or_insert((after, 0.0)).1 += chance * share;
            }
        }
        going = later.into_values().collect();
    }
    let mut sums = vec![0.0; start.players()];
    for (key, (after, chance)) in ended {
        let mut shares = chances(advisor, &after);
        shares.rotate_right(1);
        sums.iter_mut().zip(shares).for_each(|(sum, share)| *sum += chance * share);
        next.extend(after.outcome().is_none().then_some((key, after)));
    }
    sums
}

/// Every ascending list of so many numbers from 1 to `faces`, with the orders that it can come in.
fn lists(dice: usize, faces: u8) -> BTreeMap<Vec<u8>, f64> {
    (0..dice).fold(BTreeMap::from([(Vec::new(), 1.0)]), |shorter, _| {
        let mut lists = BTreeMap::new();
        for ((list, ways), face) in shorter.iter().flat_map(|it| (1..=faces).map(move |f| (it, f)))
        {
            let mut list = [&list[..], &[face]].concat();
            list.sort_unstable();
            *lists.entry(list).or_default() += ways;
        }
        lists
    })
}

fn rolls(dice: usize) -> Vec<(Move, f64)> {
    let roll = |(faces, ways)| {
        (Move::Roll(Dice::from_faces(faces).unwrap()), ways / 6f64.powi(dice as i32))
    };
    lists(dice, 6).into_iter().map(roll).collect()
}

/// A last roll forces banks that miss the lead, and their offers change the others' chances.
#[test]
fn a_last_round_with_forced_offers_goes_as_its_odds_say() {
    let mut random = fastrand::Rng::with_seed(1);
    for keys in [
        "most_rolls = 2; high_stakes = 'bonus'; high_stakes_bonus = 300",
        "most_rolls = 2; high_stakes = 'piggyback'",
        "most_rolls = 1; high_stakes = 'piggyback'; high_stakes_optional = false; tie = 'first'",
        "most_rolls = 3; high_stakes = 'bonus'; high_stakes_bonus = 100; farkle_penalty = 200",
    ] {
        let small = "dice = 5; three_of_a_kind = 300; target = 1000; last_round = true";
        let rules = rules("core", &format!("{small}; {keys}")).unwrap();
        let advisor = Advisor::new(&rules);
        for scores in [&[0, 700, 1200][..], &[100, 500, 850, 1100]] {
            let setup = Setup::new().scores(scores.iter().copied().map(Score::new));
            let mut position = setup.check(&rules).ok();
            assert!(position.is_some());
            while let Some(start) = position {
                let mut next = BTreeMap::new();
                let (said, found) =
                    (chances(&advisor, &start), played_out(&advisor, &start, &mut next));
                let is_near = said.iter().zip(&found).all(|(a, b)| (a - b).abs() < 1e-9);
                assert!(is_near, "{keys}: {said:?} for {found:?} at {:?}", start.setup());
                position = random.choice(next.into_values());
            }
        }
    }
}

const LIMITS: [&str; 7] = [
    "most_rolls = 1",
    "most_rolls = 2; high_stakes = 'bonus'; high_stakes_bonus = 300",
    "most_rolls = 2; high_stakes = 'piggyback'",
    "most_rolls = 3; min_bank = 200; barred = [[600, 1000]]",
    "bank_within = 2; add_on = true",
    "barred = [[300, 500], [700, 1000]]; combinations = { 22 = 50, 1234 = 500 }",
    "high_stakes = 'bonus'; high_stakes_on_board = true",
];

fn short_game(keys: &str) -> Rules {
    rules("boxed", &format!("target = 1000; opening = 300; {keys}")).unwrap()
}

#[test]
fn any_number_of_players_get_advice_to_the_end_of_a_game() {
    for keys in LIMITS {
        let rules = short_game(keys);
        let table = Plan::new(&rules, 2).unwrap().solve(&Control::new()).unwrap();
        let advisor = Advisor::estimating(&rules, Some(table));
        for players in [2, 3, 4] {
            let games = Simulation::new(&rules, &vec![Strategy::Optimal; players]).unwrap();
            let results = games.games(4).run(&advisor, &Control::new()).unwrap();
            assert_eq!(results.stalled(), 0, "{keys}");
        }
        let shown = chances(&advisor, &Position::start(&rules, 8).unwrap());
        let is_likely = shown.iter().all(|chance| (0.03..0.3).contains(chance));
        assert!(is_likely && (shown.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{keys}: {shown:?}");
    }
}

#[test]
fn a_card_names_only_legal_moves() {
    for keys in LIMITS {
        let rules = short_game(keys);
        let bots = [Strategy::Card, Strategy::SimpleCard].map(|card| {
            let advisor = Advisor::new(&rules);
            Contestant::bot(move |position: &Position, _: Option<Dice>| {
                let made = advisor.play_as(card, position)?;
                assert!(position.legal_moves().contains(&made), "{keys}: {made} at {position:?}");
                Ok(made)
            })
        });
        let games = Simulation::with_bots(&rules, bots).unwrap().games(200);
        assert_eq!(
            games.run(&Advisor::new(&rules), &Control::new()).unwrap().stalled(),
            0,
            "{keys}"
        );
    }
}

/// The solver skips totals that so few rolls cannot come to, and a limit that no turn does.
#[test]
fn tables_hold_under_any_limit_on_rolls() {
    for keys in [
        "most_rolls = 4; target = 2500",
        "most_rolls = 7; target = 1500; hot_dice = 'must'; barred = [[900, 1500]]",
        "most_rolls = 4; target = 800; farkle_penalty = 200; floor = -200; welfare = 'excess'",
        "most_rolls = 100; target = 200; hot_dice = 'must'",
    ] {
        let plan = Plan::new(&rules("boxed", keys).unwrap(), 2).unwrap();
        let verdict = plan.solve(&Control::new()).unwrap().verify(&Control::new()).unwrap();
        assert!(verdict.holds(), "{keys}: {verdict:?}");
    }
}

const JOKER: u8 = 7;

/// What `dice` score as one combination under `kcd`, with any face for each joker.
fn combination(dice: &[u8], needs_real_die: bool) -> Option<i32> {
    let real = Vec::from_iter(dice.iter().copied().filter(|&die| die != JOKER));
    if real.len() < dice.len() && (dice.len() < 3 || needs_real_die && real.is_empty()) {
        return None;
    }
    let points = |stand_ins: Vec<u8>| {
        let mut faces = [&real[..], &stand_ins].concat();
        faces.sort_unstable();
        match faces[..] {
            [1] | [5] => Some(if faces[0] == 1 { 100 } else { 50 }),
            [1, 2, 3, 4, 5] => Some(500),
            [2, 3, 4, 5, 6] => Some(750),
            [1, 2, 3, 4, 5, 6] => Some(1500),
            [1, _, .., 1] => Some(1000 << (faces.len() - 3)),
            [low, _, .., high] if low == high => Some((100 * i32::from(low)) << (faces.len() - 3)),
            _ => None,
        }
    };
    lists(dice.len() - real.len(), 6).into_keys().filter_map(points).max()
}

/// Every way to take at least one of the dice: those taken, and the rest.
fn splits(dice: &[u8]) -> BTreeSet<[Vec<u8>; 2]> {
    let part = |mask: usize, bit| {
        (0..dice.len()).filter(|die| mask >> die & 1 == bit).map(|die| dice[die]).collect()
    };
    (1..1 << dice.len()).map(|mask| [part(mask, 1), part(mask, 0)]).collect()
}

#[test]
fn jokers_score_as_trying_every_face_and_split_does() {
    for is_alone in [false, true] {
        let mut best = BTreeMap::from([(Vec::new(), 0)]);
        for keep in (1..=6).flat_map(|dice| lists(dice, JOKER).into_keys()) {
            let scored = splits(&keep)
                .into_iter()
                .filter_map(|[part, rest]| Some(best.get(&rest)? + combination(&part, !is_alone)?));
            best.extend(scored.max().map(|points| (keep, points)));
        }
        let by_jokers = Vec::from_iter((0..=6).map(|jokers| {
            let dice =
                [vec!["ordinary"; 6 - jokers], vec!["devils-head"; jokers]].concat().join(",");
            rules("kcd", &format!("first_dice = '{dice}'; jokers_alone = {is_alone}")).unwrap()
        }));
        for roll in lists(6, JOKER).into_keys() {
            let rules = &by_jokers[roll.iter().filter(|&&face| face == JOKER).count()];
            let dice = Dice::from_slots(roll.iter().copied()).unwrap();
            let position = Setup::new().check(rules).unwrap();
            let advice = Advisor::new(rules).keep(&position, dice).unwrap();
            let rolling = advice.choices().iter().filter(|choice| choice.action() == Action::Roll);
            let found = rolling.map(|it| (Vec::from_iter(it.keep().faces()), it.points().get()));
            let found = BTreeMap::from_iter(found);
            let keeps = splits(&roll).into_iter();
            let expected = keeps.filter_map(|[keep, _]| Some((keep.clone(), *best.get(&keep)?)));
            assert_eq!(found, BTreeMap::from_iter(expected), "{dice}, alone: {is_alone}");
        }
    }
}
