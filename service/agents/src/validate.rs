//! Tells whether the numbers, names and points that a client sends are well formed.

use std::collections::{BTreeMap, BTreeSet};

use navd_api::{
    Behavior, BlastCommand, ConfigureCommand, FollowCommand, MoveGroupCommand, MoveToCommand, PatrolCommand, Point,
    ShootCommand, Traits,
};
use navgen::{Error, Result, World, pointer_segment};

/// The largest number taken. It leaves room for a client's "largest float", and for products of a few such.
pub(crate) const LARGEST: f64 = 1e40;
/// The most bytes in an agent's id or a team's name, which frames and events repeat.
const LONGEST_NAME: usize = 256;
/// The most behaviours in one blend, which every tick works through.
const MOST_BEHAVIORS: usize = 64;

/// Checks that each named field of a struct, where given, is a number from 0 up.
macro_rules! amounts {
    ($holder:expr; $($field:ident),+) => {
        Ok(())$(.and_then(|()| amount($holder.$field, concat!("/", stringify!($field)))))+
    };
}

pub(crate) fn settings(given: &ConfigureCommand) -> Result<()> {
    given.team.as_deref().map_or(Ok(()), |team| name(team, "/team"))?;
    amounts!(given; radius, max_speed, max_force, health, time_gap, clearance)?;
    given.costs.as_ref().map_or(Ok(()), costs)?;
    let senses = given.senses.unwrap_or_default();
    amounts!(senses; hearing_range, sight_range, sight_angle, interval, memory, eye_height)
        .map_err(|error| error.under("/senses"))?;
    traits(given.traits, "/traits").and(traits(given.zombie, "/zombie"))
}

pub(crate) fn traits(given: Option<Traits>, pointer: &str) -> Result<()> {
    let given = given.unwrap_or_default();
    amounts!(given; wander_speed, run_speed, wander_scope, seek_distance, stuck_time, corpse_time)
        .and(amounts!(given; attack_range, attack_angle, attack_interval, attack_damage))
        .map_err(|error| error.under(pointer))
}

/// Checks that the radii which need a mesh are few enough.
pub(crate) fn radii(world: &World, radii: impl Iterator<Item = f64>, pointer: &str) -> Result<()> {
    let given: BTreeSet<_> = radii.map(f64::to_bits).collect();
    let baked: BTreeSet<_> =
        given.into_iter().filter_map(|bits| world.baked_radius(f64::from_bits(bits)).ok()).map(f64::to_bits).collect();
    let limit = world.limits().radii;
    if baked.len() > limit {
        return Err(Error::limit(pointer, format!("{} distinct radii", baked.len()), "radii", limit));
    }
    Ok(())
}

pub(crate) fn move_to(world: &World, order: &MoveToCommand) -> Result<()> {
    if [order.to.is_some(), order.goals.is_some(), order.target_agent.is_some()].iter().filter(|&&is| is).count() != 1 {
        return Err(Error::invalid("", "give exactly one of `to`, `goals` and `target_agent`"));
    }
    point(world, order.to, "/to")?;
    order.goals.as_deref().map_or(Ok(()), |goals| points(world, goals, "/goals"))?;
    let goals = order.goals.as_ref().map_or(0, Vec::len);
    levels(order.goal_levels.as_deref(), goals, "/goal_levels")?;
    heights(world, order.goal_heights.as_deref(), goals, "/goal_heights")?;
    height(world, order.to_height, "/to_height")?;
    amounts!(order; within, speed)
}

pub(crate) fn patrol(world: &World, order: &PatrolCommand) -> Result<()> {
    points(world, &order.points, "/points")?;
    levels(order.levels.as_deref(), order.points.len(), "/levels")?;
    heights(world, order.heights.as_deref(), order.points.len(), "/heights")?;
    height(world, order.height, "/height")?;
    amounts!(order; wait, speed)
}

