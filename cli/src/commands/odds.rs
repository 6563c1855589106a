//! `setaside odds`: what a turn that is about to start is worth.

use setaside_coach::words::Listing;
use setaside_solver::{Score, Setup};

use super::Options;
use crate::failure::Failure;
use crate::question::QuestionArgs;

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
    let turn = args.offer.map_or(Setup::new(), |(dice, points)| Setup::new().offer(dice, points));
    args.question.answer(turn, None, Listing::All, options)
}
