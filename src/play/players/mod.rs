//! Players: their names, and the recovery codes that bring one to another browser. There is no sign-up.

pub mod messages;
mod name;
mod namesakes;
mod recovery;
mod sql;

pub use name::Name;
pub use namesakes::{REMOVED_NAME, go_public, public_name};

use self::messages::{Message, Request, Welcome};
use self::recovery::RecoveryCode;
use super::hub::{Asker, ClientId, Context, News, Outcome, Reply};
use super::model::{Code, Limits, Meter, Person, PlayerId, Refusal, require};
use super::store::{self, Database};

/// Rises only when a message changes in a way that an older client cannot read.
const PROTOCOL: u32 = 1;

/// Where a friend can find the server.
pub struct Invitation {
    /// `None` when only this machine can.
    pub url: Option<String>,
    pub port: u16,
}

pub struct Players {
    invitation: Invitation,
    guesses: Meter,
}

impl Players {
    pub fn new(limits: &Limits, invitation: Invitation) -> Self {
        Self { invitation, guesses: Meter::new(limits.guesses) }
    }

    pub fn serve(&mut self, cx: &mut Context, asker: Asker, request: Request) -> Outcome<Reply> {
        match request {
            Request::SetName { name } => set_name(cx, asker, Name::clean(&name)?)?,
            Request::NewRecoveryCode => make_recovery_code(cx, asker)?,
            Request::Recover { code, confirm } => self.recover(cx, asker, &code, confirm == Some(true))?,
        }
        Ok(Reply::Done)
    }

    pub fn welcome(&self, cx: &mut Context, client: ClientId, player: Option<PlayerId>) -> Outcome {
        let profile = sql::profile(&cx.store, player)?;
        let welcome = Welcome {
            protocol: PROTOCOL,
            name: profile.name,
            has_recovery_code: profile.has_recovery_code,
            invite_url: self.invitation.url.clone(),
            port: self.invitation.port,
            now_ms: cx.now.millis(),
        };
        cx.outbox.send(client, &Message::Welcome(welcome));
        Ok(())
    }

    fn recover(&mut self, cx: &mut Context, asker: Asker, code: &str, is_confirmed: bool) -> Outcome {
        let guesses = self.guesses.of(asker.address, cx.now);
        // A right guess is refused too, or the limit would stop nothing.
        if guesses.is_empty(cx.now) {
            return Err(Refusal::too_many_guesses().into());
        }
        let Some(player) = sql::holder_of(&cx.store, &RecoveryCode::read(code))? else {
            guesses.take(cx.now);
            return Err(Code::NotFound.because("No player has that recovery code.").into());
        };
        if let Some(present) = asker.player.filter(|&present| present != player && !is_confirmed) {
            require(
                !sql::has_games(&cx.store, present)?,
                "This browser has games of its own, which would be left behind. \
                 To come back to them, make a recovery code for them first.",
            )?;
            require(
                !sql::has_lessons(&cx.store, present)?,
                "This browser has progress in the lessons, which would be left behind. \
                 To come back to it, make a recovery code for it first.",
            )?;
            require(
                !sql::has_puzzles(&cx.store, present)?,
                "This browser has results in puzzles, which would be left behind. \
                 To come back to them, make a recovery code for them first.",
            )?;
        }
        count_newcomer(cx, asker)?;
        sql::give_browser(&mut cx.store, asker.browser, player)?;
        let tabs = cx.connections.iter().filter(|(_, connection)| connection.browser == asker.browser);
        for client in tabs.map(|(client, _)| client).collect::<Vec<_>>() {
            cx.unsubscribe(client, |_| true);
            self.welcome(cx, client, Some(player))?;
        }
        Ok(())
    }
}

fn set_name(cx: &mut Context, asker: Asker, name: Name) -> Outcome {
    count_newcomer(cx, asker)?;
    let Person { name, .. } = enrol_as(cx, asker, name)?;
    cx.outbox.send(asker.client, &Message::Player { name });
    Ok(())
}

fn make_recovery_code(cx: &mut Context, asker: Asker) -> Outcome {
    count_newcomer(cx, asker)?;
    let (player, code) = (enrol(cx, asker)?, RecoveryCode::random());
    sql::set_recovery_code(&mut cx.store, player, &code)?;
    cx.outbox.send(asker.client, &Message::RecoveryCode { code: code.to_string() });
    Ok(())
}

/// Counts a request that will make a player against its address.
pub fn count_newcomer(cx: &mut Context, asker: Asker) -> Result<(), Refusal> {
    if asker.player.is_none() { cx.count_creation(asker) } else { Ok(()) }
}

/// The asker's player, who is made now if need be. Someone who only looks at the page leaves no row.
pub fn enrol(cx: &mut Context, asker: Asker) -> store::Result<PlayerId> {
    if let Some(player) = asker.player {
        return Ok(player);
    }
    let date = cx.date();
    let player = sql::add_player(&mut cx.store, date)?;
    sql::give_browser(&mut cx.store, asker.browser, player)?;
    Ok(player)
}

/// Enrols the asker under a name, which replaces the one that they had.
pub fn enrol_as(cx: &mut Context, asker: Asker, name: Name) -> store::Result<Person> {
    let id = enrol(cx, asker)?;
    rename(cx, id, name)
}

fn rename(cx: &mut Context, id: PlayerId, name: Name) -> store::Result<Person> {
    if name_of(&cx.store, Some(id))?.as_ref() != Some(&name) {
        sql::set_name(&mut cx.store, id, &name.0)?;
        namesakes::follow_name(cx, id, &name.0)?;
        cx.tell(id, &Message::Player { name: name.0.clone() })?;
        cx.publish(News::Renamed(id));
    }
    Ok(Person { id, name: name.0 })
}

/// The name in a request or, if it has none, the one that the asker has.
pub fn given_or_known(cx: &Context, asker: Asker, name: Option<String>) -> Outcome<Name> {
    match (name, name_of(&cx.store, asker.player)?) {
        (None, Some(known)) => Ok(known),
        (given, _) => Ok(Name::clean(&given.unwrap_or_default())?),
    }
}

/// Renames a player for whoever runs the server, and gives the name that others now see.
pub fn relabel(cx: &mut Context, id: PlayerId, name: Name) -> store::Result<String> {
    let person = rename(cx, id, name)?;
    let name = public_name(&cx.store, Some(id))?.unwrap_or(person.name);
    cx.publish(News::Relabelled(Person { id, name: name.clone() }));
    Ok(name)
}

/// Forgets a player. Their pages are hung up on, and come back as those of a newcomer.
pub fn remove(cx: &mut Context, id: PlayerId) -> store::Result<()> {
    let browsers = cx.store.browsers_of(id)?;
    let pages = cx.connections.iter().filter(|(_, connection)| browsers.contains(&connection.browser));
    for client in pages.map(|(client, _)| client).collect::<Vec<_>>() {
        cx.unsubscribe(client, |_| true);
        cx.outbox.hang_up(client);
    }
    cx.publish(News::Relabelled(Person { id, name: REMOVED_NAME.into() }));
    cx.publish(News::Removed(id));
    sql::erase(&mut cx.store, id)
}

pub fn name_of(database: &Database, player: Option<PlayerId>) -> store::Result<Option<Name>> {
    Ok(sql::profile(database, player)?.name.map(Name))
}
