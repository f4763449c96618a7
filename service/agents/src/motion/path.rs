//! A planned path, and how an agent that is jostled about keeps to it.

use std::sync::Arc;

use glam::DVec2;
use navgen::mesh::{Mesh, MeshLink, Place};
use navgen::{Bounds, Navigator, Result, Route};

use super::link_turn::LinkTurn;
use crate::agent::{Body, Settings};
use crate::line_of_sight::{can_walk_straight, may_share_floor, walk_straight};
use crate::navigation::Spot;
use crate::timestep::{Beat, Timestep};

/// Seconds between looks past the next corner, and the same while that is over so many leeways off. The ray is then
/// long, and what it shows changes slowly.
const GLANCE_INTERVAL: f64 = 0.1;
const FAR_GLANCE_INTERVAL: f64 = 0.5;
const FAR: f64 = 20.0;
/// Seconds between checks that the next corner is still in view, for an agent that a wall holds up.
const SCRAPED_CHECK_INTERVAL: f64 = 0.2;
/// The same, for one that has merely left the line.
const STRAYED_CHECK_INTERVAL: f64 = 1.0;
/// The leeways from a full link at which an agent waits, unless it is next.
const LINK_BERTH: f64 = 4.0;

/// An end or a bend of a path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub point: DVec2,
    pub level: i32,
    pub starts_link: bool,
}

impl Corner {
    pub fn spot(self) -> Spot {
        Spot { point: self.point, level: self.level }
    }

    /// The cheapest link from here to another corner.
    pub(super) fn link_to(self, to: Self, mesh: &Mesh) -> Option<&MeshLink> {
        let is_at = |place: Place, corner: Self| {
            place.point.distance(corner.point) <= mesh.tolerance()
                && may_share_floor(mesh, Spot::of(place, mesh), corner.spot())
        };
        let joining = mesh.links().iter().filter(|link| is_at(link.from, self) && is_at(link.to, to));
        joining.min_by(|a, b| a.cost.total_cmp(&b.cost))
    }

    fn all_of(route: &Route) -> impl Iterator<Item = Self> {
        route.stops.iter().map(|stop| Self { point: stop.point, level: stop.level, starts_link: stop.link.is_some() })
    }
}

/// What to do in one step.
pub(super) enum Course<'a> {
    /// There is no way to follow yet.
    Wait,
    /// Aim for this speed in this direction, which is of length 1, or 0 to stand.
    Head(DVec2, f64),
    /// Step onto this corner, on the floor that the next leg leaves by.
    Pivot(Place),
    /// Step onto this link.
    Cross(&'a MeshLink),
}

/// The path no longer leads on from where the agent is.
pub(super) struct Lost;

/// Whose turn it is, in one step, to cast a ray along their path.
pub(super) struct Checks {
    /// With the corner near, and far.
    glance: [Beat; 2],
    /// In the open, and against a wall.
    view: [Beat; 2],
}

impl Checks {
    pub fn new(timestep: Timestep) -> Self {
        Self {
            glance: [GLANCE_INTERVAL, FAR_GLANCE_INTERVAL].map(|interval| timestep.beat(interval)),
            view: [STRAYED_CHECK_INTERVAL, SCRAPED_CHECK_INTERVAL].map(|interval| timestep.beat(interval)),
        }
    }
}

/// An agent on a path, for one step.
pub(super) struct Follower<'a> {
    pub body: &'a Body,
    pub settings: &'a Settings,
    pub place: Place,
    pub timestep: Timestep,
    pub checks: &'a Checks,
    pub speed: f64,
    /// How near to a corner counts as at it.
    pub leeway: f64,
    pub turn: LinkTurn,
    /// Is set if the agent finds that a wall hides its next corner.
    pub is_astray: bool,
}

/// Points, not polygons, so that it outlives an edit elsewhere on the map. The three corners that a step reads are held
/// in place, which saves a cache miss, and the rest are shared with clones.
#[derive(Clone, Debug)]
pub(crate) struct Path {
    pub previous: Corner,
    /// The corner that the agent heads for.
    pub corner: Corner,
    pub after: Option<Corner>,
    pub later: Arc<[Corner]>,
    /// How many of `later` have moved up.
    pub taken: u32,
    /// The links from `corner` on.
    pub links: u32,
    /// The length from `corner` on.
    pub beyond: f64,
    /// Whether it goes round bodies or a queue.
    pub is_detour: bool,
    /// How wide of `corner` the agent passes.
    pub lane: f32,
    /// The free width of the corridor at `corner`, once it has been needed.
    pub width: Option<f32>,
}

impl Path {
    pub fn along(route: &Route) -> Self {
        Self::through(&Corner::all_of(route).collect::<Vec<_>>())
    }

    /// Along one route, and on along another that starts where that ends.
    pub(super) fn along_both(first: &Route, second: &Route) -> Self {
        let lead_in = Corner::all_of(first).take(first.stops.len() - 1);
        Self::through(&lead_in.chain(Corner::all_of(second)).collect::<Vec<_>>())
    }

    pub fn straight(from: Spot, to: Spot) -> Self {
        Self::through(&[from, to].map(|Spot { point, level }| Corner { point, level, starts_link: false }))
    }

