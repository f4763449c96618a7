//! The versions that say what a stored session means.

/// The version of the rules. The same map, seed and commands give the same hash only under the same version.
pub const ENGINE_VERSION: u32 = 5;

/// The version of the snapshot format. Every earlier one can be restored.
pub const SNAPSHOT_VERSION: u32 = 1;
