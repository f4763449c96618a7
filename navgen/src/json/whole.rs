//! Lets `2.0` stand for `2`, as JSON Schema does. Languages whose only number is a float write it so.

/// The text with the fraction of each whole number blanked out, so that positions stay as they were. `None` if it has
/// no such number.
pub(super) fn without_zero_fractions(text: &str) -> Option<String> {
    let (mut bytes, mut at, mut is_in_string) = (text.as_bytes().to_vec(), 0, false);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'"' => is_in_string = !is_in_string,
            b'\\' => at += 1,
            b'.' if !is_in_string => {
                let end = at + 1 + bytes[at + 1..].iter().take_while(|&&digit| digit == b'0').count();
                if end > at + 1 && !matches!(bytes.get(end), Some(b'1'..=b'9' | b'e' | b'E')) {
                    bytes[at..end].fill(b' ');
                }
            }
            _ => {}
        }
        at += 1;
    }
    String::from_utf8(bytes).ok().filter(|changed| changed != text)
}
