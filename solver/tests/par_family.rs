//! Par's house rules and its kin.

use std::{
    cell::RefCell,
    collections::{BTreeSet, HashMap},
};

use setaside_solver::{
    Advisor, AdvisorSource, Control, Error, Exactness, Move, Plan, Position, Rules, Score, Setup,
    Table, Tables,
};

fn rules(preset: &str, keys: &str) -> Result<Rules, Error> {
    Rules::from_toml(&format!("extends = '{preset}'\n{}", keys.replace(';', "\n")))
}

/// By the dice rolled: the chance of each set of keeps, as the dice kept and their sum.
type Rolls = Vec<Vec<(f64, BTreeSet<(usize, usize)>)>>;

fn rolls() -> Rolls {
    let of = |dice: u32| {
        let mut ways = std::collections::BTreeMap::new();
        for code in 0..6usize.pow(dice) {
            let mut faces = Vec::from_iter((0..dice).map(|die| code / 6usize.pow(die) % 6 + 1));
            faces.sort();
            *ways.entry(faces).or_insert(0.0) += 6f64.powi(-(dice as i32));
        }
        let keeps = |faces: &[usize]| {
            let sum = |mask: usize| (0..faces.len()).map(|at| faces[at] * (mask >> at & 1)).sum();
            (1usize..1 << dice).map(|mask| (mask.count_ones() as usize, sum(mask))).collect()
        };
        ways.into_iter().map(|(faces, chance)| (chance, keeps(&faces))).collect()
    };
    (0..=6).map(of).collect()
}

/// The mean of `after` over the hits of a run that has made `hits`. Three put anyone out.
fn run(hits: usize, after: &dyn Fn(usize) -> f64) -> f64 {
    if hits >= 3 {
        return after(hits);
    }
    let dice = 6 - hits as i32;
    let of = |mask: u32| {
        let more = mask.count_ones() as i32;
        let value = if more == 0 { after(hits) } else { run(hits + more as usize, after) };
        value * 5f64.powi(dice - more) / 6f64.powi(dice)
    };
    (0..1 << dice).map(of).sum()
}

/// Everyone's chances for three at Thirty with three lives, by plain value iteration.
fn iterate(victims: [usize; 2]) -> HashMap<[usize; 3], [f64; 3]> {
    let mut boards = Vec::from_iter((0..64).map(|code| [code / 16, code / 4 % 4, code % 4]));
    boards.sort_by_key(|lives| lives.iter().sum::<usize>());
    let mut values =
        HashMap::<_, _>::from_iter(boards.iter().map(|&lives| (lives, [1.0 / 3.0; 3])));
    let rolls = rolls();
    let levels = boards.chunk_by(|a, b| a.iter().sum::<usize>() == b.iter().sum());
    for &lives in levels.flat_map(|level| level.iter().cycle().take(24 * level.len())) {
        let after = |loser: usize, loss: usize, seat: usize| {
            let mut next = lives;
            next[loser] = next[loser].saturating_sub(loss);
            next.rotate_left(1);
            values[&next][(seat + 2) % 3]
        };
        let chances = if lives.iter().filter(|&&own| own > 0).count() < 2 {
            lives.map(|own| f64::from(own > 0))
        } else if lives[0] == 0 {
            [0, 1, 2].map(|seat| after(0, 0, seat))
        } else {
            let victim = victims.into_iter().find(|&seat| lives[seat] > 0).unwrap();
            let finish = |sum: usize, seat| match sum {
                ..=30 => after(0, 30 - sum, seat),
                _ => run(0, &|hits| after(victim, hits * (sum - 30), seat)),
            };
            let ends: [_; 37] = std::array::from_fn(|sum| [0, 1, 2].map(|seat| finish(sum, seat)));
            let mut turn = [ends; 7];
            for left in 1..=6 {
                for sum in 6 - left..=6 * (6 - left) {
                    let mut mean = [0.0; 3];
                    for (chance, keeps) in &rolls[left] {
                        let all = keeps.iter().map(|(kept, more)| turn[left - kept][sum + more]);
                        let best = all.max_by(|a, b| a[0].total_cmp(&b[0])).unwrap();
                        (0..3).for_each(|seat| mean[seat] += chance * best[seat]);
                    }
                    turn[left][sum] = mean;
                }
            }
            turn[6][0]
        };
        values.insert(lives, chances);
    }
    values
}

