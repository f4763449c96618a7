//! Carries an agent over an edit of a map with meshes. That may number the levels anew, and may put one floor in the
//! place of another, so only heights say which floor is which.

use std::sync::Arc;

use navgen::Bounds;
use navgen::mesh::{Mesh, Place};

use super::push_out::nearest_on_outlines;
use crate::actions::Order;
use crate::agent::Body;
use crate::brains::Brain;
use crate::line_of_sight::walk_straight;
use crate::motion::Motor;
use crate::navigation::{Navigation, Spot, nearest_place};
use crate::roster::Mind;
use crate::senses::Alarm;

/// How many metres a body is pushed aside to stay on its floor. With none that near, it falls.
const FURTHEST_PUSH: f64 = 3.0;
/// A floor that has moved up or down by no more than this many metres is the same floor.
const SAME_FLOOR: f64 = 0.5;

pub(super) struct Refloor<'a> {
    pub old: &'a Navigation,
    pub new: &'a Navigation,
}

impl Refloor<'_> {
    fn spot(&self, spot: Spot) -> Spot {
        Spot { level: self.new.world.level_after(&self.old.world, spot.point, spot.level), ..spot }
    }

    /// Gives all that an agent has in mind its new level. A path that has a corner on another level now is dropped.
    pub fn carry(&self, motor: &mut Motor, mind: &mut Mind, tick: u64) {
        let mut spots: Vec<&mut Spot> = Vec::new();
        if let Some(walk) = &mut motor.walk {
            if walk.corners_ahead().any(|corner| self.spot(corner).level != corner.level) {
                walk.start_over(tick);
            }
            spots.extend(walk.goal.spots_mut());
            spots.extend(
                walk.breach.as_mut().map(|breach| &mut breach.place).into_iter().chain(walk.via.as_deref_mut()),
            );
        }
        spots.extend(motor.crossing.iter_mut().map(|it| &mut **it).flat_map(|it| [&mut it.from, &mut it.to]));
        spots.extend(mind.perception.target.as_mut().map(|target| &mut target.last_known));
        spots.extend(mind.perception.alarm.as_mut().map(|(Alarm::Hit(spot) | Alarm::Noise(spot))| spot));
        if let Brain::Data(brain) = &mut mind.brain {
            spots.extend([&mut brain.memory.home].into_iter().chain(&mut brain.memory.last_known));
        }
        match &mut mind.order {
            Some(Order::Hold(hold)) => spots.extend(&mut hold.post),
            Some(Order::March(march)) => {
                spots.extend(Arc::make_mut(&mut march.stations).iter_mut().map(|station| &mut station.spot));
                spots.extend(&mut march.hold.post);
            }
            _ => {}
        }
        spots.into_iter().for_each(|spot| *spot = self.spot(*spot));
    }

    /// The new level of a body that is not set down on the mesh.
    pub fn level(&self, body: &Body) -> i32 {
        self.spot(body.spot()).level
    }

    /// Where a body stands in the new mesh: at the nearest point of its own floor that it could have walked straight
    /// to. So it steps out from under a crate, and not onto it.
    pub fn place(&self, body: &Body, old: &Mesh, new: &Mesh) -> Option<Place> {
        let (spot, meter) = (self.spot(body.spot()), self.new.meter);
        let is_on_own_floor = |place: &Place| {
            let end = body.place().and_then(|start| walk_straight(old, start, place.point));
            let rise = |end| self.new.in_space(Spot::of(*place, new)).z - self.old.in_space(Spot::of(end, old)).z;
            end.is_some_and(|end| rise(end).abs() <= SAME_FLOOR * meter)
        };
        let aside = || {
            let around = Bounds::around(body.position, FURTHEST_PUSH * meter + body.radius);
            let polygons = self.new.world.levels().iter().flat_map(|&level| new.polygons_in(level, around));
            let is_fit = |place: Place| around.contains(place.point) && is_on_own_floor(&place);
            let nearest = nearest_on_outlines(new, polygons, body.position, is_fit)?;
            new.locate(nearest.point, nearest.level)
        };
        new.locate(spot.point, spot.level).filter(is_on_own_floor).or_else(aside).or_else(|| nearest_place(new, spot))
    }
}
