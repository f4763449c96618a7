//! A planned path, and how an agent that is jostled about keeps to it.

use std::sync::Arc;

use glam::DVec2;
use navgen::mesh::{Mesh, MeshLink, Place};
use navgen::{Navigator, Route};
use serde::{Deserialize, Serialize};

use crate::beat::Beat;
use crate::roster::Body;
use crate::terrain::Spot;

/// Seconds between looks past the next corner.
const GLANCE_INTERVAL: f64 = 0.1;
/// Seconds between checks that the next corner is still in view, for an agent that a wall holds up.
const SCRAPED_CHECK_INTERVAL: f64 = 0.2;
/// The same, for one that has merely left the line.
const STRAYED_CHECK_INTERVAL: f64 = 1.0;

/// A bend of a path: its point, its level, and whether a link leaves it. A tuple, as snapshots hold very many.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Stop(DVec2, i32, bool);

impl Stop {
    fn point(self) -> DVec2 {
        self.0
    }

    fn spot(self) -> Spot {
        Spot { point: self.0, level: self.1 }
    }

    fn starts_link(self) -> bool {
        self.2
    }

    fn all_of(route: &Route) -> impl Iterator<Item = Self> {
        route.stops.iter().map(|stop| Self(stop.point, stop.level, stop.link.is_some()))
    }
}

/// What to do in one step.
pub(super) enum Course<'a> {
    /// There is no way to follow yet.
    Wait,
    /// Aim for this velocity.
    Head(DVec2),
    /// Step onto this link.
    Cross(&'a MeshLink),
}

/// The path no longer leads on from where the agent is.
pub(super) struct Lost;

/// An agent on a path, for one step.
pub(super) struct Follower<'a> {
    pub body: &'a Body,
    pub place: Place,
    pub beat: Beat,
    pub speed: f64,
    pub max_force: f64,
    /// How near to a corner counts as at it.
    pub leeway: f64,
}

/// Points, not polygons, so that it outlives an edit elsewhere on the map. The three stops that a step reads are held
/// in place, which saves a cache miss, and the rest are shared with clones.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Path {
    previous: Stop,
    /// The stop that the agent heads for.
    stop: Stop,
    after: Option<Stop>,
    later: Arc<[Stop]>,
    /// How many of `later` have moved up.
    taken: u32,
    /// The links from `stop` on.
    links: u32,
    /// The length from `stop` on.
    beyond: f64,
}

impl Path {
    pub fn along(route: &Route) -> Self {
        Self::through(&Stop::all_of(route).collect::<Vec<_>>())
    }

    pub fn straight(from: Spot, to: DVec2) -> Self {
        Self::through(&[from.point, to].map(|point| Stop(point, from.level, false)))
    }

    /// A path from the first of some stops, where the agent is.
    fn through(stops: &[Stop]) -> Self {
        let next = usize::from(stops.len() > 1 && !stops[0].starts_link());
        let ahead = &stops[next..];
        Self {
            previous: stops[0],
            stop: ahead[0],
            after: ahead.get(1).copied(),
            later: ahead.get(2..).filter(|later| !later.is_empty()).map_or_else(Arc::default, Arc::from),
            taken: 0,
            links: ahead.iter().filter(|stop| stop.starts_link()).count() as u32,
            beyond: ahead.windows(2).map(|leg| leg[0].point().distance(leg[1].point())).sum(),
        }
    }

    /// Whether one that was read from a snapshot can be followed.
    pub fn is_sound(&self) -> bool {
        self.taken as usize <= self.later.len() && self.beyond >= 0.0
    }

    pub fn remaining(&self, position: DVec2) -> f64 {
        position.distance(self.stop.point()) + self.beyond
    }

    pub fn has_links(&self) -> bool {
        self.links > 0
    }

    pub fn ahead(&self) -> impl Iterator<Item = Spot> {
        self.stops_ahead().map(Stop::spot)
    }

    fn stops_ahead(&self) -> impl Iterator<Item = Stop> {
        [self.stop].into_iter().chain(self.after).chain(self.later[self.taken as usize..].iter().copied())
    }

    pub fn memory(&self) -> usize {
        size_of_val(&*self.later)
    }

