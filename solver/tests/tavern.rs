//! Loaded dice, jokers, badges, and the choice of the best six.

#[allow(dead_code)]
mod common;

use std::collections::{BTreeSet, HashSet};

use common::{rules, values};
use setaside_solver::{
    Action, Advisor, Badge, By, Chooser, Control, Dice, Die, Error, Kit, Match, Move, Plan, Rules,
    Score, Setup, Side, Stage, Table,
};

/// Dice, and after a space a badge.
fn kit(text: &str) -> Kit {
    let (dice, badge) = text.split_once(' ').map_or((text, None), |(a, b)| (a, Some(b)));
    let kit = Kit::default().with_dice(dice).unwrap();
    badge.into_iter().fold(kit, |kit, badge| kit.with_badge(badge).unwrap())
}

fn tavern(target: i32, first: &str, second: &str) -> Rules {
    let rules = rules("kcd", &format!("target = {target}")).unwrap();
    rules.with_kits(&kit(first), &kit(second)).unwrap()
}

fn solve(rules: &Rules) -> Table {
    Plan::new(rules, 2).unwrap().solve(&Control::new()).unwrap()
}

fn identity(first: &str, second: &str) -> Vec<u8> {
    Plan::new(&tavern(4000, first, second), 2).unwrap().identity()
}

#[test]
fn sets_of_dice_score_their_known_points_a_turn() {
    for (dice, known) in [
        ("6xordinary", 564.437620),
        ("devils-head", 654.217598),
        ("weighted,5xpie", 2531.987391),
        ("weighted,5xfavourable", 4894.970050),
        ("6xweighted", 17866.641844),
    ] {
        let rules = tavern(4000, dice, "ordinary");
        let advice = Advisor::new(&rules).odds(&Setup::new().check(&rules).unwrap()).unwrap();
        let points = advice.best().unwrap().value().number();
        assert!((points - known).abs() < 1e-6, "{dice}: {points}");
    }
}

#[test]
fn six_ordinary_dice_play_the_game_without_kits() {
    let plain = solve(&Rules::preset("kcd").unwrap());
    for dice in ["6xordinary", "hugos,molar,3/3/3/3/3/3"] {
        let table = solve(&tavern(4000, dice, "ordinary"));
        assert_eq!(table.plan().identity(), plain.plan().identity(), "{dice}");
        assert_eq!(values(&table), values(&plain), "{dice}");
        assert_eq!(table.start_chances().unwrap(), plain.start_chances().unwrap(), "{dice}");
    }
}

#[test]
fn a_table_goes_by_what_the_dice_mean() {
    for (one, other) in [
        ("weighted,2xpie,odd", "pie,ordinary,odd,pie,weighted"),
        ("ci,fer,lu", "3xlu"),
        ("weighted", "20/2/2/2/2/2"),
        ("devils-head", "J1/1/1/1/1/1"),
        ("devils-head", "balatros"),
    ] {
        assert_eq!(identity(one, "even"), identity(other, "even"), "{other}");
        assert_eq!(identity("even", one), identity("even", other), "{other}");
    }
    let mut seen = HashSet::new();
    for kit in [
        "ordinary",
        "weighted",
        "2xweighted",
        "devils-head",
        "tengris",
        "2/1/1/1/1/1",
        "1/J1/1/1/1/1",
        "ordinary priest",
        "ordinary emperor",
        "ordinary tin-warlord",
        "ordinary gold-warlord",
    ] {
        assert!(seen.insert(identity(kit, "even")), "{kit}");
    }
}

#[test]
fn choosing_equals_trying_every_set() {
    let mut random = fastrand::Rng::with_seed(15);
    for size in [2, 3, 3, 4, 4, 7] {
        let mut draw = || Die::all()[random.usize(..Die::all().len())].clone();
        let (theirs, kinds) = (draw(), [(); 4].map(|()| draw()));
        // A large bag has few kinds, so that it has few sets.
        let kinds = &kinds[..if size > 6 { 2 } else { 4 }];
        let bag = Vec::from_iter(kinds.iter().cycle().take(size).cloned());
        let rules = |dice: &str| tavern(600, dice, theirs.name());
        let chance = |dice: &str| solve(&rules(dice)).start_chances().unwrap()[0];

        let sets = (0..1_u32 << size).filter(|mask| mask.count_ones() <= 6).map(|mask| {
            let taken = (0..size).filter(|die| mask >> die & 1 == 1);
            let mut names = Vec::from_iter(taken.map(|die| bag[die].name()));
            names.resize(6, "ordinary");
            names.sort_unstable();
            names.join(",")
        });
        let mut sets = Vec::from_iter(BTreeSet::from_iter(sets));
        let mut games = HashSet::new();
        sets.retain(|dice| games.insert(Plan::new(&rules(dice), 2).unwrap().identity()));
        let mut chances = Vec::from_iter(sets.iter().map(|dice| chance(dice)));
        chances.sort_by(|a, b| b.total_cmp(a));

        let chooser = Chooser::new(&rules("ordinary"), bag.clone()).listed(1000);
        let all = chooser.clone().trying_all().run(&Control::new()).unwrap();
        assert_eq!([all.solved, all.possible], [sets.len() as u64; 2], "{sets:?}");
        assert_eq!(all.best.len(), sets.len());
        for (rated, expected) in all.best.iter().zip(&chances) {
            let dice = Die::list_text(rated.kit.dice());
            assert!((rated.chance - expected).abs() < 1e-9, "{dice} of {sets:?}");
            assert!((rated.chance - chance(&dice)).abs() < 1e-9, "{dice}");
        }
        let quick = chooser.listed(1).run(&Control::new()).unwrap();
        assert!((quick.best[0].chance - chances[0]).abs() < 1e-9, "{sets:?}");
    }
}

