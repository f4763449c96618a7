//! Groups that move in formation.
//!
//! A `move_group` gives each member a row of *stations*: its place in the [`formation`] wherever that fits along the
//! [`route`], and last its [slot](slots). Between them each walks its own path, so the group narrows for a choke.
//! [`dealing`] says who takes which slot, and [`regroup`] keeps them together and sorts them on the way.

mod dealing;
mod formation;
mod regroup;
mod route;
mod slots;

use glam::DVec2;
use navd_api::Formation;
use navgen::{Bounds, Navigator};

use self::dealing::deal;
pub(crate) use self::regroup::regroup;
use self::route::Track;
use self::slots::Slot;
use crate::actions::Station;
use crate::agent::Body;
use crate::motion::leeway;
use crate::navigation::{Navigation, Spot, nearest_place};
use crate::outbox::Drill;
use crate::vector;

/// Neighbours are this many of the largest radii apart, where no spacing is given. No spacing is less than the second.
const SPACING: [f64; 2] = [3.0, 2.1];
/// Slots are dealt again for a formation that turns by more than the angle of this cosine on arrival.
const TURN: f64 = 0.7;

/// The search steps that planning counts for each member, and the pairs of members that count for one.
const WORK_PER_MEMBER: usize = 100;
const PAIRS_PER_STEP: usize = 4;

/// What a `move_group` comes to.
pub(crate) struct MarchPlan {
    pub facing: DVec2,
    /// For each member, its stations and the radius that its slot has room for.
    pub members: Vec<(Vec<Station>, f64)>,
    /// In search steps.
    pub work: u64,
}

/// Plans for some bodies. `navigator` is that of the largest.
pub(crate) fn plan_march(
    navigation: &Navigation,
    navigator: &Navigator,
    bodies: &[&Body],
    goal: Spot,
    drill: Drill,
) -> MarchPlan {
    let positions: Vec<_> = bodies.iter().map(|body| body.position).collect();
    let (mesh, middle) = (navigator.mesh(), formation::middle(&positions));
    let radius = bodies.iter().map(|body| leeway(body, navigation)).fold(0.0, f64::max);
    let spacing = drill.spacing.map_or(SPACING[0] * radius, |it| it.min(navigation.extent).max(SPACING[1] * radius));
    let keeps = drill.formation == Formation::Keep;
    let offsets = match keeps {
        true => formation::kept(&positions, drill.spacing.map(|_| spacing)),
        false => formation::offsets(drill.formation, bodies.len(), spacing),
    };
    let size = Bounds::of(offsets.iter().copied()).size();

    let leader = bodies.iter().min_by_key(|body| body.position.distance(middle).to_bits());
    let (start, centre) = (leader.and_then(|body| nearest_place(mesh, body.spot())), nearest_place(mesh, goal));
    let track = start.zip(centre).and_then(|(start, centre)| Track::new(navigator, start, centre, size.min_element()));
    let work = track.as_ref().map_or(0, |track| track.work)
        + (bodies.len() * (WORK_PER_MEMBER + bodies.len() / PAIRS_PER_STEP)) as u64;
    let straight = (goal.point - middle).normalize_or(leader.map_or(DVec2::X, |body| body.facing));
    let approach = track.as_ref().and_then(|track| track.approach(size.x, navigation.meter)).unwrap_or(straight);
    let facing = drill.facing.map_or(approach, |facing| vector::from_client(facing).normalize());
    let turned =
        |heading: DVec2| offsets.iter().map(move |&offset| if keeps { offset } else { heading.rotate(offset) });

    let wanted: Vec<_> = turned(facing).map(|offset| goal.point + offset).collect();
    let own_room = |member: usize| if keeps { bodies[member].radius.max(f64::MIN_POSITIVE) } else { radius };
    let slots = match centre.filter(|_| track.is_some()) {
        Some(centre) => slots::on_free_ground(navigation, navigator, centre, &wanted, own_room, spacing),
        None => {
            (0..).zip(&wanted).map(|(it, &point)| Slot { spot: Spot { point, ..goal }, room: own_room(it) }).collect()
        }
    };
    let halts = track.map(|track| track.halts(navigator, size, navigation.meter, turned)).unwrap_or_default();

    let points = |spots: &mut dyn Iterator<Item = Spot>| spots.map(|spot| spot.point).collect::<Vec<_>>();
    let last = points(&mut slots.iter().map(|slot| slot.spot));
    let roles = match halts.first() {
        _ if keeps => (0..bodies.len()).collect(),
        Some(halt) => deal(&positions, &points(&mut halt.spots.iter().copied()), halt.heading),
        None => deal(&positions, &last, facing),
    };
    let recast = halts.last().filter(|halt| !keeps && halt.heading.dot(facing) < TURN);
    let recast = recast.map(|halt| deal(&points(&mut halt.spots.iter().copied()), &last, facing));
    let member = |role: usize| {
        let slot = slots[recast.as_ref().map_or(role, |roles| roles[role])];
        let stations = halts.iter().map(|halt| Station { spot: halt.spots[role], beyond: halt.beyond });
        (stations.chain([Station { spot: slot.spot, beyond: 0.0 }]).collect(), slot.room)
    };
    MarchPlan { facing, members: roles.into_iter().map(member).collect(), work }
}
