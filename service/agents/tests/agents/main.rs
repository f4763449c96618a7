//! Drives simulations with the JSON that a client would send.

mod session;
mod zombie;
