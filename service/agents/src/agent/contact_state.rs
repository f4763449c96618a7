//! What the crowd leaves on a body from one step to the next.

use glam::Vec2;

/// What the last step did to an agent, besides moving it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactState {
    pub avoidance: Avoidance,
    pub give_way: Option<GiveWay>,
    /// Whether a wall held it up.
    pub scraped: bool,
    /// Whether it was behind another who was going its way.
    pub queued: bool,
    /// Whether it lay deep inside several others.
    pub buried: bool,
    /// How many others it touched.
    pub touching: u8,
    /// If it touched one who has arrived at its goal: how far from there such agents may pack. Otherwise 0.
    pub pack_radius: f64,
    /// If it touched one who stands: how near a goal must be for that one to be on it. Otherwise 0.
    pub taken_within: f64,
}

impl Default for ContactState {
    fn default() -> Self {
        Self::UNTOUCHED
    }
}

impl ContactState {
    /// The default, for every step. One that is made at run time goes by way of the stack, which stalls the processor.
    pub const UNTOUCHED: Self = Self {
        avoidance: Avoidance {
            way: 0,
            slowing: 0,
            waits: false,
            halts: false,
            lane: 0.0,
            ahead_jammed: None,
            ahead_ticket: None,
        },
        give_way: None,
        scraped: false,
        queued: false,
        buried: false,
        touching: 0,
        pack_radius: 0.0,
        taken_within: 0.0,
    };

    /// Whether it was held up by others who were going its way.
    pub fn waits(&self) -> bool {
        self.queued || self.avoidance.waits || self.give_way.is_some()
    }
}

/// How an agent departs from its wish until it next looks ahead.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Avoidance {
    /// A place in the fan.
    pub way: u8,
    /// In steps of pace.
    pub slowing: u8,
    /// Whether it is in a queue, with no way round.
    pub waits: bool,
    /// Whether it stands, as those ahead will not move and cannot be got round.
    pub halts: bool,
    /// How wide it must take the next corner, to leave room for those abreast on the inside.
    pub lane: f32,
    /// The fewest seconds for which any that it follows have been jammed.
    pub ahead_jammed: Option<f32>,
    /// The oldest ticket among them.
    pub ahead_ticket: Option<u32>,
}

/// An agent's moving off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GiveWay {
    pub direction: Vec2,
    pub rank: f32,
    pub seconds_left: f32,
    /// How many times the right of way has been handed on.
    pub hops: u8,
    /// What `seconds_left` began as.
    pub duration: f32,
}
