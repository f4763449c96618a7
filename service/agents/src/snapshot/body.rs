//! Labels, bodies and presences, to and from their saved forms.

use std::borrow::Cow;

use super::v1;
use crate::agent::{Avoidance, Body, ContactState, GiveWay, Label};
use crate::navigation::Spot;
use crate::triggers::{Presence, Whereabouts};

impl From<&Label> for v1::Label {
    #[inline]
    fn from(label: &Label) -> Self {
        let Label { id, serial, properties } = label.clone();
        Self { id, serial, properties }
    }
}

impl From<v1::Label> for Label {
    fn from(v1::Label { id, serial, properties }: v1::Label) -> Self {
        Self { id, serial, properties }
    }
}

impl From<&Spot> for v1::Spot {
    #[inline]
    fn from(&Spot { point, level }: &Spot) -> Self {
        Self { point, level }
    }
}

impl From<v1::Spot> for Spot {
    fn from(v1::Spot { point, level }: v1::Spot) -> Self {
        Self { point, level }
    }
}

impl From<&Body> for v1::Body {
    #[inline]
    fn from(body: &Body) -> Self {
        let &Body {
            position,
            velocity,
            facing,
            level,
            health,
            ref contact_state,
            // These follow from its label, its settings and the map.
            radius: _,
            eye_height: _,
            key: _,
            side: _,
            keeps_clear: _,
            nav_profile: _,
            polygon: _,
        } = body;
        Self { position, velocity, facing, level, health, jostle: contact_state.into() }
    }
}

impl From<v1::Body> for Body {
    fn from(v1::Body { position, velocity, facing, level, health, jostle }: v1::Body) -> Self {
        Self { position, velocity, facing, level, health, contact_state: jostle.into(), ..Self::default() }
    }
}

impl From<&ContactState> for v1::Jostle {
    #[inline]
    fn from(state: &ContactState) -> Self {
        let ContactState { avoidance, give_way, scraped, queued, buried, touching, pack_radius, taken_within } = *state;
        let (dodge, give_way) = (avoidance.into(), give_way.map(Into::into));
        Self { dodge, give_way, scraped, queued, buried, touching, pack_radius, taken_within }
    }
}

impl From<v1::Jostle> for ContactState {
    fn from(saved: v1::Jostle) -> Self {
        let v1::Jostle { dodge, give_way, scraped, queued, buried, touching, pack_radius, taken_within } = saved;
        let (avoidance, give_way) = (dodge.into(), give_way.map(Into::into));
        Self { avoidance, give_way, scraped, queued, buried, touching, pack_radius, taken_within }
    }
}

impl From<Avoidance> for v1::Dodge {
    #[inline]
    fn from(Avoidance { way, slowing, waits, halts, lane, ahead_jammed, ahead_ticket }: Avoidance) -> Self {
        Self { way, slowing, waits, halts, lane, ahead_jammed, ahead_ticket }
    }
}

impl From<v1::Dodge> for Avoidance {
    fn from(v1::Dodge { way, slowing, waits, halts, lane, ahead_jammed, ahead_ticket }: v1::Dodge) -> Self {
        Self { way, slowing, waits, halts, lane, ahead_jammed, ahead_ticket }
    }
}

impl From<GiveWay> for v1::GiveWay {
    #[inline]
    fn from(GiveWay { direction, rank, seconds_left, hops, duration }: GiveWay) -> Self {
        Self { direction, rank, seconds_left, hops, duration }
    }
}

impl From<v1::GiveWay> for GiveWay {
    fn from(v1::GiveWay { direction, rank, seconds_left, hops, duration }: v1::GiveWay) -> Self {
        Self { direction, rank, seconds_left, hops, duration }
    }
}

impl<'a> From<&'a Presence> for v1::Presence<'a> {
    fn from(&Presence { at: Whereabouts { point, level, height }, ref inside }: &'a Presence) -> Self {
        Self { point, level, height, inside: Cow::Borrowed(inside) }
    }
}

impl From<v1::Presence<'_>> for Presence {
    fn from(v1::Presence { point, level, height, inside }: v1::Presence) -> Self {
        Self { at: Whereabouts { point, level, height }, inside: inside.into_owned() }
    }
}
