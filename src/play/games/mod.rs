//! Games, against the computer and between people.
//!
//! | Step | Files |
//! | --- | --- |
//! | What is kept of a game | `record`, `sql`, `judgements` |
//! | What may happen to it, and when | `rules` |
//! | Who is looking, and what they see | `audience`, `view`, `frames`, `aids`, `messages` |
//! | One game in memory, and what follows each change | `live`, `thinking`, `pause`, `trouble` |
//! | All the games in memory, and what is asked of them | `registry`, `requests`, `starting` |

mod aids;
mod audience;
mod frames;
mod judgements;
mod live;
pub mod messages;
mod pause;
mod record;
mod registry;
mod requests;
mod rules;
mod sql;
mod starting;
mod thinking;
mod trouble;
mod view;

pub use frames::JudgementView;
pub use record::{GameRecord, Note};
pub use registry::{Games, no_such_game};
pub use requests::{act, serve};
pub use rules::MAX_LAG;
pub use sql::{add, load};
pub use starting::{require_few_games_of, require_no_opponent, start};