    /// A path from the first of some corners, where the agent is.
    pub(super) fn through(corners: &[Corner]) -> Self {
        let next = usize::from(corners.len() > 1 && !corners[0].starts_link);
        let ahead = &corners[next..];
        Self {
            previous: corners[0],
            corner: ahead[0],
            after: ahead.get(1).copied(),
            later: ahead.get(2..).filter(|later| !later.is_empty()).map_or_else(Arc::default, Arc::from),
            taken: 0,
            links: ahead.iter().filter(|corner| corner.starts_link).count() as u32,
            beyond: ahead.windows(2).map(|leg| leg[0].point.distance(leg[1].point)).sum(),
            is_detour: false,
            lane: 0.0,
            width: None,
        }
    }

    /// Whether one that was read from a snapshot can be followed.
    pub fn is_sound(&self) -> bool {
        self.taken as usize <= self.later.len()
            && self.beyond >= 0.0
            && self.lane >= 0.0
            && self.width.is_none_or(|width| width >= 0.0)
    }

    pub fn remaining(&self, position: DVec2) -> f64 {
        position.distance(self.corner.point) + self.beyond
    }

    /// The length from a position to one of the corners ahead, if it is one.
    pub(super) fn length_to(&self, mut position: DVec2, corner: DVec2) -> Option<f64> {
        let mut length = 0.0;
        self.ahead().find_map(|Spot { point, .. }| {
            length += point.distance(std::mem::replace(&mut position, point));
            (point == corner).then_some(length)
        })
    }

    /// Whether a body is on the floor of the next corner, and not over or under it.
    #[inline]
    pub fn is_on_floor(&self, body: &Body, mesh: &Mesh) -> bool {
        !mesh.has_joins() || may_share_floor(mesh, body.spot(), self.corner.spot())
    }

    pub fn end(&self) -> Corner {
        self.later[self.taken as usize..].last().copied().or(self.after).unwrap_or(self.corner)
    }

    pub fn has_links(&self) -> bool {
        self.links > 0
    }

    pub fn ahead(&self) -> impl Iterator<Item = Spot> {
        self.corners_ahead().map(Corner::spot)
    }

    pub(super) fn corners_ahead(&self) -> impl Iterator<Item = Corner> {
        [self.corner].into_iter().chain(self.after).chain(self.later[self.taken as usize..].iter().copied())
    }

    pub fn memory(&self) -> usize {
        size_of_val(&*self.later)
    }

