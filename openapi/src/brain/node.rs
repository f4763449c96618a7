//! The nodes of a brain that choose among others.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Quantity;
use super::action::*;
use crate::is_default;

/// A part of a brain. In each tick that it runs, it succeeds, fails or goes on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum BrainNode {
    /// A finite state machine.
    Machine(MachineNode),
    /// Each child in turn.
    Sequence(SequenceNode),
    /// The first child that does not fail.
    Selector(SelectorNode),
    /// All children at once.
    Parallel(ParallelNode),
    /// The option with the best score.
    Choose(ChooseNode),
    /// A node with a name or a condition.
    Branch(BranchNode),
    /// Swaps success and failure.
    Invert(InvertNode),
    /// Fixes the outcome.
    Force(ForceNode),
    /// Runs a node again.
    Repeat(RepeatNode),
    /// Limits how long a node runs.
    Timeout(TimeoutNode),
    /// Limits how often a node runs.
    Cooldown(CooldownNode),
    /// One of the brain's `nodes`.
    Use(UseNode),
    /// Tests a condition.
    Check(CheckNode),
    /// Walks at random.
    Wander(WanderAction),
    /// Walks to a place.
    GoTo(GoToAction),
    /// Walks to several points in turn.
    Patrol(PatrolAction),
    /// Follows the target.
    Chase(ChaseAction),
    /// Goes to a hit or a noise.
    Investigate(InvestigateAction),
    /// Searches the last known place.
    Search(SearchAction),
    /// Strikes or shoots the target.
    Attack(AttackAction),
    /// Runs from the threat.
    Flee(FleeAction),
    /// Gets out of the threat's sight.
    TakeCover(TakeCoverAction),
    /// Hides until a target comes near.
    Ambush(AmbushAction),
    /// Moves by steering behaviours.
    Steer(SteerAction),
    /// Turns towards a place.
    Face(FaceAction),
    /// Does nothing.
    Wait(WaitAction),
    /// Carries out the client's order.
    Obey(ObeyAction),
    /// Calls allies.
    Alert(AlertAction),
    /// Sends the client an event.
    Emit(EmitAction),
    /// Changes a blackboard value.
    Set(SetAction),
    /// Forgets a hit or a noise.
    DismissAlarm(DismissAlarmAction),
    /// Fires once at the target.
    Shoot(ShootAction),
    /// Hurts and throws all who are near.
    Blast(BlastAction),
    /// Keeps near another agent.
    Follow(FollowAction),
    /// Fixes the target, or frees it.
    SetTarget(SetTargetAction),
    /// Leads allies to a place in formation.
    MoveGroup(MoveGroupAction),
    /// Deals an obstacle a blow.
    DamageObstacle(DamageObstacleAction),
}

impl Default for BrainNode {
    fn default() -> Self {
        Self::Wait(WaitAction::default())
    }
}

/// How a node ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum NodeOutcome {
    /// It did what it is for.
    #[default]
    Success,
    /// It could not.
    Failure,
}

/// A finite state machine. In a tick it takes at most one transition, the first whose condition holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MachineNode {
    /// It starts in the first.
    pub states: Vec<MachineState>,
    /// Tried in any state, before the state's own. One that holds and leads to the current state keeps the machine
    /// there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub transitions: Vec<Transition>,
}

/// A state of a machine.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MachineState {
    /// Unique in its machine. Frames show it as the agent's `state`.
    pub name: String,
    /// What the agent does. It starts again when it ends, unless a transition is taken.
    #[schema(no_recursion)]
    pub run: Box<BrainNode>,
    /// The ways out, tried in order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub transitions: Vec<Transition>,
    /// Whether the machine ends when `run` does, and with its outcome. Default false.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ends: bool,
}

/// A way into a state.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Transition {
    /// A condition.
    pub when: String,
    /// The name of a state of the same machine.
    pub to: String,
}

/// Runs each child to its end in turn. Fails as soon as one does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SequenceNode {
    /// In order.
    #[schema(no_recursion)]
    pub children: Vec<BrainNode>,
}

/// Runs the first child that does not fail. Fails if all do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SelectorNode {
    /// The highest priority first.
    #[schema(no_recursion)]
    pub children: Vec<BrainNode>,
    /// Whether earlier children are tried again in every tick, and so can interrupt a later one. Default true.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interrupt: Option<bool>,
}

/// Runs all children in every tick. Of those that would move the agent, the first does and the others wait.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ParallelNode {
    /// One that has ended is not run again.
    #[schema(no_recursion)]
    pub children: Vec<BrainNode>,
    /// It succeeds once this many have, and fails once they no longer can. By default all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub successes: Option<u32>,
}

/// Runs the option with the best score, or the next best if that fails. Scores are taken in every tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ChooseNode {
    /// Of equal scores, the earlier wins.
    pub options: Vec<ScoredOption>,
    /// What another must lead by to interrupt the running option. Default 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub margin: f64,
}

/// One thing that a `choose` can do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ScoredOption {
    /// Frames show it as the agent's `state`.
    pub name: String,
    /// Often an output of the fuzzy rules.
    pub score: Quantity,
    /// What the agent does.
    #[schema(no_recursion)]
    pub run: Box<BrainNode>,
}

/// Runs a node under a name, a condition, or both. Fails when the condition stops it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BranchNode {
    /// Frames show it as the agent's `state`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// A condition that must hold for it to start and, without `until`, to go on. By default always.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub when: Option<String>,
    /// A condition that stops it once it has started.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub until: Option<String>,
    /// The node.
    #[schema(no_recursion)]
    pub run: Box<BrainNode>,
}

/// Succeeds when a node fails, and fails when it succeeds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct InvertNode {
    /// The node.
    #[schema(no_recursion)]
    pub run: Box<BrainNode>,
}

/// Ends in one way, however a node ends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ForceNode {
    /// Default `success`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outcome: NodeOutcome,
    /// The node.
    #[schema(no_recursion)]
    pub run: Box<BrainNode>,
}

/// Starts a node again in the tick after it ends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RepeatNode {
    /// The most runs, after which it ends as the last did. By default without limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub times: Option<u32>,
    /// The outcome that ends it early, in the same way. With `success`, it is a retry.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stop_on: Option<NodeOutcome>,
    /// The node.
    #[schema(no_recursion)]
    pub run: Box<BrainNode>,
}

/// Stops a node that runs for too long, and fails.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TimeoutNode {
    /// Seconds.
    pub duration: Quantity,
    /// The node.
    #[schema(no_recursion)]
    pub run: Box<BrainNode>,
}

/// Fails for a while after a node has succeeded or been interrupted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CooldownNode {
    /// Seconds.
    pub duration: Quantity,
    /// The node.
    #[schema(no_recursion)]
    pub run: Box<BrainNode>,
}

/// Runs a copy of one of the brain's `nodes`, with a memory of its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct UseNode {
    /// Its name.
    pub node: String,
}

/// Succeeds if a condition holds, and else fails.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CheckNode {
    /// The condition.
    pub when: String,
}
