//! The life of a table: it is loaded, sat at, saved and shown after each change, and put away.

use std::time::Instant;

use super::clients::Place;
use super::dispatch::Asker;
use super::playing::require;
use super::table::{Table, Viewer};
use super::{ClientId, Hub, Outcome};
use crate::chess::Color;
use crate::play::protocol::{Code, GameView, Message, Refusal};
use crate::play::record::GameId;
use crate::play::store::StoreError;
use crate::play::system::warn;

/// The same answer whether a game is missing or someone else's.
pub fn no_such_game() -> Refusal {
    Code::NotFound.because("This browser has no seat in that game.")
}

impl Hub {
    pub(super) fn open_game(&mut self, asker: Asker, id: GameId) -> Outcome {
        let color = match self.tables.get(&id) {
            Some(table) => table.record.color_of(asker.identity).ok_or_else(no_such_game)?,
            None => {
                let record = self.store.load_game(id)?.ok_or_else(no_such_game)?;
                let color = record.color_of(asker.identity).ok_or_else(no_such_game)?;
                self.require_free_table()?;
                self.tables.insert(id, Table::new(record));
                color
            }
        };
        if let Some(table) = self.tables.get_mut(&id) {
            table.viewers.retain(|viewer| viewer.client != asker.client);
            table.viewers.push(Viewer { client: asker.client, color, frames: 0, reviewing: None });
        }
        self.go_to(asker.client, Place::Game(id))?;
        Ok(self.settle(id)?)
    }

    pub(super) fn require_free_table(&self) -> Result<(), Refusal> {
        if self.tables.len() < self.limits.live_games {
            Ok(())
        } else {
            Err(Code::Full.because("The server has as many games as it can hold. Try again later."))
        }
    }

    pub(super) fn leave_table(&mut self, client: ClientId, id: GameId) -> Outcome {
        let Some(table) = self.tables.get_mut(&id) else { return Ok(()) };
        table.viewers.retain(|viewer| viewer.client != client);
        // A rematch must not start the clock of someone who has gone.
        if !table.record.is_running() && table.record.offer.is_some_and(|color| !table.is_present(color)) {
            table.record.offer = None;
        }
        Ok(self.settle(id)?)
    }

    /// The game that the asker has open, and their colour in it.
    pub(super) fn seat_of(&mut self, asker: Asker) -> Result<(GameId, &mut Table, Color), Refusal> {
        let &Place::Game(id) = self.place_of(asker) else {
            return Err(Code::NotAllowed.because("No game is open."));
        };
        let table = self.tables.get_mut(&id).ok_or_else(no_such_game)?;
        let color = table.record.color_of(asker.identity).ok_or_else(no_such_game)?;
        Ok((id, table, color))
    }

    pub(super) fn act(
        &mut self,
        asker: Asker,
        action: impl FnOnce(&mut Table, Color, Instant) -> Result<(), Refusal>,
    ) -> Outcome {
        let now = self.now;
        let (id, table, color) = self.seat_of(asker)?;
        action(table, color, now)?;
        Ok(self.settle(id)?)
    }

    pub(super) fn review(&mut self, asker: Asker, ply: usize) -> Outcome {
        self.act(asker, |table, _, _| {
            require(!table.record.is_running(), "A game can be reviewed once it is over.")?;
            for viewer in table.viewers.iter_mut().filter(|viewer| viewer.client == asker.client) {
                viewer.reviewing = Some(ply.min(table.record.plies()));
            }
            Ok(())
        })
    }

    /// Follows up any change to a table.
    pub(super) fn settle(&mut self, id: GameId) -> Result<(), StoreError> {
        let Some(table) = self.tables.get_mut(&id) else { return Ok(()) };
        table.start_or_stop_clock(self.now);
        self.save(id)?;
        self.show(id);
        self.plan(id);
        Ok(())
    }

    fn save(&mut self, id: GameId) -> Result<(), StoreError> {
        self.touched.push(id);
        if let Some(table) = self.tables.get_mut(&id).filter(|table| table.unsaved) {
            self.store.save_game(id, &table.record, table.stored)?;
            (table.stored, table.unsaved) = (table.record.plies(), false);
        }
        Ok(())
    }

    fn show(&mut self, id: GameId) {
        let Some(table) = self.tables.get_mut(&id) else { return };
        for viewer in &table.viewers {
            let view = GameView::new(id, &table.record, &table.onlooker(viewer, self.now));
            self.clients.send(viewer.client, &Message::Game(view.into()));
        }
        for viewer in &mut table.viewers {
            viewer.frames = table.record.plies() + 1;
        }
    }

    /// Starts the searches that a table needs and sets its alarm, or puts it away.
    pub(super) fn plan(&mut self, id: GameId) {
        let Some(table) = self.tables.get_mut(&id) else { return };
        if let Some(time) = table.alarm.take() {
            self.alarms.remove(&(time, id));
        }
        if table.is_idle() {
            self.tables.remove(&id);
            return;
        }
        let next_thought = table.think(id, &self.pool, self.now);
        table.alarm = table.flag_falls_at().into_iter().chain(next_thought).min();
        self.alarms.extend(table.alarm.map(|time| (time, id)));
    }

    pub(super) fn ring_alarms(&mut self) -> Result<(), StoreError> {
        while let Some(&(time, id)) = self.alarms.first().filter(|(time, _)| *time <= self.now) {
            self.alarms.remove(&(time, id));
            let Some(table) = self.tables.get_mut(&id) else { continue };
            table.check_flag(self.now);
            if table.unsaved {
                self.settle(id)?;
            } else {
                self.plan(id);
            }
        }
        Ok(())
    }

    /// Sets a table up as the store has it. Its viewers stay, and are shown the game afresh.
    pub(super) fn reload(&mut self, id: GameId) {
        let old = self.tables.remove(&id);
        let loaded = self.store.load_game(id).inspect_err(|error| warn(error));
        let Ok(Some(record)) = loaded else { return };
        let mut table = Table::new(record);
        table.viewers = old.map(|old| old.viewers).unwrap_or_default();
        table.resend_from(0);
        table.start_or_stop_clock(self.now);
        self.tables.insert(id, table);
        self.show(id);
        self.plan(id);
    }

    /// Saves every running clock, so that the next start goes on from here.
    pub(super) fn stop(&mut self) -> Outcome {
        self.stopping = true;
        self.alarms.clear();
        self.clients.open.values_mut().for_each(|client| client.place = Place::Nowhere);
        for (id, mut table) in self.tables.drain() {
            table.stop_clock(Instant::now());
            if table.unsaved {
                self.store.save_game(id, &table.record, table.stored)?;
            }
        }
        Ok(())
    }
}
