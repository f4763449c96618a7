//! Keeping the process within `--memory`.

mod account;
mod budget;
mod heap;
mod ledger;

pub use account::{Account, Rank};
pub use budget::Budget;
pub use heap::{CountingAllocator, allocated};
pub use ledger::{Charge, Ledger};
