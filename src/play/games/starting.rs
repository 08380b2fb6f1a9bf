//! How games begin: against the computer, as a rematch, or at another feature's word.

use super::messages::{ComputerGame, Message};
use super::record::GameRecord;
use super::registry::Games;
use super::sql;
use crate::chess::{Color, Game, Position};
use crate::engine::strength::ELO_RANGE;
use crate::play::hub::{Asker, Context, News, Outcome, Topic};
use crate::play::model::{
    ClockSetting, Code, Finish, GameId, Mode, Person, PlayerId, Refusal, Seat, read_fen, require,
};
use crate::play::players;

const MAX_KEY_BYTES: usize = 64;

/// Starts a game. Unless it is for practice, its people hear of it wherever they are.
pub fn start(games: &mut Games, cx: &mut Context, asker: Asker, record: GameRecord) -> Outcome<GameId> {
    games.require_space(cx, None)?;
    require_few_games(cx, asker, &record)?;
    let game = sql::add(&mut cx.store, &record)?;
    for color in Color::ALL.into_iter().filter(|_| !record.mode.waits_for_player()) {
        if let Some(player) = record.seat(color).player() {
            cx.tell(player, &Message::GameStarted { game, opponent: record.seat(!color).name() })?;
            cx.publish(News::Paired(player));
        }
    }
    games.add(cx, game, record)?;
    Ok(game)
}

/// Refuses when one of a game's people may have no more unfinished games.
pub fn require_few_games(cx: &Context, asker: Asker, record: &GameRecord) -> Outcome {
    for seat in &record.seats {
        if let Seat::Person(Person { id, name }) = seat {
            let who = if asker.player == Some(*id) { "You have".into() } else { format!("{name} has") };
            require_few_games_of(cx, *id, &who)?;
        }
    }
    Ok(())
}

/// The same for one player. The refusal begins with `who_has`.
pub fn require_few_games_of(cx: &Context, player: PlayerId, who_has: &str) -> Outcome {
    let most = cx.limits.games_per_player;
    if sql::count_running(&cx.store, player)? < most {
        return Ok(());
    }
    Err(Code::Full.because(format!("{who_has} {most} unfinished games, which is the limit.")).into())
}

/// Keeps the engine's word on a position of their choosing from someone who could use it against a person.
pub fn require_no_opponent(cx: &Context, asker: Asker) -> Outcome {
    let Some(name) = sql::present_opponent(&cx.store, asker.player)? else { return Ok(()) };
    Err(Code::NotAllowed
        .because(format!("There is no analysis while your game against {name} is running."))
        .into())
}

/// The computer that the terms ask for.
pub fn opponent(terms: &ComputerGame) -> Result<Seat, Refusal> {
    let is_offered = |rating| u32::try_from(rating).is_ok_and(|rating| ELO_RANGE.contains(&rating));
    let refuse = |reason: String| Err(Code::BadRequest.because(reason));
    match (terms.level, terms.rating) {
        (Some(level @ 1..=5), None) => Ok(Seat::Bot { level, rating: None }),
        (Some(_), None) => refuse("The levels are 1 to 5.".into()),
        (None, Some(rating)) if is_offered(rating) => Ok(Seat::Sparring { rating }),
        (None, Some(_)) => refuse(format!("The ratings are {} to {}.", ELO_RANGE.start(), ELO_RANGE.end())),
        _ => refuse("Give either a level or a rating.".into()),
    }
}

pub fn play_computer(
    games: &mut Games,
    cx: &mut Context,
    asker: Asker,
    terms: &ComputerGame,
    opponent: Seat,
) -> Outcome {
    let game = match sql::find_by_key(&cx.store, asker.player, terms.key.as_deref())? {
        Some(game) => game,
        None => {
            let record = set_up(cx, asker, terms, opponent)?;
            let game = start(games, cx, asker, record)?;
            sql::set_key(&mut cx.store, game, terms.key.as_deref())?;
            game
        }
    };
    cx.outbox.send(asker.client, &Message::Started { game });
    Ok(())
}

fn set_up(cx: &mut Context, asker: Asker, terms: &ComputerGame, opponent: Seat) -> Outcome<GameRecord> {
    if terms.key.as_ref().is_some_and(|key| key.len() > MAX_KEY_BYTES) {
        return Err(Code::BadRequest
            .because(format!("A key may have {MAX_KEY_BYTES} bytes at most."))
            .into());
    }
    let clock = terms.clock.map(ClockSetting::checked).transpose()?;
    let position = terms.fen.as_deref().map_or(Ok(Position::start()), playable_position)?;
    if terms.fen.is_some() {
        require_no_opponent(cx, asker)?;
    }
    cx.count_creation(asker)?;
    let name = players::name_of(&cx.store, asker.player)?.map_or_else(|| "Player".into(), String::from);
    let person = Seat::Person(Person { id: players::enrol(cx, asker)?, name });
    let seats = person.against(opponent, terms.color.draw());
    Ok(GameRecord { aids: terms.aids, ..GameRecord::new(seats, Mode::Practice, position, clock, cx.date()) })
}

fn playable_position(text: &str) -> Result<Position, Refusal> {
    let position = read_fen(text)?;
    match Finish::by_rule(&Game::new(position)) {
        Some(finish) => {
            Err(Code::BadRequest.because(format!("That game is over already. {}.", finish.text())))
        }
        None => Ok(position),
    }
}

/// Offers a rematch or accepts one; without `agree`, declines or withdraws. The computer always accepts.
pub fn rematch(games: &mut Games, cx: &mut Context, asker: Asker, id: GameId, agree: bool) -> Outcome {
    let (game, color) = games.seat(cx, asker, id)?;
    let (record, is_there) = (game.record(), game.audience.includes(color));
    require(!record.is_running(), "The game is not over yet.")?;
    require(record.mode.is_played_here(), "An imported game has no rematch.")?;
    let next = match record.rematch {
        _ if !agree => return games.set_rematch_offer(cx, id, None),
        Some(next) => next,
        None if game.state().rematch_offer == Some(!color) || record.is_bot(!color) => {
            let record = record.next_game(cx.date());
            let next = begin_rematch(games, cx, asker, id, record)?;
            // Someone who has the game open finds the rematch in it.
            if cx.connections.screen_of(asker.client) == Some(&Topic::Game(id)) {
                return Ok(());
            }
            next
        }
        None => {
            require(is_there, "That offer has been withdrawn.")?;
            return games.set_rematch_offer(cx, id, Some(color));
        }
    };
    cx.outbox.send(asker.client, &Message::Started { game: next });
    Ok(())
}

fn begin_rematch(
    games: &mut Games,
    cx: &mut Context,
    asker: Asker,
    of: GameId,
    record: GameRecord,
) -> Outcome<GameId> {
    cx.count_creation(asker)?;
    let game = start(games, cx, asker, record)?;
    games.get(cx, of)?.change(cx, |state| {
        state.record.rematch = Some(game);
        Ok(())
    })?;
    games.set_rematch_offer(cx, of, None)?;
    cx.publish(News::Rematch { of, game });
    Ok(game)
}
