//! The map as one path question would have it: with its `assume`, and off a grid with its `blocked` cells.

use std::collections::BTreeSet;

use navd_api::{MapEdit, PathQuery, Shape};

use crate::Result;
use crate::graph::grid::{Layout, shape_of};
use crate::navdata::{NavData, Profile, check};

/// Whether a question is about another map than the one that is asked.
pub(super) fn has_assumptions(query: &PathQuery) -> bool {
    query.assume.is_some() || blocks_mesh(query)
}

/// Whether two questions are about the same map.
pub(super) fn assume_alike(a: &PathQuery, b: &PathQuery) -> bool {
    a.assume == b.assume && !blocks_mesh(a) && !blocks_mesh(b)
}

/// A grid takes its own cells.
fn blocks_mesh(query: &PathQuery) -> bool {
    !query.blocked.is_empty() && shape_of(query.graph).is_none()
}

pub(super) fn assumed(data: &NavData, query: &PathQuery) -> Result<NavData> {
    let mut data = data.clone();
    if let Some(edit) = &query.assume {
        data = data.supposing(edit).map_err(|error| error.under("/assume"))?;
    }
    if blocks_mesh(query) {
        let mut edit = MapEdit::default();
        edit.put.obstacles = taken_cells(&data, query)?;
        data = data.supposing(&edit).map_err(|error| crate::Error::new(error.kind, "/blocked", error.detail))?;
    }
    Ok(data)
}

/// The cells that hold the `blocked` points, but for that of the start.
fn taken_cells(data: &NavData, query: &PathQuery) -> Result<Vec<Shape>> {
    check::count(data, query.blocked.len(), "/blocked", "blocked points")?;
    let (layout, walker) = (Layout::new(data, None, query.cell_size)?, data.navigator(&Profile::default())?);
    let start = data.to_plane(query.from, "/from")?;
    let own = walker.level_of(start, query.from_level, query.from_height, query.snap).unwrap_or(query.from_level);
    let mut levels: Vec<_> = data.source().layout.joins.joined_to(own).chain([own]).collect();
    levels.sort_by_key(|level| level.abs_diff(own));
    let mut cells = BTreeSet::new();
    for (index, &point) in query.blocked.iter().enumerate() {
        let point = data.to_plane(point, "").map_err(|error| error.under(format_args!("/blocked/{index}")))?;
        let level = levels.iter().copied().find(|&level| walker.mesh().has_floor_at(point, level)).unwrap_or(own);
        cells.insert((layout.cell_at(point).to_array(), level));
    }
    cells.remove(&(layout.cell_at(start).to_array(), own));
    let shape = |(cell, level): ([i64; 2], i32)| Shape {
        level,
        ..Shape::polygon(layout.outline(cell.into()).map(|corner| data.to_point(corner)))
    };
    Ok(cells.into_iter().map(shape).collect())
}
