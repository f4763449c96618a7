//! Cuts the wanted regions between strokes into triangles, in one sweep from left to right.
//!
//! Behind the sweep line, what is still uncut of a region is bounded by the stroke above it, a chain of edges that
//! bulges inwards, and the stroke below. Each new vertex cuts off all the triangles that it can from that chain.

use std::collections::VecDeque;
use std::ops::Range;

use glam::DVec2;

use super::NONE;
use super::half_edges::{HalfEdges, twin};
use crate::geometry::orient;
use crate::lattice::{Segment, sort_key};

/// Tells what lies in the regions between strokes.
pub(super) trait Covers {
    /// The default is that of the outside.
    type Cover: Copy + Default;

    /// Changes a cover to that on the other side of a stroke.
    fn cross(&mut self, cover: &mut Self::Cover, stroke: usize);

    /// The number of a cover's face, or [`NONE`] if it is not to be cut.
    fn face(&mut self, cover: Self::Cover) -> u32;
}

/// Triangles for closed outlines on the lattice, whose strokes may coincide. `None` where two meet other than at their
/// ends.
pub(super) fn triangles(strokes: &[Segment], covers: &mut impl Covers) -> Option<HalfEdges> {
    let (points, ends) = number_ends(strokes);
    let mut stars = vec![Star::default(); points.len()];
    let mut next_in_star = Vec::with_capacity(strokes.len());
    for (stroke, &[left, _]) in (0..).zip(&ends) {
        next_in_star.push(std::mem::replace(&mut stars[left as usize].first_leaving, stroke));
    }
    let (halves, is_drawn) = (Vec::with_capacity(6 * points.len()), Vec::with_capacity(3 * points.len()));
    let mut sweep = Sweep { edges: HalfEdges { points, halves, is_drawn }, line: VecDeque::new() };
    let (mut leaving, mut opened) = (Vec::new(), Vec::new());
    for vertex in 0..stars.len() as u32 {
        let Star { first_leaving, arriving } = stars[vertex as usize];
        leaving.clear();
        let mut stroke = first_leaving;
        while stroke != NONE {
            leaving.push((ends[stroke as usize][1], stroke));
            stroke = next_in_star[stroke as usize];
        }
        let point = |vertex: u32| sweep.edges.points[vertex as usize];
        leaving.sort_unstable_by(|a, b| {
            (orient(point(vertex), point(b.0), point(a.0)) + 0.0).total_cmp(&0.0).then(a.0.cmp(&b.0))
        });

        let ending = sweep.ending_at(vertex, arriving)?;
        let below = ending.start.checked_sub(1).map(|below| &sweep.line[below]);
        let (mut cover, mut face) =
            below.map_or((Default::default(), NONE), |it| (it.cover, sweep.edges[it.edge].face));
        for alike in leaving.chunk_by(|a, b| a.0 == b.0) {
            alike.iter().for_each(|&(_, stroke)| covers.cross(&mut cover, stroke as usize));
            let (end, face_below) = (alike[0].0, std::mem::replace(&mut face, covers.face(cover)));
            let edge = sweep.edges.add([vertex, end], [face, face_below], true);
            let ends = [vertex, end].map(|end| sweep.edges.points[end as usize]);
            opened.push(Band { ends, edge, latest: edge, cover });
            stars[end as usize].arriving += 1;
        }
        sweep.pass(vertex, ending, &opened)?;
        opened.clear();
    }
    Some(sweep.edges)
}

/// The strokes' ends in the order of the sweep, and the two of each stroke, the earlier first.
fn number_ends(strokes: &[Segment]) -> (Vec<DVec2>, Vec<[u32; 2]>) {
    let (mut met, mut ends) = (Vec::with_capacity(strokes.len() + 64), Vec::with_capacity(strokes.len()));
    for stroke in strokes {
        // Most strokes start where the one before ends.
        ends.push(stroke.map(|point| {
            if met.last() != Some(&point) {
                met.push(point);
            }
            met.len() as u32 - 1
        }));
    }
    let mut order: Vec<u128> = (0..).zip(&met).map(|(at, &point)| u128::from(sort_key(point)) << 32 | at).collect();
    order.sort_unstable();
    let (mut points, mut numbers) = (Vec::with_capacity(met.len()), vec![0; met.len()]);
    for at in order.into_iter().map(|key| key as u32 as usize) {
        if points.last() != Some(&met[at]) {
            points.push(met[at]);
        }
        numbers[at] = points.len() as u32 - 1;
    }
    for pair in &mut ends {
        let [a, b] = pair.map(|at| numbers[at as usize]);
        *pair = [a.min(b), a.max(b)];
    }
    (points, ends)
}

/// The strokes at a vertex.
#[derive(Clone, Copy)]
struct Star {
    first_leaving: u32,
    /// How many edges end here.
    arriving: usize,
}

impl Default for Star {
    fn default() -> Self {
        Self { first_leaving: NONE, arriving: 0 }
    }
}

/// An edge that the sweep line crosses, with the region above it.
#[derive(Clone, Copy)]
struct Band<C> {
    ends: Segment,
    /// Its half that runs from left to right.
    edge: u32,
    /// The half-edge of the region's chain that leaves the vertex which was swept last.
    latest: u32,
    cover: C,
}

