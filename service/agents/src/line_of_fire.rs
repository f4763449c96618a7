//! What a shot meets, and what a blast reaches.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use navd_api::{Event, RayMode, RaycastQuery, RaycastReply};
use navgen::Result;

use crate::agent::Body;
use crate::line_of_sight::{Eye, can_see, comes_to_floor};
use crate::navigation::{Navigation, Spot};

/// A body is this many times as tall as its eyes are high.
const STATURE: f64 = 1.8 / 1.6;
/// Among meshes a blast is at least this many metres above the ground, so that the floor does not hide it.
const LEAST_LIFT: f64 = 0.1;
/// A blast reaches an obstacle if its sight comes within this many metres of it.
const GRAZE: f64 = 0.01;

/// A straight line, as far as the map lets it go.
pub(crate) struct LineOfFire {
    pub from: Spot,
    /// Heights count only `in_space`.
    pub ends: [DVec3; 2],
    pub in_space: bool,
    pub end_level: i32,
    /// The one that stops it, if that has an id.
    pub obstacle: Option<String>,
}

impl LineOfFire {
    /// Aims at a point. Among meshes `heights` are those of the two ends, and the second has a default.
    pub fn cast(navigation: &Navigation, from: Spot, to: DVec2, heights: (f64, Option<f64>)) -> Result<Self> {
        let (world, in_space) = (&navigation.world, navigation.solids.is_some());
        let reply = world.raycast(&RaycastQuery {
            from: world.to_point(from.point),
            to: world.to_point(to),
            from_level: from.level,
            from_height: in_space.then_some(heights.0),
            to_height: heights.1,
            mode: RayMode::Sight,
            ..RaycastQuery::default()
        })?;
        Self::of_ray(navigation, from, in_space.then_some(heights.0), &reply)
    }

    /// The line of a ray that has been cast. One in space has the height of its start.
    pub fn of_ray(navigation: &Navigation, from: Spot, height: Option<f64>, reply: &RaycastReply) -> Result<Self> {
        let end = navigation.world.to_plane(reply.point, "/to")?;
        Ok(Self {
            from,
            ends: [from.point.extend(height.unwrap_or(0.0)), end.extend(reply.height.unwrap_or(0.0))],
            in_space: height.is_some(),
            end_level: reply.level.unwrap_or(from.level),
            obstacle: reply.obstacle.clone(),
        })
    }

    /// From one body's eyes to another's, whatever lies between.
    pub fn between(navigation: &Navigation, from: &Body, to: &Body) -> Self {
        let (ends, in_space) = ([from, to].map(|body| body.eye().in_space(navigation)), navigation.solids.is_some());
        Self { from: from.spot(), ends, in_space, end_level: to.level, obstacle: None }
    }

    pub fn in_plan(&self) -> [DVec2; 2] {
        self.ends.map(DVec3::truncate)
    }

    /// The share of the line at which it enters a body that stands at `spot` and is wider by `margin`. It is below 0 for
    /// one that the line starts in. Among meshes a body is an upright cylinder.
    #[inline]
    pub fn meets(&self, navigation: &Navigation, body: &Body, spot: Spot, margin: f64) -> Option<f64> {
        let ([start, end], radius) = (self.ends, body.radius + margin);
        let (way, offset) = ((end - start).truncate(), spot.point - start.truncate());
        let (squared, along, outside) =
            (way.length_squared(), way.dot(offset), offset.length_squared() - radius * radius);
        let discriminant = along * along - squared * outside;
        let [mut enters, mut leaves] = match squared > 0.0 {
            true if along > 0.0 && discriminant >= 0.0 => {
                [-1.0, 1.0].map(|it| (along + it * discriminant.sqrt()) / squared)
            }
            false if outside <= 0.0 && self.in_space => [f64::NEG_INFINITY, f64::INFINITY],
            _ => return None,
        };
        if enters > 1.0 {
            return None;
        }
        if self.in_space {
            let (feet, rise) = (navigation.in_space(spot).z - start.z, end.z - start.z);
            let head = feet + STATURE * body.eye_height;
            if rise != 0.0 {
                (enters, leaves) =
                    (enters.max((feet / rise).min(head / rise)), leaves.min((feet / rise).max(head / rise)));
            } else if feet > 0.0 || head < 0.0 {
                return None;
            }
        } else {
            let beside = Spot { point: start.truncate() + way * (along / squared).min(1.0), ..spot };
            comes_to_floor(navigation, self.from, beside, radius).then_some(())?;
        }
        (enters <= leaves.min(1.0) && leaves >= 0.0).then_some(enters)
    }

