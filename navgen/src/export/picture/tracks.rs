//! Paths and trails, drawn over a map.

use std::collections::BTreeMap;

use navd_api::{Path, Point};

use super::canvas::Canvas;
use super::ink::{Ink, Panel};
use super::overview::View;
use super::style;
use crate::export::colors;

/// A line to draw on a picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    /// How it looks.
    pub kind: TrackKind,
    /// The points that it passes, each with its level.
    pub points: Vec<(Point, i32)>,
}

/// How a track looks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum TrackKind {
    /// Bold, with both ends marked.
    Path,
    /// Thin, and ending in an agent's body.
    Trail {
        /// Trails of one group share a colour.
        group: usize,
        /// The body's radius, or 0 for an agent that has gone.
        radius: f64,
    },
}

impl From<&Path> for Track {
    fn from(path: &Path) -> Self {
        let mut points: Vec<(Point, i32)> = Vec::new();
        for (index, (&point, &level)) in path.points.iter().zip(&path.levels).enumerate() {
            // A point on a join ends the line on one level and starts it on the next.
            let is_walked = || path.links.iter().all(|link| link.index + 1 != index);
            let before = points.last().map(|&(_, before)| before).filter(|&before| before != level && is_walked());
            points.extend(before.into_iter().chain([level]).map(|level| (point, level)));
        }
        Self { kind: TrackKind::Path, points }
    }
}

pub(super) fn draw(canvas: &mut Canvas, tracks: &[Track], view: Option<&View>) {
    let pen = canvas.pen;
    let dot = |ink: &mut Ink, place: (Point, i32), radius: f64| {
        ink.dot(place.1, canvas.at(place.0), radius);
        view.inspect(|view| ink.dot(Panel::Overview, view.on_floor(place), radius));
    };
    let trace = |track: &Track, ink: &mut Ink| {
        for run in track.points.chunk_by(|a, b| a.1 == b.1) {
            ink.line(run[0].1, run.iter().map(|(point, _)| canvas.at(*point)));
        }
        view.inspect(|view| view.trace(&track.points, ink));
    };
    let (mut paths, mut starts, mut ends) = (Ink::default(), Ink::default(), Ink::default());
    let (mut trails, mut bodies) = (Vec::new(), BTreeMap::<&str, Ink>::new());
    for track in tracks {
        let (Some(&start), Some(&end)) = (track.points.first(), track.points.last()) else {
            continue;
        };
        if let TrackKind::Trail { group, radius } = track.kind {
            let (color, mut ink) = (colors::TRAILS[group % colors::TRAILS.len()], Ink::default());
            trace(track, &mut ink);
            trails.push((color, ink));
            if radius > 0.0 {
                dot(bodies.entry(color).or_default(), end, canvas.pixels(radius).max(1.5 * pen));
            }
        } else {
            trace(track, &mut paths);
            dot(&mut starts, start, 5.5 * pen);
            dot(&mut ends, end, 6.5 * pen);
        }
    }
    // Each trail is an element of its own, so that much-trodden ground grows darker.
    let weight = canvas.sparseness(40 * trails.len());
    for (color, ink) in &trails {
        canvas.draw(ink, &style::faint(color, 2.0 * pen * weight, 0.65 * weight), None);
    }
    for (color, ink) in &bodies {
        canvas.draw(ink, &style::outlined(color, "#fff", pen * weight), None);
    }
    canvas.draw(&paths, &style::faint("#fff", 6.5 * pen, 0.85), None);
    canvas.draw(&paths, &style::stroke(colors::PATH, 3.2 * pen), None);
    canvas.draw(&starts, &style::outlined("#fff", colors::PATH, 3.0 * pen), Some("from"));
    canvas.draw(&ends, &style::outlined(colors::PATH, "#fff", 2.0 * pen), Some("to"));
}
