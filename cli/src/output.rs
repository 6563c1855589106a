//! The only writer to standard output and standard error. Unlike `println!`, it never panics.

use std::io::{self, Write};

use serde::Serialize;
use setaside_coach::words::Listing;
use terminal_size::{Height, Width, terminal_size_of};

use crate::failure::Failure;

/// Prints a result for a person.
pub fn text(text: &str) -> Result<(), Failure> {
    finished(io::stdout().write_all(shown(text, terminal_size_of(io::stdout())).as_bytes()))
}

/// Prints a result for a program, on one line.
pub fn json(value: &impl Serialize) -> Result<(), Failure> {
    let mut out = stream();
    let written = serde_json::to_writer(&mut out, value).map_err(io::Error::from);
    finished(written.and_then(|()| writeln!(out)).and_then(|()| out.flush()))
}

/// Tells a program why it gets no result. The same is said on standard error, should this fail.
pub fn json_error(message: &str) {
    let _ = json(&serde_json::json!({"error": message}));
}

/// How much of a list to print, with or without `--all`.
pub fn listing(all: bool) -> Listing {
    if all { Listing::All } else { Listing::Few { rest: "--all lists them" } }
}

/// Tells the user of something that went wrong and was worked around.
pub fn note(message: &str) {
    aside(&format!("note: {message}"));
}

/// Prints a line on standard error. If that fails there is nowhere left to say so.
pub fn aside(line: &str) {
    let _ = io::stderr().write_all(shown(line, terminal_size_of(io::stderr())).as_bytes());
}

/// Standard output, for a result that is too long to hold. Pass its outcome to [`finished`].
pub fn stream() -> impl Write {
    io::BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// A reader who has closed the pipe has had all that they wanted.
pub fn finished(written: io::Result<()>) -> Result<(), Failure> {
    match written {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Other(format!("cannot write the answer: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Whole lines, fit to be written to a terminal of this size, or to a file or pipe.
fn shown(text: &str, terminal: Option<(Width, Height)>) -> String {
    let text = printable(text.trim_end());
    match terminal {
        Some((Width(width), _)) => {
            text.split('\n').map(|line| wrapped(line, width.into()) + "\n").collect()
        }
        None => text + "\n",
    }
}

/// Breaks prose between words. A table's row, known by the gap between its columns, and a rule
/// file's comment would be spoilt by a break; so would a path or a flag.
fn wrapped(line: &str, width: usize) -> String {
    let words = line.trim_start();
    if words.contains("  ") || words.starts_with("# ") {
        return line.to_owned();
    }
    let options = textwrap::Options::new(width)
        .subsequent_indent(&line[..line.len() - words.len()])
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::fill(line, options)
}

/// Escapes control characters, so that a file's name or content cannot drive the terminal.
fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.replace("\r\n", "\n").chars() {
        if character.is_control() && !matches!(character, '\n' | '\t') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}