    /// The point at a share of the line, and its height on a map with heights, where it is over the floor of `level`.
    pub fn at(&self, navigation: &Navigation, share: f64, level: i32) -> (DVec2, Option<f64>) {
        let point = if share >= 1.0 { self.ends[1] } else { self.ends[0].lerp(self.ends[1], share.max(0.0)) };
        let spot = Spot { point: point.truncate(), level };
        (spot.point, if self.in_space { Some(point.z) } else { navigation.height(spot) })
    }
}

/// A body on a line of fire.
#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub share: f64,
    pub agent: usize,
    pub level: i32,
}

/// What comes of a shot.
pub(crate) struct Shot {
    pub line: LineOfFire,
    /// The nearest first.
    pub hits: Vec<Hit>,
    /// The last of them, if it stops the shot.
    pub stopper: Option<Hit>,
}

impl Shot {
    pub fn new(line: LineOfFire, mut hits: Vec<Hit>, pierce: u32) -> Self {
        hits.sort_unstable_by(|a, b| a.share.total_cmp(&b.share).then(a.agent.cmp(&b.agent)));
        let stopper = hits.get(pierce as usize).copied();
        hits.truncate((pierce as usize).saturating_add(1));
        Self { line, hits, stopper }
    }

    /// The obstacle that it ends at, if that has an id.
    pub fn obstacle(&self) -> Option<&str> {
        self.line.obstacle.as_deref().filter(|_| self.stopper.is_none())
    }

    /// Says in an event where it ended, but not in whom.
    pub fn describe(&self, navigation: &Navigation, event: &mut Event) {
        let (share, level) = self.stopper.map_or((1.0, self.line.end_level), |hit| (hit.share, hit.level));
        let (point, height) = self.line.at(navigation, share, level);
        (event.position, event.height) = (Some(navigation.world.to_point(point)), height);
        event.obstacle = self.obstacle().map(str::to_owned);
    }
}

/// A blast's centre and its range.
pub(crate) struct Blast {
    pub spot: Spot,
    /// Above the ground.
    pub lift: f64,
    pub range: f64,
}

impl Blast {
    /// The share of its strength that reaches a body, and the way that it throws it.
    pub fn on_body(&self, navigation: &Navigation, body: &Body) -> Option<(f64, DVec2)> {
        let offset = body.position - self.spot.point;
        if offset.length_squared() >= self.range * self.range {
            return None;
        }
        // It is measured to the nearest point between the feet and the head.
        let feet = navigation.in_space(body.spot()).z - navigation.in_space(self.spot).z - self.lift;
        let share = 1.0 - offset.extend(0.0_f64.clamp(feet, feet + STATURE * body.eye_height)).length() / self.range;
        let is_seen =
            |height: f64| can_see(navigation, self.eye(navigation), Eye { height, ..body.eye() }, body.radius);
        let is_exposed = || is_seen(body.eye_height) || (navigation.solids.is_some() && is_seen(body.eye_height / 4.0));
        (share > 0.0 && is_exposed()).then(|| (share, offset.normalize_or(-body.facing)))
    }

    /// The obstacles with health that it reaches, each with the share of its strength that does.
    pub fn on_obstacles(&self, navigation: &Navigation) -> Vec<(Arc<str>, f64)> {
        let (centre, graze) = (self.eye(navigation).in_space(navigation), GRAZE * navigation.meter);
        let near = navigation.breakables.standing().filter(|(_, it)| it.bounds.distance(self.spot.point) < self.range);
        let holder = navigation.world.obstacle_at(self.spot.point, self.spot.level, 0.0);
        let reached = near.filter_map(|(id, breakable)| {
            if holder == Some(id) {
                return Some((id.clone(), 1.0));
            }
            let point = breakable.nearest(self.spot.point);
            let share = Some(1.0 - point.distance(self.spot.point) / self.range).filter(|&share| share > 0.0)?;
            let short = point.move_towards(self.spot.point, graze);
            let line = LineOfFire::cast(navigation, self.spot, short, (centre.z, None)).ok()?;
            let is_reached = line.in_plan()[1].distance(point) <= 2.0 * graze
                && navigation.world.obstacle_at(point, line.end_level, graze) == Some(id);
            is_reached.then(|| (id.clone(), share))
        });
        reached.collect()
    }

    fn eye(&self, navigation: &Navigation) -> Eye {
        Eye { spot: self.spot, height: self.lift.max(LEAST_LIFT * navigation.meter) }
    }
}
