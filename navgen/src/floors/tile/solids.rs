//! Finds floor that is inside a solid.
//!
//! A closed shell says exactly what is inside it. A solid that is open below, has cracks, or is spread over several
//! meshes does not, so the faces about a floor also give a [`Vote`], which is counted once the whole island is known.

use std::ops::AddAssign;

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use crate::floors::part::{Form, Role, Shell};
use crate::floors::rules::{Rules, SKIN};
use crate::floors::scene::{Face, Scene};

/// Whether a lattice point of a `floor` is inside a closed shell.
pub(super) fn encloses(scene: &Scene, point: DVec3, floor: &Face, rules: &Rules) -> bool {
    let mut windings = SmallVec::<[(&Shell, i32); 8]>::new();
    scene.over(point.truncate(), [point.z + rules.step, f64::INFINITY], |face, _| {
        let blocks = face.part.role == Role::Obstacle
            || (face.part.role, floor.part.role != Role::Navmesh) == (Role::Level, true);
        if blocks && matches!(face.shell.form, Form::Solid | Form::Hollow) {
            match windings.iter_mut().find(|known| std::ptr::eq(known.0, face.shell)) {
                Some(known) => known.1 += face.normal.z.signum() as i32,
                None => windings.push((face.shell, face.normal.z.signum() as i32)),
            }
        }
    });
    // A room holds its floors. What a floor passes through is a solid that is wound inside out.
    let is_room =
        |&&(shell, winding): &&(&Shell, i32)| winding < 0 && shell.bounds.at_any_height().holds(&floor.shell.bounds);
    let has_room = |solid: &Shell| windings.iter().filter(is_room).any(|room| solid.bounds.holds(&room.0.bounds));
    windings.iter().any(|it| it.1 != 0 && !is_room(&it) && !has_room(it.0))
}

/// What the faces about some floor say. Lengths are of its border.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Vote {
    /// Whether some of it has no roof that is seen from behind.
    is_open: bool,
    /// Along walls that are seen from behind, from the front, and in all.
    behind: f64,
    before: f64,
    all: f64,
}

impl Vote {
    pub fn is_inside(&self) -> bool {
        !self.is_open && self.behind > self.before && 4.0 * self.behind > self.all
    }

    /// Looks up from a lattice point of the floor. False where that settles it.
    pub(super) fn look_up(&mut self, scene: &Scene, point: DVec3, floor: &Face, rules: &Rules) -> bool {
        let mut hits = SmallVec::<[(f64, i32); 8]>::new();
        scene.over(point.truncate(), [point.z + rules.step, f64::INFINITY], |face, height| {
            if matches!(face.part.role, Role::Level | Role::Obstacle) {
                // Of two faces in one place, the one that is seen from the front comes first.
                hits.push((height + rules.noise * face.normal.z.signum(), face.normal.z.signum() as i32));
            }
        });
        hits.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut winding = 0;
        let leaves_solid = hits.iter().any(|hit| {
            winding += hit.1;
            winding > 0
        });
        self.is_open |= !leaves_solid || floor.part.role == Role::Navmesh;
        !self.is_open
    }

    /// Looks across a side of the floor, from the height of its middle.
    pub(super) fn look_out(&mut self, scene: &Scene, [a, b]: [DVec2; 2], height: f64, rules: &Rules) {
        let (direction, length) = (b - a).normalize_and_length();
        let (middle, out) = (a.lerp(b, 0.4711), -direction.perp());
        let (mut is_behind, mut is_before) = (false, false);
        let ends = [middle, middle + out * 3.0 * SKIN];
        scene.across(ends, [height + rules.step - rules.noise, height + rules.height + rules.noise], |face| {
            let facing = face.normal.normalize().truncate().dot(out);
            is_behind |= facing > 0.5 && !face.shell.form.is_two_sided();
            is_before |= facing < -0.5;
        });
        self.all += length;
        self.behind += f64::from(is_behind && !is_before) * length;
        self.before += f64::from(is_before && !is_behind) * length;
    }
}

impl AddAssign for Vote {
    fn add_assign(&mut self, other: Self) {
        self.is_open |= other.is_open;
        (self.behind, self.before) = (self.behind + other.behind, self.before + other.before);
        self.all += other.all;
    }
}
