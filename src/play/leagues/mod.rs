//! Seasons, and the League Points and tiers of each.

mod points;
mod season;
pub mod sql;

pub use points::{BADGE_GAMES, Cut, MEETING_SECONDS, Standing, Tier, par};
pub use season::Season;
