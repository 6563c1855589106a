//! The only writer to standard output and standard error. Unlike `println!`, it never panics.

use std::io::{self, Write};

use serde::Serialize;

use crate::failure::Failure;

/// Prints a result for a person.
pub fn text(text: &str) -> Result<(), Failure> {
    print(&printable(text.trim_end()))
}

/// Prints a result for a program, on one line.
pub fn json(value: &impl Serialize) -> Result<(), Failure> {
    print(&serde_json::to_string(value).map_err(|cause| Failure::Other(cause.to_string()))?)
}

/// Tells the user of something that went wrong and was worked around.
pub fn note(message: &str) {
    aside(&format!("note: {message}"));
}

/// Prints a line on standard error. If that fails there is nowhere left to say so.
pub fn aside(line: &str) {
    let _ = io::stderr().write_all((printable(line.trim_end()) + "\n").as_bytes());
}

fn print(text: &str) -> Result<(), Failure> {
    finished(io::stdout().write_all(format!("{text}\n").as_bytes()))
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
