//! What lets several nodes share one database: leases, and passing requests to a session's owner.

mod lease;
mod relay;

pub use lease::{Lease, Term};
pub use relay::{FORWARDED, Relay};
