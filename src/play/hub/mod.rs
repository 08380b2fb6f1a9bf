//! The one thread on which every feature lives, and what it lends them.

mod connections;
mod context;
mod errand;
mod event_loop;
mod feature;
mod inbox;
mod messages;
mod news;
mod outbox;
mod timers;

pub use connections::{Connection, Topic};
pub use context::{Asker, Context};
pub use errand::Errand;
pub use event_loop::Hub;
pub use feature::{Failure, Feature, Features, Outcome};
pub use inbox::{Event, Inbox};
#[cfg(test)]
pub use messages::Request;
pub use messages::{Message, RawRequest, RequestId, to_json};
pub use news::News;
pub use outbox::{ClientId, Lookup, Outgoing, Reply};