pub(crate) fn follow(order: &FollowCommand) -> Result<()> {
    not_itself(&order.agent, Some(&order.target_agent)).and(amounts!(order; distance, speed))
}

pub(crate) fn not_itself(agent: &str, target: Option<&str>) -> Result<()> {
    if target == Some(agent) { Err(Error::invalid("/target_agent", "must be another agent")) } else { Ok(()) }
}

pub(crate) fn move_group(world: &World, order: &MoveGroupCommand) -> Result<()> {
    if order.agents.is_empty() {
        return Err(Error::invalid("/agents", "must hold at least one id"));
    }
    let (mut seen, twice) = (BTreeSet::new(), |id| Error::invalid("", format!("`{id}` is in the group twice")));
    each(&order.agents, "/agents", |id| seen.insert(id).then_some(()).ok_or_else(|| twice(id)))?;
    point(world, order.to, "/to").and(height(world, order.to_height, "/to_height"))?;
    facing(order.facing).and(amounts!(order; spacing, speed))
}

pub(crate) fn shoot(world: &World, shot: &ShootCommand) -> Result<()> {
    if shot.from.is_none() && shot.by.is_none() {
        return Err(Error::invalid("", "give `from` or `by`"));
    }
    point(world, shot.from, "/from").and(point(world, shot.to, "/to"))?;
    height(world, shot.from_height, "/from_height").and(height(world, shot.to_height, "/to_height"))?;
    amounts!(shot; damage)
}

pub(crate) fn blast(world: &World, blast: &BlastCommand) -> Result<()> {
    point(world, blast.position, "/position").and(height(world, blast.height, "/height"))?;
    amounts!(blast; range, damage, push)?;
    let is_felt = blast.damage > 0.0 || blast.push > 0.0;
    is_felt.then_some(()).ok_or_else(|| Error::invalid("/damage", "a blast needs `damage` or `push`"))
}

pub(crate) fn behaviors<'a>(world: &World, list: impl ExactSizeIterator<Item = &'a Behavior>) -> Result<()> {
    if list.len() > MOST_BEHAVIORS {
        return Err(Error::limit("/behaviors", format!("{} behaviors", list.len()), "behaviors", MOST_BEHAVIORS));
    }
    each(list, "/behaviors", |item| behavior(world, item))
}

fn behavior(world: &World, behavior: &Behavior) -> Result<()> {
    let aim = |target: Option<Point>, agent: &Option<String>| {
        if target.is_some() == agent.is_some() {
            return Err(Error::invalid("", "give exactly one of `target` and `target_agent`"));
        }
        point(world, target, "/target")
    };
    let (weight, rest) = match behavior {
        Behavior::Seek(it) => (it.weight, aim(it.target, &it.target_agent)),
        Behavior::Flee(it) => (it.weight, aim(it.target, &it.target_agent).and(amounts!(it; range))),
        Behavior::Arrive(it) => (it.weight, aim(it.target, &it.target_agent).and(amounts!(it; slowing_radius))),
        Behavior::Pursue(it) => (it.weight, Ok(())),
        Behavior::Evade(it) => (it.weight, amounts!(it; range)),
        Behavior::Wander(it) => (it.weight, amounts!(it; circle_radius, circle_distance, jitter)),
        Behavior::FollowPath(it) => {
            (it.weight, points(world, &it.points, "/points").and(amounts!(it; waypoint_radius)))
        }
        Behavior::Velocity(it) => (it.weight, vector(it.velocity, "/velocity")),
        Behavior::AvoidObstacles(it) => (it.weight, amounts!(it; look_ahead)),
        Behavior::Separation(it) => (it.weight, amounts!(it; range, angle)),
        Behavior::Alignment(it) => (it.weight, amounts!(it; range, angle)),
        Behavior::Cohesion(it) => (it.weight, amounts!(it; range, angle)),
        _ => return Err(Error::invalid("/type", "this engine does not know the behavior")),
    };
    weight.map_or(Ok(()), |weight| number(weight, "/weight")).and(rest)
}

