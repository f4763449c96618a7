//! Costs to many targets. Their labels are sorted by hub, so that one pass over a source's label meets them all.

use super::Index;
use crate::budget;
use crate::mesh::{EdgeId, Mesh, Place, PolygonId};
use crate::visibility::Cone;
use crate::visibility::visible_corners::{Everything, VisibleCorners};

/// Some targets, as an index knows them.
pub(crate) struct Table<'a> {
    index: &'a Index,
    /// The mesh that places are given in.
    mesh: &'a Mesh,
    /// Each as it was given, and pinned.
    targets: Vec<[Place; 2]>,
    /// Each target's index under every polygon that it touches, sorted.
    by_polygon: Vec<(PolygonId, u32)>,
    /// A hub, a target and the distance between them, sorted.
    by_hub: Vec<[u32; 3]>,
}

impl<'a> Table<'a> {
    pub fn new(index: &'a Index, mesh: &'a Mesh, targets: &[Place]) -> Option<Self> {
        let mut table = Self { index, mesh, targets: Vec::new(), by_polygon: Vec::new(), by_hub: Vec::new() };
        let mut visible = VisibleCorners::default();
        for (number, &target) in (0..).zip(targets) {
            let (place @ [_, pinned], hubs) = table.look_from(target, &mut visible)?;
            table.targets.push(place);
            table.by_polygon.extend(index.mesh.touching(pinned).into_iter().map(|polygon| (polygon, number)));
            budget::grow(&mut table.by_hub, hubs.len()).ok()?;
            table.by_hub.extend(hubs.into_iter().map(|[hub, distance]| [hub, number, distance]));
        }
        table.by_polygon.sort_unstable();
        table.by_hub.sort_unstable();
        Some(table)
    }

    /// A place as it is and pinned, and its hubs in order, each with its distance.
    fn look_from(&self, place: Place, visible: &mut VisibleCorners) -> Option<([Place; 2], Vec<[u32; 2]>)> {
        let (Index { mesh, labels, .. }, mut runs) = (self.index, Vec::new());
        let place = self.index.place_of(self.mesh, place)?;
        let pinned = mesh.pin(place);
        visible.look_around(mesh, pinned, &mut Everything);
        for turn in &visible.turns {
            let first = runs.len();
            labels.read_all(mesh, pinned.point, std::slice::from_ref(turn), &mut runs);
            let distance = labels.whole(place.point.distance(mesh.frame().tidy(turn.point)));
            runs[first..].iter_mut().for_each(|run| run.1 = distance);
        }
        let words =
            runs.into_iter().flat_map(|(run, start)| labels.hubs(run).map(move |&[hub, far]| (hub, start + far)));
        let mut hubs: Vec<u64> = words.map(|(hub, distance)| u64::from(hub) << 32 | u64::from(distance)).collect();
        hubs.sort_unstable();
        hubs.dedup_by_key(|word| *word >> 32);
        Some(([place, pinned], hubs.into_iter().map(|word| [(word >> 32) as u32, word as u32]).collect()))
    }

    /// The length of the shortest way to each target.
    pub fn costs_from(&self, from: Place) -> Option<Vec<Option<f64>>> {
        let (mesh, mut visible) = (&*self.index.mesh, VisibleCorners::default());
        let ([from, eye], hubs) = self.look_from(from, &mut visible)?;
        let (mut least, mut later) = (vec![u32::MAX; self.targets.len()], &self.by_hub[..]);
        for [hub, start] in hubs {
            later = &later[later.partition_point(|entry| entry[0] < hub)..];
            for &[_, target, distance] in later.iter().take_while(|entry| entry[0] == hub) {
                least[target as usize] = least[target as usize].min(start.saturating_add(distance));
            }
        }
        let length = |whole: u32| (whole < u32::MAX).then(|| f64::from(whole) / self.index.labels.scale);
        let mut costs: Vec<_> = least.into_iter().map(length).collect();

        let around = mesh.touching(eye).into_iter().map(|polygon| (polygon, None));
        let beyond = visible
            .cones
            .iter()
            .map(|it| (mesh.polygon_of(EdgeId(it.entry)), Some(Cone { right: it.right, left: it.left })));
        for (polygon, cone) in around.chain(beyond) {
            let here = &self.by_polygon[self.by_polygon.partition_point(|entry| entry.0 < polygon)..];
            for &(_, target) in here.iter().take_while(|entry| entry.0 == polygon) {
                let [place, pinned] = self.targets[target as usize];
                if cone.is_none_or(|cone| cone.contains(pinned.point - eye.point)) {
                    costs[target as usize] = Some(from.point.distance(place.point));
                }
            }
        }
        Some(costs)
    }
}
