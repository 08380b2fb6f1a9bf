//! Starting games, and listing and exporting them.

use super::clients::Place;
use super::dispatch::Asker;
use super::playing::require;
use super::table::Table;
use super::tables::no_such_game;
use super::{Hub, Outcome, storage_refusal};
use crate::chess::{Color, Game, Position};
use crate::notation::fen;
use crate::play::ending::Finish;
use crate::play::export;
use crate::play::player::Identity;
use crate::play::protocol::{Code, ComputerGame, Message, Refusal};
use crate::play::record::{GameId, GameRecord, Seat};
use crate::play::terms::Pace;

const PAGE_LENGTH: u32 = 20;

/// White's seat and Black's, when the first of two has a given colour.
pub fn seated(first: Seat, color: Color, second: Seat) -> [Seat; 2] {
    if color == Color::White { [first, second] } else { [second, first] }
}

impl Hub {
    pub(super) fn list(&mut self, asker: Asker, before: Option<GameId>) -> Outcome {
        self.go_to(asker.client, Place::Nowhere)?;
        let running = self.store.running_games(asker.identity)?.into_iter().map(Into::into).collect();
        let past = self.store.past_games(asker.identity, before.unwrap_or(GameId::MAX), PAGE_LENGTH + 1)?;
        let more = past.len() > PAGE_LENGTH as usize;
        let past = past.into_iter().take(PAGE_LENGTH as usize).map(Into::into).collect();
        self.clients.send(asker.client, &Message::List { running, past, more });
        Ok(())
    }

    pub(super) fn export(&self, player: Identity, id: GameId) -> Result<String, Refusal> {
        let record = self.store.load_game(id).map_err(|error| storage_refusal(&error))?;
        let own = record.filter(|record| record.color_of(player).is_some());
        own.as_ref().map(export::pgn).ok_or_else(no_such_game)
    }

    pub(super) fn play_computer(&mut self, asker: Asker, terms: ComputerGame) -> Outcome {
        if !(1..=5).contains(&terms.level) {
            return Err(Code::BadRequest.because("The levels are 1 to 5.").into());
        }
        let pace = terms.clock.map(Pace::checked).transpose()?;
        let start = terms.fen.as_deref().map_or(Ok(Position::start()), playable_position)?;
        let name = self.store.name_of(asker.identity)?.unwrap_or_else(|| "Player".into());
        let player = Seat { identity: Some(asker.identity), name };
        let computer = Seat { identity: None, name: format!("Tabiya, level {}", terms.level) };
        let seats = seated(player, terms.color.draw(), computer);
        let record =
            GameRecord { level: Some(terms.level), aids: terms.aids, ..GameRecord::new(seats, start, pace) };
        let game = self.start_game(asker, record)?;
        self.clients.send(asker.client, &Message::Started { game });
        Ok(())
    }

    /// Offers a rematch or accepts one; without `agree`, declines or withdraws. The computer always accepts.
    pub(super) fn rematch(&mut self, asker: Asker, agree: bool) -> Outcome {
        let (id, table, color) = self.seat_of(asker)?;
        require(!table.record.is_running(), "The game is not over yet.")?;
        if let Some(game) = table.record.rematch.filter(|_| agree) {
            self.clients.send(asker.client, &Message::Started { game });
            return Ok(());
        }
        if agree && (table.record.offer == Some(!color) || table.record.is_computer(!color)) {
            let record = table.record.swapped();
            let game = self.start_game(asker, record)?;
            self.store.move_room(id, game)?;
            let (_, table, _) = self.seat_of(asker)?;
            (table.record.rematch, table.record.offer, table.unsaved) = (Some(game), None, true);
        } else {
            table.record.offer = agree.then_some(color);
        }
        Ok(self.settle(id)?)
    }

    pub(super) fn start_game(&mut self, asker: Asker, record: GameRecord) -> Outcome<GameId> {
        self.require_free_table()?;
        let most = self.limits.games_per_player;
        for seat in &record.seats {
            let Some(identity) = seat.identity else { continue };
            if self.store.running_games(identity)?.len() >= most as usize {
                let who =
                    if identity == asker.identity { "You have".into() } else { format!("{} has", seat.name) };
                return Err(Code::Full
                    .because(format!("{who} {most} unfinished games, which is the limit."))
                    .into());
            }
        }
        self.count_creation(asker)?;
        self.store.save_player(asker.identity, None)?;
        let id = self.store.add_game(&record)?;
        self.tables.insert(id, Table::new(record));
        self.settle(id)?;
        Ok(id)
    }

    pub(super) fn count_creation(&mut self, asker: Asker) -> Result<(), Refusal> {
        if asker.address.is_loopback() || self.creations.of(asker.address, self.now).take(self.now) {
            Ok(())
        } else {
            Err(Code::TooFast.because("Too many new games have come from your address. Wait a little."))
        }
    }
}

fn playable_position(text: &str) -> Result<Position, Refusal> {
    let position =
        fen::parse(text).map_err(|error| Code::BadRequest.because(format!("Bad FEN: {error}.")))?;
    match Finish::by_rule(&Game::new(position)) {
        Some(finish) => {
            Err(Code::BadRequest.because(format!("That game is over already. {}.", finish.text())))
        }
        None => Ok(position),
    }
}
