//! Tells a jam from a queue, and decides who goes first in one.
//!
//! A walker is jammed while neither it nor anyone that it waits behind makes headway. It then draws a ticket, and the
//! oldest ticket has the right of way over all others until its holder is through. One who has had its way and still
//! gets nowhere draws again, and so goes to the back.

use super::rank::TICKETS;
use crate::agent::{Avoidance, Body};
use crate::rng::mix;
use crate::timestep::Timestep;

/// Seconds of a jam after which a walker draws a ticket.
const DRAW_AFTER: f32 = 1.5;
/// The same for one who only follows others, as news of headway is slow to come down a long queue.
const FOLLOWER_DRAW_AFTER: f32 = 6.0;
/// Seconds for which a holder may press on without headway, and for which it must be in the clear to be through.
const TURN: f32 = 1.2;
const THROUGH: f32 = 3.0;
/// Seconds of a jam after which nobody shares the ticket of one ahead, or a group could pass a spent one round for ever.
const CONVOY_PATIENCE: f32 = 12.0;
/// Tickets are numbered by the half second, and then by lot among this many. They start again at the last.
const LOTS: u32 = 16;

/// A walker's part in a jam.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Jam {
    /// Seconds since it, or anyone that it waits behind, made headway.
    pub seconds: f32,
    /// The lower has the right of way.
    pub ticket: Option<u32>,
    /// What must be left of its path for its turn to have got it anywhere.
    pub milestone: f32,
    /// Seconds for which it has pressed on with its ticket in vain.
    pub in_vain: f32,
    /// Seconds for which it has touched nobody.
    pub in_the_clear: f32,
}

impl Jam {
    /// Whether one that was read from a snapshot can be used.
    pub fn is_sound(&self) -> bool {
        self.ticket.is_none_or(|ticket| ticket < TICKETS)
    }

    /// Notes one step. One who `is_patient` knows why it waits, and claims nothing.
    #[inline]
    pub fn note(&mut self, body: &Body, remaining: f32, has_headway: bool, is_patient: bool, timestep: Timestep) {
        let (dt, contact) = (timestep.dt as f32, &body.contact_state);
        self.seconds =
            if has_headway { 0.0 } else { (self.seconds + dt).min(contact.avoidance.ahead_jammed.unwrap_or(f32::MAX)) };
        let patience = if contact.avoidance.ahead_jammed.is_some() || contact.touching == 0 {
            FOLLOWER_DRAW_AFTER
        } else {
            DRAW_AFTER
        };
        if self.ticket.is_none() && self.seconds < patience {
            return;
        }
        // It is not judged by the ground that it gives up for an older ticket.
        if self.ticket.is_none() || contact.give_way.is_some() || remaining < self.milestone {
            (self.milestone, self.in_vain) = (remaining - 0.5 * body.radius as f32, 0.0);
        } else {
            self.in_vain += dt;
        }
        self.in_the_clear = if contact.touching > 0 || self.seconds > THROUGH { 0.0 } else { self.in_the_clear + dt };
        let Avoidance { ahead_jammed, ahead_ticket, .. } = contact.avoidance;
        let queue_moves = ahead_ticket.is_none() && ahead_jammed.is_some_and(|seconds| seconds < THROUGH);
        if is_patient || queue_moves || self.in_the_clear > THROUGH {
            *self = Self { seconds: self.seconds, ..Self::default() };
        } else if self.ticket.is_none() || self.in_vain > TURN {
            let lot = mix(body.key ^ timestep.count) as u32 % LOTS;
            let half_seconds = (2.0 * timestep.count as f64 * timestep.dt) as u64 % u64::from(TICKETS / LOTS);
            self.ticket = Some(half_seconds as u32 * LOTS + lot);
            (self.milestone, self.in_vain) = (remaining - 0.5 * body.radius as f32, 0.0);
        } else if let Some(ahead) = ahead_ticket.filter(|_| self.seconds < CONVOY_PATIENCE) {
            // Those who follow a holder go through with it.
            self.ticket = self.ticket.min(Some(ahead.saturating_add(1)));
        }
    }
}
