//! Reading a rule file as TOML, and saying how to mend a line that is not.

use toml::{Table, Value};

use crate::{Error, model::typed};

/// What the rules make of a key and its value as typed.
type Reading = fn(&str, &str) -> Result<Option<Value>, Error>;

pub(super) fn parse(text: &str, read: Reading) -> Result<Table, Error> {
    text.parse().map_err(|error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let number = before.matches('\n').count();
        let line = text.lines().nth(number).unwrap_or_default();
        let line = line.trim_start_matches('\u{feff}').trim();
        let shown: String = line.chars().take(60).collect();
        let place = format!("line {} ({shown:?}) is not TOML", number + 1);
        match remedy(line, read).unwrap_or_else(|| Ok(error.message().into())) {
            Ok(remedy) => Error::Syntax(format!("{place}: {remedy}")),
            Err(cause) => Error::Within { key: None, place, cause: cause.into() },
        }
    })
}

/// The corrected line if its meaning is plain, or else what its key takes.
fn remedy(line: &str, read: Reading) -> Option<Result<String, Error>> {
    if line.parse::<Table>().is_ok() {
        return None;
    }
    let (key, text) = line.split('#').next()?.split_once(['=', ':'])?;
    let (key, text) = (key.trim(), text.trim().trim_end_matches([',', ';']));
    let read = match read(key, text) {
        Ok(value) => value,
        // The file's other keys may yet make a game of it.
        Err(Error::Unplayable(_) | Error::TooLarge(_)) => None,
        Err(error) => return Some(Err(error)),
    };
    let value = read.filter(|value| value.is_bool() || value.is_str());
    let value = value.unwrap_or_else(|| typed::value(text));
    let why = match value {
        _ if text.parse::<Value>().is_ok() => "a rule is a key, `=` and a value",
        Value::Boolean(_) => "a switch is true or false, in lower case",
        Value::Integer(_) => "a number is plain digits, with no comma",
        _ => "a word needs straight quotes",
    };
    Some(Ok(format!("{why}, so write `{key} = {value}`")))
}
