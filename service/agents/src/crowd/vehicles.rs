//! Clears the way of a client's agent that is too fast to be outrun.

use super::disc::{Disc, Stance};
use super::neighbors::Neighbors;
use crate::agent::{Body, GiveWay};
use crate::line_of_sight::{can_touch, walk_towards};

/// Seconds ahead that its way is cleared, but no further than this many of its radii.
const WARNING: f64 = 1.5;
const MOST_RADII: f64 = 64.0;
/// Others keep this many summed radii from its line.
const BERTH: f64 = 1.25;

/// Sends those who are ahead of a vehicle to the nearer side that has room, unless they `hunt` it.
pub(super) fn clear_way(
    vehicle: &Disc,
    neighbors: &Neighbors,
    bodies: &mut [Body],
    hunts: impl Fn(usize, usize) -> bool,
) {
    let (ahead, speed) = vehicle.velocity.normalize_and_length();
    let (piece, length) = (2.0 * vehicle.radius, (WARNING * speed).min(MOST_RADII * vehicle.radius));
    for number in 0..(length / piece).ceil() as u32 {
        let center = vehicle.position + ahead * (piece * (f64::from(number) + 0.5));
        neighbors.around(vehicle, center, piece, |disc| {
            let (offset, body) = (disc.position - vehicle.position, &mut bodies[disc.agent as usize]);
            let (aside, berth) = (ahead.perp_dot(offset), BERTH * (vehicle.radius + disc.radius));
            let is_in_the_way = (ahead.dot(offset) / piece).floor() == f64::from(number) && aside.abs() < berth;
            let can_dash =
                disc.gives_way() && disc.stance != Stance::Thrown && !disc.is_stunned && speed > disc.top_speed;
            let Some((place, profile)) = body.place().zip(body.nav_profile).filter(|_| is_in_the_way && can_dash)
            else {
                return;
            };
            let navigation = neighbors.navigation;
            if hunts(disc.agent as usize, vehicle.agent as usize)
                || !can_touch(navigation, vehicle.spot(), disc.spot(), vehicle.radius)
            {
                return;
            }
            let room = |side: f64| {
                let end = walk_towards(
                    navigation.navigator(profile).mesh(),
                    place,
                    place.point + ahead.perp() * (side * berth - aside),
                );
                side * ahead.perp_dot(end.point - vehicle.position)
            };
            let nearer = aside.signum();
            let side = if room(nearer) * BERTH < berth && room(-nearer) * BERTH >= berth { -nearer } else { nearer };
            body.contact_state.give_way = Some(GiveWay::dash(ahead.perp() * side));
        });
    }
}
