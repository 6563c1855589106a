//! The game record: a match as lines of text, which only ever grows at its end.

use super::{history::Entry, results::pending_line, side};
use crate::base::{error::refuse, text::split_word};
use crate::{By, Error, Match, Move, RuleDraft, Score, Side, Strategy};

const SIGNATURE: &str = "setaside game";
const VERSION: &str = "1";
pub(super) const MARKS: [(By, &str); 2] =
    [(By::Advice, "(as advised)"), (By::Program, "(program)")];

impl Match {
    /// The line to append to a record for each [`Match::undo`].
    pub const UNDO_LINE: &str = "  undo\n";

    /// The whole record: the format's version, the rules, the sides and every move.
    pub fn to_record(&self) -> String {
        let mut text = format!("{SIGNATURE} {VERSION}\n\n");
        for (key, value) in self.rules().lines() {
            text += &format!("rule {key} = {value}\n");
        }
        text += "\n";
        for side in &self.sides_after(0)[..self.start.players()] {
            let kind = if side.is_program() { "program" } else { "side" };
            text += &format!("{kind} {}\n", side.name());
            text.extend(side.members.iter().map(|member| format!("  member {member}\n")));
        }
        text.extend(self.seed.map(|seed| format!("seed {seed}\n")));
        if self.opponent != Strategy::Optimal {
            text += &format!("opponent {}\n", self.opponent);
        }
        text + &self.record_from(0) + &self.pending.map(pending_line).unwrap_or_default()
    }

    /// The lines to append to a record that holds the first `moves` moves.
    pub fn record_from(&self, moves: usize) -> String {
        let (mut text, mut sides) = (String::new(), self.sides_after(moves));
        for Entry { made, by, awaited } in self.history.entries().iter().skip(moves) {
            let is_movers = !made.is_amendment();
            if is_movers && let Some(roller) = *awaited {
                text += &format!("\nturn {}\n", side::roller(&sides, roller));
            }
            text += &format!("  {}", self.text_among(&sides, *made));
            if let Move::Rename { change } = *made {
                self.name_changes[change].make(&mut sides);
            }
            let mark = MARKS.iter().find(|(marked, _)| is_movers && marked == by);
            text.extend(mark.map(|(_, mark)| format!(" {mark}")));
            text += "\n";
        }
        text
    }

    /// Reads a record, in any letter case and with any line ends.
    ///
    /// # Errors
    /// [`Error::Record`], for the first line that is wrong or a move that is not legal.
    pub fn from_record(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let mut lines = (1..)
            .zip(text.split(['\n', '\r']).map(str::trim))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
            .peekable();
        let (first, signature) = lines.next().unwrap_or((1, ""));
        check_signature(signature).map_err(at(first))?;
        let is_header = |(_, line): &Line| {
            ["rule", "side", "program", "member", "seed", "opponent"]
                .contains(&split_word(line).0.as_str())
        };
        let header: Vec<Line> = std::iter::from_fn(|| lines.next_if(is_header)).collect();
        let mut game = read_header(&header, lines.peek().or(header.last()).map_or(first, |l| l.0))?;
        for (number, line) in lines {
            game.read_line(line).map_err(at(number))?;
        }
        Ok(game)
    }

    fn read_line(&mut self, line: &str) -> Result<(), Error> {
        let (word, rest) = split_word(line);
        match word.as_str() {
            "undo" if rest.is_empty() => {
                self.undo().map_or_else(|| refuse("there is no move to undo"), |_| Ok(()))
            }
            "turn" if self.find(rest)?.0 != self.mover() => {
                refuse(format!("the moves before this line make it the turn of {}", self.roller()))
            }
            "turn" => Ok(()),
            "pending" => self.hold_result(Score::loosely(rest)?).map(drop),
            // These hold a name, which may end in anything.
            "join" => {
                let made = self.read_join(rest)?;
                self.apply(made, By::Person).map(drop)
            }
            "rename" => {
                let made = self.read_rename(rest)?;
                self.apply(made, By::Person).map(drop)
            }
            "score" | "leave" | "swap" => self.apply_line(line, By::Person),
            _ => {
                let line =
                    format!("{word} {}", rest.split_whitespace().collect::<Vec<_>>().join(" "));
                let line = line.to_lowercase();
                let marked =
                    MARKS.iter().find_map(|&(by, mark)| Some((line.strip_suffix(mark)?, by)));
                let (line, by) = marked.unwrap_or((&line, By::Person));
                self.apply_line(line, by)
            }
        }
    }