#[test]
fn three_with_lives_agree_with_value_iteration_for_either_victim() {
    for (victim, order) in [("next", [1, 2]), ("previous", [2, 1])] {
        let rules = rules("thirty", &format!("lives = 3; victim = '{victim}'")).unwrap();
        let table = Plan::new(&rules, 3).unwrap().solve(&Control::new()).unwrap();
        let advisor = Advisor::with_table(table);
        for (lives, expected) in iterate(order) {
            if lives[0] > 0 && lives[1] + lives[2] > 0 {
                let setup = Setup::new().scores(lives.map(|own| Score::new(own as i32)));
                let advice = advisor.odds(&setup.check(&rules).unwrap()).unwrap();
                for (found, expected) in advice.chances().unwrap().iter().zip(expected) {
                    assert!(
                        (found.number() - expected).abs() < 1e-9,
                        "{victim} {lives:?}: {found:?}, {expected}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_head_start_in_lives_is_the_game_that_starts_with_more() {
    let chances = |keys, scores: &[i32]| {
        let setup = Setup::new().scores(scores.iter().copied().map(Score::new));
        let position = setup.check(&rules("thirty", keys).unwrap()).unwrap();
        let table = position.plan().unwrap().unwrap().solve(&Control::new()).unwrap();
        assert!(table.verify(&Control::new()).unwrap().holds());
        Advisor::with_table(table).odds(&position).unwrap().chances().unwrap()[0].number()
    };
    for scores in [&[35, 30][..], &[2, 0, 31], &[4, 3]] {
        assert!((chances("lives = 3", scores) - chances("lives = 35", scores)).abs() < 1e-12);
    }
}

#[test]
fn a_run_of_hits_goes_on_as_the_rules_say() {
    for (keys, rolls, lives) in [
        ("hits = 'once'", &["221345"][..], [26, 30, 30]),
        ("hits = 'chain'", &["222213", "22"], [18, 30, 30]),
        ("victim = 'previous'", &["222213", "22", "213456", "13456"], [30, 16, 30]),
    ] {
        let mut position = Position::start(&rules("thirty", keys).unwrap(), 3).unwrap();
        let dice = "666662".parse().unwrap();
        let hits = rolls.iter().map(|roll| Move::Roll(roll.parse().unwrap()));
        for made in [Move::Roll(dice), Move::Bank(dice)].into_iter().chain(hits) {
            position.play(made).unwrap();
        }
        assert_eq!(position.scores(), lives.map(Score::new), "{keys}");
    }
}

#[test]
fn keys_that_contradict_each_other_are_refused() {
    for (preset, keys, cause) in [
        ("par", "hits = 'refill'", "needs lives"),
        ("thirty", "turn = 'sum'", "lives or chips"),
        ("midnight", "ending = 'chips'", "lives or chips"),
        ("threes", "ending = 'target'", "by rounds"),
        ("midnight", "winner = 'lowest'", "`needs`"),
        ("midnight", "needs = '123456'", "leaves none"),
        ("midnight", "needs = '17'", "faces from 1 to 6"),
        ("threes", "faces = 101", "0 to 100"),
        ("thirty", "par = 24", "30 to 36"),
    ] {
        let why = rules(preset, keys).unwrap_err().to_string();
        assert!(why.contains(cause), "{keys}: {why}");
    }
}

#[test]
fn a_race_that_would_not_end_is_still_advised_for_points() {
    let rules = rules("par-race", "par = 30").unwrap();
    let start = Position::start(&rules, 3).unwrap();
    assert!(Advisor::new(&rules).odds(&start.for_points()).is_ok());
    let estimate = Advisor::estimating(&rules, None).odds(&start).map(drop);
    for refused in [Plan::new(&rules, 2).map(drop), estimate] {
        assert!(refused.unwrap_err().to_string().contains("out of reach"));
    }
}

#[test]
fn a_large_game_for_lives_becomes_exact_as_they_fall() {
    let [thirty, few] = ["", "lives = 3"].map(|keys| rules("thirty", keys).unwrap());
    let plan = |lives: &[i32]| {
        let position = Setup::new().scores(lives.iter().copied().map(Score::new)).check(&thirty);
        position.unwrap().plan().unwrap().unwrap()
    };
    assert_eq!(plan(&[3, 0, 1, 2, 3]).identity(), Plan::new(&few, 4).unwrap().identity());
    assert!(plan(&[9, 4, 7, 2]).is_short() && !plan(&[29, 4, 7, 2]).is_short());
    assert_eq!(plan(&[3, 2]).identity(), Plan::new(&thirty, 2).unwrap().identity());
}

/// Has no table, and notes the lives of each that is looked for.
#[derive(Default)]
struct Sought(RefCell<Vec<Score>>);

impl Tables for Sought {
    fn cached(&self, plan: &Plan) -> Result<Option<Table>, Error> {
        self.0.borrow_mut().extend(plan.pot());
        Ok(None)
    }

    fn solve(&self, _: &Plan) -> Result<Option<Table>, Error> {
        Ok(None)
    }
}

#[test]
fn the_whole_games_table_is_looked_for_before_one_for_few_lives() {
    let (rules, tables) = (rules("thirty", "").unwrap(), Sought::default());
    let position = Setup::new().scores([9, 4, 7, 2].map(Score::new)).check(&rules).unwrap();
    AdvisorSource::new(&rules, Exactness::IfShort).query(&tables, &position, |_| Ok(())).unwrap();
    assert_eq!(tables.0.into_inner(), [30, 10].map(Score::new));
}
