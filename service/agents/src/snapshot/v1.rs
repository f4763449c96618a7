//! Version 1 of a snapshot's `state`, which is also what the hash digests. It knows nothing of the engine's types.
//!
//! Stored snapshots depend on the names here, and hashes on the order of fields and variants too, so neither may
//! change.
//!
//! A new field goes last, with `#[serde(default, skip_serializing_if = ...)]`: older snapshots then open, and the hash
//! stays as it was while the field is at its default. A new variant goes last too.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, Vec2};
use navd_api::{Behavior, BrainDefinition, ConfigureCommand, FollowCommand, MoveToCommand, PatrolCommand, Point, Team};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::list::List;

#[derive(Serialize, Deserialize)]
pub(super) struct State<'a> {
    /// As text, which JavaScript does not round.
    pub seed: String,
    pub tick_rate: f64,
    pub tick: u64,
    pub seq: u64,
    pub spawned: u64,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub brains: Cow<'a, BTreeMap<String, BrainDefinition>>,
    /// What has been set on agents. Many share one entry.
    pub settings: Vec<Cow<'a, ConfigureCommand>>,
    pub agents: Vec<Agent<'a>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub teams: Cow<'a, BTreeMap<String, Team>>,
    /// What is left of the obstacles that are damaged.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub obstacles: Cow<'a, BTreeMap<Arc<str>, f64>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub history: Vec<Moment>,
    /// The search steps that are left to take until roadmaps are used.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rent: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Moment {
    pub tick: u64,
    pub origin: DVec2,
    /// In Base64, for each of the first agents: two `f32` from the origin and its level as an `i32`, little-endian.
    pub poses: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Agent<'a> {
    pub label: Label,
    /// A place in `settings`.
    pub settings: usize,
    pub body: Body,
    /// The mean of the corners of the polygon that it stands in. Its position may lie on the border of several.
    pub footing: Option<DVec2>,
    pub motor: Motor<'a>,
    pub mind: Mind<'a>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub presence: Option<Presence<'a>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Presence<'a> {
    pub point: DVec2,
    pub level: i32,
    pub height: f64,
    pub inside: Cow<'a, [Arc<str>]>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Label {
    pub id: Arc<str>,
    pub serial: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub properties: Option<Arc<Value>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Spot {
    pub point: DVec2,
    pub level: i32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Body {
    pub position: DVec2,
    pub velocity: DVec2,
    pub facing: DVec2,
    pub level: i32,
    pub health: f64,
    pub jostle: Jostle,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Jostle {
    pub dodge: Dodge,
    pub give_way: Option<GiveWay>,
    pub scraped: bool,
    pub queued: bool,
    pub buried: bool,
    pub touching: u8,
    pub pack_radius: f64,
    pub taken_within: f64,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Dodge {
    pub way: u8,
    pub slowing: u8,
    pub waits: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub halts: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ahead_jammed: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ahead_ticket: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lane: f32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct GiveWay {
    pub direction: Vec2,
    pub rank: f32,
    pub seconds_left: f32,
    pub hops: u8,
    pub duration: f32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Motor<'a> {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub walk: Option<Walk<'a>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settled_in: Option<u32>,
    pub stunned_for: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub push: Option<Push>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub crossing: Option<Crossing<'a>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Push {
    pub velocity: DVec2,
    pub seconds_left: f64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Crossing<'a> {
    pub id: Option<Cow<'a, str>>,
    pub from: Spot,
    pub to: Spot,
    pub elapsed: f64,
    pub duration: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub link: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Walk<'a> {
    pub goal: Goal<'a>,
    pub speed: f64,
    pub nearness: Nearness,
    pub gathering: u32,
    pub waiting_since: Option<u64>,
    pub path: Option<Path<'a>>,
    pub falls_short: bool,
    pub halted: bool,
    pub sought_blocker: bool,
    pub named_blocker: Option<u32>,
    pub milestone: f64,
    pub stalled: f64,
    pub said_stuck: bool,
    pub has_queued: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_mending: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub outlook: Outlook,
    #[serde(default, skip_serializing_if = "is_default")]
    pub jam: Jam,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_aimless: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub breach: Option<Breach<'a>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub plans_alone: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_dealt: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub via: Option<Spot>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Breach<'a> {
    pub obstacle: Cow<'a, str>,
    pub place: Spot,
    pub timer: f64,
    pub is_striking: bool,
    pub review_in: f64,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Jam {
    pub seconds: f32,
    pub ticket: Option<u32>,
    pub milestone: f32,
    pub in_vain: f32,
    pub in_the_clear: f32,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Outlook {
    pub lag: f32,
    pub look_in: f32,
    pub search_in: f32,
    pub searches: u8,
    pub is_shut_out: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Goal<'a> {
    Spot(Spot),
    Cheapest { spots: List<'a, Spot>, chosen: u32 },
    Quarry { serial: u64, planned_for: Spot },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Nearness {
    Within(f64),
    About(f64),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Path<'a> {
    pub previous: Stop,
    pub stop: Stop,
    pub after: Option<Stop>,
    pub later: List<'a, Stop>,
    pub taken: u32,
    pub links: u32,
    pub beyond: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_detour: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lane: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub width: Option<f32>,
}

/// A point, its level, and whether a link leaves it. A tuple, as snapshots hold very many.
#[derive(Serialize, Deserialize)]
pub(super) struct Stop(pub DVec2, pub i32, pub bool);

#[derive(Serialize, Deserialize)]
pub(super) struct Mind<'a> {
    pub brain: Brain<'a>,
    pub perception: Perception,
    pub order: Option<Order<'a>>,
    pub dead_for: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_besieging: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Perception {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alarm: Option<Alarm>,
    pub has_sampled: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub alarm_age: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub assigned: Option<u64>,
    /// Its serial number, and the seconds for which it is remembered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attacker: Option<(u64, f64)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Target {
    pub serial: u64,
    pub last_known: Spot,
    pub sense: Sense,
    pub lost_for: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Sense {
    Sight,
    Hearing,
    Memory,
    Assigned,
    #[serde(other)]
    Unknown,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Alarm {
    Hit(Spot),
    Noise(Spot),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Order<'a> {
    MoveTo(Cow<'a, MoveToCommand>),
    /// A `move_to` whose goal is another agent.
    Follow(Cow<'a, MoveToCommand>),
    Patrol(Patrol<'a>),
    Steer(List<'a, Steering<'a>>),
    Hold(Hold),
    /// A `follow`.
    Escort(Cow<'a, FollowCommand>),
    March(March<'a>),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Hold {
    pub yields: bool,
    pub post: Option<Spot>,
    pub resting: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facing: Option<DVec2>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct March<'a> {
    pub group: u32,
    pub stations: List<'a, Station>,
    pub stage: usize,
    pub room: f64,
    pub speed: f64,
    pub pace: f64,
    pub is_out_of_order: bool,
    pub hold: Hold,
    pub settled_for: f64,
    pub has_arrived: bool,
    pub is_formed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub summons: Option<Summons>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Summons {
    pub leader: u64,
    pub goal: u32,
    pub is_own: bool,
}

/// A point, its level, and the length of the group's way from there on.
#[derive(Serialize, Deserialize)]
pub(super) struct Station(pub DVec2, pub i32, pub f64);

#[derive(Serialize, Deserialize)]
pub(super) struct Patrol<'a> {
    pub command: Cow<'a, PatrolCommand>,
    pub next: usize,
    pub resting: f64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Steering<'a> {
    pub behavior: Cow<'a, Behavior>,
    pub angle: f64,
    pub waypoint: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(clippy::large_enum_variant, reason = "a box would cost every hash an allocation for each agent")]
pub(super) enum Brain<'a> {
    None { moving: bool },
    External,
    Zombie(Zombie),
    Data(Memory<'a>),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Zombie {
    pub state: ZombieState,
    pub attack_timer: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ZombieState {
    Wander,
    Seek,
    Chase,
    Attack,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Memory<'a> {
    pub cells: List<'a, Cell>,
    pub shown: Option<usize>,
    pub shown_since: f64,
    pub mover: Option<usize>,
    pub steerings: List<'a, Steering<'a>>,
    pub takes_orders: bool,
    pub arrived: bool,
    pub transition: Option<(usize, usize)>,
    pub home: Spot,
    pub last_known: Option<Spot>,
    pub board: List<'a, Slot<'a>>,
    pub inference: Option<Inference<'a>>,
}

/// Whether a node is running, its step and its time.
#[derive(Serialize, Deserialize)]
pub(super) struct Cell(pub bool, pub u32, pub f64);

/// A blackboard's value, unless it is the default.
#[derive(Serialize, Deserialize)]
pub(super) struct Slot<'a>(pub Option<Entry<'a>>);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Entry<'a> {
    Number(f64),
    Flag(bool),
    Text(Cow<'a, str>),
    Point(Point),
    Points(Cow<'a, [Point]>),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Inference<'a> {
    pub inputs: Cow<'a, [f64]>,
    pub outputs: Cow<'a, [f64]>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