#[test]
fn choosing_weighs_each_badge_with_each_set() {
    let badges = ["priest", "emperor", "gold-headstart", "silver-warlord", "silver-defence"];
    let rules = |own: &str| tavern(600, own, "even silver-transmutation");
    let kits = badges.iter().flat_map(|badge| {
        ["ordinary", "odd", "unlucky", "odd,unlucky"].map(|dice| format!("{dice} {badge}"))
    });
    let chances = kits.map(|kit| solve(&rules(&kit)).start_chances().unwrap()[0]);
    let best = chances.max_by(f64::total_cmp).unwrap();
    let chooser = Chooser::new(&rules("ordinary"), Die::list("odd,unlucky").unwrap());
    let found = chooser.badges(badges.map(|name| name.parse().unwrap())).run(&Control::new());
    assert!((found.unwrap().best[0].chance - best).abs() < 1e-9);
}

fn summary(game: &Match) -> String {
    let sides = [0, 1].map(|side| (game.kit(side), game.standing(side)));
    let turn = (game.position(), game.stage());
    let moves = Vec::from_iter(game.moves());
    format!("{:?}", (sides, turn, game.scores(), game.result(), moves))
}

#[test]
fn a_record_holds_the_dice_the_badges_and_their_uses() {
    let mut random = fastrand::Rng::with_seed(16);
    let has_uses = |badge: &&Badge| badge.uses() > 0 && badge.name().starts_with("gold");
    for badge in Badge::all().iter().filter(has_uses) {
        let first = format!("5x2/3/3/3/1/3,devils-head {badge}:1");
        let rules = tavern(300, &first, "6xeven tin-warlord");
        let advisor = Advisor::with_table(solve(&rules));
        let mut spent = 0;
        for _ in 0..200 {
            let sides = ["Henry", "Hans"].map(|name| Side::person(name).unwrap());
            let mut game = Match::new(&rules, sides.into()).unwrap();
            let mut record = game.to_record();
            while game.stage() != Stage::Over {
                let made = if let Stage::Choose(roll) = game.stage() {
                    let advice = advisor.keep(game.position(), roll).unwrap();
                    Move::from(&advice.choices()[random.usize(..advice.choices().len())])
                } else {
                    Move::Roll(game.position().roll_dice(|below| random.u64(..below)).unwrap())
                };
                spent += usize::from(matches!(made, Move::Spend(_)) && game.mover() == 0);
                let moves = game.moves().len();
                game.apply(made, By::Person)
                    .unwrap_or_else(|why| panic!("{made:?}: {why}\n{record}"));
                record += &game.record_from(moves);
                let read =
                    Match::from_record(&record).unwrap_or_else(|why| panic!("{why}\n{record}"));
                assert_eq!(summary(&read), summary(&game), "{record}");
                assert_eq!(read.to_record(), game.to_record());
            }
            if spent >= 3 {
                break;
            }
        }
        assert!(spent >= 3, "{badge} was used {spent} times");
    }
}

#[test]
fn a_sure_win_is_banked_however_safe_rolling_on_is() {
    let rules = tavern(1500, "weighted,5xpie gold-resurrection", "ordinary");
    let position = Setup::new().scores([0, 0].map(Score::new)).check(&rules).unwrap();
    let advisor = Advisor::with_table(solve(&rules));
    let advice = advisor.keep(&position, Dice::in_slots("111111").unwrap()).unwrap();
    let best = advice.best().unwrap();
    assert_eq!((best.action(), best.turn_total().get()), (Action::Bank, 8000));
}

#[test]
fn choosing_counts_only_the_uses_that_are_left() {
    let rules = tavern(500, "odd gold-doppelganger:1", "ordinary");
    let found = Chooser::new(&rules, Die::list("odd").unwrap()).run(&Control::new()).unwrap();
    let position = Setup::new().scores([0, 0].map(Score::new)).check(&rules).unwrap();
    let odds = Advisor::with_table(solve(&rules)).odds(&position).unwrap();
    assert_eq!(found.best[0].kit, rules.kits().unwrap()[0]);
    assert!((found.best[0].chance - odds.best().unwrap().value().number()).abs() < 1e-9);
}

