//! Cuts a drawing's free space into triangles, and finds what covers each.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::drawing::{Drawing, FIRST_OVERLAY, FLOOR, SQUARE};
use super::half_edges::HalfEdges;
use super::layer_sets::{LayerSet, LayerSets};
use super::{NONE, delaunay, plane_sweep};
use crate::source::Role;
use crate::{Error, Result, budget};

/// Rounding can leave a stroke exactly on a third vertex, which one more round mends.
const ATTEMPTS: usize = 8;

/// About what the triangulation and the tile that is made from it take at their peak.
const BYTES_PER_STROKE: usize = 300;

/// What lies on a part of the floor.
pub(crate) struct Face {
    /// The type of the last area that covers it.
    pub area_type: Option<Arc<str>>,
    pub doors: Doors,
}

/// The obstacles that shut a face when they are enabled.
pub(crate) struct Doors {
    set: LayerSet,
    tile: Arc<Overlays>,
}

/// What all the faces of a tile draw on.
struct Overlays {
    sets: LayerSets,
    names: Vec<Arc<str>>,
}

impl Doors {
    /// In the document's order.
    pub fn ids(&self) -> impl Iterator<Item = &Arc<str>> {
        self.tile.sets.members(self.set).map(|overlay| &self.tile.names[overlay])
    }

    pub fn contains(&self, id: &Arc<str>) -> bool {
        self.ids().any(|own| own == id)
    }

    /// The bytes that it shares with the other faces of its tile.
    pub fn shared_memory(&self) -> usize {
        self.tile.sets.memory() + size_of_val(&self.tile.names[..])
    }
}

/// The layers that cover a triangle.
#[derive(Clone, Copy, Default)]
struct Cover {
    floor: bool,
    square: bool,
    areas: LayerSet,
    doors: LayerSet,
}

/// The faces of a drawing, numbered as they are met.
struct Faces<'a> {
    drawing: &'a Drawing,
    sets: LayerSets,
    /// Each one's area type and doors.
    met: Vec<(Option<&'a Arc<str>>, LayerSet)>,
    numbers: FxHashMap<(Option<&'a Arc<str>>, LayerSet), u32>,
}

impl plane_sweep::Covers for Faces<'_> {
    type Cover = Cover;

    #[inline]
    fn cross(&mut self, cover: &mut Cover, stroke: usize) {
        match self.drawing.layers[stroke] {
            FLOOR => cover.floor ^= true,
            SQUARE => cover.square ^= true,
            layer => {
                let overlay = (layer - FIRST_OVERLAY) as usize;
                let is_area = self.drawing.overlays[overlay].0 == Role::Area;
                let set = if is_area { &mut cover.areas } else { &mut cover.doors };
                *set = self.sets.toggle(*set, overlay);
            }
        }
    }

    #[inline]
    fn face(&mut self, cover: Cover) -> u32 {
        let Cover { floor: true, square: true, areas, doors } = cover else { return NONE };
        let face = (self.sets.last(areas).map(|overlay| &self.drawing.overlays[overlay].1), doors);
        *self.numbers.entry(face).or_insert_with(|| {
            self.met.push(face);
            self.met.len() as u32 - 1
        })
    }
}

impl<'a> Faces<'a> {
    fn new(drawing: &'a Drawing) -> Self {
        Self { drawing, sets: LayerSets::new(drawing.overlays.len()), met: Vec::new(), numbers: FxHashMap::default() }
    }

    fn finish(self) -> Vec<Face> {
        let names = self.drawing.overlays.iter().map(|(_, name)| name.clone()).collect();
        let tile = Arc::new(Overlays { sets: self.sets.freeze(), names });
        let face = |(area_type, set): (Option<&Arc<str>>, _)| Face {
            area_type: area_type.cloned(),
            doors: Doors { set, tile: tile.clone() },
        };
        self.met.into_iter().map(face).collect()
    }
}

