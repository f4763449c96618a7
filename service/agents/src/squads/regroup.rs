//! Looks after groups on their way: holds back those who are ahead, and sorts those who have got out of order.
//!
//! Two members swap their stations where each is on the other's side. So those who come out of a choke first take the
//! far slots, and a gap inside a formation that already stands is passed out to one who is late.

use glam::DVec2;

use crate::actions::{MarchOrder, Order};
use crate::agent::Body;
use crate::line_of_sight::can_walk_straight;
use crate::motion::{Motor, leeway};
use crate::navigation::Navigation;
use crate::roster::Mind;
use crate::spatial_hash::{Entry, Sample, SpatialHash};

/// One who is this many metres ahead of the rear walks at the least share of the group's speed.
const FULL_LEAD: f64 = 3.0;
const LEAST_PACE: f64 = 0.5;
/// One who has made no headway for this many seconds does not hold the others back.
const LEFT_BEHIND: f64 = 2.0;
/// One is out of order who must round a corner, or has made no headway for this many seconds. Once any is, so is one
/// who has lost this share of its speed to others.
const HELD_UP: f64 = 1.0;
const JOSTLED: f32 = 0.25;
/// One who is within this many radii of the corner that it has passed does not slow, as others follow it there.
const CLEAR_OF_CORNER: f64 = 8.0;
/// A member may swap with one that is within this many radii.
const SWAP_RANGE: f64 = 7.0;
/// They swap where the cosine between the line from one to the other, and that between their stations, is below this.
const SWAP_COSINE: f64 = -0.2;
const MOST_IN_ROW: usize = 24;

struct Member<'a> {
    body: &'a Body,
    motor: &'a Motor,
    order: &'a mut MarchOrder,
}

/// `marching` are the agents that have worked on a `move_group` in this tick, in ascending order.
pub(crate) fn regroup(
    navigation: &Navigation,
    marching: &[usize],
    bodies: &[Body],
    motors: &[Motor],
    minds: &mut [Mind],
) {
    let (mut marching, mut members) = (marching.iter().copied().peekable(), Vec::new());
    for (agent, mind) in minds.iter_mut().enumerate() {
        if let (Some(_), Some(Order::March(order))) = (marching.next_if_eq(&agent), &mut mind.order) {
            members.push(Member { body: &bodies[agent], motor: &motors[agent], order });
        }
    }
    members.sort_by_key(|member| member.order.group);
    for group in members.chunk_by_mut(|a, b| a.order.group == b.order.group) {
        if group.iter().all(|member| member.order.hold.post.is_some()) {
            group.iter_mut().for_each(|member| member.order.is_formed = true);
        } else {
            keep_pace(group, navigation.meter);
            sort_out(group, navigation);
        }
    }
}

fn keep_pace(group: &mut [Member], meter: f64) {
    let left = |Member { body, motor, order }: &Member| {
        motor.walk.as_ref().map_or(0.0, |walk| walk.remaining(body.position)) + order.station().beyond
    };
    let keeps_up = |member: &&Member| member.motor.walk.as_ref().is_some_and(|walk| walk.stalled < LEFT_BEHIND);
    let rear = group.iter().filter(keeps_up).map(left).fold(0.0, f64::max);
    let is_disordered = group.iter().any(|member| member.order.is_out_of_order);
    for member in group {
        let Member { body, motor, .. } = *member;
        let path = motor.walk.as_ref().and_then(|walk| walk.path.as_ref());
        let is_in_the_open = path.is_some_and(|path| {
            let has_passed = path.previous.point.distance(body.position) > CLEAR_OF_CORNER * body.radius;
            path.after.is_none() && (has_passed || member.order.pace < 1.0)
        });
        let is_jostled =
            motor.walk.as_ref().is_some_and(|it| it.stalled > HELD_UP || (is_disordered && it.outlook.lag > JOSTLED));
        member.order.is_out_of_order |= is_jostled || path.is_some_and(|path| path.after.is_some());
        let lead = if is_in_the_open { (rear - left(member)) / (FULL_LEAD * meter) } else { 0.0 };
        member.order.pace = 1.0 - (1.0 - LEAST_PACE) * lead.clamp(0.0, 1.0);
    }
}

/// Each member swaps at most once.
fn sort_out(group: &mut [Member], navigation: &Navigation) {
    let range = SWAP_RANGE * group.iter().map(|member| leeway(member.body, navigation)).fold(0.0, f64::max);
    let entry = |(agent, member): (u32, &Member)| (Entry { point: member.body.position, key: agent, agent }, 0);
    let mut grid = SpatialHash::default();
    grid.fill(range, &(0..).zip(&*group).map(entry).collect::<Vec<_>>());
    let mut aims: Vec<Option<DVec2>> = group.iter().map(|member| Some(member.order.station().spot.point)).collect();
    for one in 0..group.len() {
        let (Some(aim), None, here) = (aims[one], group[one].order.hold.post, group[one].body.position) else {
            continue;
        };
        if !group[one].order.is_out_of_order {
            continue;
        }
        let mut best = (0.0, one);
        grid.near(here, 0, range, Sample { most: MOST_IN_ROW, phase: one as u64 }, |entry| {
            let (other, apart) = (entry.agent as usize, entry.point - here);
            let Some(aims_apart) = aims[other].map(|other| other - aim) else { return };
            let gain = apart.dot(aims_apart);
            if gain < best.0
                && apart.length_squared() < range * range
                && gain < SWAP_COSINE * apart.length() * aims_apart.length()
                && group[other].order.stage == group[one].order.stage
                && group[other].order.stations.len() == group[one].order.stations.len()
            {
                best = (gain, other);
            }
        });
        let Ok([first, second]) = group.get_disjoint_mut([one, best.1]) else { continue };
        if can_take(first, second, navigation) && can_take(second, first, navigation) {
            first.order.swap_stations(second.order);
            second.order.is_out_of_order = true;
            (aims[one], aims[best.1]) = (None, None);
        }
    }
}

/// Whether a member fits another's slot, and can walk straight to its next station.
fn can_take(member: &Member, other: &Member, navigation: &Navigation) -> bool {
    let (body, spot) = (member.body, other.order.station().spot);
    let sees = |(profile, place)| can_walk_straight(navigation.navigator(profile).mesh(), place, spot);
    body.radius <= other.order.room && body.nav_profile.zip(body.place()).is_some_and(sees)
}
