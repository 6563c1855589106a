//! `setaside odds`: what a turn that is about to start is worth.

use setaside_solver::{Score, Value};

use super::Options;
use crate::advice_json::AdviceJson;
use crate::failure::Failure;
use crate::output;
use crate::question::QuestionArgs;
use crate::words::{self, Align};

const EXAMPLES: &str = "\
Examples:
  setaside odds --scores 4200,6100
  setaside odds --scores 9500,10200 --rules boxed
  setaside odds --rules zilch --farkles 2";

/// Give everyone's chance, or the points to expect, as a turn starts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    question: QuestionArgs,
}

pub fn run(args: &Args, options: &Options) -> Result<(), Failure> {
    let question = args.question.check(Score::new(0))?;
    let advice = question.ask(options, |advisor| advisor.odds(&question.position))?;
    if options.json {
        return output::json(&AdviceJson::new(&advice, question.rules_name()));
    }
    let best =
        advice.best().ok_or_else(|| Failure::Other("this turn has no way to start".into()))?;
    let value = best.value().number();
    let answer = match advice.chances() {
        Some(chances) => format!(
            "The player about to roll is {} to win.\n\n{}",
            words::percent(value, 1),
            seats(question.scores(), chances)
        ),
        None => format!("This turn is worth {value:.1} points on average.\n"),
    };
    output::text(&format!("{answer}\n{}", question.assumptions()))
}

fn seats(scores: &[Score], chances: &[Value]) -> String {
    let mut rows = vec![["player", "score", "to win"].map(String::from)];
    for (seat, (score, chance)) in scores.iter().zip(chances).enumerate() {
        let player = if seat == 0 { "to roll" } else { "next" };
        rows.push([player.to_owned(), words::score(*score), words::percent(chance.number(), 1)]);
    }
    words::columns([Align::Left, Align::Right, Align::Right], &rows)
}
