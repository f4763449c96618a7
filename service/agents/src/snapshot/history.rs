//! The last second's positions, to and from their saved form.

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use glam::Vec2;

use super::v1;
use crate::agent::Label;
use crate::history::{History, Moment, Pose};

/// Those who have left since are left out.
pub(super) fn save_history(history: &History, labels: &[Label]) -> Vec<v1::Moment> {
    let words = |Pose { offset, level }| [offset.x.to_le_bytes(), offset.y.to_le_bytes(), level.to_le_bytes()];
    let save = |moment: &Arc<Moment>| {
        let rows: Vec<_> = moment.poses_of(labels).map(words).collect();
        let poses = BASE64_STANDARD.encode(rows.as_flattened().as_flattened());
        v1::Moment { tick: moment.tick, origin: moment.origin, poses }
    };
    history.0.iter().map(save).collect()
}

/// None if it does not fit the roster, or a session at tick `now`.
pub(super) fn load_history(saved: Vec<v1::Moment>, labels: &[Label], now: u64) -> Option<History> {
    let mut serials: Arc<[u64]> = Arc::default();
    let is_in_order = saved.is_sorted_by(|a, b| a.tick < b.tick) && saved.last().is_none_or(|last| last.tick <= now);
    let load = |v1::Moment { tick, origin, poses }| {
        let bytes = BASE64_STANDARD.decode(poses).ok().filter(|bytes| bytes.len() % 12 == 0)?;
        let pose = |&[x, y, level]: &[[u8; 4]; 3]| Pose {
            offset: Vec2::new(f32::from_le_bytes(x), f32::from_le_bytes(y)),
            level: i32::from_le_bytes(level),
        };
        let poses: Box<[Pose]> = bytes.as_chunks().0.as_chunks().0.iter().map(pose).collect();
        if serials.len() != poses.len() {
            serials = labels.get(..poses.len())?.iter().map(|label| label.serial).collect();
        }
        let is_finite = poses.iter().all(|pose| pose.offset.is_finite());
        is_finite.then(|| Arc::new(Moment { tick, origin, serials: serials.clone(), poses }))
    };
    saved.into_iter().map(load).collect::<Option<_>>().filter(|_| is_in_order).map(History)
}
