//! The lines and words of OBJ and MTL files.

use std::borrow::Cow;

/// Each statement with the number of its last line. A backslash at the end continues a line.
pub fn statements(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    let mut lines = (1..).zip(lines(text).map(str::trim));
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

/// They end in LF, CRLF or CR.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]);
    ends.filter_map(move |end| {
        let line = text.get(start..end)?;
        start = end + if text[end..].starts_with("\r\n") { 2 } else { 1 };
        Some(line)
    })
}

/// A statement's keyword and the rest.
pub fn keyword(statement: &str) -> (&str, &str) {
    let (keyword, rest) = statement.split_once(char::is_whitespace).unwrap_or((statement, ""));
    (keyword, rest.trim_start())
}

/// The rest of a statement, without its comment.
pub fn values(rest: &str) -> &str {
    &rest[..memchr::memchr(b'#', rest.as_bytes()).unwrap_or(rest.len())]
}

/// Any space parts them, and so does whatever else is not ASCII: it is not worth decoding.
pub fn numbers(values: &str) -> impl Iterator<Item = &[u8]> {
    values.as_bytes().split(|byte| !byte.is_ascii_graphic()).filter(|word| !word.is_empty())
}
