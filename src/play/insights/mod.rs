//! What a player's latest games add up to. It is all read off the hub's thread.

pub mod messages;
mod sql;

pub use sql::latest as latest_games;

use self::messages::{Insights, Message, Request};
use super::games;
use super::history::{read_pgn, summary_of};
use super::hub::{Asker, Context, Outcome, Reply, to_json};
use super::model::PlayerId;
use super::store::{self, Database, StoreError};
use crate::review::{PlayerGame, PlayerSummary};

pub fn serve(cx: &mut Context, asker: Asker, Request::Insights: Request) -> Outcome<Reply> {
    cx.close_screen(asker.client);
    let lookup =
        move |database: &Database| Ok(to_json(&Message::Insights(read(database, asker.player)?.into())));
    Ok(Reply::Lookup(Box::new(lookup)))
}

fn read(database: &Database, player: Option<PlayerId>) -> store::Result<Insights> {
    let (mut counted, mut summaries, mut pending) = (Vec::new(), Vec::new(), Vec::new());
    for id in sql::latest(database, player)? {
        let record = match games::load(database, id) {
            Ok(Some(record)) => record,
            Ok(None) | Err(StoreError::Damaged(_)) => continue,
            Err(error) => return Err(error),
        };
        if let Some((color, review)) = record.color_of(player).zip(record.review()) {
            counted.push(PlayerGame::new(id as u64, color, &read_pgn(database, id, &record)?, &review));
            summaries.extend(summary_of(database, player, id)?);
        } else {
            pending.push(id);
        }
    }
    let summary = PlayerSummary::of(&counted);
    Ok(Insights { practice: summary.practice(), summary, games: summaries, pending })
}