/// The constrained Delaunay triangles of the free space, and the faces that their half-edges name.
pub(super) fn triangulate(drawing: &mut Drawing) -> Result<(HalfEdges, Vec<Face>)> {
    for _ in 0..ATTEMPTS {
        budget::reserve(drawing.strokes.len() * BYTES_PER_STROKE)?;
        let mut faces = Faces::new(drawing);
        if let Some(mut edges) = plane_sweep::triangles(&drawing.strokes, &mut faces) {
            budget::check()?;
            delaunay::flip(&mut edges);
            return Ok((edges, faces.finish()));
        }
        drawing.untangle()?;
    }
    Err(Error::invalid("", "the shapes overlap too finely to be triangulated; try a wider `weld`"))
}

#[cfg(test)]
mod tests {
    use glam::DVec2;
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;
    use crate::bake::half_edges::twin;
    use crate::bake::regions::Regions;
    use crate::geometry::{Bounds, Ring, orient, winding};

    /// Rings on so coarse a lattice that many of their vertices are in line or on one circle.
    fn tangle(random: &mut Pcg64, step: f64) -> (Drawing, Vec<Ring>) {
        let mut ring = |_| {
            let corners = random.random_range(3..7);
            let mut point = |_| DVec2::from_array([(); 2].map(|()| f64::from(random.random_range(0..9)) * step));
            (0..corners).map(&mut point).collect::<Ring>()
        };
        let floor: Vec<Ring> = (0..3).map(&mut ring).collect();
        let square = Bounds { min: DVec2::splat(step), max: DVec2::splat(7.0 * step) };
        (Drawing::new(Regions { floor: floor.clone(), ..Regions::default() }, square).unwrap(), floor)
    }

    #[test]
    fn triangles_are_delaunay_and_cover_the_floor_once() {
        let mut random = Pcg64::seed_from_u64(1);
        for step in [1.0, 12.0, f64::from(1 << 22)].repeat(300) {
            let (mut drawing, floor) = tangle(&mut random, step);
            let (edges, _) = triangulate(&mut drawing).unwrap();
            let halves = || (0..edges.halves.len() as u32).filter(|&half| edges[half].face != NONE);
            let corners = |half: u32| edges.cycle(half).map(|it| edges.start(it)).collect::<Ring>();
            for half in halves() {
                let [a, b, c] = corners(half)[..] else { panic!("{floor:?}") };
                assert!(orient(a, b, c) > 0.0, "{floor:?}");
                let is_fixed = edges.is_drawn[half as usize / 2];
                assert!(is_fixed || !delaunay::is_in_circle([a, b, c], corners(twin(half))[2]), "{floor:?}");
            }
            for _ in 0..5 {
                let point = (DVec2::new(random.random(), random.random()) * 6.0 + 1.0) * step;
                let crossed = drawing.strokes.iter().zip(&drawing.layers).filter(|&(&[a, b], &layer)| {
                    layer == FLOOR && (a.y < point.y) != (b.y < point.y) && (orient(a, b, point) > 0.0) == (a.y < b.y)
                });
                let covering = halves().filter(|&half| winding(&corners(half), point) != 0);
                assert_eq!(covering.count(), 3 * (crossed.count() % 2), "{floor:?}");
            }
        }
    }

    #[test]
    fn strokes_that_cross_or_touch_are_noticed() {
        let mut random = Pcg64::seed_from_u64(2);
        for _ in 0..3000 {
            let (mut drawing, floor) = tangle(&mut random, 1000.0);
            let sides = crate::geometry::ring_sides(&floor[0]).filter(|[a, b]| a != b);
            drawing.strokes = sides.collect();
            drawing.layers = vec![FLOOR; drawing.strokes.len()];
            let is_tangled = !crate::lattice::noding::splits(&drawing.strokes).unwrap().is_empty();
            let triangles = plane_sweep::triangles(&drawing.strokes, &mut Faces::new(&drawing));
            assert_eq!(triangles.is_none(), is_tangled, "{:?}", floor[0]);
        }
    }

    #[test]
    fn a_point_one_step_inside_the_largest_circle_is_inside() {
        let (side, corner) = (f64::from(1 << 26) - 1.0, |x, y| DVec2::new(x, y));
        let triangle = [corner(0.0, 0.0), corner(side, 0.0), corner(side, side)];
        let points = [corner(0.0, side), corner(1.0, side), corner(-1.0, side), corner(1.0, side + 1.0)];
        assert_eq!(points.map(|point| delaunay::is_in_circle(triangle, point)), [false, true, false, false]);
    }
}
