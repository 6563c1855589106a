//! A record's bytes as a game: their encoding, and a last line that has no line end.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use setaside_solver::Match;

pub const MAX_BYTES: u64 = 4 << 20;

/// The most letters of a line that a note quotes.
const QUOTED: usize = 80;

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("too large for a game record: the limit is {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("line {line}: this is not {encoding} text: save the record as UTF-8")]
    NotText { line: usize, encoding: &'static str },
    #[error("{0}")]
    WrongLine(String),
}

pub struct Record {
    pub game: Match,
    pub ending: Ending,
    /// What was made of a last line without a line end.
    pub note: Option<String>,
}

/// What follows a record's last whole line, and how to write on from there.
pub struct Ending {
    encoding: &'static Encoding,
    start: u64,
    as_found: Vec<u8>,
    /// The same, made into a whole line.
    completed: String,
}

impl Default for Ending {
    /// That of an empty record.
    fn default() -> Self {
        Self { encoding: UTF_8, start: 0, as_found: Vec::new(), completed: String::new() }
    }
}

impl Ending {
    /// The byte of the record at which it starts.
    pub fn start(&self) -> u64 {
        self.start
    }

    pub fn as_found(&self) -> &[u8] {
        &self.as_found
    }

    /// The bytes to write at [`Ending::start`], to add `lines`.
    pub fn followed_by(&self, lines: &str) -> Result<Vec<u8>, RecordError> {
        let bytes = encode(&format!("{}{lines}", self.completed), self.encoding);
        if self.start + bytes.len() as u64 > MAX_BYTES {
            return Err(RecordError::TooLarge);
        }
        Ok(bytes)
    }

    pub fn move_past(&mut self, written: &[u8]) {
        self.start += written.len() as u64;
        self.as_found.clear();
        self.completed.clear();
    }
}

pub fn parse(bytes: &[u8]) -> Result<Record, RecordError> {
    check_size(bytes.len())?;
    let (text, encoding, has_errors) = UTF_8.decode(bytes);
    let Reading { game, whole, completed, note } = read(&text, encoding.name(), has_errors)?;
    let mark = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
    let start = mark + encode(whole, encoding).len();
    let as_found = bytes.get(start..).unwrap_or_default().to_vec();
    Ok(Record { game, ending: Ending { encoding, start: start as u64, as_found, completed }, note })
}

/// The game and any [`Record::note`], for a front end that decodes files itself.
pub fn parse_text(text: &str) -> Result<(Match, Option<String>), RecordError> {
    check_size(text.len())?;
    let reading = read(text, "UTF-8", text.contains(char::REPLACEMENT_CHARACTER))?;
    Ok((reading.game, reading.note))
}

fn check_size(bytes: usize) -> Result<(), RecordError> {
    if bytes as u64 > MAX_BYTES { Err(RecordError::TooLarge) } else { Ok(()) }
}

struct Reading<'a> {
    game: Match,
    /// The whole lines.
    whole: &'a str,
    completed: String,
    note: Option<String>,
}

/// Reads the game, and says what was made of a last line without a line end: an editor may have
/// saved it so, or a power cut may have taken the rest, and nothing tells which.
fn read<'a>(
    text: &'a str,
    encoding: &'static str,
    has_errors: bool,
) -> Result<Reading<'a>, RecordError> {
    let (whole, rest) = text.split_at(text.rfind(['\r', '\n']).map_or(0, |at| at + 1));
    if let Some(at) = whole.find(char::REPLACEMENT_CHARACTER).filter(|_| has_errors) {
        let line = whole[..at].split('\n').count();
        return Err(RecordError::NotText { line, encoding });
    }
    // A cut may fall inside a letter, and may leave zeros.
    let last = rest.trim_end_matches(['\0', char::REPLACEMENT_CHARACTER]);
    let quoted: String = last.trim().chars().take(QUOTED).collect();
    let said = format!("the record's last line, {quoted:?}, has no line end");
    let read = match has_errors {
        true => Err(format!("it is not {encoding} text")),
        false => Match::from_record(&text[..whole.len() + last.len()])
            .map_err(|e| crate::rules::explain(&e)),
    };
    let (game, completed, note) = match read {
        Ok(game) if rest.is_empty() => (game, String::new(), None),
        Ok(game) => {
            let is_doubtful = last != rest || !(quoted.is_empty() || quoted.starts_with('#'));
            let note = is_doubtful.then(|| {
                format!(
                    "{said}. It counts as it stands: if it was cut short, correct it in the file, \
                     or with `undo` in `play`"
                )
            });
            (game, format!("{last}\n"), note)
        }
        Err(error) => {
            let before = Match::from_record(whole).ok();
            let Some(game) = before.filter(|game| has_errors || game.could_begin_a_line(last))
            else {
                return Err(RecordError::WrongLine(error));
            };
            let note = format!(
                "{said}, and may be cut short. It does not count ({error}). At its next move, \
                 `play` keeps it as a comment"
            );
            (game, format!("# {}\n", rest.trim_end_matches('\0').trim()), Some(note))
        }
    };
    Ok(Reading { game, whole, completed, note })
}

/// `encoding_rs` reads UTF-16, but does not write it.
fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        text.into()
    }
}