/// Checks each item of the list at `pointer`.
pub(crate) fn each<T>(
    items: impl IntoIterator<Item = T>,
    pointer: &str,
    mut check: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let check_one = |(index, item)| {
        navgen::budget::check()?;
        check(item).map_err(|error| error.under(format_args!("{pointer}/{index}")))
    };
    items.into_iter().enumerate().try_for_each(check_one)
}

/// Checks a length, a speed, a time or the like, which cannot be below 0.
pub(crate) fn amount(value: impl Into<Option<f64>>, pointer: &str) -> Result<()> {
    match value.into() {
        Some(value) if !(0.0..=LARGEST).contains(&value) => {
            Err(Error::invalid(pointer, format!("must be from 0 to {LARGEST:e}, not {value:?}")))
        }
        _ => Ok(()),
    }
}

/// Checks a number of either sign.
pub(crate) fn number(value: f64, pointer: &str) -> Result<()> {
    if (-LARGEST..=LARGEST).contains(&value) {
        return Ok(());
    }
    Err(Error::invalid(pointer, format!("must be from -{LARGEST:e} to {LARGEST:e}, not {value:?}")))
}

fn costs(costs: &BTreeMap<String, f64>) -> Result<()> {
    match costs.iter().find(|(_, cost)| !(**cost > 0.0 && **cost <= LARGEST)) {
        Some((key, cost)) => {
            Err(Error::invalid(format!("/costs/{}", pointer_segment(key)), format!("must be above 0, not {cost:?}")))
        }
        None => Ok(()),
    }
}

pub(crate) fn name(name: &str, pointer: &str) -> Result<()> {
    if name.is_empty() || name.len() > LONGEST_NAME {
        return Err(Error::invalid(pointer, format!("must be from 1 to {LONGEST_NAME} bytes long")));
    }
    Ok(())
}

pub(crate) fn point(world: &World, point: impl Into<Option<Point>>, pointer: &str) -> Result<()> {
    point.into().map_or(Ok(()), |point| world.to_plane(point, pointer).map(drop))
}

pub(crate) fn points(world: &World, list: &[Point], pointer: &str) -> Result<()> {
    if list.is_empty() {
        return Err(Error::invalid(pointer, "must hold at least one point"));
    }
    each(list, pointer, |&item| point(world, item, ""))
}

pub(crate) fn levels(levels: Option<&[i32]>, points: usize, pointer: &str) -> Result<()> {
    match levels {
        Some(levels) if levels.len() != points => {
            Err(Error::invalid(pointer, format!("holds {} levels for {points} points", levels.len())))
        }
        _ => Ok(()),
    }
}

pub(crate) fn height(world: &World, height: impl Into<Option<f64>>, pointer: &str) -> Result<()> {
    let limit = world.limits().coordinate;
    match height.into() {
        Some(height) if !(-limit..=limit).contains(&height) => {
            Err(Error::limit(pointer, format_args!("{height:e}"), "coordinate", format_args!("{limit:e}")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn heights(world: &World, heights: Option<&[f64]>, points: usize, pointer: &str) -> Result<()> {
    match heights {
        Some(heights) if heights.len() != points => {
            Err(Error::invalid(pointer, format!("holds {} heights for {points} points", heights.len())))
        }
        _ => each(heights.unwrap_or_default(), pointer, |&item| height(world, item, "")),
    }
}

pub(crate) fn vector(vector: impl Into<Option<Point>>, pointer: &str) -> Result<()> {
    vector.into().map_or(Ok(()), |vector| number(vector.x, pointer).and(number(vector.y, pointer)))
}

pub(crate) fn facing(facing: Option<Point>) -> Result<()> {
    vector(facing, "/facing")?;
    if facing.is_some_and(|facing| facing.x.abs().max(facing.y.abs()) < 1e-100) {
        return Err(Error::invalid("/facing", "a direction cannot be [0, 0]"));
    }
    Ok(())
}
