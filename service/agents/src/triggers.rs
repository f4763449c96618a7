//! The map's triggers, and what an agent's move does to them.

use std::sync::Arc;

use glam::DVec2;
use navd_api::EventType;
use navgen::{Bounds, Result, World};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use rustc_hash::FxHashSet;

/// A point, its level, and the ground's height there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Whereabouts {
    pub point: DVec2,
    pub level: i32,
    pub height: f64,
}

/// Where an agent was when the triggers last looked, and the ids of those that it was in.
#[derive(Clone, Debug)]
pub(crate) struct Presence {
    pub at: Whereabouts,
    pub inside: Vec<Arc<str>>,
}

struct Trigger {
    id: Arc<str>,
    /// Those of a line, or of rings that are filled by the non-zero rule.
    sides: Vec<[DVec2; 2]>,
    is_line: bool,
    level: i32,
    span: Option<[f64; 2]>,
}

/// The enabled triggers, filed by place.
pub(crate) struct Triggers {
    all: Vec<Trigger>,
    boxes: RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>,
}

impl Triggers {
    pub fn new(world: &World) -> Result<Self> {
        let (mut all, mut boxes) = (Vec::new(), Vec::new());
        for shape in world.triggers() {
            let runs = match &shape.line {
                Some(line) => vec![line.points.iter().map(|&point| world.to_plane(point, "")).collect::<Result<_>>()?],
                None => world
                    .outline(shape, "")?
                    .iter()
                    .map(|ring| ring.iter().chain(ring.first()).copied().collect())
                    .collect::<Vec<Vec<_>>>(),
            };
            let bounds = Bounds::of(runs.iter().flatten().copied());
            if !bounds.is_empty() {
                boxes.push(GeomWithData::new(Rectangle::from_corners(bounds.min.into(), bounds.max.into()), all.len()));
                all.push(Trigger {
                    id: shape.id.as_deref().unwrap_or_default().into(),
                    sides: runs.iter().flat_map(|run| run.windows(2).map(|side| [side[0], side[1]])).collect(),
                    is_line: shape.line.is_some(),
                    level: shape.level,
                    span: shape.span,
                });
            }
        }
        Ok(Self { all, boxes: RTree::bulk_load(boxes) })
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Moves a presence straight to `to`, and tells what that sets off: first what it leaves, then the rest in the
    /// order of the map.
    pub fn pass(&self, presence: &mut Presence, to: Whereabouts, mut tell: impl FnMut(EventType, &str)) {
        let from = std::mem::replace(&mut presence.at, to);
        let window = AABB::from_corners(from.point.into(), to.point.into());
        let mut near: Vec<_> = self.boxes.locate_in_envelope_intersecting(window).map(|it| it.data).collect();
        near.sort_unstable();
        let near = near.into_iter().map(|index| &self.all[index]);
        let inside: Vec<Arc<str>> =
            near.clone().filter(|trigger| trigger.holds(to)).map(|trigger| trigger.id.clone()).collect();
        // Most moves change nothing, and so need no sets.
        let sets: Option<[FxHashSet<&Arc<str>>; 2]> =
            (inside != presence.inside).then(|| [&presence.inside, &inside].map(FxHashSet::from_iter));
        if let Some([_, now]) = &sets {
            presence.inside.iter().filter(|id| !now.contains(id)).for_each(|id| tell(EventType::Left, id));
        }
        let mut holding = inside.iter().peekable();
        for trigger in near {
            let is_inside = holding.next_if(|id| Arc::ptr_eq(id, &trigger.id)).is_some();
            if sets.as_ref().map_or(is_inside, |[before, _]| before.contains(&&trigger.id)) {
                continue;
            }
            if is_inside {
                tell(EventType::Entered, &trigger.id);
            } else if trigger.is_crossed(from, to) {
                // An area that is passed within one tick is still entered and left.
                let kinds: &[_] =
                    if trigger.is_line { &[EventType::Crossed] } else { &[EventType::Entered, EventType::Left] };
                kinds.iter().for_each(|&kind| tell(kind, &trigger.id));
            }
        }
        presence.inside = inside;
    }

    /// Roughly the bytes held.
    pub fn memory(&self) -> usize {
        self.all.iter().map(|trigger| 2 * size_of::<Trigger>() + trigger.id.len() + size_of_val(&*trigger.sides)).sum()
    }
}

impl Trigger {
    fn is_on_floor(&self, at: Whereabouts) -> bool {
        self.span.map_or(self.level == at.level, |[low, high]| (low..=high).contains(&at.height))
    }

    fn holds(&self, at: Whereabouts) -> bool {
        let winding = |&[a, b]: &[DVec2; 2]| {
            let rise = i32::from(b.y > at.point.y) - i32::from(a.y > at.point.y);
            if is_left([a, b], at.point) == (rise > 0) { rise } else { 0 }
        };
        !self.is_line && self.is_on_floor(at) && self.sides.iter().map(winding).sum::<i32>() != 0
    }

    fn is_crossed(&self, from: Whereabouts, to: Whereabouts) -> bool {
        let step = [from.point, to.point];
        let parts = |line: [DVec2; 2], [a, b]: [DVec2; 2]| is_left(line, a) != is_left(line, b);
        // A line may lie on a join, where only one end of the step is on its level.
        let ends = [from, to].into_iter().filter(|&end| self.is_on_floor(end)).count();
        ends >= if self.is_line { 1 } else { 2 }
            && self.sides.iter().any(|&side| parts(side, step) && parts(step, side))
    }
}

/// A point on the line counts as to its right, so that a step onto it and a step off it make one crossing.
fn is_left([from, to]: [DVec2; 2], point: DVec2) -> bool {
    (to - from).perp_dot(point - from) > 0.0
}
