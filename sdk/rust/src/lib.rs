//! An async client for navd, the pathfinding and navigation-mesh service. It runs on Tokio.
//!
//! ```no_run
//! use navd_client::Client;
//! use navd_client::api::{ImportOptions, PathQuery};
//!
//! # async fn run() -> Result<(), Box<dyn std::error::Error>> {
//! let client = Client::new("http://127.0.0.1:7878")?;
//! let map = client.upload(Some("village"), std::fs::read("village.tmx")?, &ImportOptions::default()).await?;
//! let path = map.path(&PathQuery::new([10.0, 25.0], [60.0, 25.0])).await?;
//! println!("{:?}", path.points);
//! # Ok(())
//! # }
//! ```

mod client;
mod error;
mod lenient;
mod map;
mod packed;
mod retry;
mod session;
mod stream;
mod transport;
mod world;

pub use client::{Client, Options};
pub use error::{Error, ErrorKind, Result};
pub use map::Map;
/// The types of requests and replies.
pub use navd_api as api;
pub use packed::unpack;
pub use session::Session;
pub use stream::Frames;
pub use world::World;