#[test]
fn dice_are_counted_as_people_write_them() {
    for list in ["2 Pie", "2 x pie", "2×Pie die", "pie, pie"] {
        assert_eq!(Die::list_text(&Die::list(list).unwrap()), "2xpie");
    }
}

#[test]
fn choosing_keeps_to_the_memory_budget() {
    let chooser = Chooser::new(&tavern(500, "ordinary", "ordinary"), Die::list("odd").unwrap());
    assert!(matches!(chooser.run(&Control::new().memory_budget(1000)), Err(Error::TooLarge(_))));
}

#[test]
fn whoever_stays_for_a_rematch_keeps_their_own_kit() {
    let sides = ["Ann", "Bob"].map(|name| Side::person(name).unwrap());
    let mut game = Match::new(&tavern(500, "pie emperor", "odd"), sides.into()).unwrap();
    game.apply(Move::Leave { side: 0, member: None }, By::Person).unwrap();
    assert_eq!(game.rematch().unwrap().kit(0), Some(&kit("odd")));
}

#[test]
fn par_takes_dice_in_slots_as_any_others_and_no_joker() {
    let rules = Rules::preset("par").unwrap();
    let mut game = Match::new(&rules, vec![Side::person("Ann").unwrap()]).unwrap();
    let [joker, roll] = ["J1234", "65666"].map(|text| Dice::in_slots(text).unwrap());
    assert!(game.apply(Move::Roll(joker), By::Person).is_err());
    assert!(Setup::new().kept(Dice::in_slots("J").unwrap()).check(&rules).is_err());
    let (advisor, position) = (Advisor::new(&rules), Setup::new().check(&rules).unwrap());
    assert_eq!(advisor.keep(&position, roll).unwrap().best().unwrap().action(), Action::Bank);
    game.apply(Move::Roll(roll), By::Person).unwrap();
    game.apply(Move::Keep(roll.unordered()), By::Person).unwrap();
    assert!(matches!(game.stage(), Stage::Hit { dice: 5, number: 5, .. }));
}

#[test]
fn names_are_read_as_the_game_gives_them() {
    for (title, name) in [
        ("Gold Emperor's Badge", "emperor"),
        ("Carpenter’s Badge of Advantage", "carpenter"),
        ("Priest's Badge of Advantage", "priest"),
        ("Tin Doppelgänger's Badge", "tin-doppelganger"),
        ("Silver Badge of Head Start", "silver-headstart"),
        ("Gold Badge of Defense", "gold-defence"),
        ("Silver Swap-Out Badge", "silver-swap"),
        ("Gold Wedding Badge", "gold-fortune"),
        ("Warlord's badge gold", "gold-warlord"),
    ] {
        assert_eq!(title.parse::<Badge>().unwrap().name(), name);
    }
    assert!(Badge::all().iter().all(|badge| badge.name().parse::<Badge>().unwrap() == *badge));
    assert!(
        ["Tin Emperor's Badge", "Badge of Fortune"]
            .iter()
            .all(|name| name.parse::<Badge>().is_err())
    );
    for die in Die::all() {
        assert_eq!(die.name().parse::<Die>().unwrap(), *die);
        let by_title = die.title().to_uppercase().parse::<Die>().unwrap();
        assert!(by_title == *die || die.name().starts_with("kcd1-"), "{die}");
    }
    assert_eq!(
        Die::list_text(&Die::list("2 Weighted dice, Favorable Die").unwrap()),
        "2xweighted,favourable"
    );
}

#[test]
fn a_set_that_cannot_be_solved_is_left_out_and_named() {
    for bag in ["6x0/0/1/0/0/0", "6x0/0/1/0/0/0,odd"] {
        let chooser = Chooser::new(&tavern(500, "ordinary", "ordinary"), Die::list(bag).unwrap());
        let found = chooser.run(&Control::new()).unwrap();
        assert!(found.left_out.iter().any(|(kit, _)| kit.has_one_kind()), "{found:?}");
        assert_eq!(found.solved + found.left_out.len() as u64, found.possible);
        assert!(found.solved >= 3 && !found.can_try_all);
    }
}

#[test]
fn trying_all_is_offered_only_within_its_limit() {
    let rules = tavern(300, "ordinary", "ordinary");
    let chooser = Chooser::new(&rules, Die::all()[..16].to_vec());
    let found = chooser.run(&Control::new()).unwrap();
    assert!(found.solved < found.possible && !found.can_try_all);
    assert!(chooser.trying_all().run(&Control::new()).is_err());
}
