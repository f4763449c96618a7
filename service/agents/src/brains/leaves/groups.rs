//! Leads a group. The agent asks for one until the tick has mustered it, and then marches like any member.

use crate::actions::Order;
use crate::brains::memory::NodeId;
use crate::brains::program::Group;
use crate::brains::turn::{Status, Turn};
use crate::outbox::{Drill, Muster};

impl Turn<'_, '_> {
    /// `step` is 1 once it has said that its goal is cut off. It has asked since `time`.
    pub(super) fn move_group(&mut self, id: NodeId, group: &Group) -> Status {
        let summons = self.actor.order.as_ref().map(Order::summons);
        if matches!(summons, Some(None)) {
            return Status::Failure;
        }
        let summons = summons.flatten();
        if self.memory.mover == Some(id) && summons.is_some() {
            return self.march_on(id);
        }
        let floor = self.floor(&group.floor);
        let Some(goal) = self.locate(group.place, floor) else { return Status::Failure };
        if summons.is_some_and(|summons| summons.goal == Muster::key_of(goal)) {
            return self.march_on(id);
        }
        if !self.has_way_to(goal) {
            return self.give_up(id, goal);
        }
        if self.claim_body(id) {
            (self.cell(id).step, self.cell(id).time) = (0, self.now);
        }
        (*self.actor.order, self.memory.arrived) = (None, false);
        let [range, spacing, speed] =
            [&group.range, &group.spacing, &group.speed].map(|it| it.as_ref().map(|formula| formula.amount(self)));
        let drill = Drill { formation: group.formation, facing: group.facing, spacing, speed };
        let (leader, since, squad) = (self.actor.index, self.cell(id).time, group.squad.clone());
        self.actor.out.musters.push(Muster { leader, since, goal, range, squad, drill });
        Status::Running
    }

    fn march_on(&mut self, id: NodeId) -> Status {
        let Some(Order::March(march)) = self.actor.order else { return Status::Failure };
        march.summons.iter_mut().for_each(|summons| summons.is_own = true);
        let had_arrived = march.has_arrived;
        if self.carry_out_order(id) == Status::Running {
            return Status::Running;
        }
        self.memory.arrived |= had_arrived;
        Status::of(self.memory.arrived)
    }
}
