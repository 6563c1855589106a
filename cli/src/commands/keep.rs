//! `setaside keep`: what to set aside from a roll, and whether to bank.

use setaside_solver::{Action, Advice, Choice, Dice, Objective, Score};

use super::Options;
use crate::advice_json::AdviceJson;
use crate::failure::Failure;
use crate::output;
use crate::question::QuestionArgs;
use crate::words::{self, Align};

const EXAMPLES: &str = "\
Examples:
  setaside keep 1 1 5 2 3 4
  setaside keep 125 --turn 900 --scores 9000,9900 --rules boxed
  setaside keep 5523 --turn 200 --scores -500,1200 --farkles 2,0 --on-board yes,yes";

const CHOICES_SHOWN: usize = 6;

/// Values are exact to this, so a smaller difference is a tie.
const TIE: f64 = 1e-9;

/// Say what to keep from a roll, and whether to bank
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The roll just made: 115234, 1 1 5 2 3 4 or 1,1,5,2,3,4
    #[arg(required = true)]
    dice: Vec<String>,
    /// Points set aside this turn before this roll
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true)]
    turn: Score,
    /// List every choice, not only the best few
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    question: QuestionArgs,
}

pub fn run(args: &Args, options: &Options) -> Result<(), Failure> {
    let roll: Dice = args.dice.join(" ").parse()?;
    let question = args.question.check(args.turn)?;
    question.position.check_roll(roll)?;
    let advice = question.ask(options, |advisor| advisor.keep(&question.position, roll))?;
    if options.json {
        return output::json(&AdviceJson::new(&advice, question.rules_name()));
    }
    let answer = match advice.best() {
        Some(best) => {
            let shown = if args.all { usize::MAX } else { CHOICES_SHOWN };
            format!("{}\n\n{}", headline(&advice, best, roll), ranking(&advice, best, shown))
        }
        None => farkle(roll, args.turn),
    };
    output::text(&format!("{answer}\n{}", question.assumptions()))
}

fn farkle(roll: Dice, turn_total: Score) -> String {
    let loss = match turn_total.get() {
        0 => "the turn is over".to_owned(),
        _ => format!("this turn's {} points are lost", words::score(turn_total)),
    };
    format!("Farkle: nothing in {} scores, and {loss}.\n", spaced(roll))
}

fn headline(advice: &Advice, best: &Choice, roll: Dice) -> String {
    let kept = kept(best.keep(), roll);
    let aside = match passed_over(advice, best.keep(), roll) {
        dice if !dice.is_empty() => format!(", not {dice},"),
        _ if kept.contains(" and ") => ",".to_owned(),
        _ => String::new(),
    };
    let then = match best.action() {
        Action::Bank => format!("bank {}", words::score(best.turn_total())),
        _ if best.is_hot_dice() => format!("roll all {} again", words::count(best.dice_left())),
        _ => format!("roll {}", words::dice(best.dice_left())),
    };
    let value = best.value().number();
    let worth = match (advice.objective(), best.action()) {
        (Objective::Win, _) => format!(": {} to win", words::percent(value, 1)),
        (_, Action::Bank) => String::new(),
        _ => format!(": worth {value:.1} points on average"),
    };
    format!("Keep {kept}{aside} and {then}{worth}.")
}

/// The dice to pick up, as in `both 1s and one 5`.
fn kept(keep: Dice, roll: Dice) -> String {
    if keep.len() == roll.len() && keep.len() > 2 {
        return format!("all {}", words::dice(keep.len()));
    }
    let groups = (1..=6).filter_map(|face| match (showing(keep, face), showing(roll, face)) {
        (0, _) => None,
        (1, 1) => Some(format!("the {face}")),
        (1, _) => Some(format!("one {face}")),
        (2, 2) => Some(format!("both {face}s")),
        (count, _) => Some(format!("{} {face}s", words::count(count))),
    });
    words::list(groups, "and")
}

/// The faces that could score but are better left, as in `the 1 or the 2s`.
fn passed_over(advice: &Advice, keep: Dice, roll: Dice) -> String {
    let could_keep = |face| advice.choices().iter().any(|choice| showing(choice.keep(), face) > 0);
    let faces = (1..=6).filter(|&face| showing(keep, face) == 0 && could_keep(face));
    words::list(
        faces.map(|face| format!("the {face}{}", if showing(roll, face) > 1 { "s" } else { "" })),
        "or",
    )
}

fn showing(dice: Dice, face: u8) -> usize {
    dice.faces().filter(|&shown| shown == face).count()
}

fn spaced(dice: Dice) -> String {
    dice.faces().map(|face| face.to_string()).collect::<Vec<_>>().join(" ")
}

fn ranking(advice: &Advice, best: &Choice, shown: usize) -> String {
    let for_the_win = advice.objective() == Objective::Win;
    let worth = if for_the_win { "to win" } else { "worth" };
    let mut rows =
        vec![["keep", "turn total", "then", worth, "costs", "farkle risk"].map(String::from)];
    // The best way to roll on is always shown, since a player who is told to bank will ask.
    let best_roll = advice.choices().iter().position(|choice| choice.action() == Action::Roll);
    for (rank, choice) in advice.choices().iter().enumerate() {
        if rank < shown || Some(rank) == best_roll {
            let cost = (rank > 0).then(|| best.value().number() - choice.value().number());
            rows.push(row(choice, cost, for_the_win));
        }
    }
    let aligns = [Align::Left, Align::Right, Align::Left, Align::Right, Align::Right, Align::Right];
    let mut text = words::columns(aligns, &rows);
    let hidden = advice.choices().len() + 1 - rows.len();
    if hidden > 0 {
        text += &format!("and {hidden} more (--all lists them)\n");
    }
    if advice.choices().iter().all(|choice| choice.action() != Action::Bank) {
        text += "\nThe rules do not let you bank on this roll.";
    }
    text
}

fn row(choice: &Choice, cost: Option<f64>, for_the_win: bool) -> [String; 6] {
    let rolls = choice.action() == Action::Roll;
    let value = choice.value().number();
    [
        spaced(choice.keep()),
        words::score(choice.turn_total()),
        if rolls {
            format!("roll {}", words::count(choice.dice_left()))
        } else {
            choice.action().to_string()
        },
        if for_the_win { words::percent(value, 1) } else { format!("{value:.1}") },
        match cost {
            None => "best".to_owned(),
            Some(cost) if cost < TIE => "same".to_owned(),
            Some(cost) if for_the_win => words::percent(cost, 2),
            Some(cost) if cost < 0.1 => "<0.1".to_owned(),
            Some(cost) => format!("{cost:.1}"),
        },
        choice
            .farkle_risk()
            .filter(|_| rolls)
            .map(|risk| words::percent(risk, 1))
            .unwrap_or_default(),
    ]
}
