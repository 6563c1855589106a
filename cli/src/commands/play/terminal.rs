//! The loop at the terminal: a line to the session, its moves to the record, and then its answer.

use setaside_coach::advising::LiveAdvisor;
use setaside_coach::session::{Medium, Response, Session};
use setaside_solver::{Match, Stage};

use super::background::BackgroundTables;
use super::input::Input;
use crate::failure::Failure;
use crate::output;
use crate::record_file::RecordFile;

/// A pipe that sends this many wrong lines in a row is not listening, and may never end.
pub const MAX_PIPED_MISTAKES: usize = 100;

pub fn play(
    game: Match,
    coach: LiveAdvisor<BackgroundTables>,
    mut file: Option<RecordFile>,
    input: &mut Input,
    is_json: bool,
) -> Result<(), Failure> {
    let (mut session, mut response) = Session::open(game, coach, Medium::Terminal);
    let mut mistakes = 0;
    loop {
        if let Some(file) = &mut file {
            store(&mut response, file)?;
        }
        response.notes.iter().for_each(|note| output::note(note));
        match (response.failure.take(), &response.refusal) {
            (Some(why), _) => return Err(Failure::Other(why)),
            _ if is_json => output::json(&session.json(&response))?,
            (_, Some(why)) => output::aside(&format!("Nothing changed: {why}.")),
            (_, None) => output::text(&response.said.join("\n"))?,
        }
        mistakes = if response.refusal.is_none() || input.is_terminal() { 0 } else { mistakes + 1 };
        if mistakes == MAX_PIPED_MISTAKES {
            return Err(Failure::Input(format!("{mistakes} lines in a row were refused")));
        }
        let is_over = session.game().stage() == Stage::Over;
        let who = if is_over { "" } else { session.game().roller() };
        response = match input.line(&format!("{who}> "))? {
            // At a terminal, one press too many must not take away the chance to undo.
            Some(line) if line.is_empty() && is_over && !input.is_terminal() => return Ok(()),
            Some(line) if !["quit", "exit"].contains(&line.to_lowercase().as_str()) => {
                session.line(&line)
            }
            _ => return Ok(()),
        };
    }
}

fn store(response: &mut Response, file: &mut RecordFile) -> Result<(), Failure> {
    if let Some(record) = &response.new_record {
        let (mut next, path) = file.successor()?;
        next.append(record)?;
        *file = next;
        response.said.insert(0, format!("The rematch is saved in {}.", path.display()));
    }
    if response.lines.is_empty() { Ok(()) } else { file.append(&response.lines) }
}
