//! The web server: the page, the WebSocket, and the guard before them and before the features' routes.

mod assets;
mod caller;
mod cookie;
mod guard;
mod listener;
mod public_url;
mod pulse;
mod site;
mod socket;
mod turnstile;

use std::sync::Arc;

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Router, middleware};
use serde::Serialize;
use tokio::net::TcpListener;

pub use caller::Caller;
pub use public_url::PublicUrl;
pub use site::Site;

use super::hub::to_json;
use super::model::{Code, Refusal};

/// The routes of a feature. Their handlers take a [`Caller`].
pub type Routes = Router<Arc<Site>>;

/// Serves until its runtime is dropped.
pub async fn serve(listener: TcpListener, site: Site, feature_routes: Routes) {
    let site = Arc::new(site);
    let routes = Router::new()
        .route("/", get(assets::page))
        .route("/assets/{*path}", get(assets::file))
        .route("/ws", get(socket::upgrade))
        .merge(feature_routes)
        .with_state(Arc::clone(&site))
        .fallback(async || (StatusCode::NOT_FOUND, "There is no such page.\n"))
        .layer(middleware::from_fn_with_state(Arc::clone(&site), guard::screen));
    listener::serve(listener, routes, site.limits).await;
}

pub fn json(value: &impl Serialize) -> Response {
    ([(header::CONTENT_TYPE, "application/json"), (header::CACHE_CONTROL, "no-store")], to_json(value))
        .into_response()
}

/// A PGN file, to be saved under a name.
pub fn pgn_file(name: &str, text: String) -> Response {
    let headers = [
        (header::CONTENT_TYPE, "application/x-chess-pgn; charset=utf-8".into()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}.pgn\"")),
        (header::CACHE_CONTROL, "no-store".into()),
    ];
    (headers, text).into_response()
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self.code {
            Code::BadRequest | Code::BadMove => StatusCode::BAD_REQUEST,
            Code::NotAllowed => StatusCode::FORBIDDEN,
            Code::NotFound => StatusCode::NOT_FOUND,
            Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Code::TooFast => StatusCode::TOO_MANY_REQUESTS,
            Code::Full => StatusCode::SERVICE_UNAVAILABLE,
            Code::Storage => StatusCode::INTERNAL_SERVER_ERROR,
        };
        (status, self.message).into_response()
    }
}