    fn apply_line(&mut self, line: &str, by: By) -> Result<(), Error> {
        match self.read_move(line)? {
            Some(made) => self.apply(made, by).map(drop),
            None => refuse(format!(
                "{:?} is not a move",
                String::from_iter(line.trim().chars().take(40))
            )),
        }
    }
}

/// A line's number and text.
type Line<'a> = (usize, &'a str);

fn at(line: usize) -> impl Fn(Error) -> Error {
    move |error| Error::Record { line, cause: error.into() }
}

fn check_signature(line: &str) -> Result<(), Error> {
    let words = line.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    match words.strip_prefix(SIGNATURE).map(str::trim) {
        Some(VERSION) => Ok(()),
        Some(version) if version.parse::<u32>().is_ok() => {
            refuse(format!("this record is of version {version}, and only {VERSION} is known"))
        }
        _ => refuse(format!("this is not a game record: expected `{SIGNATURE} {VERSION}`")),
    }
}

/// `end` is the line to blame for what is missing.
fn read_header(lines: &[Line], end: usize) -> Result<Match, Error> {
    let mut header = Header::default();
    for &(number, line) in lines {
        header.read(number, line).map_err(at(number))?;
    }
    if header.sides.is_empty() {
        return refuse("expected `rule KEY = VALUE` or `side NAME`").map_err(at(end));
    }
    let mut draft = RuleDraft::from_toml("")?;
    for (number, key, value) in &header.rules {
        draft = draft.set(key, value).map_err(at(*number))?;
    }
    let rules = draft.build().map_err(|error| {
        let is_named =
            |key: &str| matches!(&error, Error::Rule { key: named, .. } | Error::Within { key: Some(named), .. } if *named == key);
        let rule = header.rules.iter().find(|rule| is_named(&rule.1)).or(header.rules.first());
        at(rule.map_or(end, |rule| rule.0))(error)
    })?;
    let (line, opponent) = header.opponent.unwrap_or((end, Strategy::Optimal));
    let game = Match { seed: header.seed, ..Match::new(&rules, header.sides)? };
    game.with_opponent(opponent).map_err(at(line))
}

#[derive(Default)]
struct Header {
    /// Each rule's line, key and value.
    rules: Vec<(usize, String, String)>,
    sides: Vec<Side>,
    seed: Option<u64>,
    /// After its line.
    opponent: Option<(usize, Strategy)>,
}

impl Header {
    fn read(&mut self, number: usize, line: &str) -> Result<(), Error> {
        let (word, rest) = split_word(line);
        match word.as_str() {
            "rule" => return self.read_rule(number, &rest.to_lowercase()),
            "seed" => {
                self.seed =
                    Some(rest.parse().or_else(|_| refuse("expected a seed like `seed 7`"))?);
                return Ok(());
            }
            "opponent" => {
                self.opponent = Some((number, rest.parse()?));
                return Ok(());
            }
            "side" => self.sides.push(Side::person(rest)?),
            "program" => self.sides.push(Side::program(rest)?),
            _ => match self.sides.pop() {
                Some(team) => self.sides.push(team.with_member(rest)?),
                None => return refuse("expected `side NAME` before the team's members"),
            },
        }
        side::check_table(&self.sides)
    }

    fn read_rule(&mut self, number: usize, rule: &str) -> Result<(), Error> {
        let Some((key, value)) = rule.split_once('=') else {
            return refuse("expected a rule like `rule target = 5000`");
        };
        let key = key.trim();
        crate::api::rules::check_key(key)?;
        if let Some((earlier, ..)) = self.rules.iter().find(|rule| rule.1 == key) {
            return refuse(format!("`{key}` is given on line {earlier} already"));
        }
        self.rules.push((number, key.to_owned(), value.to_owned()));
        Ok(())
    }
}
