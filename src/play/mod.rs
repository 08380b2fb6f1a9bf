//! Chess in the browser: `tabiya play`.
//!
//! Three kinds of thread share the work. `http` serves the page and carries messages. The one `hub` thread
//! owns every game and the `store`, so it needs no locks. The `pool` searches.

mod aids;
mod ending;
mod export;
mod http;
mod hub;
mod limits;
mod player;
mod pool;
mod protocol;
mod record;
mod room;
mod server;
mod store;
mod system;
mod terms;

pub use http::PublicUrl;
pub use limits::{Limits, Rate};
pub use server::{Config, Server, StartError, Stopper};
