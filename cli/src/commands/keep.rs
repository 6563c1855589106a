//! `setaside keep`: what to set aside from a roll, and whether to bank.

use clap::ArgAction;
use setaside_solver::{Dice, Score, Setup};

use super::Options;
use crate::failure::Failure;
use crate::numbers;
use crate::output;
use crate::question::QuestionArgs;

const EXAMPLES: &str = "\
Examples:
  setaside keep 1 1 5 2 3 4
  setaside keep 125 --turn 900 --scores 9000,9900 --rules boxed
  setaside keep 115234 --scores 4200,6100 --why
  setaside keep 115234 --scores 4200,6100,3500,5000
  setaside keep 115234 --scores 1200,2100,500 --rules kcd --exact
  setaside keep 5523 --turn 200 --scores -500,1200 --farkles 2,0 --on-board yes,yes
  setaside keep 11523 --turn 400 --scores 4200,6100 --rules high-stakes
  setaside keep 125 --turn 900 --scores 9500,8000 --rules welfare
  setaside keep 436 --turn 400 --kept 444 --rules kcd --set add_on=true
  setaside keep 1.4.J5 --turn 200 --rules kcd --dice weighted,3xpie,devils-head
  setaside keep 6 5 2 --kept 66 --rules par
  setaside keep 65521 --scores -3,4 --turns-left 2 --rules par
  setaside keep 543 --kept 66 --scores 12,30,18 --rules par-chips
  setaside keep 665421 --scores 12,30 --rules thirty
  setaside keep 6652 --kept 16 --scores 0,22 --turns-left 1 --rules midnight
  setaside keep 33126 --rules threes";

/// Say what to keep from a roll, and whether to bank
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "setaside keep <DICE>... [OPTIONS]")]
pub struct Args {
    /// The roll just made: 115234, 1 1 5 2 3 4 or 1,1,5,2,3,4. With --dice, slot by slot: 1.4.J5
    #[arg(required_unless_present = "kept")]
    dice: Vec<String>,
    /// Farkle: points set aside this turn before this roll, with those of a taken offer. A roll of fewer dice than a full hand needs it
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    turn: Option<Score>,
    /// Par and its kin: dice set aside this turn before this roll. With add_on: the open set [default: none]
    #[arg(long, value_name = "DICE", num_args = 1.., action = ArgAction::Set)]
    kept: Vec<String>,
    /// With most_rolls: the rolls that are allowed after this one. A --turn above 0 needs it
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = numbers::count(0..=u32::MAX))]
    rolls_left: Option<u32>,
    /// The badge has changed this roll already, so it cannot be used on it again
    #[arg(long)]
    badge_used: bool,
    /// List every choice, not only the best few
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    question: QuestionArgs,
}

impl Args {
    /// The roll, and the turn before it.
    fn turn(&self) -> Result<(String, Setup), Failure> {
        // `--kept` takes every word after it, so that `652 --kept 6 6` is not read as a roll of
        // four dice. Where no roll came first, as in `--kept 66 652`, the roll is among them.
        let (kept, roll) = match self.kept.split_at_checked(1) {
            Some(([kept], roll)) if self.dice.is_empty() && !is_clear_split(kept, roll) => {
                return Err(Failure::Input(format!(
                    "`--kept {}` does not show where the roll begins: put the roll first, \
                     as in `keep 652 --kept 66`",
                    self.kept.join(" ")
                )));
            }
            Some(words) if self.dice.is_empty() => words,
            _ => (&self.kept[..], &self.dice[..]),
        };
        let kept = (!kept.is_empty()).then(|| dice(kept)).transpose();
        let kept = kept.map_err(|failure| failure.within("--kept"))?;
        Ok((
            roll.join(" "),
            Setup {
                kept,
                turn_total: self.turn,
                rolls_left: self.rolls_left,
                is_badge_used: self.badge_used,
                ..Setup::new()
            },
        ))
    }
}

/// Whether these words can only mean the dice kept and then the roll: `66 652` or `66 6 5 2`.
fn is_clear_split(kept: &str, roll: &[String]) -> bool {
    let is_one_die = |word: &str| word.matches(|digit: char| digit.is_ascii_digit()).count() == 1;
    let is_whole = !is_one_die(kept) && !kept.ends_with(',');
    roll.len() < 2 || is_whole && roll.iter().all(|word| is_one_die(word))
}

fn dice(words: &[String]) -> Result<Dice, Failure> {
    Ok(words.join(" ").parse()?)
}

pub fn run(args: &Args, options: &Options) -> Result<(), Failure> {
    let (roll, turn) = args.turn()?;
    args.question.answer(turn, Some(&roll), output::listing(args.all), options)
}
