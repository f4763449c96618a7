//! What the readers share: companion files, the choice of what is wall and floor, outlines, and the map being built.

mod draft;
mod figure;
mod files;
mod labels;
mod mask;
mod merge;
mod role;
mod select;
mod surface;
mod tally;
mod terms;
pub mod words;

use std::borrow::Cow;
use std::fmt::Display;

use glam::{DVec2, UVec2};
use navd_api::{ImportOptions, Limits, MeshRole};

pub use self::draft::{Draft, Item, Mark};
pub use self::figure::{Figure, Polygon};
pub use self::files::{Files, join};
pub use self::labels::{Guess, Labels, Properties};
pub use self::mask::Mask;
pub use self::merge::{limit_crossings, merge};
pub use self::role::{Role, quantity, to_level};
pub use self::select::{Form, Selector, Verdict};
pub use self::surface::is_join;
pub use self::tally::{Amount, Fate};
pub use self::terms::{REST, property};
use crate::import::Imported;
use crate::{Error, Result, text};

/// The most names that a message lists.
const LISTED: usize = 24;
/// The characters kept of a name or a value, which very many things may inherit.
const LONGEST_NAME: usize = 200;

/// One import under way.
pub struct Job<'a> {
    pub options: &'a ImportOptions,
    pub limits: &'a Limits,
    pub files: Files<'a>,
    pub selector: Selector,
    pub draft: Draft,
}

impl<'a> Job<'a> {
    pub fn new(options: &'a ImportOptions, limits: &'a Limits, files: Files<'a>) -> Self {
        Self { options, limits, files, selector: Selector::new(options), draft: Draft::new(limits.vertices) }
    }

    /// A metre, in the file's units of length.
    pub fn meter(&self) -> f64 {
        self.options.units_per_meter.unwrap_or(1.0) / self.options.scale.unwrap_or(1.0)
    }

    /// The number of cells in a grid of this size, unless it is past the limit.
    pub fn count_cells(&self, width: u64, height: u64) -> Result<usize> {
        // An empty grid may not be endless either.
        match width.max(1).checked_mul(height.max(1)) {
            Some(cells) if cells <= self.limits.cells as u64 => Ok((width * height) as usize),
            _ => Err(Error::limit("", format!("a grid of {width} by {height}"), "cells", self.limits.cells)),
        }
    }

    /// An empty mask. It counts as unpacked data, since a small file can ask for many large ones.
    pub fn mask(&mut self, size: UVec2) -> Result<Mask> {
        self.files.spend(size.x as usize * size.y as usize)?;
        Ok(Mask::new(size))
    }

    /// Adds a grid whose cells, row by row, are indices into `roles`. `place` takes a cell's corner to the map.
    pub fn add_cells(
        &mut self,
        size: UVec2,
        cells: impl Iterator<Item = usize> + Clone,
        roles: &[Role],
        place: impl Fn(DVec2) -> DVec2,
    ) -> Result<()> {
        for (role, members) in Role::group(roles) {
            let mut mask = self.mask(size)?;
            mask.fill(cells.clone().map(|kind| members[kind]));
            for polygon in mask.outlines(self.draft.room())? {
                let rings = polygon.iter().map(|ring| ring.iter().map(|corner| place(corner.as_dvec2())).collect());
                self.draft.add(Figure::Polygon(rings.collect()), &role, Item::default())?;
            }
        }
        Ok(())
    }

    /// Adds the floor of a grid whose kinds of cell the format fixes, by their names. Gives how many there are of each.
    pub fn add_fixed_cells<const KINDS: usize>(
        &mut self,
        size: UVec2,
        cells: &[u8],
        kinds: [(&[&str], Guess); KINDS],
        place: impl Fn(DVec2) -> DVec2,
    ) -> Result<[usize; KINDS]> {
        self.selector.is_certain = true;
        let cells = cells.iter().copied().map(usize::from);
        let mut counts = [0; KINDS];
        cells.clone().for_each(|kind| counts[kind] += 1);
        let mut roles = Vec::new();
        for ((names, guess), count) in kinds.into_iter().zip(counts) {
            let role = self.selector.role(&[&Labels::fixed(names, guess)], Form::Surface, Amount(count, "cell"))?;
            roles.push(if role.floor { role } else { Role::default() });
        }
        self.add_cells(size, cells, &roles, place)?;
        Ok(counts)
    }

    pub fn finish(mut self) -> Result<Imported> {
        self.selector.conclude(&mut self.draft)?;
        if self.draft.map.walkable.is_empty() && self.draft.map.meshes.iter().all(|it| it.role == MeshRole::Obstacle) {
            return Err(Error::invalid("", format!("nothing in the file is walkable. {}", self.selector.advice())));
        }
        self.draft.settle_surface()?;
        Ok(self.draft.finish())
    }
}

/// Text whose meaning lies in ASCII, so that an old encoding in a comment or a name is no reason to refuse it.
pub fn any_text(bytes: &[u8]) -> Cow<'_, str> {
    text::decode(bytes).unwrap_or_else(|_| bytes.iter().copied().map(char::from).collect())
}

/// Lines ended in any of the three ways.
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(|line| line.split('\r'))
}

/// A finite number, written with a decimal point or, as exporters do in many locales, a decimal comma.
pub fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    text.parse().or_else(|_| text.replace(',', ".").parse()).ok().filter(|number: &f64| number.is_finite())
}

/// The numbers of a list, written as JSON or with commas, semicolons or spaces between them.
fn numbers(text: &str) -> Option<Vec<f64>> {
    let is_gap = |c: char| c.is_whitespace() || [',', ';', '[', ']', '"'].contains(&c);
    text.split(is_gap).filter(|item| !item.is_empty()).map(number).collect()
}

/// A name or a value, trimmed and cut to a length.
pub fn short(text: &str) -> String {
    format!("{:.LONGEST_NAME$}", text.trim())
}

/// Names for a message, quoted. None that can be pasted into an option is cut short.
pub fn list(names: impl IntoIterator<Item = impl Display>) -> String {
    let mut names = names.into_iter();
    let listed: Vec<String> = names.by_ref().take(LISTED).map(|name| format!("`{:.400}`", name.to_string())).collect();
    match names.count() {
        0 if listed.is_empty() => "nothing".into(),
        0 => listed.join(", "),
        more => format!("{} and {more} more", listed.join(", ")),
    }
}

/// The same fault, said to be in the file called `name`.
pub fn in_file(name: &str, error: Error) -> Error {
    Error::new(error.kind, error.pointer, format!("{name}: {}", error.detail))
}

/// A fault in a line of text, counted from 1.
pub fn in_line(line: usize, detail: String) -> Error {
    Error::invalid("", format!("line {line}: {detail}"))
}
