//! The games in memory: those that are on a screen, or that wait for a timer. The rest lie in the store.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};

use super::live::{FEATURE, LiveGame};
use super::messages::{Message, RematchOffer};
use super::record::GameRecord;
use super::sql;
use crate::chess::Color;
use crate::play::hub::{Asker, ClientId, Context, Feature, News, Outcome, Topic};
use crate::play::jobs::JobResult;
use crate::play::model::{Code, GameId, Person, PlayerId, Refusal, Seat};
use crate::play::system::warn;

/// The same answer whether a game is missing or someone else's.
pub fn no_such_game() -> Refusal {
    Code::NotFound.because("This browser has no seat in that game.")
}

#[derive(Default)]
pub struct Games {
    live: HashMap<GameId, LiveGame>,
    /// The games that this batch has handled, and those that it has made.
    touched: BTreeSet<GameId>,
    made: Vec<GameId>,
}

impl Games {
    /// A game, which is loaded if need be.
    pub(super) fn get(&mut self, cx: &Context, id: GameId) -> Outcome<&mut LiveGame> {
        let game = match self.live.entry(id) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let record = sql::load(&cx.store, id)?.ok_or_else(no_such_game)?;
                entry.insert(LiveGame::new(id, record, cx.now))
            }
        };
        self.touched.insert(id);
        Ok(game)
    }

    /// A game of the asker's, and their colour in it.
    pub(super) fn seat(&mut self, cx: &Context, asker: Asker, id: GameId) -> Outcome<(&mut LiveGame, Color)> {
        let game = self.get(cx, id)?;
        let color = game.record().color_of(asker.player).ok_or_else(no_such_game)?;
        Ok((game, color))
    }

    /// Takes in a game that this batch has added to the store.
    pub(super) fn add(&mut self, cx: &mut Context, id: GameId, record: GameRecord) -> Outcome {
        self.live.insert(id, LiveGame::new(id, record, cx.now));
        self.made.push(id);
        self.get(cx, id)?.refresh(cx)
    }

    pub(super) fn delete(&mut self, cx: &mut Context, id: GameId) -> Outcome {
        if let Some(game) = self.live.remove(&id) {
            cx.timers.set(game.owner(), None);
            game.audience.viewers.iter().for_each(|viewer| cx.close_screen(viewer.client));
        }
        Ok(sql::delete(&mut cx.store, id)?)
    }

    /// The games in memory in which a player has a seat, and their colour in each.
    fn of(&self, player: Option<PlayerId>) -> impl Iterator<Item = (&LiveGame, Color)> {
        self.live.values().filter_map(move |game| Some((game, game.record().color_of(player)?)))
    }

    /// The opponent in a game whose clock does not wait for this player.
    pub fn pressing_opponent(&self, player: Option<PlayerId>) -> Option<String> {
        let (game, color) = self.of(player).find(|(game, _)| {
            let record = game.record();
            record.is_running() && record.clock_setting.is_some() && !record.mode.waits_for_player()
        })?;
        Some(game.record().seat(!color).name())
    }

    /// Tells a new connection of offers, and of a rated game that began while its page was cut off.
    fn catch_up(&self, cx: &mut Context, client: ClientId, player: Option<PlayerId>) {
        cx.outbox.send(client, &self.rematch_offers(player));
        for (game, color) in self.of(player) {
            let record = game.record();
            if record.mode.is_rated() && game.state().can_abort() && !game.audience.includes(color) {
                let opponent = record.seat(!color).name();
                cx.outbox.send(client, &Message::GameStarted { game: game.id, opponent });
            }
        }
    }

    fn relabel(&mut self, cx: &mut Context, person: &Person) -> Outcome {
        let seats: Vec<_> = self.of(Some(person.id)).map(|(game, color)| (game.id, color)).collect();
        for (id, color) in seats {
            self.get(cx, id)?.change(cx, |state| {
                if state.record.mode.is_played_here() {
                    state.record.seats[color.index()] = Seat::Person(person.clone());
                }
                Ok(())
            })?;
        }
        Ok(sql::relabel(&mut cx.store, person)?)
    }

    /// Takes a removed player out of play. What their opponents have of them stays.
    fn withdraw(&mut self, cx: &mut Context, player: PlayerId) -> Outcome {
        let now = cx.now;
        for id in self.of(Some(player)).map(|(game, _)| game.id).collect::<Vec<_>>() {
            self.get(cx, id)?.change(cx, |state| {
                state.call_off(now);
                Ok(())
            })?;
            self.set_rematch_offer(cx, id, None)?;
        }
        Ok(sql::withdraw(&mut cx.store, player)?)
    }

    /// Refuses when memory has no room for a new game, or for the one with this id.
    pub(super) fn require_space(&self, cx: &Context, id: Option<GameId>) -> Result<(), Refusal> {
        if self.live.len() < cx.limits.live_games || id.is_some_and(|id| self.live.contains_key(&id)) {
            Ok(())
        } else {
            Err(Code::Full.because("The server has as many games as it can hold. Try again later."))
        }
    }

    /// Makes or withdraws an offer of a rematch, which the players hear of wherever they are.
    pub(super) fn set_rematch_offer(
        &mut self,
        cx: &mut Context,
        id: GameId,
        offer: Option<Color>,
    ) -> Outcome {
        let game = self.get(cx, id)?;
        let is_new = game.state().rematch_offer != offer;
        game.change(cx, |state| {
            state.rematch_offer = offer;
            Ok(())
        })?;
        let players = game.record().seats.each_ref().map(Seat::player);
        for player in players.into_iter().flatten().filter(|_| is_new) {
            cx.tell(player, &self.rematch_offers(Some(player)))?;
        }
        Ok(())
    }

    fn rematch_offers(&self, player: Option<PlayerId>) -> Message {
        let offer_in = |game: &LiveGame| {
            let (record, offerer) = (game.record(), game.state().rematch_offer?);
            (record.color_of(player)? != offerer)
                .then(|| RematchOffer { game: game.id, opponent: record.seat(offerer).name() })
        };
        let mut offers: Vec<_> = self.live.values().filter_map(offer_in).collect();
        offers.sort_by_key(|offer| offer.game);
        Message::RematchOffers { offers }
    }

    fn lose_viewer(&mut self, cx: &mut Context, id: GameId, client: ClientId) -> Outcome {
        let game = self.get(cx, id)?;
        game.audience.leave(client, cx.now);
        // An offer leaves with its maker, so that nobody accepts a game against someone who has gone.
        let offer = game.state().rematch_offer.filter(|&offerer| game.audience.includes(offerer));
        self.set_rematch_offer(cx, id, offer)
    }

    /// Takes up the games whose clocks must run whether or not anyone looks.
    fn resume(&mut self, cx: &mut Context) -> Outcome {
        for id in sql::on_the_clock(&cx.store)? {
            match sql::load(&cx.store, id) {
                Ok(record) => self.live.extend(record.map(|record| (id, LiveGame::new(id, record, cx.now)))),
                // One damaged game is no reason to leave the others.
                Err(error) => warn(error),
            }
        }
        self.for_each(cx, LiveGame::refresh)
    }

    /// Saves every running clock, so that the next start goes on from here.
    fn suspend(&mut self, cx: &mut Context) -> Outcome {
        let now = cx.now;
        self.for_each(cx, |game, cx| {
            game.audience.viewers.clear();
            game.change(cx, |state| {
                state.stop_clock(now);
                Ok(())
            })
        })
    }

    fn for_each(
        &mut self,
        cx: &mut Context,
        act: impl Fn(&mut LiveGame, &mut Context) -> Outcome,
    ) -> Outcome {
        self.touched.extend(self.live.keys());
        self.live.values_mut().try_for_each(|game| act(game, cx))
    }
}

