//! Quick tables beside exact ones: how much sooner they come, and how well they play and judge.
//!
//! Words after `--` pick the games whose rules contain one of them.

use std::{env, num::NonZeroUsize, time::Instant};

use setaside_benches::measure::compare;
use setaside_solver::{Advisor, Badge, Control, Error, Plan, Position, Rules};

const DEALS: u64 = 100;

const GAMES: [(&str, &str); 17] = [
    ("standard", ""),
    ("zilch", ""),
    ("facebook", ""),
    ("high-stakes", ""),
    ("welfare", ""),
    ("standard", "add_on = true"),
    ("standard", "equal_turns = true"),
    ("standard", "pits = [[3000, 4000]]"),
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

fn main() -> Result<(), Error> {
    let words = Vec::from_iter(env::args().skip(1).filter(|word| !word.starts_with("--")));
    let badges = Badge::all().iter().map(|badge| ("kcd", format!("first_badge = '{badge}'")));
    let control = Control::new().threads(NonZeroUsize::MIN);
    for (preset, keys) in
        GAMES.map(|(preset, keys)| (preset, keys.into())).into_iter().chain(badges)
    {
        let name = format!("{preset} {keys}");
        if !words.is_empty() && !words.iter().any(|word| name.contains(word)) {
            continue;
        }
        let text = format!("extends = '{preset}'\n{}", keys.replace("; ", "\n"));
        let timed = |plan: fn(&Rules) -> Result<Plan, Error>| {
            // Rules remember some work, so each solve has its own.
            let (plan, start) = (plan(&Rules::from_toml(&text)?)?, Instant::now());
            Ok::<_, Error>((plan.solve(&control)?, start.elapsed().as_secs_f64()))
        };
        let ((quick, soon), (exact, late)) =
            (timed(Plan::quick)?, timed(|rules| Plan::new(rules, 2))?);
        let start = Position::start(exact.plan().rules(), 2)?;
        let found =
            compare(&start, &Advisor::with_table(quick), &Advisor::with_table(exact), DEALS)?;
        println!(
            "{soon:.3} s against {late:.2} s, {:.0} times; loss {:.3}, mean error {:.2}, worst {:.1}: {name}",
            late / soon,
            found.loss,
            found.error.mean,
            found.worst_error
        );
    }
    Ok(())
}
