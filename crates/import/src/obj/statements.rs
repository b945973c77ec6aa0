//! The lines and words of OBJ and MTL files.

use std::borrow::Cow;

/// Each statement with the number of its last line. A backslash at the end continues a line.
pub fn statements(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    let mut lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')).map(str::trim));
    std::iter::from_fn(move || {
        let (mut number, mut statement) = lines.next().map(|(n, line)| (n, Cow::from(line)))?;
        while statement.ends_with('\\') && !statement.starts_with('#') {
            let Some((next_number, next)) = lines.next() else { break };
            statement.to_mut().pop();
            statement.to_mut().extend([" ", next]);
            number = next_number;
        }
        Some((number, statement))
    })
}

/// A statement's keyword and the rest.
pub fn keyword(statement: &str) -> (&str, &str) {
    let (keyword, rest) = statement.split_once(char::is_whitespace).unwrap_or((statement, ""));
    (keyword, rest.trim_start())
}

/// The rest of a statement, without its comment.
pub fn values(rest: &str) -> &str {
    rest.split_once('#').map_or(rest, |(values, _)| values)
}
