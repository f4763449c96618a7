//! Godot's text format: sections such as `[node name="A"]`, each followed by lines of `key = value`.

use crate::{Error, ErrorKind, Result, budget};

/// Values stay as they are written, since most are of no interest.
pub(super) struct Section<'a> {
    pub tag: &'a str,
    /// Those in the heading, and then the properties under it.
    heading: Vec<(&'a str, &'a str)>,
    properties: Vec<(&'a str, &'a str)>,
}

impl<'a> Section<'a> {
    /// A value in the heading, without its quotes.
    pub fn attribute(&self, key: &str) -> Option<&'a str> {
        self.heading.iter().find(|(known, _)| *known == key).map(|(_, value)| value.trim_matches('"'))
    }

    /// The property that has any of these names.
    pub fn property(&self, keys: &[&str]) -> Option<&'a str> {
        self.properties.iter().find(|(known, _)| keys.contains(known)).map(|(_, value)| *value)
    }
}

pub(super) fn sections(text: &str) -> Result<Vec<Section<'_>>> {
    let (mut sections, mut rest) = (Vec::<Section>::new(), text.trim_start());
    while !rest.is_empty() {
        let unclosed = || {
            let line = 1 + text[..text.len() - rest.len()].matches('\n').count();
            Error::new(ErrorKind::Unreadable, "", format!("line {line}: a bracket or a quote is never closed"))
        };
        let (statement, after) = match rest.starts_with(';') {
            true => ("", rest.trim_start_matches(|c| !is_line_end(c))),
            false => until(rest, is_line_end).ok_or_else(unclosed)?,
        };
        if let Some(heading) = statement.trim_end().strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
            let mut words = words(heading);
            let tag = words.next().unwrap_or_default();
            let heading = budget::collect(words.filter_map(|word| word.split_once('=')))?;
            budget::grow(&mut sections, 1)?;
            sections.push(Section { tag, heading, properties: Vec::new() });
        } else if let Some(((key, value), section)) = statement.split_once('=').zip(sections.last_mut()) {
            budget::grow(&mut section.properties, 1)?;
            section.properties.push((key.trim(), value.trim()));
        }
        rest = after.trim_start();
    }
    Ok(sections)
}

/// What is in each pair of round brackets, as in `[PackedInt32Array(2, 1, 0), PackedInt32Array(2, 0, 3)]`.
pub(super) fn calls(value: &str) -> impl Iterator<Item = &str> {
    value.split('(').skip(1).filter_map(|call| Some(call.split_once(')')?.0.trim()))
}

fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

fn words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let word;
        (word, text) = until(text.trim_start(), char::is_whitespace)?;
        Some(word).filter(|word| !word.is_empty())
    })
}

/// Splits text at the first `is_end` outside quotes and brackets. `None` where one is left open.
fn until(text: &str, is_end: fn(char) -> bool) -> Option<(&str, &str)> {
    let (mut depth, mut is_quoted, mut is_escaped) = (0_usize, false, false);
    for (at, c) in text.char_indices() {
        match c {
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' if is_quoted => is_escaped = true,
            '"' => is_quoted ^= true,
            _ if is_quoted => {}
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ if depth == 0 && is_end(c) => return Some(text.split_at(at)),
            _ => {}
        }
    }
    (depth == 0 && !is_quoted).then_some((text, ""))
}