    /// Passes the corners that the agent has rounded, and says where to head.
    #[inline]
    pub(super) fn follow<'a>(&mut self, navigator: &'a Navigator, follower: &mut Follower) -> Result<Course<'a>, Lost> {
        let Follower { body, timestep, leeway, turn, .. } = *follower;
        while self.has_rounded_corner(navigator, follower) {
            let pivot = self.pivot(navigator.mesh(), follower);
            self.advance();
            self.carry_lane_on(leeway);
            if let Some(place) = pivot {
                return Ok(Course::Pivot(place));
            }
        }
        if follower.checks.view[usize::from(body.contact_state.scraped)].is_due(body.key)
            && (body.contact_state.scraped || self.has_strayed(navigator.mesh(), follower))
        {
            follower.is_astray = !self.regain(navigator, follower);
        }
        let may_swing_wide = (self.lane > 0.0) | (body.contact_state.avoidance.lane > 0.0) | self.is_detour;
        if may_swing_wide & self.is_glance_due(follower) {
            self.choose_lane(navigator.mesh(), follower);
        }
        let corner = self.corner;
        let offset = corner.point - body.position;
        let distance = offset.length();
        if turn == LinkTurn::Later && distance <= LINK_BERTH * leeway {
            return Ok(Course::Head(DVec2::ZERO, 0.0));
        }
        if corner.starts_link && distance <= leeway && self.is_on_floor(body, navigator.mesh()) {
            let link = self.link_ahead(navigator.mesh()).ok_or(Lost)?;
            if link.link.capacity.is_some() && turn != LinkTurn::Now {
                return Ok(Course::Head(DVec2::ZERO, 0.0));
            }
            self.advance();
            return Ok(Course::Cross(link));
        }
        // It brakes for the end, and for a corner that it would otherwise swing wide of.
        let overrun = if self.has_links() { leeway } else { self.beyond.min(leeway) };
        let squared_limit = follower.settings.max_force * (distance + 2.5 * overrun);
        let speed = if squared_limit < follower.speed.powi(2) { squared_limit.sqrt() } else { follower.speed };
        let speed = speed.min((distance + 0.9 * overrun) * timestep.rate);
        let offset = if self.lane > 0.0 { self.along_lane(offset, self.lane.into()) } else { offset };
        Ok(Course::Head(if distance > 0.0 && speed > 0.0 { offset / distance } else { DVec2::ZERO }, speed))
    }

    #[inline]
    fn is_glance_due(&self, &Follower { body, checks, leeway, .. }: &Follower) -> bool {
        let is_far = body.position.distance_squared(self.corner.point) > (FAR * leeway).powi(2);
        checks.glance[usize::from(is_far)].is_due(body.key)
    }

    /// The corner after the next, if it is walked to.
    pub(super) fn onward(&self) -> Option<Corner> {
        self.after.filter(|_| !self.corner.starts_link)
    }

    fn advance(&mut self) {
        let Some(after) = self.after else { return };
        (self.previous, self.corner, self.after) = (self.corner, after, self.later.get(self.taken as usize).copied());
        self.taken += u32::from(self.after.is_some());
        self.links = self.links.saturating_sub(self.previous.starts_link.into());
        let leg = self.previous.point.distance(after.point);
        self.beyond = self.after.map_or(0.0, |_| (self.beyond - leg).max(0.0));
    }

    /// The wall that a path bends round lies inside the bend, so an agent that is outside the line of the next leg
    /// has rounded it, however wide the crowd has carried it.
    #[inline]
    fn has_rounded_corner(&self, navigator: &Navigator, follower: &Follower) -> bool {
        let Some(onward) = self.onward() else { return false };
        let corner = self.corner.point;
        let offset = follower.place.point - corner;
        let (incoming, outgoing) = (corner - self.previous.point, onward.point - corner);
        let is_round = (outgoing.perp_dot(offset) * incoming.perp_dot(outgoing) <= 0.0) | (offset.dot(incoming) >= 0.0);
        let is_within = |leeways: f64| offset.length_squared() <= (leeways * follower.leeway).powi(2);
        if is_within(1.0) && self.is_on_floor(follower.body, navigator.mesh()) {
            return is_round || is_within(0.01) || self.previous.starts_link;
        }
        let has_swung_round = (self.lane <= 0.0) | (offset.dot(outgoing) >= 0.0);
        (is_round & has_swung_round & self.is_glance_due(follower)) && self.can_skip(navigator, follower)
    }

    /// Where to turn, for a body so small that it counts as round a corner before it is. At a newel no wall would stop it
    /// from leaving by the wrong floor.
    #[inline]
    fn pivot(&self, mesh: &Mesh, follower: &Follower) -> Option<Place> {
        let Follower { body, place, leeway, .. } = *follower;
        let onward = self.onward().filter(|_| body.radius < leeway && mesh.has_joins())?;
        let is_by_join = mesh.levels_beyond(body.level, Bounds::around(self.corner.point, leeway)).len() > 0;
        if !is_by_join || can_walk_straight(mesh, place, onward.spot()) {
            return None;
        }
        walk_straight(mesh, mesh.locate(onward.point, onward.level)?, self.corner.point)
    }

    /// Whether the agent can walk straight to the corner after the next.
    fn can_skip(&self, navigator: &Navigator, follower: &Follower) -> bool {
        // Where costs differ a bend may avoid mud, which a ray does not see.
        let is_safe =
            || navigator.is_uniform() || follower.place.point.distance(self.corner.point) < 6.0 * follower.leeway;
        self.onward()
            .is_some_and(|onward| is_safe() && can_walk_straight(navigator.mesh(), follower.place, onward.spot()))
    }

    fn has_strayed(&self, mesh: &Mesh, follower: &Follower) -> bool {
        let (leg, offset) = (self.corner.point - self.previous.point, follower.place.point - self.previous.point);
        let is_off_line = leg.perp_dot(offset).abs() > 0.25 * follower.leeway * leg.length() || leg.dot(offset) < 0.0;
        let may_be_off_floor = mesh.has_joins() && follower.body.level != self.corner.level;
        is_off_line || (may_be_off_floor && !can_walk_straight(mesh, follower.place, self.corner.spot()))
    }

    /// Cuts a corner that the agent has been carried round, and tells whether the next is in view.
    fn regain(&mut self, navigator: &Navigator, follower: &Follower) -> bool {
        // A ray does not see why such a path bends.
        let may_cut = !self.is_detour && !follower.body.keeps_clear && self.lane <= 0.0;
        let is_in_view = || can_walk_straight(navigator.mesh(), follower.place, self.corner.spot());
        if !may_cut && is_in_view() {
            true
        } else if self.can_skip(navigator, follower) {
            self.advance();
            self.carry_lane_on(follower.leeway);
            true
        } else {
            may_cut && is_in_view()
        }
    }

    /// The same path, led up to from a place that it cannot be seen from, and the work of finding that.
    pub(super) fn mended(&self, navigator: &Navigator, from: Place) -> Option<(Self, u64)> {
        let onward = self.onward().filter(|_| !self.is_detour);
        let Spot { point, level } = onward.unwrap_or(self.corner).spot();
        let route = navigator.route(from, &[navigator.mesh().locate(point, level)?])?;
        let lead_in = Corner::all_of(&route).take(route.stops.len() - 1);
        let corners: Vec<_> = lead_in.chain(self.corners_ahead().skip(onward.is_some().into())).collect();
        Some((Self { is_detour: self.is_detour, ..Self::through(&corners) }, route.work))
    }

    /// The link between the next two corners.
    pub(super) fn link_ahead<'a>(&self, mesh: &'a Mesh) -> Option<&'a MeshLink> {
        self.corner.link_to(self.after?, mesh)
    }
}
