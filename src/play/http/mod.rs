//! The web server: the page, the WebSocket and PGN downloads.

mod assets;
mod cookie;
mod guard;
mod listener;
mod public_url;
mod socket;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Router, middleware};
use crossbeam::channel::Sender;
use tokio::sync::oneshot;

pub use listener::serve;
pub use public_url::PublicUrl;

use super::hub::Event;
use super::limits::Limits;
use super::protocol::{Code, Refusal};
use super::record::GameId;

/// With this many events waiting for the hub, a new request is refused.
const MAX_BACKLOG: usize = 10_000;

/// What every request can reach.
pub struct Site {
    hub: Sender<Event>,
    limits: Limits,
    public_url: Option<PublicUrl>,
    last_client: AtomicU64,
}

impl Site {
    pub fn new(hub: Sender<Event>, limits: Limits, public_url: Option<PublicUrl>) -> Self {
        Self { hub, limits, public_url, last_client: AtomicU64::new(0) }
    }

    fn ask(&self, event: Event) -> Result<(), Refusal> {
        let is_sent = self.hub.len() < MAX_BACKLOG && self.hub.send(event).is_ok();
        if is_sent { Ok(()) } else { Err(Code::Full.because("The server is too busy. Try again.")) }
    }
}

fn router(site: Arc<Site>) -> Router {
    Router::new()
        .route("/", get(assets::page))
        .route("/assets/{*path}", get(assets::file))
        .route("/ws", get(socket::upgrade))
        .route("/games/{id}/pgn", get(download))
        .fallback(async || (StatusCode::NOT_FOUND, "There is no such page.\n"))
        .layer(middleware::from_fn_with_state(Arc::clone(&site), guard::screen))
        .with_state(site)
}

async fn download(State(site): State<Arc<Site>>, Path(game): Path<GameId>, headers: HeaderMap) -> Response {
    let (reply, answer) = oneshot::channel();
    // When the event is not taken, `answer` fails.
    let _ = site.ask(Event::Pgn { player: cookie::token_in(&headers).identity(), game, reply });
    match answer.await {
        Ok(Ok(pgn)) => {
            let headers = [
                (header::CONTENT_TYPE, "application/x-chess-pgn; charset=utf-8".into()),
                (header::CONTENT_DISPOSITION, format!("attachment; filename=\"tabiya-{game}.pgn\"")),
                (header::CACHE_CONTROL, "no-store".into()),
            ];
            (headers, pgn).into_response()
        }
        Ok(Err(Refusal { code: Code::NotFound, message })) => {
            (StatusCode::NOT_FOUND, message).into_response()
        }
        Ok(Err(refusal)) => (StatusCode::INTERNAL_SERVER_ERROR, refusal.message).into_response(),
        Err(_) => (StatusCode::SERVICE_UNAVAILABLE, "The server is too busy. Try again.\n").into_response(),
    }
}
