//! The JSON reader never panics, and its pointer leads to something in the document.

#![no_main]

use navgen::ErrorKind;
use navgen::api::{MapDocument, SessionRequest, StepRequest};
use navgen::json::parse;
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let errors =
        [parse::<MapDocument>(bytes).err(), parse::<SessionRequest>(bytes).err(), parse::<StepRequest>(bytes).err()];
    let Ok(document) = parse::<Value>(bytes) else { return };
    for error in errors.into_iter().flatten() {
        assert_eq!(error.kind, ErrorKind::Invalid, "{error}");
        // Of a repeated key only the last value is kept, so only the first step is sure to be there.
        let first_step: String = error.pointer.split('/').skip(1).take(1).map(|key| format!("/{key}")).collect();
        assert!(document.pointer(&first_step).is_some(), "{error}");
    }
});
