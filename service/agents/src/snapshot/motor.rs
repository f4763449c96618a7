//! Motors, to and from their saved forms.

use std::borrow::Cow;

use super::list::List;
use super::v1;
use crate::crowd::Jam;
use crate::motion::{Breach, Corner, Crossing, Goal, Intent, LinkTurn, Motor, Nearness, Outlook, Path, Push, Walk};

impl<'a> From<&'a Motor> for v1::Motor<'a> {
    #[inline]
    fn from(Motor { intent: _, turn: _, walk, settled_in, stunned_for, push, crossing }: &'a Motor) -> Self {
        Self {
            walk: walk.as_ref().map(Into::into),
            settled_in: *settled_in,
            stunned_for: *stunned_for,
            push: push.as_deref().map(|&Push { velocity, seconds_left }| v1::Push { velocity, seconds_left }),
            crossing: crossing.as_deref().map(Into::into),
        }
    }
}

impl From<v1::Motor<'_>> for Motor {
    fn from(v1::Motor { walk, settled_in, stunned_for, push, crossing }: v1::Motor) -> Self {
        Self {
            intent: Intent::default(),
            turn: LinkTurn::default(),
            walk: walk.map(Into::into),
            settled_in,
            stunned_for,
            push: push.map(|v1::Push { velocity, seconds_left }| Box::new(Push { velocity, seconds_left })),
            crossing: crossing.map(|crossing| Box::new(crossing.into())),
        }
    }
}

impl<'a> From<&'a Crossing> for v1::Crossing<'a> {
    #[inline]
    fn from(&Crossing { ref id, ref from, ref to, elapsed, duration, link }: &'a Crossing) -> Self {
        Self { id: id.as_deref().map(Cow::Borrowed), from: from.into(), to: to.into(), elapsed, duration, link }
    }
}

impl From<v1::Crossing<'_>> for Crossing {
    fn from(v1::Crossing { id, from, to, elapsed, duration, link }: v1::Crossing) -> Self {
        Self { id: id.map(Cow::into_owned), from: from.into(), to: to.into(), elapsed, duration, link }
    }
}

impl<'a> From<&'a Walk> for v1::Walk<'a> {
    #[inline]
    fn from(walk: &'a Walk) -> Self {
        Self {
            goal: (&walk.goal).into(),
            speed: walk.speed,
            nearness: match walk.nearness {
                Nearness::Within(distance) => v1::Nearness::Within(distance),
                Nearness::About(distance) => v1::Nearness::About(distance),
            },
            gathering: walk.gathering,
            waiting_since: walk.waiting_since,
            path: walk.path.as_ref().map(Into::into),
            falls_short: walk.falls_short,
            halted: walk.halted,
            sought_blocker: walk.sought_blocker,
            named_blocker: walk.named_blocker,
            milestone: walk.milestone,
            stalled: walk.stalled,
            said_stuck: walk.said_stuck,
            has_queued: walk.has_queued,
            is_mending: walk.is_mending,
            outlook: walk.outlook.into(),
            jam: walk.jam.into(),
            is_aimless: walk.is_aimless,
            breach: walk.breach.as_deref().map(Into::into),
            plans_alone: walk.plans_alone,
            is_dealt: walk.is_dealt,
            via: walk.via.as_deref().map(Into::into),
        }
    }
}

impl From<v1::Walk<'_>> for Walk {
    fn from(saved: v1::Walk) -> Self {
        Self {
            goal: saved.goal.into(),
            speed: saved.speed,
            nearness: match saved.nearness {
                v1::Nearness::Within(distance) => Nearness::Within(distance),
                v1::Nearness::About(distance) => Nearness::About(distance),
            },
            gathering: saved.gathering,
            waiting_since: saved.waiting_since,
            path: saved.path.map(Into::into),
            falls_short: saved.falls_short,
            halted: saved.halted,
            sought_blocker: saved.sought_blocker,
            named_blocker: saved.named_blocker,
            milestone: saved.milestone,
            stalled: saved.stalled,
            said_stuck: saved.said_stuck,
            has_queued: saved.has_queued,
            is_mending: saved.is_mending,
            outlook: saved.outlook.into(),
            jam: saved.jam.into(),
            is_aimless: saved.is_aimless,
            breach: saved.breach.map(|breach| Box::new(breach.into())),
            plans_alone: saved.plans_alone,
            is_dealt: saved.is_dealt,
            via: saved.via.map(|via| Box::new(via.into())),
        }
    }
}

