//! What every picture shows of the map itself.

use glam::DVec2;
use navd_api::{MapDocument, Navmesh, Point};

use super::canvas::Canvas;
use super::graphs::sides;
use super::ink::Ink;
use super::style;
use crate::export::colors;
use crate::{Result, World};

/// All free space, in the shade that shows wherever the graph leaves it bare.
pub(super) fn floor(canvas: &mut Canvas, floor: &Navmesh) {
    let mut ink = Ink::default();
    for polygon in &floor.polygons {
        ink.ring(polygon.level, polygon.vertices.iter().map(|&vertex| canvas.at(floor.vertices[vertex])));
    }
    canvas.draw(&ink, &style::fill(colors::MARGIN), None);
}

/// Obstacles with an id stand out, and those that are disabled are only outlined.
pub(super) fn obstacles(canvas: &mut Canvas, map: &MapDocument, world: &World) -> Result<()> {
    let (mut walls, mut see_through, mut named) = (Ink::default(), Ink::default(), Vec::new());
    // Where most have an id, they are no doors.
    let are_doors = map.obstacles.iter().filter(|shape| shape.id.is_some()).count() <= 8.max(map.obstacles.len() / 2);
    for (shape, levels) in map.obstacles.iter().zip(world.source().obstacle_levels()) {
        let mut own = Ink::default();
        let is_apart = shape.id.is_some() || !shape.enabled;
        let ink = match shape.blocks_sight {
            _ if is_apart => &mut own,
            true => &mut walls,
            false => &mut see_through,
        };
        for level in levels {
            match shape.circle {
                Some(circle) => ink.dot(level, canvas.at(circle.center), canvas.pixels(circle.radius)),
                None => {
                    for ring in world.outline(shape, "")? {
                        ink.ring(level, ring.into_iter().map(|corner| canvas.plane_at(corner)));
                    }
                }
            }
        }
        named.extend(is_apart.then_some((shape, own)));
    }
    let pen = canvas.pen;
    let solid = |color| style::outlined(color, color, pen);
    canvas.draw(&see_through, &solid(colors::SEE_THROUGH), None);
    canvas.draw(&walls, &solid(colors::WALL), None);
    for (shape, ink) in named {
        let style = match shape.blocks_sight {
            _ if !shape.enabled => style::dashed(colors::DOOR, 1.4 * pen),
            _ if are_doors => solid(colors::DOOR),
            true => solid(colors::WALL),
            false => solid(colors::SEE_THROUGH),
        };
        canvas.draw(&ink, &style, shape.id.as_deref());
    }
    Ok(())
}

/// A line along each edge at which one level goes on as another.
pub(super) fn joins(canvas: &mut Canvas, floor: &Navmesh) {
    let mut ink = Ink::default();
    for polygon in &floor.polygons {
        for (ends, neighbor) in sides(polygon) {
            if neighbor.is_some_and(|neighbor| floor.polygons[neighbor].level != polygon.level) {
                ink.line(polygon.level, ends.map(|end| canvas.at(floor.vertices[end])));
            }
        }
    }
    canvas.draw(&ink, &style::stroke(colors::LINK, 3.0 * canvas.pen), Some("join"));
}

pub(super) fn links_and_waypoints(canvas: &mut Canvas, map: &MapDocument, world: &World) {
    let level_of = |point: Point, level: i32, height: Option<f64>| {
        let point = world.to_plane(point, "").ok().zip(height);
        point.map_or(level, |(point, height)| world.nearest_level(point, height))
    };
    let pen = canvas.pen * canvas.sparseness(4 * (map.links.len() + map.waypoints.len()));
    for link in map.links.iter().filter(|link| link.enabled) {
        let (from, to) = (canvas.at(link.from), canvas.at(link.to));
        let from_level = level_of(link.from, link.from_level, link.from_height);
        let to_level = level_of(link.to, link.to_level, link.to_height);
        let (mut line, mut ends) = (Ink::default(), Ink::default());
        ends.dot(from_level, from, 5.5 * pen);
        if from_level == to_level {
            line.line(from_level, [from, to]);
        }
        match (to - from).try_normalize().filter(|_| link.one_way && from_level == to_level) {
            Some(along) => {
                let arrow = [[4.0, 0.0], [-6.0, 5.0], [-6.0, -5.0]];
                ends.ring(to_level, arrow.map(|corner| to + along.rotate(DVec2::from(corner) * pen)));
            }
            None => ends.dot(to_level, to, 5.5 * pen),
        }
        canvas.draw(&line, &style::dashed(colors::LINK, 2.0 * pen), None);
        canvas.draw(
            &ends,
            &style::outlined(colors::LINK, "#fff", pen),
            link.id.as_deref().or(link.link_type.as_deref()),
        );
    }
    for waypoint in map.waypoints.iter().filter(|waypoint| waypoint.enabled) {
        let (mut ink, center) = (Ink::default(), canvas.at(waypoint.position));
        let level = level_of(waypoint.position, waypoint.level, waypoint.height);
        ink.ring(level, [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|way| center + way * 6.5 * pen));
        canvas.draw(&ink, &style::outlined(colors::WAYPOINT, "#fff", pen), waypoint.id.as_deref());
    }
}
