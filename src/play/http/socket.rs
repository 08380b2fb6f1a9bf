//! One WebSocket: it carries requests to the hub and messages back, and meters them.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{Message as Frame, WebSocket, WebSocketUpgrade};
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use tokio::sync::mpsc;
use tokio::time::sleep;

use super::cookie;
use super::listener::Peer;
use super::pulse::{Duty, Pulse};
use super::site::Site;
use crate::play::hub::{
    ClientId, Connection, Event, Lookup, Message, Outgoing, RawRequest, RequestId, to_json,
};
use crate::play::model::{BrowserId, Bucket, Code, Refusal, Token};

const OUTBOX_LENGTH: usize = 256;
/// A message up to this many times the limit is read, so that it can be refused politely.
const OVERSIZE_FACTOR: usize = 16;

pub async fn upgrade(
    State(site): State<Arc<Site>>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let token = cookie::token_in(&headers).unwrap_or_else(Token::random);
    let is_secure =
        headers.get(header::ORIGIN).is_some_and(|origin| origin.as_bytes().starts_with(b"https:"));
    let (browser, address) = (token.browser(), site.client_address(peer.address, &headers));
    let largest = site.limits.message_bytes * OVERSIZE_FACTOR;
    let upgrade = upgrade.read_buffer_size(2048).max_frame_size(largest).max_message_size(largest);
    let response = upgrade.on_upgrade(async move |socket| {
        attend(&site, socket, browser, address).await;
        drop(peer);
    });
    ([(header::SET_COOKIE, cookie::setting(&token, is_secure))], response).into_response()
}

async fn attend(site: &Site, socket: WebSocket, browser: BrowserId, address: IpAddr) {
    static NEXT_CLIENT: AtomicU64 = AtomicU64::new(0);
    let client = NEXT_CLIENT.fetch_add(1, Ordering::Relaxed);
    let (line, outbox) = mpsc::channel(OUTBOX_LENGTH);
    if site.inbox.offer(Event::Connected(client, Connection::new(browser, address, line))).is_ok() {
        let now = site.clock.now();
        let (bucket, pulse) = (Bucket::new(site.limits.messages, now), Pulse::new(now));
        let mut link = Link { site, socket, client, bucket, excess: 0, pulse };
        link.run(outbox).await;
        site.inbox.send(Event::Disconnected(client));
        let _ = link.send(Frame::Close(None)).await;
    }
}

struct Link<'a> {
    site: &'a Site,
    socket: WebSocket,
    client: ClientId,
    bucket: Bucket,
    /// Messages over the rate, since the last one within it.
    excess: u32,
    pulse: Pulse,
}

/// The connection has ended, or must.
struct HungUp;

type Step = Result<(), HungUp>;

impl Link<'_> {
    async fn run(&mut self, mut outbox: mpsc::Receiver<Outgoing>) {
        loop {
            let (due, duty) = self.pulse.next_duty();
            let step = tokio::select! {
                // What has come is read before it is missed: a busy server must not take a client for silent.
                biased;
                outgoing = outbox.recv() => self.forward(outgoing).await,
                frame = self.socket.recv() => self.receive(frame.and_then(Result::ok)).await,
                () = sleep(due - self.site.clock.now()) => self.perform(duty).await,
            };
            if step.is_err() {
                return;
            }
        }
    }

    async fn forward(&mut self, outgoing: Option<Outgoing>) -> Step {
        match outgoing {
            Some(Outgoing::Text(json)) => self.send(Frame::text(json)).await,
            Some(Outgoing::Lookup(id, lookup)) => self.look_up(id, lookup).await,
            Some(Outgoing::HangUp) | None => Err(HungUp),
        }
    }

    async fn look_up(&mut self, id: Option<RequestId>, lookup: Lookup) -> Step {
        match self.site.reader.read(lookup).await {
            Ok(json) => self.send(Frame::text(json)).await?,
            Err(error) => return self.refuse(id, error.refusal()).await,
        }
        match id {
            Some(id) => self.send(Frame::text(to_json(&Message::Done { id }))).await,
            None => Ok(()),
        }
    }

    async fn perform(&mut self, duty: Duty) -> Step {
        match duty {
            Duty::Ping => {
                let number = self.pulse.ping(self.site.clock.now());
                self.send(Frame::Ping(number.to_be_bytes().to_vec().into())).await
            }
            Duty::ReportSilence => {
                let since = Some(self.pulse.fall_silent());
                self.site.inbox.send(Event::Silence { client: self.client, since });
                Ok(())
            }
            Duty::HangUp => Err(HungUp),
        }
    }

    async fn receive(&mut self, frame: Option<Frame>) -> Step {
        let (frame, now, client) = (frame.ok_or(HungUp)?, self.site.clock.now(), self.client);
        if self.pulse.hear(now) {
            self.site.inbox.send(Event::Silence { client, since: None });
        }
        if let Frame::Pong(bytes) = &frame
            && let Ok(number) = bytes[..].try_into().map(u64::from_be_bytes)
            && self.pulse.pong(number, now)
        {
            return Ok(());
        }
        self.excess = if self.bucket.take(now) { 0 } else { self.excess + 1 };
        if self.excess > self.site.limits.messages.burst {
            return Err(HungUp);
        }
        let request = match &frame {
            Frame::Text(text) => RawRequest::parse(text),
            Frame::Binary(_) => Err(Code::BadRequest.because("Messages are JSON text.")),
            Frame::Ping(_) | Frame::Pong(_) | Frame::Close(_) => return Ok(()),
        };
        let (id, lag) = (request.as_ref().ok().and_then(RawRequest::id), self.pulse.lag());
        let request = self.check_limits(frame.into_data().len()).and(request);
        if request.as_ref().is_ok_and(RawRequest::comes_in_crowds) {
            sleep(self.site.turnstile.take_turn(now)).await;
        }
        match request.and_then(|request| self.site.inbox.offer(Event::Request { client, request, lag })) {
            Ok(()) => Ok(()),
            Err(refusal) => self.refuse(id, refusal).await,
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

    async fn refuse(&mut self, id: Option<RequestId>, refusal: Refusal) -> Step {
        self.send(Frame::text(to_json(&Message::refused(id, refusal)))).await
    }

    /// It cannot wait for ever: the listener has given the stream a write deadline.
    async fn send(&mut self, frame: Frame) -> Step {
        self.socket.send(frame).await.map_err(|_| HungUp)
    }
}
