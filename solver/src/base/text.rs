//! Reading a line of a record.

/// A line's first word in lower case, and the rest.
pub(crate) fn split_word(line: &str) -> (String, &str) {
    let line = line.trim();
    let (word, rest) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
    (word.to_lowercase(), rest.trim())
}
