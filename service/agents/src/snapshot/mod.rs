//! Saves, hashes and restores a simulation.
//!
//! Saving and restoring go through the types of [`v1`], so the engine's own may be renamed and rearranged freely. To keep a
//! new field of the engine's, add it there, to both conversions in [`body`], [`motor`], [`mind`], [`order`] or [`brain`],
//! and to [`hash`].

mod body;
mod brain;
mod hash;
mod history;
mod list;
mod mind;
mod motor;
mod order;
mod restore;
mod save;
mod v1;
