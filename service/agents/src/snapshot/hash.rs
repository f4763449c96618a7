//! The hash of a simulation's state. It covers what a snapshot keeps of each agent.
//!
//! What most agents have is tallied field by field, since every frame needs it. The rest is digested as it is saved.

use rayon::prelude::*;

use super::v1;
use crate::actions::Order;
use crate::agent::{Avoidance, Body, ContactState, GiveWay};
use crate::brains::Brain;
use crate::crowd::Jam;
use crate::digest::{Digest, Tallied, Tally, tallied};
use crate::motion::{Breach, Corner, Crossing, Goal, Motor, Nearness, Outlook, Path, Push, Walk};
use crate::navigation::Spot;
use crate::parallel::CHUNK;
use crate::prefetch::prefetch_after;
use crate::roster::{Mind, Roster};
use crate::senses::{Alarm, Attacker, Perception, Target};
use crate::simulation::Simulation;
use crate::triggers::Presence;

impl Simulation {
    /// A digest of the clock, the seed, the brains, the alliances, the obstacles' damage and all the agents' state
    /// but their `properties` and where they stood earlier.
    pub fn hash(&self) -> String {
        // No thread waits for another's digest, as rayon may have it run work that asks again.
        let hash = self.hash.get().copied().unwrap_or_else(|| self.digest());
        format!("{:016x}", self.hash.get_or_init(|| hash))
    }

    fn digest(&self) -> u64 {
        let agents = (0..self.roster.len()).into_par_iter().with_min_len(CHUNK);
        let agents = agents.map(|agent| hash_of(&self.roster, agent)).reduce(|| 0, u64::wrapping_add);
        let clock = (self.tick_rate, self.ticks, self.last_seq, self.spawned, self.navigation.rent);
        let rules = (self.seed, self.brains.digest, &self.alliances.given);
        Digest::of(&(clock, rules, &self.navigation.breakables.damaged, agents)).hash()
    }
}

fn hash_of(roster: &Roster, agent: usize) -> u64 {
    let (body, motor, mind) = (&roster.bodies[agent], &roster.motors[agent], &roster.minds[agent]);
    prefetch_after(body);
    prefetch_after(motor);
    prefetch_after(mind);
    let mut tally = Tally::default();
    tally.add(roster.directory.labels[agent].serial);
    tally.add(roster.settings[agent].digest);
    body.add_to(&mut tally);
    tally.flush();
    motor.add_to(&mut tally);
    tally.flush();
    mind.add_to(&mut tally);
    roster.presences[agent].add_to(&mut tally);
    tally.hash()
}

tallied! {
    Spot { point, level }
    Body {
        key, position, velocity, facing, level, health, contact_state;
        except radius, eye_height, side, keeps_clear, nav_profile, polygon
    }
    ContactState { avoidance, give_way, scraped, queued, buried, touching, pack_radius, taken_within }
    Avoidance { way, slowing, waits, halts, lane, ahead_jammed, ahead_ticket }
    GiveWay { direction, rank, seconds_left, hops, duration }
    Motor { walk, settled_in, stunned_for, push, crossing; except intent, turn }
    Walk {
        goal, speed, nearness, gathering, waiting_since, path, falls_short, halted, sought_blocker, named_blocker, milestone,
        stalled, said_stuck, has_queued, is_mending, outlook, jam, is_aimless, breach, plans_alone, is_dealt, via
    }
    Path { previous, corner, after, later, taken, links, beyond, is_detour, lane, width }
    Corner { point, level, starts_link }
    Outlook { lag, look_in, search_in, searches, is_shut_out }
    Jam { seconds, ticket, milestone, in_vain, in_the_clear }
    Push { velocity, seconds_left }
    Mind { brain, perception, order, dead_for, is_besieging }
    Perception { target, alarm, has_sampled, alarm_age, assigned, attacker }
    Attacker { serial, seconds_left }
}

macro_rules! as_saved {
    ($($type:ident),*) => {$(
        impl Tallied for $type {
            #[inline(always)]
            fn add_to(&self, tally: &mut Tally) {
                tally.add(digest_as::<v1::$type, _>(self));
            }
        }
    )*};
}

as_saved!(Breach, Crossing, Order, Presence, Target);

#[inline(never)]
fn digest_as<'a, Saved: From<&'a Live> + serde::Serialize, Live>(value: &'a Live) -> u64 {
    Digest::of(&Saved::from(value)).hash()
}

impl Tallied for Goal {
    #[inline(always)]
    fn add_to(&self, tally: &mut Tally) {
        match self {
            Self::Spot(spot) => spot.add_to(tally),
            other => tally.add(digest_as::<v1::Goal, _>(other)),
        }
    }
}

impl Tallied for Nearness {
    #[inline(always)]
    fn add_to(&self, tally: &mut Tally) {
        let (Self::Within(distance) | Self::About(distance)) = self;
        matches!(self, Self::Within(_)).add_to(tally);
        distance.add_to(tally);
    }
}

impl Tallied for Alarm {
    #[inline(always)]
    fn add_to(&self, tally: &mut Tally) {
        let (Self::Hit(spot) | Self::Noise(spot)) = self;
        matches!(self, Self::Hit(_)).add_to(tally);
        spot.add_to(tally);
    }
}

impl Tallied for Brain {
    #[inline(always)]
    fn add_to(&self, tally: &mut Tally) {
        match self {
            &Self::Zombie(zombie) => {
                let v1::Zombie { state, attack_timer } = zombie.into();
                tally.add(state as u64);
                attack_timer.add_to(tally);
            }
            other => tally.add(digest_as::<v1::Brain, _>(other)),
        }
    }
}
