//! Whether a walk is worth setting out on.

use crate::agent::{Body, Settings};
use crate::navigation::{Navigation, Spot};

/// Whether an agent can get to a spot, if need be by breaking what it can.
pub(crate) fn has_way(navigation: &Navigation, body: &Body, settings: &Settings, spot: Spot) -> bool {
    body.nav_profile.zip(body.polygon).is_some_and(|(profile, from)| {
        let breached = navigation.breached(profile).filter(|_| settings.can_break());
        let navigator = breached.unwrap_or_else(|| navigation.navigator(profile));
        navigator.snap(spot.point, spot.level, None).is_some_and(|to| navigator.mesh().reaches(from, to.polygon))
    })
}
