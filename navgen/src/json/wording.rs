//! Puts serde's messages in the words of someone who writes JSON.

/// The most of a user's text that a message repeats.
const QUOTE_CHARS: usize = 80;

/// Rewords a serde message: Rust's types become JSON's, and an unknown name gets the nearest valid one.
pub fn explain(message: &str) -> String {
    for (kind, word) in [("field", "field"), ("variant", "value")] {
        if let Some(name) = unknown_name(message, kind) {
            let list = &message["unknown  ``, ".len() + kind.len() + name.len()..];
            let valid: Vec<&str> = list.split('`').skip(1).step_by(2).collect();
            let name = shorten(name);
            return match nearest(&name, &valid) {
                Some(nearest) => format!("unknown {word} `{name}`: did you mean `{nearest}`?"),
                None => format!("unknown {word} `{name}`: {list}"),
            };
        }
    }
    let found = message.strip_prefix("invalid type: ").or_else(|| message.strip_prefix("invalid value: "));
    match found.and_then(|rest| rest.rsplit_once(", expected ")) {
        Some((found, wanted)) => format!("expected {}, but found {}", json_type(wanted), json_value(found)),
        // This is all that serde_json says of a number or null in place of an enum.
        None if message == "expected value" => "expected a string".into(),
        None => message.to_owned(),
    }
}

/// The name in a message about an unknown field or variant.
pub(super) fn unknown_name<'a>(message: &'a str, kind: &str) -> Option<&'a str> {
    let rest = message.strip_prefix("unknown ")?.strip_prefix(kind)?.strip_prefix(" `")?;
    rest.rsplit_once("`, expected ").or_else(|| rest.rsplit_once("`, there are no ")).map(|(name, _)| name)
}

pub(super) fn without_position(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let position = format!(" at line {} column {}", error.line(), error.column());
    message.strip_suffix(&position).unwrap_or(&message).to_owned()
}

/// Describes broken syntax, naming the habits of other languages that usually cause it.
pub(super) fn syntax(text: &str, error: &serde_json::Error) -> String {
    if text.trim().is_empty() {
        return "expected JSON, but found nothing".into();
    }
    if error.is_eof() {
        return format!("the JSON is cut short at line {} column {}", error.line(), error.column());
    }
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    let rest = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
    if rest.starts_with(['}', ']']) && is_after_comma(text, error.line(), line.len() - rest.len()) {
        return format!("not valid JSON: trailing comma at line {} column {}", error.line(), error.column());
    }
    let hints: [(&[&str], &str); 5] = [
        (&["//", "/*", "#"], ": JSON has no comments"),
        (&["'", "“", "”", "‘"], ": JSON text goes in plain double quotes"),
        (&["NaN", "Infinity"], ": numbers must be finite"),
        (&["True", "False", "None"], ": JSON spells these true, false and null"),
        (&["\u{a0}", "\u{200b}"], ": there is a non-breaking or zero-width space here"),
    ];
    let hint = hints.iter().find(|(starts, _)| starts.iter().any(|start| rest.starts_with(start)));
    format!("not valid JSON: {error}{}", hint.map_or("", |(_, hint)| hint))
}

fn is_after_comma(text: &str, line: usize, column: usize) -> bool {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    text[..start + column].trim_end().ends_with(',')
}

fn nearest<'a>(name: &str, valid: &[&'a str]) -> Option<&'a str> {
    let name = name.to_lowercase();
    let scored = valid.iter().map(|&valid| (strsim::jaro_winkler(&name, valid), valid));
    scored.filter(|(score, _)| *score >= 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, valid)| valid)
}

fn json_type(rust: &str) -> &str {
    match rust {
        "f32" | "f64" => "a number",
        "i8" | "i16" | "i32" | "i64" => "a whole number within range",
        "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number, 0 or more and within range",
        "a sequence" => "an array",
        "a map" => "an object",
        "variant identifier" | "string or map" => "a string",
        _ if rust.starts_with("struct ") || rust.starts_with("internally tagged enum ") => "an object",
        _ => rust,
    }
}

fn json_value(found: &str) -> String {
    match found {
        "sequence" => "an array".into(),
        "map" => "an object".into(),
        "unit value" => "null".into(),
        _ if found.starts_with("string ") => format!("the {}", shorten(found)),
        _ => shorten(found.split('`').nth(1).unwrap_or(found)),
    }
}

fn shorten(text: &str) -> String {
    match text.char_indices().nth(QUOTE_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
