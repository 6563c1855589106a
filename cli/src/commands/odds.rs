//! `setaside odds`: what a turn that is about to start is worth.

use setaside_solver::{Game, MAX_PLAYERS, Setup, Value};

use super::Options;
use crate::advice_json::AdviceJson;
use crate::failure::Failure;
use crate::output;
use crate::question::{Question, QuestionArgs};
use crate::words::{self, Align};

const EXAMPLES: &str = "\
Examples:
  setaside odds --scores 4200,6100
  setaside odds --scores 9500,10200 --rules boxed
  setaside odds --rules zilch --farkles 2
  setaside odds --rules par --scores -3,4 --turns-left 6
  setaside odds --rules par-chips --scores 12,30,18";

/// Give everyone's chance, or the points to expect, as a turn starts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    question: QuestionArgs,
}

pub fn run(args: &Args, options: &Options) -> Result<(), Failure> {
    let question = args.question.check(Setup::new())?;
    let advice = question.ask(options, |advisor| advisor.odds(&question.position))?;
    if options.json {
        return output::json(&AdviceJson::new(&advice, question.rules_name()));
    }
    let best =
        advice.best().ok_or_else(|| Failure::Other("this turn has no way to start".into()))?;
    let value = best.value().number();
    let mut answer = match advice.chances() {
        Some(chances) => format!(
            "The player about to roll is {} to win.\n\n{}",
            words::percent(value, 1),
            seats(&question, chances)
        ),
        None => {
            let decimals = if question.game() == Game::Par { 2 } else { 1 };
            format!("This turn is worth {value:.decimals$} points on average.\n")
        }
    };
    if let Some(chance) = best.par_chance() {
        let gap = if advice.chances().is_some() { "\n" } else { "" };
        let chance = words::percent(chance, 1);
        answer += &format!("{gap}With the best play, the turn makes par {chance} of the time.\n");
    }
    output::text(&format!("{answer}\n{}", question.assumptions()))
}

fn seats(question: &Question, chances: &[Value]) -> String {
    const SEATS: [&str; MAX_PLAYERS] =
        ["to roll", "next", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];
    let chips = question.is_for_chips();
    let mut rows =
        vec![["player", if chips { "chips" } else { "score" }, "to win"].map(String::from)];
    for ((player, score), chance) in SEATS.into_iter().zip(question.scores()).zip(chances) {
        let is_out = chips && score.get() == 0;
        let chance = if is_out { "out".to_owned() } else { words::percent(chance.number(), 1) };
        rows.push([player.to_owned(), words::score(*score), chance]);
    }
    words::columns([Align::Left, Align::Right, Align::Right], &rows)
}
