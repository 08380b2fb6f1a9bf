//! Counts each rated game, in the transaction that ends it, and can count them all again.

mod audit;
mod books;
mod settlement;
mod sql;

pub use audit::{Audit, audit};
pub use settlement::Side;
pub use sql::read_game;
#[cfg(test)]
pub use {books::Books, settlement::RatedGame};

use self::settlement::Account;
use super::hub::{Context, Feature, News, Outcome};
use super::model::GameId;
use super::store::Result;
use super::{leagues, ratings};

pub struct Ledger;

impl Feature for Ledger {
    fn name(&self) -> &'static str {
        "ledger"
    }

    fn hear(&mut self, cx: &mut Context, news: &News) -> Outcome {
        let date = cx.date();
        match *news {
            News::ServerStarted => drop(leagues::sql::turn_to(&mut cx.store, date)?),
            News::GameEnded(id) => count(cx, id, date)?,
            _ => {}
        }
        Ok(())
    }
}

fn count(cx: &mut Context, id: GameId, date: i64) -> Result<()> {
    let Some(game) = sql::rated_game(&cx.store, id)? else { return Ok(()) };
    let season = leagues::sql::turn_to(&mut cx.store, date)?;
    let meetings = game.people().map_or(Ok(0), |people| sql::meetings(&cx.store, people, date))?;
    let entries = game.settle(meetings, |player| -> Result<_> {
        Ok(Account {
            rating: ratings::sql::load(&cx.store, Some(player), game.category)?,
            standing: leagues::sql::load(&cx.store, Some(player), season)?,
        })
    })?;
    for entry in entries {
        ratings::sql::save(&mut cx.store, entry.player, game.category, entry.after.rating)?;
        leagues::sql::save(&mut cx.store, entry.player, entry.after.standing)?;
        sql::add(&mut cx.store, id, game.category, date, &entry)?;
    }
    Ok(())
}
