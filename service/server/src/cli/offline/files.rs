//! Finding, reading and writing files.

use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use navd_api::Limits;
use unicode_normalization::UnicodeNormalization;

/// Follows a path as Windows and macOS would, where letter case and the way that accents are stored do not matter.
pub fn in_any_case(folder: PathBuf, path: &str) -> PathBuf {
    let fold = |name: &OsStr| name.to_string_lossy().nfc().collect::<String>().to_lowercase();
    Path::new(path).iter().fold(folder, |folder, part| {
        let exact = folder.join(part);
        let entries = (!exact.exists()).then(|| folder.read_dir().ok()).flatten().into_iter().flatten().flatten();
        let alike = entries.filter(|entry| fold(&entry.file_name()) == fold(part));
        alike.map(|entry| entry.path()).min().unwrap_or(exact)
    })
}

/// Reads a file, or standard input for `-`.
pub fn read(file: &Path, limits: &Limits) -> Result<Vec<u8>> {
    let failed = || format!("cannot read {}", file.display());
    let source: Box<dyn Read> = if file == "-" {
        Box::new(std::io::stdin())
    } else {
        Box::new(std::fs::File::open(file).with_context(failed)?)
    };
    let mut bytes = Vec::new();
    source.take((limits.unpacked_bytes as u64).saturating_add(1)).read_to_end(&mut bytes).with_context(failed)?;
    if bytes.len() > limits.unpacked_bytes {
        Err(navgen::Error::limit("", file.display(), "unpacked_bytes", limits.unpacked_bytes))?;
    }
    Ok(bytes)
}

/// Writes a file whole: a failure leaves the old one.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut draft = path.as_os_str().to_owned();
    draft.push(format!(".{}.tmp", std::process::id()));
    let written = std::fs::write(&draft, bytes).and_then(|()| std::fs::rename(&draft, path));
    if written.is_err() {
        let _ = std::fs::remove_file(&draft);
    }
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Refuses to write over an input.
pub fn protect<'a>(input: &Path, outputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let Ok(real) = input.canonicalize() else { return Ok(()) };
    let is_input = outputs.into_iter().any(|output| output.canonicalize().is_ok_and(|output| output == real));
    anyhow::ensure!(!is_input, "will not write over the input {}", input.display());
    Ok(())
}
