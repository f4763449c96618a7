//! Moving AI benchmark maps: a header, then a letter for each cell.

use glam::{DVec2, UVec2};

use super::kit::{self, Amount, Guess, Job};
use crate::{Error, Result};

/// Each letter with its meaning. Water cannot be entered from land, so it is floor only where the options say so.
const LETTERS: [(&str, &str, Guess); 7] = [
    (".", "ground", Guess::Floor),
    ("G", "ground", Guess::Floor),
    ("S", "swamp", Guess::Floor),
    ("W", "water", Guess::Open),
    ("T", "trees", Guess::Open),
    ("@", "out of bounds", Guess::Open),
    ("O", "out of bounds", Guess::Open),
];
const WATER: usize = 3;

pub(super) fn read(text: &str, job: &mut Job) -> Result<()> {
    let mut lines = (1..).zip(kit::lines(text).map(str::trim)).filter(|(_, line)| !line.is_empty());
    let size = header(&mut lines)?;
    let count = job.count_cells(size.x.into(), size.y.into())?;
    let mut kinds = [None; 128];
    for (kind, (letter, ..)) in (0u8..).zip(LETTERS) {
        kinds[usize::from(letter.as_bytes()[0])] = Some(kind);
    }

    let mut cells = Vec::with_capacity(count.min(text.len()));
    for (row, (number, line)) in (1..).zip(lines) {
        if row > size.y {
            return Err(kit::in_line(number, format!("there are more rows than the height of {}", size.y)));
        }
        for letter in line.chars() {
            let kind = kinds.get(letter.to_ascii_uppercase() as usize).copied().flatten();
            cells.push(kind.ok_or_else(|| kit::in_line(number, format!("{letter:?} is not one of . G S W T @ O")))?);
        }
        if line.len() != size.x as usize {
            return Err(kit::in_line(number, format!("the row has {} cells, but the width is {}", line.len(), size.x)));
        }
    }
    if cells.len() < count {
        let rows = cells.len() / size.x as usize;
        return Err(Error::invalid("", format!("the map has {rows} rows, but its height is {}", size.y)));
    }

    job.draft.set_square_grid(1.0, DVec2::ZERO);
    job.draft.map.units_per_meter = Some(1.0);
    job.draft.map.y_down = true;
    let names = LETTERS.map(|(letter, name, _)| [name, letter]);
    let kinds: [_; LETTERS.len()] = std::array::from_fn(|kind| (&names[kind][..], LETTERS[kind].2));
    let water = Amount(job.add_fixed_cells(size, &cells, kinds, |corner| corner)?[WATER], "cell");
    if job.options.walkable.is_empty() && water.0 > 0 {
        let detail = format!("took {water} of water as blocked; the option `walkable=ground,swamp,water` opens them");
        job.draft.warn("blocked_water", detail);
    }
    Ok(())
}

fn header<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>) -> Result<UVec2> {
    let mut size = UVec2::ZERO;
    for (number, line) in lines {
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let side = match key.to_lowercase().as_str() {
            "map" if size.min_element() > 0 => return Ok(size),
            "map" => break,
            "width" => &mut size.x,
            "height" => &mut size.y,
            _ => continue,
        };
        *side = value.trim().parse().map_err(|_| kit::in_line(number, format!("the {key} must be a whole number")))?;
    }
    Err(Error::invalid("", "a Moving AI map begins with a `height` and a `width` above 0, and then the line `map`"))
}
