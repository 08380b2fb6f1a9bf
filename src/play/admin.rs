//! What the person who runs a server can do to its data, whether or not it is running.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::hub::Event;
use super::ledger::{self, Audit};
use super::model::{Limits, PlayerId, SystemClock};
use super::orders::{self, Order};
use super::players::Invitation;
use super::server::start_hub;
use super::store::{self, DATABASE_FILE, Result as StoreResult, SideDoor, Store, StoreError};
use crate::puzzles::Collection;

const PATIENCE: Duration = Duration::from_secs(30);
const POLL: Duration = Duration::from_millis(200);

/// Why a command did nothing.
#[derive(Debug, thiserror::Error)]
pub enum AdminError {
    /// The database cannot be used.
    #[error("cannot use the data folder {}: {}", .0.display(), .1)]
    Data(PathBuf, String),
    /// The server turned it down.
    #[error("{0}")]
    Refused(String),
    /// The server did not carry it out in time.
    #[error("the server has not done it in {} s, and nothing has changed; its output may say why", PATIENCE.as_secs())]
    NoAnswer,
    /// The backup could not be made.
    #[error("cannot write {}: {}", .0.display(), .1)]
    Backup(PathBuf, io::Error),
}

/// A player, as the command line lists them.
#[derive(Clone, Debug)]
pub struct PlayerEntry {
    /// The number in the address of their profile.
    pub id: i64,
    /// The name that they chose.
    pub name: Option<String>,
    /// The one beside their ratings.
    pub public_name: Option<String>,
    /// The games that have counted.
    pub rated_games: u32,
}

/// A data folder, opened from the command line.
pub struct Admin {
    folder: PathBuf,
    door: SideDoor,
}

impl Admin {
    /// # Errors
    /// When the folder has no database of ours.
    pub fn open(folder: &Path) -> Result<Self, AdminError> {
        let door =
            SideDoor::open(folder).map_err(|error| AdminError::Data(folder.into(), error.to_string()))?;
        Ok(Self { folder: folder.into(), door })
    }

    fn data<T>(&self, result: StoreResult<T>) -> Result<T, AdminError> {
        result.map_err(|error| AdminError::Data(self.folder.clone(), error.to_string()))
    }

    /// Every player who has not been removed, the oldest first.
    ///
    /// # Errors
    /// When the database cannot be read.
    pub fn players(&self) -> Result<Vec<PlayerEntry>, AdminError> {
        let sql = "SELECT id, players.name, public_names.name,
                          (SELECT coalesce(sum(wins + draws + losses), 0) FROM ratings WHERE player = id)
                   FROM players LEFT JOIN public_names ON player = id WHERE created != 0 ORDER BY id";
        self.data(self.door.read(|database| {
            database.find_all(sql, [], |row| {
                let (id, name, public_name, rated_games) = row.try_into()?;
                Ok(PlayerEntry { id, name, public_name, rated_games })
            })
        }))
    }

    /// Renames a player, in their past games too, and gives the name that others now see.
    ///
    /// # Errors
    /// When there is no such player or name, or the change cannot be stored.
    pub fn rename(&self, player: i64, name: &str) -> Result<String, AdminError> {
        self.order(Order::Rename(PlayerId(player), name.into()))
    }

    /// Removes a player. Their rated games, and those against people, stay without their name.
    ///
    /// # Errors
    /// When there is no such player, or the change cannot be stored.
    pub fn remove(&self, player: i64) -> Result<(), AdminError> {
        self.order(Order::Remove(PlayerId(player))).map(drop)
    }

    /// Copies the games' database, and that of the imported puzzles, to a new folder that can be served.
    ///
    /// # Errors
    /// When that folder exists, or cannot be written.
    pub fn back_up(&self, to: &Path) -> Result<(), AdminError> {
        let files = [self.folder.join(DATABASE_FILE), Collection::new(&self.folder).path().into()];
        store::back_up(&files, to).map_err(|error| AdminError::Backup(to.into(), error))
    }

    /// Replays every rated game.
    ///
    /// # Errors
    /// When the database cannot be read.
    pub fn audit(&self) -> Result<Audit, AdminError> {
        self.data(self.door.read(ledger::audit))
    }

    fn order(&self, order: Order) -> Result<String, AdminError> {
        let id = self.data(self.door.read(|_| Ok(())).and_then(|()| orders::give(&self.door, order)))?;
        let waited = self.wait_for(id);
        let answer = self.data(orders::close(&self.door, id))?;
        if answer.is_none() {
            self.data(waited)?;
        }
        answer.ok_or(AdminError::NoAnswer)?.map_err(AdminError::Refused)
    }

    fn wait_for(&self, order: i64) -> StoreResult<()> {
        let began = Instant::now();
        while orders::answer_to(&self.door, order)?.is_none() && began.elapsed() < PATIENCE {
            match Store::open(&self.folder) {
                Ok(store) => stand_in_for_server(store, &self.folder).map_err(StoreError::Io)?,
                Err(StoreError::InUse) => {}
                Err(error) => return Err(error),
            }
            thread::sleep(POLL);
        }
        Ok(())
    }
}

/// Runs a hub with no sockets for as long as one order takes.
fn stand_in_for_server(store: Store, folder: &Path) -> io::Result<()> {
    let (nowhere, clock) = (Invitation { url: None, port: 0 }, Arc::new(SystemClock::start()));
    let (mut hub, inbox) = start_hub(store, folder, Limits::default(), nowhere, clock)?;
    inbox.send(Event::Chore(orders::carry_out_next));
    inbox.send(Event::Stop);
    hub.run();
    Ok(())
}
