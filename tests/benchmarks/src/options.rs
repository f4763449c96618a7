//! The arguments that every benchmark takes: `[SECTION...] [MAP...] [--quick]`.

use anyhow::{Result, bail};

/// Which part of a benchmark to run.
#[derive(Debug, Default)]
pub struct Options {
    sections: Vec<String>,
    maps: Vec<String>,
    quick: bool,
}

impl Options {
    /// Reads the command line of a benchmark that has these sections and maps.
    pub fn parse(sections: &[&str], maps: &[&str]) -> Result<Self> {
        let mut options = Self::default();
        for word in std::env::args().skip(1) {
            match word.as_str() {
                "--quick" => options.quick = true,
                name if sections.contains(&name) => options.sections.push(word),
                name if maps.contains(&name) => options.maps.push(word),
                _ => {
                    bail!("unknown argument `{word}`: give --quick, or any of {}", [sections, maps].concat().join(", "))
                }
            }
        }
        if options.quick || !options.maps.is_empty() {
            println!("This is a partial run: its ratios are not the headline figures.");
        }
        Ok(options)
    }

    /// Whether to run a section.
    pub fn runs(&self, section: &str) -> bool {
        selects(&self.sections, section)
    }

    /// Whether to use a map.
    pub fn uses(&self, map: &str) -> bool {
        selects(&self.maps, map)
    }

    /// How many times to repeat a measurement, of which the best counts.
    pub fn rounds(&self) -> usize {
        if self.quick { 1 } else { 3 }
    }

    /// All the items, or an even sample in a quick run.
    pub fn sample<T>(&self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        items.into_iter().step_by(if self.quick { 5 } else { 1 }).collect()
    }
}

fn selects(chosen: &[String], name: &str) -> bool {
    chosen.is_empty() || chosen.iter().any(|word| word == name)
}