impl<'a> From<&'a Breach> for v1::Breach<'a> {
    fn from(&Breach { ref obstacle, ref place, timer, is_striking, review_in }: &'a Breach) -> Self {
        Self { obstacle: Cow::Borrowed(obstacle), place: place.into(), timer, is_striking, review_in }
    }
}

impl From<v1::Breach<'_>> for Breach {
    fn from(v1::Breach { obstacle, place, timer, is_striking, review_in }: v1::Breach) -> Self {
        Self { obstacle: obstacle.into(), place: place.into(), timer, is_striking, review_in }
    }
}

impl From<Outlook> for v1::Outlook {
    #[inline]
    fn from(Outlook { lag, look_in, search_in, searches, is_shut_out }: Outlook) -> Self {
        Self { lag, look_in, search_in, searches, is_shut_out }
    }
}

impl From<v1::Outlook> for Outlook {
    fn from(v1::Outlook { lag, look_in, search_in, searches, is_shut_out }: v1::Outlook) -> Self {
        Self { lag, look_in, search_in, searches, is_shut_out }
    }
}

impl From<Jam> for v1::Jam {
    #[inline]
    fn from(Jam { seconds, ticket, milestone, in_vain, in_the_clear }: Jam) -> Self {
        Self { seconds, ticket, milestone, in_vain, in_the_clear }
    }
}

impl From<v1::Jam> for Jam {
    fn from(v1::Jam { seconds, ticket, milestone, in_vain, in_the_clear }: v1::Jam) -> Self {
        Self { seconds, ticket, milestone, in_vain, in_the_clear }
    }
}

impl<'a> From<&'a Goal> for v1::Goal<'a> {
    #[inline]
    fn from(goal: &'a Goal) -> Self {
        match goal {
            Goal::Spot(spot) => Self::Spot(spot.into()),
            Goal::Cheapest { spots, chosen } => Self::Cheapest { spots: List::Lent(spots), chosen: *chosen },
            Goal::Quarry { serial, planned_for } => Self::Quarry { serial: *serial, planned_for: planned_for.into() },
        }
    }
}

impl From<v1::Goal<'_>> for Goal {
    fn from(saved: v1::Goal) -> Self {
        match saved {
            v1::Goal::Spot(spot) => Self::Spot(spot.into()),
            v1::Goal::Cheapest { spots, chosen } => Self::Cheapest { spots: spots.load(), chosen },
            v1::Goal::Quarry { serial, planned_for } => Self::Quarry { serial, planned_for: planned_for.into() },
        }
    }
}

impl<'a> From<&'a Path> for v1::Path<'a> {
    #[inline]
    fn from(
        &Path { ref previous, ref corner, ref after, ref later, taken, links, beyond, is_detour, lane, width }: &'a Path,
    ) -> Self {
        let (previous, stop, after) = (previous.into(), corner.into(), after.as_ref().map(Into::into));
        Self { previous, stop, after, later: List::Lent(later), taken, links, beyond, is_detour, lane, width }
    }
}

impl From<v1::Path<'_>> for Path {
    fn from(v1::Path { previous, stop, after, later, taken, links, beyond, is_detour, lane, width }: v1::Path) -> Self {
        let (previous, corner, after) = (previous.into(), stop.into(), after.map(Into::into));
        Self { previous, corner, after, later: later.load(), taken, links, beyond, is_detour, lane, width }
    }
}

impl From<&Corner> for v1::Stop {
    #[inline]
    fn from(&Corner { point, level, starts_link }: &Corner) -> Self {
        Self(point, level, starts_link)
    }
}

impl From<v1::Stop> for Corner {
    fn from(v1::Stop(point, level, starts_link): v1::Stop) -> Self {
        Self { point, level, starts_link }
    }
}
