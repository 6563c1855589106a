//! The seconds that `keep` takes from Rust, on positions that `speed.py` writes to standard input.

use std::error::Error;
use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::Instant;

use setaside_solver::{Advisor, Control, Plan, Rules, Score, Setup};

fn main() -> Result<(), Box<dyn Error>> {
    let positions: Vec<(String, i32, [i32; 2])> = serde_json::from_reader(std::io::stdin().lock())?;
    let rules = Rules::preset("boxed")?;
    let table = Plan::new(&rules, 2)?.solve(&Control::new())?;
    let advisor = Advisor::with_table(table).control(Control::new().threads(NonZeroUsize::MIN));
    let mut least = f64::INFINITY;
    for _ in 0..15 {
        let start = Instant::now();
        for (roll, turn, scores) in &positions {
            let setup = Setup::new().scores(scores.map(Score::new)).turn_total(Score::new(*turn));
            black_box(advisor.keep(&setup.check(&rules)?, roll.parse()?)?);
        }
        least = least.min(start.elapsed().as_secs_f64());
    }
    println!("{least}");
    Ok(())
}
