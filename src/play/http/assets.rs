//! The files of the page, built into the binary.

use axum::extract::Path;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};

macro_rules! embed {
    ($($path:literal,)*) => { &[$(($path, include_str!(concat!("../page/", $path)))),*] };
}

#[rustfmt::skip]
const FILES: &[(&str, &str)] = embed![
    "board/arrows.js", "board/board.js", "board/geometry.js", "board/pieces.js", "board/promotion.js",
    "board/squares.js", "dom.js", "feedback.js", "game/controls.js", "game/graph.js", "game/model.js",
    "game/move-entry.js", "game/move-list.js", "game/narrator.js", "game/player-bar.js", "game/review.js",
    "game/screen.js", "icons.svg", "index.html", "lobby/choices.js", "lobby/game-list.js", "lobby/home.js",
    "lobby/invite.js", "lobby/room.js", "main.js", "pieces/black-bishop.svg", "pieces/black-king.svg",
    "pieces/black-knight.svg", "pieces/black-pawn.svg", "pieces/black-queen.svg", "pieces/black-rook.svg",
    "pieces/white-bishop.svg", "pieces/white-king.svg", "pieces/white-knight.svg", "pieces/white-pawn.svg",
    "pieces/white-queen.svg", "pieces/white-rook.svg", "preferences.js", "protocol.js", "settings.js",
    "socket.js", "sound.js", "style/base.css", "style/board.css", "style/controls.css",
    "style/game-layout.css", "style/game.css", "style/lobby.css", "style/overlays.css", "style/pieces.css",
    "style/review.css", "words.js",
];

pub async fn page(headers: HeaderMap) -> Response {
    respond("index.html", &headers)
}

pub async fn file(Path(path): Path<String>, headers: HeaderMap) -> Response {
    respond(&path, &headers)
}

fn respond(path: &str, request: &HeaderMap) -> Response {
    let Some(&(_, text)) = FILES.iter().find(|&&(name, _)| name == path) else {
        return (StatusCode::NOT_FOUND, "There is no such file.\n").into_response();
    };
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    // The browser asks each time, so that a new Tabiya never meets an old script.
    let tag = format!("\"{:08x}\"", crc32fast::hash(text.as_bytes()));
    let headers = [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "no-cache"), (header::ETAG, &tag)];
    if request.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else {
        (headers, text).into_response()
    }
}
