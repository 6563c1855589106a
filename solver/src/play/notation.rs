//! Moves as they are typed at the table and written in a record.

use super::side;
use crate::{Error, Match, Move, Score, position::refuse};

/// A line's first word in lower case, and the rest.
pub(super) fn split_word(line: &str) -> (String, &str) {
    let line = line.trim();
    let (word, rest) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
    (word.to_lowercase(), rest.trim())
}

impl Match {
    /// Reads a move, in any letter case: `115234` or `roll 115234`, `keep 11`, `bank 115`, `take`,
    /// `fresh`, `+450` (with the dice left, `+450 2`), `farkle`, `score Bob 4200` or `leave Bob`.
    ///
    /// # Errors
    /// The line is none of these. Whether the move is legal is for [`Match::apply`] to say.
    pub fn parse_move(&self, line: &str) -> Result<Move, Error> {
        let line = line.trim();
        if line.starts_with(|first: char| first.is_ascii_digit()) {
            return Ok(Move::Roll(line.parse()?));
        }
        let (word, rest) = split_word(line);
        Ok(match (word.as_str(), rest) {
            ("roll", dice) => Move::Roll(dice.parse()?),
            ("keep", dice) => Move::Keep(dice.parse()?),
            ("bank", dice) => Move::Bank(dice.parse()?),
            ("take", "") => Move::Take,
            ("fresh", "") => Move::Fresh,
            ("farkle", "") => Move::Farkle,
            ("score", rest) => {
                let Some((name, score)) = rest.rsplit_once(char::is_whitespace) else {
                    return refuse("expected a name and a score, as in `score Bob 4200`");
                };
                Move::Correct { side: side::find(&self.sides, name)?.0, score: points(score)? }
            }
            ("leave", name) => {
                let (side, member) = side::find(&self.sides, name)?;
                Move::Leave { side, member }
            }
            (total, "") if total.starts_with(['+', '-']) => {
                Move::Total { points: points(total)?, dice_left: None }
            }
            (total, left) if total.starts_with(['+', '-']) => match left.parse() {
                Ok(left) => Move::Total { points: points(total)?, dice_left: Some(left) },
                Err(_) => {
                    return refuse("expected a result like `+450`, or `+450 2` with the dice left");
                }
            },
            _ => {
                let line: String = line.chars().take(40).collect();
                return refuse(format!(
                    "{line:?} is not a move: expected dice, `keep`, `bank`, a result like `+450`, \
                     `farkle`, `take`, `fresh`, `score`, `leave` or `undo`"
                ));
            }
        })
    }

    /// A move as [`Match::parse_move`] reads it.
    pub fn move_text(&self, made: Move) -> String {
        let name = |side: usize, member: Option<usize>| {
            let side = self.sides.get(side)?;
            member.map_or(Some(side.name()), |at| side.members.get(at).map(String::as_str))
        };
        match made {
            Move::Roll(dice) => format!("roll {dice}"),
            Move::Keep(dice) => format!("keep {dice}"),
            Move::Bank(dice) => format!("bank {dice}"),
            Move::Take => "take".to_owned(),
            Move::Fresh => "fresh".to_owned(),
            Move::Farkle => "farkle".to_owned(),
            Move::Total { points, dice_left: None } => format!("{:+}", points.get()),
            Move::Total { points, dice_left: Some(left) } => format!("{:+} {left}", points.get()),
            Move::Correct { side, score } => {
                format!("score {} {score}", name(side, None).unwrap_or_default())
            }
            Move::Leave { side, member } => {
                format!("leave {}", name(side, member).unwrap_or_default())
            }
        }
    }
}

/// Points, with or without the commas that the scoreboard puts between thousands.
fn points(text: &str) -> Result<Score, Error> {
    let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3);
    if is_grouped { text.replace(',', "").parse() } else { text.parse() }
}
