//! JSON is read to a depth of 128, and a log record or a checkpoint wraps what a client sent in a few levels more.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

use crate::operations::{Code, Result};

const DEEPEST: usize = 120;

/// Refuses a value that could be stored but never read back.
pub fn check_nesting(value: &impl Serialize) -> Result<()> {
    let written = value.serialize(&mut serde_json::Serializer::with_formatter(io::sink(), Depth(0)));
    written.map_err(|_| Code::Invalid.because(format!("a session keeps no JSON that is nested over {DEEPEST} deep")))
}

/// Fails once too many arrays and objects are open.
struct Depth(usize);

impl Depth {
    fn open(&mut self) -> io::Result<()> {
        self.0 += 1;
        if self.0 > DEEPEST { Err(io::ErrorKind::InvalidData.into()) } else { Ok(()) }
    }

    fn close(&mut self) -> io::Result<()> {
        self.0 -= 1;
        Ok(())
    }
}

impl Formatter for Depth {
    fn begin_array<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        self.open()
    }

    fn end_array<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        self.close()
    }

    fn begin_object<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        self.open()
    }

    fn end_object<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        self.close()
    }

    /// Spares the work of printing it.
    fn write_f64<W: Write + ?Sized>(&mut self, _: &mut W, _: f64) -> io::Result<()> {
        Ok(())
    }
}
