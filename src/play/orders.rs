//! What the command line asks of a server: the table `orders`.
//!
//! Only the hub may change a player, since it holds their games in memory. So an order is left in the database,
//! and is answered in the transaction that carries it out. Whoever may write that file may give one.

use std::time::Duration;

use super::hub::{Context, Event, Failure, Inbox, Outcome};
use super::model::{Code, PlayerId};
use super::players::{self, Name};
use super::store::{Reader, Result, SideDoor};

const POLL: Duration = Duration::from_millis(500);

pub enum Order {
    Rename(PlayerId, String),
    Remove(PlayerId),
}

/// The name that others now see, or why nothing was done.
pub type Answer = std::result::Result<String, String>;

/// Leaves an order, and gives its id.
pub fn give(door: &SideDoor, order: Order) -> Result<i64> {
    let (player, name) = match order {
        Order::Rename(player, name) => (player, Some(name)),
        Order::Remove(player) => (player, None),
    };
    door.write("INSERT INTO orders (player, name) VALUES (?1, ?2)", (player, name))
}

pub fn answer_to(door: &SideDoor, id: i64) -> Result<Option<Answer>> {
    let sql = "SELECT answer, failed FROM orders WHERE id = ?1 AND answer NOT NULL";
    door.read(|database| {
        database.find(sql, [id], |row| Ok(if row.get(1)? { Err(row.get(0)?) } else { Ok(row.get(0)?) }))
    })
}

/// Takes an order back, or if it is too late for that, gives its answer.
pub fn close(door: &SideDoor, id: i64) -> Result<Option<Answer>> {
    door.write("DELETE FROM orders WHERE id = ?1 AND answer IS NULL", [id])?;
    let answer = answer_to(door, id)?;
    door.write("DELETE FROM orders WHERE id = ?1", [id])?;
    Ok(answer)
}

/// Wakes the hub whenever an order waits.
pub async fn watch(reader: Reader, inbox: Inbox) {
    loop {
        tokio::time::sleep(POLL).await;
        let waiting = reader.read(|it| it.count("SELECT count(*) FROM orders WHERE answer IS NULL", []));
        if waiting.await.is_ok_and(|count| count > 0) {
            inbox.send(Event::Chore(carry_out_next));
        }
    }
}

pub fn carry_out_next(cx: &mut Context) -> Outcome {
    // Writing first takes the lock, so the order cannot be taken back between reading it and carrying it out.
    cx.store.write("UPDATE orders SET failed = FALSE WHERE answer IS NULL", [])?;
    let sql = "SELECT id, player, name FROM orders WHERE answer IS NULL ORDER BY id";
    let next = cx.store.find(sql, [], |row| Ok((row.get::<_, i64>(0)?, row.get(1)?, row.get(2)?)))?;
    let Some((id, player, name)) = next else { return Ok(()) };
    let (answer, failed) = match carry_out(cx, player, name) {
        Ok(name) => (name, false),
        Err(Failure::Refused(refusal)) => (refusal.message, true),
        Err(failure) => return Err(failure),
    };
    Ok(cx.store.write("UPDATE orders SET answer = ?2, failed = ?3 WHERE id = ?1", (id, answer, failed))?)
}

fn carry_out(cx: &mut Context, player: PlayerId, name: Option<String>) -> Outcome<String> {
    if cx.store.count("SELECT count(*) FROM players WHERE id = ?1 AND created != 0", [player])? == 0 {
        return Err(Code::NotFound.because("That player has been removed.").into());
    }
    match name {
        Some(name) => Ok(players::relabel(cx, player, Name::clean(&name)?)?),
        None => Ok(players::remove(cx, player).map(|()| players::REMOVED_NAME.into())?),
    }
}