struct Sweep<C> {
    edges: HalfEdges,
    /// From the bottom up.
    line: VecDeque<Band<C>>,
}

impl<C: Copy> Sweep<C> {
    /// Where in the line the `count` edges are that end at a vertex. Any two edges that cross or touch are found out of
    /// order here, by the time that one of them ends.
    #[inline]
    fn ending_at(&self, vertex: u32, count: usize) -> Option<Range<usize>> {
        let point = self.edges.points[vertex as usize];
        let height = |band: &Band<C>| orient(band.ends[0], band.ends[1], point);
        let first = self.line.partition_point(|band| height(band) > 0.0);
        let is_in_order = (first..first + count).all(|at| self.line.get(at).is_some_and(|band| band.ends[1] == point))
            && self.line.get(first + count).is_none_or(|band| height(band) < 0.0)
            && (first == 0 || height(&self.line[first - 1]) > 0.0);
        is_in_order.then_some(first..first + count)
    }

    /// Moves the line past a vertex, at which some bands end and others open. `None` if an outline is not closed there.
    #[inline]
    fn pass(&mut self, vertex: u32, ending: Range<usize>, opened: &[Band<C>]) -> Option<()> {
        let below = ending.start.checked_sub(1).filter(|&below| self.is_cut(self.line[below].edge));
        // The chain of the region below now starts at the vertex, and that of the one above ends there.
        let (mut down, mut up) = (NONE, NONE);
        if ending.is_empty() {
            if let Some(below) = below {
                let latest = self.line[below].latest;
                let (earlier, half) = (self.edges[latest].previous, self.edges[latest]);
                down = self.edges.add([vertex, half.origin], [half.face; 2], false);
                up = twin(down);
                self.edges.link(down, latest);
                self.edges.link(earlier, up);
            }
        } else {
            (down, up) = (twin(self.line[ending.start].edge), self.line[ending.end - 1].edge);
            for at in ending.start + 1..ending.end {
                self.close(self.line[at - 1].edge, twin(self.line[at].edge));
            }
        }
        if let Some(below) = below {
            down = self.cut_downwards(down);
            self.line[below].latest = down;
        }
        let above = (up != NONE && self.is_cut(up)).then(|| self.cut_upwards(up));

        let mut ends = (below.map(|_| down), above);
        for band in opened {
            if let Some(later) = std::mem::replace(&mut ends.0, self.is_cut(band.edge).then_some(band.edge)) {
                self.edges.link(twin(band.edge), later);
            }
        }
        match ends {
            (Some(later), Some(earlier)) => self.edges.link(earlier, later),
            (None, None) => {}
            _ => return None,
        }

        let kept = ending.len().min(opened.len());
        (ending.start..).zip(&opened[..kept]).for_each(|(at, &band)| self.line[at] = band);
        (ending.start + kept..).zip(&opened[kept..]).for_each(|(at, &band)| self.line.insert(at, band));
        if kept < ending.len() {
            self.line.drain(ending.start + kept..ending.end);
        }
        Some(())
    }

    #[inline]
    fn is_cut(&self, half: u32) -> bool {
        self.edges[half].face != NONE
    }

    /// Cuts up all that is left between two half-edges that meet at the sweep line.
    #[inline]
    fn close(&mut self, bottom: u32, mut top: u32) {
        if self.is_cut(bottom) {
            while self.edges[self.edges[top].next].next != bottom {
                top = self.cut_off(top, self.edges[top].next);
            }
            self.edges.link(bottom, top);
        }
    }

    /// Cuts off what the vertex that a half-edge leaves can see of the chain after it. Gives the new first of the chain.
    #[inline]
    fn cut_downwards(&mut self, mut first: u32) -> u32 {
        let (vertex, point) = (self.edges[first].origin, self.edges.start(first));
        loop {
            let second = self.edges[first].next;
            if self.edges[twin(second)].origin > vertex
                || orient(point, self.edges.start(second), self.edges.start(twin(second))) <= 0.0
            {
                return first;
            }
            first = self.cut_off(first, second);
        }
    }

    /// The same for the vertex that a half-edge comes to, and the chain before it.
    #[inline]
    fn cut_upwards(&mut self, mut last: u32) -> u32 {
        let (vertex, point) = (self.edges[twin(last)].origin, self.edges.start(twin(last)));
        loop {
            let earlier = self.edges[last].previous;
            if self.edges[earlier].origin > vertex
                || orient(self.edges.start(earlier), self.edges.start(last), point) <= 0.0
            {
                return last;
            }
            last = self.cut_off(earlier, last);
        }
    }

    /// Makes a triangle of two half-edges in a row, and gives the one that takes their place in the chain.
    #[inline(always)]
    fn cut_off(&mut self, first: u32, second: u32) -> u32 {
        let edges = &mut self.edges;
        let (before, after) = (edges[first].previous, edges[second].next);
        let outer = edges.add([edges[first].origin, edges[twin(second)].origin], [edges[first].face; 2], false);
        edges.link(second, twin(outer));
        edges.link(twin(outer), first);
        if before != NONE {
            edges.link(before, outer);
        }
        if after != NONE {
            edges.link(outer, after);
        }
        outer
    }
}
