//! Text as editors and shells save it: UTF-8, UTF-16 or UTF-32, with or without a byte-order mark.

use std::borrow::Cow;

use crate::{Error, ErrorKind, Result};

/// Reads Unicode text, and refuses any other encoding, since a guess would change names and ids.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    // With no mark, the zero bytes of the first ASCII characters tell the encoding.
    let text = match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [1..0x80, 0, 0, 0, ..] => utf32(bytes, u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, ..] | [0, 0, 0, 1..0x80, ..] => utf32(bytes, u32::from_be_bytes),
        [0xFF, 0xFE, ..] | [1..0x80, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..0x80, ..] => utf16(bytes, u16::from_be_bytes),
        _ => return utf8(bytes).map(|text| Cow::Borrowed(trim(text))),
    };
    let text = text.ok_or_else(|| unreadable("the text begins like UTF-16 or UTF-32, but is damaged".into()))?;
    Ok(Cow::Owned(trim(&text).to_owned()))
}

/// Drops byte-order marks, and the padding and end-of-file marks that C and DOS programs leave.
fn trim(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}'])
}

fn utf8(bytes: &[u8]) -> Result<&str> {
    std::str::from_utf8(bytes).map_err(|error| {
        let at = error.valid_up_to();
        let line = 1 + bytes[..at].iter().filter(|&&byte| byte == b'\n').count();
        unreadable(format!("the byte 0x{:02X} on line {line} is not UTF-8: save the text as UTF-8", bytes[at]))
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (units, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(units.iter().copied().map(unit)).map(Result::ok).collect()
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Option<String> {
    let (units, []) = bytes.as_chunks() else { return None };
    units.iter().copied().map(unit).map(char::from_u32).collect()
}

fn unreadable(detail: String) -> Error {
    Error::new(ErrorKind::Unreadable, "", detail)
}
