//! `setaside odds`: what a turn that is about to start is worth.

use setaside_solver::{Action, Advice, Choice, Game, Objective, Score, Setup, Value};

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
  setaside odds --scores 4200,6100,3500,5000
  setaside odds --scores 1200,2100,500 --rules kcd --estimate
  setaside odds --rules zilch --farkles 2
  setaside odds --scores 4200,6100 --rules high-stakes --offer 2
  setaside odds --scores 4200,6100 --rules boxed --set high_stakes=piggyback --offer 3:650
  setaside odds --rules par --scores -3,4 --turns-left 6
  setaside odds --rules par-chips --scores 12,30,18";

/// Give everyone's chance, or the points to expect, as a turn starts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// High Stakes: how many dice the last player left you and, with piggyback, the points that they banked
    #[arg(long, value_name = "DICE[:POINTS]", value_parser = read_offer, allow_hyphen_values = true)]
    offer: Option<(usize, Option<Score>)>,
    #[command(flatten)]
    question: QuestionArgs,
}

fn read_offer(text: &str) -> Result<(usize, Option<Score>), String> {
    let (dice, points) =
        text.split_once(':').map_or((text, None), |(dice, points)| (dice, Some(points)));
    let dice = dice
        .trim()
        .parse()
        .map_err(|_| "give the number of dice, as in 2, or 2:650 with piggyback")?;
    let points = points.map(str::parse::<Score>).transpose().map_err(|cause| cause.to_string())?;
    Ok((dice, points))
}

pub fn run(args: &Args, options: &Options) -> Result<(), Failure> {
    let start = match args.offer {
        Some((dice, points)) => Setup::new().offer(dice, points),
        None => Setup::new(),
    };
    let question = args.question.check(start)?;
    let advice = question.ask(options, |advisor| advisor.odds(&question.position))?;
    if options.json {
        return output::json(&AdviceJson::new(&advice, &question));
    }
    let best =
        advice.best().ok_or_else(|| Failure::Other("this turn has no way to start".into()))?;
    let value = best.value().number();
    let headline = verdict(&advice, best).unwrap_or_else(|| match advice.objective() {
        Objective::Win => {
            format!("The player about to roll is {} to win.", words::chance(best.value()))
        }
        _ => {
            let decimals = if question.game() == Game::Par { 2 } else { 1 };
            format!("This turn is worth {value:.decimals$} points on average.")
        }
    });
    let mut answer = format!("{headline}\n");
    if let Some(chances) = advice.chances() {
        answer += &format!("\n{}", seats(&question, &advice, chances));
    }
    if let Some(chance) = best.par_chance() {
        let gap = if advice.chances().is_some() { "\n" } else { "" };
        let chance = words::percent(chance, 1);
        let play = if advice.is_exact() { "best" } else { "advised" };
        answer += &format!("{gap}With the {play} play, the turn makes par {chance} of the time.\n");
    }
    output::text(&format!("{answer}\n{}", question.assumptions(&advice)))
}

/// Whether to take the dice, where some are on offer.
fn verdict(advice: &Advice, best: &Choice) -> Option<String> {
    let choice = |action| advice.choices().iter().find(|choice| choice.action() == action);
    let take = choice(Action::Take)?;
    let offer = format!(
        "the {} and {} points",
        words::dice(take.dice_left()),
        words::score(take.turn_total())
    );
    let for_the_win = advice.objective() == Objective::Win;
    let number = |choice: &Choice| match choice.value() {
        chance if for_the_win => words::chance(chance),
        points => format!("{:.1}", points.number()),
    };
    let worth = match for_the_win {
        true => format!("{} to win", number(best)),
        false => format!("worth {} points on average", number(best)),
    };
    Some(match choice(Action::Fresh) {
        None => format!("You must take {offer}: {worth}."),
        Some(fresh) if best == take => {
            format!("Take {offer}: {worth}, against {} if you start fresh.", number(fresh))
        }
        Some(_) => format!("Start fresh: {worth}, against {} if you take {offer}.", number(take)),
    })
}

fn seats(question: &Question, advice: &Advice, chances: &[Value]) -> String {
    let chips = question.is_for_chips();
    let to_win = words::heading("to win", advice.is_exact());
    let mut rows =
        vec![["player", if chips { "chips" } else { "score" }, &to_win].map(String::from)];
    for ((player, score), chance) in words::SEATS.into_iter().zip(question.scores()).zip(chances) {
        let is_out = chips && score.get() == 0;
        let chance = if is_out { "out".to_owned() } else { words::percent(chance.number(), 1) };
        rows.push([player.to_owned(), words::score(*score), chance]);
    }
    words::columns([Align::Left, Align::Right, Align::Right], &rows)
}
