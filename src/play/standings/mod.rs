//! What the arena shows: profiles, leaderboards, and what a game has at stake.

mod boards;
pub mod messages;
mod profile;
mod stakes;

use self::messages::{Message, Request};
use super::games::no_such_game;
use super::hub::{Asker, Context, Outcome, Reply, to_json};
use super::leagues;
use super::model::{Code, PlayerId};
use super::players::public_name;
use super::store::{self, Database};

pub fn serve(cx: &mut Context, asker: Asker, request: Request) -> Outcome<Reply> {
    let (date, you) = (cx.date(), asker.player);
    let running = leagues::sql::turn_to(&mut cx.store, date)?;
    Ok(match request {
        Request::Profile { player } => {
            let player = player.map(PlayerId).or(you);
            if player != you && public_name(&cx.store, player)?.is_none() {
                return Err(Code::NotFound.because("There is no such player in the arena.").into());
            }
            cx.close_screen(asker.client);
            look_up(move |database| profile::read(database, player, you, running).map(Message::Profile))
        }
        Request::Leaderboard { category: Some(category), .. } => {
            look_up(move |database| boards::of_rating(database, category, you).map(Message::Leaderboard))
        }
        Request::Leaderboard { category: None, season } => {
            let season = season.unwrap_or(running);
            if season != running && !leagues::sql::past_seasons(&cx.store)?.contains(&season) {
                return Err(Code::NotFound.because("No rated game was played in that season.").into());
            }
            look_up(move |database| boards::of_season(database, season, you).map(Message::Leaderboard))
        }
        Request::Stakes { game } => {
            let stakes = stakes::read(&cx.store, game, you)?.ok_or_else(no_such_game)?;
            cx.outbox.send(asker.client, &Message::Stakes(stakes));
            Reply::Done
        }
    })
}

fn look_up(read: impl FnOnce(&Database) -> store::Result<Message> + Send + 'static) -> Reply {
    Reply::Lookup(Box::new(|database| Ok(to_json(&read(database)?))))
}
