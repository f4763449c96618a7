//! Orders, to and from their saved forms.

use std::borrow::Cow;

use super::list::List;
use super::v1;
use crate::actions::{HoldOrder, MarchOrder, Order, PatrolOrder, Station, Summons};
use crate::navigation::Spot;

impl<'a> From<&'a Order> for v1::Order<'a> {
    #[inline]
    fn from(order: &'a Order) -> Self {
        match order {
            Order::MoveTo(command) => Self::MoveTo(Cow::Borrowed(command)),
            Order::MoveToAgent(command) => Self::Follow(Cow::Borrowed(command)),
            Order::Patrol(patrol) => {
                let PatrolOrder { ref command, next, resting } = **patrol;
                Self::Patrol(v1::Patrol { command: Cow::Borrowed(command), next, resting })
            }
            Order::Steer(steerings) => Self::Steer(List::Lent(steerings)),
            Order::Hold(hold) => Self::Hold((&**hold).into()),
            Order::Follow(command) => Self::Escort(Cow::Borrowed(command)),
            Order::March(march) => Self::March((&**march).into()),
        }
    }
}

impl From<v1::Order<'_>> for Order {
    fn from(saved: v1::Order) -> Self {
        match saved {
            v1::Order::MoveTo(command) => Self::MoveTo(command.into_owned().into()),
            v1::Order::Follow(command) => Self::MoveToAgent(command.into_owned().into()),
            v1::Order::Patrol(v1::Patrol { command, next, resting }) => {
                Self::Patrol(Box::new(PatrolOrder { command: command.into_owned(), next, resting }))
            }
            v1::Order::Steer(steerings) => Self::Steer(steerings.load()),
            v1::Order::Hold(hold) => Self::Hold(Box::new(hold.into())),
            v1::Order::Escort(command) => Self::Follow(command.into_owned().into()),
            v1::Order::March(march) => Self::March(Box::new(march.into())),
        }
    }
}

impl From<&HoldOrder> for v1::Hold {
    fn from(&HoldOrder { yields, ref post, resting, facing }: &HoldOrder) -> Self {
        Self { yields, post: post.as_ref().map(Into::into), resting, facing }
    }
}

impl From<v1::Hold> for HoldOrder {
    fn from(v1::Hold { yields, post, resting, facing }: v1::Hold) -> Self {
        Self { yields, post: post.map(Into::into), resting, facing }
    }
}

impl<'a> From<&'a MarchOrder> for v1::March<'a> {
    fn from(order: &'a MarchOrder) -> Self {
        let MarchOrder {
            group,
            ref stations,
            stage,
            room,
            speed,
            pace,
            is_out_of_order,
            ref hold,
            settled_for,
            has_arrived,
            is_formed,
            summons,
        } = *order;
        let summons = summons.map(|Summons { leader, goal, is_own }| v1::Summons { leader, goal, is_own });
        let (stations, hold) = (List::Lent(stations), hold.into());
        Self {
            group,
            stations,
            stage,
            room,
            speed,
            pace,
            is_out_of_order,
            hold,
            settled_for,
            has_arrived,
            is_formed,
            summons,
        }
    }
}

impl From<v1::March<'_>> for MarchOrder {
    fn from(saved: v1::March) -> Self {
        let v1::March {
            group,
            stations,
            stage,
            room,
            speed,
            pace,
            is_out_of_order,
            hold,
            settled_for,
            has_arrived,
            is_formed,
            summons,
        } = saved;
        let summons = summons.map(|v1::Summons { leader, goal, is_own }| Summons { leader, goal, is_own });
        let (stations, hold) = (stations.load(), hold.into());
        Self {
            group,
            stations,
            stage,
            room,
            speed,
            pace,
            is_out_of_order,
            hold,
            settled_for,
            has_arrived,
            is_formed,
            summons,
        }
    }
}

impl From<&Station> for v1::Station {
    fn from(&Station { spot: Spot { point, level }, beyond }: &Station) -> Self {
        Self(point, level, beyond)
    }
}

impl From<v1::Station> for Station {
    fn from(v1::Station(point, level, beyond): v1::Station) -> Self {
        Self { spot: Spot { point, level }, beyond }
    }
}
