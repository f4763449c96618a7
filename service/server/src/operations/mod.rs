//! What the routes and the command line both do: ask a question, step a simulation, make a frame, and turn an error
//! into a problem. Nothing here knows of HTTP, storage or queues.

mod fault;
mod frame;
mod listing;
mod question;
mod step;

pub use fault::{Code, Fault, Result};
pub use frame::View;
pub use listing::Listing;
pub use question::{Effort, Profile, Question};
pub use step::{Stepper, check_step, ticks_of};
