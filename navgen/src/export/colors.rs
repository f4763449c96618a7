//! The colours of pictures and models.

use std::hash::BuildHasher;

use glam::DVec3;

pub const VOID: &str = "#232b38";
pub const FLOOR: &str = "#f6f3ea";
/// Floor that the graph does not cover: too near a wall, or between cells.
pub const MARGIN: &str = "#cfcdc4";
pub const WALL: &str = "#3e4a5e";
pub const SEE_THROUGH: &str = "#8d99ab";
pub const DOOR: &str = "#e0902b";
pub const GRAPH: &str = "#4a86b8";
pub const LINK: &str = "#8b5cd6";
pub const WAYPOINT: &str = "#14946c";
pub const PATH: &str = "#e2364b";
pub const TRAILS: [&str; 6] = ["#1f6fd0", "#e2364b", "#14946c", "#d9820f", "#8b5cd6", "#c23a9b"];

/// The colour of a kind of terrain. One type has the same colour in every picture.
pub fn terrain(area_type: Option<&str>) -> &'static str {
    const OTHERS: [&str; 5] = ["#f0c9d4", "#d5cdf0", "#bfe5dc", "#f5dca4", "#d6e5ae"];
    match area_type {
        None => FLOOR,
        Some("road" | "path") => "#ebdcb2",
        Some("mud") => "#c9a888",
        Some("water") => "#a6d0ec",
        Some("swamp") => "#b4c496",
        Some("grass" | "forest") => "#c4e0ac",
        Some("sand") => "#f3e3a8",
        Some("ice" | "snow") => "#dcf0f7",
        Some("lava" | "fire") => "#f5a484",
        Some(other) => OTHERS[rustc_hash::FxBuildHasher.hash_one(other) as usize % OTHERS.len()],
    }
}

/// The colour of floor at a share of a level's height, from teal through sand to white. `light` runs from -1 to 1.
pub fn altitude(share: f64, light: f64) -> String {
    const STOPS: [[f64; 3]; 4] = [[74., 128., 148.], [126., 182., 160.], [230., 208., 140.], [250., 238., 226.]];
    let place = share.clamp(0.0, 1.0) * (STOPS.len() - 1) as f64;
    let below = (place as usize).min(STOPS.len() - 2);
    let color = DVec3::from(STOPS[below]).lerp(STOPS[below + 1].into(), place - below as f64) * (1.0 + 0.35 * light);
    let [red, green, blue] = color.to_array().map(|channel| channel as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
