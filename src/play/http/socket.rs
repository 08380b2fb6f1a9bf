//! One WebSocket: it carries requests to the hub and messages back, and meters them.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use tokio::sync::mpsc;
use tokio::time::{interval_at, timeout};

use super::listener::Peer;
use super::{Site, cookie};
use crate::play::hub::{Client, ClientId, Event};
use crate::play::limits::Bucket;
use crate::play::player::Identity;
use crate::play::protocol::{Code, Refusal, Request};

/// A client that answers nothing from one ping to the next is gone.
const PING_INTERVAL: Duration = Duration::from_secs(15);
const OUTBOX_LENGTH: usize = 256;
/// A message up to this many times the limit is read, so that it can be refused politely.
const OVERSIZE_FACTOR: usize = 16;

pub async fn upgrade(
    State(site): State<Arc<Site>>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let token = cookie::token_in(&headers);
    let is_secure =
        headers.get(header::ORIGIN).is_some_and(|origin| origin.as_bytes().starts_with(b"https:"));
    let (identity, address) = (token.identity(), site.client_address(peer.address, &headers));
    let largest = site.limits.message_bytes * OVERSIZE_FACTOR;
    let upgrade = upgrade.read_buffer_size(2048).max_frame_size(largest).max_message_size(largest);
    let response = upgrade.on_upgrade(async move |socket| {
        attend(&site, socket, identity, address).await;
        drop(peer);
    });
    ([(header::SET_COOKIE, cookie::setting(&token, is_secure))], response).into_response()
}

async fn attend(site: &Site, socket: WebSocket, identity: Identity, address: IpAddr) {
    let id = site.last_client.fetch_add(1, Ordering::Relaxed);
    let (line, outbox) = mpsc::channel(OUTBOX_LENGTH);
    if site.ask(Event::Connected(id, Client::new(identity, address, line))).is_ok() {
        let bucket = Bucket::new(site.limits.messages, Instant::now());
        Connection { site, socket, id, bucket, excess: 0, heard: true }.run(outbox).await;
        let _ = site.hub.send(Event::Disconnected(id));
    }
}

struct Connection<'a> {
    site: &'a Site,
    socket: WebSocket,
    id: ClientId,
    bucket: Bucket,
    /// Messages over the rate, since the last one within it.
    excess: u32,
    /// Whether anything has come since the last ping.
    heard: bool,
}

/// The connection has ended, or must.
struct HungUp;

impl Connection<'_> {
    async fn run(mut self, mut outbox: mpsc::Receiver<String>) {
        let mut pings = interval_at((Instant::now() + PING_INTERVAL).into(), PING_INTERVAL);
        pings.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        loop {
            let step = tokio::select! {
                json = outbox.recv() => self.forward(json).await,
                message = self.socket.recv() => self.receive(message.and_then(Result::ok)).await,
                _ = pings.tick() => self.ping().await,
            };
            if step.is_err() {
                break;
            }
        }
        let _ = self.send(Message::Close(None)).await;
    }

    async fn forward(&mut self, json: Option<String>) -> Result<(), HungUp> {
        self.send(Message::text(json.ok_or(HungUp)?)).await
    }

    async fn ping(&mut self) -> Result<(), HungUp> {
        if std::mem::take(&mut self.heard) {
            self.send(Message::Ping(Default::default())).await
        } else {
            Err(HungUp)
        }
    }

    async fn send(&mut self, message: Message) -> Result<(), HungUp> {
        timeout(PING_INTERVAL, self.socket.send(message)).await.ok().and_then(Result::ok).ok_or(HungUp)
    }

    async fn receive(&mut self, message: Option<Message>) -> Result<(), HungUp> {
        let (message, at) = (message.ok_or(HungUp)?, Instant::now());
        self.heard = true;
        self.excess = if self.bucket.take(at) { 0 } else { self.excess + 1 };
        if self.excess > self.site.limits.messages.burst {
            return Err(HungUp);
        }
        let (id, request) = match &message {
            Message::Text(text) => Request::parse(text),
            Message::Binary(_) => (None, Err(Code::BadRequest.because("Messages are JSON text."))),
            Message::Ping(_) | Message::Pong(_) | Message::Close(_) => return Ok(()),
        };
        let request = self.check_limits(message.into_data().len()).and(request);
        match request.and_then(|request| self.site.ask(Event::Request { client: self.id, id, request, at })) {
            Ok(()) => Ok(()),
            Err(refusal) => self.send(Message::text(refusal.answering(id).to_json())).await,
        }
    }

    fn check_limits(&self, length: usize) -> Result<(), Refusal> {
        let most = self.site.limits.message_bytes;
        if self.excess > 0 {
            Err(Code::TooFast.because("Too many messages. Slow down."))
        } else if length > most {
            Err(Code::TooLarge.because(format!("A message may have {most} bytes at most.")))
        } else {
            Ok(())
        }
    }
}
