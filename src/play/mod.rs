//! Chess in the browser: `tabiya play`. docs/architecture.md shows how it works, and how to add a feature.
//!
//! A module imports only from those that are declared above it.

// What the features share.
mod system;

mod model;

mod store;

mod jobs;

mod hub;

mod http;

// The features.
mod players;

mod positions;

mod pip;

mod games;

mod imports;

mod history;

mod rooms;

mod pgn;

mod analysis;

mod insights;

mod puzzles;

mod ratings;

mod leagues;

mod ledger;

mod standings;

mod matchmaking;

mod lessons;

mod orders;

// What puts them together.
#[cfg(test)]
mod typescript;

mod features;

mod server;

mod admin;

#[cfg(test)]
mod tests;

pub use admin::{Admin, AdminError, PlayerEntry};
pub use http::PublicUrl;
pub use ledger::Audit;
pub use model::{Limits, Rate};
pub use server::{Config, Server, StartError, Stopper};
