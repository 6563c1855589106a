//! Quick tables beside exact ones: how much sooner they come, and how well they play and judge.
//!
//! Words after `--` pick the games whose line, such as `3 at kcd`, contains one of them.

use std::{env, num::NonZeroUsize, time::Instant};

use setaside_benches::measure::compare;
use setaside_solver::{Advisor, Badge, Control, Error, Plan, Position, Rules};

const DEALS: u64 = 100;

const GAMES: [(&str, &str); 22] = [
    ("standard", ""),
    ("zilch", ""),
    ("facebook", ""),
    ("high-stakes", ""),
    ("welfare", ""),
    ("standard", "add_on = true"),
    ("standard", "equal_turns = true"),
    ("standard", "pits = [[3000, 4000]]"),
    ("boxed", "barred = [[9050, 10000]]"),
    ("boxed", "barred = [[2000, 2500], [6000, 7000]]"),
    ("boxed", "bank_within = 2"),
    ("boxed", "most_rolls = 3"),
    ("boxed", "combinations = { 1234 = 500, 22 = 50 }"),
    ("standard", "exact_finish = 'lose_turn'"),
    ("standard", "ending = 'rounds'"),
    ("boxed", "high_stakes = 'piggyback'"),
    ("boxed", "welfare = 'exact'"),
    ("boxed", "singles = [100, 0, 0, 0, 10, 0]"),
    ("kcd", "target = 6000; first_dice = 'weighted,5xpie'; second_dice = '6xarankas'"),
    ("kcd", "target = 8000; first_dice = '3xweighted,3xodd'; second_dice = '2xdevils-head,4xpie'"),
    ("kcd", "target = 4000; first_dice = '3xodd,3xpie'; first_badge = 'gold-fortune'"),
    (
        "kcd",
        "target = 8000; first_dice = '2xodd,2xpie,2xordinary'; second_dice = '2xodd,2xpie,2xordinary'; \
         first_badge = 'gold-doppelganger'; second_badge = 'gold-warlord'",
    ),
];

const GAMES_FOR_THREE: [(&str, &str); 5] = [
    ("kcd", ""),
    ("core", ""),
    ("boxed", ""),
    ("greed", ""),
    ("standard", "target = 1500; floor = 0"),
];

fn main() -> Result<(), Error> {
    let words = Vec::from_iter(env::args().skip(1).filter(|word| !word.starts_with("--")));
    let badges = Badge::all().iter().map(|badge| ("kcd", format!("first_badge = '{badge}'")));
    let control = Control::new().threads(NonZeroUsize::MIN);
    let for_two = GAMES.map(|(preset, keys)| (preset, keys.into())).into_iter().chain(badges);
    let for_three = GAMES_FOR_THREE.map(|(preset, keys)| ((preset, keys.into()), 3));
    for ((preset, keys), players) in for_two.map(|game| (game, 2)).chain(for_three) {
        let name = format!("{players} at {preset} {keys}");
        if !words.is_empty() && !words.iter().any(|word| name.contains(word)) {
            continue;
        }
        let text = format!("extends = '{preset}'\n{}", keys.replace("; ", "\n"));
        let timed = |plan: fn(&Rules, usize) -> Result<Plan, Error>| {
            // Rules remember some work, so each solve has its own.
            let (plan, start) = (plan(&Rules::from_toml(&text)?, players)?, Instant::now());
            Ok::<_, Error>((plan.solve(&control)?, start.elapsed().as_secs_f64()))
        };
        let ((quick, soon), (exact, late)) = (timed(Plan::quick)?, timed(Plan::new)?);
        println!("{name}: {soon:.3} s against {late:.2} s, {:.0} times", late / soon);
        let start = Position::start(exact.plan().rules(), players)?;
        let exact = Advisor::with_table(exact);
        let report = |kind, advisor| {
            let found = compare(&start, &advisor, &exact, DEALS)?;
            let (loss, error, worst) = (found.loss, found.error.mean, found.worst_error);
            println!("  {kind}: loss {loss:.3}, mean error {error:.2}, worst {worst:.1}");
            Ok::<_, Error>(())
        };
        report("quick table", Advisor::with_table(quick))?;
        if players > 2 {
            let for_two = Plan::new(start.rules(), 2)?.solve(&control)?;
            report("estimate", Advisor::estimating(start.rules(), Some(for_two)))?;
        }
    }
    Ok(())
}
