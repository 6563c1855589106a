//! Moves as they are written in a record, where sides go by their names.

use crate::base::{error::refuse, text::split_word};
use crate::{Error, Match, Move, Score, Side};

impl Match {
    /// As [`Position::read_move`](crate::Position::read_move), and also `score Bob 4200`,
    /// `swap Ann and Bob` and `leave Bob`. A score is the new one even if it has a sign.
    ///
    /// # Errors
    /// The dice, the numbers or the name are wrong.
    pub fn read_move(&self, line: &str) -> Result<Option<Move>, Error> {
        let (word, rest) = split_word(line);
        Ok(Some(match (word.as_str(), rest.rsplit_once(char::is_whitespace)) {
            ("score", None) => return refuse("a correction needs a name and a score"),
            ("score", Some((name, score))) => {
                Move::Correct { side: self.find(name)?.0, score: Score::loosely(score)? }
            }
            ("leave", _) => self.find(rest).map(|(side, member)| Move::Leave { side, member })?,
            ("swap", _) => {
                let ((one, _), other) = self.split_name(rest, "and")?;
                Move::Swap(one, self.find(other)?.0)
            }
            _ => return self.position().read_move(line),
        }))
    }

    /// Reads what follows `join`: a name, and perhaps a score. It [invites](Match::invite) that side.
    ///
    /// # Errors
    /// The name or the score is wrong, or the side cannot be invited.
    pub fn read_join(&mut self, text: &str) -> Result<Move, Error> {
        let (name, score) = split_score(text).map(|(name, _, score)| (name, score)).unzip();
        let score = score.as_deref().map(Score::loosely).transpose()?;
        self.invite(Side::person(name.unwrap_or(text))?, score)
    }

    /// Reads what follows `rename`, as in `Bob to Robert`.
    ///
    /// # Errors
    /// As for [`Match::rename`].
    pub fn read_rename(&mut self, text: &str) -> Result<Move, Error> {
        let ((side, member), name) = self.split_name(text, "to")?;
        self.rename(side, member, name)
    }

    /// The player whose name starts `text`, and what follows that and the optional word `between`.
    pub(super) fn split_name<'a>(
        &self,
        text: &'a str,
        between: &str,
    ) -> Result<((usize, Option<usize>), &'a str), Error> {
        let splits = text.rmatch_indices(char::is_whitespace).map(|(at, _)| text.split_at(at));
        let mut known =
            splits.filter_map(|(name, rest)| Some((self.find(name).ok()?, rest.trim())));
        let joined = known.clone().find_map(|(player, rest)| {
            let (word, rest) = split_word(rest);
            (word == between).then_some((player, rest))
        });
        match joined.or_else(|| known.next()) {
            Some(found) => Ok(found),
            None => {
                self.find(text.split_whitespace().next().unwrap_or_default())?;
                refuse(format!("expected a second name, after `{between}`"))
            }
        }
    }

    /// Reads what a person types after `score`. A sign in `Bob +100` or `Bob -100` changes the
    /// score by that much, and `Bob =-100` sets it.
    ///
    /// # Errors
    /// The name or the score is wrong.
    pub fn read_correction(&self, text: &str) -> Result<Option<Move>, Error> {
        // A name may itself end in a sign, or be followed by what is no number.
        let plain = self.read_move(&format!("score {text}"));
        let Some((name, is_change, number)) = split_score(text) else { return plain };
        let side = match self.find(name) {
            Ok((side, _)) => side,
            Err(unknown) => return plain.or(Err(unknown)),
        };
        let is_name = |(longer, _): (&str, _)| longer.trim() != name && self.find(longer).is_ok();
        if text.rsplit_once(char::is_whitespace).is_some_and(is_name) {
            return plain;
        }
        let base = if is_change { self.standing(side).score.get() } else { 0 };
        let score = Score::new(base.saturating_add(Score::loosely(&number)?.bounded()?));
        Ok(Some(Move::Correct { side, score }))
    }

    /// A move as a record holds it.
    pub fn move_text(&self, made: Move) -> String {
        self.text_among(&self.sides, made)
    }

    pub(super) fn text_among(&self, sides: &[Side], made: Move) -> String {
        let name = |side: usize, member| sides.get(side).and_then(|side| side.name_of(member));
        let name = |side, member| name(side, member).unwrap_or_default();
        match made {
            Move::Join { side, score } => format!("join {} {score}", name(side, None)),
            Move::Correct { side, score } => format!("score {} {score}", name(side, None)),
            Move::Leave { side, member } => format!("leave {}", name(side, member)),
            Move::Swap(one, other) => format!("swap {} and {}", name(one, None), name(other, None)),
            _ if let Some((from, to)) = self.name_change(made) => format!("rename {from} to {to}"),
            _ => made.to_string(),
        }
    }
}

/// Splits `Bob 100`, `Bob + 100` or `Bob = -100` into the name, whether the number is a change
/// (it has a sign and no `=`), and the number with its sign.
fn split_score(text: &str) -> Option<(&str, bool, String)> {
    let before = text.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ',');
    let digits = &text[before.len()..];
    let unsigned = before.trim_end().strip_suffix(['+', '-']);
    let sign = unsigned.map_or("", |unsigned| &before.trim_end()[unsigned.len()..]);
    let rest = unsigned.unwrap_or(before);
    let assigned = rest.trim_end().strip_suffix('=');
    let name = assigned.unwrap_or(rest);
    let stands_apart = assigned.is_some() || name.ends_with(char::is_whitespace);
    (stands_apart && digits.starts_with(|first: char| first.is_ascii_digit()))
        .then(|| (name.trim(), assigned.is_none() && !sign.is_empty(), format!("{sign}{digits}")))
}
