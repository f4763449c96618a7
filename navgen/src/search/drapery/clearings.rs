//! How far the ground stays one plane in each direction from a corner. A shorter leg need not be walked.

use glam::DVec2;

use super::Drapery;
use crate::geometry::{Ring, segment_distance};
use crate::mesh::{EdgeId, PolygonId};
use crate::search::divider::{Divider, left_of};
use crate::search::tangency::Heading;
use crate::visibility::visible_corners::{Everything, VisibleCorners};

const SECTOR_BITS: u32 = 5;
const SECTORS: usize = 1 << SECTOR_BITS;
const SECTOR_SHIFT: u32 = u32::BITS - SECTOR_BITS;

/// The lattice steps in a unit of distance.
const UNIT: f64 = 1024.0;

/// A distance for each sector of headings. It fills one line of a processor's cache.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Clearing([u16; SECTORS]);

impl Clearing {
    /// That of a corner at which the ground has this `height`.
    pub fn new(drapery: &Drapery, corner: EdgeId, height: f64, visible: &mut VisibleCorners) -> Self {
        let Drapery { mesh, slopes, lots, .. } = drapery;
        let (eye, margin) = (mesh.corner(corner).place, 2.0 * mesh.tolerance());
        let root = |polygon: PolygonId| lots.get(mesh.polygon_slot(polygon) as u32).root;
        let own = slopes.number_at(root(eye.polygon), eye.point, -1.0);
        let Some(own) = own.filter(|&own| (slopes.get(own).0.at(eye.point) - height).abs() <= mesh.tolerance()) else {
            return Self::default();
        };

        visible.look_around(mesh, eye, &mut Everything);
        let beside = mesh.touching(eye).into_iter().map(|polygon| (polygon, None));
        let beyond = visible.cones.iter().map(|cone| (mesh.polygon_of(EdgeId(cone.entry)), Some(cone)));
        let wedge = |right: DVec2, left: DVec2| [right, -left].map(|it| Divider::along(eye.point, it).widened(margin));
        let edge = |sector: usize| Heading(((sector % SECTORS) as u32) << SECTOR_SHIFT).direction();
        let mut reaches = [f64::INFINITY; SECTORS];
        for (polygon, cone) in beside.chain(beyond).filter(|&(polygon, _)| !slopes.is_only(root(polygon), own)) {
            let (mut sectors, mut least) = (0..SECTORS, 0.0);
            if let Some(cone) = cone {
                let (first, last, entry) = (sector_of(cone.right), sector_of(cone.left), mesh.edge(EdgeId(cone.entry)));
                sectors = first + SECTORS - 1..first + SECTORS + (last + SECTORS - first) % SECTORS + 2;
                least = segment_distance(eye.point, entry.from, entry.to);
            }
            for sector in sectors {
                let reach = &mut reaches[sector % SECTORS];
                if *reach > least {
                    let outline: Ring = mesh.edges(polygon).map(|edge| edge.from).collect();
                    let mut edges = wedge(edge(sector), edge(sector + 1)).to_vec();
                    edges.extend(cone.iter().flat_map(|cone| wedge(cone.right, cone.left)));
                    if let Some(seen) = left_of(&edges, &outline) {
                        slopes.find_nearest_unlike(root(polygon), &seen, (own, mesh.tolerance()), eye.point, reach);
                    }
                }
            }
        }
        Self(reaches.map(|reach| ((reach - margin) / (UNIT * mesh.frame().step)) as u16))
    }

    /// Whether it holds a leg from the corner to a point that this sees. `step` is the lattice's.
    #[inline]
    pub fn holds(&self, leg: DVec2, length: f64, step: f64) -> bool {
        length < f64::from(self.0[sector_of(leg)]) * (UNIT * step)
    }
}

#[inline]
fn sector_of(direction: DVec2) -> usize {
    (Heading::near(direction).0 >> SECTOR_SHIFT) as usize
}