impl Feature for Games {
    fn name(&self) -> &'static str {
        FEATURE
    }

    fn hear(&mut self, cx: &mut Context, news: &News) -> Outcome {
        match *news {
            News::ServerStarted => self.resume(cx)?,
            News::ServerStopping => self.suspend(cx)?,
            News::Subscribed { client, player } => self.catch_up(cx, client, player),
            News::Relabelled(ref person) => self.relabel(cx, person)?,
            News::Removed(player) => self.withdraw(cx, player)?,
            News::Left { client, topic: Topic::Game(id) } => self.lose_viewer(cx, id, client)?,
            News::Silence { client, since } => {
                if let Some(&Topic::Game(id)) = cx.connections.screen_of(client) {
                    self.get(cx, id)?.note_silence(cx, client, since)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn wake(&mut self, cx: &mut Context, id: GameId) -> Outcome {
        self.get(cx, id)?.wake(cx)
    }

    fn take_result(&mut self, cx: &mut Context, result: JobResult) -> Outcome {
        let id = result.owner.id;
        if self.live.contains_key(&id) { self.get(cx, id)?.take_result(cx, result) } else { Ok(()) }
    }

    fn end_batch(&mut self, cx: &mut Context, saved: Result<(), &Refusal>) {
        let made = std::mem::take(&mut self.made);
        for id in std::mem::take(&mut self.touched) {
            let Some(game) = self.live.get_mut(&id) else { continue };
            match saved {
                Ok(()) => game.commit(),
                Err(_) if made.contains(&id) => {
                    // It never was, and its id will be given to another.
                    cx.timers.set(game.owner(), None);
                    game.audience.viewers.drain(..).for_each(|viewer| cx.outbox.hang_up(viewer.client));
                }
                Err(refusal) => game.roll_back(cx, refusal),
            }
            if game.audience.viewers.is_empty() && !cx.timers.is_set(game.owner()) {
                self.live.remove(&id);
            }
        }
    }
}
