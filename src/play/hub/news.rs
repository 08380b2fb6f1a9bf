//! How features learn of what they did not do themselves.

use super::connections::Topic;
use super::outbox::ClientId;
use crate::play::model::{GameId, Moment, Person, PlayerId};

/// Every feature hears each of these, before the commit. So what it writes in reply is saved together with
/// the cause, or not at all.
pub enum News {
    ServerStarted,
    ServerStopping,
    /// A connection has subscribed to its player, and should be told how things stand.
    Subscribed {
        client: ClientId,
        player: Option<PlayerId>,
    },
    /// A connection has closed, or gone elsewhere.
    Left {
        client: ClientId,
        topic: Topic,
    },
    /// A connection has said nothing since a moment; with `None`, it is heard again.
    Silence {
        client: ClientId,
        since: Option<Moment>,
    },
    Renamed(PlayerId),
    /// Whoever runs the server has put this name in place of a player's, in their past games too.
    Relabelled(Person),
    /// Whoever runs the server has removed a player. The id stays valid, and belongs to no browser.
    Removed(PlayerId),
    /// This player has begun a game against another, or a rated one.
    Paired(PlayerId),
    GameEnded(GameId),
    Rematch {
        of: GameId,
        game: GameId,
    },
}
