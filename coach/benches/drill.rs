//! How long a drill's next position takes, once the table is solved.

use std::time::Instant;

use setaside_coach::advising::LiveAdvisor;
use setaside_coach::drill::{Drill, Progress};
use setaside_coach::habits::Habit;
use setaside_coach::tables::{Exactness, Tables};
use setaside_solver::{Control, Error, Plan, Rules, Table};

const POSITIONS: usize = 50;

const GAMES: [&str; 6] = [
    "extends = 'standard'",
    "extends = 'boxed'",
    "extends = 'high-stakes'",
    "extends = 'par'",
    "extends = 'kcd'\nfirst_dice = '3xodd,3xpie'",
    "extends = 'kcd'\nfirst_dice = '3xodd,3xpie'\nfirst_badge = 'gold-fortune'",
];

/// Holds the first table that a page would have.
struct OneTable(Table);

impl Tables for OneTable {
    fn cached(&self, plan: &Plan) -> Result<Option<Table>, Error> {
        Ok((plan.identity() == self.0.plan().identity()).then(|| self.0.clone()))
    }

    fn solve(&self, _: &Plan) -> Result<Option<Table>, Error> {
        Ok(None)
    }
}

fn main() -> Result<(), Error> {
    let shows_habits = std::env::args().any(|word| word == "habits");
    for text in GAMES {
        let rules = Rules::from_toml(text)?;
        let plan = Plan::quick(&rules, 2).or_else(|_| Plan::new(&rules, 2))?;
        let tables = OneTable(plan.solve(&Control::new())?);
        let coach = LiveAdvisor::new(&rules, Exactness::IfShort, tables);
        let mut drill = Drill::new(&rules, coach, Progress::new(&rules, 1))?;
        println!("{}", text.replace('\n', "; "));
        let habits = Habit::under(&rules).filter(|_| shows_habits).map(Some);
        for habit in [None].into_iter().chain(habits) {
            drill.focus.habit = habit;
            let (mut times, mut found) = (Vec::new(), 0);
            for _ in 0..if habit.is_some() { POSITIONS / 10 } else { POSITIONS } {
                let start = Instant::now();
                drill.go_on()?;
                let view = drill.view()?;
                times.push(start.elapsed().as_secs_f64() * 1e3);
                let Some(first) = view.moves.first() else { break };
                found += 1;
                // The best answer, so that no position returns.
                let before = drill.progress.clone();
                let _ = drill.line(&first.line);
                let verdict = drill.view()?.verdict;
                drill.progress = before;
                verdict.iter().for_each(|it| drop(drill.line(&it.advice.alternatives[0].line)));
            }
            times.sort_by(f64::total_cmp);
            let (median, most) = (times[times.len() / 2], times[times.len() - 1]);
            let name = habit.map_or("any", Habit::key);
            println!(
                "  {name:<18}{found:>3} found, median {median:>6.1} ms, longest {most:>6.1} ms"
            );
        }
    }
    Ok(())
}