    /// Passes the corners that the agent has rounded, and says where to head.
    #[inline]
    pub fn follow<'a>(&mut self, navigator: &'a Navigator, follower: &Follower) -> Result<Course<'a>, Lost> {
        let Follower { body, beat, leeway, .. } = *follower;
        while self.has_rounded_corner(navigator, follower) {
            self.advance();
        }
        let interval = if body.jostle.scraped { SCRAPED_CHECK_INTERVAL } else { STRAYED_CHECK_INTERVAL };
        if beat.every(interval, body.key) && (body.jostle.scraped || self.has_strayed(follower)) {
            self.regain(navigator, follower)?;
        }
        let stop = self.stop;
        let offset = stop.point() - body.position;
        let distance = offset.length();
        if stop.starts_link() && distance <= leeway {
            let link = self.link_ahead(navigator.mesh()).ok_or(Lost)?;
            self.advance();
            return Ok(Course::Cross(link));
        }
        // It brakes for the end, and for a corner that it would otherwise swing wide of.
        let overrun = if self.has_links() { leeway } else { self.beyond.min(leeway) };
        let speed =
            (follower.max_force * (distance + 2.5 * overrun)).sqrt().min((distance + 0.9 * overrun) * beat.rate);
        Ok(Course::Head(if distance > 0.0 { offset * (speed.min(follower.speed) / distance) } else { DVec2::ZERO }))
    }

    /// The stop after the next, if it is walked to.
    fn onward(&self) -> Option<Stop> {
        self.after.filter(|_| !self.stop.starts_link())
    }

    fn advance(&mut self) {
        let Some(after) = self.after else { return };
        (self.previous, self.stop, self.after) = (self.stop, after, self.later.get(self.taken as usize).copied());
        self.taken += u32::from(self.after.is_some());
        self.links = self.links.saturating_sub(self.previous.starts_link().into());
        let leg = self.previous.point().distance(after.point());
        self.beyond = self.after.map_or(0.0, |_| (self.beyond - leg).max(0.0));
    }

    /// The wall that a path bends round lies inside the bend, so an agent that is outside the line of the next leg
    /// has rounded it, however wide the crowd has carried it.
    #[inline]
    fn has_rounded_corner(&self, navigator: &Navigator, follower: &Follower) -> bool {
        let Some(onward) = self.onward() else { return false };
        let corner = self.stop.point();
        let offset = follower.place.point - corner;
        let (incoming, outgoing) = (corner - self.previous.point(), onward.point() - corner);
        let is_round = outgoing.perp_dot(offset) * incoming.perp_dot(outgoing) <= 0.0 || offset.dot(incoming) >= 0.0;
        let squared_leeways = offset.length_squared() / (follower.leeway * follower.leeway);
        if squared_leeways <= 1.0 {
            return is_round || squared_leeways < 1e-4 || self.previous.starts_link();
        }
        is_round && follower.beat.every(GLANCE_INTERVAL, follower.body.key) && self.can_skip(navigator, follower)
    }

    /// Whether the agent can walk straight to the stop after the next.
    fn can_skip(&self, navigator: &Navigator, follower: &Follower) -> bool {
        // Where costs differ a bend may avoid mud, which a ray does not see.
        let is_safe =
            || navigator.is_uniform() || follower.place.point.distance(self.stop.point()) < 6.0 * follower.leeway;
        self.onward().is_some_and(|onward| is_safe() && sees(navigator.mesh(), follower.place, onward.point()))
    }

    fn has_strayed(&self, follower: &Follower) -> bool {
        let (leg, offset) = (self.stop.point() - self.previous.point(), follower.place.point - self.previous.point());
        leg.perp_dot(offset).abs() > 0.25 * follower.leeway * leg.length() || leg.dot(offset) < 0.0
    }

    /// Mends the path if the next corner is out of view.
    fn regain(&mut self, navigator: &Navigator, follower: &Follower) -> Result<(), Lost> {
        if self.can_skip(navigator, follower) {
            self.advance();
        } else if !sees(navigator.mesh(), follower.place, self.stop.point()) {
            let Spot { point, level } = self.onward().unwrap_or(self.stop).spot();
            let goal = navigator.mesh().locate(point, level).ok_or(Lost)?;
            let detour = navigator.route(follower.place, &[goal]).ok_or(Lost)?;
            let lead_in = Stop::all_of(&detour).take(detour.stops.len() - 1);
            let rest = self.stops_ahead().skip(self.onward().is_some().into());
            *self = Self::through(&lead_in.chain(rest).collect::<Vec<_>>());
        }
        Ok(())
    }

    /// The cheapest link between the next two stops.
    fn link_ahead<'a>(&self, mesh: &'a Mesh) -> Option<&'a MeshLink> {
        let is_at = |place: Place, stop: Stop| {
            mesh.level(place.polygon) == stop.spot().level && place.point.distance(stop.point()) <= mesh.tolerance()
        };
        let (from, to) = (self.stop, self.after?);
        let joining = mesh.links().iter().filter(|link| is_at(link.from, from) && is_at(link.to, to));
        joining.min_by(|a, b| a.cost.total_cmp(&b.cost))
    }
}

/// Whether a straight walk reaches a point, which may lie on a wall.
pub(crate) fn sees(mesh: &Mesh, from: Place, to: DVec2) -> bool {
    let ray = mesh.raycast(from, to);
    ray.normal.is_none() || ray.end.point.distance(to) <= mesh.tolerance()
}
