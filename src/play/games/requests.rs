//! Hands each request about a game to its rule.

use super::live::LiveGame;
use super::messages::{Action, ComputerGame, Request};
use super::record::Aids;
use super::registry::Games;
use super::starting;
use crate::chess::Color;
use crate::play::hub::{Asker, Context, Outcome, Reply, Topic};
use crate::play::model::{Code, GameId, Refusal, Seat, require};

pub fn serve(games: &mut Games, cx: &mut Context, asker: Asker, request: Request) -> Outcome<Reply> {
    match request {
        Request::Play(terms) => {
            starting::play_computer(games, cx, asker, &terms, starting::opponent(&terms)?)?
        }
        Request::PlayPip { color, fen, key } => {
            let aids = Aids { assist: true, reactions: true };
            let terms = ComputerGame { level: None, rating: None, color, clock: None, fen, aids, key };
            starting::play_computer(games, cx, asker, &terms, Seat::Pip)?;
        }
        Request::Open { game: id } => {
            games.require_space(cx, Some(id))?;
            let (game, color) = games.seat(cx, asker, id)?;
            game.audience.join(asker.client, color, cx.now);
            cx.subscribe(asker.client, Topic::Game(id));
            game.refresh(cx)?;
        }
        Request::Drop { game: id } => {
            let ((game, color), now) = (games.seat(cx, asker, id)?, cx.now);
            if game.record().mode.is_played_here() {
                game.change(cx, |state| state.drop_out(color, now))?;
            } else {
                games.delete(cx, id)?;
            }
        }
        Request::Rematch { agree, game: id } => {
            let id = id.map_or_else(|| open_game(cx, asker), Ok)?;
            starting::rematch(games, cx, asker, id, agree)?;
        }
    }
    Ok(Reply::Done)
}

pub fn act(games: &mut Games, cx: &mut Context, asker: Asker, action: Action) -> Outcome<Reply> {
    let ((game, color), now) = (games.seat(cx, asker, open_game(cx, asker)?)?, cx.now);
    match action {
        Action::Move { ply, r#move } => {
            game.change(cx, |state| state.play_text(color, ply, &r#move, asker.lag, now))?;
        }
        Action::Hint => game.hint(cx, color)?,
        Action::Undo { ply } => {
            if !game.record().is_running() {
                starting::require_few_games(cx, asker, game.record())?;
            }
            game.change(cx, |state| state.undo(color, ply, now))?;
        }
        Action::PlayOn { ply } => game.change(cx, |state| state.play_on(ply))?,
        Action::Aids(aids) => game.change(cx, |state| state.set_aids(aids))?,
        Action::Draw { agree } => game.change(cx, |state| state.draw(color, agree, now))?,
        Action::Resign => game.change(cx, |state| state.resign(color, now))?,
        Action::Abort => game.change(cx, |state| state.abort(now))?,
        Action::Claim { win } => {
            let away_since = game.audience.away_since(!color);
            game.change(cx, |state| state.claim(color, win, away_since, now))?;
        }
        Action::Review { ply } => review(game, cx, asker, color, ply)?,
    }
    Ok(Reply::Done)
}

fn open_game(cx: &Context, asker: Asker) -> Result<GameId, Refusal> {
    match cx.connections.screen_of(asker.client) {
        Some(&Topic::Game(id)) => Ok(id),
        _ => Err(Code::NotAllowed.because("No game is open.")),
    }
}

fn review(game: &mut LiveGame, cx: &mut Context, asker: Asker, color: Color, ply: Option<usize>) -> Outcome {
    require(!game.record().is_running(), "A game can be reviewed once it is over.")?;
    if !game.record().mode.is_played_here() {
        starting::require_no_opponent(cx, asker)?;
    }
    let ply = ply.map(|ply| ply.min(game.record().plies()));
    game.audience.review(asker.client, color, ply);
    game.refresh(cx)
}
